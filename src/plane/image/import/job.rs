//! One import, from its turn on the pool to its last store.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::plugins::Draft;
use super::request::{Method, Request};
use super::{abandon, progress};
use crate::model::disk::digest::Algorithm;
use crate::plane::image::catalogue::{Content, Image, Location, Status, Task, TaskStatus};
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::image::intake::Intake;
use crate::plane::image::quota::Allowance;
use crate::plane::image::{Glance, chunks, web};
use crate::plane::journal;
use crate::sys::files::{self, Keep};

pub(super) struct Job {
    pub(super) glance: Arc<Glance>,
    /// As it was when the import was accepted.
    pub(super) image: Image,
    pub(super) task: Task,
    pub(super) request: Request,
    pub(super) by_admin: bool,
}

/// Bytes that passed every check, and what they make of the image.
struct Approved {
    draft: Draft,
    content: Content,
}

/// How the stores have fared so far.
#[derive(Default)]
struct Tally {
    stored: Vec<Location>,
    failed: Vec<String>,
    causes: Vec<String>,
}

impl Job {
    pub(super) async fn run(self) {
        let _turn = self.glance.importer.workers.acquire().await;
        let mut tally = Tally::default();
        let Err(fault) = self.work(&mut tally).await else { return };
        journal::error(format_args!("cannot import the image {}: {fault}", self.image.id));
        self.glance.stores.discard(&tally.stored).await;
        let tidied = self.tidy().await;
        if let Err(fault) = abandon(&self.glance, &self.task, &fault).await.and(tidied) {
            journal::error(format_args!("cannot undo the import of the image {}: {fault}", self.image.id));
        }
    }

    async fn work(&self, tally: &mut Tally) -> Outcome<()> {
        let stores = &self.request.stores;
        self.record(TaskStatus::Processing, String::new(), |_| {}).await?;
        let mut allowance = Allowance::new(&self.glance, &self.image);
        let approved = self.approve(&mut allowance).await?;
        let approved = approved.as_ref();

        for (index, store) in stores.iter().enumerate() {
            match self.store(store, approved).await {
                Ok(location) => tally.stored.push(location),
                Err(fault) => {
                    tally.failed.push(store.clone());
                    tally.causes.push(format!("store {store}: {fault}"));
                }
            }
            let waiting = &stores[index + 1..];
            if waiting.is_empty() || (self.request.all_must_succeed && !tally.failed.is_empty()) {
                break;
            }
            // When every store must succeed, none counts before the last.
            let usable = if self.request.all_must_succeed { &[][..] } else { &tally.stored };
            let advance = |image: &mut Image| {
                attach(image, usable, approved);
                progress::show(image, waiting, &tally.failed);
            };
            self.record(TaskStatus::Processing, tally.causes.join("; "), advance).await?;
        }

        if self.request.all_must_succeed && !tally.failed.is_empty() {
            self.glance.stores.discard(&std::mem::take(&mut tally.stored)).await;
        }
        self.tidy().await?;
        let status = if tally.stored.is_empty() { TaskStatus::Failure } else { TaskStatus::Success };
        let conclude = |image: &mut Image| {
            attach(image, &tally.stored, approved);
            progress::end(image, &tally.failed);
        };
        self.record(status, tally.causes.join("; "), conclude).await
    }

    /// Fetches and judges the new bytes. A copy has none.
    async fn approve(&self, allowance: &mut Allowance<'_>) -> Outcome<Option<Approved>> {
        let Self { glance, by_admin, .. } = self;
        let (scratch, formats) = (self.scratch(), self.image.formats()?);
        let (file, properties) = (self.staged(), BTreeMap::new());
        let mut draft = Draft { file, scratch, room: 0, formats, properties, by_admin: *by_admin };
        match &self.request.method {
            Method::Copy => return Ok(None),
            Method::Staged => files::create_private_dir(&draft.scratch)?,
            Method::Web(url) => {
                let response = glance.web.get(url, 0).await?;
                allowance.reach(response.content_length().unwrap_or(0))?;
                draft.file = draft.scratch.join("download");
                chunks::write_file(&draft.file, allowance.limit(web::body(response)), Keep::Cheaply).await?;
            }
            Method::Location { url, expected } => {
                let algorithm = expected.as_ref().map_or(Algorithm::Sha512, |expected| expected.0);
                let chunks = allowance.limit(web::body(glance.web.get(url, 0).await?));
                let content = Intake::new(draft.formats.clone(), glance.caps, algorithm)?.examine(chunks).await?;
                if expected.as_ref().is_some_and(|expected| expected.1 != content.hashes.value) {
                    return Err(Fault::bad_request("The data at the location does not match os_hash_value"));
                }
                return Ok(Some(Approved { draft, content }));
            }
        }
        for plugin in &glance.importer.plugins {
            draft.room = allowance.room()?;
            plugin.run(&mut draft).await?;
        }
        let (file, size) = chunks::open(&draft.file).await?;
        allowance.reach(size)?;
        let intake = Intake::new(draft.formats.clone(), glance.caps, Algorithm::Sha512)?;
        let content = intake.examine(allowance.limit(chunks::read_range(file, 0..size))).await?;
        Ok(Some(Approved { draft, content }))
    }

    async fn store(&self, store: &str, approved: Option<&Approved>) -> Outcome<Location> {
        let chunks = match (&self.request.method, approved) {
            (Method::Location { url, .. }, _) => return Ok(Location { store: store.to_owned(), key: url.to_string() }),
            (_, Some(approved)) => chunks::read_file(&approved.draft.file).await?,
            (_, None) => self.glance.stores.read_verified(&self.image)?,
        };
        self.glance.stores.write(store, &self.image, chunks).await
    }

    /// Changes the task and the image together.
    async fn record(&self, status: TaskStatus, message: String, change: impl FnOnce(&mut Image)) -> Outcome<()> {
        let task = self.task.moved_to(status, message, self.glance.ground.clock.now());
        let recorded = self.glance.change(&self.image.id, |image, tx| {
            change(image);
            tx.save(&task);
            Ok(())
        });
        recorded.await.map(drop)
    }

    async fn tidy(&self) -> Outcome<()> {
        chunks::remove(&self.scratch()).await?;
        chunks::remove(&self.staged()).await
    }

    fn scratch(&self) -> PathBuf {
        self.glance.folders.scratch.join(&self.task.id)
    }

    fn staged(&self) -> PathBuf {
        self.glance.folders.staging.join(&self.image.id)
    }
}

/// Gives the image its new locations. The first one makes it active.
fn attach(image: &mut Image, locations: &[Location], approved: Option<&Approved>) {
    for location in locations {
        if !image.locations.contains(location) {
            image.locations.push(location.clone());
        }
    }
    if let Some(Approved { draft, content }) = approved
        && image.status == Status::Importing
        && !locations.is_empty()
    {
        image.disk_format = Some(draft.formats.disk.clone());
        image.properties.extend(draft.properties.clone());
        image.activate(content.clone());
    }
}
