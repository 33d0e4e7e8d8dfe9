use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use serde_json::Value;

use super::{leftovers, workplace};
use crate::support::{CAIRN, Sandbox};

/// The plane, and a sandbox with its variables.
fn shake_hands(sandbox: &Sandbox) -> (Child, Sandbox) {
    let mut command = sandbox.command(CAIRN);
    command.args("local serve --ephemeral --handshake -f team.yaml".split(' '));
    let mut plane = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(plane.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let (greeting, mut client) = (serde_json::from_str::<Value>(&line).unwrap(), Sandbox::new());
    client.env.clone_from(&sandbox.env);
    for (name, value) in greeting["env"].as_object().unwrap() {
        match value.as_str() {
            Some(value) => client.set(name, value),
            None => client.unset(name),
        }
    }
    assert_eq!(client.cairn("local status -o json").json()["endpoints"], greeting["endpoints"]);
    (plane, client)
}

#[test]
fn each_plane_is_private_and_ends_with_its_input_or_a_signal() {
    let mut sandbox = workplace();
    sandbox.set("OS_CLOUD", "inherited");
    let ((mut first, client), (mut second, other)) = (shake_hands(&sandbox), shake_hands(&sandbox));
    client.cairn("delete configmap prices -n shop").ok();
    other.bash("cairn get configmap prices -n shop; cairn user show alice").ok();

    drop(first.stdin.take());
    let mut more = String::new();
    first.stdout.take().unwrap().read_to_string(&mut more).unwrap();
    assert_eq!((first.wait().unwrap().code(), &*more, leftovers(&sandbox)), (Some(0), "", 1));

    let _open = second.stdin.take();
    other.cairn("local down").ok();
    assert_eq!((second.wait().unwrap().code(), leftovers(&sandbox)), (Some(0), 0));
    assert!(!sandbox.path("cairn").exists());
}

#[test]
fn a_failed_start_prints_no_line() {
    let sandbox = workplace();
    sandbox.cairn("local serve --handshake").misuse("--ephemeral");
    sandbox.cairn("local serve --ephemeral --handshake -f -").misuse("needs stdin");
    sandbox.write("bad.yaml", "{apiVersion: v1, kind: Nothing, metadata: {name: a}}");
    let run = sandbox.cairn("local serve --ephemeral --handshake -f bad.yaml");
    assert_eq!((&*run.stdout, leftovers(&sandbox)), ("", 0));
    run.fails("bad.yaml");
}
