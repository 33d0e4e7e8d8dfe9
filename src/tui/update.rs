//! How keys and data change the state. Nothing here waits: a screen that needs data just has no feed yet.

use std::sync::Arc;

use super::keys::{self, Action};
use super::kinds::{self, Inside, Origin};
use super::state::{Content, FeedId, Item, List, Prompt, Screen, Source, State, Text, Trouble};
use crate::client::kube::Resource;
use crate::error::Error;
use crate::informer::Watched;
use crate::ops::kube::targets::Target;

const SIDEWAYS: usize = 16;

/// What a feed has to say.
pub(super) enum News {
    Resolved(Arc<Resource>),
    /// In order: each item, and whether it is gone.
    Changed(Vec<(Arc<Item>, bool)>),
    Titled(String),
    Lines(Vec<String>),
    /// The data is whole and current.
    Loaded,
    Failed {
        error: Error,
        retrying: bool,
    },
}

pub(super) fn on_news(state: &mut State, id: FeedId, news: News) {
    let now = state.now;
    // A screen may have been closed since.
    let Some(screen) = state.screens().find(|screen| screen.feed().id == Some(id)) else { return };
    match (news, screen) {
        (News::Resolved(resource), Screen::List(list)) => list.resolve(resource),
        (News::Changed(changes), Screen::List(list)) => {
            changes.into_iter().for_each(|(item, gone)| if gone { list.remove(&item.key()) } else { list.put(item) });
        }
        (News::Titled(title), Screen::Text(text)) => text.title = title,
        (News::Lines(lines), Screen::Text(text)) => text.append(&lines),
        (News::Loaded, screen) => {
            let feed = screen.feed_mut();
            (feed.loaded, feed.trouble) = (true, None);
        }
        (News::Failed { error, retrying }, screen) => {
            let trouble = &mut screen.feed_mut().trouble;
            *trouble = Some(Trouble { error, retrying, since: trouble.as_ref().map_or(now, |earlier| earlier.since) });
        }
        _ => {}
    }
}

/// Brings what is on the screen up to date, before it is drawn or acted on.
pub(super) fn settle(state: &mut State) {
    let room = state.room();
    match state.screen_mut() {
        // One row is the headings'.
        Screen::List(list) => list.settle(room.1 - 1),
        Screen::Text(text) => text.settle(room),
    }
}

/// `key` is a name from [`keys::name`].
pub(super) fn on_key(state: &mut State, key: &str) {
    settle(state);
    state.notice = None;
    let action = keys::action(state, key);
    if state.prompt.is_some() && key != "ctrl-c" {
        on_prompt_key(state, key);
    } else if std::mem::take(&mut state.helping) {
        state.quitting = key == "ctrl-c";
    } else if let Some(action) = action {
        act(state, action);
    }
}

fn on_prompt_key(state: &mut State, key: &str) {
    let Some((prompt, mut typed)) = state.prompt.take() else { return };
    match key {
        "backspace" | "ctrl-h" => drop(typed.pop()),
        "esc" | "ctrl-u" => typed.clear(),
        _ if key.chars().count() == 1 && !key.contains(char::is_control) => typed += key,
        _ => {}
    }
    match (prompt, state.screen_mut()) {
        (Prompt::Search, Screen::List(list)) => list.set_filter(&typed),
        (Prompt::Search, Screen::Text(text)) => text.set_search(&typed),
        (Prompt::Command, _) => {}
    }
    match (key, prompt) {
        ("enter", Prompt::Command) => command(state, &typed),
        ("enter", Prompt::Search) => act(state, Action::NextMatch),
        ("esc", _) => {}
        _ => state.prompt = Some((prompt, typed)),
    }
}

/// What may be typed after a colon, or given to `cairn dashboard`.
pub(super) fn command(state: &mut State, line: &str) {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => {}
        ["q" | "q!" | "quit"] => state.quitting = true,
        ["ns" | "namespace" | "namespaces", name] => switch_namespace(state, (name != "all").then(|| name.to_owned())),
        [word] => {
            let home = kinds::HOME.iter().position(|name| *name == kinds::named(word).name);
            if home.is_none() {
                state.tabs.truncate(kinds::HOME.len());
                state.tabs.push(Screen::List(List::new(Source::kind(word, &state.namespace))));
            }
            switch_tab(state, home.unwrap_or(kinds::HOME.len()));
        }
        _ => state.notice = Some("Type a kind, such as deploy, or ns NAME.".to_owned()),
    }
}

fn switch_tab(state: &mut State, tab: usize) {
    state.stack.clear();
    state.tab = tab % state.tabs.len();
}

