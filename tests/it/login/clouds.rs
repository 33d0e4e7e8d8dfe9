//! What a `clouds.yaml` and `OS_*` variables make cairn send.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{lenient, sandbox_for};
use crate::support::Sandbox;
use crate::support::mock::Mock;

struct Bench {
    keystone: Mock,
    sandbox: Sandbox,
}

impl Bench {
    fn new() -> Self {
        let mut sandbox = Sandbox::new();
        sandbox.set("OS_CLOUD", "c");
        Self { keystone: Mock::start(lenient), sandbox }
    }

    /// Writes the cloud `c` with these lines under `auth`, and more lines beside it.
    fn write(&self, path: &str, auth: &str, beside: &str) {
        let auth = auth.replace("; ", "\n      ");
        let text =
            format!("clouds:\n  c:\n    {beside}\n    auth:\n      auth_url: {}\n      {auth}\n", self.keystone.url);
        self.sandbox.write(path, text);
    }

    fn sent(&self, flags: &str) -> Value {
        self.sandbox.cairn(&format!("token issue {flags}")).ok();
        self.keystone.take().pop().unwrap().json()["auth"].take()
    }

    fn user(&self) -> Value {
        self.sent("")["identity"]["password"]["user"].take()
    }
}

#[test]
fn every_form_of_auth_url_logs_in() {
    let keystone = Mock::start(lenient);
    let mut sandbox = sandbox_for(&keystone);
    for (given, base) in
        [("", ""), ("/", ""), ("/v3", ""), ("/v3/", ""), ("/identity", "/identity"), ("/identity/v3/", "/identity")]
    {
        sandbox.set("OS_AUTH_URL", format!("{}{given}", keystone.url));
        sandbox.cairn("login").ok();
        assert_eq!(keystone.take_lines(), [format!("POST {base}/v3/auth/tokens")]);
    }
    sandbox.set("OS_AUTH_URL", "keystone:5000");
    sandbox.cairn("login").fails("not an http:// or https:// address; correct it in OS_AUTH_URL");
}

#[test]
fn scopes_and_domains_are_resolved_as_the_stock_client_does() {
    let bench = Bench::new();
    let (default, named) = (json!({"id": "default"}), json!({"name": "D"}));
    let project = |domain: &Value| json!({"project": {"name": "web", "domain": domain}});
    for (auth, user_domain, scope) in [
        ("project_id: abc; project_name: web", &default, json!({"project": {"id": "abc"}})),
        ("project_name: web; user_domain_name: D", &named, project(&default)),
        ("project_name: web; project_domain_name: D", &default, project(&named)),
        ("tenant_name: web; domain_name: D", &named, project(&named)),
        ("project-name: web; project_domain_id: default; project_domain_name: D", &default, project(&default)),
        ("domain_name: D; user_domain_id: default", &default, json!({"domain": named})),
        ("system_scope: all", &default, json!({"system": {"all": true}})),
        ("trust_id: t", &default, json!({"OS-TRUST:trust": {"id": "t"}})),
        ("project_name:", &default, Value::Null),
    ] {
        bench.write("clouds.yaml", &format!("username: u; password: p; {auth}"), "");
        let sent = bench.sent("");
        assert_eq!((&sent["identity"]["password"]["user"]["domain"], &sent["scope"]), (user_domain, &scope), "{auth}");
    }
    bench.write("clouds.yaml", "username: u; password: p; project_id: a; system_scope: all", "");
    bench.sandbox.cairn("login").fails("more than one scope");
}

#[test]
fn an_application_credential_sends_no_scope() {
    let bench = Bench::new();
    let auth = "application_credential_id: a; application_credential_secret: s; project_name: web";
    bench.write("clouds.yaml", auth, "auth_type: v3applicationcredential");
    let identity = json!({"methods": ["application_credential"], "application_credential": {"id": "a", "secret": "s"}});
    assert_eq!(bench.sent(""), json!({"identity": identity}));
}

