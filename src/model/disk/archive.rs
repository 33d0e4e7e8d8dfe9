//! The archives that a disk is shipped in.

#[derive(Clone, Copy)]
pub(crate) enum Archive {
    Gzip,
    Xz,
    Zip,
    Zstd,
}

const SIGNATURES: [(&[u8], Archive); 5] = [
    (b"\x1f\x8b\x08", Archive::Gzip),
    (b"\xfd7zXZ\0", Archive::Xz),
    (b"PK\x03\x04", Archive::Zip),
    (b"\x28\xb5\x2f\xfd", Archive::Zstd),
    // Parallel zstd begins with a skippable frame.
    (b"\x50\x2a\x4d\x18", Archive::Zstd),
];

impl Archive {
    pub(crate) fn beginning_with(head: &[u8]) -> Option<Self> {
        SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)).map(|(_, archive)| *archive)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Xz => "xz",
            Self::Zip => "zip",
            Self::Zstd => "zstd",
        }
    }
}
