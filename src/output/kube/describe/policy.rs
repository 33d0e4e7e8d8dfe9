//! Quotas, limit ranges, disruption budgets, priority classes and autoscalers.

use std::collections::BTreeSet;

use serde_json::Value;

use super::sheet::{Sheet, joined, words};
use super::{Subject, annotations, conditions, head, identity, selection};
use crate::model::kube::loose::Loose;

pub(super) fn quota(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    identity(sheet, object);
    usage(sheet, object);
}

pub(super) fn usage(sheet: &mut Sheet, quota: &Value) {
    if let Some(scopes) = quota["spec"].get("scopes") {
        sheet.field("Scopes", joined(words(scopes), ", "));
    }
    let status = &quota["status"];
    let row = |(name, hard): (&str, &Value)| {
        vec![name.to_owned(), status["used"][name].as_str().unwrap_or("0").to_owned(), hard.shown()]
    };
    sheet.grid(&["Resource", "Used", "Hard"], status["hard"].entries().map(row));
}

pub(super) fn limit_range(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    identity(sheet, object);
    limits(sheet, object["spec"]["limits"].list().iter());
}

pub(super) fn limits<'a>(sheet: &mut Sheet, limits: impl Iterator<Item = &'a Value>) {
    const KEYS: [&str; 5] = ["min", "max", "defaultRequest", "default", "maxLimitRequestRatio"];
    let mut rows = Vec::new();
    for limit in limits {
        for resource in KEYS.iter().flat_map(|key| limit[key].entries()).map(|(name, _)| name).collect::<BTreeSet<_>>()
        {
            let amounts = KEYS.map(|key| limit[key][resource].as_str().unwrap_or("-"));
            rows.push([limit["type"].text(), resource].into_iter().chain(amounts).map(str::to_owned).collect());
        }
    }
    sheet
        .grid(&["Type", "Resource", "Min", "Max", "Default Request", "Default Limit", "Max Limit/Request Ratio"], rows);
}

pub(super) fn budget(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    let spec = &object["spec"];
    identity(sheet, object);
    sheet.those_set(spec, &[("Min available", "minAvailable"), ("Max unavailable", "maxUnavailable")]);
    sheet.field("Selector", spec.get("selector").map_or("<unset>".to_owned(), selection));
    let counts = [
        ("Allowed disruptions", "disruptionsAllowed"),
        ("Current", "currentHealthy"),
        ("Desired", "desiredHealthy"),
        ("Total", "expectedPods"),
    ];
    sheet.row(&["Status:"]);
    sheet.indented_by(4, |sheet| sheet.all_of(&object["status"], &counts, "0"));
}

pub(super) fn priority_class(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    sheet.field("Name", object.name());
    sheet.field_or("Value", &object["value"], "0");
    sheet.field_or("GlobalDefault", &object["globalDefault"], "false");
    sheet.all_of(object, &[("PreemptionPolicy", "preemptionPolicy"), ("Description", "description")], "");
    annotations(sheet, object);
}

pub(super) fn autoscaler(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    let (spec, status) = (&object["spec"], &object["status"]);
    head(sheet, object);
    sheet.time("CreationTimestamp", &object["metadata"]["creationTimestamp"]);
    let kind = spec["scaleTargetRef"]["kind"].text();
    sheet.field("Reference", format!("{kind}/{}", spec["scaleTargetRef"]["name"].text()));
    sheet.field("Metrics", "( current / target )");
    for (at, wanted) in spec["metrics"].list().iter().enumerate() {
        sheet.indented(|sheet| metric(sheet, wanted, &status["currentMetrics"][at]));
    }
    sheet.all_of(spec, &[("Min replicas", "minReplicas"), ("Max replicas", "maxReplicas")], "<unset>");
    if let Some(behavior) = spec.get("behavior") {
        sheet.section("Behavior", |sheet| super::generic::fields(sheet, behavior));
    }
    let [current, desired] = ["currentReplicas", "desiredReplicas"].map(|key| status[key].number());
    sheet.field(&format!("{kind} pods"), format!("{current} current / {desired} desired"));
    conditions(sheet, object, &["type", "status", "reason", "message"]);
}

fn metric(sheet: &mut Sheet, wanted: &Value, seen: &Value) {
    let Some((kind, source)) = wanted.entries().find(|(key, _)| *key != "type") else { return };
    let (name, about) = (source["metric"]["name"].text(), &source["describedObject"]);
    let mut label = match kind {
        "resource" => format!("resource {} on pods", source["name"].text()),
        "containerResource" => {
            format!("resource {} of container {} on pods", source["name"].text(), source["container"])
        }
        "pods" => format!("{name:?} on pods"),
        "object" => format!("{name:?} on {}/{}", about["kind"].text(), about["name"].text()),
        _ => format!("{name:?}"),
    };
    let Some((key, target)) = source["target"].entries().find(|(key, _)| *key != "type") else { return };
    let unit = if key == "averageUtilization" { "%" } else { "" };
    if !unit.is_empty() {
        label += "  (as a percentage of request)";
    }
    let current = seen[kind]["current"].get(key).map_or("<unknown>".to_owned(), |value| value.shown() + unit);
    sheet.field(&label, format!("{current} / {}{unit}", target.shown()));
}
