//! Disk images: their formats, what makes one unsafe to open, their hashes and their sizes.

mod archive;
pub(crate) mod digest;
mod qcow2;
mod sample;
pub(crate) mod size;
#[cfg(test)]
mod tests;
mod vhd;
mod vhdx;
mod vmdk;

pub(crate) use archive::Archive;
pub(crate) use sample::Sample;

/// The values of `disk_format` that Glance takes by default.
pub(crate) const DISK_FORMATS: [&str; 11] =
    ["ami", "ari", "aki", "vhd", "vhdx", "vmdk", "raw", "qcow2", "vdi", "iso", "ploop"];
/// The values of `container_format` that Glance takes by default.
pub(crate) const CONTAINER_FORMATS: [&str; 8] = ["ami", "ari", "aki", "bare", "ovf", "ova", "docker", "compressed"];

pub(crate) const RAW: &str = "raw";
/// The container format whose content is the disk itself, and so can be judged.
pub(crate) const BARE: &str = "bare";

/// What some bytes are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inspection {
    /// By Glance's name for it; `raw` when no other format matches.
    pub(crate) format: &'static str,
    pub(crate) virtual_size: Option<u64>,
    /// Why a hypervisor must not open them.
    pub(crate) danger: Option<String>,
}

/// A reader's verdict on an image of its format: the virtual size, or the danger.
type Verdict = Result<Option<u64>, String>;

struct Reader {
    format: &'static str,
    matches: fn(&[u8]) -> bool,
    judge: fn(&Sample) -> Verdict,
}

const READERS: [Reader; 7] = [
    Reader { format: "qcow2", matches: |head| head.starts_with(b"QFI\xfb"), judge: qcow2::judge },
    Reader { format: "vmdk", matches: vmdk::matches, judge: vmdk::judge },
    Reader { format: "vhd", matches: vhd::matches, judge: vhd::judge },
    Reader { format: "vhdx", matches: vhdx::matches, judge: vhdx::judge },
    Reader { format: "vdi", matches: |head| field(head, 0x40) == Ok([0x7f, 0x10, 0xda, 0xbe]), judge: vdi },
    Reader { format: "qed", matches: |head| head.starts_with(b"QED\0"), judge: |_| Err("QED is not accepted".into()) },
    Reader { format: "iso", matches: is_iso, judge: iso },
];

impl Sample {
    /// The archive that these bytes are, which hides whatever disk is inside.
    pub(crate) fn archive(&self) -> Option<Archive> {
        Archive::beginning_with(&self.head)
    }

    /// Judges a sample that has seen the whole image.
    pub(crate) fn inspect(&self) -> Inspection {
        let mut matching = READERS.iter().filter(|reader| (reader.matches)(&self.head));
        let Some(reader) = matching.next() else {
            return Inspection { format: RAW, virtual_size: Some(self.length), danger: None };
        };
        // Two programs could take such bytes for two different disks.
        let verdict = match matching.next() {
            Some(other) => Err(format!("it can be read as both {} and {}", reader.format, other.format)),
            None => (reader.judge)(self),
        };
        Inspection { format: reader.format, virtual_size: verdict.clone().ok().flatten(), danger: verdict.err() }
    }
}

impl Inspection {
    pub(crate) fn is_declared_as(&self, declared: &str) -> Result<(), String> {
        // Raw can hold anything, and a kernel or a ramdisk has no signature of its own.
        let is_unsigned = self.format == RAW && READERS.iter().all(|reader| reader.format != declared);
        if self.format == declared || declared == RAW || is_unsigned {
            return Ok(());
        }
        Err(format!("Image disk_format {declared} does not match stream data {}", self.format))
    }

    /// Whether these bytes may be stored as `declared`, and if so the virtual size to record.
    pub(crate) fn admit(&self, declared: &str, length: u64) -> Result<Option<u64>, String> {
        self.is_declared_as(declared)?;
        match &self.danger {
            Some(danger) => Err(format!("Image failed safety checks: {danger}")),
            None if declared == RAW => Ok(Some(length)),
            None => Ok(self.virtual_size.filter(|_| self.format == declared)),
        }
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], String> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or_else(|| "its header is cut short".to_owned())
}

fn le32(bytes: &[u8], at: usize) -> Result<u32, String> {
    field(bytes, at).map(u32::from_le_bytes)
}

fn le64(bytes: &[u8], at: usize) -> Result<u64, String> {
    field(bytes, at).map(u64::from_le_bytes)
}

fn be32(bytes: &[u8], at: usize) -> Result<u32, String> {
    field(bytes, at).map(u32::from_be_bytes)
}

fn be64(bytes: &[u8], at: usize) -> Result<u64, String> {
    field(bytes, at).map(u64::from_be_bytes)
}

const NEEDS_PARENT: &str = "it is a differencing disk, which needs a parent file";

fn vdi(sample: &Sample) -> Verdict {
    const UNDO: u32 = 3;
    const DIFFERENCING: u32 = 4;
    match le32(&sample.head, 0x4c)? {
        UNDO | DIFFERENCING => Err(NEEDS_PARENT.into()),
        _ => le64(&sample.head, 0x170).map(Some),
    }
}

/// Where an ISO's first volume descriptor is.
const ISO_DESCRIPTOR: usize = 32 * 1024;

fn is_iso(head: &[u8]) -> bool {
    field(head, ISO_DESCRIPTOR + 1).is_ok_and(|mark| [b"CD001", b"NSR02", b"NSR03"].contains(&&mark))
}

fn iso(sample: &Sample) -> Verdict {
    const PRIMARY: [u8; 1] = [1];
    if field(&sample.head, ISO_DESCRIPTOR)? != PRIMARY {
        return Ok(None);
    }
    let blocks = le32(&sample.head, ISO_DESCRIPTOR + 80)?;
    let block_size = u16::from_le_bytes(field(&sample.head, ISO_DESCRIPTOR + 128)?);
    Ok(Some(u64::from(blocks) * u64::from(block_size)))
}
