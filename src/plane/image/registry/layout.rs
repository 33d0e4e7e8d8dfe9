//! The images in an archive. A manifest is served only if the archive itself holds all that it names, or an image
//! could name another project's layer and be given it from a runtime's cache.

use std::collections::BTreeMap;
use std::ops::Range;

use bytes::Bytes;
use serde::Deserialize;
use serde_json::json;

use super::scan::{Member, Members};
use crate::model::disk::Archive;
use crate::model::oci::Digest;
use crate::model::oci::manifest::{
    self, Configuration, DEEPEST_INDEX, Descriptor, Document, MANIFEST_TYPES, OCI_CONFIG, OCI_INDEX, OCI_LAYER,
    OCI_MANIFEST,
};
use crate::model::text;

const NAME_ANNOTATIONS: [&str; 2] = ["org.opencontainers.image.ref.name", "io.containerd.image.name"];

#[derive(Default)]
pub(super) struct Layout {
    /// What the archive lists, each with the names that it was saved under.
    listed: Vec<(Descriptor, Vec<String>)>,
    /// With the reason for each that cannot be served. An index may name platforms that were left out.
    manifests: BTreeMap<Digest, Result<Served, String>>,
    pub(super) blobs: BTreeMap<Digest, Range<u64>>,
}

pub(super) struct Served {
    pub(super) media_type: &'static str,
    pub(super) bytes: Bytes,
    entries: Option<Vec<Descriptor>>,
}

/// An entry of the `manifest.json` that `docker save` writes.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Saved {
    config: String,
    repo_tags: Option<Vec<String>>,
    layers: Option<Vec<String>>,
}

impl Layout {
    /// Docker writes both forms into one archive, and OCI's keeps the image's digest.
    pub(super) fn of(members: &Members) -> Result<Self, String> {
        let list = |name| members.get(name).map(|list| text::decode(list.document.as_deref().unwrap_or_default()));
        let oci = list("index.json").map(|index| Self::of_oci(members, &index.unwrap_or_default()));
        let docker = || list("manifest.json").map(|saved| Self::of_docker(members, &saved.unwrap_or_default()));
        match oci {
            Some(Ok(layout)) => Ok(layout),
            Some(Err(cause)) => docker().and_then(Result::ok).ok_or(cause),
            None => docker().unwrap_or_else(|| {
                Err("it has neither index.json nor manifest.json; make it with `docker save`, not `export`".to_owned())
            }),
        }
    }

    fn of_oci(members: &Members, index: &str) -> Result<Self, String> {
        let Document::Index(entries) = Document::parse(index.as_bytes())? else {
            return Err("its index.json is no index".to_owned());
        };
        let mut layout = Self::default();
        for entry in entries {
            layout.admit(members, &entry, 0);
            let names = NAME_ANNOTATIONS.iter().filter_map(|key| entry.annotations.get(*key).cloned()).collect();
            layout.listed.push((entry, names));
        }
        let served = layout.listed.iter().map(|(entry, _)| layout.manifest(&entry.digest).map(drop));
        served.reduce(Result::or).unwrap_or_else(|| Err("it holds no image".to_owned())).map(|()| layout)
    }

    fn of_docker(members: &Members, saved: &str) -> Result<Self, String> {
        let saved: Vec<Saved> =
            serde_json::from_str(saved).map_err(|cause| format!("its manifest.json is malformed: {cause}"))?;
        let member = |path: &String| members.get(path).ok_or_else(|| format!("it lacks {path:?}"));
        let described = |kind: &str, member: &Member| Descriptor::new(kind, member.digest.clone(), member.size());
        let mut layout = Self::default();
        for image in saved {
            let config = member(&image.config)?;
            let layers = image.layers.iter().flatten().map(member).collect::<Result<Vec<_>, _>>()?;
            layout.admit_blobs(config, &layers)?;
            let layers = layers.iter().map(|layer| {
                let suffix = layer.packing.map(|packing| format!("+{}", packing.name())).unwrap_or_default();
                described(&format!("{OCI_LAYER}{suffix}"), layer)
            });
            let manifest = json!({"schemaVersion": 2, "mediaType": OCI_MANIFEST,
                "config": described(OCI_CONFIG, config), "layers": layers.collect::<Vec<_>>()});
            let bytes = Bytes::from(manifest.to_string());
            let entry = Descriptor::new(OCI_MANIFEST, Digest::of(&bytes), bytes.len() as u64);
            layout
                .manifests
                .insert(entry.digest.clone(), Ok(Served { media_type: OCI_MANIFEST, bytes, entries: None }));
            layout.listed.push((entry, image.repo_tags.unwrap_or_default()));
        }
        if layout.listed.is_empty() { Err("it holds no image".to_owned()) } else { Ok(layout) }
    }

