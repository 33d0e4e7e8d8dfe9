use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Pod, PodSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use super::pod_row;
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults::{self, CONTAINER_LISTS};
use crate::model::kube::pod::resources;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Kind, Selectable, Strategy, Subresource, selectable, selectable_at};
use crate::plane::apiserver::registry::kinds::pod_spec;
use crate::plane::apiserver::registry::{Path, Problems, stored};
use crate::plane::store::Entry;

const SELECTABLE: &[Selectable] = &[
    selectable("spec.nodeName"),
    selectable("spec.restartPolicy"),
    selectable("spec.schedulerName"),
    selectable("spec.serviceAccountName"),
    selectable_at("spec.hostNetwork", "spec.hostNetwork", "false"),
    selectable("status.phase"),
    selectable("status.podIP"),
    selectable("status.nominatedNodeName"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Pod>(Pods)
        .short_names(&["po"])
        .category("all")
        .subresources(&[Subresource::Binding, Subresource::Log, Subresource::Status])
        .selectable(SELECTABLE)
        .columns(pod_row::COLUMNS)
        .counting_generations()
        .returning_deleted()
}

struct Pods;

impl Strategy for Pods {
    fn defaults(&self, pod: &mut Value) {
        defaults::pod_spec(&mut pod["spec"]);
    }

    fn on_create(&self, pod: &mut Value) -> ApiResult<()> {
        let mut status =
            json!({"phase": "Pending", "qosClass": resources::qos_class(&PodSpec::deserialize(&pod["spec"])?)});
        if !pod["spec"].items("schedulingGates").is_empty() {
            let gated = json!({"type": "PodScheduled", "status": "False", "reason": "SchedulingGated",
                "message": "Scheduling is blocked due to non-empty scheduling gates",
                "lastTransitionTime": pod["metadata"]["creationTimestamp"]});
            status.append("conditions", gated);
        }
        pod.set("status", status);
        Ok(())
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        let path = Path::Root("spec");
        pod_spec::validate(&PodSpec::deserialize(&new["spec"])?, path, problems);
        let Some(old) = old else { return Ok(()) };

        let (new, old) = (&new["spec"], &old["spec"]);
        if old.items("tolerations").iter().any(|kept| !new.items("tolerations").contains(kept)) {
            problems.forbidden(path.at("tolerations"), "existing toleration can not be modified");
        }
        if new.items("schedulingGates").iter().any(|gate| !old.items("schedulingGates").contains(gate)) {
            problems.forbidden(path.at("schedulingGates"), "only deletion is allowed");
        }
        if fixed_part(new, old) != fixed_part(old, old) {
            let detail = "pod updates may not change fields other than the containers' images, activeDeadlineSeconds, \
                          tolerations (only additions) and schedulingGates (only removals)";
            problems.forbidden(path, detail);
        }
        Ok(())
    }

    fn warnings(&self, pod: &Value) -> Vec<String> {
        pod_spec::only_stored(&pod["spec"], "spec")
    }

    fn grace_period(&self, pod: &Value, requested: Option<i64>) -> Option<i64> {
        let runs =
            pod["spec"].get("nodeName").is_some() && !matches!(pod["status"].text("phase"), "Succeeded" | "Failed");
        Some(match requested.or(pod["spec"]["terminationGracePeriodSeconds"].as_i64()) {
            Some(..0) if runs => 1,
            Some(seconds) if runs => seconds,
            _ => 0,
        })
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        Ok(pod_row::cells(&*stored::typed(entry)?, now))
    }
}

/// A spec without what an update of the pod with the spec `old` may change.
fn fixed_part(spec: &Value, old: &Value) -> Value {
    let mut spec = spec.clone();
    let while_gated = ["nodeSelector", "affinity"].into_iter().filter(|_| !old.items("schedulingGates").is_empty());
    for field in ["activeDeadlineSeconds", "tolerations", "schedulingGates"].into_iter().chain(while_gated) {
        spec.set(field, Value::Null);
    }
    for list in CONTAINER_LISTS {
        spec.items_mut(list).iter_mut().for_each(|container| container.set("image", Value::Null));
    }
    spec
}
