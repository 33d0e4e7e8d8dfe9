//! The image commands against the plane.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{held_files, member, noise, plane, qcow2, until};
use crate::support::{CAIRN, Sandbox};

fn show(sandbox: &Sandbox, image: &str) -> Value {
    sandbox.cairn_args(&["image", "show", image, "-f", "json"]).json()
}

#[test]
fn an_image_makes_the_round_trip_under_any_name() {
    let (sandbox, _) = plane("--ephemeral");
    let disk = [qcow2(1 << 30, false), noise(1 << 20)].concat();
    sandbox.write("disk", &disk);
    for name in ["base", "debian:12", "a/../b?c=d&e#f %", "in:x,y", "..", "größe"] {
        sandbox.cairn_args(&["image", "create", name, "--file", "disk"]).ok();
        sandbox.cairn_args(&["image", "save", name, "--file", "back"]).ok();
        assert!(std::fs::read(sandbox.path("back")).unwrap() == disk, "{name}");
        assert_eq!(show(&sandbox, name)["name"], name);
    }
    sandbox.bash("cairn image save base | cmp - disk; cairn image save base --file /dev/stdout | cmp - disk").ok();

    let run = sandbox.cairn_with_stdin("image create base --file disk -f json", "not this");
    assert!(run.stderr.contains("Detected the disk format qcow2") && run.stderr.contains("already exists"), "{run:?}");
    let twin = run.json();
    assert_eq!([&twin["size"], &twin["virtual_size"]], [&json!(disk.len()), &json!(1 << 30)]);
    let ids = sandbox.cairn("image list --name base -f value -c ID").ok();
    let line = sandbox.cairn("image delete base").fails("More than one image");
    assert!(ids.lines().count() == 2 && ids.lines().all(|id| line.contains(id)), "{line}");
}

#[test]
fn bad_input_makes_nothing() {
    let (sandbox, _) = plane("--ephemeral");
    sandbox.cairn("image create x --file missing").fails("cannot read missing");
    sandbox.cairn_with_stdin("image create x --size 9", "short").fails("not 9 bytes long");
    sandbox.cairn_with_stdin("image create x --size 2", "long").fails("not 2 bytes long");
    sandbox.cairn_with_stdin("image create x --store none", "data").fails("none not found");
    sandbox.cairn_with_stdin("image create x -c nothing", "data").fails("no column");
    sandbox.cairn("image create x --replace").fails("needs the image's data");
    sandbox.cairn("image show x").fails("No image with a name or ID of 'x'");
    assert_eq!(sandbox.cairn("image list -f json").json(), json!([]));

    sandbox.cairn("image create empty --protected").ok();
    sandbox.cairn("image save empty --file out").fails("is queued and has no data");
    sandbox.cairn("image delete empty").fails("--unprotected");
    sandbox.cairn("image set --unprotected empty").ok();
    sandbox.cairn("image delete x empty").fails("Failed to delete 1 of 2 images");
    assert_eq!(sandbox.cairn("image list -f json").json(), json!([]));
}

