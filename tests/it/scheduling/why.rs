use serde_json::{Value, json};

use super::{Cluster, PODS, asking, merged, workload};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const APPS: &str = "/apis/apps/v1/namespaces/default";
const CORE: &str = "/api/v1/namespaces/default";

impl Cluster {
    #[track_caller]
    fn says(&self, object: &str, phrases: &[&str]) {
        let text = self.sandbox.cairn(&format!("why {object}")).ok();
        phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in:\n{text}"));
    }

    /// A pod on the node `a`, as a kubelet might report it.
    fn reported(&self, name: &str, container: Value, status: Value, event: Option<[&str; 2]>) {
        let container = merged(json!({"name": "app", "image": "app:1"}), container);
        let pod = self
            .create(PODS, json!({"metadata": {"name": name}, "spec": {"nodeName": "a", "containers": [container]}}));
        let status =
            merged(json!({"name": "app", "image": "app:1", "imageID": "", "ready": false, "restartCount": 0}), status);
        self.api.ok(&format!("MERGE {PODS}/{name}/status"), json!({"status": {"containerStatuses": [status]}}));
        if let Some([reason, message]) = event {
            let about = json!({"kind": "Pod", "namespace": "default", "name": name, "uid": pod["metadata"]["uid"],
                "fieldPath": "spec.containers{app}"});
            let event = json!({"metadata": {"name": name}, "involvedObject": about, "type": "Warning", "reason": reason,
                "message": message});
            self.create(&format!("{CORE}/events"), event);
        }
    }
}

