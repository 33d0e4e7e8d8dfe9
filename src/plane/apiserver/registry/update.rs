//! Changing an object.

use serde_json::Value;

use super::{
    Configuration, Outcome, Path, Problems, Registry, Subresource, Target, Write, Written, accept, check_precondition,
    metadata, ownership, stored, validate,
};
use crate::model::kube::edit::{self, Edit};
use crate::model::kube::script;
use crate::plane::apiserver::admission::{Operation, Request};
use crate::plane::apiserver::{ApiError, ApiResult, admission};

/// Which part of an object a write may change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// Everything but the status.
    Main,
    /// Everything but the spec.
    Status,
    /// A namespace's `spec.finalizers`.
    Finalize,
    /// A pod's node.
    Binding,
    /// A workload's replicas.
    Scale,
    /// A pod's debugging containers.
    EphemeralContainers,
    /// The resources of a pod's containers.
    Resize,
}

impl Part {
    /// The subresource through which it is written, as the URL names it.
    pub(crate) fn subresource(self) -> &'static str {
        match self {
            Self::Main => "",
            Self::Status => "status",
            Self::Finalize => "finalize",
            Self::Binding => "binding",
            Self::Scale => "scale",
            Self::EphemeralContainers => "ephemeralcontainers",
            Self::Resize => "resize",
        }
    }

    /// Whether the kind's own rules for a spec apply.
    pub(super) fn is_spec(self) -> bool {
        matches!(self, Self::Main | Self::Scale)
    }
}

pub(crate) type Change<'a> = &'a mut (dyn FnMut(&mut Value) -> ApiResult<()> + Send);

