//! A day's tasks in a cluster.

use serde_json::json;

use super::{CTRL_D, CTRL_S, ESC, apply, assert_restored, dashboard, install};
use crate::kube::with_web;
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

#[test]
fn from_the_overview_down_to_a_log_and_back() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "");
    terminal.shows("admin in project admin").shows("m left").shows("requests of allocatable").shows("0.3 of");
    terminal.shows("3 healthy").shows("pods 3").shows("nodes 1").shows("images 0");

    terminal.press(":deploym").shows("deployments").press("\t\r").shows("UP-TO-DATE");
    terminal.press("t").shows("└─ replicaset/web-").shows("   └─ pod/web-").press(ESC).shows("UP-TO-DATE");
    terminal.press("v").shows("ScalingReplicaSet").press(ESC).shows("UP-TO-DATE");
    terminal.press("l").shows("3 pods").shows("simulated");
    sandbox.bash("sed 's/replicas: 3/replicas: 4/' web.yaml | cairn apply -f -").ok();
    terminal.shows("4 pods").press(ESC).shows("4/4");

    terminal.press("\r").shows("pods · deployment/web").shows("Running");
    terminal.press("d").shows("Restart Count").press("y").shows("kind: Pod");
    terminal.press("/qos.l").shows("qosClass").press("\r/zzz").shows("no match").press(ESC).loses("no match");
    terminal.press(ESC).shows("RESTARTS").press("\r").shows("containers · pod/web-").shows("nginx:1.29");
    terminal.press("\r").shows("This container is simulated").press(CTRL_S).shows("To which file?");
    terminal.press("saved.log\r").shows("Save to saved.log: done");
    assert!(sandbox.bash("cat saved.log").ok().starts_with("This container is simulated"));
    terminal.press(CTRL_S).press("saved.log\r").shows("File exists");

    terminal.press(":nodes\r").shows("ROLES").press("\r").shows("pods · node/").shows("NAMESPACE").shows("web-");
    terminal.press(":nonsense\r").shows("doesn't have a resource type");
    terminal.press(":ns kube-system\r:svc\r").shows("No services in kube-system").press("0").shows("NAMESPACE");
    terminal.press("1").shows("services · default").press("2").shows("services · kube-system");
    terminal
        .resize(60, 10)
        .press("?")
        .shows("ns kube-…")
        .shows("Any other key closes this")
        .press("x")
        .loses("Any other key");
    assert_restored(terminal.press("q"), 0);
}

#[test]
fn lists_are_live_and_ages_move() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "dashboard pods");
    terminal.shows("Running");
    sandbox.cairn("run extra --image=nginx").ok();
    terminal.shows("extra").press("/^ex.r\r").shows("1 of 4");
    sandbox.cairn("local clock advance 30m").ok();
    terminal.shows(" 30m ").press("y").shows("kind: Pod");
    apply(
        &sandbox,
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "extra", "labels": {"colour": "teal"}}}),
    );
    terminal.shows("colour: teal");
    sandbox.cairn("delete pod extra").ok();
    terminal.shows("pod/extra was deleted").press(ESC).shows("Nothing passes the filter");
    terminal.press("/\x15-l app=web\r").shows("3 of 3");
}

#[test]
fn scaling_restarting_and_deleting() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "dashboard deploy");
    terminal.shows("3/3").press("s").shows("> 3").press("many\r").shows("whole number");
    terminal.press("\x152\r").shows("Scale deployment/web to 2: done").shows("2/2");
    terminal.press("r").shows("Restart deployment/web?").press("y").shows("Restart deployment/web: done");
    assert!(sandbox.cairn("get deployment web -o yaml").ok().contains("restartedAt"));
    terminal.press("s0\r").shows("All of its pods will be stopped").press("y").shows("0/0");

    for name in ["a", "b", "c"] {
        apply(&sandbox, json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": format!("x-{name}")}}));
    }
    terminal.press(":cm /x-\r").shows("x-c").press(CTRL_D).shows("Delete configmap/x-a?").shows("Context    local");
    // Enter is no answer to a question that destroys.
    terminal.press("\r").loses("Delete configmap").press(" j ").shows("2 marked").press(CTRL_D);
    terminal.shows("configmap/x-c in default").press("y").shows("Delete 2 marked objects: done");
    assert_eq!(sandbox.cairn("get configmaps -o name").ok().matches("/x-").count(), 1);
    sandbox.cairn("get configmap x-b").ok();
}

