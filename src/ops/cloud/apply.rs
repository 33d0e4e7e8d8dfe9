//! Makes the cloud match some manifests. Every one is checked before the first is written.

use std::sync::Arc;

use reqwest::Method;
use serde_json::{Map, Value, json};

use super::plan::Plan;
use super::{Api, Wanted, assignment, image};
use crate::client::Session;
use crate::client::identity::{Call, Cloud, Kind as Keystone, id_of};
use crate::client::image::Image;
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::manifest::Manifest;
use crate::model::secret::Secret;
use crate::ops::image::{NewImage, Route, Source, create, fill};
use crate::ops::kube::apply::{Applied, Outcome};
use crate::output::progress::Progress;
use crate::sys::process;

struct Step {
    plan: Plan,
    password: Option<Secret>,
    source: Option<Source>,
}

pub(crate) struct Batch {
    cloud: Arc<Cloud>,
    progress: Progress,
    wanted: Vec<Wanted>,
    steps: Vec<Step>,
}

impl Batch {
    /// Changes nothing.
    pub(crate) async fn prepare(session: &Session, manifests: Vec<Manifest>, progress: Progress) -> Result<Self> {
        let wanted = in_order(manifests.into_iter().map(Wanted::parse).collect::<Result<_>>()?)?;
        let (cloud, mut steps) = (session.cloud()?, Vec::new());
        for one in &wanted {
            let at_file = |error: Error| error.context(one.manifest.origin("spec.file"));
            let mut source = one.data_file()?.map(|path| Source::file(&path)).transpose().map_err(at_file)?;
            let (password, plan) = (one.password(&session.env)?, Plan::make(&cloud, one, &wanted, true).await?);
            plan.changes(one)?;
            if let Some((live, source)) = plan.live.clone().zip(source.as_mut()) {
                image::compare(&Image(live), source, progress).await.map_err(at_file)?;
            }
            steps.push(Step { plan, password, source });
        }
        Ok(Self { cloud, progress, wanted, steps })
    }

    /// What a write would do. Neither service has dry runs, and a password cannot be compared without a login.
    pub(crate) fn foresee(&self) -> impl Iterator<Item = Applied> {
        self.wanted.iter().zip(&self.steps).map(|(wanted, step)| {
            let (before, object) = (step.plan.before(wanted), step.plan.after(wanted));
            let outcome = match &before {
                None => Outcome::Created,
                Some(before) if *before == object => Outcome::Unchanged,
                Some(_) => Outcome::Configured,
            };
            Applied { resource: wanted.kind.resource(), outcome, object, before }
        })
    }

    /// A refusal does not stop the objects after it; an error from `report` does.
    pub(crate) async fn write(mut self, report: &mut dyn FnMut(Result<Applied>) -> Result<()>) -> Result<()> {
        let mut stop = std::pin::pin!(process::stop_requested()?);
        for (wanted, mut step) in self.wanted.iter().zip(std::mem::take(&mut self.steps)) {
            let applied = async {
                // What it names may have been made since.
                step.plan = process::unless(&mut stop, Plan::make(&self.cloud, wanted, &self.wanted, false)).await?;
                let before = step.plan.before(wanted);
                let written = self.carry_out(wanted, step, &mut stop).await;
                let (outcome, wire) = written.map_err(|error| error.context(wanted.manifest.origin("")))?;
                let mut object = wanted.kind.object(&wire);
                object["metadata"].set("name", wanted.name.as_str());
                Ok(Applied { resource: wanted.kind.resource(), outcome, object, before })
            };
            report(applied.await)?;
        }
        Ok(())
    }

