//! A runtime that runs nothing. A container follows its script; without one, an init container or a Job's exits 0 at
//! once, and any other lasts until it is stopped.

mod addresses;
mod cues;
mod log;
pub(crate) mod rules;
mod runtime;
mod stage;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use k8s_openapi::api::core::v1::Pod;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinSet;

pub(in crate::plane::node) use cues::{Hold, Hook, Probe};
pub(in crate::plane::node) use log::{Log, LogLine};

use super::Notify;
use crate::informer::{Delta, Watched, WorkQueue};
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::Api;
use crate::plane::clock::Clock;
use crate::plane::controllers::{Cluster, Controller, Next, spawn, split_key};
use crate::plane::store::{Record, Store};
use addresses::Addresses;
use rules::{Rules, SimRule};
use stage::Stage;

pub(crate) const NAME: &str = "sim";

pub(in crate::plane::node) struct Sim {
    clock: Clock,
    store: Store,
    pods: Api<Pod>,
    /// By uid. A channel each, so that a followed log hears of the end.
    stages: Mutex<HashMap<String, watch::Sender<Stage>>>,
    addresses: Mutex<Addresses>,
    /// The uids of pods whose scripts or exits may have changed.
    queue: Arc<WorkQueue>,
    notify: OnceLock<Notify>,
}

impl Sim {
    /// Takes up those of `pods` that it was running.
    pub(in crate::plane::node) fn start(
        cluster: &Arc<Cluster>,
        pods: &[Arc<Pod>],
        tasks: &mut JoinSet<()>,
    ) -> Arc<Self> {
        let (registry, queue) = (&cluster.registry, Arc::<WorkQueue>::default());
        let (rules, now, mut stages) = (Rules::of(&registry.store), registry.clock.now(), HashMap::new());
        for (uid, stage) in pods.iter().filter_map(|pod| Some((pod.uid(), Stage::recalled(pod, &rules)?))) {
            if stage.next_exit(now).is_some() {
                queue.add(uid.to_owned());
            }
            stages.insert(uid.to_owned(), watch::Sender::new(stage));
        }
        cluster.pods.feed(&queue, |delta| {
            let is_marked = delta.alters(|pod| (&pod.metadata.labels, &pod.metadata.annotations));
            (is_marked && matches!(delta, Delta::Updated { .. })).then(|| delta.object().uid().to_owned())
        });
        let taken = stages.values().map(|stage| stage.borrow().address.clone()).collect();
        let sim = Arc::new(Self {
            addresses: Mutex::new(Addresses::without(taken)),
            clock: registry.clock.clone(),
            store: registry.store.clone(),
            pods: Api::new(registry),
            stages: Mutex::new(stages),
            queue: queue.clone(),
            notify: OnceLock::new(),
        });
        let (follower, had_rules) = (sim.clone(), AtomicBool::new(false));
        cluster.follow(SimRule::PREFIX, tasks, move || {
            let has_rules = follower.store.has_any(SimRule::PREFIX);
            if had_rules.swap(has_rules, Ordering::Relaxed) || has_rules {
                follower.stages.lock().keys().for_each(|uid| follower.queue.add(uid.clone()));
            }
        });
        spawn(sim.clone(), queue, cluster, tasks);
        sim
    }

    fn read<T>(&self, uid: &str, look: impl FnOnce(&Stage) -> Option<T>) -> Option<T> {
        look(&self.stages.lock().get(uid)?.borrow())
    }

    fn change<T>(&self, uid: &str, edit: impl FnOnce(&mut Stage) -> Option<T>) -> Option<T> {
        let mut outcome = None;
        self.stages.lock().get(uid)?.send_modify(|stage| outcome = edit(stage));
        outcome
    }

    /// As the store has it. Called within `change`, so that no later version has been acted on yet.
    fn pod_of(&self, uid: &str, stage: &Stage) -> Option<Arc<Pod>> {
        let (namespace, name) = split_key(&stage.key);
        self.pods.get(namespace, name).ok()?.filter(|pod| pod.uid() == uid)
    }
}

/// Brings changed scripts to running containers, and tells the kubelet of that and of each exit.
impl Controller for Sim {
    const NAME: &'static str = NAME;

    async fn sync(&self, uid: &str) -> ApiResult<Next> {
        let next = self.change(uid, |stage| {
            let (pod, rules, now) = (self.pod_of(uid, stage)?, Rules::of(&self.store), self.clock.now());
            for act in &mut stage.acts {
                // A run keeps its script while the annotations are wrong.
                if let Ok(script) = rules.script(&pod, &act.run.container) {
                    act.rewrite(script, &pod, now);
                }
            }
            Some(stage.next_exit(now))
        });
        if let Some(notify) = self.notify.get().filter(|_| next.is_some()) {
            notify(uid);
        }
        Ok(next.flatten())
    }
}
