//! The distribution API over Glance's images.

use reqwest::blocking::{Client, RequestBuilder};
use serde_json::{Value, json};

use super::archives::{
    Blobs, Item, OCI_INDEX, OCI_MANIFEST, architecture, digest, docker_save, gzip, layer, oci_archive, tar,
};
use super::{registry_address, upload};
use crate::image::{held_files, member, noise, plane_with_stores, reply, until};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

#[derive(Clone)]
struct Puller {
    address: String,
    user: String,
    password: String,
}

impl Puller {
    fn admin(sandbox: &Sandbox) -> Self {
        let password = sandbox.env["OS_PASSWORD"].clone();
        Self { address: registry_address(sandbox), user: "admin/admin".to_owned(), password }
    }

    fn login(&self, user: &str, password: &str) -> Self {
        Self { address: self.address.clone(), user: user.to_owned(), password: password.trim().to_owned() }
    }

    fn anonymous(&self, line: &str) -> RequestBuilder {
        let (method, path) = line.split_once(' ').unwrap();
        let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        client.request(method.parse().unwrap(), format!("http://{}{path}", self.address))
    }

    fn get(&self, path: &str) -> RequestBuilder {
        self.anonymous(&format!("GET /v2/{path}")).basic_auth(&self.user, Some(&self.password))
    }

    fn status(&self, path: &str) -> u16 {
        reply(self.get(path)).0
    }

    /// Checked against the digest that comes with it.
    #[track_caller]
    fn bytes(&self, path: &str) -> Vec<u8> {
        let response = self.get(path).send().unwrap();
        assert_eq!(response.status(), 200, "{path}: {:?}", response.text());
        let stated = response.headers()["docker-content-digest"].to_str().unwrap().to_owned();
        let bytes = response.bytes().unwrap().to_vec();
        assert_eq!(digest(&bytes), stated);
        bytes
    }

    /// The layers of an image, as they are stored.
    #[track_caller]
    fn layers(&self, repository: &str, version: &str) -> Vec<Vec<u8>> {
        let manifest: Value =
            serde_json::from_slice(&self.bytes(&format!("{repository}/manifests/{version}"))).unwrap();
        let blob = |wanted: &Value| {
            let bytes = self.bytes(&format!("{repository}/blobs/{}", wanted["digest"].as_str().unwrap()));
            assert_eq!([&wanted["digest"], &wanted["size"]], [&json!(digest(&bytes)), &json!(bytes.len())]);
            bytes
        };
        blob(&manifest["config"]);
        manifest["layers"].as_array().unwrap().iter().map(blob).collect()
    }

    #[track_caller]
    fn refuses(&self, path: &str, status: u16, phrase: &str) {
        let (code, body) = reply(self.get(path));
        assert!(
            code == status && body["errors"][0]["message"].as_str().unwrap().contains(phrase),
            "{path}: {code} {body}"
        );
    }
}

#[test]
fn every_form_of_archive_is_served_as_its_image() {
    let sandbox = Sandbox::with_plane();
    let admin = Puller::admin(&sandbox);
    let layers = [tar(&[Item::File("big", &noise(5 << 20))]), layer("two"), layer("two")];
    let saved = docker_save(&[("other:9", &layers)]);
    upload(&sandbox, "team/app:saved", &saved);
    let packed = upload(&sandbox, "team/app:packed", &gzip(&saved));
    assert!(admin.layers("team/app", "saved") == layers && admin.layers("team/app", "packed") == layers);

    let mut blobs = Blobs::default();
    let image = blobs.image(&[layer("a"), layer("b"), layer("c")]);
    let (index, wanted) = (blobs.index(&image, architecture()), image["digest"].as_str().unwrap());
    upload(&sandbox, "team/app", &blobs.archive(&index));
    assert_eq!(digest(&admin.bytes("team/app/manifests/latest")), index["digest"]);
    assert_eq!(admin.layers("team/app", wanted)[2], layer("c"));
    for (version, media_type) in [("latest", OCI_INDEX), (wanted, OCI_MANIFEST)] {
        assert_eq!(
            admin.get(&format!("team/app/manifests/{version}")).send().unwrap().headers()["content-type"],
            media_type
        );
    }

    let big = format!("team/app/blobs/{}", digest(&layers[0]));
    let part = admin.get(&big).header("Range", "bytes=2000-2999").send().unwrap();
    assert_eq!((part.status().as_u16(), &part.bytes().unwrap()[..]), (206, &layers[0][2000..3000]));
    let head =
        admin.anonymous(&format!("HEAD /v2/{big}")).basic_auth(&admin.user, Some(&admin.password)).send().unwrap();
    assert_eq!(head.headers()["content-length"], layers[0].len().to_string());
    assert_eq!(
        reply(admin.get("team/app/tags/list?n=1&last=latest")).1,
        json!({"name": "team/app", "tags": ["packed"]})
    );

    upload(&sandbox, "second:2", &docker_save(&[("first:1", &[layer("1")]), ("r.example/second:2", &[layer("2")])]));
    assert_eq!(admin.layers("second", "2"), [layer("2")]);

    let before = held_files(&sandbox).len();
    sandbox.cairn(&format!("image delete {packed}")).ok();
    assert_eq!(held_files(&sandbox).len(), before - 2, "the archive and its decompressed copy");
    admin.refuses("team/app/manifests/packed", 404, "no image team/app:packed");
}

