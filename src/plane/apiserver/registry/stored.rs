//! An object in the store: its bytes, and the forms that are read from them once.

use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Kind;
use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Labels;
use crate::plane::apiserver::ApiResult;
use crate::plane::store::Entry;

/// What selectors and the garbage collector need of any object.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Facets {
    pub(crate) name: String,
    pub(crate) namespace: String,
    pub(crate) uid: String,
    pub(crate) resource_version: String,
    pub(crate) labels: Option<Labels>,
    pub(crate) owner_references: Vec<OwnerReference>,
    pub(crate) finalizers: Vec<String>,
    pub(crate) deletion_timestamp: Option<String>,
    /// The values of the kind's selectable fields, in their order.
    #[serde(skip)]
    pub(crate) fields: Vec<String>,
}

impl Facets {
    pub(crate) fn of(entry: &Entry, kind: &Kind) -> ApiResult<Arc<Self>> {
        entry.view(|bytes| Self::read(&serde_json::from_slice(bytes)?, kind))
    }

    pub(super) fn read(object: &Value, kind: &Kind) -> ApiResult<Self> {
        let fields =
            kind.selectable.iter().map(|field| match field.path.split('.').fold(object, |value, key| &value[key]) {
                Value::Null => field.when_absent.to_owned(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            });
        Ok(Self { fields: fields.collect(), ..Self::deserialize(&object["metadata"])? })
    }
}

pub(crate) fn typed<T: DeserializeOwned + Send + Sync + 'static>(entry: &Entry) -> ApiResult<Arc<T>> {
    Ok(entry.view(|bytes| serde_json::from_slice(bytes))?)
}

pub(crate) fn json(entry: &Entry) -> ApiResult<Value> {
    Ok(serde_json::from_slice(&entry.bytes)?)
}

/// `kind` and `apiVersion` come first, so that a list can leave them out by cutting the bytes.
pub(crate) fn encode(object: &Value, kind: &Kind) -> ApiResult<Vec<u8>> {
    let mut bytes = Vec::with_capacity(1024);
    bytes.extend(format!(r#"{{"kind":"{}","apiVersion":"{}""#, kind.name, kind.api_version).bytes());
    for (name, member) in object.as_object().into_iter().flatten().filter(|(name, _)| !is_marker(name)) {
        bytes.push(b',');
        serde_json::to_writer(&mut bytes, name)?;
        bytes.push(b':');
        serde_json::to_writer(&mut bytes, member)?;
    }
    bytes.push(b'}');
    Ok(bytes)
}

fn is_marker(name: &str) -> bool {
    name == "kind" || name == "apiVersion"
}

/// What follows `kind` and `apiVersion`, up to and with the closing brace.
pub(crate) fn members_after_markers(bytes: &[u8]) -> &[u8] {
    bytes.splitn(3, |byte| *byte == b',').last().unwrap_or_default()
}

/// The object as it would be at `revision`, which is how a watch shows one that went.
pub(crate) fn at_revision(entry: &Entry, kind: &Kind, revision: u64) -> ApiResult<Vec<u8>> {
    let mut object = json(entry)?;
    object["metadata"].set("resourceVersion", revision.to_string());
    encode(&object, kind)
}
