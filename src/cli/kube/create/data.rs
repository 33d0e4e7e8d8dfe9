//! Config maps and secrets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use aws_lc_rs::digest::{SHA256, digest};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use serde_json::{Value, json};

use super::object;
use crate::cli::Invocation;
use crate::error::{AtPath, Error, Result};
use crate::model::kube::names;
use crate::model::text::key_value;
use crate::ops::kube::files;
use crate::output::kube::go_json;

const DOCKER_KEY: &str = ".dockerconfigjson";

/// Create a config map from files, folders and literal values
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn create configmap colours --from-literal=sky=blue --from-literal=grass=green
  cairn create configmap manifests --from-file=app=examples/web.yaml")]
pub(super) struct ConfigMap {
    #[command(flatten)]
    name: HashedName,

    #[command(flatten)]
    sources: Sources,
}

/// Create a secret
#[derive(clap::Subcommand)]
pub(super) enum Secret {
    /// Create a secret from files, folders and literal values
    #[command(after_help = "Examples:\n  cairn create secret generic login --from-literal=password=hunter2")]
    Generic {
        #[command(flatten)]
        name: HashedName,

        #[command(flatten)]
        sources: Sources,

        /// The secret's type [default: Opaque]
        #[arg(long = "type", value_name = "TYPE")]
        kind: Option<String>,
    },
    /// Create a secret from a certificate and its key, both in PEM
    #[command(after_help = "Examples:\n  cairn create secret tls site --cert=tls.crt --key=tls.key")]
    Tls {
        #[command(flatten)]
        name: HashedName,

        /// The certificate, and perhaps its chain
        #[arg(long, value_name = "FILE")]
        cert: PathBuf,

        /// Its private key
        #[arg(long, value_name = "FILE")]
        key: PathBuf,
    },
    /// Create a secret to pull images with
    #[command(after_help = "Examples:
  cairn create secret docker-registry pull --docker-server=registry.example --docker-username=me --docker-password=x")]
    DockerRegistry {
        #[command(flatten)]
        name: HashedName,

        #[command(flatten)]
        registry: Registry,
    },
}

#[derive(clap::Args)]
pub(super) struct HashedName {
    /// Its name
    name: String,

    /// End the name with a hash of the contents
    #[arg(long)]
    append_hash: bool,
}

#[derive(clap::Args)]
pub(super) struct Sources {
    /// A file under its own name or under KEY, or each file of a folder
    #[arg(long, value_name = "[KEY=]PATH", value_delimiter = ',')]
    from_file: Vec<String>,

    /// A key and its value
    #[arg(long, value_name = "KEY=VALUE")]
    from_literal: Vec<String>,

    /// A file with a KEY=VALUE on each line
    #[arg(long, value_name = "FILE", value_delimiter = ',')]
    from_env_file: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct Registry {
    /// The registry
    #[arg(long, value_name = "HOST", default_value = "https://index.docker.io/v1/")]
    docker_server: String,

    /// The user
    #[arg(long, value_name = "NAME", required_unless_present = "from_file")]
    docker_username: Option<String>,

    /// The user's password
    #[arg(long, value_name = "PASSWORD", required_unless_present = "from_file", allow_hyphen_values = true)]
    docker_password: Option<String>,

    /// The user's e-mail address
    #[arg(long, value_name = "ADDRESS")]
    docker_email: Option<String>,

    /// A Docker config.json, in place of the other flags
    #[arg(long, value_name = "[KEY=]PATH", conflicts_with_all = ["docker_username", "docker_password"])]
    from_file: Option<String>,
}

#[derive(Default)]
struct Entries(BTreeMap<String, Vec<u8>>);

impl Entries {
    fn add(&mut self, key: &str, value: impl Into<Vec<u8>>) -> Result<()> {
        names::config_key(key).map_err(|fault| Error::invalid(format!("{key:?} is not a valid key name: {fault}")))?;
        self.0.insert(key.to_owned(), value.into()).map_or(Ok(()), |_| {
            Err(Error::invalid(format!("cannot add key {key:?}, another key by that name already exists")))
        })
    }

    /// `[KEY=]PATH`. Of a folder only the plain files count.
    fn add_file(&mut self, source: &str) -> Result<()> {
        let (key, path) = source.split_once('=').map_or((None, source), |(key, path)| (Some(key), path));
        let (path, own_name) =
            (Path::new(path), |path: &Path| path.file_name().unwrap_or_default().display().to_string());
        if !path.is_dir() {
            return self.add(&key.map_or_else(|| own_name(path), str::to_owned), std::fs::read(path).at("read", path)?);
        }
        if key.is_some() {
            return Err(Error::invalid("cannot give a key name for a directory path").hint("name one of its files"));
        }
        for entry in std::fs::read_dir(path).at("read the folder", path)? {
            let file = entry.at("read the folder", path)?.path();
            if file.is_file() && !file.is_symlink() {
                self.add(&own_name(&file), std::fs::read(&file).at("read", &file)?)?;
            }
        }
        Ok(())
    }

