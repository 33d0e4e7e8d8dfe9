//! Looking at a command line before clap does.

use std::ffi::OsString;

pub(super) fn flags_end(words: &[OsString]) -> usize {
    words.iter().position(|word| word == "--").unwrap_or(words.len())
}

/// Removes a flag and its value, however they are spelt. `names` are such as `-o` and `--output`.
pub(super) fn take_flag(words: &mut Vec<OsString>, names: &[&str]) -> Option<String> {
    let flags = &words[..flags_end(words)];
    let (span, value) = flags.iter().enumerate().find_map(|(index, word)| {
        let word = word.to_str()?;
        let (name, rest) = names.iter().find_map(|name| Some((name, word.strip_prefix(name)?)))?;
        match rest.strip_prefix('=') {
            _ if rest.is_empty() => Some((index..index + 2, flags.get(index + 1)?.to_str()?)),
            Some(value) => Some((index..index + 1, value)),
            None => (!name.starts_with("--")).then_some((index..index + 1, rest)),
        }
    })?;
    let value = value.to_owned();
    words.drain(span);
    Some(value)
}

/// Whether the command's name or an alias is among the words.
pub(super) fn mention(words: &[OsString], command: &clap::Command) -> bool {
    command.get_all_aliases().chain([command.get_name()]).any(|name| words.iter().any(|word| word == name))
}
