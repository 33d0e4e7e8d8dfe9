//! The kinds that are never stored: creating one asks a question about a user, and the answer is its status.

use k8s_openapi::api::authentication::v1::{SelfSubjectReview, TokenRequest, TokenReview};
use k8s_openapi::api::authorization::v1::{
    LocalSubjectAccessReview, SelfSubjectAccessReview, SelfSubjectRulesReview, SubjectAccessReview,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::tokens::{Holder, ISSUER};
use super::{Attributes, Decision, User, keystone};
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::registry::kind::{Kind, Strategy};
use crate::plane::apiserver::registry::{Path, Problems};
use crate::plane::apiserver::{ApiError, ApiResult, ApiServer};
use crate::plane::identity::Access;

/// Fills in the status of a review that `User` sent.
pub(crate) type Review = fn(&ApiServer, &User, &mut Value) -> ApiResult<()>;

const RESOURCE: &str = "resourceAttributes";
const NON_RESOURCE: &str = "nonResourceAttributes";

struct Unstored;

impl Strategy for Unstored {}

pub(crate) fn kinds() -> [Kind; 6] {
    let review = |kind: Kind, answer: Review| Kind { review: Some(answer), ..kind.cluster_scoped() };
    [
        review(Kind::built_in::<SelfSubjectReview>(Unstored), who_am_i),
        review(Kind::built_in::<TokenReview>(Unstored), whose_token),
        Kind { namespaced: true, ..review(Kind::built_in::<LocalSubjectAccessReview>(Unstored), can_they) },
        review(Kind::built_in::<SelfSubjectAccessReview>(Unstored), can_i),
        review(Kind::built_in::<SelfSubjectRulesReview>(Unstored), what_can_i),
        review(Kind::built_in::<SubjectAccessReview>(Unstored), can_they),
    ]
}

/// What is sent to a service account's `token`. It has no URL of its own.
pub(crate) fn token_request() -> Kind {
    Kind::built_in::<TokenRequest>(Unstored)
}

fn who_am_i(server: &ApiServer, user: &User, review: &mut Value) -> ApiResult<()> {
    review.set("metadata", json!({"creationTimestamp": edit::time(server.registry.clock.now())}));
    review.set("status", json!({"userInfo": user.user_info()}));
    Ok(())
}

fn whose_token(server: &ApiServer, _: &User, review: &mut Value) -> ApiResult<()> {
    let token = review["spec"].text("token");
    if token.is_empty() {
        return Err(ApiError::bad_request("token is required for TokenReview in authentication"));
    }
    let asked: Vec<_> = review["spec"].items("audiences").iter().filter_map(Value::as_str).collect();
    let audiences = if asked.is_empty() { vec![ISSUER] } else { asked };
    let of_keystone = || {
        // No path is known, so a credential that is kept to some paths does not pass.
        let access = Access { service: keystone::SERVICE, method: &http::Method::TRACE, path: "" };
        let user = keystone::user(&*server.identity.authenticate(token, &access)?)?;
        audiences.contains(&ISSUER).then(|| Ok(Holder { user, audiences: vec![ISSUER.to_owned()] }))
    };
    let status = match server.tokens.authenticate(token, &audiences).or_else(of_keystone) {
        Some(Ok(Holder { user, audiences })) => json!({"authenticated": true, "user": user, "audiences": audiences}),
        Some(Err(cause)) => json!({"user": {}, "error": format!("[invalid bearer token, {cause}]")}),
        None => json!({"user": {}, "error": "invalid bearer token"}),
    };
    review.set("status", status);
    Ok(())
}

fn can_i(server: &ApiServer, user: &User, review: &mut Value) -> ApiResult<()> {
    let mut problems = Problems::default();
    validate_question(&review["spec"], &mut problems);
    decide(server, user, review, problems)
}

fn can_they(server: &ApiServer, _: &User, review: &mut Value) -> ApiResult<()> {
    let (spec, path, mut problems) = (&review["spec"], Path::Root("spec"), Problems::default());
    let user = User {
        name: spec.text("user").to_owned(),
        uid: spec["uid"].as_str().map(str::to_owned),
        groups: Deserialize::deserialize(&spec["groups"]).unwrap_or_default(),
        extra: Deserialize::deserialize(&spec["extra"]).unwrap_or_default(),
    };
    validate_question(spec, &mut problems);
    if user.name.is_empty() && user.groups.is_empty() {
        problems.invalid(path.at("user"), "", "at least one of user or group must be specified");
    }
    // Only the local review has one.
    if let Some(namespace) = review["metadata"]["namespace"].as_str() {
        if let Some(asked) = spec.get(RESOURCE).map(|on| on.text("namespace")).filter(|asked| *asked != namespace) {
            problems.invalid(path.at(RESOURCE).at("namespace"), asked, "must match metadata.namespace");
        }
        if let Some(asked) = spec.get(NON_RESOURCE) {
            problems.invalid(path.at(NON_RESOURCE), asked.clone(), "disallowed on this kind of request");
        }
    }
    decide(server, &user, review, problems)
}

fn validate_question(spec: &Value, problems: &mut Problems) {
    let path = Path::Root("spec");
    match (spec.get(RESOURCE), spec.get(NON_RESOURCE)) {
        (Some(_), Some(on)) => {
            problems.invalid(
                path.at(NON_RESOURCE),
                on.clone(),
                "cannot be specified in combination with resourceAttributes",
            );
        }
        (None, None) => {
            let detail = "exactly one of nonResourceAttributes or resourceAttributes must be specified";
            problems.invalid(path.at(RESOURCE), Value::Null, detail);
        }
        _ => {}
    }
    // No authorizer here reads selectors, but a malformed one is refused all the same.
    for field in ["fieldSelector", "labelSelector"] {
        let (Some(selector), name) = (spec[RESOURCE].get(field), format!("spec.{RESOURCE}.{field}")) else { continue };
        match (Path::Root(&name), selector.text("rawSelector"), selector.items("requirements")) {
            (path, "", []) => {
                let detail = format!("when {name} is specified, requirements or rawSelector is required");
                problems.required(path.at("requirements"), &detail);
            }
            (_, "", _) | (_, _, []) => {}
            (path, raw, _) => {
                problems.invalid(path.at("rawSelector"), raw, "may not specified at the same time as requirements")
            }
        }
    }
}

fn decide(server: &ApiServer, user: &User, review: &mut Value, mut problems: Problems) -> ApiResult<()> {
    let mut given = review["metadata"].as_object().into_iter().flatten();
    if given.any(|(field, _)| field != "namespace" && field != "managedFields") {
        problems.invalid(Path::Root("metadata"), review["metadata"].clone(), "must be empty");
    }
    if !problems.is_empty() {
        return Err(ApiError::invalid("authorization.k8s.io", "", "", &problems));
    }
    let attributes = match (&review["spec"][RESOURCE], review["spec"].get(NON_RESOURCE)) {
        (_, Some(on)) => Attributes { verb: on.text("verb"), path: Some(on.text("path")), ..Attributes::default() },
        (on, None) => {
            let [verb, group, resource, subresource, namespace, name] =
                ["verb", "group", "resource", "subresource", "namespace", "name"].map(|field| on.text(field));
            Attributes { verb, group, resource, subresource, namespace, name, path: None }
        }
    };
    let decision = server.registry.authorize(user, &attributes);
    let mut status = json!({"allowed": decision.allowed()});
    status.set("reason", Some(decision.reason()).filter(|reason| !reason.is_empty()));
    review.set("status", status);
    Ok(())
}

fn what_can_i(server: &ApiServer, user: &User, review: &mut Value) -> ApiResult<()> {
    let namespace = review["spec"].text("namespace");
    if namespace.is_empty() {
        return Err(ApiError::bad_request("no namespace on request"));
    }
    let rights = server.registry.rights(user, namespace);
    let (on_resources, on_paths): (Vec<_>, Vec<_>) = rights.rules.iter().partition(|rule| rule.urls.is_empty());
    let mut status = json!({"resourceRules": on_resources, "nonResourceRules": on_paths, "incomplete": false});
    status.set("evaluationError", (!rights.missing.is_empty()).then(|| Decision::complaints(&rights.missing)));
    review.set("spec", json!({}));
    review.set("status", status);
    Ok(())
}
