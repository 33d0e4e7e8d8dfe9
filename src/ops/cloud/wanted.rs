//! A manifest of an OpenStack kind, checked against the kind's fields.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::kinds::Field;
use super::{Api, Kind, Shape, assignment, image};
use crate::client::environment::Environment;
use crate::error::{AtPath, Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest::Manifest;
use crate::model::secret::Secret;
use crate::model::text::{self, nearest};

pub(crate) fn is_for_the_cloud(manifest: &Manifest) -> bool {
    matches!(manifest.api_version().split_once('/'), Some(("identity" | "image", _)))
}

#[derive(Clone)]
pub(crate) struct Wanted {
    pub(super) kind: &'static Kind,
    pub(super) name: String,
    pub(super) manifest: Manifest,
}

impl Wanted {
    /// Asks no server and opens no file.
    pub(crate) fn parse(manifest: Manifest) -> Result<Self> {
        let kinds = || Kind::all().filter(|kind| !kind.fields.is_empty());
        let Some(kind) =
            kinds().find(|kind| (kind.api_version(), kind.name) == (manifest.api_version(), manifest.kind()))
        else {
            let names: Vec<_> = kinds().map(|kind| format!("{} in {}", kind.name, kind.api_version())).collect();
            let problem = format!("no matches for kind {:?} in version {:?}", manifest.kind(), manifest.api_version());
            return Err(manifest.fault("kind", problem).hint(format!("OpenStack's are {}", names.join(", "))));
        };
        let name = match kind.api {
            Api::Assignment => assignment::name(&manifest.object["spec"]),
            _ => manifest.object.name().to_owned(),
        };
        let wanted = Self { kind, name, manifest };
        wanted.check().map(|()| wanted)
    }

    /// A field of the spec; null if it is not given.
    pub(super) fn spec(&self, field: &str) -> &Value {
        &self.manifest.object["spec"][field]
    }

    pub(super) fn label(&self) -> String {
        format!("{}/{}", self.kind.resource().label(), self.name)
    }

    fn check(&self) -> Result<()> {
        let object = &self.manifest.object;
        self.only_keys("", object, &["apiVersion", "kind", "metadata", "spec", "status"])?;
        // Labels serve -l. The others are there in what `get` prints, or are added by kustomize.
        let metadata = ["name", "labels", "annotations", "uid", "creationTimestamp", "namespace"];
        self.only_keys("metadata.", &object["metadata"], &metadata)?;
        self.only_keys("spec.", &object["spec"], &self.kind.fields.iter().map(|field| field.name).collect::<Vec<_>>())?;
        for field in self.kind.fields.iter().filter(|field| !self.spec(field.name).is_null()) {
            if let Some(expected) = self.mismatch(field) {
                // The value is never quoted: it may be a password.
                let path = format!("spec.{}", field.name);
                let explain = format!("see `cairn explain {}.{path}`", self.kind.resource().label());
                return Err(self.manifest.fault(&path, format!("{path} must be {expected}")).hint(explain));
            }
        }
        if self.kind.api == Api::Assignment {
            return self.check_parties();
        }
        if self.name.is_empty() {
            let problem = format!("this {} needs a metadata.name that is text", self.kind.name);
            return Err(self
                .manifest
                .fault("metadata.name", problem)
                .hint("give it a name, in quotes if it is a number"));
        }
        Ok(())
    }

    fn only_keys(&self, prefix: &str, mapping: &Value, known: &[&str]) -> Result<()> {
        if !mapping.is_null() && !mapping.is_object() {
            let path = prefix.trim_end_matches('.');
            return Err(self.manifest.fault(path, format!("{path} must be a mapping")).hint("check its indentation"));
        }
        let Some((key, _)) = mapping.entries().find(|(key, _)| !known.contains(key)) else { return Ok(()) };
        let hint = nearest(key, known.iter().copied())
            .map_or(format!("it may have {}", known.join(", ")), |name| format!("did you mean {name:?}?"));
        let path = format!("{prefix}{key}");
        Err(self.manifest.fault(&path, format!("unknown field {path:?} in {}", self.label())).hint(hint))
    }

    /// What the value should have been.
    fn mismatch(&self, field: &Field) -> Option<String> {
        let value = self.spec(field.name);
        let is_property = |key: &str| !image::is_reserved(key) && self.kind.fields.iter().all(|own| own.wire != key);
        let (fits, expected) = match field.shape {
            Shape::Text => (value.is_string(), "text, in quotes if it looks like a number"),
            Shape::Link(..) => (!value.text().is_empty(), "a name or an ID, in quotes if it looks like a number"),
            Shape::OneOf(choices) => {
                return (!choices.contains(&value.text())).then(|| format!("one of {}", choices.join(", ")));
            }
            Shape::Flag => (value.is_boolean(), "true or false"),
            Shape::Count => (value.is_u64(), "a whole number"),
            Shape::Texts => (value.is_array() && value.list().iter().all(Value::is_string), "a list of texts"),
            Shape::Properties => (
                value.is_object() && value.entries().all(|(key, value)| value.is_string() && is_property(key)),
                "a mapping to texts in quotes, whose keys are not fields of Glance's own",
            ),
            Shape::Password => (
                matches!(value.entries().collect::<Vec<_>>()[..], [("file" | "env", Value::String(_))]),
                "{file: PATH} or {env: VARIABLE}, never the password itself",
            ),
        };
        (!fits).then(|| expected.to_owned())
    }

    fn check_parties(&self) -> Result<()> {
        let count = |fields: &[&str]| fields.iter().filter(|field| !self.spec(field).is_null()).count();
        for choices in [&["role"][..], &["user", "group"], &["project", "domain", "system"]] {
            if count(choices) != 1 {
                let problem = format!("a RoleAssignment needs exactly one {}", choices.join(" or "));
                return Err(self
                    .manifest
                    .fault("spec", problem)
                    .hint("see `cairn explain roleassignments.identity.spec`"));
            }
        }
        if self.spec("inherited") == true && count(&["system"]) == 1 {
            return Err(self
                .manifest
                .fault("spec.inherited", "a role on the system is not inherited")
                .hint("remove it"));
        }
        Ok(())
    }

    /// A downloaded manifest must not choose what is read from this machine and sent away.
    fn require_local(&self, field: &str) -> Result<()> {
        if self.manifest.file().contains("://") {
            let problem = format!("a manifest from a URL may not use {field}");
            return Err(self.manifest.fault(field, problem).hint("download it, read it, and apply the file"));
        }
        Ok(())
    }

    fn beside(&self, path: &str) -> PathBuf {
        Path::new(self.manifest.file()).parent().unwrap_or(Path::new("")).join(path)
    }

    pub(super) fn data_file(&self) -> Result<Option<PathBuf>> {
        self.spec("file").as_str().map(|path| self.require_local("spec.file").map(|()| self.beside(path))).transpose()
    }

    pub(super) fn password(&self, env: &Environment) -> Result<Option<Secret>> {
        let Some((source, place)) = self.spec("password").entries().next() else { return Ok(None) };
        self.require_local("spec.password")?;
        let (place, origin) = (place.text(), self.manifest.origin("spec.password"));
        let text = if source == "env" {
            env.get(place).unwrap_or_default().to_owned()
        } else {
            let path = self.beside(place);
            let bytes = std::fs::read(&path).at("read", &path).map_err(|error| error.context(&origin))?;
            text::decode(&bytes).map_err(|cause| Error::invalid(format!("{origin}: cannot read {place}: {cause}")))?
        };
        let password = text.trim_end_matches(['\r', '\n']);
        if password.is_empty() || password.contains('\n') {
            return Err(
                Error::invalid(format!("{origin}: {place} does not hold a password")).hint("give it as one line")
            );
        }
        Ok(Some(Secret::new(password)))
    }
}
