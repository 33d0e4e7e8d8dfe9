//! From a DaemonSet's pods on each node to the pods to make and delete.

use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::DaemonSetSpec;
use k8s_openapi::api::core::v1::{Node, Pod, PodTemplateSpec};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde_json::Value;

use crate::model::kube::daemon::{self, Welcome};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::{node_name, phase};
use crate::model::kube::share::Share;
use crate::plane::controllers::Typed;
use crate::plane::controllers::history::REVISION_LABEL;
use crate::plane::controllers::pods::{Availability, is_active, is_ready};

struct Site<'a> {
    node: &'a str,
    welcome: Welcome,
    /// Oldest first.
    pods: Vec<&'a Arc<Pod>>,
}

pub(super) struct Survey<'a> {
    spec: &'a DaemonSetSpec,
    hash: &'a str,
    sites: Vec<Site<'a>>,
    /// Pods that wait for a node that is gone.
    homeless: Vec<Arc<Pod>>,
    availability: Availability,
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) create: Vec<&'a str>,
    pub(super) delete: Vec<Arc<Pod>>,
    /// To be deleted after a back-off, with their nodes.
    pub(super) failed: Vec<(&'a str, Arc<Pod>)>,
}

#[derive(Clone, Copy)]
enum Pace {
    OnDelete,
    /// The old pod goes first, on so many nodes at once.
    Replace(usize),
    /// The new pod comes first, on so many nodes at once.
    Surge(usize),
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        spec: &'a DaemonSetSpec,
        template: &PodTemplateSpec,
        hash: &'a str,
        nodes: &'a [Arc<Node>],
        pods: &'a [Arc<Pod>],
        availability: Availability,
    ) -> Self {
        let mut by_node = HashMap::<&str, Vec<_>>::new();
        for pod in pods {
            by_node.entry(daemon::target(pod).unwrap_or_default()).or_default().push(pod);
        }
        let judge = template.spec.as_ref().map(daemon::judge);
        let site = |node: &'a Arc<Node>| {
            let mut pods = by_node.remove(node.name()).unwrap_or_default();
            pods.sort_by_key(|pod| (node_name(pod).is_none(), pod.created()));
            Site { node: node.name(), welcome: judge.as_ref().map_or(Welcome::Leave, |judge| judge(node)), pods }
        };
        let sites = nodes.iter().map(site).collect();
        let homeless = by_node.into_values().flatten().filter(|pod| node_name(pod).is_none() && !pod.is_deleting());
        Self { spec, hash, sites, homeless: homeless.cloned().collect(), availability }
    }

    pub(super) fn plan(&self) -> Plan<'a> {
        let (pace, mut plan) = (self.pace(), Plan { delete: self.homeless.clone(), ..Plan::default() });
        // The nodes in the midst of their update, and those whose turn has not come.
        let (mut busy, mut waiting) = (0, Vec::new());
        for site in &self.sites {
            let (new, old) = self.tidy(site, pace, &mut plan);
            let is_available = |pod: &Pod| self.availability.holds(pod);
            match (pace, new, old) {
                _ if site.welcome != Welcome::Run => {}
                (_, None, None) => {
                    plan.create.extend(site.pods.is_empty().then_some(site.node));
                    busy += usize::from(matches!(pace, Pace::Replace(_)));
                }
                (Pace::OnDelete, ..) | (Pace::Surge(_), Some(_), None) => {}
                (Pace::Replace(_), Some(new), _) => busy += usize::from(!is_available(new)),
                (Pace::Surge(_), Some(new), Some(old)) if is_available(new) || !is_ready(old) => {
                    plan.delete.push(old.clone());
                }
                (Pace::Surge(_), Some(_), Some(_)) => busy += 1,
                (_, None, Some(old)) if is_available(old) => waiting.push((site.node, old)),
                // It serves nobody, so it need not wait for its turn.
                (_, None, Some(old)) => {
                    plan.update(pace, site.node, old);
                    busy += 1;
                }
            }
        }
        if let Pace::Replace(most) | Pace::Surge(most) = pace {
            waiting.into_iter().take(most.saturating_sub(busy)).for_each(|(node, old)| plan.update(pace, node, old));
        }
        plan
    }

    /// Plans the end of the pods that should not be there, and returns the up-to-date and the outdated one that stay.
    fn tidy(&self, site: &Site<'a>, pace: Pace, plan: &mut Plan<'a>) -> (Option<&'a Arc<Pod>>, Option<&'a Arc<Pod>>) {
        let (mut new, mut old) = (None, None);
        for &pod in site.pods.iter().filter(|pod| !pod.is_deleting()) {
            let has_room = matches!(pace, Pace::Surge(_)) || (new.is_none() && old.is_none());
            let place = if self.is_updated(pod) { &mut new } else { &mut old };
            match site.welcome {
                Welcome::Run | Welcome::Stay if phase(pod) == "Failed" => plan.failed.push((site.node, pod.clone())),
                Welcome::Run | Welcome::Stay if is_active(pod) && has_room && place.is_none() => *place = Some(pod),
                _ => plan.delete.push(pod.clone()),
            }
        }
        (new, old)
    }

    fn is_updated(&self, pod: &Pod) -> bool {
        pod.label(REVISION_LABEL) == Some(self.hash)
    }

    fn desired(&self) -> impl Iterator<Item = &Site<'a>> {
        self.sites.iter().filter(|site| site.welcome == Welcome::Run)
    }

    fn pace(&self) -> Pace {
        let strategy = self.spec.update_strategy.as_ref().filter(|it| it.type_.as_deref() != Some("OnDelete"));
        let Some(rolling) = strategy.and_then(|strategy| strategy.rolling_update.as_ref()) else {
            return Pace::OnDelete;
        };
        let desired = i64::try_from(self.desired().count()).unwrap_or(i64::MAX);
        let nodes = |given: &Option<IntOrString>| {
            let count = given.as_ref().and_then(Share::of).map_or(0, |share| share.rounded_up(desired));
            usize::try_from(count).unwrap_or(0)
        };
        match nodes(&rolling.max_surge) {
            0 => Pace::Replace(nodes(&rolling.max_unavailable).max(1)),
            surge => Pace::Surge(surge),
        }
    }

    pub(super) fn write_status(&self, status: &mut Value) {
        // A node is judged by its oldest pod.
        let count = |test: &dyn Fn(&Pod) -> bool| {
            self.desired().filter(|site| site.pods.first().is_some_and(|pod| test(pod))).count()
        };
        let (desired, available) = (self.desired().count(), count(&|pod| self.availability.holds(pod)));
        let misplaced = self.sites.iter().filter(|site| site.welcome != Welcome::Run && !site.pods.is_empty());
        status.set("desiredNumberScheduled", desired);
        status.set("currentNumberScheduled", count(&|_| true));
        status.set("numberMisscheduled", misplaced.count());
        status.set("numberReady", count(&is_ready));
        status.set("updatedNumberScheduled", count(&|pod| self.is_updated(pod)));
        status.set("numberAvailable", available);
        status.set("numberUnavailable", desired - available);
    }
}

impl<'a> Plan<'a> {
    fn update(&mut self, pace: Pace, node: &'a str, old: &Arc<Pod>) {
        match pace {
            Pace::Surge(_) => self.create.push(node),
            _ => self.delete.push(old.clone()),
        }
    }
}
