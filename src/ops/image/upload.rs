//! Streams a source to Glance, and checks that the same bytes arrived.

use std::io;
use std::pin::pin;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream;
use reqwest::Body;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::{Source, cannot_hash};
use crate::client::image::{Destination, Image, Images};
use crate::error::{Error, Reason, Result};
use crate::model::disk::digest::{Algorithm, Hasher};
use crate::output::progress::Progress;

/// A server that has all the bytes may still be storing them, and is given time for that at this rate.
const SLOWEST_STORE_BYTES_A_SECOND: u64 = 10 << 20;

/// What was sent.
#[derive(Default)]
pub(crate) struct Sent {
    pub(super) size: u64,
    hashes: Vec<(Algorithm, String)>,
}

pub(crate) async fn upload(
    images: Images<'_>,
    id: &str,
    destination: Destination<'_>,
    source: &mut Source,
    progress: Progress,
) -> Result<Sent> {
    match attempt(images, id, destination, source, progress).await {
        // The token was refused, and there is a new one now.
        Err(error) if error.reason == Reason::Unauthorized && error.code.is_none() && source.rewind()? => {
            attempt(images, id, destination, source, progress).await
        }
        outcome => outcome,
    }
}

async fn attempt(
    images: Images<'_>,
    id: &str,
    destination: Destination<'_>,
    source: &mut Source,
    progress: Progress,
) -> Result<Sent> {
    let (sender, receiver) = mpsc::channel(2);
    let mut once = Some(body(receiver));
    let again = || Error::new(Reason::Unauthorized, "the token expired as the upload began").hint("try again");
    let mut request = pin!(images.put(id, destination, source.size, move || once.take().ok_or_else(again)));
    let mut feeding = pin!(feed(source, sender, images.patience(), progress));
    tokio::select! {
        answer = &mut request => {
            answer?;
            feeding.await
        }
        sent = &mut feeding => {
            let sent = sent?;
            let grace = images.patience().saturating_add(Duration::from_secs(sent.size / SLOWEST_STORE_BYTES_A_SECOND));
            timeout(grace, request).await.map_err(|_| stalled("did not answer the upload", grace))?.map(|()| sent)
        }
    }
}

/// Ends only at an explicit `None`. If the sender just goes away the request breaks, or a part would pass for the whole.
fn body(receiver: mpsc::Receiver<Option<Bytes>>) -> Body {
    Body::wrap_stream(stream::try_unfold(receiver, async |mut receiver| {
        let chunk = receiver.recv().await.ok_or_else(|| io::Error::other("the upload was abandoned"))?;
        Ok::<_, io::Error>(chunk.map(|chunk| (chunk, receiver)))
    }))
}

async fn feed(
    source: &mut Source,
    sender: mpsc::Sender<Option<Bytes>>,
    patience: Duration,
    progress: Progress,
) -> Result<Sent> {
    // A file can be hashed again if the server turns out to use another algorithm; a pipe cannot.
    let algorithms = [Algorithm::Sha512].into_iter().chain((!source.rewind()?).then_some(Algorithm::Md5));
    let hashers = algorithms.map(|algorithm| Ok((algorithm, Hasher::start(algorithm).map_err(cannot_hash)?)));
    let hashers = hashers.collect::<Result<Vec<_>>>()?;
    let (meter, mut sent) = (progress.meter("Uploading", source.size), Sent::default());
    loop {
        let chunk = source.next().await?;
        let length = chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        sent.size += length;
        if let Some(size) = source.size.filter(|size| sent.size > *size || (chunk.is_none() && sent.size < *size)) {
            return Err(Error::invalid(format!("the data is not {size} bytes long"))
                .hint("check --size, and that nothing is writing to the file"));
        }
        let taken =
            timeout(patience, sender.send(chunk.clone())).await.map_err(|_| stalled("took no data", patience))?;
        let Some(chunk) = chunk else { break };
        for (_, hasher) in &hashers {
            hasher.update(chunk.clone()).await;
        }
        meter.advance(length);
        // The request is over, and its answer says why.
        if taken.is_err() {
            break;
        }
    }
    for (algorithm, hasher) in hashers {
        sent.hashes.push((algorithm, hasher.finish().await.map_err(cannot_hash)?));
    }
    Ok(sent)
}

fn stalled(what: &str, time: Duration) -> Error {
    Error::new(Reason::Timeout, format!("Glance {what} for {time:?}")).hint("try again, or raise --request-timeout")
}

impl Sent {
    /// Whether `image` holds these bytes; `None` if it has no hash to tell by.
    pub(super) async fn is_in(&self, image: &Image, source: &mut Source, progress: Progress) -> Result<Option<bool>> {
        if image.size().is_some_and(|size| size != self.size) {
            return Ok(Some(false));
        }
        let Some((algorithm, theirs)) = image.hash() else { return Ok(None) };
        let known = |wanted| self.hashes.iter().find(|hash| hash.0 == wanted).map(|hash| hash.1.clone());
        let ours = match known(algorithm) {
            None => source.hash(algorithm, progress).await?,
            known => known,
        };
        let by_checksum = || Some(known(Algorithm::Md5)? == image.0["checksum"].as_str()?);
        Ok(ours.map(|ours| ours == theirs).or_else(by_checksum))
    }
}
