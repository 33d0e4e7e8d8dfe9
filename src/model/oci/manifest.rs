//! The JSON documents of an image, in OCI's form and in Docker's, which differ only in their media types.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::Digest;

pub(crate) const OCI_MANIFEST: &str = "application/vnd.oci.image.manifest.v1+json";
pub(crate) const OCI_INDEX: &str = "application/vnd.oci.image.index.v1+json";
pub(crate) const OCI_CONFIG: &str = "application/vnd.oci.image.config.v1+json";
pub(crate) const OCI_LAYER: &str = "application/vnd.oci.image.layer.v1.tar";
pub(crate) const MANIFEST_TYPES: [&str; 4] = [
    OCI_MANIFEST,
    OCI_INDEX,
    "application/vnd.docker.distribution.manifest.v2+json",
    "application/vnd.docker.distribution.manifest.list.v2+json",
];
const CONFIG_TYPES: [&str; 2] = [OCI_CONFIG, "application/vnd.docker.container.image.v1+json"];

/// The most that a manifest or a configuration may take.
pub(crate) const LARGEST_DOCUMENT: u64 = 4 << 20;
/// How many indexes may lie above a manifest.
pub(crate) const DEEPEST_INDEX: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Descriptor {
    #[serde(default)]
    pub(crate) media_type: String,
    pub(crate) digest: Digest,
    pub(crate) size: u64,
    #[serde(skip_serializing)]
    pub(crate) platform: Option<Platform>,
    #[serde(default, deserialize_with = "or_default", skip_serializing)]
    pub(crate) annotations: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Platform {
    os: String,
    architecture: String,
    #[serde(default)]
    variant: String,
}

pub(crate) enum Document {
    Index(Vec<Descriptor>),
    Manifest(Manifest),
}

pub(crate) struct Manifest {
    pub(crate) config: Descriptor,
    pub(crate) layers: Vec<Descriptor>,
}

/// An image's configuration.
#[derive(Deserialize)]
pub(crate) struct Configuration {
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) config: ImageConfig,
    rootfs: RootFs,
}

#[derive(Deserialize)]
struct RootFs {
    #[serde(default, deserialize_with = "or_default")]
    diff_ids: Vec<Digest>,
}

/// How an image wants to be run. What it does not say is empty.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(crate) struct ImageConfig {
    #[serde(deserialize_with = "or_default")]
    pub(crate) entrypoint: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub(crate) cmd: Vec<String>,
    /// Each is `NAME=VALUE`.
    #[serde(deserialize_with = "or_default")]
    pub(crate) env: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub(crate) working_dir: String,
    #[serde(deserialize_with = "or_default")]
    pub(crate) user: String,
    #[serde(deserialize_with = "or_default")]
    pub(crate) stop_signal: String,
}

/// Go writes an empty list as null.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

impl Descriptor {
    pub(crate) fn new(media_type: &str, digest: Digest, size: u64) -> Self {
        Self { media_type: media_type.to_owned(), digest, size, platform: None, annotations: BTreeMap::new() }
    }
}

impl Document {
    /// By its fields, since servers and archives often leave its media type out.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Fields {
            schema_version: Option<u32>,
            manifests: Option<Vec<Descriptor>>,
            config: Option<Descriptor>,
            layers: Option<Vec<Descriptor>>,
        }
        match serde_json::from_slice(bytes).map_err(|cause| format!("a manifest is malformed: {cause}"))? {
            Fields { schema_version: Some(1), .. } => Err("its manifest has Docker's retired schema 1".to_owned()),
            Fields { manifests: Some(manifests), config: None, layers: None, .. } => Ok(Self::Index(manifests)),
            Fields { manifests: None, config: Some(config), layers, .. } => {
                if !CONFIG_TYPES.contains(&config.media_type.as_str()) {
                    return Err(format!("it is no container image, but {:?}", config.media_type));
                }
                Ok(Self::Manifest(Manifest { config, layers: layers.unwrap_or_default() }))
            }
            _ => Err("a manifest is neither an image's nor an index".to_owned()),
        }
    }
}

impl Configuration {
    /// Fails unless it describes as many layers as its image has.
    pub(crate) fn parse(bytes: &[u8], layers: usize) -> Result<Self, String> {
        let parsed: Self =
            serde_json::from_slice(bytes).map_err(|cause| format!("its configuration is malformed: {cause}"))?;
        match parsed.diff_ids().len() {
            described if described == layers => Ok(parsed),
            described => Err(format!("it has {layers} layers, and its configuration describes {described}")),
        }
    }

    /// The digest of each layer once it is decompressed.
    pub(crate) fn diff_ids(&self) -> &[Digest] {
        &self.rootfs.diff_ids
    }
}

/// This machine's processor, as Go names it.
pub(crate) fn architecture() -> &'static str {
    match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "x86" => "386",
        "aarch64" => "arm64",
        "powerpc64" => "ppc64le",
        "loongarch64" => "loong64",
        same => same,
    }
}

/// The entry of an index that runs here: the plainest variant for this processor, else one that names no platform.
pub(crate) fn for_this_platform(entries: &[Descriptor]) -> Result<&Descriptor, String> {
    let fitting = entries.iter().filter_map(|entry| match &entry.platform {
        Some(it) => (it.os == "linux" && it.architecture == architecture()).then_some(((false, &*it.variant), entry)),
        None => Some(((true, ""), entry)),
    });
    fitting.min_by_key(|(rank, _)| *rank).map(|(_, entry)| entry).ok_or_else(|| {
        let platforms = entries.iter().filter_map(|entry| entry.platform.as_ref());
        let offered: Vec<_> = platforms.map(|it| format!("{}/{}", it.os, it.architecture)).collect();
        format!("no match for platform in manifest: linux/{} is not among [{}]", architecture(), offered.join(", "))
    })
}
