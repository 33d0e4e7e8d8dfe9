//! The values that the API server fills into a pod or a pod template.

use k8s_openapi::api::core::v1::PodSpec;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{DEFAULT_SCHEDULER, resources};
use crate::model::kube::edit::Edit;

pub(crate) const CONTAINER_LISTS: [&str; 2] = ["initContainers", "containers"];
const FILE_MODE: u32 = 0o644;

/// For the spec of a template, or of a pod.
pub(crate) fn template_spec(spec: &mut Value) {
    spec.default_to("dnsPolicy", "ClusterFirst");
    spec.default_to("restartPolicy", "Always");
    spec.default_to("securityContext", json!({}));
    spec.default_to("terminationGracePeriodSeconds", 30);
    spec.default_to("schedulerName", DEFAULT_SCHEDULER);
    // The old name of the field still mirrors the new.
    spec.default_to("serviceAccountName", spec["serviceAccount"].clone());
    spec.set("serviceAccount", spec["serviceAccountName"].clone());
    for list in CONTAINER_LISTS {
        spec.items_mut(list).iter_mut().for_each(container);
    }
    spec.items_mut("ephemeralContainers").iter_mut().for_each(container);
    spec.items_mut("volumes").iter_mut().for_each(volume);
}

/// For the spec of a pod, which gets more than a template's.
pub(crate) fn pod_spec(spec: &mut Value) {
    template_spec(spec);
    spec.default_to("enableServiceLinks", true);
    let on_host_network = spec["hostNetwork"] == true;
    for list in CONTAINER_LISTS {
        for container in spec.items_mut(list) {
            let limits = container["resources"].get("limits").and_then(Value::as_object).cloned();
            for (name, limit) in limits.unwrap_or_default() {
                container["resources"]["requests"].default_to(&name, limit);
            }
            for port in container.items_mut("ports").iter_mut().filter(|_| on_host_network) {
                port.default_to("hostPort", port["containerPort"].clone());
            }
        }
    }
    if spec["terminationGracePeriodSeconds"].as_i64().is_some_and(i64::is_negative) {
        spec.set("terminationGracePeriodSeconds", 1);
    }
    pod_requests(spec);
}

/// A pod with limits of its own requests what its containers do, or else its limits.
fn pod_requests(spec: &mut Value) {
    let Some(limits) = spec.get("resources").and_then(|resources| resources.get("limits")).cloned() else { return };
    let containers = PodSpec { resources: None, overhead: None, ..PodSpec::deserialize(&*spec).unwrap_or_default() };
    let requested = resources::requests(&containers, &[]);
    for name in ["cpu", "memory"] {
        let sum = resources::quantity(name, requested.get(name)).filter(|_| requested.get(name) > 0);
        spec["resources"]["requests"].default_to(name, sum.map_or(limits[name].clone(), |sum| sum.to_string().into()));
    }
}

fn container(container: &mut Value) {
    container.default_to("resources", json!({}));
    container.default_to("terminationMessagePath", "/dev/termination-log");
    container.default_to("terminationMessagePolicy", "File");
    container.default_to("imagePullPolicy", pull_policy(container.text("image")));
    for port in container.items_mut("ports") {
        port.default_to("protocol", "TCP");
    }
    for variable in container.items_mut("env") {
        within(variable, "/valueFrom", field_source);
    }
    for probe in ["/livenessProbe", "/readinessProbe", "/startupProbe"] {
        within(container, probe, |probe| {
            for (name, value) in
                [("timeoutSeconds", 1), ("periodSeconds", 10), ("successThreshold", 1), ("failureThreshold", 3)]
            {
                probe.default_to(name, value);
            }
            handler(probe);
        });
    }
    within(container, "/lifecycle/postStart", handler);
    within(container, "/lifecycle/preStop", handler);
}

fn pull_policy(image: &str) -> &'static str {
    let (name, has_digest) = image.split_once('@').map_or((image, false), |(name, _)| (name, true));
    match name.rsplit('/').next().and_then(|last| last.split_once(':')) {
        Some((_, "latest")) => "Always",
        None if !has_digest && !image.is_empty() => "Always",
        _ => "IfNotPresent",
    }
}

fn handler(handler: &mut Value) {
    within(handler, "/httpGet", |get| {
        get.default_to("path", "/");
        get.default_to("scheme", "HTTP");
    });
    within(handler, "/grpc", |grpc| grpc.default_to("service", ""));
}

fn field_source(source: &mut Value) {
    within(source, "/fieldRef", |field| field.default_to("apiVersion", "v1"));
    within(source, "/resourceFieldRef", |field| field.default_to("divisor", "0"));
}

fn downward_api(source: &mut Value) {
    source.items_mut("items").iter_mut().for_each(field_source);
}

fn volume(volume: &mut Value) {
    if volume.as_object().is_some_and(|members| members.keys().all(|key| key == "name")) {
        volume.set("emptyDir", json!({}));
    }
    for source in ["/secret", "/configMap", "/downwardAPI", "/projected"] {
        within(volume, source, |source| source.default_to("defaultMode", FILE_MODE));
    }
    volume_source(volume);
    within(volume, "/downwardAPI", downward_api);
    within(volume, "/ephemeral/volumeClaimTemplate", |claim| {
        claim.default_to("metadata", json!({}));
        claim_spec(&mut claim["spec"]);
    });
    within(volume, "/projected", |projected| {
        for source in projected.items_mut("sources") {
            within(source, "/downwardAPI", downward_api);
            within(source, "/serviceAccountToken", |token| token.default_to("expirationSeconds", 3600));
        }
    });
}

pub(crate) fn claim_spec(spec: &mut Value) {
    spec.default_to("volumeMode", "Filesystem");
    spec.default_to("resources", json!({}));
}

/// For the sources that a pod's volume and a PersistentVolume both can have.
pub(crate) fn volume_source(volume: &mut Value) {
    let texts = [
        ("/hostPath", "type", ""),
        ("/iscsi", "iscsiInterface", "default"),
        ("/rbd", "pool", "rbd"),
        ("/rbd", "user", "admin"),
        ("/rbd", "keyring", "/etc/ceph/keyring"),
        ("/azureDisk", "cachingMode", "ReadWrite"),
        ("/azureDisk", "kind", "Shared"),
        ("/azureDisk", "fsType", "ext4"),
        ("/scaleIO", "storageMode", "ThinProvisioned"),
        ("/scaleIO", "fsType", "xfs"),
    ];
    for (source, field, text) in texts {
        within(volume, source, |source| source.default_to(field, text));
    }
    within(volume, "/azureDisk", |disk| disk.default_to("readOnly", false));
}

fn within(value: &mut Value, pointer: &str, edit: impl FnOnce(&mut Value)) {
    if let Some(inner) = pointer.split('/').skip(1).try_fold(value, |value, key| value.get_mut(key)) {
        edit(inner);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_moving_tag_is_always_pulled() {
        for image in ["nginx", "nginx:latest", "host:5000/nginx"] {
            assert_eq!(pull_policy(image), "Always", "{image}");
        }
        for image in ["nginx:1", "host:5000/nginx:1", "nginx@sha256:ab"] {
            assert_eq!(pull_policy(image), "IfNotPresent", "{image}");
        }
    }
}
