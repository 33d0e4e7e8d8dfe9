//! What the kubelet puts into a container: files and variables.

use serde_json::{Value, json};

use super::Node;
use super::harness::{IDLE, waits};
use crate::image::until;

fn add_settings(node: &Node) {
    node.add("configmaps", "settings", json!({"data": {"colour": "blue", "size": "9"}}));
    node.add("secrets", "login", json!({"stringData": {"password": "sesame"}}));
}

fn mount(name: &str) -> Value {
    json!({"name": name, "mountPath": format!("/v/{name}")})
}

pub(super) fn volumes_of_each_kind_are_mounted(node: &Node) {
    add_settings(node);
    node.write("shared/given", "from the host\n");
    node.bash("chmod 777 shared").ok();
    let name = json!({"path": "name", "fieldRef": {"fieldPath": "metadata.name"}});
    let volumes = json!([
        {"name": "settings", "configMap": {"name": "settings"}},
        {"name": "login", "secret": {"secretName": "login", "items": [{"key": "password", "path": "deep/key", "mode": 0o400}]}},
        {"name": "self", "downwardAPI": {"items": [{"path": "labels", "fieldRef": {"fieldPath": "metadata.labels"}}]}},
        {"name": "all", "projected": {"sources": [
            {"configMap": {"name": "settings"}}, {"secret": {"name": "login"}}, {"downwardAPI": {"items": [name]}},
        ]}},
        {"name": "optional", "configMap": {"name": "absent", "optional": true}},
        {"name": "scratch", "emptyDir": {}},
        {"name": "memory", "emptyDir": {"medium": "Memory"}},
        {"name": "host", "hostPath": {"path": node.path("shared"), "type": "Directory"}},
    ]);
    let mut mounts: Vec<_> = volumes.as_array().unwrap().iter().map(|it| mount(it["name"].as_str().unwrap())).collect();
    mounts.extend([
        json!({"name": "settings", "mountPath": "/etc/colour", "subPath": "colour"}),
        json!({"name": "scratch", "mountPath": "/part", "subPathExpr": "$(PART)"}),
        json!({"name": "host", "mountPath": "/view", "readOnly": true}),
    ]);
    let mut spec = node.spec(IDLE, json!({"volumeMounts": mounts, "env": [{"name": "PART", "value": "a/b"}]}));
    let first = json!({"name": "first", "volumeMounts": [mount("scratch")]});
    spec["initContainers"] = json!([node.container("mkdir -p /v/scratch/a/b; echo early >/v/scratch/a/b/note", first)]);
    spec["volumes"] = volumes;
    spec["hostAliases"] = json!([{"ip": "192.0.2.7", "hostnames": ["friend"]}]);
    node.run("app", spec);

    let output = |script: &str| node.shell("cairn", "app", &format!("exec 2>&1; {script}; true")).ok();
    for (script, expected) in [
        ("cat /v/settings/colour /etc/colour", "blueblue"),
        ("ls /v/login; stat -Lc %a /v/login/deep/key; cat /v/login/deep/key", "deep\n400\nsesame"),
        ("cat /v/self/labels", "app=\"app\""),
        ("cat /v/all/*; ls /v/optional", "blueappsesame9"),
        ("cat /part/note", "early\n"),
        ("echo kept >/v/memory/file; cat /v/memory/file", "kept\n"),
        ("cat /view/given; echo back >/v/host/answer", "from the host\n"),
        ("touch /view/x", "touch: /view/x: Read-only file system\n"),
        ("touch /v/settings/x", "touch: /v/settings/x: Read-only file system\n"),
        ("grep friend /etc/hosts | xargs", "192.0.2.7 friend\n"),
        ("cd /var/run/secrets/kubernetes.io/serviceaccount; ls; cat namespace", "ca.crt\nnamespace\ntoken\ndefault"),
    ] {
        assert_eq!(output(script), expected, "{script}");
    }
    assert_eq!(std::fs::read_to_string(node.path("shared/answer")).unwrap(), "back\n");

    let token = output("cat /var/run/secrets/kubernetes.io/serviceaccount/token");
    let review = json!({"spec": {"token": token}});
    let review = node.api().ok("POST /apis/authentication.k8s.io/v1/tokenreviews", review);
    assert_eq!(review["status"]["user"]["username"], "system:serviceaccount:default:default", "{review}");

    node.cairn(r#"patch configmap settings -p {"data":{"colour":"red"}}"#).ok();
    node.cairn("local clock advance 2m").ok();
    until("the file has changed", || output("cat /v/settings/colour") == "red");
    assert_eq!(output("cat /etc/colour"), "blue", "a subPath is not kept up to date");
}

pub(super) fn a_sub_path_cannot_leave_its_volume(node: &Node) {
    let outside = node.write("outside/private", "not for pods");
    let outside = outside.parent().unwrap();
    for (name, path) in [("link", "out"), ("beyond", "out/new")] {
        let through = json!([{"name": "scratch", "mountPath": "/loot", "subPath": path}]);
        let mut spec = node.spec("ls /loot", json!({"volumeMounts": through}));
        let plant = format!("ln -s {} /v/scratch/out", outside.display());
        spec["initContainers"] =
            json!([node.container(&plant, json!({"name": "plant", "volumeMounts": [mount("scratch")]}))]);
        spec["volumes"] = json!([{"name": "scratch", "emptyDir": {}}]);
        node.create(name, spec);
    }
    for name in ["link", "beyond"] {
        node.until(name, waits("CreateContainerConfigError"));
        node.event(name, "Failed", "subPath");
    }
    assert!(!outside.join("new").exists());

    let whole = json!([{"name": "scratch", "mountPath": "/part", "subPathExpr": "$(EMPTY)$(UNSET)"}]);
    let mut spec = node.spec("ls /part", json!({"volumeMounts": whole, "env": [{"name": "EMPTY", "value": ""}]}));
    spec["volumes"] = json!([{"name": "scratch", "emptyDir": {}}]);
    node.create("blank", spec);
    node.until("blank", waits("CreateContainerConfigError"));
    node.event("blank", "Failed", "missing value for EMPTY, UNSET");
}

pub(super) fn variables_come_from_every_source(node: &Node) {
    add_settings(node);
    let field = |name: &str, path: &str| json!({"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}});
    let env = json!([
        {"name": "COLOUR", "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "colour"}}},
        {"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "login", "key": "password"}}},
        {"name": "BOTH", "value": "$(COLOUR) $(ALL_size) $$(COLOUR) $(UNSET)"},
        {"name": "MEMORY", "valueFrom": {"resourceFieldRef": {"resource": "requests.memory", "divisor": "1Mi"}}},
        field("POD", "metadata.name"),
        field("APP", "metadata.labels['app']"),
        field("NODE", "spec.nodeName"),
        field("ADDRESS", "status.podIP"),
    ]);
    let changes = json!({
        "env": env,
        "envFrom": [{"prefix": "ALL_", "configMapRef": {"name": "settings"}}],
        "args": ["$(PASSWORD)"],
        "resources": {"requests": {"memory": "32Mi"}},
    });
    let script = "echo $0 $BOTH $MEMORY $POD $APP $NODE $HOSTNAME $PATH $ADDRESS";
    let log = node.finish("app", node.spec(script, changes)).1;
    let pod = node.until("app", |_| true);
    let address = pod["status"]["podIP"].as_str().unwrap();
    assert_eq!(log, format!("sesame blue 9 $(COLOUR) $(UNSET) 32 app app local app /bin {address}\n"));
}
