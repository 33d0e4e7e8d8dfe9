use serde_json::Value;

use super::{PODS, plane};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

fn code(api: &KubeApi, path: &str) -> u16 {
    api.send(&format!("GET {path}"), &Value::Null).0
}

fn token(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.cairn(&format!("token issue -f value -c id {flags}")).ok().trim().to_owned()
}

#[test]
fn only_version_and_health_answer_without_credentials() {
    let (sandbox, _) = plane();
    let anonymous = KubeApi::bearer(&sandbox, None);
    for path in ["/version", "/healthz", "/livez", "/readyz"] {
        assert_eq!(code(&anonymous, path), 200, "{path}");
    }
    for path in ["/", "/api", "/apis/apps/v1", "/openapi/v3", PODS, "/api/v1/secrets", "/healthz/../api/v1/secrets"] {
        assert_eq!(code(&anonymous, path), 403, "{path}");
    }
    assert_eq!(code(&KubeApi::bearer(&sandbox, Some("nonsense")), PODS), 401);
}

#[test]
fn an_admins_keystone_token_works_until_it_expires_or_is_revoked() {
    let (sandbox, admin) = plane();
    let first = token(&sandbox, "");
    let api = KubeApi::bearer(&sandbox, Some(&first));
    assert_eq!(code(&api, PODS), 200);
    assert_eq!(code(&api, "/cairn/v1/clock"), 401, "the controls are for the certificate alone");
    sandbox.cairn(&format!("token revoke {first}")).ok();
    assert_eq!(code(&api, PODS), 401);

    let api = KubeApi::bearer(&sandbox, Some(&token(&sandbox, "")));
    sandbox.cairn("local clock advance 30m").ok();
    assert_eq!(code(&api, PODS), 200);
    sandbox.cairn("local clock advance 2h").ok();
    assert_eq!((code(&api, PODS), code(&admin, PODS)), (401, 200));
}
