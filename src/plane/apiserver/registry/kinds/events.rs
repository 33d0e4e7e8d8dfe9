//! `events.k8s.io/v1`: the core group's Events under other field names, with stricter rules.

use k8s_openapi::api::events::v1::Event;
use serde_json::{Value, json};

use super::core::event;
use super::reshaped::{self, Shape, rename};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::{Selectable, selectable};
use crate::plane::apiserver::registry::{Kind, Path, Problems};

/// Here, and in the core group.
const RENAMED: [(&str, &str); 7] = [
    ("regarding", "involvedObject"),
    ("note", "message"),
    ("reportingController", "reportingComponent"),
    ("deprecatedSource", "source"),
    ("deprecatedFirstTimestamp", "firstTimestamp"),
    ("deprecatedLastTimestamp", "lastTimestamp"),
    ("deprecatedCount", "count"),
];
const SELECTABLE: &[Selectable] = &[
    selectable("regarding.kind"),
    selectable("regarding.namespace"),
    selectable("regarding.name"),
    selectable("regarding.uid"),
    selectable("regarding.apiVersion"),
    selectable("regarding.resourceVersion"),
    selectable("regarding.fieldPath"),
    selectable("reason"),
    selectable("reportingController"),
    selectable("type"),
];
/// All that an update may change is the series.
const FIXED: &str = "involvedObject reason message source firstTimestamp lastTimestamp count type eventTime action \
                     related reportingComponent reportingInstance";

pub(super) fn kind() -> Kind {
    let shape = Shape {
        to_stored: |event| RENAMED.iter().for_each(|(here, core)| rename(event, here, core)),
        to_shown: |event| {
            for field in event::REPORTER {
                event.set(field, event.get(field).filter(|given| *given != "").cloned());
            }
            RENAMED.iter().for_each(|(here, core)| rename(event, core, here));
        },
        defaults: |event| ["regarding", "deprecatedSource"].iter().for_each(|field| event.default_to(field, json!({}))),
        validate: Some(validate),
    };
    reshaped::kind::<Event>(event::kind(), shape).selectable(SELECTABLE).named_by(names::dns_subdomain)
}

fn validate(new: &Value, old: Option<&Value>, problems: &mut Problems) {
    event::validate(new, "reportingController", problems);
    if let Some(series) = new.get("series").filter(|series| old.is_none_or(|old| old["series"] != **series)) {
        if series["count"].as_i64().unwrap_or(0) < 2 {
            problems.invalid(Path::Root("series.count"), "", "should be at least 2");
        }
        if series.get("lastObservedTime").is_none() {
            problems.required(Path::Root("series.lastObservedTime"), "");
        }
    }
    if let Some(old) = old {
        for field in FIXED.split(' ') {
            let shown = if field == "reportingComponent" { "reportingController" } else { field };
            problems.immutable(Path::Root(shown), &new[field], &old[field]);
        }
        return;
    }
    if new.get("eventTime").is_none() {
        problems.required(Path::Root("eventTime"), "");
    }
    if !["Normal", "Warning"].contains(&new.text("type")) {
        problems.invalid(Path::Root("type"), "", &format!("has invalid value: {}", new.text("type")));
    }
    for field in ["firstTimestamp", "lastTimestamp", "count", "source"] {
        if new.get(field).is_some_and(|given| *given != json!({})) {
            problems.invalid(Path::Root(field), "", "needs to be unset");
        }
    }
}
