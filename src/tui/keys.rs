//! The one table of key bindings. The footer, the help screen and the config file's names are made from it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Help,
    Command,
    Back,
    Quit,
    Reload,
    NextTab,
    PreviousTab,
    Cancel,
    Up,
    Down,
    PageUp,
    PageDown,
    Top,
    Bottom,
    Left,
    Right,
    Namespace,
    Filter,
    Faults,
    Mark,
    Unmark,
    SortName,
    SortAge,
    SortStatus,
    SortCpu,
    SortMemory,
    SortLeft,
    SortRight,
    Invert,
    Open,
    Describe,
    Yaml,
    Reveal,
    Logs,
    Previous,
    Events,
    Tree,
    Why,
    Shell,
    Attach,
    Forward,
    Forwards,
    Stop,
    Edit,
    Delete,
    Kill,
    Scale,
    Restart,
    Cordon,
    Uncordon,
    Drain,
    Upload,
    Download,
    Share,
    Copy,
    Search,
    NextMatch,
    PreviousMatch,
    Wrap,
    Save,
    Follow,
    Container,
    PreviousRun,
    Timestamps,
    /// One of the config file's commands, by its position there.
    Own(usize),
}

/// Where a binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// On an object whose kind has the action.
    Object,
    Images,
    Logs,
    Texts,
    Lists,
    Moving,
    Anywhere,
}

