//! What scripts rely on: protection, output formats, manifests, plugins and completion.

mod apply;
pub mod cloud;
mod completion;
mod examples;
mod get;
mod output;
mod plugins;
mod protect;
mod requests;

use std::os::unix::fs::PermissionsExt;

use crate::support::Sandbox;

impl Sandbox {
    /// Puts a bash script on `PATH`.
    fn install(&mut self, name: &str, script: &str) {
        let path = self.write(&format!("bin/{name}"), format!("#!/bin/bash\n{script}"));
        std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
        self.set("PATH", format!("{}:{}", self.path("bin").display(), self.env["PATH"]));
    }
}

/// A plane with the ConfigMaps `a` and `b`, which have the label `app=x`.
fn with_maps() -> Sandbox {
    let sandbox = Sandbox::with_plane();
    for name in ["a", "b"] {
        let metadata = format!("{{name: {name}, labels: {{app: x}}}}");
        sandbox.write(
            &format!("maps/{name}.yaml"),
            format!("{{apiVersion: v1, kind: ConfigMap, metadata: {metadata}, data: {{k: dGV4dA==}}}}"),
        );
    }
    sandbox.cairn("apply -f maps").ok();
    sandbox
}
