use jiff::Timestamp;
use k8s_openapi::api::apps::v1::ReplicaSet;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{
    Column, Kind, Selectable, Strategy, age, column, count, selectable, wide,
};
use crate::plane::apiserver::registry::kinds::{row, workload};
use crate::plane::apiserver::registry::{Problems, stored};
use crate::plane::store::Entry;

const COLUMNS: &[Column] = &[
    column("Name"),
    count("Desired"),
    count("Current"),
    count("Ready"),
    column("Age"),
    wide("Containers"),
    wide("Images"),
    wide("Selector"),
];
const SELECTABLE: &[Selectable] = &[selectable("status.replicas")];

pub(super) fn kind() -> Kind {
    workload::kind(Kind::built_in::<ReplicaSet>(ReplicaSets))
        .short_names(&["rs"])
        .columns(COLUMNS)
        .selectable(SELECTABLE)
}

struct ReplicaSets;

impl Strategy for ReplicaSets {
    fn defaults(&self, set: &mut Value) {
        workload::defaults(set);
    }

    fn on_create(&self, set: &mut Value) -> ApiResult<()> {
        set.set("status", json!({"replicas": 0}));
        Ok(())
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        workload::validate(new, old, problems)
    }

    fn warnings(&self, set: &Value) -> Vec<String> {
        workload::warnings(set)
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let set = stored::typed::<ReplicaSet>(entry)?;
        let (spec, status) = (set.spec.clone().unwrap_or_default(), set.status.clone().unwrap_or_default());
        let mut cells = row![
            set.metadata.name,
            spec.replicas,
            status.replicas,
            status.ready_replicas.unwrap_or(0),
            age(&set.metadata, now)
        ];
        cells.extend(workload::wide_cells(spec.template.as_ref(), &spec.selector));
        Ok(cells)
    }
}
