//! Raw requests to a Kubernetes API, the plane's or the lab's.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;

use reqwest::blocking::{Client, RequestBuilder, Response};
use reqwest::{Certificate, Identity};
use serde_json::Value;

use super::Sandbox;

pub struct KubeApi {
    client: Client,
    server: String,
    token: Option<String>,
}

/// The objects of a collection, by name.
pub type Objects = BTreeMap<String, Value>;

impl KubeApi {
    /// The sandbox's plane, with the admin's certificate.
    pub fn admin(sandbox: &Sandbox) -> Self {
        Self::plane(sandbox, true, None)
    }

    /// The sandbox's plane, with no certificate.
    pub fn bearer(sandbox: &Sandbox, token: Option<&str>) -> Self {
        Self::plane(sandbox, false, token)
    }

    pub fn lab(sandbox: &Sandbox) -> Self {
        let authority = std::fs::read(&sandbox.env["LAB_KUBE_CA"]).unwrap();
        Self::new(&sandbox.env["LAB_KUBE_URL"], &authority, None, Some(&sandbox.env["LAB_KUBE_TOKEN"]))
    }

    fn plane(sandbox: &Sandbox, as_admin: bool, token: Option<&str>) -> Self {
        let status = sandbox.cairn("local status -o json").json();
        let pki = std::fs::read(Path::new(status["stateDir"].as_str().unwrap()).join("pki.json")).unwrap();
        let pki: Value = serde_json::from_slice(&pki).unwrap();
        let pem = |pointer| pki.pointer(pointer).unwrap().as_str().unwrap();
        let identity = Identity::from_pem([pem("/admin/key"), pem("/admin/certificate")].concat().as_bytes()).unwrap();
        let server = status["endpoints"]["kubernetes"].as_str().unwrap();
        Self::new(server, pem("/authority/certificate").as_bytes(), as_admin.then_some(identity), token)
    }

    fn new(server: &str, authority: &[u8], identity: Option<Identity>, token: Option<&str>) -> Self {
        let builder = Client::builder().no_proxy().tls_certs_only([Certificate::from_pem(authority).unwrap()]);
        let client =
            identity.into_iter().fold(builder, |builder, identity| builder.identity(identity)).build().unwrap();
        Self { client, server: server.to_owned(), token: token.map(str::to_owned) }
    }

    /// `line` is a method and a path. `MERGE`, `STRATEGIC`, `JSON` and `APPLY` are PATCH with that kind of patch.
    pub fn request(&self, line: &str) -> RequestBuilder {
        let (method, path) = line.split_once(' ').unwrap();
        let (method, media_type) = match method {
            "MERGE" => ("PATCH", "application/merge-patch+json"),
            "STRATEGIC" => ("PATCH", "application/strategic-merge-patch+json"),
            "JSON" => ("PATCH", "application/json-patch+json"),
            "APPLY" => ("PATCH", "application/apply-patch+yaml"),
            other => (other, "application/json"),
        };
        let request = self.client.request(method.parse().unwrap(), format!("{}{path}", self.server));
        self.token.iter().fold(request.header("content-type", media_type), RequestBuilder::bearer_auth)
    }

    /// A null `body` is none. An answer that is not JSON comes back as a string.
    pub fn send(&self, line: &str, body: &Value) -> (u16, Value) {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        Self::read(self.request(line).body(body).send().unwrap())
    }

    pub fn read(response: Response) -> (u16, Value) {
        let (code, text) = (response.status().as_u16(), response.text().unwrap());
        (code, serde_json::from_str(&text).unwrap_or(Value::String(text)))
    }

    #[track_caller]
    pub fn ok(&self, line: &str, body: Value) -> Value {
        let (code, answer) = self.send(line, &body);
        assert!(code < 300, "{line}: {code} {answer}");
        answer
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.ok(&format!("GET {path}"), Value::Null)
    }

    /// `/api` or `/apis`, with every resource in the one document.
    pub fn aggregated_discovery(&self, path: &str) -> Value {
        let form = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
        self.request(&format!("GET {path}")).header("accept", form).send().unwrap().json().unwrap()
    }

    /// The events of a watch. It is open when this returns, and ends by itself after a while.
    pub fn watch(&self, path: &str, query: &str) -> impl Iterator<Item = Value> + use<> {
        let response = self.request(&format!("GET {path}?watch=1&timeoutSeconds=25&{query}")).send().unwrap();
        assert_eq!(response.status(), 200, "{path}?{query}");
        BufReader::new(response).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    /// Watches a collection until it satisfies `enough`, and returns it then.
    #[track_caller]
    pub fn until(&self, path: &str, enough: impl Fn(&Objects) -> bool) -> Objects {
        let (mut objects, mut listed) = (Objects::new(), false);
        for mut event in
            self.watch(path, "sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true")
        {
            let name = event["object"]["metadata"]["name"].as_str().unwrap_or_default().to_owned();
            match event["type"].as_str().unwrap() {
                "BOOKMARK" => listed = true,
                "DELETED" => drop(objects.remove(&name)),
                _ => drop(objects.insert(name, event["object"].take())),
            }
            if listed && enough(&objects) {
                return objects;
            }
        }
        panic!("{path} never got there: {objects:#?}");
    }

    /// Watches one object of a collection until it is there and satisfies `enough`.
    #[track_caller]
    pub fn until_one(&self, path: &str, name: &str, enough: impl Fn(&Value) -> bool) -> Value {
        self.until(path, |objects| objects.get(name).is_some_and(&enough)).remove(name).unwrap()
    }
}
