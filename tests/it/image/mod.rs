//! The image service and the image commands.

mod accidents;
mod commands;
pub mod contract;
mod imports;
mod safety;
mod stores;
mod transfers;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use reqwest::blocking::{Client, RequestBuilder};
use serde_json::{Value, json};

use crate::support::Sandbox;

pub const OCTETS: &str = "application/octet-stream";

/// The Images API of whatever cloud a sandbox points at, as that sandbox's user.
#[derive(Clone)]
pub struct Api {
    pub url: String,
    pub token: String,
    client: Client,
}

/// A status, and the body as JSON or else as a string.
pub type Reply = (u16, Value);

impl Api {
    pub fn of(sandbox: &Sandbox) -> Self {
        let catalog = sandbox.cairn("catalog show image -f json").json();
        let url = catalog["endpoints"][0]["url"].as_str().unwrap().to_owned();
        let token = sandbox.cairn("token issue -f value -c id").ok().trim().to_owned();
        Self { url, token, client: Client::builder().no_proxy().tls_certs_only([]).build().unwrap() }
    }

    /// `line` is a method and a path below `/v2/`.
    pub fn request(&self, line: &str) -> RequestBuilder {
        let (method, path) = line.split_once(' ').unwrap();
        let request = self.client.request(method.parse().unwrap(), format!("{}/v2/{path}", self.url));
        request.header("X-Auth-Token", &self.token).header("Accept", "application/json")
    }

    pub fn get(&self, path: &str) -> Value {
        let (status, body) = reply(self.request(&format!("GET {path}")));
        assert_eq!(status, 200, "{path}: {body}");
        body
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        reply(self.request(&format!("POST {path}")).json(&body))
    }

    /// The ID of a new, queued image.
    pub fn queued(&self, disk_format: &str) -> String {
        let (_, image) = self.post("images", json!({"disk_format": disk_format, "container_format": "bare"}));
        image["id"].as_str().unwrap().to_owned()
    }

    /// Sends data to an image's `file` or `stage`.
    pub fn put(&self, id: &str, leaf: &str, data: &[u8]) -> Reply {
        reply(self.request(&format!("PUT images/{id}/{leaf}")).header("Content-Type", OCTETS).body(data.to_vec()))
    }

    pub fn image(&self, id: &str) -> Value {
        self.get(&format!("images/{id}"))
    }

    pub fn download(&self, id: &str) -> reqwest::Result<Vec<u8>> {
        Ok(self.request(&format!("GET images/{id}/file")).send()?.error_for_status()?.bytes()?.to_vec())
    }

    /// The image's latest task, once it has ended.
    pub fn ended_task(&self, id: &str) -> Value {
        let latest = || self.get(&format!("images/{id}/tasks"))["tasks"].as_array().unwrap().last().unwrap().clone();
        until("the task ends", || !latest()["expires_at"].is_null());
        latest()
    }
}

pub fn reply(request: RequestBuilder) -> Reply {
    let response = request.send().unwrap();
    let (status, text) = (response.status().as_u16(), response.text().unwrap());
    (status, serde_json::from_str(&text).unwrap_or(Value::String(text)))
}

/// A plane started with `flags`, and its Images API.
pub fn plane(flags: &str) -> (Sandbox, Api) {
    plane_with_stores(flags, "{}")
}

/// The same with more stores, given as YAML.
pub fn plane_with_stores(flags: &str, stores: &str) -> (Sandbox, Api) {
    let mut sandbox = Sandbox::new();
    sandbox.write("plane.yaml", format!("image:\n  stores: {stores}\n"));
    sandbox.up(&format!("--config plane.yaml {flags}"));
    let api = Api::of(&sandbox);
    (sandbox, api)
}

/// A sandbox for a new user with the role `member` on a new project, both called `name`.
pub fn member(admin: &Sandbox, name: &str) -> Sandbox {
    admin.cairn(&format!("project create {name}")).ok();
    admin.cairn(&format!("user create {name} --password hush")).ok();
    admin.cairn(&format!("role add --project {name} --user {name} member")).ok();
    let mut sandbox = Sandbox::new();
    sandbox.env.extend(admin.env.clone().into_iter().filter(|(name, _)| name.starts_with("OS_")));
    for (variable, value) in [("OS_USERNAME", name), ("OS_PROJECT_NAME", name), ("OS_PASSWORD", "hush")] {
        sandbox.set(variable, value);
    }
    sandbox
}

/// Bytes of no format that do not compress, the same for the same length.
pub fn noise(length: usize) -> Vec<u8> {
    let step = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    std::iter::successors(Some(length as u32), step).map(|state| (state >> 24) as u8).take(length).collect()
}

/// The header of a qcow2 disk.
pub fn qcow2(virtual_size: u64, has_backing_file: bool) -> Vec<u8> {
    let backing_offset = u64::from(has_backing_file) * 400;
    [b"QFI\xfb\0\0\0\x03", &backing_offset.to_be_bytes()[..], &[0; 8], &virtual_size.to_be_bytes(), &[0; 480]].concat()
}

/// Every file that the plane's image service holds.
pub fn held_files(sandbox: &Sandbox) -> Vec<PathBuf> {
    fn under(folder: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.flat_map(|path| if path.is_dir() { under(&path) } else { vec![path] }).collect()
    }
    let status = sandbox.cairn("local status -o json").json();
    under(&Path::new(status["stateDir"].as_str().unwrap()).join("images"))
}

/// Waits for work that the plane does in the background.
#[track_caller]
pub fn until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
