//! The bytes that an image is made from: a file, a device or a pipe.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::cannot_hash;
use crate::client::image::Image;
use crate::error::{AtPath, Error, Result};
use crate::model::disk::digest::{Algorithm, Hasher};
use crate::model::disk::{Archive, Sample};
use crate::output::progress::Progress;

const CHUNK: usize = 256 * 1024;

pub(crate) struct Source {
    name: PathBuf,
    /// Away while a read is under way.
    reader: Option<Box<dyn Read + Send>>,
    /// The file again, if it can be read more than once.
    seekable: Option<File>,
    pub(crate) size: Option<u64>,
    /// Of the whole if it is seekable, else of its beginning.
    sample: Sample,
}

impl Source {
    pub(crate) fn file(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Err(Error::invalid(format!("{} is a folder", path.display())).hint("name an image file"));
        }
        let open = || {
            let mut file = File::open(path)?;
            if file.seek(SeekFrom::End(0)).is_err() {
                return Self::stream(path, Box::new(file));
            }
            let sample = Sample::of(&mut file)?;
            file.rewind()?;
            let (size, seekable) = (Some(sample.length()), Some(file.try_clone()?));
            Ok(Self { name: path.to_owned(), reader: Some(Box::new(file)), seekable, size, sample })
        };
        open().at("read", path)
    }

    /// The file if one is named, else whatever stdin brings. A terminal or an empty pipe brings nothing.
    pub(crate) fn file_or_stdin(path: Option<&Path>) -> Result<Option<Self>> {
        let stdin = Path::new("stdin");
        match path {
            Some(path) => Self::file(path).map(Some),
            None if io::stdin().is_terminal() => Ok(None),
            None => {
                let piped = Self::stream(stdin, Box::new(io::stdin())).at("read", stdin)?;
                Ok(Some(piped).filter(|piped| piped.sample.length() > 0))
            }
        }
    }

    fn stream(name: &Path, mut reader: Box<dyn Read + Send>) -> io::Result<Self> {
        let (mut sample, mut start) = (Sample::default(), Vec::new());
        while !sample.format_is_settled() {
            let Some(chunk) = read_chunk(&mut reader)? else { break };
            sample.feed(&chunk);
            start.extend_from_slice(&chunk);
        }
        let reader: Box<dyn Read + Send> = Box::new(Cursor::new(start).chain(reader));
        Ok(Self { name: name.to_owned(), reader: Some(reader), seekable: None, size: None, sample })
    }

    pub(crate) fn format(&self) -> &'static str {
        self.sample.inspect().format
    }

    pub(crate) fn archive(&self) -> Option<Archive> {
        self.sample.archive()
    }

    /// A sample of the whole, for which a pipe is read to its end.
    pub(crate) async fn into_sample(mut self) -> Result<Sample> {
        if self.seekable.is_none() {
            self.sample = Sample::default();
            while let Some(chunk) = self.next().await? {
                self.sample.feed(&chunk);
            }
        }
        Ok(self.sample)
    }

    pub(super) async fn next(&mut self) -> Result<Option<Bytes>> {
        let Some(mut reader) = self.reader.take() else { return Ok(None) };
        let read = tokio::task::spawn_blocking(move || (read_chunk(&mut reader), reader));
        let (chunk, reader) = read.await.map_err(io::Error::other).at("read", &self.name)?;
        self.reader = Some(reader);
        chunk.at("read", &self.name)
    }

    /// Goes back to the beginning, and returns whether that is possible.
    pub(super) fn rewind(&mut self) -> Result<bool> {
        let Some(file) = &mut self.seekable else { return Ok(false) };
        self.reader = Some(Box::new(file.rewind().and_then(|()| file.try_clone()).at("read", &self.name)?));
        Ok(true)
    }

    /// `None` if the image has no hash to tell by.
    pub(crate) async fn is_data_of(&mut self, image: &Image, progress: Progress) -> Result<Option<bool>> {
        if image.size().zip(self.size).is_some_and(|(theirs, ours)| theirs != ours) {
            return Ok(Some(false));
        }
        let Some((algorithm, theirs)) = image.hash() else { return Ok(None) };
        Ok(self.hash(algorithm, progress).await?.map(|ours| ours == theirs))
    }

    /// The hash of the whole, unless it can be read only once.
    pub(super) async fn hash(&mut self, algorithm: Algorithm, progress: Progress) -> Result<Option<String>> {
        if !self.rewind()? {
            return Ok(None);
        }
        let (hasher, meter) = (Hasher::start(algorithm).map_err(cannot_hash)?, progress.meter("Hashing", self.size));
        while let Some(chunk) = self.next().await? {
            meter.advance(chunk.len() as u64);
            hasher.update(chunk).await;
        }
        self.rewind()?;
        hasher.finish().await.map(Some).map_err(cannot_hash)
    }
}

/// What one read brings, so that a slow pipe keeps the connection busy.
pub(super) fn read_chunk(reader: &mut dyn Read) -> io::Result<Option<Bytes>> {
    let mut chunk = vec![0; CHUNK];
    let length = loop {
        match reader.read(&mut chunk) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            outcome => break outcome?,
        }
    };
    chunk.truncate(length);
    Ok((length > 0).then(|| chunk.into()))
}
