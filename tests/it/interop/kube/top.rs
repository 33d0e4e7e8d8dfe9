//! `top` beside kubectl's, on the plane's metrics.

use crate::cluster::metrics::busy_plane;

#[test]
#[ignore = "needs the labs"]
fn top_prints_what_kubectl_prints() {
    let (mut sandbox, _api) = busy_plane();
    sandbox.use_stock_clients();
    sandbox.write("idle.json", r#"{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "idle"}}"#);
    sandbox.cairn("create -f idle.json").ok();
    sandbox.cairn("run a-pod-with-a-long-name -n kube-public --image app:1").ok();
    sandbox.cairn("local settle").ok();
    let mut differences = String::new();
    for (line, works) in [
        ("node", true),
        ("no local --no-headers", true),
        ("nodes --show-capacity --sort-by=memory --use-protocol-buffers=false", true),
        ("node --show-swap", true),
        ("node -l kubernetes.io/os=linux", true),
        ("node -l no=where", false),
        ("node idle", false),
        ("pod", true),
        ("pod web --containers", true),
        ("pods -A", true),
        ("po -A --sort-by=cpu --sum", true),
        ("pod -A --containers --sort-by=memory --sum", true),
        ("pod --containers --sort-by=cpu --no-headers", true),
        ("pod --sum --no-headers", true),
        ("pod --show-swap", true),
        ("pod --show-swap --containers", true),
        ("pod -l app=web", true),
        ("pod --field-selector metadata.name=db", true),
        ("pod -n kube-system", true),
        ("pod -A -l no=where", true),
        ("pod --field-selector metadata.name=stuck", false),
        ("pod absent", false),
    ] {
        let [theirs, ours] = ["kubectl", "cairn"].map(|client| sandbox.tool(client, &format!("top {line}")));
        assert_eq!(theirs.code == Some(0), works, "{line}: {theirs:?}");
        if (ours.code, &ours.stdout) != (theirs.code, &theirs.stdout) || (works && ours.stderr != theirs.stderr) {
            differences += &format!("top {line}\n{theirs:?}\n{ours:?}\n");
        }
    }
    assert!(differences.is_empty(), "{differences}");
}
