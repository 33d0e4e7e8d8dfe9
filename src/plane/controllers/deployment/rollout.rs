//! The arithmetic of a rollout: from the sizes of the ReplicaSets to their next sizes.

use k8s_openapi::api::apps::v1::{DeploymentSpec, ReplicaSet};

use crate::model::kube::share::Share;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) desired: i64,
    pub(super) surge: i64,
    pub(super) unavailable: i64,
    pub(super) recreate: bool,
}

impl Bounds {
    pub(super) fn of(spec: &DeploymentSpec) -> Self {
        let desired = i64::from(spec.replicas.unwrap_or(1));
        let Some(rolling) = spec.strategy.as_ref().and_then(|strategy| strategy.rolling_update.as_ref()) else {
            return Self { desired, surge: 0, unavailable: 0, recreate: true };
        };
        let surge = rolling.max_surge.as_ref().and_then(Share::of).map_or(0, |share| share.rounded_up(desired));
        let unavailable =
            rolling.max_unavailable.as_ref().and_then(Share::of).map_or(0, |share| share.rounded_down(desired));
        // With both rounded to zero, nothing could ever move.
        Self { desired, surge, unavailable: unavailable.max((surge == 0).into()).min(desired), recreate: false }
    }

    pub(super) fn least_available(self) -> i64 {
        self.desired - self.unavailable
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) wanted: i64,
    available: i64,
}

impl Size {
    pub(super) fn of(set: &ReplicaSet) -> Self {
        let wanted = i64::from(set.spec.as_ref().and_then(|spec| spec.replicas).unwrap_or(0));
        let available = i64::from(set.status.as_ref().and_then(|status| status.available_replicas).unwrap_or(0));
        // Just after a set shrinks, its status still counts pods that are about to go.
        Self { wanted, available: available.min(wanted) }
    }
}

/// Old sets are listed oldest first. Without `new`, the current set is left as it is, or not made.
#[derive(Debug, PartialEq)]
pub(super) struct Step {
    pub(super) new: Option<i64>,
    pub(super) old: Vec<i64>,
}

fn unchanged(old: &[Size]) -> Vec<i64> {
    old.iter().map(|size| size.wanted).collect()
}

pub(super) fn rolling(bounds: Bounds, new: Size, old: &[Size]) -> Step {
    let total = new.wanted + old.iter().map(|size| size.wanted).sum::<i64>();
    let grown = bounds.desired.min(new.wanted + (bounds.desired + bounds.surge - total).max(0));
    let mut step = Step { new: Some(grown), old: unchanged(old) };
    if grown != new.wanted {
        return step;
    }
    // Old pods that are not available cost nothing to lose, so they go first.
    let mut budget = (total - bounds.least_available() - (new.wanted - new.available)).max(0);
    for (next, size) in step.old.iter_mut().zip(old) {
        let taken = budget.min(size.wanted - size.available);
        (*next, budget) = (*next - taken, budget - taken);
    }
    let mut spare =
        (new.available + old.iter().map(|size| size.available).sum::<i64>() - bounds.least_available()).max(0);
    for next in &mut step.old {
        let taken = spare.min(*next);
        (*next, spare) = (*next - taken, spare - taken);
    }
    step
}

pub(super) fn recreate(bounds: Bounds, old: &[Size], old_pods_live: bool) -> Step {
    let clear = !old_pods_live && old.iter().all(|size| size.wanted == 0);
    Step { new: clear.then_some(bounds.desired), old: vec![0; old.len()] }
}

/// Nothing rolls, but a Deployment with a single set in use still scales.
pub(super) fn paused(bounds: Bounds, new: Option<Size>, old: &[Size]) -> Step {
    let in_use: Vec<_> = (0..old.len()).filter(|index| old[*index].wanted > 0).collect();
    let mut step = Step { new: None, old: unchanged(old) };
    match (new, &in_use[..], step.old.len()) {
        (Some(_), [], _) => step.new = Some(bounds.desired),
        (None | Some(Size { wanted: 0, .. }), [only], _) => step.old[*only] = bounds.desired,
        (None, [], count @ 1..) => step.old[count - 1] = bounds.desired,
        _ => {}
    }
    step
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_new_set_that_never_gets_ready_stops_the_rollout() {
        let bounds = Bounds { desired: 4, surge: 1, unavailable: 1, recreate: false };
        let step =
            |new, old| rolling(bounds, Size { wanted: new, available: 0 }, &[Size { wanted: old, available: old }]);
        assert_eq!(step(0, 4), Step { new: Some(1), old: vec![4] });
        assert_eq!(step(1, 4), Step { new: Some(1), old: vec![3] });
        assert_eq!(step(1, 3), Step { new: Some(2), old: vec![3] });
        assert_eq!(step(2, 3), Step { new: Some(2), old: vec![3] });
    }

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn a_rollout_ends_and_keeps_within_its_bounds(desired in 1..20_i64, surge in 0..4_i64, unavailable in 0..4_i64) {
            let bounds = Bounds { desired, surge, unavailable: unavailable.max((surge == 0).into()).min(desired), recreate: false };
            let (mut new, mut old) = (Size::default(), Size { wanted: desired, available: desired });
            for _ in 0..4 * desired {
                let step = rolling(bounds, new, &[old]);
                old = Size { wanted: step.old[0], available: step.old[0] };
                new.wanted = step.new.unwrap();
                prop_assert!(new.wanted + old.wanted <= desired + surge);
                prop_assert!(new.available + old.available >= bounds.least_available());
                new.available = new.wanted.min(new.available + 1);
            }
            prop_assert_eq!((new.wanted, old.wanted), (desired, 0));
        }
    }
}
