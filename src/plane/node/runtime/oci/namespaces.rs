//! The namespaces that a pod's containers share. The plane holds them as open files, so they need neither a pause
//! container nor a mount, and none outlives it.

use std::fs::File;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use rustix::net::{AddressFamily, RecvFlags, SendFlags, SocketType};
use rustix::process::{DumpableBehavior, WaitOptions};
use rustix::thread::{CapabilitySet, CapabilitySets, UnshareFlags};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::process::ChildStdin;

use super::helper::{Doing, Task, shared_path, unshare};
use super::process::Process;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    User,
    Ipc,
    Uts,
    Network,
}

impl Kind {
    fn flag_and_file(self) -> (UnshareFlags, &'static str) {
        match self {
            Self::User => (UnshareFlags::NEWUSER, "user"),
            Self::Ipc => (UnshareFlags::NEWIPC, "ipc"),
            Self::Uts => (UnshareFlags::NEWUTS, "uts"),
            Self::Network => (UnshareFlags::NEWNET, "net"),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Wanted {
    /// `User` comes first, since it gives the right to the others.
    pub(super) kinds: Vec<Kind>,
    pub(super) sysctls: Vec<(String, String)>,
    /// For a pod that shares its processes: an empty folder to confine process 1 to.
    pub(super) init: Option<PathBuf>,
}

pub(super) struct Namespaces {
    files: Vec<(Kind, File)>,
    /// It ends when its input closes.
    pub(super) init: Option<(Process, ChildStdin)>,
}

impl Namespaces {
    pub(super) async fn new(wanted: Wanted) -> io::Result<Self> {
        let mut command = tokio::process::Command::from(Task::MakeNamespaces(wanted.clone()).command()?);
        let mut maker = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (input, output) = maker.stdin.take().zip(maker.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let Some(member) = BufReader::new(output).lines().next_line().await? else {
            return Err(io::Error::other(String::from_utf8_lossy(&maker.wait_with_output().await?.stderr).trim()));
        };
        let init = if wanted.init.is_some() {
            maker.wait().await?;
            Some(Process::adopt(&member)?)
        } else {
            tokio::spawn(async move { maker.wait().await });
            None
        };
        let open = |kind: &Kind| Ok((*kind, File::open(format!("/proc/{member}/ns/{}", kind.flag_and_file().1))?));
        let files = wanted.kinds.iter().map(open).collect::<io::Result<_>>()?;
        Ok(Self { files, init: init.map(|process| (process, input)) })
    }

    pub(super) fn path(&self, kind: Kind) -> Option<PathBuf> {
        self.files.iter().find(|(own, _)| *own == kind).map(|(_, file)| shared_path(file))
    }

    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|(_, file)| shared_path(file)).collect()
    }

    /// Connects from inside the pod's network.
    pub(super) async fn connect(&self, address: SocketAddr) -> io::Result<TcpStream> {
        let Some((_, network)) = self.files.iter().find(|(kind, _)| *kind == Kind::Network) else {
            return TcpStream::connect(address).await;
        };
        let (network, (sender, socket)) = (network.try_clone()?, tokio::sync::oneshot::channel());
        // A socket stays in the network of the thread that made it, and that thread is fit for nothing else.
        std::thread::Builder::new().spawn(move || {
            let entered = rustix::thread::move_into_link_name_space(network.as_fd(), None).map_err(io::Error::from);
            sender
                .send(entered.and_then(|()| if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }))
        })?;
        socket.await.map_err(io::Error::other)??.connect(address).await
    }
}

impl Wanted {
    /// In a helper: prints the id of a process that is in the new namespaces until the input closes.
    pub(super) fn make(self) -> io::Result<()> {
        let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
        let flags = self.kinds.iter().map(|kind| kind.flag_and_file().0).collect();
        unshare(flags).doing("make namespaces")?;
        if self.kinds.contains(&Kind::User) {
            let maps =
                [("setgroups", "deny".into()), ("uid_map", format!("0 {user} 1")), ("gid_map", format!("0 {group} 1"))];
            for (file, text) in maps {
                std::fs::write(format!("/proc/self/{file}"), text).doing("become root in a user namespace")?;
            }
        }
        if self.kinds.contains(&Kind::Network) {
            raise_loopback().doing("bring the loopback interface up")?;
        }
        for (name, value) in &self.sysctls {
            self.set_sysctl(name, value).doing(&format!("set the sysctl {name}"))?;
        }
        let Some(empty) = self.init else {
            writeln!(io::stdout(), "{}", std::process::id())?;
            return io::copy(&mut io::stdin(), &mut io::sink()).map(drop);
        };
        unshare(UnshareFlags::NEWPID).doing("make a process namespace")?;
        let mut init = Task::Init(empty).command()?.env_clear().stdout(Stdio::piped()).spawn()?;
        // No container may start before it has given up its rights.
        io::Read::read_exact(&mut init.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?, &mut [0])?;
        writeln!(io::stdout(), "{}", init.id())
    }

