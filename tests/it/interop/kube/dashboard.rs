//! The dashboard against the real Kubernetes, with kubectl as the witness.

use super::Space;
use crate::support::terminal::Terminal;

const ESC: &str = "\x1b";

#[test]
#[ignore = "needs the labs"]
fn a_days_tasks_work_on_a_real_cluster_without_a_cloud() {
    let space = Space::new();
    space.ok("kubectl apply -f web.yaml; kubectl create secret generic key --from-literal=word=opensesame");
    let mut terminal = Terminal::start(&space.sandbox, "cairn; echo exit $?; read");
    terminal.shows("v1.34").shows("No cloud").shows("deployment/web").shows("0/3 ready");

    terminal.press(":deploy\r").shows("UP-TO-DATE").press("t").shows("   └─ pod/web-").press(ESC).shows("UP-TO-DATE");
    terminal.press("v").shows("ScalingReplicaSet").press(ESC).shows("UP-TO-DATE");
    terminal.press("s2\r").shows("0/2");
    assert_eq!(space.ok("kubectl get deploy web -o jsonpath={.spec.replicas}"), "2");
    terminal.press("\r").shows("pods · deployment/web").shows("Pending").press("w").shows("why · pod/web-").press(ESC);
    terminal.shows("RESTARTS").press("d").shows("Controlled By").press("y").shows("kind: Pod").press(ESC);
    terminal.shows("RESTARTS").press("\r").shows("nginx:1.29");

    terminal.press(":secrets\r").shows("Opaque").press("y").shows("word:");
    assert!(!terminal.parser.screen().contents().contains("b3BlbnNlc2FtZQ"));
    terminal.press("x").shows("opensesame").press(ESC).shows("Opaque");
    space.ok("kubectl create secret generic later");
    terminal.shows("later").press("\x04").shows("Delete secret/key?").press("y").shows("Delete secret/key: done");
    assert_eq!(space.ok("kubectl get secrets -o name"), "secret/later\n");
    terminal.press("q").shows("exit 0");
}

#[test]
#[ignore = "needs the labs"]
fn a_user_with_rights_in_one_namespace_gets_that_namespace() {
    let space = Space::new();
    space.ok(
        "kubectl run mine --image=nginx; kubectl create rolebinding view --clusterrole=view --serviceaccount=$NS:default
        until kubectl auth can-i list pods --as=system:serviceaccount:$NS:default; do :; done",
    );
    let script = "cairn dashboard pods -A --token=$(kubectl create token default); read";
    Terminal::start(&space.sandbox, script).shows(&format!("pods · {}", space.name)).shows("mine");
}
