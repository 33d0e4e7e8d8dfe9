//! The `:` line.

use super::{dialog, navigate};
use crate::model::kube::names::dns_label;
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
    let is_name = !rest.is_empty() && !rest.starts_with('/');
    match (word, kinds::named(word).name, rest) {
        ("", ..) => {}
        ("q" | "q!" | "quit", ..) => dialog::quit(state),
        ("help" | "?", ..) => state.overlay = Some(Overlay::Help { top: 0 }),
        ("overview" | "pulse" | "pulses", ..) => navigate::to_tab(state, 0),
        // For the test of what a crash leaves behind.
        #[cfg(debug_assertions)]
        ("crash!", ..) => panic!("asked to crash"),
        (_, "namespaces", name) if is_name => _ = enter(state, name),
        (_, "contexts", name) if is_name => dialog::start(state, Deed::Switch(Destination::Context(name.to_owned()))),
        (_, "projects", name) if is_name => dialog::start(state, Deed::Switch(Destination::Project(name.to_owned()))),
        _ => open(state, word, rest),
    }
}

/// A kind is followed by a namespace and labels, in any order, and then by `/FILTER`.
fn open(state: &mut State, kind: &str, rest: &str) {
    let spaced = format!(" {rest}");
    let (before, text) = spaced.split_once(" /").unwrap_or((rest, ""));
    let (mut filter, places): (Vec<_>, Vec<_>) =
        before.split_whitespace().filter(|word| *word != "-l").partition(|word| word.contains('='));
    if places.len() > 1 {
        return state.tell(Health::Bad, "Write it as KIND, and then perhaps NAMESPACE, LABEL=VALUE and /FILTER.");
    }
    if places.into_iter().all(|place| enter(state, place)) {
        show(state, Source::kind(kind));
        filter.extend(Some(text).filter(|text| !text.is_empty()));
        if !filter.is_empty() {
            navigate::set_query(state, &filter.join(" "));
        }
    }
}

/// False for what cannot be a namespace's name.
fn enter(state: &mut State, namespace: &str) -> bool {
    match namespace {
        "all" | "-A" => navigate::to_namespace(state, None),
        name if dns_label(name).is_ok() => navigate::to_namespace(state, Some(name.to_owned())),
        _ => {
            state.tell(Health::Bad, format_args!("No namespace can be called {namespace:?}. `:ns` lists them."));
            return false;
        }
    }
    true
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
