use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::tui::{self, Start};

/// Watch and manage the cluster and its cloud on a full screen
///
/// `cairn` alone does the same. Press ? for the keys.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn dashboard\n  cairn dashboard deployments -A")]
pub(crate) struct Dashboard {
    /// The kind to open on: images, projects, users, assignments, or any of the cluster [default: the overview]
    kind: Option<String>,

    /// Show every namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,

    /// Remove every key that changes something
    #[arg(long)]
    readonly: bool,
}

impl Dashboard {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if !cx.console.is_terminal() {
            return Err(Error::usage("the dashboard needs a terminal")
                .hint("in a script use `cairn get` or `cairn image list`"));
        }
        if let (Err(cluster), Err(cloud)) = (cx.session.kube(), cx.session.cloud()) {
            return Err(Error::config(format!("{}, and {}", cluster.message, cloud.message))
                .hint("run `cairn` to see how to begin"));
        }
        tui::run(
            cx.session.clone(),
            Start { kind: self.kind, all_namespaces: self.all_namespaces, readonly: self.readonly },
        )
        .await
    }
}
