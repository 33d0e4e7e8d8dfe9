//! From what a user types to a kind. The cluster's list is kept on disk, and fetched again whenever it lacks a name.

mod fetch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use aws_lc_rs::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use super::resource::split_api_version;
use super::{Kube, Resource};
use crate::client::config::kubeconfig::ClusterConfig;
use crate::error::{Error, Reason, Result};
use crate::home::Home;
use crate::model::text::nearest;
use crate::sys::files::{self, Keep};

const FORMAT: u32 = 1;
const KEPT_FOR: Duration = Duration::from_secs(6 * 3600);
/// A list this new is not fetched again for the next name that it lacks.
const FRESH_FOR: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
pub(crate) struct Catalog {
    format: u32,
    resources: Vec<Arc<Resource>>,
    /// Whether some API did not answer.
    #[serde(default)]
    partial: bool,
    #[serde(skip)]
    fetched: Option<Instant>,
}

impl Catalog {
    pub(crate) fn is_complete(&self) -> bool {
        !self.partial
    }

    /// Each kind once, in its preferred version.
    pub(crate) fn preferred(&self) -> Vec<Arc<Resource>> {
        let mut seen = std::collections::HashSet::new();
        self.resources.iter().filter(|resource| seen.insert((&resource.group, &resource.plural))).cloned().collect()
    }

    /// `word` is a plural, singular, kind or short name, perhaps followed by `.group` or `.version.group`.
    fn named(&self, word: &str) -> Option<Arc<Resource>> {
        let word = word.to_lowercase();
        let (name, place) = word.split_once('.').unwrap_or((&word, ""));
        let spelled =
            |found: &Resource| found.plural == name || found.singular == name || found.kind.eq_ignore_ascii_case(name);
        let shortened = |found: &Resource| found.short_names.iter().any(|short| short == name);
        let versioned = |found: &Resource| place.split_once('.') == Some((&found.version, &found.group));
        let grouped = |found: &Resource| found.group == place;
        let begun = |found: &Resource| found.group.starts_with(place);
        type Test<'a> = &'a dyn Fn(&Resource) -> bool;
        let places: &[Test] = if place.is_empty() { &[&begun] } else { &[&versioned, &grouped, &begun] };
        let mut tries = places.iter().flat_map(|place| [(place, &spelled as Test), (place, &shortened)]);
        tries.find_map(|(place, name)| self.resources.iter().find(|found| place(found) && name(found))).cloned()
    }

    /// The kind that `word` names, or the kinds of a category such as `all`.
    fn expand(&self, word: &str) -> Vec<Arc<Resource>> {
        if let Some(resource) = self.named(word) {
            return vec![resource];
        }
        self.preferred().into_iter().filter(|found| found.categories.iter().any(|name| name == word)).collect()
    }

    fn of_kind(&self, api_version: &str, kind: &str) -> Option<Arc<Resource>> {
        let (group, version) = split_api_version(api_version);
        self.resources.iter().find(|found| found.is(group, kind) && found.version == version).cloned()
    }

    fn no_type(&self, word: &str) -> Error {
        let name = word.split('.').next().unwrap_or_default();
        let known = self.resources.iter().flat_map(|found| [found.plural.as_str(), found.singular.as_str()]);
        let hint = match (name.trim_end_matches('s'), nearest(name, known).filter(|near| *near != word)) {
            (noun @ ("image" | "project" | "user"), _) => format!("for OpenStack's see `cairn {noun} --help`"),
            (_, Some(near)) => format!("did you mean {near:?}?"),
            (_, None) => "check the spelling, and that its CRD is installed".to_owned(),
        };
        Error::new(Reason::NotFound, format!("the server doesn't have a resource type {name:?}")).hint(hint)
    }

    fn no_kind(&self, api_version: &str, kind: &str) -> Error {
        let near = nearest(kind, self.resources.iter().map(|found| found.kind.as_str()));
        let hint = match self.resources.iter().find(|found| Some(found.kind.as_str()) == near) {
            Some(found) => format!("did you mean kind {:?} in {:?}?", found.kind, found.api_version()),
            None => "ensure CRDs are installed first".to_owned(),
        };
        Error::new(Reason::NotFound, format!("no matches for kind {kind:?} in version {api_version:?}")).hint(hint)
    }
}

pub(super) struct Discovery {
    file: PathBuf,
    known: tokio::sync::Mutex<Option<Arc<Catalog>>>,
}

