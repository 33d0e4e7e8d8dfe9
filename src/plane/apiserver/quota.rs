//! Resource quotas. A write is charged in the transaction that stores it, so writers that overlap cannot overshoot.

use std::collections::BTreeSet;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::ResourceQuota;
use serde_json::Value;

use super::registry::{KEY_ROOT, Kind, Registry, stored};
use super::{ApiError, ApiResult};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::resources::ResourceList;
use crate::model::kube::quantity::Quantity;
use crate::model::kube::quota::{self, CLAIMS, Metered, Object, Usage, hard, read};
use crate::plane::store::{Entry, Reader, Transaction};

fn metered<'a>(resource: &'a str, entry: &Entry) -> ApiResult<Metered<'a>> {
    let object = match resource {
        "pods" => Object::Pod(stored::typed(entry)?),
        "services" => Object::Service(stored::typed(entry)?),
        CLAIMS => Object::Claim(stored::typed(entry)?),
        _ => Object::Other,
    };
    Ok(Metered { resource, object })
}

/// What the namespace holds of each thing that the quota limits.
pub(crate) fn measure(reader: &impl Reader, quota: &ResourceQuota, now: Timestamp) -> ApiResult<Usage> {
    let names = || hard(quota).into_iter().flat_map(ResourceList::keys);
    let mut used: Usage = names().map(|name| (name.clone(), Quantity::count(0))).collect();
    let namespace = quota.metadata.namespace.as_deref().unwrap_or_default();
    for resource in names().map(|name| quota::resource_behind(name)).collect::<BTreeSet<_>>() {
        for entry in reader.list(&format!("{KEY_ROOT}{resource}/{namespace}/")) {
            quota::add(&mut used, &metered(resource, &entry)?.usage(quota, now));
        }
    }
    Ok(used)
}

pub(crate) fn write_status(quota: &mut Value, used: &Usage) {
    let hard = quota["spec"]["hard"].clone();
    quota["status"].set("hard", hard);
    let used = Value::from_iter(used.iter().map(|(name, amount)| (name, amount.to_string())));
    quota["status"].set("used", Some(used).filter(|used| used.as_object().is_some_and(|all| !all.is_empty())));
}

/// Adds what storing `object` under `key` takes to its namespace's quotas, or refuses it. Only the controller
/// gives anything back.
pub(super) fn charge(
    registry: &Registry,
    transaction: &mut Transaction<'_>,
    (kind, key): (&Kind, &str),
    object: &Value,
    dry_run: bool,
) -> ApiResult<()> {
    let (quota_kind, metadata) = (registry.built_in::<ResourceQuota>(), &object["metadata"]);
    let quotas =
        if kind.namespaced { transaction.list(&quota_kind.prefix(metadata.text("namespace"))) } else { vec![] };
    if quotas.is_empty() {
        return Ok(());
    }
    let (resource, now) = (kind.to_string(), registry.clock.now());
    let old = transaction.get(key).map(|entry| metered(&resource, &entry)).transpose()?;
    if old.as_ref().is_some_and(|old| !old.may_grow_into(object)) {
        return Ok(());
    }
    let new = Metered::given(&resource, object)?;
    let refuse = |cause: String| ApiError::forbidden(kind, metadata.text("name"), cause);
    for entry in quotas {
        let quota = stored::typed::<ResourceQuota>(&entry)?;
        let limits = read(hard(&quota));
        let demand = quota::demand(&quota, &limits, old.as_ref(), &new, now).map_err(refuse)?;
        if demand.is_empty() {
            continue;
        }
        // A quota that the controller has not seen yet holds from its first moment.
        let recorded = quota.status.as_ref().filter(|status| status.hard.as_ref() == hard(&quota));
        let recorded = recorded.map(|status| read(status.used.as_ref())).filter(|used| used.keys().eq(limits.keys()));
        let used = recorded.map_or_else(|| measure(transaction, &quota, now), Ok)?;
        let used = quota::grant(&quota, &limits, &used, &demand).map_err(refuse)?;
        if !dry_run {
            let mut charged = stored::json(&entry)?;
            write_status(&mut charged, &used);
            charged["metadata"].set("resourceVersion", transaction.next_revision().to_string());
            transaction.put(&entry.key, stored::encode(&charged, quota_kind)?);
        }
    }
    Ok(())
}
