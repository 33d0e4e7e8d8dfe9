//! One description a kind. Routes, discovery, OpenAPI, tables and storage all derive from it.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use serde_json::Value;

use super::{Part, Problems};
use crate::model::duration;
use crate::model::kube::names::{self, Check};
use crate::model::kube::ownership::Topology;
use crate::model::kube::schema::{self, Finding, Type};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::access::reviews::Review;
use crate::plane::apiserver::custom::Custom;
use crate::plane::store::{Entry, Transaction};

/// Every Kubernetes object's key begins so.
pub(crate) const KEY_ROOT: &str = "/kubernetes/";

pub(crate) struct Kind {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) api_version: String,
    pub(crate) name: String,
    pub(crate) list_name: String,
    pub(crate) plural: String,
    pub(crate) singular: String,
    pub(crate) namespaced: bool,
    pub(crate) short_names: Vec<String>,
    pub(crate) categories: Vec<String>,
    pub(crate) subresources: Vec<Subresource>,
    /// Those beside `metadata.name` and `metadata.namespace`.
    pub(crate) selectable: Vec<Selectable>,
    pub(crate) columns: Vec<Column>,
    pub(crate) name_check: Check,
    /// Whether `metadata.generation` counts the changes of `spec`.
    pub(crate) counts_generations: bool,
    /// Whether a delete answers with the object and not with a `Status`.
    pub(crate) returns_deleted: bool,
    pub(crate) deletes_collections: bool,
    /// Whether a PUT of an object that is not there makes it.
    pub(crate) made_by_put: bool,
    /// Whether a PUT must say which `resourceVersion` it replaces.
    pub(crate) needs_versions: bool,
    /// Set if its objects are kept in another shape.
    pub(crate) stored_as: Option<Arc<Kind>>,
    pub(crate) custom: Option<Custom>,
    /// Set for a kind that is never stored: creating one only asks a question, and this fills in the answer.
    pub(crate) review: Option<Review>,
    pub(crate) schema: &'static Type,
    pub(crate) topology: Topology,
    pub(crate) strategy: Box<dyn Strategy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subresource {
    Status,
    Scale,
    Binding,
    Eviction,
    Log,
    Exec,
    Attach,
    PortForward,
    Finalize,
    Token,
    EphemeralContainers,
    Resize,
}

/// A field that a field selector may name.
#[derive(Clone)]
pub(crate) struct Selectable {
    pub(crate) name: Cow<'static, str>,
    pub(crate) path: Cow<'static, str>,
    pub(crate) when_absent: &'static str,
}

pub(crate) const fn selectable(name: &'static str) -> Selectable {
    selectable_at(name, name, "")
}

/// For a field that is not where its name says, or that reads as something when it is absent.
pub(crate) const fn selectable_at(name: &'static str, path: &'static str, when_absent: &'static str) -> Selectable {
    Selectable { name: Cow::Borrowed(name), path: Cow::Borrowed(path), when_absent }
}

#[derive(Clone)]
pub(crate) struct Column {
    pub(crate) name: Cow<'static, str>,
    /// As OpenAPI names it.
    pub(crate) of_type: Cow<'static, str>,
    pub(crate) format: Cow<'static, str>,
    pub(crate) description: Cow<'static, str>,
    /// Above 0, only `-o wide` shows the column.
    pub(crate) priority: i32,
}

pub(crate) const fn typed_column(name: &'static str, of_type: &'static str, priority: i32) -> Column {
    let format = Cow::Borrowed(if matches!(name.as_bytes(), b"Name") { "name" } else { "" });
    Column {
        name: Cow::Borrowed(name),
        of_type: Cow::Borrowed(of_type),
        format,
        description: Cow::Borrowed(""),
        priority,
    }
}

pub(crate) const fn column(name: &'static str) -> Column {
    typed_column(name, "string", 0)
}

pub(crate) const fn count(name: &'static str) -> Column {
    typed_column(name, "integer", 0)
}

pub(crate) const fn wide(name: &'static str) -> Column {
    typed_column(name, "string", 1)
}

/// What differs between kinds in a write. The object has passed its schema before any but the first sees it.
pub(crate) trait Strategy: Send + Sync {
    /// Drops what the kind does not have, and finds what is of the wrong type.
    fn conform(&self, kind: &Kind, object: &mut Value) -> Vec<Finding> {
        schema::conform(object, kind.schema)
    }

    /// For a built-in kind that is stored in another shape: from this one to that, and back.
    fn to_stored(&self, _object: &mut Value) {}
    fn to_shown(&self, _object: &mut Value) {}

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

    /// For a write of the status alone.
    fn validate_status(&self, _new: &Value, _old: &Value, _problems: &mut Problems) -> ApiResult<()> {
        Ok(())
    }

