mod attachment;
mod attributes_class;
mod csi_capacity;
mod csi_driver;
mod csi_node;
pub(crate) mod storage_class;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![
        attachment::kind(),
        attributes_class::kind(),
        csi_capacity::kind(),
        csi_driver::kind(),
        csi_node::kind(),
        storage_class::kind(),
    ]
}
