//! How keys, clicks and news change the state. Nothing here waits or does I/O.

mod command;
mod dialog;
mod navigate;
mod news;

use ratatui::layout::Position;

pub(super) use command::command;
pub(super) use news::{on_ended, on_forwarding, on_news, on_switched, on_tick};

use super::item::Health;
use super::keys::Action;
use super::state::{Hit, Input, Overlay, Screen, State};

const WHEEL_ROWS: isize = 3;

pub(super) fn on_key(state: &mut State, key: &str) {
    let is_bound = |state: &State| state.config.bindings.iter().any(|it| it.keys.iter().any(|own| own == key));
    // A key that comes right after Esc looks to a terminal like that key with Alt.
    if let Some(plain) = key.strip_prefix("alt-").filter(|_| !is_bound(state)) {
        on_key(state, "esc");
        return on_key(state, if plain == " " { "space" } else { plain });
    }
    state.notice = None;
    match state.overlay.take() {
        Some(Overlay::Help { top }) => in_help(state, top, key),
        Some(Overlay::Command(input)) => command::on_key(state, input, key),
        Some(Overlay::Query(input)) => in_query(state, input, key),
        Some(Overlay::Dialog(dialog)) => dialog::on_key(state, dialog, key),
        None => {
            if let Some(action) = action_of(state, key) {
                perform(state, action, key);
            }
        }
    }
    refresh(state);
}

/// Pasted text is never taken for keys.
pub(super) fn on_paste(state: &mut State, text: &str) {
    match &mut state.overlay {
        Some(Overlay::Command(input) | Overlay::Query(input)) => input.insert(text.trim()),
        Some(Overlay::Dialog(dialog)) => dialog.input.insert(text.trim()),
        _ => return,
    }
    on_key(state, "");
}

pub(super) fn on_wheel(state: &mut State, down: bool) {
    match state.overlay {
        Some(Overlay::Help { .. }) => on_key(state, if down { "down" } else { "up" }),
        Some(_) => {}
        None => navigate::step(state, if down { WHEEL_ROWS } else { -WHEEL_ROWS }),
    }
}

/// A click on the selected row opens it.
pub(super) fn on_click(state: &mut State, at: Position) {
    state.overlay.take_if(|overlay| matches!(overlay, Overlay::Help { .. }));
    let Some((_, hit)) = state.hits.iter().find(|(area, _)| area.contains(at)).filter(|_| state.overlay.is_none())
    else {
        return;
    };
    match (*hit, state.screen_mut()) {
        (Hit::Tab(tab), _) => navigate::to_tab(state, tab),
        (Hit::Action(action), _) => perform(state, action, ""),
        (Hit::Heading(slot), Screen::List(list)) => list.sort_by(slot),
        (Hit::Row(row), screen) => match screen.cursor_mut() {
            Some(cursor) if cursor.at != row => cursor.step(row as isize - cursor.at as isize),
            _ => navigate::open(state),
        },
        _ => {}
    }
    refresh(state);
}

/// Keys may come faster than frames, and each must find the state as the one before left it.
fn refresh(state: &mut State) {
    state.settle();
    command::suggest(state);
}

fn action_of(state: &mut State, key: &str) -> Option<Action> {
    let fits = |keys: &[String]| keys.iter().any(|own| own == key);
    let binding = state.config.bindings.iter().find(|binding| fits(&binding.keys) && state.applies(binding))?;
    let (action, ban) = (binding.action, state.ban(binding));
    ban.map_or(Some(action), |why| {
        state.tell(Health::Busy, why);
        None
    })
}

fn in_help(state: &mut State, top: usize, key: &str) {
    let top = match action_of(state, key) {
        Some(Action::Down | Action::PageDown) => top + 1,
        Some(Action::Up | Action::PageUp) => top.saturating_sub(1),
        _ => return,
    };
    state.overlay = Some(Overlay::Help { top: top.min(state.hidden_help_rows) });
}

/// A filter or a search takes effect as it is typed.
fn in_query(state: &mut State, mut input: Input, key: &str) {
    let is_open = !matches!(key, "enter" | "esc" | "ctrl-c");
    match key {
        "esc" | "ctrl-c" => input = Input::default(),
        "up" | "down" => navigate::step(state, if key == "up" { -1 } else { 1 }),
        _ => input.press(key),
    }
    if state.screen().query() != input.text {
        navigate::set_query(state, &input.text);
        navigate::find(state, true);
    }
    state.overlay = is_open.then_some(Overlay::Query(input));
}

fn perform(state: &mut State, action: Action, key: &str) {
    let page = state.room().1.saturating_sub(1).max(1) as isize;
    let tabs = state.tabs.len();
    match action {
        Action::Help => state.overlay = Some(Overlay::Help { top: 0 }),
        Action::Command => state.overlay = Some(Overlay::Command(Input::default())),
        Action::Filter | Action::Search => state.overlay = Some(Overlay::Query(Input::holding(state.screen().query()))),
        Action::Quit => dialog::quit(state),
        Action::Back => navigate::back(state),
        Action::Reload => navigate::reload(state),
        Action::NextTab => navigate::to_tab(state, (state.tab + 1) % tabs),
        Action::PreviousTab => navigate::to_tab(state, (state.tab + tabs - 1) % tabs),
        Action::Cancel => {
            let latest = state.jobs.iter_mut().rev().find(|job| !job.cancelled && job.forwarding.is_none());
            latest.into_iter().for_each(|job| job.cancelled = true)
        }
        Action::Forwards => navigate::to_forwards(state),
        Action::Namespace => navigate::to_numbered_namespace(state, key),
        Action::Up => navigate::step(state, -1),
        Action::Down => navigate::step(state, 1),
        Action::PageUp => navigate::step(state, -page),
        Action::PageDown => navigate::step(state, page),
        Action::Top => navigate::step(state, isize::MIN),
        Action::Bottom => navigate::step(state, isize::MAX),
        Action::NextMatch => navigate::find(state, true),
        Action::PreviousMatch => navigate::find(state, false),
        Action::Open => navigate::open(state),
        Action::Describe | Action::Yaml | Action::Reveal | Action::Logs | Action::Previous => {
            navigate::read(state, action)
        }
        Action::Events | Action::Tree | Action::Why => navigate::relate(state, action),
        _ => {
            navigate::adjust(state, action);
            dialog::begin(state, action);
        }
    }
}
