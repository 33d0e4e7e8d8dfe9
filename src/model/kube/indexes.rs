//! A set of a Job's completion indexes, written as `1,3-5`.

use std::collections::BTreeMap;
use std::fmt;

/// The first and last index of each run. Runs neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Indexes(BTreeMap<i64, i64>);

impl Indexes {
    /// Leaves out what is malformed, and what is not below `limit`.
    pub(crate) fn read(text: Option<&str>, limit: i64) -> Self {
        let mut indexes = Self::default();
        for run in text.unwrap_or_default().split(',') {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            if let (Ok(first), Ok(last)) = (first.parse::<u32>(), last.parse::<u32>()) {
                indexes.add_run(first.into(), i64::from(last).min(limit - 1));
            }
        }
        indexes
    }

    pub(crate) fn add(&mut self, index: i64) {
        self.add_run(index, index);
    }

    fn add_run(&mut self, mut first: i64, mut last: i64) {
        if first > last {
            return;
        }
        while let Some((&from, &to)) = self.0.range(..=last + 1).next_back().filter(|(_, to)| **to + 1 >= first) {
            self.0.remove(&from);
            (first, last) = (first.min(from), last.max(to));
        }
        self.0.insert(first, last);
    }

    pub(crate) fn contains(&self, index: i64) -> bool {
        self.end_of_run(index).is_some()
    }

    /// The first index from `index` on that is not in the set.
    pub(crate) fn skip(&self, index: i64) -> i64 {
        self.end_of_run(index).map_or(index, |last| last + 1)
    }

    fn end_of_run(&self, index: i64) -> Option<i64> {
        self.0.range(..=index).next_back().map(|(_, last)| *last).filter(|last| *last >= index)
    }

    pub(crate) fn count(&self) -> i64 {
        self.0.iter().map(|(first, last)| last - first + 1).sum()
    }

    pub(crate) fn count_shared(&self, other: &Self) -> i64 {
        let mut union = self.clone();
        other.0.iter().for_each(|(first, last)| union.add_run(*first, *last));
        self.count() + other.count() - union.count()
    }
}

impl fmt::Display for Indexes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |(first, last): (&i64, &i64)| match last - first {
            0 => first.to_string(),
            1 => format!("{first},{last}"),
            _ => format!("{first}-{last}"),
        };
        f.write_str(&self.0.iter().map(run).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn runs_behave_as_a_plain_set(added in prop::collection::vec(0..30_i64, 0..40)) {
            let (plain, mut indexes) = (BTreeSet::from_iter(added.clone()), Indexes::default());
            added.into_iter().for_each(|index| indexes.add(index));
            prop_assert_eq!(&Indexes::read(Some(&indexes.to_string()), 30), &indexes);
            prop_assert_eq!(indexes.count_shared(&Indexes::read(Some("5-99"), 10)), plain.range(5..10).count() as i64);
            for index in 0..31 {
                prop_assert_eq!(Some(indexes.skip(index)), (index..).find(|later| !plain.contains(later)));
            }
        }
    }
}
