//! The listeners' limits, as docs/limits.md lists them, and the metrics that show them.

use std::io::{Read, Write};
use std::net::TcpStream;

use reqwest::blocking::Client;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::Value;

use super::{MAPS, status};
use crate::image::{Api, until};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

fn connect(sandbox: &Sandbox, service: &str, count: usize) -> Vec<TcpStream> {
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).unwrap();
    let url = status(sandbox)["endpoints"][service].take();
    let address = url.as_str().unwrap().split('/').nth(2).unwrap();
    (0..count).map(|_| TcpStream::connect(address).unwrap()).collect()
}

fn metric(api: &KubeApi, series: &str) -> f64 {
    let text = api.get("/metrics");
    let value = text.as_str().unwrap().lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
    value.unwrap_or_else(|| panic!("no {series} in {text}")).parse().unwrap()
}

#[test]
fn idle_and_slow_connections_leave_room_for_a_healthy_client() {
    let mut sandbox = Sandbox::new();
    sandbox.bash("ulimit -Sn 256; cairn local up --ephemeral").ok();
    sandbox.up("--ephemeral");
    let mut held = ["identity", "image", "kubernetes"].map(|service| connect(&sandbox, service, 1000));
    for (connections, start) in
        held.iter_mut().zip(["POST /v3/auth/tokens HTTP/1.1\r\nContent-Length: 9\r\n\r\n{", "GE", "\x16"])
    {
        connections.iter_mut().step_by(2).for_each(|slow| slow.write_all(start.as_bytes()).unwrap());
    }
    for line in ["project list", "image list", "get pods"] {
        sandbox.cairn(line).ok();
    }
    assert!(metric(&KubeApi::admin(&sandbox), r#"cairn_connections{service="image"}"#) >= 1000.0);
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let sandbox = Sandbox::with_plane();
    let (api, mut held) = (KubeApi::admin(&sandbox), connect(&sandbox, "image", 4097));
    let (mut last, mut answer) = (held.pop().unwrap(), String::new());
    last.write_all(b"GET /healthcheck HTTP/1.1\r\n\r\n").unwrap();
    last.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("already has 4096 connections"), "{answer}");
    assert_eq!(metric(&api, r#"cairn_connections_refused_total{service="image"}"#), 1.0);
    drop(held);
    until("they are closed", || metric(&api, r#"cairn_connections{service="image"}"#) == 0.0);
    sandbox.cairn("image list").ok();
}

#[test]
fn every_service_refuses_what_is_too_large_or_too_deep() {
    let sandbox = Sandbox::with_plane();
    let (kube, glance) = (KubeApi::admin(&sandbox), Api::of(&sandbox));
    let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    let keystone =
        client.post(format!("{}/projects", sandbox.env["OS_AUTH_URL"])).header("x-auth-token", &glance.token);
    let json = |request: reqwest::blocking::RequestBuilder| request.header("content-type", "application/json");
    for (request, largest) in [
        (json(keystone), 112 << 10),
        (json(glance.request("POST images")), 10 << 20),
        (kube.request(&format!("POST {MAPS}")), 3 << 20),
    ] {
        let fresh = || request.try_clone().unwrap();
        let codes = [
            fresh().body(" ".repeat(largest + 1)),
            fresh().body(format!("{}1{}", r#"{"a":"#.repeat(5000), "}".repeat(5000))),
            (0..101).fold(fresh(), |request, number| request.header(format!("x-{number}"), "a")),
        ];
        assert_eq!(codes.map(|request| request.send().unwrap().status().as_u16()), [413, 400, 431], "{request:?}");
    }
    let mut socket = connect(&sandbox, "identity", 1).remove(0);
    let mut head = b"GET / HTTP/1.1\r\nx: ".to_vec();
    head.resize(256 << 10, b'a');
    socket.write_all(&head).unwrap();
    let mut answer = [0; 12];
    socket.read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"HTTP/1.1 431");
}

#[test]
fn metrics_count_requests_and_need_a_right() {
    let sandbox = Sandbox::with_plane();
    let (api, glance) = (KubeApi::admin(&sandbox), Api::of(&sandbox));
    let series = [
        r#"cairn_requests_total{service="image",code="4xx"}"#,
        r#"cairn_request_duration_seconds_count{service="image"}"#,
        r#"cairn_request_duration_seconds_bucket{service="image",le="+Inf"}"#,
    ];
    assert_eq!(series.map(|series| metric(&api, series)), [0.0; 3]);
    glance.get("images");
    glance.request("GET images/absent").send().unwrap();
    assert_eq!(series.map(|series| metric(&api, series)), [1.0, 2.0, 2.0]);
    assert!(metric(&api, "cairn_store_objects") > 50.0 && metric(&api, "process_resident_memory_bytes") > 1e6);
    assert!(matches!(KubeApi::bearer(&sandbox, None).send("GET /metrics", &Value::Null).0, 401 | 403));
}
