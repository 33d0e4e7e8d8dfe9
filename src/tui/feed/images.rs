//! Glance's images as an informer's source. Glance has no watch, so each one ends in a new list.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use indicatif::HumanBytes;

use crate::client::identity::Cloud;
use crate::client::image::Image;
use crate::client::kube::{Column, Row, RowMeta};
use crate::error::Result;
use crate::informer::{Event, Events, Page, Source};
use crate::tui::state::Item;

const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
/// The pause is this many times what the list took, so that a large cloud is not kept busy.
const IDLE_FACTOR: u32 = 10;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

type Cell = fn(&Image) -> String;

/// Each column's heading, whether it may be left out for room, and its text.
const COLUMNS: [(&str, bool, Cell); 8] = [
    ("Name", false, |image| image.label().to_owned()),
    ("Status", false, |image| image.status().to_owned()),
    ("Format", false, |image| image.text("disk_format").to_owned()),
    ("Size", false, |image| image.size().map(|size| HumanBytes(size).to_string()).unwrap_or_default()),
    ("Visibility", false, |image| image.text("visibility").to_owned()),
    ("Age", false, |_| String::new()),
    ("Stores", true, |image| image.text("stores").to_owned()),
    ("ID", true, |image| image.id().to_owned()),
];

pub(super) struct ImageSource {
    cloud: Arc<Cloud>,
    columns: Arc<[Column]>,
    pause: Duration,
}

impl ImageSource {
    pub(super) fn new(cloud: Arc<Cloud>) -> Self {
        let columns = COLUMNS.map(|(name, optional, _)| Column { priority: optional.into(), ..Column::new(name) });
        Self { cloud, columns: columns.into(), pause: SHORTEST_PAUSE }
    }

    fn item(&self, image: &Image) -> Arc<Item> {
        let cells = COLUMNS.map(|(.., cell)| cell(image));
        let meta = RowMeta {
            name: image.label().to_owned(),
            uid: image.id().to_owned(),
            resource_version: cells.join(" "),
            creation_timestamp: image.text("created_at").parse().ok(),
            ..RowMeta::default()
        };
        let row = Row { columns: self.columns.clone(), cells: cells.map(Into::into).into(), meta };
        Arc::new(Item::new(format!("{} {}", image.label(), image.id()), Arc::new(row)))
    }
}

impl Source for ImageSource {
    type Object = Item;

    async fn list(&mut self, _: Option<&str>) -> Result<Page<Item>> {
        let start = Instant::now();
        let images = self.cloud.images().list(&Vec::new(), None).await?;
        self.pause = (start.elapsed() * IDLE_FACTOR).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        Ok(Page {
            objects: images.iter().map(|image| self.item(image)).collect(),
            version: String::new(),
            cursor: None,
        })
    }

    async fn watch(&mut self, _: &str) -> Result<Events<Item>> {
        // The bookmark tells the informer that this is no failing watch to back off from.
        let events = [Ok(Event::Bookmark { version: String::new() }), Ok(Event::Expired)];
        tokio::time::sleep(self.pause).await;
        Ok(stream::iter(events).boxed())
    }
}
