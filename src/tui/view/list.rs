//! A list in the server's columns, as many as there is room for. Only the rows on the screen are laid out.

use ratatui::layout::{Margin, Rect};

use super::canvas::{Canvas, columns, take, take_bottom, take_top};
use super::emptiness;
use crate::tui::item::{Shape, USAGE};
use crate::tui::keys::Action;
use crate::tui::kinds::FORWARDS;
use crate::tui::state::{DETAIL_ROWS, Feed, Hit, List, Slot, Source, State};
use crate::tui::theme::{PLAIN, QUIET, STRONG};

const GAP: usize = 2;
const WIDEST_GAP: usize = 4;
/// Holds any age, such as `3h59m`.
const AGE_WIDTH: usize = 5;
/// A long column gives way down to this before the name does, and none goes below `NARROWEST`.
const LONG: usize = 20;
const NARROWEST: usize = 10;

struct Column<'a> {
    slot: Slot,
    name: &'a str,
    width: usize,
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, state: &State, list: &List, feed: &Feed) {
    let (title, mut room) = canvas.frame(area, QUIET);
    let scope = match (list.source.subject(), &feed.rows.resource) {
        (Some(subject), _) => subject.label(),
        (None, Some(resource)) if resource.namespaced => state.namespace.clone().unwrap_or("all namespaces".to_owned()),
        _ => String::new(),
    };
    draw_title(canvas, title, list, feed, &scope);
    for row in feed.caption_rows(room.width.into(), room.height.into()) {
        canvas.put(take_top(&mut room, 1), row.trim_end(), PLAIN);
    }
    let Some(shape) = feed.rows.shape.as_ref().filter(|_| !list.cursor.rows.is_empty()) else {
        return emptiness(canvas, room, state, feed, &why_empty(state, list, feed, &scope));
    };
    if let Some((column, selected)) = shape.kind.detail.zip(list.cursor.selected()) {
        let mut below = take_bottom(&mut room, DETAIL_ROWS as u16);
        canvas.put(take_top(&mut below, 1), &"─".repeat(room.width.into()), QUIET);
        canvas.paragraph(&mut below, selected.named(column), PLAIN);
    }

    let columns = fit(state, list, feed, shape, room.width.into());
    let gap =
        WIDEST_GAP.min(GAP + usize::from(room.width).saturating_sub(total(&columns)) / columns.len().max(1)) as u16;
    let cell = |line: &mut Rect, column: &Column| (take(line, column.width.min(1000) as u16), take(line, gap));
    let mut line = take_top(&mut room, 1);
    for column in &columns {
        let ((mut place, after), order) =
            (cell(&mut line, column), list.order.filter(|order| order.slot == column.slot));
        canvas.clickable(place, Hit::Heading(column.slot));
        place.width += after.width.min(order.is_some().into());
        let arrow = order.map_or("", |order| if order.descending { "↓" } else { "↑" });
        canvas.put(
            place,
            &(column.name.to_uppercase() + arrow),
            if order.is_some() { canvas.theme.key() } else { STRONG },
        );
    }
    for (mut line, (at, item)) in room.rows().zip(list.cursor.rows.iter().enumerate().skip(list.cursor.top)) {
        let (whole, is_marked) = (line.outer(Margin::new(1, 0)), list.marks.contains(item.id()));
        let uniform = match at == list.cursor.at {
            true => Some(canvas.theme.selected()),
            false => is_marked.then_some(canvas.theme.literal.bold()),
        };
        uniform.inspect(|style| canvas.clear(whole, *style));
        canvas.put(whole, if is_marked { "●" } else { "" }, uniform.unwrap_or_default());
        canvas.clickable(whole, Hit::Row(at));
        for column in &columns {
            let text = column.slot.checked_sub(1).map_or(item.namespace().into(), |index| item.cell(index, state.now));
            canvas.put(
                cell(&mut line, column).0,
                &text,
                uniform.unwrap_or_else(|| canvas.theme.of_cell(column.name, &text)),
            );
        }
    }
}