impl Discovery {
    pub(super) fn new(home: &Home, config: &ClusterConfig) -> Self {
        // Throwaway clusters reuse addresses, but not authorities.
        let identity = [config.server.as_str().as_bytes(), config.tls.authorities.as_deref().unwrap_or_default()];
        let name = hex::encode(&digest(&SHA256, &identity.concat()).as_ref()[..16]);
        Self { file: home.cache.join("discovery").join(name + ".json"), known: tokio::sync::Mutex::default() }
    }

    fn stored(&self) -> Option<Arc<Catalog>> {
        let age = std::fs::metadata(&self.file).ok()?.modified().ok()?.elapsed().ok()?;
        let catalog: Catalog = serde_json::from_slice(&std::fs::read(&self.file).ok()?).ok()?;
        (age < KEPT_FOR && catalog.format == FORMAT).then(|| Arc::new(catalog))
    }
}

impl Kube {
    /// The kind that a word names, or the several kinds of a category. Never none.
    pub(crate) async fn resources(&self, word: &str) -> Result<Vec<Arc<Resource>>> {
        let catalog = self.catalog(&|catalog| !catalog.expand(word).is_empty()).await?;
        Some(catalog.expand(word)).filter(|found| !found.is_empty()).ok_or_else(|| catalog.no_type(word))
    }

    pub(crate) async fn resource(&self, word: &str) -> Result<Arc<Resource>> {
        let catalog = self.catalog(&|catalog| catalog.named(word).is_some()).await?;
        catalog.named(word).ok_or_else(|| catalog.no_type(word))
    }

    pub(crate) async fn resource_of(&self, api_version: &str, kind: &str) -> Result<Arc<Resource>> {
        let catalog = self.catalog(&|catalog| catalog.of_kind(api_version, kind).is_some()).await?;
        catalog.of_kind(api_version, kind).ok_or_else(|| catalog.no_kind(api_version, kind))
    }

    /// The stored list if `suffices` accepts it, or else the cluster's.
    pub(crate) async fn catalog(&self, suffices: &(dyn Fn(&Catalog) -> bool + Sync)) -> Result<Arc<Catalog>> {
        let mut known = self.discovery.known.lock().await;
        *known = known.take().or_else(|| self.discovery.stored());
        let fresh = |catalog: &Catalog| catalog.fetched.is_some_and(|time| time.elapsed() < FRESH_FOR);
        if let Some(catalog) = known.as_ref().filter(|catalog| fresh(catalog) || suffices(catalog)) {
            return Ok(catalog.clone());
        }
        let found = fetch::fetch(self).await?;
        for api_version in &found.unavailable {
            self.warn(format!("the API {api_version} is not answering, so its kinds are left out"));
        }
        let resources = found.resources.into_iter().map(Arc::new).collect();
        let catalog = Catalog {
            format: FORMAT,
            resources,
            partial: !found.unavailable.is_empty(),
            fetched: Some(Instant::now()),
        };
        let stored = serde_json::to_vec(&catalog).unwrap_or_default();
        if let Err(error) = files::write_private(&self.discovery.file, &stored, Keep::Cheaply) {
            self.user.debug(&error);
        }
        Ok(known.insert(Arc::new(catalog)).clone())
    }

    /// Makes the next command ask the cluster again.
    pub(crate) fn forget_discovery(&self) {
        if let Err(error) = files::remove(&self.discovery.file) {
            self.user.debug(&error);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_find_kinds_as_they_do_in_kubectl() {
        let short = |resource: Arc<Resource>, name: &str| {
            Arc::new(Resource { short_names: vec![name.to_owned()], ..Resource::clone(&resource) })
        };
        let resources = vec![
            short(Resource::builtin("v1", "Event", true), "ev"),
            Resource::builtin("events.k8s.io/v1", "Event", true),
            short(Resource::builtin("example.com/v2", "Gadget", true), "widget"),
            Resource::builtin("example.com/v1", "Gadget", true),
            Resource::builtin("example.com/v1", "Widget", true),
        ];
        let catalog = Catalog { format: FORMAT, resources, partial: false, fetched: None };
        for (word, found) in [
            ("ev", "v1 Event"),
            ("Event", "v1 Event"),
            ("events.v1.", "v1 Event"),
            ("events.events", "events.k8s.io/v1 Event"),
            ("gadgets.example.com", "example.com/v2 Gadget"),
            ("gadget.v1.example.com", "example.com/v1 Gadget"),
            ("widget", "example.com/v1 Widget"),
        ] {
            let resource = catalog.named(word).unwrap();
            assert_eq!(format!("{} {}", resource.api_version(), resource.kind), found, "{word}");
        }
        assert_eq!(catalog.named("gadgets.other"), None);
        assert_eq!(catalog.no_type("gadgte").hint.unwrap(), "did you mean \"gadget\"?");
    }
}
