//! Which image a pod gets: from Glance by its project, or from a registry of its own.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::harness::status;
use super::{Node, Runtime};
use crate::containers::archives::{
    Blobs, Item, OCI_INDEX, OCI_MANIFEST, architecture, digest, docker_save, layer, oci_archive, tar,
};
use crate::containers::{registry_address, upload};
use crate::image::member;
use crate::support::mock::{Answer, Asked, Mock};
use crate::support::{Run, lab};

const APP: &str = "glance.local/app:1";

/// A layer with the lab's busybox.
fn base(node: &Node) -> Vec<u8> {
    node.bash("tar -C $LAB_ROOTFS/ -cf base.tar .").ok();
    std::fs::read(node.path("base.tar")).unwrap()
}

/// A pod that runs until `/tmp/end` is there.
struct Greeter<'a> {
    node: &'a Node,
    pods: String,
    name: String,
}

impl<'a> Greeter<'a> {
    fn start(node: &'a Node, namespace: &str, image: &str, policy: &str, secrets: &[&str]) -> Self {
        let script = "until [ -e /tmp/end ]; do usleep 100000; done";
        let mut spec = node.spec(script, json!({"image": image, "imagePullPolicy": policy}));
        spec["imagePullSecrets"] = secrets.iter().map(|name| json!({"name": name})).collect();
        let (pods, name) = (format!("/api/v1/namespaces/{namespace}/pods"), lab::unique("greeter"));
        node.api().ok(&format!("POST {pods}"), json!({"metadata": {"name": name}, "spec": spec}));
        Self { node, pods, name }
    }

    #[track_caller]
    fn until(&self, enough: impl Fn(&Value) -> bool) -> Value {
        status(&self.node.api().until_one(&self.pods, &self.name, |pod| enough(status(pod)))).clone()
    }

    fn shell(&self, script: &str) -> Run {
        let namespace = self.pods.split('/').nth(4).unwrap();
        self.node.cairn_args(&["exec", "-n", namespace, &self.name, "--", "sh", "-c", script])
    }

    /// Returns the container's status.
    #[track_caller]
    fn says(&self, greeting: &str) -> Value {
        let running = self.until(|it| it["state"]["running"].is_object());
        assert_eq!(self.shell("cat /greeting").ok(), greeting);
        running
    }

