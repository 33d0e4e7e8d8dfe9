//! A question, over the screen that it is about.

use ratatui::layout::{Constraint, Rect};

use super::canvas::{Canvas, take_bottom, take_top};
use crate::tui::state::{Dialog, Step, wrapped};
use crate::tui::theme::{PLAIN, QUIET, STRONG};

const WIDTH: u16 = 66;

pub(super) fn draw(canvas: &mut Canvas, body: Rect, dialog: &Dialog) {
    let (theme, width) = (canvas.theme, WIDTH.min(body.width));
    let rows = |text: &String| wrapped(text, width.saturating_sub(4).into()).len() as u16;
    let text_rows = rows(&dialog.title) + 1 + dialog.lines.iter().map(rows).sum::<u16>();
    let height = text_rows + if dialog.takes_text() { 5 } else { 4 };
    let area = body.centered(Constraint::Length(width), Constraint::Length(height));
    canvas.clear(area, PLAIN);
    let (_, mut inside) =
        canvas.frame(area, if matches!(dialog.step, Step::Ask(..)) { theme.accent } else { theme.bad });

    let mut line = take_bottom(&mut inside, 1);
    let keys: &[_] = match dialog.takes_text() {
        true if dialog.input.candidates.is_empty() => &[("enter", "go on"), ("esc", "cancel")],
        true => &[("enter", "go on"), ("tab", "complete"), ("esc", "cancel")],
        false => &[("y", "yes"), ("n", "no")],
    };
    for (key, meaning) in keys {
        canvas.write(&mut line, key, theme.key());
        canvas.write(&mut line, &format!(" {meaning}   "), QUIET);
    }
    let below = take_bottom(&mut inside, 1);
    match dialog.problem {
        Some(problem) => canvas.put(below, problem, theme.bad),
        None => canvas.candidates(below, &dialog.input),
    }
    if dialog.takes_text() {
        let mut line = take_bottom(&mut inside, 1);
        canvas.write(&mut line, "> ", theme.key());
        canvas.input(&mut line, &dialog.input);
    }
    canvas.paragraph(&mut inside, &dialog.title, STRONG);
    take_top(&mut inside, 1);
    dialog.lines.iter().for_each(|line| canvas.paragraph(&mut inside, line, PLAIN));
}
