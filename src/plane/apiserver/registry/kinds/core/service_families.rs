//! A Service's cluster addresses and IP families, on a cluster that has only IPv4.

use std::collections::HashSet;
use std::net::IpAddr;

use serde_json::{Value, json};

use super::service::has_cluster_ip;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

const FAMILIES: [&str; 2] = ["IPv4", "IPv6"];

/// Such a Service gets no address and no endpoints from the cluster, so any family will do.
fn is_manual(spec: &Value) -> bool {
    spec["clusterIP"] == "None" && spec.get("selector").is_none()
}

fn family(address: &str) -> Option<&'static str> {
    address.parse().ok().map(|address: IpAddr| FAMILIES[usize::from(address.is_ipv6())])
}

/// Fills in what follows from the rest, and from the spec before, which is null in a create.
pub(super) fn complete(spec: &mut Value, old: &Value) {
    if has_cluster_ip(spec) {
        spec.default_to("clusterIP", old["clusterIP"].clone());
    }
    let stale = spec.get("clusterIPs") == old.get("clusterIPs") && spec.get("clusterIP") != old.get("clusterIP");
    if stale || spec.get("clusterIPs").is_none() {
        spec.set("clusterIPs", spec.get("clusterIP").map(|address| json!([address])));
    }
    if !has_cluster_ip(spec) {
        return;
    }
    spec.default_to("ipFamilyPolicy", old["ipFamilyPolicy"].clone());
    spec.default_to("ipFamilyPolicy", if is_manual(spec) { "RequireDualStack" } else { "SingleStack" });
    let implied: Vec<_> = spec.items("clusterIPs").iter().filter_map(|address| family(address.as_str()?)).collect();
    for family in implied.into_iter().skip(spec.items("ipFamilies").len()) {
        spec.append("ipFamilies", family);
    }
    spec.default_to("ipFamilies", json!(["IPv4"]));
    if spec["ipFamilyPolicy"] == "SingleStack" {
        // Going back to one family need not say which goes.
        if spec["ipFamilies"] == old["ipFamilies"] {
            spec.set("ipFamilies", json!([old["ipFamilies"][0]]));
        }
    } else if is_manual(spec)
        && let [only] = spec.items("ipFamilies")
    {
        let other = FAMILIES[usize::from(only == "IPv4")];
        spec.append("ipFamilies", other);
    }
}

/// Upstream stops after the first of these steps that finds a fault. Says whether none did.
pub(super) fn validate(spec: Field) -> bool {
    let known = spec.problems_so_far();
    let steps: [fn(Field); 3] = [validate_form, validate_single_stack, validate_configured];
    steps.into_iter().all(|step| {
        step(spec);
        spec.problems_so_far() == known
    })
}

fn validate_form(spec: Field) {
    let (addresses, mut seen) = (spec.at("clusterIPs"), HashSet::new());
    for family in spec.each("ipFamilies") {
        family.one_of(&FAMILIES);
        family.unique(&mut seen);
    }
    spec.at("ipFamilyPolicy").one_of(&["PreferDualStack", "RequireDualStack", "SingleStack"]);
    addresses.invalid_if(
        addresses.given() && addresses.value[0] != spec.value["clusterIP"],
        "first value must match `clusterIP`",
    );
    let count = spec.list_at("clusterIPs").len();
    addresses.invalid_if(
        count > if addresses.value[0] == "None" { 1 } else { 2 },
        "may only hold 'None', or one IP for each IP family",
    );
    for (index, address) in spec.each("clusterIPs").enumerate().filter(|(_, address)| address.value != "None") {
        address.check(common::ip);
        let mismatch = family(address.text()).is_some_and(|family| spec.value["ipFamilies"][index] != family);
        address.invalid_if(mismatch, "is not of the family that `ipFamilies` has in its place");
    }
}

fn validate_single_stack(spec: Field) {
    let policy = spec.at("ipFamilyPolicy");
    policy.invalid_if(
        policy.text() == "SingleStack" && spec.list_at("ipFamilies").len() > 1,
        "must be 'RequireDualStack' or 'PreferDualStack' when multiple IP families are specified",
    );
    for address in spec.each("clusterIPs") {
        address.invalid_if(family(address.text()) == Some("IPv6"), "IPv6 is not configured on this cluster");
    }
}

fn validate_configured(spec: Field) {
    if is_manual(spec.value) {
        return;
    }
    let policy = spec.at("ipFamilyPolicy");
    policy.invalid_if(policy.text() == "RequireDualStack", "this cluster is not configured for dual-stack services");
    spec.each("ipFamilies")
        .for_each(|family| family.invalid_if(family.value != "IPv4", "not configured on this cluster"));
}
