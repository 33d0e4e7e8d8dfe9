//! The one write path. HTTP handlers, controllers, the scheduler and the kubelet all change objects through it.

mod api;
mod apply;
mod compact;
mod convert;
mod create;
mod delete;
mod field;
pub(crate) mod kind;
mod kinds;
pub(crate) mod metadata;
mod ownership;
mod problems;
mod scale;
mod source;
pub(crate) mod stored;
mod table;
mod update;

use std::borrow::Cow;
use std::sync::Arc;

use bytes::Bytes;
use serde_json::Value;

pub(crate) use api::Api;
pub(crate) use apply::Configuration;
pub(crate) use delete::{Deletion, FOREGROUND, ORPHAN};
pub(crate) use field::Field;
pub(crate) use kind::{Column, KEY_ROOT, Kind, Subresource, column};
pub(crate) use kinds::core::service::API_SERVICE_ADDRESS;
pub(crate) use kinds::scheduling::priority_class::SYSTEM_CLASSES;
pub(crate) use kinds::storage::storage_class::is_default as is_default_storage_class;
pub(crate) use metadata::{generate_name, spell};
pub(crate) use problems::{Path, Problems};
pub(crate) use source::StoreSource;
pub(crate) use stored::Facets;
pub(crate) use table::Kinds;
pub(crate) use update::Part;

use super::access::rbac::Bindings;
use super::custom::{self, Catalog};
use super::filters::User;
use super::outbound::Outbound;
use super::{ApiError, ApiResult};
use crate::model::kube::edit::Edit;
use crate::model::kube::operations::is_deeper;
use crate::model::kube::schema::Fault;
use crate::plane::clock::Clock;
use crate::plane::store::{Entry, Reader, Store, Transaction};

pub(crate) const LARGEST_OBJECT: usize = 3 << 20;
/// Marking an object for deletion makes it larger, and must work on the largest too.
const ROOM_TO_DELETE: usize = 16 << 10;
/// Leaves room for the managed fields, a list and a watch event within the 128 levels that JSON readers take.
const DEEPEST_OBJECT: usize = 100;

pub(crate) struct Registry {
    pub(crate) outbound: Outbound,
    pub(crate) store: Store,
    pub(crate) clock: Clock,
    pub(super) bindings: Bindings,
    pub(super) runs_real_pods: bool,
    built_in: Kinds,
    catalog: Catalog,
}

/// One object. A cluster-scoped one has the namespace `""`.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) kind: &'a Kind,
    pub(crate) namespace: &'a str,
    pub(crate) name: &'a str,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum UnknownFields {
    Ignore,
    Warn,
    /// Also for the plane's own writes, where an unknown field is a bug.
    #[default]
    Refuse,
}

/// How to make a write, and the warnings that it leaves for the client.
#[derive(Default)]
pub(crate) struct Write {
    /// `None` for the plane's own parts.
    pub(crate) user: Option<Arc<User>>,
    /// Who is to own the fields that change; `None` is the controller manager.
    pub(crate) manager: Option<Cow<'static, str>>,
    pub(crate) dry_run: bool,
    pub(crate) unknown_fields: UnknownFields,
    pub(crate) warnings: Vec<String>,
}

/// An object after a write.
pub(crate) struct Written {
    pub(crate) bytes: Bytes,
    /// The store holds the write, if it made one, from this revision on.
    pub(crate) revision: u64,
}

impl Registry {
    pub(crate) fn new(store: Store, clock: Clock, runs_real_pods: bool) -> Self {
        Self {
            outbound: Outbound::default(),
            store,
            clock,
            bindings: Bindings::default(),
            runs_real_pods,
            built_in: Kinds::of(kinds::built_in()),
            catalog: Catalog::default(),
        }
    }

    pub(crate) fn built_in<T: k8s_openapi::Resource>(&self) -> &Arc<Kind> {
        self.built_in.named(T::API_VERSION, T::KIND).expect("the plane's own code uses only kinds that it serves")
    }

    pub(crate) fn get(&self, target: Target<'_>) -> ApiResult<Arc<Entry>> {
        self.store.get(&target.key()).ok_or_else(|| ApiError::not_found(target.kind, target.name))
    }

    /// Replaces `seen` with `object`, or removes it. `None` says that another write came first.
    async fn swap(
        &self,
        kind: &Kind,
        seen: &Entry,
        (mut object, owners): (Value, &[u8]),
        outcome: Outcome,
        dry_run: bool,
    ) -> ApiResult<Option<Written>> {
        self.prepare(kind, &mut object).await?;
        let work = |transaction: &mut Transaction<'_>| {
            let kind = kind.stored();
            if transaction.get(&seen.key).is_none_or(|now| now.revision != seen.revision) {
                return Ok(None);
            }
            if outcome == Outcome::Keep {
                super::quota::charge(self, transaction, (kind, &seen.key), &object, dry_run)?;
                return put(transaction, kind, &seen.key, (&mut object, owners), dry_run).map(Some);
            }
            let revision = if dry_run { seen.revision } else { transaction.next_revision() };
            if !dry_run {
                transaction.delete(&seen.key);
            }
            object["metadata"].set("resourceVersion", revision.to_string());
            Ok(Some(Written { bytes: stored::encode_with(&object, kind, owners)?.into(), revision }))
        };
        match self.store.transact(work).await? {
            Some(written) => self.show_written(kind, written).await.map(Some),
            None => Ok(None),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Keep,
    Remove,
}

impl Outcome {
    /// An object that is marked for deletion goes once nothing holds it.
    fn of(kind: &Kind, object: &Value) -> Self {
        let metadata = &object["metadata"];
        let due = metadata.get("deletionTimestamp").is_some()
            && metadata["deletionGracePeriodSeconds"].as_i64().unwrap_or(0) == 0;
        if due && metadata.items("finalizers").is_empty() && !kind.strategy.holds_deletion(object) {
            Self::Remove
        } else {
            Self::Keep
        }
    }
}

impl Target<'_> {
    fn key(&self) -> String {
        self.kind.key(self.namespace, self.name)
    }
}

