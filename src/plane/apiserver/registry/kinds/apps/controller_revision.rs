use jiff::Timestamp;
use k8s_openapi::api::apps::v1::ControllerRevision;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::{column, or_none};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Controller"), column("Revision"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<ControllerRevision>(Rules { defaults, validate, cells, ..Rules::NONE }).columns(COLUMNS)
}

fn defaults(revision: &mut Value) {
    revision.default_to("revision", 0);
}

fn validate(revision: Field) {
    revision.at("data").need();
    revision.at("data").immutable();
    revision.at("revision").at_least(0);
}

fn cells(revision: &Value, now: Timestamp) -> Vec<Value> {
    let owner = revision["metadata"].items("ownerReferences").iter().find(|owner| owner["controller"] == true);
    let controller = owner.map(|owner| {
        let group = owner.text("apiVersion").split_once('/').map(|(group, _)| format!(".{group}")).unwrap_or_default();
        format!("{}{group}/{}", owner.text("kind").to_lowercase(), owner.text("name"))
    });
    row![cell::name(revision), or_none(controller.as_deref()), revision["revision"], cell::age(revision, now)]
}
