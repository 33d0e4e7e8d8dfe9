//! The pods that wait for a node: active, backing off, or unschedulable until the cluster changes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::{Change, PodInfo, Profile};

/// After this long an unschedulable pod is tried again, in case a plugin did not say what could help it.
const LONGEST_PARKING: Duration = Duration::from_secs(300);

/// The pause after a first failure, which doubles up to the longest.
#[derive(Clone, Copy)]
pub(super) struct BackOff {
    pub(super) first: Duration,
    pub(super) longest: Duration,
}

/// Pods are numbered as they arrive.
type Ticket = u64;

pub(super) struct Queue {
    back_off: BackOff,
    tickets: HashMap<String, Ticket>,
    entries: HashMap<Ticket, Entry>,
    arrivals: Ticket,
    active: BTreeSet<(Reverse<Vec<i64>>, Ticket)>,
    /// Woken before their pause was over. They are taken anyway when no pod is active.
    backing_off: BTreeSet<(Timestamp, Ticket)>,
    /// By the profile's name and the plugins that refused them.
    unschedulable: BTreeMap<Blame, BTreeSet<Ticket>>,
    /// When each unschedulable or penalised pod becomes active in any case.
    timers: BTreeSet<(Timestamp, Ticket)>,
}

type Blame = (String, Vec<&'static str>);

struct Entry {
    pod: Arc<PodInfo>,
    profile: Arc<Profile>,
    attempts: u32,
    /// When its last pause ends.
    rested: Timestamp,
    place: Place,
}

enum Place {
    /// Held back at PreEnqueue.
    Gated,
    Active(Vec<i64>),
    BackingOff,
    /// After an error, the whole pause is served.
    Penalised,
    Unschedulable {
        blame: Blame,
        until: Timestamp,
    },
    /// Being scheduled or bound.
    Away,
}

impl Queue {
    pub(super) fn new(back_off: BackOff) -> Self {
        Self {
            back_off,
            tickets: HashMap::new(),
            entries: HashMap::new(),
            arrivals: 0,
            active: BTreeSet::new(),
            backing_off: BTreeSet::new(),
            unschedulable: BTreeMap::new(),
            timers: BTreeSet::new(),
        }
    }

    /// Adds a pod or takes its new version. A change of its status alone does not wake it.
    pub(super) fn put(&mut self, pod: Arc<PodInfo>, profile: &Arc<Profile>) {
        let ticket = *self.tickets.entry(pod.uid().to_owned()).or_insert_with(|| {
            self.arrivals += 1;
            self.arrivals
        });
        let Some(entry) = self.entries.get_mut(&ticket) else {
            let (profile, rested) = (profile.clone(), Timestamp::MIN);
            self.entries.insert(ticket, Entry { pod, profile, attempts: 0, rested, place: Place::Gated });
            return self.activate(ticket);
        };
        let old = std::mem::replace(&mut entry.pod, pod);
        let (was, is) = (&old.object, &entry.pod.object);
        let changed = was.spec != is.spec
            || was.metadata.labels != is.metadata.labels
            || was.metadata.annotations != is.metadata.annotations;
        if changed && !matches!(entry.place, Place::Away) {
            self.activate(ticket);
        }
    }

    pub(super) fn remove(&mut self, uid: &str) {
        if let Some(ticket) = self.tickets.remove(uid) {
            self.move_to(ticket, Place::Away);
            self.entries.remove(&ticket);
        }
    }

    /// The pod stays known until it is removed, parked or penalised.
    pub(super) fn pop(&mut self, now: Timestamp) -> Option<(Arc<PodInfo>, Arc<Profile>)> {
        let first_due = |times: &BTreeSet<(Timestamp, Ticket)>| times.first().copied().filter(|(due, _)| *due <= now);
        while let Some((_, ticket)) = first_due(&self.timers).or_else(|| first_due(&self.backing_off)) {
            self.activate(ticket);
        }
        let active = self.active.first().map(|(_, ticket)| *ticket);
        let ticket = active.or_else(|| self.backing_off.first().map(|(_, ticket)| *ticket))?;
        self.move_to(ticket, Place::Away);
        self.entries.get(&ticket).map(|entry| (entry.pod.clone(), entry.profile.clone()))
    }

    /// Keeps a pod until something happens that one of the `blamed` plugins cares about.
    pub(super) fn park(&mut self, uid: &str, blamed: Vec<&'static str>, now: Timestamp) {
        if let Some((ticket, profile)) = self.count_failure(uid, now) {
            self.move_to(ticket, Place::Unschedulable { blame: (profile, blamed), until: later(now, LONGEST_PARKING) });
        }
    }

    /// Returns whether the pod still waits for a node.
    pub(super) fn penalise(&mut self, uid: &str, now: Timestamp) -> bool {
        self.count_failure(uid, now).map(|(ticket, _)| self.move_to(ticket, Place::Penalised)).is_some()
    }

    pub(super) fn wake(&mut self, changes: &BTreeSet<Change>) {
        let mut woken = Vec::new();
        for ((_, blamed), tickets) in &self.unschedulable {
            let profile = tickets.first().and_then(|ticket| self.entries.get(ticket)).map(|entry| &entry.profile);
            if profile.is_some_and(|profile| changes.iter().any(|change| profile.wakes(blamed, *change))) {
                woken.extend(tickets);
            }
        }
        woken.into_iter().for_each(|ticket| self.move_to(ticket, Place::BackingOff));
    }

    /// When [`Self::pop`] will next have a pod, if it has none now.
    pub(super) fn next_due(&self) -> Option<Timestamp> {
        self.timers.first().map(|(due, _)| *due)
    }

    fn count_failure(&mut self, uid: &str, now: Timestamp) -> Option<(Ticket, String)> {
        let ticket = *self.tickets.get(uid)?;
        self.move_to(ticket, Place::Away);
        let (entry, BackOff { first, longest }) = (self.entries.get_mut(&ticket)?, self.back_off);
        entry.rested = later(now, first.saturating_mul(2_u32.saturating_pow(entry.attempts)).min(longest));
        entry.attempts = entry.attempts.saturating_add(1);
        Some((ticket, entry.profile.name.clone()))
    }

    fn activate(&mut self, ticket: Ticket) {
        let Some(Entry { pod, profile, .. }) = self.entries.get(&ticket) else { return };
        self.move_to(ticket, if profile.gate(pod).is_some() { Place::Gated } else { Place::Active(profile.rank(pod)) });
    }

    fn move_to(&mut self, ticket: Ticket, place: Place) {
        let Some(entry) = self.entries.get_mut(&ticket) else { return };
        match std::mem::replace(&mut entry.place, place) {
            Place::Gated | Place::Away => false,
            Place::Active(rank) => self.active.remove(&(Reverse(rank), ticket)),
            Place::BackingOff => self.backing_off.remove(&(entry.rested, ticket)),
            Place::Penalised => self.timers.remove(&(entry.rested, ticket)),
            Place::Unschedulable { blame, until } => {
                if self.unschedulable.get_mut(&blame).is_some_and(|set| set.remove(&ticket) && set.is_empty()) {
                    self.unschedulable.remove(&blame);
                }
                self.timers.remove(&(until, ticket))
            }
        };
        match &entry.place {
            Place::Gated | Place::Away => false,
            Place::Active(rank) => self.active.insert((Reverse(rank.clone()), ticket)),
            Place::BackingOff => self.backing_off.insert((entry.rested, ticket)),
            Place::Penalised => self.timers.insert((entry.rested, ticket)),
            Place::Unschedulable { blame, until } => {
                self.unschedulable.entry(blame.clone()).or_default().insert(ticket);
                self.timers.insert((*until, ticket))
            }
        };
    }
}

pub(super) fn later(now: Timestamp, by: Duration) -> Timestamp {
    now.checked_add(by).unwrap_or(Timestamp::MAX)
}
