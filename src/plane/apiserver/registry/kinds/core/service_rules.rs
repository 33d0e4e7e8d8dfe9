//! Validation of a Service.

use std::collections::HashSet;

use super::service::{has_cluster_ip, has_health_check, has_node_ports, is_external};
use super::service_families;
use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

const TRAFFIC_POLICIES: &[&str] = &["Cluster", "Local"];

pub(super) fn validate(service: Field) {
    let spec = service.at("spec");
    if !has_cluster_ip(spec.value) {
        let name = spec.at("externalName");
        name.require(|name| names::dns_subdomain(name.strip_suffix('.').unwrap_or(name)));
        spec.find_all(&["clusterIPs", "ipFamilies", "ipFamilyPolicy"])
            .for_each(|field| field.forbidden("may not be set for ExternalName services"));
    } else if service_families::validate(spec) {
        let (address, headless) =
            (spec.at("clusterIP").shown_as(spec.at("clusterIPs[0]")), spec.text_at("clusterIP") == "None");
        spec.at("ports").required_if(!headless && !spec.has("ports"), "");
        address.invalid_if(
            headless && has_node_ports(spec.value),
            &format!("may not be set to 'None' for {} services", spec.text_at("type")),
        );
        address.invalid_if(!address.old.is_null() && address.changed(), "may not change once set");
    } else {
        return;
    }
    spec.at("type").one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    spec.at("selector").labels();
    spec.at("sessionAffinity").one_of(&["ClientIP", "None"]);
    spec.at("sessionAffinityConfig.clientIP.timeoutSeconds").between(1, 86_400);
    spec.each("externalIPs").for_each(|address| address.check(common::reachable_ip));
    validate_ports(spec);
    validate_traffic(spec);
    validate_balancer(spec);
}

fn validate_ports(spec: Field) {
    let (mut port_names, mut numbers, mut node_ports) = (HashSet::new(), HashSet::new(), HashSet::new());
    for port in spec.each("ports") {
        let (name, node_port) = (port.at("name"), port.at("nodePort"));
        name.required_if(!name.given() && spec.list_at("ports").len() > 1, "");
        name.check(names::dns_label);
        name.unique(&mut port_names);
        port.at("port").port();
        port.at("protocol").one_of(common::PROTOCOLS);
        port.at("targetPort").port_or_name();
        port.at("appProtocol").check(names::qualified_name);
        node_port.forbidden_if(
            node_port.given() && spec.text_at("type") == "ClusterIP",
            "may not be used when `type` is 'ClusterIP'",
        );
        if node_port.given() && !node_ports.insert((port.int_at("nodePort"), port.text_at("protocol"))) {
            node_port.duplicate();
        }
        if !numbers.insert((port.int_at("port"), port.text_at("protocol"))) {
            port.duplicate();
        }
    }
}

fn validate_traffic(spec: Field) {
    let (external, health) = (spec.at("externalTrafficPolicy"), spec.at("healthCheckNodePort"));
    if is_external(spec.value) {
        external.one_of(TRAFFIC_POLICIES);
    } else {
        external.invalid_if(external.given(), "may only be set for externally-accessible services");
    }
    if has_health_check(spec.value) {
        health.forbidden_if(has_health_check(spec.old) && health.changed(), "field is immutable");
    } else {
        health.invalid_if(
            health.given(),
            "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'",
        );
    }
    spec.at("internalTrafficPolicy").one_of(TRAFFIC_POLICIES);
    spec.at("trafficDistribution").one_of(&["PreferClose", "PreferSameZone", "PreferSameNode"]);
}

fn validate_balancer(spec: Field) {
    let (class, ranges) = (
        spec.at("loadBalancerClass"),
        spec.at("loadBalancerSourceRanges").shown_as(spec.at("LoadBalancerSourceRanges")),
    );
    if spec.text_at("type") == "LoadBalancer" {
        class.check(names::qualified_name);
        class.invalid_if(spec.old["type"] == "LoadBalancer" && class.changed(), "may not change once set");
    } else {
        [class, ranges, spec.at("allocateLoadBalancerNodePorts")]
            .into_iter()
            .for_each(|field| field.forbid("may only be used when `type` is 'LoadBalancer'"));
    }
    for (index, range) in spec.each("loadBalancerSourceRanges").enumerate() {
        ranges.key(&index.to_string()).check_text(range.text().trim(), common::cidr);
    }
}

pub(super) fn validate_status(service: Field) {
    if service.text_at("spec.type") != "LoadBalancer" {
        return service.at("status.loadBalancer.ingress").forbid("may only be used when `spec.type` is 'LoadBalancer'");
    }
    common::balancer_status(service);
    for point in service.each("status.loadBalancer.ingress") {
        if point.has("ip") {
            point.at("ipMode").one_of(&["Proxy", "VIP"])
        } else {
            point.at("ipMode").forbid("may not be specified when `ip` is not set")
        }
    }
}

pub(super) fn advise(service: Field) {
    let (spec, headless) = (service.at("spec"), service.text_at("spec.clusterIP") == "None");
    let named = !has_cluster_ip(spec.value);
    let advice = [
        (named && spec.has("externalIPs"), "spec.externalIPs is ignored when spec.type is \"ExternalName\""),
        (!named && spec.has("externalName"), "spec.externalName is ignored when spec.type is not \"ExternalName\""),
        (headless && spec.has("loadBalancerIP"), "spec.loadBalancerIP is ignored for headless services"),
        (headless && spec.has("externalIPs"), "spec.externalIPs is ignored for headless services"),
        (
            headless && spec.text_at("sessionAffinity") != "None",
            "spec.SessionAffinity is ignored for headless services",
        ),
    ];
    advice.into_iter().filter(|(applies, _)| *applies).for_each(|(_, warning)| service.warn(warning));
}
