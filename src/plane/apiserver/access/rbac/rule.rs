//! One rule of a role.

use serde::{Deserialize, Serialize};

use crate::plane::apiserver::access::Attributes;

const ANY: &str = "*";

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Rule {
    pub(crate) verbs: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) api_groups: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) resources: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) resource_names: Vec<String>,
    #[serde(rename = "nonResourceURLs", skip_serializing_if = "Vec::is_empty")]
    pub(crate) urls: Vec<String>,
}

/// The smallest right that a rule can give. A wildcard in it stands for itself.
pub(super) struct Atom<'a> {
    pub(super) attributes: Attributes<'a>,
    /// Whether it is for `attributes.name` alone.
    pub(super) named: bool,
}

impl Rule {
    pub(crate) fn everything() -> [Self; 2] {
        let any = || vec![ANY.to_owned()];
        [
            Self { verbs: any(), api_groups: any(), resources: any(), ..Self::default() },
            Self { verbs: any(), urls: any(), ..Self::default() },
        ]
    }

    pub(crate) fn allows(&self, asked: &Attributes<'_>) -> bool {
        let lists = |list: &[String], wanted: &str| list.iter().any(|item| item == ANY || item == wanted);
        if !lists(&self.verbs, asked.verb) {
            return false;
        }
        if let Some(path) = asked.path {
            let leads_to = |url: &str| url.ends_with('*') && path.starts_with(url.trim_end_matches('*'));
            return self.urls.iter().any(|url| url == path || leads_to(url));
        }
        let is_asked = |listed: &String| match listed.split_once('/') {
            _ if asked.subresource.is_empty() => listed == asked.resource,
            Some((resource, below)) => (resource == asked.resource || resource == ANY) && below == asked.subresource,
            None => false,
        };
        lists(&self.api_groups, asked.group)
            && self.resources.iter().any(|listed| listed == ANY || is_asked(listed))
            && (self.resource_names.is_empty() || self.resource_names.iter().any(|name| name == asked.name))
    }

    pub(super) fn atoms(&self) -> impl Iterator<Item = Atom<'_>> {
        let named = !self.resource_names.is_empty();
        let names = move || self.resource_names.iter().map(String::as_str).chain((!named).then_some(""));
        let resources = self.api_groups.iter().flat_map(move |group| {
            self.resources.iter().flat_map(move |whole| {
                let split = whole.split_once('/').filter(|(_, below)| !below.is_empty());
                let (resource, subresource) = split.unwrap_or((whole, ""));
                names().map(move |name| Attributes { group, resource, subresource, name, ..Attributes::default() })
            })
        });
        let urls = self.urls.iter().map(|url| Attributes { path: Some(url), ..Attributes::default() });
        resources.chain(urls).flat_map(move |on| {
            self.verbs.iter().map(move |verb| Atom { attributes: Attributes { verb, ..on }, named })
        })
    }
}

impl Atom<'_> {
    pub(super) fn is_among(&self, held: &[Rule]) -> bool {
        held.iter().any(|rule| (self.named || rule.resource_names.is_empty()) && rule.allows(&self.attributes))
    }
}
