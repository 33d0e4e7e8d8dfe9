//! Pod Security admission. The wording of each check is compared with the real server's in `interop`.

use serde_json::{Value, json};

use crate::cluster::{PODS, create, plane, pod};
use crate::image::member;
use crate::support::kube_api::KubeApi;

fn warnings(api: &KubeApi, line: &str, body: Value) -> Vec<String> {
    let response = api.request(line).body(body.to_string()).send().unwrap().error_for_status().unwrap();
    response.headers().get_all("warning").iter().map(|text| text.to_str().unwrap().to_owned()).collect()
}

fn enforce(api: &KubeApi, level: &str) -> Vec<String> {
    let labels = json!({"metadata": {"labels": {"pod-security.kubernetes.io/enforce": level}}});
    warnings(api, "MERGE /api/v1/namespaces/default", labels)
}

#[test]
fn each_level_admits_its_own_pods() {
    let (_sandbox, api) = plane();
    let context = json!({"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}, "runAsNonRoot": true,
        "seccompProfile": {"type": "RuntimeDefault"}});
    let hardened = json!({"containers": [{"name": "app", "image": "app:1", "securityContext": context}]});
    let specs = [json!({"hostNetwork": true}), json!({}), hardened];
    for (level, expected) in [("privileged", [201; 3]), ("baseline", [403, 201, 201]), ("restricted", [403, 403, 201])]
    {
        enforce(&api, level);
        let codes = specs.clone().map(|spec| api.send(&format!("POST {PODS}?dryRun=All"), &pod("a", spec)).0);
        assert_eq!(codes, expected, "{level}");
    }
}

#[test]
fn what_is_there_already_and_what_will_make_pods_is_warned_of() {
    let (_sandbox, api) = plane();
    for name in ["a", "b"] {
        create(&api, PODS, pod(name, json!({"hostPID": true})));
    }
    let said = enforce(&api, "baseline");
    assert!(said.len() == 2 && said[1].contains("a (and 1 other pod): host namespaces"), "{said:?}");

    enforce(&api, "restricted");
    let template = json!({"metadata": {"labels": {"a": "b"}}, "spec": pod("", json!({}))["spec"]});
    let set =
        json!({"metadata": {"name": "web"}, "spec": {"selector": {"matchLabels": {"a": "b"}}, "template": template}});
    let sets = "/apis/apps/v1/namespaces/default/replicasets";
    let said = warnings(&api, &format!("POST {sets}"), set);
    assert!(said[0].contains("would violate PodSecurity") && said[0].contains("Localhost"), "{said:?}");
    api.until_one(sets, "web", |set| set["status"]["conditions"].to_string().contains("violates PodSecurity"));
}

#[test]
fn only_a_cluster_admin_lifts_a_projects_level() {
    let (sandbox, admin) = plane();
    let token = member(&sandbox, "ann").cairn("token issue -f value -c id").ok();
    admin.until_one("/api/v1/namespaces", "ann", |_| true);
    sandbox.cairn("create rolebinding owner -n ann --clusterrole cluster-admin --user ann").ok();
    let ann = KubeApi::bearer(&sandbox, Some(token.trim()));
    let label = |api: &KubeApi, path: &str, level: &str| {
        let labels = json!({"metadata": {"labels": {"pod-security.kubernetes.io/enforce": level}}});
        api.send(&format!("MERGE /api/v1/namespaces/{path}"), &labels)
    };
    assert_eq!(label(&ann, "ann", "restricted").0, 200);
    for path in ["ann", "ann/status"] {
        let (code, status) = label(&ann, path, "privileged");
        assert!(code == 403 && status["message"].as_str().unwrap().contains("only a cluster-admin"), "{status}");
    }
    assert_eq!([label(&admin, "ann", "privileged").0, label(&ann, "ann", "privileged").0], [200, 200]);
}
