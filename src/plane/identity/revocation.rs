//! Ending tokens early, though none is stored.
//!
//! A token's time of issue has only whole seconds. To tell "just before" from "just after", its audit id carries the
//! store's revision from when its login began, and a revocation ends the tokens with a lower one than its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::token::{EXPIRED_WINDOW, LIFETIME, Token};
use crate::model::fernet::AuditId;
use crate::plane::store::{Reader, Record, Transaction};

/// An audit id is a UUID. Keystone's are of version 4; ours are of the version meant for custom layouts.
const VERSION_BYTE: usize = 6;
const STAMPED: u8 = 0x80;
const STAMP_BYTES: usize = 6;
const SWEEP_EVERY: SignedDuration = SignedDuration::from_mins(10);

/// Whose tokens end.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Subject {
    Token,
    /// The tokens that were rescoped from one.
    Chain,
    User,
    Project,
    Domain,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Revocation {
    pub(super) subject: Subject,
    pub(super) value: String,
    pub(super) at: Timestamp,
    revision: u64,
}

impl Subject {
    /// The field that names it in a revocation event.
    pub(super) fn field(self) -> &'static str {
        match self {
            Self::Token => "audit_id",
            Self::Chain => "audit_chain_id",
            Self::User => "user_id",
            Self::Project => "project_id",
            Self::Domain => "domain_id",
        }
    }

    fn record_id(self, value: &str) -> String {
        format!("{}/{value}", self.field())
    }
}

impl Record for Revocation {
    const PREFIX: &'static str = "/identity/revocations/";

    fn id(&self) -> String {
        self.subject.record_id(&self.value)
    }
}

/// A random audit id for a token whose login began at `revision`.
pub(super) fn audit_id(revision: u64) -> AuditId {
    let mut bytes = uuid::Uuid::new_v4().into_bytes();
    bytes[VERSION_BYTE] = bytes[VERSION_BYTE] & 0x0f | STAMPED;
    bytes[16 - STAMP_BYTES..].copy_from_slice(&revision.to_be_bytes()[8 - STAMP_BYTES..]);
    AuditId(bytes)
}

fn stamp(AuditId(bytes): &AuditId) -> Option<u64> {
    let revision = bytes[16 - STAMP_BYTES..].iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte));
    (bytes[VERSION_BYTE] & 0xf0 == STAMPED).then_some(revision)
}

pub(super) fn revoke(tx: &mut Transaction<'_>, subject: Subject, value: &str, at: Timestamp) {
    tx.save(&Revocation { subject, value: value.to_owned(), at, revision: tx.next_revision() });
}

pub(super) fn applies(reader: &impl Reader, token: &Token) -> bool {
    let ends = |subject: Subject, value: &str| {
        reader.record(&subject.record_id(value)).is_some_and(|revocation: Arc<Revocation>| {
            match token.payload.audit_ids.first().and_then(stamp) {
                Some(revision) => revision < revocation.revision,
                // Made by a real Keystone that was given our keys.
                None => token.issued_at <= revocation.at,
            }
        })
    };
    let mut audits = [Subject::Token, Subject::Chain].into_iter().zip(&token.payload.audit_ids);
    let project = token.caller.project.as_ref();
    audits.any(|(subject, id)| ends(subject, &id.to_string()))
        || token.users.iter().any(|user| ends(Subject::User, &user.id) || ends(Subject::Domain, &user.domain_id))
        || project.is_some_and(|project| ends(Subject::Project, &project.id))
        || token.scope_domain.as_ref().is_some_and(|domain| ends(Subject::Domain, &domain.id))
}

/// Forgets the revocations whose tokens have all expired for good.
#[derive(Default)]
pub(super) struct Sweeper {
    next_second: AtomicI64,
}

impl Sweeper {
    /// Called by every write. It reads all revocations, so it does nothing most of the time.
    pub(super) fn sweep(&self, tx: &mut Transaction<'_>, now: Timestamp) {
        if now.as_second() < self.next_second.load(Ordering::Relaxed) {
            return;
        }
        self.next_second.store((now + SWEEP_EVERY).as_second(), Ordering::Relaxed);
        for revocation in tx.records::<Revocation>() {
            if now.duration_since(revocation.at) > LIFETIME + EXPIRED_WINDOW + SWEEP_EVERY {
                tx.remove::<Revocation>(&revocation.id());
            }
        }
    }
}
