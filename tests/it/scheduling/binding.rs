use serde_json::{Value, json};

use super::{Cluster, PODS, ZONE, asking, workload};

const CLAIMS: &str = "/api/v1/namespaces/default/persistentvolumeclaims";
const EVENTS: &str = "/api/v1/namespaces/default/events";

#[test]
fn a_pending_pod_is_woken_by_what_could_help_it() {
    let cluster = Cluster::new("");
    cluster.node("a", "2", json!({}));
    cluster.node("b", "2", json!({"spec": {"taints": [{"key": "gpu", "effect": "NoSchedule"}]}}));
    cluster.pod("first", json!({}), asking("2", json!({})));
    assert_eq!(cluster.bound("first"), "a");

    for name in ["second", "third", "fourth"] {
        cluster.pod(name, json!({}), asking("2", json!({})));
        cluster.refused(name, "0/3 nodes are available: 1 Insufficient cpu, ");
        match name {
            "second" => drop(cluster.api.ok(&format!("DELETE {PODS}/first"), Value::Null)),
            "third" => drop(cluster.api.ok("MERGE /api/v1/nodes/b", json!({"spec": {"taints": null}}))),
            _ => cluster.node("c", "2", json!({})),
        }
        cluster.bound(name);
        if name == "third" {
            cluster.api.ok("MERGE /api/v1/nodes/b", json!({"spec": {"unschedulable": true}}));
        }
    }
    assert_eq!(cluster.spread(3), ["a", "b", "c"]);

    let term = json!({"labelSelector": {"matchLabels": {"app": "db"}}, "topologyKey": "kubernetes.io/hostname"});
    let near = json!({"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}});
    cluster.pod("friend", json!({}), asking("0", near));
    cluster.refused("friend", "didn't match pod affinity rules");
    cluster.api.ok(&format!("MERGE {PODS}/fourth"), json!({"metadata": {"labels": {"app": "db"}}}));
    assert_eq!(cluster.bound("friend"), "c");
}

#[test]
fn gates_hold_pods_back_and_another_schedulers_pods_are_left_alone() {
    let cluster = Cluster::new("");
    cluster.node("a", "4", json!({}));
    cluster.pod("gated", json!({}), asking("1", json!({"schedulingGates": [{"name": "later"}]})));
    cluster.pod("foreign", json!({}), asking("1", json!({"schedulerName": "other"})));
    cluster.pod("plain", json!({}), asking("1", json!({})));
    cluster.bound("plain");
    assert_eq!(cluster.spread(1), ["a"]);
    cluster.api.ok(&format!("MERGE {PODS}/gated"), json!({"spec": {"schedulingGates": null}}));
    assert_eq!(cluster.bound("gated"), "a");
    assert_eq!(cluster.api.get(&format!("{PODS}/foreign"))["status"]["conditions"], Value::Null);
}

#[test]
fn replicas_spread_over_zones() {
    let cluster = Cluster::new("");
    [("a", "one"), ("b", "one"), ("c", "two")].into_iter().for_each(|(name, zone)| cluster.zoned(name, "8", zone));
    let constraint = json!({"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": "web"}}});
    let set = workload("ReplicaSet", "web", Some(8), asking("1", json!({"topologySpreadConstraints": [constraint]})));
    cluster.create("/apis/apps/v1/namespaces/default/replicasets", set);
    assert_eq!(cluster.spread(8), ["a", "a", "b", "b", "c", "c", "c", "c"]);
}

