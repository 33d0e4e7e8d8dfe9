//! Application credentials, and the access rules that they share.

use std::sync::Arc;

use serde_json::{Value, json};

use super::schema::Shape::{Closed, Flag, List, Matching, Name, Nullable, OneOf, Open, Text};
use super::schema::{self, DESCRIPTION, Field, ID, ROLES, invalid, optional, required};
use super::view::without;
use super::{Answer, Call, created, no_content, ok, roles};
use crate::model::fernet::wire_time;
use crate::model::secret::Secret;
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::passwords::Origin;
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{AccessRule, ApplicationCredential, Entity, Password, User, new_id};
use crate::plane::identity::{assignments, removal};
use crate::plane::store::{Reader, Store, Transaction};

const SECRET_BYTES: usize = 64;

const RULE: &[Field] = &[
    optional("id", ID),
    optional("service", ID),
    optional("method", OneOf(&["DELETE", "GET", "HEAD", "PATCH", "POST", "PUT"])),
    optional(
        "path",
        Matching(
            |path| path.starts_with('/') && path.chars().count() <= 225,
            "it must begin with / and have at most 225 characters",
        ),
    ),
];
const FIELDS: &[Field] = &[
    required("name", Name(255)),
    optional("secret", Nullable(&Text)),
    optional("expires_at", Nullable(&Text)),
    optional("unrestricted", Nullable(&Flag)),
    optional("access_rules", List(&Open(RULE))),
    DESCRIPTION,
    ROLES,
    // Keystone takes these and then sets them itself.
    optional("id", Text),
    optional("project_id", Text),
    optional("system", Nullable(&Text)),
];

/// A trust's tokens never get near a user's credentials, and the policy keeps domain-scoped ones out.
fn allow_holder(call: &Call, action: &str, owner_id: &str, anyones: bool) -> Outcome {
    allow(action, call.token.domain_id().is_none() && (anyones || call.token.is_user(owner_id)))?;
    require(call.token.trust.is_none(), || Fault::forbidden("A trust's token cannot manage application credentials."))
}

fn require_unrestricted(call: &Call) -> Outcome {
    require(call.token.credential.as_ref().is_none_or(|credential| credential.unrestricted == Some(true)), || {
        Fault::forbidden("Only an unrestricted application credential can make or delete others.")
    })
}

fn view(call: &Call, reader: &impl Reader, credential: &ApplicationCredential) -> Value {
    let mut view = without(call.view(credential), &["role_ids", "access_rule_ids"]);
    // Keystone writes this one time with no zone.
    view["expires_at"] = json!(credential.expires_at.map(|end| wire_time(end).replace('Z', "")));
    view["roles"] = json!(roles::with_ids(reader, &credential.role_ids));
    view["system"] = Value::Null;
    if !credential.access_rule_ids.is_empty() {
        view["access_rules"] =
            AccessRule::of_credential(reader, credential).iter().map(|rule| rule.summary()).collect();
    }
    view
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    allow_holder(call, "list_application_credentials", call.id(), call.token.reads_all())?;
    let owned = store.records::<ApplicationCredential>().into_iter().filter(|found| found.user_id == call.id());
    call.list("application_credentials", owned.map(|credential| view(call, store, &credential)).collect(), &["name"])
}

pub(super) async fn create(call: Call) -> Answer {
    let given = call.creation(ApplicationCredential::MEMBER, Closed(FIELDS))?;
    allow("create_application_credential", !call.token.is_system_scoped())?;
    allow_holder(&call, "create_application_credential", call.id(), false)?;
    require_unrestricted(&call)?;
    let project_id = call.token.project_id().ok_or_else(|| Fault::invalid("This needs a project-scoped token."))?;
    let (secret, origin) = match given["secret"].as_str().filter(|secret| !secret.is_empty()) {
        Some(secret) => (Secret::new(secret), Origin::Chosen),
        None => (Secret::random(SECRET_BYTES), Origin::Random),
    };
    let hash = call.identity.hasher.hash(secret.expose(), origin).await?;
    call.write(|tx| {
        let rules = given["access_rules"].as_array().into_iter().flatten();
        let credential = ApplicationCredential {
            id: new_id(),
            name: given["name"].as_str().unwrap_or_default().to_owned(),
            description: given["description"].as_str().map(str::to_owned),
            user_id: User::find(tx, call.id())?.id.clone(),
            project_id: project_id.to_owned(),
            expires_at: schema::expiry(&given, call.now())?,
            unrestricted: given["unrestricted"].as_bool(),
            role_ids: role_ids(&call, tx, &given)?,
            access_rule_ids: rules.map(|rule| rule_id(tx, call.id(), rule)).collect::<Outcome<_>>()?,
        };
        let clashes = |other: &Arc<ApplicationCredential>| other.user_id == call.id() && other.name == credential.name;
        require(!tx.records().iter().any(clashes), || {
            Fault::duplicate(ApplicationCredential::MEMBER, &credential.name)
        })?;
        tx.save(&credential);
        tx.save(&Password { id: credential.id.clone(), hash });
        let mut view = view(&call, tx, &credential);
        view["secret"] = secret.expose().into();
        created(&json!({"application_credential": view}))
    })
    .await
}

