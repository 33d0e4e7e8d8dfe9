//! The output flags that every command has, whether or not it declares them.
//!
//! `-o` works before the command too. `-o json` on a command that prints no data makes a failure JSON. `-o ndjson` and
//! `--jq` ask the command for JSON, which [`Reshaper`] then rewrites.

use std::ffi::OsString;

use clap::ArgMatches;
use clap::error::ErrorKind;
use clap::parser::ValueSource;

use super::words::{flags_end, take_flag};
use crate::error::{Error, Result};
use crate::output::{Jq, Reshaper};

type Parsed = Result<ArgMatches, clap::Error>;

pub(super) struct Wishes {
    format: Option<String>,
    jq: Option<String>,
}

impl Wishes {
    pub(super) fn is_json(&self) -> bool {
        self.format
            .as_deref()
            .map_or(self.jq.is_some(), |format| format.eq_ignore_ascii_case("json") || format == "ndjson")
    }

    pub(super) fn reshaper(&self) -> Result<Option<Reshaper>> {
        if self.jq.is_some() && !self.is_json() {
            return Err(Error::usage("--jq reads JSON, and another format was chosen").hint("leave out -o and -f"));
        }
        let (by_item, jq) =
            (self.format.as_deref() == Some("ndjson"), self.jq.as_deref().map(Jq::compile).transpose()?);
        Ok((by_item || jq.is_some()).then(|| Reshaper::new(by_item, jq)))
    }
}

pub(super) fn parse(
    mut words: Vec<OsString>,
    parse: fn(Vec<OsString>) -> Parsed,
) -> Result<(ArgMatches, Wishes), clap::Error> {
    let with = |words: &[OsString], format: &str| {
        let mut moved = words.to_vec();
        moved.insert(flags_end(words), format!("--output={format}").into());
        parse(moved)
    };
    let (mut matches, format) = match parse(words.clone()) {
        Err(refusal) if matches!(refusal.kind(), ErrorKind::UnknownArgument | ErrorKind::InvalidValue) => {
            let Some(format) = take_flag(&mut words, &["-o", "--output"]) else { return Err(refusal) };
            let matches = match &*format {
                "json" | "ndjson" => with(&words, "json").or_else(|_| parse(words.clone())),
                other => with(&words, other).map_err(|_| refusal),
            };
            (matches?, Some(format))
        }
        // `--raw` takes no `-o`, but what it prints may be JSON.
        Err(refusal) if refusal.kind() == ErrorKind::ArgumentConflict => {
            let format = take_flag(&mut words, &["-o", "--output"]).filter(|format| format == "ndjson");
            match format.as_ref().map(|_| parse(words.clone())) {
                Some(Ok(matches)) => (matches, format),
                _ => return Err(refusal),
            }
        }
        parsed => {
            let matches = parsed?;
            let format = chosen_format(&matches);
            (matches, format)
        }
    };
    let jq = matches.get_one::<String>("jq").cloned();
    if jq.is_some() && format.is_none() {
        matches = with(&words, "json").unwrap_or(matches);
    }
    Ok((matches, Wishes { format, jq }))
}

/// What the command's `-o` or a noun's `-f` was given.
fn chosen_format(matches: &ArgMatches) -> Option<String> {
    if let Some((_, inner)) = matches.subcommand() {
        return chosen_format(inner);
    }
    ["output", "format"].into_iter().find_map(|id| {
        let value = matches.try_get_raw(id).ok()??.next_back()?;
        (matches.value_source(id) == Some(ValueSource::CommandLine)).then(|| value.to_string_lossy().into_owned())
    })
}
