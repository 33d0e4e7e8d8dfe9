//! A thread of its own for every request, so that neither a server nor a large answer can hold up a key.

use std::io;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use tokio::sync::{mpsc, oneshot};

type Starter = Box<dyn FnOnce() -> LocalBoxFuture<'static, ()> + Send>;

pub(super) struct Worker(mpsc::UnboundedSender<Starter>);

/// Ends its task when it is dropped.
pub(super) struct Task {
    _alive: oneshot::Sender<()>,
}

impl Worker {
    pub(super) fn start() -> io::Result<Self> {
        let (sender, mut starters) = mpsc::unbounded_channel::<Starter>();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::Builder::new().name("requests".to_owned()).stack_size(8 << 20).spawn(move || {
            tokio::task::LocalSet::new().block_on(&runtime, async {
                while let Some(starter) = starters.recv().await {
                    tokio::task::spawn_local(starter());
                }
            });
            runtime.shutdown_background();
        })?;
        Ok(Self(sender))
    }

    pub(super) fn run(&self, work: impl AsyncFnOnce() + Send + 'static) -> Task {
        let (_alive, ended) = oneshot::channel();
        let until_ended = async move || {
            tokio::select! {
                () = work() => {}
                _ = ended => {}
            }
        };
        // The thread is gone only after a panic, which ends the dashboard too.
        let _ = self.0.send(Box::new(|| until_ended().boxed_local()));
        Task { _alive }
    }
}
