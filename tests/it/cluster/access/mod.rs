//! Who may do what.

mod audit;
mod names;
mod one_login;
mod pod_security;
mod rbac;
mod tokens;

use serde_json::{Value, json};

use super::{PODS, plane};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const NAMESPACES: &str = "/api/v1/namespaces";
const RBAC: &str = "/apis/rbac.authorization.k8s.io/v1";
const WHO_AM_I: &str = "POST /apis/authentication.k8s.io/v1/selfsubjectreviews";
const PROJECT_LABEL: &str = "identity.cairn.local/project-id";

fn code(api: &KubeApi, path: &str) -> u16 {
    api.send(&format!("GET {path}"), &Value::Null).0
}

fn token(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.cairn(&format!("token issue -f value -c id {flags}")).ok().trim().to_owned()
}

fn user_info(api: &KubeApi) -> Value {
    api.ok(WHO_AM_I, json!({}))["status"]["userInfo"].take()
}

/// Runs `cairn NOUN create ARGUMENTS`, and returns the id.
fn made(sandbox: &Sandbox, noun: &str, arguments: &str) -> String {
    sandbox.cairn(&format!("{noun} create -f value -c id {arguments}")).ok().trim().to_owned()
}

/// Makes a user with one role in a project, given by its id, and returns a token of theirs.
fn token_of_new_user(sandbox: &Sandbox, name: &str, domain: &str, project: &str, role: &str) -> String {
    let user = made(sandbox, "user", &format!("--password pw --domain {domain} {name}"));
    sandbox.cairn(&format!("role add --user {user} --project {project} {role}")).ok();
    token(
        sandbox,
        &format!("--os-username {name} --os-user-domain-name {domain} --os-password pw --os-project-id {project}"),
    )
}

/// Waits for the namespace of the project with this id.
fn namespace_of(admin: &KubeApi, project: &str) -> String {
    let theirs = |namespace: &Value| namespace["metadata"]["labels"][PROJECT_LABEL] == project;
    let all = admin.until(NAMESPACES, |all| all.values().any(theirs));
    all.into_iter().find(|(_, namespace)| theirs(namespace)).unwrap().0
}

fn binding(name: &str, role: &str, kind: &str, subject: &str) -> Value {
    json!({"metadata": {"name": name}, "roleRef": {"kind": "ClusterRole", "name": role},
        "subjects": [{"kind": kind, "name": subject}]})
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
