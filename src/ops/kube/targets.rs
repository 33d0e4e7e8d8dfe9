//! From a command line's `TYPE NAME`, `TYPE/NAME` or `-f FILE` to the objects that it means.

use std::sync::Arc;

use serde_json::Value;

use crate::client::Session;
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::Manifest;
use crate::model::kube::selector::Selector;

/// One object, or all of a collection.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) collection: Collection,
    pub(crate) name: Option<String>,
}

impl Target {
    pub(crate) fn named(resource: Arc<Resource>, namespace: &str, name: &str) -> Self {
        Self { collection: Collection::new(resource, Some(namespace)), name: Some(name.to_owned()) }
    }

    pub(crate) fn resource(&self) -> &Arc<Resource> {
        &self.collection.resource
    }

    /// A collection that holds just what this means.
    pub(crate) fn narrowed(&self) -> Collection {
        self.name.iter().fold(self.collection.clone(), |collection, name| collection.only(name))
    }

    pub(crate) async fn objects(&self, kube: &Arc<Kube>) -> Result<Vec<Value>> {
        match &self.name {
            Some(name) => self.explain(kube, kube.get(&self.collection, name).await).await.map(|object| vec![object]),
            None => kube.list(&self.collection).await,
        }
    }

    /// Adds the next step to a failure to find it, and blames the namespace if that is what is missing.
    pub(crate) async fn explain<T>(&self, kube: &Kube, outcome: Result<T>) -> Result<T> {
        let error = match outcome {
            Err(error) if error.reason == Reason::NotFound && error.hint.is_none() && self.name.is_some() => error,
            outcome => return outcome,
        };
        let listing = format!("cairn get {}", self.resource().plural);
        let Some(namespace) = &self.collection.namespace else {
            return Err(error.hint(format!("list them with `{listing}`")));
        };
        Err(match kube.get(&Collection::new(Resource::builtin("v1", "Namespace", false), None), namespace).await {
            Err(missing) if missing.reason == Reason::NotFound => missing.hint("list them with `cairn get namespaces`"),
            _ => error.hint(format!("list them with `{listing} -n {namespace}`")),
        })
    }
}

/// What narrows a type that is given without names.
#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) labels: Option<String>,
    pub(crate) fields: Option<String>,
    pub(crate) all_namespaces: bool,
}

impl Scope {
    pub(crate) fn has_selector(&self) -> bool {
        self.labels.is_some() || self.fields.is_some()
    }
}

/// The targets of `TYPE[,TYPE...] [NAME...]` or of `TYPE/NAME...`.
pub(crate) async fn of_words(kube: &Kube, words: &[String], scope: &Scope) -> Result<Vec<Target>> {
    of_types(kube, split_words(words)?, scope).await
}

pub(crate) async fn of_types(kube: &Kube, types: Vec<(&str, Vec<&str>)>, scope: &Scope) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    for (word, names) in types {
        if !names.is_empty() && scope.has_selector() {
            return Err(
                Error::usage("name cannot be provided when a selector is specified").hint("give one or the other")
            );
        }
        for resource in kube.resources(word).await? {
            if !names.is_empty() && scope.all_namespaces && resource.namespaced {
                return Err(Error::usage("a resource cannot be retrieved by name across all namespaces")
                    .hint(format!("use -n, or --field-selector metadata.name={}", names[0])));
            }
            let whole = Collection::new(resource, (!scope.all_namespaces).then_some(&kube.namespace));
            let collection = Collection { labels: scope.labels.clone(), fields: scope.fields.clone(), ..whole };
            let target =
                |name: Option<&&str>| Target { collection: collection.clone(), name: name.map(ToString::to_string) };
            if !names.is_empty() {
                targets.extend(names.iter().map(Some).map(target));
            } else if !targets.iter().any(|earlier: &Target| *earlier.resource() == collection.resource) {
                targets.push(target(None));
            }
        }
    }
    Ok(targets)
}

/// Each type, with the names that go with it.
pub(crate) fn split_words(words: &[String]) -> Result<Vec<(&str, Vec<&str>)>> {
    let forms = "write TYPE NAME... or TYPE/NAME..., as in `pods web` or `pod/web`";
    if words.iter().any(|word| word.contains('/')) {
        let pairs = words.iter().map(|word| match word.split_once('/') {
            Some((kind, name)) if !kind.is_empty() && !name.is_empty() && !name.contains('/') => Ok((kind, vec![name])),
            _ => {
                Err(Error::usage(format!("{word:?} is not in TYPE/NAME form, as all must be when one is")).hint(forms))
            }
        });
        return pairs.collect();
    }
    let kinds = words.first().into_iter().flat_map(|kinds| kinds.split(',')).filter(|kind| !kind.is_empty());
    let split: Vec<_> = kinds.map(|kind| (kind, words[1..].iter().map(String::as_str).collect())).collect();
    if split.is_empty() { Err(Error::usage("you must specify the type of resource").hint(forms)) } else { Ok(split) }
}

/// The manifests whose labels a selector admits.
pub(crate) fn selected(mut manifests: Vec<Manifest>, labels: Option<&str>) -> Result<Vec<Manifest>> {
    if let Some(labels) = labels {
        let selector: Selector =
            labels.parse().map_err(|problem| Error::invalid(format!("bad selector {labels:?}: {problem}")))?;
        manifests.retain(|manifest| selector.matches(Some(&manifest.object["metadata"]["labels"].texts())));
    }
    Ok(manifests)
}

pub(crate) async fn of_manifest(session: &Session, manifest: &Manifest) -> Result<Target> {
    if crate::ops::cloud::is_for_the_cloud(manifest) {
        return Err(manifest.fault("kind", "this command does not take OpenStack's kinds").hint("use `cairn apply`"));
    }
    let found = session.kube()?.resource_of(manifest.api_version(), manifest.kind()).await;
    let at_kind =
        |error: Error| if error.reason == Reason::NotFound { error.context(manifest.origin("kind")) } else { error };
    place(session, found.map_err(at_kind)?, manifest)
}

/// Where a manifest's object lives, once its kind is known.
pub(crate) fn place(session: &Session, resource: Arc<Resource>, manifest: &Manifest) -> Result<Target> {
    let (kube, metadata) = (session.kube()?, &manifest.object["metadata"]);
    let is_not_text = |field: &&str| !metadata[field].is_null() && !metadata[field].is_string();
    if let Some(path) = ["name", "namespace"].into_iter().find(is_not_text).map(|field| format!("metadata.{field}")) {
        return Err(manifest.fault(&path, format!("{path} must be a string")).hint("put it in quotes"));
    }
    let (name, own) = (manifest.object.name(), manifest.object.namespace());
    if name.is_empty() {
        let hint = if metadata["generateName"].is_null() {
            "give it a name"
        } else {
            "generateName cannot stand in for it here"
        };
        return Err(manifest.fault("metadata", format!("this {} has no metadata.name", manifest.kind())).hint(hint));
    }
    let flag = session.selection.namespace.as_deref().unwrap_or_default();
    if resource.namespaced && !own.is_empty() && !flag.is_empty() && own != flag {
        let problem = format!("the namespace from the provided object {own:?} does not match the namespace {flag:?}");
        return Err(manifest.fault("metadata.namespace", problem).hint(format!("pass -n {own}, or no -n")));
    }
    let target = Target::named(resource, if own.is_empty() { &kube.namespace } else { own }, name);
    target.collection.path_of(name).map_err(|error| error.context(manifest.origin("metadata.name")))?;
    Ok(target)
}
