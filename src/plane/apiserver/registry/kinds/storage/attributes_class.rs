use k8s_openapi::api::storage::v1::VolumeAttributesClass;

use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<VolumeAttributesClass>(Rules { ..Rules::NONE })
        .cluster_scoped()
        .short_names(&["vac"])
        .returning_deleted()
}
