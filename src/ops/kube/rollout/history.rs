//! A workload's earlier pod templates, and going back to one.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Workload;
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::selector;
use crate::model::kube::strategic::DIRECTIVE;
use crate::model::kube::three_way::LAST_APPLIED;
use crate::ops::kube::write::{Found, Patch, PatchKind, Write};

pub(super) const REVISION: &str = "deployment.kubernetes.io/revision";
pub(crate) const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";

pub(crate) struct Revision {
    pub(crate) number: i64,
    pub(crate) template: Value,
    /// The ReplicaSet or ControllerRevision that keeps it.
    pub(crate) keeper: Value,
}

impl Revision {
    fn of(keeper: Value) -> Option<Self> {
        let annotated = || keeper["metadata"]["annotations"][REVISION].text().parse().ok();
        let mut template = keeper.get("data").unwrap_or(&keeper)["spec"]["template"].clone();
        template.as_object_mut()?.remove(DIRECTIVE);
        Some(Self { number: keeper["revision"].as_i64().or_else(annotated)?, template, keeper })
    }

    pub(crate) fn cause(&self) -> Option<&str> {
        self.keeper["metadata"]["annotations"][CHANGE_CAUSE].as_str()
    }
}

/// The oldest first.
pub(crate) async fn revisions(kube: &Arc<Kube>, found: &Found) -> Result<Vec<Revision>> {
    let is_deployment = Workload::required(found, "rollout history")? == Workload::Deployment;
    let kind = Resource::builtin("apps/v1", if is_deployment { "ReplicaSet" } else { "ControllerRevision" }, true);
    let (object, uid) = (&found.object, &found.object["metadata"]["uid"]);
    let keepers = Collection { labels: selector::of_pods(object), ..Collection::new(kind, Some(object.namespace())) };
    let is_own = |keeper: &Value| keeper["metadata"]["ownerReferences"].list().iter().any(|owner| owner["uid"] == *uid);
    let mut revisions: Vec<_> =
        kube.list(&keepers).await?.into_iter().filter(is_own).filter_map(Revision::of).collect();
    revisions.sort_by_key(|revision| revision.number);
    Ok(revisions)
}

/// The revision of that number, or else the one before the latest.
pub(crate) async fn revision(kube: &Arc<Kube>, found: &Found, number: Option<i64>) -> Result<Revision> {
    let mut all = revisions(kube, found).await?.into_iter();
    let (chosen, problem) = match number {
        Some(number) => (all.find(|it| it.number == number), format!("unable to find specified revision {number}")),
        None => (all.nth_back(1), "no rollout history found".to_owned()),
    };
    let named = found.object.label();
    chosen.ok_or_else(|| {
        Error::new(Reason::NotFound, format!("{problem} for {named}"))
            .hint(format!("see `cairn rollout history {named}`"))
    })
}

/// Gives the workload that revision's template. `None` if it has it already.
pub(crate) async fn undo(kube: &Kube, found: &Found, revision: &Revision, write: &Write) -> Result<Option<Value>> {
    if found.object["spec"]["paused"] == true {
        return Err(Error::invalid("you cannot rollback a paused deployment").hint("run rollout resume first"));
    }
    let (mut template, is_deployment) = (revision.template.clone(), found.resource.is("apps", "Deployment"));
    if let Some(Value::Object(labels)) = template.pointer_mut("/metadata/labels").filter(|_| is_deployment) {
        labels.remove("pod-template-hash");
    }
    // Older servers wrote a null time into the templates that they kept.
    template.get_mut("metadata").and_then(Value::as_object_mut).map(|all| all.remove("creationTimestamp"));
    let mut present = found.object["spec"]["template"].clone();
    present.get_mut("metadata").and_then(Value::as_object_mut).map(|all| all.remove("creationTimestamp"));
    if template == present {
        return Ok(None);
    }
    let mut steps = vec![json!({"op": "replace", "path": "/spec/template", "value": template})];
    if is_deployment {
        // The change cause, and whatever else was noted with the revision, comes back with it.
        let is_bookkeeping = |key: &str| key == LAST_APPLIED || key.starts_with("deployment.kubernetes.io/");
        let kept = found.object["metadata"]["annotations"].entries().filter(|(key, _)| is_bookkeeping(key));
        let restored = revision.keeper["metadata"]["annotations"].entries().filter(|(key, _)| !is_bookkeeping(key));
        let annotations: Value = kept.chain(restored).map(|(key, value)| (key, value.clone())).collect();
        steps.push(json!({"op": "add", "path": "/metadata/annotations", "value": annotations}));
    }
    write.patch(kube, found, &Patch { kind: PatchKind::Json, body: steps.into() }).await.map(Some)
}
