//! SIGKILL at seeded moments, under writes to all three APIs. `CRASH_ROUNDS` sets how many.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};

use reqwest::blocking::{Client, RequestBuilder, Response};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{MAPS, revision, status};
use crate::image::{Api, held_files, noise};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

/// What the plane has acknowledged, over all rounds.
#[derive(Default)]
struct Ledger {
    maps: Mutex<BTreeSet<String>>,
    deleted_maps: Mutex<BTreeSet<String>>,
    highest_revision: AtomicU64,
    projects: Mutex<BTreeSet<String>>,
    revoked: Mutex<Vec<String>>,
    uploaded: Mutex<BTreeSet<String>>,
    names: AtomicU64,
}

/// One life of the plane. A step returns `None` when the plane has gone; any refusal fails the test.
struct Round<'a> {
    ledger: &'a Ledger,
    kube: KubeApi,
    glance: Api,
    keystone: String,
    password: String,
    client: Client,
}

type Step = fn(&Round, &Sender<()>) -> Option<()>;
const STEPS: [Step; 6] = [write_maps, write_maps, make_project, revoke, upload, import];

impl Round<'_> {
    fn name(&self) -> String {
        format!("n{}", self.ledger.names.fetch_add(1, SeqCst))
    }

    fn keystone(&self, method: &str, path: &str) -> RequestBuilder {
        let request = self.client.request(method.parse().unwrap(), format!("{}/{path}", self.keystone));
        request.header("x-auth-token", &self.glance.token)
    }

    /// A new image, with its data sent to `leaf`. Its name is the length of that data.
    fn image(&self, leaf: &str, answers: &Sender<()>) -> Option<String> {
        let length = 1 + self.ledger.names.fetch_add(1, SeqCst) * 7919 % 400_000;
        let record = json!({"name": length.to_string(), "disk_format": "raw", "container_format": "bare"});
        let record: Value = send(self.glance.request("POST images").json(&record), answers)?.json().ok()?;
        let id = record["id"].as_str().unwrap().to_owned();
        let request = self.glance.request(&format!("PUT images/{id}/{leaf}"));
        send(request.header("content-type", "application/octet-stream").body(noise(length as usize)), answers)?;
        Some(id)
    }
}

fn send(request: RequestBuilder, answers: &Sender<()>) -> Option<Response> {
    let response = request.send().ok()?;
    assert!(response.status().is_success(), "{response:?}");
    answers.send(()).unwrap();
    Some(response)
}

fn write_maps(round: &Round, answers: &Sender<()>) -> Option<()> {
    let create = |name: &str| {
        let map = json!({"metadata": {"name": name}, "data": {"name": name}});
        let map = send(round.kube.request(&format!("POST {MAPS}")).json(&map), answers)?.json().ok()?;
        round.ledger.highest_revision.fetch_max(revision(&map), SeqCst);
        Some(())
    };
    let (kept, passing) = (round.name(), round.name());
    create(&kept)?;
    round.ledger.maps.lock().unwrap().insert(kept);
    create(&passing)?;
    send(round.kube.request(&format!("DELETE {MAPS}/{passing}")), answers)?;
    round.ledger.deleted_maps.lock().unwrap().insert(passing);
    Some(())
}

fn make_project(round: &Round, answers: &Sender<()>) -> Option<()> {
    let name = round.name();
    send(round.keystone("POST", "projects").json(&json!({"project": {"name": name}})), answers)?;
    round.ledger.projects.lock().unwrap().insert(name);
    Some(())
}

fn revoke(round: &Round, answers: &Sender<()>) -> Option<()> {
    let user = json!({"name": "admin", "domain": {"id": "default"}, "password": round.password});
    let login = json!({"auth": {"identity": {"methods": ["password"], "password": {"user": user}}}});
    let issued = send(round.keystone("POST", "auth/tokens").json(&login), answers)?;
    let token = issued.headers()["x-subject-token"].to_str().unwrap();
    send(round.keystone("DELETE", "auth/tokens").header("x-subject-token", token), answers)?;
    round.ledger.revoked.lock().unwrap().push(token.to_owned());
    Some(())
}

