use serde_json::json;

use super::with_maps;
use crate::support::Sandbox;

fn secret(data: &str) -> String {
    format!("{{apiVersion: v1, kind: Secret, metadata: {{name: s}}, stringData: {data}}}")
}

fn map(rest: &str) -> String {
    format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: m}}, {rest}}}")
}

#[test]
fn diff_has_kubectls_exit_codes_and_writes_nothing() {
    let mut sandbox = with_maps();
    assert_eq!(sandbox.cairn("diff -f maps").ok(), "");
    sandbox.bash("sed -i s/dGV4dA==/new/ maps/a.yaml").ok();
    for flags in ["", "--server-side --force-conflicts"] {
        let run = sandbox.cairn(&format!("diff -f maps {flags}"));
        assert_eq!((run.code, &*run.stderr), (Some(1), ""));
        assert!(run.stdout.contains("+++ MERGED/v1.ConfigMap.default.a\n"), "{run:?}");
        assert!(run.stdout.contains("-  k: dGV4dA==\n+  k: new\n"), "{run:?}");
    }
    assert_eq!(sandbox.cairn("diff -f maps --jq .[].merged.data.k").stdout, "new\n");
    assert_eq!(sandbox.cairn("get configmap a --jq .data.k").ok(), "dGV4dA==\n");
    assert_eq!(sandbox.cairn("diff -f nowhere").code, Some(2));

    sandbox.install("compare", r#"echo "$1"; grep -h ' k:' "$2"/* "$3"/*; exit 7"#);
    sandbox.set("KUBECTL_EXTERNAL_DIFF", "compare '-a b'");
    let run = sandbox.cairn("diff -f maps");
    assert_eq!((run.code, &*run.stdout), (Some(7), "-a b\n  k: dGV4dA==\n  k: new\n"));
}

#[test]
fn diff_never_shows_a_secrets_values() {
    let sandbox = Sandbox::with_plane();
    let fresh = sandbox.cairn_with_stdin("diff -f -", secret("{a: hush}")).stdout;
    sandbox.cairn_with_stdin("apply -f -", secret("{a: hush, b: hush}")).ok();
    let changed = sandbox.cairn_with_stdin("diff -f -", secret("{a: hush, b: hush2}")).stdout;
    assert!(changed.contains("-  b: '*** (before)'\n+  b: '*** (after)'\n"), "{changed}");
    let as_json = sandbox.cairn_with_stdin("diff -f - -o json", secret("{a: hush2}")).stdout;
    for shown in [fresh, changed, as_json] {
        assert!(shown.contains("***") && !shown.contains("hush") && !shown.contains("aHVza"), "{shown}");
    }
}

#[test]
fn prune_takes_only_what_was_applied_and_is_selected() {
    let sandbox = with_maps();
    sandbox.cairn_with_stdin("apply -f -", map("data: {}")).ok();
    let unapplied = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, labels: {app: x}}}";
    sandbox.cairn_with_stdin("apply --server-side -f -", unapplied).ok();
    sandbox.cairn("apply -f maps/a.yaml --prune").misuse("without explicitly passing --all");
    let prune = "apply -f maps/a.yaml --prune -l app=x";
    assert_eq!(sandbox.cairn(&format!("{prune} --prune-allowlist core/v1/Secret")).ok(), "configmap/a unchanged\n");
    assert!(sandbox.cairn(&format!("{prune} --dry-run=client")).ok().ends_with("configmap/b pruned (dry run)\n"));
    assert!(sandbox.cairn("diff -f maps/a.yaml --prune -l app=x").stdout.contains("-  name: b\n"));
    assert_eq!(sandbox.cairn(prune).ok(), "configmap/a unchanged\nconfigmap/b pruned\n");
    sandbox.cairn("get configmap a c m").ok();
    sandbox.cairn("get configmap b").fails("NotFound");
}

#[test]
fn the_first_server_side_apply_takes_over_the_client_side_fields() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn_with_stdin("apply -f -", map("data: {a: '1', b: '2'}")).ok();
    assert_eq!(
        sandbox.cairn("apply view-last-applied configmap/m -o json").json()["data"],
        json!({"a": "1", "b": "2"})
    );
    assert_eq!(
        sandbox.cairn_with_stdin("apply --server-side -f - -o json", map("data: {a: '3'}")).json()["data"],
        json!({"a": "3"})
    );
    assert_eq!(sandbox.cairn_with_stdin("apply -f - -o json", map("data: {c: '4'}")).json()["data"], json!({"c": "4"}));
    sandbox.cairn("apply view-last-applied service/kubernetes").fails("no last-applied-configuration");
}

#[test]
fn force_makes_anew_only_what_the_server_would_take() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn_with_stdin("apply -f -", map("immutable: true, data: {a: '1'}")).ok();
    sandbox.cairn_with_stdin("apply -f -", map("immutable: true, data: {a: '2'}")).fails("--force");
    sandbox.cairn_with_stdin("apply --force -f -", map("data: {'bad key': '2'}")).fails("bad key");
    sandbox.cairn_with_stdin("apply --force -f - --dry-run=server", map("data: {a: '2'}")).ok();
    assert_eq!(sandbox.cairn("get configmap m --jq .data.a").ok(), "1\n");
    assert_eq!(sandbox.cairn_with_stdin("apply --force -f -", map("data: {a: '2'}")).ok(), "configmap/m configured\n");
    assert_eq!(sandbox.cairn("get configmap m --jq .data.a").ok(), "2\n");
}

#[test]
fn a_kustomization_is_built_by_whichever_tool_is_there() {
    let (mut sandbox, path) = (with_maps(), std::env::var("PATH").unwrap());
    sandbox.set("PATH", "/nowhere");
    sandbox.cairn("apply -k maps").fails("neither is on PATH");
    sandbox.install("kubectl", r#"[[ $1 == kustomize ]] && echo "$(<"$3/a.yaml")" || exit 1"#);
    assert_eq!(sandbox.cairn("apply -k maps").ok(), "configmap/a unchanged\n");
    sandbox.set("PATH", path);
    sandbox.install("kustomize", r#"[[ $1 == build ]] && cat "$3/b.yaml""#);
    sandbox.cairn("apply -k nowhere").fails("cannot build nowhere: cat: ");
    assert_eq!(sandbox.cairn("delete -k maps -o name").ok(), "configmap/b\n");
}
