//! Resource quotas. A write is charged in the transaction that stores it, so writers that overlap cannot overshoot.

mod metered;

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use k8s_openapi::api::core::v1::ResourceQuota;
use serde_json::Value;

use super::registry::{KEY_ROOT, Kind, Registry, stored};
use super::{ApiError, ApiResult};
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::resources::ResourceList;
use crate::model::kube::quantity::Quantity;
use crate::plane::store::{Reader, Transaction};
use metered::Metered;

pub(crate) type Usage = BTreeMap<String, Quantity>;

fn read(list: Option<&ResourceList>) -> Usage {
    list.into_iter().flatten().filter_map(|(name, text)| Some((name.clone(), text.0.parse().ok()?))).collect()
}

fn hard(quota: &ResourceQuota) -> Option<&ResourceList> {
    quota.spec.as_ref()?.hard.as_ref()
}

/// What the namespace holds of each thing that the quota limits.
pub(crate) fn measure(reader: &impl Reader, quota: &ResourceQuota, now: Timestamp) -> ApiResult<Usage> {
    let names = || hard(quota).into_iter().flat_map(ResourceList::keys);
    let mut used: Usage = names().map(|name| (name.clone(), Quantity::count(0))).collect();
    let namespace = quota.metadata.namespace.as_deref().unwrap_or_default();
    for resource in names().map(|name| metered::resource_behind(name)).collect::<BTreeSet<_>>() {
        for entry in reader.list(&format!("{KEY_ROOT}{resource}/{namespace}/")) {
            for (name, amount) in Metered::stored(resource, &entry)?.usage(quota, now) {
                used.entry(name).and_modify(|sum| *sum = sum.plus(amount));
            }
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
    let old = transaction.get(key).map(|entry| Metered::stored(&resource, &entry)).transpose()?;
    if old.as_ref().is_some_and(|old| !old.may_grow_into(object)) {
        return Ok(());
    }
    let new = Metered::given(&resource, object)?;
    for entry in quotas {
        let (quota, mut demand) = (stored::typed::<ResourceQuota>(&entry)?, Usage::new());
        let (limits, name) = (read(hard(&quota)), quota.metadata.name.as_deref().unwrap_or_default());
        let refuse = |cause: String| Err(ApiError::forbidden(kind, metadata.text("name"), cause));
        if let Some(lack) = new.unstated(&quota, &limits).filter(|_| old.is_none()) {
            return refuse(format!("failed quota: {name}: must specify {lack}"));
        }
        let before = old.as_ref().map(|old| old.usage(&quota, now)).unwrap_or_default();
        for (name, amount) in new.usage(&quota, now).into_iter().filter(|(name, _)| limits.contains_key(name)) {
            let more = amount.nanos().saturating_sub(before.get(&name).map_or(0, |earlier| earlier.nanos()));
            demand.extend((more > 0).then(|| (name, amount.with_nanos(more))));
        }
        if demand.is_empty() {
            continue;
        }
        // A quota that the controller has not seen yet holds from its first moment.
        let recorded = quota.status.as_ref().filter(|status| status.hard.as_ref() == hard(&quota));
        let recorded = recorded.map(|status| read(status.used.as_ref())).filter(|used| used.keys().eq(limits.keys()));
        let mut used = recorded.map_or_else(|| measure(transaction, &quota, now), Ok)?;
        let is_over = |name: &&String| used[*name].plus(demand[*name]).nanos() > limits[*name].nanos();
        let over: Vec<_> = demand.keys().filter(is_over).collect();
        if !over.is_empty() {
            let list =
                |of: &Usage| over.iter().map(|name| format!("{name}={}", of[*name])).collect::<Vec<_>>().join(",");
            let [demand, used, limits] = [&demand, &used, &limits].map(list);
            return refuse(format!("exceeded quota: {name}, requested: {demand}, used: {used}, limited: {limits}"));
        }
        if !dry_run {
            used.iter_mut().for_each(|(name, sum)| *sum = demand.get(name).map_or(*sum, |more| sum.plus(*more)));
            let mut charged = stored::json(&entry)?;
            write_status(&mut charged, &used);
            charged["metadata"].set("resourceVersion", transaction.next_revision().to_string());
            transaction.put(&entry.key, stored::encode(&charged, quota_kind)?);
        }
    }
    Ok(())
}
