//! The table of kinds with those of the established definitions in it.
//!
//! It is brought up to date whenever it is asked for, so a kind is served from the very write that establishes it.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::definition::Summary;
use super::objects;
use super::versions::Definition;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{KEY_ROOT, Kind, Kinds};
use crate::plane::journal;
use crate::plane::store::{Entry, Reader, Store};

pub(crate) struct Catalog {
    prefix: String,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    seen: u64,
    /// By the definition's key.
    served: HashMap<Arc<str>, Arc<Served>>,
    table: Option<Arc<Kinds>>,
}

struct Served {
    definition: Arc<Definition>,
    stored: Arc<Kind>,
    versions: Vec<Arc<Kind>>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { prefix: format!("{KEY_ROOT}customresourcedefinitions.apiextensions.k8s.io/"), state: Mutex::default() }
    }
}

impl Catalog {
    pub(crate) fn kinds(&self, store: &Store, built_in: &Kinds) -> Arc<Kinds> {
        let state = &mut *self.state.lock();
        if let (false, Some(table)) = (store.changed_since(&self.prefix, &mut state.seen), &state.table) {
            return table.clone();
        }
        let (mut table, mut earlier) = (built_in.clone(), std::mem::take(&mut state.served));
        for entry in store.list(&self.prefix) {
            match serve(&entry, &mut earlier) {
                Ok(None) => {}
                Ok(Some(served)) => {
                    table.extend(built_in, &served.stored, &served.versions);
                    state.served.insert(entry.key.clone(), served);
                }
                Err(failure) => journal::error(format_args!("cannot serve {}: {failure}", entry.key)),
            }
        }
        earlier.values().for_each(|outdated| outdated.definition.retired.cancel());
        state.table.insert(Arc::new(table)).clone()
    }
}

/// Takes the kinds from `earlier` if they are still good.
fn serve(entry: &Entry, earlier: &mut HashMap<Arc<str>, Arc<Served>>) -> ApiResult<Option<Arc<Served>>> {
    let summary = Summary::of(entry)?;
    if !summary.is_established() {
        return Ok(None);
    }
    if earlier.get(&entry.key).is_some_and(|served| served.definition.is_still(&summary)) {
        return Ok(earlier.remove(&entry.key));
    }
    let definition = Arc::new(Definition::read(entry, summary)?);
    let stored = Arc::new(objects::kind(&definition, definition.storage, None));
    let served = definition.versions.iter().enumerate().filter(|(_, version)| version.spec["served"] == true);
    let versions = served.map(|(index, _)| match index == definition.storage {
        true => stored.clone(),
        false => Arc::new(objects::kind(&definition, index, Some(stored.clone()))),
    });
    Ok(Some(Arc::new(Served { versions: versions.collect(), stored, definition })))
}
