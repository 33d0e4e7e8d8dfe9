//! Reads a log in CRI's format: `TIME stdout|stderr F|P text`, where `P` marks a line that goes on in the next.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use jiff::Timestamp;

use crate::plane::apiserver::LogOptions;

const CHUNK: u64 = 64 << 10;
const FOLLOW_PAUSE: Duration = Duration::from_millis(50);
/// Upstream's limits for a termination message that is taken from the log.
const ENDING_LINES: usize = 80;
const ENDING_BYTES: usize = 2048;

#[derive(Default)]
struct Decoder {
    since: Option<Timestamp>,
    timestamps: bool,
    /// The file has the wall clock's times, and the plane's is this far ahead.
    ahead: Duration,
    /// The start of a record whose end has not been read yet.
    unread: Vec<u8>,
    is_within_line: bool,
}

impl Decoder {
    /// `None` at the file's present end.
    fn next(&mut self, file: &File) -> io::Result<Option<Vec<u8>>> {
        if file.take(CHUNK).read_to_end(&mut self.unread)? == 0 {
            return Ok(None);
        }
        let whole = self.unread.iter().rposition(|byte| *byte == b'\n').map_or(0, |last| last + 1);
        let (records, mut text) = (self.unread.drain(..whole).collect::<Vec<_>>(), Vec::new());
        for record in records.split(|byte| *byte == b'\n') {
            self.decode(record, &mut text);
        }
        Ok(Some(text))
    }

    fn decode(&mut self, record: &[u8], text: &mut Vec<u8>) -> Option<()> {
        let mut fields = record.splitn(4, |byte| *byte == b' ');
        let at = str::from_utf8(fields.next()?).ok()?.parse::<Timestamp>().ok()?.checked_add(self.ahead).ok()?;
        let is_partial = fields.nth(1)?.starts_with(b"P");
        if self.since.is_some_and(|since| at < since) {
            return None;
        }
        if self.timestamps && !self.is_within_line {
            text.extend_from_slice(format!("{at:.9} ").as_bytes());
        }
        text.extend_from_slice(fields.next().unwrap_or_default());
        text.extend((!is_partial).then_some(b'\n'));
        self.is_within_line = is_partial;
        Some(())
    }
}

/// At the first of its last `tail` records.
fn open(path: &Path, tail: Option<usize>) -> io::Result<File> {
    let mut file = File::open(path)?;
    let Some(mut left) = tail else { return Ok(file) };
    let mut end = file.metadata()?.len();
    while end > 0 {
        let (start, mut chunk) = (end.saturating_sub(CHUNK), Vec::new());
        file.seek(SeekFrom::Start(start))?;
        (&file).take(end - start).read_to_end(&mut chunk)?;
        for (index, _) in chunk.iter().enumerate().rev().filter(|(_, byte)| **byte == b'\n') {
            let Some(fewer) = left.checked_sub(1) else {
                return file.seek(SeekFrom::Start(start + index as u64 + 1)).map(|_| file);
            };
            left = fewer;
        }
        end = start;
    }
    file.rewind().map(|()| file)
}

/// The stream waits at the file's end for as long as `may_grow` says so.
pub(super) fn read(
    path: &Path,
    options: &LogOptions,
    ahead: Duration,
    may_grow: impl Fn() -> bool + Send + 'static,
) -> io::Result<BoxStream<'static, Bytes>> {
    let file = match open(path, options.tail) {
        // A container that could not start has written nothing.
        Err(cause) if cause.kind() == io::ErrorKind::NotFound && path.parent().is_some_and(Path::is_dir) => {
            return Ok(stream::empty().boxed());
        }
        opened => opened?,
    };
    let decoder = Decoder { since: options.since, timestamps: options.timestamps, ahead, ..Decoder::default() };
    let chunks = stream::unfold((file, decoder, may_grow), |(file, mut decoder, may_grow)| async move {
        loop {
            // Asked first, so that what was written just before the end is still read.
            let was_growing = may_grow();
            match decoder.next(&file).ok()? {
                Some(text) if text.is_empty() => tokio::task::yield_now().await,
                Some(text) => return Some((Bytes::from(text), (file, decoder, may_grow))),
                None if was_growing => tokio::time::sleep(FOLLOW_PAUSE).await,
                None => return None,
            }
        }
    });
    Ok(chunks.boxed())
}

pub(in crate::plane::node) fn ending(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut decoder, mut text) = (open(path, Some(ENDING_LINES))?, Decoder::default(), Vec::new());
    while let Some(more) = decoder.next(&file)? {
        text.extend(more);
    }
    Ok(text.split_off(text.len().saturating_sub(ENDING_BYTES)))
}
