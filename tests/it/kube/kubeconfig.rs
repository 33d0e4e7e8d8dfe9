//! The ways of reaching a cluster and of proving who one is.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::pointed_at;
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};
use crate::support::terminal::Terminal;

/// A server that takes only the token `good`. Its certificate is for another name, and is its own authority.
fn guarded(user: Value) -> (Sandbox, Mock) {
    let mut parameters = rcgen::CertificateParams::new(["api.internal".to_owned()]).unwrap();
    parameters.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    let key = rcgen::KeyPair::generate().unwrap();
    let certificate = parameters.self_signed(&key).unwrap();
    let tls = rustls::ServerConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate.der().clone()], key.serialize_der().try_into().unwrap());
    let mock = Mock::start_with(Some(tls.unwrap()), |asked| match asked.header("authorization") {
        "Bearer good" => Answer::new(200, format!("welcome to {}", asked.path)),
        _ => Answer::new(401, ""),
    });
    let cluster = json!({
        "server": format!("{}/k8s/clusters/c-1/", mock.url),
        "tls-server-name": "api.internal",
        "certificate-authority-data": STANDARD.encode(certificate.pem()),
    });
    (pointed_at(cluster, user), mock)
}

const WELCOME: &str = "welcome to /k8s/clusters/c-1/version";

/// The plugin is a shell script that sets `token`.
fn with_plugin(script: &str, mut exec: Value) -> (Sandbox, Mock) {
    let script = format!(r#"{script}; printf '{{"status": {{"token": "%s"}}}}' "$token""#);
    let common = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "sh", "args": ["-c", script]});
    json_patch::merge(&mut exec, &common);
    guarded(json!({"exec": exec}))
}

#[test]
fn the_servers_path_name_and_own_certificate_are_honoured() {
    let (sandbox, _mock) = guarded(json!({"tokenFile": "token"}));
    sandbox.write(".kube/token", "good\r\n");
    let run = sandbox.cairn("get --raw /version --debug");
    assert!(!run.stderr.contains("good"));
    assert_eq!(run.ok(), WELCOME);
    sandbox.bash("sed -i s/api.internal/other.internal/ .kube/config").ok();
    sandbox.cairn("get --raw /version").fails("cannot trust");
    sandbox.cairn("get --raw /version --insecure-skip-tls-verify").ok();
}

#[test]
fn a_refused_token_is_sent_once() {
    let (sandbox, mock) = guarded(json!({"token": "stale"}));
    assert!(!sandbox.cairn("get --raw /version").fails("You must be logged in to the server").contains("stale"));
    assert_eq!(mock.take().len(), 1);
}

#[test]
fn a_plugin_is_asked_again_after_a_401_and_is_told_the_cluster() {
    let script =
        r#"echo "$KUBERNETES_EXEC_INFO" >info; echo "$GREETING" >&2; token=$(cat next || echo stale); echo good >next"#;
    let (sandbox, mock) =
        with_plugin(script, json!({"provideClusterInfo": true, "env": [{"name": "GREETING", "value": "hi"}]}));
    let run = sandbox.cairn("get --raw /version");
    assert!(run.stderr.starts_with("hi\n") && run.stdout == WELCOME && mock.take().len() == 2, "{run:?}");
    let spec = &sandbox.bash("cat info").json()["spec"];
    assert_eq!((&spec["interactive"], &spec["cluster"]["tls-server-name"]), (&json!(false), &json!("api.internal")));
}

#[test]
fn a_plugin_may_prompt_on_a_terminal() {
    let (sandbox, _mock) = with_plugin("printf 'Code: ' >&2; read token", json!({"interactiveMode": "Always"}));
    Terminal::start(&sandbox, "cairn get --raw /version").shows("Code:").press("good\r").shows(WELCOME);
    sandbox.cairn("get --raw /version").fails("needs a terminal");
}

#[test]
fn a_broken_plugin_is_named() {
    with_plugin("exit 3", json!({})).0.cairn("get pods").fails("plugin sh failed with exit status: 3");
    with_plugin("echo '['", json!({})).0.cairn("get pods").fails("printed no ExecCredential");
    let missing =
        json!({"exec": {"apiVersion": "v1", "command": "no-such-plugin", "installHint": "Install it\nfirst."}});
    guarded(missing).0.cairn("get pods").fails("no-such-plugin was not found; Install it first.");
}

#[test]
fn proxy_url_carries_every_request() {
    let (server, proxy) = (Mock::start(|_| Answer::new(200, "direct")), Mock::start(|_| Answer::new(200, "proxied")));
    let sandbox = pointed_at(json!({"server": server.url, "proxy-url": proxy.url}), json!(null));
    assert_eq!(sandbox.cairn("get --raw /version").ok(), "proxied");
    assert_eq!(proxy.take_lines(), [format!("GET {}/version", server.url)]);
}
