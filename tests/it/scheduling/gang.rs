//! The example's plugin, in a plane and in `plan`.

#[path = "../../../examples/gang/plugin.rs"]
mod plugin;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use super::{Cluster, asking, merged, workload};
use crate::support::{Run, Sandbox};

const ARGUMENTS: &str = "CAIRN_WITH_GANG";

/// Cargo builds no example for one test target, so this test runs itself as the example's program.
fn with_gang(sandbox: &Sandbox, arguments: &str) -> Command {
    let mut command = sandbox.command(std::env::current_exe().unwrap());
    command.args(["the_gang_example_binds_all_of_a_gang_or_none", "--nocapture"]).env(ARGUMENTS, arguments);
    command
}

#[test]
fn the_gang_example_binds_all_of_a_gang_or_none() {
    if let Ok(arguments) = std::env::var(ARGUMENTS) {
        plugin::register();
        cairn::run(arguments.split(' ').map(Into::into));
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("gang.yaml", include_str!("../../../examples/gang/scheduler.conf"));
    sandbox.cairn("local up --scheduler-config gang.yaml").misuse(r#"plugin "Gang" does not exist"#);
    let mut command = with_gang(&sandbox, "cairn local serve --ephemeral --scheduler-config gang.yaml");
    let mut plane = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(plane.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("serving")));
    check(&Cluster::of(sandbox, ""));
    assert!(plane.wait().unwrap().success());
}

fn check(cluster: &Cluster) {
    cluster.node("a", "2", json!({}));
    let labels = json!({"gang": "train", "gang-size": "3"});
    let template = json!({"spec": {"template": {"metadata": {"labels": labels}}}});
    let set = merged(workload("ReplicaSet", "train", Some(3), asking("1", json!({}))), template);
    cluster.sandbox.write("train.json", set.to_string());
    let planned = Run::of(&mut with_gang(&cluster.sandbox, "cairn plan -f train.json"));
    assert!(planned.stderr.contains("3 of 3 pods would not fit"), "{planned:?}");
    assert!(cluster.sandbox.cairn("plan -f train.json").stdout.contains(r#"plugin "Gang" does not exist"#));

    ["one", "two", "three"].into_iter().for_each(|name| cluster.pod(name, labels.clone(), asking("1", json!({}))));
    cluster.refused("three", "1 Insufficient cpu");
    assert!(cluster.spread(0).is_empty());
    cluster.sandbox.cairn("local clock advance 601s").ok();
    cluster.refused("one", "rejected due to timeout after waiting at plugin Gang");

    cluster.node("b", "1", json!({}));
    cluster.sandbox.cairn("local clock advance 10s").ok();
    assert_eq!(cluster.spread(3), ["a", "a", "b"]);
}
