//! VHDX: a region table that leads to a table of metadata items.

use uuid::{Uuid, uuid};

use super::sample::HEAD;
use super::{NEEDS_PARENT, Sample, Verdict, field, le32, le64};

pub(super) const REGION_TABLE: usize = 192 * 1024;
const ENTRY: usize = 32;
pub(super) const METADATA_REGION: Uuid = uuid!("8b7ca206-4790-4b9a-b8fe-575f050f886e");
pub(super) const FILE_PARAMETERS: Uuid = uuid!("caa16737-fa36-4d43-b3b6-33f0aa44e76b");
pub(super) const VIRTUAL_DISK_SIZE: Uuid = uuid!("2fa54224-cd1b-4876-b211-5dbed83bf4b8");
const PARENT_LOCATOR: Uuid = uuid!("a8d35f2d-b30b-454d-abf7-d3d84834ab0c");
const HAS_PARENT: u32 = 1 << 1;
const DAMAGED: &str = "its VHDX metadata is missing or damaged";

pub(super) fn matches(head: &[u8]) -> bool {
    head.starts_with(b"vhdxfile")
}

pub(super) fn metadata_start(head: &[u8]) -> Result<u64, String> {
    let table = head.get(REGION_TABLE..).filter(|table| matches(head) && table.starts_with(b"regi")).ok_or(DAMAGED)?;
    let region = entry(table, 16, le32(table, 8)?, METADATA_REGION).ok_or(DAMAGED)?;
    // A stream cannot go back to an earlier place.
    Ok(Some(le64(region, 16)?).filter(|start| *start >= HEAD as u64).ok_or(DAMAGED)?)
}

pub(super) fn judge(sample: &Sample) -> Verdict {
    let table = Some(&sample.window).filter(|table| table.starts_with(b"metadata")).ok_or(DAMAGED)?;
    let count = u16::from_le_bytes(field(table, 10)?).into();
    let item = |id| {
        let offset = le32(entry(table, ENTRY, count, id).ok_or(DAMAGED)?, 16)?;
        Ok::<_, String>(table.get(offset as usize..).ok_or(DAMAGED)?)
    };
    if le32(item(FILE_PARAMETERS)?, 4)? & HAS_PARENT != 0 || entry(table, ENTRY, count, PARENT_LOCATOR).is_some() {
        return Err(NEEDS_PARENT.into());
    }
    le64(item(VIRTUAL_DISK_SIZE)?, 0).map(Some)
}

fn entry(table: &[u8], first: usize, count: u32, id: Uuid) -> Option<&[u8]> {
    table.get(first..)?.chunks_exact(ENTRY).take(count as usize).find(|entry| entry.starts_with(&id.to_bytes_le()))
}
