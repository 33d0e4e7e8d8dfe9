use serde_json::{Value, json};

use super::{DEFINITION, anything, define, definition, establish, version};
use crate::cluster::plane;

#[test]
fn discovery_follows_the_definitions() {
    let (_sandbox, api) = plane();
    let versions = ["other", "v1beta1", "v1", "v10alpha1", "v2", "v1beta10"].map(|name| version(name, anything()));
    establish(&api, definition("example.test", &versions));

    // Only the metrics come after a definition's group.
    let group = api.get("/apis")["groups"].as_array().unwrap().iter().nth_back(1).unwrap().clone();
    assert_eq!(group["preferredVersion"]["groupVersion"], "example.test/v2");
    let all = api.aggregated_discovery("/apis");
    let served = all["items"].as_array().unwrap().iter().nth_back(1).unwrap()["versions"].as_array().unwrap();
    let order: Vec<_> = served.iter().map(|each| each["version"].as_str().unwrap()).collect();
    assert_eq!(order, ["v2", "v1", "v1beta10", "v1beta1", "v10alpha1", "other"]);
    assert_eq!(served[0]["resources"][0]["singularResource"], "thing");
    assert!(api.get("/")["paths"].as_array().unwrap().contains(&json!("/apis/example.test/v1beta1")));
}

#[test]
fn an_openapi_document_may_be_cached_until_its_definition_changes() {
    let (_sandbox, api) = plane();
    define(&api, json!({"type": "string", "description": "first"}));
    let url =
        || api.get("/openapi/v3")["paths"]["apis/example.test/v1"]["serverRelativeURL"].as_str().unwrap().to_owned();
    let fetch = |url: &str| {
        let response = api.request(&format!("GET {url}")).send().unwrap();
        let lasts =
            response.headers().get("cache-control").is_some_and(|rule| rule.to_str().unwrap().contains("immutable"));
        let document: Value = response.json().unwrap();
        (lasts, document["components"]["schemas"]["test.example.v1.Thing"]["properties"]["spec"]["description"].clone())
    };
    let first = url();
    assert_eq!(fetch(&first), (true, json!("first")));

    let changed = version("v1", json!({"type": "string", "description": "second"}));
    api.ok(&format!("MERGE {DEFINITION}"), json!({"spec": {"versions": [changed]}}));
    assert_eq!(fetch(&first), (false, json!("second")));
    assert_eq!(fetch(&url()), (true, json!("second")));
}
