//! Runs the scheduler against the plane: decisions one at a time, bindings side by side.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::{Node, Pod};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use super::{Cluster, Note, Recorder};
use crate::informer::{Delta, Watched};
use crate::model::kube::edit;
use crate::model::kube::pod::{DEFAULT_SCHEDULER, has_finished, node_name};
use crate::plane::apiserver::registry::{Api, Part, Write};
use crate::plane::journal;
use crate::scheduler::{Cache, PodInfo, Profile, Queue};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

enum News {
    Pod { pod: Arc<Pod>, gone: bool },
    Node { node: Arc<Node>, gone: bool },
    BindingFailed(Arc<Pod>),
}

struct Scheduler {
    profile: Profile,
    cache: Cache,
    queue: Queue,
    writer: Arc<Writer>,
}

struct Writer {
    cluster: Arc<Cluster>,
    pods: Api<Pod>,
    recorder: Recorder,
    news: mpsc::UnboundedSender<News>,
}

pub(super) fn start(cluster: &Arc<Cluster>, tasks: &mut JoinSet<()>) {
    // Sending fails only once the scheduler has stopped with the plane.
    let (news, inbox) = mpsc::unbounded_channel();
    let (for_pods, for_nodes) = (news.clone(), news.clone());
    cluster.pods.on_change(move |delta: &Delta<Pod>| {
        drop(for_pods.send(News::Pod { pod: delta.object().clone(), gone: delta.is_gone() }))
    });
    cluster.nodes.on_change(move |delta: &Delta<Node>| {
        drop(for_nodes.send(News::Node { node: delta.object().clone(), gone: delta.is_gone() }))
    });

    let recorder = Recorder::new(&cluster.registry, DEFAULT_SCHEDULER);
    let writer = Arc::new(Writer { cluster: cluster.clone(), pods: Api::new(&cluster.registry), recorder, news });
    tasks.spawn(
        Scheduler { profile: Profile::default(), cache: Cache::default(), queue: Queue::default(), writer }.run(inbox),
    );
}

impl Scheduler {
    async fn run(mut self, mut inbox: mpsc::UnboundedReceiver<News>) {
        self.writer.cluster.synced().await;
        let mut writes = JoinSet::new();
        loop {
            while let Ok(news) = inbox.try_recv() {
                self.hear(news);
            }
            while writes.try_join_next().is_some() {}
            match self.queue.pop() {
                Some(pod) => self.schedule(pod, &mut writes),
                None => inbox.recv().await.into_iter().for_each(|news| self.hear(news)),
            }
            tokio::task::coop::consume_budget().await;
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Node { node, gone: true } => self.cache.remove_node(&node.key()),
            News::Node { node, gone: false } => {
                self.cache.put_node(node);
                self.queue.wake_parked();
            }
            News::Pod { pod, gone } if gone || has_finished(&pod) => {
                self.queue.remove(pod.uid());
                if self.cache.remove_pod(pod.uid()) {
                    self.queue.wake_parked();
                }
            }
            News::Pod { pod, .. } => self.track(pod),
            News::BindingFailed(pod) => {
                self.cache.forget_assumed(pod.uid());
                self.queue.wake_parked();
                self.writer
                    .cluster
                    .pods
                    .get(&pod.key())
                    .filter(|now| !has_finished(now))
                    .into_iter()
                    .for_each(|now| self.track(now));
            }
        }
    }

    fn track(&mut self, pod: Arc<Pod>) {
        let info = PodInfo::new(pod.clone());
        let ours = info.spec().scheduler_name.as_deref() == Some(DEFAULT_SCHEDULER)
            && pod.metadata.deletion_timestamp.is_none();
        match node_name(&pod) {
            None if ours && !self.cache.has_pod(pod.uid()) && self.profile.admits(&info) => {
                return self.queue.put(info);
            }
            None => {}
            Some(node) => self.cache.confirm(info, node),
        }
        self.queue.remove(pod.uid());
    }

    fn schedule(&mut self, pod: Arc<PodInfo>, writes: &mut JoinSet<()>) {
        let (verdicts, writer, object) =
            (self.profile.judge(&pod, self.cache.snapshot()), self.writer.clone(), pod.pod.clone());
        match verdicts.best().map(|node| node.name().to_owned()) {
            Some(node) => {
                self.cache.assume(pod, &node);
                writes.spawn(writer.bind(object, node));
            }
            None => {
                writes.spawn(writer.report_unschedulable(object, verdicts.explain_failure()));
                self.queue.park(pod);
            }
        }
    }
}

impl Writer {
    async fn bind(self: Arc<Self>, pod: Arc<Pod>, node: String) {
        let (registry, key) = (&self.cluster.registry, pod.key());
        match registry.bind(self.pods.target(&pod), Some(pod.uid()), &node, &mut Write::default()).await {
            Ok(_) => {
                self.recorder
                    .record(&*pod, Note::normal("Scheduled", format!("Successfully assigned {key} to {node}")))
                    .await
            }
            Err(failure) => {
                if !failure.is_stale() {
                    journal::error(format_args!("cannot bind {key}: {failure}"));
                    registry.clock.sleep_until(registry.clock.now() + RETRY_PAUSE).await;
                }
                let _ = self.news.send(News::BindingFailed(pod));
            }
        }
    }

    async fn report_unschedulable(self: Arc<Self>, pod: Arc<Pod>, message: String) {
        self.recorder.record(&*pod, Note::warning("FailedScheduling", &message)).await;
        let now = self.cluster.registry.clock.now();
        let mark = |object: &mut Value| {
            // A later attempt may have bound it meanwhile.
            if object["spec"].get("nodeName").is_none() {
                let condition = json!({"type": "PodScheduled", "status": "False", "reason": "Unschedulable",
                    "message": message, "observedGeneration": pod.metadata.generation});
                edit::set_condition(&mut object["status"], condition, now);
            }
        };
        if let Err(failure) = self.pods.edit(&pod, Part::Status, mark).await
            && !failure.is_stale()
        {
            journal::error(format_args!("cannot mark {} unschedulable: {failure}", pod.key()));
        }
    }
}
