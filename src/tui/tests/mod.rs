//! Keys and news go in, and the drawn screen comes out.

mod behaviour;
mod views;

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::config::Config;
use super::item::{Item, Shape};
use super::state::{Half, News, Screen, State, Topic, Whereabouts};
use super::{kinds, update, view};
use crate::client::kube::{Resource, RowMeta};

const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);
const POD_COLUMNS: &str = "Name,Ready,Status,Restarts,Age,IP?,Node?,Readiness Gates?";

/// Rows of a kind of the cluster if `kind` is capitalised, and else of one from the registry. Cells end at a `|`.
fn rows(kind: &str, headings: &str, rows: &[&str]) -> Vec<Arc<Item>> {
    let columns = Shape::columns(&headings.split(',').collect::<Vec<_>>());
    let shape = match kind {
        "Deployment" => Shape::of_resource(&Resource::builtin("apps/v1", kind, true), columns),
        "Pod" | "Event" => Shape::of_resource(&Resource::builtin("v1", kind, true), columns),
        _ => Arc::new(Shape { kind: kinds::exactly(kind), resource: None, columns }),
    };
    let row = |row: &&str| {
        let cells: Vec<_> = row.split('|').map(str::to_owned).collect();
        let meta = RowMeta {
            name: cells[0].clone(),
            namespace: if shape.resource.is_some() { "default" } else { "" }.to_owned(),
            labels: [("app".to_owned(), cells[0].split('-').next().unwrap().to_owned())].into(),
            ..RowMeta::default()
        };
        Arc::new(Item::new(&shape, meta, &cells, NOW))
    };
    rows.iter().map(row).collect()
}

fn pods(cells: &[&str]) -> Vec<Arc<Item>> {
    rows("Pod", POD_COLUMNS, cells)
}

struct Dashboard(State);

impl Dashboard {
    fn new() -> Self {
        let half = |name: &str| Some(Half { name: name.to_owned(), protection: None });
        let place = Whereabouts { cluster: half("prod"), cloud: half("west"), namespace: "default".to_owned() };
        let mut state = State::new(Config::parse("").unwrap(), place, (80, 14), NOW);
        state.settle();
        Self(state)
    }

    fn with_pods() -> Self {
        let mut dashboard = Self::new();
        dashboard.press("tab").hear(News::Resolved(Resource::pods()));
        let pods = pods(&[
            "db-0|0/1|CrashLoopBackOff|12 (40s ago)|3d4h|10.0.0.12|node-10|<none>",
            "web-1|1/1|Running|0|2m5s|10.0.0.9|node-9|<none>",
            "web-2|0/1|Pending|0|9s|<none>|<none>|<none>",
            "日本語\x1b[2J|1/1|Running|2 (5h ago)|11h|10.0.0.100|node-2|<none>",
        ]);
        dashboard.hear(News::Changed(pods.into_iter().map(|pod| (pod, false)).collect())).hear(News::Loaded);
        dashboard
    }

    fn sized(&mut self, width: u16, height: u16) -> &mut Self {
        self.0.size = (width, height);
        self
    }

    fn hear_of(&mut self, topic: &Topic, news: News) -> &mut Self {
        let serial = self.0.feeds.get(topic).unwrap().serial;
        update::on_news(&mut self.0, serial, news);
        self.wait(0)
    }

    /// News for the screen on top.
    fn hear(&mut self, news: News) -> &mut Self {
        self.hear_of(&self.0.screen().topic(&self.0.namespace).unwrap_or(Topic::Load), news)
    }

    fn load(&mut self, news: News) -> &mut Self {
        self.hear(news).hear(News::Loaded)
    }

    fn wait(&mut self, seconds: i64) -> &mut Self {
        let (now, size) = (self.0.now + SignedDuration::from_secs(seconds), self.0.size);
        update::on_tick(&mut self.0, now, size);
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| update::on_key(&mut self.0, key));
        self
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        update::on_paste(&mut self.0, text);
        self.press("enter")
    }

    fn screen(&mut self) -> String {
        let (width, height) = self.wait(0).0.size;
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| drop(view::draw(frame, &self.0))).unwrap();
        // The backend cannot print a screen with no columns.
        let shown = if width == 0 { String::new() } else { terminal.backend().to_string() };
        let rows = shown.lines().map(|row| row.split("\" Hidden by").next().unwrap().trim_matches('"').trim_end());
        rows.collect::<Vec<_>>().join("\n")
    }

    /// The names in the list, with a star before the selected one.
    fn names(&self) -> String {
        let Screen::List(list) = self.0.screen() else { panic!("no list is open") };
        let name = |(at, item): (usize, &Arc<Item>)| {
            format!("{}{}", if at == list.cursor.at { "*" } else { "" }, item.name().trim_end_matches("\x1b[2J"))
        };
        list.cursor.rows.iter().enumerate().map(name).collect::<Vec<_>>().join(" ")
    }
}
