//! Service account tokens: those of the `token` subresource, which expire, and those kept in Secrets, which do not.

mod claims;
mod request;
mod signer;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::User;
use crate::plane::apiserver::registry::Registry;
use crate::plane::apiserver::{ApiError, ApiResult};
use signer::{ALGORITHM, Signer};

/// Also the API server's own audience. It names no port, so tokens outlive a move.
pub(crate) const ISSUER: &str = "https://kubernetes.default.svc.cluster.local";
const KEYS_PATH: &str = "/openid/v1/jwks";
const MOST_VERIFIED: usize = 1024;

pub(crate) struct Tokens {
    registry: Arc<Registry>,
    signer: OnceLock<Signer>,
    /// Claims by token. Only the signature is taken on trust from here; all else is checked each time.
    verified: Mutex<HashMap<Box<str>, Arc<Value>>>,
}

/// Whom a good token stands for, and before which of the audiences that were asked about.
pub(crate) struct Holder {
    pub(crate) user: User,
    pub(crate) audiences: Vec<String>,
}

impl Tokens {
    pub(crate) fn new(registry: &Arc<Registry>) -> Arc<Self> {
        Arc::new(Self { registry: registry.clone(), signer: OnceLock::new(), verified: Mutex::default() })
    }

    /// `None` for what is not one of these tokens at all, and an error for one that is no longer good.
    pub(crate) fn authenticate(&self, token: &str, audiences: &[&str]) -> Option<Result<Holder, String>> {
        let kept = self.verified.lock().get(token).cloned();
        let claims = kept.or_else(|| {
            let claims = Arc::new(self.existing_signer()?.open(token)?);
            let mut verified = self.verified.lock();
            if verified.len() >= MOST_VERIFIED {
                verified.clear();
            }
            verified.insert(token.into(), claims.clone());
            Some(claims)
        })?;
        Some(claims::holder(&self.registry, token, &claims, audiences))
    }

    /// The token for a Secret of the type `kubernetes.io/service-account-token`.
    pub(crate) async fn for_secret(&self, secret: &str, account: &Value) -> ApiResult<String> {
        self.signer().await?.sign(&claims::for_secret(secret, account))
    }

    /// The media type and content of the OpenID document at `path`, if there is one. `address` is the server's.
    pub(crate) async fn document(&self, path: &str, address: &str) -> ApiResult<Option<(&'static str, Value)>> {
        Ok(match path {
            KEYS_PATH => Some(("application/jwk-set+json", json!({"keys": [self.signer().await?.web_key()]}))),
            "/.well-known/openid-configuration" => {
                let configuration = json!({"issuer": ISSUER, "jwks_uri": format!("https://{address}{KEYS_PATH}"),
                    "response_types_supported": ["id_token"], "subject_types_supported": ["public"],
                    "id_token_signing_alg_values_supported": [ALGORITHM]});
                Some(("application/json", configuration))
            }
            _ => None,
        })
    }

    fn existing_signer(&self) -> Option<&Signer> {
        self.signer.get().or_else(|| Signer::load(&self.registry.store).map(|found| self.signer.get_or_init(|| found)))
    }

    async fn signer(&self) -> ApiResult<&Signer> {
        if self.existing_signer().is_none() {
            Signer::create(&self.registry.store).await?;
        }
        self.existing_signer().ok_or_else(|| ApiError::internal("the stored key of service accounts is damaged"))
    }
}
