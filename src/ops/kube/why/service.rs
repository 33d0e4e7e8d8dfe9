//! A Service: why nothing is behind it.

use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::api::discovery::v1::EndpointSlice;
use serde_json::Value;

use super::{Inquiry, is_terminating};
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::model::kube::selector::{Labels, Selector};
use crate::ops::kube::survey::collection_of;
use crate::output::kube::page::{counted, some_of};
use crate::output::kube::why::Cause;

const NONE: &str = "has no endpoints";

impl Inquiry<'_> {
    pub(super) async fn service(&mut self, service: &Value) -> Result<String> {
        let (spec, namespace) = (&service["spec"], Some(service.namespace()));
        if spec["type"] == "ExternalName" {
            return Ok(format!("is another name for {}, and needs no endpoints", spec["externalName"].text()));
        }
        let wanted = spec["selector"].texts();
        if wanted.is_empty() {
            return self.without_selector(service).await;
        }
        let Some(mut all) = self.list(collection_of::<Pod>(namespace)).await? else {
            return Ok("selects pods that you may not list".to_owned());
        };
        all.retain(|pod| !is_terminating(pod) && !["Succeeded", "Failed"].contains(&pod["status"]["phase"].text()));
        let selector = Selector::from_labels(&wanted);
        let (pods, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|pod| selector.matches(Some(&pod["metadata"]["labels"].texts())));
        if pods.is_empty() {
            let cause =
                Cause::new(service.label(), "NoPods", format!("no pod in {} has {selector}", service.namespace()));
            self.add(Cause { remedy: nearest_miss(&wanted, &others), ..cause });
            return Ok(NONE.to_owned());
        }
        let unserved = self.ports(service, &pods);
        let serves = |pod: &&Value| {
            pod.holds("Ready") || (spec["publishNotReadyAddresses"] == true && pod["status"]["podIP"].is_string())
        };
        let ready = pods.iter().filter(serves).count();
        if ready < pods.len() {
            self.pods(&pods).await?;
        }
        let selected = counted(pods.len(), "pod");
        Ok(match ready {
            0 => format!("{NONE}: it selects {selected}, and none is Ready"),
            _ if unserved > 0 && unserved == spec["ports"].list().len() => format!("{NONE}: its pods lack its ports"),
            _ => format!("selects {selected}, with {ready} Ready"),
        })
    }

    async fn without_selector(&mut self, service: &Value) -> Result<String> {
        let slices = collection_of::<EndpointSlice>(Some(service.namespace()));
        let slices = self.list(slices.with_labels(format!("kubernetes.io/service-name={}", service.name()))).await?;
        let Some(slices) = slices else { return Ok("has no selector, and you may not list its endpoints".to_owned()) };
        let endpoints = slices.iter().flat_map(|slice| slice["endpoints"].list());
        let ready = endpoints.filter(|endpoint| endpoint["conditions"]["ready"] != false).count();
        if ready > 0 {
            return Ok(format!("has no selector, and {} given by hand", counted(ready, "endpoint")));
        }
        if (service.namespace(), service.name()) == ("default", "kubernetes") {
            return Ok("is the API server's own, which lists no endpoint when it listens on loopback".to_owned());
        }
        let cause =
            Cause::new(service.label(), "NoSelector", "it has no selector, and no EndpointSlice lists an address");
        self.add(cause.remedy("set spec.selector"));
        Ok(NONE.to_owned())
    }

    /// Returns how many of its ports name a target that no pod has.
    fn ports(&mut self, service: &Value, pods: &[Value]) -> usize {
        let lists = pods.iter().flat_map(|pod| ["containers", "initContainers"].map(|list| pod["spec"][list].list()));
        let declared: Vec<_> = lists.flatten().flat_map(|container| container["ports"].list()).collect();
        let mut unserved = 0;
        for target in service["spec"]["ports"].list().iter().map(|port| &port["targetPort"]) {
            let field = if target.is_string() { "name" } else { "containerPort" };
            // A pod may listen on a number that it does not declare, so only other numbers are a hint.
            if declared.iter().any(|port| port[field] == *target) || (declared.is_empty() && !target.is_string()) {
                continue;
            }
            let mut known: Vec<_> =
                declared.iter().map(|port| port.get(field).unwrap_or(&port["containerPort"]).shown()).collect();
            known.sort();
            known.dedup();
            let known = if known.is_empty() { "none".to_owned() } else { some_of(&known, 5) };
            let message = format!("its targetPort {} is no port of its pods, which declare {known}", target.shown());
            self.add(Cause::new(service.label(), "UnknownTargetPort", message).remedy("correct the targetPort"));
            unserved += usize::from(target.is_string());
        }
        unserved
    }
}

/// The pod whose labels come nearest to the selector, if any comes near at all.
fn nearest_miss(wanted: &Labels, pods: &[Value]) -> Option<String> {
    let likeness = |pod: &Value| -> f64 {
        let of_label = |(key, value): (&String, &String)| {
            pod["metadata"]["labels"][key]
                .as_str()
                .map_or(0.0, |own| 0.1 + strsim::normalized_damerau_levenshtein(own, value))
        };
        wanted.iter().map(of_label).sum()
    };
    let pod = pods.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|pod| likeness(pod) > 0.0)?;
    let differences = wanted.iter().filter_map(|(key, value)| match pod["metadata"]["labels"][key].as_str() {
        None => Some(format!("no {key}")),
        Some(own) => (own != value).then(|| format!("{key}={own}")),
    });
    Some(format!(
        "correct the selector; the nearest is {}, which has {}",
        pod.label(),
        differences.collect::<Vec<_>>().join(", ")
    ))
}
