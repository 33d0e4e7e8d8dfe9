//! CustomResourceDefinition, the built-in kind from which the others are made.

mod expressions;
mod spec;
mod structural;
mod summary;
mod version;
mod vocabulary;

use jiff::Timestamp;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use serde_json::{Value, json};
pub(crate) use summary::{APPROVAL, Approval, Names, Summary};

use super::whole_numbers;
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::schema::{self, Fault, Finding, Type};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Problems;
use crate::plane::apiserver::registry::kind::{Column, Kind, Strategy, Subresource, column, typed_column};
use crate::plane::store::Entry;

/// Holds a definition until its objects are gone.
pub(crate) const CLEANUP_FINALIZER: &str = "customresourcecleanup.apiextensions.k8s.io";

const COLUMNS: &[Column] = &[column("Name"), typed_column("Created At", "date", 0)];
/// The keywords of a schema for which `false` is the same as nothing.
const FLAGS: [&str; 6] = [
    "exclusiveMaximum",
    "exclusiveMinimum",
    "nullable",
    "uniqueItems",
    "x-kubernetes-embedded-resource",
    "x-kubernetes-int-or-string",
];

pub(crate) fn kind() -> Kind {
    Kind::built_in::<CustomResourceDefinition>(Definitions)
        .cluster_scoped()
        .short_names(&["crd", "crds"])
        .category("api-extensions")
        .subresources(&[Subresource::Status])
        .columns(COLUMNS)
        .counting_generations()
        .needing_versions()
}

struct Definitions;

impl Strategy for Definitions {
    fn conform(&self, kind: &Kind, definition: &mut Value) -> Vec<Finding> {
        whole_numbers(definition);
        let mut findings = schema::conform(definition, kind.schema);
        let path = ["spec", "versions", "schema", "openAPIV3Schema"];
        let node_type = path.iter().try_fold(kind.schema, |of, name| of.field(name)?.object());
        if let (Some(spec), Some(node_type)) = (definition.get_mut("spec"), node_type) {
            drop_zero(spec, "preserveUnknownFields");
            for version in spec.items_mut("versions") {
                drop_zero(version, "deprecated");
                version.items_mut("additionalPrinterColumns").iter_mut().for_each(|each| drop_zero(each, "priority"));
                if let Some(root) = version.pointer_mut("/schema/openAPIV3Schema") {
                    conform_node(root, node_type, &mut findings);
                }
            }
        }
        findings
    }

    fn defaults(&self, definition: &mut Value) {
        definition.default_to("spec", json!({}));
        let spec = &mut definition["spec"];
        spec.default_to("conversion", json!({"strategy": "None"}));
        if let Some(service) = spec.pointer_mut("/conversion/webhook/clientConfig/service") {
            service.default_to("port", 443);
        }
        if let Some(names) = spec.get_mut("names").filter(|names| !names.text("kind").is_empty()) {
            names.default_to("singular", names.text("kind").to_lowercase());
            names.default_to("listKind", format!("{}List", names.text("kind")));
        }
    }

    fn on_create(&self, definition: &mut Value) -> ApiResult<()> {
        definition.set("status", json!({"acceptedNames": {"plural": "", "kind": ""}}));
        note_storage_version(definition);
        Ok(())
    }

    fn on_update(&self, new: &mut Value, _: &Value) {
        note_storage_version(new);
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        spec::validate(new, old, problems);
        Ok(())
    }

    fn validate_status(&self, new: &Value, _: &Value, problems: &mut Problems) -> ApiResult<()> {
        spec::validate_status(new, problems);
        Ok(())
    }

    fn on_delete(&self, definition: &mut Value) {
        let metadata = &mut definition["metadata"];
        let now = metadata.text("deletionTimestamp").parse().unwrap_or_default();
        metadata.keep("finalizers", |finalizer| finalizer != CLEANUP_FINALIZER);
        metadata.append("finalizers", CLEANUP_FINALIZER);
        metadata.set("deletionGracePeriodSeconds", Value::Null);
        metadata.set("generation", metadata["generation"].as_i64().map(|raised| raised - 1));
        let pending = json!({"type": "Terminating", "status": "True", "reason": "InstanceDeletionPending",
            "message": "CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon"});
        edit::set_condition(&mut definition["status"], pending, now);
    }

    fn cells(&self, entry: &Entry, _: Timestamp) -> ApiResult<Vec<Value>> {
        let metadata = &Summary::of(entry)?.metadata;
        Ok(vec![json!(metadata.name), json!(metadata.creation_timestamp)])
    }
}

fn drop_zero(holder: &mut Value, name: &str) {
    if holder[name] == false || holder[name] == 0 {
        holder.set(name, Value::Null);
    }
}

/// The field table stops at `items` and `additionalProperties`, which may each be one of two things.
fn conform_node(node: &mut Value, of: &Type, findings: &mut Vec<Finding>) {
    FLAGS.iter().for_each(|flag| drop_zero(node, flag));
    for (keyword, below) in node.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), below) {
            ("items" | "additionalProperties", below @ Value::Object(_)) => {
                // The real server drops an unknown keyword here without a word.
                let found = schema::conform(below, of).into_iter();
                findings.extend(found.filter(|finding| matches!(finding.fault, Fault::Mismatch { .. })));
                conform_node(below, of, findings);
            }
            ("not", below) => conform_node(below, of, findings),
            ("properties", Value::Object(all)) => all.values_mut().for_each(|one| conform_node(one, of, findings)),
            ("allOf" | "anyOf" | "oneOf", Value::Array(all)) => {
                all.iter_mut().for_each(|one| conform_node(one, of, findings));
            }
            _ => {}
        }
    }
}

fn note_storage_version(definition: &mut Value) {
    let storage = definition["spec"].items("versions").iter().find(|version| version["storage"] == true);
    if let Some(name) = storage.map(|version| version["name"].clone())
        && !definition["status"].items("storedVersions").contains(&name)
    {
        definition["status"].append("storedVersions", name);
    }
}