/// The roles asked for with all that they imply, or else the token's.
fn role_ids(call: &Call, tx: &Transaction<'_>, given: &Value) -> Outcome<Vec<String>> {
    let held: Vec<_> = call.token.roles.iter().map(|role| role.id.clone()).collect();
    let asked = assignments::with_implied(tx, roles::ids_in(tx, given)?);
    require(asked.iter().all(|id| held.contains(id)), || invalid("roles", "the token does not have them all"))?;
    Ok(if asked.is_empty() { held } else { asked.into_iter().collect() })
}

/// The user's rule with that id or those contents, made if there is none.
fn rule_id(tx: &mut Transaction<'_>, user_id: &str, given: &Value) -> Outcome<String> {
    if let Some(rule) = given["id"].as_str().and_then(|id| tx.record::<AccessRule>(id)) {
        return owned_rule(tx, user_id, &rule.id).map(|rule| rule.id.clone());
    }
    let field = |name| {
        let text = given[name].as_str().map(str::to_owned);
        text.ok_or_else(|| invalid("access_rules", "each needs a known id, or a service, a method and a path"))
    };
    let (service, method, path) = (field("service")?, field("method")?, field("path")?);
    let same = |rule: &Arc<AccessRule>| {
        rule.user_id == user_id && (&rule.service, &rule.method, &rule.path) == (&service, &method, &path)
    };
    if let Some(rule) = tx.records().into_iter().find(same) {
        return Ok(rule.id.clone());
    }
    let id = given["id"].as_str().map_or_else(new_id, str::to_owned);
    tx.save(&AccessRule { id: id.clone(), user_id: user_id.to_owned(), service, method, path });
    Ok(id)
}

/// The policy looks at the credential's real owner, whoever the URL names.
fn find(call: &Call, reader: &impl Reader, action: &str, anyones: bool) -> Outcome<Arc<ApplicationCredential>> {
    let found = ApplicationCredential::find(reader, &call.parameters[1]);
    allow_holder(call, action, found.as_ref().map_or(call.id(), |credential| &credential.user_id), anyones)?;
    found
}

pub(super) fn show(call: &Call, store: &Store) -> Answer {
    let credential = find(call, store, "get_application_credential", call.token.reads_all())?;
    ok(&json!({"application_credential": view(call, store, &credential)}))
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let doomed = find(call, tx, "delete_application_credential", call.token.caller.is_admin())?;
    require_unrestricted(call)?;
    removal::credentials(tx, &|credential| credential.id == doomed.id);
    no_content()
}

/// Unlike credentials, other users' rules are closed to an admin of a project.
fn allow_rules(call: &Call, action: &str, system_role: &str) -> Outcome {
    allow_holder(call, action, call.id(), call.token.is_system_scoped() && call.token.caller.has_role(system_role))
}

fn owned_rule(reader: &impl Reader, user_id: &str, id: &str) -> Outcome<Arc<AccessRule>> {
    reader
        .record::<AccessRule>(id)
        .filter(|rule| rule.user_id == user_id)
        .ok_or_else(|| Fault::not_found("access rule", id))
}

fn rule_view(call: &Call, rule: &AccessRule) -> Value {
    call.linked("access_rules", rule.summary())
}

pub(super) fn list_rules(call: &Call, store: &Store) -> Answer {
    allow_rules(call, "list_access_rules", "reader")?;
    let owned = store.records::<AccessRule>().into_iter().filter(|rule| rule.user_id == call.id());
    call.list("access_rules", owned.map(|rule| rule_view(call, &rule)).collect(), &["service", "path", "method"])
}

pub(super) fn show_rule(call: &Call, store: &Store) -> Answer {
    allow_rules(call, "get_access_rule", "reader")?;
    ok(&json!({"access_rule": rule_view(call, &*owned_rule(store, call.id(), &call.parameters[1])?)}))
}

pub(super) fn delete_rule(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    allow_rules(call, "delete_access_rule", "admin")?;
    let rule = owned_rule(tx, call.id(), &call.parameters[1])?;
    let in_use = tx.records::<ApplicationCredential>().iter().any(|user| user.access_rule_ids.contains(&rule.id));
    require(!in_use, || Fault::forbidden("An application credential still uses this access rule."))?;
    tx.remove::<AccessRule>(&rule.id);
    no_content()
}
