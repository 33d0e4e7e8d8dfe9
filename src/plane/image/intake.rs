//! The gate that every image's bytes pass, on upload and on import alike: they are judged and hashed as they stream.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::catalogue::{Content, Hashes};
use super::chunks::Chunks;
use super::fault::{Fault, Outcome};
use super::options::Caps;
use crate::model::disk::digest::{Algorithm, Hasher};
use crate::model::disk::size::human;
use crate::model::disk::{BARE, Sample};

/// What an image's owner says its bytes are.
#[derive(Clone)]
pub(super) struct Formats {
    pub(super) disk: String,
    pub(super) container: String,
}

pub(super) struct Intake {
    formats: Formats,
    caps: Caps,
    sample: Sample,
    md5: Hasher,
    algorithm: Algorithm,
    secure: Hasher,
}

impl Intake {
    pub(super) fn new(formats: Formats, caps: Caps, algorithm: Algorithm) -> Outcome<Self> {
        let (md5, secure) = (Hasher::start(Algorithm::Md5)?, Hasher::start(algorithm)?);
        Ok(Self { formats, caps, sample: Sample::default(), md5, algorithm, secure })
    }

    /// `chunks`, ending with a fault if they may not become the image.
    pub(super) fn pass<'a>(&'a mut self, chunks: Chunks<'a>) -> Chunks<'a> {
        let passed = stream::try_unfold((self, chunks), |(intake, mut chunks)| async move {
            let Some(chunk) = chunks.try_next().await? else { return intake.judge().map(|_| None) };
            let was_settled = intake.sample.format_is_settled();
            intake.sample.feed(&chunk);
            // A wrong format is plain long before the end.
            if !was_settled && intake.sample.format_is_settled() && intake.formats.container == BARE {
                intake.sample.inspect().is_declared_as(&intake.formats.disk).map_err(Fault::unsupported)?;
            }
            intake.md5.update(chunk.clone()).await;
            intake.secure.update(chunk.clone()).await;
            Ok(Some((chunk, (intake, chunks))))
        });
        passed.boxed()
    }

    /// Judges and hashes `chunks` without keeping them.
    pub(super) async fn examine(mut self, chunks: Chunks<'_>) -> Outcome<Content> {
        let mut passed = self.pass(chunks);
        while passed.try_next().await?.is_some() {}
        drop(passed);
        self.finish().await
    }

    pub(super) async fn finish(self) -> Outcome<Content> {
        let virtual_size = self.judge()?.filter(|size| *size > 0);
        let (md5, value) = (self.md5.finish().await?, self.secure.finish().await?);
        let hashes = Hashes { md5, algorithm: self.algorithm.name().to_owned(), value };
        Ok(Content { size: self.sample.length(), virtual_size, hashes })
    }

    fn judge(&self) -> Outcome<Option<u64>> {
        if self.formats.container == BARE { admit(&self.sample, &self.formats.disk, self.caps) } else { Ok(None) }
    }
}

/// The virtual size of a disk that is safe, within the cap, and of the declared format.
pub(super) fn admit(sample: &Sample, disk_format: &str, caps: Caps) -> Outcome<Option<u64>> {
    let virtual_size = sample.inspect().admit(disk_format, sample.length()).map_err(Fault::unsupported)?;
    match virtual_size.filter(|size| *size > caps.virtual_size).map(human) {
        Some(size) => {
            let cap = human(caps.virtual_size);
            Err(Fault::too_large(format!("The image's virtual size of {size} is over the cap of {cap}")))
        }
        None => Ok(virtual_size),
    }
}
