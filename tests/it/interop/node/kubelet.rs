//! What the kubelet does for real containers whatever their runtime, so `oci` stands for all.

use std::convert::Infallible;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper_util::rt::{TokioExecutor, TokioIo};
use serde_json::{Value, json};

use super::harness::{IDLE, PODS, is_ready, status};
use super::{Node, Runtime};
use crate::image::until;
use crate::support::mock::Answer;
use crate::support::webhook::Webhook;

/// Serves grpc.health.v1, where only the service `up` is serving. Returns its port.
fn health_server(runtime: &tokio::runtime::Runtime) -> u16 {
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let port = listener.local_addr().unwrap().port();
    let answer = |request: http::Request<hyper::body::Incoming>| async move {
        assert_eq!(request.uri().path(), "/grpc.health.v1.Health/Check");
        let is_up = request.collect().await.unwrap().to_bytes() == b"\0\0\0\0\x04\x0a\x02up"[..];
        Ok::<_, Infallible>(http::Response::new(Full::new(Bytes::from(vec![0, 0, 0, 0, 2, 8, 2 - u8::from(is_up)]))))
    };
    runtime.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let server = hyper::server::conn::http2::Builder::new(TokioExecutor::new());
            tokio::spawn(server.serve_connection(TokioIo::new(stream), hyper::service::service_fn(answer)));
        }
    });
    port
}

