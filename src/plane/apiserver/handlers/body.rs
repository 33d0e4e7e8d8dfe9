//! Reads a request's body, whichever of JSON, YAML and protobuf it is in.

use axum::body::Body;
use bytes::Bytes;
use http::{HeaderMap, header};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde_json::Value;

use crate::model::kube::{manifest, protobuf};
use crate::model::text;
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult};

const LARGEST_BODY: usize = 3 << 20;

pub(super) async fn bytes(body: Body) -> ApiResult<Bytes> {
    match Limited::new(body, LARGEST_BODY).collect().await {
        Ok(collected) => Ok(collected.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => Err(ApiError::new(
            Why::RequestEntityTooLarge,
            format_args!("Request entity too large: limit is {LARGEST_BODY}"),
        )),
        Err(cause) => Err(ApiError::bad_request(format_args!("cannot read the request: {cause}"))),
    }
}

pub(super) fn media_type(headers: &HeaderMap) -> &str {
    let value = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    value.and_then(|value| value.split(';').next()).map_or("application/json", str::trim)
}

pub(super) fn unsupported(accepted: &[&str]) -> ApiError {
    let message = format!(
        "the body of the request was in an unknown format - accepted media types include: {}",
        accepted.join(", ")
    );
    ApiError::new(Why::UnsupportedMediaType, message)
}

pub(super) fn object(headers: &HeaderMap, bytes: &[u8]) -> ApiResult<Value> {
    const JSON: &str = "application/json";
    const YAML: &str = "application/yaml";
    const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";
    let decoded = match media_type(headers) {
        JSON => serde_json::from_slice(bytes).map_err(|cause| cause.to_string()),
        YAML => text::decode(bytes)
            .map_err(|cause| cause.to_string())
            .and_then(|text| manifest::yaml_to_json(&text).map_err(|cause| cause.to_string())),
        PROTOBUF => protobuf::decode(bytes),
        _ => return Err(unsupported(&[JSON, YAML, PROTOBUF])),
    };
    decoded
        .and_then(|value| if value.is_object() { Ok(value) } else { Err("it is not an object".to_owned()) })
        .map_err(|cause| ApiError::bad_request(format_args!("the object provided is unrecognized: {cause}")))
}
