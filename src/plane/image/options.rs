//! The image service's flags of `local up` and `local serve`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::catalogue::edit;
use super::import::CONVERTIBLE;
use crate::model::disk::size;
use crate::model::text::key_value;

const GIB: u64 = 1 << 30;
const TIB: u64 = 1 << 40;

#[derive(Clone, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Image service")]
#[serde(default)]
pub(crate) struct ImageOptions {
    /// A YAML file that declares more image stores: file, s3 or http
    #[arg(long, value_name = "FILE", value_parser = |path: &str| std::path::absolute(path))]
    pub(super) config: Option<PathBuf>,

    /// Unpack imports that are gzip, zip, xz or zstd
    #[arg(long)]
    pub(super) import_decompress: bool,

    /// Convert imports to this disk format with qemu-img
    #[arg(long, value_name = "FORMAT", value_parser = CONVERTIBLE)]
    pub(super) import_convert: Option<String>,

    /// Set a property on what anyone but an admin imports; can be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = property)]
    pub(super) import_inject: Vec<(String, String)>,

    /// Let images be fetched from this host even if its address is not public; can be repeated
    #[arg(long, value_name = "HOST", value_parser = host)]
    pub(super) import_allow_host: Vec<String>,

    /// The most that an import may unpack to [default: 64GiB]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    import_decompressed_cap: Option<u64>,

    /// The largest image [default: 1TiB]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    image_size_cap: Option<u64>,

    /// The largest disk that an image may describe [default: 4TiB]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    image_virtual_size_cap: Option<u64>,

    /// The most that one project's images may add up to [default: 4TiB]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    image_project_cap: Option<u64>,

    /// The size of the image cache; 0 turns it off [default: 10GiB]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    image_cache_size: Option<u64>,
}

/// In bytes.
#[derive(Clone, Copy)]
pub(super) struct Caps {
    pub(super) size: u64,
    pub(super) virtual_size: u64,
    pub(super) decompressed: u64,
    pub(super) project: u64,
    pub(super) cache: u64,
}

impl ImageOptions {
    pub(super) fn caps(&self) -> Caps {
        Caps {
            size: self.image_size_cap.unwrap_or(TIB),
            virtual_size: self.image_virtual_size_cap.unwrap_or(4 * TIB),
            decompressed: self.import_decompressed_cap.unwrap_or(64 * GIB),
            project: self.image_project_cap.unwrap_or(4 * TIB),
            cache: self.image_cache_size.unwrap_or(10 * GIB),
        }
    }
}

fn property(text: &str) -> Result<(String, String), String> {
    let (key, value) = key_value(text)?;
    edit::check_property_name(&key).map_err(|fault| fault.message)?;
    Ok((key, value))
}

/// The host as a parsed URL spells it.
fn host(text: &str) -> Result<String, &'static str> {
    let parsed = url::Host::parse(text).or_else(|_| url::Host::parse(&format!("[{text}]")));
    parsed.map(|host| host.to_string()).map_err(|_| "expected a host name or an address, with no scheme or port")
}
