//! Schedules the planned pods one after another, in the order that a queue would give them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::World;
use super::expand::Planned;
use super::quotas::Quotas;
use crate::informer::Watched;
use crate::ops::kube::survey::gaps_for;
use crate::output::kube::plan::{NodeRoom, Plan, PlannedPod, Victim};
use crate::output::kube::why::Remedy;
use crate::scheduler::{Cache, Clearance, Config, Object, Outcome, PodInfo, Profile, Rescue};

struct Simulation<'a> {
    config: &'a Config,
    cache: Cache,
    /// In the order of the report's pods.
    pods: Vec<Arc<PodInfo>>,
    report: Plan,
}

impl World {
    pub(super) fn simulate(self, config: &Config, gained: &[String]) -> Plan {
        let Self { mut cache, nodes, pods, storage, mut quotas, planned, replaced, report, .. } = self;
        let knows_storage = storage.is_known;
        storage.fill(&mut cache);
        nodes.into_values().for_each(|node| cache.hear(Object::Node(node), false));
        pods.into_iter().chain(replaced.clone()).for_each(|pod| cache.hear(Object::Pod(pod), false));

        let (mut simulation, mut waiting) = (Simulation { config, cache, pods: Vec::new(), report }, Vec::new());
        let before = quotas.clone();
        replaced.iter().for_each(|pod| quotas.give_back(pod));
        for Planned { workload, mut pod, from, is_new, refusal, must_surge } in planned {
            pod.spec.iter_mut().for_each(|spec| drop(spec.volumes.take_if(|_| !knows_storage)));
            let pod = PodInfo::new(Arc::new(pod));
            if must_surge {
                simulation.try_beside_the_old(&pod, &workload, &before);
            }
            let refusal = refusal.or_else(|| is_new.then(|| quotas.charge(&pod.object))?.err());
            simulation
                .report
                .not_considered
                .extend(gaps_for(&pod, config).into_iter().chain(quotas.gaps_for(&pod.object)));
            if let Some(gate) = simulation.profile(&pod).gate(&pod) {
                simulation.report.notes.push(format!("{workload} would first be {gate}"));
            }
            waiting.extend(refusal.is_none().then_some(simulation.pods.len()));
            let (namespace, name) = (pod.namespace().to_owned(), pod.name().to_owned());
            simulation.report.pods.push(PlannedPod {
                namespace,
                name,
                workload,
                from,
                message: refusal,
                ..Default::default()
            });
            simulation.pods.push(pod);
        }
        replaced.iter().for_each(|pod| simulation.cache.remove_pod(pod.uid()));
        simulation.place_all(waiting);
        simulation.finish(gained)
    }
}

