//! Keeps the decoded forms of objects small, since the plane holds them for every pod.

use std::collections::VecDeque;
use std::sync::Arc;

use k8s_openapi::api::core::v1::{Pod, Volume};
use parking_lot::Mutex;

use crate::plane::apiserver::TOKEN_VOLUME_PREFIX;

/// Replicas are written in runs, so a few recent values are enough to share theirs.
const MOST_RECENT: usize = 16;

pub(super) struct Recent<T: ?Sized>(Mutex<VecDeque<Arc<T>>>);

impl<T: ?Sized + PartialEq> Recent<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    /// Swaps `value` for an equal one that is already held, if there is one.
    pub(super) fn share(&self, value: &mut Arc<T>) {
        let mut recent = self.0.lock();
        match recent.iter().find(|known| *known == value) {
            Some(known) => *value = known.clone(),
            None => {
                recent.truncate(MOST_RECENT - 1);
                recent.push_front(value.clone());
            }
        }
    }
}

/// Drops the service account's token volume, which admission adds to every pod and which would be a third of its
/// decoded size. Nothing that schedules or simulates a pod needs it; the pod's JSON has it.
pub(super) fn pod(pod: &mut Pod) {
    fit(&mut pod.metadata.owner_references);
    pod.status.iter_mut().for_each(|status| fit(&mut status.conditions));
    let Some(spec) = &mut pod.spec else { return };
    let token = spec.volumes.as_mut().and_then(|all| Some(all.remove(all.iter().position(is_token)?)));
    for container in spec.containers.iter_mut().chain(spec.init_containers.iter_mut().flatten()) {
        if let (Some(token), Some(mounts)) = (&token, &mut container.volume_mounts) {
            mounts.retain(|mount| mount.name != token.name);
        }
        fit(&mut container.volume_mounts);
    }
    fit(&mut spec.volumes);
    fit(&mut spec.tolerations);
}

fn is_token(volume: &Volume) -> bool {
    let sources = volume.projected.as_ref().and_then(|projected| projected.sources.as_deref());
    volume.name.starts_with(TOKEN_VOLUME_PREFIX)
        && matches!(sources, Some([token, _, _]) if token.service_account_token.is_some())
}

/// Into a new allocation: shrinking in place would leave holes too small to use.
fn fit<T>(list: &mut Option<Vec<T>>) {
    *list = list.take().filter(|items| !items.is_empty()).map(|mut items| {
        let mut exact = Vec::with_capacity(items.len());
        exact.append(&mut items);
        exact
    });
}
