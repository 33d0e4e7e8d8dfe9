//! `dashboard.yaml`: the theme, keys, aliases and commands of one's own.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::item::Item;
use super::keys::{self, Action, Binding, Place};
use super::kinds;
use super::theme::{Palette, ROLES, Theme};
use crate::client::Session;
use crate::error::{Error, Result};
use crate::model::settings;
use crate::model::text::{self, nearest};
use crate::sys::files;

const FORMAT: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    theme: Palette,
    colors: BTreeMap<String, String>,
    mouse: Option<bool>,
    readonly: bool,
    keys: BTreeMap<String, Vec<String>>,
    aliases: BTreeMap<String, String>,
    commands: Vec<OwnCommand>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwnCommand {
    pub(super) name: String,
    key: String,
    /// For the shell. What it is about comes in variables, so that no name is ever read as code.
    pub(super) run: String,
    /// Empty for every kind.
    #[serde(default)]
    kinds: Vec<String>,
    /// It changes nothing.
    #[serde(default)]
    pub(super) readonly: bool,
    #[serde(default)]
    pub(super) confirm: bool,
    /// Its output stays until Enter is pressed.
    #[serde(default)]
    pub(super) wait: bool,
}

impl OwnCommand {
    pub(super) fn is_for(&self, item: &Item) -> bool {
        let is_its_kind = |word: &String| match &item.shape.resource {
            _ if [word, kinds::named(word).name].contains(&item.kind().name) && !item.kind().name.is_empty() => true,
            Some(resource) => *word == resource.plural || *word == resource.qualified(&resource.plural),
            None => false,
        };
        self.kinds.is_empty() || self.kinds.iter().any(is_its_kind)
    }
}

pub(super) struct Config {
    pub(super) theme: Theme,
    pub(super) mouse: bool,
    pub(super) readonly: bool,
    /// Where two have the same key, the earlier wins.
    pub(super) bindings: Vec<Binding>,
    pub(super) aliases: BTreeMap<String, String>,
    pub(super) commands: Vec<OwnCommand>,
}

impl Config {
    pub(super) fn load(session: &Session) -> Result<Self> {
        let path = session.home.config.join("dashboard.yaml");
        let bytes = files::read_optional(&path)?.unwrap_or_default();
        let config = text::decode(&bytes).map_err(complaint).and_then(|text| Self::parse(&text));
        let mut config = config.map_err(|error| error.context(format_args!("cannot use {}", path.display())))?;
        if session.env.get("NO_COLOR").is_some() {
            config.theme = Theme::new(Palette::Plain.colours());
        }
        Ok(config)
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<u32>,
        }
        let file = match settings::parse(text).map_err(complaint)? {
            None => File::default(),
            Some(Version { format: Some(FORMAT) }) => settings::parse(text).map_err(complaint)?.unwrap_or_default(),
            Some(Version { format: Some(format) }) if format > FORMAT => {
                return Err(complaint(format_args!("it has format {format}")).hint("it needs a newer cairn"));
            }
            Some(_) => return Err(complaint("it names no known format").hint("begin it with `format: 1`")),
        };
        let mut colours = file.theme.colours();
        for (role, colour) in &file.colors {
            let at = ROLES.iter().position(|known| known == role).ok_or_else(|| unknown("color", role, ROLES))?;
            colours[at] = colour.parse().map_err(|_| {
                complaint(format_args!("{colour:?} is no color"))
                    .hint("give a name, a number up to 255, or \"#rrggbb\"")
            })?;
        }
        Ok(Self {
            theme: Theme::new(colours),
            mouse: file.mouse.unwrap_or(true),
            readonly: file.readonly,
            bindings: bindings(&file)?,
            aliases: file.aliases,
            commands: file.commands,
        })
    }
}

/// The user's commands and keys come before the built-in ones, and so win over them.
fn bindings(file: &File) -> Result<Vec<Binding>> {
    let own = file.commands.iter().enumerate().map(|(index, command)| Binding {
        action: Action::Own(index),
        name: command.name.clone(),
        keys: vec![command.key.clone()],
        place: Place::Object,
        help: command.name.clone(),
        rank: 6,
        changes: !command.readonly,
    });
    let (mut bindings, mut defaults): (Vec<_>, _) = (own.collect(), keys::defaults());
    for (name, keys) in &file.keys {
        let at = defaults.iter().position(|binding| binding.name == *name);
        let at = at.ok_or_else(|| unknown("action", name, defaults.iter().map(|binding| binding.name.as_str())))?;
        bindings.push(Binding { keys: keys.clone(), ..defaults.remove(at) });
    }
    if let Some(key) = bindings.iter().flat_map(|binding| &binding.keys).find(|key| !keys::exists(key)) {
        return Err(complaint(format_args!("there is no key {key:?}")).hint("write it as x, X, ctrl-x, alt-x or f5"));
    }
    bindings.extend(defaults);
    Ok(bindings)
}

fn complaint(cause: impl ToString) -> Error {
    Error::config(cause.to_string())
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<_> = known.into_iter().collect();
    complaint(format_args!("there is no {what} {name:?}")).hint(match nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean {near:?}?"),
        None => format!("choose from {}", known.join(", ")),
    })
}
