//! Saving, restoring and resetting.

use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

use super::*;
use crate::cluster::controllers::workload;
use crate::image::{Api, held_files, noise, plane_with_stores};
use crate::store_logs::{crash_and_restart, lab_etcd, revision};
use crate::support::lab::unique;

fn users(sandbox: &Sandbox) -> Vec<String> {
    let mut names: Vec<_> = sandbox.cairn("user list -f value -c Name").ok().lines().map(str::to_owned).collect();
    names.sort();
    names
}

fn upload(images: &Api, data: &[u8]) -> String {
    let id = images.queued("raw");
    assert_eq!(images.put(&id, "file", data).0, 204);
    id
}

/// What a restore must bring back of each pod.
fn pods(api: &KubeApi) -> Vec<Value> {
    items(api, PODS).iter().map(|pod| json!([pod["metadata"]["uid"], pod["spec"], pod["status"]])).collect()
}

fn all_three_services_go_back(flags: &str) {
    let (mut sandbox, mut api) = plane_with(flags);
    let images = Api::of(&sandbox);
    let (kept, staged) = (upload(&images, &noise(5000)), images.queued("raw"));
    assert_eq!(images.put(&staged, "stage", &noise(700)).0, 204);
    sandbox.cairn("user create early").ok();
    create(&api, DEPLOYMENTS, workload("web", json!({"replicas": 60})));
    create(&api, MAPS, map("settings", "early"));
    sandbox.cairn("local clock advance 10m").ok();
    let before = pods(&api);
    let saved = sandbox.cairn("local snapshot save seeded -o json").json();
    assert_eq!((before.len(), &saved["imageBytes"]), (60, &json!(5700)));
    let linked = |file: &PathBuf| file.metadata().unwrap().nlink();
    assert_eq!(held_files(&sandbox).iter().map(linked).collect::<Vec<_>>(), [2, 2]);

    sandbox.cairn(&format!("image delete {kept} {staged}")).ok();
    let late = upload(&images, &noise(300));
    sandbox.bash("cairn user delete early; cairn user create late; cairn delete deployment web").ok();
    api.ok(&format!("MERGE {MAPS}/settings"), map("settings", "late"));
    let last = create(&api, MAPS, map("late", ""));
    sandbox.bash("cairn local keys rotate; cairn local keys rotate; cairn local clock advance 3h").ok();
    assert!(images.download(&late).is_err());

    sandbox.cairn("local snapshot restore seeded").ok();
    for _ in 0..if flags == "--ephemeral" { 1 } else { 2 } {
        sandbox.cairn("local settle").ok();
        // The token is from before the snapshot, so its key and its time are back too.
        assert_eq!(images.download(&kept).unwrap(), noise(5000));
        assert_eq!(images.image(&staged)["status"], "uploading");
        assert_eq!(images.request(&format!("GET images/{late}")).send().unwrap().status(), 404);
        assert_eq!(held_files(&sandbox).len(), 2);
        assert_eq!(users(&sandbox), ["admin", "early"]);
        assert_eq!(pods(&api), before);
        let settings = api.get(&format!("{MAPS}/settings"));
        assert!(settings["data"]["text"] == "early" && revision(&settings) > revision(&last), "{settings}");
        assert_eq!(api.send(&format!("GET {MAPS}/late"), &Value::Null).0, 404);
        assert_eq!(sandbox.cairn("local clock show --jq .offsetSeconds").ok(), "600\n");
        if flags != "--ephemeral" {
            api = crash_and_restart(&mut sandbox, flags);
        }
    }
    sandbox.cairn(&format!("image import {staged} --wait")).ok();
    assert_eq!(images.download(&staged).unwrap(), noise(700));
    api.ok(&format!("PUT {MAPS}/settings"), api.get(&format!("{MAPS}/settings")));
}

#[test]
fn all_three_services_go_back_in_memory() {
    all_three_services_go_back("--ephemeral");
}

#[test]
fn all_three_services_go_back_on_disk() {
    all_three_services_go_back("");
}

#[test]
#[ignore = "needs the labs"]
fn all_three_services_go_back_in_etcd() {
    all_three_services_go_back(&format!("--etcd {} --etcd-name {}", lab_etcd(), unique("snapshot")));
}

