//! `autoscaling/v1`, which has fields only for a CPU target. The rest of an autoscaler travels in annotations.

use k8s_openapi::api::autoscaling::v1::HorizontalPodAutoscaler;
use serde_json::{Value, json};

use super::autoscaler;
use crate::model::kube::edit::Edit;
use crate::model::kube::schema;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::reshaped::{self, Shape};

const ANNOTATION: &str = "autoscaling.alpha.kubernetes.io/";
const BEHAVIOR_FIELDS: [&str; 6] =
    ["stabilizationWindowSeconds", "selectPolicy", "policies", "type", "value", "periodSeconds"];

/// The targets of the spec or the readings of the status.
struct Side {
    part: &'static str,
    list: &'static str,
    annotation: &'static str,
    /// The member of a metric that holds its figures, and how those begin in the first version.
    figures: &'static str,
    cpu: &'static str,
}

const TARGETS: Side = Side {
    part: "spec",
    list: "metrics",
    annotation: "metrics",
    figures: "target",
    cpu: "targetCPUUtilizationPercentage",
};
const READINGS: Side = Side {
    part: "status",
    list: "currentMetrics",
    annotation: "current-metrics",
    figures: "current",
    cpu: "currentCPUUtilizationPercentage",
};

pub(super) fn kind() -> Kind {
    let defaults = |autoscaler: &mut Value| autoscaler["spec"].default_to("minReplicas", 1);
    reshaped::kind::<HorizontalPodAutoscaler>(
        autoscaler::kind(),
        Shape { to_stored, to_shown, defaults, validate: None },
    )
}

fn take(holder: &mut Value, name: &str) -> Value {
    holder.as_object_mut().and_then(|members| members.remove(name)).unwrap_or_default()
}

fn to_shown(autoscaler: &mut Value) {
    let mut notes = Vec::new();
    for side in [TARGETS, READINGS] {
        let Some(part) = autoscaler.get_mut(side.part) else { continue };
        let mut metrics: Vec<Value> = serde_json::from_value(take(part, side.list)).unwrap_or_default();
        part.set(side.cpu, metrics.iter().find_map(|metric| side.cpu_percentage(metric)).cloned());
        metrics.retain(|metric| side.part == "status" || side.cpu_percentage(metric).is_none());
        let flat: Vec<_> = metrics.iter().map(|metric| side.translate(metric, false)).collect();
        notes.extend((!flat.is_empty()).then(|| (side.annotation, Value::from(flat))));
    }
    notes.push(("behavior", recase(&take(&mut autoscaler["spec"], "behavior"), true)));
    if let Some(status) = autoscaler.get_mut("status") {
        status.default_to("currentReplicas", 0);
        notes.push(("conditions", take(status, "conditions")));
    }
    for (name, note) in notes.into_iter().filter(|(_, note)| !note.is_null()) {
        autoscaler["metadata"]["annotations"].set(&format!("{ANNOTATION}{name}"), note.to_string());
    }
}

fn to_stored(autoscaler: &mut Value) {
    let mut annotations = take(&mut autoscaler["metadata"], "annotations");
    let mut note = |name: &str| {
        let text = take(&mut annotations, &format!("{ANNOTATION}{name}"));
        text.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok()).unwrap_or_default()
    };
    let mut noted = json!({"spec": {}, "status": {}});
    noted["spec"].set("behavior", recase(&note("behavior"), false));
    noted["status"].set("conditions", note("conditions"));
    for side in [TARGETS, READINGS] {
        for flat in note(side.annotation).as_array().into_iter().flatten() {
            noted[side.part].append(side.list, side.translate(flat, true));
        }
    }
    // An annotation is free text, so what does not fit its field is left out.
    if schema::of_kind("autoscaling/v2", "HorizontalPodAutoscaler")
        .is_some_and(|of| schema::conform(&mut noted, of).is_empty())
    {
        json_patch::merge(autoscaler, &noted);
    }
    for side in [TARGETS, READINGS] {
        let Some(part) = autoscaler.get_mut(side.part) else { continue };
        let percentage = take(part, side.cpu);
        if !percentage.is_null() && (side.part == "spec" || part.get(side.list).is_none()) {
            let flat = json!({"type": "Resource", "resource": {"name": "cpu", side.flat_name("AverageUtilization"): percentage}});
            part.append(side.list, side.translate(&flat, true));
        }
    }
    if autoscaler["status"]["currentReplicas"] == 0 {
        autoscaler["status"].set("currentReplicas", Value::Null);
    }
    autoscaler["metadata"].set("annotations", Some(annotations).filter(|left| *left != json!({})));
}

impl Side {
    fn cpu_percentage<'a>(&self, metric: &'a Value) -> Option<&'a Value> {
        let is_cpu = metric["type"] == "Resource" && metric["resource"]["name"] == "cpu";
        metric["resource"][self.figures].get("averageUtilization").filter(|_| is_cpu)
    }

    fn flat_name(&self, figure: &str) -> String {
        format!("{}{figure}", self.figures)
    }

    /// A metric of the first version has no nested figures or identifier.
    fn translate(&self, metric: &Value, to_nested: bool) -> Value {
        let mut result = json!({"type": metric["type"]});
        for source in ["resource", "containerResource", "pods", "object", "external"] {
            let Some(given) = metric.get(source) else { continue };
            let selector = if source == "external" { "metricSelector" } else { "selector" };
            let average = if source == "object" { "averageValue".to_owned() } else { self.flat_name("AverageValue") };
            let (value, utilization) = (self.flat_name("Value"), self.flat_name("AverageUtilization"));
            let places = [
                ("name", None, "name"),
                ("container", None, "container"),
                ("target", None, "describedObject"),
                ("metricName", Some("metric"), "name"),
                (selector, Some("metric"), "selector"),
                (&value, Some(self.figures), "value"),
                (&average, Some(self.figures), "averageValue"),
                (&utilization, Some(self.figures), "averageUtilization"),
            ];
            let mut made = json!({});
            for (flat, holder, nested) in places {
                match (to_nested, holder) {
                    (false, _) => made.set(flat, holder.map_or(given, |holder| &given[holder])[nested].clone()),
                    (true, None) => made.set(nested, given[flat].clone()),
                    (true, Some(holder)) if !given[flat].is_null() => made[holder].set(nested, given[flat].clone()),
                    _ => {}
                }
            }
            if !to_nested && source == "object" {
                made.default_to(&value, "0");
            }
            if to_nested && let Some(target) = made.get_mut("target") {
                let types =
                    [("averageUtilization", "Utilization"), ("averageValue", "AverageValue"), ("value", "Value")];
                target.set("type", types.iter().find(|(field, _)| target.get(field).is_some()).map(|(_, name)| *name));
            }
            result.set(source, made);
        }
        result
    }
}

/// The annotation holds a behavior under Go's names for its fields.
fn recase(value: &Value, to_upper: bool) -> Value {
    let known =
        |key: &str| ["scaleUp", "scaleDown"].iter().chain(&BEHAVIOR_FIELDS).find(|name| name.eq_ignore_ascii_case(key));
    let spelled = |name: &str| if to_upper { name[..1].to_uppercase() + &name[1..] } else { name.to_owned() };
    match value {
        Value::Array(items) => items.iter().map(|item| recase(item, to_upper)).collect(),
        Value::Object(members) => {
            members.iter().filter_map(|(key, member)| Some((spelled(known(key)?), recase(member, to_upper)))).collect()
        }
        other => other.clone(),
    }
}
