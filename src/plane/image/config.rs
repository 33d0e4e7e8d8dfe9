//! The file of `--config`, which declares stores beside the two that are always there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use url::Url;

use crate::error::{AtPath, Error, Result};
use crate::model::secret::Secret;
use crate::model::settings;
use crate::model::text;

const BUILT_IN: [(&str, &str); 2] = [("main", "The first file store"), ("spare", "The second file store")];

pub(super) struct Config {
    pub(super) default_store: String,
    pub(super) stores: BTreeMap<String, Declared>,
}

pub(super) struct Declared {
    pub(super) description: Option<String>,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    File { path: Option<PathBuf> },
    S3(Bucket),
    Http,
}

pub(super) struct Bucket {
    pub(super) endpoint: Url,
    pub(super) name: String,
    pub(super) region: String,
    pub(super) access_key: Secret,
    pub(super) secret_key: Secret,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    image: Section,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Section {
    default_store: Option<String>,
    stores: BTreeMap<String, Written>,
}

/// Not a tagged enum, which would read a key such as `007123` as a number.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Written {
    r#type: String,
    description: Option<String>,
    path: Option<String>,
    endpoint: Option<String>,
    bucket: Option<String>,
    region: Option<String>,
    access_key: Option<String>,
    secret_key: Option<String>,
}

pub(super) fn load(path: Option<&Path>) -> Result<Config> {
    let Some(path) = path else { return resolve(Section::default(), Path::new("")).map_err(Error::config) };
    let bytes = std::fs::read(path).at("read", path)?;
    let read = || {
        let text = text::decode(&bytes).map_err(|_| "it is not text")?;
        let file: Option<File> = settings::parse(&text)?;
        resolve(file.unwrap_or_default().image, path.parent().unwrap_or(path))
    };
    read().map_err(|cause| Error::config(format!("{}: {cause}", path.display())).hint("mend it and start again"))
}

fn resolve(section: Section, folder: &Path) -> Result<Config, String> {
    let mut stores = BTreeMap::from(BUILT_IN.map(|(name, description)| {
        (name.to_owned(), Declared { description: Some(description.to_owned()), kind: Kind::File { path: None } })
    }));
    for (name, written) in section.stores {
        // A name becomes a folder, and an item of comma-separated headers.
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
            return Err(format!("the store name {name:?} may hold only letters, digits, - and _"));
        }
        let declared = written.declared(folder).map_err(|cause| format!("the store {name} {cause}"))?;
        stores.insert(name, declared);
    }
    let default_store = section.default_store.unwrap_or_else(|| BUILT_IN[0].0.to_owned());
    match stores.get(&default_store).map(|store| &store.kind) {
        None => Err(format!("the default store {default_store} is not declared")),
        Some(Kind::Http) => Err(format!("the default store {default_store} is read-only")),
        Some(_) => Ok(Config { default_store, stores }),
    }
}

impl Written {
    fn declared(mut self, folder: &Path) -> Result<Declared, String> {
        let needed = |value: &mut Option<String>, name| value.take().ok_or_else(|| format!("needs {name}"));
        let kind = match self.r#type.as_str() {
            "file" => Kind::File { path: self.path.take().map(|path| located(&path, folder)) },
            "http" => Kind::Http,
            "s3" => Kind::S3(Bucket {
                endpoint: Url::parse(&needed(&mut self.endpoint, "endpoint")?)
                    .ok()
                    .filter(|url| matches!(url.scheme(), "http" | "https") && url.password().is_none())
                    .ok_or("needs an http or https URL, without a password, as its endpoint")?,
                name: needed(&mut self.bucket, "bucket")?,
                region: self.region.take().unwrap_or_else(|| "us-east-1".to_owned()),
                access_key: Secret::new(needed(&mut self.access_key, "accessKey")?),
                secret_key: Secret::new(needed(&mut self.secret_key, "secretKey")?),
            }),
            other => return Err(format!("has the type {other}, which is not file, s3 or http")),
        };
        if let Kind::S3(bucket) = &kind
            && ![&bucket.name, &bucket.region, bucket.access_key.expose()].into_iter().all(is_one_word)
        {
            return Err("has a bucket, region or accessKey that is empty or has odd characters".to_owned());
        }
        let left = [self.path, self.endpoint, self.bucket, self.region, self.access_key, self.secret_key];
        if left.iter().any(Option::is_some) {
            return Err(format!("has a setting that a store of type {} does not take", self.r#type));
        }
        Ok(Declared { description: self.description, kind })
    }
}

/// Whether the text can stand in a URL's path and in a header as it is.
fn is_one_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:@+=$".contains(c))
}

fn located(path: &str, folder: &Path) -> PathBuf {
    match (path.strip_prefix("~/"), dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}
