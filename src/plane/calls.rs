//! The HTTP client with which the plane calls a server that its admin named: directly, and following no redirect.

use std::time::Duration;

use reqwest::Client;
use reqwest::redirect::Policy;

use crate::sys::tls::{self, TlsSettings};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn client(settings: TlsSettings) -> Result<Client, String> {
    let tls = tls::client_config(settings).map_err(|cause| cause.to_string())?;
    let builder = Client::builder().no_proxy().redirect(Policy::none()).connect_timeout(CONNECT_TIMEOUT);
    builder.tls_backend_preconfigured(tls).build().map_err(cause)
}

/// The innermost one, since the outer ones only say that a request failed.
pub(super) fn cause(error: reqwest::Error) -> String {
    let place = error.url().map(|url| format!("{}: ", url.authority())).unwrap_or_default();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
    match causes.last() {
        Some(cause) if !error.is_timeout() => format!("{place}{cause}"),
        _ => format!("{place}context deadline exceeded"),
    }
}
