//! Reads a request's body, whichever of JSON, YAML and protobuf it is in.

use axum::body::Body;
use bytes::Bytes;
use http::{HeaderMap, header};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde_json::Value;

use crate::model::kube::{duplicates, manifest, protobuf};
use crate::model::text;
use crate::plane::apiserver::registry::{LARGEST_OBJECT, UnknownFields, Write};
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult};

pub(crate) async fn bytes(body: Body) -> ApiResult<Bytes> {
    match Limited::new(body, LARGEST_OBJECT).collect().await {
        Ok(collected) => Ok(collected.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => Err(ApiError::too_large(LARGEST_OBJECT)),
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

const JSON: &str = "application/json";
const YAML: &str = "application/yaml";
const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";

pub(super) fn object(headers: &HeaderMap, bytes: &[u8]) -> ApiResult<Value> {
    as_object(match media_type(headers) {
        JSON => serde_json::from_slice(bytes).map_err(|cause| cause.to_string()),
        YAML => return yaml_object(bytes),
        PROTOBUF => protobuf::decode(bytes),
        _ => return Err(unsupported(&[JSON, YAML, PROTOBUF])),
    })
}

/// A whole object for a write, whose field validation covers a key that JSON gives twice.
pub(super) fn validated(headers: &HeaderMap, bytes: &[u8], write: &mut Write) -> ApiResult<Value> {
    if media_type(headers) != JSON {
        return object(headers, bytes);
    }
    let read = duplicates::read(bytes).map_err(|cause| cause.to_string());
    let faults: Vec<_> =
        read.iter().flat_map(|(_, paths)| paths).map(|path| format!("duplicate field {path:?}")).collect();
    match write.unknown_fields {
        UnknownFields::Refuse if !faults.is_empty() => {
            return Err(ApiError::bad_request(format_args!("strict decoding error: {}", faults.join(", "))));
        }
        UnknownFields::Warn => write.warnings.extend(faults),
        _ => {}
    }
    as_object(read.map(|(object, _)| object))
}

/// Clients mostly send JSON under this name, which reads far quicker as what it is.
pub(super) fn yaml_object(bytes: &[u8]) -> ApiResult<Value> {
    as_object(serde_json::from_slice(bytes).or_else(|_| {
        let text = text::decode(bytes).map_err(|cause| cause.to_string())?;
        manifest::yaml_to_json(&text).map_err(|cause| cause.to_string())
    }))
}

fn as_object(decoded: Result<Value, String>) -> ApiResult<Value> {
    decoded
        .and_then(|value| if value.is_object() { Ok(value) } else { Err("it is not an object".to_owned()) })
        .map_err(|cause| ApiError::bad_request(format_args!("the object provided is unrecognized: {cause}")))
}
