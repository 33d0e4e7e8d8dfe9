//! `cairn` with no command.

use clap::CommandFactory;

use super::{Cli, Invocation};
use crate::client::config::clouds;
use crate::error::Result;
use crate::model::text::printable;
use crate::tui::{self, Start};

const HOW_TO_BEGIN: &str = "
To begin:
  cairn demo              look around a throwaway cloud and cluster
  cairn local up          start a local Keystone, Glance and Kubernetes
  export KUBECONFIG=FILE  use your own cluster
  export OS_CLOUD=NAME    use a cloud from your clouds.yaml
  cairn --help            list the commands
";

pub(super) async fn run(cx: &Invocation) -> Result<()> {
    if !cx.console.is_terminal() {
        return cx.console.write(&Cli::command().render_help().to_string());
    }
    let (Err(cluster), Err(cloud)) = (cx.session.kube(), cx.session.cloud()) else {
        return tui::run(cx.session.clone(), Start::default()).await;
    };
    let folders: Vec<_> = clouds::folders(&cx.session.env).iter().map(|folder| folder.display().to_string()).collect();
    let cloud = format!("{}: looked at OS_* and for a clouds.yaml in {}", cloud.message, folders.join(", "));
    let (cluster, cloud) = (printable(&cluster.message), printable(&cloud));
    cx.console.write(&format!(
        "cairn has nothing to show yet.\n\n  Kubernetes  {cluster}\n  OpenStack   {cloud}\n{HOW_TO_BEGIN}"
    ))
}
