//! Finds what is wrong with a manifest before anything is written, and says on which line.
//!
//! The server has the last word on field names, since it may be newer than our table. Its verdict is asked for with
//! a dry run, and our table only finds the line and the name that was probably meant.

use serde_json::Value;

use super::definition::{self, Unknown};
use super::plan::Plan;
use super::{Batch, Options, Step, Validation};
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::schema::{Fault, Finding, conform};
use crate::ops::kube::DryRun;

impl Step {
    fn findings(&self) -> Vec<Finding> {
        self.schema().map(|of| conform(&mut self.manifest.object.clone(), of)).unwrap_or_default()
    }

    fn unknown(&self, Unknown { path, nearest }: Unknown) -> Error {
        let hint =
            nearest.map_or("remove it, or check its indentation".to_owned(), |name| format!("did you mean {name:?}?"));
        self.manifest.fault(&path, format!("unknown field {path:?} in {}", self.label())).hint(hint)
    }

    /// Puts the file and line before a server's refusal.
    pub(super) async fn explain(&self, kube: &Kube, error: Error) -> Error {
        if error.code.is_none() || error.reason == Reason::Unauthorized {
            return error;
        }
        if let Some(path) = error.message.split("unknown field \"").nth(1).and_then(|rest| rest.split('"').next()) {
            let nearest = self.nearest(kube, path).await;
            return Error { code: error.code, ..self.unknown(Unknown { path: path.to_owned(), nearest }) };
        }
        // A validation error begins with the field's path.
        let path = error.message.split_once(" is invalid: ").and_then(|(_, causes)| causes.split(": ").next());
        let origin = self.manifest.origin(path.unwrap_or_default());
        let hint = error.hint.clone().unwrap_or_else(|| {
            match error.reason {
                _ if error.message.contains("annotations: Too long") => "apply it with --server-side",
                _ if error.code == Some(415) => "leave out --server-side",
                _ if error.message.contains("immutable") => {
                    "undo that change, or have --force delete it and make it anew"
                }
                Reason::NotFound => "create that first, or add it to the files",
                Reason::Conflict => "remove metadata.resourceVersion, or with --server-side add --force-conflicts",
                _ => "correct the manifest",
            }
            .to_owned()
        });
        error.context(origin).hint(hint)
    }

    async fn nearest(&self, kube: &Kube, path: &str) -> Option<String> {
        if self.schema().is_some() {
            let finding = self.findings().into_iter().find(|finding| finding.field() == path)?;
            return if let Fault::Unknown { nearest } = finding.fault { nearest.map(str::to_owned) } else { None };
        }
        let definitions = Resource::builtin("apiextensions.k8s.io/v1", "CustomResourceDefinition", false);
        let name = self.target.resource().qualified(&self.target.resource().plural);
        let found = kube.get(&Collection::new(definitions, None), &name).await.ok()?;
        definition::unknown_field(&found, &self.manifest).filter(|unknown| unknown.path == path)?.nearest
    }
}

/// What needs no server: values of the wrong type, and the fields of a kind that the same files define.
pub(super) fn locally(step: &Step, definition: Option<&Value>, options: &Options) -> Result<()> {
    if let Some(finding) = step.findings().into_iter().find(|finding| matches!(finding.fault, Fault::Mismatch { .. })) {
        let needs_quotes = finding.fault == Fault::Mismatch { expected: "a string" };
        let hint = if needs_quotes { "put the value in quotes" } else { "correct its value" };
        return Err(step.manifest.fault(&finding.field(), finding.to_string()).hint(hint));
    }
    let strict = definition.filter(|_| options.validation == Validation::Strict);
    strict
        .and_then(|found| definition::unknown_field(found, &step.manifest))
        .map_or(Ok(()), |unknown| Err(step.unknown(unknown)))
}

impl Batch {
    /// Has the server try a step's write without storing it.
    pub(super) async fn rehearse(&self, step: &Step, plan: &Plan) -> Result<()> {
        let worthwhile = match self.options.dry_run {
            // A lone write is its own rehearsal.
            DryRun::None => self.steps.len() > 1 || self.options.accompanied,
            DryRun::Client => !step.findings().is_empty(),
            DryRun::Server => false,
        };
        if !worthwhile || self.options.validation == Validation::Ignore || step.defined_by.is_some() {
            return Ok(());
        }
        let Err(mut error) = self.try_out(step, plan).await else { return Ok(()) };
        if self.may_recreate(plan, &error) {
            return match self.check_fresh(step).await {
                Err(error) => Err(step.explain(&self.kube, error).await),
                Ok(()) => Ok(()),
            };
        }
        let lacks_namespace = error.reason == Reason::NotFound && error.message.contains("namespaces \"");
        if lacks_namespace && (step.namespace_by.is_some() || self.options.dry_run == DryRun::Client) {
            // Its own namespace is still to be made, and is not what makes an object valid.
            let mut moved = step.clone();
            moved.target.collection.namespace = Some("default".to_owned());
            match self.try_out(&moved, &Plan::first(&moved, &self.options)).await {
                Err(elsewhere) if is_about_the_object(&elsewhere) => error = elsewhere,
                _ => return Ok(()),
            }
        }
        // Other refusals may be cured by an earlier step: a service account, a quota, a role.
        let denied = error.reason == Reason::Forbidden && error.message.contains(" cannot ") && !self.grants_rights();
        let conflicts = error.reason == Reason::Conflict && self.options.server_side;
        if is_about_the_object(&error) || lacks_namespace || denied || conflicts || error.code.is_none() {
            return Err(step.explain(&self.kube, error).await);
        }
        Ok(())
    }

    pub(super) async fn try_out(&self, step: &Step, plan: &Plan) -> Result<()> {
        let Some(call) = plan.call(step, &self.options)? else { return Ok(()) };
        self.kube.send(&call.query("dryRun", "All")).await?.bytes().await.map(drop)
    }

    fn grants_rights(&self) -> bool {
        self.steps.iter().any(|step| step.target.resource().group == "rbac.authorization.k8s.io")
    }
}

/// Whether the object would be refused whatever else the cluster held.
fn is_about_the_object(error: &Error) -> bool {
    let says = |phrase| error.message.contains(phrase);
    let depends_on_others = says("ValidatingAdmissionPolicy") || says("already allocated") || says("admission webhook");
    error.reason == Reason::Invalid && !depends_on_others
}
