use serde_json::{Value, json};

use super::{Forwarding, with_proxy};
use crate::support::kube_api::KubeApi;
use crate::support::webhook::{Webhook, admission};

const PODS: &str = "/api/v1/namespaces/default/pods";
const SIMULATED: &str = "this pod is simulated";

#[test]
fn a_simulated_pod_says_so_and_the_stream_is_audited() {
    let sandbox = with_proxy("--audit-log audit.log");
    for command in ["exec proxy -- ls", "attach proxy", "cp proxy:a b"] {
        assert!(sandbox.cairn(command).fails(SIMULATED).contains("--runtime"));
    }
    let log = std::fs::read_to_string(sandbox.path("audit.log")).unwrap();
    let event: Value = serde_json::from_str(log.lines().find(|line| line.contains("command=ls")).unwrap()).unwrap();
    assert_eq!(json!([event["stage"], event["responseStatus"]["code"]]), json!(["ResponseStarted", 101]));
    assert_eq!(event["objectRef"]["subresource"], "exec");
}

#[test]
fn a_request_that_cannot_be_served_is_refused_before_the_upgrade() {
    let sandbox = with_proxy("");
    sandbox.cairn(r#"run waiting --image=a --overrides={"spec":{"nodeSelector":{"no":"where"}}}"#).ok();
    let api = KubeApi::admin(&sandbox);
    for (path, protocol, code, phrase) in [
        ("none/exec", "v4", 404, "pods \"none\" not found"),
        ("waiting/exec", "v4", 400, "pod waiting does not have a host assigned"),
        ("proxy/attach?container=a", "v4", 400, "container a is not valid for pod proxy"),
        ("proxy/exec?command=ls", "v4", 400, "at least 1 of stdin, stdout, stderr"),
        ("proxy/exec?stdout=1", "v4", 400, "at least one command"),
        ("proxy/exec?stdout=1&command=ls", "v9", 400, "unable to negotiate protocol"),
        ("proxy/portforward?ports=80,x", "v4", 400, "Invalid value: \"x\""),
        ("proxy/portforward", "v4", 400, "must name 1 to 127 ports"),
    ] {
        let request = api.request(&format!("GET {PODS}/{path}")).header("connection", "Upgrade");
        let request = request.header("upgrade", "websocket").header("sec-websocket-key", "a2V5");
        let request = request.header("sec-websocket-protocol", format!("{protocol}.channel.k8s.io"));
        let (status, answer) = KubeApi::read(request.send().unwrap());
        assert!(status == code && answer["message"].as_str().unwrap().contains(phrase), "{path}: {answer}");
    }
    assert_eq!(api.send(&format!("POST {PODS}/proxy/exec"), &Value::Null).1["message"], "Upgrade request required");
}

#[test]
fn it_takes_permission_to_create() {
    let sandbox = with_proxy("");
    let grant = |name: &str, verbs: &str| {
        let role = format!("cairn create role {name} --verb={verbs} --resource=pods,pods/exec");
        sandbox.bash(&format!("{role}; cairn create rolebinding {name} --role={name} --user={name}")).ok();
        sandbox.cairn(&format!("exec proxy --as={name} -- ls"))
    };
    grant("reader", "get").fails("User \"reader\" cannot create resource \"pods/exec\"");
    grant("both", "get,create").fails(SIMULATED);

    // Refused its WebSocket, the client turns to SPDY.
    let only_create = "cairn create role spdy --verb=create --resource=pods/exec,pods/portforward
        cairn create rolebinding spdy --role=spdy --user=spdy; cairn create rolebinding view --clusterrole=view --user=spdy";
    sandbox.bash(only_create).ok();
    let run = sandbox.cairn("exec -i proxy --as=spdy --debug -- ls");
    assert!(run.stderr.lines().any(|line| line.starts_with("debug: POST") && line.contains(" 101 ")), "{run:?}");
    run.fails(SIMULATED);
    let forwarding = Forwarding::start(&sandbox, "cairn port-forward proxy :80 --as=spdy");
    assert_eq!(forwarding.ask(""), "");
    forwarding.says(SIMULATED);
}

#[test]
fn admission_sees_a_connect_with_its_options() {
    let sandbox = with_proxy("");
    let hook = Webhook::start(&[], |asked| {
        let allowed = asked.json()["request"]["object"]["command"][0] != "rm";
        admission(asked, json!({"allowed": allowed, "status": {"message": "not that"}}))
    });
    let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CONNECT"], "resources": ["pods/exec"]});
    let configuration = json!({"metadata": {"name": "a"}, "webhooks": [{"name": "exec.example.com", "rules": [rule],
        "clientConfig": hook.client_config("/"), "sideEffects": "None", "admissionReviewVersions": ["v1"]}]});
    let path = "POST /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations";
    KubeApi::admin(&sandbox).ok(path, configuration);

    sandbox.cairn("exec proxy -- ls -l").fails(SIMULATED);
    let request = hook.server.take()[0].json()["request"].take();
    let seen = ["operation", "subResource", "name", "options", "object"].map(|field| &request[field]);
    let options = json!({"kind": "PodExecOptions", "apiVersion": "v1", "container": "proxy", "command": ["ls", "-l"],
        "stdout": true, "stderr": true});
    assert_eq!(json!(seen), json!(["CONNECT", "exec", "proxy", null, options]));
    sandbox.cairn("exec proxy -- rm").fails("denied the request: not that");
}
