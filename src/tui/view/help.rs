//! Every key, from the table that binds them.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{framed, span, theme};
use crate::tui::keys::{BINDINGS, Place};

const COLUMN_WIDTH: u16 = 40;

pub(super) fn draw(frame: &mut Frame, area: Rect) {
    let block = framed("keys", &[]);
    let [left, right] =
        Layout::horizontal([Constraint::Length(COLUMN_WIDTH), Constraint::Fill(1)]).areas(block.inner(area));
    frame.render_widget(block, area);
    let lists = [group("In a list", &[Place::Lists, Place::PodLists]), group("In a log", &[Place::Logs])];
    let others = [group("Anywhere", &[Place::Anywhere]), group("In a text", &[Place::Texts])];
    frame.render_widget(Paragraph::new(lists.concat()), left);
    frame.render_widget(Paragraph::new(others.concat()), right);
}

fn group(heading: &str, places: &[Place]) -> Vec<Line<'static>> {
    let bindings = BINDINGS.iter().filter(|binding| places.contains(&binding.place));
    let keys = |keys: &[&str]| span(format!("{:12}", keys.join(" ")), theme::KEY);
    let lines = bindings.map(|binding| Line::from(vec![keys(binding.keys), span(binding.help, theme::PLAIN)]));
    std::iter::once(span(heading, theme::STRONG).into()).chain(lines).chain([Line::default()]).collect()
}
