//! `apply --prune`: deletes what an earlier apply made and the manifests no longer hold.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::{Applied, Batch, Outcome};
use crate::client::Session;
use crate::client::kube::{Collection, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::three_way::LAST_APPLIED;

/// kubectl's list.
const USUAL_KINDS: &str = "core/v1/ConfigMap core/v1/Endpoints core/v1/PersistentVolumeClaim core/v1/Pod \
    core/v1/ReplicationController core/v1/Secret core/v1/Service batch/v1/Job batch/v1/CronJob \
    networking.k8s.io/v1/Ingress apps/v1/DaemonSet apps/v1/Deployment apps/v1/ReplicaSet apps/v1/StatefulSet \
    core/v1/Namespace core/v1/PersistentVolume";

pub(crate) struct Prune {
    kinds: Vec<Arc<Resource>>,
    labels: Option<String>,
}

impl Prune {
    /// Each of `allowed` is `GROUP/VERSION/KIND`; none stands for the usual kinds.
    pub(crate) async fn new(session: &Session, allowed: &[String], labels: Option<String>) -> Result<Self> {
        let (kube, mut kinds) = (session.kube()?, Vec::new());
        let usual = USUAL_KINDS.split(' ').filter(|_| allowed.is_empty());
        for name in allowed.iter().map(String::as_str).chain(usual) {
            let (api_version, kind) =
                name.rsplit_once('/').filter(|(start, _)| start.contains('/')).ok_or_else(|| {
                    Error::usage(format!("{name:?} is not GROUP/VERSION/KIND")).hint("write it like core/v1/ConfigMap")
                })?;
            match kube.resource_of(api_version.trim_start_matches("core/").trim_start_matches('/'), kind).await {
                // Whoever names a namespace does not expect other namespaces to go.
                Ok(kind) if allowed.is_empty() && !kind.namespaced && session.selection.namespace.is_some() => {}
                Err(error) if allowed.is_empty() && error.reason == Reason::NotFound => {}
                found => kinds.push(found?),
            }
        }
        Ok(Self { kinds, labels })
    }
}

impl Batch {
    /// Looks only in the namespaces that the manifests' objects are in.
    pub(crate) async fn prune(
        &self,
        prune: &Prune,
        report: &mut dyn FnMut(Result<Applied>) -> Result<()>,
    ) -> Result<()> {
        let identity =
            |resource: &Resource, namespace: &str, name: &str| format!("{} {namespace} {name}", resource.label());
        let namespace_of = |step: &'_ super::Step| step.target.collection.namespace.clone();
        let wanted: HashSet<_> = self
            .steps
            .iter()
            .map(|step| identity(step.target.resource(), &namespace_of(step).unwrap_or_default(), step.name()))
            .collect();
        let namespaces: BTreeSet<_> = self.steps.iter().filter_map(namespace_of).collect();
        for namespace in namespaces.iter().map(Some).chain([None]) {
            for kind in prune.kinds.iter().filter(|kind| kind.namespaced == namespace.is_some()) {
                let whole = Collection::new(kind.clone(), namespace.map(String::as_str));
                for object in self.kube.list(&Collection { labels: prune.labels.clone(), ..whole.clone() }).await? {
                    let metadata = &object["metadata"];
                    // A controller may copy the annotation to what it makes.
                    let is_made = metadata["ownerReferences"].list().iter().any(|owner| owner["controller"] == true);
                    let is_in_use = kind.is("", "Namespace") && namespaces.contains(object.name());
                    let is_wanted = wanted.contains(&identity(kind, object.namespace(), object.name()));
                    if metadata["annotations"][LAST_APPLIED].is_null() || is_wanted || is_made || is_in_use {
                        continue;
                    }
                    let deleted = self.remove(&whole, object.name(), self.options.removal.wait).await;
                    let before = Some(object.clone());
                    report(deleted.map(|()| Applied {
                        resource: kind.clone(),
                        outcome: Outcome::Pruned,
                        object,
                        before,
                    }))?;
                }
            }
        }
        Ok(())
    }
}
