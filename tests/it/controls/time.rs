//! Moving the clock and settling. Nothing here waits or retries: each check reads the state once.

use std::sync::mpsc;

use super::*;
use crate::cluster::controllers::workload;
use crate::image::Api;
use crate::support::mock::{Answer, Mock};
use crate::support::webhook::{Webhook, admission};

const JOBS: &str = "/apis/batch/v1/namespaces/default/jobs";

fn cron_job(api: &KubeApi, schedule: &str) {
    let pod = json!({"restartPolicy": "Never", "containers": [{"name": "app", "image": "app:1"}]});
    let spec = json!({"schedule": schedule, "jobTemplate": {"spec": {"template": {"spec": pod}}}});
    create(api, "/apis/batch/v1/namespaces/default/cronjobs", json!({"metadata": {"name": "nightly"}, "spec": spec}));
}

#[test]
fn a_nightly_cron_job_has_run_when_the_clock_has_moved() {
    let (sandbox, api) = plane();
    cron_job(&api, "0 3 * * *");
    sandbox.cairn("local clock advance 24h").ok();
    assert_eq!(each(&items(&api, JOBS), "/status/succeeded"), [1]);
    // A jump makes up for one missed night only, as a cluster that slept would.
    sandbox.cairn("local clock advance 3d").ok();
    assert_eq!(items(&api, JOBS).len(), 2);
    sandbox.bash("cairn delete jobs --all; cairn local clock advance 3d --step 12h").ok();
    assert_eq!(each(&items(&api, JOBS), "/status/succeeded"), [1; 3]);

    let node = api.get("/api/v1/nodes/local");
    let ready = node["status"]["conditions"].as_array().unwrap().iter().find(|found| found["type"] == "Ready");
    assert_eq!((&ready.unwrap()["status"], &node["spec"]["taints"]), (&json!("True"), &Value::Null));
    sandbox.cairn("local clock advance 300d --step 1s").fails("choose a longer --step");
    sandbox.cairn("local clock advance 1s --step 0").fails("choose a longer --step");
    sandbox.bash("cairn delete cronjob nightly; for _ in 1 2 3; do cairn local clock advance 100000d; done").ok();
    sandbox.cairn("local clock advance 100000d --step 50000d").fails("has moved by 4320000000s: the clock cannot run");
}

#[test]
fn a_token_expires_and_the_client_logs_in_again() {
    let (sandbox, _) = plane();
    let held = KubeApi::bearer(&sandbox, Some(&token(&sandbox)));
    sandbox.bash("cairn image list; cairn local clock advance 59m").ok();
    held.get(PODS);
    sandbox.cairn("local clock advance 2m").ok();
    assert_eq!(held.send(&format!("GET {PODS}"), &Value::Null).0, 401);
    sandbox.bash("cairn local requests --clear; cairn image list").ok();
    assert_eq!(each(&listed(&sandbox, "requests"), "/status"), [401, 201, 200]);
}

#[test]
fn settling_waits_for_the_whole_chain_of_controllers() {
    for flags in ["--ephemeral", ""] {
        let (sandbox, api) = plane_with(flags);
        create(&api, DEPLOYMENTS, workload("web", json!({"replicas": 0})));
        for (round, replicas) in [20, 3, 12, 1, 7].into_iter().enumerate() {
            let template = json!({"spec": {"containers": [{"name": "app", "image": format!("app:{round}")}]}});
            api.ok(&format!("MERGE {DEPLOYMENTS}/web"), json!({"spec": {"replicas": replicas, "template": template}}));
            // Straight to the control, since starting a command would give the controllers a head start.
            api.get("/cairn/v1/settle?millis=25000");
            let (pods, status) = (items(&api, PODS), api.get(&format!("{DEPLOYMENTS}/web"))["status"].clone());
            assert_eq!(each(&pods, "/spec/containers/0/image"), vec![json!(format!("app:{round}")); replicas]);
            assert_eq!([&status["availableReplicas"], &status["replicas"]], [replicas; 2]);
        }
        api.ok(&format!("DELETE {DEPLOYMENTS}/web"), Value::Null);
        sandbox.cairn("local settle").ok();
        assert_eq!(items(&api, PODS).len(), 0);
    }
}

/// Straight to the control, since starting a command would give the controllers a head start.
fn advance(api: &KubeApi, minutes: u64) {
    api.ok("POST /cairn/v1/clock", json!({"by": {"secs": 60 * minutes, "nanos": 0}}));
}

/// Pods that follow a script, on any of the nodes.
fn scripted(api: &KubeApi, name: &str, script: &[(&str, &str)], probes: Value) {
    let script: serde_json::Map<_, _> =
        script.iter().map(|(setting, value)| (format!("sim.cairn.local/{setting}"), json!(value))).collect();
    let mut container = json!({"name": "app", "image": "app:1"});
    json_patch::merge(&mut container, &probes);
    let spec = json!({"containers": [container], "terminationGracePeriodSeconds": 3600});
    let template = json!({"metadata": {"annotations": script}, "spec": spec});
    create(api, DEPLOYMENTS, workload(name, json!({"replicas": 4, "template": template})));
}

fn of_pods(api: &KubeApi, app: &str, pointer: &str) -> Vec<Value> {
    each(&items(api, &format!("{PODS}?labelSelector=app={app}")), pointer)
}

