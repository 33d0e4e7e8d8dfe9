use crate::support::Sandbox;

#[test]
fn a_plugin_gets_its_words_the_target_and_the_last_say() {
    let mut sandbox = Sandbox::new();
    sandbox.cairn("local up --ephemeral").ok();
    sandbox.write(".kube/config", "{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: 'http://127.0.0.1:9'}}]}");
    sandbox.install("kubectl-my_tool", r#"echo "short $*"; exit 3"#);
    sandbox.install("kubectl-my_tool-deep", r#"printf '[%s]' "$@""#);
    let run = sandbox.cairn("my-tool other -o x --jq y");
    assert_eq!((run.code, &*run.stdout), (Some(3), "short other -o x --jq y\n"));
    assert_eq!(sandbox.cairn_args(&["my-tool", "deep", "a b", "--help"]).ok(), "[a b][--help]");

    // A home of its own leaves this cairn nothing but the variables to go by.
    sandbox.install(
        "cairn-who",
        "unset CAIRN_CONTEXT; CAIRN_HOME=$PWD/other cairn whoami --jq '.cloud.user.name, .cluster.namespace'",
    );
    sandbox.set("OS_AUTH_URL", "http://127.0.0.1:9");
    sandbox.set("OS_PASSWORD", "another login's");
    assert_eq!(sandbox.cairn("--context local -n shop who").ok(), "admin\nshop\n");

    sandbox.cairn("context protect local").ok();
    sandbox.cairn("my-tool deep --context local").fails("may write: context \"local\" is protected");
    sandbox.cairn("--context local --yes my-tool deep").ok();
    sandbox.cairn("my-tool deep --context 3").ok();
}

#[test]
fn a_stock_command_that_we_lack_comes_with_its_line_for_the_same_target() {
    let sandbox = Sandbox::new();
    let kubeconfig = sandbox.write(".kube/config", "contexts: [{name: admin@p, context: {cluster: c}}]");
    sandbox.write("clouds.yaml", "clouds: {work: {auth: {auth_url: 'http://127.0.0.1:9'}}, home: {}}");
    sandbox.cairn("context set prod --os-cloud work --kube-context admin@p").ok();
    let line = format!("KUBECONFIG={} kubectl --context admin@p -n a proxy --port 80", kubeconfig.display());
    sandbox.cairn("-n a proxy --context prod --port 80").misuse(&line);
    sandbox.cairn("--context prod apply set-last-applied -f x").misuse("cairn has no `apply set-last-applied`");
    sandbox
        .cairn_args(&["--context=prod", "server", "show", "my vm", "--os-password", "hush"])
        .misuse("OS_CLOUD=work openstack server show 'my vm' --os-password SECRET");
    sandbox
        .cairn("image metadef namespace list --os-cloud home")
        .misuse("OS_CLOUD=home openstack image metadef namespace list");
    sandbox.cairn("--as=bob auth reconcile -f x").misuse("put it after the command");
    sandbox.cairn("auth reconcile --as=bob --context prod").misuse("auth reconcile '--as=bob'");
    sandbox.cairn("aply").misuse("did you mean \"apply\"?");
    sandbox.cairn("image lst").misuse("'list'");
}
