//! The overview's gauges and sparklines.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, columns, take, take_right, take_top};
use crate::model::disk::size;
use crate::tui::state::Load;
use crate::tui::theme::{PLAIN, QUIET, Theme};

const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const NAMES: [&str; 2] = ["cpu", "mem"];

fn mood(theme: Theme, share: f64) -> Style {
    match share {
        0.9.. => theme.bad,
        0.7.. => theme.busy,
        _ => theme.good,
    }
}

fn meter(canvas: &mut Canvas, mut line: Rect, name: &str, share: f64) {
    canvas.write(&mut line, &format!("{name} "), QUIET);
    canvas.write_right(&mut line, &format!("{:4.0}%", share * 100.0), PLAIN);
    canvas.gauge(line, share, mood(canvas.theme, share));
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, load: &Load) {
    let cores = |millis: i64| (millis as f64 / 100.0).round() / 10.0;
    let bytes = |bytes: i64| size::human(bytes.try_into().unwrap_or(0));
    let (used, all) = (load.total.used, load.total.allocatable);
    let amounts =
        [format!("{} of {} cores", cores(used[0]), cores(all[0])), format!("{} of {}", bytes(used[1]), bytes(all[1]))];
    let amounts_width = amounts.iter().map(|amount| columns(amount) + 1).max().unwrap_or(0);
    // The sparklines grow into the rows that the nodes leave.
    let node_rows = (area.height / 2).min(load.nodes.len() as u16);
    let spark_rows = (area.height.saturating_sub(node_rows + 3) / 2).clamp(1, 4);
    for at in [0, 1] {
        meter(canvas, take_top(&mut area, 1), NAMES[at], load.total.shares()[at]);
        let mut below = take_top(&mut area, spark_rows);
        take(&mut below, 4);
        canvas.write_right(&mut take_right(&mut below, amounts_width), &amounts[at], QUIET);
        sparkline(canvas, below, &load.history.iter().map(|sample| sample[at]).collect::<Vec<_>>());
    }
    take_top(&mut area, (spark_rows > 1).into());

    let longest = load.nodes.iter().take(area.height.into()).map(|node| columns(&node.name)).max().unwrap_or(0);
    let name_width = longest.min(area.width / 3);
    for (mut line, node) in area.rows().zip(&load.nodes) {
        canvas.put(take(&mut line, name_width), &node.name, PLAIN);
        if !node.ready {
            canvas.put(line, "  NotReady", canvas.theme.bad);
            continue;
        }
        let (half, is_wide) = (line.width / 2, line.width >= 40);
        for (name, share) in NAMES.into_iter().zip(node.shares()) {
            let mut place = take(&mut line, half);
            take(&mut place, 1 + u16::from(is_wide));
            meter(canvas, place, name, share);
        }
    }
}

/// The latest samples, the oldest at the left, on a scale from nothing to full.
fn sparkline(canvas: &mut Canvas, area: Rect, shares: &[f64]) {
    let shown = &shares[shares.len().saturating_sub(area.width.into())..];
    for (below, line) in area.rows().rev().enumerate() {
        let bar = |share: &f64| {
            let eighths = ((share * f64::from(area.height) * 8.0).ceil() as usize).max(1).saturating_sub(below * 8);
            eighths.min(8).checked_sub(1).map_or(' ', |level| LEVELS[level])
        };
        canvas.put(line, &shown.iter().map(bar).collect::<String>(), canvas.theme.accent);
    }
}
