use super::select::FileFlags;
use super::streams::{PatienceFlag, StreamFlags, exited, object, until_signalled};
use crate::cli::Invocation;
use crate::client::kube::Kube;
use crate::error::{Error, Result};
use crate::ops::kube::container::Container;
use crate::ops::kube::container::pods::pod_of;

/// Run a command in a container
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn exec deployment/web -- ls /etc
  cairn exec -it deployment/web -- sh")]
pub(crate) struct Exec {
    #[command(flatten)]
    which: Which,

    /// The command and its arguments
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
}

/// Join the process that a container is running
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn attach deployment/web
  cairn attach -it shell")]
pub(crate) struct Attach {
    #[command(flatten)]
    which: Which,
}

#[derive(clap::Args)]
struct Which {
    /// A pod's name, or TYPE/NAME of a workload or a service
    #[arg(value_name = "POD", required_unless_present_any = ["filename", "kustomize"])]
    words: Vec<String>,

    /// The container [default: the pod's first]
    #[arg(short, long, value_name = "NAME")]
    container: Option<String>,

    #[command(flatten)]
    streams: StreamFlags,

    #[command(flatten)]
    patience: PatienceFlag,

    #[command(flatten)]
    files: FileFlags,
}

impl Which {
    async fn find(&self, cx: &Invocation) -> Result<(std::sync::Arc<Kube>, Container)> {
        let (kube, word) = (cx.session.kube()?, self.words.join("/"));
        let object = object(cx, self.words.first().map(|_| word.as_str()), &self.files).await?;
        let pod = pod_of(&kube, &object, self.patience.pod_running_timeout).await?;
        let container = self.streams.choose(cx, pod, self.container.as_deref())?;
        cx.session.announce_cluster_write().map(|()| (kube, container))
    }
}

impl Exec {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if self.command.is_empty() || self.which.words.len() > 1 {
            return Err(Error::usage("you must specify at least one command for the container, after --")
                .hint("write it as `cairn exec POD -- COMMAND`"));
        }
        let (kube, container) = self.which.find(cx).await?;
        let wanted = self.which.streams.wanted(cx, self.which.streams.tty);
        let process = container.exec(&kube, &self.command, wanted).await?;
        let (code, _) = until_signalled(cx.console.lend(wanted, |io| process.run(io))).await?;
        exited(cx, code)
    }
}

impl Attach {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (kube, container) = self.which.find(cx).await?;
        until_signalled(self.which.streams.attach(cx, &kube, &container)).await.map(drop)
    }
}
