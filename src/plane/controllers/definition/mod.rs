//! Establishes CustomResourceDefinitions whose names are free, and empties those that are being deleted.

mod naming;

use std::sync::Arc;

use futures_util::future::join_all;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{Cluster, Controller, Next, spawn};
use crate::informer::WorkQueue;
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::custom::definition::{CLEANUP_FINALIZER, Names, Summary};
use crate::plane::apiserver::registry::{Facets, Kind, Part, Registry, Target, Write};
use crate::plane::store::Reader;

/// Its keys are API groups, since the definitions of one group compete for names.
struct Definitions {
    registry: Arc<Registry>,
    kind: Arc<Kind>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let queue = Arc::<WorkQueue>::default();
    let for_handler = queue.clone();
    cluster.objects.on_change(move |delta| match delta.object() {
        definition if definition.is::<CustomResourceDefinition>() => {
            for_handler.add(definition.facets.name.split_once('.').unwrap_or_default().1.to_owned());
        }
        object if delta.is_gone() && object.kind.custom.is_some() => for_handler.add(object.kind.group.clone()),
        _ => {}
    });
    let registry = cluster.registry.clone();
    let controller = Definitions { kind: registry.built_in::<CustomResourceDefinition>().clone(), registry };
    spawn(Arc::new(controller), queue, cluster, tasks);
}

impl Controller for Definitions {
    const NAME: &'static str = "crd-controller";

    async fn sync(&self, group: &str) -> ApiResult<Next> {
        // This also ends the watches of a kind that has changed or gone.
        let kinds = self.registry.kinds();
        let entries = self.registry.store.list(&self.kind.prefix(""));
        let mut all = entries.iter().map(|entry| Summary::of(entry)).collect::<ApiResult<Vec<_>>>()?;
        all.retain(|definition| definition.spec.group == group);
        let mut accepted: Vec<_> = all.iter().map(|definition| definition.status.accepted_names.clone()).collect();
        let mut outcome = Ok(None);
        // One definition's trouble must not hold up the others.
        for (index, definition) in all.iter().enumerate() {
            let step = if definition.metadata.deletion_timestamp.is_some() {
                let is_own = |kind: &&Arc<Kind>| kind.custom.is_some() && kind.is(self.target(definition).name);
                let kind = kinds.stored().find(is_own);
                self.clean_up(definition, kind.map(AsRef::as_ref)).await
            } else {
                let (names, conditions) = naming::judge(definition, &accepted);
                let written = self.write_status(definition, &names, &conditions).await;
                accepted[index] = names;
                written
            };
            outcome = step.and(outcome);
        }
        outcome
    }
}

impl Definitions {
    fn target<'a>(&'a self, definition: &'a Summary) -> Target<'a> {
        Target { kind: &self.kind, namespace: "", name: definition.metadata.name.as_deref().unwrap_or_default() }
    }

    async fn edit(&self, definition: &Summary, part: Part, edit: &(dyn Fn(&mut Value) + Sync)) -> ApiResult<()> {
        let mut change = |current: &mut Value| {
            edit(current);
            // What was judged is that version, and no later one.
            current["metadata"].set("resourceVersion", definition.metadata.resource_version.clone());
            Ok(())
        };
        let mut write = Write { manager: Some("kube-apiserver".into()), ..Write::default() };
        self.registry.update(self.target(definition), part, &mut write, &mut change).await.map(drop)
    }

    async fn write_status(&self, definition: &Summary, names: &Names, conditions: &[Value]) -> ApiResult<()> {
        let is_there = |wanted: &Value| {
            let same =
                |found: &Value| ["type", "status", "reason", "message"].iter().all(|key| found[key] == wanted[key]);
            definition.status.conditions.iter().any(same)
        };
        if *names == definition.status.accepted_names && conditions.iter().all(is_there) {
            return Ok(());
        }
        let now = self.registry.clock.now();
        self.edit(definition, Part::Status, &|current| {
            current["status"].set("acceptedNames", json!(names));
            conditions.iter().for_each(|condition| edit::set_condition(&mut current["status"], condition.clone(), now));
        })
        .await
    }

    async fn clean_up(&self, definition: &Summary, kind: Option<&Kind>) -> ApiResult<()> {
        if definition.metadata.finalizers.iter().flatten().all(|finalizer| finalizer != CLEANUP_FINALIZER) {
            return Ok(());
        }
        let entries = kind.map(|kind| self.registry.store.list(&kind.prefix(""))).unwrap_or_default();
        let Some(kind) = kind.filter(|_| !entries.is_empty()) else {
            let release =
                |current: &mut Value| current["metadata"].keep("finalizers", |name| name != CLEANUP_FINALIZER);
            return self.edit(definition, Part::Main, &release).await;
        };
        let objects = entries.iter().map(|entry| Facets::of(entry, kind)).collect::<ApiResult<Vec<_>>>()?;
        // What is already marked goes in its own time, and brings the group back here when it does.
        let deletions = objects.iter().filter(|object| object.deletion_timestamp.is_none()).map(|object| {
            let target = Target { kind, namespace: &object.namespace, name: &object.name };
            self.registry.delete_exactly(target, (&object.uid, None), DeleteOptions::default())
        });
        let failure = join_all(deletions).await.into_iter().filter_map(Result::err).find(|failure| !failure.is_stale());
        let (reason, message) = match &failure {
            Some(failure) => ("InstanceDeletionFailed", format!("could not issue all deletes: {failure}")),
            None => ("InstanceDeletionInProgress", "CustomResource deletion is in progress".to_owned()),
        };
        let terminating = naming::condition("Terminating", true, reason, &message);
        self.write_status(definition, &definition.status.accepted_names, &[terminating]).await?;
        failure.map_or(Ok(()), Err)
    }
}
