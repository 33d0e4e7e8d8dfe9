//! What `[LOCAL:]REMOTE` means for a pod.

use std::str::FromStr;

use serde_json::Value;

use crate::error::{Error, Reason, Result};
use crate::model::kube::loose::Loose;

#[derive(Clone, Debug)]
pub(crate) struct Mapping {
    /// Zero is any free port, and none the remote's own number.
    local: Option<u16>,
    /// A number or a name, of the service if there is one.
    remote: Value,
}

impl FromStr for Mapping {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (local, remote) = match text.split_once(':') {
            Some(("", remote)) => (Some(0), remote),
            Some((local, remote)) => (Some(local.parse().map_err(|_| "a local port is from 0 to 65535")?), remote),
            None => (None, text),
        };
        let remote = match remote.parse::<u16>() {
            Ok(number @ 1..) => number.into(),
            _ if remote.contains(char::is_alphabetic) && !remote.contains(':') => remote.into(),
            _ => return Err("a remote port is a name, or from 1 to 65535"),
        };
        Ok(Self { local, remote })
    }
}

impl Mapping {
    /// The port to listen on, and the port of `pod`, which is one of those that `object` stands for.
    pub(super) fn resolve(&self, object: &Value, pod: &Value) -> Result<(u16, u16)> {
        if object["kind"] != "Service" {
            let port = pod_port(pod, &self.remote)?;
            return Ok((self.local.unwrap_or(port), port));
        }
        let ports = object["spec"]["ports"].list().iter();
        let matching = ports.filter(|port| port["port"] == self.remote || port["name"] == self.remote);
        let port = tcp(matching, &self.remote)?.ok_or_else(|| {
            let wanted = self.remote.as_str().map_or(self.remote.shown(), |name| format!("named '{name}'"));
            let message = format!("Service {} does not have a service port {wanted}", object.name());
            Error::new(Reason::NotFound, message).hint(format!("see `cairn get {}`", object.label()))
        })?;
        let target = if port["targetPort"].is_null() { &port["port"] } else { &port["targetPort"] };
        Ok((self.local.unwrap_or(number(&port["port"])), pod_port(pod, target)?))
    }
}

/// Each TCP port of a service, a pod, a workload's pods or one container of those, on any free local port.
pub(crate) fn declared(object: &Value, container: Option<&str>) -> Result<Vec<Mapping>> {
    let spec = &object["spec"];
    let pod = if spec["template"].is_null() { spec } else { &spec["template"]["spec"] };
    let chosen = containers(pod).filter(|own| container.is_none_or(|name| own["name"] == name));
    let ports = chosen.chain([spec]).flat_map(|owner| owner["ports"].list()).filter(|port| is_tcp(port));
    let numbers = ports.filter_map(|port| port.get("containerPort").or(port.get("port")));
    let mappings: Vec<_> = numbers.map(|remote| Mapping { local: Some(0), remote: remote.clone() }).collect();
    if mappings.is_empty() {
        return Err(Error::invalid("it declares no TCP port").hint("give the port's number"));
    }
    Ok(mappings)
}

fn containers(spec: &Value) -> impl Iterator<Item = &Value> {
    ["containers", "initContainers"].into_iter().flat_map(|list| spec[list].list())
}

fn is_tcp(port: &Value) -> bool {
    matches!(port["protocol"].text(), "" | "TCP")
}

fn number(port: &Value) -> u16 {
    port.number().try_into().unwrap_or_default()
}

fn pod_port(pod: &Value, wanted: &Value) -> Result<u16> {
    let ports = containers(&pod["spec"]).flat_map(|container| container["ports"].list());
    match (tcp(ports.filter(|port| port["containerPort"] == *wanted || port["name"] == *wanted), wanted)?, wanted) {
        (Some(port), _) => Ok(number(&port["containerPort"])),
        (None, Value::String(name)) => {
            let message = format!("Pod '{}' does not have a named port '{name}'", pod.name());
            Err(Error::new(Reason::NotFound, message).hint("give the port's number"))
        }
        (None, _) => Ok(number(wanted)),
    }
}

/// One number may be declared for TCP and for UDP.
fn tcp<'a>(ports: impl Iterator<Item = &'a Value>, wanted: &Value) -> Result<Option<&'a Value>> {
    match ports.min_by_key(|port| !is_tcp(port)) {
        Some(port) if !is_tcp(port) => {
            let message = format!("{} protocol is not supported for {}", port["protocol"].text(), wanted.shown());
            Err(Error::invalid(message).hint("only TCP can be forwarded"))
        }
        found => Ok(found),
    }
}
