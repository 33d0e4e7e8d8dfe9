mod autoscaler;
mod first_version;
mod metrics;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![autoscaler::kind(), first_version::kind()]
}
