//! The plane's scheduler, and `why` and `plan`, on nodes that are made through the API.

mod binding;
mod gang;
mod plan;
mod profiles;
mod why;

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const PODS: &str = "/api/v1/namespaces/default/pods";
const ZONE: &str = "topology.kubernetes.io/zone";

struct Cluster {
    sandbox: Sandbox,
    api: KubeApi,
}

fn merged(mut base: Value, patch: Value) -> Value {
    json_patch::merge(&mut base, &patch);
    base
}

/// A pod's spec that asks for `cpu`.
fn asking(cpu: &str, more: Value) -> Value {
    let container = json!({"name": "app", "image": "app:1", "resources": {"requests": {"cpu": cpu}}});
    merged(json!({"containers": [container], "terminationGracePeriodSeconds": 0}), more)
}

fn workload(kind: &str, name: &str, replicas: Option<u32>, spec: Value) -> Value {
    let (labels, metadata) = (json!({"app": name}), json!({"name": name}));
    let spec = json!({"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": spec}});
    json!({"apiVersion": "apps/v1", "kind": kind, "metadata": metadata, "spec": merged(spec,
        json!({"replicas": replicas}))})
}

fn profile(profile: Value) -> String {
    json!({"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration", "profiles": [profile]})
        .to_string()
}

fn refusal(pod: &Value) -> Option<&str> {
    let mut conditions = pod["status"]["conditions"].as_array()?.iter();
    conditions.find(|each| each["type"] == "PodScheduled" && each["status"] == "False")?["message"].as_str()
}

impl Cluster {
    fn new(flags: &str) -> Self {
        Self::of(Sandbox::new(), flags)
    }

    /// The plane's own node is cordoned and emptied, so that only what a test makes counts.
    fn of(mut sandbox: Sandbox, flags: &str) -> Self {
        sandbox.up(&format!("--ephemeral {flags}"));
        let api = KubeApi::admin(&sandbox);
        let own = api.until("/api/v1/nodes", |nodes| !nodes.is_empty()).into_keys().next().unwrap();
        api.ok(&format!("MERGE /api/v1/nodes/{own}"), json!({"spec": {"unschedulable": true}}));
        api.ok(&format!("MERGE /api/v1/nodes/{own}/status"), json!({"status": {"allocatable": {"cpu": "1m"}}}));
        Self { sandbox, api }
    }

    fn create(&self, path: &str, object: Value) -> Value {
        self.api.ok(&format!("POST {path}"), object)
    }

    fn node(&self, name: &str, cpu: &str, more: Value) {
        let status = json!({"allocatable": {"cpu": cpu, "memory": "8Gi", "pods": "110"},
            "conditions": [{"type": "Ready", "status": "True"}]});
        let node = json!({"metadata": {"name": name, "labels": {"kubernetes.io/hostname": name}}, "status": status});
        self.create("/api/v1/nodes", merged(node, more));
        let is_new = |taint: &Value| taint["key"] == "node.kubernetes.io/not-ready";
        self.api.until_one("/api/v1/nodes", name, |node| {
            !node["spec"]["taints"].as_array().is_some_and(|all| all.iter().any(is_new))
        });
    }

    fn zoned(&self, name: &str, cpu: &str, zone: &str) {
        self.node(name, cpu, json!({"metadata": {"labels": {ZONE: zone}}}));
    }

    fn pod(&self, name: &str, labels: Value, spec: Value) {
        self.create(PODS, json!({"metadata": {"name": name, "labels": labels}, "spec": spec}));
    }

    fn priority(&self, name: &str, value: i32) {
        self.create("/apis/scheduling.k8s.io/v1/priorityclasses", json!({"metadata": {"name": name}, "value": value}));
    }

    #[track_caller]
    fn bound(&self, pod: &str) -> String {
        let pod = self.api.until_one(PODS, pod, |pod| pod["spec"]["nodeName"].is_string());
        pod["spec"]["nodeName"].as_str().unwrap().to_owned()
    }

    /// Waits for the scheduler to say `phrase` of the pod, and returns all that it said.
    #[track_caller]
    fn refused(&self, pod: &str, phrase: &str) -> String {
        refusal(&self.api.until_one(PODS, pod, |pod| refusal(pod).is_some_and(|said| said.contains(phrase))))
            .unwrap()
            .to_owned()
    }

    /// Waits for `count` pods to be bound, and returns their nodes in order.
    #[track_caller]
    fn spread(&self, count: usize) -> Vec<String> {
        let node = |pod: &Value| pod["spec"]["nodeName"].as_str().map(str::to_owned);
        let pods = self.api.until(PODS, |pods| pods.values().filter_map(node).count() == count);
        let mut nodes: Vec<_> = pods.values().filter_map(node).collect();
        nodes.sort();
        nodes
    }
}
