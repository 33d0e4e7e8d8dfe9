//! What a token's payload stands for in the present state of the store.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use jiff::{SignedDuration, Timestamp};

use super::assignments::{self, Target};
use super::fault::{Fault, Outcome, require};
use super::records::{AccessRule, ApplicationCredential, Group, Project, Role, Trust, User};
use super::{Caller, Named, unique_names};
use crate::model::fernet::Payload;
use crate::plane::store::{Reader, Record};

pub(super) const LIFETIME: SignedDuration = SignedDuration::from_hours(1);
/// How long after its expiry `?allow_expired` still reads a token.
pub(super) const EXPIRED_WINDOW: SignedDuration = SignedDuration::from_hours(48);

pub(super) struct Token {
    pub(super) payload: Payload,
    pub(super) issued_at: Timestamp,
    /// Under a trust with impersonation this is the trustor.
    pub(super) caller: Arc<Caller>,
    /// Everyone on whom the token depends: its user, and each trustor behind it.
    pub(super) users: Vec<Arc<User>>,
    /// The domain that is the scope, or that holds the project.
    pub(super) scope_domain: Option<Named>,
    pub(super) roles: Vec<Arc<Role>>,
    pub(super) trust: Option<Arc<Trust>>,
    pub(super) credential: Option<Arc<ApplicationCredential>>,
    pub(super) access_rules: Vec<Arc<AccessRule>>,
    /// Its JSON without the catalog and with it, each rendered when first asked for.
    pub(super) bodies: [OnceLock<Bytes>; 2],
}

impl Token {
    /// Fails if the user or the scope is gone or disabled, or no role is left. Expiry and revocation are not looked at.
    pub(super) fn resolve(reader: &impl Reader, payload: Payload, issued_at: Timestamp) -> Outcome<Self> {
        let claims = &payload.claims;
        let trust: Option<Arc<Trust>> = optional(reader, claims.trust_id.as_deref())?;
        let credential: Option<Arc<ApplicationCredential>> =
            optional(reader, claims.application_credential_id.as_deref())?;

        let mut user = enabled_user(reader, &payload.user_id)?;
        let mut users = vec![user.clone()];
        // Whose roles the token carries: under a trust, those of the first trustor.
        let mut holder = user.clone();
        if let Some(trust) = &trust {
            require(trust.trustee_user_id == user.id, || Fault::forbidden("The user is not this trust's trustee."))?;
            let disabled = |_| Fault::forbidden("A user behind this trust is disabled.");
            for link in trust.chain(reader) {
                holder = enabled_user(reader, &link.trustor_user_id).map_err(disabled)?;
                users.extend([holder.clone(), enabled_user(reader, &link.trustee_user_id).map_err(disabled)?]);
            }
            if trust.impersonation {
                user = enabled_user(reader, &trust.trustor_user_id)?;
            }
        }

        let project = claims.project_id.as_deref().map(|id| enabled(reader, id, false)).transpose()?;
        let domain_id = project.as_ref().map_or(&claims.domain_id, |project| &project.domain_id);
        let scope_domain = domain_id.as_deref().map(|id| enabled(reader, id, true)).transpose()?;
        let target = match (&project, &scope_domain) {
            (Some(project), _) => Some(Target::Project(project.id.clone())),
            (None, Some(domain)) => Some(Target::Domain(domain.id.clone())),
            (None, None) => claims.system.as_ref().map(|_| Target::System),
        };

        let mut role_ids =
            target.as_ref().map_or_else(BTreeSet::new, |on| assignments::role_ids(reader, &holder.id, on));
        if let Some(trust) = &trust {
            let delegated = assignments::with_implied(reader, trust.role_ids.clone());
            require(delegated.is_subset(&role_ids), || Fault::forbidden("The trustor has lost a delegated role."))?;
            role_ids = delegated;
        }
        if let Some(credential) = &credential {
            role_ids.retain(|id| credential.role_ids.contains(id));
        }
        let found = role_ids.iter().filter_map(|id| reader.record::<Role>(id));
        let roles: Vec<_> = found.filter(|role| role.domain_id.is_none()).collect();
        require(!roles.is_empty() || (target.is_none() && trust.is_none()), Fault::unauthorized)?;

        // A trust hands over only the roles that it names, and a group could bring more.
        let groups = if trust.is_some() { Vec::new() } else { Group::of_user(reader, &user.id) };
        let caller = Caller {
            user_id: user.id.clone(),
            user_name: user.name.clone(),
            user_domain: named(enabled(reader, &user.domain_id, true)?),
            unique_name: unique_names::of(reader, &user.name, &user.domain_id),
            group_names: groups.iter().filter_map(|group| unique_names::of_group(reader, group)).collect(),
            project: project.map(named),
            roles: roles.iter().map(|role| role.name.clone()).collect(),
        };
        Ok(Self {
            access_rules: credential.iter().flat_map(|found| AccessRule::of_credential(reader, found)).collect(),
            scope_domain: scope_domain.map(named),
            caller: Arc::new(caller),
            bodies: Default::default(),
            payload,
            issued_at,
            users,
            roles,
            trust,
            credential,
        })
    }
}

pub(super) fn whole_seconds(time: Timestamp) -> Timestamp {
    time - SignedDuration::from_nanos(time.subsec_nanosecond().into())
}

fn optional<R: Record>(reader: &impl Reader, id: Option<&str>) -> Outcome<Option<Arc<R>>> {
    id.map(|id| reader.record(id).ok_or_else(Fault::unauthorized)).transpose()
}

pub(super) fn enabled_user(reader: &impl Reader, id: &str) -> Outcome<Arc<User>> {
    let user = reader.record::<User>(id).filter(|user| user.enabled).ok_or_else(Fault::unauthorized)?;
    enabled(reader, &user.domain_id, true)?;
    Ok(user)
}

fn enabled(reader: &impl Reader, id: &str, is_domain: bool) -> Outcome<Arc<Project>> {
    let found = reader.record::<Project>(id);
    found.filter(|found| found.enabled && found.is_domain == is_domain).ok_or_else(Fault::unauthorized)
}

pub(super) fn named(project: Arc<Project>) -> Named {
    Named { id: project.id.clone(), name: project.name.clone() }
}
