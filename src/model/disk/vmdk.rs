//! VMDK: a text descriptor that can name any file as a part of the disk.

use super::sample::TAIL;
use super::{Sample, Verdict, le32, le64};

const MAGIC: &[u8] = b"KDMV";
/// The format of old ESX hosts, which can have a parent too.
const OLD_MAGIC: &[u8] = b"COWD";
const SECTOR: usize = 512;
/// QEMU searches this many sectors for a parent, however short the header says the descriptor is.
const SECTORS_SEARCHED: u64 = 20;
const DIRECTORY_IN_FOOTER: u64 = u64::MAX;
const SELF_CONTAINED: [&str; 2] = ["monolithicsparse", "streamoptimized"];

pub(super) fn matches(head: &[u8]) -> bool {
    let is_text = || head.iter().take(64).all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    head.starts_with(MAGIC) || head.starts_with(OLD_MAGIC) || (is_text() && text(head).contains("createtype=\""))
}

pub(super) fn judge(sample: &Sample) -> Verdict {
    let header = &sample.head;
    if !header.starts_with(MAGIC) {
        return Err("its extents are in other files; only monolithicSparse and streamOptimized are accepted".into());
    }
    let (version, sectors) = (le32(header, 4)?, le64(header, 12)?);
    if !(1..=3).contains(&version) {
        return Err(format!("VMDK version {version} is not supported"));
    }
    // With no capacity of its own the file counts as a bare descriptor, and its extents get opened.
    if sectors == 0 {
        return Err("it has no data of its own, only extents in other files".into());
    }
    if le64(header, 28)? != 1 {
        return Err("its descriptor does not follow its header".into());
    }
    let length = usize::try_from(le64(header, 36)?.max(SECTORS_SEARCHED)).unwrap_or(usize::MAX).saturating_mul(SECTOR);
    let rest = header.get(SECTOR..).unwrap_or_default();
    if length > rest.len() && !rest.contains(&0) {
        return Err("its descriptor has no end".into());
    }
    check_descriptor(&text(&rest[..length.min(rest.len())]))?;
    if le64(header, 56)? == DIRECTORY_IN_FOOTER {
        check_footer(header, &sample.tail)?;
    }
    Ok(Some(sectors.saturating_mul(SECTOR as u64)))
}

/// The lower-case text before the first zero byte.
fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default()).to_ascii_lowercase()
}

fn check_descriptor(descriptor: &str) -> Result<(), String> {
    if descriptor.contains("parentfilenamehint") {
        return Err("it has a backing file".into());
    }
    let mut types = descriptor.split("createtype").skip(1).map(|rest| rest.split('"').nth(1)).peekable();
    if types.peek().is_none() || !types.all(|name| name.is_some_and(|name| SELF_CONTAINED.contains(&name))) {
        return Err("its createType is neither monolithicSparse nor streamOptimized".into());
    }
    let mut extents = 0;
    for line in descriptor.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["rw" | "rdonly" | "noaccess", _, "sparse", _, ..] if !line.contains(['/', '\\', ':']) => extents += 1,
            ["rw" | "rdonly" | "noaccess", ..] => return Err("it has an extent outside the file".into()),
            _ if line.starts_with('#') || line.contains('=') => {}
            _ => return Err("its descriptor has a line that is neither a setting nor an extent".into()),
        }
    }
    match extents {
        0 => Err("its descriptor has no extent".into()),
        1 => Ok(()),
        _ => Err("it has an extent outside the file".into()),
    }
}

/// A footer replaces the header, so it must say the same of the size and the descriptor.
fn check_footer(header: &[u8], tail: &[u8]) -> Result<(), String> {
    const FOOTER_MARKER: u64 = 3 << 32;
    const MAGIC_AND_VERSION: std::ops::Range<usize> = 0..8;
    const SIZES_AND_DESCRIPTOR: std::ops::Range<usize> = 12..44;
    if tail.len() == TAIL {
        let (footer, end) = tail[SECTOR..].split_at(SECTOR);
        let agrees =
            [MAGIC_AND_VERSION, SIZES_AND_DESCRIPTOR].into_iter().all(|part| header[part.clone()] == footer[part]);
        let is_framed = le64(tail, 8)? == FOOTER_MARKER && end.iter().all(|byte| *byte == 0);
        if agrees && is_framed && le64(footer, 56)? != DIRECTORY_IN_FOOTER {
            return Ok(());
        }
    }
    Err("its footer is missing or disagrees with its header".into())
}