fn upload(round: &Round, answers: &Sender<()>) -> Option<()> {
    let id = round.image("file", answers)?;
    round.ledger.uploaded.lock().unwrap().insert(id);
    Some(())
}

fn import(round: &Round, answers: &Sender<()>) -> Option<()> {
    let request = round.glance.request(&format!("POST images/{}/import", round.image("stage", answers)?));
    send(request.json(&json!({"method": {"name": "glance-direct"}})), answers).map(drop)
}

fn texts(list: &Value, pointer: &str) -> BTreeSet<String> {
    list.as_array().unwrap().iter().filter_map(|item| Some(item.pointer(pointer)?.as_str()?.to_owned())).collect()
}

fn audit(round: &Round, sandbox: &Sandbox) {
    let (ledger, list) = (round.ledger, round.kube.get(MAPS));
    let maps = texts(&list["items"], "/data/name");
    assert_eq!(ledger.maps.lock().unwrap().difference(&maps).next(), None, "a ConfigMap is lost");
    assert_eq!(ledger.deleted_maps.lock().unwrap().intersection(&maps).next(), None, "a ConfigMap is back");
    assert!(revision(&list) >= ledger.highest_revision.load(SeqCst), "the resource version went back");

    let projects = sandbox.cairn("project list -f value -c Name").ok().lines().map(str::to_owned).collect();
    assert_eq!(ledger.projects.lock().unwrap().difference(&projects).next(), None, "a project is lost");
    for token in ledger.revoked.lock().unwrap().iter().rev().take(100) {
        let answer = round.keystone("HEAD", "auth/tokens").header("x-subject-token", token).send().unwrap();
        assert_eq!(answer.status(), 404, "a revocation is lost");
    }

    // Each is removed once it is checked, which keeps a long run small.
    let mut uploaded = std::mem::take(&mut *ledger.uploaded.lock().unwrap());
    for image in round.glance.get("images?limit=1000")["images"].as_array().unwrap() {
        let (id, length) = (image["id"].as_str().unwrap(), image["name"].as_str().unwrap().parse().unwrap());
        match image["status"].as_str().unwrap() {
            "active" => {
                assert!(round.glance.download(id).unwrap() == noise(length), "half-written: {image}");
                uploaded.remove(id);
            }
            "uploading" => assert_eq!(image["size"], length, "half-staged: {image}"),
            other => assert_eq!(other, "queued", "{image}"),
        }
        assert_eq!(round.glance.request(&format!("DELETE images/{id}")).send().unwrap().status(), 204);
    }
    assert_eq!(uploaded.first(), None, "an upload is lost");
    assert_eq!(held_files(sandbox).first(), None, "a file belongs to no image");
}

#[test]
fn a_killed_plane_keeps_all_that_it_acknowledged() {
    let rounds = std::env::var("CRASH_ROUNDS").map_or(5, |rounds| rounds.parse().unwrap());
    let (mut sandbox, ledger) = (Sandbox::new(), Ledger::default());
    for moment in noise(rounds + 1) {
        sandbox.up("");
        let round = Round {
            ledger: &ledger,
            kube: KubeApi::admin(&sandbox),
            glance: Api::of(&sandbox),
            keystone: sandbox.env["OS_AUTH_URL"].clone(),
            password: sandbox.env["OS_PASSWORD"].clone(),
            client: Client::builder().no_proxy().tls_certs_only([]).build().unwrap(),
        };
        audit(&round, &sandbox);
        let pid = Pid::from_raw(status(&sandbox)["pid"].as_i64().unwrap() as i32).unwrap();
        let (sender, answers) = channel();
        std::thread::scope(|threads| {
            for step in STEPS {
                let (round, sender) = (&round, sender.clone());
                threads.spawn(move || while step(round, &sender).is_some() {});
            }
            drop(sender);
            answers.iter().nth(20 + usize::from(moment) / 2);
            kill_process(pid, Signal::KILL).unwrap();
        });
        sandbox.cairn("local down").ok();
    }
    assert!(!ledger.maps.lock().unwrap().is_empty() && !ledger.revoked.lock().unwrap().is_empty());
}
