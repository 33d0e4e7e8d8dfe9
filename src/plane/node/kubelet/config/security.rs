//! A container's security context, over its pod's.

use k8s_openapi::api::core::v1::Container;

use crate::plane::node::kubelet::turn::Turn;
use crate::plane::node::runtime::{Image, Security};

impl Turn<'_> {
    pub(super) fn security(&self, container: &Container, image: &Image) -> Result<Security, String> {
        let own = container.security_context.clone().unwrap_or_default();
        let of_pod = self.spec.security_context.clone().unwrap_or_default();
        let user = own.run_as_user.or(of_pod.run_as_user);
        if own.run_as_non_root.or(of_pod.run_as_non_root) == Some(true)
            && let Some(objection) = self.why_root(user, image)
        {
            return Err(format!("{objection} (pod: {:?}, container: {})", self.title(), container.name));
        }
        let seccomp = own.seccomp_profile.or(of_pod.seccomp_profile).map(|profile| profile.type_).unwrap_or_default();
        if seccomp == "Localhost" && !self.is_simulated() {
            return Err("this node has no seccomp profiles of its own; use RuntimeDefault".to_owned());
        }
        let capabilities = own.capabilities.unwrap_or_default();
        Ok(Security {
            user,
            group: own.run_as_group.or(of_pod.run_as_group),
            supplemental_groups: of_pod
                .fs_group
                .into_iter()
                .chain(of_pod.supplemental_groups.into_iter().flatten())
                .collect(),
            privileged: own.privileged == Some(true),
            read_only_root: own.read_only_root_filesystem == Some(true),
            no_new_privileges: own.allow_privilege_escalation == Some(false),
            add_capabilities: capabilities.add.unwrap_or_default(),
            drop_capabilities: capabilities.drop.unwrap_or_default(),
            default_seccomp: seccomp == "RuntimeDefault",
        })
    }

    fn why_root(&self, user: Option<i64>, image: &Image) -> Option<String> {
        let of_image = image.user.split(':').next().filter(|name| !name.is_empty()).unwrap_or("0");
        match (user, of_image.parse::<u32>()) {
            (Some(0), _) => Some("container's runAsUser breaks non-root policy".to_owned()),
            (Some(_), _) => None,
            // Nobody knows a simulated image's user.
            _ if self.is_simulated() => None,
            (None, Ok(0)) => Some("container has runAsNonRoot and image will run as root".to_owned()),
            (None, Ok(_)) => None,
            (None, Err(_)) => Some(format!(
                "container has runAsNonRoot and image has non-numeric user ({of_image}), cannot verify user is non-root"
            )),
        }
    }
}
