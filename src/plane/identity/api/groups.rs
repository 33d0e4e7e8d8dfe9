//! Groups and their members.

use std::sync::Arc;

use http::StatusCode;
use serde_json::json;

use super::schema::Shape::{Name, Open};
use super::schema::{DESCRIPTION, DOMAIN_ID, Field, optional, required};
use super::{Answer, Call, created, edit, no_content, ok, users};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Entity, Group, Membership, Project, User};
use crate::plane::identity::removal;
use crate::plane::identity::revocation::{Subject, revoke};
use crate::plane::identity::token::Token;
use crate::plane::store::{Reader, Record, Store, Transaction};

const FIELDS: &[Field] = &[required("name", Name(255)), DESCRIPTION, DOMAIN_ID];
const QUERY: &[Field] = &[optional("name", Name(255)), DOMAIN_ID];

type Permit = fn(&Token, Option<&str>) -> bool;

/// The group in the URL, if the caller has the `permit` for its domain.
fn group(call: &Call, reader: &impl Reader, action: &str, permit: Permit) -> Outcome<Arc<Group>> {
    let found = Group::find(reader, call.id());
    allow(action, permit(&call.token, found.as_ref().ok().map(|group| group.domain_id.as_str())))?;
    found
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    call.check_query(Open(QUERY))?;
    allow("list_groups", call.token.reads_in(call.token.domain_id()))?;
    let mut groups = store.records::<Group>();
    groups.retain(|group| call.token.sees(Some(&group.domain_id)));
    call.list("groups", call.views(&groups), &["domain_id", "name"])
}

pub(super) fn create(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let given = call.creation("group", Open(FIELDS))?;
    allow("create_group", call.token.manages_in(given["domain_id"].as_str()))?;
    let domain = Project::find_domain(tx, call.domain_for(&given))?;
    let group = edit::build(json!({"description": "", "domain_id": domain.id}), &given)?;
    save(tx, &group)?;
    created(&call.member(&group))
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    ok(&call.member(&*group(call, store, "get_group", Token::reads_in)?))
}

pub(super) fn update(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let changes = call.changes("group", FIELDS)?;
    let group = edit::revise(&*group(call, tx, "update_group", Token::manages_in)?, &changes, &["domain_id"])?;
    save(tx, &group)?;
    ok(&call.member(&group))
}

fn save(tx: &mut Transaction<'_>, group: &Group) -> Outcome {
    let clashes =
        |other: &Arc<Group>| other.name == group.name && other.domain_id == group.domain_id && other.id != group.id;
    require(!tx.records().iter().any(clashes), || Fault::duplicate("group", &group.name))?;
    tx.save(group);
    Ok(())
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    allow("delete_group", call.token.manages_in(Some(&Group::find(tx, call.id())?.domain_id)))?;
    removal::group(tx, call.id(), call.now());
    no_content()
}

pub(super) fn members(call: &Call, store: &Store) -> Answer {
    let ids = Group::member_ids(store, &group(call, store, "list_users_in_group", Token::reads_in)?.id);
    users::list_of(call, &ids.iter().filter_map(|id| store.record(id)).collect::<Vec<_>>())
}

/// The pair in the URL, if the caller has the `permit` for both their domains.
fn membership(call: &Call, reader: &impl Reader, action: &str, permit: Permit) -> Outcome<Membership> {
    let user = User::find(reader, &call.parameters[1]);
    allow(action, permit(&call.token, user.as_ref().ok().map(|user| user.domain_id.as_str())))?;
    Ok(Membership { group_id: group(call, reader, action, permit)?.id.clone(), user_id: user?.id.clone() })
}

fn not_a_member(Membership { user_id, group_id }: &Membership) -> Fault {
    Fault::new(StatusCode::NOT_FOUND, format!("User '{user_id}' not found in group '{group_id}'."))
}

pub(super) fn check_member(call: &Call, store: &Store) -> Answer {
    let membership = membership(call, store, "check_user_in_group", Token::reads_in)?;
    require(store.record::<Membership>(&membership.id()).is_some(), || not_a_member(&membership))?;
    no_content()
}

pub(super) fn add_member(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    tx.save(&membership(call, tx, "add_user_to_group", Token::manages_in)?);
    no_content()
}

pub(super) fn remove_member(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let membership = membership(call, tx, "remove_user_from_group", Token::manages_in)?;
    require(tx.remove::<Membership>(&membership.id()), || not_a_member(&membership))?;
    revoke(tx, Subject::User, &membership.user_id, call.now());
    no_content()
}
