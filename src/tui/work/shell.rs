//! Gives the terminal to a container: to a new shell, or to its own process.

use std::future::pending;

use tokio::sync::mpsc;

use super::{Desk, cluster};
use crate::client::kube::Kube;
use crate::error::{Error, Reason, Result};
use crate::model::kube::stream::process::Wanted;
use crate::model::kube::stream::{QUEUE, Stdio};
use crate::ops::kube::container::{Container, Process};
use crate::output::Console;
use crate::tui::item::Item;

const BEST_SHELL: [&str; 3] = ["sh", "-c", "command -v bash >/dev/null && exec bash || exec sh"];
const TERMINAL: Wanted = Wanted { stdin: true, stdout: true, stderr: false, tty: true };
const OUTPUT: Wanted = Wanted { stdin: false, stdout: true, stderr: true, tty: false };
const CONSOLE: Console = Console { debug: false };
/// Ctrl-], as in telnet. Leaving by `exit` would end the container.
const DETACH: u8 = 0x1d;

pub(super) async fn open(desk: &Desk, subject: &Item) -> Result<Option<String>> {
    let outcome = visit(desk, subject, async |kube, container| {
        greet(kube, subject, container, "exit")?;
        let process = container.exec(kube, &BEST_SHELL.map(str::to_owned), TERMINAL).await?;
        // The exit code is only that of the last command that was typed.
        CONSOLE.lend(TERMINAL, |io| process.run(io)).await.map(drop)
    });
    outcome.await.map_err(|error| match error.message.contains("executable file not found") {
        true => error.hint("its image has no sh; `cairn debug` adds a container that has"),
        false => error,
    })
}

pub(super) async fn attach(desk: &Desk, subject: &Item) -> Result<Option<String>> {
    visit(desk, subject, async |kube, container| {
        let takes_keys = container.spec()["tty"] == true && container.spec()["stdin"] == true;
        let (wanted, way_back) = if takes_keys { (TERMINAL, "Ctrl-]") } else { (OUTPUT, "Ctrl-C") };
        greet(kube, subject, container, way_back)?;
        let process = container.attach(kube, wanted).await?;
        CONSOLE.lend(wanted, |io| until_detached(process, io)).await.map(drop)
    })
    .await
}

/// The terminal is taken before the first request, so that keys typed ahead go to the container and not to the
/// dashboard. Until it is raw, Ctrl-C gives up.
async fn visit(
    desk: &Desk,
    subject: &Item,
    stay: impl AsyncFnOnce(&Kube, &Container) -> Result<()>,
) -> Result<Option<String>> {
    let kube = desk.session.kube()?;
    let staying = async {
        let (container, _) = Container::choose(cluster::fetch(&kube, subject).await?.object, subject.container())?;
        stay(&kube, &container).await
    };
    let unheard = |cause| Error::new(Reason::Io, format!("cannot listen for Ctrl-C: {cause}"));
    let visiting = async {
        tokio::select! {
            biased;
            interrupt = tokio::signal::ctrl_c() => interrupt.map_err(unheard),
            outcome = staying => outcome,
        }
    };
    desk.with_terminal(visiting).await.map(|()| None)
}

fn greet(kube: &Kube, pod: &Item, container: &Container, way_back: &str) -> Result<()> {
    let place = format!("{} in {}, context {}", pod.label(), pod.namespace(), kube.config.context.name);
    CONSOLE.write("\n")?;
    CONSOLE.line(format_args!("Container {} of {place}. {way_back} goes back.", container.name))
}

async fn until_detached(process: Process, mut io: Stdio) -> Result<()> {
    let (pass, passed) = mpsc::channel(QUEUE);
    let typed = io.stdin.as_mut().map(|stdin| std::mem::replace(stdin, passed));
    let detached = async {
        let Some(mut typed) = typed else { return pending().await };
        while let Some(keys) = typed.recv().await.filter(|keys| !keys.contains(&DETACH)) {
            // A process that no longer reads ends by itself.
            let _ = pass.send(keys).await;
        }
    };
    tokio::select! {
        ended = process.run(io) => ended.map(drop),
        () = detached => Ok(()),
    }
}
