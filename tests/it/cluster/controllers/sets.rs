use super::*;

#[test]
fn a_stuck_rollout_scales_in_proportion() {
    let (_sandbox, api) = plane();
    let (deployments, bounds) = (apps("deployments"), json!({"maxSurge": 3, "maxUnavailable": 2}));
    create(&api, &deployments, workload("web", json!({"replicas": 10, "strategy": {"rollingUpdate": bounds}})));
    api.until_one(&deployments, "web", |web| web["status"]["availableReplicas"] == 10);
    let sizes_become = |wanted: [i64; 2]| {
        api.until(&apps("replicasets"), |sets| {
            sets.len() == 2 && wanted.iter().all(|size| sets.values().any(|set| set["spec"]["replicas"] == *size))
        })
    };
    patch(&api, &deployments, "web", json!({"spec": {"template": {"spec": {"schedulerName": "nobody"}}}}));
    sizes_become([8, 5]);
    patch(&api, &deployments, "web", json!({"spec": {"replicas": 15, "paused": true}}));
    sizes_become([11, 7]);
}

#[test]
fn the_cheapest_pod_goes_first_and_a_flood_of_events_is_cut_short() {
    let (_sandbox, api) = plane();
    create(&api, &apps("replicasets"), workload("web", json!({"replicas": 40})));
    let dear = running(&api, 40).into_keys().nth(7).unwrap();
    patch(&api, PODS, &dear, json!({"metadata": {"annotations": {"controller.kubernetes.io/pod-deletion-cost": "9"}}}));
    // Once this shows, the controller has seen the annotation too.
    create(&api, PODS, pod("marker", json!({})));
    api.until_one(PODS, "marker", is_running);
    patch(&api, &apps("replicasets"), "web", json!({"spec": {"replicas": 1}}));
    assert!(running(&api, 2).contains_key(&dear));

    let made = api.get(&format!("{EVENTS}?fieldSelector=reason%3DSuccessfulCreate"))["items"].take();
    assert_eq!(made.as_array().unwrap().len(), 10);
    assert!(made.to_string().contains("(combined from similar events): Created pod: web-"));
}

#[test]
fn a_stateful_set_starts_in_order_and_updates_down_to_its_partition() {
    let (sandbox, api) = plane();
    let sets = apps("statefulsets");
    create(&api, &sets, workload("db", json!({"replicas": 3, "serviceName": "db", "minReadySeconds": 600})));
    for count in 1..=3 {
        api.until_one(&sets, "db", |set| set["status"]["readyReplicas"] == count);
        running(&api, count);
        advance(&sandbox, "11m");
    }
    patch(
        &api,
        &sets,
        "db",
        json!({"spec": {"minReadySeconds": 0, "updateStrategy": {"rollingUpdate": {"partition": 1}}}}),
    );
    set_image(&api, &sets, "db", "app:2");
    api.until_one(&sets, "db", |set| set["status"]["updatedReplicas"] == 2 && set["status"]["readyReplicas"] == 3);
    let first = api.get(&format!("{PODS}/db-0"))["metadata"]["uid"].take();
    delete(&api, PODS, "db-0");
    api.until_one(PODS, "db-0", |pod| pod["metadata"]["uid"] != first);
    assert_eq!(images(&running(&api, 3)), ["app:1", "app:2", "app:2"]);

    let everywhere = json!({"rollingUpdate": {"partition": 0}});
    patch(&api, &sets, "db", json!({"spec": {"revisionHistoryLimit": 0, "updateStrategy": everywhere}}));
    let kept = api.until(&apps("controllerrevisions"), |revisions| revisions.len() == 1);
    assert_eq!(api.get(&format!("{sets}/db"))["status"]["currentRevision"], **kept.keys().next().unwrap());
}

#[test]
fn a_stateful_sets_claims_follow_its_retention_policy() {
    let (_sandbox, api) = plane();
    let (sets, retention) = (apps("statefulsets"), "persistentVolumeClaimRetentionPolicy");
    let spec = json!({"replicas": 3, "podManagementPolicy": "Parallel", "ordinals": {"start": 5},
        "updateStrategy": {"type": "OnDelete"}, "volumeClaimTemplates": [claim("data", "1Gi", json!({}))]});
    create(&api, &sets, workload("db", spec));
    running(&api, 3);
    set_image(&api, &sets, "db", "app:2");
    patch(&api, &sets, "db", json!({"spec": {"replicas": 2}}));
    assert_eq!(images(&running(&api, 2)), ["app:1", "app:1"]);

    patch(
        &api,
        &sets,
        "db",
        json!({"spec": {"replicas": 1, retention: {"whenScaled": "Delete", "whenDeleted": "Delete"}}}),
    );
    api.until(CLAIMS, |claims| Vec::from_iter(claims.keys()) == ["data-db-5", "data-db-7"]);
    delete(&api, &sets, "db");
    api.until(CLAIMS, |claims| Vec::from_iter(claims.keys()) == ["data-db-7"]);
}

#[test]
fn a_daemon_set_follows_the_nodes_and_surges() {
    let (_sandbox, api) = plane();
    let (sets, surge) = (apps("daemonsets"), json!({"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}));
    create(&api, &sets, workload("agent", json!({"updateStrategy": surge})));
    running(&api, 1);
    let mut changes = api.watch(PODS, "");
    set_image(&api, &sets, "agent", "app:2");
    let decisive = changes.find(|change| {
        let pod = &change["object"];
        !pod["metadata"]["deletionTimestamp"].is_null() || (is_running(pod) && pod.to_string().contains("app:2"))
    });
    assert!(decisive.unwrap()["object"]["metadata"]["deletionTimestamp"].is_null(), "the new pod runs first");
    api.until(PODS, |pods| images(pods) == ["app:2"]);

    let tainted = json!({"taints": [{"key": "a", "effect": "NoSchedule"}]});
    create(&api, NODES, json!({"metadata": {"name": "tainted"}, "spec": tainted}));
    create(&api, NODES, json!({"metadata": {"name": "cordoned"}, "spec": {"unschedulable": true}}));
    let status = api.until_one(&sets, "agent", |set| set["status"]["currentNumberScheduled"] == 2)["status"].take();
    assert_eq!([&status["desiredNumberScheduled"], &status["numberUnavailable"]], [2, 1]);
    delete(&api, NODES, "cordoned");
    running(&api, 1);
    patch(&api, &sets, "agent", json!({"spec": {"template": {"spec": {"nodeSelector": {"a": "b"}}}}}));
    api.until(PODS, Objects::is_empty);
}
