//! The list of requests, and the roles that are worked out from it.

use std::io::Write;
use std::net::TcpStream;

use super::*;
use crate::cluster::controllers::workload;
use crate::image::{Api, member};

fn lines(requests: &[Value]) -> Vec<String> {
    let fields = ["service", "user", "verb", "group", "resource", "subresource", "namespace", "name", "status"];
    let line = |request: &Value| fields.map(|field| request[field].to_string().replace('"', "")).join(",");
    requests.iter().map(line).collect()
}

#[test]
fn what_clients_ask_is_listed_and_what_controllers_do_is_not() {
    let (sandbox, api) = plane();
    let ann = member(&sandbox, "ann");
    let images = Api::of(&ann);
    let (id, nobody) = (images.queued("raw"), KubeApi::bearer(&sandbox, Some("wrong")));
    let as_ann = KubeApi::bearer(&sandbox, Some(&images.token));
    sandbox.cairn("local requests --clear").ok();

    token(&ann);
    images.put(&id, "file", b"data");
    images.get("images");
    as_ann.send(&format!("POST {DEPLOYMENTS}"), &workload("web", json!({})));
    let by_proxy = api.request(&format!("GET {PODS}/web/log")).header("impersonate-user", "bob");
    by_proxy.send().unwrap();
    nobody.send("GET /version", &Value::Null);
    as_ann.ok("POST /apis/apps/v1/namespaces/ann/deployments", workload("web", json!({})));
    drop(as_ann.watch("/api/v1/namespaces/ann/pods", ""));
    sandbox.cairn("local settle").ok();
    let expected = [
        "identity,ann,create,,tokens,,,,201",
        &format!("image,ann,update,,images,file,,{id},204"),
        "image,ann,list,,images,,,,200",
        "kubernetes,ann,create,apps,deployments,,default,,403",
        "kubernetes,bob,get,,pods,log,default,web,403",
        "kubernetes,,get,,,,,,401",
        "kubernetes,ann,create,apps,deployments,,ann,,201",
        "kubernetes,ann,watch,,pods,,ann,,200",
    ];
    assert_eq!(lines(&listed(&sandbox, "requests")), expected);
    assert_eq!(lines(&listed(&sandbox, "requests --service image --verb list")), [expected[2]]);
    let table = sandbox.cairn("local requests --resource pods/log").ok();
    let row: Vec<_> = table.lines().nth(1).unwrap().split_whitespace().skip(1).collect();
    assert_eq!(row, ["kubernetes", "bob", "get", "pods/log", "default/web", "403"]);
}

#[test]
fn no_secret_is_listed() {
    let (sandbox, api) = plane();
    let images = Api::of(&sandbox);
    sandbox.bash("cairn user create ann --password hush; cairn create secret generic a --from-literal a=hush").ok();
    api.get(&format!("{MAPS}?token=hush"));
    for path in ["/v2.0/tokens/", "/v3/auth/tokens?token="] {
        let url = sandbox.env["OS_AUTH_URL"].replace("/v3", path) + &images.token;
        reqwest::blocking::Client::builder().no_proxy().build().unwrap().get(url).send().unwrap();
    }
    let all = sandbox.cairn("local requests -o json").ok();
    assert!(all.contains("/v2.0/tokens/"), "{all}");
    for secret in ["hush", &images.token[..30], &sandbox.env["OS_PASSWORD"]] {
        assert!(!all.contains(secret), "{all}");
    }
}

#[test]
fn the_list_is_bounded_and_the_rights_outlast_it() {
    let (sandbox, api) = plane();
    api.request(&format!("GET {PODS}")).header("impersonate-user", "ann").send().unwrap();
    // Sent without waiting for the answers, which would take a loaded machine a minute.
    let mut socket = &TcpStream::connect(Api::of(&sandbox).url.trim_start_matches("http://")).unwrap();
    let request = "GET /healthcheck HTTP/1.1\r\nHost: glance\r\n";
    let requests = format!("{request}\r\n").repeat(10_000) + request + "Connection: close\r\n\r\n";
    std::thread::scope(|threads| {
        threads.spawn(move || socket.write_all(requests.as_bytes()).unwrap());
        std::io::copy(&mut socket, &mut std::io::sink()).unwrap();
    });
    api.send(&format!("GET {MAPS}/{}", "%C3%A9".repeat(2000)), &Value::Null);
    let run = sandbox.cairn("local requests -o json");
    assert!(run.stderr.contains("earlier requests are no longer kept"), "{}", run.stderr);
    let kept = run.json();
    assert_eq!((kept.as_array().unwrap().len(), &kept[9999]["name"]), (10_000, &json!("é".repeat(256))));
    assert_eq!(sandbox.cairn("local requests --rbac ann --jq .items[0].rules[0].resources[0]").ok(), "pods\n");
}

#[test]
fn the_printed_roles_allow_what_was_done_and_no_more() {
    const USER: &str = "system:serviceaccount:default:operator";
    let (sandbox, api) = plane();
    let work = || {
        let object = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}});
        let lines = [
            "GET /apis".to_owned(),
            "GET /logs".to_owned(),
            "GET /api/v1/pods".to_owned(),
            format!("GET {PODS}"),
            format!("GET {PODS}/none/log"),
            format!("GET {DEPLOYMENTS}/none"),
            "GET /api/v1/namespaces/default/secrets/none".to_owned(),
            format!("APPLY {MAPS}/a?fieldManager=test"),
        ];
        let send = |line: String| api.request(&line).header("impersonate-user", USER).body(object.to_string()).send();
        lines.map(|line| send(line).unwrap().status().as_u16())
    };
    sandbox.cairn("local requests --rbac serviceaccount:default/operator").fails("has made no request");
    sandbox.cairn(&format!("create clusterrolebinding all --clusterrole cluster-admin --user {USER}")).ok();
    let as_admin = work();
    api.request("GET /api/v1/*").header("impersonate-user", USER).send().unwrap();
    sandbox.bash("cairn delete clusterrolebinding all; cairn delete configmap a").ok();

    let roles = sandbox.cairn(&format!("local requests --rbac {USER} -o json")).json();
    assert_eq!(sandbox.cairn("local requests --rbac serviceaccount:default:operator -o json").json(), roles);
    let rule = |group, resources: &[&str], verbs: &[&str]| json!({"apiGroups": [group], "resources": resources, "verbs": verbs});
    let wide = json!([{"nonResourceURLs": ["/logs"], "verbs": ["get"]}, rule("", &["pods"], &["list"])]);
    let narrow = json!([
        rule("", &["configmaps"], &["create", "patch"]),
        rule("", &["pods/log", "secrets"], &["get"]),
        rule("apps", &["deployments"], &["get"]),
    ]);
    assert_eq!(each(roles["items"].as_array().unwrap(), "/rules"), [wide, narrow]);

    assert_eq!(work()[1..], [403; 7]);
    let script = format!(
        "cairn local requests --rbac serviceaccount:default/operator | cairn apply -f -
        cairn create clusterrolebinding least --clusterrole {USER} --user {USER}
        cairn create rolebinding least --role {USER} --user {USER}"
    );
    sandbox.bash(&script).ok();
    assert_eq!(work(), as_admin);
}
