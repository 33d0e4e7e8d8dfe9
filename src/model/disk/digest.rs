//! Hashes of a stream, each on a thread of its own, so that two take no longer than the slower.

use std::io;

use aws_lc_rs::digest::{self, Context};
use bytes::Bytes;
use sha2::Digest;
use tokio::sync::{Semaphore, SemaphorePermit, mpsc, oneshot};

use crate::sys::process;

/// The chunks that all hashes together may fall behind by. One transfer gets a deep queue, and many take no more memory.
static BACKLOG: Semaphore = Semaphore::const_new(20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Md5,
    /// Glance's default for `os_hash_algo`. AWS-LC's is a third slower on AMD's processors, where it uses no vectors.
    Sha512,
    Sha(&'static digest::Algorithm),
}

impl Algorithm {
    const NAMED: [(&str, Self); 7] = [
        ("md5", Self::Md5),
        ("sha1", Self::Sha(&digest::SHA1_FOR_LEGACY_USE_ONLY)),
        ("sha256", Self::Sha(&digest::SHA256)),
        ("sha384", Self::Sha(&digest::SHA384)),
        ("sha512", Self::Sha512),
        ("sha3_256", Self::Sha(&digest::SHA3_256)),
        ("sha3_512", Self::Sha(&digest::SHA3_512)),
    ];

    /// By its name in `os_hash_algo`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED.iter().find(|known| known.1 == self).map_or("", |known| known.0)
    }

    /// How many hexadecimal digits a hash has.
    pub(crate) fn digits(self) -> usize {
        match self {
            Self::Md5 => 32,
            Self::Sha512 => 128,
            Self::Sha(sha) => 2 * sha.output_len(),
        }
    }

    fn hash(self, chunks: impl Iterator<Item = Bytes>) -> String {
        match self {
            Self::Md5 => {
                let mut state = fast_md5::Md5::new();
                chunks.for_each(|chunk| state.update(&chunk));
                hex::encode(state.finalize())
            }
            Self::Sha512 => {
                let mut state = sha2::Sha512::new();
                chunks.for_each(|chunk| state.update(&chunk));
                hex::encode(state.finalize())
            }
            Self::Sha(sha) => {
                let mut state = Context::new(sha);
                chunks.for_each(|chunk| state.update(&chunk));
                hex::encode(state.finish())
            }
        }
    }
}

pub(crate) struct Hasher {
    chunks: mpsc::UnboundedSender<(Bytes, Option<SemaphorePermit<'static>>)>,
    hash: oneshot::Receiver<String>,
}

impl Hasher {
    pub(crate) fn start(algorithm: Algorithm) -> io::Result<Self> {
        let (chunks, mut inbox) = mpsc::unbounded_channel();
        let (done, hash) = oneshot::channel();
        std::thread::Builder::new().name(algorithm.name().to_owned()).spawn(move || {
            // Requests must not queue for a core behind the hashes of many uploads.
            process::make_thread_yielding();
            // Nobody waits for the hash of an abandoned transfer.
            let _ =
                done.send(algorithm.hash(std::iter::from_fn(|| inbox.blocking_recv().map(|(chunk, _place)| chunk))));
        })?;
        Ok(Self { chunks, hash })
    }

    pub(crate) async fn update(&self, chunk: Bytes) {
        // A thread that died shows in `finish`.
        let _ = self.chunks.send((chunk, BACKLOG.acquire().await.ok()));
    }

    /// The hash in lower-case hexadecimal.
    pub(crate) async fn finish(self) -> io::Result<String> {
        drop(self.chunks);
        self.hash.await.map_err(|_| io::Error::other("the hashing thread ended early"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn hashes_are_the_published_ones() {
        for (name, start) in
            [("md5", "900150983cd24fb0"), ("sha256", "ba7816bf8f01cfea"), ("sha512", "ddaf35a193617aba")]
        {
            let algorithm = Algorithm::named(name).unwrap();
            let hasher = Hasher::start(algorithm).unwrap();
            hasher.update(Bytes::from_static(b"a")).await;
            hasher.update(Bytes::from_static(b"bc")).await;
            let hash = hasher.finish().await.unwrap();
            assert!(hash.starts_with(start) && hash.len() == algorithm.digits(), "{name}: {hash}");
        }
    }
}
