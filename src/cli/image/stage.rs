use super::flags::Data;
use crate::cli::Invocation;
use crate::client::image::Destination;
use crate::error::Result;
use crate::ops::image;
use crate::output::progress::Progress;

/// Upload a queued image's data to the staging area, for `image import`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cairn image stage --file disk.qcow2 base && cairn image import --wait base")]
pub(crate) struct Stage {
    /// The image's name or ID
    image: String,

    #[command(flatten)]
    data: Data,
}

impl Stage {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let mut source = self.data.open_for("staging")?;
        let cloud = cx.session.cloud()?;
        cx.session.announce_cloud_write()?;
        let (images, progress) = (cloud.images(), Progress::new(cx.console, self.data.progress));
        let image = images.find(&self.image).await?;
        image::upload(images, image.id(), Destination::Staging, &mut source, progress).await.map(drop)
    }
}
