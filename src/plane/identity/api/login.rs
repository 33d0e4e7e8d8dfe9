//! Issuing a token: prove who is asking, settle the scope, seal the payload.

use std::sync::Arc;

use http::StatusCode;
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::schema::Shape::{self, Flag, List, Open, Text};
use super::schema::{Field, invalid, optional, required};
use super::{Answer, Request, token_body, tokens};
use crate::model::fernet::{AuditId, Claims, DEFAULT_METHODS, Payload, method_bit};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::records::{ApplicationCredential, Entity, Password, Project, Trust, User};
use crate::plane::identity::revocation;
use crate::plane::identity::token::{LIFETIME, Token, enabled_user, whole_seconds};
use crate::plane::store::{Reader, Store};

const ID: Field = optional("id", Text);
const NAME: Field = optional("name", Text);
const DOMAIN: Field = optional("domain", Open(&[ID, NAME]));
const USER: Shape = Open(&[ID, NAME, DOMAIN, optional("password", Text)]);
const IDENTITY: Shape = Open(&[
    required("methods", List(&Text)),
    optional("password", Open(&[required("user", USER)])),
    optional("token", Open(&[required("id", Text)])),
    optional("application_credential", Open(&[ID, NAME, optional("secret", Text), optional("user", USER)])),
]);
const AUTH: Shape = Open(&[required("identity", IDENTITY)]);
const SCOPE: Shape = Open(&[
    optional("project", Open(&[ID, NAME, DOMAIN])),
    DOMAIN,
    optional("system", Open(&[optional("all", Flag)])),
    optional("OS-TRUST:trust", Open(&[required("id", Text)])),
]);

/// Methods that a Keystone may have and this one does not.
const LEFT_OUT: [&str; 6] = ["totp", "oauth1", "mapped", "openid", "saml2", "ec2credential"];

/// What the methods of one request have shown so far.
struct Proof {
    user_id: Option<String>,
    methods: u64,
    expires_at: Timestamp,
    chain: Option<AuditId>,
    credential: Option<Arc<ApplicationCredential>>,
}

pub(super) async fn issue(request: Request) -> Answer {
    // Taken before anything is read, so that a revocation during this login ends its token too.
    let (store, revision) = (request.store(), request.store().revision());
    let now = request.now();
    let issued_at = whole_seconds(now);

    let auth = &request.body["auth"];
    AUTH.check("auth", auth)?;
    let methods = methods(&auth["identity"])?;
    let scope = match auth.get("scope") {
        // An application credential has its project built in.
        Some(_) if methods.contains(&"application_credential") => return Err(Fault::unauthorized()),
        asked => asked.map(|scope| claims(store, scope, now)).transpose()?,
    };

    let mut proof =
        Proof { user_id: None, methods: 0, expires_at: issued_at + LIFETIME, chain: None, credential: None };
    for method in methods {
        let given = &auth["identity"][method];
        let user_id = match method {
            "password" => by_password(&request, &given["user"]).await?,
            "token" => by_token(&request, given, scope.as_ref(), &mut proof)?,
            _ => by_credential(&request, given, &mut proof).await?,
        };
        require(*proof.user_id.get_or_insert_with(|| user_id.clone()) == user_id, Fault::unauthorized)?;
        proof.methods |= method_bit(method);
    }
    let user = enabled_user(store, proof.user_id.as_deref().unwrap_or_default())?;
    require(meets_factor_rules(&user, proof.methods), Fault::unauthorized)?;

    let audit_ids: Vec<_> = std::iter::once(revocation::audit_id(revision)).chain(proof.chain).collect();
    let resolve = |claims: Claims| {
        let trust = claims.trust_id.as_ref().and_then(|id| store.record::<Trust>(id));
        let expires_at = proof.expires_at.min(trust.and_then(|trust| trust.expires_at).unwrap_or(Timestamp::MAX));
        let (user_id, audit_ids) = (user.id.clone(), audit_ids.clone());
        Token::resolve(store, Payload { user_id, methods: proof.methods, expires_at, audit_ids, claims }, issued_at)
    };
    let token = match (scope, &proof.credential) {
        (Some(claims), _) => resolve(claims)?,
        (None, Some(credential)) => resolve(Claims {
            project_id: Some(credential.project_id.clone()),
            application_credential_id: Some(credential.id.clone()),
            ..Claims::default()
        })?,
        (None, None) => resolve(Claims { project_id: user.default_project_id.clone(), ..Claims::default() })
            .or_else(|_| resolve(Claims::default()))?,
    };
    if let Some(trust) = token.trust.as_ref().filter(|trust| trust.remaining_uses.is_some()) {
        use_up(&request, &trust.id).await?;
    }
    let text = request.identity.keys.current().seal(&token.payload, issued_at);
    let text = text.ok_or_else(|| Fault::internal("there is no Fernet key"))?;
    Ok(token_body::respond(&request, StatusCode::CREATED, text, &token))
}

