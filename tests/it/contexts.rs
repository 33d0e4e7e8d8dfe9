//! How a target is chosen, and the `context` and `whoami` commands.

use serde_json::json;

use crate::support::Sandbox;

/// Two clouds and three kubeconfig contexts that nothing contacts.
fn configured() -> Sandbox {
    let sandbox = Sandbox::new();
    let cloud = "{auth: {auth_url: 'http://127.0.0.1:1/v3'}}";
    sandbox.write(".config/openstack/clouds.yaml", format!("clouds: {{east: {cloud}, west: {cloud}}}"));
    sandbox.write(".kube/config", kubeconfig(&["blue", "green", "local"]));
    sandbox.write("other.yaml", kubeconfig(&["red"]));
    sandbox
}

fn kubeconfig(names: &[&str]) -> String {
    let contexts: Vec<_> = names.iter().map(|name| json!({"name": name, "context": {"cluster": "c"}})).collect();
    json!({"current-context": names[0], "contexts": contexts, "clusters": [{"name": "c", "cluster": {"server": "https://127.0.0.1:1"}}]}).to_string()
}

/// `CLOUD CLUSTER` for a command line that starts with variables.
fn target(sandbox: &Sandbox, variables: &str, flags: &str) -> String {
    let shown = sandbox.bash(&format!("{variables} cairn context show -o json {flags}")).json();
    format!("{} {}", shown["cloud"].as_str().unwrap_or("-"), shown["cluster"].as_str().unwrap_or("-"))
}

#[test]
fn each_half_goes_to_the_first_source_that_has_one() {
    let sandbox = configured();
    assert_eq!(target(&sandbox, "", ""), "- blue");
    sandbox.cairn("context set one --os-cloud east --kube-context green").ok();
    sandbox.cairn("context set two --os-cloud west --kube-context kube:local").ok();
    sandbox.cairn("context use one").ok();
    for (variables, flags, expected) in [
        ("", "", "east green"),
        ("OS_CLOUD=west", "", "west green"),
        ("OS_AUTH_URL=http://127.0.0.1:2", "", "http://127.0.0.1:2 green"),
        ("KUBECONFIG=other.yaml", "", "east red"),
        ("OS_CLOUD=east KUBECONFIG=other.yaml CAIRN_CONTEXT=two", "", "west kube:local"),
        ("CAIRN_CONTEXT=two", "--context local", "local local"),
        ("CAIRN_CONTEXT=two", "--context blue", "west blue"),
        ("CAIRN_CONTEXT=two", "--os-cloud east --kubeconfig other.yaml", "east red"),
        ("", "--context two --os-cloud local", "local kube:local"),
    ] {
        assert_eq!(target(&sandbox, variables, flags), expected, "{variables} {flags}");
    }
    sandbox.cairn("context delete one").ok();
    assert_eq!(target(&sandbox, "", ""), "- blue");
}

#[test]
fn list_shows_every_context_and_the_users_files_are_never_rewritten() {
    let sandbox = configured();
    sandbox.cairn("context set east --os-cloud east --kube-context green --keystone-auth").ok();
    let switched = sandbox.bash("OS_CLOUD=west cairn context use east");
    assert!(switched.stderr.contains("OS_CLOUD still chooses the cloud"), "{switched:?}");
    let table = "\
CURRENT   NAME         CLOUD    CLUSTER      CLUSTER LOGIN
          blue         <none>   blue         kubeconfig
          cloud:east   east     <none>       <none>
*         east         east     green        keystone
          green        <none>   green        kubeconfig
          kube:local   <none>   kube:local   kubeconfig
          local        local    local        keystone
          west         west     <none>       <none>
";
    assert_eq!(sandbox.cairn("context list").ok(), table);
    assert_eq!(std::fs::read_to_string(sandbox.path(".kube/config")).unwrap(), kubeconfig(&["blue", "green", "local"]));
}

