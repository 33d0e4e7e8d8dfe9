//! Who the user is to each half of the target, as its server says.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::client::Session;
use crate::client::config::contexts::{ChosenBy, CloudRef, Files};
use crate::client::config::kubeconfig::{ClusterConfig, Login};
use crate::client::identity::Named;
use crate::client::kube::{Call, JSON};
use crate::error::{Reason, Result};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CloudIdentity {
    pub(crate) name: Option<String>,
    pub(crate) chosen_by: String,
    pub(crate) auth_url: String,
    pub(crate) user: Named,
    pub(crate) project: Option<Named>,
    pub(crate) scope: String,
    pub(crate) roles: Vec<String>,
    pub(crate) expires_at: Timestamp,
    pub(crate) seconds_left: u64,
    pub(crate) settings: BTreeMap<String, Setting>,
}

#[derive(Serialize)]
pub(crate) struct Setting {
    /// `None` for a secret.
    pub(crate) value: Option<String>,
    pub(crate) from: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ClusterIdentity {
    pub(crate) context: String,
    pub(crate) chosen_by: String,
    pub(crate) kubeconfig: PathBuf,
    pub(crate) server: String,
    pub(crate) namespace: String,
    pub(crate) login: &'static str,
    /// `None` where the cluster cannot or will not say.
    pub(crate) user: Option<ClusterUser>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ClusterUser {
    pub(crate) username: String,
    pub(crate) groups: Vec<String>,
}

/// `None` if no cloud is chosen.
pub(crate) async fn cloud(session: &Session) -> Result<Option<CloudIdentity>> {
    let chosen = session.contexts().choose_cloud()?;
    if chosen.by == ChosenBy::DefaultFiles && chosen.what == CloudRef::Variables {
        return Ok(None);
    }
    let cloud = session.cloud()?;
    let token = cloud.checked_token().await?;
    let settings = cloud.settings().shown();
    let settings = settings.map(|(key, value, from)| {
        (key.to_owned(), Setting { value: value.map(str::to_owned), from: from.to_string() })
    });
    let mut roles: Vec<_> = token.details.roles.iter().map(|role| role.name.clone()).collect();
    roles.sort();
    Ok(Some(CloudIdentity {
        name: chosen.what.name(),
        chosen_by: chosen.by.to_string(),
        auth_url: cloud.auth_url().to_string(),
        user: token.details.user.clone(),
        project: token.details.project.clone(),
        scope: token.scope_name(),
        roles,
        expires_at: token.details.expires_at,
        seconds_left: token.time_left().as_secs(),
        settings: settings.collect(),
    }))
}

/// `None` if no cluster is chosen.
pub(crate) async fn cluster(session: &Session) -> Result<Option<ClusterIdentity>> {
    let chosen = session.contexts().choose_cluster()?;
    if chosen.by == ChosenBy::DefaultFiles
        && session.contexts().kubeconfig(&Files::Kubectl)?.current_context().is_none()
    {
        return Ok(None);
    }
    let kube = session.kube()?;
    let question = json!({"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"});
    let call = Call::new(Method::POST, "/apis/authentication.k8s.io/v1/selfsubjectreviews").body(JSON, &question);
    let user = match kube.json::<Value>(&call).await {
        Ok(review) => ClusterUser::deserialize(&review["status"]["userInfo"]).ok(),
        Err(error) if matches!(error.reason, Reason::NotFound | Reason::Forbidden) => None,
        Err(error) => return Err(error),
    };
    Ok(Some(ClusterIdentity {
        context: kube.config.context.name.clone(),
        chosen_by: chosen.by.to_string(),
        kubeconfig: kube.config.context.source.clone(),
        server: kube.config.server.origin().ascii_serialization() + kube.config.server.path().trim_end_matches('/'),
        namespace: kube.namespace.clone(),
        login: if chosen.what.keystone.is_some() { "keystone" } else { login(&kube.config) },
        user,
    }))
}

fn login(config: &ClusterConfig) -> &'static str {
    match config.login {
        _ if config.tls.certificate.is_some() => "certificate",
        Login::None => "none",
        Login::Token(_) | Login::TokenFile(_) => "token",
        Login::Basic { .. } => "password",
        Login::Exec(_) => "plugin",
    }
}
