//! Clusters that are old, partly down or hanging up.

use serde_json::{Value, json};

use super::{discovery, pointed_at};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

fn pod(name: &str, version: u32) -> Value {
    json!({"metadata": {"name": name, "namespace": "default", "uid": name, "resourceVersion": version.to_string()}})
}

fn list(version: u32, pods: &[Value]) -> Answer {
    Answer::json(200, json!({"kind": "PodList", "metadata": {"resourceVersion": version.to_string()}, "items": pods}))
}

/// A cluster that answers discovery, and every other request with the next of `answers`.
fn scripted(answers: Vec<Answer>) -> (Sandbox, Mock) {
    let mut answers = answers.into_iter();
    let mock =
        Mock::start(move |asked| discovery(asked).or_else(|| answers.next()).unwrap_or(Answer::new(403, "the end")));
    (pointed_at(json!({"server": mock.url}), json!(null)), mock)
}

#[test]
fn an_api_that_is_down_costs_a_warning_and_discovery_is_asked_once() {
    let (sandbox, mock) = scripted((0..3).map(|_| list(1, &[pod("a", 1)])).collect());
    let run = sandbox.cairn("get po");
    assert_eq!(run.stderr, "Warning: the API metrics.k8s.io/v1beta1 is not answering, so its kinds are left out\n");
    assert_eq!(run.ok(), "NAME   AGE\na      <unknown>\n");
    mock.take();
    assert_eq!(sandbox.cairn("get pods -o name").ok(), "pod/a\n");
    assert_eq!(mock.take_lines(), ["GET /api/v1/namespaces/default/pods?limit=500"]);
    sandbox.bash("sed -i 's/\"format\":1/\"format\":99/' cairn/cache/discovery/*").ok();
    sandbox.cairn("get pods").ok();
    assert!(mock.take_lines().contains(&"GET /api".to_owned()));
}

#[test]
fn aggregated_discovery_marks_an_api_that_is_down_as_stale() {
    let mock = Mock::start(|asked| {
        let pods = json!({"resource": "pods", "responseKind": {"kind": "Pod"}, "scope": "Namespaced"});
        let group = match asked.path.as_str() {
            "/api" => json!({"metadata": {}, "versions": [{"version": "v1", "resources": [pods]}]}),
            "/apis" => {
                json!({"metadata": {"name": "metrics.k8s.io"}, "versions": [{"version": "v1", "freshness": "Stale"}]})
            }
            _ => return list(1, &[pod("a", 1)]),
        };
        Answer::json(200, json!({"kind": "APIGroupDiscoveryList", "items": [group]}))
    });
    let run = pointed_at(json!({"server": mock.url}), json!(null)).cairn("get pods -o name");
    assert!(run.stderr.contains("metrics.k8s.io/v1 is not answering") && run.stdout == "pod/a\n", "{run:?}");
}

#[test]
fn a_watch_outlives_a_dropped_connection_and_a_410_with_no_event_lost_or_doubled() {
    let event = |change: &str, object: Value| format!("{}\n", json!({"type": change, "object": object}));
    let (sandbox, mock) = scripted(vec![
        list(2, &[pod("a", 1), pod("b", 2)]),
        Answer::new(200, event("MODIFIED", pod("a", 3)) + "{\"type\":\"ADD"),
        Answer::new(200, event("ADDED", pod("c", 4)) + &event("ERROR", json!({"kind": "Status", "code": 410}))),
        list(9, &[pod("a", 3), pod("c", 7), pod("d", 8)]),
        Answer::new(200, event("DELETED", pod("d", 10))),
    ]);
    let template = "jsonpath={.type} {.object.metadata.name}{.object.metadata.resourceVersion},";
    let run = sandbox.cairn_args(&["get", "pods", "-w", "--output-watch-events", "-o", template]);
    assert_eq!(run.stdout, "ADDED a1,ADDED b2,MODIFIED a3,ADDED c4,MODIFIED c7,ADDED d8,DELETED b2,DELETED d10,");
    run.fails("the end");
    let resumed = |line: &String| Some(line.split_once("resourceVersion=")?.1.split('&').next()?.to_owned());
    assert_eq!(Vec::from_iter(mock.take_lines().iter().filter_map(resumed)), ["2", "3", "9", "10"]);
}

#[test]
fn a_page_that_fails_fails_the_command() {
    let first = json!({"kind": "PodList", "metadata": {"continue": "a&b"}, "items": [pod("a", 1)]});
    let (sandbox, mock) = scripted(vec![Answer::json(200, first), Answer::new(502, "<h1>Bad Gateway</h1>")]);
    sandbox.cairn("get pods -o name").fails("Error from server (BadGateway): Bad Gateway");
    assert!(mock.take_lines().last().unwrap().ends_with("&continue=a%26b"));
}

#[test]
fn pages_that_never_end_end_the_command() {
    for (step, fault) in [(0, "go round in a circle"), (1, "has not ended after 10000 pages")] {
        let mut cursor = 0;
        let mock = Mock::start(move |asked| {
            cursor += step;
            let page = json!({"kind": "PodList", "metadata": {"continue": cursor.to_string()}, "items": []});
            discovery(asked).unwrap_or(Answer::json(200, page))
        });
        pointed_at(json!({"server": mock.url}), json!(null)).cairn("get pods -o name").fails(fault);
    }
}

#[test]
fn a_servers_text_cannot_steer_the_terminal() {
    let table = json!({"kind": "Table", "columnDefinitions": [{"name": "A\x1b"}], "rows": [{"cells": ["\x1b[2J"]}]});
    let (sandbox, _mock) =
        scripted(vec![Answer::json(200, table).header("Warning", "299 - \"old\""), Answer::new(200, "<p>log in")]);
    let run = sandbox.cairn("get pods");
    assert!(run.stderr.ends_with("Warning: old\n"), "{run:?}");
    assert_eq!(run.ok(), "A\u{fffd}\n\u{fffd}[2J\n");
    sandbox.cairn("get pods").fails("unexpected answer from the cluster: log in");
}