fn draw_title(canvas: &mut Canvas, mut line: Rect, list: &List, feed: &Feed, scope: &str) {
    let (shown, all, marked) = (list.cursor.rows.len(), feed.rows.len(), list.marked().count());
    if shown > 0 {
        canvas.write_right(
            &mut line,
            &format!(" {}/{shown}{} ", list.cursor.at + 1, if feed.loaded { "" } else { "…" }),
            QUIET,
        );
    }
    let when = |holds: bool, text: String| if holds { text } else { String::new() };
    let details = [
        scope,
        &when(list.only_faults, "faults".to_owned()),
        &when(!list.filter.text.is_empty(), format!("/{}", list.filter.text)),
        &when(list.only_faults || !list.filter.text.is_empty(), format!("{shown} of {all}")),
        &when(marked > 0, format!("{marked} marked")),
    ];
    canvas.title(line, list.name(Some(feed)), &details);
}

fn why_empty(state: &State, list: &List, feed: &Feed, scope: &str) -> String {
    let (name, key) = (list.name(Some(feed)), |action| state.key_of(action));
    match (&list.filter.problem, &list.source) {
        (Some(problem), _) => format!("The selector is not complete: {problem}"),
        _ if feed.rows.len() > 0 => format!("Nothing passes the filter. {} clears it.", key(Action::Back)),
        (_, Source::Kind(_)) if !scope.is_empty() && state.namespace.is_some() => {
            format!("No {name} in {scope}. {} shows all namespaces.", key(Action::Namespace))
        }
        (_, Source::Kind(kind)) if kind == FORWARDS => {
            format!("No {name}. {} on a pod, a workload or a service starts one.", key(Action::Forward))
        }
        (_, Source::Why(_)) => String::new(),
        _ => format!("No {name}."),
    }
}

fn total(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.width + GAP).sum::<usize>().saturating_sub(GAP)
}

/// The usual columns, then the wide ones while they fit. Once it is scrolled sideways, all of them in full.
fn fit<'a>(state: &State, list: &List, feed: &Feed, shape: &'a Shape, room: usize) -> Vec<Column<'a>> {
    let column = |slot: Slot| {
        let name = slot.checked_sub(1).map_or("Namespace", |index| &shape.columns[index].name);
        let least = match slot.checked_sub(1).map(|index| shape.columns[index].priority) {
            _ if name == "Age" => AGE_WIDTH,
            Some(1..) => usize::from(columns(name)).max("<none>".len()),
            _ => columns(name).into(),
        };
        // The age in `3 (9s ago)` grows while the cell does not.
        let growth = if name == "Restarts" && feed.rows.widths[slot] > least { 2 } else { 0 };
        Column { slot, name, width: least.max(feed.rows.widths[slot] + growth) }
    };
    let slots =
        (usize::from(!state.shows_namespaces())..=shape.columns.len()).filter(|slot| feed.rows.has_content(*slot));
    if list.left > 0 {
        let slots: Vec<_> = slots.collect();
        let pinned = slots.iter().position(|slot| *slot > 0).map_or(0, |at| at + 1);
        return slots[..pinned]
            .iter()
            .skip(pinned.saturating_sub(1))
            .chain(slots.iter().skip(pinned + list.left))
            .map(|slot| column(*slot))
            .collect();
    }
    let is_sorted = |slot| list.order.is_some_and(|order| order.slot == slot);
    let is_usual = |slot: Slot| slot == 0 || shape.columns[slot - 1].priority <= 0 || is_sorted(slot);
    let (mut chosen, mut wide): (Vec<_>, Vec<_>) = slots.map(column).partition(|column| is_usual(column.slot));
    // Names that are cut look alike, which is worse than not seeing the use.
    if total(&chosen) > room {
        chosen.retain(|column| !USAGE.contains(&column.name) || is_sorted(column.slot));
    }
    wide.sort_by_key(|column| shape.kind.favourites.iter().position(|name| *name == column.name).unwrap_or(usize::MAX));
    for column in wide {
        if total(&chosen) + GAP + column.width <= room {
            chosen.push(column);
        }
    }
    chosen.sort_by_key(|column| column.slot);
    for (floor, spares_name) in [(LONG, true), (LONG, false), (NARROWEST, true), (NARROWEST, false)] {
        for _ in 0..total(&chosen).saturating_sub(room) {
            let yielding = chosen.iter_mut().filter(|it| it.width > floor && !(spares_name && it.name == "Name"));
            let Some(widest) = yielding.max_by_key(|column| column.width) else { break };
            widest.width -= 1;
        }
    }
    chosen
}
