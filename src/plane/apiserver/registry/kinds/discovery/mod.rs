mod endpoint_slice;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![endpoint_slice::kind()]
}
