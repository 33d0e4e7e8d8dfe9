use jiff::Timestamp;
use k8s_openapi::api::core::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{
    Column, Kind, Selectable, Strategy, column, selectable, selectable_at, since, wide,
};
use crate::plane::apiserver::registry::kinds::row;
use crate::plane::apiserver::registry::{Path, Problems, stored};
use crate::plane::store::Entry;

const COLUMNS: &[Column] = &[
    column("Last Seen"),
    column("Type"),
    column("Reason"),
    column("Object"),
    wide("Subobject"),
    wide("Source"),
    column("Message"),
    wide("First Seen"),
    wide("Count"),
    wide("Name"),
];
const SELECTABLE: &[Selectable] = &[
    selectable("involvedObject.kind"),
    selectable("involvedObject.namespace"),
    selectable("involvedObject.name"),
    selectable("involvedObject.uid"),
    selectable("involvedObject.apiVersion"),
    selectable("involvedObject.resourceVersion"),
    selectable("involvedObject.fieldPath"),
    selectable("reason"),
    selectable("reportingComponent"),
    selectable("type"),
    selectable_at("source", "source.component", ""),
];

pub(crate) fn kind() -> Kind {
    Kind::built_in::<Event>(Events)
        .made_by_put()
        .short_names(&["ev"])
        .selectable(SELECTABLE)
        .columns(COLUMNS)
        .named_by(names::path_segment)
}

/// These are written even when they are empty.
pub(crate) const REPORTER: [&str; 2] = ["reportingComponent", "reportingInstance"];

/// An event with an `eventTime` is of the newer style. `controller` is what its API calls `reportingComponent`.
pub(crate) fn validate(event: &Value, controller: &str, problems: &mut Problems) {
    let (subject, own) = (event["involvedObject"].text("namespace"), event["metadata"].text("namespace"));
    let is_newer = event.get("eventTime").is_some();
    let is_at_home = match subject {
        "" => own == "default" || (is_newer && own == "kube-system"),
        _ => is_newer || own == subject,
    };
    if !is_at_home {
        problems.invalid(Path::Root("involvedObject.namespace"), subject, "does not match event.namespace");
    }
    if !is_newer {
        return;
    }
    problems.require(Path::Root(controller), event.text("reportingComponent"), |_| Ok(()));
    problems.check(Path::Root(controller), event.text("reportingComponent"), names::qualified_name);
    for (field, longest) in [("reportingInstance", 128), ("action", 128), ("reason", 128), ("message", 1024)] {
        match event.text(field).len() {
            0 if field != "message" => problems.required(Path::Root(field), ""),
            length if length > longest => {
                problems.invalid(Path::Root(field), "", &format!("can have at most {longest} characters"));
            }
            _ => {}
        }
    }
}

struct Events;

impl Strategy for Events {
    fn defaults(&self, event: &mut Value) {
        event.default_to("involvedObject", json!({}));
        event.default_to("source", json!({}));
        REPORTER.iter().for_each(|field| event.default_to(field, ""));
    }

    fn validate(&self, new: &Value, _: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        validate(new, "reportingComponent", problems);
        Ok(())
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let event = stored::typed::<Event>(entry)?;
        let text = |field: &Option<String>| field.clone().unwrap_or_default();
        let first = event.first_timestamp.clone().or(event.event_time.as_ref().map(|time| Time(time.0)));
        let (last, count) = match &event.series {
            Some(series) => (series.last_observed_time.as_ref().map(|time| Time(time.0)), series.count),
            None => (event.last_timestamp.clone().or(first.clone()), event.count),
        };
        let subject = &event.involved_object;
        let object = [subject.kind.as_ref().map(|kind| kind.to_lowercase()), subject.name.clone()];
        let source = event.source.clone().unwrap_or_default();
        let reporter =
            [source.component.or(event.reporting_component.clone()), source.host.or(event.reporting_instance.clone())];
        let join = |parts: [Option<String>; 2], separator| {
            parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
        };
        Ok(row![
            since(last.as_ref(), now),
            text(&event.type_),
            text(&event.reason),
            join(object, "/"),
            text(&subject.field_path),
            join(reporter, ", "),
            text(&event.message).trim(),
            since(first.as_ref(), now),
            count.unwrap_or(1),
            event.metadata.name,
        ])
    }
}
