//! What the query and headers say of how to make a list or a write.

use http::header;

use super::patch::APPLY_PATCH;
use super::{Call, body};
use crate::plane::apiserver::filters::Verb;
use crate::plane::apiserver::registry::{Path, Problems, UnknownFields, Write};
use crate::plane::apiserver::{ApiError, ApiResult};

const LONGEST_MANAGER: usize = 128;

impl Call<'_> {
    pub(crate) fn is_apply(&self, verb: Verb) -> bool {
        verb == Verb::Patch && body::media_type(self.headers) == APPLY_PATCH
    }

    pub(crate) fn write_options(&self, verb: Verb) -> ApiResult<Write> {
        let [dry_run, validation, manager] =
            ["dryRun", "fieldValidation", "fieldManager"].map(|name| self.query.get(name));
        let (mut problems, path) = (Problems::default(), Path::Root("fieldManager"));
        problems.one_of(Path::Root("dryRun"), dry_run, &["All"]);
        problems.one_of(Path::Root("fieldValidation"), validation, &["Ignore", "Strict", "Warn"]);
        problems.at_most(path, manager.map_or(0, str::len), LONGEST_MANAGER);
        match manager {
            None if self.is_apply(verb) => problems.required(path, "is required for apply patch"),
            Some(name) if name.contains(char::is_control) => problems.invalid(path, name, "must be printable"),
            _ => {}
        }
        if verb == Verb::Patch && !self.is_apply(verb) && self.query.get("force").is_some() {
            problems.forbidden(Path::Root("force"), "may not be specified for non-apply patch");
        }
        if !problems.is_empty() {
            return Err(ApiError::invalid("meta.k8s.io", &format!("{verb:?}Options"), "", &problems));
        }
        let unknown_fields = match validation {
            Some("Ignore") => UnknownFields::Ignore,
            Some("Strict") => UnknownFields::Refuse,
            _ => UnknownFields::Warn,
        };
        Ok(Write {
            user: Some(self.user.clone()),
            manager: Some(manager.map_or_else(|| self.program(), str::to_owned).into()),
            dry_run: dry_run.is_some(),
            unknown_fields,
            warnings: Vec::new(),
        })
    }

    /// A combination that would be ignored is refused, since a client would wait for what never comes.
    pub(super) fn check_list_options(&self, verb: Verb) -> ApiResult<()> {
        let [version, matching, initial, cursor] =
            ["resourceVersion", "resourceVersionMatch", "sendInitialEvents", "continue"]
                .map(|name| self.query.get(name));
        let (mut problems, path, is_watch) =
            (Problems::default(), Path::Root("resourceVersionMatch"), verb == Verb::Watch);
        problems.one_of(path, matching, if is_watch { &["NotOlderThan"] } else { &["Exact", "NotOlderThan"] });
        let faults = [
            (
                is_watch && initial.is_some() && matching != Some("NotOlderThan"),
                "sendInitialEvents requires setting it to NotOlderThan",
            ),
            (
                is_watch && initial.is_none() && matching.is_some(),
                "forbidden for watch unless sendInitialEvents is provided",
            ),
            (!is_watch && version.is_none() && matching.is_some(), "forbidden unless resourceVersion is provided"),
            (
                !is_watch && version == Some("0") && matching == Some("Exact"),
                "Exact is forbidden for resourceVersion \"0\"",
            ),
            (cursor.is_some() && matching.is_some(), "forbidden when continue is provided"),
        ];
        faults.iter().filter(|(holds, _)| *holds).for_each(|(_, detail)| problems.forbidden(path, detail));
        if !is_watch && initial.is_some() {
            problems.forbidden(Path::Root("sendInitialEvents"), "sendInitialEvents is forbidden for list");
        }
        if problems.is_empty() { Ok(()) } else { Err(ApiError::invalid("meta.k8s.io", "ListOptions", "", &problems)) }
    }

    fn program(&self) -> String {
        let agent = self.headers.get(header::USER_AGENT).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let name = agent.split('/').next().filter(|name| !name.is_empty()).unwrap_or("unknown");
        name.chars().take(LONGEST_MANAGER).collect()
    }
}
