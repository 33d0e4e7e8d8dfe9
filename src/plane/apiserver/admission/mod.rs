//! Rules that look past the object itself before it is written.

pub(super) mod namespace;
mod pod;

use serde_json::Value;

use super::ApiResult;
use super::registry::{Kind, Registry};

type Plugin = fn(&Registry, &Kind, &mut Value) -> ApiResult<()>;

/// In the order they run, each with the resource that it is for, or `None` for all.
type Chain = &'static [(Option<&'static str>, Plugin)];

pub(super) const ON_CREATE: Chain = &[
    (None, |registry, kind, object| namespace::require_active(registry, &registry.store, kind, object)),
    (Some("pods"), pod::service_account),
    (Some("pods"), pod::priority),
    (Some("pods"), pod::default_tolerations),
];
pub(super) const ON_UPDATE: Chain = &[(Some("pods"), pod::default_tolerations)];

pub(super) fn admit(chain: Chain, registry: &Registry, kind: &Kind, object: &mut Value) -> ApiResult<()> {
    let applies =
        |resource: &Option<&str>| resource.is_none_or(|plural| kind.group.is_empty() && kind.plural == plural);
    chain.iter().filter(|(resource, _)| applies(resource)).try_for_each(|(_, plugin)| plugin(registry, kind, object))
}
