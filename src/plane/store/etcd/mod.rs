//! The log in an etcd. Under the plane's prefix each entry is one key, whose value is a revision, a line end and the bytes.
//!
//! etcd limits a transaction, so a larger batch first notes under `/undo` what it will overwrite, and its last step
//! drops those notes. Whoever finds notes reads them in place of the keys.

mod gateway;
mod options;

use std::collections::BTreeMap;
use std::sync::Arc;

use reqwest::Url;

pub(crate) use options::EtcdOptions;

use super::log::FORMAT;
use super::{Change, Entry, Log, StoreError};
use gateway::{Gateway, Guard, Operation};

/// Just under etcd's defaults, which leaves room for the keys below.
const MOST_OPERATIONS: usize = 120;
const MOST_BYTES: usize = 1_500_000;

const FORMAT_KEY: &str = "/log/format";
const REVISION_KEY: &str = "/log/revision";
/// The plane that opened the log last, which alone may write.
const WRITER_KEY: &str = "/log/writer";
/// Counts that writer's requests, so that one which timed out cannot take effect after the next.
const TURN_KEY: &str = "/log/turn";
const UNDO: &str = "/undo";

type Versions = BTreeMap<Arc<str>, Option<Arc<Entry>>>;

pub(crate) struct EtcdLog {
    gateway: Gateway,
    prefix: String,
    writer: String,
    turn: u64,
    /// The true versions of the keys that a failed batch may have changed. The next batch puts them back.
    doubtful: Versions,
}

impl EtcdLog {
    pub(crate) fn new(url: &Url, prefix: &str) -> Result<Self, StoreError> {
        let (gateway, writer) = (Gateway::new(url).map_err(StoreError::new)?, uuid::Uuid::new_v4().to_string());
        Ok(Self { gateway, prefix: prefix.to_owned(), writer, turn: 0, doubtful: Versions::new() })
    }

    fn failure(&self, action: &str, cause: &str) -> StoreError {
        StoreError::new(format!(
            "cannot {action} {} in the etcd at {}: {cause}",
            self.prefix,
            self.gateway.url.authority()
        ))
    }

    fn put(&self, key: &str, value: impl Into<Vec<u8>>) -> Operation {
        Operation::Put([&self.prefix, key].concat(), value.into())
    }

    fn next_turn(&mut self) -> String {
        self.turn += 1;
        format!("{:020}", self.turn)
    }

    fn send(&mut self, operations: &[Operation], last: &[Operation]) -> Result<(), String> {
        let (turn, [writer_key, turn_key]) =
            (self.next_turn(), [WRITER_KEY, TURN_KEY].map(|key| [&self.prefix, key].concat()));
        let counted = self.put(TURN_KEY, turn.as_str());
        let guards = [Guard::Is(&writer_key, &self.writer), Guard::SortsBefore(&turn_key, &turn)];
        let all: Vec<_> = operations.iter().chain(last).chain([&counted]).collect();
        match self.gateway.transact(&guards, &all)? {
            true => Ok(()),
            false => Err("another plane has taken the prefix over, or it was emptied; restart this plane".to_owned()),
        }
    }

    fn read(&mut self) -> Result<(u64, Vec<Arc<Entry>>), String> {
        let format_key = [&self.prefix, FORMAT_KEY].concat();
        if let Some((_, format)) = self.gateway.read_under(&format_key)?.pop()
            && number(&format) != Some(FORMAT)
        {
            return Err(format!("it has format {}, which needs a newer cairn", String::from_utf8_lossy(&format)));
        }
        // Before reading, so that an earlier plane changes nothing meanwhile.
        let turn = self.next_turn();
        let claim = [
            self.put(WRITER_KEY, self.writer.as_str()),
            self.put(TURN_KEY, turn),
            self.put(FORMAT_KEY, FORMAT.to_string()),
        ];
        self.gateway.transact(&[], &claim.each_ref())?;

        let (mut revision, mut versions) = (0, Versions::new());
        for (key, value) in self.gateway.read_under(&format!("{}/", self.prefix))? {
            let key = format!("/{key}");
            let damaged = || format!("the value of {key} is damaged");
            match key.strip_prefix(UNDO) {
                Some(undone) if value.is_empty() => drop(self.doubtful.insert(undone.into(), None)),
                Some(undone) => {
                    drop(self.doubtful.insert(undone.into(), Some(decode(undone, &value).ok_or_else(damaged)?)))
                }
                None if key == REVISION_KEY => revision = number(&value).ok_or_else(damaged)?,
                None if [FORMAT_KEY, WRITER_KEY, TURN_KEY].contains(&key.as_str()) => {}
                None => drop(versions.insert(key.as_str().into(), Some(decode(&key, &value).ok_or_else(damaged)?))),
            }
        }
        versions.extend(self.doubtful.clone());
        Ok((revision, versions.into_values().flatten().collect()))
    }

    fn write(&mut self, changes: &[Change], revision: u64) -> Result<(), String> {
        let mut wanted = self.doubtful.clone();
        for change in changes {
            self.doubtful.entry(change.key.clone()).or_insert_with(|| change.before.clone());
            wanted.insert(change.key.clone(), change.after.clone());
        }
        let writes = wanted.iter().map(|(key, version)| match version {
            Some(entry) => self.put(key, encode(entry)),
            None => Operation::Delete([&*self.prefix, key].concat()),
        });
        let mut steps = in_steps(writes.collect());
        if steps.len() > 1 {
            let note = |(key, version): (&Arc<str>, &Option<Arc<Entry>>)| {
                self.put(&[UNDO, key].concat(), version.as_deref().map(encode).unwrap_or_default())
            };
            steps.splice(..0, in_steps(self.doubtful.iter().map(note).collect()));
        }
        let last = steps.pop().unwrap_or_default();
        steps.iter().try_for_each(|step| self.send(step, &[]))?;
        self.send(
            &last,
            &[self.put(REVISION_KEY, revision.to_string()), Operation::DeleteUnder(format!("{}{UNDO}/", self.prefix))],
        )?;
        self.doubtful.clear();
        Ok(())
    }
}

impl Log for EtcdLog {
    const LARGEST_ENTRY: usize = MOST_BYTES;

    fn load(&mut self) -> Result<(u64, Vec<Arc<Entry>>), StoreError> {
        self.read().map_err(|cause| self.failure("read", &cause))
    }

    fn append(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        let Some(last) = changes.last() else { return Ok(()) };
        self.write(changes, last.revision).map_err(|cause| self.failure("write", &cause))
    }
}

/// Each step fits in one transaction.
fn in_steps(operations: Vec<Operation>) -> Vec<Vec<Operation>> {
    let (mut steps, mut bytes) = (Vec::<Vec<_>>::new(), 0);
    for operation in operations {
        bytes += operation.size();
        match steps.last_mut().filter(|step| step.len() < MOST_OPERATIONS && bytes <= MOST_BYTES) {
            Some(step) => step.push(operation),
            None => {
                bytes = operation.size();
                steps.push(vec![operation]);
            }
        }
    }
    steps
}

fn number(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits).ok()?.parse().ok()
}

fn encode(entry: &Entry) -> Vec<u8> {
    [format!("{}\n", entry.revision).as_bytes(), &entry.bytes].concat()
}

fn decode(key: &str, value: &[u8]) -> Option<Arc<Entry>> {
    let (revision, bytes) = value.split_at(value.iter().position(|byte| *byte == b'\n')?);
    Some(Entry::new(key.into(), number(revision)?, bytes[1..].to_vec()))
}
