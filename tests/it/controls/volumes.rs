//! What snapshots and resets do with claims' data.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::store_logs::crash_and_restart;

/// Each file's name, type, mode, owner and target, then the files' times and bytes.
const DESCRIBE: &str = r"find . ! -type p -printf '%p %y %m %U:%G %l\n' | sort
    find . -type f -printf '%p %Ts\n' -exec cksum {} + | sort";

#[test]
fn claims_data_goes_back_and_a_reset_removes_it() {
    let (mut sandbox, _) = plane_with("");
    sandbox.cairn("local snapshot save none").ok();
    let data = used_claim(&sandbox, "data");
    let inside = |sandbox: &Sandbox, script: &str| sandbox.bash(&format!("cd '{}'; {script}", data.display())).ok();
    sandbox.write("private", "not the volume's");
    let (long, private) = ("n".repeat(200), sandbox.path("private"));
    let fill = format!(
        "mkdir -p empty {long}/{long}; seq 50000 >{long}/{long}/rows; echo early >note; touch -d 2020-01-01 note
        chmod 640 note; chmod 555 {long}; ln -s '{}' out; ln -s ../none empty/loose; mkfifo pipe
        [ $UID != 0 ] || chown 999:998 note empty",
        private.display()
    );
    inside(&sandbox, &fill);
    let before = inside(&sandbox, DESCRIBE);
    let saved = sandbox.cairn("local snapshot save full -o json").json();
    let archive = std::fs::read(PathBuf::from(saved["folder"].as_str().unwrap()).join("volumes.tar")).unwrap();
    assert!(!String::from_utf8_lossy(&archive).contains("not the volume's"));

    // In place, as a database writes.
    inside(&sandbox, "echo late >>note; rm out; touch new");
    let late = used_claim(&sandbox, "late");
    sandbox.cairn("local snapshot restore full").ok();
    assert_eq!((inside(&sandbox, DESCRIBE), late.exists()), (before.clone(), false));
    crash_and_restart(&mut sandbox, "");
    for away in ["snapshot restore none", "reset"] {
        sandbox.cairn(&format!("local {away}")).ok();
        assert!(!data.exists());
        sandbox.cairn("local snapshot restore full").ok();
        assert_eq!(inside(&sandbox, DESCRIBE), before);
    }
    sandbox.bash("cairn delete pod data; cairn delete pvc data; cairn local settle").ok();
    assert!(!data.exists() && private.exists());
}

#[test]
fn a_volume_that_is_being_written_to_is_never_saved_torn() {
    let (sandbox, _) = plane();
    let data = used_claim(&sandbox, "data");
    let mut logs = ["a", "c"].map(|name| std::fs::File::create(data.join(name)).unwrap());
    std::fs::write(data.join("b"), vec![1; 4 << 20]).unwrap();
    let is_done = AtomicBool::new(false);
    let saving = std::thread::scope(|threads| {
        threads.spawn(|| {
            while !is_done.load(Ordering::SeqCst) {
                logs.iter_mut().for_each(|log| log.write_all(b".").unwrap());
                std::thread::yield_now();
            }
        });
        let saving = sandbox.cairn("local snapshot save busy");
        is_done.store(true, Ordering::SeqCst);
        saving
    });
    // On a loaded machine, the writer may not get to run during a save.
    if listed(&sandbox, "snapshot list").is_empty() {
        saving.fails(&format!("the data of the volume {} keeps changing", data.file_name().unwrap().display()));
        sandbox.cairn("local snapshot save busy").ok();
    }
    sandbox.cairn("local snapshot restore busy").ok();
    let [a, c] = ["a", "c"].map(|name| data.join(name).metadata().unwrap().len());
    assert!(a == c || a == c + 1, "{a} and {c}");
}

#[test]
fn data_outside_the_plane_is_named_and_left_alone() {
    let (sandbox, api) = plane();
    used_claim(&sandbox, "ours");
    let file = sandbox.write("host/file", "mine");
    let spec = json!({"capacity": {"storage": "1Gi"}, "accessModes": ["ReadWriteOnce"],
        "hostPath": {"path": sandbox.path("host")}});
    create(&api, "/api/v1/persistentvolumes", json!({"metadata": {"name": "host"}, "spec": spec}));
    for (command, fate) in [
        ("snapshot save a", "is not in the snapshot"),
        ("reset", "was left as it is"),
        ("snapshot restore a", "was left as it is"),
    ] {
        let run = sandbox.cairn(&format!("local {command}"));
        assert!(run.stderr.contains(&format!("lies outside the plane, and {fate}: host.")), "{run:?}");
    }
    assert!(file.exists());
}
