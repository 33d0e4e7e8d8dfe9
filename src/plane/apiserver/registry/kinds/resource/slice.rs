use k8s_openapi::api::resource::v1::ResourceSlice;

use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kind::{Selectable, selectable};
use crate::plane::apiserver::registry::kinds::rules::Rules;

const SELECTABLE: &[Selectable] = &[selectable("spec.nodeName"), selectable("spec.driver")];

pub(super) fn kind() -> Kind {
    Kind::built_in::<ResourceSlice>(Rules { ..Rules::NONE })
        .cluster_scoped()
        .counting_generations()
        .returning_deleted()
        .selectable(SELECTABLE)
}
