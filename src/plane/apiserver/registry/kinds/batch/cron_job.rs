use jiff::Timestamp;
use k8s_openapi::api::batch::v1::CronJob;
use serde_json::{Value, json};

use super::{job, job_spec};
use crate::model::cron;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{column, count, or_none, typed_column, wide};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row, workload};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Schedule"),
    column("Timezone"),
    typed_column("Suspend", "boolean", 0),
    count("Active"),
    column("Last Schedule"),
    column("Age"),
    wide("Containers"),
    wide("Images"),
    wide("Selector"),
];

pub(super) fn kind() -> Kind {
    Kind::built_in::<CronJob>(Rules { defaults, on_create, validate, warnings, cells, ..Rules::NONE })
        .short_names(&["cj"])
        .category("all")
        .subresources(&[Subresource::Status])
        .counting_generations()
        .columns(COLUMNS)
}

fn defaults(cron_job: &mut Value) {
    let spec = &mut cron_job["spec"];
    spec.default_to("concurrencyPolicy", "Allow");
    spec.default_to("suspend", false);
    spec.default_to("successfulJobsHistoryLimit", 3);
    spec.default_to("failedJobsHistoryLimit", 1);
    spec["jobTemplate"].default_to("metadata", json!({}));
    job::template_defaults(&mut spec["jobTemplate"]["spec"]);
}

fn on_create(cron_job: &mut Value) {
    cron_job.set("status", json!({}));
}

fn validate(cron_job: Field) {
    let (spec, name) = (cron_job.at("spec"), cron_job.at("metadata.name"));
    // A Job's name adds eleven characters, and must fit a label.
    name.invalid_if(name.text().len() > 52, "must be no more than 52 characters");
    spec.at("schedule").require(|text| {
        cron::Schedule::parse(text, None)?;
        if text.contains("TZ") {
            Err("cannot use TZ or CRON_TZ in schedule, use timeZone field instead".to_owned())
        } else {
            Ok(())
        }
    });
    spec.at("timeZone").check(|name| cron::time_zone(name).map(drop));
    spec.at("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    spec.none_negative(&["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
    let job = spec.at("jobTemplate.spec");
    job_spec::validate(job);
    job.at("selector").invalid_if(job.has("selector"), "`selector` will be auto-generated");
    if job.is_true("manualSelector") {
        job.at("manualSelector").supported("true", &["nil", "false"]);
    }
}

fn warnings(cron_job: Field) {
    workload::advise_on_name(cron_job, "Pod names and hostnames");
    workload::warnings(cron_job.at("spec.jobTemplate"));
}

fn cells(cron_job: &Value, now: Timestamp) -> Vec<Value> {
    let (spec, status) = (&cron_job["spec"], &cron_job["status"]);
    let (last, template) =
        (status.get("lastScheduleTime").map(|time| cell::since(time, now)), &spec["jobTemplate"]["spec"]["template"]);
    row![
        cell::name(cron_job),
        spec["schedule"],
        cell::or(&spec["timeZone"], "<none>"),
        if spec["suspend"] == true { "True" } else { "False" },
        status.items("active").len(),
        or_none(last.as_deref()),
        cell::age(cron_job, now),
        cell::containers(template),
        cell::images(template),
        "<none>"
    ]
}
