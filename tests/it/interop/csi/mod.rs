//! `--csi-endpoint`, against a driver on Python's grpcio. Simulated pods are enough to have it called.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::cluster::controllers::claim;
use crate::support::Sandbox;
use crate::support::kube_api::{KubeApi, Objects};

const PODS: &str = "/api/v1/namespaces/default/pods";
const CLAIMS: &str = "/api/v1/namespaces/default/persistentvolumeclaims";
const VOLUMES: &str = "/api/v1/persistentvolumes";
const STORAGE: &str = "/apis/storage.k8s.io/v1";
const NAME: &str = "disks.example.com";

pub struct Driver {
    pub home: Sandbox,
    process: Child,
}

impl Driver {
    pub fn start() -> Self {
        let (home, folder) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/interop/csi"));
        // The system's own Python is the one that has Debian's packages.
        let mut command = home.command("/usr/bin/python3");
        command.args(["driver.py", "driver.proto"].map(|file| format!("{folder}/{file}")));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(process.stdout.take().unwrap()).lines().next().and_then(Result::ok);
        let driver = Self { home, process };
        assert_eq!(said.as_deref(), Some("ready"), "the driver did not start; run tests/interop/run");
        driver
    }

    pub fn flag(&self) -> String {
        format!("--csi-endpoint unix://{}", self.home.path("csi.sock").display())
    }

    /// Those about a volume.
    fn calls(&self) -> Vec<Value> {
        let log = std::fs::read_to_string(self.home.path("calls.jsonl")).unwrap();
        let calls = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        calls.filter(|call| call["method"].as_str().unwrap().ends_with("Volume")).collect()
    }

    #[track_caller]
    fn call(&self, method: &str) -> Value {
        self.calls().into_iter().rfind(|call| call["method"] == method).expect(method)
    }

    fn methods(&self) -> Vec<String> {
        self.calls().iter().map(|call| call["method"].as_str().unwrap().replace("Volume", "")).collect()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        // Which closes its stdin first.
        self.process.wait().unwrap();
    }
}

pub fn add_class(api: &KubeApi, name: &str, parameters: Value) {
    let class = json!({"metadata": {"name": name}, "provisioner": NAME, "parameters": parameters,
        "mountOptions": ["noatime"], "allowVolumeExpansion": true});
    api.ok(&format!("POST {STORAGE}/storageclasses"), class);
}

fn plane(driver: &Driver, flags: &str) -> (Sandbox, KubeApi) {
    let mut sandbox = Sandbox::new();
    sandbox.up(&format!("{flags} {}", driver.flag()));
    let api = KubeApi::admin(&sandbox);
    add_class(&api, "plain", json!({}));
    (sandbox, api)
}

fn bind(api: &KubeApi, name: &str, size: &str, spec: Value) -> Value {
    api.ok(&format!("POST {CLAIMS}"), claim(name, size, spec));
    api.until_one(CLAIMS, name, |claim| claim["status"]["phase"] == "Bound")
}

fn run(api: &KubeApi, name: &str, read_only: bool) {
    let container = json!({"name": "app", "image": "app:1", "volumeMounts": [{"name": "v", "mountPath": "/v"}]});
    let volume = json!({"name": "v", "persistentVolumeClaim": {"claimName": "data", "readOnly": read_only}});
    let spec = json!({"containers": [container], "volumes": [volume]});
    api.ok(&format!("POST {PODS}"), json!({"metadata": {"name": name}, "spec": spec}));
    api.until_one(PODS, name, |pod| pod["status"]["phase"] == "Running");
}

fn remove(api: &KubeApi, collection: &str, name: &str) {
    api.ok(&format!("DELETE {collection}/{name}"), Value::Null);
    api.until(collection, |objects| !objects.contains_key(name));
}

