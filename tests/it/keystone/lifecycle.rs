//! Tokens across time, restarts and key rotations.

use serde_json::{Value, json};

use super::script::Keystone;
use crate::support::Sandbox;

const ALICE: &str = r#"
    admin POST /users {"user": {"name": "alice", "password": "one"}} => 201 alice=/user/id
    admin PUT /projects/$admin_project/users/$alice/roles/$member_role => 204
    - LOGIN $alice one {"project": {"id": "$admin_project"}} => 201 first=token"#;
const ADMIN_AGAIN: &str =
    r#"- LOGIN $admin_id $admin_password {"project": {"id": "$admin_project"}} => 201 admin=token"#;

fn state_dir(sandbox: &Sandbox) -> std::path::PathBuf {
    sandbox.cairn("local status -o json").json()["stateDir"].as_str().unwrap().into()
}

fn durable_plane() -> (Sandbox, Keystone) {
    let mut sandbox = Sandbox::new();
    // Its renewals would be writes.
    sandbox.up("--disable node-lease");
    let keystone = Keystone::plane(&sandbox);
    (sandbox, keystone)
}

/// Restarts the plane with `between` run while it is down, and keeps what was bound.
fn restart<T>(sandbox: &mut Sandbox, keystone: &mut Keystone, between: impl FnOnce(&Sandbox) -> T) {
    sandbox.cairn("local down").ok();
    let _held = between(sandbox);
    sandbox.up("");
    keystone.origin = sandbox.env["OS_AUTH_URL"].trim_end_matches("/v3").to_owned();
}

#[test]
fn a_token_expires_as_soon_as_the_clock_passes_it() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    keystone.run(ALICE);
    sandbox.cairn("local clock advance 50m").ok();
    keystone.run("first GET /auth/projects => 200");
    sandbox.cairn("local clock advance 10m").ok();
    keystone.run("first GET /auth/projects => 401");
    keystone.run(ADMIN_AGAIN);
    keystone.run(
        "admin GET /auth/tokens X-Subject-Token:$first => 404
        admin GET /auth/tokens?allow_expired=1 X-Subject-Token:$first => 200 /token/user/id==$alice",
    );
    sandbox.cairn("local clock advance 48h").ok();
    keystone.run(ADMIN_AGAIN);
    keystone.run("admin GET /auth/tokens?allow_expired=1 X-Subject-Token:$first => 404");
}

#[test]
fn credentials_and_trusts_end_on_the_planes_clock() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_mins(20);
    keystone.bound.insert("soon".to_owned(), soon.strftime("%FT%T.000000Z").to_string());
    keystone.run(ALICE);
    let by_credential = r#"- POST /auth/tokens {"auth": {"identity": {"methods": ["application_credential"], "application_credential": {"id": "$credential", "secret": "s"}}}}"#;
    let by_trust = r#"- LOGIN $alice one {"OS-TRUST:trust": {"id": "$trust"}}"#;
    keystone.run(r#"
        first POST /users/$alice/application_credentials {"application_credential": {"name": "c", "secret": "s", "expires_at": "$soon"}} => 201 credential=/application_credential/id
        admin POST /OS-TRUST/trusts {"trust": {"trustor_user_id": "$admin_id", "trustee_user_id": "$alice", "project_id": "$admin_project", "impersonation": false, "roles": [{"name": "reader"}], "expires_at": "$soon"}} => 201 trust=/trust/id"#);
    for login in [by_credential, by_trust] {
        keystone.run(&format!("{login} => 201 /token/expires_at==$soon"));
    }
    sandbox.cairn("local clock advance 21m").ok();
    keystone.run(&format!("{by_credential} => 401\n{by_trust} => 401\nadmin GET /OS-TRUST/trusts/$trust => 404"));
}

