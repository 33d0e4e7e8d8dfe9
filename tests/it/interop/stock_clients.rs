//! Stock kubectl and k9s against the plane.

use crate::support::Sandbox;
use crate::support::terminal::Terminal;

fn plane() -> Sandbox {
    let mut sandbox = Sandbox::with_plane();
    sandbox.use_stock_clients();
    sandbox.write("web.yaml", include_str!("../../../examples/web.yaml"));
    sandbox
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_creates_patches_edits_and_explains() {
    let mut sandbox = plane();
    sandbox.set("KUBE_EDITOR", "sed -i s/first/edited/");
    let kubectl = |line: &str| sandbox.tool("kubectl", line).ok();
    for generator in [
        "namespace a",
        "configmap a --from-literal=a=first",
        "secret generic a --from-literal=a=b",
        "serviceaccount a",
        "deployment a --image=a --port=80",
        "job a --image=a",
        "cronjob a --image=a --schedule=@daily",
        "service nodeport a --tcp=80:8080",
        "ingress a --rule=a.example/*=a:80",
        "role a --verb=get --resource=pods",
        "rolebinding a --role=a --serviceaccount=default:a",
        "quota a --hard=pods=9",
        "poddisruptionbudget a --selector=app=a --min-available=1",
        "priorityclass a --value=1",
    ] {
        assert!(kubectl(&format!("create {generator}")).ends_with("/a created\n"), "{generator}");
    }
    kubectl("autoscale deployment a --max=2");
    assert_eq!(kubectl("edit configmap a"), "configmap/a edited\n");
    kubectl(r#"patch configmap a -p {"data":{"b":"strategic"}}"#);
    kubectl(r#"patch configmap a --type=merge -p {"data":{"c":"merge"}}"#);
    kubectl(r#"patch configmap a --type=json -p [{"op":"add","path":"/data/d","value":"json"}]"#);
    assert_eq!(
        kubectl("get configmap a -o jsonpath={.data}"),
        r#"{"a":"edited","b":"strategic","c":"merge","d":"json"}"#
    );
    assert!(kubectl("explain deployment.spec.template.spec.containers").contains("image\t<string>"));
    assert!(kubectl("describe deployment a").contains("NewReplicaSet"));
    let all = kubectl("get all -o name");
    assert!(
        ["service/a", "deployment.apps/a", "job.batch/a", "cronjob.batch/a"].iter().all(|name| all.contains(name)),
        "{all}"
    );
    assert_eq!(kubectl("auth can-i get pods --as=system:serviceaccount:default:a"), "yes\n");
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_applies_both_ways_and_diffs() {
    let sandbox = plane();
    let kubectl = |line: &str| sandbox.tool("kubectl", line);
    let set_image = |tag: &str| sandbox.bash(&format!("sed -i 's/image: .*/image: web:{tag}/' web.yaml")).ok();
    kubectl("apply -f web.yaml").ok();
    for (way, tag) in [("", "2"), ("--server-side", "3"), ("--server-side", "4"), ("", "5")] {
        set_image(tag);
        let diff = kubectl(&format!("diff {way} -f web.yaml"));
        let is_added = |line: &str| line.starts_with('+') && line.ends_with(&format!("image: web:{tag}"));
        assert!(diff.code == Some(1) && diff.stdout.lines().any(is_added), "{way}: {diff:?}");
        kubectl(&format!("apply {way} -f web.yaml")).ok();
        kubectl("rollout status deployment/web").ok();
        assert_eq!(kubectl(&format!("diff {way} -f web.yaml")).ok(), "", "{way}");
    }
    kubectl("set image deployment/web *=other").ok();
    let refused = kubectl("apply --server-side -f web.yaml");
    assert!(refused.stderr.contains(r#"conflict with "kubectl-set" using apps/v1"#), "{refused:?}");
    kubectl("apply --server-side --force-conflicts -f web.yaml").ok();
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_watches() {
    let sandbox = plane();
    let mut terminal = Terminal::start(&sandbox, "exec kubectl get configmaps -w --output-watch-events");
    terminal.shows("kube-root-ca.crt");
    sandbox.bash("kubectl create configmap a; kubectl label configmap a a=b; kubectl delete configmap a").ok();
    terminal.shows("MODIFIED   a").shows("DELETED    a");
}

#[test]
#[ignore = "needs the labs"]
fn k9s_lists_follows_and_describes() {
    let mut sandbox = plane();
    // Or it asks the internet for its latest version.
    let config = sandbox.write("k9s/config.yaml", "k9s:\n  skipLatestRevCheck: true\n");
    sandbox.set("K9S_CONFIG_DIR", config.parent().unwrap().display());
    sandbox.set("K9S_LOGS_DIR", sandbox.path("k9s").display());
    sandbox.set("TERM", "xterm-256color");
    sandbox.tool("kubectl", "run early --image=a").ok();
    let mut terminal = Terminal::start(&sandbox, "exec k9s --splashless --headless -n default");
    terminal.shows("early").shows("Running");
    sandbox.tool("kubectl", "run later --image=a").ok();
    terminal.shows("later").press("d").shows("Service Account:");
    terminal.press(":nodes\r").shows("nodes(all)[1]").shows("Ready");
}
