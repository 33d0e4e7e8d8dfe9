//! Trusts, by which one user lends roles on a project to another.

use std::sync::Arc;

use serde_json::{Value, json};

use super::schema::Shape::{Count, Flag, Nullable, Open, Text};
use super::schema::{self, Field, ROLES, optional, required};
use super::view::without;
use super::{Answer, Call, created, edit, no_content, ok, roles};
use crate::model::fernet::wire_time;
use crate::plane::identity::assignments::{self, Target};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Entity, Project, Role, Trust, User};
use crate::plane::identity::removal;
use crate::plane::identity::token::whole_seconds;
use crate::plane::store::{Reader, Store, Transaction};

const MOST_REDELEGATIONS: u64 = 3;

const FIELDS: &[Field] = &[
    required("trustor_user_id", Text),
    required("trustee_user_id", Text),
    required("impersonation", Flag),
    optional("project_id", Nullable(&Text)),
    optional("expires_at", Nullable(&Text)),
    optional("remaining_uses", Nullable(&Count(1))),
    optional("allow_redelegation", Nullable(&Flag)),
    optional("redelegation_count", Nullable(&Count(0))),
    optional("redelegated_trust_id", Nullable(&Text)),
    ROLES,
];

fn allow_trusts(call: &Call, action: &str, allowed: bool) -> Outcome {
    allow(action, allowed && call.token.domain_id().is_none())?;
    require(call.token.credential.is_none(), || Fault::forbidden("An application credential cannot manage trusts."))
}

fn readable(call: &Call, store: &Store, action: &str) -> Outcome<Arc<Trust>> {
    let trust = Trust::find_live(store, call.id(), call.now())?;
    let party = call.token.is_user(&trust.trustor_user_id) || call.token.is_user(&trust.trustee_user_id);
    allow_trusts(call, action, party || call.token.reads_all()).map(|()| trust)
}

/// As in a list, without its roles.
fn summary(call: &Call, trust: &Trust) -> Value {
    let mut view = without(json!(trust), &["role_ids"]);
    view["expires_at"] = json!(trust.expires_at.map(wire_time));
    view["deleted_at"] = Value::Null;
    call.linked("OS-TRUST/trusts", view)
}

/// Keystone leaves `OS-TRUST/trusts` out of this link.
fn role_links(call: &Call, trust: &Trust) -> Value {
    json!({"self": call.url(&format!("{}/roles", trust.id)), "next": null, "previous": null})
}

fn view(call: &Call, reader: &impl Reader, trust: &Trust) -> Value {
    let mut view = summary(call, trust);
    view["roles"] = call.views(&roles::with_ids(reader, &trust.role_ids)).into();
    view["roles_links"] = role_links(call, trust);
    json!({"trust": view})
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    let own = ["trustor_user_id", "trustee_user_id"]
        .iter()
        .filter_map(|side| call.query(side))
        .any(|id| call.token.is_user(id));
    allow_trusts(call, "list_trusts", own || call.token.reads_all())?;
    let views = store.records().iter().map(|trust| summary(call, trust)).collect();
    call.list("trusts", views, &["trustor_user_id", "trustee_user_id"])
}

pub(super) fn create(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let given = call.creation("trust", Open(FIELDS))?;
    let own = given["trustor_user_id"] == call.token.caller.user_id;
    allow_trusts(call, "create_trust", own && !call.token.is_system_scoped())?;
    let role_ids = roles::ids_in(tx, &given)?;
    let computed =
        ["roles", "role_ids", "expires_at", "allow_redelegation", "redelegation_count", "redelegated_trust_id"];
    let mut trust = Trust { role_ids, ..edit::build(json!({}), &without(given.clone(), &computed))? };
    require(trust.project_id.is_none() || !trust.role_ids.is_empty(), || {
        Fault::forbidden("A trust on a project needs at least one role.")
    })?;
    User::find(tx, &trust.trustee_user_id)?;
    require_roles(call, tx, &trust)?;
    trust.expires_at = schema::expiry(&given, call.now())?.map(whole_seconds);
    trust.redelegation_count = redelegation_count(call, &given)?;
    if let Some(parent) = &call.token.trust {
        narrow(&mut trust, &*Trust::find_live(tx, &parent.id, call.now())?)?;
    }
    let terms = |trust: &Trust| {
        json!([trust.trustor_user_id, trust.trustee_user_id, trust.project_id, trust.impersonation, trust.expires_at])
    };
    // Keystone's unique index does not see rows with a null in it.
    let unique = trust.expires_at.is_none()
        || trust.project_id.is_none()
        || tx.records().iter().all(|other| terms(other) != terms(&trust));
    require(unique, || Fault::duplicate("trust", "a trust on these terms"))?;
    tx.save(&trust);
    created(&view(call, tx, &trust))
}

