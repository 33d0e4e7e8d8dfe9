//! Objects as text in the user's editor, and what was changed there as patches.
//!
//! Call [`Edit::open`] and [`Edit::save`] in turn for as long as the answer is [`Round::Again`]. The file is removed
//! only once all of it is saved or nothing in it was changed, so no failure loses an edit.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::editor;
use super::write::{Found, Patch, Write};
use crate::client::environment::Environment;
use crate::client::kube::Kube;
use crate::error::{AtPath, Error, Reason, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::manifest;
use crate::model::text::{decode, printable};
use crate::output::kube::{hide_managed_fields, to_yaml};

const HEADER: &str = "# Save and close to change what is below. An empty file changes nothing.\n";

#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub(crate) json: bool,
    pub(crate) managed_fields: bool,
    pub(crate) crlf: bool,
    /// Changes the edited object once more before it is compared.
    pub(crate) finish: Option<fn(Value) -> Value>,
}

pub(crate) enum Round {
    /// Nothing was to be saved; the text says why.
    Cancelled(&'static str),
    Saved,
    /// The file now begins with this problem, for the user to mend.
    Again(Error),
}

/// What became of one object in a round.
pub(crate) struct Edited {
    pub(crate) found: Found,
    /// `None` if its text was not changed.
    pub(crate) patch: Option<Patch>,
}

pub(crate) struct Edit {
    /// As they were shown, or last saved.
    objects: Vec<Found>,
    style: Style,
    file: PathBuf,
    /// What the editor was last given, without the header.
    shown: String,
    problem: Option<Error>,
}

impl Edit {
    /// Writes the objects to a temporary file that only its owner may read.
    pub(crate) fn begin(mut objects: Vec<Found>, style: Style) -> Result<Self> {
        if !style.managed_fields {
            objects.iter_mut().for_each(|found| hide_managed_fields(&mut found.object));
        }
        let items: Vec<_> = objects.iter().map(|found| &found.object).collect();
        let whole = match &items[..] {
            [only] => (*only).clone(),
            _ => json!({"apiVersion": "v1", "kind": "List", "items": items}),
        };
        let (shown, suffix) = if style.json { (format!("{whole:#}\n"), ".json") } else { (to_yaml(&whole), ".yaml") };
        let made = tempfile::Builder::new().prefix("cairn-edit-").suffix(suffix).tempfile();
        let file = made.and_then(|file| Ok(file.keep()?.1)).at("make a file in", &std::env::temp_dir())?;
        let edit = Self { objects, style, file, shown, problem: None };
        edit.write().map(|()| edit)
    }

    /// Runs `$KUBE_EDITOR` or `$EDITOR`, and blocks until it ends.
    pub(crate) fn open(&self, env: &Environment) -> Result<()> {
        editor::run(env, &self.file).map_err(|error| match self.read() {
            Ok(text) if text == self.shown && self.problem.is_none() => self.discarded(error),
            _ => self.kept(error),
        })
    }

    /// Sends what was changed. An error names the file that still holds the edit.
    pub(crate) async fn save(
        &mut self,
        kube: &Kube,
        write: &Write,
        tell: &mut (dyn FnMut(Edited) + Send),
    ) -> Result<Round> {
        let text = self.read().map_err(|error| self.kept(error))?;
        if text.lines().all(is_remark) {
            // Emptying the file is how a user gives up, and what they typed before stays theirs.
            return match self.problem.clone() {
                Some(problem) => self.write().and_then(|()| Err(self.given_up(problem))),
                None => Ok(self.discarded(Round::Cancelled("Edit cancelled, saved file was empty."))),
            };
        }
        if text == self.shown {
            return match self.problem.clone() {
                Some(problem) => Err(self.given_up(problem)),
                None => Ok(self.discarded(Round::Cancelled("Edit cancelled, no changes made."))),
            };
        }
        self.shown = text;
        match self.send(kube, write, tell).await {
            Ok(()) => Ok(self.discarded(Round::Saved)),
            Err(problem) if problem.reason == Reason::Invalid => {
                self.problem = Some(problem.clone());
                self.write().map(|()| Round::Again(problem)).map_err(|error| self.kept(error))
            }
            Err(error) => Err(self.kept(error)),
        }
    }

    async fn send(&mut self, kube: &Kube, write: &Write, tell: &mut (dyn FnMut(Edited) + Send)) -> Result<()> {
        for (at, edited) in self.parse()? {
            let mut found = self.objects[at].clone();
            let patch = found.patch_to(&edited);
            if let Some(patch) = &patch {
                found.object = write.patch(kube, &found, patch).await?;
                self.objects[at].object = edited;
            }
            tell(Edited { found, patch });
        }
        Ok(())
    }

    /// Each object of the text, after the index of the one that it was.
    fn parse(&self) -> Result<Vec<(usize, Value)>> {
        // A problem's line number is read in the file as it is written next, under two lines of header.
        let manifests = manifest::read("line", format!("\n\n{}", self.shown).as_bytes(), &mut drop)?;
        let identity = |object: &Value| [&object["apiVersion"], &object["kind"]].map(Loose::shown);
        let is_same =
            |a: &Value, b: &Value| (identity(a), a.name(), a.namespace()) == (identity(b), b.name(), b.namespace());
        let mut edited = Vec::new();
        for manifest in manifests {
            let at = self.objects.iter().position(|found| is_same(&found.object, &manifest.object));
            let problem = "apiVersion, kind, name and namespace cannot be changed, and no object can be added";
            let at = at.ok_or_else(|| manifest.fault("", problem))?;
            edited.push((at, self.style.finish.into_iter().fold(manifest.object, |object, finish| finish(object))));
        }
        Ok(edited)
    }

    fn write(&self) -> Result<()> {
        let header = match &self.problem {
            Some(problem) => format!("{HEADER}# Not saved: {}\n", printable(&problem.to_string())),
            None if self.style.json => String::new(),
            None => HEADER.to_owned(),
        };
        let text = header + &self.shown;
        std::fs::write(&self.file, if self.style.crlf { text.replace('\n', "\r\n") } else { text })
            .at("write", &self.file)
    }

    /// The file without the remarks that it begins with.
    fn read(&self) -> Result<String> {
        let text = decode(&std::fs::read(&self.file).at("read", &self.file)?);
        let text = text.map_err(|cause| Error::invalid(format!("cannot read the edited file: {cause}")))?;
        Ok(text.lines().skip_while(|line| is_remark(line)).flat_map(|line| [line, "\n"]).collect())
    }

    fn given_up(&self, problem: Error) -> Error {
        self.kept(problem.context("Edit cancelled, no valid changes were saved"))
    }

    fn kept(&self, error: Error) -> Error {
        let file = self.file.display();
        let next = error.hint.as_ref().map(|hint| format!("{hint}; ")).unwrap_or_default();
        error.hint(format!("{next}a copy of your changes has been stored to {file}, for `cairn replace -f`"))
    }

    fn discarded<T>(&self, outcome: T) -> T {
        // At worst a private file stays in the temporary folder.
        let _ = std::fs::remove_file(&self.file);
        outcome
    }
}

fn is_remark(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#')
}
