//! Writes events. The same event again raises a count.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use k8s_openapi::api::core::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::{Value, json};

use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{Api, Part, Registry};
use crate::plane::clock::Clock;
use crate::plane::journal;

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
}

impl Recorder {
    pub(crate) fn new(registry: &Arc<Registry>, component: &'static str) -> Self {
        Self { events: Api::new(registry), clock: registry.clock.clone(), component }
    }

    /// An event that cannot be written never fails the work that it reports.
    pub(crate) async fn record<T: k8s_openapi::Metadata<Ty = ObjectMeta> + Sync>(&self, subject: &T, note: Note) {
        let ObjectMeta { namespace, name, uid, resource_version, .. } = subject.metadata();
        let subject = json!({"apiVersion": T::API_VERSION, "kind": T::KIND, "namespace": namespace, "name": name, "uid": uid,
            "resourceVersion": resource_version, "fieldPath": note.field_path});
        if let Err(failure) = self.write(subject, &note).await
            && !failure.is_stale()
        {
            journal::error(format_args!("cannot record the event {}: {failure}", note.reason));
        }
    }

    async fn write(&self, subject: Value, note: &Note) -> ApiResult<()> {
        let namespace = subject["namespace"].as_str().unwrap_or("default");
        let mut hasher = DefaultHasher::new();
        (subject.text("uid"), note).hash(&mut hasher);
        let (name, now) = (format!("{}.{:016x}", subject.text("name"), hasher.finish()), edit::time(self.clock.now()));

        if let Some(earlier) = self.events.get(namespace, &name)? {
            let repeat = |event: &mut Value| {
                event.set("count", earlier.count.unwrap_or(1).saturating_add(1));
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
