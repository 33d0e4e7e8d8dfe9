//! While pods really run, a project's members must not get the host through them.
//!
//! So a project's namespace holds to `baseline` whatever else its labels say, until a cluster-admin enforces `privileged`.

use k8s_openapi::api::core::v1::{Namespace, PersistentVolume, Pod};
use serde_json::Value;

use super::complaint;
use super::policy::{self, Policy, Standard};
use crate::model::kube::volume::BOUND_BY_CONTROLLER;
use crate::plane::apiserver::access::Attributes;
use crate::plane::apiserver::access::keystone::{PROJECT_LABEL, project_of};
use crate::plane::apiserver::admission::Request;
use crate::plane::apiserver::registry::{Facets, Problems, Registry, Target};
use crate::plane::apiserver::{ApiError, ApiResult};

impl Registry {
    pub(super) fn pod_policy(&self, namespace: &str) -> ApiResult<Policy> {
        let kind = self.built_in::<Namespace>();
        let facets = Facets::of(&*self.get(Target { kind, namespace: "", name: namespace })?, kind)?;
        let labels = facets.labels.as_deref();
        let is_lifted =
            labels.and_then(|labels| labels.get(policy::ENFORCE)).is_some_and(|level| level == policy::LIFTED);
        let has_floor = self.runs_real_pods && project_of(&facets).is_some() && !is_lifted;
        Ok(Policy::of(labels, has_floor.then_some(Standard::BASELINE), &mut Problems::default()))
    }

    fn floor(&self, pod: &Pod) -> Result<Option<Standard>, String> {
        let policy = self.pod_policy(pod.metadata.namespace.as_deref().unwrap_or_default());
        policy.map(|policy| policy.floor).map_err(|cause| cause.to_string())
    }

    /// For the kubelet, since a pod may have been admitted while the plane only simulated.
    pub(crate) fn may_really_run(&self, pod: &Pod) -> Result<(), String> {
        let Some(floor) = self.floor(pod)? else { return Ok(()) };
        let object = serde_json::to_value(pod).map_err(|cause| cause.to_string())?;
        complaint(floor, &object).map_or(Ok(()), |complaint| Err(format!("the pod violates {complaint}")))
    }

    /// For the kubelet, since any claim can bind a volume that was left available.
    pub(crate) fn may_really_mount(&self, pod: &Pod, volume: &PersistentVolume) -> Result<(), String> {
        let is_hosts = volume.spec.as_ref().is_some_and(|spec| spec.host_path.is_some() || spec.local.is_some());
        let was_open = volume.metadata.annotations.as_ref().is_some_and(|all| all.contains_key(BOUND_BY_CONTROLLER));
        match self.floor(pod)?.filter(|_| is_hosts && was_open) {
            None => Ok(()),
            Some(floor) => Err(format!(
                "the PersistentVolume {:?} is a path of the host, which under PodSecurity \"{floor}\" a project \
                 may mount only if the volume was made with a claimRef",
                volume.metadata.name.as_deref().unwrap_or_default()
            )),
        }
    }
}

/// Under every runtime, since the label outlasts a restart with another.
pub(super) fn guard_lifting(request: &Request<'_>, namespace: &Value) -> ApiResult<()> {
    let lifts = |namespace: &Value| namespace["metadata"]["labels"][policy::ENFORCE] == policy::LIFTED;
    let is_projects = !namespace["metadata"]["labels"][PROJECT_LABEL].is_null();
    let user =
        request.write.user.as_ref().filter(|_| is_projects && lifts(namespace) && !request.old.is_some_and(lifts));
    let everything = Attributes { verb: "*", group: "*", resource: "*", ..Attributes::default() };
    if user.is_none_or(|user| request.registry.authorize(user, &everything).allowed()) {
        return Ok(());
    }
    let cause =
        format_args!("only a cluster-admin may set {}={} on a project's namespace", policy::ENFORCE, policy::LIFTED);
    Err(ApiError::forbidden(request.target.kind, request.target.name, cause))
}
