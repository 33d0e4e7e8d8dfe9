//! The OpenID Connect and browser logins, through the stand-in provider in front of the plane.

use crate::support::provider::{AUTH_TYPES, federate, run_with_browser};
use crate::support::{CAIRN, Sandbox};

#[test]
fn each_federated_type_logs_in_once_and_then_switches_project_unaided() {
    let mut sandbox = Sandbox::with_plane();
    sandbox.bash("cairn project create other && cairn role add --user admin --project other admin").ok();
    let provider = federate(&mut sandbox);
    for cloud in AUTH_TYPES {
        let login = run_with_browser(sandbox.command(CAIRN).args(["login", "-o", "json", "--os-cloud", cloud]));
        assert_eq!(login["project"]["name"], "admin", "{cloud}");
        provider.take();
        sandbox.cairn(&format!("project list --os-cloud {cloud}")).ok();
        let switched = sandbox.cairn(&format!("login --project other -o json --os-cloud {cloud}")).json();
        assert_eq!(switched["project"]["name"], "other", "{cloud}");
        assert!(
            provider
                .take()
                .iter()
                .all(|asked| asked.path.starts_with("/v3/auth/") && !asked.path.contains("FEDERATION"))
        );
    }
}

#[test]
fn a_failed_federated_login_says_who_refused() {
    let mut sandbox = Sandbox::with_plane();
    federate(&mut sandbox);
    for (flags, phrase) in [
        ("v3oidcpassword --os-password wrong", "the identity provider refused the login: invalid_grant"),
        ("v3oidcclientcredentials --os-client-secret wrong", "the identity provider refused"),
        ("v3oidcaccesstoken --os-access-token stale", "refused the access token of \"corp\""),
        ("v3websso --os-login-timeout 0", "the browser did not finish"),
        ("v3websso --os-redirect-host 0.0.0.0", "not a loopback address"),
        ("v3oidcdeviceauthz --os-code-challenge-method md5", "not S256 or plain"),
    ] {
        sandbox.cairn(&format!("login --os-cloud {flags}")).fails(phrase);
    }
}
