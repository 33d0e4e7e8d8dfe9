//! The caps on an image's size and on a project's total, applied while bytes arrive.

use std::collections::HashMap;

use futures_util::StreamExt;
use parking_lot::Mutex;

use super::Glance;
use super::catalogue::Image;
use super::chunks::Chunks;
use super::fault::{Fault, Outcome};
use crate::model::disk::size::human;
use crate::plane::store::Reader;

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
        let recorded = self.recorded()?;
        let more = size.saturating_sub(self.image.size.unwrap_or(0)).saturating_sub(self.claimed);
        let mut arriving = self.glance.arriving.0.lock();
        let arriving = arriving.entry(self.image.owner.clone()).or_default();
        if more > 0 && recorded.saturating_add(*arriving).saturating_add(more) > caps.project {
            let cap = human(caps.project);
            return Err(Fault::too_large(format!("The image exceeds the quota: a project's total is capped at {cap}")));
        }
        *arriving += more;
        self.claimed += more;
        Ok(())
    }

    /// `chunks`, cut off with a fault at a cap or when the image is deleted.
    pub(super) fn limit<'b>(&'b mut self, chunks: Chunks<'b>) -> Chunks<'b> {
        let mut size = 0;
        let limited = chunks.map(move |chunk| {
            let chunk = chunk?;
            size += chunk.len() as u64;
            self.reach(size).map(|()| chunk)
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