#[test]
fn values_stay_as_typed() {
    let bench = Bench::new();
    for password in
        ["007123", "yes", "1e3", "1e999", "pa{ss}", "0x1F", "1_000", "12:30", "True", "123456789012345678901234567890"]
    {
        bench.write("clouds.yaml", &format!("username: 0042; password: {password}; project_name: 2024"), "");
        let sent = bench.sent("");
        let user = &sent["identity"]["password"]["user"];
        assert_eq!([&user["password"], &user["name"], &sent["scope"]["project"]["name"]], [password, "0042", "2024"]);
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let bench = Bench::new();
    let text = format!(
        "\u{feff}base: &base\r\n  auth_url: {}\r\n  username: x\r\n  password: é\r\ncache: {{auth: true}}\r\n\
         clouds:\r\n  empty:\r\n  c:\r\n    networks: [{{name: n}}]\r\n    auth:\r\n      <<: *base\r\n      username: u\r\n",
        bench.keystone.url
    );
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        bench.sandbox.write("clouds.yaml", bytes);
        assert_eq!(bench.user(), json!({"name": "u", "password": "é", "domain": {"id": "default"}}));
    }
}

#[test]
fn secure_wins_over_clouds_which_wins_over_the_profile() {
    let bench = Bench::new();
    let auth = json!({"auth_url": format!("{}/{{region_name}}", bench.keystone.url), "username": "vendor", "user_domain_name": "V"});
    let regions = json!(["one", {"name": "two", "values": {"auth": {"project_id": "second"}}}]);
    bench
        .sandbox
        .write("clouds-public.yaml", json!({"public-clouds": {"v": {"auth": auth, "regions": regions}}}).to_string());
    bench.sandbox.write("clouds.yaml", "clouds: {c: {profile: v, auth: {username: u, password: old}}}");
    bench.sandbox.write(".config/openstack/secure.yaml", "clouds: {c: {auth: {password: new}}}");
    assert_eq!(bench.user(), json!({"name": "u", "password": "new", "domain": {"name": "V"}}));
    assert_eq!(bench.sent("--os-region-name two")["scope"]["project"]["id"], "second");
    bench.sandbox.cairn("login").ok();
    assert_eq!(bench.keystone.take_lines(), ["POST /one/v3/auth/tokens"]);

    bench.sandbox.write("clouds.yaml", "clouds: {c: {profile: acme}}");
    bench.sandbox.cairn("login").fails("the profile \"acme\" is in no clouds-public.yaml");
}

#[test]
fn variables_win_over_the_file_and_flags_over_both() {
    let mut bench = Bench::new();
    bench.write("clouds.yaml", "username: u; password: p; project_name: file", "");
    bench.sandbox.set("OS_TENANT_NAME", "tenant\r");
    assert_eq!(bench.sent("")["scope"]["project"]["name"], "tenant");
    bench.sandbox.set("OS_PROJECT_NAME", "variable");
    assert_eq!(bench.sent("")["scope"]["project"]["name"], "variable");
    bench.sandbox.set("OS_PROJECT_ID", "id");
    assert_eq!(bench.sent("")["scope"]["project"], json!({"id": "id"}));
    assert_eq!(bench.sent("--os-project-name flag")["scope"]["project"]["name"], "flag");
    assert_eq!(bench.sent("--os-system-scope all")["scope"], json!({"system": {"all": true}}));
    assert_eq!(bench.sent("--os-domain-id d")["scope"], json!({"domain": {"id": "d"}}));
    assert_eq!(bench.sent("--os-domain-id d --os-project-name p")["scope"]["project"]["domain"], json!({"id": "d"}));
}

#[test]
fn a_cloud_named_by_flag_ignores_the_variables_of_another_server() {
    let (bench, other) = (Bench::new(), Mock::start(lenient));
    let bench = Bench { sandbox: sandbox_for(&other), ..bench };
    bench.write("clouds.yaml", "username: own; password: own", "");
    assert_eq!(bench.sent("--os-cloud c")["identity"]["password"]["user"]["password"], "own");
    assert!(other.take().is_empty());
}