impl<'a> Simulation<'a> {
    fn profile(&self, pod: &PodInfo) -> &'a Profile {
        self.config.nearest(pod.scheduler_name())
    }

    fn try_beside_the_old(&mut self, pod: &PodInfo, workload: &str, quotas: &Quotas) {
        let cause = if quotas.with(&pod.object).is_err() {
            "a quota allows no new pod"
        } else if let Outcome::Unfit(unfit) = self.profile(pod).decide(pod, self.cache.snapshot(), None, None)
            && !matches!(unfit.rescue, Rescue::Nominate(_))
        {
            "no new pod fits"
        } else {
            return;
        };
        let note =
            format!("a rollout of {workload} would stall: {cause} beside the old, and maxUnavailable comes to 0");
        self.report.notes.push(note);
    }

    /// A pod may need one that comes later, so those that fail are tried again for as long as others succeed.
    fn place_all(&mut self, mut waiting: Vec<usize>) {
        waiting.sort_by_cached_key(|index| Reverse(self.profile(&self.pods[*index]).rank(&self.pods[*index])));
        loop {
            let (before, mut failed) = (waiting.len(), None::<usize>);
            waiting.retain(|&index| {
                match failed.filter(|failed| self.is_twin(index, *failed)) {
                    Some(twin) => self.report.pods[index].message = self.report.pods[twin].message.clone(),
                    None => failed = (!self.place(index)).then_some(index),
                }
                failed.is_some()
            });
            if waiting.len() == before {
                break;
            }
        }
        let mut explained = BTreeSet::new();
        for index in waiting {
            let (pod, entry) = (&self.pods[index], &self.report.pods[index]);
            if explained.insert((entry.namespace.clone(), entry.workload.clone(), entry.message.clone())) {
                let examination = self.profile(pod).examine(pod, self.cache.snapshot());
                let change = examination.smallest_change().map(|(node, steps)| Remedy { node, steps });
                self.report.pods[index].smallest_change = change;
            }
        }
    }

    /// Whether one must fail as the other just did.
    fn is_twin(&self, one: usize, other: usize) -> bool {
        let (one, other) = (&self.pods[one], &self.pods[other]);
        let (of_one, of_other) = (&one.object.metadata, &other.object.metadata);
        (&of_one.namespace, &of_one.labels, &of_one.annotations)
            == (&of_other.namespace, &of_other.labels, &of_other.annotations)
            && one.spec() == other.spec()
    }

    fn place(&mut self, index: usize) -> bool {
        let (pod, profile) = (self.pods[index].clone(), self.profile(&self.pods[index]));
        let chosen = match profile.decide(&pod, self.cache.snapshot(), None, None) {
            Outcome::Fits(node) => Ok(node),
            Outcome::Broke(message) => Err(message),
            Outcome::Unfit(unfit) => match unfit.rescue {
                Rescue::Nominate(nomination) => {
                    let victims = nomination.victims_in(self.cache.snapshot());
                    victims.iter().for_each(|victim| self.preempt(victim, &pod, &nomination.node));
                    Ok(nomination.node)
                }
                _ => Err(unfit.message),
            },
        };
        let reserved = chosen.and_then(|node| {
            self.cache.assume(&pod, &node);
            profile.reserve(&pod, &node, self.cache.snapshot()).map(|()| node)
        });
        match reserved {
            Ok(node) => (self.report.pods[index].node, self.report.pods[index].message) = (Some(node), None),
            Err(message) => self.give_up(index, message),
        }
        self.report.pods[index].node.is_some()
    }

    fn preempt(&mut self, victim: &PodInfo, by: &PodInfo, node: &str) {
        match self.pods.iter().position(|planned| planned.uid() == victim.uid()) {
            Some(index) => self.give_up(index, format!("preempted by {}", by.key())),
            None => {
                let (namespace, name) = (victim.namespace().to_owned(), victim.name().to_owned());
                self.report.preempted.push(Victim { namespace, name, node: node.to_owned(), by: by.key() });
                self.cache.remove_pod(victim.uid());
            }
        }
    }

    fn give_up(&mut self, index: usize, message: String) {
        let pod = &self.pods[index];
        self.profile(pod).unreserve(pod);
        self.cache.forget_assumed(pod.uid());
        (self.report.pods[index].node, self.report.pods[index].message) = (None, Some(message));
    }

    fn finish(mut self, gained: &[String]) -> Plan {
        // Every pod that could be reserved has been, so one that Permit holds back now would wait in vain.
        for index in 0..self.pods.len() {
            let (pod, Some(node)) = (&self.pods[index], &self.report.pods[index].node) else { continue };
            match self.profile(pod).permit(pod, node, self.cache.snapshot()) {
                Clearance::Granted => {}
                Clearance::Withheld { plugin, .. } => {
                    self.give_up(index, format!("the plugin {plugin} would keep it waiting"))
                }
                Clearance::Denied(message) => self.give_up(index, message),
            }
        }
        let mut landed = HashMap::<_, usize>::new();
        self.report
            .pods
            .iter()
            .filter_map(|pod| pod.node.as_deref())
            .for_each(|node| *landed.entry(node).or_default() += 1);
        let asked: BTreeSet<_> = self.pods.iter().flat_map(|pod| pod.requests.iter()).map(|(name, _)| name).collect();
        let shown: BTreeSet<_> = asked.into_iter().chain(["cpu", "memory"]).collect();
        for node in self.cache.snapshot().nodes() {
            let free = shown.iter().map(|name| (*name, node.free(name)));
            let free = free.chain([("pods", node.allocatable("pods").saturating_sub(node.pods().len() as i64))]);
            self.report.nodes.push(NodeRoom {
                name: node.name().to_owned(),
                added: gained.iter().any(|name| name == node.name()),
                new_pods: landed.get(node.name()).copied().unwrap_or(0),
                free: free.map(|(name, amount)| (name.to_owned(), amount.max(0))).collect(),
            });
        }
        self.report.nodes.sort_by(|a, b| a.name.cmp(&b.name));
        for list in [&mut self.report.notes, &mut self.report.not_considered] {
            list.sort();
            list.dedup();
        }
        self.report
    }
}
