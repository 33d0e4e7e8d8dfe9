//! One container's log, read again whenever there may be more of it.

use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::FutureExt;
use jiff::Timestamp;
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc, watch};
use tokio::time::sleep;

use super::Heard;
use crate::client::kube::Kube;
use crate::error::Result;
use crate::model::kube::loose::Loose;
use crate::ops::kube::logs::{self, Log, Options};
use crate::ops::kube::wait::is_passing;

const LARGEST_BATCH: usize = 256;
const PAUSE: Duration = Duration::from_secs(2);
/// How often the log of a pod that is over is asked for, if its node does not answer.
const LAST_TRIES: u32 = 3;
/// A deleted pod's log is given up after this much silence, since its node may be dead.
const LAST_WORDS: Duration = Duration::from_secs(5);

pub(crate) struct Line {
    pub(crate) time: Option<Timestamp>,
    /// As the kubelet sent it, with its time in front.
    pub(crate) stamped: Bytes,
    start: usize,
}

impl Line {
    fn new(stamped: Bytes) -> Self {
        let word = stamped.split(|byte| *byte == b' ').next().unwrap_or_default();
        let time = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        Self { start: time.map_or(0, |_| stamped.len().min(word.len() + 1)), time, stamped }
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.stamped[self.start..]
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct State {
    pub(super) is_running: bool,
    is_over: bool,
    has_started: bool,
    /// Counts from 0.
    run: i64,
    /// Why it waits, unless it does so in the ordinary course of things.
    obstacle: Option<String>,
    is_waiting: bool,
}

pub(super) fn is_over(pod: &Value) -> bool {
    matches!(pod["status"]["phase"].text(), "Succeeded" | "Failed")
}

impl State {
    pub(super) fn of(pod: &Value, container: &str) -> Self {
        let status = logs::status_of(pod, container);
        let reason = status["state"]["waiting"]["reason"].as_str();
        Self {
            is_running: !status["state"]["running"].is_null(),
            is_over: is_over(pod),
            has_started: logs::has_started(pod, container),
            run: status["restartCount"].number(),
            obstacle: reason.filter(|it| !["ContainerCreating", "PodInitializing"].contains(it)).map(str::to_owned),
            is_waiting: reason.is_some(),
        }
    }
}

/// How far a log has been passed on. A kubelet can only start from a whole second, so what comes twice is left out.
#[derive(Clone, Copy, Default)]
struct Place {
    time: Option<Timestamp>,
    /// How many lines had just that time.
    lines: usize,
}

pub(super) struct Reader {
    kube: Arc<Kube>,
    log: Arc<Log>,
    options: Options,
    states: watch::Receiver<State>,
    out: mpsc::Sender<Heard>,
    turns: Arc<Semaphore>,
    place: Place,
    /// The last run that began before we did, to which `options.tail` applies.
    old_run: i64,
}

impl Reader {
    pub(super) fn new(
        kube: Arc<Kube>,
        log: Arc<Log>,
        options: Options,
        states: watch::Receiver<State>,
        out: mpsc::Sender<Heard>,
        turns: Arc<Semaphore>,
    ) -> Self {
        let old_run = Some(states.borrow().clone()).filter(|state| state.has_started).map_or(-1, |state| state.run);
        Self { kube, log, options, states, out, turns, place: Place::default(), old_run }
    }

    /// Ends once the pod is over or gone. Of a pod that `is_new` nothing is left out.
    pub(super) async fn run(mut self, is_new: bool) {
        self.old_run = if is_new { -1 } else { self.old_run };
        let (mut last_run, mut said, mut tries) = (self.old_run.max(0), String::new(), 0);
        loop {
            let state = self.states.borrow_and_update().clone();
            // A run may have ended, or come and gone, between two looks. While a container waits, that is its log.
            if std::mem::replace(&mut last_run, state.run) < state.run && !state.is_waiting && !self.options.previous {
                // The kubelet may have dropped it already.
                let _ = self.read(state.run - 1, true).await;
            }
            let outcome = if state.has_started { self.read(state.run, self.options.previous).await } else { Ok(()) };
            tries += u32::from(state.is_over);
            let (is_broken, delay) = match outcome {
                Ok(()) => (state.is_running && !self.options.previous, state.obstacle),
                Err(error) if error.code == Some(404) => (false, None),
                // The container is between two runs, or has no previous one.
                Err(error) if error.code == Some(400) => {
                    (state.is_running && !self.options.previous, Some(error.message))
                }
                Err(error) if is_passing(&error) && tries < LAST_TRIES => (true, Some(error.message)),
                Err(error) => return self.tell(Heard::Unreadable(self.log.clone(), error)).await,
            };
            if let Some(delay) = delay.filter(|delay| *delay != said) {
                said.clone_from(&delay);
                self.tell(Heard::Delayed(self.log.clone(), delay)).await;
            }
            if state.is_over && (!is_broken || tries == LAST_TRIES) {
                return;
            }
            tokio::select! {
                changed = self.states.changed() => if changed.is_err() { return },
                () = sleep(PAUSE), if is_broken => {}
            }
        }
    }

    async fn tell(&self, heard: Heard) {
        // Nobody listens only when the readers are being stopped.
        let _ = self.out.send(heard).await;
    }

    async fn read(&mut self, run: i64, previous: bool) -> Result<()> {
        if self.turns.available_permits() == 0 && self.states.borrow().is_running {
            self.tell(Heard::Crowded).await;
        }
        let _turn = self.turns.clone().acquire_owned().await;
        let (mut known, mut options) = (self.place, self.options.clone());
        (options.follow, options.previous, options.timestamps) = (!previous, previous, true);
        options.tail.take_if(|_| known.time.is_some() || run > self.old_run);
        if let Some(time) = known.time {
            (options.since_seconds, options.since_time) = (None, Timestamp::from_second(time.as_second()).ok());
        }
        let mut lines = self.log.open(&self.kube, &options).await?;
        let mut is_fresh = true;
        loop {
            let mut states = self.states.clone();
            let abandoned = async {
                while states.changed().await.is_ok() {}
                sleep(LAST_WORDS).await;
            };
            let mut next = tokio::select! {
                biased;
                line = lines.next() => line,
                () = abandoned => return Ok(()),
            };
            let mut batch = Vec::new();
            let outcome = loop {
                let line = match next {
                    Ok(Some(line)) => Line::new(line),
                    ended => break Some(ended.map(drop)),
                };
                // The rest of a very long line has no time of its own.
                is_fresh = line.time.map_or(is_fresh, |time| !known.skips(time));
                if is_fresh {
                    line.time.inspect(|time| self.place.pass(*time, options.tail.is_some()));
                    batch.push(line);
                }
                match (batch.len() < LARGEST_BATCH).then(|| lines.next().now_or_never()).flatten() {
                    Some(more) => next = more,
                    None => break None,
                }
            };
            if !batch.is_empty() {
                self.tell(Heard::Lines(self.log.clone(), batch)).await;
            }
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
    }
}

impl Place {
    /// Counts down to the first line that is new. All after it are, even if their times are out of order.
    fn skips(&mut self, time: Timestamp) -> bool {
        match Some(time).cmp(&self.time) {
            Ordering::Less => {}
            Ordering::Equal if self.lines > 0 => self.lines -= 1,
            _ => *self = Self::default(),
        }
        self.time.is_some()
    }

    /// A log that `is_cut` may begin amid the lines of one time, so those are not counted, and never come again.
    fn pass(&mut self, time: Timestamp, is_cut: bool) {
        match Some(time).cmp(&self.time) {
            Ordering::Less => {}
            Ordering::Equal => self.lines = self.lines.saturating_add(1),
            Ordering::Greater => {
                *self = Self { lines: if is_cut && self.time.is_none() { usize::MAX } else { 1 }, time: Some(time) };
            }
        }
    }
}