#[test]
fn the_first_readable_file_of_the_search_order_is_used() {
    let mut bench = Bench::new();
    bench.sandbox.set("OS_CLIENT_CONFIG_FILE", "~/named.yaml");
    bench.sandbox.set("XDG_CONFIG_HOME", bench.sandbox.path("xdg").display());
    bench.sandbox.write("clouds.yaml/not-a-file", "");
    let own = if cfg!(target_os = "linux") { "xdg/openstack/clouds.json" } else { ".config/openstack/clouds.yaml" };
    for place in [".config/openstack/clouds.yaml", own, "clouds.yml", "named.yaml"] {
        bench.write(place, &format!("username: {place}; password: p"), "");
        assert_eq!(bench.user()["name"], place);
    }
}

#[test]
fn bad_configuration_gets_one_line_and_quotes_no_password() {
    let mut bench = Bench::new();
    bench.sandbox.cairn("login").fails("no clouds.yaml was found");
    for password in
        ["{hunter2", "{hunter2}", "*hunter2", "\"hunter2", "[hunter2]", "hunter2: x", "@hunter2", "!hunter2"]
    {
        bench.write("clouds.yaml", &format!("username: u; password: {password}"), "");
        let line = bench.sandbox.cairn("login").fails("clouds.yaml: line ");
        assert!(!line.contains("hunter2") && line.contains("quote"), "{line}");
    }
    bench.write("clouds.yaml", "username: u", "");
    bench.sandbox.cairn("region list").fails("has no password; run `cairn login --password-stdin` or set OS_PASSWORD");
    bench.sandbox.cairn("login --os-cloud cc").fails("did you mean \"c\"?");
    bench.write("clouds.yaml", "username: u", "auth_type: v3samlpassword");
    let line = bench.sandbox.cairn("login").fails("\"v3samlpassword\"");
    assert!(line.contains("login --token-stdin"));
    bench.sandbox.unset("OS_CLOUD");
    bench.sandbox.write("clouds.yaml", "clouds: {c: {region_name: a}, d: {region_name: a}}");
    bench.sandbox.cairn("login").fails("no cloud is chosen; name one with --os-cloud or OS_CLOUD: c, d");
    assert!(bench.keystone.take().is_empty());
}

#[test]
fn certificates_are_checked_unless_the_cloud_says_otherwise() {
    let [server, client] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    let mut clients = rustls::RootCertStore::empty();
    clients.add(client.cert.der().clone()).unwrap();
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let verifier = rustls::server::WebPkiClientVerifier::builder_with_provider(Arc::new(clients), provider.clone());
    let tls = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(verifier.build().unwrap())
        .with_single_cert(vec![server.cert.der().clone()], server.signing_key.serialize_der().try_into().unwrap());
    let bench = Bench { keystone: Mock::start_with(Some(tls.unwrap()), lenient), ..Bench::new() };
    bench.sandbox.write("ca.pem", server.cert.pem());
    bench.sandbox.write("me.pem", client.cert.pem());
    bench.sandbox.write("me.key", client.signing_key.serialize_pem());
    let login = |beside: &str| {
        bench.write("clouds.yaml", "username: u; password: p", &beside.replace("; ", "\n    "));
        bench.sandbox.cairn("login")
    };
    login("cert: me.pem; key: me.key").fails("cannot trust");
    login("cacert: ~/ca.pem").fails(&bench.keystone.url);
    login("cacert: ~/gone.pem").fails("cannot read the cacert");
    assert!(bench.keystone.take().is_empty());
    login("cert: me.pem; key: ~/me.key; cacert: ~/ca.pem").ok();
    let unverified = login("cert: me.pem; key: me.key; verify: false");
    assert!(unverified.stderr.contains("Warning: the certificates of the cloud \"c\" are not verified"));
    unverified.ok();
    bench.sandbox.cairn("login --verify").fails("cannot trust");
}
