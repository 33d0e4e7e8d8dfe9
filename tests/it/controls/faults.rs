//! Injected failures.

use std::time::{Duration, Instant};

use super::*;
use crate::containers::archives::{layer, oci_archive};
use crate::containers::{registry_address, upload};
use crate::image::{Api, held_files, noise, reply};

fn add(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.cairn(&format!("local fault add {flags} -o json")).json()
}

fn code(api: &KubeApi, line: &str) -> u16 {
    api.send(line, &Value::Null).0
}

#[test]
fn a_client_rides_out_injected_503s() {
    let (sandbox, _) = plane();
    add(&sandbox, "--service kubernetes --verb list --resource namespaces --status 503 --retry-after 0 --times 2");
    assert!(sandbox.cairn("get namespaces").ok().contains("kube-system"));
    let asked = listed(&sandbox, "requests --resource namespaces");
    assert_eq!(each(&asked, "/status"), [503, 503, 200]);
    assert_eq!(each(&asked, "/fault"), [json!(1), json!(1), Value::Null]);
    assert!(sandbox.cairn("local fault list").ok().ends_with("status 503, retry after 0s   2/2\n"));
}

#[test]
fn a_fault_strikes_only_what_it_matches() {
    let (sandbox, api) = plane();
    let lines = [
        format!("GET {MAPS}"),
        format!("GET {MAPS}/none"),
        format!("DELETE {MAPS}/none"),
        format!("GET {PODS}/none"),
        format!("GET {PODS}/none/log"),
        "GET /api/v1/events".to_owned(),
        "GET /apis/events.k8s.io/v1/events".to_owned(),
        "GET /version".to_owned(),
    ];
    for (matcher, struck) in [
        ("", "xxxxxxxx"),
        ("--service kubernetes", "xxxxxxxx"),
        ("--service image", "........"),
        ("--verb list,delete", "x.x..xx."),
        ("--resource configmaps --verb get", ".x......"),
        ("--resource pods", "...xx..."),
        ("--resource pods/log", "....x..."),
        ("--resource events.events.k8s.io", "......x."),
    ] {
        add(&sandbox, &format!("{matcher} --status 418"));
        let seen: String = lines.iter().map(|line| if code(&api, line) == 418 { 'x' } else { '.' }).collect();
        assert_eq!(seen, struck, "{matcher}");
        sandbox.cairn("local fault clear").ok();
    }
}

#[test]
fn each_service_refuses_in_its_own_form_and_does_nothing() {
    let (sandbox, api) = plane();
    let images = Api::of(&sandbox);
    let id = add(&sandbox, "--verb create --status 409")["id"].clone();
    let (status, answer) = api.send(&format!("POST {MAPS}"), &map("a", ""));
    assert_eq!((status, &answer["kind"], &answer["reason"]), (409, &json!("Status"), &json!("Conflict")));
    assert_eq!(images.post("images", json!({})).1["code"], "409 Conflict");
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let login = reply(client.post(format!("{}/auth/tokens", sandbox.env["OS_AUTH_URL"])));
    assert_eq!(login.1["error"]["message"], "injected by the local plane's fault 1");

    add(&sandbox, "--resource none --drop");
    sandbox.cairn(&format!("local fault clear {id}")).ok();
    sandbox.cairn(&format!("local fault clear {id}")).fails("there is no fault 1");
    assert_eq!(each(&listed(&sandbox, "fault list"), "/id"), [2]);
    assert_eq!((code(&api, &format!("GET {MAPS}/a")), &images.get("images")["images"]), (404, &json!([])));
}

#[test]
fn a_delay_holds_the_request_and_a_drop_loses_it() {
    let (sandbox, api) = plane();
    add(&sandbox, "--resource configmaps --delay 300ms --times 1");
    let start = Instant::now();
    create(&api, MAPS, map("slow", ""));
    assert!(start.elapsed() >= Duration::from_millis(300));

    let images = Api::of(&sandbox);
    add(&sandbox, "--verb create --drop --times 2");
    assert!(api.request(&format!("POST {MAPS}")).json(&map("lost", "")).send().is_err());
    assert!(images.request("POST images").json(&json!({})).send().is_err());
    create(&api, MAPS, map("lost", ""));
    let asked = listed(&sandbox, "requests --verb create --resource configmaps");
    assert_eq!(each(&asked, "/status"), [json!(201), Value::Null, json!(201)]);
}

#[test]
fn open_and_new_watches_expire() {
    let (sandbox, api) = plane();
    let (open, mut other) = (api.watch(PODS, ""), api.watch(MAPS, ""));
    add(&sandbox, "--resource pods --expire-watch --times 2");
    let codes = |watch: &mut dyn Iterator<Item = Value>| each(&watch.collect::<Vec<_>>(), "/object/code");
    assert_eq!(codes(&mut { open }), [410]);
    api.get(PODS);
    assert_eq!(codes(&mut api.watch(PODS, "")), [410]);

    assert_eq!(each(&listed(&sandbox, "requests --verb watch"), "/fault"), [json!(1), Value::Null, json!(1)]);

    let mut third = api.watch(PODS, "");
    sandbox.bash("cairn local settle; cairn run web --image web:1; cairn create configmap web").ok();
    assert_eq!(third.next().unwrap()["type"], "ADDED");
    assert!(other.any(|event| event["object"]["metadata"]["name"] == "web"));
}