fn switch_namespace(state: &mut State, namespace: Option<String>) {
    state.stack.clear();
    for tab in &mut state.tabs {
        if let Screen::List(list) = tab
            && let Source::Kind { word, namespace: earlier } = &list.source
            && *earlier != namespace
            && list.kind.origin == Origin::Cluster
            && list.resource.as_ref().is_none_or(|resource| resource.namespaced)
        {
            list.restart(Source::kind(word, &namespace));
        }
    }
    state.namespace = namespace;
}

fn act(state: &mut State, action: Action) {
    let room = state.room();
    let page = room.1.saturating_sub(1).max(1) as isize;
    let rows = match action {
        Action::Up => -1,
        Action::Down => 1,
        Action::PageUp => -page,
        Action::PageDown => page,
        Action::Top => isize::MIN,
        Action::Bottom => isize::MAX,
        _ => 0,
    };
    match (action, state.screen_mut()) {
        (_, Screen::List(list)) if rows != 0 => list.move_by(rows),
        (_, Screen::Text(text)) if rows != 0 => text.scroll(rows, room),
        (Action::Quit, _) => state.quitting = true,
        (Action::Help, _) => state.helping = true,
        (Action::Command, _) => state.prompt = Some((Prompt::Command, String::new())),
        (Action::Search, screen) => state.prompt = Some((Prompt::Search, screen.query().to_owned())),
        (Action::NextTab, _) => switch_tab(state, state.tab + 1),
        (Action::PreviousTab, _) => switch_tab(state, state.tab + state.tabs.len() - 1),
        (Action::AllNamespaces, _) => switch_namespace(state, None),
        (Action::OwnNamespace, _) => switch_namespace(state, Some(state.whereabouts.namespace.clone())),
        (Action::Back, Screen::List(list)) if !list.filter.is_empty() => list.set_filter(""),
        (Action::Back, Screen::Text(text)) if !text.search.is_empty() => text.set_search(""),
        (Action::Back, _) => drop(state.stack.pop()),
        (Action::Reload, Screen::List(list)) => list.restart(list.source.clone()),
        (_, Screen::List(_)) => open(state, action),
        (_, Screen::Text(text)) => state.notice = act_on_text(text, action),
    }
}

/// Returns what the user should be told.
fn act_on_text(text: &mut Text, action: Action) -> Option<String> {
    match (action, &mut text.content) {
        (Action::Left, _) => text.left = text.left.saturating_sub(SIDEWAYS),
        (Action::Right, _) if !text.wrap => text.left += SIDEWAYS,
        (Action::Wrap, _) => (text.wrap, text.left) = (!text.wrap, 0),
        (Action::NextMatch | Action::PreviousMatch, _) if !text.search.is_empty() => {
            return (!text.find(action == Action::NextMatch)).then(|| format!("No line has {:?}.", text.search));
        }
        (Action::NextContainer | Action::PreviousLogs, Content::Logs { turn, previous, .. }) => {
            *turn += usize::from(action == Action::NextContainer);
            *previous ^= action == Action::PreviousLogs;
            text.following = true;
            text.restart();
        }
        (Action::Reload, _) => text.restart(),
        _ => {}
    }
    None
}

/// Opens a screen about the selected object.
fn open(state: &mut State, action: Action) {
    let Screen::List(list) = state.screen() else { return };
    let Some(meta) = list.selected().map(|item| &item.row.meta) else { return };
    let text = |content, title| Screen::Text(Text::new(content, title));
    if !matches!(action, Action::Open | Action::Describe | Action::Yaml | Action::Logs | Action::PreviousLogs) {
        return;
    }
    let Some(resource) = &list.resource else {
        return state.stack.push(text(Content::Image(meta.uid.clone()), format!("image/{}", meta.name)));
    };
    let target = Target::named(resource.clone(), &meta.namespace, &meta.name);
    let title = target.label();
    let screen = match (action, list.kind.inside) {
        (Action::Open, Inside::Namespace) => {
            switch_namespace(state, Some(meta.name.clone()));
            return switch_tab(state, 0);
        }
        (Action::Open, Inside::Pods) => Screen::List(List::new(Source::PodsOf(target))),
        (Action::Open, Inside::Logs) | (Action::Logs | Action::PreviousLogs, _) => {
            text(Content::Logs { of: target, turn: 0, previous: action == Action::PreviousLogs }, title)
        }
        (Action::Yaml, _) => text(Content::Yaml(target), title),
        _ => text(Content::Description(target), title),
    };
    state.stack.push(screen);
}
