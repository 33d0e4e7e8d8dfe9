//! One readable line for whatever went wrong on the wire.

use url::Url;

use crate::error::{Error, Reason, root_cause};

const LONGEST_EXCERPT: usize = 300;

pub(super) fn server_of(url: &Url) -> String {
    url.origin().ascii_serialization()
}

/// A signed link, or one with a token, has its secret in the query.
pub(super) fn without_credentials(url: &Url) -> String {
    fn masked(pair: &str) -> String {
        let name = pair.split('=').next().unwrap_or_default();
        let is_secret = ["token", "sig", "key", "secret", "password", "credential"]
            .iter()
            .any(|word| name.to_lowercase().contains(word));
        if is_secret { format!("{name}=***") } else { pair.to_owned() }
    }
    let query = url.query().map(|query| format!("?{}", query.split('&').map(masked).collect::<Vec<_>>().join("&")));
    format!("{}{}{}", server_of(url), url.path(), query.unwrap_or_default())
}

pub(super) fn of_request(url: &Url, failure: &reqwest::Error) -> Error {
    let (server, cause) = (server_of(url), root_cause(failure));
    let cause = if cause.contains("close_notify") { "it hung up".to_owned() } else { cause };
    if cause.contains("invalid peer certificate") {
        Error::new(Reason::Unreachable, format!("cannot trust {server}: {cause}"))
            .hint("name its authority as cacert in clouds.yaml, or as certificate-authority in the kubeconfig")
    } else if failure.is_connect() {
        let cause = if failure.is_timeout() { "the connection timed out" } else { &cause };
        Error::new(Reason::Unreachable, format!("cannot reach {server}: {cause}"))
            .hint("check the address and that the server is running")
    } else {
        Error::new(Reason::Unreachable, format!("lost the connection to {server}: {cause}")).hint("try again")
    }
}

pub(super) fn of_body(url: &Url, body: &[u8], cause: &serde_json::Error) -> Error {
    let detail = if cause.is_syntax() { readable(body) } else { cause.to_string() };
    Error::new(Reason::Server, format!("unexpected answer from {}: {detail}", without_credentials(url)))
        .hint("check that the address is the API's")
}

/// The gist of a body that is not the API's own error, such as a proxy's HTML page.
pub(crate) fn readable(body: &[u8]) -> String {
    let page = String::from_utf8_lossy(body);
    let text = if page.trim_start().starts_with('<') { visible_text(&page) } else { page.into_owned() };
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_EXCERPT) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

fn visible_text(page: &str) -> String {
    let mut pieces = Vec::new();
    for (tag, text) in page.split('<').filter_map(|piece| piece.split_once('>')) {
        let hidden = ["style", "script"].iter().any(|name| tag.to_ascii_lowercase().starts_with(name));
        let text = text.trim();
        // The title usually comes again as the heading.
        if !hidden && !text.is_empty() && pieces.last() != Some(&text) {
            pieces.push(text);
        }
    }
    pieces.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_page_becomes_one_line() {
        let page = "<html><head><title>502 Bad Gateway</title><style>p {}</style></head>\n\
                    <body><h1>502 Bad Gateway</h1><hr>\n<p>nginx</p></body></html>";
        assert_eq!(readable(page.as_bytes()), "502 Bad Gateway nginx");
        assert_eq!(readable("é".repeat(400).as_bytes()).chars().count(), LONGEST_EXCERPT + 1);
    }
}
