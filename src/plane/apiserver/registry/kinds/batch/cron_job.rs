use k8s_openapi::api::batch::v1::CronJob;
use serde_json::{Value, json};

use super::job;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::{Kind, Subresource};

pub(super) fn kind() -> Kind {
    Kind::built_in::<CronJob>(Rules { defaults, on_create, ..Rules::NONE })
        .short_names(&["cj"])
        .category("all")
        .subresources(&[Subresource::Status])
        .counting_generations()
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