    fn admit(&mut self, members: &Members, entry: &Descriptor, depth: usize) {
        if !self.manifests.contains_key(&entry.digest) {
            let verdict = self.judge(members, entry, depth);
            self.manifests.insert(entry.digest.clone(), verdict);
        }
    }

    fn judge(&mut self, members: &Members, entry: &Descriptor, depth: usize) -> Result<Served, String> {
        let bytes = blob(members, entry)?.document.clone().unwrap_or_default();
        let (fallback, entries) = match Document::parse(&bytes)? {
            Document::Index(_) if depth == DEEPEST_INDEX => return Err("its indexes are nested too deeply".to_owned()),
            Document::Index(entries) => {
                entries.iter().for_each(|entry| self.admit(members, entry, depth + 1));
                (OCI_INDEX, Some(entries))
            }
            Document::Manifest(manifest) => {
                let layers = manifest.layers.iter().map(|layer| blob(members, layer));
                self.admit_blobs(blob(members, &manifest.config)?, &layers.collect::<Result<Vec<_>, _>>()?)?;
                (OCI_MANIFEST, None)
            }
        };
        let media_type = MANIFEST_TYPES.into_iter().find(|known| *known == entry.media_type).unwrap_or(fallback);
        Ok(Served { media_type, bytes, entries })
    }

    /// Runtimes reuse an unpacked layer by the digest that the configuration gives, so that is checked too.
    fn admit_blobs(&mut self, config: &Member, layers: &[&Member]) -> Result<(), String> {
        let parsed = Configuration::parse(config.document.as_deref().unwrap_or_default(), layers.len())?;
        for (number, (layer, expected)) in (1..).zip(layers.iter().zip(parsed.diff_ids())) {
            let cause = match (&layer.content, layer.packing) {
                (_, Some(Archive::Xz | Archive::Zip)) => "it is neither plain, gzip nor zstd",
                (Err(cause), _) => cause,
                (Ok(content), _) if content != expected => "it is not the one that the configuration describes",
                (Ok(_), _) => continue,
            };
            return Err(format!("layer {number}: {cause}"));
        }
        self.blobs.extend(layers.iter().chain([&config]).map(|member| (member.digest.clone(), member.range.clone())));
        Ok(())
    }

    pub(super) fn manifest(&self, digest: &Digest) -> Result<&Served, String> {
        let verdict = self.manifests.get(digest).ok_or_else(|| format!("it lacks {digest}"))?;
        verdict.as_ref().map_err(Clone::clone)
    }

    /// The archive's one image, else the one that was saved under this name, else the one for this platform.
    pub(super) fn tagged(&self, repository: &str, tag: &str) -> Result<Digest, String> {
        let full = format!("{repository}:{tag}");
        let is_meant = |name: &String| {
            name == tag || name.strip_suffix(&full).is_some_and(|before| before.is_empty() || before.ends_with('/'))
        };
        let any_is_named = self.listed.iter().any(|(_, names)| names.iter().any(is_meant));
        let meant = self.listed.iter().filter(|(_, names)| !any_is_named || names.iter().any(is_meant));
        let meant: Vec<_> = meant.map(|(entry, _)| entry.clone()).collect();
        let mut platforms: Vec<_> = meant.iter().map(|entry| entry.platform.as_ref()).collect();
        platforms.sort();
        let chosen = match &meant[..] {
            [first, rest @ ..] if rest.iter().all(|other| other.digest == first.digest) => first,
            _ if platforms.is_sorted_by(|one, next| one.is_some() && one < next) => {
                manifest::for_this_platform(&meant)?
            }
            _ => return Err(format!("it holds {} images, and not just one was saved as {full}", meant.len())),
        };
        self.manifest(&chosen.digest).map(|_| chosen.digest.clone())
    }

    /// The manifest under `digest` that runs here.
    pub(super) fn for_this_node<'a>(&'a self, mut digest: &'a Digest) -> Result<&'a Digest, String> {
        while let Some(entries) = &self.manifest(digest)?.entries {
            digest = &manifest::for_this_platform(entries)?.digest;
        }
        Ok(digest)
    }
}

fn blob<'a>(members: &'a Members, wanted: &Descriptor) -> Result<&'a Member, String> {
    let digest = &wanted.digest;
    let member = members.get(&format!("blobs/sha256/{}", digest.hex())).ok_or_else(|| format!("it lacks {digest}"))?;
    let is_right = member.digest == *digest && member.size() == wanted.size;
    is_right.then_some(member).ok_or_else(|| format!("its blob {digest} does not have that digest and size"))
}
