//! A pod's line in `get pods`.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{ContainerState, ContainerStateTerminated, ContainerStatus, Pod, PodSpec, PodStatus};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde_json::Value;

use crate::model::kube::pod::{has_finished, is_sidecar, phase, true_condition};
use crate::plane::apiserver::registry::kind::{Column, age, column, or_none, since, wide};
use crate::plane::apiserver::registry::kinds::row;

pub(super) const COLUMNS: &[Column] = &[
    column("Name"),
    column("Ready"),
    column("Status"),
    column("Restarts"),
    column("Age"),
    wide("IP"),
    wide("Node"),
    wide("Nominated Node"),
    wide("Readiness Gates"),
];

pub(super) fn cells(pod: &Pod, now: Timestamp) -> Vec<Value> {
    let (no_spec, no_status) = (PodSpec::default(), PodStatus::default());
    let (spec, status) = (pod.spec.as_ref().unwrap_or(&no_spec), pod.status.as_ref().unwrap_or(&no_status));
    let sidecars = || spec.init_containers.iter().flatten().filter(|container| is_sidecar(container));
    let lasting = |found: &&ContainerStatus| sidecars().any(|sidecar| sidecar.name == found.name);
    let (inits, mains) = (status.init_container_statuses.iter().flatten(), status.container_statuses.iter().flatten());

    let ready =
        inits.clone().filter(lasting).chain(mains.clone()).filter(|found| found.ready && is_running(found)).count();
    let initializing = initializing(spec, status);
    let counted: Vec<_> =
        if initializing.is_some() { inits.collect() } else { inits.filter(lasting).chain(mains).collect() };
    let gates = spec.readiness_gates.as_ref().map(|gates| {
        format!(
            "{}/{}",
            gates.iter().filter(|gate| true_condition(pod, &gate.condition_type).is_some()).count(),
            gates.len()
        )
    });
    row![
        pod.metadata.name,
        format!("{ready}/{}", spec.containers.len() + sidecars().count()),
        summary(pod, status, initializing),
        restarts(&counted, now),
        age(&pod.metadata, now),
        or_none(status.pod_ip.as_deref()),
        or_none(spec.node_name.as_deref()),
        or_none(status.nominated_node_name.as_deref()),
        or_none(gates.as_deref()),
    ]
}

fn summary(pod: &Pod, status: &PodStatus, initializing: Option<String>) -> String {
    if pod.metadata.deletion_timestamp.is_some() && !has_finished(pod) {
        return "Terminating".to_owned();
    }
    let containers = || status.container_statuses.iter().flatten();
    let trouble = containers().filter_map(|container| container.state.as_ref()).find_map(|state| {
        state.waiting.as_ref().and_then(|waiting| waiting.reason.clone()).or(state.terminated.as_ref().map(ending))
    });
    let gated = status
        .conditions
        .iter()
        .flatten()
        .filter_map(|condition| condition.reason.as_deref())
        .find(|why| *why == "SchedulingGated");
    match initializing.or(trouble) {
        Some(reason) if reason == "Completed" && containers().any(|found| found.ready && is_running(found)) => {
            if true_condition(pod, "Ready").is_some() { "Running" } else { "NotReady" }.to_owned()
        }
        Some(reason) => reason,
        None => gated.or(status.reason.as_deref()).unwrap_or(phase(pod)).to_owned(),
    }
}

/// What the first init container that is not through yet is doing.
fn initializing(spec: &PodSpec, status: &PodStatus) -> Option<String> {
    let containers = spec.init_containers.as_deref().unwrap_or_default();
    status.init_container_statuses.iter().flatten().enumerate().find_map(|(index, found)| {
        let sidecar = containers.iter().any(|container| container.name == found.name && is_sidecar(container));
        let ContainerState { terminated, waiting, .. } = found.state.clone().unwrap_or_default();
        let detail = match (terminated, waiting.and_then(|waiting| waiting.reason)) {
            (Some(ended), _) if ended.exit_code == 0 => return None,
            _ if sidecar && found.started == Some(true) => return None,
            (Some(ended), _) => ending(&ended),
            (_, Some(reason)) if reason != "PodInitializing" => reason,
            _ => format!("{index}/{}", containers.len()),
        };
        Some(format!("Init:{detail}"))
    })
}

fn ending(ended: &ContainerStateTerminated) -> String {
    ended.reason.clone().unwrap_or_else(|| match ended.signal {
        Some(signal) => format!("Signal:{signal}"),
        None => format!("ExitCode:{}", ended.exit_code),
    })
}

fn is_running(container: &ContainerStatus) -> bool {
    container.state.as_ref().is_some_and(|state| state.running.is_some())
}

fn restarts(containers: &[&ContainerStatus], now: Timestamp) -> String {
    let count: i64 = containers.iter().map(|container| i64::from(container.restart_count)).sum();
    let ended = |container: &&ContainerStatus| {
        container.last_state.as_ref()?.terminated.as_ref()?.finished_at.as_ref().map(|time| time.0)
    };
    match containers.iter().filter_map(ended).max() {
        Some(last) if count != 0 => format!("{count} ({} ago)", since(Some(&Time(last)), now)),
        _ => count.to_string(),
    }
}
