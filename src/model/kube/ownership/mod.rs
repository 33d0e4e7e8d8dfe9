//! Managed fields: who last stated each part of an object, and server-side apply, which rests on that.

mod compare;
mod merge;
mod set;
#[cfg(test)]
mod tests;
mod topology;

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use merge::Unmergeable;
pub(crate) use topology::Topology;

use super::edit;
use compare::{Difference, Side, difference, stated};
use set::FieldSet;

/// Older ones are folded into one, so that the list stays short.
const MOST_UPDATERS: usize = 10;
const FOLDED: &str = "ancient-changes";
const UNOWNED_METADATA: [&str; 8] =
    ["name", "namespace", "creationTimestamp", "selfLink", "uid", "generation", "managedFields", "resourceVersion"];

/// An object's `metadata.managedFields`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Owners(Vec<Owner>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Owner {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    manager: String,
    operation: Operation,
    api_version: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    fields_type: Format,
    #[serde(default, rename = "fieldsV1")]
    fields: FieldSet,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    subresource: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Operation {
    Apply,
    Update,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Format {
    FieldsV1,
}

/// One write, as ownership sees it.
#[derive(Clone, Copy)]
pub(crate) struct Author<'a> {
    pub(crate) manager: &'a str,
    pub(crate) api_version: &'a str,
    pub(crate) subresource: &'a str,
    /// The members of the object that this write cannot change, and so cannot own.
    pub(crate) out_of_reach: &'a [&'a str],
    pub(crate) topology: &'a Topology,
    pub(crate) now: Option<Timestamp>,
}

/// What an apply may take from other managers.
pub(crate) enum Force<'a> {
    Nothing,
    Everything,
    /// Whatever is still as this earlier, client-side apply left it.
    Applied(&'a Value),
}

pub(crate) enum Refusal {
    Unmergeable(Unmergeable),
    Conflicts(Vec<Conflict>),
}

pub(crate) struct Conflict {
    /// As in `"helm" using apps/v1`.
    pub(crate) owner: String,
    pub(crate) paths: Vec<String>,
}

impl Owners {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the same managers own the same fields, whenever they wrote them.
    pub(crate) fn same_claims(&self, other: &Self) -> bool {
        let has_twin =
            |own: &Owner| other.0.iter().any(|twin| own.identity() == twin.identity() && own.fields == twin.fields);
        self.0.len() == other.0.len() && self.0.iter().all(has_twin)
    }

    /// Gives the author whatever differs between the two. With no `old` object, that is all of `new`.
    pub(crate) fn record_update(&mut self, author: Author<'_>, old: Option<&Value>, new: &Value) {
        let fresh = serde_json::json!({"metadata": {}});
        let Difference { changed, removed } = author.difference(old.unwrap_or(&fresh), new);
        self.disown(&changed, &removed);
        if !changed.is_empty() {
            let own = self.entry(author, Operation::Update);
            own.fields.add(changed);
            own.time = author.now.map(edit::time);
        }
        self.tidy();
    }

    /// Makes `config` all that the author owns of `live`, and returns the object that results.
    pub(crate) fn apply(
        &mut self,
        author: Author<'_>,
        live: &Value,
        config: &Value,
        force: &Force<'_>,
    ) -> Result<Value, Refusal> {
        let root = author.topology.root();
        let mut merged = live.clone();
        merge::merge(&mut merged, config, root).map_err(Refusal::Unmergeable)?;

        let mut owned = stated(config, root);
        let mut claim = owned.clone();
        author.confine(&mut claim);
        let own = self.entry(author, Operation::Apply);
        author.api_version.clone_into(&mut own.api_version);
        let (given_up, time) = (std::mem::take(&mut own.fields), own.time.take());
        self.0.iter().for_each(|owner| owned.add(owner.fields.clone()));
        merge::prune(&mut merged, &given_up, &owned, root);

        let Difference { changed, removed } = author.difference(live, &merged);
        let mut contested = changed.clone();
        match force {
            Force::Nothing => {}
            Force::Everything => contested = FieldSet::default(),
            Force::Applied(applied) => {
                let (mut untouched, drift) = (stated(applied, root), author.difference(applied, live));
                [drift.changed, drift.removed].iter().for_each(|paths| untouched.subtract(paths));
                contested.subtract(&untouched);
            }
        }
        let conflicts = self.0.iter().map(|owner| (owner, contested.shared_with(&owner.fields)));
        let conflicts = conflicts.filter(|(_, shared)| !shared.is_empty());
        let mut conflicts: Vec<_> =
            conflicts.map(|(owner, shared)| Conflict { owner: owner.to_string(), paths: shared.paths() }).collect();
        if !conflicts.is_empty() {
            conflicts.sort_by(|left, right| left.owner.cmp(&right.owner));
            return Err(Refusal::Conflicts(conflicts));
        }
        self.disown(&changed, &removed);
        let own = self.entry(author, Operation::Apply);
        (own.fields, own.time) = (claim, if merged == *live { time } else { author.now.map(edit::time) });
        self.tidy();
        Ok(merged)
    }

