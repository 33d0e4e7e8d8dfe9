//! The caps on an image's size and on a project's total, applied while bytes arrive.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use tokio::time::timeout;

use super::Glance;
use super::catalogue::Image;
use super::chunks::Chunks;
use super::fault::{Fault, Outcome};
use crate::model::disk::size::human;
use crate::plane::store::Reader;

/// How often a transfer that brings nothing looks whether its image is still there.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// For each project, the bytes under way that no image's size counts yet.
#[derive(Default)]
pub(super) struct Arriving(Mutex<HashMap<Option<String>, u64>>);

/// One transfer's share of its project's total. It must live until the image's size is on record.
pub(super) struct Allowance<'a> {
    glance: &'a Glance,
    image: &'a Image,
    claimed: u64,
    /// The sizes of the project's images added up, and the store's revision at that time.
    recorded: Option<(u64, u64)>,
}

/// The sizes of a project's images, each counted once however many stores hold it.
pub(super) fn total(glance: &Glance, project: &Option<String>) -> u64 {
    let images = glance.ground.store.records::<Image>();
    images.iter().filter(|image| image.owner == *project).filter_map(|image| image.size).sum()
}

impl<'a> Allowance<'a> {
    pub(super) fn new(glance: &'a Glance, image: &'a Image) -> Self {
        Self { glance, image, claimed: 0, recorded: None }
    }

    /// Makes room for the image to be `size` bytes.
    pub(super) fn reach(&mut self, size: u64) -> Outcome<()> {
        let caps = self.glance.caps;
        if size > caps.size {
            return Err(Fault::too_large(format!("The image is larger than the size cap of {}", human(caps.size))));
        }
        // Counted under the lock, or a transfer that ends just now could be in neither sum.
        let mut arriving = self.glance.arriving.0.lock();
        let recorded = self.recorded()?;
        let more = size.saturating_sub(self.image.size.unwrap_or(0)).saturating_sub(self.claimed);
        let arriving = arriving.entry(self.image.owner.clone()).or_default();
        if more > 0 && recorded.saturating_add(*arriving).saturating_add(more) > caps.project {
            let cap = human(caps.project);
            return Err(Fault::too_large(format!("The image exceeds the quota: a project's total is capped at {cap}")));
        }
        *arriving += more;
        self.claimed += more;
        Ok(())
    }

    /// The largest size that `reach` would grant now.
    pub(super) fn room(&mut self) -> Outcome<u64> {
        let (caps, held) = (self.glance.caps, self.image.size.unwrap_or(0) + self.claimed);
        let arriving = self.glance.arriving.0.lock();
        let used = self.recorded()?.saturating_add(arriving.get(&self.image.owner).copied().unwrap_or(0));
        Ok(caps.project.saturating_sub(used).saturating_add(held).min(caps.size))
    }

    /// `chunks`, cut off with a fault at a cap or when the image is deleted.
    pub(super) fn limit<'b>(&'b mut self, chunks: Chunks<'b>) -> Chunks<'b> {
        let limited = stream::try_unfold((self, chunks, 0), |(allowance, mut chunks, size)| async move {
            // A sender that only trickles would else keep its claim and its import worker for as long as it likes.
            let next = loop {
                match timeout(LOOK_EVERY, chunks.try_next()).await {
                    Ok(next) => break next?,
                    Err(_) => allowance.reach(size)?,
                }
            };
            let Some(chunk) = next else { return Ok(None) };
            let size = size + chunk.len() as u64;
            allowance.reach(size).map(|()| Some((chunk, (allowance, chunks, size))))
        });
        limited.boxed()
    }

    fn recorded(&mut self) -> Outcome<u64> {
        let store = &self.glance.ground.store;
        let revision = store.revision();
        if let Some((total, _)) = self.recorded.filter(|(_, counted_at)| *counted_at == revision) {
            return Ok(total);
        }
        store.record::<Image>(&self.image.id).ok_or_else(Fault::deleted_meanwhile)?;
        let total = total(self.glance, &self.image.owner);
        self.recorded = Some((total, revision));
        Ok(total)
    }
}

impl Drop for Allowance<'_> {
    fn drop(&mut self) {
        if let Some(arriving) = self.glance.arriving.0.lock().get_mut(&self.image.owner) {
            *arriving -= self.claimed;
        }
    }
}
