//! What every log of the store must do, and what only the one in etcd has to.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;
use crate::support::lab::{self, unique};
use crate::support::mock::{Answer, Mock};

const MAPS: &str = "/api/v1/namespaces/default/configmaps";
const POST_MAP: &str = "POST /api/v1/namespaces/default/configmaps";
/// More than etcd takes in one transaction. They go in one of the store's, with their domain.
const PROJECTS: usize = 130;

fn map(name: &str, bytes: usize) -> Value {
    json!({"metadata": {"name": name}, "data": {"text": "x".repeat(bytes)}})
}

pub fn crash_and_restart(sandbox: &mut Sandbox, flags: &str) -> KubeApi {
    let pid = sandbox.cairn("local status -o json").json()["pid"].clone();
    sandbox.bash(&format!("kill -KILL {pid}")).ok();
    sandbox.cairn("local down").ok();
    sandbox.up(flags);
    KubeApi::admin(sandbox)
}

/// A disabled domain `big` that holds [`PROJECTS`] projects.
fn make_big_domain(sandbox: &Sandbox) {
    let domain = sandbox.cairn("domain create big -o json").json()["id"].clone();
    let token = sandbox.cairn("token issue -f value -c id").ok();
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    for number in 0..PROJECTS {
        let request =
            client.post(format!("{}/projects", sandbox.env["OS_AUTH_URL"])).header("x-auth-token", token.trim());
        let project = json!({"project": {"name": format!("project-{number}"), "domain_id": domain}});
        assert_eq!(request.json(&project).send().unwrap().status(), 201);
    }
    sandbox.cairn("domain set --disable big").ok();
}

fn big_projects(sandbox: &Sandbox) -> usize {
    sandbox.cairn("project list -f value -c Name").ok().matches("project-").count()
}

pub fn revision(object: &Value) -> u64 {
    object["metadata"]["resourceVersion"].as_str().unwrap().parse().unwrap()
}

fn keeps_its_contract(flags: &str) -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.up(flags);
    let api = KubeApi::admin(&sandbox);
    // Together, so that they share batches, some too large for one request to etcd.
    std::thread::scope(|threads| {
        for number in 0..8 {
            let api = &api;
            threads.spawn(move || api.ok(POST_MAP, map(&format!("map-{number}"), number * 140_000)));
        }
    });
    api.ok(&format!("MERGE {MAPS}/map-1"), json!({"data": {"text": "zwölf\n"}}));
    api.ok(&format!("DELETE {MAPS}/map-2"), Value::Null);
    make_big_domain(&sandbox);
    let before = api.get(MAPS);

    let api = crash_and_restart(&mut sandbox, flags);
    assert!(api.get(MAPS)["items"] == before["items"], "the ConfigMaps differ");
    assert_eq!((before["items"].as_array().unwrap().len(), big_projects(&sandbox)), (8, PROJECTS));

    sandbox.cairn("domain delete big").ok();
    let last = api.ok(POST_MAP, map("last", 0));
    api.ok(&format!("DELETE {MAPS}/last"), Value::Null);
    let api = crash_and_restart(&mut sandbox, flags);
    assert_eq!(big_projects(&sandbox), 0);
    assert!(revision(&api.ok(POST_MAP, map("last", 0))) > revision(&last) + 1);
    sandbox
}

#[test]
fn the_disk_log_keeps_the_contract() {
    keeps_its_contract("");
}

#[test]
fn an_etcd_that_cannot_be_used_stops_the_start_with_the_cause() {
    let (sandbox, other) = (Sandbox::new(), Mock::start(|_| Answer::new(404, "<html>")));
    let run = sandbox.cairn(&format!("local up --etcd {}", other.url));
    assert!(run.code == Some(1) && run.stderr.contains("not as etcd"), "{}", run.stderr);
    for flags in ["--etcd 127.0.0.1:1", "--etcd http://127.0.0.1:1 --ephemeral", "--etcd-name a"] {
        assert_eq!(sandbox.cairn(&format!("local up {flags}")).code, Some(2), "{flags}");
    }
}

pub fn lab_etcd() -> String {
    let variables = lab::variables("kubernetes", &[]);
    let (_, api) = variables.iter().find(|(name, _)| name == "LAB_KUBE_URL").unwrap();
    format!("http://127.0.0.1:{}", api.rsplit(':').next().unwrap().parse::<u16>().unwrap() + 1)
}

