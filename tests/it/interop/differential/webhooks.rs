//! Both servers call the same admission webhooks.

use serde_json::{Value, json};

use super::Pair;
use crate::support::mock::{Answer, Asked};
use crate::support::webhook::{Webhook, admission, patch};

fn answer(asked: &Asked) -> Answer {
    let request = &asked.json()["request"];
    let path: Vec<_> = asked.path.split(['/', '?']).collect();
    let response = match (path[1], request["name"].as_str().unwrap_or_default()) {
        ("mark", _) => {
            let marks = request["object"]["metadata"]["annotations"]["marks"].as_str().unwrap_or_default();
            patch(
                json!([{"op": "add", "path": "/metadata/annotations", "value": {"marks": format!("{marks}{}.", path[2])}}]),
            )
        }
        ("echo", _) => json!({"allowed": false, "status": {"message": lasting(request.clone()).to_string()}}),
        (_, "silent") => json!({"allowed": false}),
        (_, "worded") => json!({"allowed": false, "status": {"code": 429, "reason": "Busy", "message": "not now"}}),
        (_, "warned") => json!({"allowed": true, "warnings": ["mind the \"step\""]}),
        (_, "wrong-uid") => json!({"allowed": true, "uid": "1"}),
        (_, "crashing") => return Answer::new(500, ""),
        (_, "patching" | "bad-patch") => patch(json!([{"op": "remove", "path": "/nothing"}])),
        (_, "renaming") => patch(json!([{"op": "add", "path": "/metadata/name", "value": "renamed"}])),
        _ => json!({"allowed": true}),
    };
    admission(asked, response)
}

/// Without what differs from one server to the next.
fn lasting(mut value: Value) -> Value {
    if let Value::Object(members) = &mut value {
        members.retain(|name, _| {
            !["uid", "resourceVersion", "creationTimestamp", "managedFields"].contains(&name.as_str())
        });
        members.values_mut().for_each(|member| *member = lasting(member.take()));
    }
    value
}

#[test]
#[ignore = "needs the labs"]
fn the_plane_calls_webhooks_as_the_real_api_server_does() {
    let hook = Webhook::start(&[], answer);
    let script = include_str!("webhooks.txt").replace("$BUNDLE", &hook.bundle).replace("$SERVER", &hook.server.url);
    let differences = Pair::new().differences(&script);
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
