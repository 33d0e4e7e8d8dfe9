//! A Keystone token in its project's namespace.

use std::io::Read;

use serde_json::{Value, json};

use super::{NAMESPACES, PROJECT_LABEL, RBAC, binding, code, made, namespace_of, token, token_of_new_user};
use crate::cluster::{PODS, create, is_running, plane, pod};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

#[test]
fn each_role_has_its_rights_in_its_projects_namespace_and_none_elsewhere() {
    let (sandbox, admin) = plane();
    let [project, other] = ["shop", "other"].map(|name| made(&sandbox, "project", name));
    assert_eq!([&project, &other].map(|id| namespace_of(&admin, id)), ["shop", "other"]);
    let roles = ["service", "reader", "member", "manager", "admin"];
    let tokens = roles.map(|role| token_of_new_user(&sandbox, &format!("a-{role}"), "Default", &project, role));

    let (named, shop) = (json!({"metadata": {"name": "a"}}), "/api/v1/namespaces/shop");
    let bindings = format!("POST {RBAC}/namespaces/shop/rolebindings?dryRun=All");
    // Each with the weakest role that may do it.
    let actions = [
        ("service", "GET /apis".to_owned(), Value::Null),
        ("reader", format!("GET {shop}"), Value::Null),
        ("reader", format!("GET {shop}/pods"), Value::Null),
        ("member", format!("GET {shop}/secrets"), Value::Null),
        ("member", format!("POST {shop}/configmaps?dryRun=All"), named.clone()),
        ("member", "DELETE /apis/apps/v1/namespaces/shop/deployments".to_owned(), Value::Null),
        ("manager", format!("GET {RBAC}/namespaces/shop/roles"), Value::Null),
        ("manager", bindings.clone(), binding("a", "admin", "User", "friend")),
        ("admin", bindings, binding("a", "cluster-admin", "User", "friend")),
        ("admin", format!("MERGE {shop}?dryRun=All"), json!({"metadata": {"labels": {"a": "b"}}})),
        ("admin", format!("DELETE {shop}?dryRun=All"), Value::Null),
        ("admin", "GET /api/v1/namespaces/other/pods".to_owned(), Value::Null),
        ("admin", format!("GET {PODS}"), Value::Null),
        ("admin", "GET /api/v1/pods".to_owned(), Value::Null),
        ("admin", "GET /api/v1/nodes".to_owned(), Value::Null),
        ("admin", format!("GET {NAMESPACES}"), Value::Null),
        ("admin", format!("POST {NAMESPACES}?dryRun=All"), named),
    ];
    for (rank, token) in tokens.iter().enumerate() {
        let api = KubeApi::bearer(&sandbox, Some(token));
        for (weakest, line, body) in &actions {
            let (code, answer) = api.send(line, body);
            let as_expected = if roles[..=rank].contains(weakest) { code < 300 } else { code == 403 };
            assert!(as_expected, "{} got {code} for {line}: {answer}", roles[rank]);
        }
    }
}

#[test]
fn a_namespace_stays_with_its_project_through_a_rename_a_pause_and_a_restart_and_goes_with_it() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let project = made(&sandbox, "project", "shop");
    let member = token_of_new_user(&sandbox, "ann", "Default", &project, "member");
    let (admin, maps) = (KubeApi::admin(&sandbox), "/api/v1/namespaces/shop/configmaps");
    assert_eq!(namespace_of(&admin, &project), "shop");
    create(&KubeApi::bearer(&sandbox, Some(&member)), maps, json!({"metadata": {"name": "kept"}}));

    sandbox.cairn("project set --name store shop").ok();
    let newcomer = made(&sandbox, "project", "shop");
    assert_eq!(namespace_of(&admin, &newcomer), format!("project-{newcomer}"));
    let stranger = token_of_new_user(&sandbox, "bob", "Default", &newcomer, "manager");
    sandbox.cairn("local down").ok();
    sandbox.up("");
    let (admin, kept) = (KubeApi::admin(&sandbox), format!("{maps}/kept"));
    let read = |token: &str| code(&KubeApi::bearer(&sandbox, Some(token)), &kept);
    assert_eq!([read(&member), read(&stranger)], [200, 403]);

    sandbox.cairn("project set --disable store").ok();
    assert_eq!([read(&member), code(&admin, &kept)], [401, 200]);

    // A project that is made again waits for its name, and inherits nothing.
    admin.ok(&format!("MERGE {kept}"), json!({"metadata": {"finalizers": ["example.com/hold"]}}));
    sandbox.cairn("project delete store shop").ok();
    admin.until_one(NAMESPACES, "shop", |namespace| namespace["status"]["phase"] == "Terminating");
    let successor = made(&sandbox, "project", "shop");
    admin.ok(&format!("MERGE {kept}"), json!({"metadata": {"finalizers": null}}));
    assert_eq!((namespace_of(&admin, &successor).as_str(), code(&admin, &kept)), ("shop", 404));
    admin.until(NAMESPACES, |all| !all.contains_key(&format!("project-{newcomer}")));
}

