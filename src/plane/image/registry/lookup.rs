//! Which of Glance's images a name means, for whoever asks.

use std::sync::Arc;

use http::{Method, StatusCode};

use super::ImageRegistry;
use super::layout::Layout;
use super::shelf::Opened;
use crate::model::oci::{DEFAULT_TAG, Digest};
use crate::plane::identity::Access;
use crate::plane::image::catalogue::{Image, MemberStatus, Requester, Status, Visibility};
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::store::Reader;

const CONTAINER_FORMAT: &str = "docker";

pub(super) enum Viewer<'a> {
    /// By its namespace.
    Pod {
        project: Option<&'a str>,
    },
    /// With a login that the node gave it.
    Runtime {
        image_id: String,
    },
    User {
        name: String,
        token: String,
        who: Requester,
    },
}

/// A name means an image of the nearest kind that has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Own,
    Public,
    Shared,
}

impl Viewer<'_> {
    fn nearness(&self, image: &Image) -> Option<Nearness> {
        let (is_own, is_shared) = match self {
            Self::Runtime { image_id } => return (*image_id == image.id).then_some(Nearness::Own),
            Self::Pod { project } => (project.is_some() && image.owner.as_deref() == *project, false),
            Self::User { who, .. } if who.may_list().is_err() || !who.sees(image) => return None,
            Self::User { who, .. } => (who.owns(image), who.membership(image) == Some(MemberStatus::Accepted)),
        };
        match image.visibility {
            _ if is_own => Some(Nearness::Own),
            Visibility::Public => Some(Nearness::Public),
            Visibility::Shared if is_shared => Some(Nearness::Shared),
            _ => None,
        }
    }
}

/// An image's name as a repository and a tag.
pub(super) fn name_of(image: &Image) -> (&str, &str) {
    let name = image.name.as_deref().unwrap_or_default();
    name.rsplit_once(':').unwrap_or((name, DEFAULT_TAG))
}

/// Why an image is passed over.
fn flaw(image: &Image) -> Option<String> {
    if image.status != Status::Active {
        Some(format!("is {}", image.status.name()))
    } else if image.container_format.as_deref() != Some(CONTAINER_FORMAT) {
        Some(format!("does not have the container format {CONTAINER_FORMAT}"))
    } else {
        image.hidden.then(|| "is hidden".to_owned())
    }
}

pub(super) fn unusable(image: &Image, cause: &str) -> Fault {
    let message = format!("the Glance image {} is not a usable docker save or OCI archive: {cause}", image.id);
    Fault::new(StatusCode::UNPROCESSABLE_ENTITY, message)
}

impl ImageRegistry {
    /// The nearest first, flawed or not.
    fn within_reach(&self, viewer: &Viewer<'_>, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<(Nearness, Arc<Image>)> {
        let all = self.glance.ground.store.records::<Image>().into_iter();
        let wanted = all.filter(|image| matches!(name_of(image), (repository, tag) if is_wanted(repository, tag)));
        let mut reached: Vec<_> = wanted.filter_map(|image| Some((viewer.nearness(&image)?, image))).collect();
        reached.sort_by_key(|(nearness, _)| *nearness);
        reached
    }

    /// Those of one repository, or of all.
    pub(super) fn usable(&self, viewer: &Viewer<'_>, repository: Option<&str>) -> Vec<Arc<Image>> {
        let reached = self.within_reach(viewer, |name, _| repository.is_none_or(|wanted| wanted == name));
        reached.into_iter().map(|(_, image)| image).filter(|image| flaw(image).is_none()).collect()
    }

    /// By a tag or a digest.
    pub(super) async fn manifest(
        &self,
        viewer: &Viewer<'_>,
        repository: &str,
        version: &str,
    ) -> Outcome<(Arc<Image>, Arc<Opened>, Digest)> {
        if let Ok(digest) = version.parse() {
            let (image, opened) = self.holder(viewer, repository, &digest, |it| it.manifest(&digest).is_ok()).await?;
            return Ok((image, opened, digest));
        }
        let image = self.tagged(viewer, repository, version)?;
        let opened = self.open(viewer, &image).await?;
        let digest = opened.tagged(repository, version).map_err(|cause| unusable(&image, &cause))?;
        Ok((image, opened, digest))
    }

    fn tagged(&self, viewer: &Viewer<'_>, repository: &str, tag: &str) -> Outcome<Arc<Image>> {
        let named = self.within_reach(viewer, |name, its_tag| (name, its_tag) == (repository, tag));
        let usable: Vec<_> = named.iter().filter(|(_, image)| flaw(image).is_none()).collect();
        match usable.chunk_by(|one, other| one.0 == other.0).next() {
            Some([(_, only)]) => Ok(only.clone()),
            Some(several) => {
                let ids = several.iter().map(|(_, image)| image.id.as_str()).collect::<Vec<_>>().join(", ");
                let message = format!("{} Glance images are named {repository}:{tag} ({ids})", several.len());
                Err(Fault::conflict(format!("{message}; delete, hide or rename all but one")))
            }
            None => Err(match named.first().and_then(|(_, image)| Some((&image.id, flaw(image)?))) {
                Some((id, flaw)) => Fault::not_found(format!("the Glance image {repository}:{tag} ({id}) {flaw}")),
                None => unknown(viewer, &format!("{repository}:{tag}")),
            }),
        }
    }

    /// An image of the repository, under any tag, that `holds` the digest.
    pub(super) async fn holder(
        &self,
        viewer: &Viewer<'_>,
        repository: &str,
        digest: &Digest,
        holds: impl Fn(&Layout) -> bool,
    ) -> Outcome<(Arc<Image>, Arc<Opened>)> {
        let mut images = self.usable(viewer, Some(repository));
        images.sort_by_cached_key(|image| !self.glance.shelf.has(&image.id));
        let mut fault = unknown(viewer, &format!("{repository}@{digest}"));
        for image in images {
            match self.open(viewer, &image).await {
                Ok(opened) if holds(&opened) => return Ok((image, opened)),
                // Another tag's bad archive is beside the point.
                Err(other) if other.status != StatusCode::UNPROCESSABLE_ENTITY => fault = other,
                _ => {}
            }
        }
        Err(fault)
    }

    /// A user needs what it takes to download the image from Glance, an application credential's access rules too.
    async fn open(&self, viewer: &Viewer<'_>, image: &Arc<Image>) -> Outcome<Arc<Opened>> {
        if let Viewer::User { token, who, .. } = viewer {
            who.may_download()?;
            let access =
                Access { service: "image", method: &Method::GET, path: &format!("/v2/images/{}/file", image.id) };
            let refused = || Fault::forbidden("The credential's access rules do not let it download this image.");
            self.glance.identity.authenticate(token, &access).ok_or_else(refused)?;
        }
        self.glance.opened(image).await
    }
}

fn unknown(viewer: &Viewer<'_>, name: &str) -> Fault {
    Fault::not_found(match viewer {
        Viewer::Pod { project: Some(_) } => {
            format!("Glance has no image {name} that is public or belongs to the namespace's project")
        }
        Viewer::Pod { project: None } => format!(
            "Glance has no public image {name}, and the namespace belongs to no project; \
             make the image public, or run the pod in its project's namespace"
        ),
        _ => format!("Glance has no image {name} for this login"),
    })
}
