//! Puts a new image in the place of the one that has its name. The old one is kept, renamed and hidden.

use serde_json::Value;

use super::create::{NewImage, create, discard, undo};
use crate::client::image::{Image, Images};
use crate::error::Result;
use crate::output::progress::Progress;

const LONGEST_NAME: usize = 255;

/// Replaces the image of `owner` that is called `name`; with no such image, creates it.
pub(crate) async fn replace(
    images: Images<'_>,
    name: &str,
    owner: &str,
    mut new: NewImage,
    progress: Progress,
    stop: impl Future<Output = ()>,
) -> Result<Image> {
    let (holders, others): (Vec<_>, Vec<_>) =
        images.called(name, false).await?.into_iter().partition(|image| image.text("owner") == owner);
    for id in others.iter().map(Image::id) {
        progress.note(format_args!("Warning: another project's image {id} is also named {name}, and stays as it is"));
    }
    if holders.is_empty() {
        return create(images, new, progress, stop).await;
    }
    let ids = holders.iter().map(Image::id).collect::<Vec<_>>().join(", ");
    let old =
        Images::only(holders, name).map_err(|error| error.hint(format!("rename or hide all but one of {ids}")))?;
    let unchanged = |old: Image| {
        progress.note(format_args!("The image {name} already holds these bytes; nothing was changed."));
        Ok(old)
    };
    let mut stop = std::pin::pin!(stop);
    if let (Some(source), Some((algorithm, hash)), "active") = (&mut new.source, old.hash(), old.status())
        && source.size == old.size()
    {
        let ours = tokio::select! {
            ours = source.hash(algorithm, progress) => ours?,
            () = &mut stop => return Err(super::interrupted()),
        };
        if ours == Some(hash) {
            return unchanged(old);
        }
    }

    // Until it takes the name, nobody else sees the new image.
    let visibility = new.fields.insert("visibility".into(), "private".into()).unwrap_or(old.0["visibility"].clone());
    new.fields.insert("name".into(), suffixed(name, &format!("new-{:08x}", rand::random::<u32>())).into());
    let image = create(images, new, progress, stop).await?;
    // What came through a pipe, or was converted, can be compared only now.
    if old.status() == "active" && old.hash().is_some() && old.hash() == image.hash() {
        discard(images, &image).await?;
        return unchanged(old);
    }
    match swap(images, &old, &image, visibility, progress).await {
        Err(error) => Err(undo(images, &image, error).await),
        swapped => swapped,
    }
}

async fn swap(images: Images<'_>, old: &Image, new: &Image, visibility: Value, progress: Progress) -> Result<Image> {
    let new = images.update(new, vec![set("visibility", visibility)]).await?;
    if [old, &new].iter().all(|image| image.text("visibility") == "shared") {
        for member in images.members(old.id()).await? {
            let [project, status] = ["member_id", "status"].map(|key| member[key].as_str().unwrap_or_default());
            images.add_member(new.id(), project).await?;
            if status == "pending" {
                continue;
            }
            match images.set_member_status(new.id(), project, status).await {
                // Only that project or an admin may answer for it.
                Err(error) if error.code == Some(403) => progress.note(format_args!(
                    "Warning: the project {project} had {status} the old image, and has to answer again for the new one"
                )),
                outcome => outcome?,
            }
        }
    }
    // In this order the name is never without an image.
    let new = images.update(&new, vec![set("name", old.label())]).await?;
    let retired = suffixed(old.label(), &old.text("created_at").replace(['-', ':'], ""));
    images.update(old, vec![set("name", retired.as_str()), set("os_hidden", true)]).await?;
    progress.note(format_args!("The old image {} is now hidden, as {retired}.", old.id()));
    Ok(new)
}

fn set(name: &str, value: impl Into<Value>) -> (String, Option<Value>) {
    (name.to_owned(), Some(value.into()))
}

fn suffixed(name: &str, suffix: &str) -> String {
    let kept: String = name.chars().take(LONGEST_NAME.saturating_sub(suffix.len() + 1)).collect();
    format!("{kept}.{suffix}")
}
