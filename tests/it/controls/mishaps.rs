//! Restores that are refused, fail, are killed or meet other requests.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::*;
use crate::image::{Api, OCTETS, held_files, noise, plane_with_stores, until};
use crate::store_logs::crash_and_restart;

/// Leaves one image, one project, one ConfigMap and one volume that all say `word`.
fn mark(sandbox: &Sandbox, word: &str) {
    if !state_dir(sandbox).join("volumes").exists() {
        used_claim(sandbox, "mark");
    }
    std::fs::write(volume_of(sandbox, "mark").join("word"), word).unwrap();
    sandbox.write("disk", word);
    let old = "cairn image delete disk; cairn project delete mark; cairn delete configmap mark";
    let new = format!(
        "cairn image create --disk-format raw --file disk disk; cairn project create mark --description {word}
        cairn create configmap mark --from-literal text={word}"
    );
    sandbox.bash(&format!("({old}) || true; {new}")).ok();
}

#[track_caller]
fn marked(sandbox: &Sandbox) -> String {
    let script = "cairn project show mark -f value -c description; cairn get configmap mark --jq .data.text
        rm disk; cairn image save --file disk disk; cat disk";
    let printed = sandbox.bash(script).ok();
    let words: Vec<_> = printed.lines().collect();
    assert_eq!(words, [words[0]; 3]);
    assert_eq!(std::fs::read_to_string(volume_of(sandbox, "mark").join("word")).unwrap(), words[0]);
    words[0].to_owned()
}

#[test]
fn a_damaged_or_newer_snapshot_is_refused_by_name() {
    let (sandbox, api) = plane();
    mark(&sandbox, "old");
    sandbox.cairn("local snapshot save ./good").ok();
    mark(&sandbox, "now");
    let mut watch = api.watch(MAPS, "");
    let folder = state_dir(&sandbox).join("snapshots/bad");
    for (harm, complaint) in [
        ("sed -i '1s/1/2/' state", "it has format 2, which needs a newer cairn"),
        ("sed -i 's/\"old\"/\"odd\"/' state", "it is damaged: its state does not match its checksum"),
        ("truncate -s -100 state", "it is damaged: its state does not match its checksum"),
        ("truncate -s 40 state", "it is damaged: its header is malformed"),
        ("truncate -s 0 state", "it is damaged: its state does not begin"),
        ("rm state", "cannot read"),
        ("rm volumes.tar", "it is damaged: its volumes cannot be read"),
        ("sed -i s/old/odd/ volumes.tar", "it is damaged: its volumes do not match their checksum"),
        ("rm images/0", "it is damaged: the data of the image"),
        ("echo more >>images/0", "has 8 bytes instead of 3"),
        ("printf odd >images/0", "no longer matches the image's hash"),
    ] {
        let folder = folder.display();
        sandbox.bash(&format!("rm -rf {folder}; mkdir -p {folder}; cp -a good/. {folder}; cd {folder}; {harm}")).ok();
        let line = sandbox.cairn("local snapshot restore bad").fails(complaint);
        assert!(line.contains("cannot restore the snapshot bad: "), "{line}");
    }
    assert_eq!(marked(&sandbox), "now");
    create(&api, MAPS, map("unbroken", ""));
    assert!(watch.any(|event| event["object"]["metadata"]["name"] == "unbroken"));
    std::fs::write(folder.join("state"), "cairn snapshot 7\n").unwrap();
    assert!(sandbox.cairn("local snapshot list").ok().contains("it has format 7"));
}

#[test]
fn a_snapshot_needs_its_image_stores() {
    let (sandbox, _) = plane_with_stores("--ephemeral", "{extra: {type: file}}");
    sandbox.write("disk", "data");
    sandbox.cairn("image create --disk-format raw --store extra --file disk disk").ok();
    sandbox.bash("cairn local snapshot save ./kept; cairn local down; cairn local up --ephemeral").ok();
    sandbox.cairn("local snapshot restore ./kept").fails("it needs the image store extra");
}

#[test]
fn a_restore_that_fails_midway_leaves_the_old_state_serving() {
    let (sandbox, _) = plane();
    sandbox.write("other", "data");
    mark(&sandbox, "old");
    sandbox
        .bash("cairn image create --disk-format raw --store spare --file other other; cairn local snapshot save a")
        .ok();
    mark(&sandbox, "now");
    sandbox.cairn("image delete other").ok();
    let spare = state_dir(&sandbox).join("images/stores/spare");
    std::fs::remove_dir(&spare).and_then(|()| std::fs::write(&spare, "")).unwrap();
    sandbox.cairn("local snapshot restore a").fails("cannot restore the snapshot a: the data of the image");
    std::fs::remove_file(&spare).unwrap();
    assert_eq!((marked(&sandbox).as_str(), held_files(&sandbox).len()), ("now", 1));
    sandbox.cairn("local snapshot restore a").ok();
    assert_eq!(marked(&sandbox), "old");
}

