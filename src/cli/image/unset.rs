use std::collections::BTreeMap;

use crate::cli::Invocation;
use crate::error::{Error, Reason, Result};

/// Remove tags and properties from an image
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cairn image unset --tag golden --property os_distro base")]
pub(crate) struct Unset {
    /// The image's name or ID
    image: String,

    /// A tag to remove; can be repeated
    #[arg(long)]
    tag: Vec<String>,

    /// A property to remove; can be repeated
    #[arg(long, value_name = "KEY")]
    property: Vec<String>,
}

impl Unset {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        cx.session.announce_cloud_write()?;
        let image = cloud.images().find(&self.image).await?;
        let tag = self.tag.iter().find(|tag| !image.tags().any(|own| own == *tag)).map(|tag| ("tag", tag));
        let property = self.property.iter().find(|key| image.0.get(key).is_none()).map(|key| ("property", key));
        if let Some((kind, name)) = tag.or(property) {
            return Err(Error::new(Reason::NotFound, format!("the image {} has no {kind} {name}", image.label()))
                .hint("nothing was removed; see `cairn image show`"));
        }
        let kept = image.tags().filter(|own| !self.tag.iter().any(|tag| tag == own)).collect();
        let mut changes: BTreeMap<_, _> = self.property.into_iter().map(|key| (key, None)).collect();
        changes.entry("tags".to_owned()).or_insert(Some(kept));
        cloud.images().update(&image, changes.into_iter().collect()).await.map(drop)
    }
}
