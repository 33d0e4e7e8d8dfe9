//! What may not become active, and the caps.

use std::io::{Cursor, Write};

use serde_json::json;

use super::{held_files, member, noise, plane, qcow2};
use crate::support::Sandbox;

fn gzip(data: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, data) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(data).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn upload_and_import_refuse_the_same_data_with_the_cause() {
    let (sandbox, _) = plane("--ephemeral --image-size-cap 1MiB --image-virtual-size-cap 1GiB");
    for (data, cause) in [
        (qcow2(1 << 20, true), "it has a backing file"),
        (qcow2(2 << 30, false), "virtual size of 2 GiB is over the cap of 1 GiB"),
        (noise(600_000), "qcow2 does not match stream data raw"),
        ([qcow2(1 << 20, false), vec![0; 8 << 20]].concat(), "size cap of 1 MiB"),
    ] {
        sandbox.write("disk", &data);
        for route in ["", "--import --wait"] {
            let create = format!("image create bad --protected --disk-format qcow2 {route}");
            sandbox.cairn(&format!("{create} --file disk")).fails(cause);
            sandbox.cairn_with_stdin(&create, &data).fails(cause);
        }
    }
    assert_eq!(sandbox.cairn("image list -f json").json(), json!([]));
    assert!(held_files(&sandbox).is_empty());
}

#[test]
fn a_project_cannot_pass_its_total() {
    let (admin, api) = plane("--ephemeral --image-project-cap 1000");
    admin.cairn_with_stdin("image create first", noise(600)).ok();
    admin.cairn_with_stdin("image create second", noise(401)).fails("a project's total is capped at 1000 B");
    assert_eq!(api.put(&api.queued("raw"), "stage", &noise(401)).0, 413);
    admin.cairn_with_stdin("image create second --import --wait", noise(400)).ok();
    member(&admin, "guest").cairn_with_stdin("image create theirs", noise(1000)).ok();
    admin.cairn("image delete first").ok();
    admin.cairn_with_stdin("image create third", noise(600)).ok();
}

#[test]
fn archives_are_unpacked_up_to_the_cap_and_then_judged() {
    let (sandbox, _) = plane("--ephemeral --import-decompress --import-decompressed-cap 1MiB");
    let import = |name: &str, archive: Vec<u8>| {
        sandbox.cairn_with_stdin(&format!("image create {name} --disk-format qcow2 --import --wait"), archive)
    };
    let (disk, zeros) = (qcow2(1 << 30, false), vec![0; 2 << 20]);
    for (archive, cause) in [
        (gzip(&zeros), "unpacks past the decompressed size cap of 1 MiB"),
        (zip(&[("disk", &zeros)]), "unpacks past"),
        (zip(&[("a", &disk), ("b", &disk)]), "must hold one file"),
        (gzip(&disk)[..20].to_vec(), "cannot be unpacked"),
        (gzip(&qcow2(1 << 30, true)), "backing file"),
    ] {
        import("bad", archive).fails(cause);
    }
    assert!(held_files(&sandbox).is_empty());

    let in_two_members = [gzip(&disk[..100]), gzip(&disk[100..])].concat();
    for (name, archive) in [("gz", in_two_members), ("zip", zip(&[("../disk", &disk), ("__MACOSX/._disk", b"x")]))] {
        import(name, archive).ok();
        sandbox.cairn(&format!("image save {name} --file back")).ok();
        assert_eq!(std::fs::read(sandbox.path("back")).unwrap(), disk);
    }
    assert_eq!(held_files(&sandbox).len(), 2);
}

#[test]
fn inspect_needs_no_server() {
    let sandbox = Sandbox::new();
    sandbox.write("safe", qcow2(1 << 30, false));
    let expected = json!({"format": "qcow2", "size": 512, "virtual_size": 1 << 30, "safe": true, "reason": null});
    assert_eq!(sandbox.cairn("image inspect safe -o json").json(), expected);
    assert_eq!(sandbox.bash("cat safe | cairn image inspect /dev/stdin -o json").json(), expected);
    sandbox.write("backed", qcow2(1 << 30, true));
    sandbox.cairn("image inspect backed").fails("backed is unsafe: it has a backing file");
    sandbox.cairn("image inspect missing").fails("cannot read missing");
    sandbox.cairn("image inspect .").fails("is a folder");
}

#[test]
fn an_archive_stops_unpacking_where_the_project_is_full() {
    let (sandbox, _) = plane("--ephemeral --import-decompress --image-project-cap 3MiB");
    sandbox.cairn_with_stdin("image create first", noise(1 << 20)).ok();
    let import = |size: usize| sandbox.cairn_with_stdin("image create it --import --wait", gzip(&vec![0; size]));
    import((2 << 20) + 1).fails("unpacks past the 2 MiB that the size cap and the project's cap leave");
    import(2 << 20).ok();
}

#[test]
fn an_archive_is_not_passed_off_as_a_raw_disk() {
    let (sandbox, _) = plane("--ephemeral");
    sandbox.write("packed", gzip(&qcow2(1 << 30, true)));
    for line in ["image inspect packed", "image create it --file packed"] {
        let run = sandbox.cairn(line);
        assert!(run.stderr.contains("is packed with gzip") && !run.stderr.contains("Detected"), "{run:?}");
    }
    let wrapped = "image create wrapped --container-format ovf -f value -c disk_format";
    assert_eq!(sandbox.cairn_with_stdin(wrapped, qcow2(1 << 30, false)).ok(), "qcow2\n");
}