#[test]
fn a_restore_that_stops_after_its_transaction_is_finished_by_the_next_start() {
    let (mut sandbox, _) = plane_with("");
    let images = Api::of(&sandbox);
    let id = images.queued("raw");
    images.put(&id, "stage", &noise(200));
    sandbox.bash(&format!("cairn local snapshot save a; cairn image delete {id}")).ok();
    let folder = state_dir(&sandbox).join("images");
    std::fs::remove_dir_all(&folder).and_then(|()| std::fs::write(&folder, "")).unwrap();
    sandbox.cairn("local snapshot restore a").fails("restart the plane");
    sandbox.cairn("get pods").fails("cannot start again");

    std::fs::remove_file(&folder).unwrap();
    sandbox.cairn("local down").ok();
    sandbox.up("");
    sandbox.cairn(&format!("image import {id} --wait")).ok();
    assert_eq!(Api::of(&sandbox).download(&id).unwrap(), noise(200));
}

#[test]
fn a_killed_restore_leaves_the_old_state_or_the_new() {
    const KILLS: u32 = 8;
    let (mut sandbox, mut api) = plane_with("");
    for word in ["one", "two"] {
        mark(&sandbox, word);
        sandbox.bash(&format!("cairn local keys rotate; cairn local snapshot save {word}")).ok();
    }
    let start = Instant::now();
    api.ok("POST /cairn/v1/restore", json!({"name": "one"}));
    let (whole, mut word) = (start.elapsed(), marked(&sandbox));
    for kill in 0..KILLS {
        let other = if word == "one" { "two" } else { "one" };
        let pid = sandbox.cairn("local status --jq .pid").ok();
        let restore = api.request("POST /cairn/v1/restore").json(&json!({"name": other}));
        let restoring = std::thread::spawn(move || restore.send().is_ok());
        // Not a wait for anything: it spreads the kills over the restore.
        std::thread::sleep(whole * kill / KILLS);
        sandbox.bash(&format!("kill -KILL {pid}")).ok();
        let was_answered = restoring.join().unwrap();
        sandbox.cairn("local down").ok();
        sandbox.up("");
        (api, word) = (KubeApi::admin(&sandbox), marked(&sandbox));
        assert!(word == other || !was_answered);
        let primary = sandbox.cairn("local keys list --jq .keys[-1].number").ok();
        assert_eq!((primary.trim(), held_files(&sandbox).len()), (if word == "one" { "2" } else { "3" }, 1));
    }
    crash_and_restart(&mut sandbox, "");
    assert_eq!(marked(&sandbox), word);
}

#[test]
fn requests_during_a_restore_wait_or_are_cut_off() {
    let (sandbox, api) = plane();
    let images = Api::of(&sandbox);
    let id = images.queued("raw");
    let (body, mut sender) = std::io::pipe().unwrap();
    let upload = images.request(&format!("PUT images/{id}/file")).header("content-type", OCTETS);
    let upload = std::thread::spawn(move || upload.body(reqwest::blocking::Body::new(body)).send());
    sender.write_all(&noise(1 << 20)).unwrap();
    until("the upload has begun", || held_files(&sandbox).len() == 1);
    sandbox.cairn("local snapshot save saving").ok();

    let is_done = AtomicBool::new(false);
    std::thread::scope(|threads| {
        threads.spawn(|| {
            while !is_done.load(Ordering::SeqCst) {
                let (code, answer) = api.send(&format!("POST {MAPS}"), &json!({"metadata": {"generateName": "a"}}));
                assert!([201, 503].contains(&code), "{code} {answer}");
            }
        });
        let restores = sandbox.bash("for _ in 1 2 3 4; do cairn local snapshot restore saving & done; wait");
        is_done.store(true, Ordering::SeqCst);
        assert_eq!(restores.stdout.matches("saving").count(), 4, "{restores:?}");
    });
    drop(sender);
    assert!(!upload.join().unwrap().is_ok_and(|answer| answer.status().is_success()));
    assert_eq!((&images.image(&id)["status"], held_files(&sandbox).len()), (&json!("queued"), 0));
}
