//! What is special about images: their properties, their owner and their bytes.

use serde_json::{Value, json};

use crate::client::identity::Cloud;
use crate::client::image::{Image, Images, named};
use crate::error::{Error, Reason, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;
use crate::ops::image::Source;
use crate::output::progress::Progress;

/// Whether Glance keeps this key for itself, so that it is no property of the user's.
pub(super) fn is_reserved(key: &str) -> bool {
    const KEYS: &str = "id name status size virtual_size checksum os_hash_algo os_hash_value created_at updated_at file \
                        self schema locations direct_url stores";
    KEYS.split(' ').any(|known| known == key) || key.starts_with("os_glance")
}

/// Moves the properties out of the status, and names the state as pods do.
pub(super) fn sort_out(object: &mut Value) {
    let (mut status, mut properties) = (json!({}), json!({}));
    for (key, value) in object["status"].take().entries() {
        match key {
            "status" => status.set("phase", value.clone()),
            "created_at" => object["metadata"].set("creationTimestamp", value.clone()),
            "file" | "self" | "schema" => {}
            _ if is_reserved(key) => status.set(key, value.clone()),
            _ => properties.set(key, value.clone()),
        }
    }
    object["status"] = status;
    object["spec"].set("properties", properties);
}

/// The project's own image of this name. Another project's public one is no match.
pub(super) async fn owned(cloud: &Cloud, name: &str, owner: &str) -> Result<Option<Value>> {
    for hidden in [false, true] {
        let filters =
            [("owner", owner.to_owned()), ("visibility", "all".to_owned()), ("os_hidden", hidden.to_string())];
        let mut found = cloud.images().list(&filters.into_iter().chain([named(name)]).collect(), None).await?;
        found.retain(|image| image.name() == Some(name) && image.text("owner") == owner);
        if !found.is_empty() {
            return Images::only(found, name).map(|image| Some(image.0));
        }
    }
    Ok(None)
}

/// Fails unless the image holds the source's bytes, or is still to get any.
pub(super) async fn compare(image: &Image, source: &mut Source, progress: Progress) -> Result<()> {
    let name = image.label();
    match image.status() {
        "queued" => Ok(()),
        "active" | "deactivated" => match source.is_data_of(image, progress).await? {
            Some(true) => Ok(()),
            Some(false) => Err(Error::new(Reason::Conflict, format!("the image {name} exists with different bytes"))
                .hint("an image's data never changes: choose a new name, or use `cairn image create --replace`")),
            None => Err(Error::new(Reason::Conflict, format!("the image {name} cannot be compared with its file"))
                .hint("it has no hash, or the file is a pipe; leave out spec.file to manage only the rest")),
        },
        status => Err(Error::new(Reason::Conflict, format!("the image {name} is {status}"))
            .hint("wait until it is active, or delete it")),
    }
}
