use std::path::Path;

use crate::cli::Invocation;
use crate::client::kube::Resource;
use crate::error::{Error, Reason, Result};
use crate::ops::kube::container::Container;
use crate::ops::kube::container::copy::Copy;
use crate::ops::kube::targets::Target;

const RETRY_PAUSE: std::time::Duration = std::time::Duration::from_millis(500);

/// Copy a file or a folder to or from a container, which needs tar
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn cp site proxy:/usr/share/nginx/html
  cairn cp default/proxy:/etc/nginx settings")]
pub(crate) struct Cp {
    /// A local path, or [NAMESPACE/]POD:PATH
    source: String,

    /// The other of the two
    destination: String,

    /// The container [default: the pod's first]
    #[arg(short, long, value_name = "NAME")]
    container: Option<String>,

    /// Do not carry over modes and owners
    #[arg(long)]
    no_preserve: bool,

    /// How often to begin again after a lost connection; negative is for ever
    #[arg(long, value_name = "COUNT", default_value_t = 0, allow_negative_numbers = true)]
    retries: i64,
}

/// The pod and the path in it, unless this is a local path.
fn remote(word: &str) -> Option<(&str, &str)> {
    word.split_once(':').filter(|_| !word.starts_with('.') && !Path::new(word).is_absolute())
}

impl Cp {
    pub(super) async fn run(mut self, cx: &Invocation) -> Result<()> {
        let misuse = |problem| Error::usage(problem).hint("write one as [NAMESPACE/]POD:PATH, the other as a path");
        let ((pod, path), local, is_upload) = match (remote(&self.source), remote(&self.destination)) {
            (Some(remote), None) => (remote, &self.destination, false),
            (None, Some(remote)) => (remote, &self.source, true),
            (Some(_), Some(_)) => return Err(misuse("one of src or dest must be a local file specification")),
            (None, None) => return Err(misuse("one of src or dest must be a remote file specification")),
        };
        if local.is_empty() || (path.is_empty() && !is_upload) {
            return Err(misuse("filepath can not be empty"));
        }
        let kube = cx.session.kube()?;
        let (namespace, name) = pod.split_once('/').unwrap_or((&kube.namespace, pod));
        let pod = Target::named(Resource::pods(), namespace, name).objects(&kube).await?.remove(0);
        let (container, note) = Container::choose(pod, self.container.as_deref())?;
        note.into_iter().for_each(|note| cx.console.note(note));
        cx.session.announce_cluster_write()?;
        let copy = Copy {
            kube: &kube,
            container: &container,
            remote: path,
            local: local.as_ref(),
            preserve: !self.no_preserve,
        };
        loop {
            match if is_upload { copy.upload().await.map(|()| Vec::new()) } else { copy.download().await } {
                Err(error) if error.reason == Reason::Unreachable && self.retries != 0 => {
                    cx.console.note(format_args!("Warning: {}; copying again", error.message));
                    self.retries = self.retries.saturating_sub(1);
                    tokio::time::sleep(RETRY_PAUSE).await;
                }
                outcome => return outcome.map(|skipped| skipped.into_iter().for_each(|text| kube.warn(text))),
            }
        }
    }
}
