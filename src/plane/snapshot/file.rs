//! A snapshot's `state` file:
//!
//! ```text
//! cairn snapshot 1
//! {"savedAt":…}        the header, as JSON
//! ["KEY",LENGTH,AT]    for each entry, followed by its bytes and a line end
//! 0a1b2c3d             the CRC-32 of all before it
//! ```
//!
//! A Kubernetes object holds its own revision, and gets a new one when it is restored. So its bytes are kept without
//! that number, and `AT` says where it goes.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::error::{AtPath, Error, Reason, Result};
use crate::model::secret::Secret;
use crate::plane::apiserver::registry::KEY_ROOT;
use crate::plane::image::KeptFile;
use crate::plane::store::Entry;

pub(super) const NAME: &str = "state";
const MARK: &str = "cairn snapshot ";
const FORMAT: u64 = 1;
const CHECKSUM_LINE: usize = 9;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    pub(super) saved_at: Timestamp,
    /// The store's. Token revocations name revisions, so the store that takes them in must be past it.
    pub(super) revision: u64,
    pub(super) objects: usize,
    /// The Fernet keys, by number.
    pub(super) token_keys: BTreeMap<u64, Secret>,
    /// Each is `images/N`, by its place in this list.
    pub(super) files: Vec<KeptFile>,
    /// The CRC-32 of the volumes' archive, if there is one.
    pub(super) volumes: Option<u32>,
}

pub(super) struct Saved {
    pub(super) key: String,
    bytes: Bytes,
    revision_at: Option<usize>,
}

impl Saved {
    /// Whether `entry` differs by no more than its revision.
    pub(super) fn is_held_by(&self, entry: &Entry) -> bool {
        let Some((head, tail)) = self.revision_at.map(|at| self.bytes.split_at(at)) else {
            return entry.bytes == self.bytes;
        };
        let between = entry.bytes.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
        between.is_some_and(|between| between.iter().all(u8::is_ascii_digit))
    }

    pub(super) fn at_revision(&self, revision: u64) -> Vec<u8> {
        let Some((head, tail)) = self.revision_at.map(|at| self.bytes.split_at(at)) else { return self.bytes.to_vec() };
        [head, revision.to_string().as_bytes(), tail].concat()
    }
}

pub(super) fn encode(header: &Header, entries: &[Arc<Entry>]) -> serde_json::Result<Vec<u8>> {
    let mut out = format!("{MARK}{FORMAT}\n{}\n", serde_json::to_string(header)?).into_bytes();
    for entry in entries {
        let version = version_in(entry);
        let (head, tail) = match &version {
            Some(version) => (&entry.bytes[..version.start], &entry.bytes[version.end..]),
            None => (&entry.bytes[..], &[][..]),
        };
        serde_json::to_writer(&mut out, &(&entry.key, head.len() + tail.len(), version.map(|version| version.start)))?;
        [b"\n", head, tail, b"\n"].into_iter().for_each(|part: &[u8]| out.extend_from_slice(part));
    }
    out.extend(checksum(&out).bytes());
    Ok(out)
}

fn version_in(entry: &Entry) -> Option<std::ops::Range<usize>> {
    #[derive(Deserialize)]
    struct Object<'a> {
        #[serde(borrow)]
        metadata: Metadata<'a>,
    }
    #[derive(Deserialize)]
    struct Metadata<'a> {
        #[serde(rename = "resourceVersion")]
        version: &'a str,
    }
    let bytes = entry.key.starts_with(KEY_ROOT).then_some(&entry.bytes[..])?;
    let version = serde_json::from_slice::<Object<'_>>(bytes).ok()?.metadata.version;
    let start = version.as_ptr().addr() - bytes.as_ptr().addr();
    Some(start..start + version.len())
}

fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}\n", crc.sum())
}

/// Without checking the rest.
pub(super) fn read_header(path: &Path) -> Result<Header> {
    header(&mut BufReader::new(File::open(path).at("read", path)?))
}

pub(super) fn read(path: &Path) -> Result<(Header, Vec<Saved>)> {
    let all = Bytes::from(std::fs::read(path).at("read", path)?);
    let (checked, sum) = all.split_at(all.len().saturating_sub(CHECKSUM_LINE));
    let mut rest = checked;
    let header = header(&mut rest)?;
    if checksum(checked).as_bytes() != sum {
        return Err(damaged("its state does not match its checksum"));
    }
    let mut entries = Vec::new();
    while !rest.is_empty() {
        entries.push(entry(&all, &mut rest).ok_or_else(|| damaged("an entry is malformed"))?);
    }
    Ok((header, entries))
}

fn header(from: &mut impl BufRead) -> Result<Header> {
    let (mut first, mut second) = (String::new(), String::new());
    let format = from.by_ref().take(64).read_line(&mut first).ok();
    match format.and_then(|_| first.strip_prefix(MARK)?.trim_end().parse().ok()) {
        Some(FORMAT) => {}
        None | Some(0) => return Err(damaged("its state does not begin as a snapshot's does")),
        Some(format) => return Err(Error::invalid(format!("it has format {format}, which needs a newer cairn"))),
    }
    // The parser's own message could quote a key.
    let header = from.read_line(&mut second).ok().and_then(|_| serde_json::from_str(&second).ok());
    header.ok_or_else(|| damaged("its header is malformed"))
}

fn entry(all: &Bytes, rest: &mut &[u8]) -> Option<Saved> {
    let (line, after) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')? + 1);
    let (key, length, revision_at): (String, usize, Option<usize>) = serde_json::from_slice(line).ok()?;
    let (bytes, after) = after.split_at_checked(length)?;
    *rest = after.strip_prefix(b"\n")?;
    revision_at.is_none_or(|at| at <= length).then(|| Saved { key, bytes: all.slice_ref(bytes), revision_at })
}

pub(super) fn damaged(how: impl std::fmt::Display) -> Error {
    Error::new(Reason::Corrupt, format!("it is damaged: {how}"))
}
