use k8s_openapi::api::batch::v1::Job;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{Selectable, selectable_at};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::workload;
use crate::plane::apiserver::registry::{Kind, Subresource};

const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";
/// Each with the field of the Job's metadata that it repeats.
const GENERATED_LABELS: [(&str, &str); 4] =
    [("job-name", "name"), ("batch.kubernetes.io/job-name", "name"), ("controller-uid", "uid"), (UID_LABEL, "uid")];
const SELECTABLE: &[Selectable] = &[selectable_at("status.successful", "status.succeeded", "0")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Job>(Rules { defaults, on_create, ..Rules::NONE })
        .category("all")
        .subresources(&[Subresource::Status])
        .counting_generations()
        .selectable(SELECTABLE)
}

fn defaults(job: &mut Value) {
    let spec = &mut job["spec"];
    template_defaults(spec);
    if spec.get("parallelism").is_none() {
        spec.default_to("completions", 1);
    }
    spec.default_to("parallelism", 1);
    spec.default_to("backoffLimit", if spec.get("backoffLimitPerIndex").is_some() { i32::MAX } else { 6 });
    spec.default_to("completionMode", "NonIndexed");
    spec.default_to("suspend", false);
    spec.default_to("manualSelector", false);
    let replaced = if spec.get("podFailurePolicy").is_some() { "Failed" } else { "TerminatingOrFailed" };
    spec.default_to("podReplacementPolicy", replaced);
    let labels = spec["template"]["metadata"].get("labels").cloned();
    job["metadata"].default_to("labels", labels);
}

/// The defaults that a CronJob's template of a Job gets too.
pub(super) fn template_defaults(spec: &mut Value) {
    workload::template_defaults(&mut spec["template"]);
    for rule in spec.get_mut("podFailurePolicy").into_iter().flat_map(|policy| policy.items_mut("rules")) {
        rule.items_mut("onPodConditions").iter_mut().for_each(|pattern| pattern.default_to("status", "True"));
    }
}

fn on_create(job: &mut Value) {
    job.set("status", json!({}));
    if job["spec"]["manualSelector"] == true {
        return;
    }
    let metadata = job["metadata"].clone();
    for (label, field) in GENERATED_LABELS {
        job["spec"]["template"]["metadata"]["labels"].default_to(label, metadata[field].clone());
    }
    job["spec"]["selector"]["matchLabels"].default_to(UID_LABEL, metadata["uid"].clone());
    defaults(job);
}
