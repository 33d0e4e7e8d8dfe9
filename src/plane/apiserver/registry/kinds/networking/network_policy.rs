use ipnet::IpNet;
use jiff::Timestamp;
use k8s_openapi::api::networking::v1::NetworkPolicy;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), column("Pod-Selector"), column("Age")];

const IDLE: &str = "carries no traffic, and enforces no policy";

pub(super) fn kind() -> Kind {
    Kind::built_in::<NetworkPolicy>(Rules { defaults, validate, cells, idle: IDLE, ..Rules::NONE })
        .short_names(&["netpol"])
        .counting_generations()
        .columns(COLUMNS)
}

fn defaults(policy: &mut Value) {
    let spec = &mut policy["spec"];
    spec.default_to("podSelector", json!({}));
    let directions = if spec.get("egress").is_some() { json!(["Ingress", "Egress"]) } else { json!(["Ingress"]) };
    spec.default_to("policyTypes", directions);
    for direction in ["ingress", "egress"] {
        for port in spec.items_mut(direction).iter_mut().flat_map(|rule| rule.items_mut("ports")) {
            port.default_to("protocol", "TCP");
        }
    }
}

fn validate(policy: Field) {
    let spec = policy.at("spec");
    spec.at("podSelector").selector();
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.each(direction) {
            rule.each("ports").for_each(validate_port);
            rule.each(peers).for_each(validate_peer);
        }
    }
    if spec.list_at("policyTypes").len() > 2 {
        return spec.at("policyTypes").invalid("may not specify more than two policyTypes");
    }
    spec.each("policyTypes").for_each(|direction| direction.one_of(&["Ingress", "Egress"]));
}

fn validate_port(range: Field) {
    range.at("protocol").one_of(common::PROTOCOLS);
    range.find("port").into_iter().for_each(Field::port_or_name);
    if let Some(end) = range.find("endPort") {
        let sound = range.int_at("port").is_some_and(|first| Some(first) <= end.value.as_i64());
        end.invalid_if(!sound, "needs a numeric `port` that is not greater");
        end.port();
    }
}

fn validate_peer(peer: Field) {
    for selector in peer.find_all(&["podSelector", "namespaceSelector"]) {
        selector.selector();
    }
    peer.required_if(peer.entries().next().is_none(), "must specify a peer");
    let Some(block) = peer.find("ipBlock") else { return };
    peer.forbidden_if(peer.entries().count() > 1, "may not specify both ipBlock and another peer");
    block.at("cidr").require(common::cidr);
    let Ok(whole) = block.text_at("cidr").parse::<IpNet>() else { return };
    for except in block.each("except") {
        let inside = except
            .text()
            .parse()
            .is_ok_and(|part: IpNet| whole.contains(&part) && part.prefix_len() > whole.prefix_len());
        except.invalid_if(!inside, "must be a strict subset of `cidr`");
    }
}

fn cells(policy: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(policy), cell::selector(&policy["spec"]["podSelector"]), cell::age(policy, now)]
}
