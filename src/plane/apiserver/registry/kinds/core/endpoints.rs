use jiff::Timestamp;
use k8s_openapi::api::core::v1::Endpoints;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const DEPRECATION: &str = "v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice";
const COLUMNS: &[Column] = &[column("Name"), column("Endpoints"), column("Age")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<Endpoints>(Rules { defaults, validate, cells, deprecation: Some(DEPRECATION), ..Rules::NONE })
        .short_names(&["ep"])
        .made_by_put()
        .columns(COLUMNS)
}

fn defaults(endpoints: &mut Value) {
    for subset in endpoints.items_mut("subsets") {
        subset.items_mut("ports").iter_mut().for_each(|port| port.default_to("protocol", "TCP"));
    }
}

fn validate(endpoints: Field) {
    for subset in endpoints.each("subsets") {
        subset.required_if(
            !subset.has("addresses") && !subset.has("notReadyAddresses"),
            "must specify `addresses` or `notReadyAddresses`",
        );
        for address in subset.each("addresses").chain(subset.each("notReadyAddresses")) {
            address.at("ip").must_pass(common::reachable_ip);
            address.at("hostname").check(names::dns_label);
            address.at("nodeName").check(names::dns_subdomain);
        }
        for port in subset.each("ports") {
            port.at("name").required_if(!port.has("name") && subset.list_at("ports").len() > 1, "");
            port.at("name").check(names::dns_label);
            port.at("port").port();
            port.at("protocol").one_of(common::PROTOCOLS);
            port.at("appProtocol").check(names::qualified_name);
        }
    }
}

fn cells(endpoints: &Value, now: Timestamp) -> Vec<Value> {
    let (subsets, mut shown) = (endpoints.items("subsets"), Vec::new());
    for subset in subsets {
        let addresses = || subset.items("addresses").iter().map(|address| address.text("ip"));
        if subset.items("ports").is_empty() {
            shown.extend(addresses().map(str::to_owned));
        }
        for port in subset.items("ports").iter().map(|port| &port["port"]) {
            shown.extend(
                addresses().map(|ip| if ip.contains(':') { format!("[{ip}]:{port}") } else { format!("{ip}:{port}") }),
            );
        }
    }
    row![
        cell::name(endpoints),
        cell::abridged(&shown, if subsets.is_empty() { "<none>" } else { "" }),
        cell::age(endpoints, now)
    ]
}
