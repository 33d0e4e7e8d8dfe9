//! The archives that a disk or a layer is shipped in.

use std::io::{self, BufRead, Read};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// What an archive may make its decoder hold. `xz -9` needs about half of it.
const LARGEST_WINDOW: u32 = 128 << 20;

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

    /// What `input` holds. A zip archive cannot be read from its start.
    pub(crate) fn decoder<'a>(self, input: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(input)),
            Self::Xz => Box::new(lzma_rust2::XzReader::new_mem_limit(input, true, LARGEST_WINDOW / 1024)),
            Self::Zstd => Box::new(ZstdFrames { input, frame: None }),
            Self::Zip => return Err(io::Error::other("it is a zip archive")),
        })
    }

    /// What `input` holds if it is an archive, with its kind, and else `input` itself.
    pub(crate) fn opened<'a>(mut input: impl Read + 'a) -> io::Result<(Option<Self>, Box<dyn Read + 'a>)> {
        let mut head = Vec::new();
        input.by_ref().take(8).read_to_end(&mut head)?;
        let archive = Self::beginning_with(&head);
        let whole = io::BufReader::with_capacity(64 << 10, io::Cursor::new(head).chain(input));
        match archive {
            Some(archive) => Ok((Some(archive), archive.decoder(whole)?)),
            None => Ok((None, Box::new(whole))),
        }
    }
}

/// One frame after another, since the crate's own reader stops after the first.
struct ZstdFrames<R> {
    input: R,
    frame: Option<FrameDecoder>,
}

impl<R: BufRead> ZstdFrames<R> {
    fn next_frame(&mut self) -> io::Result<Option<FrameDecoder>> {
        while !self.input.fill_buf()?.is_empty() {
            let mut start = [0; 8];
            self.input.read_exact(&mut start)?;
            if let [0x50..=0x5f, 0x2a, 0x4d, 0x18, length @ ..] = start {
                io::copy(&mut self.input.by_ref().take(u32::from_le_bytes(length).into()), &mut io::sink())?;
                continue;
            }
            let (mut frame, mut start) = (FrameDecoder::new(), &start[..]);
            frame.set_max_window_size(LARGEST_WINDOW.into());
            frame.init((&mut start).chain(&mut self.input)).map_err(io::Error::other)?;
            // A short header leaves the first bytes of a block in `start`.
            let rest = start.chain(&mut self.input);
            frame.decode_blocks(rest, BlockDecodingStrategy::UptoBlocks(1)).map_err(io::Error::other)?;
            return Ok(Some(frame));
        }
        Ok(None)
    }
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.frame {
                Some(frame) if frame.can_collect() > 0 => return frame.read(buffer),
                Some(frame) if !frame.is_finished() => {
                    let next = BlockDecodingStrategy::UptoBlocks(1);
                    frame.decode_blocks(&mut self.input, next).map_err(io::Error::other)?;
                }
                Some(frame) => {
                    let stated = frame.get_checksum_from_data();
                    if stated.is_some() && stated != frame.get_calculated_checksum() {
                        return Err(io::Error::other("its checksum is wrong"));
                    }
                    self.frame = None;
                }
                None => match self.next_frame()? {
                    None => return Ok(0),
                    next => self.frame = next,
                },
            }
        }
    }
}