#[test]
fn a_deleted_namespace_comes_back_while_its_project_lives() {
    let (_sandbox, admin) = plane();
    let first = admin.ok("DELETE /api/v1/namespaces/admin", Value::Null);
    let second = admin.until_one(NAMESPACES, "admin", |found| found["metadata"]["uid"] != first["metadata"]["uid"]);
    assert_eq!(second["metadata"]["labels"], first["metadata"]["labels"]);
}

#[test]
fn nobody_can_write_the_label_that_ties_a_namespace_to_a_project() {
    let (sandbox, admin) = plane();
    let project = made(&sandbox, "project", "shop");
    namespace_of(&admin, &project);
    let labelled = |id: Value| json!({"metadata": {"labels": {PROJECT_LABEL: id}}});
    for (line, body) in [
        ("POST /api/v1/namespaces", json!({"metadata": {"name": "new", "labels": {PROJECT_LABEL: project}}})),
        ("MERGE /api/v1/namespaces/kube-system", labelled(json!(project))),
        ("MERGE /api/v1/namespaces/kube-system/status", labelled(json!(project))),
        ("MERGE /api/v1/namespaces/shop", labelled(json!("another"))),
        ("MERGE /api/v1/namespaces/shop", labelled(Value::Null)),
    ] {
        let (code, answer) = admin.send(line, &body);
        assert!(code == 403 && answer["message"].as_str().unwrap().contains(PROJECT_LABEL), "{line}: {answer}");
    }
    admin.ok("MERGE /api/v1/namespaces/shop", json!({"metadata": {"labels": {"team": "a"}}}));
}

#[test]
fn watches_and_followed_logs_end_with_their_token() {
    let (sandbox, admin) = plane();
    create(&admin, PODS, pod("talker", json!({})));
    admin.until_one(PODS, "talker", is_running);
    let project = made(&sandbox, "project", "shop");
    create(&admin, &format!("{RBAC}/namespaces/default/rolebindings"), binding("a", "view", "Group", &project));
    let [revoked, demoted] =
        ["ann", "bob"].map(|name| token_of_new_user(&sandbox, name, "Default", &project, "member"));
    sandbox.cairn("role add --user bob --project shop reader").ok();
    let bystander = KubeApi::bearer(&sandbox, Some(&token(&sandbox, "")));
    let mut unaffected = bystander.watch(NAMESPACES, "fieldSelector=metadata.name=later");

    let ends = |token: &str, command: &str| {
        let api = KubeApi::bearer(&sandbox, Some(token));
        let streams = [format!("GET {PODS}?watch=1"), format!("GET {PODS}/talker/log?follow=true")]
            .map(|line| api.request(&line).send().unwrap().error_for_status().unwrap());
        sandbox.cairn(command).ok();
        // A stream that stays open fails here, by the client's time-out.
        streams.map(|mut stream| stream.read_to_end(&mut Vec::new()).expect(command))
    };
    ends(&revoked, &format!("token revoke {revoked}"));
    ends(&demoted, "role remove --user bob --project shop member");
    create(&admin, NAMESPACES, json!({"metadata": {"name": "later"}}));
    assert_eq!(unaffected.next().unwrap()["type"], "ADDED");
    ends(&demoted, "local clock advance 61m");
}
