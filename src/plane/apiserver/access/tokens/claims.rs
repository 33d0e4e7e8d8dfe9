//! What a signed token says, and whether it still holds.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{Holder, ISSUER};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::access::User;
use crate::plane::apiserver::registry::{Facets, Registry, Target, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Entry;

/// The claim that names the account and whatever the token is bound to.
pub(super) const BINDINGS: &str = "kubernetes.io";
/// Issues the tokens of Secrets, and begins the names of their claims.
const SECRET_ISSUER: &str = "kubernetes/serviceaccount";
const SECRET_CLAIM: &str = "kubernetes.io/serviceaccount/";
/// How long a token outlives the deletion time of an object that is still there.
const DELETION_LEEWAY: SignedDuration = SignedDuration::from_mins(1);

pub(super) fn for_secret(secret: &str, account: &Value) -> Value {
    let [namespace, name, uid] = ["namespace", "name", "uid"].map(|field| account["metadata"].text(field));
    let mut claims = json!({"iss": SECRET_ISSUER, "sub": User::account_name(namespace, name)});
    for (claim, value) in [
        ("namespace", namespace),
        ("secret.name", secret),
        ("service-account.name", name),
        ("service-account.uid", uid),
    ] {
        claims.set(&format!("{SECRET_CLAIM}{claim}"), value);
    }
    claims
}

pub(super) fn holder(registry: &Registry, token: &str, claims: &Value, wanted: &[&str]) -> Result<Holder, String> {
    let of_secret = claims["iss"] == SECRET_ISSUER;
    let offered = if of_secret { vec![ISSUER] } else { claims.items("aud").iter().filter_map(Value::as_str).collect() };
    let audiences: Vec<_> = wanted.iter().filter(|each| offered.contains(each)).map(ToString::to_string).collect();
    if audiences.is_empty() {
        let [offered, wanted] = [&offered[..], wanted].map(|list| format!("{list:?}").replace("\", \"", "\" \""));
        return Err(format!("token audiences {offered} is invalid for the target audiences {wanted}"));
    }
    let user = if of_secret { secret_user(registry, token, claims) } else { bound_user(registry, claims) }?;
    Ok(Holder { user, audiences })
}

fn bound_user(registry: &Registry, claims: &Value) -> Result<User, String> {
    if claims["exp"].as_i64().is_none_or(|end| end <= registry.clock.now().as_second()) {
        return Err("service account token has expired".to_owned());
    }
    let (bindings, account) = (&claims[BINDINGS], &claims[BINDINGS]["serviceaccount"]);
    let namespace = bindings.text("namespace");
    let mut user = account_user(registry, namespace, account.text("name"), account.text("uid"))?;
    // A pod's token also names its node, but does not depend on it.
    let bound = ["Pod", "Secret", "Node"].into_iter().find_map(|kind| Some((kind, bindings.get(kind.to_lowercase())?)));
    if let Some((kind, object)) = bound {
        require_alive(registry, kind, namespace, object.text("name"), object.text("uid"))?;
    }
    user.note_credential("credential-id", format!("JTI={}", claims.text("jti")));
    for (kind, field) in [("pod", "name"), ("pod", "uid"), ("node", "name"), ("node", "uid")] {
        if let Some(value) = bindings[kind][field].as_str() {
            user.note_credential(&format!("{kind}-{field}"), value.to_owned());
        }
    }
    Ok(user)
}

fn secret_user(registry: &Registry, token: &str, claims: &Value) -> Result<User, String> {
    let claim = |name: &str| claims.text(&format!("{SECRET_CLAIM}{name}"));
    let secret =
        find(registry, "Secret", claim("namespace"), claim("secret.name")).and_then(|(entry, _)| stored::json(&entry));
    let secret = secret.ok().filter(|secret| secret["metadata"].get("deletionTimestamp").is_none());
    if secret.is_none_or(|secret| secret["data"]["token"] != STANDARD.encode(token)) {
        return Err("Token has been invalidated".to_owned());
    }
    account_user(registry, claim("namespace"), claim("service-account.name"), claim("service-account.uid"))
}

fn account_user(registry: &Registry, namespace: &str, name: &str, uid: &str) -> Result<User, String> {
    require_alive(registry, "ServiceAccount", namespace, name, uid)?;
    Ok(User { uid: Some(uid.to_owned()), ..User::service_account(namespace, name) })
}

fn require_alive(registry: &Registry, kind: &str, namespace: &str, name: &str, uid: &str) -> Result<(), String> {
    let limit = registry.clock.now() - DELETION_LEEWAY;
    let long_deleted = |time: &String| time.parse::<Timestamp>().is_ok_and(|time| time < limit);
    match find(registry, kind, namespace, name) {
        Ok((_, found)) if found.uid == uid && !found.deletion_timestamp.as_ref().is_some_and(long_deleted) => Ok(()),
        _ => Err("service account token has been invalidated".to_owned()),
    }
}

/// An object of the core group. A cluster-scoped kind ignores `namespace`.
pub(super) fn find(
    registry: &Registry,
    kind: &str,
    namespace: &str,
    name: &str,
) -> ApiResult<(Arc<Entry>, Arc<Facets>)> {
    let kind = &registry.kind_named("v1", kind).ok_or_else(ApiError::no_such_route)?;
    let entry = registry.get(Target { kind, namespace: if kind.namespaced { namespace } else { "" }, name })?;
    let facets = Facets::of(&entry, kind)?;
    Ok((entry, facets))
}
