//! Giving a role to a user or a group, on a project, a domain or the system.

use std::sync::Arc;

use super::{Answer, Call, no_content};
use crate::plane::identity::assignments::{Actor, Grant, Target};
use crate::plane::identity::fault::{Fault, Outcome, require};
use crate::plane::identity::policy::allow;
use crate::plane::identity::records::{Entity, Group, Project, Role, User};
use crate::plane::store::{Reader, Record, Store, Transaction};

/// What a grant's URL names.
struct Named {
    actor: Actor,
    target: Target,
    inherited: bool,
    /// None in the URL of a list.
    role: Option<Arc<Role>>,
    /// The domain that is the target, or holds it.
    target_domain_id: Option<String>,
    actor_domain_id: String,
}

impl Named {
    /// Under `OS-INHERIT` only a `privileged` caller learns that something does not exist.
    fn of(call: &Call, reader: &impl Reader, action: &str, privileged: bool) -> Outcome<Self> {
        let inherited = call.head.uri.path().trim_end_matches('/').ends_with("/inherited_to_projects");
        Self::find(call, reader, inherited).or_else(|fault| allow(action, privileged || !inherited).and(Err(fault)))
    }

    fn find(call: &Call, reader: &impl Reader, inherited: bool) -> Outcome<Self> {
        let mut words = call.parameters.iter().map(String::as_str);
        let mut next = || words.next().unwrap_or_default();
        let (target, target_domain_id) = match next() {
            "system" => (Target::System, None),
            "domains" => {
                let id = Project::find_domain(reader, next())?.id.clone();
                (Target::Domain(id.clone()), Some(id))
            }
            _ => Project::find(reader, next())
                .map(|found| (Target::Project(found.id.clone()), found.domain_id.clone()))?,
        };
        let (actor, actor_domain_id) = match next() {
            "users" => User::find(reader, next()).map(|user| (Actor::User(user.id.clone()), user.domain_id.clone()))?,
            _ => Group::find(reader, next()).map(|group| (Actor::Group(group.id.clone()), group.domain_id.clone()))?,
        };
        let role = words.next().map(|id| Role::find(reader, id)).transpose()?;

        Ok(Self { actor, target, inherited, role, target_domain_id, actor_domain_id })
    }

    /// The domain that holds both the actor and the target, which lets its own readers and managers in.
    fn domain_id(&self) -> Option<&str> {
        self.target_domain_id.as_deref().filter(|id| *id == self.actor_domain_id)
    }

    fn readable(call: &Call, store: &Store, action: &str) -> Outcome<Self> {
        let named = Self::of(call, store, action, call.token.reads_all())?;
        let role_domain_id = named.role.as_ref().and_then(|role| role.domain_id.as_deref());
        let domain_id = named.domain_id().filter(|id| role_domain_id.is_none_or(|of_role| of_role == *id));
        let allowed =
            if named.target == Target::System { call.token.reads_cloud() } else { call.token.reads_in(domain_id) };
        allow(action, allowed).map(|()| named)
    }

    fn writable(call: &Call, tx: &Transaction<'_>, action: &str) -> Outcome<Self> {
        let named = Self::of(call, tx, action, call.token.caller.is_admin())?;
        let ordinary = named.role.as_ref().is_some_and(|role| call.token.may_hand_out(role));
        let domain_id = named.domain_id().filter(|_| ordinary);
        let allowed =
            if named.target == Target::System { call.token.runs_cloud() } else { call.token.manages_in(domain_id) };
        allow(action, allowed).map(|()| named)
    }

    fn grant(self) -> Grant {
        let role_id = self.role.map(|role| role.id.clone()).unwrap_or_default();
        Grant { actor: self.actor, target: self.target, inherited: self.inherited, role_id }
    }
}

fn missing(grant: &Grant) -> Fault {
    Fault::not_found(
        "role assignment",
        &format!("{} for {} on {}", grant.role_id, grant.actor.id(), grant.target.path()),
    )
}

pub(super) fn list(call: &Call, store: &Store) -> Answer {
    let named = Named::readable(call, store, "list_grants")?;
    let mut grants = Grant::to_actor(store, named.actor.id());
    grants.retain(|grant| grant.target == named.target && grant.inherited == named.inherited);
    let roles: Vec<Arc<Role>> = grants.iter().filter_map(|grant| store.record(&grant.role_id)).collect();
    call.whole_list("roles", call.views(&roles))
}

pub(super) fn check(call: &Call, store: &Store) -> Answer {
    let grant = Named::readable(call, store, "check_grant")?.grant();
    require(store.record::<Grant>(&grant.id()).is_some(), || missing(&grant))?;
    no_content()
}

pub(super) fn create(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let named = Named::writable(call, tx, "create_grant")?;
    if let Some(role_domain_id) = named.role.as_ref().and_then(|role| role.domain_id.as_ref()) {
        require(named.target != Target::System, || Fault::invalid("A domain's role cannot be given on the system."))?;
        let elsewhere =
            matches!(named.target, Target::Project(_)) && named.target_domain_id.as_ref() != Some(role_domain_id);
        require(!elsewhere, || Fault::forbidden("A domain's role can be given only on that domain's projects."))?;
    }
    tx.save(&named.grant());
    no_content()
}

pub(super) fn delete(call: &Call, tx: &mut Transaction<'_>) -> Answer {
    let grant = Named::writable(call, tx, "revoke_grant")?.grant();
    require(tx.remove::<Grant>(&grant.id()), || missing(&grant))?;
    no_content()
}
