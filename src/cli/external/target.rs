//! The target in effect, as the variables that another program reads.

use std::ffi::OsString;
use std::process::Command;

use aws_lc_rs::digest::{SHA256, digest};
use serde_json::json;

use crate::cli::context::kubeconfig::{cluster_entry, credential_plugin};
use crate::client::Session;
use crate::client::config::clouds::keys;
use crate::client::config::contexts::CloudRef;
use crate::error::{Error, Result};
use crate::home::LOCAL;
use crate::model::kube::edit::Edit;
use crate::sys::files::{self, Keep};

/// The user's own files. Where they alone would lead elsewhere, a small one with no secret goes in front of them.
pub(super) async fn kubeconfig(session: &Session) -> Result<OsString> {
    let (cluster, kube) = (session.contexts().choose_cluster()?.what, session.kube()?);
    let (own, context, selection) =
        (session.contexts().kubeconfig(&cluster.files)?, &kube.config.context, &session.selection);
    let mut paths = own.searched().to_vec();
    if own.current_context() != Some(&context.name)
        || selection.namespace.is_some()
        || selection.insecure_cluster
        || cluster.keystone.is_some()
    {
        let mut entry = json!({"cluster": context.cluster, "user": context.user, "namespace": kube.namespace});
        let mut front = json!({"apiVersion": "v1", "kind": "Config", "current-context": context.name});
        if let Some(cloud) = &cluster.keystone {
            entry["user"] = "cairn:keystone".into();
            front.append(
                "users",
                json!({"name": entry["user"], "user": {"exec": credential_plugin(session, cloud).await?}}),
            );
        }
        if selection.insecure_cluster {
            entry["cluster"] = "cairn:insecure".into();
            let mut insecure = cluster_entry(&kube.config);
            insecure.set("certificate-authority-data", ());
            front.append("clusters", json!({"name": entry["cluster"], "cluster": insecure}));
        }
        front.append("contexts", json!({"name": context.name, "context": entry}));
        let text = front.to_string();
        let name = hex::encode(&digest(&SHA256, text.as_bytes()).as_ref()[..16]);
        paths.insert(0, session.home.cache.join("kubeconfigs").join(name));
        files::write_private(&paths[0], text.as_bytes(), Keep::Cheaply)?;
    }
    std::env::join_paths(paths)
        .map_err(|cause| Error::config(format!("cannot put the kubeconfig in KUBECONFIG: {cause}")))
}

/// The variables that make the openstack client read the cloud that cairn would. `None` if it does so already.
pub(super) fn cloud_variables(session: &Session) -> Result<Option<Vec<(&'static str, OsString)>>> {
    Ok(match session.contexts().choose_cloud()?.what {
        CloudRef::Variables => None,
        CloudRef::Named(name) => Some(vec![("OS_CLOUD", name.into())]),
        CloudRef::Plane => {
            Some(vec![("OS_CLIENT_CONFIG_FILE", session.home.plane_clouds().into()), ("OS_CLOUD", LOCAL.into())])
        }
    })
}

pub(super) fn set_cloud(session: &Session, command: &mut Command) -> Result<()> {
    if let Some(variables) = cloud_variables(session)? {
        // Those that cairn left out belong to another login.
        let cloud = session.cloud();
        let is_used = |name: &str| cloud.as_ref().is_ok_and(|cloud| cloud.settings().reads_variable(name));
        for name in session.env.names().filter(|name| keys::is_variable(name) && !is_used(name)) {
            command.env_remove(name);
        }
        command.envs(variables);
    }
    command.envs(session.selection.os_settings.iter().map(|(key, value)| (keys::variable(key), value)));
    command.envs(session.selection.insecure_cloud.then_some(("OS_INSECURE", "true")));
    Ok(())
}
