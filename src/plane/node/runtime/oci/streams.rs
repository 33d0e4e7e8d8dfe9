//! The plane's ends of a process's standard streams: pipes, or the master of its terminal.

use std::io::{self, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixListener;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::termios::Winsize;
use tokio::io::AsyncWriteExt;
use tokio::net::unix::pipe;
use tokio::sync::mpsc;

use super::process::Process;
use crate::model::kube::stream::TerminalSize;

const CHUNK: usize = 32 * 1024;
/// How long the children of an ended process may keep its output open.
const LINGER: Duration = Duration::from_millis(500);
/// Enough to empty the largest pipe.
const LAST_READS: usize = 32;
const END_OF_FILE_KEY: &[u8] = b"\x04";

pub(super) struct Streams {
    pub(super) input: Option<Input>,
    pub(super) stdout: Output,
    pub(super) stderr: Option<Output>,
    pub(super) terminal: Terminal,
}

impl Streams {
    pub(super) fn of_pipes(process: &Process, input: Option<OwnedFd>, out: OwnedFd, err: OwnedFd) -> io::Result<Self> {
        Ok(Self {
            input: input.map(|file| Input::new(file, false)).transpose()?,
            stdout: Output::new(out, process)?,
            stderr: Some(Output::new(err, process)?),
            terminal: Terminal(None),
        })
    }

    /// runc has called at `socket` by now, and left the terminal there.
    pub(super) fn of_terminal(process: &Process, socket: &UnixListener) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let (mut messages, mut name) = (RecvAncillaryBuffer::new(&mut space), [0; 256]);
        let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::DONTWAIT;
        rustix::net::recvmsg(socket.accept()?.0, &mut [IoSliceMut::new(&mut name)], &mut messages, flags)?;
        let master = messages.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut files) => files.next(),
            _ => None,
        });
        let master = master.ok_or_else(|| io::Error::other("runc sent no terminal"))?;
        Ok(Self {
            input: Some(Input::new(master.try_clone()?, true)?),
            stdout: Output::new(master.try_clone()?, process)?,
            stderr: None,
            terminal: Terminal(Some(master)),
        })
    }
}

/// Dropping it closes a pipe.
pub(super) struct Input {
    pipe: pipe::Sender,
    is_terminal: bool,
}

impl Input {
    fn new(file: OwnedFd, is_terminal: bool) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&file, true)?;
        Ok(Self { pipe: pipe::Sender::from_owned_fd_unchecked(file)?, is_terminal })
    }

    pub(super) async fn write(&mut self, bytes: &[u8]) {
        // A process need not read its input.
        let _ = self.pipe.write_all(bytes).await;
    }

    pub(super) fn close(self) {
        if self.is_terminal {
            let _ = rustix::io::write(&self.pipe, END_OF_FILE_KEY);
        }
    }
}

pub(super) struct Output {
    pipe: pipe::Receiver,
    /// `None` once it has passed: then only what is there already is read.
    deadline: Option<BoxFuture<'static, ()>>,
    last_reads: usize,
}

impl Output {
    fn new(file: OwnedFd, process: &Process) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&file, true)?;
        let process = process.clone();
        let deadline = Box::pin(async move {
            process.ended().await;
            tokio::time::sleep(LINGER).await;
        });
        Ok(Self {
            pipe: pipe::Receiver::from_owned_fd_unchecked(file)?,
            deadline: Some(deadline),
            last_reads: LAST_READS,
        })
    }

    /// An error is the end too: a terminal has no other.
    pub(super) async fn next(&mut self) -> Option<Bytes> {
        while let Some(deadline) = &mut self.deadline {
            tokio::select! {
                biased;
                () = deadline => self.deadline = None,
                _ = self.pipe.readable() => match self.pipe.try_io(|| self.read()) {
                    Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                    read => return read.ok().filter(|bytes| !bytes.is_empty()),
                },
            }
        }
        self.last_reads = self.last_reads.checked_sub(1)?;
        self.read().ok().filter(|bytes| !bytes.is_empty())
    }

    fn read(&self) -> io::Result<Bytes> {
        let mut space = [MaybeUninit::uninit(); CHUNK];
        Ok(Bytes::copy_from_slice(rustix::io::read(&self.pipe, &mut space)?.0))
    }

    /// Reads to the end even if nobody listens, so that the process never blocks.
    pub(super) async fn forward(mut self, listener: Option<mpsc::Sender<Bytes>>) {
        while let Some(bytes) = self.next().await {
            if let Some(listener) = &listener {
                let _ = listener.send(bytes).await;
            }
        }
    }
}

pub(super) struct Terminal(Option<OwnedFd>);

impl Terminal {
    pub(super) async fn follow(&self, sizes: Option<mpsc::Receiver<TerminalSize>>) {
        let Some(mut sizes) = sizes else { return };
        while let Some(TerminalSize { width, height }) = sizes.recv().await {
            if let Some(master) = &self.0 {
                let size = Winsize { ws_row: height, ws_col: width, ws_xpixel: 0, ws_ypixel: 0 };
                let _ = rustix::termios::tcsetwinsize(master, size);
            }
        }
    }
}
