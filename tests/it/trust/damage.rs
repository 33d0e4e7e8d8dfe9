//! Full disks, damaged files and shared folders.

use serde_json::{Value, json};

use super::{MAPS, state_file, status};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

/// Writes until the disk is full, calls `make_room`, and writes again.
fn survives_a_full_disk(sandbox: &mut Sandbox, cause: &str, make_room: impl Fn(&Sandbox)) {
    let (api, post) = (KubeApi::admin(sandbox), format!("POST {MAPS}"));
    let map = |number| json!({"metadata": {"name": format!("m{number}")}, "data": {"text": "x".repeat(900_000)}});
    let answers = (0..40).map(|number| (number, api.send(&post, &map(number))));
    let (written, (code, refusal)) = { answers }.find(|(_, (code, _))| *code != 201).expect("the disk never filled");
    let message = refusal["message"].as_str().unwrap();
    assert!(code == 500 && message.contains("state.redb") && message.contains(cause), "{refusal}");
    assert_eq!(api.send(&post, &map(written)).0, 500);
    let count = |sandbox: &Sandbox| sandbox.cairn("get configmaps -o name").ok().matches("/m").count();
    assert!(written > 0 && count(sandbox) == written);
    sandbox.cairn("image list").ok();
    assert_eq!(["GET /readyz", "GET /livez"].map(|line| api.send(line, &Value::Null).0), [500, 200]);

    make_room(sandbox);
    api.ok(&post, map(written));
    assert_eq!(api.get("/readyz"), "ok");
    sandbox.cairn("local down").ok();
    sandbox.up("");
    assert_eq!(count(sandbox), written + 1);
}

#[test]
fn a_file_that_may_not_grow_fails_writes_alone_until_it_may() {
    let mut sandbox = Sandbox::new();
    sandbox.bash("trap '' XFSZ; ulimit -Sf 10240; cairn local up").ok();
    sandbox.up("");
    survives_a_full_disk(&mut sandbox, "File too large", |sandbox| {
        sandbox.bash(&format!("prlimit --fsize=unlimited --pid {}", status(sandbox)["pid"])).ok();
    });
}

#[test]
#[ignore = "mounts a small file system, which takes root"]
fn a_full_disk_fails_writes_alone_until_there_is_room() {
    struct Mounted(Sandbox);
    impl Drop for Mounted {
        fn drop(&mut self) {
            self.0.bash("cairn local down || true; umount --lazy cairn");
        }
    }
    let Mounted(sandbox) = &mut Mounted(Sandbox::new());
    sandbox.bash("mkdir cairn; mount -t tmpfs -o size=32m none cairn; head -c 24M /dev/zero >cairn/filler").ok();
    sandbox.up("");
    sandbox.cairn("get namespaces").ok();
    survives_a_full_disk(sandbox, "No space left", |sandbox| {
        std::fs::remove_file(sandbox.path("cairn/filler")).unwrap()
    });
}

#[test]
fn damage_anywhere_in_the_state_file_is_named_and_left_as_it_is() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    sandbox.cairn("create configmap kept --from-literal a=NEEDLE").ok();
    sandbox.cairn("local down").ok();
    let (path, whole) = (state_file(&sandbox), std::fs::read(state_file(&sandbox)).unwrap());
    let mut flipped = whole.clone();
    (0..whole.len()).filter(|at| whole[*at..].starts_with(b"NEEDLE")).for_each(|at| flipped[at] = b'M');
    let blanked = [&whole[..4096], &vec![0; whole.len() - 4096]].concat();
    for damaged in [flipped, blanked, whole[..whole.len() / 2].to_vec(), whole[..100].to_vec(), Vec::new()] {
        std::fs::write(&path, &damaged).unwrap();
        sandbox.cairn("local up").fails(path.to_str().unwrap());
        assert!(std::fs::read(&path).unwrap() == damaged, "a file of {} bytes was changed", damaged.len());
    }
    std::fs::write(&path, whole).unwrap();
    sandbox.up("");
    assert_eq!(sandbox.cairn("get configmap kept -o jsonpath={.data.a}").ok(), "NEEDLE");
}

#[test]
fn two_homes_cannot_share_a_state_folder() {
    let (mut first, second) = (Sandbox::new(), Sandbox::new());
    first.up("");
    std::fs::create_dir_all(second.path("cairn/state")).unwrap();
    std::os::unix::fs::symlink(first.path("cairn/state/plane"), second.path("cairn/state/plane")).unwrap();
    second.cairn("local up").fails("another plane is using");
    first.cairn("create configmap still-served").ok();
}
