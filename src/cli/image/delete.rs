use crate::cli::Invocation;
use crate::client::image::Images;
use crate::error::{Error, Reason, Result};

/// Delete images, or their copies in one store
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn image delete old older\n  cairn image delete --store spare base")]
pub(crate) struct Delete {
    /// Names or IDs
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<String>,

    /// Delete only the copy in this store
    #[arg(long)]
    store: Option<String>,
}

impl Delete {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        cx.session.announce_cloud_write()?;
        let mut failures = 0;
        for name in &self.images {
            match self.delete(cloud.images(), name).await {
                Ok(()) => {}
                // The others would fare no better, and a refused password must not be tried again.
                Err(error)
                    if self.images.len() == 1
                        || error.code.is_none_or(|code| code == 401) && error.reason != Reason::Ambiguous =>
                {
                    return Err(error);
                }
                Err(error) => {
                    cx.console.fail(&error.context(name), false);
                    failures += 1;
                }
            }
        }
        match failures {
            0 => Ok(()),
            _ => {
                Err(Error::new(Reason::Failed, format!("Failed to delete {failures} of {} images", self.images.len())))
            }
        }
    }

    async fn delete(&self, images: Images<'_>, name: &str) -> Result<()> {
        let image = images.find(name).await?;
        let deleted = match &self.store {
            Some(store) => images.delete_from_store(image.id(), store).await,
            None => images.delete(image.id()).await,
        };
        deleted.map_err(|error| match error.code {
            Some(403) if image.0["protected"] == true => {
                error.hint(format!("run `cairn image set --unprotected {}` first", image.id()))
            }
            _ => error,
        })
    }
}
