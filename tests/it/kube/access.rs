//! The verbs that ask about the cluster and about its user, `config`, and `api`.

use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use super::pointed_at;
use crate::support::Sandbox;

const KUBECONFIG: &str = "
current-context: one
x-vendor: {kept: [1, true]}
clusters: [{name: c, cluster: {server: 'https://127.0.0.1:1', insecure-skip-tls-verify: yes}}]
users: [{name: 007, user: {token: 0123, auth-provider: {config: {id-token: hidden}}}}]
contexts:
- {name: one, context: {cluster: c, user: 007, x-note: kept}}
- {name: two, context: {cluster: c}}
";

#[test]
fn a_kubeconfig_keeps_its_link_its_mode_and_what_cairn_does_not_know() {
    let mut sandbox = Sandbox::new();
    let (file, link) = (sandbox.write("real/config", KUBECONFIG), sandbox.path("link"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real/config", &link).unwrap();
    sandbox.set("KUBECONFIG", link.display());
    sandbox.bash("for n in 1 2 3 4 5; do cairn config set-context new$n --cluster=c & done; wait").ok();
    assert_eq!(sandbox.cairn("config set-context --current -n 2024").ok(), "Context \"one\" modified.\n");
    assert_eq!(sandbox.cairn("config use-context two").ok(), "Switched to context \"two\".\n");
    assert_eq!(sandbox.cairn("config get-contexts -o name").ok(), "new1\nnew2\nnew3\nnew4\nnew5\none\ntwo\n");

    let text = std::fs::read_to_string(&file).unwrap();
    assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o640);
    for kept in ["x-note: kept", "- 1\n  - true", "token: \"0123\"", "verify: true", "namespace: \"2024\""] {
        assert!(text.contains(kept), "{kept} is not in {text}");
    }
    let user = |flags: &str| sandbox.cairn(&format!("config view -o json {flags}")).json()["users"][0].clone();
    let hidden = json!({"token": "REDACTED", "auth-provider": {"config": {"id-token": "REDACTED"}}});
    assert_eq!((user(""), &user("--raw")["user"]["token"]), (json!({"name": "007", "user": hidden}), &json!("0123")));
}

#[test]
fn a_kubeconfig_that_cannot_be_rewritten_whole_is_left_alone() {
    let sandbox = Sandbox::new();
    for (text, mode, problem) in [
        (format!("{KUBECONFIG}---\nmore: 1\n"), 0o600, "more than one document"),
        (format!("{KUBECONFIG}\tbroken"), 0o600, "config:9"),
        (KUBECONFIG.to_owned(), 0o400, "check its owner and mode"),
    ] {
        let file = sandbox.write(".kube/config", &text);
        std::fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
        sandbox.cairn("config use-context two").fails(problem);
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
        assert_eq!(std::fs::read_dir(sandbox.path(".kube")).unwrap().count(), 1);
    }
    sandbox.cairn("config use-context tow").fails("did you mean \"two\"?");
}

#[test]
fn version_needs_a_cluster_only_if_one_is_configured() {
    assert_eq!(Sandbox::new().cairn("version -o json").json()["version"], env!("CARGO_PKG_VERSION"));
    let down = pointed_at(json!({"server": "http://127.0.0.1:1"}), json!({}));
    let run = down.cairn("version");
    assert_eq!((run.stdout, run.code), (down.cairn("version --client").ok(), Some(1)));
}

#[test]
fn the_plane_says_what_it_serves_and_to_whom() {
    let sandbox = Sandbox::with_plane();
    assert!(sandbox.cairn("version").ok().contains("Server Version: v1.34"));
    assert!(sandbox.cairn("api-versions").ok().contains("apps/v1\n"));
    assert!(sandbox.cairn("api-resources --api-group=apps -o name").ok().contains("deployments.apps\n"));
    assert!(sandbox.cairn("cluster-info -o json").json()["server"].as_str().unwrap().starts_with("https://127.0.0.1:"));
    let ports = sandbox.cairn("explain pod.spec.containers.ports -o json").json();
    assert_eq!((&ports["type"], &ports["fields"][0]["required"]), (&json!("[]ContainerPort"), &json!(true)));
    sandbox.cairn("explain pod.spce").fails("did you mean \"spec\"?");

    let script = "cairn create sa robot; cairn create role r --verb=get --resource=pods
        cairn create rolebinding r --role=r --serviceaccount=default:robot
        cairn config view --flatten -o json >whole.json; cairn create token robot >token";
    sandbox.bash(script).ok();
    let text = |name: &str| std::fs::read_to_string(sandbox.path(name)).unwrap();
    let whole: serde_json::Value = serde_json::from_str(&text("whole.json")).unwrap();
    let robot = pointed_at(whole["clusters"][0]["cluster"].clone(), json!({"token": text("token")}));
    assert!(robot.cairn("auth whoami").ok().contains("system:serviceaccount:default:robot"));
    assert_eq!(robot.cairn("auth can-i get pods").ok(), "yes\n");
    let refused = robot.cairn("auth can-i delete pods");
    assert_eq!((refused.code, &*refused.stdout, &*refused.stderr), (Some(1), "no\n", ""));
    assert!(
        robot.cairn("auth can-i --list").ok().lines().any(|row| row.starts_with("pods ") && row.ends_with("[get]"))
    );
}

#[test]
fn api_reaches_each_of_the_three_services() {
    let sandbox = Sandbox::with_plane();
    sandbox.write("body.json", r#"{"metadata": {"name": "raw"}}"#);
    sandbox.cairn("api kubernetes /api/v1/namespaces -d @body.json").ok();
    let patched = sandbox.cairn(r#"api kube /api/v1/namespaces/raw -X patch -d {"metadata":{"labels":{"a":"b"}}}"#);
    assert_eq!(patched.json()["metadata"]["labels"]["a"], "b");
    let as_table = "Accept: application/json;as=Table;v=v1;g=meta.k8s.io";
    assert_eq!(
        sandbox.cairn_args(&["api", "kubernetes", "/api/v1/namespaces", "-H", as_table]).json()["kind"],
        "Table"
    );
    assert_eq!(sandbox.cairn("api kubernetes /healthz").ok(), "ok");
    sandbox.cairn("api kubernetes /healthz -o json").fails("is not JSON");
    sandbox.cairn("api kubernetes /api/v1/namespaces/missing").fails("not found");

    assert_eq!(sandbox.cairn("api identity /v3/domains?name=Default").json()["domains"][0]["id"], "default");
    let image = sandbox.cairn(r#"api image images -d {"name":"a"}"#).json();
    let rename = r#"-X PATCH -d [{"op":"replace","path":"/name","value":"b"}] -o json"#;
    assert_eq!(sandbox.cairn(&format!("api image {} {rename}", image["self"].as_str().unwrap())).json()["name"], "b");
    sandbox.cairn("api image https://127.0.0.1:1/v2/images").misuse("not a URL");
    sandbox.cairn("api image /v2/images -H X-Auth-Token:x").misuse("itself");
}
