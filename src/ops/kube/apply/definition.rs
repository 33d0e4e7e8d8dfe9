//! What a CustomResourceDefinition says about its objects, before the cluster serves them.

use std::sync::Arc;

use serde_json::Value;

use crate::client::kube::Resource;
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::Manifest;
use crate::model::text::nearest;

/// The entry of `spec.versions` under which `definition` serves the manifest's object.
fn version<'a>(definition: &'a Value, manifest: &Manifest) -> Option<&'a Value> {
    let spec = &definition["spec"];
    let (group, version) = manifest.api_version().split_once('/')?;
    let defines = definition["kind"] == "CustomResourceDefinition"
        && spec["group"] == group
        && spec["names"]["kind"] == manifest.kind();
    spec["versions"].list().iter().find(|entry| defines && entry["name"] == version && entry["served"] != false)
}

pub(crate) fn resource(definition: &Value, manifest: &Manifest) -> Option<Arc<Resource>> {
    let spec = &definition["spec"];
    Some(Arc::new(Resource {
        version: version(definition, manifest)?["name"].shown(),
        group: spec["group"].shown(),
        kind: manifest.kind().to_owned(),
        plural: spec["names"]["plural"].shown(),
        namespaced: spec["scope"] == "Namespaced",
        ..Resource::default()
    }))
}

pub(super) struct Unknown {
    pub(super) path: String,
    pub(super) nearest: Option<String>,
}

/// The first field of the manifest's object that the definition's schema lacks.
pub(super) fn unknown_field(definition: &Value, manifest: &Manifest) -> Option<Unknown> {
    unknown_in(&manifest.object, &version(definition, manifest)?["schema"]["openAPIV3Schema"], "")
}

fn unknown_in(value: &Value, schema: &Value, path: &str) -> Option<Unknown> {
    if !schema.is_object() || (value.is_object() && schema["type"] != "object") {
        return None;
    }
    let keeps_unknown = schema["x-kubernetes-preserve-unknown-fields"] == true;
    if value.is_array() && !keeps_unknown {
        let mut items = value.list().iter().enumerate();
        return items.find_map(|(at, item)| unknown_in(item, &schema["items"], &format!("{path}[{at}]")));
    }
    let whole_object = path.is_empty() || schema["x-kubernetes-embedded-resource"] == true;
    let mut own = value.entries().filter(|(key, _)| !whole_object || !["apiVersion", "kind", "metadata"].contains(key));
    own.find_map(|(key, member)| {
        let path = if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        match schema["properties"].get(key).or(schema.get("additionalProperties")) {
            Some(schema) => unknown_in(member, schema, &path),
            None if keeps_unknown => None,
            None => {
                let nearest = nearest(key, schema["properties"].entries().map(|(name, _)| name));
                Some(Unknown { path, nearest: nearest.map(str::to_owned) })
            }
        }
    })
}
