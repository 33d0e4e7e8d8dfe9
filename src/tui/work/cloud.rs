//! Changes to images, projects, users and role assignments.

use reqwest::Method;
use serde_json::json;

use super::Desk;
use crate::client::config::clouds::expand;
use crate::client::identity::{Call, Cloud, Kind};
use crate::error::{Error, Reason, Result};
use crate::ops::image::{self, Import, NewImage, Source};
use crate::tui::item::Item;
use crate::tui::kinds::Origin;
use crate::tui::state::Deed;

pub(super) async fn act(desk: &Desk, deed: &Deed, subject: &Item) -> Result<Option<String>> {
    let (cloud, id) = (desk.session.cloud()?, subject.id());
    let images = cloud.images();
    match (deed, subject.kind().origin) {
        (Deed::Delete { .. }, Origin::Images) => images.delete(id).await?,
        (Deed::Delete { .. }, origin) => {
            let path = if origin == Origin::Assignments { id.lines().collect() } else { vec![subject.kind().name, id] };
            cloud.send(&Call::identity(Method::DELETE, &path)).await?;
        }
        (Deed::Download(file), _) => {
            let path = expand(&desk.session.env, file);
            if path.symlink_metadata().is_ok() {
                return Err(Error::new(Reason::AlreadyExists, format!("{file} exists")).hint("choose another name"));
            }
            image::save(images, &images.get(id).await?, &[], desk.progress(), &path).await?;
        }
        (Deed::Share(project), _) => return share(&cloud, id, project).await.map(Some),
        (Deed::Copy(stores), _) => {
            let (method, all_stores) = (json!({"name": "copy-image"}), stores.is_empty());
            let copy = Import { method, stores: stores.clone(), all_stores, allow_failure: false, wait: true };
            image::import(images, id, copy, desk.progress()).await?;
        }
        _ => return Err(Error::invalid("that is not for an object of a cloud")),
    }
    Ok(None)
}

async fn share(cloud: &Cloud, id: &str, project: &str) -> Result<String> {
    let (images, member) = (cloud.images(), cloud.find_id(Kind::PROJECT, project, None).await?);
    let image = images.get(id).await?;
    if image.text("visibility") == "private" {
        images.update(&image, vec![("visibility".to_owned(), Some("shared".into()))]).await?;
    }
    images.add_member(id, &member).await?;
    Ok(format!("Offered to {project}, which accepts it with `cairn image set --accept {id}`."))
}

pub(super) async fn upload(desk: &Desk, file: &str, name: &str) -> Result<Option<String>> {
    let (cloud, source) = (desk.session.cloud()?, Source::file(&expand(&desk.session.env, file))?);
    let new = NewImage::new(name, Some(source));
    image::create(cloud.images(), new, desk.progress(), desk.cancellation()).await.map(|_| None)
}
