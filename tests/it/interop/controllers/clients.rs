//! Stock kubectl and helm, waiting on the plane's controllers.

use serde_json::json;

use crate::cluster::controllers::workload;
use crate::support::Sandbox;

fn plane() -> Sandbox {
    let mut sandbox = Sandbox::with_plane();
    sandbox.use_stock_clients();
    sandbox
}

fn kubectl(sandbox: &Sandbox, line: &str) -> String {
    sandbox.tool("kubectl", line).ok()
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_follows_undoes_and_restarts_a_rollout_of_each_kind() {
    let sandbox = plane();
    for (kind, spec) in
        [("Deployment", json!({"replicas": 3})), ("StatefulSet", json!({"replicas": 3})), ("DaemonSet", json!({}))]
    {
        let (name, run) = (kind.to_lowercase(), |line: &str| kubectl(&sandbox, line));
        let (mut object, target) = (workload(&name, spec), format!("{name}/{name}"));
        json_patch::merge(&mut object, &json!({"apiVersion": "apps/v1", "kind": kind}));
        sandbox.write("object.json", object.to_string());
        for (step, image, revisions) in [
            ("apply -f object.json".to_owned(), "app:1", "1"),
            (format!("set image {target} app=app:2"), "app:2", "1 2"),
            (format!("rollout undo {target}"), "app:1", "2 3"),
            (format!("rollout restart {target}"), "app:1", "2 3 4"),
        ] {
            run(&step);
            run(&format!("rollout status {target} --timeout=60s"));
            let pods = run(&format!(
                "get pods -l app={name} --no-headers -o custom-columns=:.spec.containers[0].image,:.metadata.deletionTimestamp"
            ));
            let staying: Vec<_> = pods.lines().filter(|line| line.ends_with("<none>")).collect();
            assert!(!staying.is_empty() && staying.iter().all(|line| line.starts_with(image)), "{step}: {pods}");
            let history = run(&format!("rollout history {target}"));
            let numbers: Vec<_> = history.lines().skip(2).filter_map(|line| line.split_whitespace().next()).collect();
            assert_eq!(numbers.join(" "), revisions, "{step}");
        }
    }
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_drains_as_far_as_a_budget_allows() {
    let sandbox = plane();
    kubectl(&sandbox, "create deployment web --image=app:1 --replicas=3");
    kubectl(&sandbox, "create pdb web --selector=app=web --min-available=2");
    kubectl(&sandbox, "wait pdb/web --for=jsonpath={.status.currentHealthy}=3");
    let stuck = sandbox.tool("kubectl", "drain local --timeout=4s");
    assert!(
        stuck.code == Some(1) && stuck.stderr.contains("would violate the pod's disruption budget"),
        "{}",
        stuck.stderr
    );
    let on_node = || kubectl(&sandbox, "get pods -o name --field-selector=spec.nodeName=local").lines().count();
    assert_eq!(on_node(), 2);
    kubectl(&sandbox, "delete pdb web");
    assert!(kubectl(&sandbox, "drain local --timeout=60s").contains("node/local drained"));
    assert_eq!(on_node(), 0);
}

#[test]
#[ignore = "needs the labs"]
fn helm_waits_for_a_chart_through_its_whole_life() {
    let sandbox = plane();
    let chart = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/interop/controllers/chart");
    let helm = |line: &str| sandbox.tool("helm", &format!("{line} --wait --timeout=60s")).ok();
    let image = || kubectl(&sandbox, "get pod shop-db-0 -o jsonpath={.status.containerStatuses[0].image}");
    helm(&format!("install shop {chart} --wait-for-jobs"));
    assert_eq!(kubectl(&sandbox, "get pvc data-shop-db-1 -o jsonpath={.status.phase}"), "Bound");
    assert_eq!(kubectl(&sandbox, "get service shop -o jsonpath={.status.loadBalancer.ingress[0].ip}"), "192.0.2.1");
    assert_eq!(kubectl(&sandbox, "get jobs -o jsonpath={.items[*].status.succeeded}"), "1 1");
    helm(&format!("upgrade shop {chart} --set image=app:2"));
    assert_eq!(image(), "app:2");
    helm("rollback shop 1");
    assert_eq!(image(), "app:1");
    helm("uninstall shop");
    assert_eq!(kubectl(&sandbox, "get deployments,statefulsets,jobs -o name").trim(), "job.batch/shop-migrate");
}
