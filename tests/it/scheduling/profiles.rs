use serde_json::json;

use super::{Cluster, asking, merged, profile, workload};
use crate::support::Sandbox;

fn configured(profile_given: serde_json::Value) -> Cluster {
    let sandbox = Sandbox::new();
    sandbox.write("scheduler.yaml", profile(profile_given));
    Cluster::of(sandbox, "--scheduler-config scheduler.yaml")
}

#[test]
fn a_profile_packs_nodes_instead_of_spreading() {
    let cluster = configured(json!({
        "plugins": {"score": {"disabled": [{"name": "*"}], "enabled": [{"name": "NodeResourcesFit"}]}},
        "pluginConfig": [{"name": "NodeResourcesFit", "args": {"scoringStrategy": {"type": "MostAllocated"}}}]}));
    ["a", "b"].into_iter().for_each(|name| cluster.node(name, "3", json!({})));
    let set = workload("ReplicaSet", "web", Some(4), asking("1", json!({})));
    cluster.create("/apis/apps/v1/namespaces/default/replicasets", set);
    assert_eq!(cluster.spread(4), ["a", "a", "a", "b"]);
}

#[test]
fn cel_filters_and_scores_for_the_plane_and_for_why() {
    let args = json!({"filter": "node.metadata.labels['team'] == pod.metadata.labels['team']",
        "reason": "node(s) belong to another team", "score": "int(node.metadata.labels['speed'])"});
    let cluster = configured(json!({"pluginConfig": [{"name": "Cel", "args": args}]}));
    for (name, team, speed) in [("a", "red", "10"), ("b", "red", "60"), ("c", "blue", "90")] {
        cluster.node(name, "4", json!({"metadata": {"labels": {"team": team, "speed": speed}}}));
    }
    cluster.pod("red", json!({"team": "red"}), asking("1", json!({})));
    assert_eq!(cluster.bound("red"), "b");
    assert_eq!(cluster.sandbox.cairn("why red -o json").json()["nodes"][0]["scores"]["Cel"], 60);

    cluster.pod("lost", json!({}), asking("1", json!({})));
    cluster.refused("lost", "3 node(s) failed the Cel filter (no such key: team)");
    cluster.pod("green", json!({"team": "green"}), asking("1", json!({})));
    cluster.refused("green", "3 node(s) belong to another team");
    cluster.api.ok("MERGE /api/v1/nodes/a", json!({"metadata": {"labels": {"team": "green"}}}));
    assert_eq!(cluster.bound("green"), "a");
}

#[test]
fn what_is_not_honoured_is_refused_before_the_plane_starts() {
    let sandbox = Sandbox::new();
    let args = |name: &str, args| json!({"pluginConfig": [{"name": name, "args": args}]});
    let at = |point: &str, list: &str, name: &str| json!({"plugins": {point: {list: [{"name": name}]}}});
    let ratio = json!({"scoringStrategy": {"type": "RequestedToCapacityRatio"}});
    for (given, problem) in [
        (at("filter", "enabled", "NodePort"), "did you mean NodePorts?"),
        (at("multiPoint", "enabled", "VolumeZone"), "is not supported"),
        (at("score", "enabled", "NodeName"), "does not extend Score"),
        (at("preFilter", "disabled", "NodePorts"), "at both PreFilter and Filter"),
        (at("bind", "disabled", "*"), "at least one bind plugin"),
        (at("filtre", "enabled", "NodeName"), "unknown variant `filtre`"),
        (args("VolumeBinding", json!({"shape": []})), "unknown field `shape`"),
        (args("NodeResourcesFit", ratio), "needs a shape"),
        (args("NodeName", json!({"a": 1})), "takes no arguments"),
        (args("Cel", json!({"filter": "nod.x == 1"})), "filter: "),
        (json!({"percentageOfNodesToScore": 101}), "from 0 to 100"),
    ] {
        sandbox.write("bad.yaml", profile(given));
        sandbox.cairn("local up --scheduler-config bad.yaml").misuse(problem);
    }
    let extended = merged(serde_json::from_str(&profile(json!({}))).unwrap(), json!({"extenders": [{}]}));
    sandbox.write("bad.yaml", extended.to_string());
    sandbox.cairn("local up --scheduler-config bad.yaml").misuse("extenders are not supported");
    sandbox.cairn("local up --scheduler-config absent.yaml").misuse("cannot read absent.yaml");
}
