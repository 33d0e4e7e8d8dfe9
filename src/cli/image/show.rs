use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::cli::Invocation;
use crate::client::image::Image;
use crate::error::Result;
use crate::output::noun::{Cell, ShowOutput};

/// What is shown. Whatever else an image has goes into `properties`.
pub(super) const FIELDS: [&str; 19] = [
    "checksum",
    "container_format",
    "created_at",
    "disk_format",
    "file",
    "id",
    "min_disk",
    "min_ram",
    "name",
    "owner",
    "properties",
    "protected",
    "schema",
    "size",
    "status",
    "tags",
    "updated_at",
    "virtual_size",
    "visibility",
];
/// Properties that the openstack client shows as numbers and as booleans, though Glance keeps them as text.
const NUMBERS: [&str; 7] = [
    "hw_cpu_cores",
    "hw_cpu_sockets",
    "hw_cpu_threads",
    "hw_serial_port_count",
    "hw_video_ram",
    "instance_type_rxtx_factor",
    "os_shutdown_timeout",
];
const BOOLEANS: [&str; 3] = ["hw_boot_menu", "hw_vif_multiqueue_enabled", "os_require_quiesce"];

/// Show an image
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn image show base\n  cairn image show base -f value -c status")]
pub(crate) struct Show {
    /// The image's name or ID
    image: String,

    /// Show the size with a unit
    #[arg(long)]
    human_readable: bool,

    #[command(flatten)]
    output: ShowOutput,
}

impl Show {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let mut image = cx.session.cloud()?.images().find(&self.image).await?;
        if let Some(size) = image.size().filter(|_| self.human_readable) {
            image.0["size"] = with_unit(size).into();
        }
        self.output.print(cx.console, fields(image))
    }
}

pub(super) fn fields(image: Image) -> Vec<(String, Cell)> {
    let (mut shown, mut properties) = (BTreeMap::new(), Map::new());
    shown.insert("tags".to_owned(), Cell::list(image.0["tags"].clone()));
    for (name, value) in image.0.as_object().into_iter().flatten().filter(|field| !field.1.is_null()) {
        match name.as_str() {
            "tags" | "self" => {}
            field if field != "properties" && FIELDS.contains(&field) => {
                drop(shown.insert(name.clone(), value.clone().into()))
            }
            _ => drop(properties.insert(name.clone(), typed(name, value).unwrap_or_else(|| value.clone()))),
        }
    }
    shown.insert("properties".to_owned(), Cell::dict(properties.into()));
    shown.into_iter().collect()
}

fn typed(name: &str, value: &Value) -> Option<Value> {
    match value.as_str()?.to_lowercase().as_str() {
        text if NUMBERS.contains(&name) => text.parse().ok().map(Value::Number),
        "true" | "yes" | "on" | "1" if BOOLEANS.contains(&name) => Some(true.into()),
        "false" | "no" | "off" | "0" if BOOLEANS.contains(&name) => Some(false.into()),
        _ => None,
    }
}

/// In powers of 1,000, as the openstack client has it: `196.8K`.
fn with_unit(size: u64) -> String {
    let power = size.max(1).ilog10() / 3;
    let number = format!("{:.1}", size as f64 / 1000u64.pow(power) as f64);
    format!("{}{}", number.trim_end_matches(".0"), ["", "K", "M", "G", "T", "P", "E"][power as usize])
}
