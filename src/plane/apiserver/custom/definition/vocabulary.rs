//! Which of OpenAPI's keywords a CRD's schema may use, and with what.

use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::pattern;
use crate::plane::apiserver::registry::{Path, Problems};

const TYPES: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];
const UNSUPPORTED: [&str; 6] = ["id", "additionalItems", "patternProperties", "definitions", "dependencies", "$ref"];
/// A status is checked apart from the rest of its object, which these would tie it to.
const NOT_ABOVE_STATUS: &str = "additionalProperties allOf anyOf default enum maxProperties minProperties not nullable \
                                oneOf x-kubernetes-embedded-resource x-kubernetes-map-type";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";
const MAP_KEYS: &str = "x-kubernetes-list-map-keys";
const KEEPS_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";

/// Returns whether the schema has a structure that can be looked at further.
pub(super) fn validate(root: &Value, at: &str, has_status: bool, problems: &mut Problems) -> bool {
    let path = Path::Root(at);
    if let Some(keyword) = NOT_ABOVE_STATUS.split(' ').find(|keyword| has_status && root.get(keyword).is_some()) {
        let detail = "is not allowed at the root of the schema if the status subresource is enabled";
        problems.invalid(path, keyword, detail);
    }
    if root["nullable"] == true {
        problems.forbidden(path.at("nullable"), "nullable cannot be true at the root");
    }
    let mut walk = Walk { problems, readable: true };
    walk.node(root, at);
    for field in ["apiVersion", "kind", "metadata"] {
        forbid_defaults(&root["properties"][field], &format!("{at}.properties[{field}]"), field, walk.problems);
    }
    walk.readable
}

/// The schemas directly below `node`, each with its path.
pub(super) fn children<'a>(node: &'a Value, at: &str) -> Vec<(&'a Value, String)> {
    let mut found = Vec::new();
    for (keyword, below) in node.as_object().into_iter().flatten() {
        match (keyword.as_str(), below) {
            ("items" | "additionalProperties" | "not", Value::Object(_)) => {
                found.push((below, format!("{at}.{keyword}")))
            }
            ("properties", Value::Object(all)) => {
                found.extend(all.iter().map(|(name, one)| (one, format!("{at}.properties[{name}]"))));
            }
            ("allOf" | "anyOf" | "oneOf", Value::Array(all)) => {
                found.extend(all.iter().enumerate().map(|(index, one)| (one, format!("{at}.{keyword}[{index}]"))));
            }
            _ => {}
        }
    }
    found
}

fn forbid_defaults(node: &Value, at: &str, field: &str, problems: &mut Problems) {
    if node.get("default").is_some() {
        problems.forbidden(Path::Root(at).at("default"), &format!("must not be set in top-level {field}"));
    }
    children(node, at).iter().for_each(|(below, at)| forbid_defaults(below, at, field, problems));
}

struct Walk<'a> {
    problems: &'a mut Problems,
    readable: bool,
}

impl Walk<'_> {
    fn node(&mut self, node: &Value, at: &str) {
        let (path, problems) = (Path::Root(at), &mut *self.problems);
        problems.one_of(path.at("type"), node["type"].as_str(), &TYPES);
        if node["type"] == "null" {
            problems.forbidden(path.at("type"), "type cannot be set to null, use nullable as an alternative");
        }
        for keyword in UNSUPPORTED.into_iter().filter(|keyword| node.get(keyword).is_some()) {
            problems.forbidden(path.at(keyword), &format!("{keyword} is not supported"));
            self.readable = false;
        }
        if node.get("items").is_some_and(|items| !items.is_object()) {
            problems.forbidden(path.at("items"), "items must be a schema object and not an array");
            self.readable = false;
        }
        if node[KEEPS_UNKNOWN] == false {
            problems.invalid(path.at(KEEPS_UNKNOWN), false, "must be true or undefined");
            self.readable = false;
        }
        if node["uniqueItems"] == true {
            let detail = "uniqueItems cannot be set to true since the runtime complexity becomes quadratic";
            problems.forbidden(path.at("uniqueItems"), detail);
        }
        if node.get("properties").is_some() && node.get("additionalProperties").is_some_and(|other| other != true) {
            let detail = "additionalProperties and properties are mutual exclusive";
            problems.forbidden(path.at("additionalProperties"), detail);
        }
        if let Some(Err(fault)) = node["pattern"].as_str().map(pattern::compile) {
            let detail = format!("must be a valid regular expression, but isn't: {fault}");
            problems.invalid(path.at("pattern"), node.text("pattern"), &detail);
        }
        validate_topology(node, path, problems);
        children(node, at).iter().for_each(|(below, at)| self.node(below, at));
    }
}

