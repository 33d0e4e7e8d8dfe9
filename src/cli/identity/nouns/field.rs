//! One flag of a noun: how clap parses it, and the value that it gives Keystone.

use std::collections::BTreeSet;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use serde_json::{Value, json};

use crate::cli::Invocation;
use crate::cli::identity::secret_input::read_new_password;
use crate::client::identity::Kind;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Text,
    Count,
    Flag,
    Choice(&'static [&'static str]),
    /// True with the field's own flag, and false with the other.
    Switch {
        off: &'static str,
    },
    /// The ID of the object that the value names.
    Reference(Kind),
    /// Comes with `--password-prompt`.
    Password,
    /// Comes with `--remove-tag` and `--clear-tags` on `set`.
    Tags,
    /// Repeated, and each value is a list with commas.
    Lists,
    /// Repeated `KEY=VALUE`, each of which becomes a key of the object itself.
    Properties,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verbs {
    Both,
    Create,
    /// An argument of `create` and a flag of `set`.
    Argument,
    /// An argument of `create` that cannot be changed.
    ArgumentOnly,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) flag: &'static str,
    /// Its place in the object, with slashes, or its name in a query. Empty where the verb's own code reads it.
    pub(super) key: &'static str,
    pub(super) shape: Shape,
    pub(super) verbs: Verbs,
    help: &'static str,
    /// The flag that names the domain of the object referred to.
    domain_flag: Option<&'static str>,
    rival: Option<&'static str>,
}

impl Field {
    pub(super) const fn new(flag: &'static str, key: &'static str, shape: Shape, help: &'static str) -> Self {
        Self { flag, key, shape, help, verbs: Verbs::Both, domain_flag: None, rival: None }
    }

    pub(super) const fn on(self, verbs: Verbs) -> Self {
        Self { verbs, ..self }
    }

    pub(super) const fn in_domain(self, flag: &'static str) -> Self {
        Self { domain_flag: Some(flag), ..self }
    }

    pub(super) const fn rival(self, flag: &'static str) -> Self {
        Self { rival: Some(flag), ..self }
    }

    pub(super) fn is_settable(&self) -> bool {
        matches!(self.verbs, Verbs::Both | Verbs::Argument)
    }

    pub(super) fn args(&self, creating: bool) -> Vec<Arg> {
        let own = if creating && matches!(self.verbs, Verbs::Argument | Verbs::ArgumentOnly) {
            Arg::new(self.flag).value_name(self.flag.to_uppercase()).help(self.help).required(true)
        } else {
            option(self.flag, self.help).conflicts_with_all(self.rival)
        };
        let mut args = match self.shape {
            Shape::Text | Shape::Reference(_) => vec![own],
            Shape::Count => vec![own.value_name("COUNT").value_parser(value_parser!(u32).range(1..))],
            Shape::Flag => vec![flag(self.flag, self.help).conflicts_with_all(self.rival)],
            Shape::Choice(choices) => vec![own.value_parser(PossibleValuesParser::new(choices))],
            Shape::Switch { off } => {
                vec![
                    flag(self.flag, self.help).conflicts_with(off),
                    flag(off, format!("The opposite of --{}", self.flag)),
                ]
            }
            Shape::Password => vec![
                own.allow_hyphen_values(true).conflicts_with("password-prompt"),
                flag("password-prompt", "Ask for the password, or read it from stdin"),
            ],
            Shape::Tags if !creating => vec![
                own.action(ArgAction::Append),
                option("remove-tag", "Remove this tag; repeat for more").action(ArgAction::Append),
                flag("clear-tags", "Remove all its present tags"),
            ],
            Shape::Tags | Shape::Lists => vec![own.action(ArgAction::Append)],
            Shape::Properties => vec![own.action(ArgAction::Append).value_name("KEY=VALUE").value_parser(property)],
        };
        let own_domain_flag = self.domain_flag.filter(|flag| *flag != "domain");
        args.extend(
            own_domain_flag.map(|name| option(name, format!("The domain of --{}", self.flag)).requires(self.flag)),
        );
        args
    }

    /// What the command line gives for this field. `present` is the object as it is now, if it exists.
    pub(super) async fn value(&self, cx: &Invocation, given: &ArgMatches, present: &Value) -> Result<Option<Value>> {
        let text = || given.get_one::<String>(self.flag);
        Ok(match self.shape {
            Shape::Text | Shape::Choice(_) => text().map(|text| json!(text)),
            Shape::Count => given.get_one::<u32>(self.flag).map(|count| json!(count)),
            Shape::Flag => is_set(given, self.flag).then_some(json!(true)),
            Shape::Switch { off } => {
                (is_set(given, self.flag) || is_set(given, off)).then(|| json!(!is_set(given, off)))
            }
            Shape::Reference(kind) => {
                let Some(name) = text() else { return Ok(None) };
                let domain = self.domain_flag.and_then(|flag| optional(given, flag));
                Some(cx.session.cloud()?.find_id(kind, name, domain).await?.into())
            }
            Shape::Password if is_set(given, "password-prompt") => Some(json!(read_new_password(cx)?)),
            Shape::Password => text().map(|text| json!(text)),
            Shape::Tags => {
                let (added, removed) = (many(given, self.flag), many(given, "remove-tag"));
                let clear = is_set(given, "clear-tags");
                let kept =
                    present[self.key].as_array().filter(|_| !clear).into_iter().flatten().filter_map(Value::as_str);
                let tags: BTreeSet<_> =
                    kept.filter(|tag| !removed.contains(tag)).chain(added.iter().copied()).collect();
                (clear || !added.is_empty() || !removed.is_empty()).then(|| json!(tags))
            }
            Shape::Lists => {
                let lists: Vec<Vec<_>> = many(given, self.flag).iter().map(|list| list.split(',').collect()).collect();
                (!lists.is_empty()).then(|| json!(lists))
            }
            Shape::Properties => {
                given.get_many::<(String, Value)>(self.flag).map(|pairs| Value::Object(pairs.cloned().collect()))
            }
        })
    }
}

fn property(text: &str) -> Result<(String, Value), &'static str> {
    let (key, value) = crate::model::text::key_value(text)?;
    let boolean = value.to_ascii_lowercase().parse().ok().filter(|_| key == "is_domain");
    Ok((key, boolean.map_or_else(|| value.into(), Value::Bool)))
}

pub(super) fn option(name: &'static str, help: impl Into<String>) -> Arg {
    Arg::new(name).long(name).value_name(name.rsplit('-').next().unwrap_or(name).to_uppercase()).help(help.into())
}

pub(super) fn flag(name: &'static str, help: impl Into<String>) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help.into())
}

// These three also take the name of a flag that the verb does not have.

pub(super) fn is_set(given: &ArgMatches, name: &str) -> bool {
    matches!(given.try_get_one::<bool>(name), Ok(Some(true)))
}

pub(super) fn optional<'a>(given: &'a ArgMatches, name: &str) -> Option<&'a str> {
    many(given, name).pop()
}

pub(super) fn many<'a>(given: &'a ArgMatches, name: &str) -> Vec<&'a str> {
    given.try_get_many::<String>(name).ok().flatten().into_iter().flatten().map(String::as_str).collect()
}
