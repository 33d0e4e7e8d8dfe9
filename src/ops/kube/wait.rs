//! Waits on a watch for objects to reach a state, to appear or to go.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::targets::Target;
use crate::client::kube::{Collection, Kube, Object};
use crate::error::{Error, Reason, Result};
use crate::informer::{Update, Watched};
use crate::model::kube::loose::Loose;
use crate::output::kube::jsonpath::{Path, go_text, split_outside};

/// One `--for`.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Create,
    Delete,
    Condition { name: String, status: String },
    Path { path: Path, value: Option<String> },
}

impl Goal {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (kind, rest) = text.split_once('=').unwrap_or((text, ""));
        let (subject, value) = split_outside(rest, '=').map_or((rest, None), |(subject, value)| (subject, Some(value)));
        match (kind.to_lowercase().as_str(), subject.is_empty() || value == Some("")) {
            ("create", _) if rest.is_empty() => Ok(Self::Create),
            ("delete", _) if rest.is_empty() => Ok(Self::Delete),
            ("condition", false) => Ok(Self::condition(subject, value.unwrap_or("True"))),
            ("status", false) => Ok(Self::Path { path: Path::parse(".status.phase")?, value: Some(rest.to_owned()) }),
            ("jsonpath", false) => {
                let value = value.map(|value| value.trim_matches(['\'', '"']).to_owned());
                Ok(Self::Path { path: Path::parse(subject.trim_matches('\''))?, value })
            }
            _ => Err(Error::usage(format!("unrecognized condition: {text:?}"))
                .hint("use create, delete, status=PHASE, condition=NAME[=STATUS] or jsonpath='{PATH}'[=VALUE]")),
        }
    }

    pub(crate) fn condition(name: &str, status: &str) -> Self {
        Self::Condition { name: name.to_owned(), status: status.to_owned() }
    }

    /// `None` if the object is as wanted, or else how it is.
    fn shortfall(&self, object: &Value) -> Result<Option<String>> {
        Ok(match self {
            Self::Create => None,
            Self::Delete => Some(match object["metadata"].get("finalizers") {
                Some(finalizers) => format!("it has the finalizers {finalizers}"),
                None => "it still exists".to_owned(),
            }),
            Self::Condition { name, status } => {
                let Some(found) = object.condition(name) else {
                    return Ok(Some(format!("it has no condition {name}")));
                };
                let observed = found.get("observedGeneration").unwrap_or(&object["status"]["observedGeneration"]);
                if observed.as_i64().is_some_and(|observed| observed < object["metadata"]["generation"].number()) {
                    return Ok(Some("its controller has not seen the latest change".to_owned()));
                }
                let actual = found["status"].text();
                (!actual.eq_ignore_ascii_case(status)).then(|| format!("{name} is {actual}{}", cause(found)))
            }
            // A list that is still too short for the index may grow.
            Self::Path { path, value } => match (&path.find(object).unwrap_or_default()[..], value) {
                ([], _) => Some(format!("it has no {}", path.source)),
                (_, None) => None,
                ([found], Some(value)) if !found.is_object() && !found.is_array() => {
                    (go_text(found).trim() != value.trim()).then(|| format!("{} is {}", path.source, go_text(found)))
                }
                _ => {
                    let message = format!("{} matches more than one value, or a list or an object", path.source);
                    return Err(Error::invalid(message).hint("narrow it to one string, number or boolean"));
                }
            },
        })
    }

    /// Why a goal that is not met never will be.
    fn dead_end(&self, object: &Value) -> Option<String> {
        let about_progress = match self {
            Self::Condition { name, .. } => {
                let names = ["Complete", "SuccessCriteriaMet", "Failed", "FailureTarget", "Ready", "ContainersReady"];
                names.iter().any(|known| known.eq_ignore_ascii_case(name))
            }
            Self::Path { path, .. } => [".status.phase", ".status.succeeded"].contains(&path.source.as_str()),
            Self::Create | Self::Delete => false,
        };
        match (object["apiVersion"].text(), object["kind"].text(), object["status"]["phase"].text()) {
            _ if !about_progress => None,
            ("batch/v1", "Job", _) if object.holds("Failed") => {
                Some(format!("the job has failed{}", cause(object.condition("Failed")?)))
            }
            ("batch/v1", "Job", _) if object.holds("Complete") => Some("the job has completed".to_owned()),
            ("v1", "Pod", phase @ ("Succeeded" | "Failed")) => Some(format!("the pod has ended as {phase}")),
            ("image/v2", _, phase @ ("killed" | "deleted" | "pending_delete")) => Some(format!("it is {phase}")),
            ("image/v2", _, "queued" | "uploading")
                if object["status"]["os_glance_importing_to_stores"].text().is_empty() =>
            {
                let stores = object["status"]["os_glance_failed_import"].text();
                (!stores.is_empty()).then(|| format!("its import to {stores} has failed"))
            }
            _ => None,
        }
    }
}

