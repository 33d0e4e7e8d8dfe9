//! The port-forwards that are open. Each is a job, and a row of their list.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Job, Source, State};
use crate::client::kube::RowMeta;
use crate::tui::item::{Item, Shape};
use crate::tui::kinds;

const HEADINGS: [&str; 8] = ["Name", "Status", "Ports", "Connections", "Age", "Pod", "Context?", "Last Failure?"];

#[derive(Clone)]
pub(crate) struct Forwarding {
    pub(crate) context: String,
    /// As in `localhost:8080 → 80`.
    pub(crate) ports: String,
    /// `None` while connections wait for the next.
    pub(crate) pod: Option<String>,
    pub(crate) connections: u64,
    pub(crate) last_failure: String,
    pub(crate) since: Timestamp,
}

impl State {
    pub(crate) fn forwards(&self) -> impl Iterator<Item = (&Job, &Forwarding)> {
        self.jobs.iter().filter_map(|job| Some((job, job.forwarding.as_ref()?)))
    }

    /// A row's id is its job's serial.
    pub(super) fn list_forwards(&mut self) {
        let topic = Source::Kind(kinds::FORWARDS.to_owned()).topic(&None);
        let Some(at) = self.feeds.all.iter().position(|feed| feed.topic == topic) else { return };
        let (kind, columns) = (kinds::exactly(kinds::FORWARDS), Shape::columns(&HEADINGS));
        let shape = Arc::new(Shape { kind, resource: None, columns });
        let row = |(job, forwarding): (&Job, &Forwarding)| {
            let Forwarding { context, ports, pod, connections, last_failure, since } = forwarding.clone();
            let target = job.work.subjects.first()?;
            let meta = RowMeta {
                name: target.label(),
                namespace: target.namespace().to_owned(),
                uid: job.serial.to_string(),
                creation_timestamp: Some(since),
                ..RowMeta::default()
            };
            let status = if pod.is_some() { "Active" } else { "Waiting" }.to_owned();
            let (connections, age, pod) = (connections.to_string(), String::new(), pod.unwrap_or_default());
            let cells = [target.label(), status, ports, connections, age, pod, context, last_failure];
            Some(Arc::new(Item::new(&shape, meta, &cells, self.now)))
        };
        let rows = self.forwards().filter_map(row).collect();
        let feed = &mut self.feeds.all[at];
        feed.rows.replace(rows);
        (feed.loaded, feed.revision) = (true, feed.revision + 1);
    }
}
