//! Who sent a request: the holder of a client certificate, a service account token or a Keystone token, or nobody.

use std::sync::Arc;

use http::header;
use http::request::Parts;

use crate::plane::apiserver::access::tokens::ISSUER;
use crate::plane::apiserver::access::{User, keystone};
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult, ApiServer};
use crate::plane::identity::{Access, Caller, Identity};
use crate::plane::listener::Peer;

pub(super) struct Authenticated<'a> {
    pub(super) user: User,
    pub(super) keystone_token: Option<&'a str>,
}

pub(super) fn authenticate<'a>(server: &ApiServer, head: &'a Parts) -> ApiResult<Authenticated<'a>> {
    let known = |user| Authenticated { user, keystone_token: None };
    if let Some(peer) = head.extensions.get::<Arc<Peer>>() {
        let mut user = User::new(peer.common_name.clone(), peer.organizations.clone());
        user.note_credential("credential-id", format!("X509SHA256={}", peer.fingerprint));
        return Ok(known(user));
    }
    let Some(token) = bearer_token(head) else { return Ok(known(User::anonymous())) };
    let token = std::str::from_utf8(token).unwrap_or_default();
    // A JWT has dots, and a Fernet token none.
    let found = if token.contains('.') {
        server.tokens.authenticate(token, &[ISSUER]).and_then(Result::ok).map(|holder| known(holder.user))
    } else {
        let access = Access { service: keystone::SERVICE, method: &head.method, path: head.uri.path() };
        let user = server.identity.authenticate(token, &access).and_then(|caller| keystone::user(&caller));
        user.map(|user| Authenticated { user, keystone_token: Some(token) })
    };
    found.ok_or_else(|| ApiError::new(Why::Unauthorized, "Unauthorized"))
}

/// Returns once `token` no longer stands for `user` with the same roles and groups.
pub(super) async fn lapse(identity: Arc<Identity>, token: String, user: Arc<User>) {
    identity.lapse(&token, |caller: &Caller| keystone::user(caller).as_ref() == Some(&*user)).await;
}

fn bearer_token(head: &Parts) -> Option<&[u8]> {
    let (scheme, token) = head.headers.get(header::AUTHORIZATION)?.as_bytes().split_at_checked("bearer ".len())?;
    Some(token.trim_ascii()).filter(|token| scheme.eq_ignore_ascii_case(b"bearer ") && !token.is_empty())
}
