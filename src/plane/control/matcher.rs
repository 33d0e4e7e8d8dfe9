//! Refuses a `--resource` that would silently match nothing, since a test that counts on it would pass for no reason.

use std::collections::{BTreeMap, BTreeSet};

use super::Parts;
use crate::error::{Error, Result};
use crate::model::kube::names;
use crate::plane::apiserver::subresource_names;
use crate::plane::reception::{Matcher, Service};
use crate::plane::{identity, image};

pub(super) fn check(parts: &Parts, matcher: &Matcher) -> Result<()> {
    let given = matcher.resource.as_deref().unwrap_or_default();
    advice(parts, matcher)
        .map_or(Ok(()), |advice| Err(Error::invalid(format!("no URL has the resource {given:?}")).hint(advice)))
}

/// Any plural will do for Kubernetes, since its kind may be defined later, unless it is clearly meant for another.
fn advice(parts: &Parts, matcher: &Matcher) -> Option<String> {
    let (plural, group, below) = matcher.resource_parts()?;
    let covers = |service| matcher.service.is_none_or(|named| named == service);
    let mut cloud = BTreeMap::<&str, BTreeSet<&str>>::new();
    let of_identity = identity::resources().filter(|_| covers(Service::Identity));
    for (plural, below) in of_identity.chain(image::resources().filter(|_| covers(Service::Image))) {
        cloud.entry(plural).or_default().insert(below);
    }
    let (kinds, lower) = (parts.cluster.registry.kinds(), plural.to_lowercase());
    if let Some(known) = cloud.get(plural).filter(|_| group.is_none()) {
        below.filter(|below| !below.is_empty() && !known.contains(below) && !known.contains("*"))?;
        // Kubernetes has roles and services too.
        if !covers(Service::Kubernetes) || !kinds.iter().any(|kind| kind.plural == plural) {
            let known = Vec::from_iter(known.iter().copied().filter(|below| !below.is_empty())).join(", ");
            return Some(if known.is_empty() {
                format!("write {plural}")
            } else {
                format!("the subresources are {known}")
            });
        }
    }
    if !covers(Service::Kubernetes) {
        return Some(format!("choose from {}", Vec::from_iter(cloud.into_keys()).join(", ")));
    }

    let mut in_group = kinds.iter().filter(|kind| group.is_none_or(|group| group == kind.group));
    if in_group.any(|kind| kind.plural == plural) {
        let (below, known) = (below.filter(|below| !["", "proxy"].contains(below))?, subresource_names());
        return (!known.contains(&below)).then(|| format!("the subresources are {}", known.join(", ")));
    }
    // The group of a kind that is defined later has a dot.
    let meant = kinds.iter().filter(|_| !group.is_some_and(|group| group.contains('.'))).find(|kind| {
        let is_reversed = kind.group == plural && below == Some(kind.plural.as_str());
        kind.plural == lower || kind.singular == lower || kind.short_names.contains(&lower) || is_reversed
    });
    let more = format!("{lower}s");
    let meant = meant
        .map(|kind| kind.plural.as_str())
        .or_else(|| (group.is_none() && cloud.contains_key(more.as_str())).then_some(more.as_str()));
    let malformed =
        || names::dns_label(plural).err().map(|_| "name one, such as pods, pods/log or users/password".to_owned());
    meant.map(|meant| format!("write {meant}")).or_else(malformed)
}