#[test]
fn each_back_off_has_run_when_the_clock_has_moved() {
    let (_sandbox, api) = plane_with("--ephemeral --nodes 3");
    scripted(&api, "crash", &[("exit-code", "1")], json!({}));
    // The first back-offs are so short that real time could end them.
    (0..6).for_each(|_| advance(&api, 5));
    let restarts = || of_pods(&api, "crash", "/status/containerStatuses/0/restartCount");
    let mut expected: Vec<_> = restarts().iter().map(|count| count.as_u64().unwrap()).collect();
    assert!(expected.len() == 4 && expected.iter().all(|count| *count >= 6), "{expected:?}");
    for _ in 0..5 {
        advance(&api, 2);
        assert_eq!(restarts(), expected);
        advance(&api, 3);
        expected.iter_mut().for_each(|count| *count += 1);
        assert_eq!(restarts(), expected);
        assert_eq!(of_pods(&api, "crash", "/status/containerStatuses/0/state/waiting/reason"), ["CrashLoopBackOff"; 4]);
    }
    assert_eq!(each(&items(&api, "/api/v1/nodes"), "/spec/taints"), [const { Value::Null }; 3]);
}

#[test]
fn probes_and_grace_periods_follow_the_clock_and_a_restore() {
    for flags in ["--ephemeral --nodes 2", ""] {
        let (sandbox, api) = plane_with(flags);
        let probe = json!({"tcpSocket": {"port": 80}});
        let script = [("fail-readiness", "..1h"), ("fail-liveness", "3h.."), ("stop-delay", "30m")];
        scripted(&api, "web", &script, json!({"readinessProbe": probe, "livenessProbe": probe}));
        let ready = || api.get(&format!("{DEPLOYMENTS}/web"))["status"]["readyReplicas"].as_u64().unwrap_or(0);
        let restarts = || of_pods(&api, "web", "/status/containerStatuses/0/restartCount");
        advance(&api, 50);
        sandbox.cairn("local snapshot save starting").ok();
        for _ in 0..2 {
            assert_eq!(ready(), 0);
            advance(&api, 20);
            assert_eq!((ready(), restarts()), (4, vec![json!(0); 4]));
            // The liveness probe fails, and the containers are slow to stop.
            advance(&api, 120);
            assert_eq!(restarts(), [0; 4]);
            advance(&api, 31);
            assert_eq!((ready(), restarts()), (0, vec![json!(1); 4]));
            api.ok(&format!("DELETE {DEPLOYMENTS}/web"), Value::Null);
            advance(&api, 20);
            assert_eq!(restarts().len(), 4);
            advance(&api, 11);
            assert_eq!(restarts().len(), 0);
            sandbox.cairn("local snapshot restore starting").ok();
        }
    }
}

#[test]
fn what_can_only_wait_does_not_keep_the_plane_busy() {
    let (sandbox, api) = plane();
    let class = json!({"metadata": {"name": "slow"}, "provisioner": "example.com/none",
        "volumeBindingMode": "WaitForFirstConsumer"});
    create(&api, "/apis/storage.k8s.io/v1/storageclasses", class);
    let claims = "/api/v1/namespaces/default/persistentvolumeclaims";
    create(&api, claims, claim("data", "1Gi", json!({"storageClassName": "slow"})));
    for (name, spec) in [
        ("unprovisioned", json!({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]})),
        ("unschedulable", json!({"nodeSelector": {"no": "where"}})),
        ("unconfigured", json!({"volumes": [{"name": "data", "configMap": {"name": "none"}}]})),
        ("refused", json!({"serviceAccountName": "none"})),
    ] {
        create(&api, DEPLOYMENTS, workload(name, json!({"template": {"spec": spec}})));
    }
    sandbox.bash("cairn local settle; cairn local clock advance 1h").ok();
    assert_eq!(each(&items(&api, PODS), "/status/phase"), ["Pending"; 3]);
}

#[test]
fn a_time_out_names_what_is_still_busy() {
    let (sandbox, api) = plane_with("--ephemeral --import-allow-host 127.0.0.1");
    // Each server answers once its sender is dropped.
    let [(hold_hook, hook_held), (hold_site, site_held)] = [(); 2].map(|()| mpsc::channel::<()>());
    let (arrive, arrivals) = mpsc::channel();
    let hook = Webhook::start(&[], move |asked| {
        let _ = arrive.send(());
        admission(asked, json!({"allowed": hook_held.recv().is_err()}))
    });
    let site = Mock::start(move |_| Answer::new(200, format!("{:?}", site_held.recv())));
    let rule = json!({"operations": ["CREATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"]});
    let webhook = json!({"name": "slow.example.com", "clientConfig": hook.client_config("/"), "rules": [rule],
        "admissionReviewVersions": ["v1"], "sideEffects": "None", "timeoutSeconds": 30});
    let configuration = json!({"metadata": {"name": "slow"}, "webhooks": [webhook]});
    create(&api, "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations", configuration);
    let images = Api::of(&sandbox);
    let id = images.queued("raw");
    sandbox.cairn(&format!("image import {id} --method web-download --uri {}/disk", site.url)).ok();
    create(&api, DEPLOYMENTS, workload("web", json!({})));

    arrivals.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    let line = sandbox.cairn("local settle --timeout 1s").fails("still busy after 1s");
    assert!(line.contains("with default/web-") && line.contains(&format!("the import of the image {id}")), "{line}");
    sandbox
        .cairn("local clock advance 1m --timeout 300ms")
        .fails("the clock has moved by 60s: the plane is still busy");
    drop(hold_hook);
    // An import is nothing that falls due.
    sandbox.cairn("local clock advance 1m").ok();
    assert_eq!(each(&items(&api, PODS), "/status/phase"), ["Running"]);
    drop(hold_site);
    sandbox.cairn("local settle").ok();
    assert_eq!(images.image(&id)["status"], "active");
}
