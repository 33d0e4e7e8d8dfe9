//! A whole scheduler but for its I/O: it hears of changes, and says what should be written.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::cycle::Unfit;
use super::queue::{Queue, later};
use super::{Api, Binding, Cache, Clearance, Config, Nomination, Object, Outcome, PodInfo, Profile, Rescue};
use crate::informer::Watched;
use crate::model::kube::pod::{has_finished, node_name};

const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);

pub(crate) struct Scheduler {
    config: Config,
    api: Arc<dyn Api>,
    cache: Cache,
    queue: Queue,
    /// Held at Permit.
    waiting: Vec<Waiting>,
    cursor: usize,
    actions: Vec<Action>,
}

struct Waiting {
    binding: Binding,
    plugin: &'static str,
    until: Timestamp,
}

pub(crate) enum Action {
    /// Run it, and call [`Scheduler::binding_failed`] if it fails.
    Bind(Binding),
    /// Write the pod's condition and event. `broke` tells an error from a lack of room.
    Report { pod: Arc<PodInfo>, message: String, broke: bool, nominated: Nominated },
    /// Delete the victim, and call [`Scheduler::preemption_failed`] if that fails.
    Preempt { victim: Arc<PodInfo>, by: Arc<PodInfo>, node: String },
    /// A pod of higher priority has taken this one's nominated node.
    Denominate(Arc<PodInfo>),
}

/// What becomes of `status.nominatedNodeName`.
pub(crate) enum Nominated {
    AsBefore,
    Nowhere,
    On(String),
}

impl Scheduler {
    pub(crate) fn new(config: Config, api: Arc<dyn Api>) -> Self {
        let queue = Queue::new(config.back_off);
        Self { config, api, cache: Cache::default(), queue, waiting: Vec::new(), cursor: 0, actions: Vec::new() }
    }

    pub(crate) fn hear(&mut self, object: Object, gone: bool) {
        let Object::Pod(object) = object else { return self.cache.hear(object, gone) };
        let unwanted = node_name(&object).is_none() && object.metadata.deletion_timestamp.is_some();
        if gone || unwanted || has_finished(&object) {
            self.queue.remove(object.uid());
            self.stop_waiting(object.uid()).into_iter().for_each(|binding| binding.profile.unreserve(&binding.pod));
            return self.cache.remove_pod(object.uid());
        }
        let pod = PodInfo::new(object);
        self.cache.put_pod(&pod);
        match self.config.profile(pod.scheduler_name()).filter(|_| node_name(&pod.object).is_none()) {
            Some(profile) => self.queue.put(pod, profile),
            None => self.queue.remove(pod.uid()),
        }
    }

    /// Makes one attempt, and returns whether there was a pod to make it for.
    pub(crate) fn step(&mut self, now: Timestamp) -> bool {
        let late: Vec<_> = self.waiting.extract_if(.., |waiting| waiting.until <= now).collect();
        for Waiting { binding, plugin, .. } in late {
            self.binding_failed(&binding, format!("rejected due to timeout after waiting at plugin {plugin}"), now);
        }
        self.queue.wake(&self.cache.take_changes());
        let Some((pod, profile)) = self.queue.pop(now) else { return false };
        match profile.decide(&pod, self.cache.snapshot(), self.cache.nomination(&pod), Some(&mut self.cursor)) {
            Outcome::Fits(node) => self.reserve(pod, node, profile, now),
            Outcome::Unfit(unfit) => self.park(pod, unfit, now),
            Outcome::Broke(message) => {
                self.queue.penalise(pod.uid(), now);
                self.actions.push(Action::Report { pod, message, broke: true, nominated: Nominated::AsBefore });
            }
        }
        true
    }

    pub(crate) fn take_actions(&mut self) -> impl Iterator<Item = Action> {
        self.actions.drain(..)
    }

    /// When [`Self::step`] will next have work, if nothing is heard before.
    pub(crate) fn next_due(&self) -> Option<Timestamp> {
        self.waiting.iter().map(|waiting| waiting.until).chain(self.queue.next_due()).min()
    }

