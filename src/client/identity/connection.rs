//! The certificates and the time-out that a cloud's settings ask for.

use std::time::Duration;

use url::Url;

use crate::client::Session;
use crate::client::config::clouds::{self, CloudSettings};
use crate::client::http::{ClientCertificate, TlsSettings, TransportSettings};
use crate::error::{AtPath, Result};

const SECONDS: &str = "a number of seconds";

pub(super) fn transport_settings(settings: &CloudSettings, session: &Session, root: &Url) -> Result<TransportSettings> {
    let file = |key| {
        let path = settings.get(key).map(|path| clouds::expand(&session.env, path));
        path.map(|path| std::fs::read(&path).at(&format!("read the {key}"), &path)).transpose()
    };
    let is_lax = settings.boolean("insecure")? == Some(true) || settings.boolean("verify")? == Some(false);
    let insecure = !session.selection.verify_cloud && (session.selection.insecure_cloud || is_lax);
    if insecure && root.scheme() == "https" {
        session.user.warn(&format!("the certificates of {settings} are not verified"));
    }
    let key = file("key")?;
    // Without `key`, the certificate's file holds both.
    let certificate = file("cert")?.map(|chain| ClientCertificate { key: key.unwrap_or_else(|| chain.clone()), chain });
    let authorities = if insecure { None } else { file("cacert")? };
    let configured = settings.parsed("api_timeout", SECONDS)?.map(Duration::try_from_secs_f64).transpose();
    let configured = configured.map_err(|_| settings.malformed("api_timeout", SECONDS))?;
    Ok(TransportSettings {
        tls: TlsSettings { authorities, certificate, insecure, server_name: None },
        proxy: None,
        patience: session.selection.request_timeout.or(configured),
    })
}
