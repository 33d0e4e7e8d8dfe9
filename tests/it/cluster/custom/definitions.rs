use serde_json::{Value, json};

use super::{DEFINITION, DEFINITIONS, THINGS, anything, define, definition, establish, refusal, thing, version};
use crate::cluster::{condition, create, plane};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

#[test]
fn objects_are_pruned_filled_in_and_checked() {
    let (_sandbox, api) = plane();
    let size = json!({"type": "integer", "maximum": 5, "default": 1});
    define(&api, json!({"type": "object", "properties": {"size": size, "free": anything()}}));

    let made = create(&api, THINGS, thing("a", json!({"odd": 1, "free": {"odd": 2}})));
    assert_eq!(made["spec"], json!({"size": 1, "free": {"odd": 2}}));
    let strict = format!("POST {THINGS}?fieldValidation=Strict");
    assert!(refusal(&api, &strict, thing("b", json!({"odd": 1})), 400).contains(r#"unknown field "spec.odd""#));
    let too_big = refusal(&api, &format!("MERGE {THINGS}/a"), json!({"spec": {"size": 6}}), 422);
    assert!(too_big.contains("spec.size in body should be less than or equal to 5"), "{too_big}");
    assert!(
        refusal(&api, &format!("PUT {THINGS}/a"), thing("a", json!({})), 422)
            .contains("must be specified for an update")
    );
    refusal(&api, &format!("STRATEGIC {THINGS}/a"), json!({}), 415);
    assert_eq!(api.get(THINGS)["items"], json!([made]));

    let path = "/metadata/finalizers";
    let first = json!([{"op": "test", "path": path, "value": null}, {"op": "add", "path": path, "value": ["a.b/c"]}]);
    api.ok(&format!("JSON {THINGS}/a"), first.clone());
    refusal(&api, &format!("JSON {THINGS}/a"), first, 422);
}

#[test]
fn a_kind_is_served_at_once_after_a_restart() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    define(&api, json!({"type": "integer", "maximum": 5}));
    let made = create(&api, THINGS, thing("a", json!(1)));

    sandbox.cairn("local down").ok();
    sandbox.up("");
    let api = KubeApi::admin(&sandbox);
    assert_eq!(api.get(&format!("{THINGS}/a")), made);
    refusal(&api, &format!("POST {THINGS}"), thing("b", json!(6)), 422);
}

#[test]
fn a_changed_definition_ends_watches_and_applies_to_what_is_stored() {
    let (_sandbox, api) = plane();
    define(&api, json!({"type": "object", "properties": {"old": {"type": "integer"}}}));
    create(&api, THINGS, thing("a", json!({"old": 1})));
    let watch = api.watch(THINGS, "allowWatchBookmarks=true");

    let mut changed =
        version("v1", json!({"type": "object", "properties": {"new": {"type": "integer", "default": 2}}}));
    changed["selectableFields"] = json!([{"jsonPath": ".spec.new"}]);
    api.ok(&format!("MERGE {DEFINITION}"), json!({"spec": {"versions": [changed]}}));
    // One that had run out of time would have ended with a bookmark.
    assert_eq!(watch.map(|event| event["type"].clone()).collect::<Vec<_>>(), ["ADDED"]);
    assert_eq!(api.get(&format!("{THINGS}?fieldSelector=spec.new%3D2"))["items"][0]["spec"], json!({"new": 2}));
}

#[test]
fn deleting_a_definition_waits_for_its_objects_and_frees_its_names() {
    let (_sandbox, api) = plane();
    define(&api, anything());
    let mut rival = definition("example.test", &[version("v1", anything())]);
    rival["metadata"]["name"] = "rivals.example.test".into();
    rival["spec"]["names"] = json!({"kind": "Thing", "plural": "rivals", "singular": "rival", "listKind": "Rivals"});
    create(&api, DEFINITIONS, rival);
    api.until_one(DEFINITIONS, "rivals.example.test", |found| {
        condition(found, "NamesAccepted")["reason"] == "KindConflict"
    });
    refusal(&api, "GET /apis/example.test/v1/rivals", Value::Null, 404);

    let mut held = thing("held", json!({}));
    held["metadata"]["finalizers"] = json!(["example.test/hold"]);
    create(&api, THINGS, held);
    api.ok(&format!("DELETE {DEFINITION}"), Value::Null);
    api.until_one(THINGS, "held", |held| held["metadata"]["deletionTimestamp"].is_string());
    assert!(refusal(&api, &format!("POST {THINGS}"), thing("late", json!({})), 403).contains("is terminating"));
    api.ok(&format!("MERGE {THINGS}/held"), json!({"metadata": {"finalizers": null}}));
    api.until_one(DEFINITIONS, "rivals.example.test", |found| condition(found, "Established")["status"] == "True");
    refusal(&api, &format!("GET {THINGS}"), Value::Null, 404);
}

#[test]
fn objects_outlive_a_definition_that_is_forced_out() {
    let (_sandbox, api) = plane();
    define(&api, anything());
    let mut held = thing("held", json!({"a": 1}));
    held["metadata"]["finalizers"] = json!(["example.test/hold"]);
    create(&api, THINGS, held);
    api.ok(&format!("DELETE {DEFINITION}"), Value::Null);
    api.ok(&format!("MERGE {DEFINITION}"), json!({"metadata": {"finalizers": null}}));
    refusal(&api, &format!("GET {THINGS}"), Value::Null, 404);

    define(&api, anything());
    assert_eq!(api.get(&format!("{THINGS}/held"))["spec"], json!({"a": 1}));
}

#[test]
fn a_definition_cannot_take_over_a_built_in_resource() {
    let (_sandbox, api) = plane();
    let (group, roles) = ("rbac.authorization.k8s.io", "/apis/rbac.authorization.k8s.io/v1/clusterroles");
    let mut usurper = definition(group, &[version("v1", anything()), version("v9", anything())]);
    let name = format!("clusterroles.{group}");
    usurper["metadata"] = json!({"name": name, "annotations": {"api-approved.kubernetes.io": "unapproved"}});
    usurper["spec"]["names"]["plural"] = "clusterroles".into();
    establish(&api, usurper);
    refusal(&api, &format!("GET /apis/{group}/v9/clusterroles"), Value::Null, 404);

    api.ok(&format!("DELETE {DEFINITIONS}/{name}"), Value::Null);
    api.until(DEFINITIONS, |left| left.is_empty());
    assert_eq!(api.get(&format!("{roles}/cluster-admin"))["kind"], "ClusterRole");
}

#[test]
fn a_schema_of_any_shape_gets_an_answer() {
    let (_sandbox, api) = plane();
    let keywords = "type items properties additionalProperties default enum not allOf required pattern \
                    x-kubernetes-validations x-kubernetes-list-map-keys";
    for keyword in keywords.split(' ') {
        for odd in [json!(null), json!(1), json!("é"), json!([null]), json!([[1]]), json!({"a": 1}), json!({})] {
            let mut item = anything();
            item[keyword] = odd;
            let list = json!({"type": "array", "x-kubernetes-list-type": "set", "items": item});
            let sent = definition("example.test", &[version("v1", list)]);
            let (code, answer) = api.send(&format!("POST {DEFINITIONS}?dryRun=All"), &sent);
            assert!([201, 400, 422].contains(&code), "{item}: {answer}");
        }
    }
}
