//! What decides whether and under which names a definition is served, read without its schemas.

use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::plane::apiserver::ApiResult;
use crate::plane::store::Entry;

/// The annotation that a definition in one of Kubernetes' own groups needs.
pub(crate) const APPROVAL: &str = "api-approved.kubernetes.io";

#[derive(Deserialize)]
pub(crate) struct Summary {
    pub(crate) metadata: ObjectMeta,
    pub(crate) spec: Spec,
    #[serde(default)]
    pub(crate) status: Status,
}

#[derive(Deserialize)]
pub(crate) struct Spec {
    pub(crate) group: String,
    pub(crate) names: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Status {
    pub(crate) accepted_names: Names,
    pub(crate) conditions: Vec<Value>,
}

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Names {
    pub(crate) plural: String,
    pub(crate) singular: String,
    pub(crate) short_names: Vec<String>,
    pub(crate) kind: String,
    pub(crate) list_kind: String,
    pub(crate) categories: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Approval {
    Given,
    /// The annotation says that there is none.
    Waived,
    Missing,
    Unreadable,
}

impl Summary {
    pub(crate) fn of(entry: &Entry) -> ApiResult<Arc<Self>> {
        crate::plane::apiserver::registry::stored::typed(entry)
    }

    pub(crate) fn is_established(&self) -> bool {
        self.status.conditions.iter().any(|found| found["type"] == "Established" && found["status"] == "True")
    }
}

impl Approval {
    /// `None` for a group that needs none.
    pub(crate) fn of(group: &str, annotation: Option<&str>) -> Option<Self> {
        let under =
            |domain| group.strip_suffix(domain).is_some_and(|rest: &str| rest.is_empty() || rest.ends_with('.'));
        (under("k8s.io") || under("kubernetes.io")).then(|| match annotation.unwrap_or_default() {
            "" => Self::Missing,
            text if text.starts_with("unapproved") => Self::Waived,
            text if url::Url::parse(text).is_ok_and(|link| link.has_host()) => Self::Given,
            _ => Self::Unreadable,
        })
    }
}
