//! The three writes that every verb but apply and delete comes down to: create, replace and patch.

use std::sync::Arc;

use reqwest::Method;
use serde_json::{Value, json};

use super::DryRun;
use super::apply::Validation;
use crate::client::kube::{Call, Collection, JSON, Kube, Resource};
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::three_way::{self, Versions};
use crate::model::kube::{operations, schema, strategic};

/// An object as it was read, with what it takes to write it back.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) resource: Arc<Resource>,
    pub(crate) object: Value,
    /// `object` is then what that subresource answers, such as a Scale.
    pub(crate) subresource: Option<String>,
}

impl Found {
    pub(crate) fn new(resource: Arc<Resource>, object: Value) -> Self {
        Self { resource, object, subresource: None }
    }

    pub(crate) async fn fetch(kube: &Kube, collection: &Collection, name: &str) -> Result<Self> {
        Ok(Self::new(collection.resource.clone(), kube.get(collection, name).await?))
    }

    /// The same object, seen through one of its subresources.
    pub(crate) async fn part(&self, kube: &Kube, subresource: &str) -> Result<Self> {
        let part = Self { subresource: Some(subresource.to_owned()), ..self.clone() };
        Ok(Self { object: kube.object(&Call::get(part.path()?)).await?, ..part })
    }

    pub(crate) fn collection(&self) -> Collection {
        Collection::new(self.resource.clone(), Some(self.object.namespace()))
    }

    pub(crate) fn path(&self) -> Result<String> {
        let whole = self.collection().path_of(self.object.name())?;
        match self.subresource.as_deref() {
            None => Ok(whole),
            Some(part) if part.bytes().all(|byte| byte.is_ascii_alphanumeric()) => Ok(format!("{whole}/{part}")),
            Some(part) => Err(Error::usage(format!("invalid subresource {part:?}")).hint("try status or scale")),
        }
    }

    /// As the server names it in a refusal: `deployments.apps "web"`.
    pub(crate) fn quoted(&self) -> String {
        format!("{} {:?}", self.resource.qualified(&self.resource.plural), self.object.name())
    }

    fn schema(&self) -> Option<&'static schema::Type> {
        schema::of_kind(self.object["apiVersion"].text(), self.object["kind"].text())
    }

    /// The patch that makes this object into `changed` and leaves alone what others have changed since.
    pub(crate) fn patch_to(&self, changed: &Value) -> Option<Patch> {
        let body =
            three_way::patch(Versions { last: &self.object, wanted: changed, live: &self.object }, self.schema());
        let kind = if self.schema().is_some() { PatchKind::Strategic } else { PatchKind::Merge };
        (!body.is_empty()).then(|| Patch { kind, body: body.into() })
    }

    /// What a patch makes of the object, as far as can be told without a server.
    pub(crate) fn patched(&self, patch: &Patch) -> Result<Value> {
        let mut object = self.object.clone();
        let outcome = match (patch.kind, self.schema()) {
            (PatchKind::Strategic, Some(of)) => strategic::apply(&mut object, &patch.body, of),
            (PatchKind::Strategic, None) => {
                let message = format!("strategic merge patch is not supported for {}", self.resource.label());
                return Err(Error::invalid(message).hint("try --type=merge"));
            }
            (PatchKind::Merge, _) => {
                json_patch::merge(&mut object, &patch.body);
                Ok(())
            }
            (PatchKind::Json, _) => serde_json::from_value::<json_patch::Patch>(patch.body.clone())
                .map_err(|cause| cause.to_string())
                .and_then(|steps| operations::apply(&mut object, &steps).map_err(|cause| cause.to_string())),
        };
        outcome.map(|()| object).map_err(|cause| Error::invalid(cause).context("the patch does not apply"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum PatchKind {
    /// Merges lists by their keys; only for built-in kinds
    Strategic,
    /// RFC 7386: replaces lists whole
    Merge,
    /// RFC 6902: a list of operations
    Json,
}

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) kind: PatchKind,
    pub(crate) body: Value,
}

impl Patch {
    pub(crate) fn merge(body: Value) -> Self {
        Self { kind: PatchKind::Merge, body }
    }

    /// Makes the server refuse it unless the object is still at this version. Not for a JSON patch.
    pub(crate) fn only_at(mut self, version: Option<&str>) -> Self {
        if let Some(version) = version {
            json_patch::merge(&mut self.body, &json!({"metadata": {"resourceVersion": version}}));
        }
        self
    }
}

/// How writes are made. Each returns the object as it then is, or would be after a dry run.
#[derive(Clone)]
pub(crate) struct Write {
    pub(crate) dry_run: DryRun,
    pub(crate) manager: String,
    /// `None` leaves unknown fields to the server's default.
    pub(crate) validation: Option<Validation>,
}

impl Write {
    /// A real write, whose fields `manager` will own.
    pub(crate) fn by(manager: &str) -> Self {
        Self { dry_run: DryRun::None, manager: manager.to_owned(), validation: None }
    }

    pub(crate) async fn create(&self, kube: &Kube, collection: &Collection, object: &Value) -> Result<Value> {
        let created = self.send(kube, Call::new(Method::POST, collection.path()?), JSON, object).await;
        if collection.resource.is_definition() {
            kube.forget_discovery();
        }
        created
    }

    pub(crate) async fn replace(&self, kube: &Kube, found: &Found) -> Result<Value> {
        self.send(kube, Call::new(Method::PUT, found.path()?), JSON, &found.object).await
    }

    pub(crate) async fn patch(&self, kube: &Kube, found: &Found, patch: &Patch) -> Result<Value> {
        let content_type = match patch.kind {
            _ if self.dry_run == DryRun::Client => return found.patched(patch),
            PatchKind::Strategic => "application/strategic-merge-patch+json",
            PatchKind::Merge => "application/merge-patch+json",
            PatchKind::Json => "application/json-patch+json",
        };
        self.send(kube, Call::new(Method::PATCH, found.path()?), content_type, &patch.body).await
    }

    async fn send(&self, kube: &Kube, call: Call, content_type: &'static str, body: &Value) -> Result<Value> {
        if self.dry_run == DryRun::Client {
            return Ok(body.clone());
        }
        let call = call.query("fieldManager", &self.manager).query_if("dryRun", self.dry_run.parameter());
        let call = call.query_if("fieldValidation", self.validation.map(|how| format!("{how:?}")));
        kube.object(&call.body(content_type, body)).await
    }
}
