//! Keystone v3.

use std::sync::Arc;

use axum::Router;

use super::Ground;
use crate::error::Result;
use crate::model::secret::Secret;

pub(super) struct Identity {
    ground: Ground,
}

/// What a valid token says, as the other two services need it.
pub(super) struct Caller {
    pub(super) user_id: String,
    pub(super) user_name: String,
    pub(super) user_domain: Named,
    pub(super) group_names: Vec<String>,
    pub(super) project: Option<Named>,
    /// Role names in the token's scope, implied ones included.
    pub(super) roles: Vec<String>,
}

pub(super) struct Named {
    pub(super) id: String,
    pub(super) name: String,
}

/// The request that a token came with, which an application credential's access rules may forbid.
pub(super) struct Access<'a> {
    /// The catalog type: `image` or `kubernetes`.
    pub(super) service: &'a str,
    pub(super) method: &'a http::Method,
    pub(super) path: &'a str,
}

impl Caller {
    pub(super) fn is_admin(&self) -> bool {
        self.roles.iter().any(|role| role == "admin")
    }
}

impl Identity {
    pub(super) async fn open(ground: Ground, _admin_password: &Secret) -> Result<Arc<Self>> {
        Ok(Arc::new(Self { ground }))
    }

    pub(super) fn router(self: &Arc<Self>) -> Router {
        Router::new()
    }

    /// Who holds `token`, unless it is malformed, expired, revoked or not allowed this request.
    pub(super) fn authenticate(&self, _token: &str, _access: &Access<'_>) -> Option<Arc<Caller>> {
        None
    }
}
