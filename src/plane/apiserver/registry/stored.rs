//! An object in the store: its bytes, and the forms that are read from them once.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::Kind;
use super::compact::{self, Recent};
use crate::model::kube::edit::Edit;
use crate::model::kube::selector::Labels;
use crate::plane::apiserver::ApiResult;
use crate::plane::store::Entry;

/// No text holds this byte.
const FIELD_END: u8 = 0xff;

/// What selectors and the garbage collector need of any object.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Facets {
    pub(crate) name: String,
    pub(crate) namespace: String,
    pub(crate) uid: String,
    pub(crate) resource_version: String,
    pub(crate) labels: Option<Arc<Labels>>,
    pub(crate) owner_references: Arc<[OwnerReference]>,
    pub(crate) finalizers: Vec<String>,
    pub(crate) deletion_timestamp: Option<String>,
    /// The values of the kind's selectable fields, in their order, each ended by [`FIELD_END`].
    #[serde(skip)]
    fields: Box<[u8]>,
}

impl Facets {
    pub(crate) fn of(entry: &Entry, kind: &Kind) -> ApiResult<Arc<Self>> {
        entry.view(|bytes| Self::read(&serde_json::from_slice(&split(bytes).0)?, kind.stored()))
    }

    pub(super) fn read(object: &Value, kind: &Kind) -> ApiResult<Self> {
        static LABELS: Recent<Labels> = Recent::new();
        static OWNERS: Recent<[OwnerReference]> = Recent::new();
        let mut fields = Vec::with_capacity(256);
        for field in &kind.selectable {
            match at(object, &field.path) {
                Value::Null => fields.extend_from_slice(field.when_absent.as_bytes()),
                Value::String(text) => fields.extend_from_slice(text.as_bytes()),
                other => serde_json::to_writer(&mut fields, other)?,
            }
            fields.push(FIELD_END);
        }
        let mut facets = Self { fields: fields[..].into(), ..Self::deserialize(&object["metadata"])? };
        if !facets.owner_references.is_empty() {
            OWNERS.share(&mut facets.owner_references);
            facets.labels.iter_mut().for_each(|labels| LABELS.share(labels));
        }
        Ok(facets)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> {
        self.fields.split(|byte| *byte == FIELD_END).map(|field| str::from_utf8(field).unwrap_or_default())
    }
}

/// The value at a path such as `spec.replicas`, or null.
pub(crate) fn at<'a>(object: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(object, |value, key| &value[key])
}

/// Without its managed fields, which would outweigh the rest. A pod also lacks what [`compact::pod`] drops.
pub(crate) fn typed<T: DeserializeOwned + Send + Sync + 'static>(entry: &Entry) -> ApiResult<Arc<T>> {
    entry.view(|bytes| {
        let mut object: T = serde_json::from_slice(&split(bytes).0)?;
        (&mut object as &mut dyn Any).downcast_mut().into_iter().for_each(compact::pod);
        Ok(object)
    })
}

pub(crate) fn json(entry: &Entry) -> ApiResult<Value> {
    Ok(serde_json::from_slice(&entry.bytes)?)
}

const METADATA: &[u8] = br#""metadata":{"#;
const OWNERS: &[u8] = br#""managedFields":"#;

/// An object without its managed fields, and those as JSON, or nothing.
pub(super) fn split(bytes: &[u8]) -> (Cow<'_, [u8]>, &[u8]) {
    let Some(rest) = members_after_markers(bytes).strip_prefix(METADATA).and_then(|rest| rest.strip_prefix(OWNERS))
    else {
        return (bytes.into(), &[]);
    };
    let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
    values.next();
    let (head, (owners, tail)) =
        (&bytes[..bytes.len() - rest.len() - OWNERS.len()], rest.split_at(values.byte_offset()));
    ([head, tail.strip_prefix(b",").unwrap_or(tail)].concat().into(), owners)
}

pub(crate) fn encode(object: &Value, kind: &Kind) -> ApiResult<Vec<u8>> {
    let owners = object["metadata"].get("managedFields").map(serde_json::to_vec).transpose()?;
    encode_with(object, kind, &owners.unwrap_or_default())
}

/// `kind`, `apiVersion` and the managed fields come first, so that a reader can leave them out by cutting the bytes.
pub(super) fn encode_with(object: &Value, kind: &Kind, owners: &[u8]) -> ApiResult<Vec<u8>> {
    fn add_members(bytes: &mut Vec<u8>, of: &Value, except: &[&str]) -> ApiResult<()> {
        for (name, member) in of.as_object().into_iter().flatten().filter(|(name, _)| !except.contains(&name.as_str()))
        {
            bytes.extend((bytes.last() != Some(&b'{')).then_some(b','));
            serde_json::to_writer(&mut *bytes, name)?;
            bytes.push(b':');
            serde_json::to_writer(&mut *bytes, member)?;
        }
        bytes.push(b'}');
        Ok(())
    }
    let mut bytes = Vec::with_capacity(4096);
    for part in [r#"{"kind":""#, &kind.name, r#"","apiVersion":""#, &kind.api_version, r#"","#] {
        bytes.extend_from_slice(part.as_bytes());
    }
    bytes.extend_from_slice(METADATA);
    if !owners.is_empty() {
        bytes.extend_from_slice(OWNERS);
        bytes.extend_from_slice(owners);
    }
    add_members(&mut bytes, &object["metadata"], &["managedFields"])?;
    add_members(&mut bytes, object, &["kind", "apiVersion", "metadata"])?;
    Ok(bytes)
}

pub(crate) fn api_version(bytes: &[u8]) -> &[u8] {
    // {"kind":"…","apiVersion":"…"
    bytes.split(|byte| *byte == b'"').nth(7).unwrap_or_default()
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