#[test]
fn a_revocation_is_exact_within_a_second_and_is_forgotten_only_with_its_tokens() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    keystone.run(ALICE);
    for _ in 0..20 {
        keystone.run(
            r#"admin PATCH /users/$alice {"user": {"password": "one"}} => 200
            first GET /auth/projects => 401
            - LOGIN $alice one => 201 first=token
            first GET /auth/projects => 200"#,
        );
    }
    keystone.run("first DELETE /auth/tokens X-Subject-Token:$first => 204");
    for (advance, events) in [("48h", 3), ("2h", 0)] {
        sandbox.cairn(&format!("local clock advance {advance}")).ok();
        keystone.run(ADMIN_AGAIN);
        keystone.run(&format!(
            r#"admin POST /regions {{"region": {{}}}} => 201
            admin GET /OS-REVOKE/events => 200 /events#{events}
            admin GET /auth/tokens?allow_expired=1 X-Subject-Token:$first => 404"#
        ));
    }
}

#[test]
fn tokens_and_revocations_survive_a_restart() {
    let (mut sandbox, mut keystone) = durable_plane();
    keystone.run(ALICE);
    keystone.run(ADMIN_AGAIN.replace("admin=", "spare=").as_str());
    keystone.run(
        r#"spare DELETE /auth/tokens X-Subject-Token:$spare => 204
        - POST /users/$alice/password {"user": {"original_password": "one", "password": "a chosen password"}} => 204"#,
    );
    let state = state_dir(&sandbox).join("state.redb");
    restart(&mut sandbox, &mut keystone, |_| {
        let stored = String::from_utf8_lossy(&std::fs::read(&state).unwrap()).into_owned();
        assert!(stored.contains("$2b$12$") && !stored.contains("a chosen password"));
    });
    keystone.run(
        "admin GET /users => 200 /users#2
        spare GET /auth/projects => 401
        first GET /auth/projects => 401",
    );
}

#[test]
fn issuing_and_validating_write_nothing() {
    let (sandbox, mut keystone) = durable_plane();
    let state = state_dir(&sandbox).join("state.redb");
    let before = std::fs::read(&state).unwrap();
    // More than the plane keeps validated at once.
    for _ in 0..1100 {
        keystone.run(
            r#"- POST /auth/tokens {"auth": {"identity": {"methods": ["token"], "token": {"id": "$admin"}}}} => 201 new=token
            new HEAD /auth/tokens X-Subject-Token:$new => 200"#,
        );
    }
    assert!(std::fs::read(&state).unwrap() == before);
}

#[test]
fn the_catalog_follows_new_ports_but_keeps_what_a_user_changed() {
    let (mut sandbox, mut keystone) = durable_plane();
    keystone.run(
        r#"admin GET /services?type=identity => 200 service=/services/0/id
        admin GET /endpoints?service_id=$service&interface=admin => 200 changed=/endpoints/0/id
        admin GET /endpoints?service_id=$service&interface=internal => 200 deleted=/endpoints/0/id
        admin PATCH /endpoints/$changed {"endpoint": {"url": "http://keystone.example/v3"}} => 200
        admin DELETE /endpoints/$deleted => 204"#,
    );
    let old = keystone.origin.clone();
    restart(&mut sandbox, &mut keystone, |_| std::net::TcpListener::bind(old.trim_start_matches("http://")));
    assert_ne!(keystone.origin, old);
    keystone.run(&format!(
        "admin GET /auth/catalog => 200 /catalog/0/endpoints#2 /catalog/0/endpoints/0/url=={}/v3 \
         /catalog/0/endpoints/1/url==http://keystone.example/v3",
        keystone.origin
    ));
}

