use crate::cli::Invocation;
use crate::error::Result;
use crate::local::{Control, RunDir, SnapshotPlace, SnapshotSummary};
use crate::model::disk::size;
use crate::output::{PlainOutput, TabWriter};

/// Save the state of all three services, and go back to it
#[derive(clap::Subcommand)]
pub(crate) enum Snapshot {
    /// Save everything as it is at this instant, with the data of images and claims
    ///
    /// A snapshot holds Secrets and token keys. One with a name is kept in the plane's state folder, so an ephemeral
    /// plane's goes with it. One in a folder can be restored on any plane.
    #[command(
        after_help = "Examples:\n  cairn local snapshot save seeded\n  cairn local snapshot save ./fixtures/seeded"
    )]
    Save(Target),
    /// Replace everything with a snapshot, and clear the faults
    ///
    /// Open watches are told to list again. Real containers are removed, and those of the snapshot's pods start afresh.
    #[command(after_help = "Examples:\n  cairn local snapshot restore seeded")]
    Restore(Target),
    /// List the snapshots that have a name
    #[command(after_help = "Examples:\n  cairn local snapshot list")]
    List(PlainOutput),
    /// Delete a snapshot that has a name
    #[command(after_help = "Examples:\n  cairn local snapshot delete seeded")]
    Delete {
        /// Its name
        name: String,
    },
}

#[derive(clap::Args)]
pub(crate) struct Target {
    /// A name, or a folder if it has a slash
    #[arg(value_name = "NAME|FOLDER", value_parser = SnapshotPlace::parse)]
    place: SnapshotPlace,

    #[command(flatten)]
    output: PlainOutput,
}

impl Snapshot {
    pub(super) async fn run(self, cx: &Invocation, run: &RunDir) -> Result<()> {
        let control = Control::of(&run.require_running()?, &cx.session)?;
        let (summary, output, fate) = match self {
            Self::Save(Target { place, output }) => {
                (control.save_snapshot(&place).await?, output, "is not in the snapshot")
            }
            Self::Restore(Target { place, output }) => {
                (control.restore_snapshot(&place).await?, output, "was left as it is")
            }
            Self::List(output) => {
                let summaries = control.snapshots().await?;
                return output.print(cx.console, &summaries, |table| rows(table, &summaries));
            }
            Self::Delete { name } => {
                control.delete_snapshot(&name).await?;
                cx.console.note(format_args!("Deleted the snapshot {name}."));
                return Ok(());
            }
        };
        note_outside(cx, &summary.outside_volumes, fate);
        output.print(cx.console, &summary, |table| rows(table, std::slice::from_ref(&summary)))
    }
}

pub(super) fn note_outside(cx: &Invocation, volumes: &[String], fate: &str) {
    if !volumes.is_empty() {
        cx.console.note(format_args!(
            "The data of these volumes lies outside the plane, and {fate}: {}.",
            volumes.join(", ")
        ));
    }
}

fn rows(table: &mut TabWriter, summaries: &[SnapshotSummary]) {
    table.row(["NAME", "OBJECTS", "IMAGE DATA", "SAVED"]);
    for SnapshotSummary { name, saved_at, objects, image_bytes, problem, .. } in summaries {
        let saved = saved_at.map(|time| format!("{time:.0}")).or_else(|| problem.clone()).unwrap_or_default();
        table.row([name, &objects.to_string(), &size::human(*image_bytes), &saved]);
    }
}
