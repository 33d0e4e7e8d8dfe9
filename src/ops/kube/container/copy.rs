//! Copies files to and from a container, through its own `tar`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use bytes::Bytes;
use futures_util::stream;
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;
use tokio_util::io::{StreamReader, SyncIoBridge};

use super::{Container, archive};
use crate::client::kube::Kube;
use crate::error::{AtPath, Error, Reason, Result};
use crate::model::kube::stream::process::Wanted;
use crate::model::kube::stream::{CHUNK, QUEUE, Stdio};

/// Of what tar says, this much is kept.
const LONGEST_COMPLAINT: usize = 2 << 10;

pub(crate) struct Copy<'a> {
    pub(crate) kube: &'a Kube,
    pub(crate) container: &'a Container,
    pub(crate) remote: &'a str,
    pub(crate) local: &'a Path,
    /// Whether files keep their modes, and in the container their owners.
    pub(crate) preserve: bool,
}

impl Copy<'_> {
    pub(crate) async fn upload(&self) -> Result<()> {
        let source = self.local.canonicalize().at("read", self.local)?;
        let (folder, name) = split(self.remote);
        let test = ["test", "-d", &as_operand(self.remote)];
        let is_folder = match self.run(&test, None, None).await {
            Ok((code, _)) => code == 0,
            // An image may have tar and no test.
            Err(error) if error.reason == Reason::Server && error.code.is_none() => false,
            Err(error) => return Err(error),
        };
        let (folder, name) = if is_folder || self.remote.ends_with('/') {
            // As with cp, `folder/.` stands for what is in it.
            let own = self.local.file_name().filter(|_| !self.local.to_string_lossy().ends_with("/."));
            (as_operand(self.remote), own.unwrap_or(".".as_ref()).to_owned())
        } else {
            (folder, name.into())
        };
        let mut command = vec!["tar", "-xmf", "-", "-C", &folder];
        if !self.preserve {
            command.extend(["--no-same-permissions", "--no-same-owner"]);
        }
        let (chunks, stdin) = mpsc::channel(QUEUE);
        let to = BufWriter::with_capacity(CHUNK, Chunks(chunks));
        let packing = spawn_blocking(move || archive::pack(&source, name.as_ref(), to));
        let unpacked = self.tar(&command, Some(stdin), None).await;
        match packing.await.unwrap_or_else(|cause| Err(cause.into())) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::file("read", self.local, &cause)),
            _ => unpacked,
        }
    }

    /// Returns what was left out, and why.
    pub(crate) async fn download(&self) -> Result<Vec<String>> {
        let (folder, name) = split(self.remote);
        let (stdout, mut chunks) = mpsc::channel::<Bytes>(QUEUE);
        let chunks = stream::poll_fn(move |cx| chunks.poll_recv(cx).map(|chunk| chunk.map(io::Result::Ok)));
        let from = SyncIoBridge::new(StreamReader::new(chunks));
        let (root, target, preserve) = (name.to_owned(), self.local.to_owned(), self.preserve);
        let mut unpacking = spawn_blocking(move || archive::unpack(from, root.as_ref(), &target, preserve));
        let joined = |outcome: Result<_, tokio::task::JoinError>| {
            outcome.unwrap_or_else(|cause| Err(Error::new(Reason::Failed, cause.to_string())))
        };
        let command = ["tar", "-cf", "-", "-C", &folder, &as_operand(name)];
        let mut packing = std::pin::pin!(self.tar(&command, None, Some(stdout)));
        tokio::select! {
            packed = &mut packing => {
                let unpacked = joined(unpacking.await);
                packed.and(unpacked)
            }
            unpacked = &mut unpacking => match joined(unpacked) {
                // For an archive that ends too soon, tar or the connection has the reason.
                Err(error) if error.reason != Reason::Corrupt => Err(error),
                unpacked => packing.await.and(unpacked),
            },
        }
    }

    async fn tar(
        &self,
        command: &[&str],
        stdin: Option<mpsc::Receiver<Bytes>>,
        stdout: Option<mpsc::Sender<Bytes>>,
    ) -> Result<()> {
        let needs_tar = "cp needs tar in the container's image";
        match self.run(command, stdin, stdout).await {
            Ok((0, _)) => Ok(()),
            Ok((code, said)) => {
                let error = Error::new(Reason::Failed, format!("command terminated with exit code {code}: {said}"));
                Err(if matches!(code, 126 | 127) { error.hint(needs_tar) } else { error })
            }
            Err(error) if error.message.contains("executable file not found") => Err(error.hint(needs_tar)),
            Err(error) => Err(error),
        }
    }

    /// The exit code, and what was said on stderr.
    async fn run(
        &self,
        command: &[&str],
        stdin: Option<mpsc::Receiver<Bytes>>,
        stdout: Option<mpsc::Sender<Bytes>>,
    ) -> Result<(i32, String)> {
        let (stderr, mut errors) = mpsc::channel(QUEUE);
        let io = Stdio { stdin, stdout, stderr: Some(stderr), ..Stdio::default() };
        let command: Vec<_> = command.iter().map(ToString::to_string).collect();
        let process = self.container.exec(self.kube, &command, Wanted::of(&io)).await?;
        let mut said = Vec::new();
        let listening = async {
            while let Some(chunk) = errors.recv().await {
                said.extend(chunk.iter().take(LONGEST_COMPLAINT - said.len()));
            }
        };
        let (code, ()) = tokio::join!(process.run(io), listening);
        Ok((code?, String::from_utf8_lossy(&said).trim().replace('\n', "; ")))
    }
}

/// A path in the container as a folder and a name in it, which is `.` if the path ends in none.
fn split(path: &str) -> (String, &str) {
    let trimmed = path.trim_end_matches('/');
    match trimmed.rsplit_once('/').unwrap_or((".", trimmed)) {
        (_, "" | "." | "..") => (as_operand(path), "."),
        ("", name) => ("/".to_owned(), name),
        (folder, name) => (as_operand(folder), name),
    }
}

/// So that no program takes it for a flag.
fn as_operand(path: &str) -> String {
    if path.starts_with(['/', '.']) { path.to_owned() } else { format!("./{path}") }
}

struct Chunks(mpsc::Sender<Bytes>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.blocking_send(Bytes::copy_from_slice(bytes)).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
