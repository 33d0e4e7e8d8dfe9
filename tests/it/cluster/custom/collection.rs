//! The garbage collector and namespace deletion, with custom kinds.

use serde_json::{Value, json};

use super::{DEFINITION, THINGS, anything, define, thing};
use crate::cluster::{MAPS, condition, create, plane, pod};
use crate::support::kube_api::KubeApi;

const NAMESPACES: &str = "/api/v1/namespaces";

fn map(name: &str) -> Value {
    json!({"metadata": {"name": name}})
}

fn owned_by(owner: &Value, mut dependent: Value) -> Value {
    dependent["metadata"]["ownerReferences"] = json!([{"apiVersion": owner["apiVersion"], "kind": owner["kind"],
        "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"], "blockOwnerDeletion": true}]);
    dependent
}

fn held(mut object: Value) -> Value {
    object["metadata"]["finalizers"] = json!(["example.test/hold"]);
    object
}

fn release(api: &KubeApi, path: &str) {
    api.ok(&format!("MERGE {path}"), json!({"metadata": {"finalizers": null}}));
}

fn until_gone(api: &KubeApi, collection: &str, name: &str) {
    api.until(collection, |left| !left.contains_key(name));
}

#[test]
fn each_policy_works_across_kinds() {
    let (_sandbox, api) = plane();
    define(&api, anything());
    for policy in ["Background", "Foreground", "Orphan"] {
        let name = policy.to_lowercase();
        let top = create(&api, THINGS, thing(&name, json!({})));
        let middle = create(&api, MAPS, owned_by(&top, map(&name)));
        let bottom = format!("{name}-bottom");
        create(&api, THINGS, owned_by(&middle, held(thing(&bottom, json!({})))));
        api.ok(&format!("DELETE {THINGS}/{name}?propagationPolicy={policy}"), Value::Null);
        if policy == "Orphan" {
            until_gone(&api, THINGS, &name);
            assert_eq!(api.get(&format!("{MAPS}/{name}"))["metadata"].get("ownerReferences"), None);
            continue;
        }
        let left = api.until(THINGS, |things| things[&bottom]["metadata"]["deletionTimestamp"].is_string());
        assert_eq!(left.contains_key(&name), policy == "Foreground");
        release(&api, &format!("{THINGS}/{bottom}"));
        until_gone(&api, THINGS, &name);
        until_gone(&api, MAPS, &name);
    }
}

#[test]
fn what_a_definitions_objects_own_goes_with_it() {
    let (_sandbox, api) = plane();
    define(&api, anything());
    create(&api, MAPS, owned_by(&create(&api, THINGS, thing("a", json!({}))), map("of-a-thing")));
    create(&api, MAPS, owned_by(&api.get(DEFINITION), map("of-the-definition")));
    api.ok(&format!("DELETE {DEFINITION}"), Value::Null);
    api.until(MAPS, |left| left.keys().all(|name| !name.starts_with("of-")));
}

#[test]
fn an_owner_that_cannot_be_looked_up_is_not_taken_for_gone() {
    let (_sandbox, api) = plane();
    let mut imagined = thing("a", json!({}));
    imagined["metadata"]["uid"] = "1".into();
    create(&api, MAPS, owned_by(&imagined, map("early")));
    let elsewhere = create(&api, "/api/v1/namespaces/kube-public/configmaps", map("owner"));
    create(&api, NAMESPACES, owned_by(&elsewhere, map("too-wide")));
    create(&api, MAPS, owned_by(&elsewhere, map("misplaced")));

    until_gone(&api, MAPS, "misplaced");
    api.until("/api/v1/namespaces/default/events", |events| {
        events.values().filter(|event| event["reason"] == "OwnerRefInvalidNamespace").count() == 2
    });
    assert_eq!(api.get(&format!("{NAMESPACES}/too-wide"))["status"]["phase"], "Active");
    api.get(&format!("{MAPS}/early"));
    define(&api, anything());
    until_gone(&api, MAPS, "early");
}

#[test]
fn a_namespace_loses_its_pods_first_and_says_what_holds_it() {
    let (_sandbox, api) = plane();
    define(&api, anything());
    let (things, pods) = ("/apis/example.test/v1/namespaces/doomed/things", "/api/v1/namespaces/doomed/pods");
    create(&api, NAMESPACES, map("doomed"));
    create(&api, things, held(thing("a", json!({}))));
    create(&api, pods, held(pod("a", json!({"schedulerName": "nobody"}))));
    let until_held_by = |resource: &str| {
        let message = format!("Some resources are remaining: {resource} has 1 resource instances");
        api.until_one(NAMESPACES, "doomed", |found| condition(found, "NamespaceContentRemaining")["message"] == message)
    };

    api.ok(&format!("DELETE {NAMESPACES}/doomed"), Value::Null);
    until_held_by("pods.");
    assert_eq!(api.get(&format!("{things}/a"))["metadata"].get("deletionTimestamp"), None);
    release(&api, &format!("{pods}/a"));
    assert_eq!(condition(&until_held_by("things.example.test"), "NamespaceFinalizersRemaining")["status"], "True");
    release(&api, &format!("{things}/a"));
    until_gone(&api, NAMESPACES, "doomed");
}
