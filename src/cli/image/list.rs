use std::cmp::Ordering;

use serde_json::Value;

use super::flags::{Owner, Visibility};
use crate::cli::Invocation;
use crate::client::image::{Filters, Image, named};
use crate::error::{Error, Result};
use crate::model::text::key_value;
use crate::output::noun::{Cell, ListOutput};

/// Each column's heading and its field.
const SHORT: [(&str, &str); 3] = [("ID", "id"), ("Name", "name"), ("Status", "status")];
const LONG: [(&str, &str); 13] = [
    ("ID", "id"),
    ("Name", "name"),
    ("Disk Format", "disk_format"),
    ("Container Format", "container_format"),
    ("Size", "size"),
    ("Checksum", "checksum"),
    ("Status", "status"),
    ("Visibility", "visibility"),
    ("Protected", "protected"),
    ("Project", "owner"),
    ("Hash Algorithm", "os_hash_algo"),
    ("Hash Value", "os_hash_value"),
    ("Tags", "tags"),
];

/// List images
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cairn image list --long\n  cairn image list --tag golden --sort created_at:desc -f json"
)]
pub(crate) struct List {
    #[command(flatten)]
    visibility: Visibility,

    /// Every visibility, with other projects' community images
    #[arg(long, conflicts_with = "visibility")]
    all: bool,

    /// Only images with this property; can be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_value)]
    property: Vec<(String, String)>,

    /// Only images with this name
    #[arg(long)]
    name: Option<String>,

    /// Only images with this status
    #[arg(long)]
    status: Option<String>,

    /// Which of the images shared with your project to list [default: accepted]
    #[arg(long, value_name = "STATUS", value_parser = ["accepted", "pending", "rejected", "all"], ignore_case = true)]
    member_status: Option<String>,

    #[command(flatten)]
    owner: Owner,

    /// Only images with this tag; can be repeated
    #[arg(long)]
    tag: Vec<String>,

    /// The hidden images instead of the others
    #[arg(long)]
    hidden: bool,

    /// Show more columns
    #[arg(long)]
    long: bool,

    /// Sort by these fields, separated by commas
    #[arg(long, value_name = "KEY[:asc|:desc]", default_value = "name:asc")]
    sort: String,

    /// Fetch only this many, the newest first
    #[arg(long, visible_alias = "max-items", value_name = "COUNT")]
    limit: Option<usize>,

    /// Only images older than this one, by name or ID
    #[arg(long, value_name = "IMAGE")]
    marker: Option<String>,

    /// Accepted for scripts written for the openstack client; it has no effect
    #[arg(long = "page-size", hide = true)]
    _page_size: Option<u64>,

    #[command(flatten)]
    output: ListOutput,
}

impl List {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let cloud = cx.session.cloud()?;
        let marker = match &self.marker {
            Some(marker) => Some(cloud.images().find(marker).await?.id().to_owned()),
            None => None,
        };
        let single = [
            ("visibility", self.visibility.chosen().or(self.all.then_some("all")).map(str::to_owned)),
            ("status", self.status),
            ("member_status", self.member_status.map(|status| status.to_lowercase())),
            ("owner", self.owner.id(&cloud).await?),
            ("os_hidden", self.hidden.then(|| "true".to_owned())),
            ("marker", marker),
        ];
        let mut filters: Filters = single.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        filters.extend(self.name.as_deref().map(named).into_iter().chain(self.tag.into_iter().map(|tag| ("tag", tag))));

        let mut images = cloud.images().list(&filters, self.limit.filter(|limit| *limit > 0)).await?;
        images.retain(|image| self.property.iter().all(|(key, value)| text(&image.0[key]).as_ref() == Some(value)));
        sort(&mut images, &self.sort)?;

        let columns: &[_] = if self.long { &LONG } else { &SHORT };
        let cell = |image: &Image, field| match image.0[field].clone() {
            tags if field == "tags" => Cell::list(tags),
            value => value.into(),
        };
        let rows = images.iter().map(|image| columns.iter().map(|column| cell(image, column.1)).collect());
        self.output.print(cx.console, &columns.iter().map(|column| column.0).collect::<Vec<_>>(), rows.collect())
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| (!value.is_null()).then(|| value.to_string()))
}

fn sort(images: &mut [Image], keys: &str) -> Result<()> {
    for key in keys.trim().rsplit(',').filter(|key| !key.is_empty()) {
        let (key, direction) = key.split_once(':').unwrap_or((key, "asc"));
        let field = LONG.iter().find(|column| column.0.eq_ignore_ascii_case(key)).map_or(key, |column| column.1);
        let is_known = LONG.iter().any(|column| column.1 == field)
            || images.is_empty()
            || images.iter().any(|image| image.0.get(field).is_some());
        if !is_known || !["asc", "desc"].contains(&direction) {
            return Err(Error::invalid(format!("cannot sort by {key}:{direction}"))
                .hint("name a field such as name, size or created_at, then :asc or :desc"));
        }
        images.sort_by(|a, b| {
            let order = compare(&a.0[field], &b.0[field]);
            if direction == "asc" { order } else { order.reverse() }
        });
    }
    Ok(())
}

/// Numbers by size. A missing text sorts where the openstack client puts it.
fn compare(a: &Value, b: &Value) -> Ordering {
    let shown = |value| text(value).unwrap_or_else(|| "None".to_owned());
    a.as_u64().cmp(&b.as_u64()).then_with(|| shown(a).cmp(&shown(b)))
}
