//! The verbs that make and change objects, against the plane.

use serde_json::{Value, json};

use super::{WEB, with_web};
use crate::support::Sandbox;

fn read(sandbox: &Sandbox, what: &str) -> Value {
    sandbox.cairn(&format!("get {what} -o json")).json()
}

#[test]
fn generators_and_local_changes_need_no_cluster() {
    let sandbox = Sandbox::new();
    let made = sandbox.cairn("create -n a deployment d --image=r.example/My_app:1 --dry-run=client -o json").json();
    assert_eq!(made["metadata"], json!({"name": "d", "namespace": "a", "labels": {"app": "d"}}));
    assert_eq!(made["spec"]["template"]["spec"]["containers"][0]["name"], "my-app");
    assert_eq!(
        sandbox.cairn("create cm a --from-literal=a=b --append-hash --dry-run -o name").ok(),
        "configmap/a-75d544dcc8\n"
    );
    let script = "cairn create cronjob c --image=x --schedule=@daily --dry-run=client -o yaml |
        cairn set image -f - --local c=x -o yaml | cairn set env -f - --local A=b -o yaml |
        cairn label -f - --local l=m -o json";
    let changed = sandbox.bash(script).json();
    let container = &changed["spec"]["jobTemplate"]["spec"]["template"]["spec"]["containers"][0];
    assert_eq!(
        (&changed["metadata"]["labels"], &container["env"]),
        (&json!({"l": "m"}), &json!([{"name": "A", "value": "b"}]))
    );
}

#[test]
fn malformed_objects_and_flags_are_errors() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.yaml", "{apiVersion: v1, kind: Pod, metadata: 3, spec: {containers: [1, {name: a, env: 2}]}}");
    for line in ["label -f odd.yaml --local a=b", "set env -f odd.yaml --local A=b"] {
        assert_eq!(sandbox.cairn(line).code, Some(0), "{line}");
    }
    sandbox.cairn("set image -f odd.yaml --local a=b").fails("does not apply");
    sandbox.cairn("patch -f odd.yaml --local -p [1]").fails("add --type=json");
    sandbox.cairn(r#"patch -f odd.yaml --local --type=json -p [{"op":"remove","path":"/no"}]"#).fails("does not apply");
    sandbox.cairn(r#"run a --image=x --dry-run --save-config --overrides={"metadata":1}"#).fails("without a name");
    sandbox.cairn("label pods a --local a=b").misuse("from files alone");
    sandbox.cairn("create --raw /api/v1/namespaces -f odd.yaml --dry-run=server").misuse("cannot be used with");
    sandbox.cairn("create -f odd.yaml namespace a").misuse("do not go with");
    let secret = sandbox.cairn("create secret generic a --from-literal=hunter2");
    assert!(!secret.stderr.contains("hunter2"));
    secret.misuse("KEY=VALUE");
}

#[test]
fn a_workload_is_changed_rolled_out_and_rolled_back() {
    let sandbox = with_web();
    let image = || read(&sandbox, "deployment web")["spec"]["template"]["spec"]["containers"][0]["image"].clone();
    assert_eq!(sandbox.cairn("set image deploy/web web=nginx:1.30").ok(), "deployment.apps/web image updated\n");
    assert!(sandbox.cairn("rollout status deploy/web").ok().ends_with("deployment \"web\" successfully rolled out\n"));
    let history = "deployment.apps/web \nREVISION  CHANGE-CAUSE\n1         <none>\n2         <none>\n\n";
    assert_eq!((sandbox.cairn("rollout history deploy/web").ok().as_str(), image()), (history, json!("nginx:1.30")));
    assert_eq!(sandbox.cairn("rollout undo deploy/web").ok(), "deployment.apps/web rolled back\n");
    assert_eq!(image(), "nginx:1.29");

    let mark = || sandbox.cairn("rollout restart deploy/web -o json").json()["spec"]["template"]["metadata"].clone();
    assert_ne!(mark(), mark(), "a second restart within the second must roll out too");
    sandbox.cairn("scale deploy web --replicas=1 --current-replicas=2").fails("Expected replicas to be 2, was 3");
    let scaled = sandbox.cairn("scale deploy web --replicas=0 --timeout=5m -o json").json();
    assert_eq!((&scaled["spec"]["replicas"], scaled["status"]["replicas"].as_i64().unwrap_or(0)), (&json!(0), 0));
    assert_eq!(sandbox.cairn("rollout status deploy/web -w=false -o json").json()["name"], "deployment.apps/web");
    assert!(sandbox.cairn("events --for deploy/web").ok().contains("ScalingReplicaSet"));
}

#[test]
fn an_empty_selector_never_stands_for_everything() {
    let sandbox = with_web();
    let before = read(&sandbox, "deployment web")["spec"].clone();
    for line in ["rollout restart deploy --selector=", "scale deploy --selector= --replicas=0", "label deploy a=b"] {
        sandbox.cairn(line).misuse("no name was specified");
    }
    sandbox.cairn("drain --selector=").misuse("the selector is empty");
    assert_eq!(read(&sandbox, "deployment web")["spec"], before);
}

#[test]
fn create_and_replace_write_nothing_when_a_manifest_is_faulty() {
    let sandbox = Sandbox::with_plane();
    let typo = WEB.replace("targetPort", "targetPrt");
    sandbox.cairn_with_stdin("create -f -", typo).fails("did you mean \"targetPort\"?");
    assert_eq!(read(&sandbox, "deployments")["items"], json!([]));

    let inner = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: later}}";
    let both = format!("---\n{inner}\n---\n{{apiVersion: v1, kind: Namespace, metadata: {{name: later}}}}");
    assert_eq!(sandbox.cairn_with_stdin("create -f -", both).ok(), "namespace/later created\nconfigmap/c created\n");

    sandbox.cairn_with_stdin("create -f -", WEB).ok();
    let uid = || read(&sandbox, "deployment web")["metadata"]["uid"].clone();
    let before = uid();
    sandbox.cairn_with_stdin("replace --force -f -", WEB.replace("port: 80", "port: 99999")).fails("is invalid");
    assert_eq!(uid(), before);
    sandbox.cairn_with_stdin("replace --force -f -", WEB).ok();
    assert_ne!(uid(), before);
}

