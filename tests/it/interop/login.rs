//! Logins that the plane cannot check: second factors, and the stock client beside ours at the stand-in provider.

use aws_lc_rs::hmac;
use serde_json::json;

use crate::support::lab::unique;
use crate::support::provider::{AUTH_TYPES, federate, run_with_browser};
use crate::support::{CAIRN, Sandbox};

/// The key of RFC 6238's examples, raw and in base 32.
const SEED: (&str, &str) = ("12345678901234567890", "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ");

fn passcode() -> String {
    let step = jiff::Timestamp::now().as_second() / 30;
    let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, SEED.0.as_bytes()), &step.to_be_bytes());
    let at = usize::from(tag.as_ref()[19] & 15);
    format!("{:06}", (u32::from_be_bytes(tag.as_ref()[at..at + 4].try_into().unwrap()) & 0x7fff_ffff) % 1_000_000)
}

#[test]
#[ignore = "needs the labs"]
fn totp_alone_with_a_password_and_after_a_receipt() {
    let (admin, name) = (Sandbox::on_openstack_lab("admin"), unique("totp"));
    admin.cairn(&format!("user create {name} --password pw")).ok();
    admin.cairn(&format!("role add --user {name} --project demo member")).ok();
    admin.cairn(&format!("role add --user {name} --domain default reader")).ok();
    admin.tool("openstack", &format!("credential create --type totp {name} {}", SEED.1)).ok();
    let user = |settings: &[(&str, &str)]| {
        let mut sandbox = Sandbox::on_openstack_lab("demo");
        [("OS_USERNAME", &*name), ("OS_PASSWORD", "pw")]
            .iter()
            .chain(settings)
            .for_each(|(key, value)| sandbox.set(key, value));
        sandbox
    };
    let log_in = |sandbox: &Sandbox| {
        sandbox.cairn("login --os-passcode 000000x").fails("refused the login");
        sandbox.cairn(&format!("login --os-passcode {}", passcode())).ok();
        // From here on no passcode is at hand, and none may be needed.
        assert_eq!(sandbox.cairn("project list -f value -c Name").ok(), "demo\n");
        assert_eq!(
            sandbox.cairn("token issue --os-domain-id default -f json -c domain_id").json(),
            json!({"domain_id": "default"})
        );
        sandbox.cairn("logout").ok();
        sandbox.cairn("project list").fails("OS_PASSCODE");
    };
    log_in(&user(&[("OS_AUTH_TYPE", "v3totp")]));
    admin.cairn(&format!("user set {name} --enable-multi-factor-auth --multi-factor-auth-rule password,totp")).ok();
    log_in(&user(&[("OS_AUTH_TYPE", "v3multifactor"), ("OS_AUTH_METHODS", "v3password,v3totp")]));
    log_in(&user(&[]));
    admin.cairn(&format!("user delete {name}")).ok();
}

#[test]
#[ignore = "needs the labs"]
fn both_clients_log_in_through_the_stand_in_provider() {
    let mut sandbox = Sandbox::on_openstack_lab("demo");
    let expected = sandbox.cairn("token issue -f json -c project_id -c user_id").json();
    federate(&mut sandbox);
    for cloud in AUTH_TYPES {
        for client in [CAIRN, "openstack"] {
            let line = format!("--os-cloud {cloud} token issue -f json -c project_id -c user_id");
            assert_eq!(run_with_browser(sandbox.command(client).args(line.split(' '))), expected, "{client} {cloud}");
        }
    }
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_gets_its_token_from_kube_credential_even_after_expiry() {
    let mut sandbox = Sandbox::with_plane();
    sandbox.use_stock_clients();
    let mut config = sandbox.tool("kubectl", "config view --raw -o json").json();
    let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": "cairn", "args": ["kube-credential"], "interactiveMode": "IfAvailable"});
    config["users"][0]["user"] = json!({"exec": exec});
    sandbox.write("plugin.json", config.to_string());
    for _ in 0..2 {
        assert!(sandbox.tool("kubectl", "--kubeconfig plugin.json get namespaces").ok().contains("default"));
        sandbox.cairn("local clock advance 2h").ok();
    }
    sandbox.set("OS_PASSWORD", "wrong");
    assert!(sandbox.tool("kubectl", "--kubeconfig plugin.json get namespaces").stderr.contains("refused the login"));
}
