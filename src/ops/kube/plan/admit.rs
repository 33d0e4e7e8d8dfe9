//! What a server's defaults and admission would add to a new pod, as far as that bears on its place and its quotas.

use serde_json::{Value, json};

use super::is_same;
use crate::model::kube::edit::Edit;
use crate::model::kube::pod::defaults::{self, CONTAINER_LISTS};

const KINDS: [&str; 4] = ["PriorityClass", "RuntimeClass", "LimitRange", "ResourceQuota"];

/// The objects of those kinds, of the cluster and of the files.
pub(super) struct Rules {
    objects: Vec<Value>,
    /// The kinds that the user may not list.
    unread: Vec<&'static str>,
}

impl Rules {
    /// A list for each of `KINDS`, or `None` if the user may not see it.
    pub(super) fn new(lists: [Option<Vec<Value>>; 4]) -> Self {
        let unread = KINDS.into_iter().zip(&lists).filter(|(_, list)| list.is_none()).map(|(kind, _)| kind).collect();
        Self { objects: lists.into_iter().flatten().flatten().collect(), unread }
    }

    pub(super) fn take_in(&mut self, object: &Value) {
        if KINDS.contains(&object.text("kind")) {
            self.objects.retain(|known| !is_same(known, object));
            let mut object = object.clone();
            object.set("status", Value::Null);
            self.objects.push(object);
        }
    }

    pub(super) fn quotas(&self) -> impl Iterator<Item = Value> {
        self.objects.iter().filter(|each| each["kind"] == "ResourceQuota").cloned()
    }

    fn of_kind<'a>(&'a self, kind: &'a str, namespace: &'a str) -> impl Iterator<Item = &'a Value> {
        self.objects.iter().filter(move |each| each["kind"] == kind && each["metadata"].text("namespace") == namespace)
    }

    /// `None` if the spec names no class of this kind, or one that the user may not see.
    fn class<'a>(&'a self, kind: &'a str, name: &str) -> Result<Option<&'a Value>, String> {
        let found = self.of_kind(kind, "").find(|class| class["metadata"]["name"] == name);
        if found.is_some() || name.is_empty() || self.unread.contains(&kind) {
            Ok(found)
        } else {
            Err(format!("no {kind} with name {name} was found"))
        }
    }

    /// Fails if the server would refuse the pod.
    pub(super) fn admit(&self, namespace: &str, spec: &mut Value) -> Result<(), String> {
        defaults::pod_spec(spec);
        no_negative_amounts(spec)?;
        for key in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
            spec.append("tolerations", json!({"key": key, "operator": "Exists", "effect": "NoExecute"}));
        }
        let limits = self.of_kind("LimitRange", namespace).flat_map(|range| range["spec"].items("limits"));
        for limit in limits.filter(|limit| limit["type"] == "Container") {
            CONTAINER_LISTS.iter().for_each(|list| spec.items_mut(list).iter_mut().for_each(|each| fill(each, limit)));
        }

        let defaults = self.of_kind("PriorityClass", "").filter(|class| class["globalDefault"] == true);
        let named = self.class("PriorityClass", spec.text("priorityClassName"))?;
        if let Some(class) = named.or_else(|| defaults.min_by_key(|class| class["value"].as_i64())) {
            spec.set("priorityClassName", class["metadata"]["name"].clone());
            spec.set("priority", class["value"].clone());
            spec.default_to("preemptionPolicy", class["preemptionPolicy"].clone());
        }

        if let Some(class) = self.class("RuntimeClass", spec.text("runtimeClassName"))? {
            spec.set("overhead", class["overhead"]["podFixed"].clone());
            members(&class["scheduling"]["nodeSelector"]).for_each(|(key, value)| spec["nodeSelector"].set(key, value));
            class["scheduling"].items("tolerations").iter().for_each(|each| spec.append("tolerations", each.clone()));
        }
        Ok(())
    }
}

/// A negative request would fit anywhere, and make room for others.
fn no_negative_amounts(spec: &Value) -> Result<(), String> {
    for container in CONTAINER_LISTS.iter().flat_map(|list| spec.items(list)) {
        let mut amounts = ["requests", "limits"].into_iter().flat_map(|side| members(&container["resources"][side]));
        if let Some((name, _)) = amounts.find(|(_, amount)| amount.as_str().is_some_and(|text| text.starts_with('-'))) {
            return Err(format!("the container {} asks for a negative amount of {name}", container.text("name")));
        }
    }
    Ok(())
}

/// A pod that names its node meets no scheduler, so only what a kubelet checks can keep it out.
pub(super) fn bypass_scheduler(spec: &mut Value) {
    if spec.text("nodeName").is_empty() {
        return;
    }
    spec.append("tolerations", json!({"operator": "Exists", "effect": "NoSchedule"}));
    spec.set("preemptionPolicy", "Never");
    spec.set("topologySpreadConstraints", Value::Null);
    if let Some(affinity) = spec.get_mut("affinity") {
        affinity.set("podAffinity", Value::Null);
        affinity.set("podAntiAffinity", Value::Null);
    }
}

fn members(map: &Value) -> impl Iterator<Item = (&str, Value)> {
    map.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value.clone()))
}

/// A range of the files has not had its own defaults, so the later sources stand in for them.
fn fill(container: &mut Value, limit: &Value) {
    for (side, sources) in
        [("requests", &["defaultRequest", "default", "max", "min"][..]), ("limits", &["default", "max"])]
    {
        for (name, amount) in sources.iter().flat_map(|source| members(&limit[source])) {
            container["resources"][side].default_to(name, amount);
        }
    }
}
