use serde_json::{Value, json};

use super::Invocation;
use crate::client::kube::Call;
use crate::error::{Reason, Result};
use crate::model::kube::loose::Loose;
use crate::output::PlainOutput;

/// Print cairn's version, and the cluster's if one is configured
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn version\n  cairn version --client -o json")]
pub(super) struct Version {
    /// Contact no server
    #[arg(long)]
    client: bool,

    #[command(flatten)]
    output: PlainOutput,
}

impl Version {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let version = env!("CARGO_PKG_VERSION");
        let (major, minor) = (env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"));
        let client = json!({"major": major, "minor": minor, "gitVersion": format!("v{version}")});
        let (mut data, server) = (json!({"version": version, "clientVersion": client}), self.of_server(cx).await);
        if let Ok(Some(server)) = &server {
            data["serverVersion"] = server.clone();
        }
        self.output.print(cx.console, &data, |table| {
            table.row([format!("cairn {version}")]);
            if let Some(server) = data.get("serverVersion") {
                table.row([format!("Server Version: {}", server["gitVersion"].text())]);
            }
        })?;
        server.map(drop)
    }

    async fn of_server(&self, cx: &Invocation) -> Result<Option<Value>> {
        let selection = &cx.session.selection;
        let is_named = selection.context.is_some() || selection.kubeconfig.is_some();
        match (!self.client).then(|| cx.session.kube()) {
            None => Ok(None),
            Some(Err(error)) if !is_named && matches!(error.reason, Reason::Config | Reason::NotRunning) => Ok(None),
            Some(kube) => kube?.object(&Call::get("/version")).await.map(Some),
        }
    }
}