#[test]
fn a_node_is_cordoned_and_drained() {
    let sandbox = with_web();
    sandbox.cairn("run bare --image=nginx").ok();
    let mut terminal = dashboard(&sandbox, "dashboard nodes");
    terminal.shows("Ready").press("c").shows("SchedulingDisabled").press("u").loses("SchedulingDisabled");
    sandbox.cairn("wait --for=condition=Ready pod/bare").ok();
    terminal.press("ry").shows("declare no controller").shows("default/bare");
    sandbox.cairn("delete pod bare").ok();
    terminal.press("r").shows("its pods are evicted").press("y").shows("Drain node/local: done");
    assert_eq!(sandbox.cairn("get pods --field-selector spec.nodeName=local -o name").ok(), "");
}

#[test]
fn the_overview_shows_what_is_in_trouble_and_why_explains_it() {
    let sandbox = with_web();
    let mut terminal = dashboard(&sandbox, "dashboard nodes");
    terminal.shows("Ready").press("c").shows("SchedulingDisabled");
    terminal.press(":pods\r").shows("Running").press("   \x0b").shows("Kill 3 marked objects?").press("y");
    terminal.press(":overview\r").shows("in trouble").shows("0/3 ready").shows("FailedScheduling");
    terminal.press(":pods /Pending\r").shows("3 of").press("w").shows("why · pod/web-").shows("UNSCHEDULABLE");
    apply(
        &sandbox,
        json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "local"}, "spec": {"unschedulable": false}}),
    );
    terminal.shows("local *").shows("fits");
}

#[test]
fn an_edit_that_is_refused_goes_back_to_the_editor() {
    let mut sandbox = with_web();
    let editor = r#"grep -q 'Not saved' "$1" && { sed -i 's/replicas: -1/replicas: 5/' "$1"; exit; }
        echo 'How many?'; read count; sed -i "s/^  replicas: 3/  replicas: $count/" "$1""#;
    install(&mut sandbox, "editor", editor);
    sandbox.set("EDITOR", "editor");
    let mut terminal = dashboard(&sandbox, "dashboard deployments");
    terminal.shows("3/3").press("e").shows("How many?");
    assert!(!terminal.parser.screen().alternate_screen());
    terminal.press("-1\r").shows("Edit deployment/web: done").shows("5/5");
    assert_restored(terminal.press("q"), 0);
}

#[test]
fn a_command_of_ones_own_has_the_same_target_as_the_same_user() {
    let sandbox = with_web();
    let run = r#"echo $NAME $CONTAINER >names; cat "${KUBECONFIG%%:*}" >first; echo inside; read line"#;
    let config = json!({"format": 1, "commands": [{"name": "mine", "key": "m", "run": run}]});
    sandbox.write("cairn/config/dashboard.yaml", config.to_string());
    let mut terminal = dashboard(&sandbox, "dashboard pods --context local");
    terminal.shows("Running").press("\r").shows("nginx").press("m").shows("inside").press("exit\r").shows("nginx");
    let names = sandbox.bash("cat names").ok();
    assert!(names.starts_with("web-") && names.ends_with(" web\n"), "{names}");
    let first = sandbox.bash("cat first").json();
    assert_eq!(first["current-context"], "local");
    KubeApi::bearer(&sandbox, first["users"][0]["user"]["token"].as_str()).get("/api/v1/pods");
    // Ctrl-C ends the other program, and not the dashboard.
    terminal.press("m").loses("nginx").shows("exit\ninside").press("\x03").shows("nginx");
    assert_restored(terminal.press("q"), 0);
}

