//! Asks a set of loops whether they have run out of work.
//!
//! A question is a numbered round. A loop first notices the round, then looks at all its inputs once more, and answers
//! only if it found nothing. So an answer covers whatever was handed to it before the round began.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

#[derive(Clone, Default)]
pub(crate) struct Activity(Arc<Shared>);

#[derive(Default)]
struct Shared {
    round: watch::Sender<u64>,
    workers: Mutex<Vec<Weak<Status>>>,
    answered: Notify,
    /// Grows when a worker has done something, before it answers.
    work: AtomicU64,
}

struct Status {
    describe: Box<dyn Fn() -> String + Send + Sync>,
    /// The last round that found it with nothing to do.
    answered: AtomicU64,
}

/// One loop or task. It counts as busy until it rests or is dropped.
pub(crate) struct Worker {
    shared: Arc<Shared>,
    status: Arc<Status>,
    round: watch::Receiver<u64>,
    noticed: u64,
    /// Its last rest was ended by a round, not by an input.
    was_asked: bool,
    has_worked: bool,
}

impl Activity {
    /// `describe` says what it is busy with.
    pub(crate) fn worker(&self, describe: impl Fn() -> String + Send + Sync + 'static) -> Worker {
        let status = Arc::new(Status { describe: Box::new(describe), answered: AtomicU64::new(0) });
        let mut workers = self.0.workers.lock();
        if workers.len() == workers.capacity() {
            workers.retain(|worker| worker.strong_count() > 0);
        }
        workers.push(Arc::downgrade(&status));
        let round = self.0.round.subscribe();
        let noticed = *round.borrow();
        Worker { shared: self.0.clone(), status, round, noticed, was_asked: false, has_worked: true }
    }

    /// Returns once every worker has been without work at some moment since the call.
    pub(crate) async fn round(&self) {
        self.0.round.send_modify(|round| *round += 1);
        let round = *self.0.round.borrow();
        let mut behind = self.behind(round);
        while let Some(last) = behind.last() {
            let answered = self.0.answered.notified();
            if last.answered.load(SeqCst) < round {
                answered.await;
                continue;
            }
            behind.pop();
            if behind.is_empty() {
                // They may have started others.
                behind = self.behind(round);
            }
        }
    }

    /// While this stays the same over a round, no worker has handed another anything.
    pub(crate) fn work_done(&self) -> u64 {
        self.0.work.load(SeqCst)
    }

    /// Those that have not answered the latest round.
    pub(crate) fn busy(&self) -> Vec<String> {
        let round = *self.0.round.borrow();
        self.behind(round).iter().map(|status| (status.describe)()).collect()
    }

    fn behind(&self, round: u64) -> Vec<Arc<Status>> {
        let workers = self.0.workers.lock();
        workers.iter().filter_map(Weak::upgrade).filter(|status| status.answered.load(SeqCst) < round).collect()
    }
}

impl Worker {
    /// To be polled only once the loop has found all its inputs empty, as the last arm of a biased `select!` is.
    /// It returns when they are to be looked at again.
    pub(crate) fn rest(&mut self) -> impl Future<Output = ()> {
        self.has_worked |= !std::mem::take(&mut self.was_asked);
        async move {
            // A task that has used up its turn finds every input empty.
            if tokio::task::coop::has_budget_remaining() {
                self.answer(self.noticed);
                // We hold the sender, so the wait cannot fail.
                let _ = self.round.changed().await;
                self.noticed = *self.round.borrow_and_update();
            } else {
                tokio::task::yield_now().await;
            }
            self.was_asked = true;
        }
    }

    fn answer(&mut self, round: u64) {
        if std::mem::take(&mut self.has_worked) {
            self.shared.work.fetch_add(1, SeqCst);
        }
        if self.status.answered.swap(round, SeqCst) != round {
            self.shared.answered.notify_waiters();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.has_worked = true;
        self.answer(u64::MAX);
    }
}