#[test]
fn the_admins_own_password_stays_until_the_password_file_is_removed() {
    let (mut sandbox, mut keystone) = durable_plane();
    let file = state_dir(&sandbox).join("admin-password");
    keystone.run(r#"admin PATCH /users/$admin_id {"user": {"password": "mine"}} => 200"#);
    restart(&mut sandbox, &mut keystone, |_| ());
    keystone.run("- LOGIN $admin_id mine => 201 mine=token\n- LOGIN $admin_id $admin_password => 401");
    restart(&mut sandbox, &mut keystone, |_| std::fs::remove_file(file).unwrap());
    keystone.run(&format!("mine GET /auth/projects => 401\n- LOGIN $admin_id {} => 201", sandbox.env["OS_PASSWORD"]));
}

#[test]
fn a_token_outlives_one_rotation_and_not_two() {
    let (mut sandbox, mut keystone) = durable_plane();
    let keys = |roles: &[(u64, &str)]| {
        Value::from_iter(roles.iter().map(|(number, role)| json!({"number": number, "role": role})))
    };
    let listed = sandbox.cairn("local keys list -o json").json();
    assert_eq!(listed["keys"], keys(&[(0, "staged"), (1, "primary")]));
    let folder = std::path::Path::new(listed["folder"].as_str().unwrap());
    let staged = std::fs::read(folder.join("0")).unwrap();

    assert_eq!(
        sandbox.cairn("local keys rotate -o json").json()["keys"],
        keys(&[(0, "staged"), (1, "secondary"), (2, "primary")])
    );
    assert_eq!(std::fs::read(folder.join("2")).unwrap(), staged);
    assert_ne!(std::fs::read(folder.join("0")).unwrap(), staged);
    keystone.run("admin GET /users => 200\n- LOGIN $admin_id $admin_password => 201 newer=token");

    assert_eq!(
        sandbox.cairn("local keys rotate -o json").json()["keys"],
        keys(&[(0, "staged"), (2, "secondary"), (3, "primary")])
    );
    let verdicts = "admin GET /users => 401\nnewer GET /auth/projects => 200";
    keystone.run(verdicts);
    restart(&mut sandbox, &mut keystone, |sandbox| sandbox.cairn("local keys rotate").fails("not running"));
    keystone.run(verdicts);
    assert_eq!(sandbox.bash(&format!("ls -l '{}' | grep -c '^-rw-------'", folder.display())).ok(), "3\n");

    std::fs::write(folder.join("9"), "not a key").unwrap();
    sandbox.cairn("local keys rotate").fails("9 is not a Fernet key");
    assert!(folder.join("2").exists());
    keystone.run(verdicts);
}

#[test]
fn glance_obeys_access_rules_and_revocations_at_once() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    keystone.run(r#"
        admin POST /users/$admin_id/application_credentials {"application_credential": {"name": "c", "secret": "s", "access_rules": [{"service": "image", "method": "GET", "path": "/v2/images"}]}} => 201 credential=/application_credential/id
        - POST /auth/tokens {"auth": {"identity": {"methods": ["application_credential"], "application_credential": {"id": "$credential", "secret": "s"}}}} => 201 narrow=token glance=/token/catalog/1/endpoints/0/url"#);
    let mut glance = Keystone::plane(&sandbox);
    (glance.origin, glance.bound) = (keystone.bound["glance"].clone(), keystone.bound.clone());
    glance.run(
        r#"narrow GET //v2/images?limit=1 => 200
        narrow POST //v2/images {"name": "x"} => 401
        narrow GET //v2/info/import => 401
        admin GET //v2/images => 200"#,
    );
    keystone.run("admin DELETE /users/$admin_id/tokens => 204");
    glance.run("narrow GET //v2/images => 401\nadmin GET //v2/images => 401");
}

#[test]
fn kubernetes_refuses_a_token_as_soon_as_it_is_revoked() {
    let sandbox = Sandbox::with_plane();
    let mut keystone = Keystone::plane(&sandbox);
    let pki: Value = serde_json::from_slice(&std::fs::read(state_dir(&sandbox).join("pki.json")).unwrap()).unwrap();
    let authority = reqwest::Certificate::from_pem(pki["authority"]["certificate"].as_str().unwrap().as_bytes());
    let client = reqwest::blocking::Client::builder().no_proxy().tls_certs_only(authority).build().unwrap();
    let server = sandbox.cairn("local status -o json").json()["endpoints"]["kubernetes"].take();
    let url = format!("{}/api/v1/namespaces", server.as_str().unwrap());
    let token = keystone.bound["admin"].clone();
    let status = || client.get(&url).bearer_auth(&token).send().unwrap().status().as_u16();
    assert_eq!(status(), 200);
    keystone.run("admin DELETE /auth/tokens X-Subject-Token:$admin => 204");
    assert_eq!(status(), 401);
}