    pub(crate) fn binding_failed(&mut self, binding: &Binding, message: String, now: Timestamp) {
        let pod = binding.pod.clone();
        binding.profile.unreserve(&pod);
        self.cache.forget_assumed(pod.uid());
        if self.queue.penalise(pod.uid(), now) {
            self.actions.push(Action::Report { pod, message, broke: true, nominated: Nominated::Nowhere });
        }
    }

    pub(crate) fn preemption_failed(&mut self, victim: &PodInfo, by: &PodInfo, now: Timestamp) {
        self.cache.mark_preempted(victim.uid(), false);
        if !self.cache.has_pod(by.uid()) {
            self.queue.penalise(by.uid(), now);
        }
    }

    fn reserve(&mut self, pod: Arc<PodInfo>, node: String, profile: Arc<Profile>, now: Timestamp) {
        self.cache.assume(&pod, &node);
        let binding = Binding { pod, node, profile, api: self.api.clone() };
        if let Err(message) = binding.profile.reserve(&binding.pod, &binding.node, self.cache.snapshot()) {
            return self.binding_failed(&binding, message, now);
        }
        for Waiting { binding, until, .. } in std::mem::take(&mut self.waiting) {
            self.ask_permit(binding, Some(until), now);
        }
        self.ask_permit(binding, None, now);
    }

    fn ask_permit(&mut self, binding: Binding, until: Option<Timestamp>, now: Timestamp) {
        match binding.profile.permit(&binding.pod, &binding.node, self.cache.snapshot()) {
            Clearance::Granted => self.actions.push(Action::Bind(binding)),
            Clearance::Withheld { plugin, patience } => {
                let until = until.unwrap_or_else(|| later(now, patience.min(LONGEST_WAIT)));
                self.waiting.push(Waiting { binding, plugin, until });
            }
            Clearance::Denied(message) => self.binding_failed(&binding, message, now),
        }
    }

    fn stop_waiting(&mut self, uid: &str) -> Option<Binding> {
        let position = self.waiting.iter().position(|waiting| waiting.binding.pod.uid() == uid)?;
        Some(self.waiting.remove(position).binding)
    }

    fn park(&mut self, pod: Arc<PodInfo>, Unfit { message, blamed, rescue }: Unfit, now: Timestamp) {
        self.queue.park(pod.uid(), blamed, now);
        let nominated = match &rescue {
            Rescue::Pass | Rescue::Declined(_) => Nominated::AsBefore,
            Rescue::Hopeless(_) => {
                self.cache.nominate(&pod, None);
                Nominated::Nowhere
            }
            Rescue::Nominate(nomination) => Nominated::On(nomination.node.clone()),
        };
        self.actions.push(Action::Report { pod: pod.clone(), message, broke: false, nominated });
        if let Rescue::Nominate(nomination) = rescue {
            self.preempt(&pod, &nomination, now);
        }
    }

    fn preempt(&mut self, pod: &Arc<PodInfo>, nomination: &Nomination, now: Timestamp) {
        let node = &nomination.node;
        for victim in nomination.victims_in(self.cache.snapshot()) {
            match self.stop_waiting(victim.uid()) {
                // It has not started, so it only goes back to the queue.
                Some(binding) => self.binding_failed(&binding, format!("preempted by pod {}", pod.uid()), now),
                None => {
                    self.cache.mark_preempted(victim.uid(), true);
                    self.actions.push(Action::Preempt { victim, by: pod.clone(), node: node.clone() });
                }
            }
        }
        let earlier = self.cache.snapshot().node(node).map(|node| node.nominated.clone()).unwrap_or_default();
        for outranked in earlier.into_iter().filter(|other| other.priority() < pod.priority()) {
            self.cache.nominate(&outranked, None);
            self.actions.push(Action::Denominate(outranked));
        }
        self.cache.nominate(pod, Some(node));
    }
}
