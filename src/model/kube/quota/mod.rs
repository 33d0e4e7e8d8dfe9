//! The arithmetic of resource quotas, with a server's words for a refusal.

mod metered;

use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::ResourceQuota;
pub(crate) use metered::{CLAIMS, Metered, Object, resource_behind};

use super::pod::resources::ResourceList;
use super::quantity::Quantity;

pub(crate) type Usage = BTreeMap<String, Quantity>;

pub(crate) fn read(list: Option<&ResourceList>) -> Usage {
    list.into_iter().flatten().filter_map(|(name, text)| Some((name.clone(), text.0.parse().ok()?))).collect()
}

pub(crate) fn hard(quota: &ResourceQuota) -> Option<&ResourceList> {
    quota.spec.as_ref()?.hard.as_ref()
}

fn name_of(quota: &ResourceQuota) -> &str {
    quota.metadata.name.as_deref().unwrap_or_default()
}

/// What `new` takes of the things that the quota limits, beyond what `old` took.
pub(crate) fn demand(
    quota: &ResourceQuota,
    limits: &Usage,
    old: Option<&Metered<'_>>,
    new: &Metered<'_>,
    now: Timestamp,
) -> Result<Usage, String> {
    let mut demand = Usage::new();
    if let Some(lack) = new.unstated(quota, limits).filter(|_| old.is_none()) {
        return Err(format!("failed quota: {}: must specify {lack}", name_of(quota)));
    }
    let before = old.map(|old| old.usage(quota, now)).unwrap_or_default();
    for (name, amount) in new.usage(quota, now).into_iter().filter(|(name, _)| limits.contains_key(name)) {
        let more = amount.nanos().saturating_sub(before.get(&name).map_or(0, |earlier| earlier.nanos()));
        demand.extend((more > 0).then(|| (name, amount.with_nanos(more))));
    }
    Ok(demand)
}

/// What is used once the demand is granted.
pub(crate) fn grant(quota: &ResourceQuota, limits: &Usage, used: &Usage, demand: &Usage) -> Result<Usage, String> {
    let mut after = used.clone();
    add(&mut after, demand);
    let nanos = |of: &Usage, name: &str| of.get(name).map(|amount| amount.nanos());
    let over: Vec<_> = demand.keys().filter(|name| nanos(&after, name) > nanos(limits, name)).collect();
    if over.is_empty() {
        return Ok(after);
    }
    let list = |of: &Usage| {
        let entries = of.iter().filter(|(name, _)| over.contains(name));
        entries.map(|(name, amount)| format!("{name}={amount}")).collect::<Vec<_>>().join(",")
    };
    let [demand, used, limits] = [demand, used, limits].map(list);
    Err(format!("exceeded quota: {}, requested: {demand}, used: {used}, limited: {limits}", name_of(quota)))
}

/// Only to the entries that `sum` has.
pub(crate) fn add(sum: &mut Usage, more: &Usage) {
    sum.iter_mut().for_each(|(name, sum)| *sum = more.get(name).map_or(*sum, |more| sum.plus(*more)));
}
