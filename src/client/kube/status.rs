//! The API's refusals and warnings as single lines.

use serde_json::Value;

use crate::client::http::readable;
use crate::error::{Error, Reason};

/// How kubectl begins a refusal. Scripts search for it, so it takes the place of `error:`.
pub(crate) const FROM_SERVER: &str = "Error from server";

pub(super) fn of_answer(code: u16, body: &[u8]) -> Error {
    match serde_json::from_slice::<Value>(body) {
        Ok(status) if status["kind"] == "Status" => of_status(code, &status),
        _ => {
            let name = reqwest::StatusCode::from_u16(code).ok().and_then(|code| code.canonical_reason());
            let gist = Some(readable(body)).filter(|gist| !gist.is_empty());
            refusal(code, &name.unwrap_or_default().replace(' ', ""), &gist.unwrap_or(format!("HTTP status {code}")))
        }
    }
}

/// `status` is a Status object, from an answer or from within a watch.
pub(super) fn of_status(code: u16, status: &Value) -> Error {
    let text = |field: &str| status[field].as_str().unwrap_or_default();
    refusal(code, text("reason"), text("message"))
}

fn refusal(code: u16, reason: &str, message: &str) -> Error {
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let named = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
    let error = Error::http(code, format!("{FROM_SERVER}{named}: {message}"));
    match code {
        401 => Error { message: "You must be logged in to the server (Unauthorized)".to_owned(), ..error }
            .hint("renew the credentials of this context; `cairn whoami` shows which it uses"),
        400 if message.contains("unable to parse requirement") => {
            error.hint("write the selector as in app=web or 'app in (a,b)'")
        }
        403 => error.hint("ask the cluster's administrator, or choose another context or namespace"),
        409 if reason == "AlreadyExists" => {
            Error { reason: Reason::AlreadyExists, ..error }.hint("choose another name, or delete it first")
        }
        429 | 500.. => error.hint("try again later"),
        _ => error,
    }
}

/// The texts of a `Warning` header: `299 - "text"`, perhaps several with commas between.
pub(super) fn warnings(header: &str) -> Vec<String> {
    let mut texts = Vec::new();
    let mut rest = header;
    while let Some((before, quoted)) = rest.split_once('"') {
        let (mut text, mut characters) = (String::new(), quoted.chars());
        while let Some(c) = characters.next().filter(|c| *c != '"') {
            text.extend(if c == '\\' { characters.next() } else { Some(c) });
        }
        if before.trim_start_matches([',', ' ']).starts_with("299 ") {
            texts.push(text);
        }
        rest = characters.as_str();
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_one_line_with_a_stable_reason() {
        let error = of_answer(409, br#"{"kind":"Status","reason":"AlreadyExists","message":"pods \"a\"\nexists"}"#);
        assert_eq!(error.message, "Error from server (AlreadyExists): pods \"a\" exists");
        assert_eq!((error.reason, error.code), (Reason::AlreadyExists, Some(409)));
        assert_eq!(of_answer(502, b"<h1>No upstream</h1>").message, "Error from server (BadGateway): No upstream");
    }

    #[test]
    fn warnings_are_unquoted() {
        let header = r#"299 - "field \"a\", is old" "a date", 110 - "stale", 299 - "b""#;
        assert_eq!(warnings(header), ["field \"a\", is old", "b"]);
    }
}
