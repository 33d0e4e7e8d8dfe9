use super::cluster::{V4, speaking};
use super::{Forwarding, with_proxy};
use crate::kube::with_web;

#[test]
fn each_connection_is_carried_and_one_that_fails_costs_only_itself() {
    let sandbox = speaking(V4);
    let open = Forwarding::start(&sandbox, "cairn port-forward web :80");
    assert_eq!([open.ask("one"), open.ask("two")], ["80 heard one", "80 heard two"]);
    open.says(&format!("Handling connection for {}", open.port));
    sandbox.cairn(&format!("port-forward web {}:80", open.port)).fails("unable to listen on 127.0.0.1:");

    let closed = Forwarding::start(&sandbox, "cairn port-forward web :81");
    for _ in 0..2 {
        assert_eq!(closed.ask(""), "");
        closed.says("connection refused");
    }
}

/// The simulated pod that a new connection reaches, by its refusal.
fn reached(forwarding: &Forwarding) -> String {
    assert_eq!(forwarding.ask(""), "");
    let refusal = forwarding.says("this pod is simulated");
    refusal.split("port 80 to pod ").nth(1).unwrap().split(':').next().unwrap().to_owned()
}

#[test]
fn it_moves_to_the_next_pod_and_waits_while_there_is_none() {
    let sandbox = with_web();
    let forwarding = Forwarding::start(&sandbox, "cairn port-forward service/web :80");
    let first = reached(&forwarding);
    sandbox.cairn(&format!("delete pod {first}")).ok();
    let moved = forwarding.says("from now on");
    let second = reached(&forwarding);
    assert!(second != first && moved.contains(&second), "{moved}");

    sandbox.cairn("scale deployment/web --replicas=0").ok();
    forwarding.says("waiting for the next");
    let waiting = forwarding.connect();
    forwarding.says("Handling connection");
    sandbox.cairn("scale deployment/web --replicas=1").ok();
    let third =
        sandbox.bash("cairn rollout status deployment/web >&2; cairn get pods --jq '.items[].metadata.name'").ok();
    let refusal = forwarding.says("this pod is simulated");
    assert!(third.lines().any(|name| refusal.contains(name)), "{refusal}");
    drop(waiting);
}

#[test]
fn it_ends_when_no_pod_comes() {
    let sandbox = with_proxy("");
    let mut forwarding = Forwarding::start(&sandbox, "cairn port-forward proxy :80 --pod-running-timeout=0s");
    sandbox.cairn("delete pod proxy").ok();
    forwarding.says("error: lost connection to pod");
    assert_eq!(forwarding.child.wait().unwrap().code(), Some(1));
}

#[test]
fn ports_are_found_by_name_and_through_a_service() {
    let sandbox = with_proxy("");
    let objects = "
{apiVersion: v1, kind: Pod, metadata: {name: dns, labels: {app: dns}}, spec: {containers: [{name: a, image: a, ports: [
  {name: admin, containerPort: 8053}, {containerPort: 53, protocol: UDP}]}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: dns}, spec: {selector: {app: dns}, ports: [
  {name: ui, port: 80, targetPort: admin}, {name: plain, port: 81, targetPort: 9000}]}}";
    sandbox.cairn_with_stdin("apply -f -", objects).ok();
    let forwarding = Forwarding::start(&sandbox, "cairn port-forward svc/dns :80 :ui :81 --address=127.0.0.1");
    assert!(forwarding.says("Forwarding").ends_with("-> 8053") && forwarding.says("Forwarding").ends_with("-> 9000"));
    sandbox.cairn("port-forward svc/dns :82").fails("Service dns does not have a service port 82");
    sandbox.cairn("port-forward dns :ui").fails("Pod 'dns' does not have a named port 'ui'");
    sandbox.cairn("port-forward dns :53").fails("UDP protocol is not supported for 53");
    for port in ["0", "80:", "70000", "a:80", "1:2:3"] {
        sandbox.cairn(&format!("port-forward dns {port}")).misuse("65535");
    }
}
