use std::path::PathBuf;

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

/// Binds a claim, and returns its volume's name and folder.
fn provision(sandbox: &Sandbox, api: &KubeApi, name: &str, spec: Value) -> (String, PathBuf) {
    create(api, CLAIMS, claim(name, "1Gi", spec));
    let volume = phase_is(api, CLAIMS, name, "Bound")["spec"]["volumeName"].as_str().unwrap().to_owned();
    let folder = state_dir(sandbox).join("volumes").join(&volume);
    std::fs::write(folder.join("file"), name).unwrap();
    (volume, folder)
}

fn state_dir(sandbox: &Sandbox) -> PathBuf {
    sandbox.cairn("local status -o json").json()["stateDir"].as_str().unwrap().into()
}

#[test]
fn a_volume_s_folder_outlives_a_restart_and_follows_the_reclaim_policy() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    let [plain, kept, hasty] = ["plain", "kept", "hasty"].map(|name| provision(&sandbox, &api, name, json!({})));
    patch(&api, VOLUMES, &kept.0, json!({"spec": {"persistentVolumeReclaimPolicy": "Retain"}}));
    std::os::unix::fs::symlink(&kept.1, plain.1.join("link")).unwrap();
    sandbox.cairn("local down").ok();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    assert_eq!(std::fs::read_to_string(plain.1.join("file")).unwrap(), "plain");

    delete(&api, VOLUMES, &hasty.0);
    ["plain", "kept", "hasty"].iter().for_each(|name| delete(&api, CLAIMS, name));
    phase_is(&api, VOLUMES, &kept.0, "Released");
    delete(&api, VOLUMES, &kept.0);
    api.until(VOLUMES, Objects::is_empty);
    assert_eq!([&plain, &kept, &hasty].map(|(_, folder)| folder.join("file").exists()), [false, true, false]);
}

#[test]
fn the_driver_s_socket_opens_at_first_use_however_long_its_path() {
    let mut sandbox = Sandbox::new();
    sandbox.set("CAIRN_HOME", sandbox.path(&format!("cairn/{}", "long".repeat(30))).display());
    let script = r#"socket=$(cairn local status -o json | sed -n 's/.*"stateDir": "\(.*\)".*/\1/p')/csi.sock
        [[ ! -e $socket ]]
        cairn apply -f claim.json
        cairn wait pvc/data --for 'jsonpath={.status.phase}=Bound'
        [[ -S $socket ]]"#;
    let mut claim = claim("data", "1Gi", json!({}));
    json_patch::merge(&mut claim, &json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim"}));
    sandbox.write("claim.json", claim.to_string());
    sandbox.bash(&format!("trap 'cairn local down' EXIT; cairn local up --ephemeral\n{script}")).ok();
}

#[test]
fn claims_bind_where_no_socket_can_be_made() {
    let (sandbox, api) = plane();
    std::fs::create_dir(state_dir(&sandbox).join("csi.sock")).unwrap();
    let (_, folder) = provision(&sandbox, &api, "data", json!({}));
    delete(&api, CLAIMS, "data");
    api.until(VOLUMES, Objects::is_empty);
    assert!(!folder.exists());
}

#[test]
fn the_built_in_driver_stands_in_for_a_cloud_s_and_says_that_it_copies_nothing() {
    let (sandbox, api) = plane();
    let parameters = json!({"type": "gp3", "csi.storage.k8s.io/secret-name": "absent"});
    let class = json!({"metadata": {"name": "gp3"}, "provisioner": "hostpath.cairn.local", "parameters": parameters});
    create(&api, "/apis/storage.k8s.io/v1/storageclasses", class);
    let source = json!({"kind": "PersistentVolumeClaim", "name": "other"});
    provision(&sandbox, &api, "data", json!({"storageClassName": "gp3", "dataSource": source}));
    assert!(event(&api, "DataSourceIgnored").ends_with("starts empty"));
}

#[test]
fn a_stored_volume_without_a_folder_is_deleted_and_a_handle_reaches_no_other_folder() {
    let (sandbox, api) = plane();
    let (_, neighbour) = provision(&sandbox, &api, "data", json!({}));
    for (name, handle) in [("old", "pvc-1"), ("stray", "../volumes")] {
        let annotations = json!({"pv.kubernetes.io/provisioned-by": "simulated.cairn.local"});
        let spec = json!({"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"],
            "persistentVolumeReclaimPolicy": "Delete", "claimRef": {"namespace": "default", "name": "gone", "uid": "1"},
            "csi": {"driver": "simulated.cairn.local", "volumeHandle": handle}});
        create(&api, VOLUMES, json!({"metadata": {"name": name, "annotations": annotations}, "spec": spec}));
    }
    assert!(event(&api, "VolumeFailedDelete").ends_with("is not the name of a folder"));
    api.until(VOLUMES, |volumes| !volumes.contains_key("old") && volumes.contains_key("stray"));
    assert!(neighbour.join("file").exists());
}

#[test]
fn an_endpoint_without_a_runtime_or_a_driver_stops_the_start() {
    let (other, api) = plane();
    provision(&other, &api, "data", json!({}));
    let (sandbox, socket) = (Sandbox::new(), state_dir(&other).join("csi.sock"));
    let up = |flags: &str| sandbox.cairn(&format!("local up --ephemeral {flags}"));
    up("--csi-endpoint absent.sock").fails("absent.sock: No such file or directory");
    up(&format!("--csi-endpoint {}", socket.display())).fails("as the built-in one is");
    up("--csi-endpoint tcp://127.0.0.1:1").misuse("must be a Unix socket");
    up("--runtime cri --cri-endpoint absent.sock").fails("install and start containerd");
    up(&format!("--runtime cri --cri-endpoint unix://{}", socket.display())).fails("does not serve CRI v1");
}
