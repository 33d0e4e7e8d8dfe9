//! qcow2: a header that can name two other files.

use super::{Sample, Verdict, be32, be64};

const EXTERNAL_DATA_FILE: u64 = 1 << 2;
/// Dirty, corrupt, external data file and compression type.
const KNOWN_FEATURES: u64 = 0b1111;

pub(super) fn judge(sample: &Sample) -> Verdict {
    let header = &sample.head;
    let incompatible_features = match be32(header, 4)? {
        2 => 0,
        3 => be64(header, 72)?,
        version => return Err(format!("qcow2 version {version} is not supported")),
    };
    if be64(header, 8)? != 0 {
        Err("it has a backing file".into())
    } else if incompatible_features & EXTERNAL_DATA_FILE != 0 {
        Err("it has an external data file".into())
    } else if incompatible_features & !KNOWN_FEATURES != 0 {
        Err(format!("it needs unknown qcow2 features ({:#x})", incompatible_features & !KNOWN_FEATURES))
    } else {
        be64(header, 24).map(Some)
    }
}
