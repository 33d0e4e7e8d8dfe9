//! Sends the same requests to the real API server and to the plane, and compares the answers.
//!
//! Each file in `requests/` gets a fresh plane and namespace. `REQUESTS=rbac` runs the files whose names begin so.

mod essence;
mod script;
mod webhooks;

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;
use crate::support::lab::unique;
use script::Request;

/// The real server offers nothing to wait on for its own caches.
const PATIENCE: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(20);

pub struct Pair {
    /// Holds the plane.
    _sandbox: Sandbox,
    pub ours: KubeApi,
    pub real: KubeApi,
    pub namespace: String,
    /// What was made in the lab outside the namespace.
    litter: Vec<String>,
    compared: usize,
}

struct Answer {
    code: u16,
    body: Value,
    warnings: Vec<String>,
}

impl Pair {
    pub fn new() -> Self {
        let (mut sandbox, mut lab, namespace) = (Sandbox::new(), Sandbox::new(), unique("differential"));
        // The lab has no cloud behind it.
        sandbox.up("--ephemeral --disable provisioner,service-lb");
        lab.use_kubernetes_lab();
        let (ours, real) = (KubeApi::admin(&sandbox), KubeApi::lab(&lab));
        for api in [&ours, &real] {
            api.ok("POST /api/v1/namespaces", json!({"metadata": {"name": namespace}}));
            api.until_one(&format!("/api/v1/namespaces/{namespace}/serviceaccounts"), "default", |_| true);
            api.until_one(&format!("/api/v1/namespaces/{namespace}/configmaps"), "kube-root-ca.crt", |_| true);
        }
        let litter = vec![format!("/api/v1/namespaces/{namespace}")];
        Self { _sandbox: sandbox, ours, real, namespace, litter, compared: 0 }
    }

    /// Runs a script in the grammar of [`script`], and describes each request that was answered differently.
    pub fn differences(&mut self, script: &str) -> Vec<String> {
        let mut found = Vec::new();
        for request in script::read(script, &self.namespace) {
            let (ours, real) = (ask(&self.ours, &request), ask(&self.real, &request));
            self.note_litter(&request, &real);
            let said = format!("  ours said: {}\n  real said: {}", ours.body["message"], real.body["message"]);
            let lines = if request.setup {
                Vec::from_iter((ours.code.max(real.code) >= 300).then(|| "  the setup failed".to_owned()))
            } else if !ours.is_awaited(&request) || !real.is_awaited(&request) {
                vec![format!("  never came\n    ours: {}\n    real: {}", ours.body, real.body)]
            } else {
                self.compared += 1;
                essence::differences("", &essence::of(&request, ours), &essence::of(&request, real))
            };
            if !lines.is_empty() {
                found.push(format!("{}\n{}\n{said}", request.line, lines.join("\n")));
            }
        }
        found
    }

    fn note_litter(&mut self, request: &Request, real: &Answer) {
        let (path, metadata) = (request.path.split('?').next().unwrap(), &real.body["metadata"]);
        if let (201, Some(name), None) = (real.code, metadata["name"].as_str(), metadata.get("namespace")) {
            self.litter.push(if request.method == "POST" { format!("{path}/{name}") } else { path.to_owned() });
        }
    }
}

impl Drop for Pair {
    fn drop(&mut self) {
        for path in self.litter.iter().rev() {
            // The script may have deleted it already.
            let _ = self.real.request(&format!("DELETE {path}")).send();
        }
    }
}

impl Answer {
    fn is_awaited(&self, request: &Request) -> bool {
        request.awaited.as_ref().is_none_or(|state| match state.split_once('=') {
            Some((pointer, wanted)) => {
                self.body.pointer(pointer).is_some_and(|found| found.to_string().trim_matches('"') == wanted)
            }
            None => self.code.to_string() == *state,
        })
    }
}

fn ask(api: &KubeApi, request: &Request) -> Answer {
    let (Request { method, path, .. }, deadline) = (request, Instant::now() + PATIENCE);
    loop {
        let sent = match method.as_str() {
            "TABLE" => {
                api.request(&format!("GET {path}")).header("accept", "application/json;as=Table;v=v1;g=meta.k8s.io")
            }
            _ => api.request(&format!("{method} {path}")),
        };
        let mut headers = reqwest::header::HeaderMap::new();
        for (name, value) in &request.headers {
            headers.append(name.parse::<reqwest::header::HeaderName>().unwrap(), value.parse().unwrap());
        }
        let response = sent.headers(headers).body(request.body.clone()).send().unwrap();
        let warnings = response.headers().get_all("warning").iter();
        let warnings = warnings.map(|text| String::from_utf8_lossy(text.as_bytes()).into_owned()).collect();
        let (code, body) = KubeApi::read(response);
        let answer = Answer { code, body, warnings };
        if answer.is_awaited(request) || Instant::now() > deadline {
            return answer;
        }
        std::thread::sleep(PAUSE);
    }
}

#[test]
#[ignore = "needs the labs"]
fn the_plane_answers_as_the_real_api_server_does() {
    let wanted = std::env::var("REQUESTS").unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/interop/differential/requests");
    let (mut differences, mut compared) = (Vec::new(), 0);
    for file in crate::lifecycle::files_under(&folder) {
        let name = file.file_name().unwrap().to_str().unwrap();
        if name.starts_with(&wanted) {
            let mut pair = Pair::new();
            let found = pair.differences(&std::fs::read_to_string(&file).unwrap());
            differences.extend(found.iter().map(|difference| format!("{name}: {difference}")));
            compared += pair.compared;
        }
    }
    println!("{compared} requests compared");
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    assert!(compared >= if wanted.is_empty() { 300 } else { 1 }, "too few requests in the files {wanted}*");
}
