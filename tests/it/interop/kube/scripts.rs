//! Templates, global flags, diff, pruning and plugins.

use super::{Space, assert_no, difference, lines};
use crate::support::{Sandbox, lab};

const SETUP: &str = r#"
    map() { echo "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"$1\", \"labels\": {\"app\": \"x\"}}, $2}"; }
    secret() { echo "{\"apiVersion\": \"v1\", \"kind\": \"Secret\", \"metadata\": {\"name\": \"s\"}, \"stringData\": $1}"; }
    changes() { grep '^[-+] ' | grep -v 'uid:\|creationTimestamp:\|resourceVersion:' | tr -d "\"'"; }
    owners() { kubectl get "$@" --show-managed-fields -o json | field_sets; }
    field_sets() { python3 -c 'import json, sys; print(sorted((e["manager"], e["operation"], json.dumps(e["fieldsV1"], sort_keys=True)) for e in json.load(sys.stdin)["metadata"]["managedFields"]))'; }
"#;

const READS: &str = r#"
    k get deploy web -o go-template='{{.metadata.name}} {{.spec.replicas}} {{.nothing}} {{.nothing.deeper}} {{.metadata.labels}}'
    k get deploy,svc -o go-template='{{range .items}}{{printf "%-12s|%v\n" .kind .metadata.generation}}{{end}}'
    k get deploy web -o go-template='{{if and (gt .spec.replicas 2) (eq .kind "Deployment" "x")}}many{{else}}few{{end}}'
    k get deploy web -o go-template='{{(index .spec.template.spec.containers 0).image}} {{len .metadata.labels}} {{index .metadata.labels "no"}}'
    k get secret s -o go-template='{{range $k, $v := .data}}{{$k}}={{$v | base64decode}}{{"\n"}}{{end}}'
    k get svc web -o go-template='{{.spec.ports}} {{exists . "spec" "ports" 0}} {{exists . "spec" "no"}} {{with .spec}}{{.type}}{{end -}}  !'
    k get svc web -o go-template='{{.nothing}}' --allow-missing-template-keys=false >/dev/null
    k get svc web -o jsonpath='{.nothing}' --allow-missing-template-keys=false >/dev/null
    k get svc web -o go-template='{{'
    k get svc web --template='{{.kind}}'
    k get svc web -o template --template='{{.kind}}'
    k get svc web -o jsonpath --template='{.kind}'
    k get svc -o go-template-file=<(echo '{{len .items}}')
    k get svc web -o jsonpath-as-json='{.spec.ports[*]}'
    k get svc web -o jsonpath-as-json='{.nothing}'
    k get svc -o custom-columns-file=<(printf 'NAME TYPE\n.metadata.name .spec.type\n')
    k get deploy web --subresource=scale -o json
    k get deploy web --subresource=scale | cut -c1-26
    k get deploy web --subresource=status -o name
    k get cm,secret,svc,deploy --chunk-size=1 -o name
    k get cm nothing --ignore-not-found -o json
    k get secrets --as=nobody
    k --as=nobody --as-group=system:masters get secrets -o name
    k get secrets -o name --cluster="$(kubectl config view -o jsonpath='{.clusters[0].name}')" --user="$(kubectl config view -o jsonpath='{.contexts[0].context.user}')"
    k get secrets --cluster=nothing
    k get secrets --user=nothing
    KUBECONFIG=/dev/null k get secrets -n $NS -o name -s $LAB_KUBE_URL --token="$LAB_KUBE_TOKEN" --insecure-skip-tls-verify
    k get secrets -o name --tls-server-name=wrong.invalid
    k apply view-last-applied deployment/web
    k apply view-last-applied svc web -o json
    k diff -f web.yaml
    sed 's/replicas: 3/replicas: 4/' web.yaml | k diff -f - | changes
    sed 's/replicas: 3/replicas: 4/' web.yaml | k diff --server-side -f - | changes
    map new '"data": {"a": "1"}' | k diff -f - | changes
    map new '"data": {"a": 1}' | k diff -f -
    secret '{"a": "one", "b": "three"}' | k diff -f - | changes | grep -v apiVersion
    map new '"data": {}' | KUBECTL_EXTERNAL_DIFF='diff -rq' k diff -f - | grep -o 'v1.ConfigMap[^ ]*'
    k diff -f nothing.yaml
