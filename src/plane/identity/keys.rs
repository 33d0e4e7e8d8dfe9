//! The plane's Fernet key folder, laid out as Keystone's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::{Error, Reason, Result};
use crate::model::fernet::{Keys, STAGED};
use crate::sys::files::{self, Keep};

pub(super) struct KeyFolder {
    loaded: Mutex<Arc<Keys>>,
}

impl KeyFolder {
    pub(super) fn open(path: PathBuf, keep: Keep) -> Result<Self> {
        Ok(Self { loaded: Mutex::new(Arc::new(load(&path, keep)?)) })
    }

    pub(super) fn current(&self) -> Arc<Keys> {
        self.loaded.lock().clone()
    }
}

/// Reads the folder, first making the staged and the primary key if either is missing.
fn load(path: &Path, keep: Keep) -> Result<Keys> {
    files::create_private_dir(path)?;
    let mut found = files::read_numbered(path)?;
    found.retain(|_, key| !key.is_empty());
    let highest = found.keys().copied().max().unwrap_or_default();
    for number in [STAGED, highest.max(STAGED + 1)] {
        if let std::collections::btree_map::Entry::Vacant(missing) = found.entry(number) {
            let key = missing.insert(Keys::generate().expose().into());
            files::write_private(&path.join(number.to_string()), key, keep)?;
        }
    }
    Keys::parse(&found).map_err(|number| {
        Error::new(Reason::Corrupt, format!("{} is not a Fernet key", path.join(number.to_string()).display()))
            .hint("remove it; the tokens that it made will stop working")
    })
}
