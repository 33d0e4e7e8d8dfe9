//! One row of any list, packed into one string so that tens of thousands stay small and quick to search.

use std::borrow::Cow;
use std::sync::Arc;

use jiff::Timestamp;

use super::kinds::{self, Kind};
use crate::client::kube::{Collection, Column, Resource, RowMeta, age};
use crate::error::{Error, Result};
use crate::informer::{Watched, object_key};
use crate::model::duration;
use crate::model::kube::selector::Labels;
use crate::model::text::printable;

const AGE: &str = "Age";
/// Columns that hold how long ago something was when the server made the row.
const TIMES_AGO: [&str; 3] = ["Last Seen", "First Seen", "Last Schedule"];
/// The last columns of pods, containers and nodes, which stay empty until there are metrics.
pub(super) const USAGE: [&str; 2] = ["CPU", "Memory"];
const BAD_WORDS: [&str; 11] =
    ["Err", "BackOff", "Fail", "fail", "NotReady", "illed", "Evicted", "Unknown", "Invalid", "Lost", "refused"];
const GOOD_WORDS: [&str; 9] =
    ["Running", "Ready", "Active", "Bound", "Available", "active", "enabled", "fits", "Healthy"];

/// What the rows of one kind share.
#[derive(Debug)]
pub(super) struct Shape {
    pub(super) kind: &'static Kind,
    /// `None` outside the cluster.
    pub(super) resource: Option<Arc<Resource>>,
    pub(super) columns: Arc<[Column]>,
}

impl Shape {
    pub(super) fn of_resource(resource: &Arc<Resource>, columns: Arc<[Column]>) -> Arc<Self> {
        Arc::new(Self { kind: kinds::of_resource(resource), resource: Some(resource.clone()), columns })
    }

    /// For rows that we make ourselves. A heading that ends in `?` is shown only where there is room, and one that ends
    /// in `!` whenever a row has something under it.
    pub(super) fn columns(headings: &[&str]) -> Arc<[Column]> {
        let column = |heading: &&str| Column {
            priority: i32::from(heading.ends_with('?')) - i32::from(heading.ends_with('!')),
            ..Column::new(heading.trim_end_matches(['?', '!']))
        };
        headings.iter().map(column).collect()
    }

    pub(super) fn with_usage(columns: &[Column]) -> Arc<[Column]> {
        columns.iter().cloned().chain(USAGE.map(|name| Column { priority: -1, ..Column::new(name) })).collect()
    }

    pub(super) fn index(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|own| own.name.eq_ignore_ascii_case(column))
    }
}

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Health {
    Bad,
    Busy,
    Done,
    Good,
}

impl Health {
    pub(super) fn is_troubled(self) -> bool {
        self < Self::Done
    }

    /// What a cell says about health, if anything.
    pub(super) fn of_cell(column: &str, text: &str) -> Option<Self> {
        Some(match (column, text) {
            (_, "") => return None,
            ("Status", "Completed" | "Complete" | "Succeeded" | "deactivated" | "disabled") => Self::Done,
            ("Status", _) if GOOD_WORDS.contains(&text) => Self::Good,
            ("Status", _) if BAD_WORDS.iter().any(|word| text.contains(word)) => Self::Bad,
            ("Status", _) | ("Type", "Warning") | ("Ready", "False" | "false") => Self::Busy,
            ("Ready", _) if text.split_once('/').is_some_and(|(ready, wanted)| ready != wanted) => Self::Busy,
            _ => return None,
        })
    }
}

/// The object that a key acts on.
pub(super) type Subject = Arc<Item>;

#[derive(Debug)]
pub(super) struct Item {
    pub(super) shape: Arc<Shape>,
    /// The id, version, name and namespace, then the cells, each ended by a line break.
    text: Box<str>,
    ends: Box<[u32]>,
    pub(super) labels: Arc<Labels>,
    created: Option<Timestamp>,
    /// When the cells were made.
    seen: Timestamp,
    pub(super) health: Health,
    /// False for a row that the server had to send, but that is not of this list.
    pub(super) belongs: bool,
}

const FIRST_CELL: usize = 4;

impl Item {
    pub(super) fn new(shape: &Arc<Shape>, meta: RowMeta, cells: &[String], seen: Timestamp) -> Self {
        let (mut text, mut ends) = (String::new(), Vec::with_capacity(FIRST_CELL + shape.columns.len()));
        let mut push = |field: &str| {
            text.push_str(field);
            ends.push(text.len() as u32);
            text.push('\n');
        };
        push(&if meta.uid.is_empty() { object_key(Some(&meta.namespace), &meta.name) } else { meta.uid });
        [&meta.resource_version, &meta.name, &meta.namespace].into_iter().for_each(|field| push(field));
        for (index, column) in shape.columns.iter().enumerate() {
            let is_counted = column.name == AGE && meta.creation_timestamp.is_some();
            push(&printable(cells.get(index).filter(|_| !is_counted).map_or("", String::as_str)));
        }
        let (text, ends, labels, created) = (text.into(), ends.into(), meta.labels.into(), meta.creation_timestamp);
        let item =
            Self { shape: shape.clone(), text, ends, labels, created, seen, health: Health::Good, belongs: true };
        Self { health: item.judged(), ..item }
    }

