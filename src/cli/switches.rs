//! kubectl lets any switch be written `--switch=true` or `--switch=false`, and scripts do.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command};

/// Parses a command line, and respells each switch that clap refuses for having a value.
pub(super) fn parse(mut command: Command, mut arguments: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    loop {
        let error = match command.try_get_matches_from_mut(&arguments) {
            Err(error) if matches!(error.kind(), ErrorKind::TooManyValues | ErrorKind::UnknownArgument) => error,
            outcome => return outcome,
        };
        let [refused, value] = [ContextKind::InvalidArg, ContextKind::InvalidValue]
            .map(|part| error.get(part).map(ToString::to_string).unwrap_or_default());
        // clap reads `-A=false` as the switches `-A` and `-=`.
        let is_refused = |switch: &str, given: &str| match &*refused {
            "-=" => switch.len() == 2 && switch.starts_with('-'),
            _ => switch == refused && given == value,
        };
        let found = arguments.iter().enumerate().find_map(|(at, argument)| {
            let (switch, given) = argument.to_str()?.split_once('=')?;
            Some((at, switch.to_owned(), given.parse().ok()?)).filter(|_| is_refused(switch, given))
        });
        match found {
            Some((at, switch, true)) => arguments[at] = switch.into(),
            Some((at, _, false)) => drop(arguments.remove(at)),
            None => return Err(error),
        }
    }
}
