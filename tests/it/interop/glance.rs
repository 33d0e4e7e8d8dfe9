//! The image service and commands against the real Glance, tempest, the openstack client and the real tools.

use serde_json::{Value, json};

use crate::image::{Api, contract, held_files, noise, plane, qcow2};
use crate::support::lab::{glance_turn, unique};
use crate::support::{Sandbox, tempest};

#[test]
#[ignore = "needs the labs"]
fn tempest_passes() {
    let (sandbox, _) = plane("--ephemeral --import-allow-host 127.0.0.1");
    tempest::assert_passes(&sandbox, "tempest.api.image.", &["metadefs"], 54);
}

#[test]
#[ignore = "needs the labs"]
fn the_real_glance_keeps_the_same_contract() {
    let _turn = glance_turn();
    let sandbox = Sandbox::on_openstack_lab("admin");
    let (admin, demo) = (Api::of(&sandbox), Api::of(&Sandbox::on_openstack_lab("demo")));
    contract::check_statuses(&admin, &demo, sandbox.cairn("project show demo -f value -c id").ok().trim());
    contract::check_lists(&admin);
    contract::check_data(&admin);
}

#[test]
#[ignore = "needs the labs"]
fn each_command_gives_the_stock_clients_json_on_the_real_glance() {
    let _turn = glance_turn();
    compare_clients(&Sandbox::on_openstack_lab("admin"), "demo", "cheap");
}

#[test]
#[ignore = "needs the labs"]
fn each_command_gives_the_stock_clients_json_on_the_plane() {
    let (mut sandbox, _) = plane("--ephemeral");
    sandbox.use_stock_clients();
    sandbox.cairn("project create guest").ok();
    compare_clients(&sandbox, "guest", "spare");
}

/// `value` without what differs between two images made alike: IDs, times, and the order of tags.
fn comparable(value: &Value, name: &str) -> Value {
    let mut value: Value = serde_json::from_str(&value.to_string().replace(name, "NAME")).unwrap();
    for key in ["id", "image_id", "file", "created_at", "updated_at"] {
        value.get_mut(key).map(Value::take);
    }
    if let Some(Value::Array(tags)) = value.get_mut("tags") {
        tags.sort_by_key(Value::to_string);
    }
    value
}

fn compare_clients(sandbox: &Sandbox, project: &str, other_store: &str) {
    let (api, run) = (Api::of(sandbox), unique("same"));
    let clients = ["cairn", "openstack"].map(|program| (program, format!("{run}-{program}")));
    let disk = [qcow2(1 << 30, false), noise(5000)].concat();
    sandbox.write("disk", &disk);
    // Each client works on an image of its own.
    let write = |line: &str| {
        let [ours, stock] = clients.each_ref().map(|(program, name)| {
            let printed = sandbox.tool(program, &format!("image {}", line.replace("NAME", name))).ok();
            comparable(&serde_json::from_str(&printed).unwrap_or_default(), name)
        });
        assert_eq!(ours, stock, "{line}");
    };
    let same_images = |name: &str| {
        let [ours, stock] = clients.each_ref().map(|(_, own)| {
            comparable(&sandbox.cairn(&format!("image show {} -f json", name.replace("NAME", own))).json(), own)
        });
        assert_eq!(ours, stock);
    };
    let read = |line: &str| {
        let [ours, stock] =
            clients.each_ref().map(|client| sandbox.tool(client.0, &format!("image {line} -f json")).json());
        assert!(ours == stock && ours != json!([]), "{line}: {ours} and {stock}");
    };

    write(&format!("create NAME --file disk --disk-format qcow2 --min-ram 8 --tag {run} --property a=b -f json"));
    write(
        "set NAME --tag x --tag y --property hw_cpu_cores=4 --property hw_boot_menu=true --instance-id i --os-distro d",
    );
    write("unset NAME --tag x --property a");
    same_images("NAME");
    write(&format!("add project NAME {project} -f json"));
    let name = &clients[0].1;
    read(&format!("show {name} --human-readable"));
    read(&format!("list --long --tag {run}"));
    read(&format!("member list {name}"));
    write(&format!("remove project NAME {project}"));
    write("save NAME --file NAME");
    assert!(clients.iter().all(|(_, name)| std::fs::read(sandbox.path(name)).unwrap() == disk));

    let staged = clients.each_ref().map(|(_, name)| {
        let fields = json!({"name": format!("{name}-2"), "disk_format": "qcow2", "container_format": "bare"});
        api.post("images", fields).1["id"].as_str().unwrap().to_owned()
    });
    write("stage NAME-2 --file disk");
    write("import NAME-2 --all-stores -f json");
    let tasks = staged.map(|id| api.ended_task(&id)["id"].as_str().unwrap().to_owned());
    read(&format!("task show {}", tasks[0]));
    read(&format!("task list --status success --marker {}", tasks[1]));
    read("stores list --detail");
    read("import info");
    write(&format!("delete NAME-2 --store {other_store}"));
    same_images("NAME-2");
    write("delete NAME NAME-2");
    assert_eq!(sandbox.cairn(&format!("image list --tag {run} -f json")).json(), json!([]));
}

