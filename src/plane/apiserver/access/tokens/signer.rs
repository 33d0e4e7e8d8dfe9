//! The key of service account tokens, and JWTs signed with it.

use aws_lc_rs::digest::{SHA256, digest};
use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{
    ECDSA_P256_SHA256_FIXED, ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair, UnparsedPublicKey,
};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::{Reader, Record, Store};

pub(super) const ALGORITHM: &str = "ES256";

#[derive(Serialize, Deserialize)]
struct StoredKey {
    pkcs8: String,
}

impl Record for StoredKey {
    const PREFIX: &'static str = "/plane/service-account-key";

    fn id(&self) -> String {
        String::new()
    }
}

pub(super) struct Signer {
    key: EcdsaKeyPair,
    id: String,
}

impl Signer {
    /// `None` until the first token or key set is asked for.
    pub(super) fn load(store: &Store) -> Option<Self> {
        let pkcs8 = BASE64.decode(&store.record::<StoredKey>("")?.pkcs8).ok()?;
        let key = EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &pkcs8).ok()?;
        let id = BASE64.encode(digest(&SHA256, key.public_key().as_der().ok()?.as_ref()));
        Some(Self { key, id })
    }

    /// Stores a key, unless there is one.
    pub(super) async fn create(store: &Store) -> ApiResult<()> {
        let key = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING).and_then(|key| key.to_pkcs8v1());
        let stored = StoredKey { pkcs8: BASE64.encode(key.map_err(ApiError::internal)?) };
        store
            .transact(|transaction| {
                if transaction.get(StoredKey::PREFIX).is_none() {
                    transaction.save(&stored);
                }
                Ok(())
            })
            .await
    }

    pub(super) fn sign(&self, claims: &Value) -> ApiResult<String> {
        let header = json!({"alg": ALGORITHM, "kid": self.id});
        let signed = [&header, claims].map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = self.key.sign(&SystemRandom::new(), signed.as_bytes()).map_err(ApiError::internal)?;
        Ok(format!("{signed}.{}", BASE64.encode(signature)))
    }

    /// The claims of a token that this key signed. What its header says of the algorithm is never read.
    pub(super) fn open(&self, token: &str) -> Option<Value> {
        let (signed, signature) = token.rsplit_once('.')?;
        let key = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, self.key.public_key());
        key.verify(signed.as_bytes(), &BASE64.decode(signature).ok()?).ok()?;
        serde_json::from_slice(&BASE64.decode(signed.split_once('.')?.1).ok()?).ok()
    }

    /// The public half, as a JSON Web Key.
    pub(super) fn web_key(&self) -> Value {
        // An uncompressed point: a marker byte and the two coordinates.
        let (x, y) = self.key.public_key().as_ref()[1..].split_at(32);
        json!({"use": "sig", "kty": "EC", "kid": self.id, "crv": "P-256", "alg": ALGORITHM,
            "x": BASE64.encode(x), "y": BASE64.encode(y)})
    }
}
