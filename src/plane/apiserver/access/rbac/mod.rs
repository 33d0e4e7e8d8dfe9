//! Roles and their bindings, decoded only as far as decisions need.

mod bindings;
pub(crate) mod defaults;
pub(crate) mod escalation;
mod role;
mod rule;

pub(crate) use bindings::{Bindings, Bound};
pub(crate) use role::{Role, RoleRef};
pub(crate) use rule::Rule;

use crate::plane::apiserver::registry::KEY_ROOT;

pub(crate) const GROUP: &str = "rbac.authorization.k8s.io";

/// Where the store keeps these objects of one namespace or, with `""`, all of them.
pub(crate) fn prefix(plural: &str, namespace: &str) -> String {
    format!("{KEY_ROOT}{plural}.{GROUP}/{namespace}{}", if namespace.is_empty() { "" } else { "/" })
}
