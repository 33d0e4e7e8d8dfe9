use super::select::FileFlags;
use super::why::ProfileFlag;
use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};
use crate::ops::kube::plan::{NewNodes, Question, plan};
use crate::output::PlainOutput;
use crate::output::kube::page::counted;

/// Show where the pods of manifests would land, and whether they would fit
///
/// It also shows what would be preempted and the room left, and can ask the same of losing or gaining nodes. A workload
/// that already runs is taken to be replaced. It only reads, works on any cluster, and exits with 1 if a pod does not
/// fit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn plan -f examples/web.yaml
  cairn plan --without-node worker-2
  cairn plan --add-node worker-2,count=3
  cairn plan -f examples/web.yaml --add-node cpu=8,memory=32Gi,label:disk=ssd")]
pub(crate) struct Plan {
    #[command(flatten)]
    files: FileFlags,

    /// Lose these nodes, and place their pods elsewhere
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    without_node: Vec<String>,

    /// Gain a node, from NODE (one to copy), RESOURCE=AMOUNT, label:KEY=VALUE, name=NAME and count=N
    ///
    /// With no workload in -f, the cluster's Pending pods are placed. A Node in -f is gained too.
    #[arg(long, value_name = "PART,...")]
    add_node: Vec<NewNodes>,

    /// List every pod and node, however many there are
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    profiles: ProfileFlag,

    #[command(flatten)]
    output: PlainOutput,
}

impl Plan {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (without, added, config) = (self.without_node, self.add_node, self.profiles.scheduler_config);
        if self.files.is_empty() && without.is_empty() && added.is_empty() {
            return Err(Error::usage("there is nothing to plan").hint("give -f, --without-node or --add-node"));
        }
        let manifests = self.files.manifests(cx, None).await?;
        if manifests.is_empty() && !self.files.is_empty() {
            return Err(Error::invalid("the files hold no objects").hint("check them"));
        }
        let report = plan(&cx.session.kube()?, Question { manifests, without, added, config }).await?;
        self.output.print_text(cx.console, &report, || report.text(self.all))?;
        match report.unplaced().count() {
            0 => Ok(()),
            unplaced => {
                let all = counted(report.pods.len(), "pod");
                Err(Error::new(Reason::Failed, format!("{unplaced} of {all} would not fit")))
            }
        }
    }
}