/// `keyword` must be `wanted`, whether it is missing or something else.
pub(super) fn demand(
    node: &Value,
    path: Path<'_>,
    (keyword, wanted): (&str, &str),
    when: &str,
    problems: &mut Problems,
) {
    let detail = format!("must be {wanted} {when}");
    match node.text(keyword) {
        "" => problems.required(path.at(keyword), &detail),
        given if given != wanted => problems.invalid(path.at(keyword), given, &detail),
        _ => {}
    }
}

fn validate_topology(node: &Value, path: Path<'_>, problems: &mut Problems) {
    if let Some(given) = node[MAP_TYPE].as_str() {
        demand(node, path, ("type", "object"), &format!("if {MAP_TYPE} is specified"), problems);
        problems.one_of(path.at(MAP_TYPE), Some(given), &["atomic", "granular"]);
    }
    if let Some(given) = node[LIST_TYPE].as_str() {
        demand(node, path, ("type", "array"), &format!("if {LIST_TYPE} is specified"), problems);
        problems.one_of(path.at(LIST_TYPE), Some(given), &["atomic", "set", "map"]);
    }
    if node.get(MAP_KEYS).is_some() {
        demand(node, path, (LIST_TYPE, "map"), &format!("if {MAP_KEYS} is non-empty"), problems);
    }
    let (item, item_path, list_type) = (&node["items"], path.at("items"), node.text(LIST_TYPE));
    if matches!(list_type, "set" | "map") && item["nullable"] == true {
        problems.forbidden(item_path.at("nullable"), &format!("cannot be nullable when {LIST_TYPE} is {list_type}"));
    }
    let detail = "must be atomic as item of a list with x-kubernetes-list-type=set";
    match (list_type, item.text("type")) {
        ("set", "array") if !matches!(item.text(LIST_TYPE), "" | "atomic") => {
            problems.invalid(item_path.at(LIST_TYPE), item.text(LIST_TYPE), detail);
        }
        ("set", "object") if item[MAP_TYPE] != "atomic" => {
            problems.invalid(item_path.at(MAP_TYPE), item[MAP_TYPE].clone(), detail);
        }
        ("map", _) => validate_map_list(node, path, problems),
        _ => {}
    }
}

fn validate_map_list(node: &Value, path: Path<'_>, problems: &mut Problems) {
    let (keys, item, item_path) = (node.items(MAP_KEYS), &node["items"], path.at("items"));
    if keys.is_empty() {
        problems.required(path.at(MAP_KEYS), "must not be empty if x-kubernetes-list-type is map");
    }
    if item.is_null() {
        return problems.required(item_path, "must have a schema if x-kubernetes-list-type is map");
    }
    if item["type"] != "object" {
        let detail = "must be object if parent array's x-kubernetes-list-type is map";
        return problems.invalid(item_path.at("type"), item.text("type"), detail);
    }
    let properties = item_path.at("properties");
    for (index, key) in keys.iter().enumerate() {
        if keys[..index].contains(key) {
            problems.invalid(path.at(MAP_KEYS), keys, "must not contain duplicate entries");
        }
        let name = key.as_str().unwrap_or_default();
        let (Some(field), field_path) = (item["properties"].get(name), properties.key(name)) else {
            problems.invalid(path.at(MAP_KEYS), keys, "entries must all be names of item properties");
            continue;
        };
        if matches!(field.text("type"), "array" | "object") {
            let detail = "must be a scalar type if parent array's x-kubernetes-list-type is map";
            problems.invalid(field_path.at("type"), field.text("type"), detail);
        }
        let because = format!("this property is in {MAP_KEYS}, so it");
        if !item.items("required").contains(key) && field.get("default").is_none() {
            problems.required(
                field_path.at("default"),
                &format!("{because} must have a default or be a required property"),
            );
        }
        if field["nullable"] == true {
            problems.forbidden(field_path.at("nullable"), &format!("{because} cannot be nullable"));
        }
    }
}
