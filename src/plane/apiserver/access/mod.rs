//! Who may do what. The filters, the reviews and admission all ask [`Registry::authorize`].
//!
//! [`Registry::authorize`]: super::registry::Registry::authorize

mod attributes;
mod authorizer;
pub(crate) mod keystone;
pub(super) mod pod_security;
pub(crate) mod rbac;
pub(crate) mod reviews;
pub(crate) mod tokens;
mod user;

use serde_json::Value;

use super::ApiResult;
use super::admission::Request;
pub(crate) use attributes::Attributes;
pub(crate) use authorizer::Decision;
pub(crate) use user::User;

/// Admission: no write gives anyone a right that its writer could not have used.
pub(super) fn admit(request: &mut Request<'_>, object: &Value) -> ApiResult<()> {
    let kind = request.target.kind;
    match (kind.group.as_str(), kind.plural.as_str()) {
        (rbac::GROUP, "roles" | "clusterroles") => rbac::escalation::check_role(request, object),
        (rbac::GROUP, "rolebindings" | "clusterrolebindings") => rbac::escalation::check_binding(request, object),
        // Its subresources can write labels too.
        ("", "namespaces") => keystone::guard_label(request, object),
        _ => Ok(()),
    }
}
