//! The rules of the built-in kinds, and the built-in admission plugins.

use serde_json::{Value, json};

use super::{PODS, create, plane, pod};
use crate::support::kube_api::KubeApi;

const CORE: &str = "/api/v1/namespaces/default";
const JOBS: &str = "/apis/batch/v1/namespaces/default/jobs";
const STORAGE_CLASSES: &str = "/apis/storage.k8s.io/v1/storageclasses";

/// The fields that a 422 blames, sorted.
fn faults(api: &KubeApi, line: &str, body: Value) -> Vec<String> {
    let (code, status) = api.send(line, &body);
    assert_eq!(code, 422, "{status}");
    let causes = status["details"]["causes"].as_array().unwrap().iter();
    let mut fields: Vec<_> = causes.map(|cause| cause["field"].as_str().unwrap().to_owned()).collect();
    fields.sort();
    fields
}

fn refusal(api: &KubeApi, line: &str, body: Value) -> String {
    let (code, status) = api.send(line, &body);
    assert_eq!(code, 403, "{status}");
    status["message"].as_str().unwrap().to_owned()
}

/// A pod that no scheduler takes, with `container` merged into its one container.
fn idle_pod(name: &str, container: Value) -> Value {
    let mut pod = pod(name, json!({"schedulerName": "nobody"}));
    json_patch::merge(&mut pod["spec"]["containers"][0], &container);
    pod
}

#[test]
fn every_fault_of_a_pod_is_named_by_its_field() {
    let (_sandbox, api) = plane();
    let mut pod = idle_pod("a", json!({"volumeMounts": [{"name": "absent", "mountPath": "/a"}], "livenessProbe": {}}));
    pod["spec"]["dnsPolicy"] = "None".into();
    let expected = ["spec.containers[0].livenessProbe", "spec.containers[0].volumeMounts[0].name", "spec.dnsConfig"];
    assert_eq!(faults(&api, &format!("POST {PODS}"), pod), expected);
}

#[test]
fn a_pods_resources_and_debuggers_change_only_through_their_subresources() {
    let (_sandbox, api) = plane();
    let mut pod = create(&api, PODS, idle_pod("a", json!({"resources": {"requests": {"cpu": "1"}}})));
    pod["metadata"]["resourceVersion"].take();
    pod["spec"]["containers"][0]["resources"]["requests"]["cpu"] = "2".into();
    pod["spec"]["ephemeralContainers"] = json!([{"name": "debug", "image": "busybox"}]);
    assert_eq!(faults(&api, &format!("PUT {PODS}/a"), pod.clone()), ["spec"]);

    let resized = api.ok(&format!("PUT {PODS}/a/resize"), pod.clone());
    assert_eq!(resized["spec"]["containers"][0]["resources"]["requests"]["cpu"], "2");
    assert_eq!(resized["spec"]["ephemeralContainers"], Value::Null);
    let debugged = api.ok(&format!("PUT {PODS}/a/ephemeralcontainers"), pod.clone());
    assert_eq!(debugged["spec"]["ephemeralContainers"][0]["name"], "debug");
    assert_eq!(debugged["metadata"]["generation"], 3);
    pod["spec"]["ephemeralContainers"].take();
    assert_eq!(faults(&api, &format!("PUT {PODS}/a/ephemeralcontainers"), pod), ["spec.ephemeralContainers"]);
}

#[test]
fn a_job_gets_its_selector_keeps_its_template_and_orphans_its_pods() {
    let (_sandbox, api) = plane();
    let template = pod("a", json!({"restartPolicy": "Never"}));
    let spec = json!({"managedBy": "example.com/nobody", "template": template});
    let mut job = create(&api, JOBS, json!({"metadata": {"name": "a"}, "spec": spec}));
    assert_eq!(job["spec"]["selector"]["matchLabels"]["batch.kubernetes.io/controller-uid"], job["metadata"]["uid"]);
    job["metadata"]["resourceVersion"].take();
    job["spec"]["template"]["spec"]["hostname"] = "other".into();
    assert_eq!(faults(&api, &format!("PUT {JOBS}/a"), job), ["spec.template"]);
    assert_eq!(api.ok(&format!("DELETE {JOBS}/a"), json!({}))["metadata"]["finalizers"], json!(["orphan"]));
}

#[test]
fn a_service_keeps_what_was_allocated_until_its_type_has_no_use_for_it() {
    let (_sandbox, api) = plane();
    let ports = json!([{"name": "a", "port": 53}, {"name": "b", "port": 53, "protocol": "UDP"}]);
    let service = |kind: &str| json!({"metadata": {"name": "a"}, "spec": {"type": kind, "ports": ports}});
    let first = create(&api, &format!("{CORE}/services"), service("NodePort"))["spec"].take();
    assert!(first["ports"][0]["nodePort"].is_u64());
    assert_eq!(first["ports"][0]["nodePort"], first["ports"][1]["nodePort"]);
    assert_eq!(api.ok(&format!("PUT {CORE}/services/a"), service("NodePort"))["spec"], first);
    let plain = api.ok(&format!("PUT {CORE}/services/a"), service("ClusterIP"))["spec"].take();
    assert_eq!((&plain["clusterIP"], &plain["ports"][0]["nodePort"]), (&first["clusterIP"], &Value::Null));
}

