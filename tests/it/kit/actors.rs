use super::{inside, leftovers, workplace};
use crate::support::kube_api::KubeApi;
use crate::support::{Run, Sandbox};

const ROBOT: &str = "
{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, namespace: shop}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: robot, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: robot, namespace: shop}]
";

fn team_plane() -> Sandbox {
    let mut sandbox = workplace();
    sandbox.up("--ephemeral -f team.yaml");
    sandbox
}

fn acting(sandbox: &Sandbox, flags: &str, script: &str) -> Run {
    sandbox.bash(&format!("eval \"$(cairn local env --as {flags})\"; {script}"))
}

#[test]
fn a_user_has_only_their_own_rights_in_all_three_services_however_late_it_gets() {
    let script = "cairn local clock advance 400d >/dev/null
        cairn auth whoami --jq .status.userInfo.username; cairn get configmap prices -o name; cairn image list >/dev/null
        for denied in 'create configmap a' 'get nodes' 'project create a' 'image create a'; do
            cairn $denied -o json 2>&1 | grep -c '\"Forbidden\"' || true
        done";
    assert_eq!(inside(&workplace(), "-f team.yaml --as alice", script).ok(), "alice\nconfigmap/prices\n1\n1\n1\n1\n");
}

#[test]
fn a_service_account_has_its_roles_and_no_cloud() {
    let sandbox = workplace();
    sandbox.write("robot.yaml", ROBOT);
    let script = "cairn local clock advance 400d >/dev/null; cairn get configmap prices -o name
        cairn auth whoami --jq .status.userInfo.username; cairn auth can-i create pods || cairn image list";
    for name in ["serviceaccount:shop/robot", "system:serviceaccount:shop:robot"] {
        let run = inside(&sandbox, &format!("-f team.yaml,robot.yaml --as {name}"), script);
        assert_eq!(run.stdout, "configmap/prices\nsystem:serviceaccount:shop:robot\nno\n", "{run:?}");
        run.fails("a-service-account-has-no-cloud");
    }
    inside(&sandbox, "--as serviceaccount:default/default", "true").ok();
    inside(&sandbox, "--as serviceaccount:default/robot", "true").fails("no service account default/robot");
    inside(&sandbox, "--as serviceaccount:robot", "true").misuse("serviceaccount:NAMESPACE/NAME");
    inside(&sandbox, "--as serviceaccount:default/default --project shop", "true").misuse("has no project");
    assert_eq!(leftovers(&sandbox), 0);
}

#[test]
fn the_project_is_the_named_the_default_or_the_only_one() {
    let sandbox = team_plane();
    let project =
        |flags: &str| acting(&sandbox, flags, "cairn token issue >/dev/null; echo ${OS_PROJECT_NAME-none}").ok();
    let setup = "cairn project create lab; cairn role add --user alice --project lab member; cairn user create loner
        cairn domain create corp; cairn project create --domain corp 'Q: a'; cairn user create --domain corp alice
        cairn role add --user alice --user-domain corp --project 'Q: a' --project-domain corp member";
    sandbox.bash(setup).ok();
    sandbox.cairn("local env --as alice").fails("choose with --project: lab, shop");
    assert_eq!(project("alice --project lab"), "lab\n");
    sandbox.cairn("user set alice --domain default --project shop").ok();
    assert_eq!([project("alice"), project("alice@corp"), project("loner")], ["shop\n", "Q: a\n", "none\n"]);
    assert_eq!(acting(&sandbox, "alice@corp", "cairn auth whoami --jq .status.userInfo.username").ok(), "alice@corp\n");
    sandbox.cairn("local env --as alice --project admin").fails("no role on the project \"admin\"");
    sandbox.cairn("local env --as alice --project absent").fails("there is no project \"absent\"");
    sandbox.cairn("local env --project shop").misuse("--as");
}

#[test]
fn rights_follow_the_user_whose_own_password_stays() {
    let sandbox = team_plane();
    sandbox.cairn("user set alice --password her-own").ok();
    let script = "admin() { cairn --context local \"$@\" >/dev/null 2>&1; }
        cairn auth can-i create pods || true
        admin role add --user alice --project shop member; cairn auth can-i create pods
        OS_PASSWORD=her-own cairn token issue >/dev/null
        admin user set alice --disable; cairn get pods -o json 2>&1 | grep -c Unauthorized || true; cairn token issue";
    let run = acting(&sandbox, "alice", script);
    assert_eq!((run.code, &*run.stdout), (Some(1), "no\nyes\n1\n"), "{run:?}");
    sandbox.cairn("local env --as alice").fails("is disabled");
}

#[test]
fn the_credentials_are_for_one_user_of_one_plane_and_only_the_admin_gets_them() {
    let sandbox = team_plane();
    acting(&sandbox, "alice", "OS_USERNAME=admin OS_PROJECT_NAME=admin cairn token issue -o json")
        .fails("Unauthorized");
    let token = acting(&sandbox, "alice", "cairn config view --raw --jq '.users[0].user.token'").ok();
    let (token, prices) = (token.trim(), "GET /api/v1/namespaces/shop/configmaps/prices");
    let status = |sandbox, token, line| KubeApi::bearer(sandbox, Some(token)).send(line, &serde_json::Value::Null).0;
    assert_eq!(status(&sandbox, token, prices), 200);
    assert_eq!(status(&sandbox, token, "POST /cairn/v1/stand-in"), 401);
    let [alice, admin] = ["alice", "admin"].map(|name| sandbox.cairn(&format!("user show {name} -f value -c id")).ok());
    let (altered, other_plane) = (token.replace(alice.trim(), admin.trim()), team_plane());
    assert_eq!([status(&sandbox, &altered, prices), status(&other_plane, token, prices)], [401, 401]);
}

#[test]
fn a_failed_env_does_not_leave_the_admins_rights() {
    let sandbox = team_plane();
    let script = "eval \"$(cairn local env --as alicia)\" || echo failed; cairn get nodes || cairn project list";
    let run = sandbox.bash(script);
    assert!(run.stdout == "failed\n" && run.stderr.contains("there is no user \"alicia\""), "{run:?}");
    run.fails("local-env-has-failed");
}
