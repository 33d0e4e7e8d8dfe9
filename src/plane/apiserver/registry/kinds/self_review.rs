//! The questions that users may ask about themselves.

use k8s_openapi::api::authentication::v1::SelfSubjectReview;
use k8s_openapi::api::authorization::v1::SelfSubjectAccessReview;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::filters::User;
use crate::plane::apiserver::registry::kind::{Kind, Strategy};

pub(super) fn identity() -> Kind {
    Kind { namespaced: false, review: Some(who_am_i), ..Kind::built_in::<SelfSubjectReview>(SelfReviews) }
}

pub(super) fn access() -> Kind {
    Kind { namespaced: false, review: Some(can_i), ..Kind::built_in::<SelfSubjectAccessReview>(SelfReviews) }
}

struct SelfReviews;

impl Strategy for SelfReviews {}

fn who_am_i(user: &User, review: &mut Value) {
    let mut info = json!({"username": user.name, "groups": user.groups});
    info.set("uid", user.uid.as_deref());
    review.set("status", json!({"userInfo": info}));
}

fn can_i(user: &User, review: &mut Value) {
    let allowed = match (review["spec"].get("resourceAttributes"), review["spec"].get("nonResourceAttributes")) {
        (Some(resource), _) => user.may_use(resource.text("resource")),
        (None, path) => path.is_some_and(|path| user.may_read(path.text("path"))),
    };
    review.set("status", json!({"allowed": allowed}));
}