#[test]
fn an_edit_that_fails_is_offered_again_and_never_lost() {
    let mut sandbox = with_web();
    // The name of the folder is shell syntax, and must stay a name.
    let folder = sandbox.write("a b;$(touch ran)/keep", "").parent().unwrap().to_owned();
    let drafts = || {
        let all = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        all.filter(|path| path.extension().is_some()).collect::<Vec<_>>()
    };
    sandbox.set("TMPDIR", folder.display());
    sandbox.write(
        "mend",
        "if grep -q 'Not saved.*replicas' \"$1\"; then n=2; else n=-1; fi
        sed -i \"s/^  replicas: .*/  replicas: $n/\" \"$1\"",
    );
    sandbox.set("KUBE_EDITOR", "sh 'mend'");
    assert_eq!(sandbox.cairn("edit deploy web").ok(), "deployment.apps/web edited\n");
    assert_eq!((&read(&sandbox, "deployment web")["spec"]["replicas"], drafts().len()), (&json!(2), 0));

    for (editor, problem, typed) in [
        ("sed -i s/nginx:1.29/[broken/", "no valid changes were saved", "[broken"),
        ("sed -i s/revisionHistoryLimit/revisionLimit/", "unknown field", "revisionLimit"),
        ("sh -c 'echo typed: >>\"$0\"; exit 3'", "ended with exit status: 3", "typed:"),
    ] {
        sandbox.set("KUBE_EDITOR", editor);
        let (error, kept) = (sandbox.cairn("edit deploy web").fails(problem), drafts().pop().unwrap());
        assert!(error.contains(kept.to_str().unwrap()) && std::fs::read_to_string(&kept).unwrap().contains(typed));
        std::fs::remove_file(kept).unwrap();
    }
    sandbox.set("KUBE_EDITOR", "no-such-editor");
    sandbox.cairn("edit deploy web").fails("cannot be started");
    assert!(drafts().is_empty() && !sandbox.path("ran").exists());
}

#[test]
fn a_drain_names_what_holds_it_back_and_then_empties_the_node() {
    let sandbox = with_web();
    sandbox.cairn("run bare --image=nginx").ok();
    sandbox.cairn("wait --for=condition=Ready pod/bare").ok();
    let node = read(&sandbox, "pod bare")["spec"]["nodeName"].as_str().unwrap().to_owned();
    sandbox.cairn(&format!("drain {node}")).fails("(use --force to override): default/bare");
    assert_eq!(read(&sandbox, &format!("node {node}"))["spec"]["unschedulable"], true);
    let told = sandbox.cairn(&format!("drain {node} --force --grace-period=0 --timeout=2m")).ok();
    assert!(told.contains("pod/bare evicted\n") && told.ends_with(&format!("node/{node} drained\n")), "{told}");
    assert_eq!(read(&sandbox, &format!("pods --field-selector=spec.nodeName={node}"))["items"], json!([]));
    assert_eq!(sandbox.cairn(&format!("uncordon {node}")).ok(), format!("node/{node} uncordoned\n"));
    let tainted = sandbox.cairn(&format!("taint node {node} a=b:NoSchedule -o json")).json();
    assert_eq!(tainted["spec"]["taints"][0], json!({"key": "a", "value": "b", "effect": "NoSchedule"}));
}