#[test]
fn a_limit_range_fills_in_resources_and_bounds_them() {
    let (_sandbox, api) = plane();
    let limits = json!([{"type": "Container", "max": {"cpu": "2"}, "defaultRequest": {"cpu": "250m"}}]);
    create(&api, &format!("{CORE}/limitranges"), json!({"metadata": {"name": "a"}, "spec": {"limits": limits}}));
    let filled = create(&api, PODS, idle_pod("a", json!({})));
    let resources = json!({"limits": {"cpu": "2"}, "requests": {"cpu": "250m"}});
    assert_eq!(filled["spec"]["containers"][0]["resources"], resources);
    let greedy = idle_pod("b", json!({"resources": {"limits": {"cpu": "3"}}}));
    let said = refusal(&api, &format!("POST {PODS}"), greedy);
    assert!(said.ends_with("maximum cpu usage per Container is 2, but limit is 3"), "{said}");
}

#[test]
fn the_default_classes_reach_pods_and_ingresses() {
    let (_sandbox, api) = plane();
    let priorities = "/apis/scheduling.k8s.io/v1/priorityclasses";
    let class = |name: &str| json!({"metadata": {"name": name}, "value": 5, "globalDefault": true});
    create(&api, priorities, class("usual"));
    assert!(refusal(&api, &format!("POST {priorities}"), class("second")).contains("usual is already marked"));
    let spec = create(&api, PODS, idle_pod("a", json!({})))["spec"].take();
    assert_eq!((&spec["priorityClassName"], &spec["priority"]), (&json!("usual"), &json!(5)));

    let metadata = json!({"name": "edge", "annotations": {"ingressclass.kubernetes.io/is-default-class": "true"}});
    let class = json!({"metadata": metadata, "spec": {"controller": "example.com/edge"}});
    create(&api, "/apis/networking.k8s.io/v1/ingressclasses", class);
    let ingress = json!({"metadata": {"name": "a"}, "spec": {"rules": [{"host": "example.com"}]}});
    let ingress = create(&api, "/apis/networking.k8s.io/v1/namespaces/default/ingresses", ingress);
    assert_eq!(ingress["spec"]["ingressClassName"], "edge");
}

#[test]
fn a_claim_gets_the_default_class_and_grows_only_where_that_allows() {
    let (_sandbox, api) = plane();
    let metadata = json!({"name": "a-disk", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}});
    let mut class = json!({"metadata": metadata, "provisioner": "example.com/disk"});
    create(&api, STORAGE_CLASSES, class.clone());
    let (claims, size) = (format!("{CORE}/persistentvolumeclaims"), json!({"storage": "1Gi"}));
    let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": size}, "volumeName": "a"});
    let volume = json!({"accessModes": ["ReadWriteOnce"], "capacity": size, "storageClassName": "a-disk",
        "hostPath": {"path": "/a"}});
    create(&api, "/api/v1/persistentvolumes", json!({"metadata": {"name": "a"}, "spec": volume}));
    let mut claim = create(&api, &claims, json!({"metadata": {"name": "a"}, "spec": spec}));
    assert_eq!(claim["spec"]["storageClassName"], "a-disk");
    assert_eq!(claim["metadata"]["finalizers"], json!(["kubernetes.io/pvc-protection"]));

    claim["metadata"]["resourceVersion"].take();
    claim["status"]["phase"] = "Bound".into();
    api.ok(&format!("PUT {claims}/a/status"), claim);
    claim = api.until_one(&claims, "a", |claim| claim["status"]["phase"] == "Bound");
    claim["metadata"]["resourceVersion"].take();
    claim["spec"]["resources"]["requests"]["storage"] = "2Gi".into();
    assert!(refusal(&api, &format!("PUT {claims}/a"), claim.clone()).contains("must support resize"));
    class["allowVolumeExpansion"] = true.into();
    api.ok(&format!("PUT {STORAGE_CLASSES}/a-disk"), class);
    assert_eq!(api.ok(&format!("PUT {claims}/a"), claim)["spec"]["resources"]["requests"]["storage"], "2Gi");
}

#[test]
fn what_is_only_stored_says_so() {
    let (_sandbox, api) = plane();
    let warning = |collection: &str| {
        let request = api.request(&format!("POST {collection}")).body(r#"{"metadata": {"name": "a"}}"#);
        let response = request.send().unwrap();
        assert_eq!(response.status(), 201);
        response.headers().get("warning").map(|text| text.to_str().unwrap().to_owned())
    };
    for group in ["networking.k8s.io/v1/namespaces/default/networkpolicies", "resource.k8s.io/v1/deviceclasses"] {
        assert!(warning(&format!("/apis/{group}")).unwrap().contains("local plane"));
    }
    assert_eq!(warning(super::MAPS), None);
}
