//! Removing an object: at once, or by marking it until its grace period and finalizers are done with.

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::DeleteOptions;
use serde_json::Value;

use super::update::next_generation;
use super::{Kind, Outcome, Path, Problems, Registry, Target, Write, Written, check_precondition, stored};
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::admission::{Operation, Request};
use crate::plane::apiserver::{ApiError, ApiResult, admission};

/// The finalizers by which a delete tells the garbage collector what to do with dependents.
pub(crate) const ORPHAN: &str = "orphan";
pub(crate) const FOREGROUND: &str = "foregroundDeletion";

pub(crate) struct Deletion {
    pub(crate) object: Written,
    pub(crate) gone: bool,
}

impl Registry {
    pub(crate) async fn delete(
        &self,
        target: Target<'_>,
        options: &DeleteOptions,
        write: &mut Write,
    ) -> ApiResult<Deletion> {
        let (kind, policy) = (target.kind, policy(options)?);
        write.dry_run = options.dry_run.is_some();
        if policy.is_none() && kind.strategy.orphans_by_default() {
            write
                .warnings
                .push(format!("the pods of a {} outlive it unless propagationPolicy says otherwise", kind.name));
        }
        loop {
            let seen = self.get(target)?;
            let shown = self.show(kind, &seen).await?;
            let (old, owners) = stored::split(&shown.bytes);
            let old: Value = serde_json::from_slice(&old)?;
            if let Some(wanted) = &options.preconditions {
                check_precondition(target, &old, "uid", wanted.uid.as_deref())?;
                check_precondition(target, &old, "resourceVersion", wanted.resource_version.as_deref())?;
            }
            let mut request = Request {
                registry: self,
                target,
                operation: Operation::Delete,
                subresource: "",
                old: Some(&old),
                write,
            };
            admission::mutate(&mut request, &mut Value::Null).await?;
            admission::validate(&mut request, &Value::Null).await?;
            let mut marked = old.clone();
            let chosen_before = old["metadata"].items("finalizers").iter().any(|found| found == FOREGROUND);
            if let Some(policy) = policy.or((kind.strategy.orphans_by_default() && !chosen_before).then_some("Orphan"))
            {
                propagate(&mut marked["metadata"], policy);
            }
            mark(kind, &mut marked, options.grace_period_seconds, self.clock.now());

            let outcome = Outcome::of(kind, &marked);
            if outcome == Outcome::Keep && marked == old {
                return Ok(Deletion { object: Written::from(&*shown), gone: false });
            }
            let goes_unmarked = outcome == Outcome::Remove && kind.strategy.grace_period(&old, None).is_none();
            let last = if goes_unmarked { old } else { marked };
            if let Some(object) = self.swap(kind, &seen, (last, owners), outcome, write.dry_run).await? {
                return Ok(Deletion { object, gone: outcome == Outcome::Remove });
            }
        }
    }
}

fn policy(options: &DeleteOptions) -> ApiResult<Option<&str>> {
    let (mut problems, path) = (Problems::default(), Path::Root("propagationPolicy"));
    let named = options.propagation_policy.as_deref();
    problems.one_of(path, named, &["Foreground", "Background", "Orphan"]);
    if named.is_some() && options.orphan_dependents.is_some() {
        problems.invalid(path, named, "orphanDependents and deletionPropagation cannot be both set");
    }
    problems.one_of(
        Path::Root("dryRun"),
        options.dry_run.iter().flatten().map(String::as_str).find(|word| *word != "All"),
        &["All"],
    );
    if !problems.is_empty() {
        return Err(ApiError::invalid("meta.k8s.io", "DeleteOptions", "", &problems));
    }
    Ok(named.or(options.orphan_dependents.map(|orphan| if orphan { "Orphan" } else { "Background" })))
}

fn propagate(metadata: &mut Value, policy: &str) {
    for (finalizer, wanted) in [(ORPHAN, policy == "Orphan"), (FOREGROUND, policy == "Foreground")] {
        if !wanted {
            metadata.keep("finalizers", |found| found != finalizer);
        } else if !metadata.items("finalizers").iter().any(|found| found == finalizer) {
            metadata.append("finalizers", finalizer);
        }
    }
}

/// A later delete can only shorten the grace period.
fn mark(kind: &Kind, object: &mut Value, requested: Option<i64>, now: Timestamp) {
    let metadata = &object["metadata"];
    let earlier = metadata["deletionGracePeriodSeconds"].as_i64().unwrap_or(0);
    let deadline = metadata.text("deletionTimestamp").parse::<Timestamp>().ok();
    let grace = kind.strategy.grace_period(object, requested.or(deadline.map(|_| earlier))).unwrap_or(0);
    let (start, seconds) = match deadline {
        Some(_) if grace >= earlier => return,
        Some(deadline) => (deadline, grace - earlier),
        None => {
            next_generation(object);
            (now, grace)
        }
    };
    let deadline = start.checked_add(SignedDuration::from_secs(seconds)).unwrap_or(Timestamp::MAX);
    object["metadata"].set("deletionTimestamp", edit::time(deadline));
    object["metadata"].set("deletionGracePeriodSeconds", grace);
    kind.strategy.on_delete(object);
}
