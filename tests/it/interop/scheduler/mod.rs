//! Our scheduler against the real one, and the real one against our plane.

mod cases;
mod oracle;

use std::fs::File;
use std::process::Child;

use serde_json::json;

use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

/// A kube-scheduler of the test's own, for the cluster that the sandbox points at.
struct RealScheduler(Child);

impl RealScheduler {
    /// It reads `scheduler.yaml`, which is written here from `settings`.
    fn start(sandbox: &Sandbox, mut settings: serde_json::Value) -> Self {
        let kubeconfig =
            sandbox.write("scheduler.kubeconfig", sandbox.tool("kubectl", "config view --raw --flatten").ok());
        let frame = json!({"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration",
            "clientConnection": {"kubeconfig": kubeconfig, "qps": 1000, "burst": 1000}});
        json_patch::merge(&mut settings, &frame);
        sandbox.write("scheduler.yaml", settings.to_string());
        let mut command = sandbox.command("kube-scheduler");
        command.args(["--config=scheduler.yaml", "--secure-port=0"]);
        Self(command.stderr(File::create(sandbox.path("scheduler.log")).unwrap()).spawn().unwrap())
    }
}

impl Drop for RealScheduler {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs the kubernetes lab's programs"]
fn the_real_scheduler_schedules_for_the_plane() {
    const PODS: &str = "/api/v1/namespaces/default/pods";
    let mut sandbox = Sandbox::new();
    sandbox.up("--ephemeral --disable scheduler");
    sandbox.use_stock_clients();
    let api = KubeApi::admin(&sandbox);
    let create = |name: &str, cpu: &str, class: Option<&str>| {
        let container = json!({"name": "app", "image": "app:1", "resources": {"requests": {"cpu": cpu}}});
        let spec = json!({"containers": [container], "priorityClassName": class, "nodeSelector": {"pool": "made"},
            "terminationGracePeriodSeconds": 0});
        api.ok(&format!("POST {PODS}"), json!({"metadata": {"name": name}, "spec": spec}));
    };
    let status = json!({"allocatable": {"cpu": "2", "memory": "1Gi", "pods": "10"},
        "conditions": [{"type": "Ready", "status": "True"}]});
    api.ok("POST /api/v1/nodes", json!({"metadata": {"name": "made", "labels": {"pool": "made"}}, "status": status}));
    create("first", "2", None);
    assert!(sandbox.cairn("why first").ok().contains("has not taken it up"));

    let _scheduler = RealScheduler::start(&sandbox, json!({}));
    api.until_one(PODS, "first", |pod| pod["spec"]["nodeName"] == "made");
    create("second", "1", None);
    api.until_one(PODS, "second", |pod| pod["status"]["conditions"][0]["reason"] == "Unschedulable");
    create("urgent", "2", Some("system-cluster-critical"));
    api.until(PODS, |pods| !pods.contains_key("first") && pods["urgent"]["spec"]["nodeName"] == "made");
    api.until("/api/v1/namespaces/default/events", |events| {
        ["Scheduled", "FailedScheduling", "Preempted"]
            .iter()
            .all(|reason| events.values().any(|each| each["reason"] == *reason))
    });

    let lease = api.get("/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/kube-scheduler");
    assert!(lease["spec"]["holderIdentity"].is_string());
    let log = std::fs::read_to_string(sandbox.path("scheduler.log")).unwrap();
    assert!(!log.contains("Failed to watch"), "{log}");
}
