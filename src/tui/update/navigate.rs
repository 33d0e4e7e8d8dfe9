//! Moving within a screen, and from one to another.

use super::{command, dialog};
use crate::error::Reason;
use crate::tui::item::{Health, USAGE};
use crate::tui::keys::Action;
use crate::tui::kinds::{self, Inside};
use crate::tui::state::{Deed, Destination, Form, List, Rows, Screen, Source, State, Text};

const SIDEWAYS: usize = 16;
const NUMBERED_NAMESPACES: usize = 9;

pub(super) fn to_tab(state: &mut State, tab: usize) {
    state.stack.clear();
    state.tab = tab;
}

pub(super) fn to_namespace(state: &mut State, namespace: Option<String>) {
    if let Some(name) = namespace.as_ref().filter(|name| !state.namespaces.contains(name)) {
        // The context's own keeps the first key.
        if state.namespaces.len() == NUMBERED_NAMESPACES {
            state.namespaces.remove(1);
        }
        state.namespaces.push(name.clone());
    }
    state.stack.clear();
    state.namespace = namespace;
    state.tabs.iter_mut().for_each(|tab| tab.screen.forget_rows());
}

/// The first of the binding's keys stands for all namespaces.
pub(super) fn to_numbered_namespace(state: &mut State, key: &str) {
    let binding = state.config.bindings.iter().find(|binding| binding.action == Action::Namespace);
    let number = binding.and_then(|binding| binding.keys.iter().position(|own| own == key)).unwrap_or(0);
    match number.checked_sub(1).map(|at| state.namespaces.get(at).cloned()) {
        Some(None) => {
            state.tell(Health::Busy, format_args!("No namespace has the key {key} yet: `:ns NAME` gives it one."))
        }
        chosen => to_namespace(state, chosen.flatten()),
    }
}

pub(super) fn to_forwards(state: &mut State) {
    let source = Source::kind(kinds::FORWARDS);
    if !matches!(state.screen(), Screen::List(list) if list.source == source) {
        state.stack.push(Screen::list(source));
    }
}

pub(super) fn back(state: &mut State) {
    match state.screen_mut() {
        screen if !screen.query().is_empty() => set_query(state, ""),
        Screen::List(list) if !list.marks.is_empty() => list.marks.clear(),
        Screen::List(list) if list.only_faults => list.toggle_faults(),
        _ => drop(state.stack.pop()),
    }
}

/// After a refusal the configuration is read anew, since the user may have mended it.
pub(super) fn reload(state: &mut State) {
    let troubles = state.feeds.all.iter().filter_map(|feed| feed.trouble.as_ref());
    let is_final = |reason| matches!(reason, Reason::Config | Reason::Unauthorized | Reason::NotRunning);
    if troubles.map(|trouble| trouble.error.reason).any(is_final) {
        return dialog::start(state, Deed::Switch(Destination::Again));
    }
    let topics = state.topics_of(state.screen());
    state.feeds.all.retain(|feed| !topics.contains(&feed.topic));
}

pub(super) fn step(state: &mut State, rows: isize) {
    let (room, topic) = (state.room(), state.screen().topic(&state.namespace));
    let (screen, feeds) = state.with_feeds();
    match (screen, topic.and_then(|topic| feeds.get(&topic))) {
        (Screen::Text(text), Some(feed)) => text.scroll(&feed.lines, rows, room),
        (screen, _) => screen.cursor_mut().into_iter().for_each(|cursor| cursor.step(rows)),
    }
}

pub(super) fn set_query(state: &mut State, query: &str) {
    match state.screen_mut() {
        Screen::List(list) => list.set_filter(query),
        Screen::Text(text) => text.set_search(query),
        Screen::Overview(_) => {}
    }
}

pub(super) fn find(state: &mut State, forward: bool) {
    let topic = state.screen().topic(&state.namespace);
    let (screen, feeds) = state.with_feeds();
    if let (Screen::Text(text), Some(feed)) = (screen, topic.and_then(|topic| feeds.get(&topic))) {
        text.find(&feed.lines, forward);
    }
}

pub(super) fn open(state: &mut State) {
    let Some(subject) = state.subject().cloned() else { return };
    let name = subject.name().to_owned();
    match subject.kind().inside {
        Inside::Nothing => {}
        Inside::Description => read(state, Action::Describe),
        Inside::Logs => read(state, Action::Logs),
        Inside::Tree => relate(state, Action::Tree),
        Inside::Pods => state.stack.push(Screen::list(Source::Pods(subject))),
        Inside::Containers => state.stack.push(Screen::list(Source::Containers(subject))),
        Inside::Assignments => state.stack.push(Screen::list(Source::Assignments(subject))),
        Inside::Instances => state.stack.push(Screen::list(Source::kind(&name))),
        Inside::Namespace => {
            to_namespace(state, Some(name));
            command(state, "pods");
        }
        Inside::Context => dialog::start(state, Deed::Switch(Destination::Context(name))),
        Inside::Project => {
            let is_ambiguous = |list: &List| list.cursor.rows.iter().filter(|row| row.name() == name).count() > 1;
            let by_id = matches!(state.screen(), Screen::List(list) if is_ambiguous(list));
            dialog::start(
                state,
                Deed::Switch(Destination::Project(if by_id { subject.id().to_owned() } else { name })),
            );
        }
    }
}

