//! Keeps a busy object from filling the store with events, by upstream's two rules.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;

use super::Note;

/// An object gets this many events of one type at once, and then one for each [`REFILL`].
const BURST: i32 = 25;
const REFILL: SignedDuration = SignedDuration::from_mins(5);
/// From this many messages for one reason on, they share an event, until [`QUIET`] passes without one.
const SIMILAR: usize = 10;
const QUIET: SignedDuration = SignedDuration::from_mins(10);
const REMEMBERED: usize = 2048;

#[derive(Default)]
pub(super) struct FloodControl {
    /// The newer first. When that is full, the older is forgotten.
    generations: Mutex<[HashMap<u64, History>; 2]>,
}

/// One object's events of one type.
struct History {
    /// When its allowance will be whole again.
    restored: Timestamp,
    /// For each reason, when it last came and with which messages.
    reasons: HashMap<&'static str, (Timestamp, HashSet<u64>)>,
}

impl FloodControl {
    /// Returns what tells the event from the object's others, or `None` to drop it.
    pub(super) fn admit(&self, uid: &str, note: &mut Note, now: Timestamp) -> Option<u64> {
        let ([newer, older], key) = (&mut *self.generations.lock(), hash((uid, note.warning)));
        if newer.len() >= REMEMBERED {
            *older = std::mem::take(newer);
        }
        let unknown = || older.remove(&key).unwrap_or(History { restored: now, reasons: HashMap::new() });
        let history = newer.entry(key).or_insert_with(unknown);
        let restored = history.restored.max(now) + REFILL;
        if restored.duration_since(now) > REFILL * BURST {
            return None;
        }
        history.restored = restored;

        let (last, messages) = history.reasons.entry(note.reason).or_default();
        if now.duration_since(std::mem::replace(last, now)) > QUIET {
            messages.clear();
        }
        let identity = hash((uid, &*note));
        if messages.len() < SIMILAR {
            messages.insert(identity);
        }
        if messages.len() < SIMILAR {
            return Some(identity);
        }
        note.message.insert_str(0, "(combined from similar events): ");
        Some(hash((uid, note.warning, note.reason)))
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
