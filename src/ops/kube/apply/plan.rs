//! The one request that makes a live object match its manifest.

use reqwest::Method;
use serde_json::{Value, json};

use super::{Options, Outcome, Step};
use crate::client::kube::{Call, JSON, Kube};
use crate::error::{Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;
use crate::model::kube::three_way::{self, LAST_APPLIED, Versions};
use crate::model::kube::{schema, strategic};
use crate::output::kube::go_json;

/// The names under which kubectl owns fields, so that either tool can go on from the other's work.
const CLIENT_SIDE_MANAGER: &str = "kubectl-client-side-apply";
pub(super) const SERVER_SIDE_MANAGER: &str = "kubectl";

pub(super) enum Plan {
    Create(Value),
    Patch { live: Value, patch: Value },
    Keep(Value),
    ServerSide { live: Option<Value>, wanted: Value },
}

impl Plan {
    pub(super) async fn make(kube: &Kube, step: &Step, options: &Options) -> Result<Self> {
        if options.server_side && !options.comparing {
            return Ok(Self::first(step, options));
        }
        let live = match kube.get(&step.target.collection, step.name()).await {
            Ok(live) => live,
            Err(error) if error.reason == Reason::NotFound => return Ok(Self::first(step, options)),
            Err(error) => return Err(error),
        };
        if options.server_side {
            return Ok(Self::ServerSide { live: Some(live), wanted: placed(step) });
        }
        let (named, recorded) = (step.label(), &live["metadata"]["annotations"][LAST_APPLIED]);
        let last: Value = serde_json::from_str(Loose::text(recorded)).unwrap_or_else(|_| {
            kube.warn(format!(
                "{named} is missing the {LAST_APPLIED} annotation, so this apply removes no fields from it"
            ));
            Value::Null
        });
        if !live["metadata"]["deletionTimestamp"].is_null() {
            kube.warn(format!("{named} is being deleted"));
        }
        let mut wanted = recording_itself(placed(step));
        if options.comparing {
            wanted["metadata"]["annotations"].set(LAST_APPLIED, recorded.clone());
        }
        let versions = Versions { last: &last, wanted: &wanted, live: &live };
        let patch = three_way::patch(versions, step.schema());
        Ok(if patch.is_empty() { Self::Keep(live) } else { Self::Patch { live, patch: patch.into() } })
    }

    /// For an object that does not exist yet.
    pub(super) fn first(step: &Step, options: &Options) -> Self {
        match options {
            Options { server_side: true, .. } => Self::ServerSide { live: None, wanted: placed(step) },
            Options { comparing: true, .. } => Self::Create(placed(step)),
            _ => Self::Create(recording_itself(placed(step))),
        }
    }

    pub(super) fn live(&self) -> Option<&Value> {
        match self {
            Self::Create(_) => None,
            Self::Patch { live, .. } | Self::Keep(live) => Some(live),
            Self::ServerSide { live, .. } => live.as_ref(),
        }
    }

    pub(super) fn call(&self, step: &Step, options: &Options) -> Result<Option<Call>> {
        let collection = &step.target.collection;
        let patching = Call::new(Method::PATCH, collection.path_of(step.name())?);
        let call = match self {
            Self::Keep(_) => return Ok(None),
            Self::Create(object) => Call::new(Method::POST, collection.path()?).body(JSON, object),
            Self::Patch { patch, .. } if step.schema().is_some() => {
                patching.body("application/strategic-merge-patch+json", patch)
            }
            Self::Patch { patch, .. } => patching.body("application/merge-patch+json", patch),
            Self::ServerSide { wanted: object, .. } => {
                patching.body("application/apply-patch+yaml", object).query("force", options.force_conflicts)
            }
        };
        let usual = if options.server_side { SERVER_SIDE_MANAGER } else { CLIENT_SIDE_MANAGER };
        let call = call.query("fieldManager", options.field_manager.as_deref().unwrap_or(usual));
        Ok(Some(call.query("fieldValidation", format_args!("{:?}", options.validation))))
    }

    /// `answer` is the server's, where the call was sent.
    pub(super) fn outcome(self, step: &Step, answer: Option<Value>) -> (Outcome, Value) {
        match self {
            Self::Keep(live) => (Outcome::Unchanged, live),
            Self::Create(object) => (Outcome::Created, answer.unwrap_or(object)),
            Self::ServerSide { wanted: object, .. } => (Outcome::ServerSide, answer.unwrap_or(object)),
            Self::Patch { live, patch } => {
                let result = answer.unwrap_or_else(|| foreseen(&live, &patch, step.schema()));
                (if had_effect(&patch, &live, &result) { Outcome::Configured } else { Outcome::Unchanged }, result)
            }
        }
    }
}

/// A patch may only spell a value differently, such as 0.5 for 500m. Other fields may have been changed by others.
fn had_effect(patch: &Value, before: &Value, after: &Value) -> bool {
    if !patch.is_object() || patch.get(strategic::RETAIN_KEYS).is_some() {
        return before != after;
    }
    patch.entries().any(|(key, change)| {
        let field = key.trim_start_matches(strategic::ORDER_PREFIX).trim_start_matches(strategic::DELETE_PREFIX);
        had_effect(change, &before[field], &after[field])
    })
}

fn foreseen(live: &Value, patch: &Value, of: Option<&schema::Type>) -> Value {
    let mut result = live.clone();
    if of.is_none_or(|of| strategic::apply(&mut result, patch, of).is_err()) {
        result = live.clone();
        json_patch::merge(&mut result, patch);
    }
    result
}

/// The manifest's object with the namespace that it goes to. Its metadata is a mapping, since it has a name.
fn placed(step: &Step) -> Value {
    let mut object = step.manifest.object.clone();
    if let Some(metadata) = object["metadata"].as_object_mut() {
        match &step.target.collection.namespace {
            Some(namespace) => metadata.insert("namespace".to_owned(), namespace.as_str().into()),
            None => metadata.remove("namespace"),
        };
    }
    object
}

/// Adds the last-applied annotation, byte for byte as kubectl would write it.
pub(crate) fn recording_itself(mut object: Value) -> Value {
    let annotations = &mut object["metadata"]["annotations"];
    if annotations.is_null() {
        *annotations = json!({});
    }
    annotations.as_object_mut().map(|all| all.remove(LAST_APPLIED));
    let record = go_json::compact(&object) + "\n";
    object["metadata"]["annotations"].as_object_mut().map(|all| all.insert(LAST_APPLIED.to_owned(), record.into()));
    object
}
