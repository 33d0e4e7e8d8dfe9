//! What one object takes of a quota, and whether the quota's scopes cover it.

use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{
    PersistentVolumeClaim, Pod, PodAffinityTerm, PodSpec, ResourceQuota, ResourceRequirements, Service,
};
use serde::Deserialize;
use serde_json::Value;

use super::{Usage, read};
use crate::model::kube::pod::has_finished;
use crate::model::kube::pod::resources::{self, Amounts, CPU, MEMORY, ResourceList};
use crate::model::kube::quantity::Quantity;
use crate::model::kube::selector::Requirement;

pub(crate) const CLAIMS: &str = "persistentvolumeclaims";
const OF_CLASS: &str = ".storageclass.storage.k8s.io/";
/// These are counted under their bare names too.
const COUNTED: [&str; 6] = ["configmaps", CLAIMS, "replicationcontrollers", "resourcequotas", "secrets", "services"];

type Side = fn(&ResourceRequirements) -> Option<&ResourceList>;
const REQUESTS: Side = |all| all.requests.as_ref();
const LIMITS: Side = |all| all.limits.as_ref();

/// The resource whose objects add to the entry of this name.
pub(crate) fn resource_behind(name: &str) -> &str {
    match name.strip_prefix("count/") {
        Some(resource) => resource,
        None if COUNTED.contains(&name) => name,
        None if name.starts_with("services.") => "services",
        None if name == "requests.storage" || name.contains(OF_CLASS) => CLAIMS,
        None => "pods",
    }
}

pub(crate) struct Metered<'a> {
    /// The plural, with its group.
    pub(crate) resource: &'a str,
    pub(crate) object: Object,
}

pub(crate) enum Object {
    Pod(Arc<Pod>),
    Service(Arc<Service>),
    Claim(Arc<PersistentVolumeClaim>),
    Other,
}

impl<'a> Metered<'a> {
    pub(crate) fn given(resource: &'a str, object: &Value) -> serde_json::Result<Self> {
        let object = match resource {
            "pods" => Object::Pod(Pod::deserialize(object)?.into()),
            "services" => Object::Service(Service::deserialize(object)?.into()),
            CLAIMS => Object::Claim(PersistentVolumeClaim::deserialize(object)?.into()),
            _ => Object::Other,
        };
        Ok(Self { resource, object })
    }

    /// A quick no for most updates.
    pub(crate) fn may_grow_into(&self, new: &Value) -> bool {
        match &self.object {
            Object::Pod(old) => old.metadata.generation != new["metadata"]["generation"].as_i64(),
            Object::Service(_) | Object::Claim(_) => true,
            Object::Other => false,
        }
    }

    /// Empty if the quota's scopes leave the object out.
    pub(crate) fn usage(&self, quota: &ResourceQuota, now: Timestamp) -> Usage {
        let (mut usage, one) = (Usage::new(), Quantity::count(1));
        if !self.is_covered(quota) {
            return usage;
        }
        usage.insert(format!("count/{}", self.resource), one);
        usage.extend(COUNTED.contains(&self.resource).then(|| (self.resource.to_owned(), one)));
        match &self.object {
            // One that outstays its grace period is on a node that is lost.
            Object::Pod(pod) if has_finished(pod) || pod.metadata.deletion_timestamp.iter().any(|end| end.0 < now) => {}
            Object::Pod(pod) => pod.spec.iter().for_each(|spec| add_pod(spec, &mut usage)),
            Object::Service(service) => add_service(service, &mut usage),
            Object::Claim(claim) => add_claim(claim, &mut usage),
            Object::Other => {}
        }
        usage
    }

