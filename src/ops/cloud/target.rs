//! The OpenStack objects that a verb is about: reading them, deleting them and waiting for them.

use std::sync::Arc;
use std::time::Duration;

use reqwest::Method;
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::apply::in_order;
use super::plan::Plan;
use super::{Api, Kind, Wanted, assignment};
use crate::client::identity::{Call, Cloud, Kind as Keystone};
use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::Manifest;
use crate::ops::kube::wait::{self, Goal};

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

pub(crate) struct Target {
    pub(crate) kind: &'static Kind,
    pub(crate) choice: Choice,
}

pub(crate) enum Choice {
    All,
    /// By name or ID.
    Named(String),
    /// One of the manifests of some files.
    Declared(Arc<[Wanted]>, usize),
}

impl Kind {
    pub(crate) async fn list(&self, cloud: &Cloud) -> Result<Vec<Value>> {
        let found = match self.api {
            Api::Image => cloud.images().list(&Vec::new(), None).await?.into_iter().map(|image| image.0).collect(),
            Api::Assignment => assignment::list(cloud, None).await?,
            Api::Keystone(kind) => match cloud.list(kind, &Call::identity(Method::GET, &[kind.many])).await {
                Err(error) if error.code == Some(403) && kind == Keystone::PROJECT => {
                    cloud.list(kind, &Call::identity(Method::GET, &["auth", kind.many])).await?
                }
                listed => listed?,
            },
        };
        let mut objects: Vec<_> = found.iter().map(|wire| self.object(wire)).collect();
        objects.sort_by(|a, b| a.name().cmp(b.name()));
        Ok(objects)
    }

    /// `object` is one that a target gave.
    pub(crate) async fn delete(&self, cloud: &Cloud, object: &Value) -> Result<()> {
        let id = object["metadata"]["uid"].text();
        let deleted = match self.api {
            Api::Image => cloud.images().delete(id).await,
            Api::Assignment => assignment::change(cloud, Method::DELETE, &object["spec"]).await,
            Api::Keystone(kind) => cloud.send(&Call::identity(Method::DELETE, &[kind.many, id])).await.map(drop),
        };
        deleted.map_err(|error| match (error.code, self.name) {
            (Some(403), "Domain") if object["spec"]["enabled"] == true => {
                error.hint(format!("run `cairn domain set --disable {id}` first"))
            }
            (Some(403), _) if object["spec"]["protected"] == true => {
                error.hint(format!("run `cairn image set --unprotected {id}` first"))
            }
            _ => error,
        })
    }
}

impl Target {
    /// In the order of creation.
    pub(crate) fn of_manifests(manifests: Vec<Manifest>) -> Result<Vec<Self>> {
        let all: Arc<[Wanted]> = in_order(manifests.into_iter().map(Wanted::parse).collect::<Result<_>>()?)?.into();
        Ok(all
            .iter()
            .enumerate()
            .map(|(at, one)| Self { kind: one.kind, choice: Choice::Declared(all.clone(), at) })
            .collect())
    }

    pub(crate) fn name(&self) -> Option<&str> {
        match &self.choice {
            Choice::All => None,
            Choice::Named(name) => Some(name),
            Choice::Declared(all, at) => Some(&all[*at].name),
        }
    }

    pub(crate) async fn objects(&self, cloud: &Cloud) -> Result<Vec<Value>> {
        let found = match (&self.choice, self.kind.api) {
            (Choice::All, _) => return self.kind.list(cloud).await,
            (Choice::Named(name), Api::Image) => Some(cloud.images().find(name).await?.0),
            (Choice::Named(name), Api::Assignment) => {
                Some(Keystone::ASSIGNMENT.among(assignment::list(cloud, None).await?, name, None)?)
            }
            // Keystone also answers for a domain as a project, and deleting that would delete the domain.
            (Choice::Named(name), Api::Keystone(kind)) => {
                Some(cloud.find(kind, name, None).await?).filter(|found| found["is_domain"] != true)
            }
            (Choice::Declared(all, at), _) => Plan::make(cloud, &all[*at], all, true).await?.live,
        };
        let resource = self.kind.resource();
        let missing = || {
            let plural = resource.qualified(&resource.plural);
            Error::http(404, format!("{plural} {:?} not found", self.name().unwrap_or_default()))
                .hint(format!("list them with `cairn get {plural}`"))
        };
        Ok(vec![self.kind.object(&found.ok_or_else(missing)?)])
    }

    /// Neither service can be watched, so it is asked again and again. Returns the object, unless there never was one.
    pub(crate) async fn wait(&self, cloud: &Cloud, goals: &[Goal], deadline: Option<Instant>) -> Result<Option<Value>> {
        let label = format!("{}/{}", self.kind.resource().label(), self.name().unwrap_or_default());
        let (mut pause, mut seen) = (FIRST_PAUSE, None);
        loop {
            let state = match self.objects(cloud).await {
                Ok(mut found) => match wait::shortfall(goals, seen.insert(found.swap_remove(0)))? {
                    Some(state) => state,
                    None => return Ok(seen),
                },
                Err(error) if error.reason == Reason::NotFound => match (goals, &seen) {
                    ([Goal::Delete], _) => return Ok(seen),
                    (_, Some(_)) => {
                        let message = format!("{label} can no longer meet the condition: it was deleted");
                        return Err(Error::new(Reason::Failed, message));
                    }
                    _ if goals.iter().any(|goal| matches!(goal, Goal::Create)) => "it does not exist".to_owned(),
                    _ => return Err(error),
                },
                Err(error) if seen.is_some() && wait::is_passing(&error) => error.message,
                Err(error) => return Err(error),
            };
            let left = deadline.map_or(pause, |deadline| deadline.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                let message = format!("timed out waiting for the condition on {label}: {state}");
                return Err(Error::new(Reason::Timeout, message).hint("raise --timeout"));
            }
            sleep(pause.min(left)).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }
}
