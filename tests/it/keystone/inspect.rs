//! `token inspect`.

use serde_json::json;

use super::script::Keystone;
use crate::support::Sandbox;

/// A plane whose key folder has been copied to `keys`.
fn plane_and_keys() -> (Sandbox, Keystone) {
    let sandbox = Sandbox::with_plane();
    let folder = sandbox.cairn("local keys list -o json").json()["folder"].as_str().unwrap().to_owned();
    sandbox.bash(&format!("cp -r '{folder}' keys")).ok();
    let keystone = Keystone::plane(&sandbox);
    (sandbox, keystone)
}

#[test]
fn it_shows_what_the_server_says_with_no_server() {
    let (sandbox, mut keystone) = plane_and_keys();
    keystone.run(r#"- POST /auth/tokens {"auth": {"identity": {"methods": ["token"], "token": {"id": "$admin"}}, "scope": {"system": {"all": true}}}} => 201 system=token issued=/token/issued_at expires=/token/expires_at own=/token/audit_ids/0 chain=/token/audit_ids/1"#);
    sandbox.cairn("local down").ok();
    let bound = &keystone.bound;
    let expected = json!({
        "user_id": bound["admin_id"],
        "system": "all",
        "methods": ["token", "password"],
        "issued_at": bound["issued"],
        "expires_at": bound["expires"],
        "audit_ids": [bound["own"], bound["chain"]],
        "key": 1,
    });
    assert_eq!(sandbox.cairn(&format!("token inspect {} --keys keys -o json", bound["system"])).json(), expected);

    // As an editor might save them: a mark and a line end on the key, and a stray file beside it.
    let key = std::fs::read_to_string(sandbox.path("keys/1")).unwrap();
    sandbox.write("keys/1", format!("\u{feff}{key}\r\n"));
    sandbox.write("keys/0.tmp", "half a key");
    let line = "token inspect - --keys keys -f json --auth-methods a,b";
    let piped = sandbox.cairn_with_stdin(line, format!(" {}%3D\r\n", bound["admin"])).json();
    assert_eq!((&piped["project_id"], &piped["methods"]), (&json!(bound["admin_project"]), &json!(["b"])));
}

#[test]
fn it_says_why_a_token_does_not_open_and_never_repeats_it() {
    let (sandbox, keystone) = plane_and_keys();
    let token = &keystone.bound["admin"];
    sandbox.write("staged-only/0", std::fs::read(sandbox.path("keys/0")).unwrap());
    sandbox.write("broken/1", "not a key");
    sandbox.write("empty/README", "");
    for (token, keys, phrase) in [
        (token.as_str(), "staged-only", "no key in staged-only opens"),
        (token, "broken", "broken/1 is not a Fernet key"),
        (token, "empty", "holds no Fernet keys"),
        (token, "missing", "cannot read the folder missing"),
        (&token[..40], "keys", "not a Fernet token"),
        ("0123456789abcdef0123456789abcdef", "keys", "a UUID token"),
        ("eyJhbGciOiJFUzI1NiJ9.e30.c2ln", "keys", "a JWS token"),
        (&format!("MII{}", "A".repeat(8000)), "keys", "a PKI token"),
    ] {
        let line = sandbox.cairn_args(&["token", "inspect", token, "--keys", keys]).fails(phrase);
        assert!(!line.contains(token), "{line}");
    }
}

#[test]
fn a_token_of_another_kind_is_named_without_any_keys() {
    let sandbox = Sandbox::new();
    sandbox.cairn("token inspect 0123456789abcdef0123456789abcdef").fails("this is a UUID token");
    sandbox.cairn("token inspect gAAAAAB").misuse("add --keys");
}
