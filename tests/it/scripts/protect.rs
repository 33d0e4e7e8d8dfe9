use crate::support::Sandbox;
use crate::support::terminal::Terminal;

const SETTINGS: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}";

fn protected(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with_plane();
    sandbox.write("cm.yaml", SETTINGS);
    // As an earlier version wrote it.
    sandbox.write("cairn/config/contexts.yaml", "format: 1\ncontexts:\n  prod: {cloud: local, kubeContext: local}\n");
    sandbox.cairn(&format!("context protect prod {flags}")).ok();
    sandbox
}

#[test]
fn a_write_needs_yes_however_the_server_is_selected() {
    let sandbox = protected("");
    let kubeconfig = std::fs::read_to_string(&sandbox.env["KUBECONFIG"]).unwrap();
    sandbox.write("copy", kubeconfig.replace("127.0.0.1", "localhost"));
    for write in [
        "apply -f cm.yaml",
        "apply -f cm.yaml --context local",
        "apply -f cm.yaml --kubeconfig copy",
        "project create a",
        "token revoke abc",
        "local clock advance 1h",
        "local reset",
        "local snapshot restore a",
        "local fault add --drop",
    ] {
        sandbox.cairn_with_stdin(write, "prod\n").fails("context \"prod\" is protected");
    }
    sandbox.cairn("get configmap settings").fails("NotFound");
    assert!(sandbox.cairn("apply -f cm.yaml -o json").fails("--yes").contains(r#""reason":"Protected""#));
    sandbox.cairn("apply -f cm.yaml --yes").ok();
    sandbox.cairn("--yes project create a").ok();

    // The protection outlives the pair that named the servers.
    sandbox.cairn("context delete prod").ok();
    sandbox.cairn("delete -f cm.yaml").fails("is protected");
    sandbox.cairn("context unprotect prod").ok();
    sandbox.cairn("delete -f cm.yaml").ok();
    sandbox.cairn("context unprotect prod").fails("is not protected");
}

#[test]
fn readonly_refuses_even_yes_but_not_dry_runs_reviews_or_logins() {
    let sandbox = protected("--readonly");
    sandbox.cairn("apply -f cm.yaml --yes").fails("is read-only");
    sandbox.cairn("project create a --yes").fails("is read-only");
    for harmless in
        ["apply -f cm.yaml --dry-run=server", "delete service kubernetes --dry-run=server", "login", "whoami", "logout"]
    {
        sandbox.cairn(harmless).ok();
    }
    assert!(sandbox.cairn("context list").ok().lines().any(|row| row.contains("prod") && row.ends_with("readonly")));
}

#[test]
fn the_name_is_typed_on_the_terminal_while_stdin_holds_the_manifest() {
    let sandbox = protected("");
    let mut terminal = Terminal::start(&sandbox, "cairn apply -f - <cm.yaml; read");
    terminal.shows("type \"prod\":").press("yes\r").shows("not confirmed");
    sandbox.cairn("get configmap settings").fails("NotFound");
    let mut terminal = Terminal::start(&sandbox, "cairn apply -f - <cm.yaml; read");
    terminal.shows("type \"prod\":").press("prod\r").shows("configmap/settings created");
}
