//! Tests the operator against a plane of its own. It needs `cairn` on `PATH`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams};
use kube::config::Kubeconfig;
use kube::runtime::wait::await_condition;
use kube::{Api, Client, Config};
use serde_json::{Value, json};

/// Each test has its own, so tests may run side by side.
struct Plane {
    process: Child,
    /// `None` is a variable to unset.
    env: BTreeMap<String, Option<String>>,
}

impl Plane {
    fn start(fixtures: &str) -> Self {
        let mut command = Command::new("cairn");
        command.args(["local", "serve", "--ephemeral", "--handshake", "-f", fixtures]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("cairn is on PATH");
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().expect("the plane starts").unwrap();
        let env = serde_json::from_value(serde_json::from_str::<Value>(&line).unwrap()["env"].take()).unwrap();
        Self { process, env }
    }

    async fn client(&self) -> Client {
        let kubeconfig = Kubeconfig::read_from(self.env["KUBECONFIG"].as_ref().unwrap()).unwrap();
        let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await.unwrap();
        // This process does not have the plane's NO_PROXY.
        config.proxy_url = None;
        config.try_into().unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, value) in &self.env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }
}

impl Drop for Plane {
    fn drop(&mut self) {
        // Waiting closes its stdin, which ends it.
        let _ = self.process.wait();
    }
}

struct Operator(Child);

impl Operator {
    fn start(plane: &Plane) -> Self {
        Self(plane.command(env!("CARGO_BIN_EXE_greeting-operator")).spawn().unwrap())
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn greetings(client: &Client) -> Api<DynamicObject> {
    let kind = GroupVersionKind::gvk("example.cairn.test", "v1", "Greeting");
    Api::default_namespaced_with(client.clone(), &ApiResource::from_gvk(&kind))
}

/// `None` waits until there is no ConfigMap.
async fn until_it_says(client: &Client, text: Option<&str>) {
    let says = |map: Option<&ConfigMap>| map.and_then(|map| Some(map.data.as_ref()?["greeting"].as_str())) == text;
    let seen = await_condition(Api::default_namespaced(client.clone()), "hello", says);
    tokio::time::timeout(Duration::from_secs(60), seen).await.expect("the operator acts").unwrap();
}

#[tokio::test]
async fn the_config_map_follows_its_greeting() {
    let plane = Plane::start("crd.yaml,hello.yaml");
    let (_operator, client) = (Operator::start(&plane), plane.client().await);
    until_it_says(&client, Some("Hello, world!")).await;

    let change = Patch::Merge(json!({"spec": {"name": "moon"}}));
    greetings(&client).patch("hello", &PatchParams::default(), &change).await.unwrap();
    until_it_says(&client, Some("Hello, moon!")).await;
}

#[tokio::test]
async fn the_garbage_collector_takes_the_config_map_of_a_deleted_greeting() {
    let plane = Plane::start("crd.yaml,hello.yaml");
    let (_operator, client) = (Operator::start(&plane), plane.client().await);
    until_it_says(&client, Some("Hello, world!")).await;

    greetings(&client).delete("hello", &Default::default()).await.unwrap();
    until_it_says(&client, None).await;
}
