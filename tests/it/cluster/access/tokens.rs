//! The tokens of service accounts.

use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use serde_json::{Value, json};

use super::{RBAC, binding, code, user_info};
use crate::cluster::{PODS, create, is_running, plane, pod};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const ACCOUNTS: &str = "/api/v1/namespaces/default/serviceaccounts";
const SECRETS: &str = "/api/v1/namespaces/default/secrets";

fn add_robot(admin: &KubeApi) {
    create(admin, ACCOUNTS, json!({"metadata": {"name": "robot"}}));
}

fn issue(admin: &KubeApi, spec: Value) -> String {
    let answer = create(admin, &format!("{ACCOUNTS}/robot/token"), json!({"spec": spec}));
    answer["status"]["token"].as_str().unwrap().to_owned()
}

fn works(sandbox: &Sandbox, token: &str) -> bool {
    match code(&KubeApi::bearer(sandbox, Some(token)), "/api") {
        200 => true,
        401 => false,
        other => panic!("{other}"),
    }
}

#[test]
fn a_token_has_its_accounts_rights_outlives_a_restart_and_expires_on_the_planes_clock() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let admin = KubeApi::admin(&sandbox);
    add_robot(&admin);
    let [short, long] = [json!({"expirationSeconds": 1800}), json!({})].map(|spec| issue(&admin, spec));
    let robot = KubeApi::bearer(&sandbox, Some(&long));
    assert_eq!(code(&robot, PODS), 403);
    create(&admin, &format!("{RBAC}/namespaces/default/rolebindings"), binding("a", "view", "ServiceAccount", "robot"));
    assert_eq!([code(&robot, PODS), code(&robot, SECRETS)], [200, 403]);

    sandbox.cairn("local down").ok();
    sandbox.up("");
    assert!(works(&sandbox, &short));
    sandbox.cairn("local clock advance 31m").ok();
    assert_eq!([works(&sandbox, &short), works(&sandbox, &long)], [false, true]);

    let admin = KubeApi::admin(&sandbox);
    admin.ok(&format!("DELETE {ACCOUNTS}/robot"), Value::Null);
    add_robot(&admin);
    assert!(!works(&sandbox, &long), "an account of the same name is another account");
}

#[test]
fn a_bound_token_names_its_object_and_dies_with_it() {
    let (sandbox, admin) = plane();
    add_robot(&admin);
    create(&admin, SECRETS, json!({"metadata": {"name": "anchor"}}));
    create(&admin, PODS, pod("anchor", json!({"serviceAccountName": "robot"})));
    let running = admin.until_one(PODS, "anchor", is_running);
    for (kind, collection) in [("Pod", PODS), ("Secret", SECRETS)] {
        let token = issue(&admin, json!({"boundObjectRef": {"apiVersion": "v1", "kind": kind, "name": "anchor"}}));
        let extra = &user_info(&KubeApi::bearer(&sandbox, Some(&token)))["extra"];
        let node = &extra["authentication.kubernetes.io/node-name"][0];
        assert_eq!(node, if kind == "Pod" { &running["spec"]["nodeName"] } else { &Value::Null });
        admin.ok(&format!("DELETE {collection}/anchor?gracePeriodSeconds=0"), Value::Null);
        assert!(!works(&sandbox, &token), "{kind}");
    }
}

#[test]
fn a_token_for_another_audience_is_good_only_there_and_the_published_key_verifies_it() {
    let (sandbox, admin) = plane();
    add_robot(&admin);
    let token = issue(&admin, json!({"audiences": ["vault"]}));
    assert!(!works(&sandbox, &token));
    let review = |audiences: Value| {
        let question = json!({"spec": {"token": token, "audiences": audiences}});
        admin.ok("POST /apis/authentication.k8s.io/v1/tokenreviews", question)["status"].take()
    };
    assert_eq!(review(json!(["other", "vault"]))["audiences"], json!(["vault"]));
    assert!(review(json!([]))["error"].as_str().unwrap().contains(r#"token audiences ["vault"] is invalid"#));

    let decode = |text: &str| URL_SAFE_NO_PAD.decode(text).unwrap();
    let key = &admin.get("/openid/v1/jwks")["keys"][0];
    let point = [vec![4], decode(key["x"].as_str().unwrap()), decode(key["y"].as_str().unwrap())].concat();
    let (signed, signature) = token.rsplit_once('.').unwrap();
    UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, point).verify(signed.as_bytes(), &decode(signature)).unwrap();

    // Claims that would be good, under no signature or another token's.
    let good = issue(&admin, json!({}));
    let (unsigned, _) = good.rsplit_once('.').unwrap();
    assert!(works(&sandbox, &good));
    for bad in [format!("{unsigned}.{signature}"), format!("{unsigned}."), "..".to_owned()] {
        assert!(!works(&sandbox, &bad), "{bad}");
    }
}

#[test]
fn a_secret_is_given_a_token_that_lasts_as_long_as_the_secret() {
    let (sandbox, admin) = plane();
    add_robot(&admin);
    let [first, second] = ["first", "second"].map(|name| {
        let metadata = json!({"name": name, "annotations": {"kubernetes.io/service-account.name": "robot"}});
        create(&admin, SECRETS, json!({"metadata": metadata, "type": "kubernetes.io/service-account-token"}));
        let data = admin.until_one(SECRETS, name, |secret| secret["data"]["token"].is_string())["data"].take();
        let [token, authority, namespace] = ["token", "ca.crt", "namespace"]
            .map(|key| String::from_utf8(STANDARD.decode(data[key].as_str().unwrap()).unwrap()).unwrap());
        assert!(authority.starts_with("-----BEGIN CERTIFICATE") && namespace == "default");
        token
    });
    sandbox.cairn("local clock advance 9000h").ok();
    assert_eq!(user_info(&KubeApi::bearer(&sandbox, Some(&first)))["username"], "system:serviceaccount:default:robot");
    admin.ok(&format!("DELETE {SECRETS}/first"), Value::Null);
    assert_eq!([works(&sandbox, &first), works(&sandbox, &second)], [false, true]);
    admin.ok(&format!("DELETE {ACCOUNTS}/robot"), Value::Null);
    assert!(!works(&sandbox, &second));
    admin.until(SECRETS, |left| left.is_empty());
}
