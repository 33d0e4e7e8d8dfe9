//! What kubectl's verbs do, for any kind that discovery lists.

pub(crate) mod apply;
pub(crate) mod container;
pub(crate) mod delete;
pub(crate) mod describe;
pub(crate) mod drain;
pub(crate) mod edit;
mod editor;
pub(crate) mod explain;
pub(crate) mod files;
pub(crate) mod follow;
pub(crate) mod logs;
pub(crate) mod placed;
pub(crate) mod plan;
pub(crate) mod rollout;
pub(crate) mod scale;
mod survey;
pub(crate) mod tail;
pub(crate) mod targets;
pub(crate) mod usage;
pub(crate) mod wait;
pub(crate) mod why;
pub(crate) mod write;

/// How far a write goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DryRun {
    /// Write
    #[default]
    #[value(alias = "false")]
    None,
    /// Send no write at all
    #[value(alias = "true")]
    Client,
    /// Have the server check the write and store nothing
    Server,
}

impl DryRun {
    /// The value of the API's `dryRun`.
    pub(crate) fn parameter(self) -> Option<&'static str> {
        (self == Self::Server).then_some("All")
    }

    /// What ends a line that tells of a write.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Client => " (dry run)",
            Self::Server => " (server dry run)",
        }
    }
}
