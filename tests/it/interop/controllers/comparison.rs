//! Gives the plane and the real controller manager the same objects, and compares all that each makes of them.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use regex::Regex;
use serde_json::{Value, json};

use crate::cluster::controllers::{claim, exited, workload};
use crate::interop::differential::Pair;
use crate::support::kube_api::KubeApi;

const COLLECTIONS: [&str; 14] = [
    "api/v1 pods",
    "api/v1 replicationcontrollers",
    "api/v1 endpoints",
    "api/v1 persistentvolumeclaims",
    "api/v1 resourcequotas",
    "apis/apps/v1 deployments",
    "apis/apps/v1 replicasets",
    "apis/apps/v1 statefulsets",
    "apis/apps/v1 daemonsets",
    "apis/apps/v1 controllerrevisions",
    "apis/batch/v1 jobs",
    "apis/discovery.k8s.io/v1 endpointslices",
    "apis/policy/v1 poddisruptionbudgets",
    "api/v1 events",
];
/// What differs between any two runs.
const VARYING: [(&str, &str); 4] = [
    (r"[0-9a-f]{8}-[0-9a-f-]{27}", "UID"),
    (r"\d{4}-\d\d-\d\dT[\d:.]+Z", "TIME"),
    (r"\b[4-9bcdf]{7,10}\b", "HASH"),
    (r"-[bcdfghj-np-tv-z24-9]{5}\b", "-RANDOM"),
];
const UNCOMPARED: [&str; 4] =
    ["managedFields", "resourceVersion", "generation", "endpoints.kubernetes.io/last-change-trigger-time"];
const REAL_RUNS: usize = 3;

struct Side<'a> {
    api: &'a KubeApi,
    namespace: &'a str,
}

impl Drop for Side<'_> {
    fn drop(&mut self) {
        // A panic here would hide the test's own.
        let _ = self.api.request(&format!("DELETE /api/v1/nodes/{}", self.namespace)).send();
    }
}

