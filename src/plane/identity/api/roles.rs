//! Roles, and the rules by which one implies another.

use std::sync::Arc;

use serde_json::{Value, json};

use super::schema::Shape::{Name, Nullable, Open};
use super::schema::{DESCRIPTION, DOMAIN_ID, Field, ID, PROTECTION, invalid, optional, required};
use super::{Answer, Call, created, edit, no_content, ok};
use crate::plane::identity::assignments::Implication;
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Entity, Role, require_mutable};
use crate::plane::identity::removal;
use crate::plane::store::{Reader, Record, Store, Transaction};

const FIELDS: &[Field] = &[required("name", Name(255)), optional("domain_id", Nullable(&ID)), DESCRIPTION, PROTECTION];
const QUERY: &[Field] = &[optional("name", Name(255)), DOMAIN_ID];

/// The ids of the roles that a body's `roles` names, each once.
pub(super) fn ids_in(reader: &impl Reader, given: &Value) -> Outcome<Vec<String>> {
    let mut ids = Vec::new();
    for named in given["roles"].as_array().into_iter().flatten() {
        let id = match (named["id"].as_str(), named["name"].as_str()) {
            (Some(id), None) => id.to_owned(),
            (None, Some(name)) => {
                let mut namesakes = reader.records::<Role>().into_iter().filter(|role| role.name == name);
                let role = namesakes.next().ok_or_else(|| Fault::not_found("role", name))?;
                require(namesakes.next().is_none(), || invalid("roles", "several roles have that name; give an id"))?;
                role.id.clone()
            }
            _ => return Err(invalid("roles", "each needs either an id or a name")),
        };
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    Ok(ids)
}

pub(super) fn with_ids(reader: &impl Reader, ids: &[String]) -> Vec<Arc<Role>> {
    ids.iter().filter_map(|id| reader.record(id)).collect()
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    call.check_query(Open(QUERY))?;
    match call.query("domain_id") {
        Some(_) => allow("list_domain_roles", call.token.reads_cloud())?,
        None => allow("list_roles", call.token.reads_all() || call.token.manages_in(call.token.domain_id()))?,
    }
    let mut roles = store.records::<Role>();
    roles.retain(|role| role.domain_id.as_deref() == call.query("domain_id"));
    call.list("roles", call.views(&roles), &["name"])
}

pub(super) fn create(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let given = call.creation("role", Open(FIELDS))?;
    allow("create_role", call.token.runs_cloud())?;
    let role = edit::build(json!({}), &given)?;
    save(tx, &role)?;
    created(&call.member(&role))
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    let role = Role::find(store, call.id())?;
    match role.domain_id {
        Some(_) => allow("get_domain_role", call.token.reads_cloud())?,
        None => allow("get_role", call.token.reads_all() || call.token.may_hand_out(&role))?,
    }
    ok(&call.member(&*role))
}

pub(super) fn update(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let changes = call.changes("role", FIELDS)?;
    let old = Role::find(tx, call.id())?;
    allow("update_role", call.token.runs_cloud())?;
    let role = edit::revise(&*old, &changes, &["domain_id"])?;
    save(tx, &role)?;
    ok(&call.member(&role))
}

fn save(tx: &mut Transaction<'_>, role: &Role) -> Outcome {
    let mut namesakes = tx.records::<Role>().into_iter().filter(|other| other.name == role.name && other.id != role.id);
    require(namesakes.all(|other| other.domain_id != role.domain_id), || Fault::duplicate("role", &role.name))?;
    tx.save(role);
    Ok(())
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let role = Role::find(tx, call.id())?;
    allow("delete_role", call.token.runs_cloud())?;
    require_mutable("role", call.id(), &role.options)?;
    removal::role(tx, call.id());
    no_content()
}

fn summary(call: &Call, role: &Role) -> Value {
    call.linked("roles", json!({"id": role.id, "name": role.name}))
}

fn implied_by(call: &Call, store: &Store, prior: &Role) -> Value {
    let implied =
        Implication::from_prior(store, &prior.id).into_iter().filter_map(|rule| store.record(&rule.implied_id));
    json!({"prior_role": summary(call, prior), "implies": implied.map(|role| summary(call, &role)).collect::<Vec<_>>()})
}

pub(super) fn all_inferences(call: &Call, store: &Store) -> Answer {
    allow("list_role_inference_rules", call.token.reads_cloud())?;
    let all = store.records::<Role>().into_iter().map(|prior| implied_by(call, store, &prior));
    ok(&json!({"role_inferences": all.filter(|inference| !inference["implies"][0].is_null()).collect::<Vec<_>>()}))
}

pub(super) fn inferences(call: &Call, store: &Store) -> Answer {
    let prior = Role::find(store, call.id())?;
    allow("list_implied_roles", call.token.reads_cloud())?;
    ok(&json!({"role_inference": implied_by(call, store, &prior), "links": {"self": call.own_url()}}))
}

/// The two roles in a rule's URL.
struct Pair {
    prior: Arc<Role>,
    implied: Arc<Role>,
}

impl Pair {
    fn of(call: &Call, reader: &impl Reader, action: &str, allowed: bool) -> Outcome<Self> {
        let pair = Self { prior: Role::find(reader, call.id())?, implied: Role::find(reader, &call.parameters[1])? };
        allow(action, allowed).map(|()| pair)
    }

    fn rule(&self) -> Implication {
        Implication { prior_id: self.prior.id.clone(), implied_id: self.implied.id.clone() }
    }

    fn require_rule(&self, reader: &impl Reader) -> Outcome {
        require(reader.record::<Implication>(&self.rule().id()).is_some(), || {
            Fault::not_found("a rule", &format!("{} does not imply {}", self.prior.id, self.implied.id))
        })
    }

    fn body(&self, call: &Call) -> Value {
        let inference = json!({"prior_role": summary(call, &self.prior), "implies": summary(call, &self.implied)});
        json!({"role_inference": inference, "links": {"self": call.own_url()}})
    }
}

pub(super) fn check_inference(call: &Call, store: &Store) -> Answer {
    Pair::of(call, store, "check_implied_role", call.token.reads_cloud())?.require_rule(store)?;
    no_content()
}

pub(super) fn show_inference(call: &Call, store: &Store) -> Answer {
    let pair = Pair::of(call, store, "get_implied_role", call.token.reads_cloud())?;
    pair.require_rule(store)?;
    ok(&pair.body(call))
}

pub(super) fn create_inference(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let pair = Pair::of(call, tx, "create_implied_role", call.token.runs_cloud())?;
    require(pair.implied.name != "admin", || Fault::forbidden("No role may imply admin."))?;
    require(pair.prior.domain_id.is_some() || pair.implied.domain_id.is_none(), || {
        Fault::forbidden("A global role cannot imply a domain's role.")
    })?;
    require(pair.require_rule(tx).is_err(), || Fault::duplicate("implied_role", &pair.rule().id()))?;
    tx.save(&pair.rule());
    created(&pair.body(call))
}

pub(super) fn delete_inference(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let pair = Pair::of(call, tx, "delete_implied_role", call.token.runs_cloud())?;
    pair.require_rule(tx)?;
    tx.remove::<Implication>(&pair.rule().id());
    no_content()
}
