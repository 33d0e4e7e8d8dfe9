use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::ops::image;
use crate::output::progress::Progress;

/// Download an image
///
/// The file gets its name only once its hash is right. Run the command again to resume an interrupted download.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn image save --file base.qcow2 base\n  cairn image save base | sha512sum")]
pub(crate) struct Save {
    /// The image's name or ID
    image: String,

    /// Where to save it [default: stdout]
    #[arg(long)]
    file: Option<PathBuf>,

    /// Read from this store if it has the image; can be repeated
    #[arg(long, value_name = "STORE")]
    store_preference: Vec<String>,

    /// Report progress even when stderr is not a terminal
    #[arg(long)]
    progress: bool,

    /// Accepted for scripts written for the openstack client; it has no effect
    #[arg(long = "chunk-size", value_name = "BYTES", hide_short_help = true)]
    _chunk_size: Option<u64>,
}

impl Save {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        if self.file.is_none() && std::io::stdout().is_terminal() {
            return Err(Error::usage("an image cannot be shown on a terminal").hint("give --file, or redirect stdout"));
        }
        let cloud = cx.session.cloud()?;
        let (images, progress) = (cloud.images(), Progress::new(cx.console, self.progress));
        let (image, stores) = (images.find(&self.image).await?, &self.store_preference);
        if let Some(file) = &self.file {
            return image::save(images, &image, stores, progress, file).await;
        }
        let mut out = cx.console.stdout();
        image::write_out(images, &image, stores, progress, |chunk| out.write_all(chunk).map_err(Error::output)).await?;
        out.flush().map_err(Error::output)
    }
}
