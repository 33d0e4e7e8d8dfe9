//! An established definition, and how an object goes from one of its versions to another.

use std::sync::{Arc, OnceLock};

use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::definition::Summary;
use super::schema::Schema;
use super::{webhook, whole_numbers};
use crate::model::kube::edit::Edit;
use crate::model::kube::names::version_priority;
use crate::plane::apiserver::registry::{Problems, Registry, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Entry;

pub(super) struct Definition {
    pub(super) key: Arc<str>,
    pub(super) summary: Arc<Summary>,
    pub(super) namespaced: bool,
    pub(super) versions: Vec<Version>,
    /// An index into `versions`.
    pub(super) storage: usize,
    webhook: Option<Value>,
    /// An object that was written after this revision is already pruned and has its defaults.
    since: u64,
    pub(super) retired: CancellationToken,
}

pub(super) struct Version {
    pub(super) api_version: String,
    /// Its entry in `spec.versions`, less the schema.
    pub(super) spec: Value,
    pub(super) open_api: Arc<Value>,
    schema: OnceLock<Schema>,
}

/// What a custom kind has beyond a built-in one: a version of a definition.
#[derive(Clone)]
pub(crate) struct Custom {
    pub(super) definition: Arc<Definition>,
    pub(super) index: usize,
}

impl Definition {
    pub(super) fn read(entry: &Entry, summary: Arc<Summary>) -> ApiResult<Self> {
        let mut spec = stored::json(entry)?["spec"].take();
        let version = |spec: &mut Value| Version {
            api_version: format!("{}/{}", summary.spec.group, spec.text("name")),
            open_api: Arc::new(spec.pointer_mut("/schema/openAPIV3Schema").map(Value::take).unwrap_or_default()),
            spec: spec.take(),
            schema: OnceLock::new(),
        };
        let versions: Vec<_> = spec.items_mut("versions").iter_mut().map(version).collect();
        let storage = versions.iter().position(|version| version.spec["storage"] == true);
        Ok(Self {
            key: entry.key.clone(),
            namespaced: spec["scope"] == "Namespaced",
            storage: storage.ok_or_else(|| ApiError::internal("it has no storage version"))?,
            webhook: spec["conversion"].get("webhook").cloned().filter(|_| spec["conversion"]["strategy"] == "Webhook"),
            since: entry.revision,
            retired: CancellationToken::new(),
            summary,
            versions,
        })
    }

    pub(super) fn is_still(&self, now: &Summary) -> bool {
        let then = &self.summary;
        (&then.metadata.uid, then.metadata.generation) == (&now.metadata.uid, now.metadata.generation)
            && then.status.accepted_names == now.status.accepted_names
    }
}

impl Version {
    pub(super) fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| Schema::root(&self.open_api))
    }
}

impl Custom {
    pub(super) fn version(&self) -> &Version {
        &self.definition.versions[self.index]
    }

    /// The `subresources.scale` of this version, or null.
    pub(crate) fn scale(&self) -> &Value {
        &self.version().spec["subresources"]["scale"]
    }

    pub(crate) fn open_api(&self) -> &Value {
        &self.version().open_api
    }

    /// Changes whenever what is served does.
    pub(crate) fn edition(&self) -> String {
        let Summary { metadata, status, .. } = &*self.definition.summary;
        format!("{:?} {:?} {}", metadata.uid, metadata.generation, status.accepted_names.list_kind)
    }

    pub(crate) async fn retired(&self) {
        self.definition.retired.cancelled().await;
    }

    /// Whether an entry is as this definition would store it now.
    pub(crate) fn is_current(&self, entry: &Entry) -> bool {
        entry.revision > self.definition.since && self.is_in_storage_version(entry)
    }

    pub(crate) fn is_in_storage_version(&self, entry: &Entry) -> bool {
        stored::api_version(&entry.bytes) == self.definition.versions[self.definition.storage].api_version.as_bytes()
    }

    pub(crate) fn deprecation(&self) -> Option<String> {
        let (version, kind) = (self.version(), &self.definition.summary.status.accepted_names.kind);
        if version.spec["deprecated"] != true {
            return None;
        }
        if let Some(own) = version.spec["deprecationWarning"].as_str() {
            return Some(own.to_owned());
        }
        let priority = |version: &Version| version_priority(version.spec.text("name"));
        let in_use = |other: &&Version| other.spec["served"] == true && other.spec["deprecated"] != true;
        let best = self.definition.versions.iter().filter(in_use).min_by_key(|other| priority(other));
        let advice = best.filter(|best| priority(best) < priority(version));
        let advice = advice.map(|best| format!("; use {} {kind}", best.api_version)).unwrap_or_default();
        Some(format!("{} {kind} is deprecated{advice}", version.api_version))
    }

    /// Where and how an applied configuration is of the wrong type.
    pub(crate) fn misfit(&self, fields: &Value) -> Option<String> {
        self.version().schema().misfit("", fields)
    }

    /// The nulls in an applied object that its schema does not allow, but for those in the members `ignored`.
    pub(crate) fn stray_nulls(&self, object: &Value, ignored: &[&str]) -> Problems {
        let mut problems = Problems::default();
        for (name, member) in object.as_object().into_iter().flatten() {
            if !ignored.contains(&name.as_str()) {
                self.version().schema().refuse_nulls("", name, member, &mut problems);
            }
        }
        problems
    }

    /// Prunes and fills in an object by the schema of the version that it is in.
    pub(crate) fn refresh(&self, object: &mut Value) {
        let versions = &self.definition.versions;
        if let Some(version) = versions.iter().find(|version| object["apiVersion"] == version.api_version) {
            version.schema().prune(object);
            version.schema().fill_defaults(object);
        }
    }

    /// Brings objects of any of the definition's versions to this one.
    pub(crate) async fn convert(&self, registry: &Registry, objects: &mut [Value]) -> ApiResult<()> {
        let version = self.version();
        let mut others: Vec<_> =
            objects.iter_mut().filter(|object| object["apiVersion"] != version.api_version).collect();
        if let Some(config) = self.definition.webhook.as_ref().filter(|_| !others.is_empty()) {
            webhook::convert(registry, config, &mut others, &version.api_version).await?;
        }
        for object in others {
            object.set("apiVersion", version.api_version.as_str());
            whole_numbers(object);
            version.schema().prune(object);
        }
        Ok(())
    }
}
