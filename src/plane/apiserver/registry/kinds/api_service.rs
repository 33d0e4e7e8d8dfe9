use jiff::Timestamp;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;
use serde_json::{Value, json};

use super::rules::Rules;
use super::{cell, row};
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::names;
use crate::plane::apiserver::aggregator::Availability;
use crate::plane::apiserver::registry::kind::column;
use crate::plane::apiserver::registry::{Column, Field, Kind, Subresource};

const COLUMNS: &[Column] = &[column("Name"), column("Service"), column("Available"), column("Age")];

pub(super) fn kind() -> Kind {
    let defaults = |service: &mut Value| {
        service["spec"].get_mut("service").into_iter().for_each(|named| named.default_to("port", 443))
    };
    Kind::built_in::<APIService>(Rules { defaults, on_create, validate, cells, ..Rules::NONE })
        .cluster_scoped()
        .category("api-extensions")
        .subresources(&[Subresource::Status])
        .named_by(names::path_segment)
        .columns(COLUMNS)
}

fn on_create(service: &mut Value) {
    service.set("status", json!({}));
    if let (None, Ok(now)) = (service["spec"].get("service"), service["metadata"].text("creationTimestamp").parse()) {
        edit::set_condition(&mut service["status"], Availability::Local.condition(), now);
    }
}

fn validate(service: Field) {
    let spec = service.at("spec");
    let name = format!("{}.{}", spec.text_at("version"), spec.text_at("group"));
    service.at("metadata.name").invalid_if(
        service.text_at("metadata.name") != name,
        &format!("must be `spec.version+\".\"+spec.group`: {name:?}"),
    );
    spec.at("group")
        .required_if(!spec.has("group") && spec.text_at("version") != "v1", "only v1 may have an empty group");
    spec.at("group").check(names::dns_subdomain);
    spec.at("version").must_pass(names::dns_1035_label);
    spec.at("groupPriorityMinimum").must_be_between(1, 20_000);
    spec.at("versionPriority").must_be_between(1, 1000);
    let (bundle, insecure) = (spec.has("caBundle"), spec.is_true("insecureSkipTLSVerify"));
    let Some(named) = spec.find("service") else {
        spec.at("caBundle").invalid_if(bundle, "local APIs may not have a caBundle");
        return spec.at("insecureSkipTLSVerify").invalid_if(insecure, "local APIs may not have insecureSkipTLSVerify");
    };
    named.need_all(&["namespace", "name"]);
    named.at("port").port();
    spec.at("insecureSkipTLSVerify").invalid_if(insecure && bundle, "may not be true if caBundle is present");
}

fn cells(service: &Value, now: Timestamp) -> Vec<Value> {
    let named =
        service["spec"].get("service").map(|named| format!("{}/{}", named.text("namespace"), named.text("name")));
    let available =
        match service["status"].items("conditions").iter().find(|condition| condition["type"] == "Available") {
            None => "Unknown".to_owned(),
            Some(condition) if condition["status"] == "True" => "True".to_owned(),
            Some(condition) => format!("{} ({})", condition.text("status"), condition.text("reason")),
        };
    row![cell::name(service), named.as_deref().unwrap_or("Local"), available, cell::age(service, now)]
}