#[test]
fn a_seed_decides_which_requests_a_rate_picks() {
    let (sandbox, api) = plane();
    let pattern = |flags: &str, requests: usize| {
        sandbox.cairn("local fault clear").ok();
        add(&sandbox, &format!("--status 500 --rate 0.25 {flags}"));
        (0..requests).map(|_| if code(&api, "GET /version") == 500 { 'x' } else { '.' }).collect::<String>()
    };
    let seven = pattern("--seed 7", 400);
    assert!((70..130).contains(&seven.matches('x').count()), "{seven}");
    assert_eq!(pattern("--seed 7", 400), seven);
    assert_ne!(pattern("--seed 8", 400), seven);
    assert_eq!(pattern("--times 3", 100).matches('x').count(), 3);
}

#[test]
fn an_image_store_fails_and_the_next_one_serves() {
    let (sandbox, _) = plane();
    let (images, data) = (Api::of(&sandbox), noise(2000));
    let id = images.queued("raw");
    add(&sandbox, "--store main --verb create --status 413 --times 1");
    let (status, answer) = images.put(&id, "file", &data);
    assert!(status == 413 && answer.to_string().contains("The store main failed"), "{answer}");
    assert_eq!((&images.image(&id)["status"], held_files(&sandbox).len()), (&json!("queued"), 0));
    assert_eq!(images.put(&id, "file", &data).0, 204);
    sandbox.cairn(&format!("image import {id} --method copy-image --store spare --wait")).ok();

    add(&sandbox, "--store main");
    assert_eq!(images.download(&id).unwrap(), data);
    add(&sandbox, "--store spare --verb get");
    assert!(images.download(&id).is_err());
    assert_eq!(each(&listed(&sandbox, "fault list"), "/hits"), [1, 2, 1]);
    sandbox.cairn(&format!("image delete {id}")).ok();
    assert_eq!(held_files(&sandbox).len(), 1);
}

#[test]
fn the_registry_is_part_of_the_image_service() {
    let (sandbox, _) = plane();
    upload(&sandbox, "shop/web:1", &oci_archive(&[layer("one")]).0);
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let url = format!("http://{}/v2/shop/web/manifests/1", registry_address(&sandbox));
    let pull = || client.get(&url).bearer_auth(token(&sandbox));
    add(&sandbox, "--service image --resource manifests --status 503 --times 1");
    assert_eq!(reply(pull()).1["errors"][0]["message"], "injected by the local plane's fault 1");
    assert_eq!(reply(pull()).0, 200);
    let asked = listed(&sandbox, "requests --resource manifests");
    assert_eq!([each(&asked, "/user"), each(&asked, "/name")], [["admin"; 2], ["shop/web"; 2]]);
}

#[test]
fn a_fault_that_makes_no_sense_is_refused() {
    let (sandbox, _) = plane();
    for (flags, complaint) in [
        ("--service image", "required"),
        ("--status 200", "400..600"),
        ("--drop --status 500", "cannot be used with"),
        ("--drop --rate 25", "at most 1"),
        ("--drop --seed 1", "--rate"),
        ("--drop --times 0", "--times"),
        ("--drop --verb post", "create"),
    ] {
        sandbox.cairn(&format!("local fault add {flags}")).misuse(complaint);
    }
    for (flags, complaint) in [
        ("--store mian", "the plane has main, spare"),
        ("--store main --verb list", "get, create and delete"),
        ("--expire-watch --service image", "only Kubernetes has watches"),
        ("--expire-watch --verb get", "only the verb watch"),
    ] {
        sandbox.cairn(&format!("local fault add {flags}")).fails(complaint);
    }
    assert_eq!(listed(&sandbox, "fault list").len(), 0);
}

#[test]
fn a_resource_that_could_never_match_is_refused() {
    let (sandbox, api) = plane();
    for command in ["local fault add --drop", "local requests"] {
        for (resource, advice) in [
            ("deploy", "write deployments"),
            ("Pods", "write pods"),
            ("apps/deployments", "write deployments"),
            ("deployments.app", "write deployments"),
            ("pods/logs", "log, "),
            ("pods,services", "name one"),
            ("application_credentials", "name one"),
            ("image", "write images"),
            ("images/files", "actions, file, import, "),
            ("users/passwd", "groups, password, "),
            ("roles/status --service identity", "are implies"),
            ("tokens/all", "write tokens"),
            ("pods --service image", "choose from blobs, cache, images, "),
            ("user --service identity", "tokens, trusts, users"),
        ] {
            sandbox.cairn(&format!("{command} --resource {resource}")).fails(advice);
        }
        let of_the_cloud = ["users/password", "projects/groups", "stores/some-id", "system --service identity"];
        for resource in ["things", "services.example.com", "services/status", "pods/exec"].iter().chain(&of_the_cloud) {
            sandbox.cairn(&format!("{command} --resource {resource}")).ok();
        }
    }
    assert_eq!(code(&api, "GET /api/v1/pod"), 404);
    assert_eq!(listed(&sandbox, "requests --resource pod").len(), 1);
}
