//! The node's images: pulled, checked and unpacked once.
//!
//! - `blobs/` has the layers and `roots/` the unpacked images. Both are kept apart by registry, or one registry could
//!   obtain another's private layer by naming its digest.
//! - `names/` says what a name meant when it was last pulled.
//! - Whatever is unfinished lies in `partial/`.

mod challenge;
mod client;
mod turns;
mod unpack;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;

use crate::error::{Error, plain};
use crate::model::disk::Archive;
use crate::model::oci::logins::Login;
use crate::model::oci::manifest::{
    self, Configuration, DEEPEST_INDEX, Descriptor, Document, ImageConfig, LARGEST_DOCUMENT, Manifest,
};
use crate::model::oci::{Digest, Digesting, Reference};
use crate::plane::node::runtime::{Failure, Image, ImageSource};
use crate::sys::files::{self, Keep};
use client::{Clients, Repository};
use turns::Turns;
use unpack::Root;

const FORMAT: u32 = 1;
const PARALLEL_DOWNLOADS: usize = 3;
const ROOTFS: &str = "rootfs";
const RECORD: &str = "image.json";

pub(in crate::plane::node) struct Store {
    dir: PathBuf,
    clients: Clients,
    turns: Turns,
}

pub(in crate::plane::node) struct Unpacked {
    pub(in crate::plane::node) image: Image,
    /// All layers applied. Nothing may write to it.
    pub(in crate::plane::node) rootfs: PathBuf,
    pub(in crate::plane::node) config: ImageConfig,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    /// `REGISTRY/REPOSITORY@DIGEST`, as it was first pulled.
    origin: String,
    size: u64,
    config: ImageConfig,
}

#[derive(Serialize, Deserialize)]
struct Name {
    format: u32,
    id: Digest,
    origin: String,
}

impl Store {
    pub(in crate::plane::node) fn open(dir: impl Into<PathBuf>) -> crate::error::Result<Self> {
        let dir = dir.into();
        files::remove(&dir.join("partial"))?;
        Ok(Self { dir, clients: Clients::default(), turns: Turns::default() })
    }

    /// The image, if it was pulled by this name, either with this login or with none.
    pub(in crate::plane::node) async fn find(&self, source: &ImageSource) -> Option<Unpacked> {
        let reference = source.reference.parse().ok()?;
        let read = |login| serde_json::from_slice::<Name>(&fs::read(self.name_path(&reference, login)).ok()?).ok();
        self.named(read(source.login.as_ref()).or_else(|| read(None)).filter(|name| name.format == FORMAT)?)
    }

    pub(in crate::plane::node) fn by_id(&self, id: &str) -> Option<Unpacked> {
        let folder = self.root_path(&id.parse().ok()?);
        let record = serde_json::from_slice::<Record>(&fs::read(folder.join(RECORD)).ok()?).ok();
        let Record { origin, size, config, .. } = record.filter(|record| record.format == FORMAT)?;
        let image = Image { id: id.to_owned(), digest: origin, user: config.user.clone(), size };
        Some(Unpacked { image, rootfs: folder.join(ROOTFS), config })
    }

    /// Always asks the registry what the name means now, and fetches only what is missing.
    pub(in crate::plane::node) async fn pull(&self, source: &ImageSource) -> Result<Unpacked, Failure> {
        let pulled = self.pull_named(source).await;
        pulled.map_err(|cause| Failure(format!("failed to pull and unpack image {:?}: {cause}", source.reference)))
    }

    async fn pull_named(&self, source: &ImageSource) -> Result<Unpacked, Failure> {
        let reference: Reference = source.reference.parse().map_err(|cause: &str| Failure(cause.to_owned()))?;
        let repository = Repository::new(&self.clients, &reference, source.login.as_ref())?;
        let top = repository.manifest(&reference.version()).await?;
        let digest = reference.digest.clone().unwrap_or_else(|| Digest::of(&top));
        let origin = format!("{}/{}@{digest}", reference.registry, reference.repository);
        let name = Name { format: FORMAT, id: within(&reference, &digest), origin };

        let folder = self.root_path(&name.id);
        let turn = self.turns.take(&folder).await;
        if self.by_id(&name.id.to_string()).is_none() {
            let Manifest { config, layers } = for_this_node(&repository, top).await?;
            if config.size > LARGEST_DOCUMENT {
                return Err(Failure("its configuration is over 4 MiB".to_owned()));
            }
            let size = layers.iter().fold(config.size, |sum, layer| sum.saturating_add(layer.size));
            let config = tokio::fs::read(self.fetch(&repository, &reference, &config).await?).await?;
            let config = Configuration::parse(&config, layers.len()).map_err(Failure)?;
            let fetches: Vec<_> = layers.iter().map(|layer| self.fetch(&repository, &reference, layer)).collect();
            let blobs: Vec<_> = stream::iter(fetches).buffered(PARALLEL_DOWNLOADS).try_collect().await?;
            let layers: Vec<_> = blobs.into_iter().zip(config.diff_ids().to_vec()).collect();
            let record = Record { format: FORMAT, origin: name.origin.clone(), size, config: config.config };
            let partial = self.folder("partial")?;
            self.folder("roots")?;
            // It keeps the turn, since it goes on when its caller gives up.
            blocking(move || assemble(&partial, &layers, &record, &folder).map(|()| drop(turn))).await?;
        }
        let path = self.name_path(&reference, source.login.as_ref());
        files::write_private(&path, &serde_json::to_vec(&name).map_err(io::Error::other)?, Keep::Cheaply)
            .map_err(told)?;
        self.named(name).ok_or_else(|| Failure("it vanished from the node's cache".to_owned()))
    }

