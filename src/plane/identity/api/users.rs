//! Users and their passwords.

use std::sync::Arc;

use serde_json::{Value, json};

use super::schema::Shape::{Closed, Flag, List, Name, Nullable, Open, Set, Text};
use super::schema::{DESCRIPTION, DOMAIN_ID, ENABLED, Field, YES_OR_NO, optional, required};
use super::view::without;
use super::{Answer, Call, Request, created, edit, login, no_content, ok};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::passwords::Origin;
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Entity, Group, Password, Project, User};
use crate::plane::identity::revocation::{Subject, revoke};
use crate::plane::identity::token::enabled_user;
use crate::plane::identity::{assignments, removal};
use crate::plane::store::{Reader, Store, Transaction};

const OPTIONS: &[Field] = &[
    optional("ignore_change_password_upon_first_use", Nullable(&Flag)),
    optional("ignore_password_expiry", Nullable(&Flag)),
    optional("ignore_lockout_failure_attempts", Nullable(&Flag)),
    optional("ignore_user_inactivity", Nullable(&Flag)),
    optional("lock_password", Nullable(&Flag)),
    optional("multi_factor_auth_enabled", Nullable(&Flag)),
    optional("multi_factor_auth_rules", Nullable(&Set(&Set(&Text, 1, 64), 0, 64))),
];
const FIELDS: &[Field] = &[
    required("name", Name(255)),
    optional("default_project_id", Nullable(&Text)),
    optional("password", Nullable(&Text)),
    optional("options", Closed(OPTIONS)),
    optional("federated", List(&Open(&[]))),
    DESCRIPTION,
    DOMAIN_ID,
    ENABLED,
];
const PASSWORD_CHANGE: &[Field] = &[required("original_password", Text), required("password", Text)];
const QUERY: &[Field] = &[optional("name", Name(255)), optional("enabled", YES_OR_NO), DOMAIN_ID];
/// No user here has a value for the last four, so they select nobody.
const FILTERS: &[&str] = &["domain_id", "enabled", "name", "password_expires_at", "idp_id", "protocol_id", "unique_id"];

fn view(call: &Call, user: &User) -> Value {
    let mut view = call.view(user);
    view["password_expires_at"] = Value::Null;
    view
}

/// Lists those of `users` that the caller sees and the query selects.
pub(super) fn list_of(call: &Call, users: &[Arc<User>]) -> Answer {
    let seen = users.iter().filter(|user| call.token.sees(Some(&user.domain_id)));
    call.list("users", seen.map(|user| view(call, user)).collect(), FILTERS)
}

fn readable(call: &Call, store: &Store, action: &str) -> Outcome<Arc<User>> {
    let found = User::find(store, call.id());
    let domain_id = found.as_ref().ok().map(|user| user.domain_id.as_str());
    allow(action, call.token.is_user(call.id()) || call.token.reads_in(domain_id))?;
    found
}

fn managed(call: &Call, reader: &impl Reader, action: &str) -> Outcome<Arc<User>> {
    let found = User::find(reader, call.id());
    allow(action, call.token.manages_in(found.as_ref().ok().map(|user| user.domain_id.as_str())))?;
    found
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    call.check_query(Open(QUERY))?;
    allow("list_users", call.token.reads_in(call.token.domain_id()))?;
    list_of(call, &store.records())
}

pub(super) async fn create(call: Call) -> Answer {
    let given = call.creation("user", Open(FIELDS))?;
    allow("create_user", call.token.manages_in(given["domain_id"].as_str()))?;
    let hash = hash_password(&call, &given).await?;
    let user: User = edit::build(json!({"enabled": true, "domain_id": call.domain_for(&given)}), &storable(given)?)?;
    call.write(|tx| {
        Project::find_domain(tx, &user.domain_id)?;
        save(tx, &user, hash)?;
        created(&json!({"user": view(&call, &user)}))
    })
    .await
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    ok(&json!({"user": view(call, &*readable(call, store, "get_user")?)}))
}

