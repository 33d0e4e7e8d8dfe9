//! Ends a list that a server would page for ever.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::error::{Error, Reason, Result};

/// At the usual page sizes this is five million objects or more.
const MOST_PAGES: usize = 10_000;
const MOST_OBJECTS: usize = 5_000_000;

/// The pages of one list.
pub(super) struct Paging {
    /// Hashes, since a server chooses the length of a cursor.
    seen: HashSet<u64>,
    hasher: RandomState,
    most: usize,
}

impl Paging {
    pub(super) fn new() -> Self {
        Self::by(MOST_OBJECTS)
    }

    /// For pages of a `size` that the user chose, of which there may rightly be more.
    pub(super) fn by(size: usize) -> Self {
        Self { seen: HashSet::new(), hasher: RandomState::new(), most: MOST_PAGES.max(MOST_OBJECTS / size.max(1)) }
    }

    /// Call it before asking for the page at `cursor`.
    pub(super) fn follow(&mut self, cursor: &str) -> Result<()> {
        let fault = if !self.seen.insert(self.hasher.hash_one(cursor)) {
            "the server's pages go round in a circle".to_owned()
        } else if self.seen.len() >= self.most {
            format!("the server's list has not ended after {} pages", self.most)
        } else {
            return Ok(());
        };
        Err(Error::new(Reason::Server, fault)
            .hint("narrow the list with a filter, or check the server and its proxies"))
    }
}