    fn encoded(self) -> Value {
        self.0.into_iter().map(|(key, value)| (key, STANDARD.encode(value))).collect()
    }
}

impl Sources {
    fn read(&self, cx: &Invocation) -> Result<Entries> {
        let mut entries = Entries::default();
        self.from_file.iter().try_for_each(|source| entries.add_file(source))?;
        for literal in &self.from_literal {
            // The literal may be a password, so it is not repeated.
            let (key, value) = key_value(literal).map_err(|hint| Error::usage("invalid literal source").hint(hint))?;
            entries.add(&key, value)?;
        }
        for file in &self.from_env_file {
            let text = files::text(file)?;
            let lines = text.lines().map(str::trim_start).zip(1..);
            for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
                let (key, value) = line.split_once('=').unwrap_or((line, cx.session.env.get(line).unwrap_or_default()));
                entries.add(key, value).map_err(|error| error.context(format!("{}:{number}", file.display())))?;
            }
        }
        Ok(entries)
    }
}

impl HashedName {
    /// `hashed` is what of the contents goes into the hash, as kubectl and kustomize take it.
    fn object(&self, kind: &str, mut hashed: Value) -> Value {
        let contents =
            hashed.as_object().into_iter().flatten().filter(|(_, value)| **value != json!({}) && *value != "");
        let (contents, mut name) = (contents.map(|(key, value)| (key, value.clone())).collect(), self.name.clone());
        if self.append_hash {
            json_patch::merge(&mut hashed, &json!({"kind": kind, "name": name}));
            let hash = hex::encode(&digest(&SHA256, go_json::compact(&hashed).as_bytes()).as_ref()[..5]);
            // No vowel, and no digit that could stand for one, so that it spells no word.
            let swapped = |c| "013ae".chars().zip("ghkmt".chars()).find(|(from, _)| *from == c).map_or(c, |(_, to)| to);
            name = format!("{name}-{}", hash.chars().map(swapped).collect::<String>());
        }
        object("v1", kind, &name, contents)
    }
}

impl ConfigMap {
    pub(super) fn object(&self, cx: &Invocation) -> Result<Value> {
        let mut contents = json!({"data": {}});
        for (key, value) in self.sources.read(cx)?.0 {
            match String::from_utf8(value) {
                Ok(text) => contents["data"][key] = text.into(),
                Err(binary) => contents["binaryData"][key] = STANDARD.encode(binary.as_bytes()).into(),
            }
        }
        Ok(self.name.object("ConfigMap", contents))
    }
}

impl Secret {
    pub(super) fn object(&self, cx: &Invocation) -> Result<Value> {
        let (name, kind, entries) = match self {
            Self::Generic { name, sources, kind } => (name, kind.as_deref().unwrap_or_default(), sources.read(cx)?),
            Self::Tls { name, cert, key } => (name, "kubernetes.io/tls", key_pair(cert, key)?),
            Self::DockerRegistry { name, registry } => (name, "kubernetes.io/dockerconfigjson", registry.entries()?),
        };
        Ok(name.object("Secret", json!({"type": kind, "data": entries.encoded()})))
    }
}

impl Registry {
    fn entries(&self) -> Result<Entries> {
        let mut entries = Entries::default();
        if let Some(source) = &self.from_file {
            entries.add_file(&if source.contains('=') { source.clone() } else { format!("{DOCKER_KEY}={source}") })?;
            return Ok(entries);
        }
        let [user, password] =
            [&self.docker_username, &self.docker_password].map(|it| it.as_deref().unwrap_or_default());
        let quoted = |text: &str| go_json::compact(&text.into());
        let email = self.docker_email.as_deref().map(|it| format!(r#""email":{},"#, quoted(it))).unwrap_or_default();
        let auth = STANDARD.encode(format!("{user}:{password}"));
        // In kubectl's order, so that applying either tool's secret over the other's changes nothing.
        let login = format!(r#""username":{},"password":{},{email}"auth":"{auth}""#, quoted(user), quoted(password));
        entries.add(DOCKER_KEY, format!(r#"{{"auths":{{{}:{{{login}}}}}}}"#, quoted(&self.docker_server)))?;
        Ok(entries)
    }
}

fn key_pair(certificate_file: &Path, key_file: &Path) -> Result<Entries> {
    let (certificate, key) = (files::bytes(certificate_file)?, files::bytes(key_file)?);
    let lacks = |file: &Path, what| Error::invalid(format!("{} holds no {what} in PEM", file.display()));
    let leaf = CertificateDer::from_pem_slice(&certificate).map_err(|_| lacks(certificate_file, "certificate"))?;
    let private = PrivateKeyDer::from_pem_slice(&key).map_err(|_| lacks(key_file, "private key"))?;
    // A kind of key that we cannot read may still serve whoever mounts it.
    if let Err(rustls::Error::InconsistentKeys(rustls::InconsistentKeys::KeyMismatch)) =
        CertifiedKey::from_der(vec![leaf], private, &rustls::crypto::aws_lc_rs::default_provider())
    {
        return Err(Error::invalid("private key does not match public key").hint("check --cert and --key"));
    }
    Ok(Entries(BTreeMap::from([("tls.crt".to_owned(), certificate), ("tls.key".to_owned(), key)])))
}