pub(super) async fn update(call: Call) -> Answer {
    let changes = call.changes("user", FIELDS)?;
    managed(&call, call.store(), "update_user")?;
    let (hash, replaces_password) = (hash_password(&call, &changes).await?, changes.get("password").is_some());
    let changes = storable(changes)?;
    call.write(|tx| {
        let old = User::find(tx, call.id())?;
        let user = edit::revise(&*old, &changes, &["domain_id"])?;
        if replaces_password {
            tx.remove::<Password>(&user.id);
        }
        save(tx, &user, hash)?;
        if replaces_password || (old.enabled && !user.enabled) {
            revoke(tx, Subject::User, &user.id, call.now());
        }
        let mut view = view(&call, &user);
        view["extra"] = user.extra.into();
        ok(&json!({"user": view}))
    })
    .await
}

async fn hash_password(request: &Request, given: &Value) -> Outcome<Option<String>> {
    let Some(password) = given["password"].as_str() else { return Ok(None) };
    request.identity.hasher.hash(password, Origin::Chosen).await.map(Some)
}

fn storable(given: Value) -> Outcome<Value> {
    require(given["federated"].as_array().is_none_or(Vec::is_empty), || Fault::not_implemented("federation"))?;
    Ok(without(given, &["password", "original_password", "federated"]))
}

fn save(tx: &mut Transaction<'_>, user: &User, hash: Option<String>) -> Outcome {
    let default_project = user.default_project_id.as_ref().and_then(|id| tx.record::<Project>(id));
    require(default_project.is_none_or(|found| !found.is_domain), || {
        Fault::invalid("A domain cannot be a default project.")
    })?;
    let namesake = User::named(tx, &user.domain_id, &user.name);
    require(namesake.is_none_or(|other| other.id == user.id), || Fault::duplicate("user", &user.name))?;
    tx.save(user);
    if let Some(hash) = hash {
        tx.save(&Password { id: user.id.clone(), hash });
    }
    Ok(())
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    managed(call, tx, "delete_user")?;
    removal::user(tx, call.id(), call.now());
    no_content()
}

pub(super) async fn change_password(request: Request) -> Answer {
    let given = request.creation("user", Closed(PASSWORD_CHANGE))?;
    let proven = login::verify(&request, request.id(), &given["original_password"]).await?;
    let hash = hash_password(&request, &given).await?;
    request
        .write(|tx| {
            let user = enabled_user(tx, request.id())?;
            // The password may have been reset while the new one was being hashed.
            require(tx.record::<Password>(&user.id).is_some_and(|now| now.hash == proven.hash), Fault::unauthorized)?;
            require(user.options.get("lock_password").is_none_or(|locked| *locked != true), || {
                Fault::invalid("This user's password is locked; only an admin can change it.")
            })?;
            save(tx, &user, hash)?;
            revoke(tx, Subject::User, &user.id, request.now());
            no_content()
        })
        .await
}

pub(super) fn projects(call: &Call, store: &Store) -> Answer {
    let user = readable(call, store, "list_user_projects")?;
    call.list("projects", call.views(&assignments::projects(store, &user.id)), &["domain_id", "enabled", "name"])
}

pub(super) fn groups(call: &Call, store: &Store) -> Answer {
    let mut groups = Group::of_user(store, &readable(call, store, "list_groups_for_user")?.id);
    groups.retain(|group| call.token.sees(Some(&group.domain_id)));
    let mut views = call.views(&groups);
    views.iter_mut().for_each(|view| view["membership_expires_at"] = Value::Null);
    call.list("groups", views, &["name"])
}

pub(super) fn revoke_tokens(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    allow("revoke_tokens_for_user", call.token.caller.is_admin() || call.token.is_user(call.id()))?;
    User::find(tx, call.id())?;
    revoke(tx, Subject::User, call.id(), call.now());
    no_content()
}
