//! Whom a connection trusts and how it proves itself, as leniently as kubectl and no more.

use std::sync::{Arc, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::crypto::{CryptoProvider, aws_lc_rs, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};

use crate::error::{Error, Result};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct TlsSettings {
    /// PEM certificates to trust instead of the system's.
    pub(crate) authorities: Option<Vec<u8>>,
    pub(crate) certificate: Option<ClientCertificate>,
    pub(crate) insecure: bool,
    /// The name to expect in the server's certificate, where it is not the URL's.
    pub(crate) server_name: Option<String>,
}

/// Both in PEM.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct ClientCertificate {
    pub(crate) chain: Vec<u8>,
    pub(crate) key: Vec<u8>,
}

pub(crate) fn client_config(settings: TlsSettings) -> Result<ClientConfig> {
    let provider = Arc::new(aws_lc_rs::default_provider());
    let trust = match &settings.authorities {
        _ if settings.insecure => Trust::Anyone,
        Some(pem) => Trust::given(certificates(pem, "certificate authority")?, &provider)?,
        None => Trust::System(OnceLock::new()),
    };
    let name = settings.server_name.map(|name| {
        ServerName::try_from(name.clone()).map_err(|_| Error::config(format!("{name:?} is not a TLS server name")))
    });
    let verifier = Verifier { trust, name: name.transpose()?, provider: provider.clone() };
    let builder = ClientConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()
        .map_err(|cause| Error::config(format!("cannot set up TLS: {cause}")))?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let Some(certificate) = settings.certificate else { return Ok(builder.with_no_client_auth()) };

    let key = PrivateKeyDer::from_pem_slice(&certificate.key)
        .map_err(|_| Error::config("the client key is not an unencrypted PEM private key"))?;
    let key = provider
        .key_provider
        .load_private_key(key)
        .map_err(|cause| Error::config(format!("cannot use the client key: {cause}")))?;
    // Going through a resolver skips rustls's own parse, which refuses X.509 v1.
    let certified = CertifiedKey::new(certificates(&certificate.chain, "client certificate")?, key);
    Ok(builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(certified))))
}

fn certificates(pem: &[u8], what: &str) -> Result<Vec<CertificateDer<'static>>> {
    CertificateDer::pem_slice_iter(pem)
        .collect::<Result<Vec<_>, _>>()
        .ok()
        .filter(|found| !found.is_empty())
        .ok_or_else(|| Error::config(format!("the {what} holds no PEM certificate")))
}

#[derive(Debug)]
enum Trust {
    Anyone,
    /// Reading the system's roots is slow, so it waits for the first handshake.
    System(OnceLock<Result<rustls_platform_verifier::Verifier, rustls::Error>>),
    Given {
        chains: Arc<WebPkiServerVerifier>,
        pinned: Vec<CertificateDer<'static>>,
    },
}

impl Trust {
    fn given(pinned: Vec<CertificateDer<'static>>, provider: &Arc<CryptoProvider>) -> Result<Self> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(pinned.iter().cloned());
        let chains = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), provider.clone())
            .build()
            .map_err(|cause| Error::config(format!("cannot use the certificate authority: {cause}")))?;
        Ok(Self::Given { chains, pinned })
    }
}

#[derive(Debug)]
struct Verifier {
    trust: Trust,
    name: Option<ServerName<'static>>,
    provider: Arc<CryptoProvider>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let name = self.name.as_ref().unwrap_or(name);
        match &self.trust {
            Trust::Anyone => Ok(ServerCertVerified::assertion()),
            Trust::System(roots) => roots
                .get_or_init(|| rustls_platform_verifier::Verifier::new(self.provider.clone()))
                .as_ref()
                .map_err(Clone::clone)?
                .verify_server_cert(leaf, intermediates, name, ocsp, now),
            Trust::Given { chains, pinned } => match chains.verify_server_cert(leaf, intermediates, name, ocsp, now) {
                // The server's own certificate was given as the authority. Its dates are checked before its
                // issuer, so only its name is left.
                Err(rustls::Error::InvalidCertificate(
                    CertificateError::UnknownIssuer | CertificateError::Other(_),
                )) if pinned.contains(leaf) => {
                    verify_server_name(&ParsedCertificate::try_from(leaf)?, name)?;
                    Ok(ServerCertVerified::assertion())
                }
                verdict => verdict,
            },
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.provider.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.provider.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
