use super::*;

const SERVICES: &str = "/api/v1/namespaces/default/services";
const ENDPOINTS: &str = "/api/v1/namespaces/default/endpoints";
const SLICES: &str = "/apis/discovery.k8s.io/v1/namespaces/default/endpointslices";

fn service(name: &str, mut spec: Value) -> Value {
    spec["ports"] = json!([{"port": 80, "targetPort": 8080}]);
    json!({"metadata": {"name": name}, "spec": spec})
}

fn sizes(slices: &Objects) -> Vec<usize> {
    let mut sizes: Vec<_> = slices.values().map(|slice| slice["endpoints"].as_array().map_or(0, Vec::len)).collect();
    sizes.sort();
    sizes
}

#[test]
fn a_service_lists_its_pods_as_they_come_and_go() {
    let (_sandbox, api) = plane();
    create(&api, SERVICES, service("web", json!({"selector": {"app": "web"}})));
    api.until(SLICES, |slices| sizes(slices) == [0]);
    create(&api, &apps("replicasets"), workload("web", json!({"replicas": 3})));
    api.until(SLICES, |slices| sizes(slices) == [3]);
    patch(&api, &apps("replicasets"), "web", json!({"spec": {"replicas": 1}}));
    api.until(SLICES, |slices| sizes(slices) == [1]);
    let address = running(&api, 1).into_values().next().unwrap()["status"]["podIP"].take();
    let is_alone = |it: &Value| it["subsets"][0]["addresses"].as_array().is_some_and(|all| all.len() == 1);
    let subset = api.until_one(ENDPOINTS, "web", is_alone)["subsets"][0].take();
    assert_eq!(json!([subset["addresses"][0]["ip"], subset["ports"][0]["port"]]), json!([address, 8080]));

    delete(&api, SERVICES, "web");
    api.until(ENDPOINTS, Objects::is_empty);
    api.until(SLICES, Objects::is_empty);
}

#[test]
fn endpoints_written_by_hand_are_mirrored_in_slices_of_a_hundred() {
    let (_sandbox, api) = plane();
    let listing = |last: u8| {
        let addresses: Vec<_> = (1..=last).map(|host| json!({"ip": format!("192.0.2.{host}")})).collect();
        json!({"metadata": {"name": "db"}, "subsets": [{"addresses": addresses, "ports": [{"port": 5432}]}]})
    };
    create(&api, ENDPOINTS, listing(102));
    create(&api, SERVICES, service("db", json!({})));
    api.until(SLICES, |slices| sizes(slices) == [2, 100]);
    patch(&api, ENDPOINTS, "db", listing(1));
    let slices = api.until(SLICES, |slices| sizes(slices) == [1]);
    assert_eq!(slices.values().next().unwrap()["endpoints"][0]["addresses"], json!(["192.0.2.1"]));
}

#[test]
fn each_load_balancer_gets_an_address_of_its_own() {
    let (_sandbox, api) = plane();
    create(&api, SERVICES, service("a", json!({"type": "LoadBalancer", "loadBalancerClass": "example.com/other"})));
    create(&api, SERVICES, service("b", json!({"type": "LoadBalancer", "loadBalancerIP": "192.0.2.1"})));
    let address = |service: &Value| service["status"]["loadBalancer"]["ingress"][0]["ip"].clone();
    api.until_one(SERVICES, "b", |service| address(service) == "192.0.2.1");
    create(&api, SERVICES, service("c", json!({"type": "LoadBalancer"})));
    api.until_one(SERVICES, "c", |service| address(service) == "192.0.2.2");
    assert_eq!(address(&api.get(&format!("{SERVICES}/a"))), Value::Null);
    patch(&api, SERVICES, "c", json!({"spec": {"type": "NodePort"}}));
    api.until_one(SERVICES, "c", |service| address(service).is_null());
}
