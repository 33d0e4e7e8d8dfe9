//! What Keystone's names become, and that none of them gains anything by its spelling.

use serde_json::json;

use super::{NAMESPACES, RBAC, binding, code, made, namespace_of, token_of_new_user, user_info};
use crate::cluster::{PODS, create, plane};
use crate::support::kube_api::KubeApi;

#[test]
fn a_token_is_mapped_as_k8s_keystone_auth_maps_it() {
    let (sandbox, admin) = plane();
    let (domain, project) = (made(&sandbox, "domain", "corp"), made(&sandbox, "project", "shop"));
    let other = made(&sandbox, "project", "other");
    let token = token_of_new_user(&sandbox, "ann", "corp", &project, "member");
    let user = sandbox.cairn("user show --domain corp -f value -c id ann").ok().trim().to_owned();
    for group in ["devs", "--domain corp devs", "system:masters", "--domain corp system:masters", &other] {
        sandbox.cairn(&format!("group add user {} {user}", made(&sandbox, "group", group))).ok();
    }
    let mut info = user_info(&KubeApi::bearer(&sandbox, Some(&token)));
    let review = json!({"spec": {"token": token}});
    assert_eq!(admin.ok("POST /apis/authentication.k8s.io/v1/tokenreviews", review)["status"]["user"], info);

    // An extension server asks with the same extras, and must get the same answer.
    let question = json!({"spec": {"user": "ann@corp", "extra": info["extra"],
        "resourceAttributes": {"namespace": namespace_of(&admin, &project), "verb": "create", "resource": "pods"}}});
    assert_eq!(
        admin.ok("POST /apis/authorization.k8s.io/v1/subjectaccessreviews", question)["status"]["allowed"],
        true
    );

    let extra = |key: &str| format!("alpha.kubernetes.io/identity/{key}");
    info["groups"].as_array_mut().unwrap()[..2].sort_by_key(|group| group.as_str().unwrap().len());
    info["extra"][extra("roles")].as_array_mut().unwrap().sort_by_key(ToString::to_string);
    let expected = json!({"username": "ann@corp", "uid": user,
        "groups": ["devs", "devs@corp", project, "system:authenticated"],
        "extra": {extra("roles"): ["member", "reader"], extra("project/id"): [project], extra("project/name"): ["shop"],
            extra("user/domain/id"): [domain], extra("user/domain/name"): ["corp"]}});
    assert_eq!(info, expected);
}

#[test]
fn no_user_can_be_named_as_another() {
    let (sandbox, admin) = plane();
    let project = made(&sandbox, "project", "shop");
    for domain in ["corp", "x@corp"] {
        made(&sandbox, "domain", domain);
    }
    let login =
        |name, domain| KubeApi::bearer(&sandbox, Some(&token_of_new_user(&sandbox, name, domain, &project, "reader")));
    create(&admin, &format!("{RBAC}/clusterrolebindings"), binding("ann", "view", "User", "ann@corp"));
    for (name, domain, mapped, status) in [
        ("ann", "corp", "ann@corp", 200),
        ("ann@corp", "Default", "ann@corp@Default", 403),
        ("ann@example.com", "Default", "ann@example.com", 403),
        ("ann@x", "corp", "ann@x@corp", 403),
        ("ann", "x@corp", "ann@x%40corp", 403),
    ] {
        let api = login(name, domain);
        assert_eq!((user_info(&api)["username"].as_str(), code(&api, PODS)), (Some(mapped), status));
    }
    assert_eq!(code(&login("system:kube-scheduler", "Default"), "/version"), 401);
}

#[test]
fn a_project_gets_its_own_name_only_where_that_is_free_and_legal() {
    let (sandbox, admin) = plane();
    create(&admin, NAMESPACES, json!({"metadata": {"name": "earlier"}}));
    made(&sandbox, "domain", "corp");
    for name in ["kube-system", "kube-later", "default", "earlier", "Not_Legal", "--domain corp admin"] {
        let project = made(&sandbox, "project", name);
        assert_eq!(namespace_of(&admin, &project), format!("project-{project}"), "{name}");
    }
    let project = sandbox.cairn("project show -f value -c id kube-system").ok().trim().to_owned();
    let manager = KubeApi::bearer(&sandbox, Some(&token_of_new_user(&sandbox, "ann", "Default", &project, "manager")));
    assert_eq!(code(&manager, "/api/v1/namespaces/kube-system/secrets"), 403);
    assert_eq!(code(&manager, &format!("/api/v1/namespaces/project-{project}/secrets")), 200);

    sandbox.cairn("project delete earlier kube-system").ok();
    let left = admin.until(NAMESPACES, |all| all.keys().filter(|name| name.starts_with("project-")).count() == 4);
    assert!(["earlier", "kube-system"].iter().all(|name| left[*name]["status"]["phase"] == "Active"));
}