fn cause(condition: &Value) -> String {
    let said = ["message", "reason"].into_iter().map(|key| condition[key].text()).find(|text| !text.is_empty());
    said.map(|text| format!(" ({})", text.trim_end_matches('.'))).unwrap_or_default()
}

pub(crate) fn deadline(timeout: Duration) -> Option<Instant> {
    Instant::now().checked_add(timeout)
}

/// Whether a watch that failed like this is worth keeping.
pub(crate) fn is_passing(error: &Error) -> bool {
    matches!(error.reason, Reason::Unreachable | Reason::Timeout | Reason::Server | Reason::Conflict)
}

/// A collection's objects, kept current.
struct Mirror {
    updates: BoxStream<'static, Update<Object>>,
    objects: BTreeMap<String, Arc<Object>>,
    deadline: Option<Instant>,
    trouble: Option<Error>,
}

impl Mirror {
    /// The first list is read whatever the deadline, so that a time-out of zero checks once.
    async fn open(kube: &Arc<Kube>, collection: &Collection, deadline: Option<Instant>) -> Result<Self> {
        let mut mirror =
            Self { updates: kube.watch_objects(collection)?, objects: BTreeMap::new(), deadline, trouble: None };
        loop {
            match mirror.updates.next().await {
                Some(Update::Failed(error)) => return Err(error),
                Some(Update::Synced) | None => return Ok(mirror),
                Some(changes) => mirror.take(changes)?,
            }
        }
    }

    /// False once the time is up.
    async fn advance(&mut self) -> Result<bool> {
        let update = match self.deadline {
            Some(deadline) => timeout_at(deadline, self.updates.next()).await.ok().flatten(),
            None => self.updates.next().await,
        };
        let Some(update) = update else { return Ok(false) };
        self.take(update).map(|()| true)
    }

    fn take(&mut self, update: Update<Object>) -> Result<()> {
        self.trouble = None;
        match update {
            Update::Changed(deltas) => {
                for delta in deltas {
                    match delta.is_gone() {
                        true => self.objects.remove(&delta.object().key()),
                        false => self.objects.insert(delta.object().key(), delta.object().clone()),
                    };
                }
            }
            Update::Synced => {}
            Update::Failed(error) if is_passing(&error) => self.trouble = Some(error),
            Update::Failed(error) => return Err(error),
        }
        Ok(())
    }

    fn timed_out(&self, collection: &Collection, name: &str, state: &str) -> Error {
        let (plural, state) =
            (&collection.resource.plural, self.trouble.as_ref().map_or(state, |error| &error.message));
        let name = if name.is_empty() { String::new() } else { format!("/{name}") };
        Error::new(Reason::Timeout, format!("timed out waiting for the condition on {plural}{name}: {state}"))
            .hint(format!("see `cairn describe {plural}{name}`, or raise --timeout"))
    }
}

