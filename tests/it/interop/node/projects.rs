//! What keeps a project's member from the host once pods really run.

use serde_json::{Value, json};

use super::harness::{IMAGE, is_ready};
use super::{Node, Runtime};
use crate::image::member;
use crate::support::kube_api::KubeApi;

const SPACE: &str = "/api/v1/namespaces/ann";
const CLASSES: &str = "/apis/node.k8s.io/v1/runtimeclasses";

fn pod(name: &str, mut spec: Value) -> Value {
    spec["containers"] = json!([{"name": "main", "image": IMAGE, "command": ["sleep", "600"]}]);
    spec["terminationGracePeriodSeconds"] = json!(1);
    json!({"metadata": {"name": name}, "spec": spec})
}

fn event(api: &KubeApi, reason: &str, phrase: &str) {
    let is_it = |event: &Value| event["reason"] == reason && event["message"].as_str().unwrap().contains(phrase);
    api.until(&format!("{SPACE}/events"), |events| events.values().any(is_it));
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn baseline_holds_in_a_project_until_an_admin_lifts_it() {
    let mut node = Node::prepare(Runtime::Oci);
    let (pods, outside) = (format!("{SPACE}/pods"), node.path("outside"));
    let (post, host_path) = (format!("POST {pods}"), json!({"path": outside, "type": "DirectoryOrCreate"}));
    let nosy = |name| pod(name, json!({"volumes": [{"name": "host", "hostPath": host_path}]}));
    node.sandbox.up("");
    node.upload_busybox();
    let token = member(&node, "ann").cairn("token issue -f value -c id").ok();
    node.cairn("local settle").ok();
    KubeApi::bearer(&node, Some(token.trim())).ok(&post, nosy("early"));
    node.local("down").ok();

    node.up("");
    let (admin, ann) = (node.api(), KubeApi::bearer(&node, Some(token.trim())));
    assert_eq!(admin.get(&format!("{CLASSES}/oci"))["handler"], "oci");
    event(&admin, "PodSecurity", "hostPath volumes");
    let label = |labels: Value| admin.ok(&format!("MERGE {SPACE}"), json!({"metadata": {"labels": labels}}));
    let refused = |line: &str, body: Value, api: &KubeApi| {
        let (code, status) = api.send(line, &body);
        assert!(code == 403 && status["message"].as_str().unwrap().contains("baseline:latest"), "{status}");
    };
    refused(&post, nosy("late"), &ann);
    admin.ok("POST /api/v1/namespaces/default/pods?dryRun=All", nosy("free"));
    // This version had no check of the field.
    label(json!({"pod-security.kubernetes.io/enforce-version": "v1.0"}));
    refused(&post, pod("old", json!({"securityContext": {"seccompProfile": {"type": "Unconfined"}}})), &ann);
    label(json!({"pod-security.kubernetes.io/enforce-version": null}));

    for (name, path, claim_ref) in [
        ("open", host_path.clone(), Value::Null),
        ("given", json!({"path": node.path("cni")}), json!({"namespace": "ann", "name": "given"})),
    ] {
        let (metadata, size) = (json!({"name": name}), json!({"storage": "1Mi"}));
        let volume =
            json!({"accessModes": ["ReadWriteOnce"], "capacity": size, "hostPath": path, "claimRef": claim_ref});
        admin.ok("POST /api/v1/persistentvolumes", json!({"metadata": metadata, "spec": volume}));
        let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": size}, "storageClassName": "",
            "volumeName": name});
        ann.ok(&format!("POST {SPACE}/persistentvolumeclaims"), json!({"metadata": metadata, "spec": claim}));
        ann.ok(&post, pod(name, json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": name}}]})));
    }
    admin.until_one(&pods, "given", is_ready);
    event(&admin, "FailedMount", "\"open\" is a path of the host");
    let debugger = json!({"name": "debug", "image": IMAGE, "securityContext": {"privileged": true}});
    let change = json!({"spec": {"ephemeralContainers": [debugger]}});
    refused(&format!("STRATEGIC {pods}/given/ephemeralcontainers"), change, &admin);
    assert!(!outside.exists());

    label(json!({"pod-security.kubernetes.io/enforce": "privileged"}));
    ann.ok(&format!("{post}?dryRun=All"), nosy("late"));
    node.cairn("local clock advance 3m").ok();
    for name in ["early", "open"] {
        admin.until_one(&pods, name, is_ready);
    }
    node.local("down").ok();

    node.sandbox.up("");
    assert_eq!(node.cairn("get runtimeclasses -o name").ok(), "runtimeclass.node.k8s.io/sim\n");
}
