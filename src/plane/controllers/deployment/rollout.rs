//! The arithmetic of a rollout: from the sizes of the ReplicaSets to their next sizes.

use std::cmp::Reverse;

use k8s_openapi::api::apps::v1::{DeploymentSpec, ReplicaSet};

use super::revisions::{DESIRED, MOST};
use crate::model::kube::share::Share;
use crate::plane::controllers::Typed;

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
        let surge = surge.min(i64::from(i32::MAX) - desired);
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
    /// The Deployment's size when the set was last scaled, without and with its surge.
    scaled_for: Option<(i64, i64)>,
}

impl Size {
    pub(super) fn of(set: &ReplicaSet) -> Self {
        let wanted = i64::from(set.spec.as_ref().and_then(|spec| spec.replicas).unwrap_or(0));
        let available = i64::from(set.status.as_ref().and_then(|status| status.available_replicas).unwrap_or(0));
        let noted = |key| set.annotation(key)?.parse::<u32>().ok().map(i64::from);
        // Just after a set shrinks, its status still counts pods that are about to go.
        Self { wanted, available: available.min(wanted), scaled_for: noted(DESIRED).zip(noted(MOST)) }
    }

    /// Whether the set is in use, and the Deployment has been scaled since it was.
    pub(super) fn is_for_other_than(self, bounds: Bounds) -> bool {
        self.wanted > 0 && self.scaled_for.is_some_and(|(desired, _)| desired != bounds.desired)
    }

    pub(super) fn is_saturated(self, bounds: Bounds) -> bool {
        [self.wanted, self.available] == [bounds.desired; 2]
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

/// Follows a change of size without moving a rollout on: the sets in use share it in proportion.
pub(super) fn scale(bounds: Bounds, new: Option<Size>, old: &[Size]) -> Step {
    let sets: Vec<_> = old.iter().copied().chain(new).collect();
    let (mut sizes, last) = (unchanged(&sets), sets.len().checked_sub(1));
    let mut in_use: Vec<_> = (0..sets.len()).filter(|index| sizes[*index] > 0).collect();
    if in_use.len() <= 1 {
        in_use.pop().or(last).into_iter().for_each(|only| sizes[only] = bounds.desired);
    } else if new.is_some_and(|new| new.is_saturated(bounds) && !new.is_for_other_than(bounds)) {
        sizes[..old.len()].fill(0);
    } else if !bounds.recreate {
        let (total, most) =
            (sizes.iter().sum::<i64>(), if bounds.desired > 0 { bounds.desired + bounds.surge } else { 0 });
        let (mut left, grows) = (most - total, most > total);
        // Of equal sets, the newer grows first and the older shrinks first.
        in_use.sort_by_key(|index| (Reverse(sizes[*index]), if grows { sets.len() - index } else { *index }));
        for &index in &in_use {
            let was_most = sets[index].scaled_for.map(|(_, most)| most).filter(|most| *most > 0).unwrap_or(total);
            let fair = (sizes[index] * most + was_most / 2) / was_most - sizes[index];
            let change = if left == 0 {
                0
            } else if grows {
                fair.min(left)
            } else {
                fair.max(left)
            };
            (sizes[index], left) = (sizes[index] + change, left - change);
        }
        sizes[in_use[0]] = (sizes[in_use[0]] + left).max(0);
    }
    Step { new: new.and_then(|_| sizes.pop()), old: sizes }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn size(wanted: i64, available: i64) -> Size {
        Size { wanted, available, scaled_for: None }
    }

    #[test]
    fn a_new_set_that_never_gets_ready_stops_the_rollout() {
        let bounds = Bounds { desired: 4, surge: 1, unavailable: 1, recreate: false };
        let step = |new, old| rolling(bounds, size(new, 0), &[size(old, old)]);
        assert_eq!(step(0, 4), Step { new: Some(1), old: vec![4] });
        assert_eq!(step(1, 4), Step { new: Some(1), old: vec![3] });
        assert_eq!(step(1, 3), Step { new: Some(2), old: vec![3] });
        assert_eq!(step(2, 3), Step { new: Some(2), old: vec![3] });
    }

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn a_rollout_ends_within_its_bounds(desired in 1..20_i64, surge in 0..4_i64, unavailable in 0..4_i64) {
            let unavailable = unavailable.max((surge == 0).into()).min(desired);
            let bounds = Bounds { desired, surge, unavailable, recreate: false };
            let (mut new, mut old) = (Size::default(), size(desired, desired));
            for _ in 0..4 * desired {
                let step = rolling(bounds, new, &[old]);
                old = size(step.old[0], step.old[0]);
                new.wanted = step.new.unwrap();
                prop_assert!(new.wanted + old.wanted <= desired + surge);
                prop_assert!(new.available + old.available >= bounds.least_available());
                new.available = new.wanted.min(new.available + 1);
            }
            prop_assert_eq!((new.wanted, old.wanted), (desired, 0));
        }
    }
}