/// One form of an object takes the place of another, so that Esc leads back to the list.
pub(super) fn read(state: &mut State, action: Action) {
    let Some(subject) = state.subject().cloned() else { return };
    let shown = state.stack.pop_if(|screen| matches!(screen, Screen::Text(_)));
    let form = match action {
        Action::Describe => Form::Description,
        Action::Reveal if !matches!(shown, Some(Screen::Text(text)) if text.content.form == Form::Revealed) => {
            Form::Revealed
        }
        Action::Logs | Action::Previous => Form::Logs { turn: 0, previous: action == Action::Previous },
        _ => Form::Yaml,
    };
    state.stack.push(Screen::Text(Text::new(subject, form)));
}

pub(super) fn relate(state: &mut State, action: Action) {
    let Some(subject) = state.subject().cloned() else { return };
    state.stack.push(Screen::list(match action {
        Action::Events => Source::Events(subject),
        Action::Why => Source::Why(subject),
        _ => Source::Tree(subject),
    }));
}

/// The actions that change how the screen on top shows what it has.
pub(super) fn adjust(state: &mut State, action: Action) {
    let (topic, first_slot) = (state.screen().topic(&state.namespace), usize::from(!state.shows_namespaces()));
    let (screen, feeds) = state.with_feeds();
    match (screen, topic.and_then(|topic| feeds.get(&topic))) {
        (Screen::List(list), Some(feed)) => adjust_list(list, &feed.rows, first_slot, action),
        (Screen::Text(text), _) => adjust_text(text, action),
        _ => {}
    }
}

fn adjust_list(list: &mut List, rows: &Rows, first_slot: usize, action: Action) {
    let named = |names: &[&str]| names.iter().find_map(|name| rows.shape.as_ref()?.index(name)).map(|index| index + 1);
    let slots: Vec<_> = (first_slot..rows.widths.len()).filter(|slot| rows.has_content(*slot)).collect();
    let (sorted, count) =
        (list.order.and_then(|order| slots.iter().position(|slot| *slot == order.slot)), slots.len().max(1));
    let slot = match action {
        Action::SortName => named(&["Name"]),
        Action::SortAge => named(&["Age", "Last Seen"]),
        Action::SortStatus => named(&["Status", "Ready", "Type"]),
        Action::SortCpu | Action::SortMemory => {
            let slot = named(&[USAGE[usize::from(action == Action::SortMemory)]]).filter(|slot| slots.contains(slot));
            // Those that use the most come first, which takes sorting twice.
            slot.filter(|slot| list.order.is_none_or(|order| order.slot != *slot)).inspect(|slot| list.sort_by(*slot));
            slot
        }
        Action::SortRight => slots.get(sorted.map_or(0, |at| (at + 1) % count)).copied(),
        Action::SortLeft => slots.get((sorted.unwrap_or(0) + count - 1) % count).copied(),
        Action::Invert if list.order.is_none() => named(&["Name"]).inspect(|slot| list.sort_by(*slot)),
        Action::Invert => list.order.map(|order| order.slot),
        _ => None,
    };
    slot.inspect(|slot| list.sort_by(*slot));
    match action {
        Action::Mark => list.toggle_mark(),
        Action::Unmark => list.marks.clear(),
        Action::Faults => list.toggle_faults(),
        Action::Left => list.left = list.left.saturating_sub(1),
        Action::Right => list.left = (list.left + 1).min(slots.len().saturating_sub(2)),
        _ => {}
    }
}

fn adjust_text(text: &mut Text, action: Action) {
    match (action, &mut text.content.form) {
        (Action::Wrap, _) => (text.wrap, text.left) = (!text.wrap, 0),
        (Action::Left, _) => text.left = text.left.saturating_sub(SIDEWAYS),
        (Action::Right, _) => (text.wrap, text.left) = (false, text.left + SIDEWAYS),
        (Action::Follow, _) => text.following = !text.following,
        (Action::Timestamps, _) => text.times = !text.times,
        (Action::Container, Form::Logs { turn, .. }) => (*turn, text.following) = (*turn + 1, true),
        (Action::PreviousRun, Form::Logs { previous, .. }) => (*previous, text.following) = (!*previous, true),
        _ => {}
    }
}
