//! Which nodes a pod's claims allow.

use std::collections::HashMap;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};
use k8s_openapi::api::storage::v1::StorageClass;

use super::Promise;
use crate::informer::Watched;
use crate::model::kube::placement::NodeFilter;
use crate::model::kube::volume::{self, NO_PROVISIONER, SELECTED_NODE};
use crate::scheduler::resources::amount_text;
use crate::scheduler::{Filter, Finding, NodeInfo, Refusal, Snapshot};

const OUT_OF_REACH: &str = "node(s) didn't match PersistentVolume's node affinity";
const NONE_AVAILABLE: &str = "node(s) didn't find available persistent volumes to bind";
const VOLUME_GONE: &str = "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)";

pub(super) struct Needs<'a> {
    /// The volumes that the pod already has, or the name of one that is gone.
    bound: Vec<Result<Reach<'a>, &'a str>>,
    /// The smallest claim first.
    open: Vec<Open<'a>>,
}

struct Reach<'a> {
    volume: &'a PersistentVolume,
    from: NodeFilter,
}

/// A claim that has waited for its first pod.
struct Open<'a> {
    claim: &'a PersistentVolumeClaim,
    class: &'a StorageClass,
    /// The best first.
    volumes: Vec<Reach<'a>>,
    /// Where its provisioning has begun.
    selected: Option<String>,
}

impl<'a> Reach<'a> {
    fn of(volume: &'a PersistentVolume) -> Self {
        let required = volume.spec.as_ref().and_then(|spec| spec.node_affinity.as_ref()?.required.as_ref());
        Self { volume, from: NodeFilter::requiring(required) }
    }
}

type Choice<'a> = (&'a PersistentVolumeClaim, Option<&'a PersistentVolume>);

impl<'a> Needs<'a> {
    pub(super) fn of(
        claims: Vec<&'a PersistentVolumeClaim>,
        promises: &HashMap<String, Promise>,
        snapshot: &'a Snapshot,
    ) -> Result<Self, Refusal> {
        let (related, mut needs) = (&snapshot.related, Self { bound: Vec::new(), open: Vec::new() });
        let promised_to: HashMap<_, _> =
            promises.iter().filter_map(|(claim, promise)| Some((promise.volume.as_ref()?, claim))).collect();
        for claim in claims {
            let named =
                claim.spec.as_ref().and_then(|spec| spec.volume_name.as_deref()).filter(|name| !name.is_empty());
            if let Some(name) = named.filter(|_| volume::is_bound(claim)) {
                needs.bound.push(related.volumes.get("", name).map(Reach::of).ok_or(name));
                continue;
            }
            let class = related.classes.get("", volume::class_of(claim));
            let waits = |class: &&StorageClass| named.is_none() && volume::waits_for_consumer(class);
            let Some(class) = class.filter(waits) else {
                return Err(Refusal::unsuitable("pod has unbound immediate PersistentVolumeClaims"));
            };
            let promise = promises.get(claim.uid());
            let annotated = claim.metadata.annotations.as_ref().and_then(|all| all.get(SELECTED_NODE));
            let selected = annotated.or(promise.filter(|each| each.volume.is_none()).map(|each| &each.node)).cloned();
            let is_open =
                |each: &&PersistentVolume| match each.metadata.name.as_ref().and_then(|name| promised_to.get(name)) {
                    Some(taker) => *taker == claim.uid(),
                    None => promise.is_none() && selected.is_none(),
                };
            let volumes = volume::candidates(claim, related.volumes.within("").filter(is_open));
            needs.open.push(Open { claim, class, volumes: volumes.into_iter().map(Reach::of).collect(), selected });
        }
        needs.open.sort_by_key(|open| volume::requested(open.claim));
        Ok(needs)
    }

    /// What each open claim would get on the node: a volume, or none if one is to be provisioned.
    pub(super) fn choices(&self, node: &NodeInfo) -> Vec<Choice<'a>> {
        self.outcomes(node).filter_map(Result::ok).collect()
    }

    fn outcomes(&self, node: &NodeInfo) -> impl Iterator<Item = Result<Choice<'a>, &Open<'a>>> {
        let mut taken: Vec<&str> = Vec::new();
        self.open.iter().map(move |open| {
            let free = |each: &&Reach<'a>| each.from.matches(&node.object) && !taken.contains(&each.volume.uid());
            let found = open.volumes.iter().find(free).map(|each| each.volume);
            taken.extend(found.map(Watched::uid));
            if found.is_some() || open.can_provision(node) { Ok((open.claim, found)) } else { Err(open) }
        })
    }

    fn out_of_reach(&self, node: &NodeInfo) -> impl Iterator<Item = &Result<Reach<'a>, &'a str>> {
        self.bound.iter().filter(|each| !each.as_ref().is_ok_and(|reach| reach.from.matches(&node.object)))
    }
}

impl Open<'_> {
    fn can_provision(&self, node: &NodeInfo) -> bool {
        let terms = self.class.allowed_topologies.as_deref().unwrap_or_default();
        let allowed = terms
            .iter()
            .filter_map(|term| term.match_label_expressions.as_ref())
            .any(|all| all.iter().all(|each| each.values.iter().any(|value| node.label(&each.key) == Some(value))));
        self.selected.as_ref().is_none_or(|selected| selected == node.name())
            && self.class.provisioner != NO_PROVISIONER
            && (terms.is_empty() || allowed)
    }
}

impl Filter for Needs<'_> {
    fn check(&self, node: &NodeInfo) -> Result<(), Refusal> {
        let bound = self.out_of_reach(node).next().map(|each| if each.is_ok() { OUT_OF_REACH } else { VOLUME_GONE });
        let open = self.outcomes(node).any(|outcome| outcome.is_err()).then_some(NONE_AVAILABLE);
        Refusal::all(bound.into_iter().chain(open).map(Refusal::unsuitable))
    }

    fn explain(&self, node: &NodeInfo, _: &Refusal) -> Vec<Finding> {
        let bound = self.out_of_reach(node).map(|each| match each {
            Ok(Reach { volume, from }) => Finding::new(
                OUT_OF_REACH,
                format!("volume {} needs {}", volume.key(), from.unmet(&node.object).join(", ")),
            ),
            Err(name) => Finding::new(VOLUME_GONE, format!("volume {name} is gone")),
        });
        let open = self.outcomes(node).filter_map(Result::err).map(|Open { claim, class, selected, .. }| {
            let (name, size) = (claim.key(), amount_text("storage", volume::requested(claim)));
            match selected {
                Some(other) => Finding::new(NONE_AVAILABLE, format!("claim {name} is being provisioned for {other}")),
                None => {
                    let wanted = format!("{size} of class {}", class.key());
                    Finding::new(NONE_AVAILABLE, format!("claim {name} needs {wanted}"))
                        .remedy(format!("add a volume with {wanted} that {} can reach", node.name()))
                        .effort(2.0)
                }
            }
        });
        bound.chain(open).collect()
    }
}
