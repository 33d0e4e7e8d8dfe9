//! Acting as another user. The name, each group, each extra and the uid need a right of their own.

use std::collections::BTreeMap;

use http::{HeaderMap, HeaderValue};
use percent_encoding::percent_decode_str;

use crate::plane::apiserver::access::{Attributes, User};
use crate::plane::apiserver::registry::Registry;
use crate::plane::apiserver::{ApiError, ApiResult};

const GROUP: &str = "authentication.k8s.io";

/// Whom `sender` asks to be, if anyone.
pub(super) fn target(registry: &Registry, sender: &User, headers: &HeaderMap) -> ApiResult<Option<User>> {
    if !headers.keys().any(|name| name.as_str().starts_with("impersonate-")) {
        return Ok(None);
    }
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    let single = |name| headers.get(name).map(text).filter(|value| !value.is_empty());
    let groups: Vec<_> = headers.get_all("impersonate-group").iter().map(text).collect();
    let (uid, mut extra) = (single("impersonate-uid"), BTreeMap::<_, Vec<_>>::new());
    for (name, value) in headers {
        if let Some(key) = name.as_str().strip_prefix("impersonate-extra-") {
            extra.entry(percent_decode_str(key).decode_utf8_lossy().into_owned()).or_default().push(text(value));
        }
    }
    let Some(name) = single("impersonate-user") else {
        if groups.is_empty() && extra.is_empty() && uid.is_none() {
            return Ok(None);
        }
        return Err(ApiError::internal("requested groups, extras or a uid without impersonating a user"));
    };

    let require = |part: Attributes<'_>| registry.require(sender, &Attributes { verb: "impersonate", ..part });
    let (account, none) = (User::account_of(&name), Attributes::default());
    match account {
        Some((namespace, name)) => require(Attributes { resource: "serviceaccounts", namespace, name, ..none })?,
        None => require(Attributes { resource: "users", name: &name, ..none })?,
    }
    for name in &groups {
        require(Attributes { resource: "groups", name, ..none })?;
    }
    for (subresource, values) in &extra {
        for name in values {
            require(Attributes { group: GROUP, resource: "userextras", subresource, name, ..none })?;
        }
    }
    if let Some(name) = &uid {
        require(Attributes { group: GROUP, resource: "uids", name, ..none })?;
    }
    let user = match account {
        Some((namespace, name)) if groups.is_empty() => User::service_account(namespace, name),
        _ => User::new(name.clone(), groups),
    };
    Ok(Some(User { uid, extra, ..user }))
}
