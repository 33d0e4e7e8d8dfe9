//! What two answers must have in common.

use serde_json::{Value, json};

use super::Answer;
use super::script::Request;

/// Ids, times and what a server picks at random.
const VARYING: [&str; 14] = [
    "uid",
    "resourceVersion",
    "creationTimestamp",
    "deletionTimestamp",
    "lastTransitionTime",
    "time",
    "expirationTimestamp",
    "continue",
    "clusterIP",
    "clusterIPs",
    "nodePort",
    "healthCheckNodePort",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
];
/// The controllers on each side write it in their own time.
const REVISION: &str = "deployment.kubernetes.io/revision";
const OWN_PARTS: [&str; 4] = ["kube-controller-manager", "kube-scheduler", "kube-apiserver", "kubelet"];
const AGE_COLUMNS: [&str; 4] = ["Age", "Created At", "Last Seen", "First Seen"];

pub fn of(request: &Request, Answer { code, body, warnings }: Answer) -> Value {
    let mut essence = if body["status"] == "Failure" { failure(request, &body) } else { success(request, body) };
    essence["code"] = code.into();
    if request.warnings {
        let mut warnings: Vec<_> = warnings.into_iter().filter(|text| !text.contains("local plane")).collect();
        warnings.sort();
        essence["warnings"] = warnings.into();
    }
    essence
}

fn failure(request: &Request, status: &Value) -> Value {
    let causes = status["details"]["causes"].as_array().into_iter().flatten();
    let mut causes: Vec<_> = causes.map(|cause| format!("{} {}", cause["field"], cause["reason"])).collect();
    causes.sort();
    causes.dedup();
    let reason = status["reason"].as_str().unwrap_or("InternalError");
    json!({"reason": reason, "causes": causes, "message": request.message.then_some(&status["message"])})
}

fn success(request: &Request, mut answer: Value) -> Value {
    if answer["kind"] == "Table" {
        let columns = answer["columnDefinitions"].as_array().cloned().unwrap_or_default();
        for (index, column) in columns.iter().enumerate() {
            if AGE_COLUMNS.iter().any(|name| column["name"] == *name) || column["type"] == "date" {
                blank(&mut answer, &format!("/rows/*/cells/{index}"));
            }
        }
        blank(&mut answer, "/columnDefinitions/*/description");
    }
    request.ignored.iter().for_each(|pointer| blank(&mut answer, pointer));
    mask(&mut answer, request.owners);
    if !request.only.is_empty() {
        let part = |pointer: &String| answer.pointer(pointer).cloned();
        answer = json!(request.only.iter().map(part).collect::<Vec<_>>());
    }
    json!({"answer": answer})
}

fn blank(value: &mut Value, pointer: &str) {
    let (here, below) = pointer.split_once("/*").map_or((pointer, None), |(here, below)| (here, Some(below)));
    match (value.pointer_mut(here), below) {
        (Some(found), None) => *found = Value::Null,
        (Some(Value::Array(items)), Some(below)) => items.iter_mut().for_each(|item| blank(item, below)),
        (Some(Value::Object(members)), Some(below)) => members.values_mut().for_each(|member| blank(member, below)),
        _ => {}
    }
}

fn mask(value: &mut Value, owners: bool) {
    match value {
        Value::Object(members) => {
            if let Some(Value::Array(entries)) = members.get_mut("managedFields") {
                entries.retain(|entry| owners && OWN_PARTS.iter().all(|part| entry["manager"] != *part));
                // A server orders them by the second in which each wrote.
                entries.sort_by_key(|entry| {
                    format!("{} {} {}", entry["manager"], entry["operation"], entry["subresource"])
                });
            }
            members.retain(|name, member| {
                mask(member, owners);
                let emptied = (name == "annotations" && *member == json!({}))
                    || (name == "managedFields" && *member == json!([]));
                let keep = !member.is_null() && !emptied && name != REVISION;
                if VARYING.contains(&name.as_str()) && *member != "None" {
                    *member = "*".into();
                }
                keep
            });
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mask(item, owners)),
        Value::String(text) if text.starts_with("kube-api-access-") => *value = "*".into(),
        _ => {}
    }
}

/// Each place where the two differ, as a line.
pub fn differences(place: &str, ours: &Value, real: &Value) -> Vec<String> {
    let below = |step: &dyn std::fmt::Display, ours, real| differences(&format!("{place}/{step}"), ours, real);
    match (ours, real) {
        _ if ours == real => Vec::new(),
        (Value::Object(left), Value::Object(right)) if ours["code"] == real["code"] => {
            let names = left.keys().chain(right.keys().filter(|name| !left.contains_key(*name)));
            names.flat_map(|name| below(name, &ours[name], &real[name])).collect()
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            (0..left.len()).flat_map(|index| below(&index, &left[index], &right[index])).collect()
        }
        _ => vec![format!("  {place}\n    ours: {ours}\n    real: {real}")],
    }
}
