use std::collections::HashSet;
use std::net::Ipv4Addr;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Service, ServicePort, ServiceSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use super::service_addresses;
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{
    Column, Kind, Selectable, Strategy, Subresource, age, column, or_none, selectable, wide,
};
use crate::plane::apiserver::registry::kinds::{pod_spec, row};
use crate::plane::apiserver::registry::{Path, Problems, metadata, stored};
use crate::plane::store::{Entry, Transaction};

/// The first address of the service range, which is the `kubernetes` Service's.
pub(crate) const API_SERVICE_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 96, 0, 1);

const COLUMNS: &[Column] = &[
    column("Name"),
    column("Type"),
    column("Cluster-IP"),
    column("External-IP"),
    column("Port(s)"),
    column("Age"),
    wide("Selector"),
];
const SELECTABLE: &[Selectable] = &[selectable("spec.clusterIP"), selectable("spec.type")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Service>(Services)
        .short_names(&["svc"])
        .category("all")
        .subresources(&[Subresource::Status])
        .selectable(SELECTABLE)
        .columns(COLUMNS)
        .named_by(names::dns_1035_label)
        .returning_deleted()
}

struct Services;

pub(super) fn has_node_ports(spec: &Value) -> bool {
    matches!(spec.text("type"), "NodePort" | "LoadBalancer")
}

impl Strategy for Services {
    fn defaults(&self, service: &mut Value) {
        let spec = &mut service["spec"];
        spec.default_to("type", "ClusterIP");
        spec.default_to("sessionAffinity", "None");
        if spec["sessionAffinity"] == "ClientIP" {
            spec["sessionAffinityConfig"]["clientIP"].default_to("timeoutSeconds", 10_800);
        } else {
            spec.set("sessionAffinityConfig", Value::Null);
        }
        for port in spec.items_mut("ports") {
            port.default_to("protocol", "TCP");
            if port.get("targetPort").is_none_or(|target| target == 0 || target == "") {
                port.set("targetPort", port["port"].clone());
            }
        }
        if spec["type"] != "ExternalName" {
            spec.default_to("internalTrafficPolicy", "Cluster");
            spec.default_to("ipFamilyPolicy", "SingleStack");
            spec.default_to("ipFamilies", json!(["IPv4"]));
            spec.default_to("clusterIP", spec.items("clusterIPs").first().cloned());
        }
        if has_node_ports(spec) || spec.get("externalIPs").is_some() {
            spec.default_to("externalTrafficPolicy", "Cluster");
        }
        if spec["type"] == "LoadBalancer" {
            spec.default_to("allocateLoadBalancerNodePorts", true);
        }
    }

    fn on_create(&self, service: &mut Value) -> ApiResult<()> {
        service.set("status", json!({"loadBalancer": {}}));
        Ok(())
    }

    /// What was allocated stays without being sent again, and goes with the type that needed it.
    fn on_update(&self, new: &mut Value, old: &Value) {
        let (new, old) = (&mut new["spec"], &old["spec"]);
        let mut dropped = Vec::new();
        if new["type"] == "ExternalName" {
            dropped.extend(["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy"]);
        } else {
            new.default_to("clusterIP", old["clusterIP"].clone());
            new.default_to("clusterIPs", old["clusterIPs"].clone());
        }
        let keeps_node_ports = has_node_ports(new);
        dropped.extend((!keeps_node_ports && new.get("externalIPs").is_none()).then_some("externalTrafficPolicy"));
        dropped.extend((new["type"] != "LoadBalancer").then_some("allocateLoadBalancerNodePorts"));
        dropped.into_iter().for_each(|field| new.set(field, Value::Null));
        for port in new.items_mut("ports") {
            let before = old.items("ports").iter().find(|before| before.get("name") == port.get("name"));
            match before.and_then(|before| before.get("nodePort")) {
                Some(number) if keeps_node_ports => port.default_to("nodePort", number.clone()),
                Some(number) if port.get("nodePort") == Some(number) => port.set("nodePort", Value::Null),
                _ => {}
            }
        }
    }

