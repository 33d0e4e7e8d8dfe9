use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::ops::kube::targets::{self, Scope};
use crate::ops::kube::why::why;
use crate::output::PlainOutput;
use crate::scheduler::ConfigFile;

/// Explain why a pod is Pending or broken, or why it is where it is
///
/// It also takes a workload, a Service with no endpoints, a claim, and anything that is stuck Terminating. It only
/// reads, and works on any cluster. A name with no type is a pod's.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn why pod/web-0
  cairn why deployment web
  cairn why service/web
  cairn why pod/web-0 -o json")]
pub(crate) struct Why {
    /// TYPE/NAME, TYPE NAME, or the name of a pod
    #[arg(value_name = "OBJECT", required = true, num_args = 1..=2)]
    words: Vec<String>,

    /// List every node, not just the first few of each group
    #[arg(long)]
    all_nodes: bool,

    #[command(flatten)]
    profiles: ProfileFlag,

    #[command(flatten)]
    output: PlainOutput,
}

#[derive(clap::Args)]
pub(super) struct ProfileFlag {
    /// Judge by this KubeSchedulerConfiguration [default: the one that the cluster publishes, or upstream's]
    #[arg(long, value_name = "FILE", value_parser = ConfigFile::of_flag)]
    pub(super) scheduler_config: Option<ConfigFile>,
}

impl Why {
    pub(super) async fn run(mut self, cx: &Invocation) -> Result<()> {
        if matches!(&self.words[..], [name] if !name.contains('/')) {
            self.words.insert(0, "pods".to_owned());
        }
        let kube = cx.session.kube()?;
        let [target] = &targets::of_words(&kube, &self.words, &Scope::default()).await?[..] else {
            return Err(Error::usage("why takes one object").hint("name it as TYPE/NAME"));
        };
        for object in target.objects(&kube).await? {
            let report = why(&kube, object, self.profiles.scheduler_config.as_ref()).await?;
            self.output.print_text(cx.console, &report, || report.text(self.all_nodes))?;
        }
        Ok(())
    }
}