/// On the host's network, this test's servers are at the pods' address.
#[test]
#[ignore = "needs root and the containerd lab"]
fn probes_and_hooks_call_the_pods_address_and_no_other() {
    let (node, runtime) = (Node::start(Runtime::Oci), tokio::runtime::Runtime::new().unwrap());
    let web = Webhook::start(&[], |asked| Answer::new(if asked.header("x-word") == "please" { 204 } else { 503 }, ""));
    let (port, grpc) = (web.address().split_once(':').unwrap().1.parse::<u16>().unwrap(), health_server(&runtime));
    let stranger = TcpListener::bind("127.0.0.2:0").unwrap();
    let get = |path: &str, word: &str| json!({"httpGet": {"scheme": "HTTPS", "port": port, "path": path, "httpHeaders": [{"name": "X-Word", "value": word}]}});
    let cases = [
        ("https", get("/ready?deep=1", "please"), None),
        ("refused", get("/", "now"), Some("HTTP probe failed with statuscode: 503")),
        ("grpc", json!({"grpc": {"port": grpc, "service": "up"}}), None),
        ("down", json!({"grpc": {"port": grpc, "service": "down"}}), Some("NOT_SERVING")),
        ("slow", json!({"exec": {"command": ["sleep", "600"]}, "timeoutSeconds": 1}), Some("timed out after 1s")),
        (
            "stranger",
            json!({"tcpSocket": {"host": "127.0.0.2", "port": stranger.local_addr().unwrap().port()}}),
            Some("is not the pod's own address"),
        ),
    ];
    for (name, probe, failure) in cases {
        let mut patient = json!({"timeoutSeconds": 20});
        json_patch::merge(&mut patient, &probe);
        let hooks = json!({"postStart": get(&format!("/hook/{name}"), "now")});
        let mut spec = node.spec(IDLE, json!({"readinessProbe": patient, "lifecycle": hooks}));
        spec["hostNetwork"] = json!(true);
        node.create(name, spec);
        match failure {
            Some(phrase) => node.event(name, "Unhealthy", phrase),
            None => drop(node.until(name, is_ready)),
        }
    }
    let asked = web.server.take();
    let agent = |path: &str| asked.iter().find(|it| it.path == path).unwrap().header("user-agent").split('/').next();
    assert_eq!([agent("/ready?deep=1"), agent("/hook/grpc")], [Some("kube-probe"), Some("kube-lifecycle")]);
    stranger.set_nonblocking(true).unwrap();
    assert!(stranger.accept().is_err());
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_log_is_cut_and_followed_and_stands_in_for_last_words() {
    let node = Node::start(Runtime::Oci);
    let script = "seq 20000; until [ -e /tmp/go ]; do usleep 10000; done; echo last; exit 1";
    let mut spec = node.spec(script, json!({"terminationMessagePolicy": "FallbackToLogsOnError"}));
    spec["restartPolicy"] = json!("Never");
    node.run("app", spec);
    let ask = |query: &str| node.api().request(&format!("GET {PODS}/app/log?{query}")).send().unwrap();
    let log = |query: &str| ask(query).text().unwrap();
    until("all is written", || log("tailLines=1") == "20000\n");
    assert_eq!(log("tailLines=15000").lines().next(), Some("5001"));
    assert_eq!([log("tailLines=0"), log("tailLines=99999&limitBytes=5")], ["", "1\n2\n3"]);
    let stamped = log("tailLines=1&timestamps=true");
    let (time, text) = stamped.split_once(' ').unwrap();
    let later = time.parse::<jiff::Timestamp>().unwrap() + jiff::SignedDuration::from_nanos(1);
    assert_eq!(text, "20000\n");
    assert!(log(&format!("sinceTime={time}")).ends_with("20000\n"));

    let mut followed = BufReader::new(ask(&format!("follow=true&sinceTime={later}"))).lines();
    node.shell("cairn", "app", "touch /tmp/go");
    assert_eq!([followed.next(), followed.next()].map(|line| line.map(Result::unwrap)), [Some("last".into()), None]);
    let words: String = (19922..=20000).map(|number| format!("{number}\n")).collect();
    assert_eq!(node.ended("app").0["message"], words + "last\n");
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_pod_gets_its_group_its_services_and_a_fresh_token() {
    let node = Node::start(Runtime::Oci);
    node.add(
        "services",
        "my-db",
        json!({"spec": {"clusterIP": "10.96.0.77", "ports": [{"name": "sql", "port": 5432}]}}),
    );
    node.add("secrets", "login", json!({"stringData": {"key": "sesame"}}));
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Mi"}}});
    node.add("persistentvolumeclaims", "data", json!({"spec": claim}));
    let mounts = ["login", "data"].map(|name| json!({"name": name, "mountPath": format!("/{name}")}));
    let mut spec = node.spec(IDLE, json!({"volumeMounts": mounts}));
    spec["securityContext"] = json!({"runAsUser": 1000, "runAsNonRoot": true, "fsGroup": 2000});
    spec["volumes"] = json!([
        {"name": "login", "secret": {"secretName": "login", "defaultMode": 0o400}},
        {"name": "data", "persistentVolumeClaim": {"claimName": "data"}},
    ]);
    node.run("app", spec);
    let output = |script: &str| node.shell("cairn", "app", script).ok();
    assert_eq!(output("touch /data/new; stat -c %g /data/new; cat /login/key"), "2000\nsesame");
    assert_eq!(
        output("echo $MY_DB_SERVICE_HOST $MY_DB_SERVICE_PORT_SQL $MY_DB_PORT $KUBERNETES_SERVICE_PORT"),
        "10.96.0.77 5432 tcp://10.96.0.77:5432 443\n"
    );
    let is_good = |token: &String| {
        let review = json!({"spec": {"token": token}});
        node.api().ok("POST /apis/authentication.k8s.io/v1/tokenreviews", review)["status"]["authenticated"] == true
    };
    let token = || output("cat /var/run/secrets/kubernetes.io/serviceaccount/token");
    let first = token();
    node.cairn("local clock advance 2h").ok();
    assert_eq!([first, token()].each_ref().map(is_good), [false, true]);
    node.down();
}

/// Creates the pod `sided`, whose sidecar does not start by itself.
pub(super) fn create_with_sidecar(node: &Node) {
    let probe = json!({"exec": {"command": ["ls", "/tmp/up"]}, "periodSeconds": 1, "failureThreshold": 600});
    let sidecar = node.container(IDLE, json!({"name": "side", "restartPolicy": "Always", "startupProbe": probe}));
    let mut spec = node.spec(IDLE, json!({}));
    spec["initContainers"] = json!([sidecar]);
    node.create("sided", spec);
}

/// Asserts that the pod's container waits for that run of its sidecar.
pub(super) fn let_sidecar_start(node: &Node, attempt: i32) {
    node.until("sided", |pod| {
        let sidecar = &pod["status"]["initContainerStatuses"][0];
        sidecar["restartCount"] == attempt && sidecar["state"]["running"].is_object()
    });
    node.cairn("local settle").ok();
    let held = node.until("sided", |_| true);
    assert!(status(&held)["state"]["running"].is_null(), "{held}");
    node.cairn("exec sided -c side -- touch /tmp/up").ok();
    node.until("sided", is_ready);
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn after_a_restart_of_the_plane_pods_go_by_their_policies_and_orphans_are_removed() {
    let mut node = Node::prepare(Runtime::Oci);
    node.up("");
    node.upload_busybox();
    let with = |more: Value| {
        let mut spec = node.spec(IDLE, json!({}));
        json_patch::merge(&mut spec, &more);
        spec
    };
    let always = node.run("always", with(json!({"initContainers": [node.container("true", json!({"name": "init"}))]})));
    node.run("never", with(json!({"restartPolicy": "Never"})));
    create_with_sidecar(&node);
    let_sidecar_start(&node, 0);
    let simulated = node.run("simulated", with(json!({"runtimeClassName": "sim"})));
    assert!(status(&simulated)["containerID"].as_str().unwrap().starts_with("sim://"));
    node.finish("done", node.spec("echo kept", json!({})));
    let uid = always["metadata"]["uid"].as_str().unwrap();
    let folder = node.bash(&format!("find \"$PWD\" -path '*/pods/{uid}/logs'")).ok();
    let folder = std::path::Path::new(folder.trim()).parent().unwrap();
    node.down();
    let orphan = folder.with_file_name("orphan");
    std::fs::create_dir_all(orphan.join("logs")).unwrap();

    node.up("");
    let again = node.until("always", |pod| status(pod)["restartCount"] == 1 && is_ready(pod));
    assert_eq!(status(&again)["lastState"]["terminated"]["reason"], "ContainerStatusUnknown");
    assert_eq!(again["status"]["initContainerStatuses"][0]["restartCount"], 1);
    node.until("never", |pod| pod["status"]["phase"] == "Failed");
    let_sidecar_start(&node, 1);
    assert_eq!(node.cairn("logs done").ok(), "kept\n");
    node.cairn("delete pod always").ok();
    node.cairn("local settle").ok();
    assert_eq!(node.until("simulated", |_| true), simulated);
    assert_eq!([orphan.exists(), folder.exists()], [false, false]);
    node.down();
}
