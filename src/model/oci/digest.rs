//! The hash that names a blob.

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use aws_lc_rs::digest::{self, Algorithm, Context, SHA256, SHA512};
use serde::{Deserialize, Serialize};

static ALGORITHMS: [(&str, &Algorithm); 2] = [("sha256", &SHA256), ("sha512", &SHA512)];

/// `ALGORITHM:HEX`, and so safe in a URL or a file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Digest(String);

impl Digest {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        Self::from_hash(&digest::digest(&SHA256, bytes))
    }

    pub(crate) fn is_of(&self, bytes: &[u8]) -> bool {
        *self == Self::from_hash(&digest::digest(self.algorithm(), bytes))
    }

    pub(crate) fn hex(&self) -> &str {
        self.0.split_once(':').map_or("", |(_, hex)| hex)
    }

    fn algorithm(&self) -> &'static Algorithm {
        ALGORITHMS.iter().find(|(name, _)| self.0.starts_with(name)).map_or(&SHA256, |known| known.1)
    }

    fn from_hash(hash: &digest::Digest) -> Self {
        let name = ALGORITHMS.iter().find(|known| known.1 == hash.algorithm()).map_or("", |known| known.0);
        Self(format!("{name}:{}", hex::encode(hash)))
    }
}

impl FromStr for Digest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, hex) = text.split_once(':').ok_or("invalid checksum digest format")?;
        let (_, algorithm) = ALGORITHMS.iter().find(|known| known.0 == name).ok_or("unsupported digest algorithm")?;
        if hex.len() != 2 * algorithm.output_len() {
            return Err("invalid checksum digest length");
        }
        let is_hex = hex.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        is_hex.then(|| Self(text.to_owned())).ok_or("invalid checksum digest format")
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Hashes and counts what is read through it.
pub(crate) struct Digesting<R> {
    source: R,
    state: Context,
    length: u64,
}

impl<R: Read> Digesting<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, state: Context::new(&SHA256), length: 0 }
    }

    /// With the algorithm of `expected`.
    pub(crate) fn like(expected: &Digest, source: R) -> Self {
        Self { source, state: Context::new(expected.algorithm()), length: 0 }
    }

    /// Reads what is left, and gives the digest and the length of the whole.
    pub(crate) fn finish(mut self) -> io::Result<(Digest, u64)> {
        io::copy(&mut self, &mut io::sink())?;
        Ok((Digest::from_hash(&self.state.finish()), self.length))
    }
}

impl<R: Read> Read for Digesting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.state.update(&buffer[..length]);
        self.length += length as u64;
        Ok(length)
    }
}