    /// The cause is in an event, since the reason soon gives way to a back-off.
    #[track_caller]
    fn waits(&self, reason: &str, phrase: &str) {
        let reasons = [reason, if reason == "ErrImagePull" { "ImagePullBackOff" } else { reason }];
        self.until(|it| reasons.iter().any(|reason| it["state"]["waiting"]["reason"] == *reason));
        self.node.api().until(&self.pods.replace("/pods", "/events"), |events| {
            let own = events.values().filter(|event| event["involvedObject"]["name"] == self.name);
            own.filter(|event| event["type"] == "Warning")
                .any(|event| event["message"].as_str().unwrap().contains(phrase))
        });
    }
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_name_means_the_projects_own_image_else_a_public_one_whatever_is_cached() {
    for runtime in [Runtime::Cri, Runtime::Oci] {
        let node = Node::start(runtime);
        let (ann, _bob, base) = (member(&node, "ann"), member(&node, "bob"), base(&node));
        for project in ["ann", "bob"] {
            node.api().until_one(&format!("/api/v1/namespaces/{project}/serviceaccounts"), "default", |_| true);
        }
        let saved = |text| docker_save(&[("app:1", &[base.clone(), layer(text)])]);
        let start = |namespace, image: &str, policy| Greeter::start(&node, namespace, image, policy, &[]);
        let first = upload(&ann, "app:1", &saved("ann's"));
        let anns = start("ann", APP, "IfNotPresent");
        let cached = anns.says("ann's")["imageID"].as_str().unwrap().to_owned();
        let (relay, manifest) = cached.split_once('@').unwrap();
        assert_eq!(relay, format!("{}/glance.local/app", registry_address(&node)));
        start("ann", &cached, "Never").says("ann's");

        let bobs = start("bob", APP, "IfNotPresent");
        bobs.waits("ErrImagePull", "no image app:1 that is public or belongs to the namespace's project");
        start("default", APP, "IfNotPresent").waits("ErrImagePull", "the namespace belongs to no project");
        for name in [&cached, &format!("glance.local/app@{manifest}")] {
            start("bob", name, "IfNotPresent").waits("ErrImagePull", "Glance has no image app@sha256:");
        }
        // containerd would find an image by its configuration's digest.
        let config = Blobs::default().manifest(&[base.clone(), layer("ann's")])["config"]["digest"].take();
        start("bob", config.as_str().unwrap(), "Never").waits("ErrImageNeverPull", "not present");

        upload(&node, "--public app:1", &oci_archive(&[base.clone(), layer("public")]).0);
        node.cairn("local clock advance 6m").ok();
        bobs.says("public");
        start("ann", APP, "IfNotPresent").says("ann's");

        let second = upload(&ann, "app:1", &saved("newer"));
        let torn = start("ann", APP, "IfNotPresent");
        torn.waits("ErrImagePull", "2 Glance images are named app:1");
        torn.waits("ErrImagePull", &second);
        ann.cairn(&format!("image delete {first}")).ok();
        // The container may end before the command has.
        anns.shell("touch /tmp/end");
        anns.until(|it| it["restartCount"] == 1 || it["state"]["running"].is_null());
        node.cairn("local clock advance 1m").ok();
        anns.until(|it| it["restartCount"] == 1);
        anns.says("newer");

        upload(&ann, "junk:1", &layer("an exported container"));
        start("ann", "glance.local/junk:1", "Always").waits("ErrImagePull", "make it with `docker save`");
        start("ann", "glance.local/App", "Always").waits("InvalidImageName", "must be lowercase");
        node.down();
    }
}

/// Wants a token, which it gives for `ann:hush`, and has another server give out the blobs.
fn registry(blobs: &Blobs, tags: BTreeMap<String, Value>) -> (Mock, Mock) {
    let last = |asked: &Asked| asked.path.split('?').next().unwrap().rsplit('/').next().unwrap().to_owned();
    let (held, documents) = (blobs.0.clone(), blobs.0.clone());
    let storage = Mock::start(move |asked| Answer::new(200, held[&last(asked)].clone()));
    let elsewhere = storage.url.clone();
    let front = Mock::start(move |asked| match (asked.path.as_str(), asked.header("authorization")) {
        (path, "Basic YW5uOmh1c2g=") if path.starts_with("/token") => Answer::json(200, json!({"token": "pass"})),
        (path, "Bearer pass") if path.contains("/blobs/") => {
            Answer::new(307, "").header("Location", &format!("{elsewhere}/{}", last(asked)))
        }
        (_, "Bearer pass") => {
            let wanted = tags.get(&last(asked)).map_or(last(asked), |it| it["digest"].as_str().unwrap().to_owned());
            let Some(document) = documents.get(&wanted) else { return Answer::new(404, "") };
            let kind = if String::from_utf8_lossy(document).contains(OCI_INDEX) { OCI_INDEX } else { OCI_MANIFEST };
            Answer::new(200, document.clone()).header("Content-Type", kind).header("Docker-Content-Digest", &wanted)
        }
        _ => {
            let challenge = format!(r#"Bearer realm="http://{}/token",service="test""#, asked.header("host"));
            Answer::new(401, "").header("WWW-Authenticate", &challenge)
        }
    });
    (front, storage)
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn other_names_come_from_their_own_registries_and_layers_are_cached_and_checked() {
    for runtime in [Runtime::Cri, Runtime::Oci] {
        let node = Node::start(runtime);
        // containerd's cache outlives the test.
        let [common, one, two, spoilt, claimed] = ["common", "one", "two", "spoilt", "claimed"].map(lab::unique);
        let (mut blobs, lower) = (Blobs::default(), [base(&node), layer(&common)]);
        let mut manifest = |text: &str| blobs.manifest(&[&lower[..], &[layer(text)]].concat());
        let (mut swapped, others) = (manifest(&claimed), [&one, &two, &spoilt].map(|text| manifest(text)));
        swapped["layers"] = others[0]["layers"].clone();
        let [first, second, damaged] = others.map(|manifest| blobs.add(OCI_MANIFEST, manifest.to_string()));
        blobs.0.get_mut(&digest(&layer(&spoilt))).unwrap()[1600] ^= 1;
        let tags = [
            ("1", blobs.index(&first, architecture())),
            ("2", second),
            ("damaged", damaged),
            ("swapped", blobs.add(OCI_MANIFEST, swapped.to_string())),
            ("foreign", blobs.index(&first, "mips")),
        ];
        let (front, storage) = registry(&blobs, tags.map(|(tag, it)| (tag.to_owned(), it)).into());
        let host = front.url.trim_start_matches("http://");
        let login = format!("--docker-server {host} --docker-username ann --docker-password hush");
        node.cairn(&format!("create secret docker-registry key {login}")).ok();
        let start = |tag: &str, policy, secrets: &[&str]| {
            Greeter::start(&node, "default", &format!("{host}/team/app:{tag}"), policy, secrets)
        };

        start("1", "IfNotPresent", &["absent", "key"]).says(&one);
        let fetched = storage.take();
        assert!(fetched.iter().any(|asked| asked.path.ends_with(&digest(&layer(&one)))));
        start("2", "IfNotPresent", &["key"]).says(&two);
        assert_eq!(storage.take_lines().len(), 2, "only its configuration and its own layer");
        front.take();
        start("2", "IfNotPresent", &["key"]).says(&two);
        assert_eq!(front.take_lines(), [""; 0]);
        start("2", "Always", &["key"]).says(&two);
        assert_eq!((front.take().is_empty(), storage.take().len()), (false, 0));
        start("2", "Always", &[]).waits("ErrImagePull", "401");
        start("absent", "Always", &["key"]).waits("ErrImagePull", "Failed to pull image");
        start("damaged", "Always", &["key"]).waits("ErrImagePull", "digest");
        start("foreign", "Always", &["key"]).waits("ErrImagePull", "no match for platform");
        if runtime == Runtime::Oci {
            assert!(fetched.iter().all(|asked| asked.header("authorization").is_empty()));
            start("swapped", "Always", &["key"]).waits("ErrImagePull", "not the one that the configuration describes");
            start("2", "Never", &[]).waits("ErrImageNeverPull", "not present");
        }
        node.down();
    }
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn layers_are_applied_in_order_and_reach_nothing_outside_their_root() {
    for runtime in [Runtime::Oci, Runtime::Rootless] {
        let node = Node::start(runtime);
        node.bash("mkdir outside; echo mine >outside/file; chown -R --reference=. outside").ok();
        let survey = || node.bash("find outside -printf '%p %m %U %n %s %T@\\n'; cat outside/file").ok();
        let (before, base, outside) = (survey(), base(&node), node.path("outside").display().to_string());
        let (climb, file) = (format!("{}{outside}", "../".repeat(20)), format!("{outside}/file"));
        let start = |name: &str, layers: &[&[Item<'_>]]| {
            let layers = [base.clone(), layer(name)].into_iter().chain(layers.iter().map(|items| tar(items)));
            upload(&node, &format!("--public {name}"), &docker_save(&[(name, &layers.collect::<Vec<_>>())]));
            Greeter::start(&node, "default", &format!("glance.local/{name}"), "Always", &[])
        };

        let lower = [
            Item::Symlink("absolute", &outside),
            Item::Symlink("relative", &climb),
            Item::Symlink("replaced", &file),
            Item::Symlink("folder", &outside),
            Item::File("data/gone", b""),
            Item::File("data/emptied/old", b""),
            Item::File("data/kept", b"kept "),
            Item::Special("data/disk", tar::EntryType::Block, 0o666, 0),
        ];
        let upper = [
            Item::File("absolute/.wh.file", b""),
            Item::File("relative/.wh..wh..opq", b""),
            Item::File("absolute/first", b"first "),
            Item::File("relative/second", b"second "),
            Item::File("replaced", b"replaced"),
            Item::Special("folder", tar::EntryType::Directory, 0o700, 7),
            Item::File("data/.wh.gone", b""),
            Item::File("data/emptied/new", b""),
            Item::File("data/emptied/.wh..wh..opq", b""),
            Item::Link("data/twin", "data/kept"),
        ];
        let confined = start("confined", &[&lower, &upper]);
        confined.says("confined");
        assert_eq!(
            confined.shell(&format!("find /data ! -type d | sort; cat {outside}/* /data/twin /replaced")).ok(),
            "/data/emptied/new\n/data/kept\n/data/twin\nfirst second kept replaced"
        );

        let (planted, stolen) = (format!("{climb}/planted"), format!("{climb}/file"));
        let refused: [(_, &[Item<'_>], _); 6] = [
            ("climbs", &[Item::File(&planted, b"")], "reaches outside"),
            ("links", &[Item::Link("a", &stolen)], "reaches outside"),
            ("names", &[Item::Link("a", &file)], "a file that the image lacks"),
            ("detours", &[Item::Symlink("a", &outside), Item::Link("b", "a/file")], "a file that the image lacks"),
            ("erases", &[Item::File(".wh...", b"")], "names no file"),
            ("loops", &[Item::Symlink("a", "a"), Item::File("a/b", b"")], "a loop of links"),
        ];
        for (name, items, phrase) in refused {
            start(name, &[items]).waits("ErrImagePull", phrase);
        }
        assert_eq!(survey(), before);
        node.down();
    }
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn stock_tools_write_the_archives_and_read_the_registry() {
    let node = Node::start(Runtime::Oci);
    let script = r#"registry=$(cairn local status --jq .endpoints.registry)
        from() { echo "docker://${registry#http://}/$1"; }
        cairn image create --public --file $LAB_IMAGES/busybox.oci.tar --container-format docker --disk-format raw oci:1 >&2
        skopeo inspect --tls-verify=false $(from oci:1) 2>&1 && exit 1
        diff <(skopeo inspect --raw oci:$LAB_IMAGES/busybox:latest) \
          <(skopeo inspect --raw --tls-verify=false --creds admin/admin:$OS_PASSWORD $(from oci:1))
        skopeo copy -q --src-tls-verify=false --src-creds admin/admin:$OS_PASSWORD $(from busybox:1) oci-archive:copy.tar
        xz -0 copy.tar
        cairn image create --public --file copy.tar.xz --container-format docker --disk-format raw copy:1 >&2"#;
    assert!(node.bash(script).ok().contains("invalid username/password"));
    for name in ["oci", "copy"] {
        let spec = node.spec("echo ran", json!({"image": format!("glance.local/{name}:1")}));
        assert_eq!(node.finish(name, spec).1, "ran\n");
    }
    node.down();
}
