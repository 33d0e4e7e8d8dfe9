//! Runs one more command in a running container.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::process::Process;
use super::runc::{Entrance, Wiring};
use super::streams::Streams;
use crate::model::kube::stream::Stdio;

pub(super) const DESCRIPTION: &str = "process.json";

struct KilledOnDrop(Process);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        self.0.kill_with_children();
    }
}

/// The command gets the user, environment and rights of the container's own process, which `like` describes.
pub(super) async fn exec(
    entrance: Entrance,
    id: &str,
    bundle: &Path,
    like: &Value,
    command: &[String],
    io: Stdio,
) -> io::Result<i32> {
    let mut description = like.clone();
    description["args"] = json!(command);
    super::bundle::set_terminal(&mut description, io.tty);
    let folder = tempfile::tempdir_in(bundle)?;
    std::fs::write(folder.path().join(DESCRIPTION), description.to_string())?;

    // In a task of its own, so that a process whose caller has left meanwhile is still killed and reaped.
    let (id, wiring) = (id.to_owned(), Wiring { stdin: io.stdin.is_some(), tty: io.tty });
    let started = tokio::spawn(async move {
        entrance.exec(&id, folder.path(), wiring).await.map(|(process, streams)| (KilledOnDrop(process), streams))
    });
    let (process, Streams { input, stdout, stderr, terminal }) = started.await??;

    let feed = async {
        if let Some((mut input, mut typed)) = input.zip(io.stdin) {
            while let Some(bytes) = typed.recv().await {
                input.write(&bytes).await;
            }
            input.close();
        }
    };
    let serve = async {
        tokio::join!(terminal.follow(io.resize), feed);
        std::future::pending().await
    };
    let errors = async {
        if let Some(stderr) = stderr {
            stderr.forward(io.stderr).await;
        }
    };
    let finish = async { tokio::join!(stdout.forward(io.stdout), errors, process.0.ended()).2 };
    Ok(tokio::select! {
        code = finish => code,
        never = serve => never,
    })
}
