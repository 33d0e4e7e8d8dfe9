//! A store that is a folder.

use std::ops::Range;
use std::path::PathBuf;

use futures_util::future::BoxFuture;
use serde_json::{Value, json};

use super::{Backend, check_length};
use crate::plane::image::chunks::{self, Chunks};
use crate::plane::image::fault::Outcome;
use crate::sys::files::Keep;

pub(super) struct Folder {
    pub(super) path: PathBuf,
    pub(super) keep: Keep,
}

impl Backend for Folder {
    fn kind(&self) -> &'static str {
        "file"
    }

    fn properties(&self) -> Value {
        json!({"data_dir": self.path.to_string_lossy()})
    }

    fn url(&self, key: &str) -> String {
        url::Url::from_file_path(self.path.join(key)).map(String::from).unwrap_or_default()
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.path.join(key))
    }

    fn is_remote(&self) -> bool {
        false
    }

    fn write<'a>(&'a self, key: &'a str, _: Option<String>, chunks: Chunks<'a>) -> BoxFuture<'a, Outcome<()>> {
        Box::pin(async move { chunks::write_file(&self.path.join(key), chunks, self.keep).await.map(drop) })
    }

    fn read<'a>(&'a self, key: &'a str, size: u64, range: Range<u64>) -> BoxFuture<'a, Outcome<Chunks<'static>>> {
        Box::pin(async move {
            let (file, length) = chunks::open(&self.path.join(key)).await?;
            check_length(length, size).map(|()| chunks::read_range(file, range))
        })
    }

    fn remove<'a>(&'a self, key: &'a str, _: Option<String>) -> BoxFuture<'a, Outcome<()>> {
        Box::pin(async move { chunks::remove(&self.path.join(key)).await })
    }
}
