mod autoscaler;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![autoscaler::kind()]
}