impl Place {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Object | Self::Images => "The selected object",
            Self::Logs | Self::Texts => "This text",
            Self::Lists => "This list",
            Self::Moving => "Moving",
            Self::Anywhere => "Anywhere",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Binding {
    pub(super) action: Action,
    /// What the config file and the footer call it.
    pub(super) name: String,
    /// The first is the one that the footer shows.
    pub(super) keys: Vec<String>,
    pub(super) place: Place,
    pub(super) help: String,
    /// Where the footer has no room for all, higher ranks stay. Zero is never shown there.
    pub(super) rank: u8,
    /// Whether `--readonly` removes it.
    pub(super) changes: bool,
}

const READS: bool = false;
const CHANGES: bool = true;

/// The action, its name, its keys, where it applies, its rank in the footer, whether it changes anything, and its help.
const TABLE: &[(Action, &str, &str, Place, u8, bool, &str)] = {
    use Action::*;
    use Place::{Anywhere, Images, Lists, Moving, Object, Texts};
    &[
        (Open, "open", "enter", Object, 5, READS, "go into it"),
        (Describe, "describe", "d", Object, 7, READS, "describe"),
        (Yaml, "yaml", "y", Object, 4, READS, "show as YAML"),
        (Reveal, "reveal", "x", Object, 7, READS, "show or mask the values"),
        (Logs, "logs", "l", Object, 7, READS, "follow the logs"),
        (Previous, "previous-logs", "p", Object, 0, READS, "logs of the previous run"),
        (Events, "events", "v", Object, 2, READS, "show its events"),
        (Tree, "tree", "t", Object, 2, READS, "tree of owners and owned"),
        (Why, "why", "w", Object, 3, READS, "why it is as it is"),
        (Shell, "shell", "s", Object, 3, CHANGES, "open a shell"),
        (Attach, "attach", "a", Object, 0, CHANGES, "join its own process"),
        (Forward, "port-forward", "F", Object, 1, CHANGES, "forward local ports to it"),
        (Stop, "stop", "ctrl-d", Object, 7, READS, "stop forwarding"),
        (Edit, "edit", "e", Object, 3, CHANGES, "edit in $EDITOR"),
        (Scale, "scale", "s", Object, 6, CHANGES, "scale"),
        (Restart, "restart", "r", Object, 4, CHANGES, "restart its pods"),
        (Cordon, "cordon", "c", Object, 6, CHANGES, "cordon: take no new pods"),
        (Uncordon, "uncordon", "u", Object, 4, CHANGES, "uncordon"),
        (Drain, "drain", "r", Object, 6, CHANGES, "drain: evict its pods"),
        (Upload, "upload", "u", Images, 7, CHANGES, "upload a new image"),
        (Download, "download", "D", Object, 6, READS, "download to a file"),
        (Share, "share", "s", Object, 5, CHANGES, "share with a project"),
        (Copy, "copy", "c", Object, 5, CHANGES, "copy to other stores"),
        (Delete, "delete", "ctrl-d", Object, 3, CHANGES, "delete"),
        (Kill, "kill", "ctrl-k", Object, 0, CHANGES, "delete without grace"),
        (Search, "search", "/", Texts, 8, READS, "search"),
        (NextMatch, "next", "n", Texts, 3, READS, "next match"),
        (PreviousMatch, "previous-match", "N", Texts, 0, READS, "previous match"),
        (Wrap, "wrap", "w", Texts, 6, READS, "wrap long lines"),
        (Follow, "follow", "s", Place::Logs, 4, READS, "pause, or follow again"),
        (Container, "container", "c", Place::Logs, 5, READS, "next container, or all"),
        (PreviousRun, "previous", "p", Place::Logs, 5, READS, "previous run, and back"),
        (Timestamps, "times", "t", Place::Logs, 2, READS, "show each line's time"),
        (Save, "save", "ctrl-s", Texts, 4, READS, "save to a file"),
        (Filter, "filter", "/", Lists, 8, READS, "filter: regex !not -l a=b"),
        (Faults, "faults", "ctrl-z", Lists, 0, READS, "only what is in trouble"),
        (Mark, "mark", "space", Lists, 1, READS, "mark, to act on several"),
        (Unmark, "unmark", "ctrl-\\", Lists, 0, READS, "clear the marks"),
        (SortName, "sort-name", "N", Lists, 0, READS, "sort by name"),
        (SortAge, "sort-age", "A", Lists, 0, READS, "sort by age"),
        (SortStatus, "sort-status", "S", Lists, 0, READS, "sort by status"),
        (SortCpu, "sort-cpu", "C", Lists, 0, READS, "sort by use of CPU"),
        (SortMemory, "sort-memory", "M", Lists, 0, READS, "sort by use of memory"),
        (SortRight, "sort", ">", Lists, 1, READS, "sort by the next column"),
        (SortLeft, "sort-left", "<", Lists, 0, READS, "sort by the one before"),
        (Invert, "invert", "I", Lists, 0, READS, "invert the order"),
        (Command, "kind", ":", Anywhere, 8, READS, "KIND, ns, ctx or project"),
        (Namespace, "namespace", "0 1 2 3 4 5 6 7 8 9", Anywhere, 0, READS, "all namespaces, or one"),
        (NextTab, "next-tab", "tab", Anywhere, 0, READS, "next tab"),
        (PreviousTab, "previous-tab", "shift-tab", Anywhere, 0, READS, "previous tab"),
        (Forwards, "forwards", "f", Anywhere, 0, READS, "list the port-forwards"),
        (Reload, "reload", "ctrl-r", Anywhere, 0, READS, "load again"),
        (Cancel, "cancel", "ctrl-x", Anywhere, 9, READS, "stop the latest task"),
        (Back, "back", "esc", Anywhere, 9, READS, "clear a filter, go back"),
        (Help, "help", "?", Anywhere, 10, READS, "show these keys"),
        (Quit, "quit", "q ctrl-c", Anywhere, 2, READS, "quit"),
        (Up, "up", "up k", Moving, 0, READS, "up"),
        (Down, "down", "down j", Moving, 0, READS, "down"),
        (PageUp, "page-up", "pgup ctrl-b", Moving, 0, READS, "a page up"),
        (PageDown, "page-down", "pgdn ctrl-f", Moving, 0, READS, "a page down"),
        (Top, "top", "home g", Moving, 0, READS, "to the top"),
        (Bottom, "bottom", "end G", Moving, 0, READS, "to the end"),
        (Left, "left", "left", Moving, 0, READS, "scroll left"),
        (Right, "right", "right", Moving, 0, READS, "scroll right"),
    ]
};

pub(super) fn defaults() -> Vec<Binding> {
    let binding = |&(action, name, keys, place, rank, changes, help): &(Action, &str, &str, Place, u8, bool, &str)| {
        let keys = keys.split(' ').map(str::to_owned).collect();
        Binding { action, name: name.to_owned(), keys, place, help: help.to_owned(), rank, changes }
    };
    TABLE.iter().map(binding).collect()
}

const NAMED: [(KeyCode, &str); 15] = [
    (KeyCode::Char(' '), "space"),
    (KeyCode::Enter, "enter"),
    (KeyCode::Esc, "esc"),
    (KeyCode::Tab, "tab"),
    (KeyCode::BackTab, "shift-tab"),
    (KeyCode::Backspace, "backspace"),
    (KeyCode::Delete, "delete"),
    (KeyCode::Up, "up"),
    (KeyCode::Down, "down"),
    (KeyCode::Left, "left"),
    (KeyCode::Right, "right"),
    (KeyCode::PageUp, "pgup"),
    (KeyCode::PageDown, "pgdn"),
    (KeyCode::Home, "home"),
    (KeyCode::End, "end"),
];

/// A key by the name that it has in the table.
pub(super) fn name(key: KeyEvent) -> String {
    match key.code {
        // Terminals send the same byte for both.
        KeyCode::Char('4') if key.modifiers == KeyModifiers::CONTROL => "ctrl-\\".to_owned(),
        KeyCode::Char(c) if key.modifiers == KeyModifiers::CONTROL => format!("ctrl-{c}"),
        KeyCode::Char(c) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT => format!("alt-{c}"),
        KeyCode::Char(c) if c != ' ' => c.to_string(),
        KeyCode::F(number) => format!("f{number}"),
        code => NAMED.iter().find(|(named, _)| *named == code).map_or("", |(_, name)| name).to_owned(),
    }
}

/// The character that a key types, if it does.
pub(super) fn typed(key: &str) -> Option<char> {
    if key == "space" { Some(' ') } else { key.parse().ok() }
}

/// Whether some key has this name.
pub(super) fn exists(key: &str) -> bool {
    let is_control = |rest: &str| rest.parse().is_ok_and(|c: char| matches!(c, 'a'..='z' | '\\') && !"im".contains(c));
    key.strip_prefix("alt-").unwrap_or(key).parse::<char>().is_ok_and(|c| c != ' ')
        || key.strip_prefix("ctrl-").is_some_and(is_control)
        || key.strip_prefix('f').is_some_and(|number| matches!(number.parse(), Ok(1..=12u8)))
        || NAMED.iter().any(|(_, name)| *name == key)
}
