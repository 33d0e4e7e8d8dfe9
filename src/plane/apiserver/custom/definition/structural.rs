//! A schema must be structural: every field has a type, and `allOf`, `anyOf`, `oneOf` and `not` only narrow values.

use serde_json::{Value, json};

use super::vocabulary::{children, demand};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Path, Problems};

const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const KEEPS_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";
const JUNCTORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const STRUCTURE: [&str; 6] = ["type", "additionalProperties", "default", "title", "description", "nullable"];

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Root,
    Field,
    Item,
}

pub(super) fn validate(root: &Value, at: &str, problems: &mut Problems) {
    validate_node(root, at, Level::Root, problems);
    let path = Path::Root(at);
    if root.get("additionalProperties").is_some() {
        problems.forbidden(path.at("additionalProperties"), "must not be used at the root");
    }
    if !matches!(root.text("type"), "" | "object") {
        problems.invalid(path.at("type"), root.text("type"), "must be object at the root");
    }
    let says_more = |(keyword, value): (&String, &Value)| match (keyword.as_str(), value) {
        ("properties", Value::Object(fields)) => fields.keys().any(|name| name != "name" && name != "generateName"),
        (keyword, _) => !["type", "default"].contains(&keyword),
    };
    if root["properties"]["metadata"].as_object().into_iter().flatten().any(says_more) {
        let detail = "must not specify anything other than name and generateName, but metadata is implicitly specified";
        problems.forbidden(path.at("properties[metadata]"), detail);
    }
    for (branch, branch_at) in branches(root, at) {
        require_declared(root, at, branch, &branch_at, problems);
    }
}

fn validate_node(node: &Value, at: &str, level: Level, problems: &mut Problems) {
    let (path, flag) = (Path::Root(at), |name: &str| node[name] == true);
    if node["type"] == "array" && node.get("items").is_none() {
        problems.required(path.at("items"), "must be specified");
    }
    for other in [KEEPS_UNKNOWN, EMBEDDED].into_iter().filter(|other| flag(INT_OR_STRING) && flag(other)) {
        problems.invalid(path.at(other), true, "must be false if x-kubernetes-int-or-string is true");
    }
    if flag(EMBEDDED) {
        demand(node, path, ("type", "object"), &format!("if {EMBEDDED} is true"), problems);
        if node.get("additionalProperties").is_some() {
            problems.forbidden(path.at("additionalProperties"), &format!("must not be used if {EMBEDDED} is set"));
        }
        if !flag(KEEPS_UNKNOWN) && node.get("properties").is_none() {
            let detail = format!("must not be empty if {EMBEDDED} is true without {KEEPS_UNKNOWN}");
            problems.required(path.at("properties"), &detail);
        }
    } else if node.get("type").is_none() && !flag(INT_OR_STRING) && !flag(KEEPS_UNKNOWN) {
        let place = match level {
            Level::Root => "at the root",
            Level::Field => "for specified object fields",
            Level::Item => "for specified array items",
        };
        problems.required(path.at("type"), &format!("must not be empty {place}"));
    }
    for (name, wanted) in [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")] {
        if let Some(field) = node["properties"].get(name).filter(|_| level == Level::Root || flag(EMBEDDED))
            && field["type"] != wanted
        {
            let at = format!("{at}.properties[{name}].type");
            problems.invalid(Path::Root(&at), field.text("type"), &format!("must be {wanted}"));
        }
    }

    for (name, field) in node["properties"].as_object().into_iter().flatten() {
        validate_node(field, &format!("{at}.properties[{name}]"), Level::Field, problems);
    }
    for (keyword, level) in [("items", Level::Item), ("additionalProperties", Level::Field)] {
        if node[keyword].is_object() {
            validate_node(&node[keyword], &format!("{at}.{keyword}"), level, problems);
        }
    }
    // This one way to spell int-or-string is let through, by itself or as the first of an `allOf`.
    let is_either =
        |node: &Value| node.get("anyOf").is_some_and(|all| *all == json!([{"type": "integer"}, {"type": "string"}]));
    for (branch, branch_at) in branches(node, at) {
        let place = &branch_at[at.len()..];
        if !(place.starts_with(".anyOf") && is_either(node) || place == ".allOf[0]" && is_either(branch)) {
            validate_branch(branch, &branch_at, problems);
        }
    }
}

fn branches<'a>(node: &'a Value, at: &str) -> Vec<(&'a Value, String)> {
    let listed = JUNCTORS.into_iter().flat_map(|junctor| {
        node.items(junctor).iter().enumerate().map(move |(index, branch)| (branch, format!("{at}.{junctor}[{index}]")))
    });
    listed.chain(node.get("not").map(|branch| (branch, format!("{at}.not")))).collect()
}

fn validate_branch(branch: &Value, at: &str, problems: &mut Problems) {
    for keyword in branch.as_object().into_iter().flat_map(serde_json::Map::keys) {
        if STRUCTURE.contains(&keyword.as_str()) || keyword.starts_with("x-kubernetes-") {
            problems.forbidden(Path::Root(at).at(keyword), "must be empty to be structural");
        }
    }
    if branch["properties"].get("metadata").is_some() {
        problems.forbidden(Path::Root(at).at("properties[metadata]"), "must not be specified in a nested context");
    }
    children(branch, at).iter().for_each(|(below, at)| validate_branch(below, at, problems));
}

/// What a branch speaks of must be declared outside it too.
fn require_declared(node: &Value, at: &str, branch: &Value, branch_at: &str, problems: &mut Problems) {
    if node.is_null() {
        return problems.required(Path::Root(at), &format!("because it is defined in {branch_at}"));
    }
    for (inner, inner_at) in branches(branch, branch_at) {
        require_declared(node, at, inner, &inner_at, problems);
    }
    if let Some(item) = branch.get("items") {
        require_declared(&node["items"], &format!("{at}.items"), item, &format!("{branch_at}.items"), problems);
    }
    for (name, field) in branch["properties"].as_object().into_iter().flatten() {
        let [at, field_at] = [at, branch_at].map(|at| format!("{at}.properties[{name}]"));
        require_declared(&node["properties"][name], &at, field, &field_at, problems);
    }
}
