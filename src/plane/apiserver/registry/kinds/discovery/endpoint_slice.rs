use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::discovery::v1::EndpointSlice;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::update::next_generation;
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] =
    &[column("Name"), column("AddressType"), column("Ports"), column("Endpoints"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<EndpointSlice>(Rules { defaults, on_update, validate, cells, ..Rules::NONE })
        .counting_generations()
        .columns(COLUMNS)
}

fn defaults(slice: &mut Value) {
    for port in slice.items_mut("ports") {
        port.default_to("name", "");
        port.default_to("protocol", "TCP");
    }
    slice.items_mut("endpoints").iter_mut().for_each(|endpoint| endpoint.default_to("conditions", json!({})));
}

fn on_update(new: &mut Value, old: &Value) {
    if ["/endpoints", "/ports", "/metadata/labels"].iter().any(|part| new.pointer(part) != old.pointer(part)) {
        next_generation(new);
    }
}

fn validate(slice: Field) {
    let family = slice.at("addressType");
    family.require_one_of(&["FQDN", "IPv4", "IPv6"]);
    family.immutable();
    slice.at("endpoints").at_most_items(1000);
    for endpoint in slice.each("endpoints") {
        endpoint.at("addresses").need();
        endpoint.at("addresses").at_most_items(100);
        for address in endpoint.each("addresses") {
            match family.text() {
                "FQDN" => {
                    address.check(|name| names::dns_subdomain(name.strip_suffix('.').unwrap_or(name)));
                    address.invalid_if(
                        !address.text().contains('.'),
                        "should be a domain with at least two segments separated by dots",
                    );
                }
                "IPv4" | "IPv6" => {
                    address.check(common::reachable_ip);
                    address.shown_as(endpoint.at("addresses")).invalid_if(
                        address.text().contains(':') != (family.text() == "IPv6"),
                        &format!("must be an {} address", family.text()),
                    );
                }
                _ => {}
            }
        }
        endpoint.at("hostname").check(names::dns_label);
        endpoint.at("nodeName").check(names::dns_subdomain);
    }
    let mut seen = HashSet::new();
    for port in slice.each("ports") {
        port.find("name").filter(|name| name.value != "").into_iter().for_each(|name| name.check(names::dns_label));
        if !seen.insert(port.text_at("name")) {
            port.at("name").duplicate();
        }
        port.at("protocol").one_of(common::PROTOCOLS);
        port.at("appProtocol").check(names::qualified_name);
    }
}

fn cells(slice: &Value, now: Timestamp) -> Vec<Value> {
    let ports: Vec<_> = slice.items("ports").iter().map(|port| cell::or(&port["port"], port.text("name"))).collect();
    let addresses = slice.items("endpoints").iter().flat_map(|endpoint| endpoint.items("addresses"));
    let addresses: Vec<_> = addresses.map(|address| cell::or(address, "")).collect();
    row![
        cell::name(slice),
        slice["addressType"],
        cell::abridged(&ports, "<unset>"),
        cell::abridged(&addresses, "<unset>"),
        cell::age(slice, now)
    ]
}