/// The methods asked for, each once.
fn methods(identity: &Value) -> Outcome<Vec<&str>> {
    let mut methods: Vec<_> = identity["methods"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    methods.sort_unstable();
    methods.dedup();
    for &method in &methods {
        require(identity.get(method).is_some(), || invalid("auth/identity", "each method needs a field of its name"))?;
        require(!LEFT_OUT.contains(&method), || Fault::not_implemented(&format!("the method {method}")))?;
        require(["password", "token", "application_credential"].contains(&method), Fault::unauthorized)?;
    }
    Ok(methods)
}

/// What a request's `scope` names. Whether it is enabled, and the user has a role there, is settled with the token.
fn claims(store: &Store, scope: &Value, now: Timestamp) -> Outcome<Claims> {
    let mut claims = Claims::default();
    if scope == "unscoped" {
        return Ok(claims);
    }
    SCOPE.check("auth/scope", scope)?;
    let mut named = ["project", "domain", "system", "OS-TRUST:trust", "unscoped"].into_iter();
    let kind = named.find(|kind| scope.get(kind).is_some()).filter(|_| named.all(|kind| scope.get(kind).is_none()));
    match kind.ok_or_else(|| invalid("auth/scope", "it must name one project, domain, system or trust"))? {
        "project" => {
            let by_name = |domain_id: &str, name: &str| Some(Project::named(store, Some(domain_id), name)?.id.clone());
            claims.project_id = Some(owned_id(store, "project", &scope["project"], by_name)?);
        }
        "domain" => claims.domain_id = Some(domain_id(store, &scope["domain"])?),
        "system" => claims.system = Some("all".to_owned()),
        "unscoped" => {}
        trust => {
            let id = scope[trust]["id"].as_str().unwrap_or_default();
            let trust = Trust::find_live(store, id, now).map_err(|_| Fault::unauthorized())?;
            require(trust.project_id.is_some(), || Fault::not_found("a project for the trust", id))?;
            (claims.trust_id, claims.project_id) = (Some(trust.id.clone()), trust.project_id.clone());
        }
    }
    Ok(claims)
}

fn text<'a>(object: &'a Value, field: &str) -> Option<&'a str> {
    object[field].as_str().filter(|text| !text.is_empty())
}

/// An unknown name gives an id that nothing has, so that it fails at the same step as a wrong password.
fn domain_id(store: &Store, domain: &Value) -> Outcome<String> {
    match (text(domain, "name"), text(domain, "id")) {
        (Some(name), _) => Ok(Project::named(store, None, name).map(|domain| domain.id.clone()).unwrap_or_default()),
        (None, Some(id)) => Ok(id.to_owned()),
        (None, None) => Err(invalid("domain", "it needs an id or a name")),
    }
}

/// The id of a user or project that is given by id, or by name and domain. Unknown names are as for [`domain_id`].
fn owned_id(
    store: &Store,
    what: &str,
    given: &Value,
    by_name: impl Fn(&str, &str) -> Option<String>,
) -> Outcome<String> {
    match (text(given, "name"), text(given, "id")) {
        (Some(_), _) if given.get("domain").is_none() => {
            Err(Fault::invalid(format!("Expecting to find domain in {what}, because it is given by name.")))
        }
        (Some(name), _) => Ok(by_name(&domain_id(store, &given["domain"])?, name).unwrap_or_default()),
        (None, Some(id)) => Ok(id.to_owned()),
        (None, None) => Err(invalid(what, "it needs an id or a name")),
    }
}

fn user_id(store: &Store, user: &Value) -> Outcome<String> {
    owned_id(store, "user", user, |domain_id, name| Some(User::named(store, domain_id, name)?.id.clone()))
}

