//! Lists shrink to a twentieth, which pays on any network and is only work on loopback.

use std::io::Write;

use bytes::Bytes;
use flate2::write::MultiGzDecoder;

use super::{Answer, Kube};
use crate::client::http::{LARGEST_BODY, is_loopback};
use crate::error::{Error, Reason, Result};

impl Kube {
    pub(super) fn is_far(&self) -> bool {
        self.config.proxy.is_some() || !is_loopback(&self.config.server)
    }
}

/// A page's body, unpacked as it comes.
pub(super) struct Page {
    answer: Answer,
    decoder: Option<MultiGzDecoder<Vec<u8>>>,
    plain: Vec<u8>,
}

impl Page {
    pub(super) fn of(answer: Answer) -> Self {
        let is_packed =
            answer.response.headers().get(reqwest::header::CONTENT_ENCODING).is_some_and(|how| how == "gzip");
        Self { answer, decoder: is_packed.then(|| MultiGzDecoder::new(Vec::new())), plain: Vec::new() }
    }

    pub(super) fn so_far(&self) -> &[u8] {
        self.decoder.as_ref().map_or(&self.plain[..], |decoder| decoder.get_ref())
    }

    /// False at the end.
    pub(super) async fn read_on(&mut self) -> Result<bool> {
        let chunk: Option<Bytes> = self.answer.chunk().await?;
        match (&mut self.decoder, &chunk) {
            (Some(decoder), Some(chunk)) => {
                decoder.write_all(chunk).and_then(|()| decoder.flush()).map_err(unreadable)?
            }
            (Some(decoder), None) => decoder.try_finish().map_err(unreadable)?,
            (None, chunk) => self.plain.extend_from_slice(chunk.as_deref().unwrap_or_default()),
        }
        if self.so_far().len() > LARGEST_BODY {
            return Err(Error::new(Reason::Server, "a page of the list is over 1 GiB").hint("lower --chunk-size"));
        }
        Ok(chunk.is_some())
    }

    pub(super) async fn whole(mut self) -> Result<Vec<u8>> {
        while self.read_on().await? {}
        self.decoder.map_or(Ok(self.plain), |decoder| decoder.finish().map_err(unreadable))
    }
}

fn unreadable(cause: std::io::Error) -> Error {
    Error::new(Reason::Server, format!("cannot unpack the cluster's answer: {cause}")).hint("try again")
}
