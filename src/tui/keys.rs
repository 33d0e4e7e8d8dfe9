//! The one table of key bindings. The footer and the help screen are made from it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::state::{Content, Screen, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Up,
    Down,
    PageUp,
    PageDown,
    Top,
    Bottom,
    Left,
    Right,
    NextTab,
    PreviousTab,
    Open,
    Describe,
    Yaml,
    Logs,
    PreviousLogs,
    NextContainer,
    Wrap,
    Search,
    NextMatch,
    PreviousMatch,
    Command,
    AllNamespaces,
    OwnNamespace,
    Reload,
    Back,
    Help,
    Quit,
}

/// Where a binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Anywhere,
    Lists,
    /// A list whose selected object has logs.
    PodLists,
    Texts,
    Logs,
}

pub(super) struct Binding {
    /// The first is the one that the footer shows.
    pub(super) keys: &'static [&'static str],
    pub(super) action: Action,
    pub(super) place: Place,
    pub(super) help: &'static str,
    /// Its word in the footer, if it is shown there.
    pub(super) hint: &'static str,
}

const fn bind(keys: &'static [&str], action: Action, place: Place, help: &'static str, hint: &'static str) -> Binding {
    Binding { keys, action, place, help, hint }
}

/// In the footer's order.
pub(super) const BINDINGS: &[Binding] = &[
    bind(&["?"], Action::Help, Place::Anywhere, "show these keys", "help"),
    bind(&["enter"], Action::Open, Place::Lists, "open its pods or its log", ""),
    bind(&["d"], Action::Describe, Place::Lists, "describe", "describe"),
    bind(&["y"], Action::Yaml, Place::Lists, "show as YAML", "yaml"),
    bind(&["l"], Action::Logs, Place::PodLists, "follow the log", "logs"),
    bind(&["p"], Action::PreviousLogs, Place::PodLists, "log of the previous run", ""),
    bind(&["/"], Action::Search, Place::Lists, "filter: text, !text, -l a=b", "filter"),
    bind(&[":"], Action::Command, Place::Lists, "go to a kind, or ns NAME", "kind"),
    bind(&["tab"], Action::NextTab, Place::Lists, "next tab", "next"),
    bind(&["shift-tab"], Action::PreviousTab, Place::Lists, "previous tab", ""),
    bind(&["0"], Action::AllNamespaces, Place::Lists, "all namespaces", ""),
    bind(&["1"], Action::OwnNamespace, Place::Lists, "the context's namespace", ""),
    bind(&["/"], Action::Search, Place::Texts, "search", "search"),
    bind(&["n"], Action::NextMatch, Place::Texts, "next match", "next"),
    bind(&["N"], Action::PreviousMatch, Place::Texts, "previous match", ""),
    bind(&["w"], Action::Wrap, Place::Texts, "wrap long lines", "wrap"),
    bind(&["left"], Action::Left, Place::Texts, "scroll left", ""),
    bind(&["right"], Action::Right, Place::Texts, "scroll right", ""),
    bind(&["c"], Action::NextContainer, Place::Logs, "next container", "container"),
    bind(&["p"], Action::PreviousLogs, Place::Logs, "previous run, and back", "previous"),
    bind(&["up", "k"], Action::Up, Place::Anywhere, "up", ""),
    bind(&["down", "j"], Action::Down, Place::Anywhere, "down", ""),
    bind(&["pgup", "ctrl-b"], Action::PageUp, Place::Anywhere, "a page up", ""),
    bind(&["pgdn", "ctrl-f"], Action::PageDown, Place::Anywhere, "a page down", ""),
    bind(&["home", "g"], Action::Top, Place::Anywhere, "to the top", ""),
    bind(&["end", "G"], Action::Bottom, Place::Anywhere, "to the end, and follow", ""),
    bind(&["ctrl-r"], Action::Reload, Place::Anywhere, "load again", ""),
    bind(&["esc"], Action::Back, Place::Anywhere, "clear a filter, go back", "back"),
    bind(&["q", "ctrl-c"], Action::Quit, Place::Anywhere, "quit", "quit"),
];

/// The bindings that apply to what is on the screen.
pub(super) fn active(state: &State) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(|binding| match (binding.place, state.screen()) {
        (Place::Anywhere, _) | (Place::Lists, Screen::List(_)) | (Place::Texts, Screen::Text(_)) => true,
        (Place::PodLists, Screen::List(list)) => list.kind.has_logs,
        (Place::Logs, Screen::Text(text)) => matches!(text.content, Content::Logs { .. }),
        _ => false,
    })
}

pub(super) fn action(state: &State, key: &str) -> Option<Action> {
    active(state).find(|binding| binding.keys.contains(&key)).map(|binding| binding.action)
}

/// A key by the name that it has in the table.
pub(super) fn name(key: KeyEvent) -> String {
    let named = match key.code {
        KeyCode::Char(c) if key.modifiers == KeyModifiers::CONTROL => return format!("ctrl-{c}"),
        KeyCode::Char(c) if key.modifiers == KeyModifiers::ALT => return format!("alt-{c}"),
        KeyCode::Char(c) => return c.to_string(),
        KeyCode::Enter => "enter",
        KeyCode::Esc => "esc",
        KeyCode::Tab => "tab",
        KeyCode::BackTab => "shift-tab",
        KeyCode::Backspace => "backspace",
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Left => "left",
        KeyCode::Right => "right",
        KeyCode::PageUp => "pgup",
        KeyCode::PageDown => "pgdn",
        KeyCode::Home => "home",
        KeyCode::End => "end",
        _ => "",
    };
    named.to_owned()
}
