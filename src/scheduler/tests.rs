use std::sync::Arc;

use serde_json::{Value, json};

use super::*;

fn pod(uid: &str, spec: Value) -> Arc<PodInfo> {
    PodInfo::new(Arc::new(serde_json::from_value(json!({"metadata": {"uid": uid}, "spec": spec})).unwrap()))
}

fn asking(cpu: &str) -> Value {
    json!({"containers": [{"resources": {"requests": {"cpu": cpu}}}]})
}

/// Nodes of 4 CPUs, each with its name as the label `name`.
fn cluster(nodes: &[(&str, Value)]) -> Cache {
    let mut cache = Cache::default();
    for (name, spec) in nodes {
        let status = json!({"allocatable": {"cpu": "4", "memory": "8Gi", "pods": "2"}});
        let node = json!({"metadata": {"name": name, "labels": {"name": name}}, "spec": spec, "status": status});
        cache.put_node(Arc::new(serde_json::from_value(node).unwrap()));
    }
    cache
}

/// The chosen node, or why there is none.
fn place(cache: &Cache, spec: Value) -> String {
    let verdicts = Profile::default().judge(&pod("new", spec), cache.snapshot());
    verdicts.best().map_or_else(|| verdicts.explain_failure(), |node| node.name().to_owned())
}

#[test]
fn filters_give_their_reasons() {
    let tainted = json!({"taints": [{"key": "gpu", "value": "yes", "effect": "NoSchedule"}]});
    let mut cache = cluster(&[("a", json!({"unschedulable": true})), ("b", tainted), ("c", json!({}))]);
    let port = json!({"containers": [{"ports": [{"hostPort": 80}]}]});
    cache.confirm(pod("old", port.clone()), "c");
    let others = "1 node(s) had untolerated taint(s), 1 node(s) were unschedulable.";
    for (spec, expected) in [
        (json!({}), "c".to_owned()),
        (json!({"tolerations": [{"key": "gpu", "value": "yes"}]}), "b".to_owned()),
        (json!({"tolerations": [{"key": "gpu", "value": "no"}]}), "c".to_owned()),
        (json!({"tolerations": [{"operator": "Exists"}]}), "a".to_owned()),
        (asking("4001m"), format!("0/3 nodes are available: 1 Insufficient cpu, {others}")),
        (
            port,
            format!("0/3 nodes are available: 1 node(s) didn't have free ports for the requested pod ports, {others}"),
        ),
        (
            json!({"nodeSelector": {"name": "z"}}),
            format!("0/3 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, {others}"),
        ),
    ] {
        assert_eq!(place(&cache, spec.clone()), expected, "{spec}");
    }
    assert_eq!(place(&Cache::default(), json!({})), "no nodes available to schedule pods");
}

#[test]
fn scores_weigh_room_affinity_and_soft_taints() {
    let soft = json!({"taints": [{"key": "old", "effect": "PreferNoSchedule"}]});
    let mut cache = cluster(&[("a", soft), ("b", json!({})), ("c", json!({}))]);
    cache.confirm(pod("old", asking("2")), "b");
    assert_eq!(place(&cache, asking("1")), "c");

    let preference = json!({"matchExpressions": [{"key": "name", "operator": "In", "values": ["b"]}]});
    let affinity =
        json!({"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1, "preference": preference}]});
    assert_eq!(place(&cache, json!({"affinity": {"nodeAffinity": affinity}})), "b");
}

#[test]
fn an_assumed_pod_takes_room_until_it_is_forgotten() {
    let mut cache = cluster(&[("a", json!({}))]);
    cache.assume(pod("1", asking("3")), "a");
    cache.confirm(pod("2", json!({})), "a");
    assert_eq!(place(&cache, asking("2")), "0/1 nodes are available: 1 Insufficient cpu, 1 Too many pods.");
    cache.forget_assumed("1");
    cache.forget_assumed("2");
    assert_eq!((place(&cache, asking("4")).as_str(), cache.has_pod("2")), ("a", true));
}

#[test]
fn the_queue_orders_by_priority_and_keeps_a_parked_pod_until_woken() {
    let mut queue = Queue::default();
    [("low", 0), ("later", 0), ("high", 5)]
        .into_iter()
        .for_each(|(uid, priority)| queue.put(pod(uid, json!({"priority": priority}))));
    let high = queue.pop().unwrap();
    queue.park(high.clone());
    queue.put(high);
    assert_eq!(queue.pop().unwrap().uid(), "low");
    queue.wake_parked();
    assert_eq!([queue.pop().unwrap().uid(), queue.pop().unwrap().uid()], ["high", "later"]);
}
