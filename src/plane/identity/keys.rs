//! The plane's Fernet key folder, laid out and rotated as Keystone's.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::error::{AtPath, Error, Reason, Result};
use crate::model::fernet::{KeyRole, Keys, STAGED};
use crate::model::secret::Secret;
use crate::sys::files::{self, Keep};

/// Keystone's default: the staged key, the primary, and the one before it.
const KEPT: usize = 3;

pub(super) struct KeyFolder {
    /// Locked for as long as the files are being read or changed.
    path: Mutex<PathBuf>,
    keep: Keep,
    loaded: Mutex<Arc<Keys>>,
}

/// The keys in use, without their secrets.
#[derive(Serialize, Deserialize)]
pub(crate) struct KeyListing {
    pub(crate) folder: PathBuf,
    pub(crate) keys: Vec<ListedKey>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ListedKey {
    pub(crate) number: u64,
    pub(crate) role: KeyRole,
}

impl KeyFolder {
    pub(super) fn open(path: PathBuf, keep: Keep) -> Result<Self> {
        Ok(Self { loaded: Mutex::new(Arc::new(load(&path, keep)?)), path: Mutex::new(path), keep })
    }

    pub(super) fn current(&self) -> Arc<Keys> {
        self.loaded.lock().clone()
    }

    /// What the folder holds now, by number.
    pub(super) fn files(&self) -> Result<BTreeMap<u64, Secret>> {
        let found = files::read_numbered(&self.path.lock())?;
        Ok(found.into_iter().map(|(number, key)| (number, Secret::new(String::from_utf8_lossy(&key)))).collect())
    }

    /// Takes up what the folder holds now, whoever put it there.
    pub(super) fn reload(&self) -> Result<KeyListing> {
        self.take_up(&self.path.lock())
    }

    /// Makes the staged key primary, stages a new one and drops the oldest.
    pub(super) fn rotate(&self) -> Result<KeyListing> {
        let folder = self.path.lock();
        let mut numbers: Vec<_> = load(&folder, self.keep)?.numbers().filter(|number| *number != STAGED).collect();
        let primary = numbers.last().and_then(|highest| highest.checked_add(1));
        let primary = primary.ok_or_else(|| Error::invalid(format!("{} has run out of numbers", folder.display())))?;
        let staged = file(&folder, STAGED);
        // If the plane dies after this step, the next load stages a new key.
        std::fs::rename(&staged, file(&folder, primary)).at("rename", &staged)?;
        numbers.push(primary);
        for old in numbers.iter().rev().skip(KEPT - 1) {
            files::remove(&file(&folder, *old))?;
        }
        self.take_up(&folder)
    }

    fn take_up(&self, folder: &Path) -> Result<KeyListing> {
        let loaded = load(folder, self.keep)?;
        let keys = loaded.numbers().map(|number| ListedKey { number, role: loaded.role(number) }).collect();
        *self.loaded.lock() = Arc::new(loaded);
        Ok(KeyListing { folder: folder.to_owned(), keys })
    }
}

fn file(folder: &Path, number: u64) -> PathBuf {
    folder.join(number.to_string())
}

/// Reads the folder, first making the staged and the primary key if either is missing.
fn load(folder: &Path, keep: Keep) -> Result<Keys> {
    files::create_private_dir(folder)?;
    let mut found = files::read_numbered(folder)?;
    found.retain(|_, key| !key.trim_ascii().is_empty());
    let highest = found.keys().copied().max().unwrap_or_default();
    for number in [STAGED, highest.max(STAGED + 1)] {
        if let Entry::Vacant(missing) = found.entry(number) {
            files::write_private(&file(folder, number), missing.insert(Keys::generate().expose().into()), keep)?;
        }
    }
    Keys::parse(&found).map_err(|number| {
        Error::new(Reason::Corrupt, format!("{} is not a Fernet key", file(folder, number).display()))
            .hint("remove it; the tokens that it made will stop working")
    })
}
