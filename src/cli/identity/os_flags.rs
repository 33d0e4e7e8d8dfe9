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
        // Scripts name the versions that cairn speaks anyway.
        let versions = [("os-identity-api-version", ["3", "3.0"]), ("os-image-api-version", ["2", "2.0"])];
        let versions =
            versions.map(|(name, known)| Arg::new(name).long(name).value_parser(known).global(true).hide(true));
        command.args(versions).args(keys::with_flags().map(|key| {
            let flag = Arg::new(keys::flag(key)).long(keys::flag(key)).value_name("VALUE").global(true).hide(true);
            let flag = flag.aliases(keys::old_names(key).map(keys::flag));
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
