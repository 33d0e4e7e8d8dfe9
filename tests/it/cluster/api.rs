use serde_json::{Value, json};

use super::{MAPS, PODS, create, plane, pod};
use crate::support::kube_api::KubeApi;

fn map(name: &str, team: &str) -> Value {
    json!({"metadata": {"name": name, "labels": {"team": team}}})
}

fn names(list: &Value) -> Vec<&str> {
    list["items"].as_array().unwrap().iter().map(|item| item["metadata"]["name"].as_str().unwrap()).collect()
}

#[test]
fn every_page_of_a_list_comes_from_one_moment() {
    let (_sandbox, api) = plane();
    ["a", "b", "c"].into_iter().for_each(|name| drop(create(&api, MAPS, map(name, "x"))));
    let first = api.get(&format!("{MAPS}?labelSelector=team&limit=1"));
    api.ok(&format!("DELETE {MAPS}/b"), Value::Null);
    create(&api, MAPS, map("d", "x"));
    let rest =
        api.get(&format!("{MAPS}?labelSelector=team&continue={}", first["metadata"]["continue"].as_str().unwrap()));
    assert_eq!((names(&first), names(&rest)), (vec!["a"], vec!["b", "c"]));
    assert_eq!(first["metadata"]["resourceVersion"], rest["metadata"]["resourceVersion"]);
}

#[test]
fn pages_are_full_however_few_objects_a_selector_takes() {
    let (_sandbox, api) = plane();
    let wanted = ["m00", "m01", "m02", "m17", "m18", "m37", "m38"];
    for name in (0..45).map(|number| format!("m{number:02}")) {
        create(&api, MAPS, map(&name, if wanted.contains(&name.as_str()) { "x" } else { "y" }));
    }
    let (mut pages, mut next) = (Vec::new(), Some(String::new()));
    while let Some(rest) = next {
        let page = api.get(&format!("{MAPS}?labelSelector=team%3Dx&limit=2{rest}"));
        next = page["metadata"]["continue"].as_str().map(|token| format!("&continue={token}"));
        pages.push(names(&page).join(" "));
    }
    assert_eq!(pages, ["m00 m01", "m02 m17", "m18 m37", "m38"]);
}

#[test]
fn a_watch_sees_objects_enter_and_leave_its_selector_and_can_resume_anywhere() {
    let (_sandbox, api) = plane();
    let since = |object: &Value| {
        format!("labelSelector=team%3Dx&resourceVersion={}", object["metadata"]["resourceVersion"].as_str().unwrap())
    };
    let start = since(&create(&api, MAPS, map("a", "y")));
    for change in [map("a", "x"), json!({"data": {"k": "v"}}), map("a", "y"), map("a", "x")] {
        api.ok(&format!("MERGE {MAPS}/a"), change);
    }
    api.ok(&format!("DELETE {MAPS}/a"), Value::Null);

    let events: Vec<_> = api.watch(MAPS, &start).take(5).collect();
    let kinds: Vec<_> = events.iter().map(|event| event["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["ADDED", "MODIFIED", "DELETED", "ADDED", "DELETED"]);
    assert_eq!(api.watch(MAPS, &since(&events[2]["object"])).next().as_ref(), Some(&events[3]));
}

#[test]
fn a_watch_from_before_a_restart_is_told_to_list_again() {
    let mut sandbox = crate::support::Sandbox::new();
    sandbox.up("");
    let made = create(&KubeApi::admin(&sandbox), MAPS, map("a", "x"));
    sandbox.cairn("local down").ok();
    sandbox.up("");

    let api = KubeApi::admin(&sandbox);
    assert_eq!(api.get(&format!("{MAPS}/a")), made);
    let events: Vec<_> = api.watch(MAPS, "resourceVersion=1").collect();
    assert_eq!((events.len(), &events[0]["type"], &events[0]["object"]["code"]), (1, &json!("ERROR"), &json!(410)));
}

#[test]
fn concurrent_compare_and_swap_loses_no_update() {
    let mut sandbox = crate::support::Sandbox::new();
    sandbox.up("");
    let (api, path) = (KubeApi::admin(&sandbox), format!("{MAPS}/n"));
    create(&api, MAPS, json!({"metadata": {"name": "n"}, "data": {"n": "0"}}));
    let increment = || loop {
        let mut object = api.get(&path);
        object["data"]["n"] = (object["data"]["n"].as_str().unwrap().parse::<u32>().unwrap() + 1).to_string().into();
        match api.send(&format!("PUT {path}"), &object).0 {
            200 => break,
            other => assert_eq!(other, 409),
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| (0..10).for_each(|_| increment())))));
    assert_eq!(api.get(&path)["data"]["n"], "40");
}

