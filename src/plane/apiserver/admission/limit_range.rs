//! A namespace's LimitRanges give containers their default resources, and bound those of pods and claims.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use k8s_openapi::api::core::v1::{LimitRange, PodSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Request;
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults::CONTAINER_LISTS;
use crate::model::kube::pod::resources;
use crate::model::kube::quantity::Quantity;
use crate::plane::apiserver::ApiResult;

const RECORD: &str = "kubernetes.io/limit-ranger";

fn amounts(list: &Value) -> impl Iterator<Item = (&String, &Value)> {
    list.as_object().into_iter().flatten()
}

fn nanos(amount: &Value) -> i128 {
    amount.as_str().and_then(|text| text.parse().ok()).map_or(0, Quantity::nanos)
}

pub(super) fn fill(request: &mut Request<'_>, pod: &mut Value) -> ApiResult<()> {
    for range in request.all::<LimitRange>(request.target.namespace)? {
        let Some(limit) = range["spec"].items("limits").iter().find(|limit| limit["type"] == "Container") else {
            continue;
        };
        let mut record = Vec::new();
        for (list, sort) in [("containers", "container"), ("initContainers", "init container")] {
            for container in pod["spec"].items_mut(list) {
                for (source, target, word) in
                    [("defaultRequest", "requests", "request"), ("default", "limits", "limit")]
                {
                    let own = container["resources"].get(target);
                    let missing = BTreeMap::from_iter(
                        amounts(&limit[source]).filter(|(name, _)| own.is_none_or(|own| own.get(name).is_none())),
                    );
                    missing
                        .iter()
                        .for_each(|(name, amount)| container["resources"][target].set(name, (*amount).clone()));
                    if !missing.is_empty() {
                        let set = Vec::from_iter(missing.into_keys().map(String::as_str)).join(", ");
                        record.push(format!("{set} {word} for {sort} {}", container.text("name")));
                    }
                }
            }
        }
        if !record.is_empty() {
            pod["metadata"]["annotations"].set(RECORD, format!("LimitRanger plugin set: {}", record.join("; ")));
        }
    }
    Ok(())
}

pub(super) fn enforce(request: &mut Request<'_>, object: &Value) -> ApiResult<()> {
    // What is going must be able to lose its finalizers.
    if object["metadata"].get("deletionTimestamp").is_some() {
        return Ok(());
    }
    let (spec, is_pod) = (&object["spec"], request.target.kind.is("pods"));
    for range in request.all::<LimitRange>(request.target.namespace)? {
        let mut faults = Vec::new();
        for limit in range["spec"].items("limits") {
            match (limit.text("type"), is_pod) {
                ("Container", true) => spec
                    .items("containers")
                    .iter()
                    .chain(spec.items("initContainers"))
                    .for_each(|container| judge(limit, &container["resources"], &mut faults)),
                ("Pod", true) => judge(
                    limit,
                    &json!({"requests": total(spec, "requests")?, "limits": total(spec, "limits")?}),
                    &mut faults,
                ),
                ("PersistentVolumeClaim", false) => {
                    judge(limit, &json!({"requests": spec["resources"]["requests"]}), &mut faults)
                }
                _ => {}
            }
        }
        let mut seen = HashSet::new();
        faults.retain(|fault| seen.insert(fault.clone()));
        match &faults[..] {
            [] => {}
            [only] => return Err(request.refuse(object, only)),
            all => return Err(request.refuse(object, format_args!("[{}]", all.join(", ")))),
        }
    }
    Ok(())
}

/// A pod's requests or limits, which add up in the same way.
fn total(spec: &Value, list: &str) -> ApiResult<Value> {
    let part = |holder: &Value| {
        let resources = json!({"requests": holder["resources"][list]});
        json!({"restartPolicy": holder["restartPolicy"], "resources": resources})
    };
    let mut pod = part(spec);
    for containers in CONTAINER_LISTS {
        pod.set(containers, Value::from_iter(spec.items(containers).iter().map(part)));
    }
    let sums = resources::requests(&PodSpec::deserialize(&pod)?, &[]);
    Ok(sums.iter().filter_map(|(name, sum)| Some((name, resources::quantity(name, sum)?.to_string()))).collect())
}

fn judge(limit: &Value, resources: &Value, faults: &mut Vec<String>) {
    let scope = limit.text("type");
    let upper = if scope == "PersistentVolumeClaim" { "request" } else { "limit" };
    let given = |word: &str, name: &str| resources[format!("{word}s")].get(name);
    for (field, title, needed, beyond) in
        [("min", "minimum", "request", Ordering::Less), ("max", "maximum", upper, Ordering::Greater)]
    {
        for (name, bound) in amounts(&limit[field]) {
            let rule = format!("{title} {name} usage per {scope} is {}", limit[field].text(name));
            let breach = [needed, "request", "limit"].into_iter().find_map(|word| {
                let amount = given(word, name).filter(|amount| nanos(amount).cmp(&nanos(bound)) == beyond)?;
                Some(format!("{rule}, but {word} is {}", amount.as_str()?))
            });
            faults.extend(if given(needed, name).is_some() {
                breach
            } else {
                Some(format!("{rule}.  No {needed} is specified"))
            });
        }
    }
    for (name, most) in amounts(&limit["maxLimitRequestRatio"]).filter(|_| upper == "limit") {
        let rule =
            format!("{name} max limit to request ratio per {scope} is {}", limit["maxLimitRequestRatio"].text(name));
        faults.extend(match ["request", "limit"].map(|word| given(word, name).map_or(0, nanos)) {
            [0, _] => Some(format!("{rule}, but no request is specified or request is 0")),
            [_, 0] => Some(format!("{rule}, but no limit is specified or limit is 0")),
            [request, limit] => {
                let ratio = limit as f64 / request as f64;
                (ratio > nanos(most) as f64 / 1e9).then(|| format!("{rule}, but provided ratio is {ratio:.6}"))
            }
        });
    }
}
