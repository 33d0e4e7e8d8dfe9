//! Rules that hold whatever is drawn.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Dashboard, pods, rows};
use crate::tui::state::{Line, News};
use crate::tui::{keys, update};

#[test]
fn the_cursor_stays_on_its_object() {
    let mut dashboard = Dashboard::with_pods();
    let change = |row, is_gone| News::Changed(vec![(pods(&[row]).remove(0), is_gone)]);
    dashboard.press("j").hear(change("api-0|1/1|Running", false));
    assert_eq!(dashboard.names(), "api-0 db-0 *web-1 web-2 日本語");
    dashboard.press("S").hear(change("web-1|0/1|Error", false));
    assert_eq!(dashboard.names(), "db-0 *web-1 web-2 api-0 日本語");
    assert_eq!(dashboard.hear(change("web-1", true)).names(), "db-0 *web-2 api-0 日本語");
}

#[test]
fn filters_take_text_patterns_negations_and_labels() {
    for (filter, names) in [
        ("WEB !pend", "*web-1"),
        ("^(db|日)", "*db-0 日本語"),
        ("-[12]$", "*web-1 web-2 日本語"),
        ("(40s", "*db-0"),
        ("-l app in (db,web)", "*db-0 web-1 web-2"),
        ("running -l app=web", "*web-1"),
        ("-l app in (", ""),
    ] {
        let mut dashboard = Dashboard::with_pods();
        assert_eq!(dashboard.press("/").enter(filter).names(), names, "{filter}");
        assert_eq!(dashboard.press("esc").names().split(' ').count(), 4);
    }
    assert_eq!(Dashboard::with_pods().press("ctrl-z").names(), "*db-0 web-2");
}

#[test]
fn a_column_sorts_as_what_it_holds() {
    for ascending in [
        &["<none>", "9s", "119s", "2m5s", "3h1m", "47h", "2d1h", "400d", "2y1d"][..],
        &["5m", "250m", "1", "1500m", "2", "10"],
        &["900Ki", "1M", "1Mi", "512Mi", "1Gi"],
        &["", "512 B", "1 KiB", "900 MiB", "1.5 GiB"],
        &["0", "2 (5h ago)", "12 (40s ago)"],
        &["Node-2", "node-9", "node-10"],
        &["10.0.0.9", "10.0.0.12", "10.0.0.100"],
    ] {
        let cells: Vec<_> = ascending.iter().enumerate().rev().map(|(at, cell)| format!("{at}|{cell}")).collect();
        let rows = rows("Pod", "Name,Value", &cells.iter().map(String::as_str).collect::<Vec<_>>());
        let mut dashboard = Dashboard::new();
        let mut places: Vec<_> = (0..ascending.len()).map(|at| at.to_string()).collect();
        assert_eq!(
            dashboard.press("tab").load(News::Rows(rows)).press("> >").names(),
            format!("*{}", places.join(" "))
        );
        places.reverse();
        assert_eq!(dashboard.press("I").names(), format!("*{}", places.join(" ")), "{ascending:?}");
    }
}

#[test]
fn only_marked_rows_that_are_shown_are_acted_on_and_no_mark_outlives_a_switch() {
    let mut dashboard = Dashboard::with_pods();
    dashboard.press("space space space /").enter("web").press("ctrl-d y");
    assert_eq!(dashboard.0.jobs[0].work.subjects.iter().map(|it| it.name()).collect::<Vec<_>>(), ["web-1", "web-2"]);
    assert!(dashboard.press("esc").screen().contains("1 marked"));
    let place = dashboard.0.place.clone();
    update::on_switched(&mut dashboard.0, place);
    assert!(dashboard.wait(0).0.subject().is_none());
    assert!(!dashboard.load(News::Rows(pods(&["db-0"]))).screen().contains("marked"));
}

#[test]
fn a_log_is_bounded_and_holds_still_once_scrolled() {
    let lines = |range: std::ops::Range<u32>, length| {
        News::Logged(
            range.map(|line| Line::logged(&format!("line {line} {}", "x".repeat(length)), None, None)).collect(),
        )
    };
    let mut dashboard = Dashboard::with_pods();
    let before = dashboard.press("l").load(lines(0..10_000, 1)).press("pgup").screen();
    let after = dashboard.hear(lines(10_000..12_000, 1)).screen();
    assert!(before.lines().skip(3).eq(after.lines().skip(3)) && after.contains("/10000"), "{after}");
    assert!(dashboard.press("G").screen().contains("line 11999"));
    assert!(dashboard.hear(lines(0..600, 20_000)).press("g").screen().contains("1/511"));
}

#[test]
fn the_manual_names_every_binding() {
    let manual = include_str!("../../../docs/dashboard.md");
    let named: Vec<_> =
        manual.split('(').skip(1).flat_map(|rest| rest.split(')').next().unwrap().split(", ")).collect();
    keys::defaults().iter().for_each(|binding| assert!(named.contains(&&*binding.name), "{}", binding.name));
    let example = manual.split("```yaml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(crate::tui::config::Config::parse(example).unwrap().commands.len(), 1);
}

fn every_key() -> Vec<String> {
    keys::defaults().into_iter().map(|binding| binding.keys[0].clone()).chain(["語".to_owned()]).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_keys_at_any_size_panic_or_let_an_escape_through(
        size in (0..90u16, 0..26u16),
        pressed in prop::collection::vec(
            prop::sample::select(every_key()),
            1..25,
        ),
    ) {
        const ODD: &str = "名前: d\x1b\n\n- é: ❤\u{fe0f}";
        let mut dashboard = Dashboard::with_pods();
        dashboard.sized(size.0, size.1);
        for key in pressed {
            dashboard.press(&key).hear(News::Caption(ODD.to_owned())).load(News::Text(ODD.to_owned()));
            prop_assert!(!dashboard.screen().contains('\x1b'));
            if dashboard.0.subject().is_none() {
                dashboard.load(News::Rows(pods(&[&format!("{ODD}|0/1|{ODD}"), "b"])));
            }
        }
    }
}
