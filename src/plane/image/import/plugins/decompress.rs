//! `--import-decompress`: unpacks one layer of gzip, zip, xz or zstd, and stops at the cap.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use futures_util::future::BoxFuture;

use super::{Draft, Plugin, room_left};
use crate::error::plain;
use crate::model::disk::Archive;
use crate::model::disk::size::human;
use crate::plane::image::chunks;
use crate::plane::image::fault::{Fault, Outcome};
use crate::sys::files;

const BUFFER: usize = 256 * 1024;

pub(super) struct Decompress {
    pub(super) cap: u64,
}

impl Plugin for Decompress {
    fn run<'a>(&'a self, draft: &'a mut Draft) -> BoxFuture<'a, Outcome<()>> {
        Box::pin(async move {
            // Its owner wants such an image kept as it is.
            if draft.formats.container == "compressed" {
                return Ok(());
            }
            let (from, to, cap) = (draft.file.clone(), draft.scratch.join("unpacked"), self.cap);
            let (unpacked, room) = (to.clone(), draft.room);
            if chunks::blocking(move || unpack(&from, &to, cap, room)).await? {
                draft.replace_file(unpacked).await?;
            }
            Ok(())
        })
    }
}

/// Returns whether `from` is an archive.
fn unpack(from: &Path, to: &Path, cap: u64, room: u64) -> Outcome<bool> {
    let mut input = BufReader::with_capacity(BUFFER, File::open(from)?);
    let Some(archive) = Archive::beginning_with(input.fill_buf()?) else { return Ok(false) };
    let file = files::private_options().write(true).open(to)?;
    let mut output = Output { file, cap, room, written: 0, buffer: vec![0; BUFFER] };
    match archive {
        Archive::Zip => zip(input, &mut output)?,
        stream => output.take(&mut stream.decoder(input)?)?,
    }
    Ok(true)
}

struct Output {
    file: File,
    cap: u64,
    room: u64,
    written: u64,
    buffer: Vec<u8>,
}

impl Output {
    /// Counts what really comes out, whatever the archive claims.
    fn take(&mut self, unpacked: &mut dyn Read) -> Outcome<()> {
        loop {
            let length = unpacked.read(&mut self.buffer).map_err(damaged)?;
            if length == 0 {
                return Ok(());
            }
            self.written += length as u64;
            if self.written > self.cap {
                let cap = human(self.cap);
                return Err(Fault::too_large(format!("The archive unpacks past the decompressed size cap of {cap}")));
            }
            if self.written > self.room {
                return Err(Fault::too_large(format!("The archive unpacks past {}", room_left(self.room))));
            }
            self.file.write_all(&self.buffer[..length])?;
        }
    }
}

fn zip(input: BufReader<File>, output: &mut Output) -> Outcome<()> {
    let mut archive = zip::ZipArchive::new(input).map_err(damaged)?;
    // Folders, and the attributes that macOS adds, are not content.
    let is_content = |name: &str| !name.ends_with('/') && !name.starts_with("__MACOSX/");
    let files: Vec<_> = (0..archive.len()).filter(|at| archive.name_for_index(*at).is_some_and(is_content)).collect();
    let [only] = files[..] else {
        return Err(Fault::unsupported(format!("A zip archive must hold one file, and this holds {}", files.len())));
    };
    output.take(&mut archive.by_index(only).map_err(damaged)?)
}

fn damaged(cause: impl std::error::Error) -> Fault {
    Fault::unsupported(format!("The archive cannot be unpacked: {}", plain(&cause)))
}
