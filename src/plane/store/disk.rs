//! The log as a redb file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use redb::{
    Builder, Database, DatabaseError, ReadTransaction, ReadableDatabase, ReadableTable, TableDefinition, TableError,
};

use super::log::FORMAT;
use super::{Change, Entry, Log, StoreError};
use crate::sys::files;

const META: TableDefinition<&str, u64> = TableDefinition::new("meta");
/// Key to revision and bytes.
const ENTRIES: TableDefinition<&str, (u64, &[u8])> = TableDefinition::new("entries");
/// Reads are served from the store's memory, so redb needs only its inner pages.
const CACHE_BYTES: usize = 4 << 20;

pub(crate) struct DiskLog {
    path: PathBuf,
    /// After an I/O error redb refuses all work until it is opened again.
    database: Option<Database>,
}

impl DiskLog {
    pub(crate) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), database: None }
    }

    fn write(&mut self, work: impl FnOnce(&Database) -> Result<(), redb::Error>) -> Result<(), StoreError> {
        let attempt = || {
            let database = match self.database.take() {
                Some(database) => database,
                None if self.path.try_exists()? => builder().open(&self.path)?,
                None => create(&self.path)?,
            };
            work(&database)?;
            self.database = Some(database);
            Ok(())
        };
        let outcome: Result<(), redb::Error> = attempt();
        outcome.map_err(|cause| StoreError::new(format!("cannot write {}: {cause}", self.path.display())))
    }

    /// Verifies every page, and writes only to finish what a crash interrupted.
    fn read(&mut self) -> Result<Contents, redb::Error> {
        if !self.path.try_exists()? {
            return Ok(Contents::default());
        }
        let mut checking = builder();
        match checking.set_check_integrity_on_open(true).open_read_only(&self.path) {
            Err(DatabaseError::RepairAborted) => {
                Contents::of(&self.database.insert(checking.open(&self.path)?).begin_read()?)
            }
            opened => Contents::of(&opened?.begin_read()?),
        }
    }
}

fn builder() -> Builder {
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

/// Under another name until it is whole, so that an empty or headless file is always a damaged one.
fn create(path: &Path) -> Result<Database, redb::Error> {
    let unfinished = path.with_extension("new");
    files::private_options().write(true).truncate(true).open(&unfinished)?;
    let database = builder().create(&unfinished)?;
    std::fs::rename(unfinished, path)?;
    path.parent().map_or(Ok(()), files::sync_dir)?;
    Ok(database)
}

#[derive(Default)]
struct Contents {
    format: u64,
    revision: u64,
    entries: Vec<Arc<Entry>>,
}

impl Contents {
    fn of(transaction: &ReadTransaction) -> Result<Self, redb::Error> {
        let meta = match transaction.open_table(META) {
            Err(TableError::TableDoesNotExist(_)) => return Ok(Self::default()),
            table => table?,
        };
        let number = |name| meta.get(name).map(|found| found.map_or(0, |value| value.value()));
        let mut contents = Self { format: number("format")?, revision: number("revision")?, entries: Vec::new() };
        if contents.format == FORMAT {
            for row in transaction.open_table(ENTRIES)?.iter()? {
                let (key, value) = row?;
                let (revision, bytes) = value.value();
                contents.entries.push(Entry::new(key.value().into(), revision, bytes.to_vec()));
            }
        }
        Ok(contents)
    }
}

impl Log for DiskLog {
    fn load(&mut self) -> Result<(u64, Vec<Arc<Entry>>), StoreError> {
        let (contents, path) = (self.read(), self.path.display());
        match contents {
            Ok(Contents { format: ..=FORMAT, revision, entries }) => Ok((revision, entries)),
            Ok(Contents { format, .. }) => {
                Err(StoreError::new(format!("{path} has format {format}, which needs a newer cairn")))
            }
            Err(cause) => Err(StoreError::new(format!("cannot read {path}: {cause}"))),
        }
    }

    fn append(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        let Some(last) = changes.last() else { return Ok(()) };
        self.write(|database| {
            let transaction = database.begin_write()?;
            {
                let mut entries = transaction.open_table(ENTRIES)?;
                for change in changes {
                    match &change.after {
                        Some(entry) => entries.insert(&*change.key, (entry.revision, &entry.bytes[..]))?,
                        None => entries.remove(&*change.key)?,
                    };
                }
                let mut meta = transaction.open_table(META)?;
                meta.insert("format", FORMAT)?;
                meta.insert("revision", last.revision)?;
            }
            Ok(transaction.commit()?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_format_is_refused_by_name() {
        let folder = tempfile::tempdir().unwrap();
        let mut log = DiskLog::new(&folder.path().join("state.redb"));
        log.write(|database| {
            let transaction = database.begin_write()?;
            transaction.open_table(META)?.insert("format", FORMAT + 1)?;
            Ok(transaction.commit()?)
        })
        .unwrap();
        log.database = None;
        let message = log.load().err().unwrap().to_string();
        assert!(message.contains("state.redb has format 2, which needs a newer cairn"), "{message}");
    }
}
