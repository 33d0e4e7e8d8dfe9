//! One description a kind. Routes, discovery, OpenAPI, tables and storage all derive from it.

use std::fmt;

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use serde_json::Value;

use super::Problems;
use crate::model::duration;
use crate::model::kube::names::{self, Check};
use crate::model::kube::schema::{self, Type};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::filters::User;
use crate::plane::store::{Entry, Transaction};

/// Every Kubernetes object's key begins so.
pub(crate) const KEY_ROOT: &str = "/kubernetes/";

pub(crate) struct Kind {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) api_version: String,
    pub(crate) name: String,
    pub(crate) plural: String,
    pub(crate) namespaced: bool,
    pub(crate) short_names: &'static [&'static str],
    pub(crate) categories: &'static [&'static str],
    pub(crate) subresources: &'static [Subresource],
    /// Those beside `metadata.name` and `metadata.namespace`.
    pub(crate) selectable: &'static [Selectable],
    pub(crate) columns: &'static [Column],
    pub(crate) name_check: Check,
    /// Whether `metadata.generation` counts the changes of `spec`.
    pub(crate) counts_generations: bool,
    /// Whether a delete answers with the object and not with a `Status`.
    pub(crate) returns_deleted: bool,
    pub(crate) deletes_collections: bool,
    /// Set for a kind that is never stored: creating one only asks a question, and this fills in the answer.
    pub(crate) review: Option<fn(&User, &mut Value)>,
    pub(crate) schema: &'static Type,
    pub(crate) strategy: Box<dyn Strategy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subresource {
    Status,
    Scale,
    Binding,
    Log,
    Finalize,
}

/// A field that a field selector may name.
pub(crate) struct Selectable {
    pub(crate) name: &'static str,
    /// Where it is, if not where `name` says.
    pub(crate) path: &'static str,
    pub(crate) when_absent: &'static str,
}

pub(crate) const fn selectable(name: &'static str) -> Selectable {
    Selectable { name, path: name, when_absent: "" }
}

pub(crate) struct Column {
    pub(crate) name: &'static str,
    pub(crate) integer: bool,
    /// Shown only by `-o wide`.
    pub(crate) wide: bool,
}

pub(crate) const fn column(name: &'static str) -> Column {
    Column { name, integer: false, wide: false }
}

pub(crate) const fn wide(name: &'static str) -> Column {
    Column { wide: true, ..column(name) }
}

/// What differs between kinds in a write. The object has passed its schema before any of these sees it.
pub(crate) trait Strategy: Send + Sync {
    fn defaults(&self, _object: &mut Value) {}

    /// Sets what the server owns in a new object, such as its first status in place of the one sent.
    fn on_create(&self, _object: &mut Value) -> ApiResult<()> {
        Ok(())
    }

    /// Carries over what an update may not, or need not, give.
    fn on_update(&self, _new: &mut Value, _old: &Value) {}

    fn validate(&self, _new: &Value, _old: Option<&Value>, _problems: &mut Problems) -> ApiResult<()> {
        Ok(())
    }

    /// What a real cluster would act on in this spec, and the plane only stores.
    fn warnings(&self, _object: &Value) -> Vec<String> {
        Vec::new()
    }

    /// Takes what must be unique among all objects of the kind, inside the write's transaction.
    fn allocate(&self, _kind: &Kind, _object: &mut Value, _transaction: &Transaction<'_>) -> ApiResult<()> {
        Ok(())
    }

    /// The seconds that the object gets to wind down, if objects of this kind ever do.
    fn grace_period(&self, _object: &Value, _requested: Option<i64>) -> Option<i64> {
        None
    }

    /// Whether something beside `metadata.finalizers` keeps the object from going.
    fn holds_deletion(&self, _object: &Value) -> bool {
        false
    }

    /// Called when a delete leaves the object in place, marked.
    fn on_delete(&self, _object: &mut Value) {}

    /// One cell for each column.
    fn cells(&self, _entry: &Entry, _now: Timestamp) -> ApiResult<Vec<Value>> {
        Ok(Vec::new())
    }
}

impl Kind {
    /// A namespaced built-in kind with nothing special; override the rest with struct update syntax.
    pub(super) fn built_in<T: k8s_openapi::Resource>(strategy: impl Strategy + 'static) -> Self {
        Self {
            group: T::GROUP.to_owned(),
            version: T::VERSION.to_owned(),
            api_version: T::API_VERSION.to_owned(),
            name: T::KIND.to_owned(),
            plural: T::URL_PATH_SEGMENT.to_owned(),
            namespaced: true,
            short_names: &[],
            categories: &[],
            subresources: &[],
            selectable: &[],
            columns: &[],
            name_check: names::dns_subdomain,
            counts_generations: false,
            returns_deleted: false,
            deletes_collections: true,
            review: None,
            schema: schema::of_kind(T::API_VERSION, T::KIND).expect("the field table is made from these types"),
            strategy: Box::new(strategy),
        }
    }

    /// Where the objects of one namespace are kept; with `""`, those of all.
    pub(crate) fn prefix(&self, namespace: &str) -> String {
        let separator = if namespace.is_empty() { "" } else { "/" };
        format!("{KEY_ROOT}{self}/{namespace}{separator}")
    }

    pub(crate) fn key(&self, namespace: &str, name: &str) -> String {
        self.prefix(namespace) + name
    }

    /// Whether `key` is that of an object of this kind.
    pub(crate) fn holds(&self, key: &str) -> bool {
        let resource = key.strip_prefix(KEY_ROOT).and_then(|rest| rest.split('/').next()).unwrap_or_default();
        resource.split_once('.').unwrap_or((resource, "")) == (&self.plural, &self.group)
    }

    pub(crate) fn has(&self, subresource: Subresource) -> bool {
        self.subresources.contains(&subresource)
    }
}

/// `pods` or `deployments.apps`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plural)?;
        if self.group.is_empty() { Ok(()) } else { write!(f, ".{}", self.group) }
    }
}

pub(super) fn since(time: Option<&Time>, now: Timestamp) -> String {
    time.map_or_else(|| "<unknown>".to_owned(), |time| duration::human(now.duration_since(time.0).as_secs()))
}

pub(super) fn age(metadata: &ObjectMeta, now: Timestamp) -> String {
    since(metadata.creation_timestamp.as_ref(), now)
}

pub(super) fn or_none(text: Option<&str>) -> &str {
    text.filter(|text| !text.is_empty()).unwrap_or("<none>")
}
