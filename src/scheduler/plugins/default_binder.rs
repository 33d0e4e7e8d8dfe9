use crate::scheduler::{Binding, Plugin, Task};

#[derive(Default)]
pub(super) struct DefaultBinder;

impl Plugin for DefaultBinder {
    fn bind<'a>(&'a self, binding: &'a Binding) -> Option<Task<'a>> {
        Some(binding.assign())
    }
}
