//! Answers a TokenRequest.

use jiff::SignedDuration;
use serde_json::{Value, json};

use super::claims::{BINDINGS, find};
use super::{ISSUER, Tokens};
use crate::model::kube::edit::{self, Edit};
use crate::plane::apiserver::access::User;
use crate::plane::apiserver::registry::{Path, Problems, stored};
use crate::plane::apiserver::status::{Why, details};
use crate::plane::apiserver::{ApiError, ApiResult};

const GROUP: &str = "authentication.k8s.io";
const KIND: &str = "TokenRequest";
const DEFAULT_SECONDS: i64 = 3600;
const FEWEST_SECONDS: i64 = 600;
const MOST_SECONDS: i64 = 1 << 32;

impl Tokens {
    /// Fills in `request`, which has passed its schema, for the service account `name`.
    pub(crate) async fn issue(&self, namespace: &str, name: &str, request: &mut Value) -> ApiResult<()> {
        let ((_, account), now) = (find(&self.registry, "ServiceAccount", namespace, name)?, self.registry.clock.now());
        let seconds = request["spec"]["expirationSeconds"].as_i64().unwrap_or(DEFAULT_SECONDS);
        validate(request, name, &account.uid, seconds)?;
        let mut bindings = json!({"namespace": namespace, "serviceaccount": {"name": name, "uid": account.uid}});
        if let Some(reference) = request["spec"].get("boundObjectRef") {
            self.bind(&mut bindings, reference, namespace, name)?;
        }

        let (spec, end) = (&mut request["spec"], now + SignedDuration::from_secs(seconds));
        spec.set("expirationSeconds", seconds);
        spec.default_to("audiences", json!([ISSUER]));
        let claims = json!({"iss": ISSUER, "sub": User::account_name(namespace, name), "aud": spec["audiences"],
            "iat": now.as_second(), "nbf": now.as_second(), "exp": end.as_second(),
            "jti": uuid::Uuid::new_v4().to_string(), BINDINGS: bindings});
        let token = self.signer().await?.sign(&claims)?;
        request.set("status", json!({"token": token, "expirationTimestamp": edit::time(end)}));
        request["metadata"].set("name", name);
        request["metadata"].set("uid", account.uid.as_str());
        request["metadata"].set("creationTimestamp", edit::time(now));
        Ok(())
    }

    fn bind(&self, bindings: &mut Value, reference: &Value, namespace: &str, account: &str) -> ApiResult<()> {
        let [api_version, kind, name, uid] = ["apiVersion", "kind", "name", "uid"].map(|field| reference.text(field));
        if api_version.contains('/') || !["Pod", "Secret", "Node"].contains(&kind) {
            let slash = if api_version.contains('/') { "" } else { "/" };
            let message = format_args!("cannot bind token to object of type {slash}{api_version}, Kind={kind}");
            return Err(ApiError::bad_request(message));
        }
        let (entry, object) = find(&self.registry, kind, namespace, name)?;
        if kind == "Pod" {
            let spec = &stored::json(&entry)?["spec"];
            if spec["serviceAccountName"] != account {
                return Err(ApiError::bad_request(format_args!(
                    "cannot bind token for serviceaccount {account:?} \
                     to pod running with different serviceaccount name."
                )));
            }
            if let Some(name) = spec["nodeName"].as_str() {
                bindings["node"].set("name", name);
                bindings["node"]
                    .set("uid", find(&self.registry, "Node", "", name).ok().map(|(_, node)| node.uid.clone()));
            }
        }
        if !uid.is_empty() && uid != object.uid {
            let cause = format!(
                "the UID in the bound object reference ({uid}) does not match the UID in record. \
                 The object might have been deleted and then recreated"
            );
            return Err(conflict("", kind, name, &cause));
        }
        bindings.set(&kind.to_lowercase(), json!({"name": name, "uid": object.uid}));
        Ok(())
    }
}

fn validate(request: &Value, name: &str, uid: &str, seconds: i64) -> ApiResult<()> {
    let (metadata, mut problems) = (&request["metadata"], Problems::default());
    if !["", name].contains(&metadata.text("name")) {
        let detail = "must match the service account name if specified";
        problems.invalid(Path::Root("metadata.name"), metadata.text("name"), detail);
        return Err(ApiError::invalid(GROUP, KIND, name, &problems));
    }
    if let Some(sent) = metadata["uid"].as_str().filter(|sent| *sent != uid) {
        let cause =
            format!("the UID in the token request ({sent}) does not match the UID of the service account ({uid})");
        return Err(conflict(GROUP, KIND, name, &cause));
    }
    let detail = match seconds {
        ..FEWEST_SECONDS => "may not specify a duration less than 10 minutes",
        FEWEST_SECONDS..=MOST_SECONDS => return Ok(()),
        _ => "may not specify a duration larger than 2^32 seconds",
    };
    problems.invalid(Path::Root("spec.expirationSeconds"), seconds, detail);
    Err(ApiError::invalid(GROUP, KIND, "", &problems))
}

/// Upstream names the kind here, where other conflicts name the resource.
fn conflict(group: &str, kind: &str, name: &str, cause: &str) -> ApiError {
    let qualified = if group.is_empty() { kind.to_owned() } else { format!("{kind}.{group}") };
    ApiError::new(Why::Conflict, format_args!("Operation cannot be fulfilled on {qualified} {name:?}: {cause}"))
        .with_details(details(group, kind, name))
}
