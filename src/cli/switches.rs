//! kubectl lets any switch be written `--switch=true` or `--switch=false`, and scripts do.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command};

/// Parses a command line, and respells each switch that clap refuses for having a value.
pub(super) fn parse(mut command: Command, mut arguments: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    loop {
        let error = match command.try_get_matches_from_mut(&arguments) {
            Err(error) if error.kind() == ErrorKind::TooManyValues => error,
            outcome => return outcome,
        };
        let [switch, value] = [ContextKind::InvalidArg, ContextKind::InvalidValue]
            .map(|part| error.get(part).map(ToString::to_string).unwrap_or_default());
        match (arguments.iter().position(|argument| *argument == *format!("{switch}={value}")), &*value) {
            (Some(at), "true") => arguments[at] = switch.into(),
            (Some(at), "false") => drop(arguments.remove(at)),
            _ => return Err(error),
        }
    }
}
