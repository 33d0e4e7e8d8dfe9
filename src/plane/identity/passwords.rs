//! bcrypt, kept off the threads that serve requests.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::fault::{Fault, Outcome};
use crate::sys::files::Keep;

/// For secrets that are too random to guess, and for hashes that are never stored on disk.
const CHEAP: u32 = 4;
const STRONG: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Random,
    Chosen,
}

pub(super) struct Hasher {
    cost: u32,
    /// One a core: a burst of logins queues here instead of starting hundreds of threads.
    turns: Arc<Semaphore>,
}

impl Hasher {
    pub(super) fn new(keep: Keep) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { cost: if keep == Keep::Durably { STRONG } else { CHEAP }, turns: Arc::new(Semaphore::new(cores)) }
    }

    pub(super) async fn hash(&self, password: &str, origin: Origin) -> Outcome<String> {
        let (password, cost) = (password.to_owned(), if origin == Origin::Random { CHEAP } else { self.cost });
        self.run(move || bcrypt::hash(password, cost)).await?.map_err(Fault::internal)
    }

    /// Without a hash it takes as long as with one, and says no.
    pub(super) async fn matches(&self, password: &str, hash: Option<&str>) -> Outcome<bool> {
        let Some(hash) = hash else { return self.hash(password, Origin::Chosen).await.map(|_| false) };
        let (password, hash) = (password.to_owned(), hash.to_owned());
        self.run(move || bcrypt::verify(password, &hash).unwrap_or(false)).await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Outcome<T> {
        let turn = self.turns.clone().acquire_owned().await.map_err(Fault::internal)?;
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        done.await.map_err(Fault::internal)
    }
}