impl Written {
    /// A text field of the object's metadata.
    pub(crate) fn metadata(&self, field: &str) -> ApiResult<String> {
        Ok(serde_json::from_slice::<Value>(&self.bytes)?["metadata"].text(field).to_owned())
    }
}

impl From<&Entry> for Written {
    fn from(entry: &Entry) -> Self {
        Self { bytes: entry.bytes.clone(), revision: entry.revision }
    }
}

fn put(
    transaction: &mut Transaction<'_>,
    kind: &Kind,
    key: &str,
    (object, owners): (&mut Value, &[u8]),
    dry_run: bool,
) -> ApiResult<Written> {
    kind.strategy.allocate(kind, object, transaction)?;
    if dry_run {
        return Ok(Written { bytes: stored::encode_with(object, kind, owners)?.into(), revision: 0 });
    }
    object["metadata"].set("resourceVersion", transaction.next_revision().to_string());
    let bytes = stored::encode_with(object, kind, owners)?;
    // Patches could otherwise grow an object for ever.
    let room = if object["metadata"].get("deletionTimestamp").is_some() { ROOM_TO_DELETE } else { 0 };
    if bytes.len() > LARGEST_OBJECT + room {
        return Err(ApiError::too_large(LARGEST_OBJECT));
    }
    let entry = transaction.put(key, bytes);
    // From the JSON in hand, so that nobody has to parse the bytes for them.
    entry.view(|_| Facets::read(object, kind))?;
    Ok(Written::from(&*entry))
}

/// Makes what a client sent into an object of `kind` in `namespace`, with its defaults.
pub(super) fn accept(kind: &Kind, namespace: &str, object: &mut Value, write: &mut Write) -> ApiResult<()> {
    let unfit = |sent: &str, cause: &str| {
        ApiError::bad_request(format_args!(
            "{sent} in version {:?} cannot be handled as a {}: {cause}",
            kind.version, kind.name
        ))
    };
    if !object.is_object() || is_deeper(object, DEEPEST_OBJECT) {
        return Err(unfit(&kind.name, &format!("it must be an object of at most {DEEPEST_OBJECT} levels")));
    }
    if kind.custom.is_some() {
        custom::check_markers(kind, object)?;
    }
    for (marker, ours) in [("kind", &kind.name), ("apiVersion", &kind.api_version)] {
        if object.get(marker).is_some_and(|sent| sent != ours && sent != "" && !sent.is_null()) {
            return Err(unfit(object.text("kind"), &format!("its {marker} must be {ours}")));
        }
        object.set(marker, ours.as_str());
    }
    let findings = kind.strategy.conform(kind, object);
    if let Some(mismatch) = findings.iter().find(|finding| matches!(finding.fault, Fault::Mismatch { .. })) {
        return Err(unfit(&kind.name, &mismatch.to_string()));
    }
    let unknown: Vec<_> = findings.iter().map(ToString::to_string).collect();
    match write.unknown_fields {
        UnknownFields::Refuse if !unknown.is_empty() => {
            return Err(unfit(&kind.name, &format!("strict decoding error: {}", unknown.join(", "))));
        }
        UnknownFields::Warn => write.warnings.extend(unknown),
        _ => {}
    }

    object.default_to("metadata", serde_json::Map::new());
    let metadata = &mut object["metadata"];
    if kind.namespaced && !["", namespace].contains(&metadata.text("namespace")) {
        return Err(ApiError::bad_request(
            "the namespace of the provided object does not match the namespace sent on the request",
        ));
    }
    metadata.set("namespace", kind.namespaced.then_some(namespace));
    metadata.set("selfLink", Value::Null);
    // The write path carries these beside the object.
    metadata.set("managedFields", Value::Null);
    kind.strategy.defaults(object);
    Ok(())
}

/// The kind's own rules are for what clients write; a subresource's write leaves that part alone.
fn validate(kind: &Kind, new: &Value, old: Option<&Value>, part: Part) -> ApiResult<()> {
    let mut problems = Problems::default();
    metadata::validate(kind, &new["metadata"], old.map(|old| &old["metadata"]), &mut problems)?;
    if part.is_spec() {
        kind.strategy.validate(new, old, &mut problems)?;
    } else if let (Part::Status, Some(old)) = (part, old) {
        kind.strategy.validate_status(new, old, &mut problems)?;
    } else if let Some(old) = old {
        kind.strategy.validate_part(part, new, old, &mut problems);
    }
    if problems.is_empty() {
        return Ok(());
    }
    Err(ApiError::invalid(&kind.group, &kind.name, new["metadata"].text("name"), &problems))
}

/// A write may demand that the object still has this `uid` or `resourceVersion`.
fn check_precondition(target: Target<'_>, current: &Value, field: &str, wanted: Option<&str>) -> ApiResult<()> {
    let found = current["metadata"].text(field);
    match wanted {
        Some(wanted) if wanted != found => {
            let cause =
                format_args!("Precondition failed: {field} in precondition: {wanted}, {field} in object meta: {found}");
            Err(ApiError::conflict(target.kind, target.name, cause))
        }
        _ => Ok(()),
    }
}
