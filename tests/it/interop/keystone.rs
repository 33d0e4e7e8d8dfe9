//! The plane's Keystone against tempest, and side by side with the real one.

use std::net::TcpListener;
use std::process::Command;

use serde_json::{Value, json};

use crate::keystone::SCENARIOS;
use crate::keystone::script::Keystone;
use crate::support::{Run, Sandbox, lab, tempest};

/// A real Keystone of our own, because these tests compare whole lists and rotate its keys.
struct OwnLab {
    ports: [u16; 2],
    sandbox: Sandbox,
}

impl OwnLab {
    fn start() -> Self {
        let ports = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let mut own = Self { ports: ports.map(|free| free.local_addr().unwrap().port()), sandbox: Sandbox::new() };
        own.sandbox.use_stock_clients();
        own.script("up").ok();
        let exports = own.script("env").ok();
        for name in ["OS_AUTH_URL", "OS_PASSWORD", "LAB_OPENSTACK_STATE"] {
            own.sandbox.set(name, own.sandbox.bash(&format!("{exports}\nprintf %s \"${name}\"")).ok());
        }
        own
    }

    fn script(&self, action: &str) -> Run {
        let ports = ["LAB_KEYSTONE_PORT", "LAB_GLANCE_PORT"].into_iter().zip(self.ports.map(|port| port.to_string()));
        Run::of(Command::new(lab::script("openstack")).arg(action).envs(ports))
    }
}

impl Drop for OwnLab {
    fn drop(&mut self) {
        self.script("down");
        if let Some(state) = self.sandbox.env.get("LAB_OPENSTACK_STATE") {
            let _ = std::fs::remove_dir_all(state);
        }
    }
}

#[test]
#[ignore = "needs the labs"]
fn tempest_passes_its_identity_tests() {
    let left_out = [
        "test_domain_configuration",
        "test_oauth_consumers",
        "test_policies",
        "test_endpoint_groups",
        "test_credentials",
        "test_ec2_credentials",
    ];
    tempest::assert_passes(&Sandbox::with_plane(), "tempest.api.identity.", &left_out, 116);
}

/// An answer without what may rightly differ: ids, hosts, the moment, the order of lists, and an error's wording.
fn comparable(keystone: &Keystone, field: &str, value: &Value) -> Value {
    match value {
        Value::Object(object) => {
            let kept = object.iter().filter(|(name, _)| *name != "message");
            kept.map(|(name, value)| (masked(keystone, name), comparable(keystone, name, value))).collect()
        }
        Value::Array(items) => {
            let mut items: Vec<_> = items.iter().map(|item| comparable(keystone, field, item)).collect();
            items.sort_by_key(Value::to_string);
            items.into()
        }
        // Times that a scenario gives are in 2100, and are compared in full.
        Value::String(time) if field.ends_with("_at") && !time.starts_with("21") => time.len().into(),
        Value::String(text) if ["audit_ids", "secret"].contains(&field) => text.len().into(),
        Value::String(text) => masked(keystone, text).into(),
        other => other.clone(),
    }
}

fn masked(keystone: &Keystone, text: &str) -> String {
    let path = text.strip_prefix("http://127.0.0.1:").map_or(text, |rest| rest.trim_start_matches(char::is_numeric));
    let path = path.replace("%20", " ");
    let words = path.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(|piece| {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        if word.len() != 32 || !word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return piece.to_owned();
        }
        let name = keystone.bound.iter().find_map(|(name, value)| (value == word).then_some(name.as_str()));
        format!("${}{}", name.unwrap_or("id"), &piece[word.len()..])
    });
    words.collect()
}