#[test]
fn an_interrupted_upload_leaves_no_image() {
    let (sandbox, api) = plane("--ephemeral");
    let mut child = sandbox.command(CAIRN).args(["image", "create", "base"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&noise(1 << 20)).unwrap();
    until("the data arrives", || !held_files(&sandbox).is_empty());
    sandbox.bash(&format!("kill -INT {}", child.id())).ok();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(api.get("images")["images"], json!([]));
    until("the data is gone", || held_files(&sandbox).is_empty());
}

#[test]
fn fields_are_set_unset_and_listed() {
    let (sandbox, _) = plane("--ephemeral");
    sandbox.cairn_with_stdin("image create big --tag a --property x/y=1", noise(1500)).ok();
    sandbox.cairn_with_stdin("image create small --tag a", noise(900)).ok();
    sandbox.cairn("image set big --tag b --property x/y=2 --os-distro debian --min-ram 64 --disk-format raw").ok();
    let names = |flags: &str| sandbox.cairn(&format!("image list {flags} -f value -c Name")).ok();
    assert_eq!([names("--sort size"), names("--limit 1")], ["small\nbig\n", "small\n"]);
    for flags in ["--tag b --tag a", "--property x/y=2", "--property min_ram=64", "--marker small"] {
        assert_eq!(names(flags), "big\n", "{flags}");
    }
    assert_eq!(sandbox.cairn("image show big --human-readable -f value -c size").ok(), "1.5K\n");

    sandbox.cairn("image unset big --tag a --property none").fails("no property none");
    assert_eq!(show(&sandbox, "big")["tags"], json!(["a", "b"]));
    sandbox.cairn("image unset big --tag a --property x/y").ok();
    sandbox.cairn("image set big --hidden --deactivate").ok();
    let big = show(&sandbox, "big");
    assert_eq!(json!([big["tags"], big["properties"]["x/y"], big["status"]]), json!([["b"], null, "deactivated"]));
    assert_eq!([names(""), names("--hidden")], ["small\n", "big\n"]);
}

#[test]
fn replace_rotates_an_image_with_its_members() {
    let (admin, _) = plane("--ephemeral");
    let guest = member(&admin, "guest");
    let replace = |data: &[u8]| {
        admin.write("disk", data);
        admin.cairn("image create golden --replace --file disk -f json")
    };
    let first = replace(b"one").json();
    let id = first["id"].as_str().unwrap();
    admin.cairn("image add project golden guest").ok();
    assert_eq!(guest.cairn("image list -f json").json(), json!([]));
    guest.cairn(&format!("image set --accept {id}")).ok();

    assert_eq!(replace(b"one").json(), first);
    assert_eq!(admin.cairn_with_stdin("image create golden --replace -f json", "one").json(), first);
    replace(&qcow2(1 << 20, true)).fails("backing file");
    assert_eq!((show(&admin, "golden"), held_files(&admin).len()), (first.clone(), 1));

    assert_ne!(replace(b"two").json()["id"], id);
    assert_eq!(guest.cairn("image save golden").ok(), "two");
    let old = show(&admin, id);
    assert!(old["name"].as_str().unwrap().starts_with("golden.2") && old["properties"]["os_hidden"] == true, "{old}");
    assert_eq!(admin.cairn(&format!("image save {id}")).ok(), "one");

    admin.cairn("image remove project golden guest").ok();
    guest.cairn("image show golden").fails("No image");
    admin.cairn("image set --community golden").ok();
    assert_eq!(replace(b"three").json()["visibility"], "community");

    admin.cairn("image set --public golden").ok();
    let run = guest.cairn_with_stdin("image create golden --replace", "four");
    assert!(run.stderr.contains("another project's image"), "{run:?}");
    run.ok();
}

#[test]
fn progress_is_a_bar_on_a_terminal_and_lines_when_asked_for() {
    let (sandbox, _) = plane("--ephemeral");
    sandbox.write("disk", noise(1 << 20));
    assert!(sandbox.cairn("image create a --file disk --progress").stderr.contains("Uploading 100%"));
    assert_eq!(sandbox.cairn("image save a --file back").stderr, "");

    let terminal = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(CAIRN);
    command.args(["image", "save", "a", "--file", "back"]);
    command.cwd(sandbox.path(""));
    command.env_clear();
    command.env("TERM", "xterm");
    sandbox.env.iter().for_each(|(name, value)| command.env(name, value));
    let (mut child, mut drawn) = (terminal.slave.spawn_command(command).unwrap(), Vec::new());
    drop(terminal.slave);
    // Linux ends a closed terminal's output with an error.
    let _ = terminal.master.try_clone_reader().unwrap().read_to_end(&mut drawn);
    assert!(child.wait().unwrap().success());
    let drawn = String::from_utf8_lossy(&drawn);
    assert!(drawn.contains("Downloading") && drawn.contains("/1.00 MiB"), "{drawn}");
}
