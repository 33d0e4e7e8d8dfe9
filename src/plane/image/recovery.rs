//! Undoes, before the first request, whatever a stop or a crash left half done.

use std::sync::Arc;

use super::catalogue::{Image, Status, Task};
use super::fault::{Fault, Outcome};
use super::{Glance, import};
use crate::error::{Error, Reason, Result};
use crate::plane::store::Reader;
use crate::sys::files;

impl Glance {
    pub(super) async fn recover(self: &Arc<Self>) -> Result<()> {
        files::remove(&self.folders.scratch)?;
        files::remove(&self.folders.cache)?;
        self.settle_records().await.map_err(|fault| Error::new(Reason::Io, fault.message))?;
        for file in std::fs::read_dir(&self.folders.staging).into_iter().flatten().flatten() {
            let image = self.ground.store.record::<Image>(&file.file_name().to_string_lossy());
            if image.is_none_or(|image| image.status != Status::Uploading) {
                files::remove(&file.path())?;
            }
        }
        // A store far away must not hold up the start.
        let (far, near): (Vec<_>, Vec<_>) =
            self.stores.loose().into_iter().partition(|location| self.stores.is_remote(location));
        self.stores.discard(&near).await;
        let glance = self.clone();
        self.ground.era.spawn(async move { glance.stores.discard(&far).await });
        Ok(())
    }

    async fn settle_records(&self) -> Outcome<()> {
        let stopped = Fault::unavailable("The plane stopped before the import ended");
        for task in self.ground.store.records::<Task>().iter().filter(|task| task.expires_at.is_none()) {
            import::abandon(self, task, &stopped).await?;
        }
        for image in self.ground.store.records::<Image>() {
            let is_staged = || image.size.is_some() && self.folders.staging.join(&image.id).exists();
            if image.status == Status::Saving || (image.status == Status::Uploading && !is_staged()) {
                self.requeue(&image.id).await?;
            }
        }
        Ok(())
    }
}
