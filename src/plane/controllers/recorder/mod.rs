//! Writes events. The same event again raises a count.

mod flood;

use std::sync::Arc;

use k8s_openapi::api::core::v1::Event;
use serde_json::{Value, json};

use super::Typed;
use crate::informer::Watched;
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::clock::Clock;
use crate::plane::journal;
use flood::FloodControl;

/// Leaves room for a dot and a hash in a name of 253.
const LONGEST_STEM: usize = 236;

#[derive(Hash)]
pub(crate) struct Note {
    warning: bool,
    reason: &'static str,
    message: String,
    /// The part of the object that it is about, such as a container.
    field_path: Option<String>,
}

impl Note {
    pub(crate) fn normal(reason: &'static str, message: impl Into<String>) -> Self {
        Self { warning: false, reason, message: message.into(), field_path: None }
    }

    pub(crate) fn warning(reason: &'static str, message: impl Into<String>) -> Self {
        Self { warning: true, ..Self::normal(reason, message) }
    }

    pub(crate) fn at(self, field_path: String) -> Self {
        Self { field_path: Some(field_path), ..self }
    }
}

pub(crate) struct Recorder {
    events: Api<Event>,
    clock: Clock,
    component: &'static str,
    flood: FloodControl,
}

impl Recorder {
    pub(crate) fn new(registry: &Arc<Registry>, component: &'static str) -> Self {
        Self { events: Api::new(registry), clock: registry.clock.clone(), component, flood: FloodControl::default() }
    }

    /// An event that cannot be written never fails the work that it reports.
    pub(crate) async fn record<T: Typed>(&self, subject: &T, mut note: Note) {
        let Some(identity) = self.flood.admit(subject.uid(), &mut note, self.clock.now()) else { return };
        if let Err(failure) = Box::pin(self.write(subject.as_reference(), identity, &note)).await
            && !failure.is_stale()
        {
            journal::error(format_args!("cannot record the event {}: {failure}", note.reason));
        }
    }

    async fn write(&self, mut subject: Value, identity: u64, note: &Note) -> ApiResult<()> {
        subject.set("fieldPath", note.field_path.as_deref());
        let namespace = subject["namespace"].as_str().unwrap_or("default");
        let stem: String = subject.text("name").chars().take(LONGEST_STEM).collect();
        let name = format!("{}.{identity:016x}", stem.trim_end_matches(['.', '-']));
        let now = edit::time(self.clock.now());

        if let Some(earlier) = self.events.get(namespace, &name)? {
            let repeat = |event: &mut Value| {
                event.set("count", event["count"].as_i64().unwrap_or(1).saturating_add(1).min(i32::MAX.into()));
                event.set("message", note.message.as_str());
                event.set("lastTimestamp", now.as_str());
            };
            return self.events.edit(&earlier, Part::Main, repeat).await.map(drop);
        }
        let event = json!({
            "metadata": {"name": name}, "involvedObject": subject, "reason": note.reason, "message": note.message,
            "type": if note.warning { "Warning" } else { "Normal" }, "source": {"component": self.component},
            "reportingComponent": self.component, "count": 1, "firstTimestamp": now, "lastTimestamp": now,
        });
        self.events.create(namespace, event).await.map(drop)
    }
}
