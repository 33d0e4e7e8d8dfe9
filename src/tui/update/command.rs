//! The `:` line.

use super::{dialog, navigate};
use crate::tui::item::Health;
use crate::tui::kinds;
use crate::tui::state::{Deed, Destination, Input, Overlay, Question, Screen, Source, State, Step, Tab, Vocabulary};

/// The first words that are no kinds, or are more than that.
const VERBS: [&str; 6] = ["overview", "ns", "ctx", "project", "help", "quit"];

pub(super) fn on_key(state: &mut State, mut input: Input, key: &str) {
    match key {
        "esc" | "ctrl-c" => {}
        "backspace" if input.text.is_empty() => {}
        "enter" => command(state, &input.text),
        _ => {
            input.press(key);
            state.overlay = Some(Overlay::Command(input));
        }
    }
}

pub(in crate::tui) fn command(state: &mut State, line: &str) {
    let (first, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let line = format!("{} {rest}", state.config.aliases.get(first).map_or(first, String::as_str));
    let (word, rest) = line.split_once(' ').map_or((&*line, ""), |(word, rest)| (word, rest.trim()));
    let namespace = |name: &str| (!matches!(name, "all" | "-A")).then(|| name.to_owned());
    let is_name = !rest.is_empty() && !rest.starts_with('/');
    match (word, kinds::named(word).name, rest) {
        ("", ..) => {}
        ("q" | "q!" | "quit", ..) => dialog::quit(state),
        ("help" | "?", ..) => state.overlay = Some(Overlay::Help { top: 0 }),
        ("overview" | "pulse" | "pulses", ..) => navigate::to_tab(state, 0),
        // For the test of what a crash leaves behind.
        #[cfg(debug_assertions)]
        ("crash!", ..) => panic!("asked to crash"),
        (_, "namespaces", name) if is_name => navigate::to_namespace(state, namespace(name)),
        (_, "contexts", name) if is_name => dialog::start(state, Deed::Switch(Destination::Context(name.to_owned()))),
        (_, "projects", name) if is_name => dialog::start(state, Deed::Switch(Destination::Project(name.to_owned()))),
        _ => {
            let (place, filter) =
                rest.split_once('/').map_or((rest, None), |(place, filter)| (place.trim(), Some(filter)));
            if place.contains(' ') {
                return state.tell(Health::Bad, "Write it as KIND, or KIND NAMESPACE, and then perhaps /FILTER.");
            }
            if !place.is_empty() {
                navigate::to_namespace(state, namespace(place));
            }
            show(state, Source::kind(word));
            filter.inspect(|filter| navigate::set_query(state, filter));
        }
    }
}

/// Kinds without a tab of their own take turns in the last one.
fn show(state: &mut State, source: Source) {
    let known = state.tabs.iter().position(|tab| matches!(&tab.screen, Screen::List(list) if list.source == source));
    let tab = known.unwrap_or_else(|| {
        state.tabs.truncate(1 + kinds::HOME.len());
        state.tabs.push(Tab { screen: Screen::list(source), visited: true });
        state.tabs.len() - 1
    });
    navigate::to_tab(state, tab);
}

/// Brings the completions of whatever is being typed up to date.
pub(super) fn suggest(state: &mut State) {
    let words = |vocabulary| state.words.get(&vocabulary).into_iter().flatten().map(String::as_str);
    let last_word = |input: &Input| input.text.rfind([' ', ',']).map_or(0, |at| at + 1);
    match &mut state.overlay {
        Some(Overlay::Command(input)) => match input.text.split_once(' ').map(|(first, _)| kinds::named(first).name) {
            None => {
                let ours = kinds::listable().map(|kind| kinds::short(kind.name)).chain(VERBS);
                input.suggest(
                    0,
                    ours.chain(state.config.aliases.keys().map(String::as_str)).chain(words(Vocabulary::Kinds)),
                );
            }
            Some("contexts") => input.suggest(last_word(input), words(Vocabulary::Contexts)),
            Some("projects") => input.suggest(last_word(input), words(Vocabulary::Projects)),
            Some(_) => input.suggest(last_word(input), words(Vocabulary::Namespaces).chain(["all"])),
        },
        Some(Overlay::Dialog(dialog)) => match dialog.step {
            Step::Ask(Question::Project, _) => dialog.input.suggest(0, words(Vocabulary::Projects)),
            Step::Ask(Question::Stores, _) => dialog.input.suggest(last_word(&dialog.input), words(Vocabulary::Stores)),
            _ => {}
        },
        _ => {}
    }
}
