//! The decision. Rights only add up: an admin has all, and anyone else those of their project and their bindings.

use std::sync::Arc;

use super::rbac::{Bound, Role, RoleRef, Rule};
use super::{Attributes, User, keystone};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Registry;
use crate::plane::pki::ADMIN_GROUP;

pub(crate) enum Decision {
    Allowed(Source),
    /// With a complaint for each of the user's roles that does not exist.
    Refused(Vec<String>),
}

/// Where a right comes from.
pub(crate) enum Source {
    Masters,
    KeystoneAdmin,
    /// The user's role in the project that the namespace belongs to.
    Project(&'static keystone::ProjectRole),
    Binding(Arc<Bound>),
}

/// All that a user holds in one scope.
#[derive(Default)]
pub(crate) struct Rights {
    pub(crate) rules: Vec<Rule>,
    /// A complaint for each of their roles that does not exist.
    pub(crate) missing: Vec<String>,
}

impl Registry {
    /// Decides by what the store holds now. Not for use inside a transaction.
    pub(crate) fn authorize(&self, user: &User, attributes: &Attributes<'_>) -> Decision {
        if let Some(source) = Source::of_admin(user) {
            return Decision::Allowed(source);
        }
        let mut missing = Vec::new();
        for (source, role) in self.roles_of(user, attributes.namespace) {
            match role {
                Ok(role) if role.rules.iter().any(|rule| rule.allows(attributes)) => return Decision::Allowed(source),
                Ok(_) => {}
                Err(complaint) => missing.push(complaint),
            }
        }
        Decision::Refused(missing)
    }

    /// [`Self::authorize`], with a refusal as the 403 that a client gets.
    pub(crate) fn require(&self, user: &User, attributes: &Attributes<'_>) -> ApiResult<()> {
        let decision = self.authorize(user, attributes);
        if decision.allowed() { Ok(()) } else { Err(attributes.refusal(user, &decision)) }
    }

    /// With the namespace `""`, what holds in the whole cluster.
    pub(crate) fn rights(&self, user: &User, namespace: &str) -> Rights {
        let mut rights = Rights::default();
        if keystone::is_admin(user) {
            rights.rules.extend(Rule::everything());
        }
        for (_, role) in self.roles_of(user, namespace) {
            match role {
                Ok(role) => rights.rules.extend(role.rules.iter().cloned()),
                Err(complaint) => rights.missing.push(complaint),
            }
        }
        rights
    }

    fn roles_of(&self, user: &User, namespace: &str) -> impl Iterator<Item = (Source, Result<Arc<Role>, String>)> {
        let find = move |role: &RoleRef| role.find(&self.store, namespace).ok_or_else(|| role.not_found());
        let project = keystone::role_in(self, user, namespace)
            .map(|held| (Source::Project(held), find(&RoleRef::cluster(held.cluster_role))));
        let bound = self.bindings.of(&self.store, user, namespace).into_iter().map(move |bound| {
            let role = find(&bound.role);
            (Source::Binding(bound), role)
        });
        project.into_iter().chain(bound)
    }
}

impl Source {
    fn of_admin(user: &User) -> Option<Self> {
        if user.groups.iter().any(|group| group == ADMIN_GROUP) {
            return Some(Self::Masters);
        }
        keystone::is_admin(user).then_some(Self::KeystoneAdmin)
    }
}

impl Decision {
    pub(crate) fn allowed(&self) -> bool {
        matches!(self, Self::Allowed(_))
    }

    /// Empty where there is nothing to say.
    pub(crate) fn reason(&self) -> String {
        match self {
            Self::Allowed(Source::Masters) => String::new(),
            Self::Allowed(Source::KeystoneAdmin) => r#"Keystone: allowed by the role "admin""#.to_owned(),
            Self::Allowed(Source::Project(held)) => format!(
                "Keystone: allowed by the role {:?} in the namespace's project, as ClusterRole {:?}",
                held.name, held.cluster_role
            ),
            Self::Allowed(Source::Binding(bound)) => format!("RBAC: allowed by {bound}"),
            Self::Refused(missing) if missing.is_empty() => String::new(),
            Self::Refused(missing) => format!("RBAC: {}", Self::complaints(missing)),
        }
    }

    /// Several in brackets, and each once, as upstream joins errors.
    pub(crate) fn complaints(all: &[String]) -> String {
        let mut seen = std::collections::HashSet::new();
        match &all.iter().map(String::as_str).filter(|each| seen.insert(*each)).collect::<Vec<_>>()[..] {
            [] => String::new(),
            [only] => (*only).to_owned(),
            several => format!("[{}]", several.join(", ")),
        }
    }
}