/// Waits until each object that the target means now has met all the goals at once, and hands it to `met`.
pub(crate) async fn until(
    kube: &Arc<Kube>,
    target: &Target,
    goals: &[Goal],
    deadline: Option<Instant>,
    met: &mut dyn FnMut(&Value) -> Result<()>,
) -> Result<()> {
    let collection = target.narrowed();
    let mut mirror = Mirror::open(kube, &collection, deadline).await?;
    if matches!(goals, [Goal::Delete]) {
        let present: Vec<_> = mirror.objects.values().cloned().collect();
        mirror.until_gone(&collection, &present.iter().map(|object| object.uid()).collect()).await?;
        return present.iter().try_for_each(|object| met(&object.0));
    }
    while mirror.objects.is_empty() {
        if !goals.iter().any(|goal| matches!(goal, Goal::Create)) {
            // For a name, the server's own words are the ones that scripts know.
            target.objects(kube).await?;
            return Err(
                Error::new(Reason::NotFound, "no matching resources found").hint("add --for=create to wait for one")
            );
        }
        if !mirror.advance().await? {
            return Err(mirror.timed_out(&collection, target.name.as_deref().unwrap_or_default(), "none exists"));
        }
    }
    let mut pending: BTreeSet<String> = mirror.objects.keys().cloned().collect();
    loop {
        let mut first_unmet = None;
        for key in std::mem::take(&mut pending) {
            let object = mirror.objects.get(&key).map(|object| &object.0);
            let shortfall = object.map_or(Ok(Some("it was deleted".to_owned())), |object| shortfall(goals, object))?;
            match (shortfall, object) {
                (None, Some(object)) => met(object)?,
                (state, _) => {
                    first_unmet.get_or_insert((key.rsplit('/').next().unwrap_or_default().to_owned(), state));
                    pending.insert(key);
                }
            }
        }
        let Some((name, state)) = first_unmet else { return Ok(()) };
        if !mirror.advance().await? {
            return Err(mirror.timed_out(&collection, &name, &state.unwrap_or_default()));
        }
    }
}

/// `None` if the object meets all the goals, or else how it is. An error if it never will.
pub(crate) fn shortfall(goals: &[Goal], object: &Value) -> Result<Option<String>> {
    let mut first = None;
    for goal in goals {
        let Some(state) = goal.shortfall(object)? else { continue };
        if let Some(why) = goal.dead_end(object) {
            let named = object.label();
            return Err(Error::new(Reason::Failed, format!("{named} can no longer meet the condition: {why}"))
                .hint(format!("see `cairn get {named} -o yaml`")));
        }
        first.get_or_insert(state);
    }
    Ok(first)
}

impl Mirror {
    async fn until_gone(&mut self, collection: &Collection, uids: &HashSet<&str>) -> Result<()> {
        while let Some(left) = self.objects.values().find(|object| uids.contains(object.uid())).cloned() {
            if !self.advance().await? {
                let state = Goal::Delete.shortfall(&left.0)?.unwrap_or_default();
                return Err(self.timed_out(collection, left.0.name(), &state));
            }
        }
        Ok(())
    }
}

/// Waits until the collection holds none of these objects. Another of the same name does not count.
pub(crate) async fn until_gone(
    kube: &Arc<Kube>,
    collection: &Collection,
    uids: &HashSet<&str>,
    deadline: Option<Instant>,
) -> Result<()> {
    Mirror::open(kube, collection, deadline).await?.until_gone(collection, uids).await
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn state(goal: &str, object: &Value) -> Result<Option<String>> {
        shortfall(&[Goal::parse(goal)?], object)
    }

    #[test]
    fn a_condition_counts_only_for_the_latest_generation() {
        let status = json!({"observedGeneration": 1, "conditions": [{"type": "Available", "status": "True"}]});
        let object = |generation: i64| json!({"metadata": {"generation": generation}, "status": status});
        assert_eq!(state("condition=available", &object(1)).unwrap(), None);
        assert_eq!(state("condition=Available=false", &object(1)).unwrap().unwrap(), "Available is True");
        assert!(state("condition=Available", &object(2)).unwrap().unwrap().contains("latest change"));
        let filtered = r#"jsonpath={.status.conditions[?(@.type=="Available")].status}=True"#;
        assert_eq!(state(filtered, &object(1)).unwrap(), None);
        assert!(state("jsonpath={.status.conditions[4]}", &object(1)).unwrap().is_some());
    }

    #[test]
    fn a_failed_job_ends_the_wait_for_its_completion() {
        let failed = json!({"type": "Failed", "status": "True", "reason": "BackoffLimitExceeded"});
        let job = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "j"}, "status": {"conditions": [failed]}});
        let message = "job/j can no longer meet the condition: the job has failed (BackoffLimitExceeded)";
        assert_eq!(state("condition=complete", &job).unwrap_err().message, message);
        assert_eq!(state("condition=failed", &job).unwrap(), None);
        assert!(state("jsonpath={.metadata.labels.seen}", &job).unwrap().is_some());
    }
}
