//! Which runtime runs a pod.

use std::sync::Arc;

use clap::ValueEnum;
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::api::node::v1::RuntimeClass;

use super::Kubelet;
use crate::model::kube::pod::{has_finished, node_name};
use crate::plane::apiserver::registry::Api;
use crate::plane::node::runtime::Runtime;
use crate::plane::node::{NODE_NAME, RuntimeKind};

impl Kubelet {
    /// A pod that no runtime can take has nothing in any, so `sim` answers for it.
    pub(in crate::plane::node) fn runtime_of(&self, pod: &Pod) -> Arc<dyn Runtime> {
        self.placement(pod).unwrap_or_else(|_| self.sim.clone())
    }

    pub(super) fn placement(&self, pod: &Pod) -> Result<Arc<dyn Runtime>, String> {
        if node_name(pod).is_some_and(|node| node != NODE_NAME) {
            return Ok(self.sim.clone());
        }
        if let Some(runtime) = has_finished(pod).then(|| self.last_used(pod)).flatten() {
            return Ok(runtime);
        }
        let usual = self.cluster.options.node.default_runtime();
        let kind = match pod.spec.as_ref().and_then(|spec| spec.runtime_class_name.as_deref()) {
            None | Some("") => usual,
            Some(name) => {
                let Ok(Some(class)) = Api::<RuntimeClass>::new(&self.cluster.registry).get("", name) else {
                    return self.last_used(pod).ok_or_else(|| format!("runtimeclass.node.k8s.io {name:?} not found"));
                };
                match RuntimeKind::from_str(&class.handler, false) {
                    Ok(kind) => kind,
                    // A chart that asks for gVisor can be simulated like any other.
                    Err(_) if usual == RuntimeKind::Sim => usual,
                    Err(_) => {
                        let handler = &class.handler;
                        return Err(format!("no runtime for {handler:?} is configured; there are sim, cri and oci"));
                    }
                }
            }
        };
        match self.real.iter().find(|(open, _)| *open == kind) {
            Some((_, runtime)) => Ok(runtime.clone()),
            None if kind == RuntimeKind::Sim => Ok(self.sim.clone()),
            None => Err(format!(
                "no runtime for \"{kind}\" is configured; start the plane with `cairn local up --runtime {usual},{kind}`"
            )),
        }
    }

    fn last_used(&self, pod: &Pod) -> Option<Arc<dyn Runtime>> {
        let status = pod.status.as_ref()?;
        let mut statuses = status.container_statuses.iter().chain(&status.init_container_statuses).flatten();
        let (scheme, _) = statuses.find_map(|status| status.container_id.as_deref()?.split_once("://"))?;
        self.runtimes().into_iter().find(|runtime| runtime.name() == scheme)
    }
}
