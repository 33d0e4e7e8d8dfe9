use serde_json::json;

use super::with_proxy;

#[test]
fn a_container_is_added_with_its_profile_and_custom_fields() {
    let sandbox = with_proxy("");
    sandbox.write("more.yaml", "env: [{name: B, value: '2'}]\nworkingDir: /tmp");
    let flags = "--image=busybox -c tools --target=proxy --profile=netadmin --env=A=1 --custom=more.yaml";
    sandbox.cairn(&format!("debug proxy {flags} -it --attach=false -- sh -l")).ok();
    let mut added = sandbox.cairn("get pod proxy --jq .spec.ephemeralContainers[0]").json();
    added["env"].as_array_mut().unwrap().sort_by_key(|variable| variable["name"].to_string());
    let expected = json!({"name": "tools", "image": "busybox", "command": ["sh", "-l"], "targetContainerName": "proxy",
        "stdin": true, "tty": true, "workingDir": "/tmp", "env": [{"name": "A", "value": "1"}, {"name": "B", "value": "2"}],
        "securityContext": {"capabilities": {"add": ["NET_ADMIN", "NET_RAW"]}}});
    expected.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&added[field], value, "{field}"));

    assert!(sandbox.cairn("debug proxy --image=a").stderr.starts_with("Defaulting debug container name to debugger-"));
    assert_eq!(sandbox.cairn("get pod proxy --jq .spec.ephemeralContainers|length").ok(), "2\n");
    sandbox.cairn("debug proxy --image=a --target=other").fails("container other is not valid");
    sandbox.write("more.yaml", "image: other");
    sandbox.cairn("debug proxy --image=a --custom=more.yaml").fails("not a partial container");
}

#[test]
fn a_copy_leaves_the_pod_alone_unless_it_replaces_it() {
    let sandbox = with_proxy("");
    sandbox.cairn("debug proxy --copy-to=one -c proxy -- sh").ok();
    let shape = "[.metadata.labels,.spec.shareProcessNamespace,(.spec.containers[]|.image,.command)]";
    assert_eq!(sandbox.cairn(&format!("get pod one --jq {shape}")).json(), json!([null, null, "nginx", ["sh"]]));
    sandbox.cairn("debug proxy --copy-to=two --set-image=other=a").fails("container other is not valid");
    sandbox
        .cairn("debug proxy --copy-to=two --set-image=*=new --image=a --keep-labels --profile=general --replace")
        .ok();
    let two = sandbox.cairn(&format!("get pod two --jq {shape}")).json();
    assert_eq!(two, json!([{"run": "proxy"}, true, "new", null, "a", null]));
    sandbox.cairn("get pod proxy").fails("not found");
}

#[test]
fn a_node_gets_a_pod_that_sees_it() {
    let sandbox = with_proxy("");
    let said = sandbox.cairn("debug node/local --image=busybox").ok();
    assert!(said.starts_with("Creating debugging pod node-debugger-local-"), "{said}");
    let spec = sandbox.cairn(&format!("get pod {} --jq .spec", said.split(' ').nth(3).unwrap())).json();
    assert!(spec["hostPID"] == true && spec["nodeName"] == "local" && spec["volumes"][0]["hostPath"]["path"] == "/");
    sandbox.cairn("debug service/kubernetes --image=a").misuse("name a pod or a node");
}
