//! Server-side apply: a manager states the fields that it cares about, and the object is made or changed to fit.

use serde_json::{Value, json};

use super::update::Intent;
use super::{Kind, Part, Registry, Target, UnknownFields, Write, Written, accept};
use crate::model::kube::edit::Edit;
use crate::model::kube::ownership::{Author, Conflict, Force, Owners, Refusal};
use crate::model::kube::three_way::LAST_APPLIED;
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult};

/// Owns the fields of an object whose history is not known.
const UNKNOWN_MANAGER: &str = "before-first-apply";
/// Takes over from its own client-side applies without a conflict, and keeps their annotation current.
const KUBECTL: &str = "kubectl";

pub(crate) struct Configuration {
    fields: Value,
    force: bool,
}

impl Configuration {
    pub(crate) fn new(target: Target<'_>, fields: Value, force: bool) -> ApiResult<Self> {
        let kind = target.kind;
        if fields["kind"] != kind.name || fields["apiVersion"] != kind.api_version {
            let (sent_kind, sent_version) = (fields.text("kind"), fields.text("apiVersion"));
            return Err(ApiError::bad_request(format_args!(
                "invalid object type: {sent_version}, Kind={sent_kind}; this is the URL of {}, Kind={}",
                kind.api_version, kind.name
            )));
        }
        if !fields["metadata"]["managedFields"].is_null() {
            return Err(ApiError::bad_request("metadata.managedFields must be nil"));
        }
        if let Some(fault) = kind.custom.as_ref().and_then(|custom| custom.misfit(&fields)) {
            return Err(untyped(kind, &fields, fault));
        }
        let (mut trial, mut write) =
            (fields.clone(), Write { unknown_fields: UnknownFields::Warn, ..Write::default() });
        // A wrong namespace is no fault of type, and is refused later.
        accept(kind, fields["metadata"].text("namespace"), &mut trial, &mut write)
            .map_err(|cause| untyped(kind, &fields, cause))?;
        match write.warnings.iter().find_map(|warning| warning.strip_prefix("unknown field ")) {
            Some(path) => {
                Err(untyped(kind, &fields, format_args!(".{}: field not declared in schema", path.trim_matches('"'))))
            }
            None => Ok(Self { fields, force }),
        }
    }

    /// For a subresource that stands for some fields of its object.
    pub(crate) fn of_parts(fields: Value, force: bool) -> Self {
        Self { fields, force }
    }

    /// What `live` becomes. `owners` are brought up to date with that.
    pub(super) fn onto(
        &self,
        target: Target<'_>,
        live: &Value,
        owners: &mut Owners,
        author: Author<'_>,
    ) -> ApiResult<Value> {
        if owners.is_empty() {
            owners.record_update(Author { manager: UNKNOWN_MANAGER, ..author }, None, live);
        }
        let noted = live["metadata"]["annotations"][LAST_APPLIED].as_str().filter(|_| author.manager == KUBECTL);
        let applied = noted.and_then(|json| serde_json::from_str(json).ok());
        let force =
            if self.force { Force::Everything } else { applied.as_ref().map_or(Force::Nothing, Force::Applied) };
        let mut merged = owners.apply(author, live, &self.fields, &force).map_err(|refusal| match refusal {
            Refusal::Unmergeable(list) => {
                untyped(target.kind, &self.fields, format_args!("{}: {}", list.path, list.reason))
            }
            Refusal::Conflicts(conflicts) => conflict(&conflicts),
        })?;
        let Target { kind, name, .. } = target;
        let nulls = kind.custom.as_ref().map(|custom| custom.stray_nulls(&merged, author.out_of_reach));
        if let Some(nulls) = nulls.filter(|nulls| !nulls.is_empty()) {
            return Err(ApiError::invalid(&kind.group, &kind.name, name, &nulls));
        }
        if noted.is_some()
            && let Some(note) = merged.pointer_mut("/metadata/annotations").and_then(|all| all.get_mut(LAST_APPLIED))
        {
            let mut fields = self.fields.clone();
            fields.pointer_mut("/metadata/annotations").into_iter().for_each(|all| all.set(LAST_APPLIED, Value::Null));
            *note = format!("{fields}\n").into();
        }
        Ok(merged)
    }
}

impl Registry {
    pub(crate) async fn apply_to_existing(
        &self,
        target: Target<'_>,
        part: Part,
        configuration: &Configuration,
        write: &mut Write,
    ) -> ApiResult<Written> {
        self.rewrite(target, part, write, Intent::Apply(configuration)).await
    }

    pub(crate) async fn apply_to_nothing(
        &self,
        target: Target<'_>,
        configuration: &Configuration,
        write: &mut Write,
    ) -> ApiResult<Written> {
        let (kind, mut owners) = (target.kind, Owners::default());
        let author = self.author(kind, Part::Main, write);
        let mut object = configuration.onto(target, &json!({"metadata": {}}), &mut owners, author)?;
        accept(kind, target.namespace, &mut object, write)?;
        self.create_in_place(target, object, &owners, write).await
    }
}

fn untyped(kind: &Kind, fields: &Value, cause: impl std::fmt::Display) -> ApiError {
    let [namespace, name] = ["namespace", "name"].map(|member| fields["metadata"].text(member));
    let object = format!("{namespace}/{name}; {}/{}, Kind={}", kind.group, kind.version, kind.name);
    ApiError::new(Why::InternalError, format_args!("failed to create typed patch object ({object}): {cause}"))
}

fn conflict(conflicts: &[Conflict]) -> ApiError {
    let each = || conflicts.iter().flat_map(|Conflict { owner, paths }| paths.iter().map(move |path| (owner, path)));
    let message = match each().collect::<Vec<_>>()[..] {
        [(owner, path)] => format!("Apply failed with 1 conflict: conflict with {owner}: {path}"),
        ref all => {
            let list =
                |Conflict { owner, paths }: &Conflict| format!("conflicts with {owner}:\n- {}", paths.join("\n- "));
            format!(
                "Apply failed with {} conflicts: {}",
                all.len(),
                conflicts.iter().map(list).collect::<Vec<_>>().join("\n")
            )
        }
    };
    each().fold(ApiError::new(Why::Conflict, message), |error, (owner, path)| {
        error.with_cause(
            json!({"reason": "FieldManagerConflict", "message": format!("conflict with {owner}"), "field": path}),
        )
    })
}
