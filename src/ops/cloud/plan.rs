//! How a manifest of an OpenStack kind differs from what the cloud has.

use serde_json::{Map, Value, json};

use super::kinds::Field;
use super::{Api, Shape, Wanted, assignment, image};
use crate::client::identity::{Cloud, Kind as Keystone};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;

pub(super) struct Plan {
    /// What the manifest says, by the service's names and with IDs for names.
    pub(super) wire: Value,
    /// Likewise in the service's own JSON.
    pub(super) live: Option<Value>,
}

impl Plan {
    /// `others` are the objects of the same files. With `ahead`, one of those need not exist yet.
    pub(super) async fn make(cloud: &Cloud, wanted: &Wanted, others: &[Wanted], ahead: bool) -> Result<Self> {
        let (mut wire, mut is_new) = (json!({}), false);
        for field in wanted.kind.fields {
            let given = wanted.spec(field.name);
            match field.shape {
                _ if given.is_null() => {}
                Shape::Properties => given.entries().for_each(|(key, value)| wire.set(key, value.clone())),
                Shape::Link(kind, within) => {
                    let link = Link { kind, name: Loose::text(given), domain: wanted.spec(within).as_str() };
                    match link.id(cloud, others).await {
                        Err(error) if ahead && error.reason == Reason::NotFound && link.declared(others).is_some() => {
                            is_new |= wanted.kind.api == Api::Assignment || ["domain", "project"].contains(&field.name);
                            wire.set(field.wire, given.clone());
                        }
                        id => {
                            let origin = wanted.manifest.origin(&format!("spec.{}", field.name));
                            wire.set(field.wire, id.map_err(|error| error.context(origin))?);
                        }
                    }
                }
                _ if field.wire.is_empty() => {}
                _ => wire.set(field.wire, given.clone()),
            }
        }
        if wanted.kind.fields.iter().any(|field| field.wire == "domain_id") {
            wire.default_to("domain_id", home_domain(cloud).await?);
        }
        let live = if is_new { Ok(None) } else { find(cloud, wanted, &wire).await };
        Ok(Self { live: live.map_err(|error| error.context(wanted.manifest.origin("")))?, wire })
    }

    /// The members of `wire` that the live object lacks.
    pub(super) fn changes(&self, wanted: &Wanted) -> Result<Map<String, Value>> {
        let Some(live) = &self.live else { return Ok(Map::new()) };
        let changed = self.wire.entries().filter(|(key, value)| !is_same(value, &live[key]));
        let changes: Map<_, _> = changed.map(|(key, value)| (key.to_owned(), value.clone())).collect();
        // An image's formats are open until it has data.
        let is_fixed = |field: &&Field| field.fixed && changes.contains_key(field.wire) && live["status"] != "queued";
        if let Some(Field { name, wire, .. }) = wanted.kind.fields.iter().find(is_fixed) {
            let problem = format!("spec.{name} of {} is {}, and cannot change", wanted.label(), live[wire]);
            let error = wanted.manifest.fault(&format!("spec.{name}"), problem);
            return Err(Error { reason: Reason::Conflict, ..error }.hint("delete it first, or choose another name"));
        }
        Ok(changes)
    }

    /// The object as it is, with the manifest's names in place of the IDs that they stand for.
    pub(super) fn before(&self, wanted: &Wanted) -> Option<Value> {
        let live = self.live.as_ref()?;
        let mut object = wanted.kind.object(live);
        object["metadata"].set("name", wanted.name.as_str());
        for field in wanted.kind.fields.iter().filter(|field| matches!(field.shape, Shape::Link(..))) {
            if live[field.wire] == self.wire[field.wire] && !wanted.spec(field.name).is_null() {
                object["spec"].set(field.name, wanted.spec(field.name).clone());
            }
        }
        Some(object)
    }

    /// The object as it would be.
    pub(super) fn after(&self, wanted: &Wanted) -> Value {
        let new = || json!({"apiVersion": wanted.kind.api_version(), "kind": wanted.kind.name, "metadata": {"name": wanted.name}, "spec": {}});
        let mut object = self.before(wanted).unwrap_or_else(new);
        for field in
            wanted.kind.fields.iter().filter(|field| !field.wire.is_empty() || field.shape == Shape::Properties)
        {
            let given = wanted.spec(field.name);
            if !given.is_null() && (self.live.is_none() || !is_same(given, &object["spec"][field.name])) {
                json_patch::merge(&mut object, &json!({"spec": {field.name: given}}));
            }
        }
        if self.live.as_ref().is_none_or(|live| live["status"] == "queued") {
            object["spec"].set("file", wanted.spec("file").clone());
        }
        object
    }
}

/// Tags have no order, and a text that was never set is an empty one.
fn is_same(wanted: &Value, live: &Value) -> bool {
    match wanted {
        Value::Array(items) => {
            items.iter().all(|item| live.list().contains(item)) && live.list().iter().all(|item| items.contains(item))
        }
        _ => wanted == live || (wanted == "" && live.is_null()),
    }
}

struct Link<'a> {
    kind: Keystone,
    name: &'a str,
    domain: Option<&'a str>,
}

impl Link<'_> {
    fn declared<'w>(&self, others: &'w [Wanted]) -> Option<&'w Wanted> {
        others.iter().find(|other| other.kind.api == Api::Keystone(self.kind) && other.name == self.name)
    }

    /// A name that the same files declare means that object, whatever other domains hold.
    async fn id(&self, cloud: &Cloud, others: &[Wanted]) -> Result<String> {
        let is_global = matches!(self.kind, Keystone::DOMAIN | Keystone::ROLE);
        let domain = match (self.domain, self.declared(others).filter(|_| !is_global)) {
            (None, Some(declared)) => match declared.spec("domain").as_str() {
                Some(domain) => Some(domain.to_owned()),
                None => Some(home_domain(cloud).await?),
            },
            (given, _) => given.map(str::to_owned),
        };
        cloud.find_id(self.kind, self.name, domain.as_deref()).await
    }
}

async fn home_domain(cloud: &Cloud) -> Result<String> {
    let token = cloud.token().await?;
    let of_project = token.details.project.as_ref().and_then(|project| project.domain.as_deref());
    Ok(of_project.or(token.details.domain.as_ref()).map_or("default", |domain| &domain.id).to_owned())
}

async fn find(cloud: &Cloud, wanted: &Wanted, wire: &Value) -> Result<Option<Value>> {
    match wanted.kind.api {
        Api::Keystone(kind) => match cloud.find(kind, &wanted.name, wire["domain_id"].as_str()).await {
            Err(error) if error.reason == Reason::NotFound => Ok(None),
            found => found.map(|found| (found["is_domain"] != true).then_some(found)),
        },
        Api::Assignment => Ok(assignment::list(cloud, Some(wire)).await?.pop()),
        Api::Image => {
            let token = cloud.token().await?;
            let owner = wire["owner"].as_str().or(token.details.project.as_ref().map(|project| &*project.id));
            let none = || Error::invalid("the token is for no project").hint("name the image's in spec.project");
            image::owned(cloud, &wanted.name, owner.ok_or_else(none)?).await
        }
    }
}
