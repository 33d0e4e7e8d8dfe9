//! What a PUT or a PATCH does to the current object.

use axum::body::Body;
use serde_json::Value;

use super::{Call, body};
use crate::model::kube::operations::{self, Fault};
use crate::model::kube::schema::Type;
use crate::model::kube::strategic;
use crate::plane::apiserver::filters::Verb;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::Write;
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult};

const JSON_PATCH: &str = "application/json-patch+json";
const MERGE_PATCH: &str = "application/merge-patch+json";
const STRATEGIC_PATCH: &str = "application/strategic-merge-patch+json";
pub(super) const APPLY_PATCH: &str = "application/apply-patch+yaml";

/// A custom kind has no merge keys for a strategic patch.
pub(crate) fn patch_types(kind: &Kind) -> &'static [&'static str] {
    match kind.custom {
        None => &[JSON_PATCH, MERGE_PATCH, STRATEGIC_PATCH, APPLY_PATCH],
        Some(_) => &[JSON_PATCH, MERGE_PATCH, APPLY_PATCH],
    }
}

pub(super) enum Patch {
    Replace(Value),
    Json(json_patch::Patch),
    Merge(Value),
    Strategic(Value),
}

impl Patch {
    pub(super) async fn read(call: &Call<'_>, verb: Verb, body: Body, write: &mut Write) -> ApiResult<Self> {
        let bytes = body::bytes(body).await?;
        if verb == Verb::Update {
            return body::validated(call.headers, &bytes, write).map(Self::Replace);
        }
        let object = || serde_json::from_slice(&bytes).map(Value::Object);
        let parsed = match body::media_type(call.headers) {
            JSON_PATCH => serde_json::from_slice(&bytes).map(Self::Json),
            MERGE_PATCH => object().map(Self::Merge),
            STRATEGIC_PATCH if call.kind.custom.is_none() => object().map(Self::Strategic),
            _ => return Err(body::unsupported(patch_types(call.kind))),
        };
        parsed.map_err(|cause| ApiError::bad_request(format_args!("error decoding patch: {cause}")))
    }

    pub(super) fn apply(&self, object: &mut Value, of: &Type) -> ApiResult<()> {
        match self {
            Self::Replace(new) => object.clone_from(new),
            Self::Merge(patch) => json_patch::merge(object, patch),
            Self::Strategic(patch) => strategic::apply(object, patch, of).map_err(ApiError::bad_request)?,
            Self::Json(steps) => operations::apply(object, steps).map_err(|fault| {
                let why = match fault {
                    Fault::TooMany | Fault::CopiesTooMuch => Why::RequestEntityTooLarge,
                    Fault::TooDeep => Why::BadRequest,
                    Fault::Failed(_) => Why::Invalid,
                };
                ApiError::new(why, format_args!("cannot apply the patch: {fault}"))
            })?,
        }
        Ok(())
    }
}
