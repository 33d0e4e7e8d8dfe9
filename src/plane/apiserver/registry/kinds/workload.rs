//! What the kinds with replicas, a selector and a pod template share.

use k8s_openapi::api::core::v1::PodTemplateSpec;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{pod_spec, row};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults;
use crate::model::kube::selector::Selector;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::kind::{Kind, Subresource, or_none};
use crate::plane::apiserver::registry::{Path, Problems, metadata};

pub(super) fn kind(plain: Kind) -> Kind {
    plain.category("all").subresources(&[Subresource::Scale, Subresource::Status]).counting_generations()
}

pub(super) fn defaults(object: &mut Value) {
    let spec = &mut object["spec"];
    spec.default_to("replicas", 1);
    template_defaults(&mut spec["template"]);
}

pub(super) fn template_defaults(template: &mut Value) {
    template.default_to("metadata", json!({}));
    defaults::template_spec(&mut template["spec"]);
}

pub(super) fn warnings(object: &Value) -> Vec<String> {
    pod_spec::only_stored(&object["spec"]["template"]["spec"], "spec.template.spec")
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    replicas: Option<i32>,
    min_ready_seconds: Option<i32>,
    selector: Option<LabelSelector>,
    template: PodTemplateSpec,
}

pub(super) fn validate(new: &Value, old: Option<&Value>, problems: &mut Problems) -> ApiResult<()> {
    let (spec, path) = (Spec::deserialize(&new["spec"])?, Path::Root("spec"));
    let (template, labels) =
        (path.at("template"), spec.template.metadata.as_ref().and_then(|meta| meta.labels.as_ref()));
    problems.not_negative(path.at("replicas"), spec.replicas);
    problems.not_negative(path.at("minReadySeconds"), spec.min_ready_seconds);

    let selects_template = match &spec.selector {
        None => {
            problems.required(path.at("selector"), "");
            false
        }
        Some(selector) => {
            metadata::validate_selector(selector, path.at("selector"), problems);
            let parsed = Selector::from_spec(selector);
            if parsed.as_ref().ok().is_none_or(Selector::is_empty) {
                problems.invalid(
                    path.at("selector"),
                    new["spec"]["selector"].clone(),
                    "an empty or malformed selector is invalid",
                );
            }
            parsed.ok().is_none_or(|selector| selector.matches(labels))
        }
    };
    if !selects_template {
        problems.invalid(template.at("metadata.labels"), json!(labels), "`selector` does not match template `labels`");
    }
    spec.template.metadata.iter().for_each(|meta| metadata::validate_maps(meta, template, problems));
    let pod = spec.template.spec.unwrap_or_default();
    pod_spec::validate(&pod, template.at("spec"), problems);
    problems.one_of(template.at("spec.restartPolicy"), pod.restart_policy.as_deref(), &["Always"]);
    if let Some(old) = old {
        problems.immutable(path.at("selector"), &new["spec"]["selector"], &old["spec"]["selector"]);
    }
    Ok(())
}

/// The cells of the columns Containers, Images and Selector.
pub(super) fn wide_cells(template: Option<&PodTemplateSpec>, selector: &LabelSelector) -> Vec<Value> {
    let containers = template.and_then(|template| template.spec.as_ref()).map_or(&[][..], |spec| &spec.containers);
    let names: Vec<_> = containers.iter().map(|container| container.name.as_str()).collect();
    let images: Vec<_> = containers.iter().filter_map(|container| container.image.as_deref()).collect();
    let selector = Selector::from_spec(selector).map(|selector| selector.to_string());
    row![names.join(","), images.join(","), or_none(selector.as_deref().ok())]
}
