//! Several stores, the http store and the cache.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{Api, held_files, noise, plane, plane_with_stores, reply, until};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

/// A plane with an http store, a site that serves as many bytes as a path says, and a switch that alters them.
fn with_site(flags: &str) -> (Sandbox, Api, Mock, Arc<Mutex<u8>>) {
    let flags = format!("--ephemeral --import-allow-host 127.0.0.1 {flags}");
    let (sandbox, api) = plane_with_stores(&flags, "{web: {type: http}}");
    let alteration = Arc::new(Mutex::new(0));
    let seen = alteration.clone();
    let site = Mock::start(move |asked| {
        let mut data = noise(asked.path[1..].parse().unwrap());
        data[0] ^= *seen.lock().unwrap();
        Answer::new(200, data)
    });
    (sandbox, api, site, alteration)
}

fn register(api: &Api, site: &Mock, size: usize) -> String {
    let id = api.queued("raw");
    assert_eq!(api.post(&format!("images/{id}/locations"), json!({"url": format!("{}/{size}", site.url)})).0, 202);
    assert_eq!(api.ended_task(&id)["status"], "success");
    site.take();
    id
}

fn cached(api: &Api) -> Vec<Value> {
    api.get("cache")["cached_images"].as_array().unwrap().iter().map(|copy| copy["image_id"].clone()).collect()
}

#[test]
fn a_download_falls_back_to_the_next_store() {
    let (sandbox, api) = plane("--ephemeral");
    let data = noise(700_000);
    let create = "image create base --import --wait --store spare --store main -f value -c id";
    let id = sandbox.cairn_with_stdin(create, &data).ok().trim().to_owned();
    let file_in = |store: &str| held_files(&sandbox).into_iter().find(|file| file.parent().unwrap().ends_with(store));
    std::fs::write(file_in("spare").unwrap(), "cut short").unwrap();
    assert_eq!(api.download(&id).unwrap(), data);

    sandbox.cairn("image delete --store spare base").ok();
    assert_eq!((file_in("spare"), &api.image(&id)["stores"]), (None, &json!("main")));
    sandbox.cairn("image delete --store main base").fails("in one store only");
    std::fs::remove_file(file_in("main").unwrap()).unwrap();
    sandbox.cairn("image save base --file back").fails("Cannot read the image from the store main");
}

#[test]
fn many_readers_cause_one_fetch() {
    let (sandbox, api, site, _) = with_site("");
    let id = register(&api, &site, 3 << 20);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert!(api.download(&id).unwrap() == noise(3 << 20)));
        }
    });
    assert_eq!(site.take().len(), 1);
    assert_eq!(cached(&api), [id.as_str()]);
    sandbox.cairn_with_stdin("image create other --store web", "data").fails("read-only");
    sandbox.cairn(&format!("image delete {id}")).ok();
    assert!(cached(&api).is_empty() && held_files(&sandbox).is_empty());
}

#[test]
fn the_cache_keeps_the_most_recent_that_fit() {
    let (sandbox, api, site, _) = with_site("--image-cache-size 2500");
    let [old, kept, new, huge] = [1000, 1001, 1002, 3000].map(|size| register(&api, &site, size));
    for id in [&kept, &old, &kept, &new, &huge] {
        api.download(id).unwrap();
    }
    assert_eq!(site.take_lines(), ["GET /1001", "GET /1000", "GET /1002", "GET /3000"]);
    assert!(cached(&api).len() == 2 && !cached(&api).contains(&json!(old)));
    assert_eq!(held_files(&sandbox).len(), 2);
    let tail = api.request(&format!("GET images/{huge}/file")).header("Range", "bytes=2990-").send().unwrap();
    assert_eq!(tail.bytes().unwrap(), noise(3000)[2990..]);

    assert_eq!(reply(api.request(&format!("PUT cache/{huge}"))).0, 413);
    assert_eq!(reply(api.request(&format!("PUT cache/{old}"))).0, 202);
    until("it is cached", || cached(&api).contains(&json!(old)));
    assert_eq!(reply(api.request("DELETE cache")).0, 204);
    assert!(held_files(&sandbox).is_empty());
}

