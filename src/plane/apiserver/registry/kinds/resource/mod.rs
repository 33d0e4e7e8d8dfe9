mod claim;
mod claim_template;
mod device_class;
mod slice;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![claim::kind(), claim_template::kind(), device_class::kind(), slice::kind()]
}
