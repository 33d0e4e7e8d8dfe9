//! One run of a container, from its bundle to its exit.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use jiff::Timestamp;
use rustix::process::Signal;
use serde_json::Value;
use tokio::sync::watch;

use super::accounting::{self, Cgroups};
use super::bundle::Plan;
use super::console::Console;
use super::launch::Files;
use super::mounts;
use super::process::{Process, signal_named};
use super::runc::{Entrance, Runc, Wiring};
use super::streams::Streams;
use crate::error::plain;
use crate::model::kube::stream::Stdio;
use crate::plane::journal;
use crate::plane::node::runtime::{Exit, Run, Usage};
use crate::sys::files;

const START_ERROR: i32 = 128;
const KILLED: i32 = 137;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Stage {
    Running,
    Ended,
    /// Only its log is left.
    Cleared,
}

pub(super) struct Container {
    pub(super) run: Run,
    pub(super) log: PathBuf,
    bundle: PathBuf,
    /// `None` if it could not start.
    live: Option<Live>,
    exit: OnceLock<Exit>,
    stage: watch::Sender<Stage>,
}

struct Live {
    process: Process,
    /// The process's part of the configuration.
    description: Value,
    stop_signal: Signal,
    console: Console,
    runc: Runc,
}

/// A container that is yet to start. It borrows nothing, so that its start can go on without the caller.
pub(super) struct Prepared {
    container: Container,
    configuration: io::Result<Value>,
    files: Files,
    wiring: Wiring,
    stdin_once: bool,
    stop_signal: Signal,
    log: File,
}

impl Prepared {
    pub(super) fn new(plan: &Plan) -> io::Result<Self> {
        let (spec, id) = (plan.spec, hex::encode(rand::random::<[u8; 32]>()));
        let container = Container {
            bundle: plan.pod_folder.join(&id),
            run: Run {
                container: spec.name.clone(),
                id,
                image: spec.image_name.clone(),
                image_id: spec.image.digest.clone(),
                attempt: spec.attempt,
                started: Timestamp::now(),
                exit: None,
            },
            log: spec.log.clone(),
            live: None,
            exit: OnceLock::new(),
            stage: watch::Sender::new(Stage::Running),
        };
        Ok(Self {
            container,
            configuration: plan.configuration(),
            files: Files { image: plan.image.rootfs.clone(), parts: mounts::parts(spec) },
            wiring: Wiring { stdin: spec.stdin, tty: spec.tty },
            stdin_once: spec.stdin_once,
            stop_signal: signal_named(&plan.image.config.stop_signal).unwrap_or(Signal::TERM),
            log: files::open_private_log(&spec.log)?,
        })
    }

    /// Also returns what is to be driven until the container has ended and been cleared away.
    pub(super) async fn start(
        self,
        entrance: Entrance,
        on_exit: impl FnOnce() + Send,
    ) -> (Arc<Container>, impl Future<Output = ()> + Send) {
        let mut container = self.container;
        let started = async {
            let mut configuration = self.configuration?;
            std::fs::create_dir(&container.bundle)?;
            std::fs::write(container.bundle.join("config.json"), configuration.to_string())?;
            let started = entrance.run(&container.run.id, &container.bundle, self.files, self.wiring).await?;
            io::Result::Ok((started, configuration["process"].take()))
        };
        let output = match started.await {
            Ok(((process, Streams { input, stdout, stderr, terminal }), description)) => {
                let console = Console::new(input.filter(|_| self.wiring.stdin), self.stdin_once, terminal);
                let (stop_signal, runc) = (self.stop_signal, entrance.runc.clone());
                container.live = Some(Live { process, description, stop_signal, console, runc });
                Some((stdout, stderr))
            }
            Err(cause) => {
                let (reason, message) = (Some("StartError".into()), Some(plain(&cause)));
                container.end(Exit { code: START_ERROR, at: Timestamp::now(), reason, message });
                None
            }
        };
        let (container, log, runc) = (Arc::new(container), self.log, entrance.runc.clone());
        (container.clone(), async move {
            if let Some((live, (stdout, stderr))) = container.live.as_ref().zip(output) {
                // The exit is told only when the log is whole.
                let (exit, ()) = tokio::join!(live.exit(&container.run.id), live.console.record(stdout, stderr, &log));
                container.end(exit);
            }
            on_exit();
            container.clear(&runc).await;
        })
    }
}

impl Live {
    async fn exit(&self, id: &str) -> Exit {
        let code = self.process.ended().await;
        // Where it shared its process namespace, its children have not ended with it.
        self.process.end_group().await;
        let starved = code == KILLED && Cgroups::of(&self.runc.root, id).ran_out_of_memory();
        Exit { reason: starved.then(|| "OOMKilled".into()), ..Exit::new(code, Timestamp::now()) }
    }
}

impl Container {
    pub(super) fn report(&self) -> Run {
        Run { exit: self.exit.get().cloned(), ..self.run.clone() }
    }

    fn end(&self, exit: Exit) {
        self.exit.get_or_init(|| exit);
        self.stage.send_replace(Stage::Ended);
    }

    async fn clear(&self, runc: &Runc) {
        let (deleted, bundle) = (runc.delete(&self.run.id).await, self.bundle.clone());
        let removed = tokio::task::spawn_blocking(move || files::remove(&bundle).map_err(io::Error::other)).await;
        if let Err(cause) = deleted.and(removed.unwrap_or(Ok(()))) {
            journal::error(format_args!("cannot remove the container {}: {cause}", self.run.id));
        }
        self.stage.send_replace(Stage::Cleared);
    }

    pub(super) async fn reached(&self, stage: Stage) {
        let _ = self.stage.subscribe().wait_for(|now| *now >= stage).await;
    }

    pub(super) async fn stop(&self, grace: Duration) {
        let Some(live) = &self.live else { return };
        if !grace.is_zero() {
            live.process.signal(live.stop_signal);
            let _ = tokio::time::timeout(grace, live.process.ended()).await;
        }
        live.process.signal(Signal::KILL);
        self.reached(Stage::Ended).await;
    }

    fn running(&self) -> io::Result<&Live> {
        let live = self.live.as_ref().filter(|_| self.exit.get().is_none());
        live.ok_or_else(|| io::Error::other(format!("container {} is not running", self.run.container)))
    }

    pub(super) fn process(&self) -> io::Result<&Process> {
        Ok(&self.running()?.process)
    }

    pub(super) async fn exec(&self, entrance: Entrance, command: &[String], io: Stdio) -> io::Result<i32> {
        super::exec::exec(entrance, &self.run.id, &self.bundle, &self.running()?.description, command, io).await
    }

    pub(super) async fn attach(&self, io: Stdio) -> io::Result<()> {
        self.running()?.console.attach(io).await;
        Ok(())
    }

    pub(super) fn usage(&self) -> Option<Usage> {
        let live = self.running().ok()?;
        let counted = live.runc.has_cgroups.then(|| Cgroups::of(&live.runc.root, &self.run.id).usage()).flatten();
        let (cpu_nanoseconds, memory_bytes) = counted.or_else(|| accounting::usage_of_processes(&live.process))?;
        Some(Usage { container: self.run.container.clone(), cpu_nanoseconds, memory_bytes })
    }
}
