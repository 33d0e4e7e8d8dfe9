//! Where requests go, and what cairn makes of odd answers.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{is_login, lenient, sandbox_for, token_answer};
use crate::support::mock::{Answer, Mock};

fn identity_at(endpoints: Value) -> Value {
    json!([{"type": "identity", "name": "keystone", "id": "s", "endpoints": endpoints}])
}

#[test]
fn the_chosen_region_and_interface_pick_the_endpoint() {
    let service = Mock::start(lenient);
    let at = |interface, region: Value, path| json!({"interface": interface, "region": region, "url": format!("{}/{path}", service.url)});
    let catalog = identity_at(json!([
        at("internal", json!("one"), "one-internal/"),
        at("public", json!("one"), "one/v3"),
        at("public", Value::Null, "anywhere"),
        at("public", json!("two"), "two/v3/"),
    ]));
    let keystone = Mock::start(move |_| token_answer("t", catalog.clone()));
    let mut sandbox = sandbox_for(&keystone);
    for (flags, path) in [
        ("", "one"),
        ("--os-region-name two", "two"),
        ("--os-region-name three", "anywhere"),
        ("--os-interface internalURL", "one-internal"),
    ] {
        sandbox.cairn(&format!("region list {flags}")).ok();
        assert_eq!(service.take_lines(), [format!("GET /{path}/v3/regions")]);
    }
    assert_eq!(keystone.take().len(), 1, "a region is no other identity");
    sandbox.set("OS_IDENTITY_ENDPOINT_OVERRIDE", format!("{}/override", service.url));
    sandbox.cairn("region list").ok();
    assert_eq!(service.take_lines(), ["GET /override/v3/regions"]);
}

#[test]
fn a_missing_endpoint_is_named_with_those_that_exist() {
    let keystone = Mock::start(|asked| {
        let url = format!("http://{}/image", asked.header("host"));
        token_answer(
            "t",
            json!([{"type": "image", "endpoints": [{"interface": "internal", "region_id": "one", "url": url}]}]),
        )
    });
    let line = sandbox_for(&keystone)
        .cairn("image list --os-region-name two")
        .fails("no public image endpoint in region \"two\"");
    assert!(line.contains("it has internal in one"));
    sandbox_for(&Mock::start(lenient)).cairn("image list").fails("login --project");
}

#[test]
fn the_token_follows_no_link_or_redirect_to_another_host() {
    let other = Mock::start(lenient);
    let elsewhere = format!("{}/v3/regions?marker=a", other.url);
    let keystone = Mock::start(move |asked| match asked.path.as_str() {
        "/v3/regions" => Answer::json(200, json!({"regions": [{"id": "a"}], "links": {"next": elsewhere}})),
        "/v3/regions?marker=a" => Answer::json(200, json!({"regions": [{"id": "b"}], "truncated": true})),
        "/v3/users" => Answer::new(307, "").header("Location", &elsewhere),
        _ => lenient(asked),
    });
    let sandbox = sandbox_for(&keystone);
    let listed = sandbox.cairn("region list -f value -c Region");
    assert!(listed.stderr.contains("cut the list of regions short"));
    assert_eq!(listed.ok(), "a\nb\n");
    sandbox.cairn("user list").fails("redirects to");
    assert!(other.take().is_empty());
}

#[test]
fn a_service_that_moved_is_found_again() {
    // Bound but not listening, so that it refuses connections and no other server can take the port.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let (service, gone) = (Mock::start(lenient), closed.local_addr().unwrap());
    let address = Arc::new(Mutex::new(format!("http://{gone}")));
    let announced = address.clone();
    let keystone = Mock::start(move |_| {
        token_answer("t", identity_at(json!([{"interface": "public", "url": *announced.lock().unwrap()}])))
    });
    let sandbox = sandbox_for(&keystone);
    sandbox.cairn("region list").fails("cannot reach");
    *address.lock().unwrap() = service.url.clone();
    sandbox.cairn("region list").ok();
    keystone.take();
    sandbox.cairn("region list").ok();
    assert_eq!((keystone.take().len(), service.take().len()), (0, 2));
}

#[test]
fn a_busy_server_is_asked_again_only_for_what_is_safe() {
    let mut calls = 0;
    let keystone = Mock::start(move |asked| {
        calls += 1;
        let busy = Answer::new(503, "<html><title>Busy</title>\n<body><h1>Busy</h1>proxy</body></html>");
        if calls == 2 || (asked.method == "POST" && !is_login(asked)) {
            busy.header("Retry-After", "0")
        } else {
            lenient(asked)
        }
    });
    let sandbox = sandbox_for(&keystone);
    sandbox.cairn("region list").ok();
    assert_eq!(keystone.take_lines()[1..], ["GET /v3/regions", "GET /v3/regions"]);
    assert_eq!(sandbox.cairn("region create r").fails("503"), "error: Busy proxy (HTTP 503); try again later");
    assert_eq!(keystone.take_lines(), ["POST /v3/regions"]);
}

#[test]
fn a_server_that_is_not_keystone_gets_one_line() {
    for (answer, phrase) in [
        ((200, "<html>Welcome</html>"), "answered without a token"),
        ((404, "<html>No such page</html>"), "No such page (HTTP 404); check auth_url"),
        ((500, ""), "cannot log in: Internal Server Error"),
    ] {
        let server = Mock::start(move |_| Answer::new(answer.0, answer.1));
        sandbox_for(&server).cairn("login").fails(phrase);
    }
}

#[test]
fn a_refused_token_costs_one_login_and_a_refused_password_none() {
    let keystone = Mock::start(|asked| match is_login(asked) {
        true if asked.json()["auth"]["identity"]["password"]["user"]["password"] == "p" => {
            token_answer(&uuid::Uuid::new_v4().to_string(), json!([]))
        }
        _ => Answer::json(401, json!({"error": {"message": "No."}})),
    });
    let mut sandbox = sandbox_for(&keystone);
    sandbox.cairn("region list").fails("HTTP 401");
    let (login, list) = ("POST /v3/auth/tokens", "GET /v3/regions");
    assert_eq!(keystone.take_lines(), [login, list, login, list]);
    sandbox.set("OS_PASSWORD", "wrong");
    sandbox.cairn("user delete a b c").fails("check the password");
    assert_eq!(keystone.take_lines(), [login]);
}

#[test]
fn a_long_opaque_token_is_kept_and_sent_whole() {
    let token = format!("MII{}", "x-+=".repeat(2048));
    let issued = token.clone();
    let keystone =
        Mock::start(move |asked| if is_login(asked) { token_answer(&issued, json!([])) } else { lenient(asked) });
    let sandbox = sandbox_for(&keystone);
    sandbox.cairn("login").ok();
    keystone.take();
    sandbox.cairn("region list").ok();
    assert_eq!(keystone.take().iter().map(|asked| asked.header("x-auth-token")).collect::<Vec<_>>(), [token]);
}
