//! The kinds that a cluster serves, and the paths of their objects.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::call::{Call, segment};
use crate::error::Result;

/// One kind in one version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Resource {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) kind: String,
    pub(crate) plural: String,
    pub(crate) singular: String,
    pub(crate) namespaced: bool,
    pub(crate) short_names: Vec<String>,
    pub(crate) categories: Vec<String>,
    pub(crate) verbs: Vec<String>,
}

impl Resource {
    /// A kind that every cluster has, so that discovery need not be asked.
    pub(crate) fn builtin(api_version: &str, kind: &str, namespaced: bool) -> Arc<Self> {
        let (group, version) = split_api_version(api_version);
        let singular = kind.to_lowercase();
        let (group, version, kind) = (group.to_owned(), version.to_owned(), kind.to_owned());
        Arc::new(Self { group, version, kind, plural: format!("{singular}s"), singular, namespaced, ..Self::default() })
    }

    pub(crate) fn pods() -> Arc<Self> {
        Self::builtin("v1", "Pod", true)
    }

    pub(crate) fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.clone() } else { format!("{}/{}", self.group, self.version) }
    }

    pub(crate) fn is(&self, group: &str, kind: &str) -> bool {
        self.group == group && self.kind == kind
    }

    pub(crate) fn is_definition(&self) -> bool {
        self.is("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    /// As kubectl names a kind before a slash: `pod`, `deployment.apps`.
    pub(crate) fn label(&self) -> String {
        self.qualified(&self.kind.to_lowercase())
    }

    pub(crate) fn qualified(&self, name: &str) -> String {
        if self.group.is_empty() { name.to_owned() } else { format!("{name}.{}", self.group) }
    }
}

/// The group, which is empty for the core API, and the version.
pub(crate) fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// The objects of one kind, in one namespace or all, that pass some selectors.
#[derive(Clone, Debug)]
pub(crate) struct Collection {
    pub(crate) resource: Arc<Resource>,
    /// `None` for every namespace, and for a kind that has none.
    pub(crate) namespace: Option<String>,
    pub(crate) labels: Option<String>,
    pub(crate) fields: Option<String>,
}

impl Collection {
    pub(crate) fn new(resource: Arc<Resource>, namespace: Option<&str>) -> Self {
        let namespace = namespace.filter(|name| resource.namespaced && !name.is_empty()).map(str::to_owned);
        Self { resource, namespace, labels: None, fields: None }
    }

    pub(crate) fn with_labels(self, selector: String) -> Self {
        Self { labels: Some(selector), ..self }
    }

    pub(crate) fn with_field(self, field: &str, value: &str) -> Self {
        let term = format!("{field}={}", value.replace('\\', r"\\").replace(',', r"\,").replace('=', r"\="));
        Self { fields: Some(self.fields.map_or(term.clone(), |earlier| format!("{earlier},{term}"))), ..self }
    }

    /// Narrows it to one name, which is how a single object is watched.
    pub(crate) fn only(self, name: &str) -> Self {
        self.with_field("metadata.name", name)
    }

    pub(crate) fn path(&self) -> Result<String> {
        let Resource { group, version, plural, .. } = &*self.resource;
        let root = if group.is_empty() { "/api".to_owned() } else { format!("/apis/{}", segment("group", group)?) };
        let within = self.namespace.as_ref().map(|name| segment("namespace", name)).transpose()?;
        let within = within.map(|name| format!("/namespaces/{name}")).unwrap_or_default();
        Ok(format!("{root}/{}{within}/{}", segment("version", version)?, segment("resource", plural)?))
    }

    pub(crate) fn path_of(&self, name: &str) -> Result<String> {
        Ok(format!("{}/{}", self.path()?, segment("resource name", name)?))
    }

    pub(crate) fn list(&self) -> Result<Call> {
        let call = Call::get(self.path()?).query_if("labelSelector", self.labels.as_ref());
        Ok(call.query_if("fieldSelector", self.fields.as_ref()))
    }

    pub(crate) fn get_part(&self, name: &str, subresource: &str) -> Result<Call> {
        Ok(Call::get(format!("{}/{}", self.path_of(name)?, segment("subresource", subresource)?)))
    }

    pub(crate) fn get(&self, name: &str) -> Result<Call> {
        self.path_of(name).map(Call::get)
    }
}
