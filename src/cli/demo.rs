use std::path::Path;
use std::sync::Arc;

use clap::Parser;

use super::{Cli, Invocation};
use crate::client::environment::Environment;
use crate::client::{Selection, Session};
use crate::error::{AtPath, Error, Result};
use crate::home::{Home, LOCAL};
use crate::local::{Settings, Throwaway};
use crate::sys::process;
use crate::tui::{self, Start};

const MANIFEST: &str = "web.yaml";
const DISK: &str = "base.raw";
const DISK_BYTES: usize = 4 << 20;

const SET_UP: [&str; 4] = [
    "login",
    "image create --file base.raw --disk-format raw base -c name -c status -c size -c checksum",
    "apply -f web.yaml",
    "wait --for=condition=Available deployment/web",
];
const TABLES: [&str; 4] = ["image list", "get nodes -o wide", "get deployments", "get pods -o wide"];

/// Try cairn on a throwaway cloud and cluster
///
/// It starts a private plane, logs in, uploads an image, rolls out a Deployment and opens the dashboard. Off a terminal
/// it prints the tables instead. It reads none of your configuration and leaves nothing behind.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn demo")]
pub(super) struct Demo {}

impl Demo {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let interrupted = process::stop_requested()?;
        let plane = Throwaway::start(Settings::default()).await?;
        let outcome = tokio::select! {
            outcome = tour(cx, &plane.home, plane.folder()) => outcome,
            () = interrupted => Ok(()),
        };
        outcome.and(plane.remove().await)
    }
}

async fn tour(outer: &Invocation, home: &Home, folder: &Path) -> Result<()> {
    let (manifest, disk) = (folder.join(MANIFEST), folder.join(DISK));
    std::fs::write(&manifest, include_str!("../../examples/web.yaml")).at("write", &manifest)?;
    std::fs::write(&disk, vec![0; DISK_BYTES]).at("write", &disk)?;

    let selection = Selection { context: Some(LOCAL.to_owned()), tokens_in_memory: true, ..Selection::default() };
    let env = Environment::from_iter([("HOME", folder.to_string_lossy())]);
    let session = Arc::new(Session::new(home.clone(), env, selection, outer.session.user.clone()));
    let cx = Invocation { console: outer.console, session };
    for line in SET_UP {
        perform(&cx, line, folder).await?;
    }
    if cx.console.is_terminal() {
        return tui::run(cx.session, Start::default()).await;
    }
    for line in TABLES {
        perform(&cx, line, folder).await?;
    }
    Ok(())
}

/// Shows a command line and runs it, as a user would have.
async fn perform(cx: &Invocation, line: &str, folder: &Path) -> Result<()> {
    cx.console.line(format_args!("$ cairn {line}"))?;
    let words =
        line.split(' ').map(|word| if [MANIFEST, DISK].contains(&word) { folder.join(word) } else { word.into() });
    let cli = Cli::try_parse_from(["cairn".into()].into_iter().chain(words))
        .map_err(|cause| Error::usage(cause.to_string()))?;
    if let Some(command) = cli.command {
        Box::pin(command.run(cx)).await?;
    }
    cx.console.write("\n")
}