#[test]
fn preemption_spares_a_budget_and_keeps_the_room_that_it_made() {
    let cluster = Cluster::new("");
    [("low", 1), ("middle", 5), ("high", 9)].into_iter().for_each(|(name, value)| cluster.priority(name, value));
    ["a", "b"].into_iter().for_each(|name| cluster.node(name, "2", json!({})));
    let budget =
        json!({"metadata": {"name": "db"}, "spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": "db"}}}});
    cluster.create("/apis/policy/v1/namespaces/default/poddisruptionbudgets", budget);
    for (node, name, class, cpu) in
        [("a", "db", "low", "2"), ("b", "batch", "middle", "1500m"), ("b", "small", "low", "100m")]
    {
        let spec = json!({"nodeName": node, "priorityClassName": class, "terminationGracePeriodSeconds": 30});
        cluster.pod(name, json!({"app": name}), asking(cpu, spec));
    }
    cluster.pod("polite", json!({}), asking("2", json!({})));
    cluster.refused("polite", "2 No preemption victims found for incoming pod");

    cluster.pod("urgent", json!({}), asking("1900m", json!({"priorityClassName": "high"})));
    let urgent = cluster.api.until_one(PODS, "urgent", |pod| pod["status"]["nominatedNodeName"] == "b");
    let batch = cluster.api.until_one(PODS, "batch", |pod| pod["metadata"]["deletionTimestamp"].is_string());
    assert!(batch["status"]["conditions"].to_string().contains("PreemptionByScheduler"));
    let said = format!("Preempted by pod {} on node b", urgent["metadata"]["uid"].as_str().unwrap());
    cluster.api.until(EVENTS, |events| events.values().any(|event| event["message"] == *said));
    assert!(cluster.sandbox.cairn("why urgent").ok().contains("waits for the pods that it preempted on b"));

    cluster.pod("thief", json!({}), asking("300m", json!({})));
    cluster.refused("thief", "2 Insufficient cpu");
    cluster.api.ok(&format!("DELETE {PODS}/batch?gracePeriodSeconds=0"), Value::Null);
    assert_eq!(cluster.bound("urgent"), "b");
    for spared in ["db", "small"] {
        assert_eq!(cluster.api.get(&format!("{PODS}/{spared}"))["metadata"]["deletionTimestamp"], Value::Null);
    }
}

#[test]
fn a_waiting_claim_gets_a_volume_where_its_pod_goes() {
    let cluster = Cluster::new("");
    [("a", "one"), ("b", "two")].into_iter().for_each(|(name, zone)| cluster.zoned(name, "4", zone));
    let in_two = json!([{"matchLabelExpressions": [{"key": ZONE, "values": ["two"]}]}]);
    for (name, provisioner) in [("by-hand", "kubernetes.io/no-provisioner"), ("made", "example.com/disks")] {
        let class = json!({"metadata": {"name": name}, "provisioner": provisioner, "allowedTopologies": in_two,
            "volumeBindingMode": "WaitForFirstConsumer"});
        cluster.create("/apis/storage.k8s.io/v1/storageclasses", class);
    }
    let user = |name: &str, class: &str| {
        let spec = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": class,
            "resources": {"requests": {"storage": "2Gi"}}});
        cluster.create(CLAIMS, json!({"metadata": {"name": name}, "spec": spec}));
        let volumes = json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": name}}]});
        cluster.pod(name, json!({}), asking("1", volumes));
    };
    user("static", "by-hand");
    cluster.refused("static", "2 node(s) didn't find available persistent volumes to bind");
    for (name, size, zone) in [("tiny", "1Gi", "one"), ("fitting", "3Gi", "two")] {
        let term = json!({"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]});
        let spec = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": "by-hand",
            "capacity": {"storage": size},
            "local": {"path": "/data"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}});
        cluster.create("/api/v1/persistentvolumes", json!({"metadata": {"name": name}, "spec": spec}));
    }
    assert_eq!(cluster.bound("static"), "b");
    assert_eq!(cluster.api.get(&format!("{CLAIMS}/static"))["spec"]["volumeName"], "fitting");

    // Nobody provisions this one, so its pod waits at PreBind, and others pass it.
    user("dynamic", "made");
    cluster.api.until_one(CLAIMS, "dynamic", |claim| {
        claim["metadata"]["annotations"]["volume.kubernetes.io/selected-node"] == "b"
    });
    cluster.pod("other", json!({}), asking("1", json!({})));
    cluster.bound("other");
    cluster.sandbox.cairn("local clock advance 11m").ok();
    cluster.refused("dynamic", r#"running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded"#);
}
