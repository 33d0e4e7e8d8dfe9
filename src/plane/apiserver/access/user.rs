//! A user, as Kubernetes knows one: by what their credential says, and by nothing stored.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::kube::names;

const ANONYMOUS: &str = "system:anonymous";
const AUTHENTICATED: &str = "system:authenticated";
const UNAUTHENTICATED: &str = "system:unauthenticated";
const ACCOUNT_PREFIX: &str = "system:serviceaccount:";

#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct User {
    #[serde(rename = "username")]
    pub(crate) name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) uid: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) groups: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) extra: BTreeMap<String, Vec<String>>,
}

impl User {
    pub(crate) fn anonymous() -> Self {
        Self::new(ANONYMOUS.to_owned(), Vec::new())
    }

    /// Adds the group that says whether the user is known.
    pub(crate) fn new(name: String, mut groups: Vec<String>) -> Self {
        let implied = if name == ANONYMOUS { UNAUTHENTICATED } else { AUTHENTICATED };
        if !groups.iter().any(|group| group == implied || group == UNAUTHENTICATED) {
            groups.push(implied.to_owned());
        }
        Self { name, groups, ..Self::default() }
    }

    pub(crate) fn service_account(namespace: &str, name: &str) -> Self {
        let groups = vec!["system:serviceaccounts".to_owned(), format!("system:serviceaccounts:{namespace}")];
        Self::new(Self::account_name(namespace, name), groups)
    }

    pub(crate) fn account_name(namespace: &str, name: &str) -> String {
        format!("{ACCOUNT_PREFIX}{namespace}:{name}")
    }

    /// The namespace and name of the service account that `name` stands for.
    pub(crate) fn account_of(name: &str) -> Option<(&str, &str)> {
        let (namespace, name) = name.strip_prefix(ACCOUNT_PREFIX)?.split_once(':')?;
        names::dns_label(namespace).and(names::dns_subdomain(name)).is_ok().then_some((namespace, name))
    }

    /// Adds an extra under `authentication.kubernetes.io/`, where upstream describes a credential.
    pub(crate) fn note_credential(&mut self, key: &str, value: String) {
        self.extra.insert(format!("authentication.kubernetes.io/{key}"), vec![value]);
    }

    /// The API's `UserInfo`.
    pub(crate) fn user_info(&self) -> Value {
        json!(self)
    }
}
