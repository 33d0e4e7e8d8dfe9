//! Custom resources and discovery: against the real server, with the stock clients, and under a real operator.

use std::path::Path;
use std::process::{Child, Command};

use serde_json::{Value, json};

use super::differential::Pair;
use crate::cluster::custom::{DEFINITIONS, conversion};
use crate::support::kube_api::KubeApi;
use crate::support::webhook::Webhook;
use crate::support::{Run, Sandbox};

#[test]
#[ignore = "needs the labs"]
fn webhook_conversion_is_as_on_the_real_server() {
    let (webhook, mut pair) = (Webhook::start(&[], conversion::convert), Pair::new());
    let definition = conversion::converted_by("$NS.test", webhook.client_config("/convert"));
    let script = r#"
let FIRST = @$NS.test/v1/things
let SECOND = @$NS.test/v2/things
let THING = "apiVersion":"$NS.test/v2","kind":"Thing"
await=200 GET $FIRST
POST $SECOND {$THING,"metadata":{"name":"a"},"spec":{"seconds":150}}
GET $FIRST/a
GET $SECOND
MERGE $SECOND/a {"spec":{"seconds":60}}
APPLY $SECOND/a?fieldManager=one&force=true {$THING,"metadata":{"name":"a"},"spec":{"seconds":180}}
message POST $SECOND {$THING,"metadata":{"name":"refused"},"spec":{}}
POST $SECOND {$THING,"metadata":{"name":"renamed"},"spec":{}}
DELETE $SECOND/a"#;
    let differences = pair.differences(&format!("setup POST {DEFINITIONS} {definition}{script}"));
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs the labs"]
fn what_is_served_is_discovered_as_on_the_real_server() {
    let pair = Pair::new();
    let items = |list: &Value| {
        let mut items = list.as_array().cloned().unwrap_or_default();
        // The real server still stores some kinds in a beta version.
        items.iter_mut().filter_map(|item| item.get_mut("storageVersionHash")).for_each(|hash| *hash = "*".into());
        items
    };
    // Whatever we list, the real server lists alike and in the same order.
    let among = |ours: &Value, real: &Value, key: &str| {
        let mut ours = items(ours);
        // The lab has no metrics server.
        ours.retain(|own| own.pointer(key).is_none_or(|name| name != "metrics.k8s.io"));
        let is_ours = |each: &Value| ours.iter().any(|own| own.pointer(key) == each.pointer(key));
        let real: Vec<_> = items(real).into_iter().filter(is_ours).collect();
        let keys = |list: &[Value]| list.iter().map(|each| each.pointer(key).cloned()).collect::<Vec<_>>();
        assert_eq!(keys(&ours), keys(&real));
        ours.into_iter().zip(real).collect::<Vec<_>>()
    };
    let mut differences = Vec::new();
    let mut compare =
        |ours: &Value, real: &Value| differences.extend((ours != real).then(|| format!("{ours}\n{real}")));
    let mut roots = vec!["/api/v1".to_owned()];
    for (ours, real) in among(&pair.ours.get("/apis")["groups"], &pair.real.get("/apis")["groups"], "/name") {
        compare(&ours, &real);
        roots.extend(
            items(&ours["versions"]).iter().map(|each| format!("/apis/{}", each["groupVersion"].as_str().unwrap())),
        );
    }
    for root in &roots {
        let listed = among(&pair.ours.get(root)["resources"], &pair.real.get(root)["resources"], "/name");
        listed.iter().for_each(|(ours, real)| compare(ours, real));
    }
    for path in ["/api", "/apis"] {
        let [ours, real] = [&pair.ours, &pair.real].map(|api| api.aggregated_discovery(path));
        for (ours, real) in among(&ours["items"], &real["items"], "/metadata/name") {
            for (ours, real) in among(&ours["versions"], &real["versions"], "/version") {
                for (mut ours, mut real) in among(&ours["resources"], &real["resources"], "/resource") {
                    let below = among(&ours["subresources"].take(), &real["subresources"].take(), "/subresource");
                    below.iter().chain([&(ours, real)]).for_each(|(ours, real)| compare(ours, real));
                }
            }
        }
    }
    assert!(roots.len() > 15 && differences.is_empty(), "{}", differences.join("\n\n"));
}

fn workplace() -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.use_stock_clients();
    sandbox.up("--ephemeral");
    sandbox.write("chart/crds/greeting.yaml", include_str!("../../../examples/operator/crd.yaml"));
    sandbox.write("chart/templates/hello.yaml", include_str!("../../../examples/operator/hello.yaml"));
    sandbox.write("chart/Chart.yaml", "apiVersion: v2\nname: hello\nversion: 1.0.0\n");
    sandbox
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_and_helm_work_with_a_custom_kind() {
    let script = r#"
        set -x
        helm install hello chart
        kubectl api-resources --api-group example.cairn.test | grep Greeting
        kubectl explain greeting.spec.name | grep 'Who is greeted'
        kubectl explain deployment.spec.template.spec.containers | grep 'image.*<string>'
        kubectl explain hpa.spec --api-version autoscaling/v1 | grep targetCPUUtilizationPercentage
        helm uninstall hello
        kubectl apply -f chart/templates; sed s/world/moon/ chart/templates/hello.yaml | kubectl apply -f -
        kubectl get greetings | grep 'hello *moon'
        if sed 's/  name: world/  nmae: world/' chart/templates/hello.yaml | kubectl apply -f - 2>refusal; then exit 1; fi
        grep 'unknown field "spec.nmae"' refusal
        kubectl delete -f chart/crds; kubectl get crd"#;
    assert_eq!(workplace().bash(script).ok().lines().last().map(|line| line.contains("deleted")), Some(true));
}

struct Operator(Child);

impl Drop for Operator {
    fn drop(&mut self) {
        // It may have ended by itself, which the test has then reported.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
#[ignore = "builds the example, which needs crates of its own"]
fn the_example_operator_runs_against_the_plane() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/operator");
    let mut build = Command::new(env!("CARGO"));
    Run::of(build.args(["build", "--locked", "--target-dir", "target"]).current_dir(&folder)).ok();
    let sandbox = workplace();
    let api = KubeApi::admin(&sandbox);
    sandbox.cairn("apply -f chart/crds").ok();
    sandbox.cairn("wait --for=condition=Established -f chart/crds").ok();
    let _operator = Operator(sandbox.command(folder.join("target/debug/greeting-operator")).spawn().unwrap());

    let (greetings, maps) =
        ("/apis/example.cairn.test/v1/namespaces/default/greetings", "/api/v1/namespaces/default/configmaps");
    let until_greeted = |text: &str| api.until_one(maps, "hello", |map| map["data"]["greeting"] == text);
    sandbox.cairn("apply -f chart/templates").ok();
    assert_eq!(until_greeted("Hello, world!")["metadata"]["ownerReferences"][0]["kind"], "Greeting");
    api.ok(&format!("MERGE {greetings}/hello"), json!({"spec": {"name": "moon"}}));
    until_greeted("Hello, moon!");
    let greeting = api.until_one(greetings, "hello", |found| found["status"]["observedGeneration"] == 2);
    assert_eq!(greeting["metadata"]["finalizers"], json!(["example.cairn.test/farewell"]));
    api.ok(&format!("DELETE {maps}/hello"), Value::Null);
    until_greeted("Hello, moon!");

    api.ok(&format!("DELETE {greetings}/hello"), Value::Null);
    api.until(greetings, |left| left.is_empty());
    api.until(maps, |left| !left.contains_key("hello"));
    api.until("/api/v1/namespaces/default/events", |all| {
        all.values().any(|event| event["message"] == "Goodbye, moon!")
    });
}