    /// A copy with these cells under [`USAGE`], unless it has them already. Its shape must end in those columns.
    pub(super) fn using(&self, cells: [&str; 2]) -> Option<Self> {
        let first = self.ends.len() - USAGE.len();
        if [self.field(first), self.field(first + 1)] == cells {
            return None;
        }
        let (kept, [cpu, memory], mut ends) = (&self.text[..self.start(first)], cells, self.ends.clone());
        let text = [kept, cpu, "\n", memory, "\n"].concat();
        ends[first..].copy_from_slice(&[(kept.len() + cpu.len()) as u32, text.len() as u32 - 1]);
        Some(Self { shape: self.shape.clone(), text: text.into(), ends, labels: self.labels.clone(), ..*self })
    }

    fn judged(&self) -> Health {
        let columns = self.shape.columns.iter().enumerate();
        let said = || columns.clone().filter_map(|(index, column)| Health::of_cell(&column.name, self.raw(index)));
        match self.replicas() {
            _ if said().any(|health| health == Health::Done) => Health::Done,
            Some((0, 1..)) if self.shape.index("Status").is_none() => Health::Bad,
            Some((ready, wanted)) if ready < wanted => said().fold(Health::Busy, Health::min),
            _ => said().fold(Health::Good, Health::min),
        }
    }

    /// How many are ready, and how many are wanted.
    pub(super) fn replicas(&self) -> Option<(u32, u32)> {
        let ready = self.named("Ready");
        let (ready, wanted) = ready.split_once('/').unwrap_or((ready, self.named("Desired")));
        ready.parse().ok().zip(wanted.parse().ok())
    }

    fn start(&self, field: usize) -> usize {
        field.checked_sub(1).map_or(0, |before| self.ends[before] as usize + 1)
    }

    fn field(&self, field: usize) -> &str {
        self.ends.get(field).map_or("", |end| &self.text[self.start(field)..*end as usize])
    }

    pub(super) fn id(&self) -> &str {
        self.field(0)
    }

    pub(super) fn name(&self) -> &str {
        self.field(2)
    }

    pub(super) fn namespace(&self) -> &str {
        self.field(3)
    }

    /// A container's row has its pod's name, and its own in the first cell.
    pub(super) fn container(&self) -> Option<&str> {
        (self.kind().name == kinds::CONTAINERS).then(|| self.raw(0))
    }

    pub(super) fn kind(&self) -> &'static Kind {
        self.shape.kind
    }

    /// As in `deployment/web`.
    pub(super) fn label(&self) -> String {
        let noun = match &self.shape.resource {
            Some(resource) => resource.kind.to_lowercase(),
            None => self.kind().name.trim_end_matches('s').to_owned(),
        };
        format!("{noun}/{}", self.name())
    }

    pub(super) fn collection(&self) -> Result<Collection> {
        let resource = self.shape.resource.clone();
        let resource = resource.ok_or_else(|| Error::invalid(format!("{} is not in the cluster", self.label())))?;
        Ok(Collection::new(resource, Some(self.namespace())))
    }

    /// The namespace and the cells, one a line.
    pub(super) fn searchable(&self) -> &str {
        &self.text[self.start(3)..]
    }

    /// A cell as it came.
    pub(super) fn raw(&self, index: usize) -> &str {
        self.field(FIRST_CELL + index)
    }

    pub(super) fn named(&self, column: &str) -> &str {
        self.shape.index(column).map_or("", |index| self.raw(index))
    }

    /// The moment that a cell counts from, if it holds an age.
    pub(super) fn moment(&self, index: usize) -> Option<Timestamp> {
        match self.shape.columns.get(index)?.name.as_str() {
            AGE => self.created.or_else(|| self.before(self.raw(index))),
            name if TIMES_AGO.contains(&name) => self.before(self.raw(index)),
            _ => None,
        }
    }

    fn before(&self, age: &str) -> Option<Timestamp> {
        self.seen.checked_sub(jiff::SignedDuration::from_secs(seconds(age)?)).ok()
    }

    /// A cell with its ages brought up to `now`.
    pub(super) fn cell(&self, index: usize, now: Timestamp) -> Cow<'_, str> {
        if let Some(moment) = self.moment(index) {
            return age(Some(moment.min(now)), now).into();
        }
        let text = self.raw(index);
        let restarted = text.strip_suffix(" ago)").and_then(|rest| rest.split_once(" ("));
        match restarted.and_then(|(count, ago)| Some((count, self.before(ago)?))) {
            Some((count, moment)) => format!("{count} ({} ago)", age(Some(moment.min(now)), now)).into(),
            None => text.into(),
        }
    }
}

/// Reads an age as the server writes it.
pub(super) fn seconds(age: &str) -> Option<i64> {
    let (years, rest) = age.split_once('y').unwrap_or(("0", age));
    let rest = if rest.is_empty() && !age.is_empty() { 0 } else { duration::parse(rest).ok()?.as_secs() };
    Some(i64::from(years.parse::<u16>().ok()?) * 365 * 86_400 + rest as i64)
}

/// Two rows are equal if they are of the same object, in whatever state.
impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() && self.kind().name == other.kind().name
    }
}

impl Watched for Item {
    fn key(&self) -> String {
        object_key(Some(self.namespace()), self.name())
    }

    fn uid(&self) -> &str {
        self.id()
    }

    fn version(&self) -> &str {
        self.field(1)
    }
}
