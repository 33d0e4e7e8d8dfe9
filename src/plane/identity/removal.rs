//! Deleting something together with all that hangs on it.

use jiff::Timestamp;

use super::assignments::{Actor, Grant, Implication, Target};
use super::fault::Outcome;
use super::records::*;
use super::revocation::{Subject, revoke};
use crate::plane::store::{Reader, Record, Transaction};

/// Removes every `R` that `doomed` picks, and returns their ids.
pub(super) fn all<R: Record>(tx: &mut Transaction<'_>, doomed: &dyn Fn(&R) -> bool) -> Vec<String> {
    let ids: Vec<_> = tx.records::<R>().iter().filter(|record| doomed(record)).map(|record| record.id()).collect();
    for id in &ids {
        tx.remove::<R>(id);
    }
    ids
}

pub(super) fn domain(tx: &mut Transaction<'_>, domain: &Project, now: Timestamp) -> Outcome {
    for below in Project::descendants(tx, &domain.id) {
        project(tx, &below, now)?;
    }
    for id in all(tx, &|found: &User| found.domain_id == domain.id) {
        user(tx, &id, now);
    }
    for id in all(tx, &|found: &Group| found.domain_id == domain.id) {
        group(tx, &id, now);
    }
    for id in all(tx, &|found: &Role| found.domain_id.as_ref() == Some(&domain.id)) {
        role(tx, &id);
    }
    project(tx, domain, now)
}

pub(super) fn project(tx: &mut Transaction<'_>, project: &Project, now: Timestamp) -> Outcome {
    let id = &project.id;
    require_mutable(project.noun(), id, &project.options)?;
    tx.remove::<Project>(id);
    all(tx, &|grant: &Grant| grant.target.id() == Some(id));
    trusts(tx, &|trust| trust.project_id.as_ref() == Some(id));
    for user in tx.records::<User>().iter().filter(|user| user.default_project_id.as_ref() == Some(id)) {
        tx.save(&User { default_project_id: None, ..User::clone(user) });
    }
    end_tokens_on(tx, project, now);
    Ok(())
}

pub(super) fn end_tokens_on(tx: &mut Transaction<'_>, project: &Project, now: Timestamp) {
    revoke(tx, if project.is_domain { Subject::Domain } else { Subject::Project }, &project.id, now);
}

pub(super) fn user(tx: &mut Transaction<'_>, id: &str, now: Timestamp) {
    tx.remove::<User>(id);
    tx.remove::<Password>(id);
    all(tx, &|membership: &Membership| membership.user_id == id);
    all(tx, &|grant: &Grant| grant.actor.id() == id);
    all(tx, &|rule: &AccessRule| rule.user_id == id);
    credentials(tx, &|credential| credential.user_id == id);
    trusts(tx, &|trust| trust.trustor_user_id == id || trust.trustee_user_id == id);
    revoke(tx, Subject::User, id, now);
}

pub(super) fn group(tx: &mut Transaction<'_>, id: &str, now: Timestamp) {
    tx.remove::<Group>(id);
    if !all(tx, &|grant: &Grant| grant.actor.id() == id).is_empty() {
        for user_id in Group::member_ids(tx, id) {
            revoke(tx, Subject::User, &user_id, now);
        }
    }
    all(tx, &|membership: &Membership| membership.group_id == id);
}

/// Whoever held the role on a project also loses their application credentials there.
pub(super) fn role(tx: &mut Transaction<'_>, id: &str) {
    tx.remove::<Role>(id);
    for grant in tx.records::<Grant>().iter().filter(|grant| grant.role_id == id) {
        tx.remove::<Grant>(&grant.id());
        if let (Actor::User(user_id), Target::Project(project_id)) = (&grant.actor, &grant.target) {
            credentials(tx, &|credential| credential.user_id == *user_id && credential.project_id == *project_id);
        }
    }
    all(tx, &|rule: &Implication| rule.prior_id == id || rule.implied_id == id);
}

pub(super) fn credentials(tx: &mut Transaction<'_>, doomed: &dyn Fn(&ApplicationCredential) -> bool) {
    for id in all(tx, doomed) {
        tx.remove::<Password>(&id);
    }
}

/// The trusts that were redelegated from them go too.
pub(super) fn trusts(tx: &mut Transaction<'_>, doomed: &dyn Fn(&Trust) -> bool) {
    for id in all(tx, doomed) {
        trusts(tx, &|trust| trust.redelegated_trust_id.as_ref() == Some(&id));
    }
}
