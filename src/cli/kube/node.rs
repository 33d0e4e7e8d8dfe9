//! `cordon`, `uncordon` and `drain`.

use std::time::Duration;

use super::change::{Changes, WriteFlags};
use super::report;
use super::select::given;
use crate::cli::Invocation;
use crate::client::kube::{Collection, Resource};
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::ops::kube::DryRun;
use crate::ops::kube::drain::{self, Options, Progress, RETRY_AFTER};
use crate::ops::kube::targets::Target;
use crate::ops::kube::write::Found;

#[derive(clap::Args)]
pub(crate) struct Nodes {
    /// The nodes
    #[arg(value_name = "NODE", required_unless_present = "selector")]
    names: Vec<String>,

    /// The nodes with these labels
    #[arg(short = 'l', long, value_name = "LABELS", conflicts_with = "names")]
    selector: Option<String>,

    #[command(flatten)]
    write: WriteFlags,
}

impl Nodes {
    pub(super) async fn run(self, cx: &Invocation, cordoned: bool) -> Result<()> {
        let mut changes = self.write.begin(cx, "kubectl")?;
        for node in self.fetch(cx).await? {
            let outcome = cordon(&changes, &node, cordoned).await;
            changes.tell(outcome)?;
        }
        changes.finish()
    }

    async fn fetch(&self, cx: &Invocation) -> Result<Vec<Found>> {
        let (kube, kind) = (cx.session.kube()?, Resource::builtin("v1", "Node", false));
        let bare = |name: &str| match name.split_once('/') {
            Some(("node" | "nodes" | "no", name)) => Target::named(kind.clone(), "", name),
            _ => Target::named(kind.clone(), "", name),
        };
        let mut targets: Vec<_> = self.names.iter().map(|name| bare(name)).collect();
        if targets.is_empty() {
            let labels =
                given(&self.selector).ok_or_else(|| Error::usage("the selector is empty").hint("name a node"))?;
            targets.push(Target { collection: Collection::new(kind.clone(), None).with_labels(labels), name: None });
        }
        let mut nodes = Vec::new();
        for target in &targets {
            nodes.extend(target.objects(&kube).await?.into_iter().map(|node| Found::new(kind.clone(), node)));
        }
        if nodes.is_empty() {
            report::note_nothing_found(cx.console, &targets);
        }
        Ok(nodes)
    }
}

async fn cordon(changes: &Changes<'_>, node: &Found, cordoned: bool) -> Result<(serde_json::Value, &'static str)> {
    let (done, idle) = if cordoned { ("cordoned", "already cordoned") } else { ("uncordoned", "already uncordoned") };
    let changed = drain::cordon(&*changes.kube()?, node, cordoned, &changes.write).await?;
    Ok(changed.map_or_else(|| (node.object.clone(), idle), |object| (object, done)))
}

/// Cordon nodes, evict their pods, and wait until those are gone
///
/// An eviction that a disruption budget forbids is tried again every five seconds. If any pod of a node may not go,
/// none of that node's is touched.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn drain -l kubernetes.io/os=linux --ignore-daemonsets --delete-emptydir-data --force --dry-run=client")]
pub(crate) struct Drain {
    #[command(flatten)]
    nodes: Nodes,

    /// Also remove pods that no controller will make again
    #[arg(long)]
    force: bool,

    /// Leave the pods of DaemonSets, and go on
    #[arg(long)]
    ignore_daemonsets: bool,

    /// Also remove pods with an emptyDir volume, whose data is lost
    #[arg(long)]
    delete_emptydir_data: bool,

    /// Delete the pods, which no disruption budget can hold back
    #[arg(long)]
    disable_eviction: bool,

    /// Seconds that a pod has to stop [default: the pod's own]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    grace_period: Option<i64>,

    /// Only the pods with these labels
    #[arg(long, value_name = "LABELS")]
    pod_selector: Option<String>,

    /// Pass over pods whose deletion is overdue by more than this
    #[arg(long, value_name = "SECONDS")]
    skip_wait_for_delete_timeout: Option<u32>,

    /// How long to wait for each node [default: for ever]
    #[arg(long, value_name = "DURATION", value_parser = report::timeout)]
    timeout: Option<Duration>,
}

impl Drain {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let (mut changes, mut cordoned) = (self.nodes.write.begin(cx, "kubectl")?, Vec::new());
        for node in self.nodes.fetch(cx).await? {
            // Pods that leave a node which is still open would come back to it.
            let Some((node, word)) = changes.failures.keep(cordon(&changes, &node, true).await)? else { continue };
            if !changes.prints_objects {
                changes.tell(Ok((node.clone(), word)))?;
            }
            cordoned.push(node);
        }
        for node in cordoned {
            let named = |error: Error| error.context(format!("unable to drain node {:?} due to error", node.name()));
            let outcome = self.drain(cx, &changes, node.name()).await.map_err(named);
            changes.tell(outcome.map(|()| (node, "drained")))?;
        }
        changes.finish()
    }

    async fn drain(&self, cx: &Invocation, changes: &Changes<'_>, node: &str) -> Result<()> {
        let (kube, console, dry_run) = (changes.kube()?, cx.console, changes.write.dry_run);
        let options = Options {
            force: self.force,
            ignore_daemonsets: self.ignore_daemonsets,
            delete_emptydir_data: self.delete_emptydir_data,
            disable_eviction: self.disable_eviction,
            grace_seconds: self.grace_period.filter(|seconds| *seconds >= 0),
            pod_selector: given(&self.pod_selector),
            skip_deleted_after: self.skip_wait_for_delete_timeout.filter(|seconds| *seconds > 0).map(i64::from),
            timeout: self.timeout.filter(|timeout| !timeout.is_zero()),
            dry_run,
        };
        let plan = drain::Drain::plan(&kube, node, options).await?;
        if !plan.warnings.is_empty() {
            kube.warn(plan.warnings.join("; "));
        }
        let (is_quiet, evicts) = (changes.prints_objects, !self.disable_eviction);
        // A reader that goes away must not leave the node half drained.
        let say = |line: String| if is_quiet { console.note(line) } else { drop(console.line(line)) };
        let tell = |progress: Progress| match progress {
            Progress::Removing(_) if !evicts && dry_run == DryRun::None => {}
            Progress::Removing(pod) => {
                say(format!("evicting pod {}/{}{}", pod.namespace(), pod.name(), dry_run.suffix()))
            }
            Progress::Gone(pod) => say(format!("pod/{} {}", pod.name(), if evicts { "evicted" } else { "deleted" })),
            Progress::Refused(pod, error) => {
                let (name, namespace, pause) = (pod.name(), pod.namespace(), RETRY_AFTER);
                let line = format!("error when evicting pods/{name:?} -n {namespace:?} (will retry after {pause:?})");
                console.note(format_args!("{line}: {}", error.message));
            }
        };
        plan.run(&kube, &tell).await
    }
}