    fn validate(&self, new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
        let (spec, path) = (ServiceSpec::deserialize(&new["spec"])?, Path::Root("spec"));
        let (ports, kind) = (spec.ports.as_deref().unwrap_or_default(), spec.type_.as_deref().unwrap_or_default());
        let headless = spec.cluster_ip.as_deref() == Some("None");
        if kind == "ExternalName" {
            let name = spec.external_name.as_deref().unwrap_or_default();
            problems.require(path.at("externalName"), name.strip_suffix('.').unwrap_or(name), names::dns_subdomain);
        } else if ports.is_empty() && !headless {
            problems.required(path.at("ports"), "");
        }
        if headless && has_node_ports(&new["spec"]) {
            problems.invalid(
                path.at("clusterIPs[0]"),
                "None",
                &format!("may not be set to 'None' for {kind} services"),
            );
        }
        validate_ports(ports, kind, path, problems);
        metadata::validate_labels(spec.selector.as_ref(), path.at("selector"), problems);
        problems.one_of(path.at("sessionAffinity"), spec.session_affinity.as_deref(), &["ClientIP", "None"]);
        problems.one_of(path.at("type"), Some(kind), &["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
        if let (Some(now), Some(before)) = (&spec.cluster_ip, old.and_then(|old| old["spec"].get("clusterIP")))
            && before != now
        {
            problems.invalid(path.at("clusterIPs[0]"), json!([now]), "may not change once set");
        }
        Ok(())
    }

    fn allocate(&self, kind: &Kind, service: &mut Value, transaction: &Transaction<'_>) -> ApiResult<()> {
        service_addresses::allocate(kind, service, transaction)
    }

    fn cells(&self, entry: &Entry, now: Timestamp) -> ApiResult<Vec<Value>> {
        let service = stored::typed::<Service>(entry)?;
        let spec = service.spec.clone().unwrap_or_default();
        let ingress = service.status.as_ref().and_then(|status| status.load_balancer.as_ref()?.ingress.clone());
        let balancers = ingress.into_iter().flatten().filter_map(|point| point.ip.or(point.hostname));
        let addresses = balancers.chain(spec.external_ips.into_iter().flatten()).collect::<Vec<_>>().join(",");
        let external = match spec.type_.as_deref() {
            Some("ExternalName") => spec.external_name.as_deref(),
            Some("LoadBalancer") if addresses.is_empty() => Some("<pending>"),
            _ => Some(addresses.as_str()),
        };
        let ports = spec.ports.iter().flatten().map(|port| {
            let node_port = port.node_port.map(|number| format!(":{number}")).unwrap_or_default();
            format!("{}{node_port}/{}", port.port, port.protocol.as_deref().unwrap_or_default())
        });
        Ok(row![
            service.metadata.name,
            spec.type_,
            or_none(spec.cluster_ip.as_deref()),
            or_none(external),
            or_none(Some(&ports.collect::<Vec<_>>().join(","))),
            age(&service.metadata, now),
            or_none(spec.selector.map(|labels| Selector::from_labels(&labels).to_string()).as_deref()),
        ])
    }
}

fn validate_ports(ports: &[ServicePort], kind: &str, path: Path<'_>, problems: &mut Problems) {
    let (mut port_names, mut numbers) = (HashSet::new(), HashSet::new());
    for (path, port) in path.each("ports", ports) {
        match port.name.as_deref() {
            None if ports.len() > 1 => problems.required(path.at("name"), ""),
            Some(name) if !port_names.insert(name) => problems.duplicate(path.at("name"), name),
            name => problems.check(path.at("name"), name, names::dns_label),
        }
        problems.port(path.at("port"), port.port);
        problems.one_of(path.at("protocol"), port.protocol.as_deref(), pod_spec::PROTOCOLS);
        pod_spec::validate_port_or_name(&port.target_port.clone().unwrap_or_default(), path.at("targetPort"), problems);
        if port.node_port.is_some() && kind == "ClusterIP" {
            problems.forbidden(path.at("nodePort"), "may not be used when `type` is 'ClusterIP'");
        }
        if !numbers.insert((port.port, &port.protocol)) {
            problems.duplicate(path, json!({"port": port.port, "protocol": port.protocol}));
        }
    }
}
