//! VHD: a footer, and a copy of it at the start. Some programs read the one and some the other.

use super::{NEEDS_PARENT, Sample, Verdict, be32, be64, field};

const SECTOR: usize = 512;
const FIXED: u32 = 2;
const DYNAMIC: u32 = 3;
const DIFFERENCING: u32 = 4;
/// Stands for "see the current size".
const LARGEST_GEOMETRY: u64 = 65_535 * 16 * 255;

pub(super) fn matches(head: &[u8]) -> bool {
    head.starts_with(b"conectix")
}

pub(super) fn judge(sample: &Sample) -> Verdict {
    let footer = sample.tail.last_chunk::<SECTOR>().filter(|footer| matches(*footer));
    Ok(Some(size(&sample.head)?).max(footer.map(|footer| size(footer)).transpose()?))
}

/// The largest of the three sizes that a footer states, since programs differ in which they trust.
fn size(footer: &[u8]) -> Result<u64, String> {
    match be32(footer, 60)? {
        FIXED | DYNAMIC => {}
        DIFFERENCING => return Err(NEEDS_PARENT.into()),
        other => return Err(format!("its VHD disk type {other} is unknown")),
    }
    let (original, current) = (be64(footer, 40)?, be64(footer, 48)?);
    let [high, low, heads, track] = field(footer, 56)?.map(u64::from);
    let geometry = Some((high << 8 | low) * heads * track).filter(|sectors| *sectors != LARGEST_GEOMETRY);
    Ok(original.max(current).max(geometry.unwrap_or(0) * SECTOR as u64))
}
