//! Replaces the state. One transaction decides between the old and the new.
//!
//! Before it, image bytes are added to their stores as loose. Files that replace others wait in a folder that the
//! transaction names, and are moved into place when the services next start, be that after a crash.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{self, Header, Saved};
use super::{IMAGES, Place, Summary, blocking, stays, volumes};
use crate::error::{AtPath, Error, Result};
use crate::plane::node::{PODS_FOLDER, csi};
use crate::plane::services::{Paused, Services};
use crate::plane::store::{Reader, Record, Transaction};
use crate::plane::{Ground, identity, image, journal};
use crate::sys::files::{self, Keep};

pub(super) const MARKER_KEY: &str = "/plane/restored";
const WAITING: &str = "restoring";
/// The folders of the state folder that a restore may replace.
const REPLACED: [&str; 4] = [identity::KEY_FOLDER, image::STAGING_FOLDER, csi::FOLDER, PODS_FOLDER];

/// Names the last restore that took effect.
#[derive(Serialize, Deserialize)]
struct Marker {
    id: String,
}

impl Record for Marker {
    const PREFIX: &'static str = MARKER_KEY;

    fn id(&self) -> String {
        String::new()
    }
}

#[derive(Default)]
struct Snapshot {
    header: Header,
    entries: Vec<Saved>,
    folder: PathBuf,
}

impl Snapshot {
    fn read(folder: PathBuf) -> Result<Self> {
        let (header, entries) = file::read(&folder.join(file::NAME))?;
        header.volumes.map_or(Ok(()), |checksum| volumes::check(&folder.join(volumes::ARCHIVE), checksum))?;
        Ok(Self { header, entries, folder })
    }
}

pub(in crate::plane) async fn restore(services: &Services, place: &Place) -> Result<Summary> {
    let parts = services.parts().await?;
    let folder = place.existing(&parts.ground)?;
    let restored = async move {
        let snapshot = blocking(move || Snapshot::read(folder)).await?;
        let Snapshot { header, folder, .. } = &snapshot;
        parts.images.check_stores(&header.files)?;
        image::check_kept(&header.files, &folder.join(IMAGES)).await.map_err(file::damaged)?;
        let outside_volumes = replace(services, &snapshot).await?;
        journal::info(format_args!("restored the snapshot {place}"));
        Ok::<_, Error>(Summary { outside_volumes, ..Summary::of(place, folder.clone(), Ok(header)) })
    };
    restored.await.map_err(|cause| cause.context(format_args!("cannot restore the snapshot {place}")))
}

/// The services then find an empty store, as at their first start.
pub(in crate::plane) async fn reset(services: &Services) -> Result<Vec<String>> {
    let outside =
        replace(services, &Snapshot::default()).await.map_err(|cause| cause.context("cannot reset the plane"))?;
    services.parts().await?.ground.reception.history.clear();
    journal::info("reset");
    Ok(outside)
}

/// Returns the volumes of the old state and the new whose data is not the plane's to replace.
async fn replace(services: &Services, snapshot: &Snapshot) -> Result<Vec<String>> {
    let mut outside = BTreeSet::from_iter(volumes::outside(&*services.parts().await?).await?);
    let paused = services.pause().await?;
    let outcome = commit(&paused, snapshot).await;
    paused.resume().await.and(outcome)?;
    outside.extend(volumes::outside(&*services.parts().await?).await?);
    Ok(outside.into_iter().collect())
}

async fn commit(Paused { parts, store, .. }: &Paused<'_>, snapshot: &Snapshot) -> Result<()> {
    let (header, marker) = (&snapshot.header, Marker { id: uuid::Uuid::new_v4().to_string() });
    let waiting = parts.ground.state_dir.join(WAITING).join(&marker.id);
    let (images, staging) = (snapshot.folder.join(IMAGES), waiting.join(image::STAGING_FOLDER));
    let moves = parts.images.bring_back(store, &header.files, &images, &staging).await?;
    // An empty folder takes the place of what the snapshot does not have.
    for name in [csi::FOLDER, PODS_FOLDER].into_iter().filter(|name| parts.ground.state_dir.join(name).exists()) {
        files::create_private_dir(&waiting.join(name))?;
    }
    if header.volumes.is_some() {
        let (from, to, keep) = (snapshot.folder.join(volumes::ARCHIVE), waiting.join(csi::FOLDER), parts.ground.keep);
        blocking(move || volumes::unpack(&from, &to, keep)).await?;
    }
    if !header.token_keys.is_empty() && parts.identity.key_files().ok().as_ref() != Some(&header.token_keys) {
        for (number, key) in &header.token_keys {
            let path = waiting.join(identity::KEY_FOLDER).join(number.to_string());
            files::write_private(&path, key.expose().as_bytes(), parts.ground.keep)?;
        }
    }
    sync_parents(&parts.ground, &staging)?;

    store.skip_to(header.revision);
    let swap = |tx: &mut Transaction<'_>| {
        image::keeping_track_of_bytes(tx, &moves, |tx| overwrite(tx, &snapshot.entries));
        tx.save(&marker);
        Ok::<_, Error>(())
    };
    store.transact(swap).await?;
    store.forget_history();
    parts.ground.reception.faults.clear(None).map(drop)
}

/// Writes only what differs, so that undoing a small test is a small write.
fn overwrite(tx: &mut Transaction<'_>, entries: &[Saved]) {
    let wanted: HashSet<_> = entries.iter().map(|saved| saved.key.as_str()).collect();
    for unwanted in tx.list("").iter().filter(|entry| !stays(&entry.key) && !wanted.contains(&*entry.key)) {
        tx.delete(&unwanted.key);
    }
    for saved in entries.iter().filter(|saved| !stays(&saved.key)) {
        if !tx.get(&saved.key).is_some_and(|current| saved.is_held_by(&current)) {
            tx.put(&saved.key, saved.at_revision(tx.next_revision()));
        }
    }
}

/// Moves in the files of a restore that took effect, and drops those of one that did not.
pub(in crate::plane) fn finish(ground: &Ground) -> Result<()> {
    let waiting = ground.state_dir.join(WAITING);
    if !waiting.exists() {
        return Ok(());
    }
    let taken = ground.store.record::<Marker>("").map(|marker| waiting.join(&marker.id));
    for name in REPLACED {
        let Some(new) = taken.as_ref().map(|taken| taken.join(name)).filter(|new| new.exists()) else { continue };
        let place = ground.state_dir.join(name);
        files::remove(&place)?;
        files::create_private_dir(place.parent().unwrap_or(&place))?;
        std::fs::rename(&new, &place).at("replace", &place)?;
        sync_parents(ground, &place)?;
    }
    files::remove(&waiting)
}

/// Makes the names that lead from the state folder to `path` durable.
fn sync_parents(ground: &Ground, path: &Path) -> Result<()> {
    let parents = path.ancestors().skip(1).take_while(|parent| parent.starts_with(&ground.state_dir));
    let mut parents = parents.filter(|parent| ground.keep == Keep::Durably && parent.exists());
    parents.try_for_each(|parent| files::sync_dir(parent).at("sync", parent))
}
