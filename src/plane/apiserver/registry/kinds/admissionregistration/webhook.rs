use std::collections::HashSet;

use jiff::Timestamp;
use k8s_openapi::api::admissionregistration::v1::{MutatingWebhookConfiguration, ValidatingWebhookConfiguration};
use serde_json::Value;

use super::{expressions, matching};
use crate::model::kube::edit::Edit;
use crate::model::kube::names;
use crate::plane::apiserver::outbound;
use crate::plane::apiserver::registry::kind::{column, count};
use crate::plane::apiserver::registry::kinds::rules::Rules;
use crate::plane::apiserver::registry::kinds::{cell, row};
use crate::plane::apiserver::registry::{Column, Field, Kind};

const COLUMNS: &[Column] = &[column("Name"), count("Webhooks"), column("Age")];
const RULES: Rules = Rules { defaults, validate, cells, ..Rules::NONE };

pub(super) fn mutating() -> Kind {
    let defaults = |configuration: &mut Value| {
        defaults(configuration);
        configuration.items_mut("webhooks").iter_mut().for_each(|hook| hook.default_to("reinvocationPolicy", "Never"));
    };
    Kind::built_in::<MutatingWebhookConfiguration>(Rules { defaults, ..RULES }).columns(COLUMNS)
}

pub(super) fn validating() -> Kind {
    Kind::built_in::<ValidatingWebhookConfiguration>(RULES).columns(COLUMNS)
}

fn defaults(configuration: &mut Value) {
    for hook in configuration.items_mut("webhooks") {
        matching::defaults(hook);
        hook.default_to("failurePolicy", "Fail");
        hook.default_to("timeoutSeconds", 10);
        hook.pointer_mut("/clientConfig/service").into_iter().for_each(|service| service.default_to("port", 443));
    }
}

fn validate(configuration: Field) {
    let mut seen = HashSet::new();
    for hook in configuration.each("webhooks") {
        hook.at("name").require(three_part_name);
        hook.at("name").unique(&mut seen);
        matching::validate(hook);
        expressions::validate_conditions(hook, &expressions::common());
        hook.at("failurePolicy").one_of(&["Fail", "Ignore"]);
        hook.at("reinvocationPolicy").one_of(&["IfNeeded", "Never"]);
        hook.at("sideEffects").require_one_of(&["None", "NoneOnDryRun"]);
        hook.at("timeoutSeconds").between(1, 30);
        let (config, versions) = (hook.at("clientConfig"), hook.list_at("admissionReviewVersions"));
        config.report(|problems, path| outbound::validate_client_config(config.value, path, problems));
        hook.at("admissionReviewVersions")
            .report(|problems, path| outbound::validate_review_versions(versions, path, problems));
    }
}

fn three_part_name(name: &str) -> Result<(), String> {
    names::dns_subdomain(name)?;
    let fault = || "should be a domain with at least three segments separated by dots".to_owned();
    name.split('.').nth(2).map(drop).ok_or_else(fault)
}

fn cells(configuration: &Value, now: Timestamp) -> Vec<Value> {
    row![cell::name(configuration), configuration.items("webhooks").len(), cell::age(configuration, now)]
}
