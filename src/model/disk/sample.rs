//! The few parts of an image that its format is judged by, kept as it streams past.

use std::io::{self, Read, Seek, SeekFrom};

use super::vhdx;

/// Holds every format's header, a VMDK's descriptor and a VHDX's region table.
pub(super) const HEAD: usize = 256 * 1024;
/// A stream-optimised VMDK ends with three sectors that can replace its header.
pub(super) const TAIL: usize = 3 * 512;
const WINDOW: usize = 1 << 20;

#[derive(Default, PartialEq)]
pub(crate) struct Sample {
    pub(super) head: Vec<u8>,
    /// The part further in that the head points to, if it points to one.
    pub(super) window: Vec<u8>,
    window_start: Option<u64>,
    pub(super) tail: Vec<u8>,
    pub(super) length: u64,
}

impl Sample {
    /// Takes the image's next bytes.
    pub(crate) fn feed(&mut self, chunk: &[u8]) {
        if self.head.len() < HEAD {
            self.head.extend_from_slice(&chunk[..chunk.len().min(HEAD - self.head.len())]);
            if self.head.len() == HEAD {
                self.window_start = vhdx::metadata_start(&self.head).ok();
            }
        }
        if let Some(start) = self.window_start
            && self.window.len() < WINDOW
            && let Some(skip) = start.saturating_add(self.window.len() as u64).checked_sub(self.length)
            && let Some(rest) = usize::try_from(skip).ok().and_then(|skip| chunk.get(skip..))
        {
            self.window.extend_from_slice(&rest[..rest.len().min(WINDOW - self.window.len())]);
        }
        self.tail.extend_from_slice(&chunk[chunk.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
        self.length += chunk.len() as u64;
    }

    /// The same sample as feeding all of `image` gives, without reading all of it.
    pub(crate) fn of(image: &mut (impl Read + Seek)) -> io::Result<Self> {
        let length = image.seek(SeekFrom::End(0))?;
        let mut part = |start: u64, most: usize| {
            let mut bytes = Vec::new();
            image.seek(SeekFrom::Start(start.min(length)))?;
            image.by_ref().take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        let mut sample = Self::default();
        sample.feed(&part(0, HEAD)?);
        if let Some(start) = sample.window_start {
            sample.window = part(start, WINDOW)?;
        }
        Ok(Self { tail: part(length.saturating_sub(TAIL as u64), TAIL)?, length, ..sample })
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    /// Whether more bytes can no longer change which format this is.
    pub(crate) fn format_is_settled(&self) -> bool {
        self.head.len() == HEAD
    }
}
