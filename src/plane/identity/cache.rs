//! Tokens that were opened and found good, kept for as long as nothing that they rest on changes.
//!
//! Expiry is not part of what is kept, so moving the clock needs no care here.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::records::ROOT;
use super::token::Token;
use crate::plane::store::Store;

/// A few megabytes when full.
const CAPACITY: usize = 1024;

#[derive(Default)]
pub(super) struct Cache(Mutex<State>);

#[derive(Default)]
struct State {
    tokens: HashMap<Box<str>, Arc<Token>>,
    /// The store's revision up to which changes have been looked at.
    seen: u64,
    /// Counts the clearings, so that work begun before one is not kept after it.
    generation: u64,
}

impl Cache {
    pub(super) fn get_or(&self, store: &Store, text: &str, open: impl FnOnce() -> Option<Token>) -> Option<Arc<Token>> {
        let generation = {
            let mut state = self.0.lock();
            if store.changed_since(ROOT, &mut state.seen) {
                state.clear();
            }
            if let Some(token) = state.tokens.get(text) {
                return Some(token.clone());
            }
            state.generation
        };
        let token = Arc::new(open()?);
        let mut state = self.0.lock();
        if state.generation == generation {
            if state.tokens.len() >= CAPACITY {
                state.tokens.clear();
            }
            state.tokens.insert(text.into(), token.clone());
        }
        Some(token)
    }

    /// For a change that the store does not see.
    pub(super) fn clear(&self) {
        self.0.lock().clear();
    }
}

impl State {
    fn clear(&mut self) {
        self.tokens.clear();
        self.generation += 1;
    }
}