/// Refuses unless `secret` is that of the user or application credential `owner_id`; returns the hash that it matched.
pub(super) async fn verify(request: &Request, owner_id: &str, secret: &Value) -> Outcome<Arc<Password>> {
    let stored = request.store().record::<Password>(owner_id).filter(|_| secret.is_string());
    let hash = stored.as_ref().map(|stored| stored.hash.as_str());
    let right = request.identity.hasher.matches(secret.as_str().unwrap_or_default(), hash).await?;
    stored.filter(|_| right).ok_or_else(Fault::unauthorized)
}

async fn by_password(request: &Request, user: &Value) -> Outcome<String> {
    let id = user_id(request.store(), user)?;
    if !text(user, "password").is_some_and(|password| request.identity.stand_ins.is_password_of(&id, password)) {
        verify(request, &id, &user["password"]).await?;
    }
    Ok(id)
}

fn by_token(request: &Request, given: &Value, scope: Option<&Claims>, proof: &mut Proof) -> Outcome<String> {
    let found = request.identity.validate(text(given, "id").unwrap_or_default(), SignedDuration::ZERO);
    let token = found.filter(|token| token.access_rules.is_empty()).ok_or_else(tokens::unknown_token)?;
    require(token.trust.is_none() && token.credential.is_none(), || {
        Fault::forbidden("A token from a trust or an application credential cannot be exchanged for another.")
    })?;
    let narrows =
        |scope: &Claims| scope.trust_id.is_none() && (scope.project_id.is_some() || scope.domain_id.is_some());
    require(!(token.is_system_scoped() && scope.is_some_and(narrows)), || {
        Fault::forbidden("A system-scoped token cannot be exchanged for one on a project or a domain.")
    })?;
    proof.methods |= token.payload.methods;
    proof.expires_at = proof.expires_at.min(token.payload.expires_at);
    proof.chain = token.payload.audit_ids.last().copied();
    Ok(token.payload.user_id.clone())
}

async fn by_credential(request: &Request, given: &Value, proof: &mut Proof) -> Outcome<String> {
    let store = request.store();
    let credential = match (text(given, "id"), text(given, "name")) {
        (Some(id), _) => Some(ApplicationCredential::find(store, id)?),
        (None, Some(name)) => {
            let user_id = user_id(store, &given["user"])?;
            let mut all = store.records::<ApplicationCredential>().into_iter();
            all.find(|credential| credential.user_id == user_id && credential.name == name)
        }
        (None, None) => return Err(invalid("application_credential", "it needs an id or a name")),
    };
    verify(request, credential.as_ref().map_or("", |credential| &credential.id), &given["secret"]).await?;
    let credential = credential.ok_or_else(Fault::unauthorized)?;
    Project::find(store, &credential.project_id)?;
    proof.expires_at = proof.expires_at.min(credential.expires_at.unwrap_or(Timestamp::MAX));
    require(request.now() < proof.expires_at, Fault::unauthorized)?;
    Ok(proof.credential.insert(credential).user_id.clone())
}

/// A user's multi-factor rules are lists of methods, of which one must be used in full. Unknown methods do not count.
fn meets_factor_rules(user: &User, used: u64) -> bool {
    let option = |name| user.options.get(name).unwrap_or(&Value::Null);
    let known = |method: &&str| DEFAULT_METHODS.contains(method) || LEFT_OUT.contains(method);
    let rules = option("multi_factor_auth_rules").as_array().into_iter().flatten().filter_map(Value::as_array);
    let rules = rules.map(|rule| rule.iter().filter_map(Value::as_str).filter(known).collect::<Vec<_>>());
    let rules: Vec<_> = rules.filter(|rule| !rule.is_empty()).collect();
    rules.is_empty()
        || *option("multi_factor_auth_enabled") == false
        || rules.iter().any(|rule| rule.iter().all(|method| used & method_bit(method) != 0))
}

/// Counts one use of a trust that has only so many.
async fn use_up(request: &Request, trust_id: &str) -> Outcome {
    request
        .write(|tx| {
            let trust = Trust::find_live(tx, trust_id, request.now()).map_err(|_| Fault::unauthorized())?;
            tx.save(&Trust { remaining_uses: trust.remaining_uses.map(|uses| uses - 1), ..Trust::clone(&trust) });
            Ok(())
        })
        .await
}
