//! Anything that has been deleted and is still there.

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;

use super::{Inquiry, is_owned_by, quoted};
use crate::error::Result;
use crate::model::duration::human;
use crate::model::kube::loose::Loose;
use crate::ops::kube::survey::collection_of;
use crate::output::kube::page::some_of;
use crate::output::kube::why::Cause;

const FEW: usize = 5;

impl Inquiry<'_> {
    pub(super) async fn terminating(&mut self, object: &Value) -> Result<String> {
        let (metadata, now) = (&object["metadata"], self.kube.now());
        // The timestamp is when the grace period ends.
        let overdue = metadata["deletionTimestamp"].time().map_or(0, |due| now.duration_since(due).as_secs());
        let grace = metadata["deletionGracePeriodSeconds"].number();
        for finalizer in metadata["finalizers"].list() {
            let cause = self.finalizer(object, finalizer.text()).await?;
            self.add(cause);
        }
        match object["kind"].text() {
            "Namespace" => {
                let blocking = object["status"]["conditions"].list().iter().filter(|each| each["status"] == "True");
                self.report.causes.extend(blocking.map(|condition| quoted(object, condition)));
            }
            "Pod" if grace > 0 => {
                let cause = self.unconfirmed(object, overdue).await?;
                self.add(cause);
            }
            _ => {}
        }
        Ok(format!("has been Terminating for {}", human(overdue.saturating_add(grace).max(0))))
    }

    async fn unconfirmed(&self, pod: &Value, overdue: i64) -> Result<Cause> {
        let (label, node) = (pod.label(), pod["spec"]["nodeName"].text());
        let force = format!("once it surely runs no more: cairn delete {label} -n {} --force", pod.namespace());
        Ok(match self.node_trouble(node).await? {
            Some(trouble) => Cause::new(label, "NodeNotReady", trouble).remedy(force),
            None if overdue < 0 => {
                Cause::new(label, "GracePeriod", format!("its containers have {} more to stop", human(-overdue)))
            }
            None => {
                Cause::new(label, "NotStopped", format!("no kubelet on {node} has said that it stopped")).remedy(force)
            }
        })
    }

    async fn finalizer(&self, object: &Value, name: &str) -> Result<Cause> {
        let waits = |what: String| Cause::new(object.label(), "Finalizer", format!("{name} waits for {what}"));
        let labels = |objects: &[Value]| some_of(&objects.iter().map(Loose::label).collect::<Vec<_>>(), FEW);
        match name {
            "kubernetes.io/pvc-protection" => {
                let users = self.users_of(object).await?;
                if !users.is_empty() {
                    return Ok(waits(format!("the pods that use it to go: {}", labels(&users))).remedy("delete them"));
                }
            }
            "kubernetes.io/pv-protection" if object["status"]["phase"] == "Bound" => {
                let claim = &object["spec"]["claimRef"];
                let claim = format!("{}/{}", claim["namespace"].text(), claim["name"].text());
                return Ok(waits(format!("its claim {claim} to go")).remedy("delete the claim"));
            }
            "foregroundDeletion" => {
                let (namespace, mut owned) = (Some(object.namespace()), Vec::new());
                for collection in [collection_of::<ReplicaSet>(namespace), collection_of::<Pod>(namespace)] {
                    owned.extend(
                        self.list(collection).await?.into_iter().flatten().filter(|each| is_owned_by(each, object)),
                    );
                }
                let known = if owned.is_empty() { String::new() } else { format!(": {}", labels(&owned)) };
                return Ok(waits(format!("what it owns to go{known}")));
            }
            _ => {}
        }
        let field = format!("v:{name:?}");
        let sets_it = |entry: &&Value| entry["fieldsV1"]["f:metadata"]["f:finalizers"].get(&field).is_some();
        let manager = object["metadata"]["managedFields"].list().iter().find(sets_it);
        let manager = manager.map(|entry| format!(" ({} set it)", entry["manager"].text())).unwrap_or_default();
        let remedy = "get that controller running; removing the finalizer by hand skips its clean-up";
        Ok(waits(format!("its controller to remove it{manager}")).remedy(remedy))
    }
}
