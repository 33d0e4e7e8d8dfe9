use serde_json::{Value, json};

use super::{Cluster, PODS, ZONE, asking, merged, workload};
use crate::support::Run;

const APPS: &str = "/apis/apps/v1/namespaces/default";

impl Cluster {
    fn plan(&self, objects: &[Value], flags: &str) -> Run {
        self.sandbox.write("plan.json", json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string());
        self.sandbox.cairn(&format!("plan {} {flags}", if objects.is_empty() { "" } else { "-f plan.json" }))
    }

    /// Each pod as `name@node`, with the exit code checked against them.
    #[track_caller]
    fn landings(&self, objects: &[Value], flags: &str) -> String {
        let run = self.plan(objects, &format!("{flags} -o json"));
        let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
        let pods = report["pods"].as_array().unwrap();
        assert_eq!(run.code, Some(pods.iter().any(|pod| pod["node"].is_null()).into()), "{run:?}");
        let landing =
            |pod: &Value| format!("{}@{}", pod["name"].as_str().unwrap(), pod["node"].as_str().unwrap_or("-"));
        pods.iter().map(landing).collect::<Vec<_>>().join(" ")
    }
}

fn object(api_version: &str, kind: &str, name: &str, rest: Value) -> Value {
    merged(json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}}), rest)
}

#[test]
fn a_plan_writes_nothing_and_comes_true() {
    let cluster = Cluster::new("");
    cluster.node("a", "4", json!({}));
    cluster.node("b", "2", json!({}));
    let web = [workload("Deployment", "web", Some(5), asking("1200m", json!({})))];
    assert_eq!(cluster.landings(&web, ""), "web-0@a web-1@b web-2@a web-3@a web-4@-");
    let run = cluster.plan(&web, "");
    for phrase in
        ["No node for 1 pod of deployment/web: 0/3 nodes", "lower the CPU request to 800m. One more then fits b."]
    {
        assert!(run.stdout.contains(phrase), "{}", run.stdout);
    }
    run.fails("1 of 5 pods would not fit");
    assert_eq!(cluster.api.get(PODS)["items"], json!([]));

    cluster.sandbox.cairn("apply -f plan.json").ok();
    assert_eq!(cluster.spread(4), ["a", "a", "a", "b"]);
    let three = [workload("Deployment", "web", Some(3), asking("1900m", json!({})))];
    assert_eq!(cluster.landings(&three, ""), "web-0@a web-1@b web-2@a");
    let report = cluster.plan(&three, "-o json").json();
    assert!(report["notes"].to_string().contains("would stall"), "{report}");
    assert_eq!(report["nodes"][0]["free"], json!({"cpu": "200m", "memory": "8Gi", "pods": "108"}));
}

#[test]
fn every_kind_of_workload_is_expanded() {
    let cluster = Cluster::new("");
    cluster.node("a", "64", json!({"metadata": {"labels": {"pool": "x"}}}));
    cluster.node("b", "1", json!({"metadata": {"labels": {"pool": "x"}}, "spec": {"unschedulable": true}}));
    let (spec, template) =
        (asking("1", json!({})), json!({"metadata": {"labels": {"a": "b"}}, "spec": asking("1", json!({}))}));
    let job = json!({"parallelism": 5, "completions": 2, "template": template});
    let objects = [
        workload("ReplicaSet", "set", None, spec.clone()),
        workload("Deployment", "none", Some(0), spec.clone()),
        merged(workload("StatefulSet", "db", Some(2), spec.clone()), json!({"spec": {"ordinals": {"start": 5}}})),
        workload("DaemonSet", "agent", None, asking("1", json!({"nodeSelector": {"pool": "x"}}))),
        object("batch/v1", "Job", "job", json!({"spec": job})),
        object("batch/v1", "CronJob", "cron", json!({"spec": {"jobTemplate": {"spec": {"template": template}}}})),
        object("v1", "ReplicationController", "old", json!({"spec": {"template": template}})),
        object("v1", "Pod", "bare", json!({"spec": spec})),
        object("v1", "ConfigMap", "settings", json!({})),
        object("example.com/v1", "Database", "custom", json!({})),
    ];
    let expected = "set-0@a db-5@a db-6@a agent-a@a agent-b@b job-0@a job-1@a cron-0@a old-0@a bare@a";
    assert_eq!(cluster.landings(&objects, ""), expected);
    assert!(cluster.plan(&objects, "").ok().contains("Database of example.com/v1"));
}

