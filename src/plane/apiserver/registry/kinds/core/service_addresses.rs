//! Gives each Service its cluster address and node ports. The Services themselves are the record of what is taken.

use std::collections::{HashMap, HashSet};
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;

use k8s_openapi::api::core::v1::Service;
use serde_json::{Value, json};

use super::service::{API_SERVICE_ADDRESS, has_cluster_ip, has_health_check, has_node_ports};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Kind, Path, Problems, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::{Reader, Transaction};

/// 10.96.0.0/16 without its ends.
const ADDRESSES: RangeInclusive<u32> = API_SERVICE_ADDRESS.to_bits()..=API_SERVICE_ADDRESS.to_bits() + 0xfffd;
const NODE_PORTS: RangeInclusive<u32> = 30_000..=32_767;

struct Pool {
    range: RangeInclusive<u32>,
    /// The low end is left to those who choose their own number.
    reserved: u32,
    taken: HashSet<u32>,
}

impl Pool {
    fn claim(&self, wanted: Option<u32>) -> Result<(), &'static str> {
        match wanted.filter(|number| self.range.contains(number)) {
            None => Err("is not in the valid range"),
            Some(number) if self.taken.contains(&number) => Err("is already allocated"),
            Some(_) => Ok(()),
        }
    }

    fn choose(&mut self) -> ApiResult<u32> {
        let (start, end) = (*self.range.start(), *self.range.end());
        let first = rand::random_range(start + self.reserved..=end);
        let free = (first..=end).chain((start..first).rev()).find(|number| self.taken.insert(*number));
        free.ok_or_else(|| ApiError::internal("the range is full"))
    }
}

pub(super) fn allocate(kind: &Kind, service: &mut Value, transaction: &Transaction<'_>) -> ApiResult<()> {
    let mut addresses = Pool { range: ADDRESSES, reserved: 256, taken: HashSet::new() };
    let mut ports = Pool { range: NODE_PORTS, reserved: 86, taken: HashSet::new() };
    let (namespace, name) = (service["metadata"].text("namespace"), service["metadata"].text("name").to_owned());
    let own = kind.key(namespace, &name);
    for entry in transaction.list(&kind.prefix("")).iter().filter(|entry| *entry.key != own) {
        if let Some(other) = &stored::typed::<Service>(entry)?.spec {
            addresses.taken.extend(other.cluster_ip.as_deref().and_then(address));
            let numbers = other.ports.iter().flatten().filter_map(|port| port.node_port);
            ports.taken.extend(numbers.chain(other.health_check_node_port).map(i32::cast_unsigned));
        }
    }

    let (spec, path, mut problems) = (&mut service["spec"], Path::Root("spec"), Problems::default());
    if has_cluster_ip(spec) {
        match spec.text("clusterIP") {
            "None" => {}
            "" => spec.set("clusterIP", Ipv4Addr::from_bits(addresses.choose()?).to_string()),
            wanted => addresses.claim(address(wanted)).unwrap_or_else(|fault| {
                let detail = format!("failed to allocate IP {wanted}: provided IP {fault}");
                problems.invalid(path.at("clusterIPs"), json!([wanted]), &detail);
            }),
        }
        spec.set("clusterIPs", json!([spec["clusterIP"]]));
    }
    if has_node_ports(spec) {
        allocate_ports(spec, &mut ports, &mut problems)?;
    }
    if problems.is_empty() { Ok(()) } else { Err(ApiError::invalid(&kind.group, &kind.name, &name, &problems)) }
}

fn address(text: &str) -> Option<u32> {
    text.parse().ok().map(Ipv4Addr::to_bits)
}

fn allocate_ports(spec: &mut Value, pool: &mut Pool, problems: &mut Problems) -> ApiResult<()> {
    let (path, number) =
        (Path::Root("spec"), |given: &Value| given.as_u64().and_then(|number| u32::try_from(number).ok()));
    let mut claim = |pool: &Pool, path: Path<'_>, given: &Value| {
        if let (false, Err(fault)) = (given.is_null(), pool.claim(number(given))) {
            problems.invalid(path, given.clone(), &format!("provided port {fault}"));
        }
    };
    path.each("ports", spec.items("ports"))
        .for_each(|(path, port)| claim(pool, path.at("nodePort"), &port["nodePort"]));
    pool.taken.extend(spec.items("ports").iter().filter_map(|port| number(&port["nodePort"])));
    claim(pool, path.at("healthCheckNodePort"), &spec["healthCheckNodePort"]);
    pool.taken.extend(spec.get("healthCheckNodePort").and_then(number));

    if has_health_check(spec) && spec.get("healthCheckNodePort").is_none() {
        spec.set("healthCheckNodePort", pool.choose()?);
    }
    let fills_gaps = spec.get("allocateLoadBalancerNodePorts").is_none_or(|wanted| wanted == true);
    // One port under several protocols has one node port.
    let mut shared: HashMap<_, _> = spec
        .items("ports")
        .iter()
        .filter_map(|port| Some((port["port"].as_i64(), number(&port["nodePort"])?)))
        .collect();
    for port in spec.items_mut("ports").iter_mut().filter(|port| fills_gaps && port.get("nodePort").is_none()) {
        let chosen = shared.get(&port["port"].as_i64()).copied().map_or_else(|| pool.choose(), Ok)?;
        shared.insert(port["port"].as_i64(), chosen);
        port.set("nodePort", chosen);
    }
    Ok(())
}
