//! All that the dashboard does on request: one task for each job, which reports how far it is and how it ended.

mod cloud;
mod cluster;
mod forward;
mod programs;
mod shell;
mod switch;

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot, watch};

use super::item::Item;
use super::state::{Deed, Forwarding, Job, Work};
use super::worker::{Task, Worker};
use crate::client::Session;
use crate::client::config::clouds::expand;
use crate::error::{AtPath, Error, Reason, Result};
use crate::output::progress::{Gauge, Progress, Reading};
use crate::sys::files;

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(super) enum Report {
    Reading(u64, Reading),
    Forwarding(u64, Forwarding),
    /// With what to tell the user, if not that it is done.
    Ended(u64, Result<Option<String>>),
    Switched(Arc<Session>),
    /// Answered once the terminal is free for another program.
    Borrow(oneshot::Sender<()>),
    Return,
}

pub(super) struct Workers {
    tasks: HashMap<u64, (Task, watch::Sender<bool>)>,
    sender: mpsc::UnboundedSender<Report>,
    pub(super) reports: mpsc::UnboundedReceiver<Report>,
}

impl Workers {
    pub(super) fn new() -> Self {
        let (sender, reports) = mpsc::unbounded_channel();
        Self { tasks: HashMap::new(), sender, reports }
    }

    /// Starts each job that is new, with the session of this moment, and passes on which are cancelled.
    pub(super) fn serve(&mut self, jobs: &[Job], session: &Arc<Session>, worker: &Worker) {
        self.tasks.retain(|serial, _| jobs.iter().any(|job| job.serial == *serial));
        for job in jobs {
            let (_, cancel) = self.tasks.entry(job.serial).or_insert_with(|| {
                let (cancel, cancelled) = watch::channel(false);
                // A `Progress` is copied about freely, so its few bytes stay for good.
                let gauge = Box::leak(Box::default());
                let (serial, work) = (job.serial, job.work.clone());
                let desk = Desk { serial, session: session.clone(), sender: self.sender.clone(), gauge, cancelled };
                (worker.run(async move || desk.attend(&work).await), cancel)
            });
            cancel.send_replace(job.cancelled);
        }
    }
}

/// What a job has to work with.
struct Desk {
    serial: u64,
    session: Arc<Session>,
    sender: mpsc::UnboundedSender<Report>,
    gauge: &'static Gauge,
    cancelled: watch::Receiver<bool>,
}

impl Desk {
    async fn attend(&self, work: &Work) {
        let reporting = async {
            let mut last = None;
            loop {
                tokio::time::sleep(REPORT_EVERY).await;
                let reading = self.gauge.lock().clone();
                if last.replace(reading.clone()).as_ref() != Some(&reading) {
                    self.report(Report::Reading(self.serial, reading));
                }
            }
        };
        // An upload hears of its cancellation itself, and deletes the half-made image.
        let cleans_up = matches!(work.deed, Deed::Upload { .. });
        let outcome = tokio::select! {
            outcome = self.perform(work) => outcome,
            () = self.cancellation(), if !cleans_up => match work.deed {
                Deed::Forward(_) => Ok(Some(format!("{}: stopped", work.title()))),
                _ => Err(Error::new(Reason::Interrupted, "stopped before its end")),
            },
            never = reporting => never,
        };
        self.report(Report::Ended(self.serial, outcome));
    }

    async fn perform(&self, work: &Work) -> Result<Option<String>> {
        let _confirmation = match (work.deed.changes(), work.is_in_cloud()) {
            (false, _) => None,
            (true, true) => {
                Some((self.session.cloud()?.guard.confirm(&work.typed)?, self.session.announce_cloud_write()?))
            }
            (true, false) => {
                Some((self.session.kube()?.guard.confirm(&work.typed)?, self.session.announce_cluster_write()?))
            }
        };
        match &work.deed {
            Deed::Switch(destination) => {
                self.report(Report::Switched(Arc::new(switch::to(&self.session, destination).await?)));
                Ok(None)
            }
            Deed::Save { file, text } => {
                let path = expand(&self.session.env, file);
                let made = files::private_options().write(true).create_new(true).open(&path);
                made.and_then(|mut file| file.write_all(text.as_bytes())).at("write", &path).map(|()| None)
            }
            Deed::Upload { file, name } => cloud::upload(self, file, name).await,
            deed => match &work.subjects[..] {
                [only] => self.act(deed, only).await,
                several => self.act_on_each(deed, several).await,
            },
        }
    }

    /// One that fails does not keep the others from their turn.
    async fn act_on_each(&self, deed: &Deed, subjects: &[Arc<Item>]) -> Result<Option<String>> {
        let mut failures = Vec::new();
        for (at, subject) in subjects.iter().enumerate() {
            self.progress().note(format_args!("{} of {}: {}", at + 1, subjects.len(), subject.label()));
            failures.extend(self.act(deed, subject).await.err().map(|error| error.context(subject.label())));
        }
        let count = failures.len();
        failures.into_iter().next().map_or(Ok(None), |first| Err(first.context(format_args!("{count} failed, first"))))
    }

    async fn act(&self, deed: &Deed, subject: &Item) -> Result<Option<String>> {
        match deed {
            Deed::Shell => shell::open(self, subject).await,
            Deed::Attach => shell::attach(self, subject).await,
            Deed::Forward(ports) => forward::run(self, subject, ports).await,
            Deed::Own(command) => programs::own(self, command, subject).await,
            _ if subject.kind().is_of_cloud() => cloud::act(self, deed, subject).await,
            _ => cluster::act(self, deed, subject).await,
        }
    }

    fn report(&self, report: Report) {
        // Nobody listens only when the dashboard is ending.
        let _ = self.sender.send(report);
    }

    fn progress(&self) -> Progress {
        Progress::on(self.gauge)
    }

    async fn cancellation(&self) {
        let _ = self.cancelled.clone().wait_for(|cancelled| *cancelled).await;
    }

    /// Runs `program`, which may block, while it has the terminal to itself.
    async fn on_terminal<T: Send + 'static>(&self, program: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let failed = |cause: tokio::task::JoinError| Error::new(Reason::Failed, cause.to_string());
        self.with_terminal(async { tokio::task::spawn_blocking(program).await.map_err(failed) }).await
    }

    async fn with_terminal<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let (sender, lent) = oneshot::channel();
        self.report(Report::Borrow(sender));
        lent.await.map_err(|_| Error::new(Reason::Failed, "another program has the terminal"))?;
        let outcome = work.await;
        self.report(Report::Return);
        outcome
    }
}
