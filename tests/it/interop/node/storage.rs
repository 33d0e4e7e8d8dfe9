//! Real containers on CSI volumes, the built-in driver's and another's.

use serde_json::{Value, json};

use super::{Node, Runtime};
use crate::cluster::controllers::claim;
use crate::interop::csi::{Driver, add_class};
use crate::support::kube_api::Objects;

const CLAIMS: [(&str, &str); 2] = [("folder", "standard"), ("disk", "disks")];

fn with_claims(node: &Node, script: &str, read_only: bool) -> Value {
    let mounts = CLAIMS.map(|(name, _)| json!({"name": name, "mountPath": format!("/claims/{name}")}));
    let mut spec = node.spec(&format!("cd /claims; {script}"), json!({"volumeMounts": mounts}));
    let volume = |name| json!({"name": name, "persistentVolumeClaim": {"claimName": name, "readOnly": read_only}});
    spec["volumes"] = json!(CLAIMS.map(|(name, _)| volume(name)));
    spec
}

#[test]
#[ignore = "needs root, grpcio and the containerd lab"]
fn data_outlives_the_pod_and_the_plane_and_goes_with_the_claim() {
    for runtime in [Runtime::Cri, Runtime::Oci] {
        let driver = Driver::start();
        let mut node = Node::prepare(runtime);
        node.up(&driver.flag());
        node.upload_busybox();
        add_class(&node.api(), "disks", json!({}));
        for (name, class) in CLAIMS {
            let claim = claim(name, "1Gi", json!({"storageClassName": class}));
            node.api().ok("POST /api/v1/namespaces/default/persistentvolumeclaims", claim);
        }
        node.finish("writer", with_claims(&node, "echo one >folder/file; echo two >disk/file", false));
        node.down();

        node.up(&driver.flag());
        node.cairn("delete pod writer").ok();
        let (_, log) =
            node.finish("reader", with_claims(&node, "cat */file; rm */file 2>&1 | grep -c Read-only", true));
        assert_eq!(log, "two\none\n2\n");
        let files = format!("find cairn/state/plane/volumes {:?} -type f | wc -l", driver.home.path("disks"));
        assert_eq!(node.bash(&files).ok(), "2\n");
        node.cairn("delete pod/reader pvc/folder pvc/disk").ok();
        node.api().until("/api/v1/persistentvolumes", Objects::is_empty);
        assert_eq!(node.bash(&files).ok(), "0\n");
        node.down();
    }
}