    fn disown(&mut self, changed: &FieldSet, removed: &FieldSet) {
        for owner in &mut self.0 {
            owner.fields.subtract(changed);
            owner.fields.subtract(removed);
        }
    }

    fn entry(&mut self, author: Author<'_>, operation: Operation) -> &mut Owner {
        let new = Owner {
            manager: author.manager.to_owned(),
            operation,
            api_version: author.api_version.to_owned(),
            time: None,
            fields_type: Format::FieldsV1,
            fields: FieldSet::default(),
            subresource: author.subresource.to_owned(),
        };
        self.find_or_add(new)
    }

    fn find_or_add(&mut self, new: Owner) -> &mut Owner {
        let index = self.0.iter().position(|owner| owner.identity() == new.identity()).unwrap_or_else(|| {
            self.0.push(new);
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    fn tidy(&mut self) {
        self.0.retain(|owner| !owner.fields.is_empty());
        self.sort();
        let is_updater = |owner: &Owner| owner.operation == Operation::Update;
        while self.0.iter().filter(|owner| is_updater(owner)).count() > MOST_UPDATERS
            && let Some(oldest) = self.0.iter().position(|owner| is_updater(owner) && owner.manager != FOLDED)
        {
            let mut oldest = self.0.remove(oldest);
            let (fields, time) = (std::mem::take(&mut oldest.fields), oldest.time.take());
            let folded = self.find_or_add(Owner { manager: FOLDED.to_owned(), subresource: String::new(), ..oldest });
            folded.fields.add(fields);
            folded.time = time;
            self.sort();
        }
    }

    fn sort(&mut self) {
        self.0.sort_by(|left, right| left.rank().cmp(&right.rank()));
    }
}

impl Owner {
    /// An applier is the same in every version; an updater is not.
    fn identity(&self) -> (&str, Operation, &str, &str) {
        let version = if self.operation == Operation::Update { &self.api_version } else { "" };
        (&self.manager, self.operation, version, &self.subresource)
    }

    fn rank(&self) -> impl Ord {
        (self.operation, &self.time, self.identity())
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.manager)?;
        if !self.subresource.is_empty() {
            write!(f, " with subresource {:?}", self.subresource)?;
        }
        if self.operation == Operation::Update { write!(f, " using {}", self.api_version) } else { Ok(()) }
    }
}

impl Author<'_> {
    fn difference(self, old: &Value, new: &Value) -> Difference {
        let mut found = difference(Side::Present(old), Side::Present(new), self.topology.root());
        self.confine(&mut found.changed);
        self.confine(&mut found.removed);
        found
    }

    /// Drops the paths that this write cannot own.
    fn confine(self, set: &mut FieldSet) {
        let is_among = |names: &[&str], step: &str| step.strip_prefix("f:").is_some_and(|name| names.contains(&name));
        set.member = false;
        set.retain(|step| !is_among(&["apiVersion", "kind"], step) && !is_among(self.out_of_reach, step));
        set.edit_at("f:metadata", |metadata| {
            metadata.member = false;
            metadata.retain(|step| !is_among(&UNOWNED_METADATA, step));
        });
    }
}
