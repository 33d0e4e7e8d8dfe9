mod disruption_budget;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![disruption_budget::kind()]
}
