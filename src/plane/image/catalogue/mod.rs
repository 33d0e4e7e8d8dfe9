//! What is known of each image, and the one way to change it.

pub(super) mod edit;
mod image;
mod policy;
pub(super) mod query;
mod task;

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub(super) use image::{Content, Hashes, Image, Location, Member, MemberStatus, Status, Visibility};
pub(super) use policy::Requester;
pub(super) use task::{Task, TaskStatus};

use super::fault::{Fault, Outcome};
use super::stores::Loose;
use super::{Glance, chunks};
use crate::plane::store::{Reader, Record, Transaction};

/// The id of a deleted image. It is not given out again, or a new image could pose as the old one.
#[derive(Serialize, Deserialize)]
struct Retired(String);

impl Record for Retired {
    const PREFIX: &'static str = "/image/retired/";

    fn id(&self) -> String {
        self.0.clone()
    }
}

/// A time as the API shows it.
pub(super) fn stamp(time: Timestamp) -> String {
    format!("{time:.0}")
}

impl Glance {
    pub(super) fn image(&self, who: &Requester, id: &str) -> Outcome<Arc<Image>> {
        self.ground.store.record(id).filter(|image| who.sees(image)).ok_or_else(|| Fault::no_image(id))
    }

    pub(super) async fn add(&self, image: &Image) -> Outcome<()> {
        let added = self.ground.store.transact(|tx| {
            if tx.get(&Image::key(&image.id)).or_else(|| tx.get(&Retired::key(&image.id))).is_some() {
                return Err(Fault::conflict(format!("Image with identifier {} already exists!", image.id)));
            }
            tx.save(image);
            Ok(())
        });
        added.await
    }

    /// Changes an image. A location that it gains stops being loose, and the bytes of one that it loses are removed.
    pub(super) async fn change(
        &self,
        id: &str,
        work: impl FnOnce(&mut Image, &mut Transaction<'_>) -> Outcome<()>,
    ) -> Outcome<Image> {
        let changed = self.ground.store.transact(|tx| {
            let before = tx.record::<Image>(id).ok_or_else(|| Fault::no_image(id))?;
            let mut image = Image::clone(&before);
            image.updated_at = self.ground.clock.now();
            work(&mut image, tx)?;
            tx.save(&image);
            for gained in image.locations.iter().filter(|location| !before.locations.contains(location)) {
                tx.remove::<Loose>(&gained.id());
            }
            let lost = loosen(tx, before.locations.iter().filter(|location| !image.locations.contains(location)));
            Ok::<_, Fault>((image, lost))
        });
        let (image, lost) = changed.await?;
        self.stores.discard(&lost).await;
        Ok(image)
    }

    /// Forgets an upload that did not finish.
    pub(super) async fn requeue(&self, id: &str) -> Outcome<()> {
        chunks::remove(&self.folders.staging.join(id)).await?;
        let requeued = self.change(id, |image, _| {
            (image.status, image.size) = (Status::Queued, None);
            Ok(())
        });
        requeued.await.map(drop)
    }

    pub(super) async fn delete(&self, who: &Requester, id: &str) -> Outcome<()> {
        let deleted = self.ground.store.transact(|tx| {
            let image = tx.record::<Image>(id).ok_or_else(|| Fault::no_image(id))?;
            who.may_change(&image)?;
            if image.protected {
                return Err(Fault::forbidden(format!("Image {id} is protected and cannot be deleted.")));
            }
            tx.remove::<Image>(id);
            tx.save(&Retired(id.to_owned()));
            Ok(loosen(tx, image.locations.iter()))
        });
        self.stores.discard(&deleted.await?).await;
        self.shelf.forget(id);
        self.cache.evict(|cached, _| cached == id).await;
        chunks::remove(&self.folders.staging.join(id)).await
    }
}

fn loosen<'a>(tx: &mut Transaction<'_>, locations: impl Iterator<Item = &'a Location>) -> Vec<Location> {
    locations.inspect(|&location| tx.save(&Loose { location: location.clone(), ticket: None })).cloned().collect()
}
