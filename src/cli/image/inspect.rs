use std::path::PathBuf;

use crate::cli::Invocation;
use crate::client::user::User;
use crate::error::{Error, Reason, Result};
use crate::ops::image::Source;
use crate::output::noun::{Cell, ShowOutput};

/// Show a file's disk format, virtual size and safety, with no server; exit 1 if it is unsafe
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cairn image inspect disk.qcow2\n  cairn image inspect disk.qcow2 -f value -c format"
)]
pub(crate) struct Inspect {
    /// The image file
    file: PathBuf,

    #[command(flatten)]
    output: ShowOutput,
}

impl Inspect {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let sample = Source::file(&self.file)?.into_sample().await?;
        let inspection = sample.inspect();
        if let Some(archive) = sample.archive() {
            let (file, archive) = (self.file.display(), archive.name());
            cx.console.warn(&format!("{file} is packed with {archive}, and the disk inside is not judged; unpack it"));
        }
        let fields: Vec<(_, Cell)> = vec![
            ("format", inspection.format.into()),
            ("size", sample.length().into()),
            ("virtual_size", inspection.virtual_size.into()),
            ("safe", inspection.danger.is_none().into()),
            ("reason", inspection.danger.clone().into()),
        ];
        self.output.print(cx.console, fields)?;
        inspection.danger.map_or(Ok(()), |danger| {
            Err(Error::new(Reason::Failed, format!("{} is unsafe: {danger}", self.file.display()))
                .hint("if you made it yourself, `qemu-img convert` gives a self-contained copy"))
        })
    }
}