#[test]
#[ignore = "needs root and grpcio"]
fn a_volume_goes_through_every_call_with_its_class_s_parameters_and_secrets() {
    let driver = Driver::start();
    let (_sandbox, api) = plane(&driver, "--ephemeral");
    assert_eq!(api.get(&format!("{STORAGE}/csidrivers/{NAME}"))["spec"]["attachRequired"], true);
    assert_eq!(
        api.get(&format!("{STORAGE}/csinodes/local"))["spec"]["drivers"],
        json!([{"name": NAME, "nodeID": "machine-7", "allocatable": {"count": 5}, "topologyKeys": ["disks.example.com/zone"]}])
    );
    api.ok(&format!("MERGE {STORAGE}/csidrivers/{NAME}"), json!({"spec": {"podInfoOnMount": true}}));
    for name in ["common", "data-key"] {
        let secret = json!({"metadata": {"name": name}, "stringData": {"from": name}});
        api.ok("POST /api/v1/namespaces/default/secrets", secret);
    }
    let parameters = json!({"tier": "silver", "csi.storage.k8s.io/fstype": "xfs",
        "csi.storage.k8s.io/secret-name": "common", "csi.storage.k8s.io/secret-namespace": "default",
        "csi.storage.k8s.io/node-stage-secret-name": "${pvc.name}-key",
        "csi.storage.k8s.io/node-stage-secret-namespace": "${pvc.namespace}"});
    add_class(&api, "silver", parameters);
    let bound = bind(&api, "data", "1500Mi", json!({"storageClassName": "silver"}));
    assert_eq!(bound["status"]["capacity"]["storage"], "2Gi");
    let (created, volume) = (driver.call("CreateVolume"), &bound["spec"]["volumeName"]);
    assert_eq!(
        created["parameters"],
        json!({"tier": "silver", "csi.storage.k8s.io/pv/name": volume, "csi.storage.k8s.io/pvc/name": "data",
            "csi.storage.k8s.io/pvc/namespace": "default"})
    );
    let usage = json!({"mount": {"fs_type": "xfs", "mount_flags": ["noatime"]}, "access_mode": {"mode": 1}});
    assert_eq!(created["volume_capabilities"], json!([usage]));
    assert_eq!(created["accessibility_requirements"]["requisite"][0]["segments"]["disks.example.com/zone"], "north");
    assert!(api.get(VOLUMES)["items"][0]["spec"]["nodeAffinity"].to_string().contains("north"));

    run(&api, "writer", false);
    run(&api, "reader", true);
    let (staged, published) = (driver.call("NodeStageVolume"), driver.call("NodePublishVolume"));
    assert_eq!(driver.call("ControllerPublishVolume")["node_id"], "machine-7");
    assert_eq!([&staged["publish_context"]["device"], &staged["volume_context"]["pool"]], ["vdb", "a"]);
    assert_eq!((&staged["secrets"]["from"], &staged["volume_capability"]), (&json!("data-key"), &usage));
    assert_eq!(published["volume_context"]["csi.storage.k8s.io/pod.name"], "reader");
    assert_eq!(published["readonly"], true);

    let before = driver.methods().len();
    remove(&api, PODS, "writer");
    remove(&api, PODS, "reader");
    remove(&api, &format!("{STORAGE}/storageclasses"), "silver");
    remove(&api, CLAIMS, "data");
    api.until(VOLUMES, Objects::is_empty);
    assert_eq!(driver.methods()[..4], ["Create", "ControllerPublish", "NodeStage", "NodePublish"]);
    let undone = ["NodeUnpublish", "NodeUnpublish", "NodeUnstage", "ControllerUnpublish", "Delete"];
    assert_eq!(driver.methods()[before..], undone);
    for method in ["Create", "ControllerPublish", "NodePublish", "ControllerUnpublish", "Delete"] {
        assert_eq!(driver.call(&format!("{method}Volume"))["secrets"], json!({"from": "common"}), "{method}");
    }
    assert_eq!(driver.home.tool("ls", "disks").ok(), "");
}

#[test]
#[ignore = "needs root and grpcio"]
fn a_volume_is_cloned_and_its_file_system_grows_once_a_pod_has_it() {
    let driver = Driver::start();
    let (_sandbox, api) = plane(&driver, "--ephemeral");
    let volume = bind(&api, "data", "1Gi", json!({"storageClassName": "plain"}))["spec"]["volumeName"].take();
    let source = json!({"kind": "PersistentVolumeClaim", "name": "data"});
    bind(&api, "copy", "1Gi", json!({"storageClassName": "plain", "dataSource": source}));
    let original = &driver.call("CreateVolume")["volume_content_source"]["volume"]["volume_id"];
    assert_eq!(*original, format!("disk-{}", volume.as_str().unwrap()));

    api.ok(&format!("MERGE {CLAIMS}/data"), json!({"spec": {"resources": {"requests": {"storage": "3Gi"}}}}));
    let waiting =
        api.until_one(CLAIMS, "data", |it| it["status"]["conditions"][0]["type"] == "FileSystemResizePending");
    assert_eq!(waiting["status"]["capacity"]["storage"], "1Gi");
    run(&api, "user", false);
    let grown = api.until_one(CLAIMS, "data", |claim| claim["status"]["capacity"]["storage"] == "3Gi");
    assert_eq!(grown["status"]["conditions"], Value::Null);
    assert_eq!(driver.call("NodeExpandVolume")["volume_path"], driver.call("NodePublishVolume")["target_path"]);
}

