//! The latest requests, and every right that any request to Kubernetes has needed.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

use http::StatusCode;
use jiff::Timestamp;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::Struck;
use super::asked::{Asked, Packed, Service};
use crate::error::{Error, Reason, Result};

const MOST_REQUESTS: usize = 10_000;
const MOST_RIGHTS: usize = 10_000;

#[derive(Default)]
pub(crate) struct History {
    kept: Mutex<Kept>,
    hasher: RandomState,
}

#[derive(Default)]
struct Kept {
    latest: VecDeque<Noted>,
    forgotten: u64,
    /// By hash. A long test's first requests need rights too, so these stay when the requests are forgotten.
    rights: HashMap<u64, Packed>,
    lacks_rights: bool,
}

#[derive(Clone)]
struct Noted {
    asked: Packed,
    time: Timestamp,
    status: Option<StatusCode>,
    fault: Option<Struck>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Requests {
    /// In the order of their answers.
    pub(crate) latest: Vec<Answered>,
    /// How many came before those.
    pub(crate) forgotten: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Answered {
    pub(crate) time: Timestamp,
    #[serde(flatten)]
    pub(crate) asked: Asked<String>,
    /// None if it got no answer.
    pub(crate) status: Option<u16>,
    /// The id of the fault that it met.
    pub(crate) fault: Option<u32>,
}

impl History {
    pub(super) fn note(&self, packed: Packed, time: Timestamp, status: Option<StatusCode>, fault: Option<Struck>) {
        let (asked, mut kept) = (packed.unpack(), self.kept.lock());
        if asked.service == Service::Kubernetes && !asked.user.is_empty() {
            let path = if asked.resource.is_empty() { asked.path } else { "" };
            let right = Asked { name: "", method: "", path, ..asked };
            // An apply or a PUT that makes its object needs both verbs.
            let also = (status == Some(StatusCode::CREATED) && right.verb != "create").then_some("create");
            for right in [right].into_iter().chain(also.map(|verb| Asked { verb, ..right })) {
                kept.need(self.hasher.hash_one(right), &right);
            }
        }
        if kept.latest.len() == MOST_REQUESTS {
            kept.latest.pop_front();
            kept.forgotten += 1;
        }
        kept.latest.push_back(Noted { asked: packed, time, status, fault });
    }

    pub(crate) fn requests(&self) -> Requests {
        let kept = self.kept.lock();
        let (latest, forgotten) = (kept.latest.clone(), kept.forgotten);
        drop(kept);
        let shown = |Noted { asked, time, status, fault }| Answered {
            time,
            asked: Packed::unpack(&asked).owned(),
            status: status.as_ref().map(StatusCode::as_u16),
            fault: Option::as_deref(&fault).and_then(OnceLock::get).copied(),
        };
        Requests { latest: latest.into_iter().map(shown).collect(), forgotten }
    }

    /// Those of all users, each once, without names, and with a path only if it is no resource's.
    pub(crate) fn rights(&self) -> Result<Vec<Asked<String>>> {
        let kept = self.kept.lock();
        if kept.lacks_rights {
            let message = format!("requests have needed over {MOST_RIGHTS} different rights, and no more were noted");
            return Err(Error::new(Reason::Failed, message).hint("start again with `cairn local requests --clear`"));
        }
        Ok(kept.rights.values().map(|right| right.unpack().owned()).collect())
    }

    pub(crate) fn clear(&self) {
        *self.kept.lock() = Kept::default();
    }
}

impl Kept {
    fn need(&mut self, hash: u64, right: &Asked<&str>) {
        let is_full = self.rights.len() >= MOST_RIGHTS;
        match self.rights.entry(hash) {
            Entry::Occupied(_) => {}
            Entry::Vacant(_) if is_full => self.lacks_rights = true,
            Entry::Vacant(new) => drop(new.insert(Packed::of(right))),
        }
    }
}