#[test]
fn a_location_that_changes_is_not_served_or_copied() {
    for flags in ["", "--image-cache-size 0"] {
        let (sandbox, api, site, alteration) = with_site(flags);
        let id = register(&api, &site, 1 << 20);
        *alteration.lock().unwrap() = 1;
        assert!(api.download(&id).is_err());
        sandbox.cairn(&format!("image import {id} --method copy-image --store main --wait")).fails("no longer matches");
        assert!(held_files(&sandbox).is_empty());
        *alteration.lock().unwrap() = 0;
        assert!(api.download(&id).unwrap() == noise(1 << 20));
    }
}

#[test]
fn a_location_that_changes_is_not_served_as_a_fallback() {
    let (sandbox, api, site, alteration) = with_site("");
    let id = register(&api, &site, 1 << 20);
    sandbox.cairn(&format!("image import {id} --method copy-image --store main --wait")).ok();
    // The copy in `main` is lost, and a file is in the way of the cache's folder.
    let copy = held_files(&sandbox).remove(0);
    std::fs::write(copy.ancestors().nth(3).unwrap().join("cache"), "").unwrap();
    std::fs::remove_file(copy).unwrap();
    for store in ["web", "main"] {
        let download =
            || api.request(&format!("GET images/{id}/file?prefer={store}")).send()?.error_for_status()?.bytes();
        *alteration.lock().unwrap() = 0;
        assert!(download().unwrap() == noise(1 << 20));
        *alteration.lock().unwrap() = 1;
        assert!(download().is_err(), "{store}");
    }
}

#[test]
fn a_location_must_match_its_stated_hash() {
    let (_sandbox, api, site, _) = with_site("");
    let id = api.queued("raw");
    let right = hex::encode(aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, &noise(10)));
    let add = |hash: &str| {
        let validation = json!({"os_hash_algo": "sha256", "os_hash_value": hash});
        api.post(
            &format!("images/{id}/locations"),
            json!({"url": site.url.clone() + "/10", "validation_data": validation}),
        )
        .0
    };
    assert_eq!([add("short"), add(&"0".repeat(64))], [400, 202]);
    assert_eq!(api.ended_task(&id)["status"], "failure");
    assert_eq!(add(&right), 202);
    assert_eq!(api.ended_task(&id)["status"], "success");
    assert_eq!(api.image(&id)["os_hash_value"], right);
}

#[test]
fn a_bad_config_is_one_line_without_its_secret() {
    let mut sandbox = Sandbox::new();
    for (section, cause) in [
        ("{stores: {a: {type: s3, secretKey: hush}}}", "the store a needs endpoint"),
        ("{stores: {a: {type: file, secretKey: hush}}}", "does not take"),
        ("{stores: {a: {type: s3, secretKey: hush, buckt: b}}}", "buckt"),
        ("{stores: {a: {type: rbd}}}", "not file, s3 or http"),
        ("{stores: {../a: {type: file}}}", "only letters"),
        ("{defaultStore: none}", "not declared"),
        ("{stores: {a: {secretKey: hush", "line 1"),
    ] {
        sandbox.write("plane.yaml", format!("image: {section}"));
        assert!(!sandbox.cairn("local up --ephemeral --config plane.yaml").fails(cause).contains("hush"));
    }
    sandbox.cairn("local up --config missing.yaml").fails("missing.yaml");

    sandbox.write(
        "etc/plane.yaml",
        "\u{feff}image:\r\n  defaultStore: a\r\n  stores:\r\n    a: {type: file, path: 007}\r\n",
    );
    sandbox.up("--ephemeral --config etc/plane.yaml");
    sandbox.cairn_with_stdin("image create base", "disk").ok();
    assert_eq!(std::fs::read_dir(sandbox.path("etc/007")).unwrap().count(), 1);
}
