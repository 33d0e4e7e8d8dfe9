//! The first server-side apply of an object that was applied client-side.
//!
//! The old manager would go on owning its fields, so that none could ever be removed. They are handed to the new one,
//! just as kubectl does it.

use reqwest::Method;
use serde_json::{Value, json};

use super::plan::{Plan, SERVER_SIDE_MANAGER};
use super::{ATTEMPTS, Batch, Step};
use crate::client::kube::Call;
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::three_way::LAST_APPLIED;

/// Keeps the annotation alive, so that a client-side apply can follow.
const ANNOTATION_KEEPER: &str = "kubectl-last-applied";

impl Batch {
    /// The apply itself has succeeded, so a failure here is only a warning.
    pub(super) async fn take_over(&self, step: &Step, plan: &Plan, applied: Value) -> Value {
        if !entries(&applied).iter().any(is_client_side) {
            return applied;
        }
        self.hand_over(step, plan, &applied).await.unwrap_or_else(|error| {
            self.kube.warn(format!("{} keeps the fields of its client-side apply: {}", step.label(), error.message));
            applied
        })
    }

    async fn hand_over(&self, step: &Step, plan: &Plan, applied: &Value) -> Result<Value> {
        let manager = self.options.field_manager.as_deref().unwrap_or(SERVER_SIDE_MANAGER);
        let patching = Call::new(Method::PATCH, step.target.collection.path_of(step.name())?);
        let mut object = applied.clone();
        if manager == SERVER_SIDE_MANAGER {
            let metadata = json!({"name": step.name(), "annotations": {LAST_APPLIED: object["metadata"]["annotations"][LAST_APPLIED]}});
            let kept = json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "metadata": metadata});
            let call = patching.clone().body("application/apply-patch+yaml", &kept);
            object = self.kube.object(&call.query("fieldManager", ANNOTATION_KEEPER)).await?;
        }
        for attempt in 1..=ATTEMPTS {
            let patch = json!([
                {"op": "replace", "path": "/metadata/managedFields", "value": handed_over(entries(&object), manager)},
                {"op": "replace", "path": "/metadata/resourceVersion", "value": object["metadata"]["resourceVersion"]},
            ]);
            match self.kube.object(&patching.clone().body("application/json-patch+json", &patch)).await {
                Err(error) if error.reason == Reason::Conflict && attempt < ATTEMPTS => {
                    object = self.kube.get(&step.target.collection, step.name()).await?;
                }
                outcome => {
                    object = outcome?;
                    break;
                }
            }
        }
        // Only now does the apply remove what its manifest lacks.
        match plan.call(step, &self.options)? {
            Some(call) => self.kube.object(&call).await,
            None => Ok(object),
        }
    }
}

fn entries(object: &Value) -> &[Value] {
    object["metadata"]["managedFields"].list()
}

/// Whoever wrote the annotation was applying, under whatever name.
fn is_client_side(entry: &Value) -> bool {
    let annotations = &entry["fieldsV1"]["f:metadata"]["f:annotations"];
    entry["operation"] == "Update" && annotations.get(format!("f:{LAST_APPLIED}")).is_some()
}

fn handed_over(entries: &[Value], manager: &str) -> Vec<Value> {
    let is_of = |entry: &Value, name: &str, operation: &str| {
        entry["manager"] == name && entry["operation"] == operation && entry["subresource"].is_null()
    };
    let old: Vec<_> =
        entries.iter().filter(|entry| is_client_side(entry)).map(|entry| entry["manager"].text()).collect();
    let (given_up, mut kept): (Vec<_>, Vec<_>) =
        entries.iter().cloned().partition(|entry| old.iter().any(|name| is_of(entry, name, "Update")));
    match kept.iter_mut().find(|entry| is_of(entry, manager, "Apply")) {
        Some(own) => {
            let api_version = own["apiVersion"].clone();
            for entry in given_up.iter().filter(|entry| entry["apiVersion"] == api_version) {
                unite(&mut own["fieldsV1"], &entry["fieldsV1"]);
            }
        }
        // A manifest with nothing but a name owns nothing, and has no entry.
        None => kept.extend(given_up.into_iter().take(1).map(|mut entry| {
            (entry["manager"], entry["operation"]) = (manager.into(), "Apply".into());
            entry
        })),
    }
    kept
}

/// In a set of fields, `{}` is a member, and `"."` marks one that has members below it too.
fn unite(into: &mut Value, from: &Value) {
    let Some(fields) = into.as_object_mut() else { return };
    if fields.is_empty() != from.entries().next().is_none() {
        fields.insert(".".to_owned(), json!({}));
    }
    for (key, inner) in from.entries() {
        fields.entry(key).and_modify(|own| unite(own, inner)).or_insert_with(|| inner.clone());
    }
}