#[test]
fn an_archive_is_served_from_a_remote_store_with_or_without_the_cache() {
    let layers = [tar(&[Item::File("big", &noise(1 << 20))]), layer("small")];
    let saved = docker_save(&[("app:1", &layers)]);
    let site = Mock::start(move |_| Answer::new(200, saved.clone()));
    for cache in ["0", "1GiB"] {
        let flags = format!("--ephemeral --import-allow-host 127.0.0.1 --image-cache-size {cache}");
        let (sandbox, api) = plane_with_stores(&flags, "{web: {type: http}}");
        let (_, image) =
            api.post("images", json!({"name": "app:1", "disk_format": "raw", "container_format": "docker"}));
        let id = image["id"].as_str().unwrap();
        assert_eq!(api.post(&format!("images/{id}/locations"), json!({"url": site.url})).0, 202);
        until("it is active", || api.image(id)["status"] == "active");
        assert!(Puller::admin(&sandbox).layers("app", "1") == layers);
    }
}

#[test]
fn a_bad_archive_is_refused_with_its_fault() {
    let mut sandbox = Sandbox::new();
    sandbox.up("--ephemeral --import-decompressed-cap 1MiB");
    let admin = Puller::admin(&sandbox);
    let edited = |edit: fn(&mut Blobs, &mut Value)| {
        let mut blobs = Blobs::default();
        let mut manifest = blobs.manifest(&[layer("a")]);
        edit(&mut blobs, &mut manifest);
        let image = blobs.add(OCI_MANIFEST, manifest.to_string());
        blobs.archive(&image)
    };
    let (saved, zeros) = (docker_save(&[("a:1", &[noise(9000)])]), tar(&[Item::File("zeros", &[0; 2 << 20])]));
    let saved_as =
        |config: &str| tar(&[Item::File("manifest.json", format!(r#"[{{"Config": "{config}"}}]"#).as_bytes())]);
    for (at, (archive, phrase)) in [
        (noise(3000), "it is not a tar archive"),
        (layer("an exported container"), "neither index.json nor manifest.json"),
        (saved[..6000].to_vec(), "ends in the middle of a file"),
        (gzip(&saved)[..4000].to_vec(), "not a usable docker save or OCI archive"),
        (gzip(&zeros), "past the decompressed size cap"),
        (oci_archive(std::slice::from_ref(&zeros)).0, "layer 1: it unpacks past the decompressed size cap"),
        (tar(&[Item::Folder(&"long".repeat(1 << 19))]), "it is not a tar archive"),
        (saved_as("../outside.json"), r#"it lacks "../outside.json""#),
        (tar(&[Item::File("manifest.json", b"[{")]), "manifest.json is malformed"),
        (docker_save(&[("a:1", &[layer("a")]), ("b:1", &[layer("b")])]), "it holds 2 images"),
        (edited(|blobs, it| drop(blobs.0.remove(it["layers"][0]["digest"].as_str().unwrap()))), "it lacks sha256:"),
        (
            edited(|blobs, it| blobs.0.get_mut(it["layers"][0]["digest"].as_str().unwrap()).unwrap()[4] ^= 1),
            "does not have that digest",
        ),
        (
            edited(|blobs, it| it["layers"] = blobs.manifest(&[layer("b")])["layers"].take()),
            "not the one that the configuration describes",
        ),
        (edited(|_, it| it["layers"] = json!([])), "it has 0 layers, and its configuration describes 1"),
        (edited(|_, it| it["config"]["mediaType"] = "a/chart".into()), "it is no container image"),
    ]
    .into_iter()
    .enumerate()
    {
        upload(&sandbox, &format!("bad:{at}"), &archive);
        admin.refuses(&format!("bad/manifests/{at}"), 422, phrase);
    }
    let (archive, wanted) = oci_archive(&[layer("good")]);
    upload(&sandbox, "bad:good", &archive);
    assert_eq!(admin.layers("bad", &wanted).len(), 1);
}

#[test]
fn a_login_is_keystones() {
    let sandbox = Sandbox::with_plane();
    let (admin, ann) = (Puller::admin(&sandbox), member(&sandbox, "ann"));
    upload(&ann, "app:1", &oci_archive(&[layer("ann")]).0);

    let challenge = admin.anonymous("GET /v2/app/manifests/1").send().unwrap();
    let realm = format!("Bearer realm=\"http://{}/token\"", admin.address);
    assert!(challenge.status() == 401 && challenge.headers()["www-authenticate"].to_str().unwrap().starts_with(&realm));
    let token = reply(admin.anonymous("GET /token").basic_auth("ann/ann", Some("hush"))).1["token"].take();
    let with_token = |line| reply(admin.anonymous(line).bearer_auth(token.as_str().unwrap())).0;
    assert_eq!([with_token("GET /v2/app/manifests/1"), with_token("POST /v2/app/blobs/uploads/")], [200, 405]);

    let credential = |name: &str, rules: &[&str]| {
        let made =
            ann.cairn_args(&[&["application", "credential", "create", name, "-f", "json"], rules].concat()).json();
        let field = |name: &str| {
            made.as_object()
                .unwrap()
                .iter()
                .find(|(key, _)| key.eq_ignore_ascii_case(name))
                .unwrap()
                .1
                .as_str()
                .unwrap()
        };
        admin.login(field("id"), field("secret"))
    };
    let only_lists = r#"[{"service": "image", "method": "GET", "path": "/v2/images"}]"#;
    for (puller, status) in [
        (admin.login("Default/ann/ann", "hush"), 200),
        (admin.login("anything", token.as_str().unwrap()), 200),
        (credential("free", &[]), 200),
        (credential("lister", &["--access-rules", only_lists]), 403),
        (admin.login("ann/ann", "wrong"), 401),
        (admin.login("admin/ann", "hush"), 401),
        (
            admin.login(
                "node",
                &format!("{}.{}", ann.cairn("image show app:1 -f value -c id").ok().trim(), "0".repeat(64)),
            ),
            401,
        ),
    ] {
        assert_eq!(puller.status("app/manifests/1"), status, "{}", puller.user);
    }
    sandbox.cairn("user set --disable ann").ok();
    assert_eq!(with_token("GET /v2/app/manifests/1"), 401);
}

#[test]
fn a_user_pulls_only_what_glance_gives_them() {
    let sandbox = Sandbox::with_plane();
    let (ann, bob) = (member(&sandbox, "ann"), member(&sandbox, "bob"));
    let [as_ann, as_bob] = ["ann/ann", "bob/bob"].map(|user| Puller::admin(&sandbox).login(user, "hush"));
    let saved = |text| docker_save(&[("app:1", &[layer(text)])]);
    let private = upload(&ann, "app:1", &saved("ann"));
    let manifest = digest(&as_ann.bytes("app/manifests/1"));
    let paths = ["manifests/1".to_owned(), format!("manifests/{manifest}"), format!("blobs/{}", digest(&layer("ann")))];
    let for_bob = || paths.each_ref().map(|path| as_bob.status(&format!("app/{path}")));
    assert_eq!((for_bob(), as_bob.status("app/tags/list")), ([404; 3], 404));
    assert_eq!(
        [&as_ann, &as_bob].map(|user| reply(user.get("_catalog")).1["repositories"].take()),
        [json!(["app"]), json!([])]
    );

    let project = sandbox.cairn("project show bob -f value -c id").ok();
    ann.cairn(&format!("image add project {private} {project}")).ok();
    assert_eq!(for_bob(), [404; 3], "until it is accepted");
    bob.cairn(&format!("image set --accept {private}")).ok();
    assert_eq!(for_bob(), [200; 3]);

    upload(&sandbox, "--public app:1", &saved("public"));
    assert_eq!([as_ann.layers("app", "1"), as_bob.layers("app", "1")], [[layer("ann")], [layer("public")]]);
    let twin = upload(&ann, "app:1", &saved("twin"));
    as_ann.refuses("app/manifests/1", 409, "2 Glance images are named app:1");
    ann.cairn(&format!("image set --hidden {twin}")).ok();
    sandbox.cairn(&format!("image set --deactivate {private}")).ok();
    assert_eq!((as_ann.layers("app", "1"), for_bob()), (vec![layer("public")], [200, 404, 404]));

    sandbox.cairn("role add --project ann --user bob reader").ok();
    as_bob.login("ann/bob", "hush").refuses("app/manifests/1", 403, "download");
}

#[test]
fn the_registry_keeps_its_port_and_its_digests_over_a_restart() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    upload(&sandbox, "app:1", &gzip(&docker_save(&[("app:1", &[layer("a")])])));
    let admin = Puller::admin(&sandbox);
    assert!(sandbox.cairn("local status").ok().contains(&format!("http://{}\n", admin.address)));
    let manifest = digest(&admin.bytes("app/manifests/1"));
    sandbox.cairn("local down").ok();
    sandbox.up("");
    assert_eq!(held_files(&sandbox).len(), 1, "the decompressed copy is made again when it is needed");
    assert_eq!(admin.layers("app", &manifest), [layer("a")]);
}
