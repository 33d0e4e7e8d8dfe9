//! What a PUT or a PATCH does to the current object.

use axum::body::Body;
use serde_json::Value;

use super::{Call, body};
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

/// `copy` operations can double an object each time.
const MOST_COPIES: usize = 6;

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
            Self::Json(operations) => {
                if operations
                    .iter()
                    .filter(|operation| matches!(operation, json_patch::PatchOperation::Copy(_)))
                    .count()
                    > MOST_COPIES
                {
                    return Err(ApiError::new(
                        Why::RequestEntityTooLarge,
                        format_args!("a patch may copy at most {MOST_COPIES} times"),
                    ));
                }
                for (index, operation) in operations.iter().enumerate() {
                    if !tests_for_absence(operation, object) {
                        json_patch::patch(object, std::slice::from_ref(operation)).map_err(|mut cause| {
                            cause.operation = index;
                            ApiError::new(Why::Invalid, format_args!("cannot apply the patch: {cause}"))
                        })?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// To the real server a missing member equals null, which is how kube-rs adds an object's first finalizer.
fn tests_for_absence(operation: &json_patch::PatchOperation, object: &Value) -> bool {
    let json_patch::PatchOperation::Test(test) = operation else { return false };
    let path = test.path.as_str();
    let holder = path.rsplit_once('/').and_then(|(holder, _)| object.pointer(holder));
    test.value.is_null() && holder.is_some_and(Value::is_object) && object.pointer(path).is_none()
}
