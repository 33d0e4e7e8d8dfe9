//! A pod: why it has no node, or why it does not run there.

use k8s_openapi::api::core::v1::{Node, PersistentVolumeClaim};
use serde_json::Value;

use super::{Inquiry, last_warning, quoted};
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::output::kube::page::{counted, some_of};
use crate::output::kube::why::{Cause, NOT_STARTED};

/// A kubelet's warnings about a pod as a whole, before any container can start.
const SETUP_FAILURES: [&str; 5] =
    ["FailedMount", "FailedAttachVolume", "FailedMapVolume", "FailedCreatePodSandBox", "NetworkNotReady"];

pub(super) fn is_well(pod: &Value) -> bool {
    pod["status"]["phase"] == "Succeeded" || pod.holds("Ready")
}

pub(super) fn claims_of(pod: &Value) -> impl Iterator<Item = String> {
    pod["spec"]["volumes"].list().iter().filter_map(|volume| {
        let own = || volume.get("ephemeral").map(|_| format!("{}-{}", pod.name(), volume["name"].text()));
        volume["persistentVolumeClaim"]["claimName"].as_str().map(str::to_owned).or_else(own)
    })
}

impl Inquiry<'_> {
    /// The first pod that is asked about gets the report's placement.
    pub(super) async fn pod(&mut self, pod: &Value) -> Result<String> {
        let (node, phase) = (pod["spec"]["nodeName"].text(), pod["status"]["phase"].text());
        if node.is_empty() && phase != "Failed" {
            return self.unbound(pod).await;
        }
        if self.report.placement.pod.is_none() && !node.is_empty() {
            self.place(pod).await?;
        }
        let (known, events) = (self.report.causes.len(), self.events(pod).await);
        if phase == "Failed" && !pod["status"]["reason"].is_null() {
            self.add(quoted(pod, &pod["status"]));
        }
        self.containers(pod, &events).await;
        if self.report.causes.len() == known && !is_well(pod) {
            let cause = self.outside_containers(pod, node, &events).await?;
            self.report.causes.extend(cause);
        }
        Ok(match phase {
            "Succeeded" => format!("has finished on {node}"),
            "Failed" if node.is_empty() => "has failed".to_owned(),
            "Failed" => format!("has failed on {node}"),
            _ if pod.holds("Ready") => format!("is Running and Ready on {node}"),
            _ => format!("is {phase} on {node}, and not Ready"),
        })
    }

    async fn outside_containers(&mut self, pod: &Value, node: &str, events: &[Value]) -> Result<Option<Cause>> {
        let gates = pod["spec"]["readinessGates"].list().iter().map(|gate| gate["conditionType"].text());
        let unmet: Vec<_> = gates.filter(|gate| !pod.holds(gate)).collect();
        if let Some(event) = last_warning(events, &SETUP_FAILURES).filter(|_| pod["status"]["phase"] == "Pending") {
            let cause = quoted(pod, event);
            return Ok(Some(match cause.message.contains("not found") {
                true => cause.remedy(format!("create it in {}, or mark the volume optional", pod.namespace())),
                false => cause,
            }));
        }
        if pod.holds("ContainersReady") && !unmet.is_empty() {
            let message = format!("its containers are ready, but nothing has set {} to True", unmet.join(", "));
            return Ok(Some(Cause::new(pod.label(), "ReadinessGatesNotReady", message)));
        }
        let silent = pod["status"]["containerStatuses"].is_null();
        Ok(match self.node_trouble(node).await? {
            Some(trouble) => Some(Cause::new(pod.label(), "NodeNotReady", trouble)),
            None if silent => {
                Some(Cause::new(pod.label(), NOT_STARTED, format!("no kubelet on {node} has reported on it")))
            }
            None => pod.condition("Ready").map(|condition| quoted(pod, condition)),
        })
    }

    pub(super) async fn node_trouble(&self, name: &str) -> Result<Option<String>> {
        Ok(self.find::<Node>(None, name).await?.and_then(|node| match node {
            None => Some(format!("its node {name} no longer exists")),
            Some(node) => node
                .condition("Ready")
                .filter(|ready| ready["status"] != "True")
                .map(|ready| format!("its node {name} is not Ready: {}", quoted(&node, ready).message)),
        }))
    }

    async fn unbound(&mut self, pod: &Value) -> Result<String> {
        let gates: Vec<_> = pod["spec"]["schedulingGates"].list().iter().map(|gate| gate["name"].text()).collect();
        if !gates.is_empty() {
            let message = format!("no scheduler tries it while it has the gates {}", some_of(&gates, gates.len()));
            let remedy = "let their controllers remove them, or take them out of spec.schedulingGates";
            self.add(Cause::new(pod.label(), "SchedulingGated", message).remedy(remedy));
        }
        for name in claims_of(pod).collect::<Vec<_>>() {
            match self.find::<PersistentVolumeClaim>(Some(pod.namespace()), &name).await? {
                Some(Some(claim)) => self.unbindable(&claim).await?,
                Some(None) => {
                    let cause = Cause::new(pod.label(), "ClaimNotFound", format!("the claim {name} does not exist"));
                    self.add(cause.remedy(format!("create it in {}", pod.namespace())));
                }
                None => {}
            }
        }
        if self.report.placement.pod.is_some() || !self.place(pod).await? {
            return Ok("is Pending: it has no node".to_owned());
        }
        let (nodes, scheduler) = (&self.report.placement.nodes, pod["spec"]["schedulerName"].text());
        let (fitting, all) = (nodes.iter().filter(|node| node.fits).count(), counted(nodes.len(), "node"));
        Ok(match (fitting, pod["status"]["nominatedNodeName"].as_str()) {
            _ if nodes.is_empty() => "is Pending: the cluster has no nodes".to_owned(),
            (0, Some(node)) => format!("is Pending: it waits for the pods that it preempted on {node} to go"),
            (0, None) => format!("is Pending: it fits 0 of {all}"),
            _ if !gates.is_empty() => format!("is Pending: it is gated, and would fit {fitting} of {all}"),
            _ if pod.condition("PodScheduled").is_none() => {
                format!("is Pending: it fits {fitting} of {all}, but the scheduler {scheduler:?} has not taken it up")
            }
            _ => format!("is Pending, though it fits {fitting} of {all} as far as can be seen from here"),
        })
    }
}
