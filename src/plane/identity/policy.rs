//! The building blocks of Keystone's default policy. Each handler names its action and combines these.
//!
//! `admin` on any project is admin of the whole cloud. Domain-scoped tokens are kept out of what belongs to no domain.

use super::fault::{Fault, Outcome, require};
use super::records::Role;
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

    /// May read what belongs to no domain, such as the catalog's records.
    pub(super) fn reads_cloud(&self) -> bool {
        self.reads_all() && self.domain_id().is_none()
    }

    /// May change what belongs to no domain, and domains themselves.
    pub(super) fn runs_cloud(&self) -> bool {
        self.caller.is_admin() && self.domain_id().is_none()
    }

    /// May read what belongs to that domain; `None` stands for something that is in none, or does not exist.
    pub(super) fn reads_in(&self, domain_id: Option<&str>) -> bool {
        self.reads_all() || self.has_role_on_domain("reader", domain_id)
    }

    pub(super) fn manages_in(&self, domain_id: Option<&str>) -> bool {
        self.caller.is_admin() || self.has_role_on_domain("manager", domain_id)
    }

    /// A domain's manager sees and hands out only the roles up to its own.
    pub(super) fn may_hand_out(&self, role: &Role) -> bool {
        self.caller.has_role("manager") && ["manager", "member", "reader"].contains(&role.name.as_str())
    }

    /// Lists show a domain-scoped token its own domain only, even an admin's.
    pub(super) fn sees(&self, domain_id: Option<&str>) -> bool {
        self.domain_id().is_none() || self.domain_id() == domain_id
    }

    fn has_role_on_domain(&self, role: &str, domain_id: Option<&str>) -> bool {
        domain_id.is_some() && self.domain_id() == domain_id && self.caller.has_role(role)
    }
}

pub(super) fn allow(action: &str, allowed: bool) -> Outcome {
    require(allowed, || {
        Fault::forbidden(format!("You are not authorized to perform the requested action: identity:{action}."))
    })
}