#[test]
#[ignore = "needs the labs"]
fn the_etcd_log_keeps_the_contract_with_a_key_for_each_object() {
    let (etcd, name) = (lab_etcd(), unique("contract"));
    let mut sandbox = keeps_its_contract(&format!("--etcd {etcd} --etcd-name {name}"));
    sandbox.use_stock_clients();
    let key = format!("/cairn/{name}/kubernetes/configmaps/default/map-1");
    assert!(sandbox.tool("etcdctl", &format!("--endpoints {etcd} get {key}")).ok().contains("zwölf"));

    // Refused before it can share a batch with the writes of others.
    let large = json!({"metadata": {"name": "large"}, "revision": 1, "data": {"text": "a".repeat(1_600_000)}});
    let (code, answer) =
        KubeApi::admin(&sandbox).send("POST /apis/apps/v1/namespaces/default/controllerrevisions", &large);
    assert!(code == 500 && answer.to_string().contains("the log keeps 1500000 bytes"), "{answer}");
}

#[test]
#[ignore = "needs the labs"]
fn a_prefix_has_one_plane() {
    let [mut first, mut neighbour, mut rival] = [(); 3].map(|()| Sandbox::new());
    let named = format!("--etcd {} --etcd-name {}", lab_etcd(), unique("shared"));
    first.up(&named);
    neighbour.up(&format!("--etcd {}", lab_etcd()));
    for sandbox in [&first, &neighbour] {
        KubeApi::admin(sandbox).ok(POST_MAP, map("a", 1));
    }
    rival.up(&named);
    KubeApi::admin(&rival).get(&format!("{MAPS}/a"));
    let (code, answer) = KubeApi::admin(&first).send(POST_MAP, &map("b", 1));
    assert!(code == 500 && answer.to_string().contains("another plane"), "{answer}");
}

#[test]
#[ignore = "needs the labs"]
fn a_batch_that_etcd_takes_in_part_or_in_silence_is_undone() {
    let (etcd, failing) = (lab_etcd(), Arc::new(AtomicBool::new(false)));
    let (client, is_failing) = (reqwest::blocking::Client::builder().no_proxy().build().unwrap(), failing.clone());
    let mut is_cut = false;
    // Passes requests on. While failing, the first that deletes a key is made but not answered, and is the last.
    let relay = Mock::start(move |asked| {
        is_cut &= is_failing.load(Ordering::SeqCst);
        let pass = || client.post(format!("{etcd}{}", asked.path)).body(asked.body.clone()).send().unwrap();
        let answer = (!is_cut).then(|| pass().bytes().unwrap());
        let steps = asked.json()["success"].as_array().cloned().unwrap_or_default();
        let deletes =
            |step: &Value| step.get("requestDeleteRange").is_some_and(|range| range.get("range_end").is_none());
        is_cut |= is_failing.load(Ordering::SeqCst) && steps.iter().any(deletes);
        answer.filter(|_| !is_cut).map_or_else(|| Answer::new(503, ""), |body| Answer::new(200, body))
    });
    let (mut sandbox, flags) = (Sandbox::new(), format!("--etcd {}", relay.url));
    sandbox.up(&flags);
    make_big_domain(&sandbox);
    let api = KubeApi::admin(&sandbox);
    api.ok(POST_MAP, map("kept", 1));

    failing.store(true, Ordering::SeqCst);
    assert_eq!(api.send(&format!("DELETE {MAPS}/kept"), &Value::Null).0, 500);
    failing.store(false, Ordering::SeqCst);
    api.ok(POST_MAP, map("later", 1));

    failing.store(true, Ordering::SeqCst);
    assert_eq!(sandbox.cairn("domain delete big").code, Some(1));
    sandbox.cairn("local down").ok();
    failing.store(false, Ordering::SeqCst);
    sandbox.up(&flags);
    for _ in 0..2 {
        let api = crash_and_restart(&mut sandbox, &flags);
        api.ok(&format!("MERGE {MAPS}/kept"), json!({"data": {"text": unique("text")}}));
        assert_eq!(big_projects(&sandbox), PROJECTS);
    }
}
