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
    pub(crate) uid: Option<String>,
    pub(crate) groups: Vec<String>,
    /// Rights come from this alone, never from how a name is spelt.
    pub(crate) standing: Standing,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Anonymous,
    Authenticated,
    Admin,
}

pub(crate) fn authenticate(head: &Parts, identity: &Identity) -> ApiResult<User> {
    if let Some(peer) = head.extensions.get::<Arc<Peer>>() {
        let admin = peer.organizations.iter().any(|group| group == ADMIN_GROUP);
        return Ok(User::known(peer.common_name.clone(), None, peer.organizations.clone(), admin));
    }
    let Some(token) = bearer_token(head) else {
        let groups = vec!["system:unauthenticated".to_owned()];
        return Ok(User { name: "system:anonymous".to_owned(), uid: None, groups, standing: Standing::Anonymous });
    };
    let access = Access { service: "kubernetes", method: &head.method, path: head.uri.path() };
    let caller =
        identity.authenticate(token, &access).ok_or_else(|| ApiError::new(Why::Unauthorized, "Unauthorized"))?;
    let name = match caller.user_domain.id.as_str() {
        "default" => caller.user_name.clone(),
        _ => format!("{}@{}", caller.user_name, caller.user_domain.name),
    };
    let named = caller.group_names.iter().filter(|name| !name.starts_with("system:"));
    let groups = named.chain(caller.project.iter().map(|project| &project.id)).cloned().collect();
    Ok(User::known(name, Some(caller.user_id.clone()), groups, caller.is_admin()))
}

impl User {
    fn known(name: String, uid: Option<String>, mut groups: Vec<String>, admin: bool) -> Self {
        groups.push("system:authenticated".to_owned());
        Self { name, uid, groups, standing: if admin { Standing::Admin } else { Standing::Authenticated } }
    }
}

fn bearer_token(head: &Parts) -> Option<&str> {
    let (scheme, token) = head.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}