fn differences(at: &str, ours: &Value, real: &Value) -> Vec<String> {
    let inner: Vec<_> = match (ours, real) {
        _ if ours == real => return Vec::new(),
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => a.keys().cloned().collect(),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => (0..a.len()).map(|at| at.to_string()).collect(),
        _ => return vec![format!("at {at} ours has {ours} and the real one {real}")],
    };
    let part =
        |whole: &Value, key: &str| key.parse().ok().and_then(|at: usize| whole.get(at)).unwrap_or(&whole[key]).clone();
    inner.iter().flat_map(|key| differences(&format!("{at}/{key}"), &part(ours, key), &part(real, key))).collect()
}

#[test]
#[ignore = "needs the labs"]
fn every_scenario_gets_the_same_answers_from_the_real_keystone() {
    let (lab, sandbox) = (OwnLab::start(), Sandbox::with_plane());
    let (mut real, mut ours) = (Keystone::real(&lab.sandbox), Keystone::plane(&sandbox));
    for (kind, name) in [("users", "demo"), ("users", "glance"), ("projects", "demo"), ("projects", "service")] {
        real.run(&format!("admin GET /{kind}?name={name} => 200 x=/{kind}/0/id\nadmin DELETE /{kind}/$x => 204"));
    }
    for server in [&mut real, &mut ours] {
        server.run(r#"admin PATCH /projects/$admin_project {"project": {"description": ""}} => 200"#);
    }
    let mut faults = Vec::new();
    for (name, script) in SCENARIOS {
        for (side, server) in [("real", &mut real), ("ours", &mut ours)] {
            server.answers.clear();
            faults.extend(server.faults_in(script).iter().map(|fault| format!("{side} {name} {fault}")));
        }
        for (place, answer) in &ours.answers {
            let (theirs, answer) = (comparable(&real, "", &real.answers[place]), comparable(&ours, "", answer));
            faults.extend(
                differences("", &answer, &theirs).iter().map(|found| format!("body {name} {place}\n  {found}")),
            );
        }
    }
    assert!(faults.is_empty(), "{} differences:\n{}", faults.len(), faults.join("\n"));
}

/// A token of each kind, bound under the names in [`KINDS`].
const ISSUE_EACH_KIND: &str = r#"
    admin PUT /domains/default/users/$admin_id/roles/$reader_role => 204
    admin POST /domains {"domain": {"name": "d$round"}} => 201 domain=/domain/id
    admin PUT /domains/$domain/users/$admin_id/roles/$reader_role => 204
    admin POST /users/$admin_id/application_credentials {"application_credential": {"name": "c$round", "secret": "s"}} => 201 credential=/application_credential/id
    admin POST /OS-TRUST/trusts {"trust": {"trustor_user_id": "$admin_id", "trustee_user_id": "$admin_id", "project_id": "$admin_project", "impersonation": false, "roles": [{"name": "reader"}]}} => 201 trust=/trust/id
    - LOGIN $admin_id $admin_password => 201 unscoped=token
    - LOGIN $admin_id $admin_password {"system": {"all": true}} => 201 system=token
    - LOGIN $admin_id $admin_password {"domain": {"id": "default"}} => 201 default_domain=token
    - LOGIN $admin_id $admin_password {"domain": {"id": "$domain"}} => 201 other_domain=token
    - LOGIN $admin_id $admin_password {"OS-TRUST:trust": {"id": "$trust"}} => 201 trusted=token
    - POST /auth/tokens {"auth": {"identity": {"methods": ["token"], "token": {"id": "$unscoped"}}, "scope": {"project": {"id": "$admin_project"}}}} => 201 rescoped=token
    - POST /auth/tokens {"auth": {"identity": {"methods": ["application_credential"], "application_credential": {"id": "$credential", "secret": "s"}}}} => 201 delegated=token"#;
const KINDS: [&str; 7] = ["unscoped", "system", "default_domain", "other_domain", "trusted", "rescoped", "delegated"];

/// Issues a token of each kind, and returns each with what its server says it holds.
fn tokens_of(keystone: &mut Keystone, round: u64) -> Vec<(String, Value)> {
    keystone.bound.insert("round".to_owned(), round.to_string());
    keystone.run(ISSUE_EACH_KIND);
    let described = KINDS.map(|kind| {
        let token = &keystone.ask(&format!("admin GET /auth/tokens X-Subject-Token:${kind} => 200"))["token"];
        let facts = json!({
            "user_id": token["user"]["id"],
            "project_id": token["project"]["id"],
            "domain_id": token["domain"]["id"],
            "system": token.get("system").map(|_| "all"),
            "trust_id": token["OS-TRUST:trust"]["id"],
            "application_credential_id": token["application_credential"]["id"],
            "methods": token["methods"],
            "audit_ids": token["audit_ids"],
            "issued_at": token["issued_at"],
            "expires_at": token["expires_at"],
        });
        (keystone.bound[kind].clone(), tidy(facts))
    });
    described.into()
}

/// Drops empty fields and sorts the methods.
fn tidy(mut facts: Value) -> Value {
    facts.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    facts["methods"].as_array_mut().unwrap().sort_by_key(Value::to_string);
    facts
}

/// Takes a key folder, then tokens; prints what Keystone's formatter finds in each.
const OPEN_WITH_KEYSTONE: &str = r#"
import json, sys
folder, *tokens = sys.argv[1:]
del sys.argv[1:]
import keystone.conf
keystone.conf.configure()
keystone.conf.CONF(args=[], default_config_files=[])
keystone.conf.CONF.set_override("key_repository", folder, group="fernet_tokens")
from keystone.token.token_formatters import TokenFormatter
names = """user_id methods audit_ids system domain_id project_id trust_id groups provider protocol access_token
    application_credential_id thumbprint issued_at expires_at""".split()
print(json.dumps([dict(zip(names, TokenFormatter().validate_token(token))) for token in tokens]))
"#;

#[test]
#[ignore = "needs the labs"]
fn keystones_formatter_opens_our_tokens_across_a_rotation() {
    let mut sandbox = Sandbox::with_plane();
    sandbox.use_stock_clients();
    let mut ours = Keystone::plane(&sandbox);
    let mut tokens = tokens_of(&mut ours, 1);
    let rotated = sandbox.cairn("local keys rotate -o json").json();
    tokens.extend(tokens_of(&mut ours, 2));

    let mut python = sandbox.command("python");
    python.args(["-c", OPEN_WITH_KEYSTONE, rotated["folder"].as_str().unwrap()]);
    let opened = Run::of(python.args(tokens.iter().map(|(token, _)| token))).json();
    let opened: Vec<_> = opened.as_array().unwrap().iter().cloned().map(tidy).collect();
    assert_eq!(opened, Vec::from_iter(tokens.into_iter().map(|(_, facts)| facts)));
}

#[test]
#[ignore = "needs the labs"]
fn inspect_opens_the_real_keystones_tokens_across_a_rotation() {
    let lab = OwnLab::start();
    let (sandbox, mut real) = (&lab.sandbox, Keystone::real(&lab.sandbox));
    let rotate = r#"keystone-manage --config-file "$LAB_OPENSTACK_STATE/keystone.conf" fernet_rotate \
        --keystone-user "$(id -u)" --keystone-group "$(id -g)""#;
    let folder = format!("{}/fernet-keys", sandbox.env["LAB_OPENSTACK_STATE"]);
    let inspect = |token: &str| {
        let methods = "password,token,application_credential,totp,oauth1";
        sandbox.cairn_args(&["token", "inspect", token, "--keys", &folder, "--auth-methods", methods, "-o", "json"])
    };
    let before = tokens_of(&mut real, 1);
    sandbox.bash(rotate).ok();
    for (key, tokens) in [(1, &before), (2, &tokens_of(&mut real, 2))] {
        for (token, facts) in tokens {
            let mut expected = facts.clone();
            expected["key"] = key.into();
            assert_eq!(tidy(inspect(token).json()), expected);
        }
    }
    sandbox.bash(rotate).ok();
    inspect(&before[0].0).fails("rotated out");
}
