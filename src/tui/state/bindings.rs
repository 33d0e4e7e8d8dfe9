//! Which keys apply to what is on the screen.

use std::collections::HashSet;

use super::{Form, Screen, Source, State};
use crate::tui::item::Subject;
use crate::tui::keys::{Action, Binding, Place};
use crate::tui::kinds::{self, Inside};

impl State {
    /// The bindings that work now, each with those of its keys that no earlier one has taken.
    pub(crate) fn bindings(&self) -> Vec<(&Binding, Vec<&str>)> {
        let mut taken = HashSet::new();
        let applying = self.config.bindings.iter().filter(|binding| self.applies(binding));
        let keyed = applying.map(|binding| {
            (binding, binding.keys.iter().map(String::as_str).filter(|key| taken.insert(*key)).collect::<Vec<_>>())
        });
        keyed.filter(|(binding, keys)| !keys.is_empty() && self.ban(binding).is_none()).collect()
    }

    /// What the first key of an action is called, for a hint.
    pub(crate) fn key_of(&self, action: Action) -> &str {
        let binding = self.config.bindings.iter().find(|binding| binding.action == action);
        binding.and_then(|binding| binding.keys.first()).map_or("", String::as_str)
    }

    /// Why a binding that applies may not be used.
    pub(crate) fn ban(&self, binding: &Binding) -> Option<String> {
        let is_cloud = binding.place == Place::Images || self.subject().is_some_and(|it| it.kind().is_of_cloud());
        match self.place.half(is_cloud).and_then(|half| half.protection.as_ref()) {
            _ if !binding.changes => None,
            _ if self.config.readonly => Some("This dashboard is read-only.".to_owned()),
            Some(protection) if protection.readonly => Some(format!("Context {} is read-only.", protection.context)),
            _ => None,
        }
    }

    pub(crate) fn applies(&self, binding: &Binding) -> bool {
        let offered = |subject: &Subject| match binding.action {
            Action::Open => subject.kind().inside != Inside::Nothing,
            Action::Own(index) => self.config.commands[index].is_for(subject),
            action => subject.kind().has(action),
        };
        match (binding.place, self.screen()) {
            _ if binding.action == Action::Cancel => self.job_rows() > 0,
            _ if binding.action == Action::Namespace => self.place.cluster.is_some(),
            _ if binding.action == Action::Forwards => self.place.cluster.is_some() || self.forwards().count() > 0,
            (Place::Lists, Screen::List(list)) if matches!(binding.action, Action::SortCpu | Action::SortMemory) => {
                list.source.has_usage()
            }
            (Place::Object, Screen::Text(text)) => {
                let is_other_form = match binding.action {
                    Action::Describe => text.content.form != Form::Description,
                    Action::Yaml => text.content.form != Form::Yaml,
                    action => matches!(action, Action::Edit | Action::Reveal | Action::Logs | Action::Events),
                };
                !text.is_log() && is_other_form && offered(&text.content.of)
            }
            (Place::Object, _) => self.subject().is_some_and(offered),
            (Place::Images, Screen::List(list)) => list.source == Source::kind(kinds::IMAGES),
            (Place::Logs, Screen::Text(text)) => text.is_log(),
            (Place::Anywhere | Place::Moving, _)
            | (Place::Lists, Screen::List(_))
            | (Place::Texts, Screen::Text(_)) => true,
            _ => false,
        }
    }
}
