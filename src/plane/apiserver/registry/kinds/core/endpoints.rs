use k8s_openapi::api::core::v1::Endpoints;
use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    Kind::built_in::<Endpoints>(Rules { defaults, ..Rules::NONE }).short_names(&["ep"])
}

fn defaults(endpoints: &mut Value) {
    for subset in endpoints.items_mut("subsets") {
        subset.items_mut("ports").iter_mut().for_each(|port| port.default_to("protocol", "TCP"));
    }
}
