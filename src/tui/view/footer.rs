//! The bottom lines: the jobs under way, and what is being typed, a notice, or the most useful keys.

use std::cmp::Reverse;

use ratatui::layout::{Margin, Rect};

use super::canvas::{Canvas, columns, take, take_right, take_top};
use crate::model::disk::size;
use crate::tui::item::Health;
use crate::tui::keys::Action;
use crate::tui::state::{Hit, Notice, Overlay, Screen, State, wrapped};
use crate::tui::theme::{PLAIN, QUIET};

const MOST_NOTICE_ROWS: usize = 5;
const GAUGE_WIDTH: u16 = 20;

pub(super) fn draw(canvas: &mut Canvas, whole: Rect, state: &State) {
    let mut line = whole.inner(Margin::new(1, 0));
    match (&state.overlay, &state.notice) {
        (Some(Overlay::Command(input)), _) => {
            canvas.write(&mut line, ":", canvas.theme.key());
            canvas.input(&mut line, input);
            let gap = 24u16.saturating_sub(line.x).max(2);
            take(&mut line, gap);
            canvas.candidates(line, input);
        }
        (Some(Overlay::Query(input)), _) => {
            canvas.write(&mut line, "/", canvas.theme.key());
            canvas.input(&mut line, input);
            if input.text.is_empty() {
                let is_list = matches!(state.screen(), Screen::List(_));
                canvas.put(line, if is_list { " text or regex, !not, -l app=web" } else { " text or regex" }, QUIET);
            }
        }
        (Some(Overlay::Help { .. }), _) => canvas.put(line, "Arrows scroll. Any other key closes this.", QUIET),
        (Some(Overlay::Dialog(_)), _) => {}
        (None, Some(notice)) => announce(canvas, whole, notice),
        (None, None) => hints(canvas, whole, state),
    }
}

/// A long notice grows upwards.
fn announce(canvas: &mut Canvas, line: Rect, notice: &Notice) {
    let sign = match notice.mood {
        Health::Bad => "✗",
        Health::Good => "✓",
        _ => "!",
    };
    let text = format!("{sign} {}", notice.text);
    let rows = wrapped(&text, line.width.saturating_sub(2).into()).len().min(MOST_NOTICE_ROWS) as u16;
    let area = Rect { y: line.bottom().saturating_sub(rows), height: rows, ..line }.intersection(canvas.buffer.area);
    canvas.clear(area, PLAIN);
    canvas.paragraph(&mut area.inner(Margin::new(1, 0)), &text, canvas.theme.of_health(notice.mood));
}

fn hints(canvas: &mut Canvas, mut line: Rect, state: &State) {
    let can_go_back = !state.stack.is_empty() || !state.screen().query().is_empty();
    let mut bindings = state.bindings();
    bindings.retain(|(binding, _)| binding.rank > 0 && (binding.action != Action::Back || can_go_back));
    let mut by_rank: Vec<_> = bindings.iter().collect();
    by_rank.sort_by_key(|(binding, _)| Reverse(binding.rank));
    let mut room = line.width;
    by_rank.retain(|(binding, keys)| {
        room.checked_sub(columns(&format!(" {} {} ", keys[0], binding.name))).map(|left| room = left).is_some()
    });
    for (binding, keys) in bindings.iter().filter(|(it, _)| by_rank.iter().any(|(kept, _)| kept.action == it.action)) {
        let key = canvas.write(&mut line, &format!(" {} ", keys[0]), canvas.theme.key());
        let name = canvas.write(&mut line, &format!("{} ", binding.name), QUIET);
        canvas.clickable(Rect { width: key.width + name.width, ..key }, Hit::Action(binding.action));
    }
}

pub(super) fn jobs(canvas: &mut Canvas, mut area: Rect, state: &State) {
    for job in state.jobs.iter().rev().filter(|job| job.reading.is_some()) {
        let (mut line, reading) =
            (take_top(&mut area, 1).inner(Margin::new(1, 0)), job.reading.clone().unwrap_or_default());
        if let Some(total) = reading.total.filter(|total| *total > 0) {
            let share = reading.done as f64 / total as f64;
            canvas.write_right(&mut line, &format!(" {:3.0}% of {}", share * 100.0, size::human(total)), PLAIN);
            canvas.gauge(take_right(&mut line, GAUGE_WIDTH), share, canvas.theme.accent);
            take_right(&mut line, 1);
        } else if reading.done > 0 {
            canvas.write_right(&mut line, &format!(" {}", size::human(reading.done)), PLAIN);
        }
        canvas.write(&mut line, &format!("{}… ", job.work.title()), canvas.theme.busy);
        canvas.put(line, if job.cancelled { "stopping" } else { &reading.doing }, QUIET);
    }
}