    /// The file of a blob, which has the right size and digest.
    async fn fetch(&self, from: &Repository<'_>, image: &Reference, blob: &Descriptor) -> Result<PathBuf, Failure> {
        let path = self.folder("blobs")?.join(within(image, &blob.digest).hex());
        let _turn = self.turns.take(&path).await;
        if path.exists() && holds(&path, blob).await? {
            return Ok(path);
        }
        let mut response = from.blob(&blob.digest).await?;
        let (file, partial) = tempfile::NamedTempFile::new_in(self.folder("partial")?)?.into_parts();
        let (mut file, mut length) = (tokio::fs::File::from_std(file), 0);
        while length <= blob.size
            && let Some(chunk) = response.chunk().await.map_err(client::broken)?
        {
            length += chunk.len() as u64;
            file.write_all(&chunk).await?;
        }
        file.flush().await?;
        if !holds(&partial, blob).await? {
            return Err(Failure(format!("what came for {} does not have that digest and size", blob.digest)));
        }
        partial.persist(&path).map_err(|failure| failure.error)?;
        Ok(path)
    }

    fn named(&self, name: Name) -> Option<Unpacked> {
        let mut unpacked = self.by_id(&name.id.to_string())?;
        unpacked.image.digest = name.origin;
        Some(unpacked)
    }

    /// The login is part of the name, so that a private image is not found without it. The kubelet has already
    /// settled who may run one from Glance, whose logins last only as long as the plane.
    fn name_path(&self, reference: &Reference, login: Option<&Login>) -> PathBuf {
        let login = login.filter(|_| reference.relayed_repository().is_none());
        let key = format!("{reference} {:?}", login.map(|(user, password)| (user, password.expose())));
        self.dir.join("names").join(Digest::of(key.as_bytes()).hex())
    }

    fn root_path(&self, id: &Digest) -> PathBuf {
        self.dir.join("roots").join(id.hex())
    }

    fn folder(&self, name: &str) -> Result<PathBuf, Failure> {
        let folder = self.dir.join(name);
        files::create_private_dir(&folder).map(|()| folder).map_err(told)
    }
}

/// What `digest` is kept under when it comes from the registry of `image`.
fn within(image: &Reference, digest: &Digest) -> Digest {
    Digest::of(format!("{} {digest}", image.registry).as_bytes())
}

async fn for_this_node(repository: &Repository<'_>, mut document: Vec<u8>) -> Result<Manifest, Failure> {
    for _ in 0..=DEEPEST_INDEX {
        let entries = match Document::parse(&document).map_err(Failure)? {
            Document::Manifest(manifest) => return Ok(manifest),
            Document::Index(entries) => entries,
        };
        let chosen = manifest::for_this_platform(&entries).map_err(Failure)?;
        document = repository.manifest(&chosen.digest.to_string()).await?;
    }
    Err(Failure("its indexes are nested too deeply".to_owned()))
}

async fn holds(path: &Path, blob: &Descriptor) -> Result<bool, Failure> {
    let (file, expected) = (File::open(path)?, (blob.digest.clone(), blob.size));
    blocking(move || Ok(Digesting::like(&expected.0, file).finish()? == expected)).await
}

/// Applies the layers, each given with the digest of its content, and moves the result to `folder` whole.
fn assemble(partial: &Path, layers: &[(PathBuf, Digest)], record: &Record, folder: &Path) -> Result<(), Failure> {
    let staged = tempfile::tempdir_in(partial)?;
    let mut root = Root::create(staged.path().join(ROOTFS))?;
    for (number, (blob, expected)) in (1..).zip(layers) {
        let mut apply = || {
            let mut content = Digesting::like(expected, Archive::opened(File::open(blob)?)?.1);
            root.apply(&mut content)?;
            let is_right = content.finish()?.0 == *expected;
            is_right.then_some(()).ok_or_else(|| io::Error::other("it is not the one that the configuration describes"))
        };
        apply().map_err(|cause| Failure(format!("layer {number}: {}", plain(&cause))))?;
    }
    fs::write(staged.path().join(RECORD), serde_json::to_vec(record).map_err(io::Error::other)?)?;
    // Nothing checks these files again, so a power cut must not leave them half written.
    rustix::fs::syncfs(File::open(staged.path())?).map_err(io::Error::from)?;
    files::remove(folder).map_err(told)?;
    Ok(fs::rename(staged.path(), folder)?)
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Failure> + Send + 'static) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(io::Error::other)?
}

fn told(cause: Error) -> Failure {
    Failure(cause.message)
}