#[test]
fn watches_and_paged_lists_are_told_to_start_again() {
    let (sandbox, api) = plane();
    sandbox.cairn("local snapshot save empty").ok();
    let version = revision(&create(&api, MAPS, map("late", "")));
    let page = api.get("/api/v1/namespaces?limit=1")["metadata"]["continue"].as_str().unwrap().to_owned();
    // Nothing that the second one watches is changed.
    let from = format!("resourceVersion={version}");
    let open = [api.watch(MAPS, &from), api.watch("/api/v1/secrets", &from)];
    sandbox.cairn("local snapshot restore empty").ok();
    for watch in open.into_iter().chain([api.watch(MAPS, &from)]) {
        let last = watch.last().unwrap();
        assert_eq!((&last["type"], &last["object"]["code"]), (&json!("ERROR"), &json!(410)), "{last}");
    }
    assert_eq!(api.send(&format!("GET /api/v1/namespaces?limit=1&continue={page}"), &Value::Null).0, 410);

    let mut fresh = api.watch(MAPS, &format!("resourceVersion={}", revision(&api.get(MAPS))));
    create(&api, MAPS, map("later", ""));
    assert!(fresh.any(|event| event["object"]["metadata"]["name"] == "later"));
}

#[test]
fn caches_controllers_and_the_node_follow() {
    let (sandbox, api) = plane();
    create(&api, DEPLOYMENTS, workload("web", json!({"replicas": 3})));
    sandbox.bash("cairn local settle; cairn local snapshot save three").ok();

    sandbox.bash("cairn delete pods --all; cairn create rolebinding reads --clusterrole view --user ann").ok();
    let names = json!({"plural": "things", "kind": "Thing"});
    let schema = json!({"openAPIV3Schema": {"type": "object"}});
    let versions = json!([{"name": "v1", "served": true, "storage": true, "schema": schema}]);
    let spec = json!({"group": "example.com", "scope": "Cluster", "names": names, "versions": versions});
    let definition = json!({"metadata": {"name": "things.example.com"}, "spec": spec});
    create(&api, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition);
    sandbox.cairn("local settle").ok();
    let account = create(&api, "/api/v1/namespaces/default/serviceaccounts/default/token", json!({"spec": {}}));
    let account = KubeApi::bearer(&sandbox, account["status"]["token"].as_str());
    let codes = || {
        let as_ann = api.request(&format!("GET {PODS}")).header("impersonate-user", "ann").send().unwrap();
        let get = |api: &KubeApi, path| api.send(&format!("GET {path}"), &Value::Null).0;
        [as_ann.status().as_u16(), get(&api, "/apis/example.com/v1/things"), get(&account, "/api")]
    };
    assert_eq!(codes(), [200, 200, 200]);

    sandbox.cairn("local snapshot restore three").ok();
    assert_eq!(codes(), [403, 404, 401]);
    sandbox.bash("cairn scale deployment web --replicas 6; cairn local settle").ok();
    let pods = items(&api, PODS);
    assert_eq!(each(&pods, "/status/phase"), ["Running"; 6]);
    assert_eq!(each(&pods, "/status/containerStatuses/0/restartCount"), [0; 6]);
    let addresses: std::collections::BTreeSet<_> = each(&pods, "/status/podIP").iter().map(Value::to_string).collect();
    assert_eq!(addresses.len(), 6);
    for name in each(&pods, "/metadata/name") {
        api.get(&format!("{PODS}/{}/log", name.as_str().unwrap()));
    }
    sandbox.bash("cairn delete deployment web; cairn local settle").ok();
    assert_eq!(items(&api, PODS).len(), 0);
}

#[test]
fn a_folder_is_restored_on_another_plane() {
    let [(first, api), (second, other)] = [plane(), plane()];
    let image = upload(&Api::of(&first), &noise(900));
    // Its revocation names a revision that the second plane has not reached.
    (0..300).for_each(|number| drop(create(&api, MAPS, map(&format!("map-{number}"), ""))));
    api.ok(&format!("DELETE {MAPS}"), Value::Null);
    first.bash("cairn user create ann --password one; cairn user set ann --password two").ok();
    first.cairn("local snapshot save kept/state").ok();
    first.cairn("local down").ok();
    let folder = first.path("kept/state");
    assert_eq!(folder.metadata().unwrap().mode() & 0o777, 0o700);

    second.cairn(&format!("local snapshot restore {}", folder.display())).ok();
    assert_eq!(Api::of(&second).download(&image).unwrap(), noise(900));
    second.bash("unset OS_PROJECT_NAME; OS_USERNAME=ann OS_PASSWORD=two cairn project list --my-projects").ok();
    second.cairn("local settle").ok();
    let pki: Value = serde_json::from_slice(&std::fs::read(state_dir(&second).join("pki.json")).unwrap()).unwrap();
    assert_eq!(other.get(&format!("{MAPS}/kube-root-ca.crt"))["data"]["ca.crt"], pki["authority"]["certificate"]);
}

