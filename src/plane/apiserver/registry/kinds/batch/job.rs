use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::api::batch::v1::Job;
use serde_json::{Value, json};

use super::job_spec;
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{Selectable, column, selectable_at, wide};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row, workload};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";
/// Each with the field of the Job's metadata that it repeats.
const GENERATED_LABELS: [(&str, &str); 4] =
    [("job-name", "name"), ("batch.kubernetes.io/job-name", "name"), ("controller-uid", "uid"), (UID_LABEL, "uid")];
const SELECTABLE: &[Selectable] = &[selectable_at("status.successful", "status.succeeded", "0")];

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Status"),
    column("Completions"),
    column("Duration"),
    column("Age"),
    wide("Containers"),
    wide("Images"),
    wide("Selector"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Job>(Rules {
        defaults,
        on_create,
        validate,
        validate_status,
        warnings,
        cells,
        orphans_by_default: true,
        ..Rules::NONE
    })
    .category("all")
    .subresources(&[Subresource::Status])
    .counting_generations()
    .selectable(SELECTABLE)
    .columns(COLUMNS)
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
    // A new Job waits until its template has the generated labels.
    let labels = spec["template"]["metadata"].get("labels").cloned();
    if job["metadata"].get("uid").is_some() {
        job["metadata"].default_to("labels", labels);
    }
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
        return defaults(job);
    }
    let metadata = job["metadata"].clone();
    for (label, field) in GENERATED_LABELS {
        job["spec"]["template"]["metadata"]["labels"].default_to(label, metadata[field].clone());
    }
    job["spec"]["selector"]["matchLabels"].default_to(UID_LABEL, metadata["uid"].clone());
    defaults(job);
}

fn holds(status: &Value, condition: &str) -> bool {
    status.items("conditions").iter().any(|found| found["type"] == condition && found["status"] == "True")
}

fn validate(job: Field) {
    let (spec, name) = (job.at("spec"), job.at("metadata.name"));
    job_spec::validate(spec);
    if !spec.at("selector").need() {
        spec.at("template.metadata.labels").invalid("`selector` does not match template `labels`");
    } else if let Some(selector) = spec.at("selector").selector() {
        workload::require_match(spec, &selector);
    }
    if job.is_update() {
        return validate_change(job);
    }
    if !spec.is_true("manualSelector") {
        validate_generated(job);
    }
    if let (Some(completions @ 1..), "Indexed") = (spec.int_at("completions"), spec.text_at("completionMode")) {
        let last_host = format!("{}-{}", name.text(), completions - 1);
        name.invalid_if(
            names::dns_label(&last_host).is_err(),
            &format!("will not able to create pod with invalid DNS label: {last_host}"),
        );
    }
}

/// Without `manualSelector`, the selector and its labels are the server's to choose.
fn validate_generated(job: Field) {
    let (labels, selector) = (job.at("spec.template.metadata.labels"), job.at("spec.selector"));
    let mut generated = BTreeMap::new();
    for (label, field) in GENERATED_LABELS {
        let wanted = job.value["metadata"].text(field);
        labels.key(label).invalid_if(labels.key(label).text() != wanted, &format!("must be '{wanted}'"));
        generated.insert(label.to_owned(), wanted.to_owned());
    }
    selector.invalid_if(
        selector.selector().is_some_and(|selector| !selector.matches(Some(&generated))),
        "`selector` not auto-generated",
    );
}

fn validate_change(job: Field) {
    let (spec, completions) = (job.at("spec"), job.at("spec.completions"));
    spec.all_immutable(&[
        "selector",
        "completionMode",
        "podFailurePolicy",
        "backoffLimitPerIndex",
        "managedBy",
        "successPolicy",
    ]);
    if spec.text_at("completionMode") == "Indexed" {
        completions.invalid_if(
            completions.changed() && spec.int_at("completions") != spec.int_at("parallelism"),
            "can only be modified in tandem with spec.parallelism",
        );
    } else {
        completions.immutable();
    }
    // Until a suspended Job first starts, a queue may still choose where its pods go.
    let waiting = spec.old["suspend"] == true && job.old["status"].get("startTime").is_none();
    let fixed_part = |template: &Value| {
        let mut template = template.clone();
        if waiting {
            template.set("metadata", Value::Null);
            let pod = &mut template["spec"];
            pod["affinity"].set("nodeAffinity", Value::Null);
            pod.default_to("affinity", json!({}));
            ["nodeSelector", "tolerations", "schedulingGates"]
                .into_iter()
                .for_each(|field| pod.set(field, Value::Null));
        }
        template
    };
    let template = spec.at("template");
    template.invalid_if(fixed_part(template.value) != fixed_part(template.old), "field is immutable");
}

