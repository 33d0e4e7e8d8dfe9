use serde_json::{Value, json};

use crate::cli::Invocation;
use crate::error::{Reason, Result};

const VERSIONS: [&str; 2] = ["client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"];

/// Print the Keystone token for kubectl, as an exec credential plugin
///
/// It serves any cluster that trusts Keystone. `cairn context kubeconfig` writes a kubeconfig that calls it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cairn kube-credential --os-cloud work --os-project-name staging")]
pub(crate) struct KubeCredential {
    /// Output format
    #[arg(short, long, value_parser = ["json"], value_name = "FORMAT")]
    output: Option<String>,
}

impl KubeCredential {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        let kept = cloud.token().await?;
        // kubectl cannot tell a plugin that its token was refused, so Keystone is asked. The cluster may well accept
        // the token while Keystone is away.
        let token = match cloud.checked_token().await {
            Err(error) if matches!(error.reason, Reason::Unreachable | Reason::Timeout | Reason::Server) => kept,
            checked => checked?,
        };
        let asked = cx.session.env.get("KUBERNETES_EXEC_INFO").and_then(|info| serde_json::from_str(info).ok());
        let asked: Value = asked.unwrap_or_default();
        cx.console.json(&json!({
            "apiVersion": VERSIONS.into_iter().find(|version| asked["apiVersion"] == *version).unwrap_or(VERSIONS[0]),
            "kind": "ExecCredential",
            "status": {"token": token.id, "expirationTimestamp": format!("{:.0}", token.good_until)},
        }))
    }
}
