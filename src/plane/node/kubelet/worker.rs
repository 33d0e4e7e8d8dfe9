//! Gives each pod its turns, and keeps between them what neither its status nor its runtime can tell.

use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Pod;
use parking_lot::Mutex;

use super::sandbox::Setback;
use super::slot::{Care, Slot};
use super::turn::Turn;
use super::volumes::Mounted;
use super::{Kubelet, served_node};
use crate::informer::Watched;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::stored;
use crate::plane::controllers::{Controller, Next, split_key};
use crate::plane::node::runtime::sim;

/// Only the controller's task holds it, so the errands end with that.
pub(super) struct Workers {
    kubelet: Arc<Kubelet>,
    /// By uid. A simulated pod at rest has none.
    memories: Mutex<HashMap<String, Memory>>,
}

#[derive(Default)]
pub(super) struct Memory {
    /// By container.
    pub(super) cares: HashMap<String, Care>,
    /// By volume.
    pub(super) volumes: HashMap<String, Mounted>,
    pub(super) setback: Option<Setback>,
}

impl Workers {
    pub(super) fn new(kubelet: &Arc<Kubelet>) -> Self {
        Self { kubelet: kubelet.clone(), memories: Mutex::default() }
    }

    /// With its token volume, which the shared decoded form lacks.
    fn whole(&self, pod: &Pod) -> ApiResult<Arc<Pod>> {
        let entry = self.kubelet.cluster.registry.get(self.kubelet.pods.target(pod))?;
        Ok(Arc::new(serde_json::from_value(stored::json(&entry)?)?))
    }
}

impl Controller for Workers {
    const NAME: &'static str = super::NAME;

    async fn sync(&self, key: &str) -> ApiResult<Next> {
        let (kubelet, inbox) = (&self.kubelet, &self.kubelet.inbox);
        let (namespace, rest) = split_key(key);
        let (name, uid) = split_key(rest);
        let Some(pod) = kubelet.pods.get(namespace, name)?.filter(|pod| pod.uid() == uid) else {
            self.memories.lock().remove(uid);
            inbox.keys.lock().remove(uid);
            inbox.readers.lock().remove(key);
            return kubelet.clear(uid).await.map(|()| None);
        };
        let Some(node) = served_node(&kubelet.nodes, &pod) else { return Ok(None) };
        let placement = kubelet.placement(&pod);
        let is_real = placement.as_ref().is_ok_and(|runtime| runtime.name() != sim::NAME);
        let pod = if is_real { self.whole(&pod)? } else { pod };
        // Another pod that has taken the name meanwhile brings this key back.
        let Some(spec) = pod.spec.as_ref().filter(|_| pod.uid() == uid) else { return Ok(None) };

        // Before looking, so that an exit or a new ConfigMap is not missed.
        inbox.keys.lock().entry(uid.into()).or_insert_with(|| key.into());
        inbox.readers.lock().insert(key.to_owned());
        let mut memory = self.memories.lock().remove(uid).unwrap_or_default();
        let mut slots = Slot::all(&pod, spec, &mut memory.cares);
        let mut turn = Turn::new(kubelet, key, (&pod, spec), node, placement, &mut memory);
        let outcome = Box::pin(turn.take(&mut slots)).await.map(|()| turn.next);
        if !turn.reads_objects {
            inbox.readers.lock().remove(key);
        }
        let cared_for = slots.into_iter().filter(|slot| !slot.care.is_blank());
        memory.cares.extend(cared_for.map(|slot| (slot.spec.name.clone(), slot.care)));
        if !memory.cares.is_empty() || !memory.volumes.is_empty() || memory.setback.is_some() {
            self.memories.lock().insert(uid.to_owned(), memory);
        }
        outcome
    }
}
