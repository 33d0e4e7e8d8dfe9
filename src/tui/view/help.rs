//! The keys that work on this screen, from the table that binds them.

use ratatui::layout::Rect;

use super::canvas::{Canvas, columns, take};
use crate::tui::keys::Action;
use crate::tui::state::State;
use crate::tui::theme::{PLAIN, QUIET, STRONG};

const COLUMN_WIDTH: u16 = 38;
const WIDEST_COLUMN: u16 = 46;
const KEYS_WIDTH: u16 = 12;

/// A heading has no keys.
type Entry<'a> = (String, &'a str);

pub(super) fn draw(canvas: &mut Canvas, area: Rect, state: &State, top: usize) {
    let (mut title, mut inside) = canvas.frame(area, QUIET);
    let mut groups = Vec::<Vec<Entry>>::new();
    for (binding, keys) in state.bindings() {
        let keys = match (binding.action, keys.as_slice()) {
            (Action::Namespace, [first, .., last]) => format!("{first} … {last}"),
            _ => keys.join(" "),
        };
        match groups.iter_mut().find(|group| group[0].1 == binding.place.heading()) {
            Some(group) => group.push((keys, &binding.help)),
            None => groups.push(vec![(String::new(), binding.place.heading()), (keys, &binding.help)]),
        }
    }
    // Each group goes under the column that is shortest so far.
    let count = (inside.width / COLUMN_WIDTH).max(1);
    let mut stacks = vec![Vec::<Entry>::new(); count.into()];
    for group in groups {
        if let Some(stack) = stacks.iter_mut().min_by_key(|stack| stack.len()) {
            stack.extend((!stack.is_empty()).then(Entry::default).into_iter().chain(group));
        }
    }
    let hidden = stacks.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(inside.height.into());
    canvas.drawn.hidden_help_rows = hidden;
    if top < hidden {
        canvas.write_right(&mut title, " more below ", canvas.theme.accent);
    }
    canvas.title(title, "keys", &["for this screen"]);
    let width = (inside.width / count).min(WIDEST_COLUMN);
    for stack in stacks {
        for (mut line, (keys, help)) in take(&mut inside, width).rows().zip(stack.iter().skip(top.min(hidden))) {
            if !keys.is_empty() {
                canvas.put(take(&mut line, KEYS_WIDTH.max(columns(keys) + 1)), keys, canvas.theme.key());
            }
            canvas.put(line, help, if keys.is_empty() { STRONG } else { PLAIN });
        }
    }
}
