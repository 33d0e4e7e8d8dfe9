mod runtime_class;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![runtime_class::kind()]
}
