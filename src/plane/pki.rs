//! The plane's certificate authority, its serving certificate and the admin's.

use std::path::Path;
use std::sync::Arc;

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa,
    KeyPair, KeyUsagePurpose,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Reason, Result};
use crate::model::secret::Secret;
use crate::sys::files::{self, Keep};

/// Kubernetes allows its members everything.
pub(super) const ADMIN_GROUP: &str = "system:masters";

const FILE: &str = "pki.json";

#[derive(Serialize, Deserialize)]
pub(crate) struct Pki {
    pub(crate) authority: Certified,
    pub(crate) admin: Certified,
    serving: Certified,
}

/// Both in PEM.
#[derive(Serialize, Deserialize)]
pub(crate) struct Certified {
    pub(crate) certificate: String,
    pub(crate) key: Secret,
}

impl Pki {
    pub(crate) fn load(state_dir: &Path) -> Result<Option<Self>> {
        let path = state_dir.join(FILE);
        let decoded = files::read_optional(&path)?.map(|bytes| serde_json::from_slice(&bytes));
        decoded.transpose().map_err(|cause| {
            Error::new(Reason::Corrupt, format!("{} is damaged at line {}", path.display(), cause.line()))
                .hint("remove it to get new certificates")
        })
    }

    pub(super) fn load_or_create(state_dir: &Path, keep: Keep) -> Result<Self> {
        if let Some(pki) = Self::load(state_dir)? {
            return Ok(pki);
        }
        let pki =
            Self::create().map_err(|cause| Error::new(Reason::Failed, format!("cannot make certificates: {cause}")))?;
        files::write_private(&state_dir.join(FILE), serde_json::json!(pki).to_string().as_bytes(), keep)?;
        Ok(pki)
    }

    fn create() -> Result<Self, rcgen::Error> {
        let authority = Authority::new("cairn-local-ca")?;
        let serving = subject("cairn-local", &["127.0.0.1", "localhost"])?;
        Ok(Self {
            admin: authority.client("admin", Some(ADMIN_GROUP))?,
            serving: authority.issue(serving, ExtendedKeyUsagePurpose::ServerAuth)?,
            authority: Certified {
                certificate: authority.certificate(),
                key: Secret::new(authority.0.key().serialize_pem()),
            },
        })
    }

    /// Asks for a client certificate of our authority, and lets in those who have none.
    pub(super) fn server_config(&self) -> Result<Arc<ServerConfig>> {
        let build = || {
            let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
            let mut roots = RootCertStore::empty();
            roots.add(CertificateDer::from_pem_slice(self.authority.certificate.as_bytes())?)?;
            let clients = WebPkiClientVerifier::builder_with_provider(Arc::new(roots), provider.clone());
            let mut config = ServerConfig::builder_with_provider(provider)
                .with_safe_default_protocol_versions()?
                .with_client_cert_verifier(clients.allow_unauthenticated().build()?)
                .with_single_cert(
                    vec![CertificateDer::from_pem_slice(self.serving.certificate.as_bytes())?],
                    PrivateKeyDer::from_pem_slice(self.serving.key.expose().as_bytes())?,
                )?;
            config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
            Ok(Arc::new(config))
        };
        build().map_err(|cause: Box<dyn std::error::Error>| {
            Error::new(Reason::Corrupt, format!("cannot use the plane's certificates: {cause}"))
        })
    }
}

pub(super) struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    pub(super) fn new(name: &str) -> Result<Self, rcgen::Error> {
        let mut params = subject(name, &[])?;
        params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        params.key_usages.push(KeyUsagePurpose::KeyCertSign);
        CertifiedIssuer::self_signed(params, KeyPair::generate()?).map(Self)
    }

    pub(super) fn certificate(&self) -> String {
        self.0.pem()
    }

    pub(super) fn client(&self, name: &str, group: Option<&str>) -> Result<Certified, rcgen::Error> {
        let mut params = subject(name, &[])?;
        group.into_iter().for_each(|group| params.distinguished_name.push(DnType::OrganizationName, group));
        self.issue(params, ExtendedKeyUsagePurpose::ClientAuth)
    }

    fn issue(
        &self,
        mut params: CertificateParams,
        purpose: ExtendedKeyUsagePurpose,
    ) -> Result<Certified, rcgen::Error> {
        params.extended_key_usages = vec![purpose];
        params.use_authority_key_identifier_extension = true;
        let key = KeyPair::generate()?;
        Ok(Certified { certificate: params.signed_by(&key, &self.0)?.pem(), key: Secret::new(key.serialize_pem()) })
    }
}

/// rcgen's default validity spans centuries, so a kept plane never locks its admin out.
fn subject(name: &str, hosts: &[&str]) -> Result<CertificateParams, rcgen::Error> {
    let mut params = CertificateParams::new(hosts.iter().map(|host| (*host).to_owned()).collect::<Vec<_>>())?;
    params.distinguished_name = DistinguishedName::new();
    params.distinguished_name.push(DnType::CommonName, name);
    params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
    Ok(params)
}
