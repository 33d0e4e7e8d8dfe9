//! Image bytes on the move. They are never held whole.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use tokio::task::JoinHandle;

use super::catalogue::Hashes;
use super::fault::{Fault, Outcome};
use crate::model::disk::digest::{Algorithm, Hasher};
use crate::sys::files::{self, Keep};

/// A stream that ends with a fault is to be forgotten whole.
pub(super) type Chunks<'a> = BoxStream<'a, Outcome<Bytes>>;

const CHUNK: usize = 256 * 1024;
/// Syncing as the bytes arrive leaves little to wait for at the end.
const SYNC_EVERY: usize = 32 << 20;

pub(super) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Outcome<T> + Send + 'static) -> Outcome<T> {
    tokio::task::spawn_blocking(work).await.map_err(io::Error::other)?
}

/// Joins small chunks, since each costs several hand-overs between threads.
pub(super) fn coalesced(chunks: Chunks<'_>) -> Chunks<'_> {
    let joined = stream::try_unfold(chunks.fuse(), async |mut chunks| {
        let mut held = BytesMut::new();
        while held.len() < CHUNK / 2
            && let Some(chunk) = chunks.try_next().await?
        {
            if held.is_empty() && chunk.len() >= CHUNK / 4 {
                return Ok(Some((chunk, chunks)));
            }
            held.extend_from_slice(&chunk);
        }
        Ok((!held.is_empty()).then(|| (held.freeze(), chunks)))
    });
    joined.boxed()
}

/// Holds back the last chunk until the whole has the right hash, so nobody takes altered bytes for the image.
pub(super) fn verified(chunks: Chunks<'static>, hashes: &Hashes, size: u64) -> Outcome<Chunks<'static>> {
    let hasher = Hasher::start(Algorithm::named(&hashes.algorithm).ok_or_else(Fault::altered)?)?;
    let start = Some((chunks, hasher, size, hashes.value.clone()));
    let checked = stream::try_unfold(start, async |state| {
        let Some((mut chunks, hasher, left, expected)) = state else { return Ok(None) };
        let Some(chunk) = chunks.try_next().await? else { return Ok(None) };
        hasher.update(chunk.clone()).await;
        match left.saturating_sub(chunk.len() as u64) {
            0 => (hasher.finish().await? == expected).then_some(Some((chunk, None))).ok_or_else(Fault::altered),
            left => Ok(Some((chunk, Some((chunks, hasher, left, expected))))),
        }
    });
    Ok(checked.boxed())
}

/// An open file and its length.
pub(super) async fn open(path: &Path) -> Outcome<(Arc<File>, u64)> {
    let path = path.to_owned();
    blocking(move || {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        Ok((Arc::new(file), length))
    })
    .await
}

/// The first chunk of `range`.
pub(super) async fn read_chunk(file: Arc<File>, range: Range<u64>) -> Outcome<Bytes> {
    let mut chunk = vec![0; (range.end - range.start).min(CHUNK as u64) as usize];
    blocking(move || {
        (&*file).seek(SeekFrom::Start(range.start))?;
        (&*file).read_exact(&mut chunk)?;
        Ok(chunk.into())
    })
    .await
}

pub(super) fn read_range(file: Arc<File>, range: Range<u64>) -> Chunks<'static> {
    let chunks = stream::try_unfold((file, range), async |(file, range)| {
        if range.is_empty() {
            return Ok(None);
        }
        let chunk = read_chunk(file.clone(), range.clone()).await?;
        let rest = range.start + chunk.len() as u64..range.end;
        Ok(Some((chunk, (file, rest))))
    });
    chunks.boxed()
}

pub(super) async fn read_file(path: &Path) -> Outcome<Chunks<'static>> {
    open(path).await.map(|(file, length)| read_range(file, 0..length))
}

/// Creates a private file, and its folder if need be.
pub(super) async fn create(path: &Path) -> Outcome<Arc<File>> {
    let path = path.to_owned();
    blocking(move || {
        files::create_private_dir(path.parent().unwrap_or(&path))?;
        Ok(Arc::new(files::private_options().write(true).truncate(true).open(&path)?))
    })
    .await
}

pub(super) async fn append(file: Arc<File>, chunk: Bytes) -> Outcome<()> {
    blocking(move || Ok((&*file).write_all(&chunk)?)).await
}

/// Returns the file's length. After a failure the caller removes what was written.
pub(super) async fn write_file(path: &Path, mut chunks: Chunks<'_>, keep: Keep) -> Outcome<u64> {
    let file = create(path).await?;
    let (mut length, mut unsynced) = (0, 0);
    let mut syncing: Option<JoinHandle<io::Result<()>>> = None;
    while let Some(chunk) = chunks.try_next().await? {
        (length, unsynced) = (length + chunk.len() as u64, unsynced + chunk.len());
        append(file.clone(), chunk).await?;
        if keep == Keep::Durably && unsynced >= SYNC_EVERY && syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            synced(syncing.take()).await?;
            let file = file.clone();
            (syncing, unsynced) = (Some(tokio::task::spawn_blocking(move || files::sync_and_release(&file))), 0);
        }
    }
    if keep == Keep::Durably {
        synced(syncing).await?;
        let folder = path.parent().unwrap_or(path).to_owned();
        blocking(move || Ok(file.sync_all().and_then(|()| files::sync_dir(&folder))?)).await?;
    }
    Ok(length)
}

/// The system reports a failed write to one sync only, so none may go unread.
async fn synced(sync: Option<JoinHandle<io::Result<()>>>) -> io::Result<()> {
    match sync {
        Some(sync) => sync.await.map_err(io::Error::other)?,
        None => Ok(()),
    }
}

/// Removes a file or a folder, if it is there.
pub(super) async fn remove(path: &Path) -> Outcome<()> {
    let path = path.to_owned();
    blocking(move || if path.exists() { Ok(files::remove(&path)?) } else { Ok(()) }).await
}
