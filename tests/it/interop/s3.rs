//! The s3 store against SeaweedFS.

use std::io::Write;
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::image::{held_files, noise, plane_with_stores, until};
use crate::support::{CAIRN, Run, Sandbox, lab};

const KEYS: &str = "tester:007123";

struct Server {
    child: Child,
    url: String,
    folder: Sandbox,
}

impl Server {
    fn start() -> Self {
        let program = Run::of(Command::new(lab::script("seaweedfs")).arg("path")).ok();
        let folder = Sandbox::new();
        let (access, secret) = KEYS.split_once(':').unwrap();
        let credentials = json!([{"accessKey": access, "secretKey": secret}]);
        let identity =
            json!({"name": access, "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]});
        folder.write("s3.json", json!({"identities": [identity]}).to_string());

        let mut command = folder.command(program.trim());
        command.args("server -dir=. -ip=127.0.0.1 -s3 -s3.config=s3.json -s3.port.iceberg=0".split(' '));
        command.args("-master.telemetry=false -master.volumeSizeLimitMB=64 -volume.max=32".split(' '));
        command.args(["filer", "s3"].map(|part| format!("-{part}.localSocket={part}.sock")));
        let parts = ["s3", "master", "volume", "filer"];
        let flags = parts.iter().flat_map(|part| [format!("-{part}.port"), format!("-{part}.port.grpc")]);
        let free: Vec<_> = flags.map(|flag| (flag, TcpListener::bind("127.0.0.1:0").unwrap())).collect();
        let ports: Vec<_> = free.into_iter().map(|(flag, held)| (flag, held.local_addr().unwrap().port())).collect();
        command.args(ports.iter().map(|(flag, port)| format!("{flag}={port}")));
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("run tests/interop/run");
        let server = Self { child, url: format!("http://127.0.0.1:{}", ports[0].1), folder };
        until("SeaweedFS serves", || server.curl("-X PUT", "").code == Some(0));
        server
    }

    fn curl(&self, flags: &str, query: &str) -> Run {
        let signed =
            format!("-fsS --aws-sigv4 aws:amz:us-east-1:s3 -u {KEYS} -H x-amz-content-sha256:UNSIGNED-PAYLOAD");
        self.folder.tool("curl", &format!("{signed} {flags} {}/images{query}", self.url))
    }

    /// How many objects and how many unfinished uploads the bucket has.
    fn counts(&self) -> [usize; 2] {
        [("", "<Contents>"), ("?uploads=", "<Upload>")]
            .map(|(query, item)| self.curl("", query).ok().matches(item).count())
    }

    fn store(&self, secret: &str) -> String {
        format!("{{type: s3, endpoint: '{}', bucket: images, accessKey: tester, secretKey: {secret}}}", self.url)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
#[ignore = "needs SeaweedFS"]
fn a_bucket_keeps_images_and_nothing_else() {
    let server = Server::start();
    let stores = format!("{{bucket: {}, locked: {}}}", server.store("007123"), server.store("wrong"));
    let (mut sandbox, api) = plane_with_stores("", &stores);
    sandbox.write("disk", noise(12 << 20));
    sandbox.write("empty", "");
    for name in ["disk", "empty"] {
        sandbox
            .bash(&format!(
                "cairn image create {name} --file {name} --store bucket; cairn image save {name} | cmp - {name}"
            ))
            .ok();
    }
    assert_eq!(api.get("cache")["cached_images"][0]["size"], 12 << 20);
    sandbox.cairn("image create bad --file disk --store locked").fails("403");
    sandbox.cairn("image create bad --file disk --store bucket --disk-format vdi").fails("does not match");
    assert_eq!(server.counts(), [2, 0]);

    let mut upload = sandbox.command(CAIRN);
    let mut upload = upload.args("image create cut --store bucket".split(' ')).stdin(Stdio::piped()).spawn().unwrap();
    upload.stdin.as_mut().unwrap().write_all(&noise(30 << 20)).unwrap();
    assert_eq!(server.counts(), [2, 1]);
    sandbox.bash(&format!("kill -KILL {}", sandbox.cairn("local status -o json").json()["pid"])).ok();
    assert!(!upload.wait().unwrap().success());
    sandbox.up("--config plane.yaml");
    until("the parts are gone", || server.counts() == [2, 0]);

    sandbox.bash("cairn local snapshot save both; cairn local reset").ok();
    until("the objects are gone", || server.counts() == [0, 0]);
    sandbox.bash("cairn local snapshot restore both; cairn image save disk | cmp - disk").ok();
    assert_eq!(server.counts(), [2, 0]);

    sandbox.cairn("image import disk --method copy-image --store main --wait").ok();
    sandbox.cairn("image delete empty").ok();
    assert_eq!(server.counts(), [1, 0]);
    drop(server);
    sandbox.bash("cairn image save disk | cmp - disk").ok();
    assert!(!held_files(&sandbox).is_empty());
}