#[test]
#[ignore = "needs the labs"]
fn waiting_replacing_and_resuming_work_on_the_real_glance() {
    let _turn = glance_turn();
    let (sandbox, name) = (Sandbox::on_openstack_lab("demo"), unique("golden:1"));
    let create =
        |flags: &str, data: &[u8]| sandbox.cairn_with_stdin(&format!("image create {name} {flags} -f json"), data);
    create("--import --wait --disk-format qcow2", b"no qcow2").fails("failed");
    let old = create("--import --wait", b"one").json();
    let new = create("--replace", &noise(9000)).json();
    let ids = [&old, &new].map(|image| image["id"].as_str().unwrap());
    sandbox.write(&format!("back.{}.part", &ids[1][..8]), &noise(9000)[..4000]);
    let resumed = sandbox.cairn(&format!("image save {name} --file back"));
    assert_eq!(resumed.stderr, "Resuming after 3.9 KiB.\n");
    assert!(std::fs::read(sandbox.path("back")).unwrap() == noise(9000));
    sandbox.cairn(&format!("image delete {}", ids.join(" "))).ok();
}

#[test]
#[ignore = "needs qemu-img"]
fn what_qemu_img_makes_is_converted_or_refused() {
    let (sandbox, _) = plane("--ephemeral --import-convert raw");
    sandbox.write("disk.raw", noise(8 << 20));
    for (format, options) in [
        ("qcow2", "qcow2"),
        ("qcow2", "qcow2 -o compat=0.10"),
        ("qcow2", "qcow2 -c -o compression_type=zstd"),
        ("vmdk", "vmdk"),
        ("vmdk", "vmdk -o subformat=streamOptimized"),
        ("vhd", "vpc -o force_size=on"),
        ("vhdx", "vhdx"),
        ("vdi", "vdi"),
    ] {
        sandbox.bash(&format!("qemu-img convert -f raw -O {options} disk.raw made")).ok();
        let inspected = sandbox.cairn("image inspect made -f json").json();
        assert_eq!(json!([inspected["format"], inspected["virtual_size"]]), json!([format, 8 << 20]), "{options}");
        let image = sandbox.cairn("image create good --file made --import --wait -f json").json();
        assert_eq!(image["disk_format"], "raw");
        sandbox.bash("cairn image save good | cmp - disk.raw && cairn image delete good").ok();
    }
    sandbox.bash("qemu-img create -q -f vmdk parent.vmdk 8M").ok();
    for (format, options, cause) in [
        ("qcow2", "qcow2 -b disk.raw -F raw", "backing file"),
        ("qcow2", "qcow2 -o data_file=data.raw", "data file"),
        ("raw", "qcow2 -b disk.raw -F raw", "backing file"),
        ("vmdk", "vmdk -b parent.vmdk -F vmdk", "backing file"),
        ("vmdk", "vmdk -o subformat=monolithicFlat", "extents are in other files"),
        ("vmdk", "vmdk -o subformat=twoGbMaxExtentSparse", "extents are in other files"),
        ("raw", "qed", "QED"),
    ] {
        sandbox.bash(&format!("qemu-img create -q -f {options} made 8M")).ok();
        sandbox.cairn("image inspect made").fails(cause);
        for route in ["", "--import --wait"] {
            sandbox.cairn(&format!("image create bad --file made --disk-format {format} {route}")).fails(cause);
        }
    }
    sandbox
        .cairn_with_stdin("image create bad --import --wait", qcow2(1 << 20, false))
        .fails("qemu-img cannot convert");
    assert!(held_files(&sandbox).is_empty());
}

#[test]
#[ignore = "needs qemu-img"]
fn qemu_img_writes_no_more_than_the_project_may_hold() {
    for (format, cause) in [("raw", "As raw the image would take 8 MiB, over the 2 MiB"), ("vmdk", "only the 2 MiB")] {
        let (sandbox, _) = plane(&format!("--ephemeral --image-project-cap 2MiB --import-convert {format}"));
        sandbox.write("ones", vec![1; 8 << 20]);
        sandbox.bash("qemu-img convert -c -f raw -O qcow2 ones small").ok();
        sandbox.cairn("image create it --file small --import --wait").fails(cause);
        assert!(held_files(&sandbox).is_empty());
    }
}

#[test]
#[ignore = "needs gzip, zip, xz, zstd and qemu-img"]
fn what_the_archivers_make_is_unpacked_or_refused() {
    let (sandbox, _) = plane("--ephemeral --import-decompress --import-decompressed-cap 1MiB --import-convert qcow2");
    sandbox.write("disk", noise(512 << 10));
    sandbox.write("zeros", vec![0; 2 << 20]);
    for archiver in ["gzip -c", "zip -q -", "xz -9c", "zstd -19c", "pzstd -qc"] {
        let import = |file: &str| {
            sandbox.bash(&format!("{archiver} {file} >packed; cairn image create it --file packed --import --wait"))
        };
        import("zeros").fails("unpacks past the decompressed size cap");
        import("disk").ok();
        sandbox.bash("cairn image save it --file back; qemu-img compare -f qcow2 -F raw back disk").ok();
        sandbox.cairn("image delete it").ok();
    }
}
