//! A TLS server on loopback for an API server to call, the plane's or the lab's.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use serde_json::{Value, json};

use super::mock::{Answer, Asked, Mock};

pub struct Webhook {
    pub server: Mock,
    /// The certificate's authority, as a `caBundle`.
    pub bundle: String,
}

impl Webhook {
    /// Its certificate is for `127.0.0.1` and for `names`, such as `hook.default.svc`.
    pub fn start(names: &[&str], answer: impl FnMut(&Asked) -> Answer + Send + 'static) -> Self {
        Self::start_for(None, names, answer)
    }

    /// With `clients`, a PEM authority, it serves only those who show a certificate of that.
    pub fn start_for(
        clients: Option<&str>,
        names: &[&str],
        answer: impl FnMut(&Asked) -> Answer + Send + 'static,
    ) -> Self {
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let verifier = clients.map_or_else(WebPkiClientVerifier::no_client_auth, |pem| {
            let mut roots = rustls::RootCertStore::empty();
            roots.add(CertificateDer::from_pem_slice(pem.as_bytes()).unwrap()).unwrap();
            WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone()).build().unwrap()
        });
        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, "webhook-ca");
        let issuer = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let names: Vec<_> = ["127.0.0.1"].iter().chain(names).map(ToString::to_string).collect();
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new(names).unwrap().signed_by(&key, &issuer).unwrap();
        let tls = rustls::ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_client_cert_verifier(verifier)
            .with_single_cert(vec![certificate.into()], PrivateKeyDer::Pkcs8(key.serialize_der().into()))
            .unwrap();
        Self { server: Mock::start_with(Some(tls), answer), bundle: STANDARD.encode(issuer.pem()) }
    }

    /// A `clientConfig` that reaches `path` by URL.
    pub fn client_config(&self, path: &str) -> Value {
        json!({"url": format!("{}{path}", self.server.url), "caBundle": self.bundle})
    }

    /// `127.0.0.1:PORT`.
    pub fn address(&self) -> &str {
        self.server.url.trim_start_matches("https://")
    }
}

/// An AdmissionReview that gives `response` to what was asked.
pub fn admission(asked: &Asked, mut response: Value) -> Answer {
    if response.get("uid").is_none() {
        response["uid"] = asked.json()["request"]["uid"].take();
    }
    Answer::json(200, json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}))
}

/// A response that allows a write once it is patched.
pub fn patch(operations: Value) -> Value {
    json!({"allowed": true, "patchType": "JSONPatch", "patch": STANDARD.encode(operations.to_string())})
}