#[test]
fn a_pending_pod_gets_the_numbers_and_the_smallest_change() {
    let cluster = Cluster::new("");
    cluster.node("a", "4", json!({}));
    cluster.node("b", "1", json!({}));
    cluster.node("c", "8", json!({"spec": {"taints": [{"key": "gpu", "value": "yes", "effect": "NoSchedule"}]}}));
    cluster.pod("old", json!({}), asking("2500m", json!({})));
    cluster.bound("old");
    cluster.pod("big", json!({}), asking("4", json!({})));
    let said = cluster.refused("big", "2 Insufficient cpu");
    cluster.says(
        "pod/big",
        &[
            "pod/big is Pending: it fits 0 of 4 nodes.",
            "3 of 4 nodes: Insufficient cpu (NodeResourcesFit)",
            "needs 4 CPU, 1.5 free",
            "gpu=yes:NoSchedule",
            "Smallest change: lower the CPU request to 1.5. It then fits a.",
        ],
    );
    let report = cluster.sandbox.cairn("why pods big -o json").json();
    let nearest = json!([
        report["nodes"][0]["name"],
        report["nodes"][0]["fits"],
        report["nodes"][0]["reasons"],
        report["nodes"][0]["score"]
    ]);
    assert_eq!(nearest, json!(["a", false, ["Insufficient cpu: needs 4 CPU, 1.5 free"], null]));
    assert_eq!((&report["message"], &report["clusterMessage"]), (&json!(said), &Value::Null));
    cluster.pod("lowered", json!({}), asking("1.5", json!({})));
    assert_eq!(cluster.bound("lowered"), "a");

    cluster.pod("huge", json!({}), asking("7", json!({"schedulerName": "other"})));
    let condition = json!({"type": "PodScheduled", "status": "False", "message": "queue \u{1b}full"});
    cluster.api.ok(&format!("MERGE {PODS}/huge/status"), json!({"status": {"conditions": [condition]}}));
    cluster.says(
        "huge",
        &["tolerate gpu=yes:NoSchedule", "scheduler said: queue \u{fffd}full", r#"the scheduler "other""#],
    );
    cluster.sandbox.cairn("why absent").fails("not found");
}

#[test]
fn a_bound_pod_gets_its_scores() {
    let cluster = Cluster::new("");
    cluster.node("a", "2", json!({}));
    cluster.node("b", "8", json!({}));
    cluster.pod("web", json!({}), asking("1", json!({})));
    assert_eq!(cluster.bound("web"), "b");
    cluster.says("web", &["no kubelet on b has reported on it", "b *"]);
    let nodes = cluster.sandbox.cairn("why web -o json").json()["nodes"].take();
    let expected = json!({"TaintToleration": 300, "NodeResourcesFit": 92, "NodeResourcesBalancedAllocation": 93});
    assert_eq!((&nodes[0]["name"], &nodes[0]["scores"], &nodes[0]["score"]), (&json!("b"), &expected, &json!(485)));
}

#[test]
fn a_broken_container_gets_its_cause() {
    let cluster = Cluster::new("");
    cluster.node("a", "4", json!({}));
    let waiting = |reason: &str, message: &str| json!({"state": {"waiting": {"reason": reason, "message": message}}});
    let crashed = |code: u8, reason: &str| {
        let last = json!({"restartCount": 3, "lastState": {"terminated": {"exitCode": code, "reason": reason}}});
        merged(waiting("CrashLoopBackOff", "back-off"), last)
    };
    let (none, probe) = (json!({}), json!({"readinessProbe": {"tcpSocket": {"port": 80}}}));
    let pull = Some(["Failed", r#"Failed to pull image "app:1": manifest unknown"#]);
    let limited = json!({"resources": {"limits": {"memory": "64Mi"}}});
    for (name, container, status, event, phrase) in [
        ("image", &none, waiting("ImagePullBackOff", "Back-off"), pull, "cannot get the image app:1: manifest unknown"),
        (
            "config",
            &none,
            waiting("CreateContainerConfigError", r#"secret "s" not found"#),
            None,
            r#"secret "s" not found"#,
        ),
        (
            "mount",
            &none,
            waiting("ContainerCreating", ""),
            Some(["FailedMount", "no such disk"]),
            "FailedMount: no such disk",
        ),
        ("oom", &limited, crashed(137, "OOMKilled"), None, "out of memory at its limit of 64Mi (restarts: 3)"),
        ("exit", &none, crashed(127, "Error"), None, "exited with code 127 (restarts: 3): the command was not found"),
        (
            "killed",
            &none,
            crashed(137, "Error"),
            Some(["Unhealthy", "Liveness probe failed: 500"]),
            "Liveness probe failed: 500",
        ),
        (
            "probe",
            &probe,
            json!({"state": {"running": {}}}),
            Some(["Unhealthy", "Readiness probe failed"]),
            "is not ready: Readiness",
        ),
    ] {
        cluster.reported(name, container.clone(), status, event);
        cluster.says(name, &[phrase]);
    }
}

#[test]
fn a_crashed_container_shows_its_last_log_lines() {
    let sandbox = Sandbox::with_plane();
    let cluster = Cluster { api: KubeApi::admin(&sandbox), sandbox };
    cluster.pod("web", json!({}), asking("0", json!({"restartPolicy": "Never"})));
    cluster.api.until_one(PODS, "web", |pod| pod["status"]["phase"] != "Pending");
    let last = cluster.sandbox.cairn("logs web").ok().lines().last().unwrap().to_owned();
    cluster.sandbox.cairn("annotate pod web sim.cairn.local/exit-code=2").ok();
    cluster.api.until_one(PODS, "web", |pod| pod["status"]["phase"] == "Failed");
    cluster.says("web", &["exited with code 2", &format!("  | {last}")]);
}

#[test]
fn a_workload_gets_its_quota_and_its_pods_grouped() {
    let cluster = Cluster::new("");
    cluster.node("a", "1", json!({}));
    cluster.create(
        &format!("{CORE}/resourcequotas"),
        json!({"metadata": {"name": "few"}, "spec": {"hard": {"pods": "3"}}}),
    );
    cluster.api.until_one(&format!("{CORE}/resourcequotas"), "few", |quota| quota["status"]["used"]["pods"] == "0");
    cluster.create(&format!("{APPS}/deployments"), workload("Deployment", "web", Some(5), asking("2", json!({}))));
    cluster.api.until(&format!("{APPS}/replicasets"), |sets| {
        sets.values()
            .any(|set| set["status"]["replicas"] == 3 && set["status"]["conditions"][0]["type"] == "ReplicaFailure")
    });
    cluster.says(
        "deployment/web",
        &[
            "deployment/web has 0 of 5 pods ready.",
            "exceeded quota: few",
            "Fix: raise the quota few",
            " and 2 more: Pending: it fits 0 of 2 nodes",
            "needs 2 CPU, 1 free",
        ],
    );
}

#[test]
fn a_service_gets_the_reason_for_having_no_endpoints() {
    let cluster = Cluster::new("");
    cluster.pod("db", json!({"app": "db"}), asking("1", json!({})));
    cluster.pod("web", json!({"app": "web"}), asking("1", json!({})));
    for (name, selector, phrase) in [
        ("typo", json!({"app": "wbe"}), "the nearest is pod/web, which has app=web"),
        ("bare", Value::Null, "it has no selector"),
        ("early", json!({"app": "web"}), "pod/web: Pending: it fits 0 of 1 node"),
        ("port", json!({"app": "web"}), "its targetPort http is no port of its pods"),
    ] {
        let spec = json!({"selector": selector, "ports": [{"port": 80, "targetPort": "http"}]});
        cluster.create(&format!("{CORE}/services"), json!({"metadata": {"name": name}, "spec": spec}));
        cluster.says(&format!("svc/{name}"), &["has no endpoints", phrase]);
    }
    cluster.says("svc/kubernetes", &["is the API server's own"]);
}

#[test]
fn a_pod_that_is_pinned_to_a_full_node_is_not_told_to_rename_another() {
    let cluster = Cluster::new("");
    cluster.node("a", "1", json!({}));
    cluster.node("b", "8", json!({}));
    cluster.pod("pinned", json!({}), asking("8", json!({"nodeSelector": {"kubernetes.io/hostname": "a"}})));
    cluster.refused("pinned", "Insufficient cpu");
    let text = cluster.sandbox.cairn("why pod/pinned").ok();
    assert!(text.contains("lower the CPU request") && !text.contains("label b"), "{text}");
}

#[test]
fn claims_and_deletions_say_what_they_wait_for() {
    let cluster = Cluster::new("");
    let class = json!({"metadata": {"name": "late"}, "provisioner": "example.com/disks",
        "volumeBindingMode": "WaitForFirstConsumer"});
    cluster.create("/apis/storage.k8s.io/v1/storageclasses", class);
    for (class, phrase) in [("fast", "the storage class fast does not exist"), ("late", "only once a pod uses it")] {
        let spec = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": class,
            "resources": {"requests": {"storage": "1Gi"}}});
        cluster.create(&format!("{CORE}/persistentvolumeclaims"), json!({"metadata": {"name": class}, "spec": spec}));
        cluster.says(&format!("pvc/{class}"), &[phrase]);
    }
    let volumes = json!([{"name": "data", "persistentVolumeClaim": {"claimName": "fast"}}]);
    cluster.pod("db", json!({}), asking("0", json!({"volumes": volumes})));
    cluster
        .says("db", &["persistentvolumeclaim/fast: StorageClassNotFound", "unbound immediate PersistentVolumeClaims"]);

    cluster.node("a", "1", json!({}));
    cluster.pod(
        "user",
        json!({}),
        asking("0", json!({"volumes": volumes, "nodeName": "a", "terminationGracePeriodSeconds": 30})),
    );
    cluster.create(
        &format!("{CORE}/configmaps"),
        json!({"metadata": {"name": "held", "finalizers": ["example.com/keep"]}}),
    );
    for path in ["configmaps/held", "persistentvolumeclaims/fast", "pods/user"] {
        cluster.api.ok(&format!("DELETE {CORE}/{path}"), Value::Null);
    }
    cluster.sandbox.cairn("local clock advance 5m").ok();
    cluster.says("cm/held", &["has been Terminating", "example.com/keep waits for its controller"]);
    cluster.says("pvc/fast", &["the pods that use it to go: ", "pod/user"]);
    cluster.says("user", &["has been Terminating", "--force"]);
}

#[test]
fn what_the_user_may_not_list_is_named() {
    let cluster = Cluster::new("");
    cluster.node("a", "1", json!({}));
    cluster.pod("big", json!({}), asking("2", json!({})));
    cluster.refused("big", "Insufficient cpu");
    let grant = |scope: &str, kind: &str, resource: &str| {
        let (root, metadata) =
            (format!("/apis/rbac.authorization.k8s.io/v1{scope}/{}", kind.to_lowercase()), json!({"name": resource}));
        let rules = json!([{"apiGroups": [""], "resources": [resource], "verbs": ["get", "list"]}]);
        cluster.create(&format!("{root}s"), json!({"metadata": metadata, "rules": rules}));
        let subjects = json!([{"kind": "ServiceAccount", "namespace": "default", "name": "dev"}]);
        let binding = json!({"metadata": metadata, "subjects": subjects, "roleRef": {"kind": kind, "name": resource}});
        cluster.create(&format!("{root}bindings"), binding);
    };
    cluster.create(&format!("{CORE}/serviceaccounts"), json!({"metadata": {"name": "dev"}}));
    let token =
        cluster.create(&format!("{CORE}/serviceaccounts/dev/token"), json!({"spec": {}}))["status"]["token"].take();
    let server = cluster.sandbox.cairn("local status -o json").json()["endpoints"]["kubernetes"].take();
    let kubeconfig = json!({"current-context": "dev", "users": [{"name": "dev", "user": {"token": token}}],
        "contexts": [{"name": "dev", "context": {"cluster": "plane", "user": "dev"}}],
        "clusters": [{"name": "plane", "cluster": {"server": server, "insecure-skip-tls-verify": true}}]});
    cluster.sandbox.write("dev", kubeconfig.to_string());
    grant("/namespaces/default", "Role", "pods");
    cluster.says("big --kubeconfig dev", &["nodes: you may not list them", "The cluster's scheduler said: 0/2 nodes"]);
    grant("", "ClusterRole", "nodes");
    cluster.says("big --kubeconfig dev", &["needs 2 CPU, 1 free", "pods outside default: you may not list them"]);
    cluster.says("big --kubeconfig dev", &["any profiles in kube-system/cairn-scheduler"]);
    grant("/namespaces/default", "Role", "services");
    cluster.says("svc/kubernetes --kubeconfig dev", &["you may not list its endpoints"]);

    // A class that the user cannot see may well exist.
    let urgent = workload("Deployment", "urgent", Some(1), asking("1", json!({"priorityClassName": "high"})));
    cluster.sandbox.write("urgent.json", urgent.to_string());
    let plan = cluster.sandbox.cairn("plan -f urgent.json --kubeconfig dev").ok();
    assert!(plan.contains("priorityclasses: you may not list them"), "{plan}");
}

#[test]
fn an_unfinished_rollout_and_a_spent_budget_are_told() {
    let cluster = Cluster::new("--disable deployment");
    cluster.create(&format!("{APPS}/deployments"), workload("Deployment", "web", Some(4), asking("1", json!({}))));
    let status = json!({"status": {"replicas": 5, "updatedReplicas": 2}});
    cluster.api.ok(&format!("MERGE {APPS}/deployments/web/status"), status);
    cluster.says("deployment/web", &["is part way through a rollout: 2 of 4 pods updated"]);

    let budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
    cluster.create(budgets, json!({"metadata": {"name": "web"}, "spec": {"minAvailable": 1, "selector": {}}}));
    cluster.api.until_one(budgets, "web", |budget| budget["status"]["conditions"][0]["status"] == "False");
    cluster.says("pdb/web", &["InsufficientPods"]);
}
