//! `get --watch`: the list, and then each change to it.

use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use tokio::time::timeout_at;

use crate::cli::Invocation;
use crate::client::kube::Kube;
use crate::error::{Error, Result};
use crate::informer::{Delta, Update};
use crate::ops::kube::targets::Target;
use crate::ops::kube::wait::{deadline, is_passing};
use crate::output::kube::{ObjectPrinter, TablePrinter};

#[derive(clap::Args)]
pub(super) struct WatchFlags {
    /// After the list, print each change until interrupted, or for as long as --request-timeout says
    #[arg(short, long)]
    watch: bool,

    /// Print only the changes
    #[arg(long)]
    watch_only: bool,

    /// Say of each change whether it is ADDED, MODIFIED or DELETED
    #[arg(long)]
    output_watch_events: bool,
}

impl WatchFlags {
    pub(super) fn is_on(&self) -> bool {
        self.watch || self.watch_only || self.output_watch_events
    }
}

/// What is to be printed next, and then flushed.
type Changes<T> = Vec<(Option<&'static str>, Arc<T>)>;

pub(super) async fn rows(
    cx: &Invocation,
    targets: &[Target],
    flags: &WatchFlags,
    mut table: TablePrinter,
) -> Result<()> {
    let kube = &cx.session.kube()?;
    let target = only(kube, targets).await?;
    follow(kube, limited(cx, kube.watch_rows(&target.narrowed())?), flags, &mut |changes| {
        changes.iter().try_for_each(|(change, row)| table.row(target.resource(), row, *change))?;
        table.flush()
    })
    .await
}

pub(super) async fn objects(
    cx: &Invocation,
    targets: &[Target],
    flags: &WatchFlags,
    mut printer: ObjectPrinter,
) -> Result<()> {
    let kube = &cx.session.kube()?;
    let target = only(kube, targets).await?;
    follow(kube, limited(cx, kube.watch_objects(&target.narrowed())?), flags, &mut |changes| {
        changes.iter().try_for_each(|(change, object)| match change {
            Some(change) => printer.event(target.resource(), change, &object.0),
            None => printer.value(target.resource(), &object.0),
        })?;
        printer.flush()
    })
    .await
}

/// Scripts end a watch with `--request-timeout`. It counts from the first list, so that a silent server stays an error.
pub(super) fn limited<T: Send + Sync + 'static>(
    cx: &Invocation,
    updates: BoxStream<'static, Update<T>>,
) -> BoxStream<'static, Update<T>> {
    let Some(limit) = cx.session.selection.request_timeout.filter(|limit| !limit.is_zero()) else { return updates };
    stream::unfold((updates, None), move |(mut updates, end)| async move {
        let update = match end {
            Some(end) => timeout_at(end, updates.next()).await.ok()??,
            None => updates.next().await?,
        };
        let end = end.or(deadline(limit).filter(|_| matches!(update, Update::Synced)));
        Some((update, (updates, end)))
    })
    .boxed()
}

async fn only<'a>(kube: &Arc<Kube>, targets: &'a [Target]) -> Result<&'a Target> {
    let [target] = targets else {
        return Err(Error::usage("you may only watch a single resource type, or a single object")
            .hint("run one command for each"));
    };
    if target.name.is_some() {
        target.objects(kube).await?;
    }
    Ok(target)
}

async fn follow<T>(
    kube: &Kube,
    mut updates: BoxStream<'static, Update<T>>,
    flags: &WatchFlags,
    print: &mut dyn FnMut(Changes<T>) -> Result<()>,
) -> Result<()> {
    // The first list is held until it is whole, so that its columns line up.
    let (mut held, mut listed, mut broken) = (Changes::new(), false, false);
    while let Some(update) = updates.next().await {
        match update {
            Update::Changed(_) if flags.watch_only && !listed => {}
            Update::Changed(deltas) => held.extend(deltas.iter().map(|delta| {
                let change = match delta {
                    Delta::Added(_) => "ADDED",
                    Delta::Updated { .. } => "MODIFIED",
                    Delta::Deleted(_) | Delta::Vanished(_) => "DELETED",
                };
                (flags.output_watch_events.then_some(change), delta.object().clone())
            })),
            Update::Synced => (listed, broken) = (true, false),
            Update::Failed(error) if !listed || !is_passing(&error) => return Err(error),
            Update::Failed(error) if !std::mem::replace(&mut broken, true) => {
                kube.user.warn(&format!("{}; trying again", error.message));
            }
            Update::Failed(_) => {}
        }
        if listed {
            print(std::mem::take(&mut held))?;
        }
    }
    Ok(())
}
