//! Who sent a request: the holder of a client certificate, or of a Keystone token.

use std::sync::Arc;

use http::header;
use http::request::Parts;

use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::identity::{Access, Identity};
use crate::plane::listener::Peer;
use crate::plane::pki::ADMIN_GROUP;

pub(crate) struct User {
    pub(crate) name: String,
    pub(crate) standing: Standing,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Anonymous,
    Authenticated,
    Admin,
}

pub(crate) fn authenticate(head: &Parts, identity: &Identity) -> ApiResult<User> {
    let user = |name: &str, admin| User {
        name: name.to_owned(),
        standing: if admin { Standing::Admin } else { Standing::Authenticated },
    };
    if let Some(peer) = head.extensions.get::<Arc<Peer>>() {
        return Ok(user(&peer.common_name, peer.organizations.iter().any(|group| group == ADMIN_GROUP)));
    }
    let Some(token) = bearer_token(head) else {
        return Ok(User { name: "system:anonymous".to_owned(), standing: Standing::Anonymous });
    };
    let access = Access { service: "kubernetes", method: &head.method, path: head.uri.path() };
    let caller =
        identity.authenticate(token, &access).ok_or_else(|| ApiError::new(Why::Unauthorized, "Unauthorized"))?;
    Ok(user(&caller.user_name, caller.is_admin()))
}

fn bearer_token(head: &Parts) -> Option<&str> {
    let (scheme, token) = head.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}
