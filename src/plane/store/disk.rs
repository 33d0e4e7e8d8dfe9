//! The log as a redb file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use redb::{Database, ReadableDatabase, ReadableTable, TableDefinition, TableError};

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

    fn with_database<T>(
        &mut self,
        action: &str,
        work: impl FnOnce(&Database) -> Result<T, redb::Error>,
    ) -> Result<T, StoreError> {
        let attempt = || {
            let database = match self.database.take() {
                Some(database) => database,
                None => {
                    files::private_options().append(true).open(&self.path)?;
                    Database::builder().set_cache_size(CACHE_BYTES).create(&self.path)?
                }
            };
            let value = work(&database)?;
            self.database = Some(database);
            Ok(value)
        };
        let outcome: Result<T, redb::Error> = attempt();
        outcome.map_err(|cause| StoreError::new(format!("cannot {action} {}: {cause}", self.path.display())))
    }

    fn meta(&mut self, name: &str) -> Result<Option<u64>, StoreError> {
        self.with_database("read", |database| match database.begin_read()?.open_table(META) {
            Err(TableError::TableDoesNotExist(_)) => Ok(None),
            table => Ok(table?.get(name)?.map(|value| value.value())),
        })
    }
}

impl Log for DiskLog {
    fn load(&mut self) -> Result<(u64, Vec<Arc<Entry>>), StoreError> {
        match self.meta("format")? {
            None => return Ok((0, Vec::new())),
            Some(FORMAT) => {}
            Some(format) => {
                let path = self.path.display();
                return Err(StoreError::new(format!("{path} has format {format}, which needs a newer cairn")));
            }
        }
        let entries = self.with_database("read", |database| {
            let table = database.begin_read()?.open_table(ENTRIES)?;
            let mut entries = Vec::new();
            for row in table.iter()? {
                let (key, value) = row?;
                let (revision, bytes) = value.value();
                entries.push(Entry::new(key.value().into(), revision, bytes.to_vec()));
            }
            Ok(entries)
        })?;
        Ok((self.meta("revision")?.unwrap_or_default(), entries))
    }

    fn append(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        let Some(last) = changes.last() else { return Ok(()) };
        self.with_database("write", |database| {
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
        log.with_database("write", |database| {
            let transaction = database.begin_write()?;
            transaction.open_table(META)?.insert("format", FORMAT + 1)?;
            Ok(transaction.commit()?)
        })
        .unwrap();
        let message = log.load().err().unwrap().to_string();
        assert!(message.contains("state.redb has format 2, which needs a newer cairn"), "{message}");
    }
}
