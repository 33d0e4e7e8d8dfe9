//! `-o` works before the command too, and `-o json` on a command that prints no data, where it makes a failure JSON.

use std::ffi::OsString;

use clap::ArgMatches;
use clap::error::ErrorKind;

type Parsed = Result<ArgMatches, clap::Error>;

/// Also returns whether JSON was asked for.
pub(super) fn parse(
    mut words: Vec<OsString>,
    parse: fn(Vec<OsString>) -> Parsed,
) -> Result<(ArgMatches, bool), clap::Error> {
    let with_format = |matches: ArgMatches| {
        let as_json = asks_for_json(&matches);
        (matches, as_json)
    };
    let refusal = match parse(words.clone()) {
        Err(refusal) if refusal.kind() == ErrorKind::UnknownArgument => refusal,
        parsed => return parsed.map(with_format),
    };
    let Some(format) = take_format(&mut words) else { return Err(refusal) };
    let mut moved = words.clone();
    moved.insert(flags_end(&words), format!("--output={format}").into());
    match parse(moved) {
        Err(_) if format == "json" => parse(words).map(|matches| (matches, true)),
        Err(_) => Err(refusal),
        parsed => parsed.map(with_format),
    }
}

fn flags_end(words: &[OsString]) -> usize {
    words.iter().position(|word| word == "--").unwrap_or(words.len())
}

/// Removes the flag and its value, however they are spelt.
fn take_format(words: &mut Vec<OsString>) -> Option<String> {
    let flags = &words[..flags_end(words)];
    let (span, format) = flags.iter().enumerate().find_map(|(index, word)| match word.to_str()? {
        "-o" | "--output" => Some((index..index + 2, flags.get(index + 1)?.to_str()?)),
        word => Some((index..index + 1, ["--output=", "-o=", "-o"].iter().find_map(|flag| word.strip_prefix(flag))?)),
    })?;
    let format = format.to_owned();
    words.drain(span);
    Some(format)
}

/// Whether the command's `-o` or a noun's `-f` chose JSON.
fn asks_for_json(matches: &ArgMatches) -> bool {
    if let Some((_, inner)) = matches.subcommand() {
        return asks_for_json(inner);
    }
    let chosen = ["output", "format"].into_iter().filter_map(|id| matches.try_get_raw(id).ok().flatten());
    chosen.flatten().any(|format| format == "json")
}
