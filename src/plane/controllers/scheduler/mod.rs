//! Runs the scheduler against the plane: decisions one at a time, and their writes side by side.

mod publish;
mod writer;

use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::Metadata;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use writer::Writer;

use super::Cluster;
use crate::informer::{Delta, Worker};
use crate::plane::journal;
use crate::scheduler::{Action, Binding, Config, Object, PodInfo, Scheduler};

enum News {
    Object { object: Object, gone: bool },
    BindingFailed(Binding, String),
    PreemptionFailed { victim: Arc<PodInfo>, by: Arc<PodInfo> },
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    let (news, inbox) = mpsc::unbounded_channel();
    follow(cluster, &news, Object::Pod);
    follow(cluster, &news, Object::Node);
    follow(cluster, &news, Object::Namespace);
    follow(cluster, &news, Object::Service);
    follow(cluster, &news, Object::ReplicationController);
    follow(cluster, &news, Object::ReplicaSet);
    follow(cluster, &news, Object::StatefulSet);
    follow(cluster, &news, Object::Budget);
    follow(cluster, &news, Object::Claim);
    follow(cluster, &news, Object::Volume);
    follow(cluster, &news, Object::Class);
    let worker = cluster.activity().worker(|| "the scheduler".to_owned());
    tasks.spawn(run(cluster.clone(), Arc::new(Writer::new(cluster)), inbox, worker));
}

fn follow<T>(cluster: &Cluster, news: &mpsc::UnboundedSender<News>, wrap: fn(Arc<T>) -> Object)
where
    T: Metadata<Ty = ObjectMeta> + DeserializeOwned + Send + Sync + 'static,
{
    let news = news.clone();
    // Sending fails only once the scheduler has stopped with the plane.
    cluster.informer().on_change(move |delta: &Delta<T>| {
        drop(news.send(News::Object { object: wrap(delta.object().clone()), gone: delta.is_gone() }))
    });
}

async fn run(cluster: Arc<Cluster>, writer: Arc<Writer>, mut inbox: mpsc::UnboundedReceiver<News>, mut worker: Worker) {
    let file = cluster.options.scheduler_config.as_ref();
    let mut scheduler = match Config::read(file) {
        Ok(config) => Scheduler::new(config, writer.clone()),
        Err(error) => return journal::error(format_args!("the scheduler cannot start: {error}")),
    };
    if let Err(failure) = publish::publish(&cluster, file).await {
        journal::error(format_args!("cannot publish the scheduler's configuration: {failure}"));
    }
    cluster.synced().await;
    let (clock, mut writes) = (&cluster.registry.clock, JoinSet::<Option<News>>::new());
    loop {
        let written = std::iter::from_fn(|| writes.try_join_next()).filter_map(|outcome| outcome.ok()?);
        written
            .chain(std::iter::from_fn(|| inbox.try_recv().ok()))
            .for_each(|news| hear(&mut scheduler, news, clock.now()));
        let worked = scheduler.step(clock.now());
        for action in scheduler.take_actions() {
            writes.spawn(perform(writer.clone(), action));
        }
        if worked {
            tokio::task::coop::consume_budget().await;
            continue;
        }
        let due = scheduler.next_due();
        let unfinished = writes.len();
        let idle = async {
            writer.waiting_for_claims(unfinished).await;
            worker.rest().await;
        };
        let news = tokio::select! {
            biased;
            news = inbox.recv() => news,
            Some(outcome) = writes.join_next() => outcome.ok().flatten(),
            () = clock.sleep_until(due.unwrap_or(Timestamp::MAX)), if due.is_some() => None,
            () = idle => None,
        };
        news.into_iter().for_each(|news| hear(&mut scheduler, news, clock.now()));
    }
}

fn hear(scheduler: &mut Scheduler, news: News, now: Timestamp) {
    match news {
        News::Object { object, gone } => scheduler.hear(object, gone),
        News::BindingFailed(binding, message) => scheduler.binding_failed(&binding, message, now),
        News::PreemptionFailed { victim, by } => scheduler.preemption_failed(&victim, &by, now),
    }
}

async fn perform(writer: Arc<Writer>, action: Action) -> Option<News> {
    match action {
        Action::Bind(binding) => match binding.run().await {
            Ok(()) => writer.report_bound(&binding).await,
            Err(message) => return Some(News::BindingFailed(binding, message)),
        },
        Action::Report { pod, message, broke, nominated } => writer.report(&pod, &message, broke, &nominated).await,
        Action::Preempt { victim, by, node } => {
            if !writer.preempt(&victim, &by, &node).await {
                return Some(News::PreemptionFailed { victim, by });
            }
        }
        Action::Denominate(pod) => writer.denominate(&pod).await,
    }
    None
}
