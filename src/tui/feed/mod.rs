//! The dashboard's I/O: one task for each open screen, which ends when the screen does.

mod images;
mod list;
mod text;

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::state::{FeedId, Screen, State};
use super::update::News;
use crate::client::Session;
use crate::error::Result;

/// A feed that is this far ahead of the screen waits.
const BACKLOG: usize = 64;

struct Outlet {
    id: FeedId,
    sender: mpsc::Sender<(FeedId, News)>,
}

impl Outlet {
    async fn send(&self, news: News) {
        // Nobody listens only when the dashboard is ending.
        let _ = self.sender.send((self.id, news)).await;
    }

    async fn end(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.send(News::Failed { error, retrying: false }).await;
        }
    }
}

struct Task(JoinHandle<()>);

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub(super) struct Feeds {
    session: Arc<Session>,
    tasks: HashMap<FeedId, Task>,
    last_id: FeedId,
    sender: mpsc::Sender<(FeedId, News)>,
    pub(super) news: mpsc::Receiver<(FeedId, News)>,
}

impl Feeds {
    pub(super) fn new(session: Arc<Session>) -> Self {
        let (sender, news) = mpsc::channel(BACKLOG);
        Self { session, tasks: HashMap::new(), last_id: 0, sender, news }
    }

    /// Starts a task for each screen that has none, and stops those of screens that are gone.
    pub(super) fn serve(&mut self, state: &mut State) {
        let mut kept = HashMap::new();
        for screen in state.screens() {
            let id = *screen.feed_mut().id.get_or_insert_with(|| {
                self.last_id += 1;
                self.last_id
            });
            kept.insert(id, self.tasks.remove(&id).unwrap_or_else(|| self.start(id, screen)));
        }
        self.tasks = kept;
    }

    fn start(&self, id: FeedId, screen: &Screen) -> Task {
        let (session, out) = (self.session.clone(), Outlet { id, sender: self.sender.clone() });
        Task(match screen {
            Screen::List(list) => {
                let (source, origin) = (list.source.clone(), list.kind.origin);
                tokio::spawn(async move { out.end(list::feed(&session, &source, origin, &out).await).await })
            }
            Screen::Text(text) => {
                let content = text.content.clone();
                tokio::spawn(async move { out.end(text::feed(&session, &content, &out).await).await })
            }
        })
    }
}
