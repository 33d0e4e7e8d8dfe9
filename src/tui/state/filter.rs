//! What `/` takes: words that are text or regular expressions, and a label selector.

use regex::{Regex, RegexBuilder};

use crate::model::kube::selector::Selector;
use crate::tui::item::Item;

/// Keeps a pattern that is half typed from taking long to build.
const LARGEST_PATTERN: usize = 1 << 20;

/// Finds `word` as it is written or as a regular expression, in any case.
pub(super) fn pattern(word: &str) -> Option<Regex> {
    let build = |source: &str| {
        RegexBuilder::new(source).case_insensitive(true).multi_line(true).size_limit(LARGEST_PATTERN).build().ok()
    };
    let literal = regex::escape(word);
    let is_literal = !word.contains(|c| r"\.+*?()|[]{}^$".contains(c));
    if is_literal { build(&literal) } else { build(&format!("{literal}|(?:{word})")).or_else(|| build(&literal)) }
}

struct Word {
    text: Regex,
    /// As in k9s, `app=web` and `-lapp=web` select by label.
    labels: Option<Selector>,
    /// Whether it must be found or must not.
    wanted: bool,
}

impl Word {
    fn new(typed: &str) -> Option<Self> {
        let word = Some(typed.strip_prefix('!').unwrap_or(typed)).filter(|word| !word.is_empty())?;
        let labels = word.contains('=').then(|| word.strip_prefix("-l").unwrap_or(word).parse().ok()).flatten();
        Some(Self { text: pattern(word)?, labels, wanted: word == typed })
    }

    fn passes(&self, item: &Item) -> bool {
        let is_selected = self.labels.as_ref().is_some_and(|selector| selector.matches(Some(&item.labels)));
        (is_selected || self.text.is_match(item.searchable())) == self.wanted
    }
}

#[derive(Default)]
pub(crate) struct Filter {
    pub(crate) text: String,
    words: Vec<Word>,
    labels: Option<Selector>,
    /// What is wrong with the selector, which then lets nothing pass.
    pub(crate) problem: Option<String>,
}

impl Filter {
    pub(crate) fn new(text: &str) -> Self {
        let spaced = format!(" {text} ");
        let (words, selector) = spaced.split_once(" -l ").unwrap_or((text, ""));
        let words = words.split_whitespace().filter_map(Word::new);
        let labels = Some(selector.trim()).filter(|selector| !selector.is_empty()).map(str::parse::<Selector>);
        let problem = labels.as_ref().and_then(|parsed| parsed.as_ref().err()).map(ToString::to_string);
        Self { text: text.to_owned(), words: words.collect(), labels: labels.and_then(Result::ok), problem }
    }

    pub(super) fn passes(&self, item: &Item) -> bool {
        self.problem.is_none()
            && self.labels.as_ref().is_none_or(|selector| selector.matches(Some(&item.labels)))
            && self.words.iter().all(|word| word.passes(item))
    }
}
