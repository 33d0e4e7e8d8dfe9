use k8s_openapi::api::node::v1::RuntimeClass;

use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<RuntimeClass>(Rules { ..Rules::NONE }).cluster_scoped()
}