/// The roles must be those of the trustor, or under redelegation of the first trustor.
fn require_roles(call: &Call, tx: &Transaction<'_>, trust: &Trust) -> Outcome {
    let first = call.token.trust.as_ref().and_then(|parent| parent.chain(tx).pop());
    let holder_id = first.as_ref().map_or(&trust.trustor_user_id, |first| &first.trustor_user_id);
    let project = trust.project_id.as_ref().map(|id| Project::find(tx, id)).transpose()?;
    let held = project.map(|project| assignments::role_ids(tx, holder_id, &Target::Project(project.id.clone())));
    match trust.role_ids.iter().find(|id| !held.as_ref().is_some_and(|held| held.contains(*id))) {
        Some(id) => Err(Fault::not_found("role", id)),
        None => Ok(()),
    }
}

fn redelegation_count(call: &Call, given: &Value) -> Outcome<u64> {
    let asked = given["redelegation_count"].as_u64();
    if given["allow_redelegation"] != true || asked == Some(0) {
        return Ok(0);
    }
    let left = call.token.trust.as_ref().map(|parent| parent.redelegation_count.saturating_sub(1));
    require(asked.is_none_or(|asked| left.map_or(asked <= MOST_REDELEGATIONS, |left| asked == left)), || {
        Fault::forbidden(format!("redelegation_count is at most {MOST_REDELEGATIONS}, and falls by one at each step."))
    })?;
    require(given["remaining_uses"].is_null(), || {
        Fault::invalid("A trust with remaining_uses cannot allow redelegation.")
    })?;
    Ok(asked.or(left).unwrap_or(MOST_REDELEGATIONS))
}

/// Ties a trust to the one whose token made it. It may not grant more than that one does.
fn narrow(trust: &mut Trust, parent: &Trust) -> Outcome {
    trust.redelegated_trust_id = Some(parent.id.clone());
    trust.expires_at = trust.expires_at.or(parent.expires_at);
    for (holds, excess) in [
        (parent.redelegation_count > 0, "it may not be handed on"),
        (trust.remaining_uses.is_none(), "remaining_uses must not be set"),
        (parent.expires_at.is_none() || trust.expires_at <= parent.expires_at, "it expires earlier"),
        (trust.project_id == parent.project_id, "it is on another project"),
        (trust.role_ids.iter().all(|id| parent.role_ids.contains(id)), "it lacks one of the roles"),
        (parent.impersonation || !trust.impersonation, "it does not allow impersonation"),
    ] {
        require(holds, || Fault::forbidden(format!("Cannot redelegate the trust {}: {excess}.", parent.id)))?;
    }
    Ok(())
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    ok(&view(call, store, &*readable(call, store, "get_trust")?))
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let doomed = Trust::find_live(tx, call.id(), call.now())?;
    allow_trusts(call, "delete_trust", call.token.caller.is_admin() || call.token.is_user(&doomed.trustor_user_id))?;
    removal::trusts(tx, &|trust| trust.id == doomed.id);
    no_content()
}

pub(super) fn roles(call: &Call, store: &Store) -> Answer {
    let trust = readable(call, store, "list_roles_for_trust")?;
    ok(&json!({"roles": call.views(&roles::with_ids(store, &trust.role_ids)), "links": role_links(call, &trust)}))
}

pub(super) fn role(call: &Call, store: &Store) -> Answer {
    let (trust, role_id) = (readable(call, store, "get_role_for_trust")?, &call.parameters[1]);
    require(trust.role_ids.contains(role_id), || Fault::not_found("role", role_id))?;
    ok(&call.member(&*Role::find(store, role_id)?))
}