fn validate_status(job: Field) {
    let (status, conditions) = (job.at("status"), job.at("status.conditions"));
    status.none_negative(&["active", "succeeded", "failed", "ready", "terminating"]);
    let has = |condition: &str| holds(status.value, condition);
    let (complete, finished) = (has("Complete"), has("Complete") || has("Failed"));
    for ending in ["Complete", "Failed", "FailureTarget", "SuccessCriteriaMet"] {
        conditions.invalid_if(
            holds(status.old, ending) && !has(ending),
            &format!("cannot disable the terminal {ending}=True condition"),
        );
    }
    conditions.invalid_if(
        complete && (has("Failed") || has("FailureTarget")),
        "cannot set Complete=True on a job that fails",
    );
    conditions.invalid_if(
        has("Failed") && !has("FailureTarget"),
        "cannot set Failed=True condition without the FailureTarget=true condition",
    );
    conditions.invalid_if(
        complete && !has("SuccessCriteriaMet"),
        "cannot set Complete=True condition without the SuccessCriteriaMet=true condition",
    );
    let (ended, started) = (status.at("completionTime"), status.at("startTime"));
    ended.required_if(complete && !ended.given(), "completionTime is required for Complete jobs");
    ended.invalid_if(!complete && ended.given(), "cannot set completionTime when there is no Complete=True condition");
    ended.invalid_if(!ended.old.is_null() && ended.changed(), "field is immutable");
    let never_ran = job.is_true("spec.suspend") && job.int_at("spec.completions") == Some(0);
    started.required_if(finished && !started.given() && !never_ran, "startTime is required for finished job");
    status
        .at("active")
        .invalid_if(finished && status.int_at("active") > Some(0), "active>0 is invalid for finished job");
    let count = |name: &str| status.int_at(name).unwrap_or(0);
    status
        .at("ready")
        .invalid_if(status.int_at("ready") > Some(count("active")), "cannot set more ready pods than active");
    let failed = status.at("failed");
    failed.invalid_if(count("failed") < failed.old.as_i64().unwrap_or(0), "cannot decrease the failed counter");
}

fn warnings(job: Field) {
    workload::advise_on_name(job, "Pod names and hostnames");
    workload::warnings(job);
}

fn cells(job: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&job["spec"], &job["status"]);
    let held = |conditions: &[&'static str]| conditions.iter().copied().find(|condition| holds(status, condition));
    let terminating = job["metadata"].get("deletionTimestamp").map(|_| "Terminating");
    let state = held(&["Complete", "Failed"])
        .or(terminating)
        .or(held(&["Suspended", "FailureTarget", "SuccessCriteriaMet"]))
        .unwrap_or("Running");
    let succeeded = cell::number(&status["succeeded"]);
    let completions = match (spec.get("completions"), cell::number(&spec["parallelism"])) {
        (Some(wanted), _) => format!("{succeeded}/{wanted}"),
        (None, workers @ 2..) => format!("{succeeded}/1 of {workers}"),
        (None, _) => format!("{succeeded}/1"),
    };
    let took =
        status.get("startTime").map(|start| cell::since(start, status.text("completionTime").parse().unwrap_or(now)));
    row![
        cell::name(job),
        state,
        completions,
        took.unwrap_or_default(),
        cell::age(job, now),
        cell::containers(&spec["template"]),
        cell::images(&spec["template"]),
        cell::selector(&spec["selector"])
    ]
}