    /// Only one that belongs to a namespace of the pod's own: any other would change the host.
    fn set_sysctl(&self, name: &str, value: &str) -> io::Result<()> {
        const OWNERS: [(&str, Kind); 5] = [
            ("net/", Kind::Network),
            ("kernel/shm", Kind::Ipc),
            ("kernel/msg", Kind::Ipc),
            ("kernel/sem", Kind::Ipc),
            ("fs/mqueue/", Kind::Ipc),
        ];
        let path = if name.contains('/') { name.to_owned() } else { name.replace('.', "/") };
        let is_own = OWNERS.iter().any(|(start, kind)| path.starts_with(start) && self.kinds.contains(kind));
        if !is_own || path.contains("..") {
            return Err(io::Error::other("the pod shares it with the host"));
        }
        File::options().write(true).open(format!("/proc/sys/{path}"))?.write_all(value.as_bytes())
    }
}

/// One netlink request, which spares each pod a run of the loopback plugin.
fn raise_loopback() -> io::Result<()> {
    const SET_LINK: u16 = 19;
    const REQUEST_AND_ACKNOWLEDGE: u16 = 5;
    const LOOPBACK: u32 = 1;
    const UP: u32 = 1;
    let mut request =
        [&32u32.to_ne_bytes()[..], &SET_LINK.to_ne_bytes(), &REQUEST_AND_ACKNOWLEDGE.to_ne_bytes()].concat();
    // Sequence, sender and family; then the interface, its flags, and which of them to change.
    request.extend([0, 0, 0, LOOPBACK, UP, UP].map(u32::to_ne_bytes).as_flattened());
    let socket: OwnedFd = rustix::net::socket(AddressFamily::NETLINK, SocketType::RAW, None)?;
    rustix::net::send(&socket, &request, SendFlags::empty())?;
    let mut answer = [0; 20];
    rustix::net::recv(&socket, &mut answer, RecvFlags::empty())?;
    let [.., a, b, c, d] = answer;
    match i32::from_ne_bytes([a, b, c, d]) {
        0 => Ok(()),
        code => Err(io::Error::from_raw_os_error(-code)),
    }
}

/// In a helper: reaps a pod's orphans until the input closes. The containers can see it, so it keeps no rights.
pub(super) fn be_init(empty: &Path) -> io::Result<()> {
    std::env::set_current_dir(empty)?;
    rustix::process::chroot(".")?;
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    rustix::thread::set_no_new_privs(true)?;
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    std::thread::Builder::new().spawn(|| {
        loop {
            if rustix::process::wait(WaitOptions::empty()).is_err() {
                std::thread::sleep(Duration::from_secs(1));
            }
        }
    })?;
    writeln!(io::stdout())?;
    io::copy(&mut io::stdin(), &mut io::sink()).map(drop)
}
