//! Writes that must leave the plane able to run, start and delete.

use serde_json::{Value, json};

use super::{MAPS, create, plane};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

fn nested(levels: usize) -> Value {
    (0..levels).fold(json!({}), |inner, _| json!({"f:a": inner}))
}

#[test]
fn no_webhook_or_quota_keeps_the_plane_from_starting() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let (api, hooks) =
        (KubeApi::admin(&sandbox), "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations");
    let quotas = "/api/v1/namespaces/default/resourcequotas";
    create(&api, quotas, json!({"metadata": {"name": "none"}, "spec": {"hard": {"services": "0"}}}));
    api.ok("DELETE /api/v1/namespaces/default/services/kubernetes", Value::Null);
    api.until_one(quotas, "none", |quota| quota["status"]["used"]["services"] == "0");
    let rule = json!({"operations": ["*"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*/*"]});
    let hook = json!({"name": "all.example.com", "sideEffects": "None", "admissionReviewVersions": ["v1"],
        "clientConfig": {"service": {"namespace": "default", "name": "gone"}}, "rules": [rule]});
    create(&api, hooks, json!({"metadata": {"name": "all"}, "webhooks": [hook]}));

    sandbox.cairn("local down").ok();
    sandbox.up("");
    let (api, map) = (KubeApi::admin(&sandbox), json!({"metadata": {"name": "a"}}));
    assert_eq!(api.send(&format!("POST {MAPS}"), &map).0, 500);
    api.ok(&format!("DELETE {hooks}/all"), Value::Null);
    create(&api, MAPS, map);
}

#[test]
fn a_json_patch_cannot_multiply_an_object() {
    let (_sandbox, api) = plane();
    create(&api, MAPS, json!({"metadata": {"name": "a"}, "data": {"a": "a".repeat(100_000)}}));
    let code = |operations: Vec<Value>| api.send(&format!("JSON {MAPS}/a"), &operations.into()).0;
    let add = |path: &str| json!({"op": "add", "path": path, "value": nested(100)});
    let carry = |verb: &str, from: &str, path: String| json!({"op": verb, "from": from, "path": path});

    let doubling = (0..7).map(|round| carry("copy", "/y", format!("/y{}", "/f:a".repeat(100 << round))));
    assert_eq!(code([add("/y")].into_iter().chain(doubling).collect()), 400);
    let stacking = (0..300).flat_map(|_| {
        [add("/z"), carry("move", "/y", format!("/z{}", "/f:a".repeat(100))), carry("move", "/z", "/y".to_owned())]
    });
    assert_eq!(code([add("/y")].into_iter().chain(stacking).collect()), 400);
    let copies = |count: usize| (0..count).map(|n| carry("copy", "/data/a", format!("/data/{n}"))).collect::<Vec<_>>();
    assert_eq!((code(copies(40)), code(copies(8))), (413, 200));
    assert_eq!(code(vec![json!({"op": "test", "path": "/kind", "value": "ConfigMap"}); 10_001]), 413);
}

#[test]
fn managed_fields_too_deep_to_be_listed_are_dropped() {
    let (_sandbox, api) = plane();
    let owner = json!({"manager": "deep", "operation": "Update", "apiVersion": "v1", "fieldsType": "FieldsV1",
        "fieldsV1": nested(122)});
    let made = create(&api, MAPS, json!({"metadata": {"name": "a", "managedFields": [owner]}}));
    assert_eq!(made["metadata"]["managedFields"], Value::Null);
    assert_eq!(api.get(MAPS)["kind"], "ConfigMapList");
}

#[test]
fn the_largest_object_can_be_deleted() {
    let (_sandbox, api) = plane();
    let revisions = "/apis/apps/v1/namespaces/default/controllerrevisions";
    let revision = |name: &str, size: usize| json!({"metadata": {"name": name, "finalizers": ["example.com/hold"]}, "revision": 1, "data": {"a": "a".repeat(size)}});
    let overhead = create(&api, revisions, revision("a", 1)).to_string().len();
    create(&api, revisions, revision("b", (3 << 20) - overhead - 8));
    let marked = api.ok(&format!("DELETE {revisions}/b"), Value::Null);
    assert!(marked["metadata"]["deletionTimestamp"].is_string());
}
