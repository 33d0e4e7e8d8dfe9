use serde_json::{Value, json};

use crate::support::Sandbox;

/// A pod in each zone, while there are nodes for that.
const WEB: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: nginx}]
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule,
         nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: web}}}
";

fn three_zones(flags: &str) -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.write("web.yaml", WEB);
    sandbox.up(&format!("{flags} --nodes 3 --zones a,b,c -f web.yaml"));
    sandbox
}

/// Each pod as `NODE:STATE`, sorted.
fn pods(sandbox: &Sandbox) -> String {
    let describe = |pod: &Value| {
        let is_ready = |condition: &Value| condition["type"] == "Ready" && condition["status"] == "True";
        let state = match pod["status"]["conditions"].as_array().into_iter().flatten().any(is_ready) {
            _ if pod["metadata"]["deletionTimestamp"].is_string() => "terminating",
            true => "ready",
            false => "unready",
        };
        format!("{}:{state}", pod["spec"]["nodeName"].as_str().unwrap_or("none"))
    };
    let all = sandbox.cairn("get pods -o json").json();
    let mut all: Vec<_> = all["items"].as_array().unwrap().iter().map(describe).collect();
    all.sort();
    all.join(" ")
}

fn after(sandbox: &Sandbox, command: &str) -> String {
    sandbox.cairn(command).ok();
    pods(sandbox)
}

fn nodes(sandbox: &Sandbox) -> String {
    let shape = r#"map("\(.name):\(.zone):\(.ready)") | join(" ")"#;
    sandbox.cairn_args(&["local", "node", "list", "--jq", shape]).ok().trim().to_owned()
}

#[test]
fn a_failed_nodes_pods_move_and_healthy_nodes_stay_ready() {
    let sandbox = three_zones("--ephemeral");
    let spread = "local:ready node-2:ready node-3:ready";
    assert_eq!([pods(&sandbox), after(&sandbox, "local clock advance 30d")], [spread, spread]);
    assert_eq!(sandbox.cairn("get events -A --field-selector reason=NodeNotReady -o name").ok(), "");

    let cut_off = "local:ready node-2:unready node-3:ready";
    assert_eq!(after(&sandbox, "local node fail node-2"), cut_off);
    assert_eq!(after(&sandbox, "local clock advance 3m"), cut_off);
    assert_eq!(nodes(&sandbox), "local:a:true node-2:b:false node-3:c:true");
    assert_eq!(after(&sandbox, "local node recover node-2"), spread);

    sandbox.cairn("local node fail local node-2").ok();
    let moved = "node-3:ready node-3:ready node-3:ready";
    assert_eq!(after(&sandbox, "local clock advance 5m"), format!("local:terminating node-2:terminating {moved}"));
    assert_eq!(sandbox.cairn("get nodes.metrics.k8s.io --jq .items[].metadata.name").ok(), "node-3\n");
    assert_eq!(after(&sandbox, "local node recover local"), format!("node-2:terminating {moved}"));
    assert_eq!(after(&sandbox, "local node remove node-2 node-3"), "local:ready local:ready local:ready");
    assert_eq!(sandbox.cairn("get leases -n kube-node-lease --jq .items[].metadata.name").ok(), "local\n");
}

#[test]
fn pods_are_placed_by_a_nodes_size_labels_and_taints() {
    let sandbox = Sandbox::with_plane();
    assert_eq!(nodes(&sandbox), "local:null:true");
    let flags = "--cpu 1500m --memory 4Gi --pods 9 --resource example.com/gpu=1 --zone z --label pool=gpu";
    let added = sandbox.cairn(&format!("local node add {flags} --taint gpu=yes:NoSchedule -o json")).json();
    let capacity =
        json!({"cpu": "1500m", "memory": "4Gi", "pods": "9", "example.com/gpu": "1", "ephemeral-storage": "500Gi"});
    assert_eq!(
        (&added[0]["name"], &added[0]["zone"], &added[0]["capacity"]),
        (&json!("node-2"), &json!("z"), &capacity)
    );

    let tolerant = json!([{"key": "gpu", "value": "yes"}]);
    for (name, limits, tolerations) in [
        ("intolerant", json!({}), json!([])),
        ("large", json!({"cpu": "2"}), tolerant.clone()),
        ("fitting", json!({"example.com/gpu": "1"}), tolerant),
    ] {
        let spec = json!({"nodeSelector": {"pool": "gpu"}, "tolerations": tolerations,
            "containers": [{"name": "main", "image": "nginx", "resources": {"limits": limits}}]});
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec});
        sandbox.cairn_with_stdin("create -f -", pod.to_string()).ok();
    }
    assert_eq!(after(&sandbox, "local settle"), "node-2:ready none:unready none:unready");
    sandbox.cairn("logs fitting").ok();
    assert_eq!(after(&sandbox, "local node add big --label pool=gpu"), "big:ready big:ready node-2:ready");
}

#[test]
fn a_restart_and_a_snapshot_keep_failures_and_removals_and_a_reset_does_not() {
    let mut sandbox = three_zones("");
    sandbox.bash("cairn local node remove node-3; cairn local node fail local; cairn local snapshot save cut").ok();
    let before = (nodes(&sandbox), pods(&sandbox));
    assert_eq!(before.0, "local:a:false node-2:b:true");
    sandbox.cairn("local down").ok();
    sandbox.up("--nodes 3 --zones a,b,c");
    sandbox.cairn("local settle").ok();
    assert_eq!((nodes(&sandbox), pods(&sandbox)), before);

    sandbox.cairn("local reset").ok();
    assert_eq!(nodes(&sandbox), "local:a:true node-2:b:true node-3:c:true");
    sandbox.bash("cairn local snapshot restore cut; cairn local settle").ok();
    assert_eq!((nodes(&sandbox), pods(&sandbox)), before);
}

#[test]
fn a_refused_command_changes_no_node() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn("local node add a").ok();
    sandbox.cairn_with_stdin("create -f -", "{apiVersion: v1, kind: Node, metadata: {name: plain}}").ok();
    for (line, cause) in [
        ("add b plain", "\"plain\" is another node's"),
        ("add b --taint k:NoSchedule,k:NoSchedule", "Duplicate"),
        ("fail a absent", "there is no node \"absent\""),
        ("fail a plain", "was made through the API"),
        ("remove a local", "the plane's own"),
    ] {
        sandbox.cairn(&format!("local node {line}")).fails(cause);
    }
    for (line, cause) in [
        ("node add Big", "'Big'"),
        ("node add --cpu=-1", "must not be negative"),
        ("node add --memory lots", "'lots'"),
        ("node add --label pool", "equals sign"),
        ("node add --taint k:Never", "NoSchedule"),
        ("run --nodes 0 -- true", "1..=1000"),
        ("run --nodes 2 --zones a,,b -- true", "a zone needs a name"),
    ] {
        sandbox.cairn(&format!("local {line}")).misuse(cause);
    }
    assert_eq!(nodes(&sandbox), "a:null:true local:null:true");
}
