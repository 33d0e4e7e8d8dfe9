//! `--import-inject`: properties for what anyone but an admin imports.

use futures_util::future::BoxFuture;

use super::{Draft, Plugin};
use crate::plane::image::fault::Outcome;

pub(super) struct Inject(pub(super) Vec<(String, String)>);

impl Plugin for Inject {
    fn run<'a>(&'a self, draft: &'a mut Draft) -> BoxFuture<'a, Outcome<()>> {
        if !draft.by_admin {
            draft.properties.extend(self.0.iter().cloned());
        }
        Box::pin(async { Ok(()) })
    }
}
