use k8s_openapi::api::authentication::v1::SelfSubjectReview;
use serde_json::{Value, json};

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::filters::User;
use crate::plane::apiserver::registry::kind::{Kind, Strategy};

pub(super) fn kind() -> Kind {
    Kind { namespaced: false, review: Some(who_am_i), ..Kind::built_in::<SelfSubjectReview>(SelfReviews) }
}

struct SelfReviews;

impl Strategy for SelfReviews {}

fn who_am_i(user: &User, review: &mut Value) {
    let mut info = json!({"username": user.name, "groups": user.groups});
    info.set("uid", user.uid.as_deref());
    review.set("status", json!({"userInfo": info}));
}
