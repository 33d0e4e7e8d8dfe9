//! One login: a Keystone token as a Kubernetes user, and that user's rights in their project's namespace.
//!
//! Rights are read from the user's extras. So they also hold in a SubjectAccessReview that an extension server sends
//! on the user's behalf, and only who may impersonate those very extras can borrow them.

use k8s_openapi::api::core::v1::Namespace;
use serde_json::Value;

use super::User;
use crate::plane::apiserver::admission::Request;
use crate::plane::apiserver::registry::{Facets, Registry};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::identity::Caller;
use crate::plane::store::Reader;

/// Marks the namespace of a project. Only the plane can write it.
pub(crate) const PROJECT_LABEL: &str = "identity.cairn.local/project-id";

/// The API's type in an application credential's access rules.
pub(crate) const SERVICE: &str = "kubernetes";

const RESERVED_PREFIX: &str = "system:";
const ROLES: &str = "alpha.kubernetes.io/identity/roles";
const PROJECT_ID: &str = "alpha.kubernetes.io/identity/project/id";
const PROJECT_NAME: &str = "alpha.kubernetes.io/identity/project/name";
const DOMAIN_ID: &str = "alpha.kubernetes.io/identity/user/domain/id";
const DOMAIN_NAME: &str = "alpha.kubernetes.io/identity/user/domain/name";

pub(crate) struct ProjectRole {
    pub(super) name: &'static str,
    pub(super) cluster_role: &'static str,
}

/// The strongest first.
static PROJECT_ROLES: [ProjectRole; 3] = [
    ProjectRole { name: "manager", cluster_role: "admin" },
    ProjectRole { name: "member", cluster_role: "edit" },
    ProjectRole { name: "reader", cluster_role: "view" },
];

/// `None` for a name that is Kubernetes' own.
pub(crate) fn user(caller: &Caller) -> Option<User> {
    if caller.unique_name.starts_with(RESERVED_PREFIX) {
        return None;
    }
    let project = caller.project.as_ref();
    let named = caller.group_names.iter().filter(|name| !name.starts_with(RESERVED_PREFIX));
    let groups = named.chain(project.map(|project| &project.id)).cloned().collect();
    let singles = [
        (PROJECT_ID, project.map(|project| &project.id)),
        (PROJECT_NAME, project.map(|project| &project.name)),
        (DOMAIN_ID, Some(&caller.user_domain.id)),
        (DOMAIN_NAME, Some(&caller.user_domain.name)),
    ];
    let singles = singles.into_iter().filter_map(|(key, value)| Some((key.to_owned(), vec![value?.clone()])));
    let roles = (!caller.roles.is_empty()).then(|| (ROLES.to_owned(), caller.roles.clone()));
    let (uid, extra) = (Some(caller.user_id.clone()), singles.chain(roles).collect());
    Some(User { uid, extra, ..User::new(caller.unique_name.clone(), groups) })
}

/// OpenStack's policies ignore the case of a role's name.
fn has_role(user: &User, name: &str) -> bool {
    user.extra.get(ROLES).is_some_and(|roles| roles.iter().any(|role| role.eq_ignore_ascii_case(name)))
}

pub(super) fn is_admin(user: &User) -> bool {
    has_role(user, "admin")
}

/// The user's strongest role, if `namespace` is their project's.
pub(super) fn role_in(registry: &Registry, user: &User, namespace: &str) -> Option<&'static ProjectRole> {
    let project_id = user.extra.get(PROJECT_ID)?.first()?;
    let namespaces = registry.built_in::<Namespace>();
    let facets = Facets::of(&*registry.store.get(&namespaces.key("", namespace))?, namespaces).ok()?;
    let theirs = project_of(&facets) == Some(project_id);
    PROJECT_ROLES.iter().find(|role| theirs && has_role(user, role.name))
}

pub(crate) fn project_of(namespace: &Facets) -> Option<&str> {
    namespace.labels.as_ref()?.get(PROJECT_LABEL).map(String::as_str)
}

/// Admission: the label grants rights and decides what goes with a project, so nobody may add, change or remove it.
pub(crate) fn guard_label(request: &mut Request<'_>, namespace: &Value) -> ApiResult<()> {
    let label = |object: &Value| object["metadata"]["labels"].get(PROJECT_LABEL).cloned();
    let by_plane = request.old.is_none() && request.write.user.is_none();
    if by_plane || label(namespace) == request.old.and_then(label) {
        return Ok(());
    }
    let cause = format_args!("the label {PROJECT_LABEL} is the plane's own, and cannot be added, changed or removed");
    Err(ApiError::forbidden(request.target.kind, request.target.name, cause))
}
