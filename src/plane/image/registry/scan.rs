//! One pass over an archive, which hashes its files and keeps only the small JSON ones.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::Range;

use bytes::Bytes;
use tar::EntryType;

use crate::error::plain;
use crate::model::disk::Archive;
use crate::model::disk::size::human;
use crate::model::oci::manifest::LARGEST_DOCUMENT;
use crate::model::oci::tarball::{self, Entry};
use crate::model::oci::{Digest, Digesting};

const MOST_ENTRIES: usize = 8192;
const LONGEST_PATH: usize = 1024;
const ROOM_FOR_DOCUMENTS: usize = 16 << 20;
const MOST_LINKS: usize = 8;

pub(super) struct Member {
    pub(super) digest: Digest,
    /// Where it lies in the archive.
    pub(super) range: Range<u64>,
    pub(super) packing: Option<Archive>,
    /// The digest of what it holds once decompressed.
    pub(super) content: Result<Digest, String>,
    pub(super) document: Option<Bytes>,
}

#[derive(Default)]
pub(super) struct Members {
    files: BTreeMap<String, Member>,
    /// `docker save` writes a repeated layer as a link.
    links: BTreeMap<String, String>,
}

impl Member {
    pub(super) fn size(&self) -> u64 {
        self.range.end - self.range.start
    }
}

impl Members {
    /// Its layers together may decompress to `cap` bytes.
    pub(super) fn scan(archive: &mut dyn Read, cap: u64) -> io::Result<Self> {
        let (mut members, mut allowance) = (Self::default(), Allowance::new(cap));
        let (mut entries, mut kept) = (0, 0);
        tarball::walk(archive, |entry| {
            entries += 1;
            let link = entry.link_name_bytes().unwrap_or_default().into_owned();
            if entries > MOST_ENTRIES
                || kept > ROOM_FOR_DOCUMENTS
                || entry.path_bytes().len().max(link.len()) > LONGEST_PATH
            {
                return Err(io::Error::other("the archive holds far more than an image's would"));
            }
            let path = normal(&entry.path_bytes());
            match entry.header().entry_type() {
                EntryType::Regular | EntryType::Continuous => {
                    let member = examine(entry, &mut allowance)?;
                    kept += member.document.as_ref().map_or(0, Bytes::len);
                    members.files.insert(path, member);
                }
                EntryType::Symlink => {
                    let target = normal(&[path.as_bytes(), b"/../", &link].concat());
                    members.links.insert(path, target);
                }
                EntryType::Link => drop(members.links.insert(path, normal(&link))),
                EntryType::GNUSparse => return Err(io::Error::other("it is a sparse file")),
                _ => {}
            }
            Ok(())
        })?;
        Ok(members)
    }

    pub(super) fn get(&self, path: &str) -> Option<&Member> {
        let path = normal(path.as_bytes());
        let followed = std::iter::successors(Some(&path), |path| self.links.get(*path));
        followed.take(MOST_LINKS).find_map(|path| self.files.get(path))
    }
}

/// Empty for a path that leaves the archive.
fn normal(path: &[u8]) -> String {
    String::from_utf8_lossy(&tarball::parts(path).unwrap_or_default().join(&b'/')).into_owned()
}

fn examine(entry: &mut Entry<'_, '_>, allowance: &mut Allowance) -> io::Result<Member> {
    let (start, size) = (entry.raw_file_position(), entry.size());
    let (mut whole, mut head) = (Digesting::new(entry), Vec::new());
    whole.by_ref().take(if size <= LARGEST_DOCUMENT { size } else { 8 }).read_to_end(&mut head)?;
    let packing = Archive::beginning_with(&head);
    let content = packing.map(|packing| {
        let decoder = packing.decoder(io::BufReader::with_capacity(64 << 10, head.chain(&mut whole)))?;
        Ok::<_, io::Error>(Digesting::new(allowance.limit(decoder)).finish()?.0)
    });
    let (digest, _) = whole.finish()?;
    let content = content.unwrap_or_else(|| Ok(digest.clone())).map_err(|cause| plain(&cause));
    let json = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head).trim_ascii_start();
    let is_document = size <= LARGEST_DOCUMENT && matches!(json, [b'{' | b'[', ..]);
    Ok(Member { digest, range: start..start + size, packing, content, document: is_document.then(|| head.into()) })
}

/// How much more may come out of decoders.
pub(super) struct Allowance {
    cap: u64,
    used: u64,
}

impl Allowance {
    pub(super) fn new(cap: u64) -> Self {
        Self { cap, used: 0 }
    }

    pub(super) fn limit<R: Read>(&mut self, decoder: R) -> Limited<'_, R> {
        Limited { decoder, allowance: self }
    }
}

pub(super) struct Limited<'a, R> {
    decoder: R,
    allowance: &'a mut Allowance,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (length, Allowance { cap, used }) = (self.decoder.read(buffer)?, &mut *self.allowance);
        *used += length as u64;
        if used > cap {
            return Err(io::Error::other(format!("it unpacks past the decompressed size cap of {}", human(*cap))));
        }
        Ok(length)
    }
}