#[test]
fn pods_get_what_a_server_would_give_them() {
    let cluster = Cluster::new("");
    cluster.node("a", "2", json!({}));
    let pod = |spec: Value| object("v1", "Pod", "p", json!({"spec": spec}));
    let with =
        |resources: Value| pod(json!({"containers": [{"name": "app", "image": "app:1", "resources": resources}]}));
    let range = object(
        "v1",
        "LimitRange",
        "range",
        json!({"spec": {"limits": [{"type": "Container", "default": {"cpu": 3}}]}}),
    );
    let runtime = object(
        "node.k8s.io/v1",
        "RuntimeClass",
        "vm",
        json!({"handler": "vm", "overhead": {"podFixed": {"cpu": 1.5}}}),
    );
    for (objects, expected) in [
        (vec![with(json!({}))], "p@a"),
        (vec![with(json!({"limits": {"cpu": 3}}))], "p@-"),
        (vec![with(json!({"requests": {"cpu": "-1"}}))], "p@-"),
        (vec![with(json!({"requests": {"cpu": -1}}))], "p@-"),
        (vec![with(json!({})), range], "p@-"),
        (vec![pod(asking("1", json!({"runtimeClassName": "vm"}))), runtime], "p@-"),
        (vec![pod(asking("1", json!({"priorityClassName": "absent"})))], "p@-"),
    ] {
        assert_eq!(cluster.landings(&objects, ""), expected, "{objects:?}");
    }

    cluster.pod("old", json!({}), asking("2", json!({})));
    cluster.bound("old");
    let class = object("scheduling.k8s.io/v1", "PriorityClass", "high", json!({"value": 10}));
    let report = cluster.plan(&[pod(asking("1", json!({"priorityClassName": "high"}))), class], "-o json").json();
    assert_eq!(report["preempted"], json!([{"namespace": "default", "name": "old", "node": "a", "by": "default/p"}]));

    cluster.plan(&[with(json!({"request": {}}))], "").fails(r#"did you mean "requests"?"#);
    cluster
        .plan(&[workload("Deployment", "web", Some(2_000_000_000), asking("1", json!({})))], "")
        .fails("more than 150000");
    cluster.plan(&[], "").misuse("nothing to plan");
    for (api_version, kind) in [("apps/v1", "Deploymnt"), ("extensions/v1beta1", "Deployment"), ("v1", "Job")] {
        cluster.plan(&[object(api_version, kind, "web", json!({}))], "").fails("there is no kind");
    }
}

#[test]
fn a_quota_refuses_the_pods_that_the_server_would_refuse() {
    let cluster = Cluster::new("");
    ["a", "b"].into_iter().for_each(|name| cluster.node(name, "64", json!({"metadata": {"labels": {"pool": name}}})));
    let quota = |spec: Value| object("v1", "ResourceQuota", "team", json!({"spec": spec}));
    let web =
        |replicas| workload("Deployment", "web", Some(replicas), asking("1", json!({"nodeSelector": {"pool": "a"}})));
    cluster.pod("other", json!({}), asking("1", json!({"nodeName": "a"})));
    let limits = json!({"limits": [{"type": "Container", "default": {"cpu": 2}}]});
    let range = object("v1", "LimitRange", "range", json!({"spec": limits}));
    for (objects, expected) in [
        (vec![quota(json!({"hard": {"pods": 2}})), web(2)], "web-0@a web-1@-"),
        (vec![quota(json!({"hard": {"pods": 0}, "scopes": ["BestEffort"]})), web(1)], "web-0@a"),
        (vec![quota(json!({"hard": {"limits.cpu": 3}})), web(1)], "web-0@-"),
        (vec![quota(json!({"hard": {"limits.cpu": 3}})), range, web(2)], "web-0@a web-1@-"),
        (
            vec![merged(quota(json!({"hard": {"pods": 0}})), json!({"metadata": {"namespace": "far"}})), web(1)],
            "web-0@a",
        ),
    ] {
        assert_eq!(cluster.landings(&objects, ""), expected, "{objects:?}");
    }

    cluster.create("/api/v1/namespaces/default/resourcequotas", quota(json!({"hard": {"cpu": "3", "secrets": "1"}})));
    assert_eq!(cluster.landings(&[web(3)], ""), "web-0@a web-1@a web-2@-");
    let report: Value = serde_json::from_str(&cluster.plan(&[web(3)], "-o json").stdout).unwrap();
    assert_eq!(report["notConsidered"], json!(["secrets in the quota default/team"]));
    cluster.sandbox.cairn("apply -f plan.json").ok();
    let failure = |web: &Value| {
        let mut conditions = web["status"]["conditions"].as_array()?.iter();
        Some(
            conditions.find(|it| it["type"] == "ReplicaFailure")?["message"]
                .as_str()?
                .split_once("forbidden: ")?
                .1
                .to_owned(),
        )
    };
    let refused = cluster.api.until_one(&format!("{APPS}/deployments"), "web", |web| failure(web).is_some());
    assert_eq!(report["pods"][2]["message"], failure(&refused).unwrap());

    assert_eq!(cluster.spread(3), ["a", "a", "a"]);
    let again = cluster.plan(&[web(2)], "-o json").json();
    assert!(again["notes"].to_string().contains("a quota allows no new pod"), "{again}");
    // What moves is counted already.
    let moved = cluster.plan(&[], "--without-node a -o json").stdout;
    assert!(moved.contains("\"from\"") && !moved.contains("exceeded quota"), "{moved}");
}

#[test]
fn a_pod_that_names_its_node_meets_only_the_kubelet() {
    let cluster = Cluster::new("");
    let taint = |effect: &str| json!({"spec": {"unschedulable": true, "taints": [{"key": "k", "effect": effect}]}});
    cluster.node("a", "2", taint("NoSchedule"));
    cluster.node("b", "2", taint("NoExecute"));
    let on = |node: &str| [workload("Deployment", "web", Some(2), asking("2", json!({"nodeName": node})))];
    assert_eq!(cluster.landings(&on("a"), ""), "web-0@a web-1@-");
    assert_eq!(cluster.landings(&on("b"), ""), "web-0@- web-1@-");
}

#[test]
fn claims_and_affinity_within_the_files_count() {
    let cluster = Cluster::new("");
    [("a", "one"), ("b", "two")].into_iter().for_each(|(name, zone)| cluster.zoned(name, "8", zone));
    let term = json!({"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["two"]}]});
    let volume = json!({"spec": {"accessModes": ["ReadWriteOnce"], "storageClassName": "manual",
        "capacity": {"storage": "5Gi"},
        "local": {"path": "/data"}, "nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}});
    let claim = json!({"metadata": {"name": "data"},
        "spec": {"accessModes": ["ReadWriteOnce"], "storageClassName": "manual",
            "resources": {"requests": {"storage": "1Gi"}}}});
    let near = json!([{"labelSelector": {"matchLabels": {"app": "db"}}, "topologyKey": ZONE}]);
    let near = json!({"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": near}}});
    let objects = [
        workload("Deployment", "web", Some(1), asking("1", near)),
        merged(
            workload("StatefulSet", "db", Some(2), asking("1", json!({}))),
            json!({"spec": {"volumeClaimTemplates": [claim]}}),
        ),
        object("v1", "PersistentVolume", "disk", volume),
    ];
    assert_eq!(cluster.landings(&objects, ""), "web-0@b db-0@b db-1@-");
}

#[test]
fn nodes_can_be_lost_and_gained() {
    let cluster = Cluster::new("");
    ["a", "b"].into_iter().for_each(|name| cluster.node(name, "3", json!({"metadata": {"labels": {"pool": "x"}}})));
    cluster.create(
        &format!("{APPS}/daemonsets"),
        workload("DaemonSet", "agent", None, asking("1", json!({"nodeSelector": {"pool": "x"}}))),
    );
    cluster.spread(2);
    for (name, cpu, node) in [("left", "2", "a"), ("right", "1", "b")] {
        cluster.pod(name, json!({}), asking(cpu, json!({"nodeName": node})));
    }
    cluster.pod("waiting", json!({}), asking("2", json!({})));

    assert_eq!(cluster.landings(&[], "--without-node a"), "left@-");
    assert_eq!(cluster.landings(&[], "--add-node b"), "agent-new-node-1@new-node-1 waiting@new-node-1");
    assert_eq!(cluster.landings(&[], "--add-node cpu=1,memory=1Gi,name=tiny"), "waiting@-");
    assert_eq!(
        cluster.landings(&[], "--without-node a --add-node cpu=2,memory=1Gi,count=2"),
        "left@new-node-1 waiting@new-node-2"
    );
    cluster.plan(&[], "--without-node z").fails(r#"there is no node "z""#);
    cluster.plan(&[], "--add-node cpu=2").misuse("give cpu and memory");
    cluster.plan(&[], "--add-node cpu=-1,memory=1Gi").misuse("cpu must not be negative");
}
