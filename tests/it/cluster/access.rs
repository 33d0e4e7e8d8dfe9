use serde_json::{Value, json};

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

#[test]
fn any_other_user_is_known_and_forbidden() {
    let (sandbox, admin) = plane();
    sandbox.cairn("user create --password pw system:masters").ok();
    sandbox.cairn("role add --user system:masters --project admin member").ok();
    let api = KubeApi::bearer(&sandbox, Some(&token(&sandbox, "--os-username system:masters --os-password pw")));

    let (status, refusal) = api.send(&format!("GET {PODS}"), &Value::Null);
    let message = r#"pods is forbidden: User "system:masters" cannot list resource "pods" in API group "" in the namespace "default""#;
    assert_eq!((status, refusal["message"].as_str()), (403, Some(message)));
    let review = api.ok("POST /apis/authentication.k8s.io/v1/selfsubjectreviews", json!({}));
    assert_eq!(review["status"]["userInfo"]["username"], "system:masters");

    let can_list = |api: &KubeApi| {
        let question = json!({"spec": {"resourceAttributes": {"verb": "list", "resource": "pods"}}});
        api.ok("POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews", question)["status"]["allowed"].take()
    };
    assert_eq!([can_list(&api), can_list(&admin)], [false, true]);

    let impersonating = admin.request(&format!("GET {PODS}")).header("Impersonate-User", "someone").send().unwrap();
    assert_eq!(impersonating.status(), 403);
}
