use k8s_openapi::api::storage::v1::CSIStorageCapacity;

use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<CSIStorageCapacity>(Rules { ..Rules::NONE })
}
