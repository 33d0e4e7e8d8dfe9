//! The import methods, the address rule on loopback, and the plugins that need no other program.

use serde_json::{Value, json};

use super::{Api, held_files, member, plane, plane_with_stores};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

#[test]
fn loopback_is_not_fetched_unless_it_is_named() {
    let (sandbox, api) = plane_with_stores("--ephemeral", "{web: {type: http}}");
    let (site, id) = (Mock::start(|_| Answer::new(200, "disk")), api.queued("raw"));
    for host in ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"] {
        let url = site.url.replace("127.0.0.1", host);
        sandbox.cairn(&format!("image import {id} --method web-download --uri {url}")).fails("--import-allow-host");
        assert_eq!(api.post(&format!("images/{id}/locations"), json!({"url": url})).0, 400);
    }
    let file = format!("file://{}", sandbox.write("disk", "disk").display());
    sandbox.cairn(&format!("image import {id} --method web-download --uri {file}")).fails("only http and https");
    assert!(site.take().is_empty());
}

#[test]
fn each_redirect_is_judged() {
    let (sandbox, api) = plane("--ephemeral --import-allow-host 127.0.0.1");
    let site = Mock::start(|asked| {
        let to = |target: &str| Answer::new(302, "").header("Location", target);
        match asked.path.as_str() {
            "/disk" => Answer::new(200, "disk"),
            "/moved" => to("disk"),
            "/circle" => to("circle"),
            "/away" => to(&format!("http://{}/disk", asked.header("host").replace("127.0.0.1", "localhost"))),
            _ => Answer::new(404, "none"),
        }
    });
    let id = api.queued("raw");
    let url = site.url.replace("//", "//user:hush@");
    let import = |path| sandbox.cairn(&format!("image import {id} --wait --method web-download --uri {url}/{path}"));
    import("away").fails("localhost is a loopback");
    assert_eq!(site.take_lines(), ["GET /away"]);
    import("circle").fails("redirects too often");
    import("missing").fails("it answered 404 Not Found");
    assert_eq!(api.image(&id)["status"], "queued");
    import("moved").ok();
    assert_eq!(api.download(&id).unwrap(), b"disk");

    let tasks = api.get(&format!("images/{id}/tasks")).to_string() + &sandbox.cairn("local logs").ok();
    assert!(tasks.contains("/moved") && !tasks.contains("hush"), "{tasks}");
    assert_eq!(sandbox.cairn("image task list --status failure -f value -c Status").ok(), "failure\n".repeat(3));
    sandbox.cairn("local clock advance 49h").ok();
    assert_eq!(sandbox.cairn("image task list -f json").json(), json!([]));
}

#[test]
fn a_failing_store_undoes_the_import_only_if_all_must_succeed() {
    // Its folder cannot be made, since a file is in the way.
    let (sandbox, api) = plane_with_stores("--ephemeral", "{rotten: {type: file, path: plane.yaml/x}}");
    let id = api.queued("raw");
    let state = || {
        let image = api.image(&id);
        json!([image["status"], image["stores"], image["os_glance_failed_import"], held_files(&sandbox).len()])
    };
    let import = |flags: &str| sandbox.cairn(&format!("image import {id} --wait {flags}"));

    api.put(&id, "stage", b"disk");
    import("--all-stores --disallow-failure").fails("store rotten");
    assert_eq!(state(), json!(["queued", null, "rotten", 0]));

    api.put(&id, "stage", b"disk");
    let partly = import("--store rotten main");
    assert!(partly.stderr.contains("Store main: done"), "{partly:?}");
    partly.fails("the image is active in main");
    assert_eq!(state(), json!(["active", "main", "rotten", 1]));

    import("--method copy-image --store spare rotten --disallow-failure").fails("store rotten");
    assert_eq!(state(), json!(["active", "main", "rotten", 1]));
    import("--method copy-image --store spare").ok();
    assert_eq!(state(), json!(["active", "main,spare", "", 2]));
}

#[test]
fn properties_are_injected_for_all_but_admins() {
    let (admin, _) = plane("--ephemeral --import-inject origin=a=b");
    let guest = member(&admin, "guest");
    let origin = |sandbox: &Sandbox, name: &str| {
        let create = format!("image create {name} --import --wait --property origin=mine -f json");
        sandbox.cairn_with_stdin(&create, "disk").json()["properties"]["origin"].clone()
    };
    assert_eq!([origin(&guest, "theirs"), origin(&admin, "ours")], ["a=b", "mine"].map(Value::from));
    guest.cairn("image import theirs --method copy-image --all-stores").fails("not authorized");
}

#[test]
fn bad_flags_stop_the_start() {
    let mut sandbox = Sandbox::new();
    sandbox.cairn("local up --import-inject size=1").misuse("read-only");
    sandbox.cairn("local up --import-allow-host http://a:80").misuse("no scheme or port");
    sandbox.cairn("local up --image-size-cap big").misuse("expected a size");
    sandbox.set("PATH", sandbox.path("empty").display());
    sandbox.cairn("local up --ephemeral --import-convert raw").fails("needs qemu-img");
}

#[test]
fn a_task_is_not_shown_to_other_projects() {
    let (admin, api) = plane("--ephemeral");
    let (owner, stranger) = (member(&admin, "owner"), member(&admin, "stranger"));
    let id = owner.cairn_with_stdin("image create it --community --import --wait -f value -c id", "disk").ok();
    let seen = |api: &Api| api.get(&format!("images/{}/tasks", id.trim()))["tasks"].as_array().unwrap().len();
    assert_eq!([seen(&api), seen(&Api::of(&owner)), seen(&Api::of(&stranger))], [1, 1, 0]);
}
