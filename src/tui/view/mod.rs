//! Draws the state, and changes nothing.

mod canvas;
mod dialog;
mod footer;
mod header;
mod help;
mod list;
mod load;
mod overview;
mod text;

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};

pub(super) use canvas::Drawn;
use canvas::{Canvas, columns, take, take_bottom, take_top};

use super::keys::Action;
use super::state::{Feed, Overlay, Screen, State, Topic, Trouble, wrapped};
use super::theme::{PLAIN, QUIET};
use crate::client::kube::age;

pub(super) fn draw(frame: &mut Frame, state: &State) -> Drawn {
    let mut body = frame.area();
    let mut canvas = Canvas { buffer: frame.buffer_mut(), theme: state.config.theme, drawn: Drawn::default() };
    header::whereabouts(&mut canvas, take_top(&mut body, 1), state);
    header::tabs(&mut canvas, take_top(&mut body, 1), state);
    let footer = take_bottom(&mut body, 1);
    footer::jobs(&mut canvas, take_bottom(&mut body, state.job_rows() as u16), state);
    match (&state.overlay, state.screen(), state.feed_of(state.screen())) {
        (Some(Overlay::Help { top }), ..) => help::draw(&mut canvas, body, state, *top),
        (_, Screen::Overview(overview), _) => overview::draw(&mut canvas, body, state, overview),
        (_, Screen::List(list), Some(feed)) => list::draw(&mut canvas, body, state, list, feed),
        (_, Screen::Text(text), Some(feed)) => text::draw(&mut canvas, body, state, text, feed),
        (.., None) => {}
    }
    banner(&mut canvas, take_bottom(&mut { body }, 1), state);
    footer::draw(&mut canvas, footer, state);
    if let Some(Overlay::Dialog(dialog)) = &state.overlay {
        dialog::draw(&mut canvas, body, dialog);
    }
    let drawn = canvas.drawn;
    drawn.cursor.inspect(|position| frame.set_cursor_position(*position));
    drawn
}

/// Says for how long what is on the screen has not been kept current.
fn banner(canvas: &mut Canvas, line: Rect, state: &State) {
    let mut topics = state.topics_of(state.screen());
    topics.extend(topics.iter().any(Topic::is_of_cluster).then_some(Topic::Cluster));
    let is_overview = matches!(state.screen(), Screen::Overview(_));
    // Where nothing has loaded, the trouble is shown in its place.
    let feeds =
        topics.iter().filter_map(|topic| state.feeds.get(topic)).filter(|feed| feed.loaded || feed.rows.len() > 0);
    let troubles = feeds.filter_map(|feed| feed.trouble.as_ref()).filter(|it| it.retrying || !is_overview);
    if let Some(trouble) = troubles.min_by_key(|trouble| trouble.since) {
        let (age, next) = (age(Some(trouble.since.min(state.now)), state.now), next_step(state, trouble));
        let text = format!(" Not updated for {age}, {next}: {} ", trouble.error.message);
        canvas.put(line.inner(Margin::new(1, 0)), &text, canvas.theme.alarm());
    }
}

fn next_step(state: &State, trouble: &Trouble) -> String {
    if trouble.retrying { "reconnecting".to_owned() } else { format!("{} tries again", state.key_of(Action::Reload)) }
}

/// Says, in the middle of a screen that has nothing to show, why that is.
fn emptiness(canvas: &mut Canvas, mut area: Rect, state: &State, feed: &Feed, empty: &str) {
    let lines = match feed.trouble.as_ref().filter(|_| !feed.loaded) {
        Some(trouble) => vec![
            (trouble.error.message.clone(), canvas.theme.bad),
            (trouble.error.hint.clone().unwrap_or_default(), PLAIN),
            (String::new(), PLAIN),
            (next_step(state, trouble), QUIET),
        ],
        None => vec![(if feed.loaded { empty } else { "Loading…" }.to_owned(), QUIET)],
    };
    let above = area.height / 3;
    take_top(&mut area, above);
    for (text, style) in lines {
        for row in wrapped(&text, area.width.min(100).into()) {
            let (row, mut line) = (text[row].trim_end(), take_top(&mut area, 1));
            take(&mut line, area.width.saturating_sub(columns(row)) / 2);
            canvas.put(line, row, style);
        }
    }
}
