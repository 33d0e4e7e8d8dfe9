use super::{Space, assert_no, difference, lines};

const WRITES: &str = r#"
    k apply -f web.yaml --dry-run=client
    k apply -f web.yaml --dry-run=client -o json | jq -S .items
    k apply -f web.yaml --dry-run=server
    k apply -f web.yaml
    k apply -f web.yaml
    k apply -f . -l app=web -o name
    kubectl get deploy web -o jsonpath='{.metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration}'
    sed s/1.29/1.30/ web.yaml | k apply -f - --dry-run=client | grep deployment
    sed s/1.29/1.30/ web.yaml | k apply -f - -o jsonpath='{.items[*].kind}'
    k apply -f web.yaml --server-side --force-conflicts
    k apply -f missing.yaml
    k apply -f - </dev/null
    k run a --image=nginx --dry-run=client -o yaml
    k run a --image=nginx -n other --dry-run=client -o json --env A=b=c --env B= --port 80 -l x=y,z=w --annotations n=1 -- one two | jq -S
    k run a --image=nginx --dry-run=client -o json --restart=Never --image-pull-policy=Always --privileged --command -- sh -c 'a b' | jq -S
    k run a --image=nginx --dry-run=client -o json --overrides '{"spec":{"hostNetwork":true}}' | jq -S
    k run a --image=nginx --dry-run=server
    for name in a b c d; do k run $name --image=nginx -l group=$name --overrides '{"spec":{"nodeSelector":{"no":"where"}}}'; done
    k run a --image=nginx
    k run Bad_Name --image=nginx
    k delete pod a --dry-run=client
    k delete pod a --dry-run=server
    k delete pod nope a
    k delete pod nope --ignore-not-found
    k delete pods -l group=nope
    k delete pods -l group=b -o name
    k delete pod/c --force --grace-period=0
    k delete -f web.yaml --cascade=foreground
    k delete -f web.yaml
    k delete -f web.yaml --ignore-not-found
    k delete pods --all --now
    kubectl get all -o name
"#;

#[test]
#[ignore = "needs the labs"]
fn writing_prints_and_does_what_kubectl_does() {
    let (ours, theirs) = (Space::new(), Space::new());
    assert_no(lines(WRITES).map(|line| difference(line, &ours.run("cairn", line), &theirs.run("kubectl", line))));
}

#[test]
#[ignore = "needs the labs"]
fn waiting_ends_early_for_a_failed_job_and_names_a_finalizer() {
    let space = Space::new();
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: j, finalizers: [example.com/hold]}, spec: {activeDeadlineSeconds: 1, \
               template: {spec: {restartPolicy: Never, nodeSelector: {'no': where}, containers: [{name: a, image: b}]}}}}";
    space.ok(&format!("k apply -f - <<<\"{job}\""));
    space.run("cairn", "k wait --for=condition=Complete job/j --timeout=5m").fails("can no longer meet the condition");
    space.run("cairn", "k delete job j --timeout=200ms").fails("example.com/hold");
    let release = "kubectl patch job j --type=merge -p '{\"metadata\":{\"finalizers\":null}}'";
    space.ok(&format!("k wait --for=delete job/j & {release}; wait $!"));
}