#[test]
fn planes_that_share_a_store_remove_only_their_own_bytes() {
    let (sandbox, images) = plane_with_stores("", "{shared: {type: file, path: shared}}");
    let files = || std::fs::read_dir(sandbox.path("shared")).unwrap().count();
    sandbox.write("disk", "data");
    let id = sandbox.cairn("image create --disk-format raw --store shared --file disk base -f value -c id").ok();
    sandbox.cairn("local snapshot save ./seed").ok();
    let restore = "cairn local snapshot restore ./seed >/dev/null";
    for (then, printed) in [
        ("cairn image delete base; ls shared | wc -l".to_owned(), "1"),
        (format!("ls shared >before; {restore}; ls shared | diff before -; cairn image save base"), "data"),
    ] {
        let script = format!("{restore}; {then}");
        let run = sandbox.cairn_args(&["local", "run", "--config", "plane.yaml", "--", "bash", "-ec", &script]);
        assert_eq!((run.ok().trim(), files()), (printed, 1));
        assert_eq!(images.download(id.trim()).unwrap(), b"data");
    }
    sandbox.cairn("local down").ok();
    assert_eq!(files(), 1);
}

#[test]
fn a_snapshot_of_each_format_opens() {
    let (sandbox, api) = plane();
    // `tests/formats/make-snapshot` made each, with the cairn of its format.
    let archives = sandbox.bash(concat!("ls '", env!("CARGO_MANIFEST_DIR"), "'/tests/formats/snapshot-*")).ok();
    for archive in archives.lines() {
        let restore = "cairn local snapshot restore ./snapshot; cairn local settle";
        sandbox.bash(&format!("rm -rf snapshot disk; tar -xzf '{archive}'; {restore}")).ok();
        assert_eq!(users(&sandbox), ["admin", "ann"]);
        assert_eq!(api.get(&format!("{MAPS}/settings"))["data"]["text"], "zwölf");
        assert_eq!(each(&items(&api, PODS), "/status/phase"), ["Running"]);
        assert_eq!(sandbox.bash("cairn image save --file disk base; cat disk").ok(), "a small disk\n");
        assert_eq!(std::fs::read(volume_of(&sandbox, "data").join("note")).unwrap(), b"a small file\n");
        assert_eq!(sandbox.cairn("local clock show --jq .offsetSeconds").ok(), "60\n");
    }
}

#[test]
fn snapshots_are_listed_and_deleted_by_name() {
    let (sandbox, _) = plane();
    sandbox.bash("cairn local snapshot save b.2; cairn local snapshot save a").ok();
    sandbox.cairn("local snapshot save a").fails("a already exists");
    sandbox.write("mine/notes", "text");
    sandbox.cairn("local snapshot save ./mine").fails("mine already exists");
    sandbox.cairn("local snapshot save ..").misuse("begins with a letter or digit");
    sandbox.cairn("local snapshot delete ..").fails("begins with a letter or digit");
    assert_eq!(each(&listed(&sandbox, "snapshot list"), "/name"), ["a", "b.2"]);
    sandbox.cairn("local snapshot delete a").ok();
    for verb in ["delete", "restore"] {
        sandbox.cairn(&format!("local snapshot {verb} a")).fails("there is no snapshot a");
    }
    assert!(sandbox.cairn("local snapshot list").ok().lines().nth(1).unwrap().starts_with("b.2 "));
}

#[test]
fn a_reset_leaves_what_a_new_plane_has() {
    let (sandbox, api) = plane_with("");
    let everything = || {
        let kinds = "namespaces,nodes,configmaps,services,serviceaccounts,clusterroles,storageclasses,deployments,pods";
        sandbox.bash(&format!("cairn local settle; cairn get {kinds} -A -o name --context local")).ok()
    };
    let new = everything();
    upload(&Api::of(&sandbox), &noise(100));
    create(&api, DEPLOYMENTS, workload("web", json!({})));
    sandbox.bash("cairn project create demo; cairn user create ann; cairn delete clusterrole view").ok();
    sandbox
        .bash("cairn local snapshot save kept; cairn local clock advance 1h; cairn local fault add --status 500")
        .ok();

    sandbox.cairn("local reset").ok();
    assert_eq!((listed(&sandbox, "requests").len(), listed(&sandbox, "fault list").len()), (0, 0));
    assert_eq!(everything(), new);
    assert_eq!((users(&sandbox), held_files(&sandbox)), (vec!["admin".to_owned()], vec![]));
    assert_eq!(sandbox.cairn("image list -f value").ok(), "");
    assert_eq!(sandbox.cairn("local clock show --jq .offsetSeconds").ok(), "0\n");
    sandbox.cairn("local snapshot restore kept").ok();
    assert_eq!(users(&sandbox), ["admin", "ann"]);
}
