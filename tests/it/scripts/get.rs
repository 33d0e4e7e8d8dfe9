use serde_json::json;

use super::with_maps;
use crate::kube::{discovery, pointed_at};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

const GADGETS: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: images.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: images, kind: Image}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
{apiVersion: example.com/v1, kind: Image, metadata: {name: custom}}
";

#[test]
fn everything_has_new_kinds_and_discovery_outranks_openstack() {
    let sandbox = with_maps();
    sandbox.cairn("image create base").ok();
    assert_eq!(sandbox.cairn("get images -o name").ok(), "image.image/base\n");
    sandbox.cairn("delete images base").fails("write images.image");
    sandbox.cairn("delete images.image --all").misuse("--all never means them");
    assert!(!sandbox.cairn("get all -o name").ok().contains("base"));

    sandbox.cairn_with_stdin("apply -f -", GADGETS).ok();
    assert_eq!(sandbox.cairn("get images -o name").ok(), "image.example.com/custom\n");
    assert_eq!(sandbox.cairn("get images.image base -o jsonpath={.status.phase}").ok(), "queued");
    let all = sandbox.cairn("get --everything -o name").ok();
    for name in ["configmap/a", "service/kubernetes", "image.example.com/custom"] {
        assert!(all.lines().any(|line| line == name), "{all}");
    }
    assert!(!all.contains("node/") && !all.contains("image.image"), "{all}");
    assert_eq!(sandbox.cairn("get --everything -l app=x -o name").ok(), "configmap/a\nconfigmap/b\n");
}

#[test]
fn a_failed_or_partial_discovery_is_never_a_fallback() {
    let mut sandbox = Sandbox::with_plane();
    let (partial, broken) = (Mock::start(|asked| discovery(asked).unwrap()), Mock::start(|_| Answer::new(404, "no")));
    sandbox.cairn(&format!("get projects -s {}", partial.url)).fails("for OpenStack's, write projects.identity");
    sandbox.cairn(&format!("get projects -s {}", broken.url)).fails("Error from server");
    sandbox.cairn(&format!("get projects.identity admin -s {}", broken.url)).ok();
    // With no cluster at all there is nothing to ask.
    sandbox.unset("KUBECONFIG");
    assert!(sandbox.cairn("get projects").ok().starts_with("NAME "));
    sandbox.cairn("get services").fails("no cluster is configured");
}

#[test]
fn a_cluster_that_is_down_costs_only_its_own_rows() {
    let (mut sandbox, down) = (with_maps(), Mock::start(|_| Answer::new(500, "broken")));
    let contexts = [("prod-1", "local"), ("prod-2", "down"), ("prod-3", "local"), ("test", "local")]
        .map(|(name, cluster)| json!({"name": name, "context": {"cluster": cluster, "user": "local-admin"}}));
    let more = json!({"contexts": contexts, "clusters": [{"name": "down", "cluster": {"server": down.url}}]});
    let more = sandbox.write("more", more.to_string());
    sandbox.set("KUBECONFIG", format!("{}:{}", more.display(), sandbox.env["KUBECONFIG"]));

    let run = sandbox.cairn("get configmap a --contexts prod-*");
    let cells: Vec<Vec<_>> = run.stdout.lines().map(|line| line.split_whitespace().take(2).collect()).collect();
    assert_eq!(cells, [["CONTEXT", "NAME"], ["prod-1", "a"], ["prod-3", "a"]]);
    run.fails("context prod-2: ");
    assert_eq!(sandbox.cairn("get configmap a --contexts test,prod-1 --jq .items[].context").ok(), "test\nprod-1\n");
    let names = "test configmap/a\nlocal configmap/a\ntest configmap/b\nlocal configmap/b\n";
    assert_eq!(sandbox.cairn("get cm -l app=x --contexts test,local -o name --sort-by .metadata.name").ok(), names);
    sandbox.cairn("get pods --contexts stage-*").fails("no context matches");
    sandbox.cairn("get pods --contexts test --context test").misuse("cannot go with");
}

#[test]
fn a_subresource_is_shown_for_one_object_or_a_list() {
    let sandbox = crate::kube::with_web();
    assert_eq!(sandbox.cairn("get deployment web --subresource scale -o jsonpath={.kind}").ok(), "Scale");
    assert_eq!(sandbox.cairn("get deployments --subresource scale --jq .items[].spec").ok(), "{\"replicas\":3}\n");
    sandbox.cairn("get deployment web --subresource ../../secrets").fails("invalid subresource");
}

#[test]
fn kubectls_global_flags_reach_the_request_before_or_after_the_verb() {
    let server = Mock::start(|_| Answer::json(200, json!({})));
    let sandbox = pointed_at(json!({"server": server.url}), json!({"as": "other"}));
    sandbox.cairn("--as jo get --raw /a --as-group dev --as-uid 7").ok();
    let asked = server.take().remove(0);
    assert_eq!(["user", "group", "uid"].map(|name| asked.header(&format!("impersonate-{name}"))), ["jo", "dev", "7"]);
    // No kubeconfig is needed, and a token never travels in the clear.
    let run = Sandbox::new().cairn(&format!("get --raw /b -s {} --token hush -v=6", server.url));
    assert!(run.stderr.contains("debug: GET") && !run.stderr.contains("hush"), "{run:?}");
    assert_eq!(server.take()[0].header("authorization"), "");

    sandbox.cairn("get pods --user nobody").fails("user \"nobody\" does not exist");
    sandbox.cairn("get pods --as-group dev").misuse("--as-group needs --as");
    sandbox.cairn("--token t image list").misuse("Kubernetes verbs only");
    sandbox.cairn("image list --as jo").misuse("unexpected argument");
    sandbox.cairn("get pods --show-label").misuse("--show-labels");
}

#[test]
fn a_token_takes_the_place_of_the_contexts_certificate() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn("get pods --token wrong").fails("You must be logged in");
    let token = sandbox.cairn("token issue -f value -c id").ok();
    let who = |flags: &str| sandbox.cairn(&format!("whoami --jq .cluster.user {flags}")).ok();
    assert_eq!(who(&format!("--token {token}")), who("--context local"));
    assert_eq!(who("--context local --user local-admin"), who(""));
    assert_ne!(who("--context local"), who(""));
    sandbox.cairn("get secrets --context local --as jo").fails("User \"jo\" cannot list");
}

#[test]
fn a_dead_end_of_any_object_ends_the_wait_for_all() {
    let sandbox = Sandbox::with_plane();
    let pod = |name| json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "uid": name}, "status": {"phase": name}});
    let server = Mock::start(move |asked| {
        discovery(asked).unwrap_or_else(|| {
            match ["Pending", "Failed"].into_iter().find(|name| asked.path.contains(name)) {
                Some(name) if !asked.path.contains("watch") => Answer::json(200, json!({"items": [pod(name)]})),
                _ => Answer::new(200, ""),
            }
        })
    });
    let line = format!("wait --for=status=Running pod/Pending pod/Failed --timeout=10m -s {}", server.url);
    sandbox.cairn(&line).fails("pod/Failed can no longer meet the condition");
}
