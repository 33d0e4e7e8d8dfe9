//! Mutating webhooks, one after another, and validating ones, side by side.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::future::join_all;
use serde_json::{Value, json};

use super::configured;
use super::matching::Matcher;
use super::review::{self, Review};
use super::scope::{Compiled, Scope};
use crate::model::kube::edit::Edit;
use crate::model::kube::operations;
use crate::plane::apiserver::admission::{Request, mutate_built_in};
use crate::plane::apiserver::outbound::REVIEW_VERSIONS;
use crate::plane::apiserver::registry::Kind;
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::journal;

struct Hook {
    spec: Value,
    matcher: Matcher,
    conditions: Vec<Compiled>,
}

/// What a webhook said, and of which version of the object.
struct Verdict {
    response: Value,
    shown: Arc<Kind>,
    object: Value,
}

fn read(configuration: Value) -> Vec<Hook> {
    let hook = |spec: &Value| Hook {
        matcher: Matcher::of_webhook(spec),
        conditions: Compiled::conditions(spec),
        spec: spec.clone(),
    };
    configuration.items("webhooks").iter().map(hook).collect()
}

pub(crate) async fn mutate(request: &mut Request<'_>, object: &mut Value) -> ApiResult<()> {
    let configurations = configured(request, "mutatingwebhookconfigurations", read)?;
    let hooks: Vec<&Hook> = configurations.iter().flat_map(|hooks| hooks.iter()).collect();
    // Counts the object's changes, and holds for each hook that may be called again the count that it last saw.
    let (mut changes, mut seen) = (0, vec![None; hooks.len()]);
    for is_repeat in [false, true] {
        if is_repeat && changes > 0 {
            let before = object.clone();
            mutate_built_in(request, object)?;
            changes += usize::from(*object != before);
        }
        for (hook, seen) in hooks.iter().zip(&mut seen) {
            if is_repeat && seen.is_none_or(|count| count == changes) {
                continue;
            }
            let Some(verdict) = hook.ask(request, object).await? else { continue };
            hook.heed(&verdict.response, request)?;
            if let Some(patched) = hook.patch(verdict, request, object).await? {
                changes += usize::from(patched != *object);
                *object = patched;
            }
            *seen = (hook.spec["reinvocationPolicy"] == "IfNeeded").then_some(changes);
        }
    }
    Ok(())
}

pub(crate) async fn validate(request: &mut Request<'_>, object: &Value) -> ApiResult<()> {
    let configurations = configured(request, "validatingwebhookconfigurations", read)?;
    let hooks: Vec<&Hook> = configurations.iter().flat_map(|hooks| hooks.iter()).collect();
    let asked: Vec<_> = hooks.iter().map(|hook| hook.ask(request, object)).collect();
    let mut outcome = Ok(());
    for (hook, verdict) in hooks.iter().zip(join_all(asked).await) {
        // Every hook's warnings count, whichever refuses.
        let heeded =
            verdict.and_then(|verdict| verdict.map_or(Ok(()), |verdict| hook.heed(&verdict.response, request)));
        outcome = outcome.and(heeded);
    }
    outcome
}

impl Hook {
    fn name(&self) -> &str {
        self.spec.text("name")
    }

    /// `None` if the write is none of its business, or if it failed and may be ignored.
    async fn ask(&self, request: &Request<'_>, object: &Value) -> ApiResult<Option<Verdict>> {
        let Some(shown) = self.matcher.matches(request, object)? else { return Ok(None) };
        let review = Review::of(request, &shown, object).await?;
        let applies = || Scope::of(request, &review).all_hold(&self.conditions);
        let failure = match if self.conditions.is_empty() { Ok(true) } else { applies() } {
            Ok(false) => return Ok(None),
            Err(cause) => ApiError::forbidden(request.target.kind, request.target.name, cause),
            Ok(true) => match self.call(request, &review).await {
                Ok(response) => return Ok(Some(Verdict { response, shown, object: review.object })),
                Err(cause) => ApiError::internal(format_args!("failed calling webhook {:?}: {cause}", self.name())),
            },
        };
        if self.spec["failurePolicy"] != "Ignore" {
            return Err(failure);
        }
        journal::error(format_args!("ignored by its failurePolicy: {failure}"));
        Ok(None)
    }

    async fn call(&self, request: &Request<'_>, review: &Review) -> Result<Value, String> {
        let mut versions = self.spec.items("admissionReviewVersions").iter().filter_map(Value::as_str);
        let version = versions.find(|version| REVIEW_VERSIONS.contains(version)).unwrap_or("v1");
        let mut sent = json!({"kind": "AdmissionReview", "apiVersion": format!("admission.k8s.io/{version}"), "request": review.request});
        (sent["request"]["object"], sent["request"]["oldObject"]) = (review.object.clone(), review.old.clone());
        let patience = Duration::from_secs(self.spec["timeoutSeconds"].as_u64().unwrap_or(10));
        let answer = request.registry.call_webhook(&self.spec["clientConfig"], &sent, patience).await;
        let answer = answer.map_err(|cause| format!("failed to call webhook: {cause}"))?;

        let (response, is_strict) = (&answer["response"], version == "v1");
        let fault = match () {
            () if !response.is_object() => "webhook response was absent",
            () if is_strict && response["uid"] != sent["request"]["uid"] => "response.uid is not the request's",
            () if is_strict && ["kind", "apiVersion"].iter().any(|marker| answer[marker] != sent[marker]) => {
                "it is no admission.k8s.io/v1 AdmissionReview"
            }
            () if response.text("patch").is_empty() || !is_strict => return Ok(response.clone()),
            () if self.spec.get("reinvocationPolicy").is_none() => "validating webhook may not return response.patch",
            () if response["patchType"] != "JSONPatch" => "response.patchType must be JSONPatch",
            () => return Ok(response.clone()),
        };
        Err(format!("received invalid webhook response: {fault}"))
    }

    fn heed(&self, response: &Value, request: &mut Request<'_>) -> ApiResult<()> {
        request.write.warnings.extend(response.items("warnings").iter().filter_map(Value::as_str).map(str::to_owned));
        if response["allowed"] == true {
            return Ok(());
        }
        let (status, denied) = (&response["status"], format!("admission webhook {:?} denied the request", self.name()));
        let message = match [status.text("message"), status.text("reason")].into_iter().find(|text| !text.is_empty()) {
            Some(cause) => format!("{denied}: {cause}"),
            None => format!("{denied} without explanation"),
        };
        Err(ApiError::relayed(status, message))
    }

    async fn patch(&self, verdict: Verdict, request: &Request<'_>, object: &Value) -> ApiResult<Option<Value>> {
        let Verdict { response, shown, object: mut patched } = verdict;
        let broken = |cause: &dyn std::fmt::Display| {
            ApiError::internal(format_args!("the patch of admission webhook {:?} cannot be used: {cause}", self.name()))
        };
        let bytes = STANDARD.decode(response.text("patch")).map_err(|cause| broken(&cause))?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let steps: Option<json_patch::Patch> = serde_json::from_slice(&bytes).map_err(|cause| broken(&cause))?;
        match steps.filter(|steps| !steps.is_empty()) {
            None => Ok(None),
            Some(_) if object.is_null() => Err(broken(&"a delete has no object to change")),
            Some(steps) => {
                operations::apply(&mut patched, &steps).map_err(|cause| broken(&cause))?;
                review::take_back(request, &shown, patched, object).await.map(Some).map_err(|cause| broken(&cause))
            }
        }
    }
}