"#;

/// Each tool runs these in a namespace of its own.
const WRITES: &str = r#"
    (map a '"data": {"a": "1", "b": "2"}'; map b '"data": {}'; map c '"immutable": true, "data": {"a": "1"}') | k apply -f -
    map a '"data": {"a": "3"}' | k apply --server-side -f -; kubectl get cm a -o jsonpath='{.data}'; owners cm a
    map a '"data": {"c": "4"}' | kubectl apply -f -; kubectl get cm a -o jsonpath='{.data}'
    map a '"data": {"d": "5"}' | k apply --server-side --field-manager=mine -f -; kubectl get cm a -o jsonpath='{.data}'; owners cm a
    map a '"data": {"d": "6"}' | k apply --server-side -f -
    map a '"data": {"d": "6"}' | k apply --server-side --force-conflicts -f -; owners cm a
    sed 's/replicas: 3/replicas: 0/' web.yaml >zero.yaml; kubectl apply -f zero.yaml; k apply --server-side -f zero.yaml; owners svc web
    map c '"data": {"a": "2"}' | k apply -f -
    map c '"data": {"a": "2"}' | k apply --force -f -; kubectl get cm c -o jsonpath='{.data}'
    map c '"data": {"a": "2"}' | k diff --prune -l app=x --prune-allowlist=core/v1/ConfigMap -f - | grep '^-  name:'
    map c '"data": {"a": "2"}' | k apply --prune -l app=x --prune-allowlist=core/v1/ConfigMap --dry-run=server -f -
    map c '"data": {"a": "2"}' | k apply --prune -l app=x --prune-allowlist=core/v1/ConfigMap -f -; kubectl get cm -o name
    mkdir k; map d '"data": {}' >k/d.json; printf 'namePrefix: p-\nresources: [d.json]' >k/kustomization.yaml; k apply -k k
    k diff -k k; k get -k k -o name; k delete -k k
"#;

#[test]
#[ignore = "needs the labs"]
fn reads_and_diffs_match_kubectl() {
    let space = Space::new();
    space.ok(&format!(
        r#"{SETUP} kubectl apply -f web.yaml; secret '{{"a": "one", "b": "two"}}' | kubectl apply -f -
        kubectl wait --for=jsonpath='{{.status.replicas}}'=3 deployment/web"#
    ));
    let run = |tool, line| space.run(tool, &format!("{SETUP}{line}"));
    assert_no(lines(READS).map(|line| difference(line, &run("cairn", line), &run("kubectl", line))));
}

#[test]
#[ignore = "needs the labs"]
fn handing_over_pruning_and_kustomizations_match_kubectl() {
    let (ours, theirs) = (Space::new(), Space::new());
    let script = |line| format!("{SETUP}{line}");
    assert_no(
        lines(WRITES)
            .map(|line| difference(line, &ours.run("cairn", &script(line)), &theirs.run("kubectl", &script(line)))),
    );
}

#[test]
#[ignore = "needs the labs"]
fn the_stock_clients_reach_the_target_that_a_plugin_is_given() {
    let mut sandbox = Sandbox::new();
    sandbox.use_stock_clients();
    sandbox.cairn("local up --ephemeral").ok();
    let script = r#"printf '#!/bin/sh\nkubectl get services -o name; openstack project show admin -f value -c name' >cairn-both
        chmod +x cairn-both; PATH=$PWD:$PATH cairn --context local both"#;
    assert_eq!(sandbox.bash(script).ok(), "service/kubernetes\nadmin\n");
}

#[test]
#[ignore = "needs the labs"]
fn manifests_manage_a_real_cloud() {
    let _turn = lab::glance_turn();
    crate::scripts::cloud::lifecycle(&Sandbox::on_openstack_lab("admin"), &lab::unique("apply"));
}