    /// Whether an update leaves the object in its generation.
    fn asks_the_same(&self, new: &Value, old: &Value) -> bool {
        // Webhook configurations have theirs in place of a spec.
        ["spec", "webhooks"].iter().all(|member| new[member] == old[member])
    }

    /// As `on_update`, for a write through a subresource other than `scale`.
    fn on_part_update(&self, _part: Part, _new: &mut Value, _old: &Value) {}

    /// As `validate`, for a write through a subresource other than `scale` and `status`.
    fn validate_part(&self, _part: Part, _new: &Value, _old: &Value, _problems: &mut Problems) {}

    /// What is deprecated or suspect in this spec, and what a real cluster would act on, and the plane only stores.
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

    /// The warning that every request for a deprecated kind gets.
    fn deprecation(&self) -> Option<&'static str> {
        None
    }

    /// Whether a delete that names no propagation policy leaves the object's dependents in place.
    fn orphans_by_default(&self) -> bool {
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
    /// A namespaced built-in kind with nothing special; the methods below add the rest.
    pub(crate) fn built_in<T: k8s_openapi::Resource>(strategy: impl Strategy + 'static) -> Self {
        let schema = schema::of_kind(T::API_VERSION, T::KIND).expect("the field table is made from these types");
        Self::new((T::API_VERSION, T::KIND, T::URL_PATH_SEGMENT), schema, Box::new(strategy))
    }

    pub(crate) fn new(
        (api_version, name, plural): (&str, &str, &str),
        schema: &'static Type,
        strategy: Box<dyn Strategy>,
    ) -> Self {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Self {
            group: group.to_owned(),
            version: version.to_owned(),
            api_version: api_version.to_owned(),
            name: name.to_owned(),
            list_name: format!("{name}List"),
            plural: plural.to_owned(),
            singular: name.to_lowercase(),
            namespaced: true,
            short_names: Vec::new(),
            categories: Vec::new(),
            subresources: Vec::new(),
            selectable: Vec::new(),
            columns: Vec::new(),
            name_check: names::dns_subdomain,
            counts_generations: false,
            returns_deleted: false,
            deletes_collections: true,
            made_by_put: false,
            needs_versions: false,
            stored_as: None,
            custom: None,
            review: None,
            schema,
            topology: Topology::BuiltIn(schema),
            strategy,
        }
    }

    pub(crate) fn cluster_scoped(self) -> Self {
        Self { namespaced: false, ..self }
    }

    pub(crate) fn short_names(self, names: &[&str]) -> Self {
        Self { short_names: names.iter().map(ToString::to_string).collect(), ..self }
    }

    pub(crate) fn category(mut self, name: &str) -> Self {
        self.categories.push(name.to_owned());
        self
    }

    pub(crate) fn subresources(mut self, more: &[Subresource]) -> Self {
        self.subresources.extend(more);
        self
    }

    pub(crate) fn selectable(self, fields: &[Selectable]) -> Self {
        Self { selectable: fields.to_vec(), ..self }
    }

    pub(crate) fn columns(self, columns: &[Column]) -> Self {
        Self { columns: columns.to_vec(), ..self }
    }

    pub(crate) fn named_by(self, name_check: Check) -> Self {
        Self { name_check, ..self }
    }

    pub(crate) fn counting_generations(self) -> Self {
        Self { counts_generations: true, ..self }
    }

    pub(crate) fn needing_versions(self) -> Self {
        Self { needs_versions: true, ..self }
    }

    pub(crate) fn made_by_put(self) -> Self {
        Self { made_by_put: true, ..self }
    }

    pub(crate) fn returning_deleted(self) -> Self {
        Self { returns_deleted: true, ..self }
    }

    /// Where the objects of one namespace are kept; with `""`, those of all.
    pub(crate) fn prefix(&self, namespace: &str) -> String {
        let separator = if namespace.is_empty() { "" } else { "/" };
        format!("{KEY_ROOT}{}/{namespace}{separator}", self.stored())
    }

    pub(crate) fn key(&self, namespace: &str, name: &str) -> String {
        self.prefix(namespace) + name
    }

    /// Whether this is `pods` or `deployments.apps`.
    pub(crate) fn is(&self, resource: &str) -> bool {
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

pub(crate) fn since(time: Option<&Time>, now: Timestamp) -> String {
    time.map_or_else(|| "<unknown>".to_owned(), |time| duration::human(now.duration_since(time.0).as_secs()))
}

pub(crate) fn age(metadata: &ObjectMeta, now: Timestamp) -> String {
    since(metadata.creation_timestamp.as_ref(), now)
}

pub(crate) fn or_none(text: Option<&str>) -> &str {
    text.filter(|text| !text.is_empty()).unwrap_or("<none>")
}
