mod lease;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![lease::kind()]
}