pub(super) enum Intent<'a> {
    Change(Change<'a>),
    Apply(&'a Configuration),
}

impl Registry {
    /// Applies `change` to the current object, again if another write comes between. A `resourceVersion` or `uid`
    /// that it leaves different from the current one is a conflict.
    pub(crate) async fn update(
        &self,
        target: Target<'_>,
        part: Part,
        write: &mut Write,
        change: Change<'_>,
    ) -> ApiResult<Written> {
        self.rewrite(target, part, write, Intent::Change(change)).await
    }

    pub(super) async fn rewrite(
        &self,
        target: Target<'_>,
        part: Part,
        write: &mut Write,
        mut intent: Intent<'_>,
    ) -> ApiResult<Written> {
        let kind = target.kind;
        loop {
            let seen = self.get(target)?;
            let shown = self.show(kind, &seen).await?;
            let (old, old_owners) = stored::split(&shown.bytes);
            let old: Value = serde_json::from_slice(&old)?;
            let (mut new, owners) = self.propose(target, part, (&old, old_owners), &mut intent, write)?;
            check_identity(target, &new, &old)?;
            let (operation, subresource) = (Operation::Update, part.subresource());
            let mut request = Request { registry: self, target, operation, subresource, old: Some(&old), write };
            admission::mutate(&mut request, &mut new).await?;
            check_name(target, &new)?;
            confine(target, part, &mut new, &old);
            validate(kind, &new, Some(&old), part)?;
            admission::validate(&mut request, &new).await?;
            if new == old
                && !kind.migrates(&seen)
                && ownership::decode(&owners)?.same_claims(&ownership::decode(old_owners)?)
            {
                return Ok(Written::from(&*shown));
            }
            if part == Part::Main
                && (new["spec"] != old["spec"] || !script::annotations(&new).eq(script::annotations(&old)))
            {
                write.warnings.extend(kind.strategy.warnings(&new));
            }
            let outcome = Outcome::of(kind, &new);
            if let Some(written) = self.swap(kind, &seen, (new, &owners), outcome, write.dry_run).await? {
                return Ok(written);
            }
        }
    }

    /// The object and its managed fields as the writer would have them.
    fn propose(
        &self,
        target: Target<'_>,
        part: Part,
        (old, old_owners): (&Value, &[u8]),
        intent: &mut Intent<'_>,
        write: &mut Write,
    ) -> ApiResult<(Value, Vec<u8>)> {
        let kind = target.kind;
        let change = match intent {
            Intent::Change(change) => change,
            Intent::Apply(configuration) => {
                let mut owners = ownership::decode(old_owners)?;
                let mut new = configuration.onto(target, old, &mut owners, self.author(kind, part, write))?;
                accept(kind, target.namespace, &mut new, write)?;
                return Ok((new, ownership::encode(&owners)?));
            }
        };
        let mut new = old.clone();
        // Only a client's patch ever looks at them.
        if write.user.is_some() && !old_owners.is_empty() {
            new["metadata"].set("managedFields", serde_json::from_slice::<Value>(old_owners)?);
        }
        change(&mut new)?;
        let sent = ownership::take_sent(&mut new).filter(|_| part == Part::Main);
        // The server makes this change itself, and gives it no owner.
        if part == Part::Binding {
            return Ok((new, old_owners.to_vec()));
        }
        accept(kind, target.namespace, &mut new, write)?;
        let mut owners = sent.map_or_else(|| ownership::decode(old_owners), Ok)?;
        // Once they are cleared, only an apply starts them again.
        if !owners.is_empty() {
            owners.record_update(self.author(kind, part, write), Some(old), &new);
        }
        Ok((new, ownership::encode(&owners)?))
    }

    /// Gives a pod its node. `uid` makes sure that it is still the pod that was scheduled.
    pub(crate) async fn bind(
        &self,
        pod: Target<'_>,
        uid: Option<&str>,
        node: &str,
        write: &mut Write,
    ) -> ApiResult<Written> {
        let mut assign = |object: &mut Value| {
            check_precondition(pod, object, "uid", uid)?;
            let refusal = match object["spec"].text("nodeName") {
                _ if object["metadata"].get("deletionTimestamp").is_some() => "is being deleted".to_owned(),
                _ if !object["spec"].items("schedulingGates").is_empty() => "has scheduling gates".to_owned(),
                "" => {
                    object["spec"].set("nodeName", node);
                    let scheduled = serde_json::json!({"type": "PodScheduled", "status": "True"});
                    edit::set_condition(&mut object["status"], scheduled, self.clock.now());
                    return Ok(());
                }
                taken => format!("is already assigned to node {taken:?}"),
            };
            Err(ApiError::conflict(pod.kind, pod.name, format_args!("pod {} {refusal}", pod.name)))
        };
        self.update(pod, Part::Binding, write, &mut assign).await
    }
}

pub(super) fn check_name(Target { name, .. }: Target<'_>, object: &Value) -> ApiResult<()> {
    match object["metadata"].text("name") {
        sent if sent == name => Ok(()),
        sent => Err(ApiError::bad_request(format_args!(
            "the name of the object ({sent}) does not match the name on the URL ({name})"
        ))),
    }
}

fn check_identity(target: Target<'_>, new: &Value, old: &Value) -> ApiResult<()> {
    let metadata = &new["metadata"];
    check_name(target, new)?;
    check_precondition(target, old, "uid", metadata["uid"].as_str())?;
    if target.kind.needs_versions && metadata.get("resourceVersion").is_none() {
        let mut problems = Problems::default();
        problems.invalid(Path::Root("metadata.resourceVersion"), 0, "must be specified for an update");
        return Err(ApiError::invalid(&target.kind.group, &target.kind.plural, target.name, &problems));
    }
    if metadata.get("resourceVersion").is_some_and(|sent| *sent != old["metadata"]["resourceVersion"]) {
        let cause = "the object has been modified; please apply your changes to the latest version and try again";
        return Err(ApiError::conflict(target.kind, target.name, cause));
    }
    Ok(())
}

/// Undoes whatever `new` changes outside `part`, or in what the server owns.
fn confine(Target { kind, .. }: Target<'_>, part: Part, new: &mut Value, old: &Value) {
    for field in metadata::OWNED.iter().chain(&["uid", "resourceVersion"]) {
        new["metadata"].set(field, old["metadata"][field].clone());
    }
    match part {
        Part::Status if kind.custom.is_some() => {
            let mut sent = std::mem::replace(new, old.clone());
            new.set("status", sent["status"].take());
        }
        Part::Status => new.set("spec", old["spec"].clone()),
        Part::Main | Part::Scale | Part::Finalize if kind.has(Subresource::Status) => {
            new.set("status", old["status"].clone())
        }
        _ => {}
    }
    if part.is_spec() {
        kind.strategy.on_update(new, old);
    } else {
        kind.strategy.on_part_update(part, new, old);
    }
    if kind.counts_generations && part != Part::Binding && !kind.strategy.asks_the_same(new, old) {
        next_generation(new);
    }
}

pub(super) fn next_generation(object: &mut Value) {
    let metadata = &mut object["metadata"];
    metadata.set("generation", metadata["generation"].as_i64().map(|generation| generation + 1));
}
