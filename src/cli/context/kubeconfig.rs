use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::cli::Invocation;
use crate::client::Session;
use crate::client::config::clouds::Origin;
use crate::client::config::contexts::{CLOUD_PREFIX, CloudRef};
use crate::client::config::kubeconfig::ClusterConfig;
use crate::error::{Error, Reason, Result, plain};
use crate::home::LOCAL;
use crate::model::kube::edit::Edit;

/// Print a kubeconfig with which kubectl gets the context's Keystone token from cairn
///
/// It holds no secret, and stays with this cloud and project whatever is chosen later.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cairn context kubeconfig prod > prod.yaml && kubectl --kubeconfig prod.yaml get pods"
)]
pub(crate) struct Kubeconfig {
    /// A context with --keystone-auth
    name: String,

    /// Output format
    #[arg(short, long, value_parser = ["yaml", "json"], default_value = "yaml", value_name = "FORMAT")]
    output: String,
}

impl Kubeconfig {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (name, session) = (&self.name, cx.session.for_context(&self.name));
        let cluster = session.contexts().cluster_of(name)?;
        let Some((cluster, cloud)) = cluster.as_ref().and_then(|cluster| Some((cluster, cluster.keystone.as_ref()?)))
        else {
            return Err(Error::config(format!("context {name:?} gives no cluster its Keystone token")).hint(
                "pair one with `cairn context set NAME --os-cloud CLOUD --kube-context CONTEXT --keystone-auth`",
            ));
        };
        let config = session.cluster_config(cluster)?;
        let mut context = json!({"cluster": name, "user": name});
        context.set("namespace", config.context.namespace.as_deref());
        let document = json!({
            "apiVersion": "v1", "kind": "Config", "current-context": name,
            "contexts": [{"name": name, "context": context}],
            "clusters": [{"name": name, "cluster": cluster_entry(&config)}],
            "users": [{"name": name, "user": {"exec": credential_plugin(&session, cloud).await?}}],
        });
        if self.output == "json" { cx.console.json(&document) } else { cx.console.yaml(&document) }
    }
}

pub(in crate::cli) fn cluster_entry(ClusterConfig { server, proxy, tls, .. }: &ClusterConfig) -> Value {
    let mut cluster = json!({"server": server.as_str().trim_end_matches('/')});
    cluster.set("certificate-authority-data", tls.authorities.as_ref().map(|pem| STANDARD.encode(pem)));
    cluster.set("insecure-skip-tls-verify", tls.insecure.then_some(true));
    cluster.set("tls-server-name", tls.server_name.as_deref());
    cluster.set("proxy-url", proxy.as_ref().map(url::Url::as_str));
    cluster
}

pub(in crate::cli) async fn credential_plugin(session: &Session, which: &CloudRef) -> Result<Value> {
    let unlocated = |cause| Error::new(Reason::Io, format!("cannot tell where a file is: {}", plain(&cause)));
    let (cloud, program) = (session.keystone_of_cluster(which)?, std::env::current_exe().map_err(unlocated)?);
    let context = if let CloudRef::Named(name) = which { format!("{CLOUD_PREFIX}{name}") } else { LOCAL.to_owned() };
    let mut plugin = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": program.to_string_lossy(),
        "args": ["kube-credential", format!("--context={context}")], "interactiveMode": "IfAvailable"});
    if let Some(project) = &cloud.token().await?.details.project {
        plugin.append("args", format!("--os-project-id={}", project.id));
    }
    let clouds_file = match cloud.settings().origin("auth_url") {
        Some(Origin::File(path)) if *which != CloudRef::Plane && !path.to_string_lossy().contains("clouds-public.") => {
            path.to_str()
        }
        _ => session.env.get("OS_CLIENT_CONFIG_FILE"),
    };
    // kubectl may run in another folder, and with other variables.
    for (name, path) in [("CAIRN_HOME", session.env.get("CAIRN_HOME")), ("OS_CLIENT_CONFIG_FILE", clouds_file)] {
        if let Some(path) = path {
            plugin.append(
                "env",
                json!({"name": name, "value": std::path::absolute(path).map_err(unlocated)?.to_string_lossy()}),
            );
        }
    }
    Ok(plugin)
}
