use crate::cli::Invocation;
use crate::client::config::contexts::{ChosenBy, Saved};
use crate::error::Result;

/// Make a context the current one, for cairn only: no kubeconfig or clouds.yaml is changed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn context use local\n  cairn context use --unset")]
pub(crate) struct Use {
    /// The context
    #[arg(required_unless_present = "unset")]
    name: Option<String>,

    /// Go back to what kubectl and openstack would target
    #[arg(long, conflicts_with = "name")]
    unset: bool,
}

impl Use {
    pub(super) fn run(self, cx: &Invocation) -> Result<()> {
        let contexts = cx.session.contexts();
        let halves = match &self.name {
            Some(name) => Some((name, contexts.cloud_of(name)?, contexts.cluster_of(name)?)),
            None => None,
        };
        Saved::change(&cx.session.home, |saved| {
            saved.current.clone_from(&self.name);
            Ok(())
        })?;
        let Some((name, cloud, cluster)) = halves else {
            cx.console.note("No context is current.");
            return Ok(());
        };
        cx.console.note(format_args!("Switched to context {name:?}."));
        let cloud = cloud.and_then(|_| Some(("cloud", contexts.choose_cloud().ok()?.by)));
        let cluster = cluster.and_then(|_| Some(("cluster", contexts.choose_cluster().ok()?.by)));
        for (half, by) in cloud.into_iter().chain(cluster).filter(|(_, by)| *by != ChosenBy::ContextUse) {
            cx.session.user.warn(&format!("{by} still chooses the {half} in this shell; unset it"));
        }
        Ok(())
    }
}
