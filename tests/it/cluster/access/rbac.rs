//! Roles, bindings and impersonation.

use serde_json::{Value, json};

use super::{RBAC, WHO_AM_I, binding, code, made, namespace_of, token_of_new_user};
use crate::cluster::{MAPS, PODS, create, plane};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

fn code_as(admin: &KubeApi, user: &str, path: &str) -> u16 {
    admin.request(&format!("GET {path}")).header("Impersonate-User", user).send().unwrap().status().as_u16()
}

fn rule(verb: &str, group: &str, resource: &str) -> Value {
    json!({"verbs": [verb], "apiGroups": [group], "resources": [resource]})
}

#[test]
fn a_change_of_a_binding_or_a_role_holds_from_the_very_next_request() {
    let (_sandbox, admin) = plane();
    let roles = format!("{RBAC}/clusterroles");
    create(&admin, &roles, json!({"metadata": {"name": "lister"}}));
    for bindings in [format!("{RBAC}/clusterrolebindings"), format!("{RBAC}/namespaces/default/rolebindings")] {
        let steps = [
            (format!("POST {bindings}"), binding("a", "lister", "User", "ann"), 403),
            (format!("MERGE {roles}/lister"), json!({"rules": [rule("list", "", "pods")]}), 200),
            (format!("MERGE {bindings}/a"), binding("a", "lister", "Group", "ann"), 403),
            (format!("MERGE {bindings}/a"), binding("a", "lister", "User", "ann"), 200),
            (format!("DELETE {bindings}/a"), Value::Null, 403),
            (format!("MERGE {roles}/lister"), json!({"rules": null}), 403),
        ];
        for (line, body, expected) in steps {
            admin.ok(&line, body);
            assert_eq!(code_as(&admin, "ann", PODS), expected, "after {line}");
        }
    }
}

#[test]
fn each_part_of_an_impersonation_needs_its_own_right() {
    let (sandbox, admin) = plane();
    let project = made(&sandbox, "project", "shop");
    let ann = KubeApi::bearer(&sandbox, Some(&token_of_new_user(&sandbox, "ann", "Default", &project, "manager")));
    let role = format!("{RBAC}/clusterroles/actor");
    create(&admin, &format!("{RBAC}/clusterroles"), json!({"metadata": {"name": "actor"}}));
    create(&admin, &format!("{RBAC}/clusterrolebindings"), binding("actor", "actor", "User", "ann"));
    let parts = [
        ("Impersonate-User", "bob", "", "users"),
        ("Impersonate-Group", "team", "", "groups"),
        (
            "Impersonate-Extra-alpha.kubernetes.io%2Fidentity%2Froles",
            "reader",
            "authentication.k8s.io",
            "userextras/alpha.kubernetes.io/identity/roles",
        ),
        ("Impersonate-Uid", "7", "authentication.k8s.io", "uids"),
    ];
    let ask = || {
        let request =
            parts.iter().fold(ann.request(WHO_AM_I), |request, (name, value, ..)| request.header(*name, *value));
        KubeApi::read(request.body("{}").send().unwrap())
    };
    let mut rules = Vec::new();
    for (_, value, group, resource) in parts {
        let (code, refusal) = ask();
        let expected = format!(r#"{value:?} is forbidden: User "ann" cannot impersonate resource {resource:?}"#);
        assert!(code == 403 && refusal["message"].as_str().unwrap().contains(&expected), "{refusal}");
        rules.push(rule("impersonate", group, resource));
        admin.ok(&format!("MERGE {role}"), json!({"rules": rules}));
    }
    let expected = json!({"username": "bob", "uid": "7", "groups": ["team", "system:authenticated"],
        "extra": {"alpha.kubernetes.io/identity/roles": ["reader"]}});
    assert_eq!(ask().1["status"]["userInfo"], expected);

    // The project's rights stay behind, and reach only its own service accounts.
    let pods = format!("/api/v1/namespaces/{}/pods", namespace_of(&admin, &project));
    assert_eq!([code(&ann, &pods), code_as(&ann, "bob", &pods)], [200, 403]);
    let accounts =
        ["shop", "kube-system"].map(|home| code_as(&ann, &format!("system:serviceaccount:{home}:a"), "/api"));
    assert_eq!(accounts, [200, 403]);
    assert_eq!(admin.request("GET /api").header("Impersonate-Group", "team").send().unwrap().status(), 500);
}

#[test]
fn a_right_to_one_name_or_to_change_reaches_no_further() {
    let (_sandbox, admin) = plane();
    let mut named = rule("list", "", "configmaps");
    named["resourceNames"] = json!(["mine"]);
    let rules = json!([named, rule("patch", "", "configmaps"), rule("update", "*", "clusterroles")]);
    create(&admin, &format!("{RBAC}/clusterroles"), json!({"metadata": {"name": "a"}, "rules": rules}));
    create(&admin, &format!("{RBAC}/clusterrolebindings"), binding("a", "a", "User", "ann"));
    let map = |name: &str| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}});
    for name in ["mine", "theirs"] {
        create(&admin, MAPS, map(name));
    }
    let ask = |line: String, body: Value| {
        KubeApi::read(admin.request(&line).header("Impersonate-User", "ann").body(body.to_string()).send().unwrap())
    };
    let (_, list) =
        ask(format!("GET {MAPS}?fieldSelector=metadata.name=mine&fieldSelector=metadata.name!=x"), json!({}));
    assert_eq!(list["items"].as_array().map(Vec::len), Some(1), "{list}");
    assert_eq!(["mine", "new"].map(|name| ask(format!("APPLY {MAPS}/{name}?fieldManager=a"), map(name)).0), [200, 403]);
    assert_eq!(ask(format!("PUT {RBAC}/clusterroles/new"), json!({"metadata": {"name": "new"}})).0, 403);
}

