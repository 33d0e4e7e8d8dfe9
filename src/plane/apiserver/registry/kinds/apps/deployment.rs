use jiff::Timestamp;
use k8s_openapi::api::apps::v1::Deployment;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::share::Share;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Column, Kind, Strategy, age, column, wide};
use crate::plane::apiserver::registry::kinds::{row, workload};
use crate::plane::apiserver::registry::update::next_generation;
use crate::plane::apiserver::registry::{Path, Problems, stored};
use crate::plane::store::Entry;

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Ready"),
    column("Up-to-date"),
    column("Available"),
    column("Age"),
    wide("Containers"),
    wide("Images"),
    wide("Selector"),
];

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<Deployment>(Deployments)).short_names(&["deploy"]).columns(COLUMNS)
}

struct Deployments;

impl Strategy for Deployments {
    fn defaults(&self, deployment: &mut Value) {
        workload::defaults(deployment);
        let spec = &mut deployment["spec"];
        spec.default_to("revisionHistoryLimit", 10);
        spec.default_to("progressDeadlineSeconds", 600);
        let strategy = &mut spec["strategy"];
        strategy.default_to("type", "RollingUpdate");
        if strategy["type"] == "RollingUpdate" {
            strategy["rollingUpdate"].default_to("maxUnavailable", "25%");
            strategy["rollingUpdate"].default_to("maxSurge", "25%");
        }
    }

    fn on_create(&self, deployment: &mut Value) -> ApiResult<()> {
        deployment.set("status", json!({}));
        Ok(())
    }

    /// Annotations are copied to the ReplicaSet, so changing them alone is a new generation too.
    fn on_update(&self, new: &mut Value, old: &Value) {
        if new["spec"] == old["spec"] && new["metadata"].get("annotations") != old["metadata"].get("annotations") {
            next_generation(new);
        }
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        workload::validate(new, old, problems)?;
        let (spec, path) = (&new["spec"], Path::Root("spec"));
        let number = |field: &str| spec[field].as_i64().and_then(|number| i32::try_from(number).ok());
        validate_strategy(&spec["strategy"], path.at("strategy"), problems);
        problems.not_negative(path.at("revisionHistoryLimit"), number("revisionHistoryLimit"));
        if number("progressDeadlineSeconds") <= number("minReadySeconds").or(Some(0)) {
            let deadline = number("progressDeadlineSeconds");
            problems.invalid(path.at("progressDeadlineSeconds"), deadline, "must be greater than minReadySeconds");
        }
        Ok(())
    }

    fn warnings(&self, deployment: &Value) -> Vec<String> {
        workload::warnings(deployment)
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let deployment = stored::typed::<Deployment>(entry)?;
        let (spec, status) =
            (deployment.spec.clone().unwrap_or_default(), deployment.status.clone().unwrap_or_default());
        let mut cells = row![
            deployment.metadata.name,
            format!("{}/{}", status.ready_replicas.unwrap_or(0), spec.replicas.unwrap_or(0)),
            status.updated_replicas.unwrap_or(0),
            status.available_replicas.unwrap_or(0),
            age(&deployment.metadata, now),
        ];
        cells.extend(workload::wide_cells(Some(&spec.template), &spec.selector));
        Ok(cells)
    }
}

fn validate_strategy(strategy: &Value, path: Path<'_>, problems: &mut Problems) {
    let rolling = path.at("rollingUpdate");
    match strategy.text("type") {
        "RollingUpdate" => {}
        "Recreate" if strategy.get("rollingUpdate").is_some() => {
            return problems.forbidden(rolling, "may not be specified when strategy `type` is 'Recreate'");
        }
        other => return problems.one_of(path.at("type"), Some(other), &["Recreate", "RollingUpdate"]),
    }
    let bounds = &strategy["rollingUpdate"];
    let [unavailable, surge] = ["maxUnavailable", "maxSurge"].map(|field| {
        let share = serde_json::from_value(bounds[field].clone()).ok().and_then(|given| Share::of(&given));
        if share.is_none() {
            problems.invalid(
                rolling.at(field),
                bounds[field].clone(),
                "must be a count or a percentage, such as 1 or 25%",
            );
        }
        share
    });
    let detail = match (unavailable, surge) {
        (Some(Share::Percent(101..)), _) => "must not be greater than 100%",
        (Some(Share::Count(0) | Share::Percent(0)), Some(Share::Count(0) | Share::Percent(0))) => {
            "may not be 0 when `maxSurge` is 0"
        }
        _ => return,
    };
    problems.invalid(rolling.at("maxUnavailable"), bounds["maxUnavailable"].clone(), detail);
}
