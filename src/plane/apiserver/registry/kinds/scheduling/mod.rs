pub(crate) mod priority_class;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![priority_class::kind()]
}
