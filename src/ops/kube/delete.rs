//! Deletes one object at a time, so that each gets its own answer.

use reqwest::Method;
use serde_json::{Value, json};

use super::DryRun;
use crate::client::kube::{Call, Collection, JSON, Kube};
use crate::error::Result;
use crate::model::kube::loose::Loose;

/// What becomes of the objects that a deleted one owns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Cascade {
    #[default]
    #[value(alias = "true")]
    Background,
    Foreground,
    #[value(alias = "false")]
    Orphan,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub(crate) cascade: Cascade,
    pub(crate) grace_seconds: Option<i64>,
    pub(crate) dry_run: DryRun,
}

/// Returns the object's uid if it may still be there, as it is while it has finalizers or a grace period.
pub(crate) async fn delete(
    kube: &Kube,
    collection: &Collection,
    name: &str,
    options: Options,
) -> Result<Option<String>> {
    if options.dry_run == DryRun::Client {
        return kube.get(collection, name).await.map(|_| None);
    }
    let mut body = json!({"propagationPolicy": format!("{:?}", options.cascade)});
    if let Some(seconds) = options.grace_seconds {
        body["gracePeriodSeconds"] = seconds.into();
    }
    if let Some(stages) = options.dry_run.parameter() {
        body["dryRun"] = json!([stages]);
    }
    let answer: Value = kube.json(&Call::new(Method::DELETE, collection.path_of(name)?).body(JSON, &body)).await?;
    if collection.resource.is_definition() {
        kube.forget_discovery();
    }
    let lingers = answer["kind"] != "Status" && options.dry_run == DryRun::None;
    Ok(lingers.then(|| answer["metadata"]["uid"].shown()))
}
