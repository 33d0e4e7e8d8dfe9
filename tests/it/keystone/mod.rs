//! The plane's Keystone. The scenarios also run against the real one, in `interop::keystone`.

mod inspect;
mod lifecycle;
pub mod script;

use crate::support::Sandbox;
use script::Keystone;

macro_rules! scenarios {
    ($($name:ident),*) => {
        pub const SCENARIOS: &[(&str, &str)] =
            &[$((stringify!($name), include_str!(concat!("scenarios/", stringify!($name), ".txt")))),*];

        $(#[test]
        fn $name() {
            let (_, script) = SCENARIOS.iter().find(|(name, _)| *name == stringify!($name)).unwrap();
            let sandbox = Sandbox::with_plane();
            Keystone::plane(&sandbox).run(script);
        })*
    };
}

scenarios!(routes, requests, projects, users, roles, catalog, tokens, revocation, credentials, trusts, domain_manager);

/// Each `{a|b}` of a route's pattern in turn, with `{}` for any id.
fn spellings(pattern: &str) -> Vec<String> {
    pattern.split('/').skip(1).fold(vec![String::new()], |starts, segment| {
        let words = segment.trim_matches(['{', '}']).split('|').map(|word| if segment == "{}" { "{}" } else { word });
        words.flat_map(|word| starts.iter().map(move |start| format!("{start}/{word}"))).collect()
    })
}

#[test]
fn the_table_of_callers_walks_every_route() {
    let walked: Vec<_> = include_str!("scenarios/routes.txt")
        .lines()
        .filter_map(|line| {
            let mut words = line.strip_prefix("* ")?.split_whitespace();
            let (method, path) = (words.next()?, words.next()?.split('?').next()?);
            let path = if path.starts_with("//") { path[1..].to_owned() } else { format!("/v3{path}") };
            let segments = path.split('/').map(|segment| if segment.starts_with('$') { "{}" } else { segment });
            Some(format!("{method} {}", segments.collect::<Vec<_>>().join("/")))
        })
        .collect();
    let table = include_str!("../../../src/plane/identity/api/routes.rs").lines();
    let served = table.filter_map(|line| match line.split('"').collect::<Vec<_>>()[..] {
        ["    (", method, ", ", pattern, _] if pattern.starts_with('/') => Some((method, pattern)),
        _ => None,
    });
    let served: Vec<_> = served
        .flat_map(|(method, pattern)| spellings(pattern).into_iter().map(move |path| format!("{method} {path}")))
        .collect();
    assert!(served.len() > 100, "the table of routes was not read");
    assert_eq!(Vec::from_iter(served.iter().filter(|route| !walked.contains(route))), Vec::<&String>::new());
}

#[test]
fn what_is_left_out_answers_501_to_those_with_a_token() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    for request in [
        "GET /domains/default/config",
        "GET /domains/config/default",
        "GET /OS-FEDERATION/identity_providers",
        "POST /OS-OAUTH1/consumers",
        "GET /credentials",
        "GET /users/$admin_id/credentials/OS-EC2",
        "GET /OS-EP-FILTER/endpoint_groups",
        "GET /policies",
        "GET /limits",
    ] {
        keystone.run(&format!("admin {request} => 501\n- {request} => 401"));
    }
    keystone.run(r#"- POST /auth/tokens {"auth": {"identity": {"methods": ["totp"], "totp": {}}}} => 501"#);
}

#[test]
fn following_next_reads_each_item_once() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    let (mut path, mut names) = ("/roles?limit=2".to_owned(), Vec::new());
    loop {
        let page = keystone.ask(&format!("admin GET {path} => 200"));
        names.extend(page["roles"].as_array().unwrap().iter().map(|role| role["name"].as_str().unwrap().to_owned()));
        let Some(next) = page["links"]["next"].as_str() else { break };
        path = next.split_once("/v3").unwrap().1.to_owned();
    }
    names.sort();
    assert_eq!(names, ["admin", "manager", "member", "reader", "service"]);
}

#[test]
fn a_wrong_name_and_a_wrong_password_get_the_same_answer() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    assert_eq!(keystone.ask("- LOGIN nobody wrong => 401"), keystone.ask("- LOGIN $admin_id wrong => 401"));
}

#[test]
fn an_oversized_body_is_refused() {
    let sandbox = Sandbox::with_plane();
    let body = serde_json::json!({"group": {"name": "g", "description": "x".repeat(112 * 1024)}});
    Keystone::plane(&sandbox).run(&format!("admin POST /groups {body} => 413"));
}
