//! One line for a refusal, whether Keystone, Glance or a proxy wrote it.

use reqwest::{Response, StatusCode, header};
use serde_json::Value;

use crate::client::http::{Transport, readable};
use crate::error::{Error, Result};

/// The response if it is a success, else its error.
pub(super) async fn checked(transport: &Transport, response: Response) -> Result<Response> {
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    if let Some(location) = response.headers().get(header::LOCATION).filter(|_| status.is_redirection()) {
        let location = String::from_utf8_lossy(location.as_bytes());
        let target = location.split('?').next().unwrap_or_default();
        return Err(Error::http(
            status.as_u16(),
            format!("the server redirects to {target} (HTTP {})", status.as_u16()),
        )
        .hint("credentials never follow a redirect to another host: configure that address if you trust it"));
    }
    Err(of_answer(status, &transport.bytes(response).await.unwrap_or_default()))
}

pub(super) fn of_answer(status: StatusCode, body: &[u8]) -> Error {
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let fields = [&json["error"]["message"], &json["message"], &json["error_description"], &json["error"]];
    let said = match fields.into_iter().find_map(Value::as_str) {
        // Glance breaks the lines of its JSON messages with HTML.
        Some(message) => message.replace("<br />", " ").split_whitespace().collect::<Vec<_>>().join(" "),
        None => readable(body),
    };
    let said = if said.is_empty() { status.canonical_reason().unwrap_or("the request failed") } else { &said };
    let error = Error::http(status.as_u16(), format!("{} (HTTP {})", said.trim_end_matches('.'), status.as_u16()));
    match status.as_u16() {
        401 => {
            error.hint("a fresh token fares no better: check its scope, and an application credential's access rules")
        }
        403 => error.hint("`cairn whoami` shows your project and roles"),
        429 | 502..=504 => error.hint("try again later"),
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_body_gives_one_line() {
        for (body, line) in [
            (r#"{"error":{"code":409,"message":"Duplicate entry.","title":"Conflict"}}"#, "Duplicate entry (HTTP 409)"),
            (r#"{"message":"In use.<br /><br />\n\n","code":"409 Conflict"}"#, "In use (HTTP 409)"),
            ("<html><body><h1>Busy</h1>\n<p>proxy</p></body></html>", "Busy proxy (HTTP 409)"),
            ("", "Conflict (HTTP 409)"),
        ] {
            assert_eq!(of_answer(StatusCode::CONFLICT, body.as_bytes()).to_string(), line);
        }
    }
}
