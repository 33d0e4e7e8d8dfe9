//! The rules for each of a definition's versions.

use std::collections::HashSet;

use serde_json::Value;

use super::{expressions, structural, vocabulary};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::custom::schema::Schema;
use crate::plane::apiserver::registry::{Path, Problems};

const SPEC: Path<'static> = Path::Root("spec");
const COLUMN_TYPES: [&str; 5] = ["boolean", "date", "integer", "number", "string"];
const COLUMN_FORMATS: [&str; 8] = ["byte", "date", "date-time", "double", "float", "int32", "int64", "password"];
const MOST_SELECTABLE: usize = 8;
const LONGEST_WARNING: usize = 256;

pub(super) fn validate(versions: &[Value], problems: &mut Problems) {
    let shared = |part: &str| versions.iter().all(|version| version[part] == versions[0][part]);
    let parts = ["schema", "subresources", "additionalPrinterColumns", "selectableFields"];
    let [same_schema, same_subresources, same_columns, same_selectable] = parts.map(shared);
    for (index, (path, version)) in SPEC.each("versions", versions).enumerate() {
        problems.check(path.at("name"), version.text("name"), names::dns_1035_label);
        validate_warning(version, path, problems);
        // What all versions have alike is reported once, as a field of the spec.
        let holder = |is_shared: bool| if is_shared { (index == 0).then_some(SPEC) } else { Some(path) };
        let has_status = |version: &Value| version["subresources"].get("status").is_some();
        match (version["schema"].get("openAPIV3Schema"), holder(same_schema)) {
            (None, _) => problems.required(path.at("schema.openAPIV3Schema"), ""),
            (Some(root), Some(_)) if same_schema => {
                validate_schema(root, "spec.validation.openAPIV3Schema", versions.iter().any(has_status), problems);
            }
            (Some(root), Some(path)) => {
                validate_schema(root, &format!("{path}.schema.openAPIV3Schema"), has_status(version), problems);
            }
            _ => {}
        }
        if let (Some(scale), Some(path)) = (version["subresources"].get("scale"), holder(same_subresources)) {
            validate_scale(scale, path.at("subresources.scale"), problems);
        }
        holder(same_columns).into_iter().for_each(|path| validate_columns(version, path, problems));
        holder(same_selectable).into_iter().for_each(|path| validate_selectable(version, path, problems));
    }
}

/// Each step counts on those before it having found nothing.
fn validate_schema(root: &Value, at: &str, has_status: bool, problems: &mut Problems) {
    let mut found = Problems::default();
    if vocabulary::validate(root, at, has_status, &mut found) {
        structural::validate(root, at, &mut found);
    }
    if found.is_empty() {
        expressions::validate(&Schema::root(root), at, &mut found);
    }
    problems.extend(found);
}

fn validate_warning(version: &Value, path: Path<'_>, problems: &mut Problems) {
    let Some(warning) = version["deprecationWarning"].as_str() else { return };
    let detail = if version["deprecated"] != true {
        "can only be set for deprecated versions"
    } else if warning.len() > LONGEST_WARNING {
        "must be <= 256 characters long"
    } else if warning.contains(char::is_control) {
        "must only contain printable UTF-8 characters"
    } else {
        return;
    };
    problems.invalid(path.at("deprecationWarning"), warning, detail);
}

fn validate_scale(scale: &Value, path: Path<'_>, problems: &mut Problems) {
    let (spec, status) = ([".spec."].as_slice(), [".status."].as_slice());
    let either = [".spec.", ".status."].as_slice();
    for (field, homes) in [("specReplicasPath", spec), ("statusReplicasPath", status), ("labelSelectorPath", either)] {
        match scale.text(field) {
            "" if homes == either => {}
            "" => problems.required(path.at(field), ""),
            given if homes.iter().any(|home| given.starts_with(home)) => {}
            given => {
                let homes: Vec<_> = homes.iter().map(|home| home.trim_end_matches('.')).collect();
                problems.invalid(path.at(field), given, &format!("should be a json path under {}", homes.join(" or ")));
            }
        }
    }
}

fn validate_columns(version: &Value, path: Path<'_>, problems: &mut Problems) {
    for (path, column) in path.each("additionalPrinterColumns", version.items("additionalPrinterColumns")) {
        problems.require(path.at("name"), column.text("name"), |_| Ok(()));
        problems.require(path.at("type"), column.text("type"), |given| among(given, &COLUMN_TYPES));
        problems.check(path.at("format"), column["format"].as_str(), |given| among(given, &COLUMN_FORMATS));
        problems.require(path.at("JSONPath"), column.text("jsonPath"), |given| {
            given.starts_with('.').then_some(()).ok_or("must be a simple json path starting with .".to_owned())
        });
    }
}

fn among(given: &str, known: &[&str]) -> Result<(), String> {
    known.contains(&given).then_some(()).ok_or_else(|| format!("must be one of {}", known.join(",")))
}

fn validate_selectable(version: &Value, path: Path<'_>, problems: &mut Problems) {
    let fields = version.items("selectableFields");
    if fields.is_empty() {
        return;
    }
    let (schema, mut seen) = (Schema::root(&version["schema"]["openAPIV3Schema"]), HashSet::new());
    for (path, field) in path.each("selectableFields", fields) {
        let (path, given) = (path.at("jsonPath"), field.text("jsonPath"));
        let fault = match schema.descend("", given).filter(|_| !given.contains('[')) {
            _ if given.is_empty() => {
                problems.required(path, "");
                continue;
            }
            None => "is an invalid path: does not refer to a valid field",
            Some(_) if given.split('.').nth(1) == Some("metadata") => "must not point to fields in metadata",
            Some((found, _)) if !["string", "boolean", "integer"].contains(&found.of_type.as_str()) => {
                "must point to a field of type string, boolean or integer"
            }
            Some(_) => {
                if !seen.insert(given) {
                    problems.duplicate(path, given);
                }
                continue;
            }
        };
        problems.invalid(path, given, fault);
    }
    if seen.len() > MOST_SELECTABLE {
        let words = ["Too many", &seen.len().to_string(), "must have at most 8 items"];
        problems.add(path.at("selectableFields"), "FieldValueTooMany", &words);
    }
}
