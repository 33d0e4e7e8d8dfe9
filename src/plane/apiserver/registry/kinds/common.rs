//! Rules for parts that kinds of several API groups have.

use std::collections::HashSet;
use std::net::IpAddr;

use ipnet::IpNet;

use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;

pub(super) const PROTOCOLS: &[&str] = &["SCTP", "TCP", "UDP"];
pub(super) const TAINT_EFFECTS: &[&str] = &["NoSchedule", "PreferNoSchedule", "NoExecute"];
pub(super) const PREEMPTION_POLICIES: &[&str] = &["PreemptLowerPriority", "Never"];
pub(super) const LARGEST_INT32: i64 = 0x7fff_ffff;

pub(super) fn ip(text: &str) -> Result<(), String> {
    text.parse::<IpAddr>()
        .map(drop)
        .map_err(|_| "must be a valid IP address, such as 10.9.8.7 or 2001:db8::ffff".to_owned())
}

pub(super) fn cidr(text: &str) -> Result<(), String> {
    text.parse::<IpNet>()
        .map(drop)
        .map_err(|_| "must be a valid CIDR value, such as 10.9.8.0/24 or 2001:db8::/64".to_owned())
}

/// An address that traffic from another machine can be sent to.
pub(super) fn reachable_ip(text: &str) -> Result<(), String> {
    let special = text.parse().is_ok_and(|address: IpAddr| {
        let link_local = match address {
            IpAddr::V4(address) => address.is_link_local() || address.octets().starts_with(&[224, 0, 0]),
            IpAddr::V6(address) => address.is_unicast_link_local() || address.segments()[0] & 0xff0f == 0xff02,
        };
        link_local || address.is_unspecified() || address.is_loopback()
    });
    if special { Err("may not be unspecified, or in the loopback or link-local range".to_owned()) } else { ip(text) }
}

pub(super) fn host_name(text: &str) -> Result<(), String> {
    if ip(text).is_ok() { Err("must be a DNS name, not an IP address".to_owned()) } else { names::dns_subdomain(text) }
}

pub(super) fn no_backsteps(path: &str) -> Result<(), String> {
    if path.split('/').any(|step| step == "..") { Err("must not contain '..'".to_owned()) } else { Ok(()) }
}

pub(super) fn descending_path(path: &str) -> Result<(), String> {
    if path.starts_with('/') { Err("must be a relative path".to_owned()) } else { no_backsteps(path) }
}

/// The name of a CSI or device driver.
pub(super) fn driver_name(name: Field) {
    name.need();
    name.at_most_bytes(63);
    name.check_text(&name.text().to_lowercase(), names::dns_subdomain);
}

/// A name such as `example.com/controller`.
pub(super) fn domain_prefixed(text: &str) -> Result<(), String> {
    match text.split_once('/') {
        Some((domain, path)) if !path.is_empty() && !path.contains([' ', '?', '#']) => names::dns_subdomain(domain),
        _ => Err("must be a domain-prefixed path, such as \"acme.io/foo\"".to_owned()),
    }
}

/// A reference by `apiGroup`, `kind` and `name`.
pub(super) fn typed_reference(reference: Field) {
    reference.at("apiGroup").check(names::dns_subdomain);
    reference.at("kind").require(names::path_segment);
    reference.at("name").require(names::path_segment);
}

/// Only the first of these members that is given may be. Returns its name.
pub(super) fn only_one<'a>(holder: Field, members: &[&'a str], what: &str) -> Option<&'a str> {
    let mut given = members.iter().copied().filter(|member| holder.has(member));
    let first = given.next();
    given.for_each(|member| holder.at(member).forbidden(&format!("may not specify more than 1 {what}")));
    first
}

/// The `status.loadBalancer` of a Service or an Ingress.
pub(super) fn balancer_status(object: Field) {
    for point in object.each("status.loadBalancer.ingress") {
        point.at("ip").check(ip);
        point.at("hostname").check(host_name);
    }
}

/// The conditions of a status that uses the API's standard form of them.
pub(super) fn conditions(status: Field) {
    let mut types = HashSet::new();
    for condition in status.each("conditions") {
        condition.at("type").unique(&mut types);
        condition.at("type").must_pass(names::qualified_name);
        condition.at("status").must_be_one_of(&["False", "True", "Unknown"]);
        condition.at("observedGeneration").at_least(0);
        condition.need_all(&["lastTransitionTime", "reason"]);
    }
}
