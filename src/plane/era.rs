//! The life of the services, from their start until the plane stops or its state is replaced.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

#[derive(Clone, Default)]
pub(crate) struct Era {
    over: CancellationToken,
    /// Each task holds a receiver.
    tasks: Arc<watch::Sender<()>>,
}

impl Era {
    /// Runs `work` in a task that is dropped when the era ends, as if the plane had been killed.
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<Option<T>> {
        let (era, running) = (self.clone(), self.tasks.subscribe());
        tokio::spawn(async move {
            let _running = running;
            era.within(work).await
        })
    }

    /// `None` if the era ends first.
    pub(crate) async fn within<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.over.run_until_cancelled(work).await
    }

    pub(crate) async fn ended(&self) {
        self.over.cancelled().await;
    }

    /// Returns once its tasks are gone.
    pub(super) async fn end(&self) {
        self.over.cancel();
        self.tasks.closed().await;
    }
}