#[test]
fn a_custom_kind_completes_and_has_its_own_columns() {
    let sandbox = Sandbox::with_plane();
    let version = json!({"name": "v1", "served": true, "storage": true,
        "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
        "additionalPrinterColumns": [{"name": "Flavour", "type": "string", "jsonPath": ".spec.flavour"}]});
    let spec = json!({"group": "example.com", "scope": "Namespaced", "versions": [version],
        "names": {"plural": "widgets", "kind": "Widget"}});
    let (api, metadata) = ("apiextensions.k8s.io/v1", json!({"name": "widgets.example.com"}));
    apply(&sandbox, json!({"apiVersion": api, "kind": "CustomResourceDefinition", "metadata": metadata, "spec": spec}));
    sandbox.cairn("wait --for=condition=Established crd/widgets.example.com").ok();
    let (metadata, spec) = (json!({"name": "first"}), json!({"flavour": "mint"}));
    apply(&sandbox, json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata, "spec": spec}));
    let uid = sandbox.cairn("get widget first -o jsonpath={.metadata.uid}").ok();
    let owner = json!({"apiVersion": "example.com/v1", "kind": "Widget", "name": "first", "uid": uid});
    apply(
        &sandbox,
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "made", "ownerReferences": [owner]}}),
    );

    let mut terminal = dashboard(&sandbox, "dashboard crds");
    terminal.shows("widgets.example.com").press("\r").shows("FLAVOUR").press(":wid").shows(":widgets").press("\t\r");
    terminal.shows("widgets 1").shows("mint").press("t").shows("└─ configmap/made");
}

#[test]
fn the_mouse_selects_scrolls_sorts_and_opens() {
    let sandbox = Sandbox::with_plane();
    let mut terminal = dashboard(&sandbox, "dashboard namespaces");
    let mouse = |button: u8, column: u16, row: u16| format!("\x1b[<{button};{column};{row}M");
    terminal.shows("kube-system").shows(" 1/").press(&mouse(0, 5, 6)).shows(" 2/").press(&mouse(65, 5, 6)).loses(" 2/");
    terminal.press(&mouse(0, 4, 4)).shows("NAME↑").press(&mouse(0, 4, 4)).shows("NAME↓");
    terminal.press(&mouse(0, 4, 2)).shows("latest warnings");
    terminal.press(":ns\r/^kube-pub\r").shows("1 of").press(&mouse(0, 5, 5)).shows("pods · kube-public");
}

#[test]
fn a_key_that_comes_with_a_resize_is_not_held_back() {
    let sandbox = Sandbox::with_plane();
    let mut terminal = dashboard(&sandbox, "dashboard namespaces");
    terminal.shows("kube-system");
    // Only now and then does the process hear of both at once.
    for _ in 0..100 {
        terminal.resize(100, 24).press("?").shows("Any other key").resize(90, 24).press("x").loses("Any other key");
    }
}

#[test]
fn labels_filter_as_they_are_typed_in_k9s() {
    let sandbox = with_web();
    sandbox.cairn("run lone --image=nginx -l example.com/tier=db").ok();
    let mut terminal = dashboard(&sandbox, "dashboard pods");
    terminal.shows("lone").press("/app=web\r").shows("/app=web · 3 of 4");
    terminal.press(":pods example.com/tier=db default\r").shows("default · /example.com/tier=db · 1 of 4");
    terminal.press(":pods all /-lapp=web\r").shows("NAMESPACE").shows("/-lapp=web · 3 of 4");
    terminal.press(":pods /!app=web\r").shows("/!app=web · 1 of 4");
    terminal.press(":pods @prod\r").shows("No namespace can be called").shows("1 of 4");
}
