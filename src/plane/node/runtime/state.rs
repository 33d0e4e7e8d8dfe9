//! What a runtime reports.

use jiff::Timestamp;

#[derive(Clone, Default)]
pub(in crate::plane::node) struct Image {
    /// What the runtime starts it by.
    pub(in crate::plane::node) id: String,
    /// For a container's `imageID`.
    pub(in crate::plane::node) digest: String,
    /// The image's own, for `runAsNonRoot`.
    pub(in crate::plane::node) user: String,
    pub(in crate::plane::node) size: u64,
}

#[derive(Clone)]
pub(in crate::plane::node) struct Sandbox {
    pub(in crate::plane::node) address: String,
    pub(in crate::plane::node) ready: bool,
    /// Every run that is still kept, oldest first.
    pub(in crate::plane::node) runs: Vec<Run>,
    /// How many of those were in the pod's earlier sandboxes.
    pub(in crate::plane::node) inherited: usize,
}

/// A real runtime gives its times by the wall clock, and the kubelet turns them into the plane's.
#[derive(Clone)]
pub(in crate::plane::node) struct Run {
    pub(in crate::plane::node) container: String,
    /// Without the scheme.
    pub(in crate::plane::node) id: String,
    /// As the pod wrote it.
    pub(in crate::plane::node) image: String,
    pub(in crate::plane::node) image_id: String,
    /// How many runs came before.
    pub(in crate::plane::node) attempt: i32,
    pub(in crate::plane::node) started: Timestamp,
    pub(in crate::plane::node) exit: Option<Exit>,
}

#[derive(Clone)]
pub(in crate::plane::node) struct Exit {
    pub(in crate::plane::node) code: i32,
    pub(in crate::plane::node) at: Timestamp,
    /// `OOMKilled` or `StartError`, if the code does not say it all.
    pub(in crate::plane::node) reason: Option<String>,
    pub(in crate::plane::node) message: Option<String>,
}

pub(in crate::plane::node) struct Usage {
    pub(in crate::plane::node) container: String,
    /// Since the run began.
    pub(in crate::plane::node) cpu_nanoseconds: u64,
    pub(in crate::plane::node) memory_bytes: u64,
}

impl Sandbox {
    /// The container's latest run.
    pub(in crate::plane::node) fn run_of(&self, container: &str) -> Option<&Run> {
        self.runs.iter().rfind(|run| run.container == container)
    }

    /// Whether the container has run in this very sandbox.
    pub(in crate::plane::node) fn has_held(&self, container: &str) -> bool {
        self.runs.iter().skip(self.inherited).any(|run| run.container == container)
    }
}

impl Exit {
    pub(in crate::plane::node) fn new(code: i32, at: Timestamp) -> Self {
        Self { code, at, reason: None, message: None }
    }
}
