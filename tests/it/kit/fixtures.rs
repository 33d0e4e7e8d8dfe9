use std::process::Stdio;

use super::{TEAM, eventually, inside, leftovers, workplace};
use crate::support::{CAIRN, Sandbox};

#[test]
fn both_halves_are_there_before_the_command_starts() {
    let mut sandbox = workplace();
    sandbox.set("ALICE_PASSWORD", "her own");
    sandbox.write("more/images/disk.raw", "bytes");
    sandbox.write(
        "more/images/base.yml",
        "{apiVersion: image/v2, kind: Image, metadata: {name: base}, spec: {file: disk.raw}}",
    );
    sandbox.write("more/team.yaml", include_str!("../../../examples/team.yaml"));
    sandbox.write("web.yaml", include_str!("../../../examples/web.yaml"));
    let script = "cairn image save base; echo; cairn get deployment web --jq .status.readyReplicas
        cairn --os-username alice --os-password 'her own' --os-project-name shop token issue >/dev/null";
    let run = inside(&sandbox, "-R -f more -f web.yaml", script);
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(0), "bytes\n3\n", ""));
    let piped = sandbox.cairn_with_stdin("local run -f - -- cairn get configmap prices -n shop --jq .data.tea", TEAM);
    assert_eq!(piped.ok(), "3\n");
    for flags in ["-f team.yaml", "--as serviceaccount:default/default"] {
        assert_eq!(inside(&sandbox, flags, "cairn local requests --jq length").ok(), "0\n", "{flags}");
    }
}

#[test]
fn up_writes_to_the_plane_whatever_is_targeted_and_may_be_repeated() {
    let mut other = Sandbox::with_plane();
    other.set("CAIRN_CONTEXT", "no-such-context");
    let mut sandbox = workplace();
    sandbox.env.extend(other.env.clone().into_iter().filter(|(name, _)| name != "CAIRN_HOME"));
    for _ in 0..2 {
        assert_eq!(sandbox.cairn("local up -f team.yaml").ok(), "");
    }
    sandbox.cairn("--context local get configmap prices -n shop").ok();
    assert_eq!(other.cairn("--context local project list -f value -c Name").ok(), "admin\n");
}

#[test]
fn serve_applies_them_and_goes_on_serving() {
    let sandbox = workplace();
    let mut command = sandbox.command(CAIRN);
    let mut plane = command.args(["local", "serve", "-f", "team.yaml"]).stderr(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.cairn("--context local get configmap prices -n shop").code == Some(0));
    sandbox.cairn("local down").ok();
    assert!(plane.wait().unwrap().success());
}

#[test]
fn a_bad_fixture_is_named_and_the_command_does_not_run() {
    let sandbox = workplace();
    sandbox.write("typo.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndate: {}\n");
    sandbox.write("empty.yaml", "# nothing\n");
    inside(&sandbox, "-f typo.yaml", "touch ran").fails("typo.yaml:4: unknown field \"date\"");
    inside(&sandbox, "-f empty.yaml", "touch ran").fails("hold no objects");
    assert!(!sandbox.path("ran").exists() && leftovers(&sandbox) == 0);

    sandbox.cairn("local serve --ephemeral -f typo.yaml").fails("typo.yaml:4");
    sandbox.cairn("local up -f absent.yaml").fails("cannot read absent.yaml");
    sandbox.cairn("local status").fails("not running");
}
