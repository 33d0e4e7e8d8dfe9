use serde_json::{Value, json};

use super::{DEFINITION, THINGS, definition, establish, refusal, thing, version};
use crate::cluster::{create, plane};
use crate::support::mock::{Answer, Asked};
use crate::support::webhook::Webhook;

const SECOND: &str = "/apis/example.test/v2/namespaces/default/things";

/// Its `v1` counts in minutes and its `v2` in seconds.
pub fn converted_by(group: &str, client_config: Value) -> Value {
    let counting = |unit: &str| json!({"type": "object", "properties": {unit: {"type": "integer"}}});
    let mut made = definition(group, &[version("v1", counting("minutes")), version("v2", counting("seconds"))]);
    let webhook = json!({"conversionReviewVersions": ["v1"], "clientConfig": client_config});
    made["spec"]["conversion"] = json!({"strategy": "Webhook", "webhook": webhook});
    made
}

/// It fails the object `refused`, and renames the object `renamed`.
pub fn convert(asked: &Asked) -> Answer {
    let mut request = asked.json()["request"].take();
    let (mut objects, mut result) = (request["objects"].take(), json!({"status": "Success"}));
    for object in objects.as_array_mut().unwrap() {
        object["apiVersion"] = request["desiredAPIVersion"].clone();
        object["spec"] = match (object["spec"]["minutes"].as_i64(), object["spec"]["seconds"].as_i64()) {
            (Some(minutes), _) => json!({"seconds": minutes * 60, "odd": 1}),
            (_, seconds) => json!({"minutes": seconds.unwrap_or(0) / 60}),
        };
        object["metadata"]["labels"] = json!({"converted": "yes"});
        object["metadata"]["finalizers"] = json!(["example.test/sneaked-in"]);
        match object["metadata"]["name"].as_str() {
            Some("refused") => result = json!({"status": "Failure", "message": "not that one"}),
            Some("renamed") => object["metadata"]["name"] = "other".into(),
            _ => {}
        }
    }
    let response = json!({"uid": request["uid"], "result": result, "convertedObjects": objects});
    Answer::json(
        200,
        json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "response": response}),
    )
}

fn in_seconds(name: &str, seconds: i64) -> Value {
    json!({"apiVersion": "example.test/v2", "kind": "Thing", "metadata": {"name": name}, "spec": {"seconds": seconds}})
}

#[test]
fn a_webhook_converts_on_write_read_list_and_watch() {
    let ((_sandbox, api), webhook) = (plane(), Webhook::start(&[], convert));
    establish(&api, converted_by("example.test", webhook.client_config("/convert")));
    let mut watch = api.watch(SECOND, "");

    let made = create(&api, SECOND, in_seconds("a", 120));
    assert_eq!((&made["spec"], &made["metadata"]["finalizers"]), (&json!({"seconds": 120}), &Value::Null));
    assert_eq!(api.get(&format!("{THINGS}/a"))["spec"], json!({"minutes": 2}));
    create(&api, THINGS, thing("b", json!({"minutes": 3})));
    api.ok(&format!("MERGE {SECOND}/a"), json!({"spec": {"seconds": 60}}));
    let seen: Vec<_> = watch.by_ref().take(3).map(|event| event["object"]["spec"]["seconds"].clone()).collect();
    assert_eq!(seen, [120, 180, 60]);

    webhook.server.take();
    assert_eq!(api.get(SECOND)["items"][1]["spec"], json!({"seconds": 180}));
    assert_eq!(api.get(THINGS)["items"][0]["spec"], json!({"minutes": 1}));
    assert_eq!(webhook.server.take().len(), 1, "a list is one call, and the stored version needs none");

    assert!(refusal(&api, &format!("POST {SECOND}"), in_seconds("refused", 0), 500).contains("failed: not that one"));
    assert!(
        refusal(&api, &format!("POST {SECOND}"), in_seconds("renamed", 0), 500).contains("must have the same name")
    );
}

#[test]
fn a_service_is_reached_once_it_is_routed() {
    let ((sandbox, api), webhook) = (plane(), Webhook::start(&["hook.default.svc"], convert));
    let config = json!({"service": {"namespace": "default", "name": "hook"}, "caBundle": webhook.bundle});
    establish(&api, converted_by("example.test", config));
    create(&api, THINGS, thing("a", json!({"minutes": 1})));
    assert!(refusal(&api, &format!("GET {SECOND}"), Value::Null, 500).contains("cairn local route default/hook:443"));
    sandbox.cairn(&format!("local route default/hook:443 {}", webhook.address())).ok();
    assert_eq!(api.get(&format!("{SECOND}/a"))["spec"], json!({"seconds": 60}));
}

#[test]
fn writing_an_object_again_moves_it_to_the_new_storage_version() {
    let ((_sandbox, api), webhook) = (plane(), Webhook::start(&[], convert));
    establish(&api, converted_by("example.test", webhook.client_config("/")));
    create(&api, THINGS, thing("a", json!({"minutes": 1})));
    let store_in =
        |index: usize, stored| json!({"op": "add", "path": format!("/spec/versions/{index}/storage"), "value": stored});
    let changed = api.ok(&format!("JSON {DEFINITION}"), json!([store_in(0, false), store_in(1, true)]));
    assert_eq!(changed["status"]["storedVersions"], json!(["v1", "v2"]));

    api.ok(&format!("PUT {SECOND}/a"), api.get(&format!("{SECOND}/a")));
    assert!(!webhook.server.take().is_empty());
    assert_eq!(api.get(&format!("{SECOND}/a"))["spec"], json!({"seconds": 60}));
    assert!(webhook.server.take().is_empty());
}

#[test]
fn events_and_autoscalers_have_two_shapes() {
    let (_sandbox, api) = plane();
    let (core, newer) = ("/api/v1/namespaces/default/events", "/apis/events.k8s.io/v1/namespaces/default/events");
    let mut watch = api.watch(newer, "fieldSelector=regarding.name%3Dp");
    let event = json!({"metadata": {"name": "a"}, "eventTime": "2026-01-01T00:00:00.000000Z", "type": "Normal",
        "reportingController": "a", "reportingInstance": "b", "action": "c", "reason": "d", "note": "hello",
        "regarding": {"namespace": "default", "name": "p"}});
    let made = create(&api, newer, event);
    assert_eq!(watch.next().unwrap()["object"], made);
    assert_eq!(api.get(&format!("{core}?fieldSelector=involvedObject.name%3Dp"))["items"][0]["message"], "hello");
    assert!(refusal(&api, &format!("MERGE {newer}/a"), json!({"note": "other"}), 422).contains("immutable"));

    let [first, second] =
        ["v1", "v2"].map(|v| format!("/apis/autoscaling/{v}/namespaces/default/horizontalpodautoscalers"));
    let resource = |name: &str, share: i32| json!({"type": "Resource", "resource": {"name": name, "target": {"type": "Utilization", "averageUtilization": share}}});
    let target = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"});
    let spec = json!({"scaleTargetRef": target, "maxReplicas": 2, "metrics": [resource("memory", 10)]});
    create(&api, &second, json!({"metadata": {"name": "a"}, "spec": spec}));
    api.ok(&format!("MERGE {first}/a"), json!({"spec": {"targetCPUUtilizationPercentage": 20}}));
    let stored = api.get(&format!("{second}/a"));
    assert_eq!(stored["spec"]["metrics"], json!([resource("memory", 10), resource("cpu", 20)]));
    assert_eq!(stored["metadata"].get("annotations"), None);
}
