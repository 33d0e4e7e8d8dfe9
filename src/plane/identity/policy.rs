//! The building blocks of Keystone's default policy. Each handler names its action and combines these.
//!
//! `admin` on any project is admin of the whole cloud. Domain-scoped tokens are kept out of what belongs to no domain.

use super::fault::{Fault, Outcome, require};
use super::token::Token;

impl Token {
    pub(super) fn is_user(&self, user_id: &str) -> bool {
        self.caller.user_id == user_id
    }

    /// The scope of a domain-scoped token.
    pub(super) fn domain_id(&self) -> Option<&str> {
        self.payload.claims.domain_id.as_deref()
    }

    pub(super) fn project_id(&self) -> Option<&str> {
        self.payload.claims.project_id.as_deref()
    }

    pub(super) fn is_system_scoped(&self) -> bool {
        self.payload.claims.system.is_some()
    }

    /// An admin, or a reader of the system.
    pub(super) fn reads_all(&self) -> bool {
        self.caller.is_admin() || (self.is_system_scoped() && self.caller.has_role("reader"))
    }
}

pub(super) fn allow(action: &str, allowed: bool) -> Outcome {
    require(allowed, || {
        Fault::forbidden(format!("You are not authorized to perform the requested action: identity:{action}."))
    })
}
