//! How a plugin says no.

use std::borrow::Cow;
use std::fmt;

type Text = Cow<'static, str>;

/// Why a pod cannot go somewhere. Events count nodes by reason, so a reason should not name a node or a number.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub(super) kind: Kind,
    /// Apart from the rest, so that one fixed reason allocates nothing.
    first: Text,
    more: Vec<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Crowded,
    Unsuitable,
    Broken,
}

impl Refusal {
    /// Other pods are in the way, so preemption may help.
    pub fn crowded(reason: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: Kind::Crowded, first: reason.into(), more: Vec::new() }
    }

    /// Removing pods would not help.
    pub fn unsuitable(reason: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: Kind::Unsuitable, first: reason.into(), more: Vec::new() }
    }

    /// The plugin could not decide. The attempt ends, and is made again after a pause.
    pub fn broken(cause: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: Kind::Broken, first: cause.into(), more: Vec::new() }
    }

    /// Both refusals as one, of the graver kind.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.kind = self.kind.max(other.kind);
        self.more.push(other.first);
        self.more.extend(other.more);
        self
    }

    /// One or more.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.first).chain(&self.more).map(AsRef::as_ref)
    }

    /// All of them as one, or `Ok` if there is none.
    pub(super) fn all(refusals: impl Iterator<Item = Self>) -> Result<(), Self> {
        refusals.reduce(Self::and).map_or(Ok(()), Err)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reasons().collect::<Vec<_>>().join(", "))
    }
}

impl std::error::Error for Refusal {}

/// One reason of a [`Refusal`], spelt out for a person.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) reason: String,
    pub(crate) detail: Option<String>,
    pub(super) remedy: Option<String>,
    /// How big a change the remedy is. Adding a toleration is 1.
    pub(super) effort: f64,
}

impl Finding {
    /// `reason` groups nodes, as in "Insufficient cpu". `detail` is this node's own: "needs 4 CPU, 1.5 free".
    pub fn new(reason: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..Self::bare(reason) }
    }

    /// Adds the change that would settle it, as an order: "lower the CPU request to 1.5".
    #[must_use]
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), effort: 1.0, ..self }
    }

    pub(super) fn effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    pub(super) fn bare(reason: impl Into<String>) -> Self {
        const UNKNOWN_EFFORT: f64 = 10.0;
        Self { reason: reason.into(), detail: None, remedy: None, effort: UNKNOWN_EFFORT }
    }
}
