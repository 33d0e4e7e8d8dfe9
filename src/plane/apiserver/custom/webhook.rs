//! Asks a definition's webhook to convert objects.

use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::outbound::REVIEW_VERSIONS;
use crate::plane::apiserver::registry::{Path, Problems, Registry, metadata};
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult};

const PATIENCE: Duration = Duration::from_secs(30);

pub(super) async fn convert(
    registry: &Registry,
    webhook: &Value,
    objects: &mut [&mut Value],
    to: &str,
) -> ApiResult<()> {
    let subject = objects.first().map(|first| format!("{}, Kind={}", first.text("apiVersion"), first.text("kind")));
    let failed = |cause: String| {
        let subject = subject.as_deref().unwrap_or_default();
        ApiError::new(Why::InternalError, format_args!("conversion webhook for {subject} failed: {cause}"))
    };
    let mut offered = webhook.items("conversionReviewVersions").iter().filter_map(Value::as_str);
    let version = offered.find(|version| REVIEW_VERSIONS.contains(version)).unwrap_or("v1");
    let review = json!({"kind": "ConversionReview", "apiVersion": format!("apiextensions.k8s.io/{version}"),
        "request": {"uid": uuid::Uuid::new_v4().to_string(), "desiredAPIVersion": to, "objects": objects}});
    let mut answer = registry.call_webhook(&webhook["clientConfig"], &review, PATIENCE).await.map_err(failed)?;
    check_answer(&review, &answer, objects.len()).map_err(failed)?;
    let converted = answer["response"].items_mut("convertedObjects");
    for (index, (object, converted)) in objects.iter_mut().zip(converted).enumerate() {
        adopt(object, converted.take(), to)
            .map_err(|fault| failed(format!("returned invalid object at index {index}: {fault}")))?;
    }
    Ok(())
}

fn check_answer(review: &Value, answer: &Value, sent: usize) -> Result<(), String> {
    let response = &answer["response"];
    let (result, returned) = (&response["result"], response.items("convertedObjects").len());
    // The older review asks for less.
    let is_strict = review["apiVersion"] == "apiextensions.k8s.io/v1";
    Err(if !response.is_object() {
        "no response provided".to_owned()
    } else if is_strict && (answer["kind"] != review["kind"] || answer["apiVersion"] != review["apiVersion"]) {
        format!("expected webhook response of {}, Kind=ConversionReview", review.text("apiVersion"))
    } else if is_strict && response["uid"] != review["request"]["uid"] {
        format!("expected response.uid={}, got {}", review["request"]["uid"], response["uid"])
    } else if result["status"] != "Success" {
        match result.text("message") {
            "" => format!("response.result.status was '{}', not 'Success'", result.text("status")),
            message => message.to_owned(),
        }
    } else if returned != sent {
        format!("returned {returned} objects, expected {sent}")
    } else {
        return Ok(());
    })
}

/// Of the metadata, a webhook may change only the labels and annotations.
fn adopt(object: &mut Value, mut converted: Value, to: &str) -> Result<(), String> {
    if converted["apiVersion"] != to {
        return Err(format!("invalid groupVersion (expected {to}, received {})", converted.text("apiVersion")));
    }
    for pointer in ["/kind", "/metadata/name", "/metadata/namespace", "/metadata/uid"] {
        if converted.pointer(pointer) != object.pointer(pointer) {
            return Err(format!("must have the same {}", pointer.rsplit('/').next().unwrap_or_default()));
        }
    }
    let mut kept = object["metadata"].take();
    for field in ["labels", "annotations"] {
        kept.set(field, converted["metadata"][field].clone());
    }
    let mut problems = Problems::default();
    let typed = ObjectMeta::deserialize(&kept).map_err(|cause| format!("invalid metadata: {cause}"))?;
    metadata::validate_maps(&typed, Path::Root("metadata"), &mut problems);
    converted.set("metadata", kept);
    *object = converted;
    if problems.is_empty() { Ok(()) } else { Err(problems.to_string()) }
}
