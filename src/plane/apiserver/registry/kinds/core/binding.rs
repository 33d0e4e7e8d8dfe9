//! The older way to give a pod its node: the Binding names the pod, where `pods/binding` has it in the URL.

use k8s_openapi::api::core::v1::Binding;

use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::registry::kinds::rules::Rules;

pub(super) fn kind() -> Kind {
    // Like a review it is only ever created, and never stored. The handler of `pods/binding` answers it.
    Kind { review: Some(|_, _, _| Ok(())), ..Kind::built_in::<Binding>(Rules::NONE) }
}
