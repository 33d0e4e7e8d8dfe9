//! Work that outlasts a turn: a pull, a probe, a hook or a stop.

use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio::task::AbortHandle;

use super::turn::Turn;
use crate::informer::Watched;

/// Dropping it ends the work.
pub(super) struct Errand<T> {
    outcome: oneshot::Receiver<T>,
    task: Option<AbortHandle>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// `local settle` waits for it.
    Busy,
    /// It waits for a container, or for the clock.
    Patient,
}

impl Turn<'_> {
    /// Work that never has to wait is done here and now, with no task.
    pub(super) fn errand<T: Send + 'static>(
        &self,
        pace: Pace,
        what: &'static str,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Errand<T> {
        let ((deliver, outcome), mut work) = (oneshot::channel(), work.boxed());
        if let Some(done) = (&mut work).now_or_never() {
            let _ = deliver.send(done);
            return Errand { outcome, task: None };
        }
        let (queue, key, pod) = (self.kubelet.inbox.queue.clone(), self.key.to_owned(), self.pod.key());
        let mut worker = self.kubelet.cluster.activity().worker(move || format!("{what} for pod {pod}"));
        let task = tokio::spawn(async move {
            let done = loop {
                tokio::select! {
                    biased;
                    done = &mut work => break done,
                    () = worker.rest(), if pace == Pace::Patient => {}
                }
            };
            let _ = deliver.send(done);
            queue.add(key);
        });
        Errand { outcome, task: Some(task.abort_handle()) }
    }
}

/// Takes the outcome, and with it the errand, once there is one.
pub(super) fn finished<T>(errand: &mut Option<Errand<T>>) -> Option<T> {
    let outcome = errand.as_mut()?.outcome.try_recv().ok()?;
    *errand = None;
    Some(outcome)
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.task.iter().for_each(AbortHandle::abort);
    }
}
