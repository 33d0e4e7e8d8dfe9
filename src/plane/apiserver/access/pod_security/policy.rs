//! What a namespace's labels ask of its pods.

use std::fmt;

use crate::model::kube::selector::Labels;
use crate::plane::apiserver::registry::{Path, Problems};

const PREFIX: &str = "pod-security.kubernetes.io/";
pub(super) const ENFORCE: &str = "pod-security.kubernetes.io/enforce";
pub(super) const LIFTED: &str = "privileged";
const LEVELS: [(&str, Level); 3] =
    [(LIFTED, Level::Privileged), ("baseline", Level::Baseline), ("restricted", Level::Restricted)];
const LATEST: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Privileged,
    Baseline,
    Restricted,
}

/// A level as one release defined it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Standard {
    pub(super) level: Level,
    /// The `x` of `v1.x`.
    pub(super) minor: u32,
}

impl Standard {
    pub(super) const BASELINE: Self = Self { level: Level::Baseline, minor: LATEST };
}

pub(super) struct Policy {
    /// Enforced too, so that no label's older version gets round it.
    pub(super) floor: Option<Standard>,
    pub(super) enforce: Standard,
    pub(super) audit: Standard,
    pub(super) warn: Standard,
}

impl Policy {
    /// Labels that make no sense go to `problems`. One that was to be enforced counts as the strictest.
    pub(super) fn of(labels: Option<&Labels>, floor: Option<Standard>, problems: &mut Problems) -> Self {
        let mut read = |mode: &str, unreadable: Level| {
            let mut refuse =
                |key: &str, value: &str, why| problems.invalid(Path::Root("metadata.labels").key(key), value, why);
            let label = |suffix| labels?.get_key_value(&format!("{PREFIX}{mode}{suffix}"));
            let level = label("").map(|(key, value)| {
                LEVELS.iter().find(|(name, _)| name == value).map(|(_, level)| *level).unwrap_or_else(|| {
                    refuse(key, value, "must be one of privileged, baseline, restricted");
                    unreadable
                })
            });
            let minor = label("-version").map(|(key, value)| {
                minor(value).unwrap_or_else(|| {
                    refuse(key, value, r#"must be "latest" or "v1.x""#);
                    LATEST
                })
            });
            (level, minor)
        };
        let standard = |(level, minor): (Option<Level>, Option<u32>)| Standard {
            level: level.unwrap_or(Level::Privileged),
            minor: minor.unwrap_or(LATEST),
        };
        let (level, version) = read("enforce", Level::Restricted);
        let enforce = standard((level.or(floor.map(|floor| floor.level)), version));
        let audit = standard(read("audit", Level::Privileged));
        let warn = match read("warn", Level::Privileged) {
            // So that a Deployment whose pods will be refused says so.
            (None, minor) => Standard { minor: minor.unwrap_or(enforce.minor), ..enforce },
            given => standard(given),
        };
        Self { floor, enforce, audit, warn }
    }
}

fn minor(version: &str) -> Option<u32> {
    if version == "latest" {
        return Some(LATEST);
    }
    version.strip_prefix("v1.")?.parse().ok().filter(|minor| format!("v1.{minor}") == version)
}

/// Such as `restricted:v1.30`.
impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, _) = LEVELS[self.level as usize];
        match self.minor {
            LATEST => write!(f, "{level}:latest"),
            minor => write!(f, "{level}:v1.{minor}"),
        }
    }
}
