//! `cairn why` judges each case, and then the real scheduler does.
//!
//! `ORACLE_CASES=500` runs the whole, and `ORACLE_FIRST` sets the first seed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::RealScheduler;
use super::cases::{Case, PRIORITIES, generate, other_namespace};
use crate::support::kube_api::KubeApi;
use crate::support::{Sandbox, lab};

const QUICK_CASES: u64 = 40;
const GLOBAL: [&str; 5] = [
    "/api/v1/nodes",
    "/api/v1/persistentvolumes",
    "/apis/scheduling.k8s.io/v1/priorityclasses",
    "/apis/storage.k8s.io/v1/storageclasses",
    "/apis/node.k8s.io/v1/runtimeclasses",
];
const FILTERS: [&str; 8] = [
    "NodeUnschedulable",
    "TaintToleration",
    "NodeAffinity",
    "NodePorts",
    "NodeResourcesFit",
    "VolumeBinding",
    "PodTopologySpread",
    "InterPodAffinity",
];
const SCORERS: [&str; 7] = [
    "TaintToleration",
    "NodeAffinity",
    "NodeResourcesFit",
    "PodTopologySpread",
    "InterPodAffinity",
    "NodeResourcesBalancedAllocation",
    "ImageLocality",
];

/// The lab's own scheduler serves the default profile, and a second one reads these from the same file as we do.
fn profiles() -> Value {
    let resources = json!([{"name": "cpu", "weight": 3}, {"name": "memory"}, {"name": "example.com/gpu", "weight": 2}]);
    let shape =
        json!([{"utilization": 10, "score": 0}, {"utilization": 60, "score": 10}, {"utilization": 95, "score": 3}]);
    let fit = |strategy: Value| json!({"name": "NodeResourcesFit", "args": {"scoringStrategy": strategy}});
    let by_zone =
        json!({"maxSkew": 2, "topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "DoNotSchedule"});
    json!([
        {"schedulerName": "most",
            "plugins": {"score": {"enabled": [{"name": "NodeResourcesFit", "weight": 5}],
                "disabled": [{"name": "ImageLocality"}]}},
            "pluginConfig": [fit(json!({"type": "MostAllocated", "resources": resources})),
                {"name": "InterPodAffinity", "args": {"hardPodAffinityWeight": 40}}]},
        {"schedulerName": "ratio", "plugins": {"multiPoint": {"enabled": [{"name": "NodeResourcesFit", "weight": 4}]}},
            "pluginConfig": [
                fit(json!({"type": "RequestedToCapacityRatio", "resources": resources,
                    "requestedToCapacityRatio": {"shape": shape}})),
                {"name": "PodTopologySpread", "args": {"defaultingType": "List", "defaultConstraints": [by_zone]}},
                {"name": "NodeResourcesBalancedAllocation",
                    "args": {"resources": [{"name": "cpu"}, {"name": "memory"}, {"name": "ephemeral-storage"}]}}]},
    ])
}

struct Oracle {
    sandbox: Sandbox,
    api: KubeApi,
    run: String,
    /// How often each kind of thing came up.
    seen: BTreeMap<String, usize>,
}

#[test]
#[ignore = "needs the kubernetes lab"]
fn the_real_scheduler_agrees_on_random_clusters() {
    let setting = |name, default| std::env::var(name).map_or(default, |number| number.parse().unwrap());
    let (first, cases) = (setting("ORACLE_FIRST", 0), setting("ORACLE_CASES", QUICK_CASES));
    let mut oracle = Oracle::new();
    let _second = RealScheduler::start(
        &oracle.sandbox,
        json!({"profiles": profiles(), "leaderElection": {"leaderElect": false}}),
    );
    let mut disagreements = 0;
    for seed in first..first + cases {
        if let Err(difference) = oracle.compare(&generate(&oracle.run, seed)) {
            eprintln!("seed {seed}: {difference}");
            disagreements += 1;
        }
        oracle.clear();
    }
    eprintln!("{cases} cases, {disagreements} disagreements: {:#?}", oracle.seen);
    assert_eq!(disagreements, 0);

    let seen = |what: &str| oracle.seen.get(what).copied().unwrap_or(0) as u64;
    if cases >= QUICK_CASES {
        assert!(seen("fits") * 3 > cases && seen("fits nowhere") * 10 > cases && seen("preempts") * 25 > cases);
        assert!(seen("one best of several") * 2 > seen("fits") && seen("tied") * 5 < seen("fits"));
        FILTERS.iter().for_each(|plugin| assert!(seen(&format!("refused by {plugin}")) > 0, "{plugin}"));
        SCORERS.iter().for_each(|plugin| assert!(seen(&format!("told apart by {plugin}")) > 0, "{plugin}"));
    }
}

impl Oracle {
    fn new() -> Self {
        let mut sandbox = Sandbox::new();
        sandbox.use_kubernetes_lab();
        let oracle = Self { api: KubeApi::lab(&sandbox), sandbox, run: lab::unique("oracle"), seen: BTreeMap::new() };
        let (api, run) = (&oracle.api, &oracle.run);
        for (name, label) in [(run.clone(), "first"), (other_namespace(run), "other")] {
            api.ok("POST /api/v1/namespaces", json!({"metadata": {"name": name, "labels": {"oracle": label}}}));
            api.until_one(&format!("/api/v1/namespaces/{name}/serviceaccounts"), "default", |_| true);
        }
        let create = |path: &str, name: &str, mut object: Value| {
            object["metadata"] = json!({"name": name, "labels": {"oracle": run}});
            api.ok(&format!("POST {path}"), object);
        };
        (0..=PRIORITIES)
            .for_each(|rank| create(GLOBAL[2], &format!("{run}-{rank}"), json!({"value": rank * rank * 10})));
        create(
            GLOBAL[3],
            run,
            json!({"provisioner": "kubernetes.io/no-provisioner", "volumeBindingMode": "WaitForFirstConsumer"}),
        );
        create(
            GLOBAL[4],
            run,
            json!({"handler": "heavy", "overhead": {"podFixed": {"cpu": "700m", "memory": "300Mi"}}}),
        );
        oracle
    }

    fn note(&mut self, what: impl Into<String>) {
        *self.seen.entry(what.into()).or_default() += 1;
    }

    fn build(&self, case: &Case) -> Value {
        for (path, object) in &case.storage {
            let made = self.api.ok(&format!("POST {path}"), object.clone());
            let phase = match (&made["kind"], &made["spec"]["volumeName"]) {
                (kind, _) if kind == "PersistentVolume" => "Available",
                (_, Value::Null) => "Pending",
                _ => "Bound",
            };
            self.api.until_one(path, made["metadata"]["name"].as_str().unwrap(), |now| now["status"]["phase"] == phase);
        }
        case.cluster.iter().for_each(|(path, object)| drop(self.api.ok(&format!("POST {path}"), object.clone())));
        self.api.ok(&format!("POST /api/v1/namespaces/{}/pods", self.run), case.pod.clone())
    }

    fn compare(&mut self, case: &Case) -> Result<(), String> {
        let (pod, pods) = (self.build(case), format!("/api/v1/namespaces/{}/pods", self.run));
        let (name, version) =
            (pod["metadata"]["name"].as_str().unwrap(), pod["metadata"]["resourceVersion"].as_str().unwrap());
        let config =
            if pod["spec"]["schedulerName"] == "default-scheduler" { "" } else { "--scheduler-config scheduler.yaml" };
        let ours = self.sandbox.cairn(&format!("why pod/{name} -n {} -o json {config}", self.run)).json();
        self.note_plugins(ours["nodes"].as_array().unwrap());

        let changes = self.api.watch(&pods, &format!("resourceVersion={version}&fieldSelector=metadata.name%3D{name}"));
        self.api.ok(&format!("MERGE {pods}/{name}"), json!({"spec": {"schedulingGates": null}}));
        let is_decided = |pod: &Value| pod["status"]["conditions"][0]["reason"] != "SchedulingGated";
        let theirs = changes.map(|mut event| event["object"].take()).find(is_decided).ok_or("it was never decided")?;
        let outcome = match theirs["spec"]["nodeName"].as_str() {
            Some(node) => self.compare_choice(&ours, node),
            None => self.compare_failure(&ours, &theirs["status"]),
        };
        outcome.map_err(|difference| format!("{difference}\n  pod: {}\n  ours: {ours}", case.pod))
    }

    fn note_plugins(&mut self, nodes: &[Value]) {
        for plugin in FILTERS {
            if nodes.iter().flat_map(|node| node["failures"].as_array().unwrap()).any(|each| each["plugin"] == plugin) {
                self.note(format!("refused by {plugin}"));
            }
        }
        for plugin in SCORERS {
            if nodes.iter().filter_map(|node| node["scores"][plugin].as_i64()).collect::<BTreeSet<_>>().len() > 1 {
                self.note(format!("told apart by {plugin}"));
            }
        }
    }

    fn compare_choice(&mut self, ours: &Value, chosen: &str) -> Result<(), String> {
        let fitting: Vec<_> = ours["nodes"].as_array().unwrap().iter().filter(|node| node["fits"] == true).collect();
        let top = fitting.iter().map(|node| node["score"].as_i64()).max().flatten();
        let best: Vec<_> = fitting.iter().filter(|node| node["score"].as_i64() == top).collect();
        self.note("fits");
        self.note(match (fitting.len(), best.len()) {
            (1, _) => "only one fits",
            (_, 1) => "one best of several",
            _ => "tied",
        });
        if best.iter().any(|node| node["name"] == chosen) { Ok(()) } else { Err(format!("it chose {chosen}")) }
    }

    fn compare_failure(&mut self, ours: &Value, status: &Value) -> Result<(), String> {
        let (said, own) = (status["conditions"][0]["message"].as_str().unwrap_or_default(), &ours["message"]);
        // After a refusal at PreFilter, upstream's device plugin fails, and its error takes preemption's place.
        let is_same = match said.strip_suffix(" not found") {
            Some(counts) => own.as_str().is_some_and(|own| own.starts_with(counts)),
            None => *own == *said,
        };
        if !is_same {
            return Err(format!("it said {said:?}"));
        }
        let choices = ours["preemptions"].as_array().unwrap();
        let Some(node) = status["nominatedNodeName"].as_str() else {
            self.note("fits nowhere");
            return if choices.is_empty() { Ok(()) } else { Err("it preempted nothing".to_owned()) };
        };
        self.note("preempts");
        let choice = choices.iter().find(|choice| choice["node"] == node).ok_or(format!("it preempted on {node}"))?;
        let name = |victim: &Value| victim.as_str().unwrap().split_once('/').unwrap().1.to_owned();
        let expected: BTreeSet<_> = choice["victims"].as_array().unwrap().iter().map(name).collect();
        let leaving = |pods: &BTreeMap<String, Value>| -> BTreeSet<_> {
            let on_node = pods.iter().filter(|(_, pod)| pod["spec"]["nodeName"] == node);
            on_node
                .filter(|(_, pod)| pod["metadata"]["deletionTimestamp"].is_string())
                .map(|(name, _)| name.clone())
                .collect()
        };
        let victims = leaving(&self.api.until("/api/v1/pods", |pods| leaving(pods).len() >= expected.len()));
        if victims == expected { Ok(()) } else { Err(format!("its victims were {victims:?}")) }
    }

    fn clear(&self) {
        let (run, other) = (&self.run, other_namespace(&self.run));
        for path in [
            format!("/api/v1/namespaces/{run}/pods?gracePeriodSeconds=0"),
            format!("/api/v1/namespaces/{other}/pods?gracePeriodSeconds=0"),
            format!("/api/v1/namespaces/{run}/services"),
            format!("/api/v1/namespaces/{run}/persistentvolumeclaims"),
            format!("/apis/policy/v1/namespaces/{run}/poddisruptionbudgets"),
            format!("{}?labelSelector=oracle%3D{run}", GLOBAL[0]),
            format!("{}?labelSelector=oracle%3D{run}", GLOBAL[1]),
        ] {
            self.api.send(&format!("DELETE {path}"), &Value::Null);
        }
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        self.clear();
        let labelled = GLOBAL.map(|path| format!("{path}?labelSelector=oracle%3D{}", self.run));
        let namespaces =
            [self.run.clone(), other_namespace(&self.run)].map(|name| format!("/api/v1/namespaces/{name}"));
        for path in labelled.into_iter().chain(namespaces) {
            self.api.send(&format!("DELETE {path}"), &Value::Null);
        }
    }
}
