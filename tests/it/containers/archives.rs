//! Builds layers, images and their archives.

use std::collections::BTreeMap;
use std::io::Write;

use serde_json::{Value, json};
use tar::{EntryType, Header};

pub const OCI_MANIFEST: &str = "application/vnd.oci.image.manifest.v1+json";
pub const OCI_INDEX: &str = "application/vnd.oci.image.index.v1+json";

/// One entry of a tar archive, by a name that is written as it is given.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    File(&'a str, &'a [u8]),
    Folder(&'a str),
    Symlink(&'a str, &'a str),
    Link(&'a str, &'a str),
    /// With no content, but a mode and an owner.
    Special(&'a str, EntryType, u32, u64),
}

pub fn tar(items: &[Item<'_>]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for item in items {
        let (name, kind, mode, owner, target, content) = match *item {
            Item::File(name, content) => (name, EntryType::Regular, 0o644, 0, "", content),
            Item::Folder(name) => (name, EntryType::Directory, 0o755, 0, "", &[][..]),
            Item::Symlink(name, target) => (name, EntryType::Symlink, 0o777, 0, target, &[][..]),
            Item::Link(name, target) => (name, EntryType::Link, 0o777, 0, target, &[][..]),
            Item::Special(name, kind, mode, owner) => (name, kind, mode, owner, "", &[][..]),
        };
        let attributes = [("path", name), ("linkpath", target)].into_iter().filter(|(_, value)| !value.is_empty());
        archive.append_pax_extensions(attributes.map(|(key, value)| (key, value.as_bytes()))).unwrap();
        let mut header = Header::new_ustar();
        header.set_entry_type(kind);
        header.set_mode(mode);
        header.set_uid(owner);
        header.set_gid(owner);
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, "named-above", content).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// In two frames.
pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    let frame = |half| ruzstd::encoding::compress_to_vec(half, ruzstd::encoding::CompressionLevel::Fastest);
    bytes.chunks(bytes.len().div_ceil(2)).flat_map(frame).collect()
}

pub fn digest(bytes: &[u8]) -> String {
    format!("sha256:{}", hex::encode(aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, bytes)))
}

pub fn architecture() -> &'static str {
    if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" }
}

fn configuration(layers: &[Vec<u8>]) -> Vec<u8> {
    let diff_ids: Vec<_> = layers.iter().map(|layer| digest(layer)).collect();
    let config = json!({"Cmd": ["sh"], "Entrypoint": null, "Env": ["PATH=/bin"]});
    let whole = json!({"os": "linux", "architecture": architecture(), "config": config,
        "rootfs": {"type": "layers", "diff_ids": diff_ids}});
    whole.to_string().into()
}

/// A layer with one file.
pub fn layer(text: &str) -> Vec<u8> {
    tar(&[Item::File("greeting", text.as_bytes())])
}

/// As `docker save` writes it, with a link for each layer.
pub fn docker_save(images: &[(&str, &[Vec<u8>])]) -> Vec<u8> {
    let (mut files, mut links, mut listed) = (Vec::new(), Vec::new(), Vec::new());
    for (image, (name, layers)) in images.iter().enumerate() {
        let paths: Vec<_> = (0..layers.len()).map(|layer| format!("{image}-{layer}/layer.tar")).collect();
        for (path, layer) in paths.iter().zip(*layers) {
            let file = format!("{}.tar", &digest(layer)[7..]);
            links.push((path.clone(), format!("../{file}")));
            files.push((file, layer.clone()));
        }
        files.push((format!("{image}.json"), configuration(layers)));
        listed.push(json!({"Config": format!("{image}.json"), "RepoTags": [name], "Layers": paths}));
    }
    files.push(("manifest.json".to_owned(), json!(listed).to_string().into()));
    let links = links.iter().map(|(path, target)| Item::Symlink(path, target));
    tar(&links.chain(files.iter().map(|(path, content)| Item::File(path, content))).collect::<Vec<_>>())
}

/// Blobs by their digests, as a registry or an OCI archive holds them.
#[derive(Clone, Default)]
pub struct Blobs(pub BTreeMap<String, Vec<u8>>);

impl Blobs {
    /// Returns the blob's descriptor.
    pub fn add(&mut self, media_type: &str, bytes: impl Into<Vec<u8>>) -> Value {
        let bytes = bytes.into();
        let descriptor = json!({"mediaType": media_type, "digest": digest(&bytes), "size": bytes.len()});
        self.0.insert(digest(&bytes), bytes);
        descriptor
    }

    /// The manifest of an image whose layers are in turn gzip, zstd and plain.
    pub fn manifest(&mut self, layers: &[Vec<u8>]) -> Value {
        let config = self.add("application/vnd.oci.image.config.v1+json", configuration(layers));
        let layers = layers.iter().enumerate().map(|(at, layer)| {
            let (suffix, packed) = match at % 3 {
                0 => ("+gzip", gzip(layer)),
                1 => ("+zstd", zstd(layer)),
                _ => ("", layer.clone()),
            };
            self.add(&format!("application/vnd.oci.image.layer.v1.tar{suffix}"), packed)
        });
        json!({"schemaVersion": 2, "config": config, "layers": layers.collect::<Vec<_>>()})
    }

    pub fn image(&mut self, layers: &[Vec<u8>]) -> Value {
        let manifest = self.manifest(layers);
        self.add(OCI_MANIFEST, manifest.to_string())
    }

    /// An index of `image` for this machine, after one for another whose blobs are left out.
    pub fn index(&mut self, image: &Value, architecture: &str) -> Value {
        let (mut other, mut ours) = (Self::default().image(&[layer("other")]), image.clone());
        other["platform"] = json!({"os": "linux", "architecture": "s390x"});
        ours["platform"] = json!({"os": "linux", "architecture": architecture});
        self.add(OCI_INDEX, json!({"schemaVersion": 2, "mediaType": OCI_INDEX, "manifests": [other, ours]}).to_string())
    }

    pub fn archive(&self, listed: &Value) -> Vec<u8> {
        let index = json!({"schemaVersion": 2, "manifests": [listed]}).to_string();
        let blobs: Vec<_> =
            self.0.iter().map(|(digest, bytes)| (format!("./blobs/sha256/{}", &digest[7..]), bytes)).collect();
        let mut items: Vec<_> = blobs.iter().map(|(path, bytes)| Item::File(path, bytes)).collect();
        items.extend([
            Item::File("index.json", index.as_bytes()),
            Item::File("oci-layout", br#"{"imageLayoutVersion":"1.0.0"}"#),
        ]);
        tar(&items)
    }
}

/// An OCI archive of one image, and that image's digest.
pub fn oci_archive(layers: &[Vec<u8>]) -> (Vec<u8>, String) {
    let mut blobs = Blobs::default();
    let image = blobs.image(layers);
    (blobs.archive(&image), image["digest"].as_str().unwrap().to_owned())
}
