//! Remembers what texts compiled to. Big CRDs repeat the same few patterns and rules hundreds of times.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

const MOST_KEPT: usize = 2048;

type Compiled<T> = Result<Arc<T>, String>;

pub(crate) struct Memo<T>(Mutex<BTreeMap<String, Compiled<T>>>);

impl<T> Memo<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub(crate) fn get(&self, text: &str, compile: fn(&str) -> Result<T, String>) -> Compiled<T> {
        if let Some(known) = self.0.lock().get(text) {
            return known.clone();
        }
        let (compiled, mut kept) = (compile(text).map(Arc::new), self.0.lock());
        if kept.len() == MOST_KEPT {
            kept.clear();
        }
        kept.insert(text.to_owned(), compiled.clone());
        compiled
    }
}
