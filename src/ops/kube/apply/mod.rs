//! Makes the cluster match some manifests. Every one is checked before the first is written.

mod check;
pub(super) mod definition;
mod hand_over;
mod plan;
mod prune;
mod recreate;
mod removal;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use plan::Plan;
pub(crate) use plan::recording_itself;
pub(crate) use prune::Prune;
pub(crate) use removal::Removal;
use serde_json::Value;

use super::DryRun;
use super::targets::{self, Target};
use super::wait::{self, Goal};
use crate::client::Session;
use crate::client::kube::{Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::Manifest;
use crate::model::kube::schema;

const SIDE_BY_SIDE: usize = 8;
const ATTEMPTS: u32 = 6;
const DEFINITION_PATIENCE: Duration = Duration::from_secs(60);

/// What the server does about a field that it does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Validation {
    #[default]
    #[value(alias = "true")]
    Strict,
    Warn,
    #[value(alias = "false")]
    Ignore,
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) dry_run: DryRun,
    pub(crate) validation: Validation,
    pub(crate) server_side: bool,
    pub(crate) force_conflicts: bool,
    pub(crate) field_manager: Option<String>,
    /// Deletes an object that cannot be changed as wanted, and makes it anew.
    pub(crate) recreate: bool,
    pub(crate) removal: Removal,
    /// Other writes depend on these being right, so even a lone one is tried out first.
    pub(crate) accompanied: bool,
    /// For `diff`: always reads the live object, and leaves its last-applied annotation as it is.
    pub(crate) comparing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Created,
    Configured,
    Unchanged,
    ServerSide,
    Pruned,
}

impl Outcome {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Configured => "configured",
            Self::Unchanged => "unchanged",
            Self::ServerSide => "serverside-applied",
            Self::Pruned => "pruned",
        }
    }
}

pub(crate) struct Applied {
    pub(crate) resource: Arc<Resource>,
    pub(crate) outcome: Outcome,
    pub(crate) object: Value,
    /// What it was, if it existed and was read.
    pub(crate) before: Option<Value>,
}

#[derive(Clone)]
struct Step {
    manifest: Manifest,
    target: Target,
    /// The steps that make its kind and its namespace, where the same files do.
    defined_by: Option<usize>,
    namespace_by: Option<usize>,
}

impl Step {
    fn name(&self) -> &str {
        self.manifest.object.name()
    }

    fn label(&self) -> String {
        format!("{}/{}", self.target.resource().label(), self.name())
    }

    fn schema(&self) -> Option<&'static schema::Type> {
        schema::of_kind(self.manifest.api_version(), self.manifest.kind())
    }
}

pub(crate) struct Batch {
    kube: Arc<Kube>,
    options: Options,
    steps: Vec<Step>,
    plans: Vec<Option<Plan>>,
}

impl Batch {
    /// Checks the manifests and works out their writes, and changes nothing.
    pub(crate) async fn prepare(session: &Session, manifests: Vec<Manifest>, options: Options) -> Result<Self> {
        let mut steps = Vec::new();
        for manifest in &manifests {
            let mut definitions =
                manifests.iter().enumerate().filter(|(_, other)| other.kind() == "CustomResourceDefinition");
            let defined =
                definitions.find_map(|(at, other)| Some((at, definition::resource(&other.object, manifest)?)));
            let (defined_by, target) = match defined {
                Some((at, resource)) => (Some(at), targets::place(session, resource, manifest)?),
                None => (None, targets::of_manifest(session, manifest).await?),
            };
            let namespace = target.collection.namespace.as_deref();
            let namespace_by = manifests
                .iter()
                .position(|other| other.kind() == "Namespace" && Some(other.object.name()) == namespace);
            let step = Step { manifest: manifest.clone(), target, defined_by, namespace_by };
            check::locally(&step, defined_by.map(|at| &manifests[at].object), &options)?;
            steps.push(step);
        }
        let mut batch = Self { kube: session.kube()?, options, steps, plans: Vec::new() };
        let planning: Vec<_> = batch.steps.iter().map(|step| batch.plan(step)).collect();
        batch.plans = stream::iter(planning).buffered(SIDE_BY_SIDE).try_collect().await?;
        Ok(batch)
    }

