//! Finds what containers have made on the host, to see afterwards that it is gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::support::Sandbox;

pub struct Traces {
    mark: String,
    folder: String,
    /// As `/proc` names them. Each is held open, so that its number is not given to another.
    namespaces: Vec<(String, File)>,
    /// Cgroups, which are named after their container.
    cgroups: Vec<PathBuf>,
}

fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn text(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn link(path: impl AsRef<Path>) -> Option<String> {
    Some(fs::read_link(path).ok()?.to_str()?.to_owned())
}

/// Not the zombies, which wait for the system's init and still name their namespace.
fn other_processes() -> impl Iterator<Item = PathBuf> {
    let number = |path: &PathBuf| path.file_name()?.to_str()?.parse::<u32>().ok();
    let others = entries("/proc").filter(move |path| number(path).is_some_and(|id| id != std::process::id()));
    others.filter(|process| !text(process.join("status")).contains("State:\tZ"))
}

fn marked(mark: &str) -> impl Iterator<Item = PathBuf> {
    other_processes().filter(move |process| text(process.join("environ")).contains(&format!("MARK={mark}\0")))
}

impl Traces {
    pub(super) fn of(sandbox: &Sandbox, mark: &str) -> Self {
        let (mut namespaces, mut cgroups) = (Vec::new(), Vec::new());
        for process in marked(mark) {
            for kind in ["ipc", "mnt", "net", "pid", "user", "uts"] {
                let path = process.join("ns").join(kind);
                let name =
                    link(&path).filter(|name| Some(name) != link(format!("/proc/thread-self/ns/{kind}")).as_ref());
                namespaces.extend(name.zip(File::open(path).ok()));
            }
            let ours = text("/proc/self/cgroup");
            for line in text(process.join("cgroup")).lines().filter(|line| !ours.lines().any(|own| own == *line)) {
                let (controller, path) = line.split_once(':').unwrap().1.split_once(':').unwrap();
                cgroups.push(format!("/sys/fs/cgroup/{controller}{path}").into());
            }
        }
        Self { mark: mark.to_owned(), folder: sandbox.path("").display().to_string(), namespaces, cgroups }
    }

    /// A line for each thing that is still there.
    pub fn left(&self) -> Vec<String> {
        let is_ours = |line: &str| self.namespaces.iter().any(|(name, _)| line.contains(name));
        let mut left: Vec<_> = marked(&self.mark).map(|process| format!("process {}", process.display())).collect();
        for path in other_processes().flat_map(|process| entries(process.join("ns")).chain(entries(process.join("fd"))))
        {
            left.extend(link(&path).filter(|name| is_ours(name)).map(|name| format!("namespace {name} at {path:?}")));
        }
        let mounts = text("/proc/self/mountinfo");
        let mounts = mounts.lines().filter(|line| is_ours(line) || line.contains(&self.folder));
        left.extend(mounts.map(|line| format!("mount {line}")));
        left.extend(self.cgroups.iter().filter(|path| path.exists()).map(|path| format!("cgroup {}", path.display())));
        let leases =
            entries(format!("{}leases/test", self.folder)).filter(|path| path.to_string_lossy().contains("/10.89."));
        left.extend(leases.map(|path| format!("lease {}", path.display())));
        left
    }

    #[track_caller]
    pub fn assert_gone(&self) {
        assert_eq!(self.left(), [""; 0]);
    }

    #[track_caller]
    pub fn await_gone(&self) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.left().is_empty() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(20));
        }
        self.assert_gone();
    }
}
