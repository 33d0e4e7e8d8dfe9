use super::*;

const VOLUMES: &str = "/api/v1/persistentvolumes";

#[track_caller]
fn phase_is(api: &KubeApi, collection: &str, name: &str, phase: &str) -> Value {
    api.until_one(collection, name, |object| object["status"]["phase"] == phase)
}

#[test]
fn a_claim_gets_a_simulated_volume_that_grows_and_outlasts_no_user() {
    let (_sandbox, api) = plane();
    let mounts = json!([{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}]);
    create(&api, PODS, pod("user", json!({"nodeName": "local", "volumes": mounts})));
    assert!(event(&api, "FailedMount").ends_with(r#"persistentvolumeclaims "data" not found"#));
    create(&api, CLAIMS, claim("data", "1Gi", json!({})));
    running(&api, 1);
    assert!(event(&api, "ProvisioningSucceeded").contains("simulated"));
    patch(&api, CLAIMS, "data", json!({"spec": {"resources": {"requests": {"storage": "2Gi"}}}}));
    api.until_one(CLAIMS, "data", |claim| claim["status"]["capacity"]["storage"] == "2Gi");

    delete(&api, CLAIMS, "data");
    phase_is(&api, CLAIMS, "data", "Bound");
    delete(&api, PODS, "user");
    api.until(CLAIMS, Objects::is_empty);
    api.until(VOLUMES, Objects::is_empty);
}

#[test]
fn a_claim_takes_the_smallest_volume_that_suits_it_and_a_retained_one_is_released() {
    let (_sandbox, api) = plane();
    for (name, size) in [("a", "9Gi"), ("b", "3Gi"), ("c", "1Gi")] {
        let spec =
            json!({"capacity": {"storage": size}, "accessModes": ["ReadWriteOnce"], "hostPath": {"path": "/data"}});
        create(&api, VOLUMES, json!({"metadata": {"name": name}, "spec": spec}));
        phase_is(&api, VOLUMES, name, "Available");
    }
    for (name, volume) in [("first", "b"), ("second", "a")] {
        create(&api, CLAIMS, claim(name, "2Gi", json!({"storageClassName": ""})));
        assert_eq!(phase_is(&api, CLAIMS, name, "Bound")["spec"]["volumeName"], volume);
    }
    delete(&api, CLAIMS, "first");
    phase_is(&api, VOLUMES, "b", "Released");
    patch(&api, VOLUMES, "a", json!({"metadata": {"finalizers": null}}));
    delete(&api, VOLUMES, "a");
    phase_is(&api, CLAIMS, "second", "Lost");
}

#[test]
fn a_late_class_waits_for_a_node_and_an_ephemeral_claim_goes_with_its_pod() {
    let (_sandbox, api) = plane();
    let class = json!({"metadata": {"name": "late"}, "provisioner": "simulated.cairn.local",
        "volumeBindingMode": "WaitForFirstConsumer"});
    create(&api, "/apis/storage.k8s.io/v1/storageclasses", class);
    let template = json!({"spec": claim("", "1Gi", json!({"storageClassName": "late"}))["spec"]});
    let volumes = json!([{"name": "scratch", "ephemeral": {"volumeClaimTemplate": template}}]);
    create(&api, PODS, pod("p", json!({"nodeName": "local", "volumes": volumes})));
    event(&api, "WaitForFirstConsumer");
    patch(
        &api,
        CLAIMS,
        "p-scratch",
        json!({"metadata": {"annotations": {"volume.kubernetes.io/selected-node": "local"}}}),
    );
    running(&api, 1);
    assert!(api.get(VOLUMES)["items"][0]["spec"]["nodeAffinity"].to_string().contains("local"));
    delete(&api, PODS, "p");
    api.until(VOLUMES, Objects::is_empty);
}
