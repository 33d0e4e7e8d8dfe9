//! Who a request says it is from, renewed when that runs out.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::future::BoxFuture;
use jiff::Timestamp;
use reqwest::header::HeaderValue;

use super::exec;
use crate::client::config::kubeconfig::{ClusterConfig, Login};
use crate::client::http::{Transport, TransportSettings};
use crate::client::user::User;
use crate::error::{AtPath, Error, Result};
use crate::model::secret::Secret;
use crate::model::text;

/// Bearer tokens that take the place of the kubeconfig's user, certificate and all.
pub(crate) trait TokenSource: Send + Sync {
    /// Asked once, and again only through `renew`.
    fn token(&self) -> BoxFuture<'_, Result<Secret>>;
    /// Another token, after the cluster answered 401 to `refused`. Giving the same one back ends the request.
    fn renew<'a>(&'a self, refused: &'a Secret) -> BoxFuture<'a, Result<Secret>>;
}

/// A way in. The transport belongs to it because a certificate is part of the connection.
pub(super) struct Access {
    pub(super) transport: Transport,
    pub(super) authorization: Option<HeaderValue>,
    token: Option<Secret>,
    expires: Option<Timestamp>,
}

pub(super) struct Credentials {
    pub(super) tokens: Option<Arc<dyn TokenSource>>,
    patience: Option<Duration>,
    user: Arc<dyn User>,
    /// Held while a plugin runs, so that requests made side by side prompt only once.
    current: tokio::sync::Mutex<Option<Arc<Access>>>,
}

impl Credentials {
    pub(super) fn new(tokens: Option<Arc<dyn TokenSource>>, patience: Option<Duration>, user: Arc<dyn User>) -> Self {
        Self { tokens, patience, user, current: tokio::sync::Mutex::default() }
    }

    pub(super) async fn access(&self, config: &ClusterConfig) -> Result<Arc<Access>> {
        let mut current = self.current.lock().await;
        match &*current {
            Some(access) if access.expires.is_none_or(|time| time > Timestamp::now()) => Ok(access.clone()),
            _ => Ok(current.insert(self.obtain(config, None).await?).clone()),
        }
    }

    /// A way in that is worth a second try after a 401, if there is one.
    pub(super) async fn renew(&self, config: &ClusterConfig, refused: &Arc<Access>) -> Result<Option<Arc<Access>>> {
        if self.tokens.is_none() && !matches!(config.login, Login::Exec(_) | Login::TokenFile(_)) {
            return Ok(None);
        }
        let mut current = self.current.lock().await;
        if let Some(newer) = current.as_ref().filter(|access| !Arc::ptr_eq(access, refused)) {
            return Ok(Some(newer.clone()));
        }
        let fresh = current.insert(self.obtain(config, refused.token.as_ref()).await?);
        Ok((fresh.token.is_none() || fresh.token != refused.token).then(|| fresh.clone()))
    }

    async fn obtain(&self, config: &ClusterConfig, refused: Option<&Secret>) -> Result<Arc<Access>> {
        let (mut tls, mut expires, mut basic) = (config.tls.clone(), None, None);
        let token = match (&self.tokens, &config.login) {
            (Some(source), _) => {
                tls.certificate = None;
                Some(refused.map_or_else(|| source.token(), |refused| source.renew(refused)).await?)
            }
            (None, Login::None) => None,
            (None, Login::Token(token)) => Some(token.clone()),
            (None, Login::TokenFile(path)) => {
                let bytes = std::fs::read(path).at("read the tokenFile", path)?;
                let token = text::decode(&bytes).map_err(|cause| Error::config(format!("{}: {cause}", path.display())));
                Some(Secret::new(token?.trim()))
            }
            (None, Login::Basic { username, password }) => {
                basic = Some(format!("Basic {}", STANDARD.encode(format!("{username}:{}", password.expose()))));
                None
            }
            (None, Login::Exec(plugin)) => {
                let given = exec::run(plugin, config, &*self.user).await?;
                (tls.certificate, expires) = (tls.certificate.or(given.certificate), given.expires);
                given.token
            }
        };
        let authorization = token.as_ref().map(|token| format!("Bearer {}", token.expose())).or(basic);
        let in_context = |error: Error| {
            let hint = format!("correct {}", config.context.source.display());
            error.context(format_args!("context {:?}", config.context.name)).hint(hint)
        };
        let authorization = authorization.map(secret_header).transpose().map_err(in_context)?;
        let settings = TransportSettings { tls, proxy: config.proxy.clone(), patience: self.patience };
        let transport = Transport::new(settings, self.user.clone()).map_err(in_context)?;
        Ok(Arc::new(Access { transport, authorization, token, expires }))
    }
}

fn secret_header(text: String) -> Result<HeaderValue> {
    let mut value = HeaderValue::try_from(text).map_err(|_| Error::config("the token holds a control character"))?;
    value.set_sensitive(true);
    Ok(value)
}
