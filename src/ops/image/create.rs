//! Makes an image whole, or not at all.

use serde_json::{Map, Value, json};

use super::Source;
use super::import::{Import, Pace, import};
use super::upload::upload;
use crate::client::image::{Destination, Image, Images};
use crate::error::{Error, Reason, Result};
use crate::model::disk::{BARE, RAW};
use crate::output::progress::Progress;

pub(crate) struct NewImage {
    /// The fields and properties, by Glance's names.
    pub(crate) fields: Map<String, Value>,
    /// Without one the image stays queued.
    pub(crate) source: Option<Source>,
    pub(crate) route: Route,
}

/// How the bytes reach the stores. With no store named, they go to the default one.
pub(crate) enum Route {
    Upload { store: Option<String> },
    Import { stores: Vec<String>, wait: bool },
}

impl NewImage {
    /// A bare disk in the format that its bytes have, uploaded to the default store.
    pub(crate) fn new(name: &str, source: Option<Source>) -> Self {
        let disk_format = source.as_ref().map_or(RAW, Source::format);
        let fields = [("name", name), ("disk_format", disk_format), ("container_format", BARE)];
        let fields = fields.into_iter().map(|(field, value)| (field.to_owned(), value.into())).collect();
        Self { fields, source, route: Route::Upload { store: None } }
    }
}

/// Creates the image and sends its bytes. If that fails, or `stop` ends first, the image is deleted again.
pub(crate) async fn create(
    images: Images<'_>,
    mut new: NewImage,
    progress: Progress,
    stop: impl Future<Output = ()>,
) -> Result<Image> {
    let image = images.create(new.fields).await?;
    let Some(source) = &mut new.source else { return Ok(image) };
    let outcome = tokio::select! {
        outcome = fill(images, &image, source, &new.route, progress) => outcome,
        () = stop => Err(super::interrupted()),
    };
    match outcome {
        Err(error) => Err(undo(images, &image, error).await),
        done => done,
    }
}

/// Sends the bytes of an image that has none yet.
pub(crate) async fn fill(
    images: Images<'_>,
    empty: &Image,
    source: &mut Source,
    route: &Route,
    progress: Progress,
) -> Result<Image> {
    let destination = match route {
        Route::Upload { store } => Destination::Store(store.as_deref()),
        Route::Import { .. } => Destination::Staging,
    };
    let sent = upload(images, empty.id(), destination, source, progress).await?;
    let image = match route {
        Route::Upload { .. } => stored(images, empty.id()).await?,
        Route::Import { stores, wait } => {
            let method = json!({"name": "glance-direct"});
            let request =
                Import { method, stores: stores.clone(), all_stores: false, allow_failure: false, wait: *wait };
            import(images, empty.id(), request, progress).await?;
            let image = images.get(empty.id()).await?;
            if !wait {
                return Ok(image);
            }
            if image.size() != Some(sent.size) || image.text("disk_format") != empty.text("disk_format") {
                progress.note("The server unpacked or converted the data, so its hash is not that of the upload.");
                return Ok(image);
            }
            image
        }
    };
    match sent.is_in(&image, source, progress).await? {
        Some(true) => {}
        Some(false) => {
            return Err(Error::new(Reason::Corrupt, "Glance's hash of the upload differs from ours").hint("try again"));
        }
        None => progress.note("Warning: Glance gives no hash, so the upload was not checked"),
    }
    Ok(image)
}

/// Some clouds answer an upload before the image is active.
async fn stored(images: Images<'_>, id: &str) -> Result<Image> {
    let mut pace = Pace::default();
    loop {
        let image = images.get(id).await?;
        match image.status() {
            "active" => return Ok(image),
            "saving" | "importing" => pace.wait().await,
            status => return Err(Error::new(Reason::Failed, format!("the image is {status} after its upload"))),
        }
    }
}

/// Deletes an image that this command made, even one that was to be protected.
pub(super) async fn discard(images: Images<'_>, image: &Image) -> Result<()> {
    if image.0["protected"] == true {
        images.update(image, vec![("protected".to_owned(), Some(false.into()))]).await?;
    }
    images.delete(image.id()).await
}

/// Discards the image, and returns `error` with word of what is left if that fails.
pub(super) async fn undo(images: Images<'_>, image: &Image, error: Error) -> Error {
    match discard(images, image).await {
        Err(refusal) if refusal.reason != Reason::NotFound => {
            error.hint(format!("remove what is left with `cairn image delete {}`", image.id()))
        }
        _ if error.code == Some(415) => error.hint("`cairn image inspect FILE` shows what the file is"),
        _ => error,
    }
}
