//! Text that must not end up in a log or an error by accident.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

/// A password or token. It has no `Display`, and its `Debug` hides it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// `bytes` random bytes as URL-safe text that never begins like a command-line flag.
    pub(crate) fn random(bytes: usize) -> Self {
        let mut random: Vec<u8> = (0..bytes).map(|_| rand::random::<u8>()).collect();
        if let Some(first) = random.first_mut() {
            *first &= 0x7f;
        }
        Self(URL_SAFE_NO_PAD.encode(random))
    }

    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<secret>")
    }
}
