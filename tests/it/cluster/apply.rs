//! Server-side apply.

use serde_json::{Value, json};

use super::{MAPS, plane};

fn map(data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": data})
}

#[test]
fn appliers_keep_their_own_fields_and_must_force_anothers() {
    let (_sandbox, api) = plane();
    let apply = |query: &str, data| api.send(&format!("APPLY {MAPS}/a?fieldManager={query}"), &map(data));
    assert_eq!(apply("one", json!({"a": "1", "b": "1"})).0, 201);
    assert_eq!(apply("two", json!({"b": "1", "c": "2"})).0, 200);
    let (code, refusal) = apply("two", json!({"a": "2"}));
    assert_eq!((code, &refusal["details"]["causes"][0]["field"]), (409, &json!(".data.a")));
    assert_eq!(apply("one", json!({"a": "1"})).1["data"], json!({"a": "1", "b": "1", "c": "2"}));
    let forced = apply("two&force=true", json!({"a": "2"})).1;
    assert_eq!(forced["data"], json!({"a": "2"}));
    let [owner] = &forced["metadata"]["managedFields"].as_array().unwrap()[..] else { panic!("{forced}") };
    assert_eq!((&owner["manager"], &owner["fieldsV1"]), (&json!("two"), &json!({"f:data": {"f:a": {}}})));
}

#[test]
fn applying_the_same_again_writes_nothing_however_much_later() {
    let (sandbox, api) = plane();
    // The server keeps neither the `false` nor the spelling of the amount.
    let container = json!({"name": "a", "image": "a", "tty": false, "resources": {"limits": {"cpu": 0.5}}});
    let template = json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "a"},
        "template": {"spec": {"containers": [container]}}});
    let apply = || api.ok("APPLY /api/v1/namespaces/default/podtemplates/a?fieldManager=one", template.clone());
    let first = apply();
    sandbox.cairn("local clock advance 1m").ok();
    assert_eq!(apply(), first);
}

#[test]
fn appliers_that_come_together_all_succeed() {
    let (_sandbox, api) = plane();
    let apply =
        |name: usize| api.send(&format!("APPLY {MAPS}/a?fieldManager={name}"), &map(json!({name.to_string(): ""}))).0;
    let mut codes = std::thread::scope(|threads| {
        std::array::from_fn::<_, 6, _>(|name| threads.spawn(move || apply(name))).map(|thread| thread.join().unwrap())
    });
    codes.sort_unstable();
    assert_eq!(codes, [200, 200, 200, 200, 200, 201]);
    assert_eq!(api.get(&format!("{MAPS}/a"))["data"].as_object().unwrap().len(), 6);
}

#[test]
fn no_patch_makes_an_object_too_big_or_too_deep_to_read() {
    let (_sandbox, api) = plane();
    let revisions = "/apis/apps/v1/namespaces/default/controllerrevisions";
    let nested = |levels| (0..levels).fold(json!(1), |inner, _| json!({"a": inner}));
    let revision = |name: &str, data| json!({"metadata": {"name": name}, "revision": 1, "data": data});
    assert_eq!(api.send(&format!("POST {revisions}"), &revision("deep", nested(120))).0, 400);
    api.ok(&format!("POST {revisions}"), revision("deepest", nested(99)));
    assert_eq!(api.get(revisions)["items"][0]["data"], nested(99));

    api.ok(&format!("POST {MAPS}"), map(json!({"a": ""})));
    let grow = |round: usize| {
        let finalizers: Vec<_> = (0..2600).map(|number| format!("{}.com/f{round}-{number}", "a".repeat(240))).collect();
        api.send(&format!("STRATEGIC {MAPS}/a"), &json!({"metadata": {"finalizers": finalizers}})).0
    };
    assert_eq!([0, 1, 2].map(grow), [200, 200, 413]);
}
