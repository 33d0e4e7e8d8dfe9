//! Text as people save it, and text that is safe to show.

use std::borrow::Cow;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct NotText;

impl std::fmt::Display for NotText {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("it is not UTF-8 or UTF-16 text")
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and ends every line with `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok(),
        _ => None,
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    }
    .ok_or(NotText)?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}

fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with nothing left in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_terminal) {
        return Cow::Borrowed(text);
    }
    let shown = |c| match c {
        '\n' | '\r' | '\t' => ' ',
        c if steers_terminal(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// A flag's `KEY=VALUE`. The value may be empty, or hold more equals signs.
pub(crate) fn key_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or("write it as KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = (word.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for saved in [
            "a: é\nb\n".as_bytes().to_vec(),
            "\u{feff}a: é\r\nb\r\n".as_bytes().to_vec(),
            "a: é\rb\r".as_bytes().to_vec(),
            utf16("\u{feff}a: é\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}a: é\nb\n", u16::to_be_bytes),
            utf16("a: é\nb\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&saved).unwrap(), "a: é\nb\n");
        }
        assert_eq!(decode(b"a: \xe9"), Err(NotText));
        assert_eq!(decode(b"\xff\xfea"), Err(NotText));
    }

    #[test]
    fn escape_sequences_lose_their_power() {
        assert_eq!(printable("a\x1b[2J\nb\u{9b}\u{202e}"), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
    }

    #[test]
    fn only_a_close_word_is_suggested() {
        assert_eq!(nearest("replcias", ["selector", "replicas"]), Some("replicas"));
        assert_eq!(nearest("banana", ["selector", "replicas"]), None);
    }
}
