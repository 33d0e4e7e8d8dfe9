//! What a debugging container may do: kubectl's profiles.

use serde_json::{Value, json};

use crate::model::kube::edit::Edit;

const HOST_ROOT: &str = "host-root";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Profile {
    /// Nothing extra in a pod; on a node, its namespaces and its files
    Legacy,
    /// As legacy, and in a pod it may trace processes
    General,
    /// Within Pod Security's baseline level
    Baseline,
    /// Within its restricted level
    Restricted,
    /// May change and capture the network
    Netadmin,
    /// Privileged
    Sysadmin,
}

impl Profile {
    pub(super) fn grant(self, container: &mut Value, on_node: bool) {
        let add = |container: &mut Value, capabilities: &[&str]| {
            let listed = &mut container["securityContext"]["capabilities"];
            listed.default_to("add", json!([]));
            capabilities.iter().for_each(|name| listed.append("add", *name));
        };
        match self {
            Self::General if !on_node => add(container, &["SYS_PTRACE"]),
            Self::Legacy | Self::General => {}
            Self::Baseline => container.set("securityContext", Value::Null),
            Self::Restricted => container.set(
                "securityContext",
                json!({"runAsNonRoot": true, "allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]},
                    "seccompProfile": {"type": "RuntimeDefault"}}),
            ),
            Self::Netadmin => add(container, &["NET_ADMIN", "NET_RAW"]),
            Self::Sysadmin => container["securityContext"]["privileged"] = true.into(),
        }
    }

    /// Opens the node to a pod and its container.
    pub(super) fn open_node(self, spec: &mut Value, container: &mut Value) {
        if !matches!(self, Self::Baseline | Self::Restricted) {
            ["hostNetwork", "hostPID", "hostIPC"].into_iter().for_each(|namespace| spec.set(namespace, true));
        }
        if matches!(self, Self::Legacy | Self::General | Self::Sysadmin) {
            spec.append("volumes", json!({"name": HOST_ROOT, "hostPath": {"path": "/"}}));
            container.append("volumeMounts", json!({"name": HOST_ROOT, "mountPath": "/host"}));
        }
    }
}
