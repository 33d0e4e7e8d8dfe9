//! `create`, `delete`, `list`, `set` and `show` for every noun of [`table`], and the verbs that only some have.

mod examples;
mod field;
mod grant;
mod list;
mod membership;
mod password;
mod table;
mod verbs;

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand};

use self::field::{flag, option};
use self::table::{NOUNS, Noun};
use crate::cli::Invocation;
use crate::client::identity::Kind;
use crate::error::{Error, Result};
use crate::output::noun::{ListOutput, ShowOutput};

/// The id of the argument that names the objects to act on.
const TARGET: &str = "target";

pub(crate) struct NounCommand {
    noun: &'static Noun,
    given: ArgMatches,
}

fn noun_named(name: &str) -> Option<&'static Noun> {
    NOUNS.iter().find(|noun| noun.kind.one == name)
}

impl Subcommand for NounCommand {
    fn augment_subcommands(command: Command) -> Command {
        // Deferred, so that no other command pays for building these flags.
        command.subcommands(NOUNS.iter().map(|noun| Command::new(noun.kind.one).about(noun.about).defer(add_verbs)))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        noun_named(name).is_some()
    }
}

impl FromArgMatches for NounCommand {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let parsed =
            matches.subcommand().and_then(|(name, given)| Some(Self { noun: noun_named(name)?, given: given.clone() }));
        parsed.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

fn add_verbs(command: Command) -> Command {
    let Some(noun) = noun_named(command.get_name()) else { return command };
    let (Kind { one, many }, is_project) = (noun.kind, noun.kind == Kind::PROJECT);
    let a = if one.starts_with('e') { "an" } else { "a" };
    let named = |verb: &'static str, how_many: clap::builder::ValueRange| {
        let target =
            Arg::new(TARGET).value_name(one.to_uppercase()).num_args(how_many).required(true).help("Name or ID");
        Command::new(verb)
            .arg(target)
            .args(noun.lives_in_domain().then(|| option("domain", "The domain that it is in")))
    };
    let create = Command::new("create")
        .args(noun.fields.iter().flat_map(|field| field.args(true)))
        .args(noun.has_unique_name().then(|| flag("or-show", "If the name is taken, show the one that has it")));
    let list = Command::new("list")
        .args(noun.filters.iter().flat_map(|field| field.args(false)))
        .args((!noun.long.is_empty()).then(|| flag("long", "Print more columns")));
    let settable = noun.fields.iter().filter(|field| field.is_settable());
    let show = named("show", 1.into())
        .args(is_project.then(|| flag("parents", "Add the IDs of the projects above it")))
        .args(is_project.then(|| flag("children", "Add the IDs of the projects below it")));
    let command = command.subcommands([
        ShowOutput::augment_args(create).about(format!("Create {a} {one}")),
        named("delete", (1..).into()).about(format!("Delete {many}")),
        ListOutput::augment_args(list).about(format!("List {many}")),
        named("set", 1.into()).args(settable.flat_map(|field| field.args(false))).about(format!("Change {a} {one}")),
        ShowOutput::augment_args(show).about(format!("Show {a} {one}")),
    ]);
    let command = match noun.kind {
        Kind::USER => password::Verb::augment_subcommands(command),
        Kind::GROUP => membership::GroupVerb::augment_subcommands(command),
        Kind::ROLE => grant::Verb::augment_subcommands(command),
        Kind::ENDPOINT => membership::EndpointVerb::augment_subcommands(command),
        _ => command,
    };
    examples::add(command, &format!("cairn {one}")).subcommand_required(true).arg_required_else_help(true)
}

impl NounCommand {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let Self { noun, given: all } = self;
        match (all.subcommand(), noun.kind) {
            (Some(("create", given)), _) => verbs::create(cx, noun, given).await,
            (Some(("delete", given)), _) => verbs::delete(cx, noun, given).await,
            (Some(("list", given)), _) => list::run(cx, noun, given).await,
            (Some(("set", given)), _) => verbs::set(cx, noun, given).await,
            (Some(("show", given)), _) => verbs::show(cx, noun, given).await,
            (_, Kind::USER) => parsed::<password::Verb>(&all)?.run(cx).await,
            (_, Kind::GROUP) => parsed::<membership::GroupVerb>(&all)?.run(cx).await,
            (_, Kind::ROLE) => parsed::<grant::Verb>(&all)?.run(cx).await,
            _ => parsed::<membership::EndpointVerb>(&all)?.run(cx).await,
        }
    }
}

fn parsed<T: FromArgMatches>(given: &ArgMatches) -> Result<T> {
    T::from_arg_matches(given).map_err(|cause| Error::usage(cause.kind().to_string()))
}
