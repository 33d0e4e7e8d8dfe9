//! Notices that containers end. containerd 1.6 has no CRI events, so it is asked, and only while something runs.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use tonic::Status;

use super::client::Client;
use super::messages::{CONTAINER_RUNNING, SANDBOX_READY};
use crate::plane::journal;
use crate::plane::node::runtime::Notify;

/// The pause doubles from each start on, since a container that ends soon is the one that somebody waits for.
const FIRST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Exits {
    pub(super) notify: OnceLock<Notify>,
    /// By container.
    running: Mutex<HashMap<String, Place>>,
    started: tokio::sync::Notify,
}

#[derive(Clone)]
struct Place {
    pod: String,
    sandbox: String,
}

impl Exits {
    pub(super) fn expect(&self, container: &str, sandbox: &str, pod: &str) {
        let place = Place { pod: pod.to_owned(), sandbox: sandbox.to_owned() };
        if self.running.lock().insert(container.to_owned(), place).is_none() {
            self.started.notify_one();
        }
    }

    pub(super) async fn watch(self: Arc<Self>, client: Arc<Client>) {
        let (mut pause, mut was_away) = (FIRST_PAUSE, false);
        loop {
            if self.running.lock().is_empty() {
                self.started.notified().await;
                pause = FIRST_PAUSE;
            }
            let has_started = tokio::time::timeout(pause, self.started.notified()).await.is_ok();
            pause = if has_started { FIRST_PAUSE } else { LONGEST_PAUSE.min(2 * pause) };
            let outcome = self.look(&client, was_away).await;
            match (&outcome, was_away) {
                (Err(status), false) => journal::error(format_args!("the runtime is away: {}", status.message())),
                (Ok(()), true) => journal::info("the runtime is back"),
                _ => {}
            }
            was_away = outcome.is_err();
        }
    }

    /// After an absence every pod is told, as its worker may be backing off.
    async fn look(&self, client: &Client, was_away: bool) -> Result<(), Status> {
        // Taken first, or a container that starts meanwhile would seem to have ended.
        let expected = self.running.lock().clone();
        let running = client.containers(None, Some(CONTAINER_RUNNING)).await?.into_iter().map(|it| it.id);
        let ready = client.sandboxes(None).await?.into_iter().filter(|sandbox| sandbox.state == SANDBOX_READY);
        let alive: HashSet<_> = running.chain(ready.map(|sandbox| sandbox.id)).collect();
        for (container, Place { pod, sandbox }) in expected {
            let has_ended = !alive.contains(&container) || !alive.contains(&sandbox);
            if has_ended {
                self.running.lock().remove(&container);
            }
            if let Some(notify) = self.notify.get().filter(|_| has_ended || was_away) {
                notify(&pod);
            }
        }
        Ok(())
    }
}
