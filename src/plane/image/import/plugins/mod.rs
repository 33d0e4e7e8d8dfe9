//! The steps between fetching an import and judging it.
//!
//! To add one: implement [`Plugin`] in a file here, give it a flag in `ImageOptions`, and list it in [`chosen`].
//! Whatever a plugin makes is judged afterwards like any upload.

mod convert;
mod decompress;
mod inject;

use std::collections::BTreeMap;
use std::path::PathBuf;

use futures_util::future::BoxFuture;

pub(crate) use convert::CONVERTIBLE;

use crate::error::Result;
use crate::model::disk::size::human;
use crate::plane::image::fault::Outcome;
use crate::plane::image::intake::Formats;
use crate::plane::image::{ImageOptions, chunks};

/// The image as it would be if the import ended now.
pub(super) struct Draft {
    pub(super) file: PathBuf,
    /// Where a plugin may write. It is removed when the import ends.
    pub(super) scratch: PathBuf,
    /// The largest file that a plugin may make: a larger one would be refused, after filling the disk.
    pub(super) room: u64,
    pub(super) formats: Formats,
    /// Set on the image when it turns active.
    pub(super) properties: BTreeMap<String, String>,
    pub(super) by_admin: bool,
}

impl Draft {
    async fn replace_file(&mut self, file: PathBuf) -> Outcome<()> {
        chunks::remove(&std::mem::replace(&mut self.file, file)).await
    }
}

fn room_left(room: u64) -> String {
    format!("the {} that the size cap and the project's cap leave", human(room))
}

pub(super) trait Plugin: Send + Sync {
    /// A fault fails the import, with its message as the task's.
    fn run<'a>(&'a self, draft: &'a mut Draft) -> BoxFuture<'a, Outcome<()>>;
}

/// In running order.
pub(super) async fn chosen(options: &ImageOptions) -> Result<Vec<Box<dyn Plugin>>> {
    let (mut plugins, caps) = (Vec::<Box<dyn Plugin>>::new(), options.caps());
    if options.import_decompress {
        plugins.push(Box::new(decompress::Decompress { cap: caps.decompressed }));
    }
    if let Some(format) = &options.import_convert {
        plugins.push(Box::new(convert::Convert::new(format, caps).await?));
    }
    if !options.import_inject.is_empty() {
        plugins.push(Box::new(inject::Inject(options.import_inject.clone())));
    }
    Ok(plugins)
}
