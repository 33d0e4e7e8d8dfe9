//! Runs the request scripts under `scenarios/` against any Keystone.
//!
//! A line is `CALLER METHOD PATH [Header:value]… [BODY] => STATUS [NOTE]…`, and `$name` stands for a bound value.
//!
//! - The caller names a token, or is `-` for none, or `*` for each of [`EVERYONE`] in turn with a status each.
//! - Paths are under `/v3` unless they begin with `//`. `LOGIN USER_ID PASSWORD [SCOPE]` asks for a token.
//! - `name=/json/pointer` binds part of the answer, and `name=token` its `X-Subject-Token`.
//! - `/pointer==text` and `/pointer#length` check it.
//! - `keystone:STATUS` and `keystone:body` mark where the real server is known to answer otherwise.
//! - A line of `next second` is for the real server, which also ends tokens issued in the second of a revocation.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::Sandbox;

const EVERYONE: [&str; 7] = ["-", "reader", "member", "outsider", "domain_reader", "system_reader", "admin"];

pub struct Keystone {
    pub origin: String,
    pub bound: BTreeMap<String, String>,
    /// Every answer so far, with its request, except those marked as known to differ.
    pub answers: BTreeMap<String, Value>,
    real: bool,
    client: reqwest::blocking::Client,
}

impl Keystone {
    /// The plane that the sandbox's variables name, with `$admin`, its ids and the standard roles bound.
    pub fn plane(sandbox: &Sandbox) -> Self {
        Self::connect(sandbox, false)
    }

    pub fn real(sandbox: &Sandbox) -> Self {
        Self::connect(sandbox, true)
    }

    fn connect(sandbox: &Sandbox, real: bool) -> Self {
        let mut keystone = Self {
            origin: sandbox.env["OS_AUTH_URL"].trim_end_matches("/v3").to_owned(),
            bound: BTreeMap::from([("admin_password".to_owned(), sandbox.env["OS_PASSWORD"].clone())]),
            answers: BTreeMap::new(),
            real,
            client: reqwest::blocking::Client::builder().no_proxy().build().unwrap(),
        };
        keystone.run(include_str!("scenarios/start.txt"));
        keystone
    }

    #[track_caller]
    pub fn run(&mut self, script: &str) {
        let faults = self.faults_in(script);
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    /// Runs one line and returns its answer.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> Value {
        self.answers.clear();
        self.run(line);
        self.answers.pop_first().unwrap().1
    }

    /// Runs every line, and returns those that did not go as written.
    pub fn faults_in(&mut self, script: &str) -> Vec<String> {
        let mut faults = Vec::new();
        let lines = script.lines().map(str::trim).enumerate();
        for (index, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            if line == "next second" {
                std::thread::sleep(std::time::Duration::from_millis(if self.real { 1100 } else { 0 }));
                continue;
            }
            let (request, outcome) = line.rsplit_once(" => ").expect(line);
            let (caller, request) = request.split_once(' ').expect(line);
            let callers = if caller == "*" { EVERYONE.to_vec() } else { vec![caller] };
            let words: Vec<_> = outcome.split_whitespace().collect();
            let (statuses, notes) = words.split_at(callers.len());
            let known = notes.iter().find_map(|note| note.strip_prefix("keystone:"));
            for (caller, expected) in callers.iter().zip(statuses) {
                let (status, token, body) = self.send(caller, request);
                let expected = known.filter(|known| self.real && *known != "body").unwrap_or(expected);
                let place = format!("line {} as {caller}: {request}", index + 1);
                if status.to_string() != expected {
                    faults.push(format!("{place}\n  expected {expected}, got {status} {body}"));
                }
                if status < 400 && !(self.real && known.is_some()) {
                    let failed = notes.iter().filter(|note| !self.note(note, &token, &body));
                    faults.extend(failed.map(|note| format!("{place}\n  {note} does not hold in {body}")));
                }
                if known.is_none() {
                    self.answers.insert(place, body);
                }
            }
        }
        faults
    }

    fn send(&self, caller: &str, request: &str) -> (u16, String, Value) {
        let request = self.fill(request);
        let (method, mut rest) = next_word(&request);
        let mut builder = if method == "LOGIN" {
            let (id, after_id) = next_word(rest);
            let (password, scope) = next_word(after_id);
            let user = json!({"id": id, "password": password});
            let mut auth = json!({"identity": {"methods": ["password"], "password": {"user": user}}});
            if !scope.is_empty() {
                auth["scope"] = serde_json::from_str(scope).expect(scope);
            }
            rest = "";
            self.client.post(format!("{}/v3/auth/tokens", self.origin)).json(&json!({"auth": auth}))
        } else {
            let path;
            (path, rest) = next_word(rest);
            let path = if path.starts_with("//") { path[1..].to_owned() } else { format!("/v3{path}") };
            self.client.request(method.parse().unwrap(), format!("{}{path}", self.origin))
        };
        while rest.starts_with(|first: char| first.is_ascii_uppercase()) {
            let header;
            (header, rest) = next_word(rest);
            let (name, value) = header.split_once(':').expect(header);
            builder = builder.header(name, value);
        }
        if !rest.is_empty() {
            if !request.contains("Content-Type:") {
                builder = builder.header("Content-Type", "application/json");
            }
            builder = builder.body(rest.to_owned());
        }
        if caller != "-" {
            builder = builder.header("X-Auth-Token", self.fill(&format!("${caller}")));
        }
        let response = builder.send().unwrap();
        let token = response.headers().get("X-Subject-Token").map_or("", |token| token.to_str().unwrap()).to_owned();
        (response.status().as_u16(), token, response.json().unwrap_or_default())
    }

    /// Binds or checks, and says whether that went well.
    fn note(&mut self, note: &str, token: &str, body: &Value) -> bool {
        let text = |pointer| body.pointer(pointer).map(|found| found.as_str().map_or(found.to_string(), str::to_owned));
        if let Some((pointer, expected)) = note.split_once("==") {
            return text(pointer) == Some(self.fill(expected));
        }
        if let Some((pointer, length)) = note.split_once('#') {
            return body.pointer(pointer).and_then(Value::as_array).map(Vec::len) == length.parse().ok();
        }
        let Some((name, source)) = note.split_once('=') else { return note.starts_with("keystone:") };
        let value = if source == "token" { Some(token.to_owned()) } else { text(source) };
        value.map(|value| self.bound.insert(name.to_owned(), value)).is_some()
    }

    /// A name that an earlier failure left unbound stays as it is.
    fn fill(&self, text: &str) -> String {
        let mut parts = text.split('$');
        let mut filled = parts.next().unwrap().to_owned();
        for part in parts {
            let (name, rest) =
                part.split_at(part.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(part.len()));
            filled += &self.bound.get(name).map_or(format!("${part}"), |value| format!("{value}{rest}"));
        }
        filled
    }
}

fn next_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