    /// Where a quota limits CPU or memory, each container must say how much it takes. Lists those that do not.
    pub(super) fn unstated(&self, quota: &ResourceQuota, limited: &Usage) -> Option<String> {
        let spec = self.pod_spec().filter(|spec| spec.resources.is_none() && self.is_covered(quota))?;
        let lack = |entry: &String| {
            let limit = entry.strip_prefix("limits.").map(|name| (LIMITS, name));
            let (side, name) = limit.unwrap_or((REQUESTS, entry.strip_prefix("requests.").unwrap_or(entry)));
            let all = spec.containers.iter().chain(spec.init_containers.iter().flatten());
            let silent =
                all.filter(|it| it.resources.as_ref().and_then(side).is_none_or(|list| !list.contains_key(name)));
            let mut silent: Vec<_> = silent.map(|container| container.name.as_str()).collect();
            silent.sort_unstable();
            ([CPU, MEMORY].contains(&name) && !silent.is_empty()).then(|| format!("{entry} for: {}", silent.join(",")))
        };
        Some(limited.keys().filter_map(lack).collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
    }

    fn pod_spec(&self) -> Option<&PodSpec> {
        if let Object::Pod(pod) = &self.object { pod.spec.as_ref() } else { None }
    }

    fn is_covered(&self, quota: &ResourceQuota) -> bool {
        let Some(spec) = &quota.spec else { return false };
        let mut expressions = spec.scope_selector.iter().flat_map(|it| it.match_expressions.iter().flatten());
        spec.scopes.iter().flatten().all(|scope| self.is_in(scope, "Exists", &[]))
            && expressions.all(|it| self.is_in(&it.scope_name, &it.operator, it.values.as_deref().unwrap_or_default()))
    }

    fn is_in(&self, scope: &str, operator: &str, values: &[String]) -> bool {
        let admits = |value| Requirement::from_expression(scope, operator, values).is_ok_and(|it| it.admits(value));
        match (scope, self.pod_spec(), &self.object) {
            ("Terminating", Some(spec), _) => spec.active_deadline_seconds.is_some(),
            ("NotTerminating", Some(spec), _) => spec.active_deadline_seconds.is_none(),
            ("BestEffort", Some(spec), _) => resources::qos_class(spec) == "BestEffort",
            ("NotBestEffort", Some(spec), _) => resources::qos_class(spec) != "BestEffort",
            ("PriorityClass", Some(spec), _) => admits(spec.priority_class_name.as_ref()),
            ("CrossNamespacePodAffinity", Some(spec), _) => looks_across_namespaces(spec),
            ("VolumeAttributesClass", _, Object::Claim(claim)) => {
                admits(claim.spec.as_ref().and_then(|spec| spec.volume_attributes_class_name.as_ref()))
            }
            _ => false,
        }
    }
}

fn add_pod(spec: &PodSpec, usage: &mut Usage) {
    usage.insert("pods".to_owned(), Quantity::count(1));
    for (name, amount) in quantities(spec, &resources::requests(spec, &[]), REQUESTS) {
        usage.extend((!name.contains('/')).then(|| (name.clone(), amount)));
        usage.insert(format!("requests.{name}"), amount);
    }
    let limits = quantities(spec, &resources::limits(spec), LIMITS).into_iter().filter(|(name, _)| !name.contains('/'));
    usage.extend(limits.map(|(name, amount)| (format!("limits.{name}"), amount)));
}

/// Each total, written as the pod first writes that resource.
fn quantities(spec: &PodSpec, totals: &Amounts, side: Side) -> Usage {
    let containers = || spec.containers.iter().chain(spec.init_containers.iter().flatten());
    let quantity = |(name, amount): (&str, i64)| {
        let mut all = spec.resources.iter().chain(containers().filter_map(|container| container.resources.as_ref()));
        let first = all.find_map(|resources| side(resources)?.get(name)?.0.parse().ok()).unwrap_or(Quantity::count(0));
        (name.to_owned(), first.with_nanos(Quantity::count(amount).nanos() / if name == CPU { 1000 } else { 1 }))
    };
    totals.iter().map(quantity).collect()
}

fn add_service(service: &Service, usage: &mut Usage) {
    let Some(spec) = &service.spec else { return };
    let is_balanced = spec.type_.as_deref() == Some("LoadBalancer");
    let on_nodes = is_balanced || spec.type_.as_deref() == Some("NodePort");
    let only_named = is_balanced && spec.allocate_load_balancer_node_ports == Some(false);
    let ports =
        spec.ports.iter().flatten().map(|port| i64::from(on_nodes && (!only_named || port.node_port.is_some())));
    usage.insert("services.nodeports".to_owned(), Quantity::count(ports.sum()));
    usage.insert("services.loadbalancers".to_owned(), Quantity::count(is_balanced.into()));
}

fn add_claim(claim: &PersistentVolumeClaim, usage: &mut Usage) {
    let Some(spec) = &claim.spec else { return };
    let size = read(spec.resources.as_ref().and_then(|all| all.requests.as_ref())).remove("storage");
    for (name, amount) in [(CLAIMS, Quantity::count(1)), ("requests.storage", size.unwrap_or(Quantity::count(0)))] {
        usage.insert(name.to_owned(), amount);
        usage.extend(spec.storage_class_name.iter().map(|class| (format!("{class}{OF_CLASS}{name}"), amount)));
    }
}

fn looks_across_namespaces(spec: &PodSpec) -> bool {
    let Some(affinity) = &spec.affinity else { return false };
    let near = affinity.pod_affinity.iter().map(|it| {
        (
            &it.required_during_scheduling_ignored_during_execution,
            &it.preferred_during_scheduling_ignored_during_execution,
        )
    });
    let apart = affinity.pod_anti_affinity.iter().map(|it| {
        (
            &it.required_during_scheduling_ignored_during_execution,
            &it.preferred_during_scheduling_ignored_during_execution,
        )
    });
    let looks = |term: &PodAffinityTerm| term.namespaces.is_some() || term.namespace_selector.is_some();
    near.chain(apart).any(|(required, preferred)| {
        required.iter().flatten().chain(preferred.iter().flatten().map(|it| &it.pod_affinity_term)).any(looks)
    })
}
