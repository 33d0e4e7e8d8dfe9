//! Keys and data go in, and the drawn screen is compared.

use std::sync::Arc;

use insta::assert_snapshot;
use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::state::{Item, Screen, State, Whereabouts};
use super::update::{self, News};
use super::{keys, view};
use crate::client::kube::{Column, Resource, Row, RowMeta};
use crate::error::{Error, Reason};

const NOW: Timestamp = Timestamp::constant(1_800_000_000, 0);

fn pod(name: &str, status: &str) -> Arc<Item> {
    let wide = |name| Column { priority: 1, ..Column::new(name) };
    let columns =
        [Column::new("Name"), Column::new("Status"), Column::new("Age"), wide("Node"), wide("Readiness Gates")];
    let meta = RowMeta {
        name: name.to_owned(),
        namespace: "default".to_owned(),
        creation_timestamp: Some(NOW - SignedDuration::from_secs(125)),
        labels: [("app".to_owned(), name.split('-').next().unwrap().to_owned())].into(),
        ..RowMeta::default()
    };
    let cells = [name, status, "0s", "node-1", "<none>"].map(Into::into).into();
    Arc::new(Item::new(name.to_owned(), Arc::new(Row { columns: columns.into(), cells, meta })))
}

struct Dashboard(State);

impl Dashboard {
    fn with_pods() -> Self {
        let whereabouts =
            Whereabouts { cluster: Some("prod".to_owned()), cloud: None, namespace: "default".to_owned() };
        let mut dashboard = Self(State::new(whereabouts, false, (80, 12), NOW));
        dashboard.hear(News::Resolved(Resource::pods()));
        let pods = [
            pod("db-0", "CrashLoopBackOff"),
            pod("web-1", "Running"),
            pod("web-2", "Pending"),
            pod("日本語\x1b[2J", "Running"),
        ];
        dashboard.hear(News::Changed(pods.map(|pod| (pod, false)).into()));
        dashboard.hear(News::Loaded);
        dashboard
    }

    /// News for the screen on top.
    fn hear(&mut self, news: News) {
        let id = self.0.stack.len() as u64 * 10 + self.0.tab as u64;
        self.0.screen_mut().feed_mut().id = Some(id);
        update::on_news(&mut self.0, id, news);
    }

    fn read(&mut self, text: &str) {
        self.hear(News::Lines(text.lines().map(str::to_owned).collect()));
        self.hear(News::Loaded);
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| update::on_key(&mut self.0, if key == "space" { " " } else { key }));
        self
    }

    fn screen(&mut self) -> String {
        update::settle(&mut self.0);
        let mut terminal = Terminal::new(TestBackend::new(self.0.size.0, self.0.size.1)).unwrap();
        terminal.draw(|frame| view::draw(frame, &self.0)).unwrap();
        // The backend cannot print a screen with no columns.
        let shown = if self.0.size.0 == 0 { String::new() } else { terminal.backend().to_string() };
        let rows = shown.lines().map(|row| row.split("\" Hidden by").next().unwrap().trim_matches('"').trim_end());
        rows.collect::<Vec<_>>().join("\n")
    }

    fn list(&mut self) -> (Vec<&str>, &str) {
        update::settle(&mut self.0);
        let Screen::List(list) = self.0.screen() else { panic!("no list is open") };
        (
            list.shown.iter().map(|item| &*item.row.meta.name).collect(),
            list.selected().map_or("", |item| &item.row.meta.name),
        )
    }
}

#[test]
fn list() {
    assert_snapshot!(Dashboard::with_pods().screen());
}

#[test]
fn narrow_list_being_filtered() {
    let mut dashboard = Dashboard::with_pods();
    dashboard.0.size = (32, 8);
    assert_snapshot!(dashboard.press("/ ! w e b").screen());
}

#[test]
fn lost_connection() {
    let mut dashboard = Dashboard::with_pods();
    let lost = || News::Failed { error: Error::new(Reason::Unreachable, "cannot reach the server"), retrying: true };
    dashboard.hear(lost());
    dashboard.0.now += SignedDuration::from_secs(40);
    dashboard.hear(lost());
    assert_snapshot!(dashboard.screen());
    dashboard.hear(News::Loaded);
    assert!(!dashboard.screen().contains("Not updated"));
}

#[test]
fn missing_half() {
    let mut dashboard = Dashboard::with_pods();
    let error = Error::config("no cloud is configured").hint("set OS_CLOUD");
    dashboard.press("shift-tab").hear(News::Failed { error, retrying: false });
    assert_snapshot!(dashboard.screen());
}

#[test]
fn searched_yaml() {
    let mut dashboard = Dashboard::with_pods();
    dashboard.press("j y").read(&(0..30).map(|line| format!("key{line}: value\n")).collect::<String>());
    assert_snapshot!(dashboard.press("/ K E Y 1 enter n").screen());
}

#[test]
fn followed_log() {
    let mut dashboard = Dashboard::with_pods();
    dashboard.press("enter").read(&"old\n".repeat(20));
    dashboard.read(&format!("\x1b[31mred\x1b[0m\ttabbed \x1b]0;title\x07\n{}\nlast", "long ".repeat(20)));
    assert_snapshot!(dashboard.screen());
}

#[test]
fn help() {
    let mut dashboard = Dashboard::with_pods();
    dashboard.0.size = (80, 24);
    let screen = dashboard.press("?").screen();
    assert!(keys::BINDINGS.iter().all(|binding| screen.contains(binding.help)), "{screen}");
    assert_snapshot!(screen);
}

#[test]
fn the_cursor_stays_on_its_object() {
    let mut dashboard = Dashboard::with_pods();
    dashboard.press("j").hear(News::Changed(vec![(pod("api-0", "Running"), false)]));
    assert_eq!(dashboard.list().1, "web-1");
    dashboard.hear(News::Changed(vec![(pod("web-1", "Running"), true)]));
    assert_eq!(dashboard.list().1, "web-2");
}

#[test]
fn filters_take_words_negations_and_labels() {
    let mut dashboard = Dashboard::with_pods();
    assert_eq!(dashboard.press("/ W e b space ! p e n d enter").list().0, ["web-1"]);
    assert_eq!(dashboard.press("/ ctrl-u - l space a p p = d b enter").list().0, ["db-0"]);
    assert_eq!(dashboard.press("esc").list().0.len(), 4);
}

#[test]
fn a_log_is_bounded_and_holds_still_once_scrolled() {
    let mut dashboard = Dashboard::with_pods();
    let numbered = |range: std::ops::Range<u32>| range.map(|line| format!("line {line}\n")).collect::<String>();
    dashboard.press("l").read(&numbered(0..10_000));
    dashboard.press("pgup").read(&numbered(10_000..12_000));
    assert!(dashboard.screen().contains("line 9990 ") && dashboard.screen().contains("/10000"));
    assert!(dashboard.press("G").screen().contains("line 11999"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_keys_at_any_size_panic_or_let_an_escape_through(
        size in (0..60u16, 0..14u16),
        pressed in prop::collection::vec(prop::sample::select(Vec::from_iter(keys::BINDINGS.iter().map(|binding| binding.keys[0]))), 1..20),
    ) {
        let mut dashboard = Dashboard::with_pods();
        dashboard.0.size = size;
        for key in pressed {
            dashboard.press(key).read("名前: d\x1b\n\n- é:");
            prop_assert!(!dashboard.screen().contains('\x1b'));
        }
    }
}
