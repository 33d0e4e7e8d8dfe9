//! A list in the server's columns, as many as there is room for. Only the rows on the screen are laid out.

use jiff::Timestamp;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{frame_feed, framed, span, theme};
use crate::client::kube::age;
use crate::model::text::printable;
use crate::tui::state::{Item, List, Source};

const GAP: usize = 2;
const WIDEST_GAP: usize = 4;
const NARROWEST: usize = 6;
/// Holds any age, such as `3h59m`.
const AGE_WIDTH: usize = 5;

struct Slot<'a> {
    name: &'a str,
    /// Of the server's columns; `None` for the namespace.
    index: Option<usize>,
    width: usize,
}

pub(super) fn draw(frame: &mut Frame, area: Rect, list: &List, now: Timestamp) {
    let namespaced = list.resource.as_ref().is_some_and(|resource| resource.namespaced);
    let (scope, everywhere) = match &list.source {
        Source::PodsOf(owner) => (owner.label(), owner.collection.namespace.is_none()),
        Source::Kind { .. } if !namespaced => (String::new(), false),
        Source::Kind { namespace, .. } => {
            (namespace.clone().unwrap_or("all namespaces".to_owned()), namespace.is_none())
        }
    };
    let filtered = format!("/{} · {} of {}", list.filter, list.shown.len(), list.len());
    let empty = match list.len() {
        0 if namespaced && !everywhere && matches!(list.source, Source::Kind { .. }) => {
            format!("No {} in {scope}. 0 shows all namespaces.", list.name())
        }
        0 => format!("No {}.", list.name()),
        _ => "Nothing passes the filter. esc clears it.".to_owned(),
    };
    let mut block = framed(list.name(), &[scope, if list.filter.is_empty() { String::new() } else { filtered }]);
    if list.shown.len() + 3 > area.height.into() {
        block = block.title_top(Line::from(format!(" {}/{} ─", list.cursor + 1, list.shown.len())).right_aligned());
    }
    let room = frame_feed(frame, area, block, &list.feed, now, list.shown.is_empty().then_some(&empty));

    let slots = slots(list, everywhere, room.width.into());
    let spare = usize::from(room.width).saturating_sub(total(&slots));
    let gap = WIDEST_GAP.min(GAP + spare / slots.len().max(1));
    let headings =
        slots.iter().map(|slot| padded(&printable(slot.name).to_uppercase(), slot.width, gap, theme::STRONG));
    let items = list.shown.iter().enumerate().skip(list.top).map(|(at, item)| {
        let selected = at == list.cursor;
        let cells = slots.iter().map(|slot| {
            let text = cell(item, slot, now);
            padded(&text, slot.width, gap, if selected { theme::SELECTED } else { theme::of_cell(slot.name, &text) })
        });
        Line::from_iter(cells).style(if selected { theme::SELECTED } else { theme::PLAIN })
    });
    for (row, line) in room.rows().zip(std::iter::once(Line::from_iter(headings)).chain(items)) {
        frame.render_widget(line, row);
    }
}

fn cell(item: &Item, slot: &Slot, now: Timestamp) -> String {
    let meta = &item.row.meta;
    match slot.index {
        None => printable(&meta.namespace).into_owned(),
        // The server's was right only when it was sent.
        Some(_) if slot.name == "Age" && meta.creation_timestamp.is_some() => {
            age(meta.creation_timestamp.min(Some(now)), now)
        }
        Some(index) => item.cell(index),
    }
}

fn total(slots: &[Slot]) -> usize {
    slots.iter().map(|slot| slot.width + GAP).sum::<usize>().saturating_sub(GAP)
}

/// The server's usual columns, narrowed if they must be, and then whichever wide ones fit and say something.
fn slots(list: &List, with_namespace: bool, width: usize) -> Vec<Slot<'_>> {
    let slot = |index: usize| {
        let name = &*list.columns[index].name;
        Slot {
            name,
            index: Some(index),
            width: if name == "Age" { AGE_WIDTH } else { list.usage[index].width.max(name.width()) },
        }
    };
    let (usual, mut wide): (Vec<_>, Vec<_>) = (0..list.columns.len()).partition(|at| list.columns[*at].priority == 0);
    let namespace = Slot { name: "Namespace", index: None, width: list.namespace_width.max("Namespace".len()) };
    let mut slots: Vec<_> =
        with_namespace.then_some(namespace).into_iter().chain(usual.into_iter().map(slot)).collect();
    wide.sort_by_key(|at| !list.kind.favourites.contains(&&*list.columns[*at].name));
    for extra in wide.into_iter().filter(|at| list.usage[*at].has_content).map(slot) {
        if total(&slots) + GAP + extra.width <= width {
            slots.push(extra);
        }
    }
    slots.sort_by_key(|slot| slot.index);
    slots.iter_mut().for_each(|slot| slot.width = slot.width.min(width));
    while total(&slots) > width {
        match slots.iter_mut().max_by_key(|slot| slot.width) {
            Some(widest) if widest.width > NARROWEST => widest.width -= 1,
            _ => break,
        }
    }
    slots
}

/// `text` in exactly `width` and `gap` columns, with an ellipsis where it is cut.
fn padded(text: &str, width: usize, gap: usize, style: Style) -> Span<'static> {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < width
    };
    let text =
        if text.width() > width { text.chars().take_while(fits).chain(['…']).collect() } else { text.to_owned() };
    span(format!("{text}{:1$}", "", (width + gap).saturating_sub(text.width())), style)
}