#[test]
#[ignore = "needs root and grpcio"]
fn what_cannot_be_provisioned_says_why_on_the_claim() {
    let driver = Driver::start();
    let (_sandbox, api) = plane(&driver, "--ephemeral");
    let secret = |name, namespace| json!({"csi.storage.k8s.io/secret-name": name, "csi.storage.k8s.io/secret-namespace": namespace});
    let snapshot =
        json!({"dataSource": {"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": "s"}});
    let cases = [
        (json!({"tier": "gold"}), json!({}), "code = ResourceExhausted desc = gold is sold out"),
        (json!({"csi.storage.k8s.io/fs-type": "xfs"}), json!({}), "unknown parameter key"),
        (json!({"csi.storage.k8s.io/secret-name": "a"}), json!({}), "must have both"),
        (secret("absent", "default"), json!({}), r#"secret "absent" not found"#),
        (secret("a", "${pvc.name}"), json!({}), "cannot fill in"),
        (json!({}), snapshot, "a VolumeSnapshot as data source is not supported"),
        (json!({}), json!({"selector": {"matchLabels": {"a": "b"}}}), "Selector is not supported"),
    ];
    for (number, (parameters, mut spec, cause)) in cases.into_iter().enumerate() {
        let name = format!("case-{number}");
        add_class(&api, &name, parameters);
        spec["storageClassName"] = json!(name);
        api.ok(&format!("POST {CLAIMS}"), claim(&name, "1Gi", spec));
        api.until("/api/v1/namespaces/default/events", |events| {
            let mut own = events.values().filter(|event| event["involvedObject"]["name"] == name);
            own.any(|event| {
                event["reason"] == "ProvisioningFailed" && event["message"].as_str().unwrap().contains(cause)
            })
        });
    }
    assert_eq!(api.get(VOLUMES)["items"], json!([]));
}

#[test]
#[ignore = "needs root and grpcio"]
fn what_a_killed_plane_published_is_taken_back_by_the_next() {
    let driver = Driver::start();
    let (mut sandbox, api) = plane(&driver, "");
    bind(&api, "data", "1Gi", json!({"storageClassName": "plain"}));
    run(&api, "user", false);
    sandbox.kill_plane();
    sandbox.up(&driver.flag());
    remove(&KubeApi::admin(&sandbox), PODS, "user");
    assert!(driver.methods().ends_with(&["NodeUnpublish", "NodeUnstage", "ControllerUnpublish"].map(String::from)));

    sandbox.cairn("local down").ok();
    sandbox.up("");
    assert_eq!(KubeApi::admin(&sandbox).get(&format!("{STORAGE}/csinodes/local"))["spec"]["drivers"], Value::Null);
}

#[test]
#[ignore = "needs root and grpcio"]
fn an_ephemeral_plane_leaves_no_mount_and_takes_no_volume_s_files_with_it() {
    for is_killed in [false, true] {
        let driver = Driver::start();
        let (sandbox, api) = plane(&driver, "--ephemeral");
        bind(&api, "data", "1Gi", json!({"storageClassName": "plain"}));
        run(&api, "user", false);
        let target = driver.call("NodePublishVolume")["target_path"].as_str().unwrap().to_owned();
        std::fs::write(format!("{target}/file"), "kept").unwrap();
        if is_killed {
            sandbox.kill_plane();
        }
        sandbox.cairn("local down").ok();
        assert_eq!(driver.home.bash("cat disks/*/file").ok(), "kept");
        assert!(!std::fs::read_to_string("/proc/self/mountinfo").unwrap().contains(&target));
        assert_eq!(driver.methods().contains(&"ControllerUnpublish".to_owned()), !is_killed);
    }
}
