//! One informer for each type of object, made when it is first asked for.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::JoinSet;

use super::{Activity, Informer, Source, Watched};
use crate::error::Error;

type Run = Box<dyn FnOnce(fn(Error)) -> BoxFuture<'static, ()> + Send>;

#[derive(Default)]
pub(crate) struct Informers {
    by_type: Mutex<HashMap<TypeId, Arc<dyn Member>>>,
    unstarted: Mutex<Vec<Run>>,
    added: Notify,
    /// Each informer is among its workers.
    pub(crate) activity: Activity,
}

trait Member: Any + Send + Sync {
    fn listed(&self) -> BoxFuture<'_, ()>;
}

impl<T: Watched> Member for Informer<T> {
    fn listed(&self) -> BoxFuture<'_, ()> {
        self.reached(|_| true).boxed()
    }
}

impl Informers {
    /// `source` is called only for the first request of its type.
    pub(crate) fn get<S: Source>(&self, source: impl FnOnce() -> S) -> Arc<Informer<S::Object>> {
        let (mut by_type, id) = (self.by_type.lock(), TypeId::of::<S::Object>());
        let known = by_type.get(&id).map(|member| member.clone() as Arc<dyn Any + Send + Sync>);
        if let Some(informer) = known.and_then(|member| member.downcast().ok()) {
            return informer;
        }
        let informer = Informer::new(Vec::new());
        by_type.insert(id, informer.clone());
        let (to_run, source) = (informer.clone(), source());
        let name = std::any::type_name::<S::Object>().rsplit("::").next().unwrap_or_default();
        let worker = self.activity.worker(move || format!("the {name} informer"));
        self.unstarted.lock().push(Box::new(move |on_failure| to_run.run(source, on_failure, worker).boxed()));
        self.added.notify_one();
        informer
    }

    /// Never returns. Dropping it stops every informer.
    pub(crate) async fn run(&self, on_failure: fn(Error)) {
        let mut running = JoinSet::new();
        loop {
            for run in std::mem::take(&mut *self.unstarted.lock()) {
                running.spawn(run(on_failure));
            }
            self.added.notified().await;
        }
    }

    /// Returns once each informer that has been asked for has its first list.
    pub(crate) async fn synced(&self) {
        let members: Vec<_> = self.by_type.lock().values().cloned().collect();
        for member in members {
            member.listed().await;
        }
    }
}