impl<'a> Side<'a> {
    /// With a node that is named as the namespace, since the real collector deletes a pod whose node is missing.
    fn play(api: &'a KubeApi, namespace: &'a str, scenario: fn(&Side<'_>)) -> Self {
        api.ok("POST /api/v1/nodes", json!({"metadata": {"name": namespace}}));
        let side = Self { api, namespace };
        scenario(&side);
        side
    }

    fn path(&self, plural: &str) -> String {
        let found = COLLECTIONS.iter().find_map(|entry| entry.strip_suffix(plural)?.strip_suffix(' '));
        format!("/{}/namespaces/{}/{plural}", found.unwrap_or("api/v1"), self.namespace)
    }

    fn create(&self, plural: &str, object: Value) {
        self.api.ok(&format!("POST {}", self.path(plural)), object);
    }

    /// With pods that no scheduler takes.
    fn create_workload(&self, plural: &str, name: &str, mut spec: Value) {
        json_patch::merge(&mut spec, &json!({"template": {"spec": {"schedulerName": "nobody"}}}));
        let mut object = workload(name, spec);
        object["metadata"]["labels"] = json!({"own": "label"});
        self.create(plural, object);
    }

    fn patch(&self, plural: &str, name: &str, change: Value) {
        self.api.ok(&format!("MERGE {}/{name}", self.path(plural)), change);
    }

    /// Does the kubelet's part for the one waiting pod whose name begins so.
    fn report(&self, prefix: &str, status: Value) {
        let is_it = |(name, pod): &(&String, &Value)| name.starts_with(prefix) && pod["status"]["phase"] == "Pending";
        let pods = self.api.until(&self.path("pods"), |pods| pods.iter().any(|pod| is_it(&pod)));
        self.patch("pods", &format!("{}/status", pods.iter().find(is_it).unwrap().0), status);
    }

    fn until(&self, plural: &str, name: &str, field: &str, wanted: i64) {
        self.api.until_one(&self.path(plural), name, |object| object["status"][field] == wanted);
    }

    /// A line for each value in each object, and for each event's reason.
    fn facts(&self) -> BTreeSet<String> {
        let mut facts = BTreeSet::new();
        for plural in COLLECTIONS.map(|entry| entry.split_once(' ').unwrap().1) {
            for object in self.api.get(&self.path(plural))["items"].as_array().unwrap() {
                let (subject, name) = (&object["involvedObject"], &object["metadata"]["name"]);
                match plural {
                    "events" => {
                        facts.insert(format!("{} {} {}", subject["name"], object["type"], object["reason"]));
                    }
                    _ => flatten(format!("{plural} {name} "), object, &mut facts),
                }
            }
        }
        let varying = VARYING.map(|(pattern, word)| (Regex::new(pattern).unwrap(), word));
        let mask =
            |fact| varying.iter().fold(fact, |fact: String, (it, word)| it.replace_all(&fact, *word).into_owned());
        facts.into_iter().map(|fact| mask(fact.replace(self.namespace, "NAMESPACE"))).collect()
    }
}

fn flatten(place: String, value: &Value, facts: &mut BTreeSet<String>) {
    match value {
        Value::Object(members) => {
            for (name, member) in members.iter().filter(|(name, _)| !UNCOMPARED.contains(&name.as_str())) {
                flatten(format!("{place}/{name}"), member, facts);
            }
        }
        Value::Array(items) => {
            items.iter().for_each(|it| flatten(format!("{place}[{}]", it["type"].as_str().unwrap_or("")), it, facts));
        }
        Value::Null => {}
        _ => facts.extend([format!("{place} = {value}")]),
    }
}

/// Ours run once. The real ones read stale caches, which now and then costs them a write and adds a warning, so ours
/// must match one of their outcomes.
fn compare(scenario: fn(&Side<'_>)) {
    let first = Pair::new();
    let ours = Side::play(&first.ours, &first.namespace, scenario);
    let matches_another_run = |_| {
        let pair = Pair::new();
        agree(&ours, &Side::play(&pair.real, &pair.namespace, scenario))
    };
    assert!((0..REAL_RUNS).any(matches_another_run), "the differences are above");
}

fn agree(ours: &Side<'_>, real: &Side<'_>) -> bool {
    // Nothing says when the real controllers have finished.
    let deadline = Instant::now() + Duration::from_secs(20);
    loop {
        let (ours, real) = (ours.facts(), real.facts());
        if ours == real {
            println!("{} facts agree", ours.len());
            return true;
        }
        if Instant::now() > deadline {
            let (extra, missing) = (Vec::from_iter(ours.difference(&real)), Vec::from_iter(real.difference(&ours)));
            println!("only ours: {extra:#?}\nonly the real: {missing:#?}");
            return false;
        }
        std::thread::sleep(Duration::from_millis(500));
    }
}

fn ready(host: u8) -> Value {
    let (conditions, ip) = (json!([{"type": "Ready", "status": "True"}]), format!("10.1.0.{host}"));
    json!({"status": {"phase": "Running", "conditions": conditions, "podIP": ip, "podIPs": [{"ip": ip}]}})
}

#[test]
#[ignore = "needs the labs"]
fn workloads_come_out_as_the_real_controllers_make_them() {
    compare(|side| {
        side.create_workload("deployments", "web", json!({"replicas": 2}));
        // Alike, since either may be the first to go.
        (0..2).for_each(|_| side.report("web-", ready(1)));
        side.until("deployments", "web", "availableReplicas", 2);
        side.patch("deployments", "web", json!({"spec": {"template": {"metadata": {"labels": {"new": "yes"}}}}}));
        // The real controller may not see the first new pod as progress. It cannot miss a whole step.
        side.report("web-", ready(2));
        side.until("deployments", "web", "updatedReplicas", 2);
        side.create_workload("replicationcontrollers", "old", json!({"selector": {"matchLabels": null, "app": "old"}}));
        side.create_workload("daemonsets", "agent", json!({"template": {"spec": {"nodeSelector": {"no": "where"}}}}));

        let claims = json!([claim("data", "1Gi", json!({}))]);
        side.create_workload(
            "statefulsets",
            "db",
            json!({"replicas": 3, "serviceName": "db", "volumeClaimTemplates": claims,
            "persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete"},
            "template": {"spec": {"nodeName": side.namespace}}}),
        );
        side.report("db-0", ready(3));
        // A real quota refuses pods until it has been counted, so all are made before it.
        side.until("statefulsets", "db", "replicas", 2);
        side.until("replicationcontrollers", "old", "replicas", 1);
        let spec = json!({"publishNotReadyAddresses": true, "clusterIP": "None", "selector": {"app": "db"},
            "ports": [{"name": "sql", "port": 5432}]});
        side.create("services", json!({"metadata": {"name": "db", "labels": {"a": "b"}}, "spec": spec}));
        let spec = json!({"maxUnavailable": 1, "selector": {"matchLabels": {"app": "db"}}});
        side.create("poddisruptionbudgets", json!({"metadata": {"name": "db"}, "spec": spec}));
        let hard = json!({"pods": "20", "requests.storage": "9Gi", "services": "4", "count/deployments.apps": "2"});
        side.create("resourcequotas", json!({"metadata": {"name": "all"}, "spec": {"hard": hard}}));
    });
}

#[test]
#[ignore = "needs the labs"]
fn jobs_come_out_as_the_real_controller_makes_them() {
    compare(|side| {
        let job = |name, mut spec: Value| {
            json_patch::merge(&mut spec, &json!({"template": {"spec": {"restartPolicy": "Never"}}}));
            spec["selector"] = Value::Null;
            side.create_workload("jobs", name, spec);
        };
        let indexed =
            |field: &str, value| json!({"completionMode": "Indexed", "completions": 2, "parallelism": 2, field: value});
        let rule = json!({"action": "FailJob", "onExitCodes": {"operator": "In", "values": [42]}});
        job("done", json!({}));
        job("held", json!({"suspend": true}));
        job("spent", json!({"backoffLimit": 0}));
        job("fatal", json!({"podFailurePolicy": {"rules": [rule]}}));
        job("each", indexed("backoffLimitPerIndex", json!(0)));
        job("lead", indexed("successPolicy", json!({"rules": [{"succeededIndexes": "0"}]})));
        side.until("jobs", "lead", "active", 2);
        for (pod, code) in [("done", 0), ("spent", 1), ("fatal", 42), ("each-0", 0), ("each-1", 1), ("lead-0", 0)] {
            side.report(pod, exited(code));
        }
    });
}