    async fn carry_out(&self, wanted: &Wanted, step: Step, stop: impl Future<Output = ()>) -> Result<(Outcome, Value)> {
        let changes = step.plan.changes(wanted)?;
        match (wanted.kind.api, step.plan.live.clone()) {
            (Api::Keystone(kind), None) => {
                let mut body = step.plan.wire;
                body.set("name", wanted.name.as_str());
                body.set("password", step.password.as_ref().map(Secret::expose));
                let call = Call::identity(Method::POST, &[kind.many]).json(&json!({kind.one: body}));
                Ok((Outcome::Created, self.cloud.object(kind, &call).await?))
            }
            (Api::Keystone(kind), Some(live)) => self.update(kind, live, changes, step.password).await,
            (Api::Assignment, None) => {
                assignment::change(&self.cloud, Method::PUT, &step.plan.wire).await?;
                Ok((Outcome::Created, step.plan.wire))
            }
            (Api::Assignment, Some(live)) => Ok((Outcome::Unchanged, live)),
            (Api::Image, None) => {
                let mut new = NewImage::new(&wanted.name, step.source);
                new.fields.extend(step.plan.wire.as_object().cloned().unwrap_or_default());
                let made = create(self.cloud.images(), new, self.progress, stop).await?;
                Ok((Outcome::Created, made.0))
            }
            (Api::Image, Some(live)) => {
                process::unless(stop, self.update_image(Image(live), changes, step.source)).await
            }
        }
    }

    async fn update(
        &self,
        kind: Keystone,
        mut live: Value,
        changes: Map<String, Value>,
        password: Option<Secret>,
    ) -> Result<(Outcome, Value)> {
        let (id, mut outcome) = (id_of(&live).to_owned(), Outcome::Unchanged);
        let patch = |body: Value| Call::identity(Method::PATCH, &[kind.many, &id]).json(&json!({kind.one: body}));
        if !changes.is_empty() {
            (outcome, live) = (Outcome::Configured, self.cloud.object(kind, &patch(changes.into())).await?);
        }
        // Setting the same password again would end the user's tokens. A disabled user's cannot be tried.
        if let Some(password) = password.filter(|_| live["enabled"] != false)
            && !self.cloud.accepts_password(&id, &password).await?
        {
            (outcome, live) =
                (Outcome::Configured, self.cloud.object(kind, &patch(json!({"password": password}))).await?);
        }
        Ok((outcome, live))
    }

    async fn update_image(
        &self,
        mut image: Image,
        mut changes: Map<String, Value>,
        source: Option<Source>,
    ) -> Result<(Outcome, Value)> {
        let (images, mut outcome) = (self.cloud.images(), Outcome::Unchanged);
        let source = source.filter(|_| image.status() == "queued");
        if let Some(source) = &source {
            // It was made with no data, so its format was a guess.
            changes.entry("disk_format").or_insert(source.format().into());
        }
        if !changes.is_empty() {
            let changes = changes.into_iter().map(|(key, value)| (key, Some(value))).collect();
            (outcome, image) = (Outcome::Configured, images.update(&image, changes).await?);
        }
        if let Some(mut source) = source {
            image = fill(images, &image, &mut source, &Route::Upload { store: None }, self.progress).await?;
        }
        Ok((outcome, image.0))
    }
}

/// By kind, and a project after its parent.
pub(super) fn in_order(all: Vec<Wanted>) -> Result<Vec<Wanted>> {
    let identity = |one: &Wanted| {
        let places =
            ["domain", "project", "projectDomain", "userDomain", "groupDomain"].map(|key| one.spec(key).clone());
        (one.label(), places)
    };
    let parent =
        |one: &Wanted| all.iter().find(|other| other.kind.api == one.kind.api && *one.spec("parent") == *other.name);
    let mut ranks = Vec::new();
    for (at, one) in all.iter().enumerate() {
        if let Some(twin) = all[..at].iter().find(|earlier| identity(earlier) == identity(one)) {
            let problem = format!("{} is also at {}", one.label(), twin.manifest.origin(""));
            return Err(
                Error { reason: Reason::Conflict, ..one.manifest.fault("", problem) }.hint("keep one of the two")
            );
        }
        let depth = std::iter::successors(parent(one), |above| parent(above)).take(all.len()).count();
        if depth == all.len() {
            return Err(one.manifest.fault("spec.parent", "the parents go round in a circle").hint("remove one"));
        }
        ranks.push((one.kind.rank(), depth));
    }
    let mut ranked: Vec<_> = ranks.into_iter().zip(all).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    Ok(ranked.into_iter().map(|(_, one)| one).collect())
}
