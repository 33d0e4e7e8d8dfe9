//! Validating and revoking tokens, and what a token's holder may ask about itself.

use std::sync::Arc;

use http::{Method, StatusCode};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::call::truth;
use super::token_body::{self, SUBJECT_HEADER};
use super::{Answer, Call, no_content, ok, schema};
use crate::model::fernet::wire_time;
use crate::plane::identity::assignments::{self, Target};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::revocation::{self, Revocation, Subject};
use crate::plane::identity::token::{EXPIRED_WINDOW, Token};
use crate::plane::store::{Reader, Store};

pub(super) fn unknown_token() -> Fault {
    Fault::new(StatusCode::NOT_FOUND, "Failed to validate token: it is malformed, expired or revoked.")
}

pub(super) fn validate(call: &Call, _: &Store) -> Answer {
    let allow_expired = call.query("allow_expired").and_then(truth).unwrap_or(false);
    let grace = if allow_expired { EXPIRED_WINDOW } else { SignedDuration::ZERO };
    let (text, token) = match call.head.method {
        Method::HEAD => subject(call, grace, "check_token", call.token.reads_all())?,
        _ => subject(call, grace, "validate_token", call.token.reads_all() || call.token.caller.has_role("service"))?,
    };
    // A service that does not say that it enforces access rules must not accept a token that has some.
    let enforces = || call.header("openstack-identity-access-rules")?.parse().ok();
    require(token.access_rules.is_empty() || enforces().is_some_and(|version: f64| version >= 1.0), unknown_token)?;
    Ok(token_body::respond(call, StatusCode::OK, text.to_owned(), &token))
}

pub(super) async fn revoke(call: Call) -> Answer {
    let (_, token) = subject(&call, SignedDuration::ZERO, "revoke_token", call.token.caller.is_admin())?;
    let audit_id = token.payload.audit_ids.first().ok_or_else(unknown_token)?.to_string();
    call.write(|tx| {
        revocation::revoke(tx, Subject::Token, &audit_id, call.now());
        if call.query("cascade").and_then(truth).unwrap_or(true) {
            revocation::revoke(tx, Subject::Chain, &audit_id, call.now());
        }
        no_content()
    })
    .await
}

/// The token that the request is about, if it is the caller's own or the caller may act on `any`.
fn subject<'a>(call: &'a Call, grace: SignedDuration, action: &str, any: bool) -> Outcome<(&'a str, Arc<Token>)> {
    let Some(text) = call.header(SUBJECT_HEADER.as_str()) else {
        allow(action, any)?;
        return Err(Fault::not_found("header", "X-Subject-Token"));
    };
    let token = call.identity.validate(text, grace).ok_or_else(unknown_token)?;
    allow(action, any || call.token.is_user(&token.payload.user_id))?;
    Ok((text, token))
}

pub(super) fn projects(call: &Call, store: &Store) -> Answer {
    let projects = assignments::projects(store, &call.token.caller.user_id);
    call.whole_list("projects", call.views(&projects))
}

pub(super) fn domains(call: &Call, store: &Store) -> Answer {
    let view = |target| match target {
        Target::Domain(id) => Some(call.domain_view(&*store.record(&id)?)),
        Target::Project(_) | Target::System => None,
    };
    let targets = assignments::targets(store, &call.token.caller.user_id);
    call.whole_list("domains", targets.into_iter().filter_map(view).collect())
}

pub(super) fn system(call: &Call, store: &Store) -> Answer {
    let has_role = assignments::targets(store, &call.token.caller.user_id).contains(&Target::System);
    let scopes = Vec::from_iter(has_role.then(|| json!({"all": true})));
    ok(&json!({"system": scopes, "links": {"self": call.url("auth/system")}}))
}

pub(super) fn catalog(call: &Call, store: &Store) -> Answer {
    require(call.token.project_id().is_some(), || Fault::forbidden("A catalog needs a project-scoped token."))?;
    ok(&json!({"catalog": token_body::catalog(store, &call.token), "links": {"self": call.url("auth/catalog")}}))
}

pub(super) fn revocations(call: &Call, store: &Store) -> Answer {
    let privileged = call.token.caller.is_admin() || call.token.caller.has_role("service");
    allow("list_revoke_events", privileged && call.token.domain_id().is_none())?;
    let since = call.query("since").map(|text| text.parse().or_else(|_| schema::time("since", text)));
    let since = since.transpose()?.unwrap_or(Timestamp::MIN);
    let mut revocations = store.records::<Revocation>();
    revocations.retain(|revocation| revocation.at > since);
    revocations.sort_by_key(|revocation| revocation.at);
    let events = revocations.iter().map(|revocation| {
        let at = wire_time(revocation.at);
        json!({revocation.subject.field(): revocation.value, "issued_before": at, "revoked_at": at})
    });
    call.whole_list("events", events.collect())
}