#[test]
fn a_wrong_name_is_an_error_and_never_another_target() {
    let sandbox = configured();
    sandbox.cairn("image list --context gren").fails(r#"context "gren" does not exist; did you mean "green"?"#);
    sandbox.cairn("context use nope").fails("does not exist");
    sandbox.cairn("context set a --os-cloud north").fails(r#"no cloud named "north""#);
    sandbox.cairn("context set local --os-cloud east").fails("reserved");
    sandbox.cairn("context set a --os-cloud east --keystone-auth").misuse("needs both halves");
    sandbox.cairn("context delete blue").fails("removed in that file");
    assert!(!sandbox.path("cairn/config/contexts.yaml").exists());

    sandbox.cairn("context use green").ok();
    sandbox.write(".kube/config", kubeconfig(&["blue"]));
    sandbox.cairn("whoami").fails("choose another with `cairn context use`");
    sandbox.cairn("context list").ok();
    sandbox.write("cairn/config/contexts.yaml", "format: 3\nnovelty: 1");
    sandbox.cairn("context use blue").fails("has format 3; it needs a newer cairn");
}

#[test]
fn the_plane_is_the_target_only_while_nothing_else_is_configured() {
    let sandbox = Sandbox::new();
    sandbox.cairn("whoami").fails("no cloud or cluster is chosen");
    sandbox.cairn("local up").ok();
    let me = sandbox.cairn("whoami -o json").json();
    assert_eq!((&me["cloud"]["user"]["name"], &me["cloud"]["project"]["name"]), (&json!("admin"), &json!("admin")));
    assert_eq!((&me["cluster"]["login"], &me["cluster"]["user"]["username"]), (&json!("keystone"), &json!("admin")));
    assert_eq!(me["cloud"]["settings"]["password"]["value"], json!(null));

    sandbox.cairn("local clock advance 2h").ok();
    sandbox.cairn("get namespaces").ok();
    sandbox.cairn("local down").ok();
    sandbox.cairn("image list").fails("the local plane is not running");
    sandbox.write(".kube/config", kubeconfig(&["blue"]));
    assert_eq!(target(&sandbox, "", ""), "- blue");
}

#[test]
fn a_write_names_a_target_that_the_stock_tool_would_not_take() {
    let mut sandbox = configured();
    sandbox.cairn("local up --ephemeral").ok();
    sandbox.cairn("context use local").ok();
    assert!(
        sandbox.cairn("run a --image x").stderr.contains(r#"Writing to the cluster "local" at https://127.0.0.1:"#)
    );
    assert!(sandbox.cairn("project create a").stderr.contains(r#"Writing to the cloud "local" at http://127.0.0.1:"#));
    assert!(!sandbox.cairn("get pods").stderr.contains("Writing"));

    // The cluster keeps its own cloud's token, though the cloud half is now another.
    sandbox.bash("OS_CLOUD=east cairn get pods").ok();
    sandbox.cairn("context set mixed --os-cloud east --kube-context local --keystone-auth").ok();
    sandbox.cairn("run b --image x --context mixed").fails("both the local plane and a real half");

    sandbox.cairn("context set cloud-only --os-cloud local").ok();
    sandbox.cairn("context set cluster-only --kube-context local").ok();
    sandbox.cairn("context use cloud-only").ok();
    sandbox.cairn("run b --image x").fails(r#"a real half; context "cloud-only" has no cluster"#);
    sandbox.bash("OS_CLOUD=east cairn project create b --context cluster-only").fails("has no cloud");
    assert!(sandbox.cairn("run b --image x --context east").stderr.contains(r#"Writing to the cluster "blue""#));
    sandbox.cairn("context use --unset").ok();

    sandbox.up("--ephemeral");
    for line in ["run c --image x", "project create c"] {
        assert!(!sandbox.cairn(line).stderr.contains("Writing"), "{line}");
    }
}

#[test]
fn a_named_cloud_outranks_the_variables_of_another() {
    let (here, there) = (Sandbox::with_plane(), Sandbox::with_plane());
    let clouds = std::fs::read_to_string(there.path("cairn/state/run/clouds.yaml")).unwrap();
    here.write("clouds.yaml", clouds.replace("local:", "there:"));
    for flag in ["--os-cloud", "--context"] {
        let me = here.cairn(&format!("whoami -o json {flag} there")).json();
        assert_eq!(me["cloud"]["settings"]["auth_url"]["value"], there.env["OS_AUTH_URL"], "{flag}");
    }
    let only_cloud = here.bash("unset ${!OS_@}; cairn whoami -o json").json();
    assert_eq!(only_cloud["cloud"]["name"], "there");
}

#[test]
fn whoami_shows_the_half_that_works() {
    let sandbox = Sandbox::with_plane();
    let run = sandbox.cairn("whoami --os-password wrong");
    assert!(run.stdout.contains("<failed>") && run.stdout.contains("system:masters"), "{run:?}");
    assert_eq!(run.code, Some(1));
}

#[test]
fn what_pasting_leaves_in_a_file_is_named() {
    for file in ["clouds.yaml", ".kube/config", "cairn/config/contexts.yaml"] {
        let sandbox = Sandbox::new();
        sandbox.write(file, "```yaml\nclouds: {}\n```\n");
        sandbox.cairn("context list").fails("1: this is a Markdown code fence");
    }
}
