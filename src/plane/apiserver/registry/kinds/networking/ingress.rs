use jiff::Timestamp;
use k8s_openapi::api::networking::v1::Ingress;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, common, row};
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] =
    &[column("Name"), column("Class"), column("Hosts"), column("Address"), column("Ports"), column("Age")];

const IDLE: &str = "has no ingress controller, and routes no traffic";

pub(super) fn kind() -> Kind {
    Kind::built_in::<Ingress>(Rules {
        defaults,
        on_create,
        validate,
        validate_status,
        warnings,
        cells,
        idle: IDLE,
        ..Rules::NONE
    })
    .short_names(&["ing"])
    .subresources(&[Subresource::Status])
    .counting_generations()
    .columns(COLUMNS)
}

fn defaults(ingress: &mut Value) {
    ingress.default_to("spec", json!({}));
}

fn on_create(ingress: &mut Value) {
    ingress.set("status", json!({"loadBalancer": {}}));
}

const CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

fn host(text: &str) -> Result<(), String> {
    common::host_name(text.strip_prefix("*.").unwrap_or(text))
}

fn validate(ingress: Field) {
    let (spec, annotations) = (ingress.at("spec"), ingress.at("metadata.annotations"));
    spec.at("rules").shown_as(spec).invalid_if(
        !spec.has("rules") && !spec.has("defaultBackend"),
        "either `defaultBackend` or `rules` must be specified",
    );
    spec.find("defaultBackend").into_iter().for_each(validate_backend);
    let (class, annotated) = (spec.at("ingressClassName"), annotations.key(CLASS_ANNOTATION));
    class.check(names::dns_subdomain);
    if !ingress.is_update() && class.given() && annotated.given() && class.value != annotated.value {
        annotated
            .shown_as(ingress.at("annotations").at(CLASS_ANNOTATION))
            .invalid("must match `ingressClassName` when both are specified");
    }
    for tls in spec.each("tls") {
        tls.each("hosts")
            .for_each(|name| name.check(|name| names::dns_subdomain(name.strip_prefix("*.").unwrap_or(name))));
        tls.at("secretName").check(names::dns_subdomain);
    }
    for rule in spec.each("rules") {
        rule.at("host").check(host);
        rule.find("http").into_iter().for_each(|http| http.need_all(&["paths"]));
        rule.each("http.paths").for_each(validate_path);
    }
}

fn validate_path(route: Field) {
    let (path, how) = (route.at("path"), route.at("pathType"));
    if !how.need() {
        return;
    }
    match how.text() {
        "Exact" | "Prefix" => {
            path.invalid_if(!path.text().starts_with('/'), "must be an absolute path");
            for part in ["//", "/./", "/../", "%2f", "%2F"].into_iter().filter(|part| path.text().contains(part)) {
                path.invalid(&format!("must not contain '{part}'"));
            }
            path.invalid_if(
                path.text().ends_with("/..") || path.text().ends_with("/."),
                "cannot end with '/.' or '/..'",
            );
        }
        "ImplementationSpecific" => {
            path.invalid_if(path.given() && !path.text().starts_with('/'), "must be an absolute path")
        }
        _ => how.one_of(&["Exact", "ImplementationSpecific", "Prefix"]),
    }
    validate_backend(route.at("backend"));
}

fn validate_backend(backend: Field) {
    match (backend.find("resource"), backend.find("service")) {
        (Some(resource), None) => common::typed_reference(resource),
        (None, Some(service)) => {
            service.at("name").require(names::dns_1035_label);
            match (service.find("port.name"), service.find("port.number")) {
                (Some(_), Some(_)) => backend.invalid("cannot set both port name & port number"),
                (Some(port), None) | (None, Some(port)) => port.port_or_name(),
                (None, None) => backend.required("port name or number is required"),
            }
        }
        _ => backend.invalid("exactly one of resource and service backend is required"),
    }
}

fn validate_status(ingress: Field) {
    common::balancer_status(ingress);
}

fn warnings(ingress: Field) {
    if ingress.at("metadata.annotations").key(CLASS_ANNOTATION).given() && !ingress.has("spec.ingressClassName") {
        ingress.warn(&format!(
            "annotation {CLASS_ANNOTATION:?} is deprecated, please use 'spec.ingressClassName' instead"
        ));
    }
}

fn cells(ingress: &Value, now: Timestamp) -> Vec<Value> {
    let spec = &ingress["spec"];
    let hosts: Vec<_> =
        spec.items("rules").iter().filter_map(|rule| rule["host"].as_str().map(str::to_owned)).collect();
    let ports = if spec.get("tls").is_some() { "80, 443" } else { "80" };
    row![
        cell::name(ingress),
        cell::or(&spec["ingressClassName"], "<none>"),
        cell::abridged(&hosts, "*"),
        cell::balancers(ingress).join(","),
        ports,
        cell::age(ingress, now)
    ]
}