#[test]
fn a_role_too_large_to_compare_is_refused_promptly() {
    let (sandbox, admin) = plane();
    let project = made(&sandbox, "project", "shop");
    let manager = KubeApi::bearer(&sandbox, Some(&token_of_new_user(&sandbox, "ann", "Default", &project, "manager")));
    let many: Vec<_> = (0..5000).map(|number| number.to_string()).collect();
    let role = json!({"metadata": {"name": "a"},
        "rules": [{"verbs": many, "apiGroups": many, "resources": many, "resourceNames": many}]});
    let (code, answer) =
        manager.send(&format!("POST {RBAC}/namespaces/{}/roles", namespace_of(&admin, &project)), &role);
    assert!(code == 403 && answer["message"].as_str().unwrap().contains("over 100000 rights"), "{code}");
}

#[test]
fn a_labelled_role_reaches_view_edit_and_admin_and_a_circle_comes_to_rest() {
    let (_sandbox, admin) = plane();
    let (roles, widgets) = (format!("{RBAC}/clusterroles"), rule("get", "example.com", "widgets"));
    for (name, source) in [("a", "b"), ("b", "c"), ("c", "a")] {
        let gathers = json!({"clusterRoleSelectors": [{"matchLabels": {"part": source}}]});
        let role = json!({"metadata": {"name": name, "labels": {"part": name}}, "aggregationRule": gathers,
            "rules": [rule("get", "", name)]});
        create(&admin, &roles, role);
    }
    let labels = json!({"rbac.authorization.k8s.io/aggregate-to-view": "true", "part": "a"});
    create(&admin, &roles, json!({"metadata": {"name": "widgets", "labels": labels}, "rules": [widgets]}));
    let have_it = |wanted: bool| {
        let has = |role: &Value| role["rules"].as_array().is_some_and(|rules| rules.contains(&widgets));
        admin
            .until(&roles, |all| ["view", "edit", "admin", "a", "b", "c"].iter().all(|name| has(&all[*name]) == wanted))
    };
    assert_eq!(have_it(true)["a"]["rules"], json!([widgets]));
    admin.ok(&format!("DELETE {roles}/widgets"), Value::Null);
    have_it(false);
}

#[test]
fn a_restart_restores_what_the_defaults_lost_and_writes_nothing_else() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let (admin, roles) = (KubeApi::admin(&sandbox), format!("{RBAC}/clusterroles"));
    let own = json!({"rules": [rule("get", "", "nodes")]});
    admin.ok(&format!("MERGE {roles}/system:basic-user"), own.clone());
    admin.ok(&format!("MERGE {roles}/system:heapster"), own);
    let frozen = json!({"metadata": {"annotations": {"rbac.authorization.kubernetes.io/autoupdate": "false"}}});
    admin.ok(&format!("MERGE {roles}/system:heapster"), frozen);
    admin.ok(&format!("DELETE {RBAC}/clusterrolebindings/system:discovery"), Value::Null);
    admin.ok(&format!("MERGE {RBAC}/clusterrolebindings/system:public-info-viewer"), json!({"subjects": null}));
    assert_eq!([code_as(&admin, "ann", "/api"), code_as(&admin, "system:anonymous", "/version")], [403, 403]);
    let everything = |admin: &KubeApi| {
        let lists = ["clusterroles", "clusterrolebindings", "roles", "rolebindings"]
            .map(|plural| admin.get(&format!("{RBAC}/{plural}")));
        lists.iter().flat_map(|list| list["items"].as_array().unwrap().clone()).collect::<Vec<_>>()
    };
    let before = everything(&admin);

    sandbox.cairn("local down").ok();
    sandbox.up("");
    let admin = KubeApi::admin(&sandbox);
    let changed: Vec<_> = everything(&admin).into_iter().filter(|object| !before.contains(object)).collect();
    let names: Vec<_> = changed.iter().map(|object| object["metadata"]["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["system:basic-user", "system:discovery", "system:public-info-viewer"]);
    assert_eq!(changed[0]["rules"].as_array().unwrap().len(), 3, "what the admin added stays");
    assert_eq!([code_as(&admin, "ann", "/api"), code_as(&admin, "system:anonymous", "/version")], [200, 200]);
}
