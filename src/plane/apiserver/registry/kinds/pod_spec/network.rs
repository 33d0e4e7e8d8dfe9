//! A pod's host name, DNS and use of the host's network.

use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

pub(super) fn validate(spec: Field) {
    spec.find_all(&["hostname", "subdomain"]).for_each(|name| name.check(names::dns_label));
    spec.at("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    let config = spec.at("dnsConfig");
    if spec.text_at("dnsPolicy") == "None" && config.need() {
        config.at("nameservers").required_if(
            !config.has("nameservers"),
            "must provide at least one DNS nameserver when `dnsPolicy` is None",
        );
    }
    config
        .at("nameservers")
        .invalid_if(config.list_at("nameservers").len() > 3, "must not have more than 3 nameservers");
    config.each("nameservers").for_each(|server| server.check(common::ip));
    let length: usize = config.each("searches").map(|search| search.text().len() + 1).sum();
    config.at("searches").invalid_if(
        config.list_at("searches").len() > 32 || length > 2049,
        "must not have more than 32 search paths or 2048 characters",
    );
    config.each("searches").for_each(|search| search.check(search_domain));
    config.each("options").for_each(|option| option.required_if(!option.has("name"), "must not be empty"));
    for alias in spec.each("hostAliases") {
        alias.at("ip").must_pass(common::ip);
        alias.each("hostnames").for_each(|name| name.check(names::dns_subdomain));
    }
    for container in spec.each("containers").filter(|_| spec.is_true("hostNetwork")) {
        for port in container.each("ports") {
            let differs = port.has("hostPort") && port.int_at("hostPort") != port.int_at("containerPort");
            port.at("hostPort").invalid_if(differs, "must match `containerPort` when `hostNetwork` is true");
        }
    }
}

/// A resolver also takes underscores, a last dot, and the root alone.
fn search_domain(text: &str) -> Result<(), String> {
    if text == "." {
        return Ok(());
    }
    let labels = text.strip_suffix('.').unwrap_or(text).split('.');
    let plain: Vec<_> = labels.map(|label| label.strip_prefix('_').unwrap_or(label).replace('_', "-")).collect();
    names::dns_subdomain(&plain.join("."))
}
