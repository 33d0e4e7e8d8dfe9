//! Security contexts, and what they and the pod's operating system rule out.

use std::collections::HashSet;

use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;
use crate::plane::apiserver::registry::kinds::common;

const IDS: &[&str] = &["runAsUser", "runAsGroup", "fsGroup"];
const LINUX_ONLY: &[&str] = &[
    "appArmorProfile",
    "seLinuxOptions",
    "seccompProfile",
    "fsGroup",
    "fsGroupChangePolicy",
    "sysctls",
    "runAsUser",
    "runAsGroup",
    "supplementalGroups",
    "supplementalGroupsPolicy",
    "seLinuxChangePolicy",
    "capabilities",
    "readOnlyRootFilesystem",
    "privileged",
    "allowPrivilegeEscalation",
    "procMount",
];

pub(super) fn validate_for_pod(spec: Field) {
    let context = spec.at("securityContext");
    validate_shared(context, spec);
    context.each("supplementalGroups").for_each(|group| group.between(0, common::LARGEST_INT32));
    context.at("fsGroupChangePolicy").one_of(&["Always", "OnRootMismatch"]);
    context.at("supplementalGroupsPolicy").one_of(&["Merge", "Strict"]);
    context.at("seLinuxChangePolicy").one_of(&["Recursive"]);
    let mut seen = HashSet::new();
    for sysctl in context.each("sysctls") {
        let name = sysctl.at("name");
        name.require(sysctl_name);
        name.unique(&mut seen);
        let networked = name.text().starts_with("net.") || name.text().starts_with("net/");
        name.invalid_if(networked && spec.is_true("hostNetwork"), "may not be specified when 'hostNetwork' is true");
    }
    if spec.is_true("shareProcessNamespace") && spec.is_true("hostPID") {
        spec.at("shareProcessNamespace")
            .shown_as(context.at("shareProcessNamespace"))
            .invalid("ShareProcessNamespace and HostPID cannot both be enabled");
    }
    if spec.value["hostUsers"] == false {
        for (field, shown) in [("hostNetwork", "hostNetwork"), ("hostPID", "HostPID"), ("hostIPC", "HostIPC")] {
            spec.at(shown).forbidden_if(spec.is_true(field), "when `hostUsers` is false");
        }
        super::containers(&spec)
            .for_each(|container| container.at("volumeDevices").forbid("when `hostUsers` is false"));
    }
    if let Some(os) = spec.find("os") {
        if os.at("name").need() {
            os.supported(os.text_at("name"), &["linux", "windows"]);
        }
        for field in spec.find_all(&["hostUsers", "hostPID", "hostIPC", "shareProcessNamespace", "resources"]) {
            field.forbidden_if(os.text_at("name") == "windows", "cannot be set for a windows pod");
        }
    }
}

pub(super) fn validate_for_container(context: Field, spec: Field) {
    validate_shared(context, spec);
    let mount = context.at("procMount");
    mount.one_of(&["Default", "Unmasked"]);
    mount.invalid_if(
        mount.text() == "Unmasked" && spec.value["hostUsers"] != false,
        "`hostUsers` must be false to use `Unmasked`",
    );
    if context.value["allowPrivilegeEscalation"] == false {
        context.invalid_if(
            context.is_true("privileged"),
            "cannot set `allowPrivilegeEscalation` to false and `privileged` to true",
        );
        let admin = context.list_at("capabilities.add").iter().any(|added| added == "CAP_SYS_ADMIN");
        context
            .invalid_if(admin, "cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN");
    }
}

fn validate_shared(context: Field, spec: Field) {
    context.find_all(IDS).for_each(|id| id.between(0, common::LARGEST_INT32));
    for profile in context.find_all(&["seccompProfile", "appArmorProfile"]) {
        profile.at("type").require_one_of(&["Localhost", "RuntimeDefault", "Unconfined"]);
        let (file, local) = (profile.at("localhostProfile"), profile.text_at("type") == "Localhost");
        file.required_if(local && !file.given(), "must be set when the type is Localhost");
        file.invalid_if(!local && file.given(), "can only be set when the type is Localhost");
    }
    context.at("seccompProfile.localhostProfile").check(common::descending_path);
    match spec.text_at("os.name") {
        "linux" => context.at("windowsOptions").forbid("windows options cannot be set for a linux pod"),
        "windows" => context.find_all(LINUX_ONLY).for_each(|field| field.forbidden("cannot be set for a windows pod")),
        _ => {}
    }
}

fn sysctl_name(name: &str) -> Result<(), String> {
    let sound =
        name.len() <= 253 && name.split(['.', '/']).all(|part| names::dns_subdomain(&part.replace('_', "-")).is_ok());
    if sound { Ok(()) } else { Err("must be words of a-z, 0-9, '-' and '_' between '.' or '/'".to_owned()) }
}
