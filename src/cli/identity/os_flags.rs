//! The `--os-*` flags: one for each setting of a cloud, on every command and hidden from its help.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::client::config::clouds::keys;

pub(in crate::cli) struct OsFlags(BTreeMap<String, String>);

impl OsFlags {
    pub(in crate::cli) fn settings(self) -> BTreeMap<String, String> {
        self.0
    }
}

impl Args for OsFlags {
    fn augment_args(command: Command) -> Command {
        command.args(keys::with_flags().map(|key| {
            let flag = Arg::new(keys::flag(key)).long(keys::flag(key)).value_name("VALUE").global(true).hide(true);
            // A secret may begin with a dash, and clap's error about an unknown flag would quote it.
            flag.allow_hyphen_values(keys::SECRET.contains(&key))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OsFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: &str| Some((key.to_owned(), matches.get_one::<String>(&keys::flag(key))?.clone()));
        Ok(Self(keys::with_flags().filter_map(given).filter(|(_, value)| !value.is_empty()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
