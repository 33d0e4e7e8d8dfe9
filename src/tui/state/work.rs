//! What the user asks to have done, the questions on the way there, and how far it is.

use super::{Forwarding, Input};
use crate::ops::kube::container::ports::Mapping;
use crate::output::progress::Reading;
use crate::tui::config::OwnCommand;
use crate::tui::item::Subject;

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Delete {
        at_once: bool,
    },
    Scale(u32),
    Restart,
    Cordon(bool),
    Drain,
    Edit,
    Shell,
    Attach,
    /// These ports, or with none all that are declared.
    Forward(Vec<Mapping>),
    Own(OwnCommand),
    Upload {
        file: String,
        name: String,
    },
    Download(String),
    Share(String),
    /// To these stores, or with none to all.
    Copy(Vec<String>),
    Save {
        file: String,
        text: String,
    },
    Switch(Destination),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Destination {
    Context(String),
    Project(String),
    /// The same place, with its configuration read anew.
    Again,
}

impl Deed {
    /// Whether it writes to a cloud or a cluster, or may.
    pub(crate) fn changes(&self) -> bool {
        match self {
            Self::Own(command) => !command.readonly,
            Self::Download(_) | Self::Save { .. } | Self::Switch(_) => false,
            _ => true,
        }
    }

    /// What is lost by it, if anything. Such a deed is always asked about first.
    pub(crate) fn danger(&self) -> Option<&str> {
        Some(match self {
            Self::Delete { at_once: false } => "This cannot be undone.",
            Self::Delete { at_once: true } => "Its containers get no time to stop.",
            Self::Scale(0) => "All of its pods will be stopped.",
            Self::Restart => "Its pods will be replaced.",
            Self::Drain => "It is cordoned and its pods are evicted, except those of DaemonSets.",
            Self::Own(command) if command.confirm => &command.run,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Work {
    pub(crate) deed: Deed,
    pub(crate) subjects: Vec<Subject>,
    /// What the user typed to unlock a protected context.
    pub(crate) typed: String,
}

impl Work {
    /// As in `Scale deployment/web to 3`.
    pub(crate) fn title(&self) -> String {
        let what = naming(&self.subjects);
        match &self.deed {
            Deed::Delete { at_once: false } => format!("Delete {what}"),
            Deed::Delete { at_once: true } => format!("Kill {what}"),
            Deed::Scale(replicas) => format!("Scale {what} to {replicas}"),
            Deed::Restart => format!("Restart {what}"),
            Deed::Cordon(true) => format!("Cordon {what}"),
            Deed::Cordon(false) => format!("Uncordon {what}"),
            Deed::Drain => format!("Drain {what}"),
            Deed::Edit => format!("Edit {what}"),
            Deed::Shell => format!("Open a shell in {what}"),
            Deed::Attach => format!("Attach to {what}"),
            Deed::Forward(_) => format!("Forward ports to {what}"),
            Deed::Own(command) => format!("Run {} on {what}", command.name),
            Deed::Upload { name, .. } => format!("Upload image/{name}"),
            Deed::Download(file) => format!("Download {what} to {file}"),
            Deed::Share(project) => format!("Share {what} with {project}"),
            Deed::Copy(stores) if stores.is_empty() => format!("Copy {what} to all stores"),
            Deed::Copy(stores) => format!("Copy {what} to {}", stores.join(", ")),
            Deed::Save { file, .. } => format!("Save to {file}"),
            Deed::Switch(Destination::Context(name)) => format!("Switch to context {name}"),
            Deed::Switch(Destination::Project(name)) => format!("Switch to project {name}"),
            Deed::Switch(Destination::Again) => "Connect again".to_owned(),
        }
    }

    pub(crate) fn is_in_cloud(&self) -> bool {
        matches!(self.deed, Deed::Upload { .. }) || self.subjects.iter().any(|subject| subject.kind().is_of_cloud())
    }
}

pub(crate) fn naming(subjects: &[Subject]) -> String {
    match subjects {
        [one] => one.label(),
        several => format!("{} marked objects", several.len()),
    }
}

/// What a deed needs to know first.
pub(crate) enum Question {
    Replicas,
    Ports,
    UploadFile,
    UploadName { file: String },
    DownloadFile,
    Project,
    Stores,
    SaveFile { text: String },
}

pub(crate) enum Step {
    Ask(Question, Vec<Subject>),
    /// Answered by `y`.
    Confirm(Work),
    /// Answered by typing the protected context's name.
    Unlock(Work, String),
    /// Answered by `y`.
    Quit,
}

pub(crate) struct Dialog {
    pub(crate) title: String,
    pub(crate) lines: Vec<String>,
    pub(crate) step: Step,
    pub(crate) input: Input,
    /// What is wrong with the answer.
    pub(crate) problem: Option<&'static str>,
}

impl Dialog {
    pub(crate) fn takes_text(&self) -> bool {
        matches!(self.step, Step::Ask(..) | Step::Unlock(..))
    }
}

/// Work that is under way.
pub(crate) struct Job {
    pub(crate) serial: u64,
    pub(crate) work: Work,
    /// `None` at first: a job that ends at once is never shown.
    pub(crate) reading: Option<Reading>,
    /// Once it listens, a port-forward has this in place of a reading.
    pub(crate) forwarding: Option<Forwarding>,
    pub(crate) cancelled: bool,
}

impl Job {
    /// One that has not yet been heard from is most likely done in a moment. So is one that has given
    /// the terminal back.
    pub(crate) fn is_lasting(&self) -> bool {
        let has_the_terminal = matches!(self.work.deed, Deed::Shell | Deed::Attach | Deed::Own(_));
        (self.reading.is_some() && !has_the_terminal) || self.forwarding.is_some()
    }
}
