//! Finds out why an object is as it is. It only reads, and works on any cluster.

mod claim;
mod container;
mod placement;
mod pod;
mod service;
mod terminating;
mod workload;

use std::sync::Arc;

use serde_json::Value;

use super::describe::gather;
use super::survey::{Reader, collection_of};
use crate::client::kube::{Collection, Kube};
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::output::kube::why::{Cause, Why};
use crate::scheduler::ConfigFile;

/// With no `config`, pods are judged by the profiles that the cluster publishes, or else by upstream's defaults.
pub(crate) async fn why(kube: &Arc<Kube>, object: Value, config: Option<&ConfigFile>) -> Result<Why> {
    let report = Why { object: object.label(), ..Why::default() };
    let mut inquiry = Inquiry { kube, reader: Reader::new(kube), config, report };
    let summary = match (object["apiVersion"].text(), object["kind"].text()) {
        _ if is_terminating(&object) => inquiry.terminating(&object).await?,
        ("v1", "Pod") => inquiry.pod(&object).await?,
        ("v1", "Service") => inquiry.service(&object).await?,
        ("v1", "PersistentVolumeClaim") => inquiry.claim(&object).await?,
        ("apps/v1", "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet")
        | ("v1", "ReplicationController")
        | ("batch/v1", "Job") => inquiry.workload(&object).await?,
        ("batch/v1", "CronJob") => inquiry.cron_job(&object).await?,
        _ => inquiry.anything(&object).await,
    };
    let Inquiry { mut report, reader, .. } = inquiry;
    report.not_considered.extend(reader.into_gaps());
    Ok(Why { summary, ..report })
}

/// Each method named after a kind adds what it finds to the report, and returns a summary.
struct Inquiry<'a> {
    kube: &'a Arc<Kube>,
    reader: Reader<'a>,
    config: Option<&'a ConfigFile>,
    report: Why,
}

fn is_terminating(object: &Value) -> bool {
    !object["metadata"]["deletionTimestamp"].is_null()
}

fn is_owned_by(object: &Value, owner: &Value) -> bool {
    object["metadata"]["ownerReferences"].list().iter().any(|each| each["uid"] == owner["metadata"]["uid"])
}

/// The newest of `events` that is a warning with one of these reasons.
fn last_warning<'a>(events: &'a [Value], reasons: &[&str]) -> Option<&'a Value> {
    events.iter().rfind(|event| event["type"] == "Warning" && reasons.contains(&event["reason"].text()))
}

/// From a condition or an event, in the cluster's own words.
fn quoted(object: &Value, said: &Value) -> Cause {
    let reason = said.get("reason").unwrap_or(&said["type"]).text();
    let message = said
        .get("message")
        .map_or_else(|| format!("{} is {}", said["type"].text(), said["status"].text()), Loose::shown);
    Cause::new(object.label(), reason, message)
}

impl Inquiry<'_> {
    fn add(&mut self, cause: Cause) {
        self.report.causes.push(cause);
    }

    /// `None` if the user may not list it, which the report then says.
    async fn list(&self, collection: Collection) -> Result<Option<Vec<Value>>> {
        self.reader.allowed(&collection, self.kube.list(&collection).await)
    }

    /// `Some(None)` if it does not exist, and `None` if the user may not know.
    async fn find<T: k8s_openapi::Resource>(
        &self,
        namespace: Option<&str>,
        name: &str,
    ) -> Result<Option<Option<Value>>> {
        let collection = collection_of::<T>(namespace);
        match self.kube.get(&collection, name).await {
            Err(error) if error.reason == Reason::NotFound => Ok(Some(None)),
            found => self.reader.allowed(&collection, found.map(Some)),
        }
    }

    /// The oldest first.
    async fn events(&mut self, object: &Value) -> Vec<Value> {
        let (metadata, kind) = (&object["metadata"], &object["kind"]);
        // With no version it has no related objects, which would be listed for nothing.
        let events = gather(self.kube, serde_json::json!({"kind": kind, "metadata": metadata}), true).await.events;
        let gap = "events: they could not be listed".to_owned();
        if events.is_none() && !self.report.not_considered.contains(&gap) {
            self.report.not_considered.push(gap);
        }
        events.unwrap_or_default()
    }

    /// A kind that we know nothing of speaks through its conditions and its last warning.
    async fn anything(&mut self, object: &Value) -> String {
        const GOOD: [&str; 8] = [
            "Ready",
            "Available",
            "Established",
            "Synced",
            "Healthy",
            "AbleToScale",
            "ScalingActive",
            "DisruptionAllowed",
        ];
        const BAD: [&str; 5] = ["Pressure", "Unavailable", "Failed", "Degraded", "Stalled"];
        for condition in object["status"]["conditions"].list() {
            let (name, holds) = (condition["type"].text(), condition["status"] == "True");
            if (GOOD.contains(&name) && !holds) || (holds && BAD.iter().any(|bad| name.ends_with(bad))) {
                self.add(quoted(object, condition));
            }
        }
        let events = self.events(object).await;
        self.report
            .causes
            .extend(events.last().filter(|last| last["type"] == "Warning").map(|last| quoted(object, last)));
        if self.report.causes.is_empty() { "reports nothing wrong" } else { "reports trouble" }.to_owned()
    }
}
