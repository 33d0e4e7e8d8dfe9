//! Stock clients under the plane's faults and restores.

use crate::image::until;
use crate::support::Sandbox;

#[test]
#[ignore = "needs the labs"]
fn kubectl_rides_out_503s_and_lists_again_after_a_restore() {
    let mut sandbox = Sandbox::with_plane();
    sandbox.use_stock_clients();
    let statuses = |verb: &str| {
        let query = format!("local requests --verb {verb} --resource configmaps --jq .[].status");
        sandbox.cairn(&query).ok().replace('\n', " ")
    };
    sandbox.cairn("local fault add --verb create --resource configmaps --status 503 --retry-after 0 --times 2").ok();
    sandbox.tool("kubectl", "create configmap a --from-literal=text=early").ok();
    assert_eq!(statuses("create"), "503 503 201 ");

    sandbox.cairn("local snapshot save early").ok();
    sandbox.tool("kubectl", r#"patch configmap a -p {"data":{"text":"late"}}"#).ok();
    let sandbox = &sandbox;
    std::thread::scope(|threads| {
        let waits = ["kubectl", "cairn"].map(|client| {
            threads
                .spawn(move || sandbox.tool(client, "wait configmap/a --for=jsonpath={.data.text}=early --timeout=2m"))
        });
        until("both are watching", || statuses("watch").len() >= "200 200 ".len());
        sandbox.cairn("local snapshot restore early").ok();
        waits.into_iter().for_each(|wait| drop(wait.join().unwrap().ok()));
    });
}
