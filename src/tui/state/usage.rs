//! What pods, containers and nodes use. It is read apart from their rows, and only for the lists that are open.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Pair, Screen, Source, State, Topic};
use crate::informer::Watched;
use crate::tui::item::Item;
use crate::tui::kinds;

/// By a pod's or a node's key, or by a container's name.
#[derive(Default)]
pub(crate) struct Usage(pub(crate) HashMap<String, Pair>);

impl Usage {
    /// The row with its use as `top` prints it, if that is not what it shows.
    pub(super) fn applied_to(&self, item: &Item) -> Option<Arc<Item>> {
        let used = self.0.get(&item.container().map_or_else(|| item.key(), str::to_owned));
        let cells = used.map(|[cpu, memory]| [format!("{cpu}m"), format!("{}Mi", memory >> 20)]).unwrap_or_default();
        item.using(cells.each_ref().map(String::as_str)).map(Arc::new)
    }
}

impl Source {
    pub(crate) fn has_usage(&self) -> bool {
        match self {
            Self::Kind(name) => name == kinds::PODS || name == kinds::NODES,
            other => matches!(other, Self::Pods(_) | Self::Containers(_)),
        }
    }
}

impl State {
    /// Rows come first, so a list's usage is not asked for until they are all there.
    pub(super) fn usage_topics(&self) -> impl Iterator<Item = Topic> {
        let open = [&self.tabs[self.tab].screen].into_iter().chain(&self.stack);
        open.filter_map(|screen: &Screen| match &self.feed_of(screen).filter(|feed| feed.loaded)?.topic {
            Topic::Rows(source, namespace) if source.has_usage() => {
                Some(Topic::Usage(source.clone(), namespace.clone()))
            }
            _ => None,
        })
    }
}
