//! The default roles against the lab's, and stock kubectl's access commands against the plane.

use std::collections::BTreeSet;

use serde_json::Value;

use super::differential::Pair;
use crate::support::Sandbox;

const RBAC: &str = "/apis/rbac.authorization.k8s.io/v1";

/// Each single right of a role, however its rules are grouped.
fn rights(role: &Value) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for rule in role["rules"].as_array().into_iter().flatten().filter(|rule| rule["apiGroups"][0] != "metrics.k8s.io") {
        let lists = ["verbs", "apiGroups", "resources", "resourceNames", "nonResourceURLs"];
        all.extend(lists.iter().fold(vec![String::new()], |so_far, list| {
            let items = rule[list].as_array().cloned().unwrap_or_else(|| vec![Value::Null]);
            so_far.iter().flat_map(|start| items.iter().map(move |item| format!("{start} {item}"))).collect()
        }));
    }
    all
}

#[test]
#[ignore = "needs the labs"]
fn the_default_roles_and_bindings_grant_what_the_real_ones_do() {
    let (pair, mut compared) = (Pair::new(), 0);
    for plural in ["clusterroles", "clusterrolebindings", "roles", "rolebindings"] {
        let [ours, real] = [&pair.ours, &pair.real].map(|api| api.get(&format!("{RBAC}/{plural}"))["items"].take());
        for ours in ours.as_array().unwrap().iter().filter(|role| role["metadata"]["name"] != "cairn:metrics-reader") {
            let name = &ours["metadata"]["name"];
            let same =
                |real: &&Value| ["name", "namespace"].iter().all(|key| real["metadata"][key] == ours["metadata"][key]);
            let real = real.as_array().unwrap().iter().find(same).unwrap_or_else(|| panic!("{name} is not upstream's"));
            let differing: Vec<_> = rights(ours).symmetric_difference(&rights(real)).cloned().collect();
            assert!(differing.is_empty(), "{name}: {differing:#?}");
            for part in ["/roleRef", "/aggregationRule", "/metadata/labels", "/metadata/annotations"] {
                assert_eq!(ours.pointer(part), real.pointer(part), "{name}{part}");
            }
            assert_eq!(ours["subjects"], real["subjects"], "{name}");
            compared += 1;
        }
    }
    assert!(compared >= 35, "{compared}");
}

#[test]
#[ignore = "needs the labs"]
fn kubectl_manages_and_asks_about_access_on_the_plane() {
    let mut sandbox = Sandbox::with_plane();
    sandbox.use_stock_clients();
    let script = r#"
        set -x
        refused() { if "$@" 2>said; then return 1; fi; }
        kubectl auth whoami | grep system:masters
        kubectl auth whoami --as ann --as-group team --as-uid 7 -o json |
            jq -e '.status.userInfo == {username: "ann", uid: "7", groups: ["team", "system:authenticated"]}'
        kubectl create serviceaccount robot
        kubectl create role lister --verb get,list --resource pods,deployments.apps
        kubectl create rolebinding listers --role lister --user ann --serviceaccount default:robot
        kubectl create clusterrole prober --verb get --non-resource-url '/logs/*'
        kubectl create clusterrolebinding probers --clusterrole prober --group team
        kubectl get rolebindings -o wide | grep 'Role/lister.*ann.*default/robot'
        kubectl describe clusterrole view | grep 'deployments.apps .*get list watch'

        kubectl auth can-i list deployments --as ann
        kubectl auth can-i get /logs/a --as bob --as-group team
        refused kubectl auth can-i delete pods --as ann
        kubectl auth can-i --list --as ann | grep '^deployments.apps .*get list'
        refused kubectl get secrets --as ann; grep 'User "ann" cannot list resource "secrets"' said
        kubectl get role lister -o json | jq '.rules[0].verbs += ["watch"]' | kubectl auth reconcile -f -
        kubectl auth can-i watch pods --as ann

        grep -v client- "$KUBECONFIG" >no-certificate.yaml
        holder() { kubectl --kubeconfig no-certificate.yaml --token "$token" "$@"; }
        token=$(kubectl create token robot --duration 20m)
        holder auth whoami | grep system:serviceaccount:default:robot
        holder get pods
        refused holder get services; grep Forbidden said
        cairn local clock advance 21m
        refused holder get pods; grep 'must be logged in' said

        openstack project create shop; openstack user create --password pw ann
        openstack role add --user ann --project shop member
        token=$(openstack --os-username ann --os-password pw --os-project-name shop token issue -f value -c id)
        holder -n shop create configmap mine
        holder -n shop auth can-i --list | grep '^secrets '
        refused holder create configmap mine; grep forbidden said"#;
    sandbox.bash(script).ok();
}