    /// `None` leaves the plan until the steps before it are done.
    async fn plan(&self, step: &Step) -> Result<Option<Plan>> {
        if step.defined_by.is_some() {
            return Ok(None);
        }
        match Plan::make(&self.kube, step, &self.options).await {
            Ok(plan) => self.rehearse(step, &plan).await.map(|()| Some(plan)),
            Err(error) if error.reason == Reason::Forbidden && step.namespace_by.is_some() => Ok(None),
            Err(error) => Err(step.explain(&self.kube, error).await),
        }
    }

    /// Writes in the files' order, but a namespace or a definition before the first object that needs it.
    /// As in kubectl, a refusal does not stop the objects after it; an error from `report` does.
    pub(crate) async fn write(&mut self, report: &mut dyn FnMut(Result<Applied>) -> Result<()>) -> Result<()> {
        let (mut done, mut established, mut written) = (HashSet::new(), HashSet::new(), HashSet::new());
        let needs = self.steps.iter().enumerate().flat_map(|(at, step)| [step.namespace_by, step.defined_by, Some(at)]);
        for at in needs.flatten().filter(|at| done.insert(*at)) {
            let step = &self.steps[at];
            let given_before = !written.insert((step.label(), &step.target.collection.namespace));
            let plan = self.plans[at].take().filter(|_| !given_before);
            let applied = async {
                if let Some(definition) = step.defined_by.filter(|definition| !established.contains(definition)) {
                    self.await_definition(&self.steps[definition]).await?;
                    established.insert(definition);
                }
                self.carry_out(step, plan).await
            };
            match applied.await {
                Err(error) if matches!(error.reason, Reason::Unreachable | Reason::Unauthorized) => return Err(error),
                Err(error) => report(Err(step.explain(&self.kube, error).await))?,
                applied => report(applied)?,
            }
        }
        Ok(())
    }

    async fn await_definition(&self, definition: &Step) -> Result<()> {
        if self.options.dry_run != DryRun::None {
            return Ok(());
        }
        let (goals, deadline) = ([Goal::condition("Established", "True")], wait::deadline(DEFINITION_PATIENCE));
        wait::until(&self.kube, &definition.target, &goals, deadline, &mut |_| Ok(())).await
    }

    async fn carry_out(&self, step: &Step, mut planned: Option<Plan>) -> Result<Applied> {
        let (dry_run, mut attempt) = (self.options.dry_run, 1);
        let (plan, answer) = loop {
            let plan = match planned.take() {
                Some(plan) => plan,
                None => Plan::make(&self.kube, step, &self.options).await?,
            };
            let call = plan.call(step, &self.options)?.filter(|_| dry_run != DryRun::Client);
            let Some(call) = call else { break (plan, None) };
            let error = match self.kube.object(&call.query_if("dryRun", dry_run.parameter())).await {
                Ok(answer) => break (plan, Some(answer)),
                Err(error) => error,
            };
            if error.reason == Reason::NotFound
                && dry_run == DryRun::Server
                && step.namespace_by.or(step.defined_by).is_some()
            {
                self.kube
                    .warn(format!("{} was not checked: it needs an object that a dry run does not make", step.label()));
                break (plan, None);
            }
            if self.may_recreate(&plan, &error) {
                let answer = self.recreate(step).await?;
                break (plan, Some(answer));
            }
            if attempt == ATTEMPTS || !is_outdated(&plan, step, &error) {
                return Err(error);
            }
            tokio::time::sleep(Duration::from_millis(10 << attempt)).await;
            attempt += 1;
        };
        if step.target.resource().is_definition() {
            self.kube.forget_discovery();
        }
        let answer = match answer {
            Some(object) if self.options.server_side && dry_run == DryRun::None => {
                Some(self.take_over(step, &plan, object).await)
            }
            answer => answer,
        };
        let before = plan.live().cloned();
        let (outcome, object) = plan.outcome(step, answer);
        Ok(Applied { resource: step.target.resource().clone(), outcome, object, before })
    }
}

/// Whether the cluster changed after the plan was made, or has yet to serve a new kind.
fn is_outdated(plan: &Plan, step: &Step, error: &Error) -> bool {
    match (plan, error.reason) {
        (Plan::Create(_), Reason::AlreadyExists) | (Plan::Patch { .. }, Reason::NotFound | Reason::Conflict) => true,
        (_, reason) => reason == Reason::NotFound && step.defined_by.is_some(),
    }
}
