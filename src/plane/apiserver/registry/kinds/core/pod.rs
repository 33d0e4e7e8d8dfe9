use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Pod, PodSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{pod_change, pod_row};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::{defaults, resources};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Selectable, Strategy, selectable, selectable_at};
use crate::plane::apiserver::registry::kinds::{pod_spec, workload};
use crate::plane::apiserver::registry::{Field, Kind, Part, Problems, Subresource, stored};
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
        .subresources(&[
            Subresource::Attach,
            Subresource::Binding,
            Subresource::EphemeralContainers,
            Subresource::Eviction,
            Subresource::Exec,
            Subresource::Log,
            Subresource::PortForward,
            Subresource::Resize,
            Subresource::Status,
        ])
        .selectable(SELECTABLE)
        .columns(pod_row::COLUMNS)
        .counting_generations()
        .returning_deleted()
}

struct Pods;

impl Strategy for Pods {
    fn defaults(&self, pod: &mut Value) {
        defaults::pod_spec(&mut pod["spec"]);
        pod_spec::drop_gated(&mut pod["spec"]);
        // The single address is the older field, and wins where the two differ.
        if let Some(status) = pod.get_mut("status") {
            status.default_to("podIP", status["podIPs"][0]["ip"].clone());
            if status["podIP"] != status["podIPs"][0]["ip"] {
                status.set("podIPs", json!([{"ip": status["podIP"]}]));
            }
        }
    }

    fn on_create(&self, pod: &mut Value) -> ApiResult<()> {
        let labels = pod["metadata"]["labels"].take();
        pod_spec::placement::merge_label_keys(&mut pod["spec"], &labels);
        pod["metadata"].set("labels", labels);
        adopt_app_armor(pod);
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

    fn on_part_update(&self, part: Part, new: &mut Value, old: &Value) {
        match part {
            Part::Status => new["status"].default_to("qosClass", old["status"]["qosClass"].clone()),
            Part::EphemeralContainers => pod_change::take_ephemeral(new, old),
            Part::Resize => pod_change::take_resources(new, old),
            _ => {}
        }
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, old, problems, validate);
        Field::judge(new, old, problems, if old.is_some() { pod_change::validate } else { validate_new });
        Ok(())
    }

    fn validate_status(&self, new: &Value, old: &Value, problems: &mut Problems) -> ApiResult<()> {
        Field::judge(new, Some(old), problems, pod_change::validate_status);
        Ok(())
    }

    fn validate_part(&self, part: Part, new: &Value, old: &Value, problems: &mut Problems) {
        let rules: &[fn(Field)] = match part {
            Part::EphemeralContainers => &[validate, pod_change::validate_ephemeral],
            Part::Resize => &[validate, pod_change::validate_resize],
            _ => &[],
        };
        rules.iter().for_each(|rules| Field::judge(new, Some(old), problems, *rules));
    }

    fn warnings(&self, pod: &Value) -> Vec<String> {
        Field::advise(pod, |pod| {
            workload::advise_on_name(pod, "the Pod's hostname");
            pod_spec::warnings::advise(pod);
        })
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

fn validate(pod: Field) {
    let spec = pod.at("spec");
    pod_spec::validate(spec);
    pod_spec::validate_annotations(pod.at("metadata.annotations"), spec);
    for container in pod_spec::containers(&spec) {
        let image = container.at("image");
        image.invalid_if(image.text().trim() != image.text(), "must not have leading or trailing whitespace");
    }
}

fn validate_new(pod: Field) {
    let spec = pod.at("spec");
    spec.at("ephemeralContainers").forbid("cannot be set on create");
    spec.at("nodeName").forbidden_if(
        spec.has("nodeName") && spec.has("schedulingGates"),
        "cannot be set until all schedulingGates have been cleared",
    );
}

/// An annotation is the older way to give a container its AppArmor profile.
fn adopt_app_armor(pod: &mut Value) {
    let Some(annotations) = pod["metadata"].get("annotations").cloned() else { return };
    let of_pod = pod["spec"]["securityContext"].get("appArmorProfile").cloned();
    for list in defaults::CONTAINER_LISTS {
        for container in pod["spec"].items_mut(list) {
            let named =
                annotations.text(&format!("container.apparmor.security.beta.kubernetes.io/{}", container.text("name")));
            let profile = match (named, named.strip_prefix("localhost/")) {
                ("runtime/default", _) => json!({"type": "RuntimeDefault"}),
                ("unconfined", _) => json!({"type": "Unconfined"}),
                (_, Some(name)) => json!({"type": "Localhost", "localhostProfile": name}),
                _ => continue,
            };
            if of_pod.as_ref() != Some(&profile) {
                container["securityContext"].default_to("appArmorProfile", profile);
            }
        }
    }
}