#[test]
fn a_dry_run_changes_nothing() {
    let (_sandbox, api) = plane();
    let kept = create(&api, MAPS, map("a", "x"));
    api.ok(&format!("POST {MAPS}?dryRun=All"), map("b", "x"));
    assert_eq!(api.ok(&format!("MERGE {MAPS}/a?dryRun=All"), map("a", "y"))["metadata"]["labels"]["team"], "y");
    api.ok(&format!("DELETE {MAPS}/a"), json!({"dryRun": ["All"]}));
    api.ok(&format!("DELETE {MAPS}?dryRun=All"), json!({}));
    assert_eq!(
        (names(&api.get(&format!("{MAPS}?labelSelector=team"))), api.get(&format!("{MAPS}/a"))),
        (vec!["a"], kept)
    );
}

#[test]
fn bad_bodies_are_refused_with_their_cause() {
    let (_sandbox, api) = plane();
    let deep = format!("{{\"data\":{}{}}}", "[".repeat(10_000), "]".repeat(10_000));
    let laughs: String =
        (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    for (media_type, body, code, phrase) in [
        ("application/yaml", format!("a0: &a0 [a]\n{laughs}"), 400, "aliases"),
        ("application/json", "[]".to_owned(), 400, "not an object"),
        ("application/json", r#"{"metadata": 1}"#.to_owned(), 400, "must be an object"),
        ("application/json", deep.clone(), 400, "recursion limit"),
        ("application/yaml", deep, 400, "unrecognized"),
        ("application/vnd.kubernetes.protobuf", "k8s\0\n\x7f".to_owned(), 400, "cut short"),
        ("text/plain", "{}".to_owned(), 415, "accepted media types"),
        ("application/json", " ".repeat((3 << 20) + 1), 413, "too large"),
    ] {
        let headers = [(reqwest::header::CONTENT_TYPE, media_type.parse().unwrap())].into_iter().collect();
        let (status, answer) =
            KubeApi::read(api.request(&format!("POST {MAPS}")).headers(headers).body(body).send().unwrap());
        assert!(
            status == code && answer["message"].as_str().unwrap().contains(phrase),
            "{media_type}: {status} {answer}"
        );
    }
}

#[test]
fn no_patch_of_any_shape_breaks_a_kind() {
    let (_sandbox, api) = plane();
    create(&api, PODS, pod("p", json!({})));
    let targets = [
        format!("{PODS}/p"),
        "/api/v1/nodes/local".to_owned(),
        "/api/v1/namespaces/default/services/kubernetes".to_owned(),
    ];
    for (target, part) in targets.iter().flat_map(|target| [(target, ""), (target, "/status")]) {
        for path in ["", "/metadata", "/spec", "/status", "/metadata/name", "/spec/containers", "/spec/ports"] {
            for value in [json!(null), json!(1), json!([]), json!([null]), json!({})] {
                let patch = json!([{"op": "add", "path": path, "value": value}]);
                let (code, answer) = api.send(&format!("JSON {target}{part}?dryRun=All"), &patch);
                assert!(code < 500, "{target}{part} {patch}: {answer}");
            }
        }
    }
}

#[test]
fn what_is_not_acted_on_comes_back_as_a_warning() {
    let (_sandbox, api) = plane();
    let claims = json!([{"name": "gpu", "resourceClaimName": "gpu"}]);
    let sent = pod("p", json!({"resourceClaims": claims, "nodeNmae": "x"}));
    let response = api.request(&format!("POST {PODS}")).body(sent.to_string()).send().unwrap();
    let warnings: Vec<_> = response.headers().get_all("warning").iter().map(|value| value.to_str().unwrap()).collect();
    let only_stored = r#"299 - "spec.resourceClaims: is only stored: the local plane does not act on it""#;
    assert_eq!(warnings, [r#"299 - "unknown field \"spec.nodeNmae\"""#, only_stored]);
}
