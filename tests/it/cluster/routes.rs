//! Webhooks and APIServices, whose Services `local route` leads to processes on this machine.

use serde_json::{Value, json};

use super::{MAPS, PODS, condition, create, plane};
use crate::support::kube_api::KubeApi;
use crate::support::mock::Answer;
use crate::support::webhook::{Webhook, admission, patch};

const MUTATING: &str = "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations";
const SERVICES: &str = "/apis/apiregistration.k8s.io/v1/apiservices";

fn configuration(resource: &str, client: Value) -> Value {
    let rule = json!({"operations": ["CREATE"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": [resource]});
    json!({"metadata": {"name": "hook"}, "webhooks": [{"name": "hook.example.com", "sideEffects": "None",
        "admissionReviewVersions": ["v1"], "clientConfig": client, "rules": [rule]}]})
}

fn labeller(names: &[&str]) -> Webhook {
    Webhook::start(names, |asked| {
        admission(asked, patch(json!([{"op": "add", "path": "/spec/hostname", "value": "hooked"}])))
    })
}

#[track_caller]
fn assert_fails(api: &KubeApi, line: &str, code: u16, phrase: &str) {
    let (status, answer) = api.send(line, &json!({"metadata": {"name": "a"}}));
    assert!(status == code && answer["message"].as_str().unwrap().contains(phrase), "{status} {answer}");
}

#[test]
fn a_service_is_called_only_by_its_route_and_under_its_own_name() {
    let (sandbox, api) = plane();
    let (hook, impostor) = (labeller(&["hook.default.svc"]), labeller(&["other.default.svc"]));
    let service = json!({"namespace": "default", "name": "hook", "path": "/mutate"});
    create(&api, MUTATING, configuration("configmaps", json!({"service": service, "caBundle": impostor.bundle})));
    let post = format!("POST {MAPS}");
    assert_fails(&api, &post, 500, "cairn local route default/hook:443 127.0.0.1:PORT");

    sandbox.cairn(&format!("local route default/hook:443 {}", impostor.address())).ok();
    assert_fails(&api, &post, 500, "not valid for name");
    let routes = sandbox.cairn(&format!("local route default/hook:443 {} -o json", hook.address())).json();
    assert_eq!(routes, json!([{"namespace": "default", "service": "hook", "port": 443, "to": hook.address()}]));
    assert_fails(&api, &post, 500, "invalid peer certificate");

    api.ok(&format!("PUT {MUTATING}/hook"), {
        let mut update = configuration("pods", json!({"service": service, "caBundle": hook.bundle}));
        update["metadata"] = api.get(&format!("{MUTATING}/hook"))["metadata"].take();
        update
    });
    assert_eq!(create(&api, PODS, super::pod("a", json!({})))["spec"]["hostname"], "hooked");
    let asked = hook.server.take().remove(0);
    assert_eq!((asked.path.as_str(), asked.header("host")), ("/mutate?timeout=10s", "hook.default.svc"));

    sandbox.cairn("local route --delete default/hook:443").ok();
    assert_fails(&api, &format!("POST {PODS}"), 500, "cairn local route");
    sandbox.cairn("local route --delete default/hook:443").fails("has no route");
    sandbox.cairn("local route default/hook:443 127.0.0.1:0").fails("with a port");
    sandbox.cairn("local route default/hook:443 192.0.2.1:443").fails("not a loopback address");
}

#[test]
fn a_controllers_pods_pass_through_webhooks() {
    let ((sandbox, api), hook) = (plane(), labeller(&[]));
    create(&api, MUTATING, configuration("pods", hook.client_config("/")));
    sandbox.cairn(concat!("apply -f ", env!("CARGO_MANIFEST_DIR"), "/examples/web.yaml")).ok();
    let pods = api.until(PODS, |pods| !pods.is_empty());
    assert!(pods.values().all(|pod| pod["spec"]["hostname"] == "hooked"));
}

#[test]
fn an_api_service_is_proxied_with_the_users_name_and_none_of_their_claims() {
    let (sandbox, api) = plane();
    let published = api.get("/api/v1/namespaces/kube-system/configmaps/extension-apiserver-authentication");
    let resources =
        json!([{"name": "widgets", "singularName": "widget", "kind": "Widget", "namespaced": true, "verbs": ["list"]}]);
    let authority = published["data"]["requestheader-client-ca-file"].as_str();
    let server = Webhook::start_for(authority, &["widgets.default.svc"], move |asked| match asked.path.as_str() {
        "/apis/example.com/v1" => Answer::json(
            200,
            json!({"kind": "APIResourceList", "groupVersion": "example.com/v1", "resources": resources}),
        ),
        _ => {
            let widget = json!({"kind": "Widget", "apiVersion": "example.com/v1", "metadata": {"name": "left"}});
            Answer::json(
                200,
                json!({"kind": "WidgetList", "apiVersion": "example.com/v1", "metadata": {}, "items": [widget]}),
            )
        }
    });
    let spec = json!({"group": "example.com", "version": "v1", "groupPriorityMinimum": 100, "versionPriority": 1,
        "service": {"namespace": "default", "name": "widgets"}, "caBundle": server.bundle});
    create(&api, SERVICES, json!({"metadata": {"name": "v1.example.com"}, "spec": spec}));
    let availability = |wanted| {
        api.until_one(SERVICES, "v1.example.com", |service| condition(service, "Available")["status"] == wanted)
    };
    availability("False");
    let widgets = "GET /apis/example.com/v1/namespaces/default/widgets?limit=1";
    assert_fails(&api, widgets, 503, "cairn local route default/widgets:443");
    assert!(sandbox.cairn("get namespace default -o name").ok().contains("default"));

    sandbox.cairn(&format!("local route default/widgets:443 {}", server.address())).ok();
    availability("True");
    assert_eq!(sandbox.cairn("get widgets -o name").ok(), "widget.example.com/left\n");
    assert_eq!(api.get("/apis/example.com")["preferredVersion"]["version"], "v1");

    let token = sandbox.cairn("token issue -f value -c id").ok();
    let forged = KubeApi::bearer(&sandbox, Some(token.trim())).request(widgets).header("x-remote-user", "root");
    assert_eq!(forged.header("x-remote-extra-scopes", "all").send().unwrap().status(), 200);
    let asked = server.server.take().into_iter().rfind(|asked| asked.path.ends_with("?limit=1")).unwrap();
    let told = [
        "x-remote-user",
        "x-remote-extra-scopes",
        "authorization",
        "x-remote-extra-alpha.kubernetes.io%2fidentity%2fproject%2fname",
    ];
    assert_eq!(told.map(|name| asked.header(name)), ["admin", "", "", "admin"]);
    assert_fails(&KubeApi::bearer(&sandbox, None), widgets, 403, "system:anonymous");
}
