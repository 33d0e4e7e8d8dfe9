//! Manifests that are written whole, by `create` and `replace`: where each goes, and in what order.

use std::time::Duration;

use serde_json::Value;

use super::DryRun;
use super::apply::{Validation, definition, recording_itself};
use super::targets::{self, Target};
use super::wait::{self, Goal};
use super::write::{Found, Write};
use crate::client::Session;
use crate::client::kube::{Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit as _;
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::Manifest;
use crate::model::kube::schema::{self, Fault, Finding, conform};
use crate::model::kube::three_way::LAST_APPLIED;

const DEFINITION_PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Placed {
    /// With the namespace that it goes to.
    pub(crate) found: Found,
    manifest: Manifest,
    /// The name of its CRD, where the same files hold that.
    definition: Option<String>,
}

/// In the files' order, but a namespace or a CRD before the first object that needs it. An object of a kind that
/// nobody knows is an error of its own; any other fault fails all.
pub(crate) async fn place_all(session: &Session, manifests: &[Manifest], record: bool) -> Result<Vec<Result<Placed>>> {
    let (mut placed, mut order) = (Vec::new(), Vec::new());
    for (at, manifest) in manifests.iter().enumerate() {
        let defined = |(at, other): (usize, &Manifest)| Some((at, definition::resource(&other.object, manifest)?));
        let defined = manifests.iter().enumerate().find_map(defined);
        let mut named = manifest.clone();
        if let Some(metadata) = named.object.get_mut("metadata").filter(|all| all["generateName"].is_string()) {
            metadata.default_to("name", "generated");
        }
        let target = match &defined {
            Some((_, resource)) => targets::place(session, resource.clone(), &named),
            None => targets::of_manifest(session, &named).await,
        };
        if let Some(error) = target.as_ref().err().filter(|error| error.reason != Reason::NotFound) {
            return Err(error.clone());
        }
        let namespace = target.as_ref().ok().and_then(|target| target.collection.namespace.as_deref());
        order.extend(manifests.iter().position(|it| it.kind() == "Namespace" && Some(it.object.name()) == namespace));
        order.extend(defined.iter().map(|(at, _)| *at).chain([at]));
        let definition = defined.map(|(at, _)| manifests[at].object.name().to_owned());
        placed.push(Some(target.map(|target| Placed::new(manifest, &target, definition, record))));
    }
    Ok(order.into_iter().filter_map(|at| placed[at].take()).collect())
}

impl Placed {
    fn new(manifest: &Manifest, target: &Target, definition: Option<String>, record: bool) -> Self {
        let mut object = manifest.object.clone();
        object["metadata"].set("namespace", target.collection.namespace.clone());
        if record || !object["metadata"]["annotations"][LAST_APPLIED].is_null() {
            object = recording_itself(object);
        }
        Self { found: Found::new(target.resource().clone(), object), manifest: manifest.clone(), definition }
    }

    fn findings(&self) -> Vec<Finding> {
        let of = schema::of_kind(self.manifest.api_version(), self.manifest.kind());
        of.map(|of| conform(&mut self.found.object.clone(), of)).unwrap_or_default()
    }

    /// Finds a misspelt field before anything is written. The server may be newer than our table, so it is asked.
    pub(crate) async fn check(&self, kube: &Kube, write: &Write) -> Result<()> {
        if write.validation != Some(Validation::Strict) || self.findings().is_empty() {
            return Ok(());
        }
        self.rehearse(kube, write).await.or_else(|error| if error.code == Some(400) { Err(error) } else { Ok(()) })
    }

    /// Whether the server would find it valid as a new object.
    pub(crate) async fn rehearse(&self, kube: &Kube, write: &Write) -> Result<()> {
        let dry = Write { dry_run: DryRun::Server, ..write.clone() };
        match dry.create(kube, &self.found.collection(), &self.found.object).await {
            // The object that it is to replace still holds its address and ports.
            Err(error) if error.reason == Reason::Invalid && !error.message.contains("already allocated") => {
                Err(self.explain(error))
            }
            _ => Ok(()),
        }
    }

    pub(crate) async fn create(&self, session: &Session, write: &Write) -> Result<Value> {
        let kube = session.kube()?;
        if let Some(name) = self.definition.as_ref().filter(|_| write.dry_run == DryRun::None) {
            let kind = Resource::builtin("apiextensions.k8s.io/v1", "CustomResourceDefinition", false);
            let (goals, deadline) = ([Goal::condition("Established", "True")], wait::deadline(DEFINITION_PATIENCE));
            wait::until(&kube, &Target::named(kind, "", name), &goals, deadline, &mut |_| Ok(())).await?;
        }
        write.create(&kube, &self.found.collection(), &self.found.object).await.map_err(|error| self.explain(error))
    }

    /// Without a resourceVersion in the manifest, whatever is there is overwritten.
    pub(crate) async fn replace(&self, kube: &Kube, subresource: Option<&str>, write: &Write) -> Result<Value> {
        let mut found = Found { subresource: subresource.map(str::to_owned), ..self.found.clone() };
        let is_pinned = !found.object["metadata"]["resourceVersion"].is_null() || write.dry_run == DryRun::Client;
        let mut attempts = 0..if is_pinned { 0 } else { 4 };
        loop {
            if !is_pinned {
                let live = match kube.get(&found.collection(), found.object.name()).await {
                    // Some kinds are created by a replacement, which is the server's to say.
                    Err(error) if error.reason == Reason::NotFound => Value::Null,
                    live => live?,
                };
                found.object["metadata"].set("resourceVersion", live["metadata"]["resourceVersion"].clone());
            }
            match write.replace(kube, &found).await {
                Err(error) if error.reason == Reason::Conflict && attempts.next().is_some() => {}
                outcome => return outcome.map_err(|error| self.explain(error)),
            }
        }
    }

    /// Points to the line that a refusal is about.
    fn explain(&self, error: Error) -> Error {
        if error.reason != Reason::Invalid {
            return error;
        }
        let is_meant = |finding: &Finding| error.code == Some(400) && error.message.contains(&finding.field());
        let invalid = error.message.split_once(" is invalid: ").and_then(|(_, causes)| causes.split(": ").next());
        let hint = match self.findings().into_iter().find(is_meant) {
            Some(finding @ Finding { fault: Fault::Unknown { nearest: Some(name) }, .. }) => {
                format!("at {}, did you mean {name:?}?", self.manifest.origin(&finding.field()))
            }
            Some(finding) => format!("correct {}", self.manifest.origin(&finding.field())),
            None => format!("correct {}", self.manifest.origin(invalid.unwrap_or_default())),
        };
        error.hint(hint)
    }
}
