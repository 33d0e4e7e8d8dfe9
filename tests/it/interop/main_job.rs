//! The main job from end to end: on the plane with the stock clients beside it, and on the real servers.

use crate::support::Sandbox;
use crate::support::lab::unique;

fn workplace() -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.use_stock_clients();
    sandbox.write("examples/web.yaml", include_str!("../../../examples/web.yaml"));
    sandbox.tool("qemu-img", "create -f qcow2 disk.qcow2 64M").ok();
    sandbox
}

#[test]
#[ignore = "needs the labs"]
fn on_the_plane() {
    let script = r#"
        set -x
        cairn local up; eval "$(cairn local env)"
        cairn login; cairn whoami -o json
        cairn image create --file disk.qcow2 --disk-format qcow2 base
        cairn image save --file back.qcow2 base; cmp disk.qcow2 back.qcow2
        cairn apply -f examples/web.yaml; cairn wait --for=condition=Available deployment/web
        cairn get pods -o json | jq -e '.items | length > 0'
        openstack image list | grep base; kubectl get pods | grep Running
        grep -v client- "$KUBECONFIG" >no-certificate.yaml
        if KUBECONFIG=no-certificate.yaml kubectl --token wrong get pods; then exit 1; fi
        KUBECONFIG=no-certificate.yaml kubectl --token "$(openstack token issue -f value -c id)" get pods | grep Running
        cairn local down; cairn local up; cairn image show base; cairn get deployment web"#;
    assert!(workplace().bash(script).ok().contains("web    3/3"));
}

#[test]
#[ignore = "needs the labs"]
fn on_the_real_servers() {
    let mut sandbox = workplace();
    sandbox.use_openstack_lab("demo");
    sandbox.use_kubernetes_lab();
    sandbox.set("NAME", unique("main-job"));
    let script = r#"
        set -x
        cairn login
        cairn whoami -o json | jq -e '.cloud.user.name == "demo" and .cluster.user.username == "admin"'
        cairn image create --file disk.qcow2 --disk-format qcow2 $NAME
        cairn image save --file back.qcow2 $NAME; cmp disk.qcow2 back.qcow2
        cairn image list | grep $NAME; openstack image list | grep $NAME; cairn image show $NAME

        kubectl create namespace $NAME
        cairn apply -n $NAME -f examples/web.yaml
        cairn wait -n $NAME --for=jsonpath='{.status.replicas}'=3 deployment/web
        cairn get pods -n $NAME -o json | jq -e '.items | length == 3'
        cairn get deployment web -n $NAME; cairn describe deployment web -n $NAME
        cairn run one -n $NAME --image app:1; cairn wait -n $NAME --for=jsonpath='{.status.phase}'=Pending pod/one
        cairn pod delete one -n $NAME; cairn delete -n $NAME -f examples/web.yaml
        cairn delete namespace $NAME --wait=false; cairn image delete $NAME; cairn logout"#;
    sandbox.bash(script).ok();
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_does_its_daily_work_on_the_plane() {
    let script = r#"
        set -x
        cairn local up --ephemeral; eval "$(cairn local env)"
        kubectl apply -f examples/web.yaml; kubectl rollout status deployment/web --timeout 30s
        kubectl apply -f examples/web.yaml | grep -c unchanged | grep 2
        sed s/1.29/1.30/ examples/web.yaml | kubectl apply -f -; kubectl rollout status deployment/web --timeout 30s
        kubectl rollout undo deployment/web; kubectl rollout status deployment/web --timeout 30s
        kubectl get deployment web -o wide | grep nginx:1.29
        kubectl scale deployment web --replicas 1; kubectl describe deployment web | grep ScalingReplicaSet
        kubectl get service web -o json | jq '{apiVersion: "v1", kind: "List", items: [.]}' | kubectl replace -f -
        if sed s/replicas/replcias/ examples/web.yaml | kubectl create -f - 2>error; then exit 1; fi
        grep 'unknown field "spec.replcias"' error

        kubectl create namespace team
        kubectl -n team create deployment app --image app:1 --port 80 --replicas 0 -o json | jq -e '.spec.replicas == 0'
        kubectl -n team create secret generic s --from-literal a=b -o json | jq -e '.data.a == "Yg=="'
        kubectl -n team create service nodeport n --tcp 80:http -o json | jq -e '.spec.ports[0].targetPort == "http"'
        kubectl -n team run one --image app:1; kubectl -n team wait --for condition=Ready pod/one
        kubectl -n team logs one | grep simulated; kubectl get all -A | grep pod/one
        kubectl explain pod.spec.containers | grep imagePullPolicy; kubectl auth whoami | grep system:masters
        kubectl auth can-i get pods
        kubectl delete namespace team --timeout 30s"#;
    workplace().bash(script).ok();
}

#[test]
#[ignore = "needs the labs"]
fn a_context_kubeconfig_logs_kubectl_in_through_keystone() {
    let script = r#"
        set -x
        cairn local up --ephemeral
        cp "$CAIRN_HOME/state/run/clouds.yaml" .; sed -i s/local:/work:/ clouds.yaml
        cairn context set team --os-cloud work --kube-context local --keystone-auth
        for name in local team; do
            cairn context kubeconfig $name >$name.yaml
            if grep -e password -e client-key $name.yaml; then exit 1; fi
            cairn local clock advance 2h
            (cd /; OS_CLOUD=other kubectl --kubeconfig ~/$name.yaml auth whoami -o json | jq -e .status.userInfo.uid)
        done"#;
    workplace().bash(script).ok();
}

#[test]
#[ignore = "needs the labs"]
fn other_shells_read_the_exports_and_the_completions() {
    let script = r#"
        set -x
        cairn local up --ephemeral
        OS_CLOUD=prod zsh -ec 'eval "$(cairn local env --shell zsh)"; cairn image list; test -z "$OS_CLOUD"'
        OS_CLOUD=prod fish -c 'cairn local env | source; and cairn image list; and not set -q OS_CLOUD'
        cairn completion zsh | zsh -n
        fish -c 'cairn completion fish | source; complete -C "cairn local cl"' | grep clock"#;
    workplace().bash(script).ok();
}
