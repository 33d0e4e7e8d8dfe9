use crate::scheduler::{Plugin, PodInfo};

#[derive(Default)]
pub(super) struct PrioritySort;

impl Plugin for PrioritySort {
    fn queue_sort(&self, pod: &PodInfo) -> i64 {
        pod.priority().into()
    }
}
