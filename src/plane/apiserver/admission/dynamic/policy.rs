//! ValidatingAdmissionPolicy: each policy judges a write once for each of its bindings and parameters.

use k8s_openapi::api::core::v1::Namespace;
use serde_json::{Value, json};

use super::configured;
use super::matching::{Matcher, selector};
use super::review::Review;
use super::scope::{Compiled, Scope};
use crate::model::cel;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::admission::Request;
use crate::plane::apiserver::registry::{Facets, Target, stored};
use crate::plane::apiserver::{ApiError, ApiResult};
use crate::plane::store::Reader;

/// What a validation may give as its reason, each with its status code.
pub(crate) const REASONS: [(&str, u16); 3] = [("Forbidden", 403), ("Invalid", 422), ("RequestEntityTooLarge", 413)];

struct Policy {
    name: String,
    matcher: Matcher,
    conditions: Vec<Compiled>,
    variables: Vec<(String, Compiled)>,
    validations: Vec<Validation>,
    param_kind: Value,
    fails_closed: bool,
}

struct Validation {
    rule: Compiled,
    message_rule: Option<Compiled>,
    message: Option<String>,
    reason: String,
}

struct Binding {
    name: String,
    matcher: Matcher,
    spec: Value,
}

struct Failure<'a> {
    message: String,
    reason: &'a str,
}

pub(crate) async fn validate(request: &mut Request<'_>, object: &Value) -> ApiResult<()> {
    let policies = configured(request, "validatingadmissionpolicies", Policy::read)?;
    if policies.is_empty() {
        return Ok(());
    }
    let (bindings, mut outcome) = (configured(request, "validatingadmissionpolicybindings", Binding::read)?, Ok(()));
    for policy in &policies {
        let Some(shown) = policy.matcher.matches(request, object)? else { continue };
        let review = Review::of(request, &shown, object).await?;
        for binding in bindings.iter().filter(|binding| binding.spec["policyName"] == policy.name) {
            if binding.matcher.matches(request, object)?.is_none() {
                continue;
            }
            let (names, actions) =
                (format!("'{}' with binding '{}'", policy.name, binding.name), binding.spec.items("validationActions"));
            let params = match policy.params(binding, request).await {
                Ok(params) => params,
                Err(cause) => {
                    let failure = policy.broken(format!("failed to configure binding: {cause}"));
                    outcome =
                        outcome.and(failure.map_or(Ok(()), |failure| Err(failure.denial(&names, request.target))));
                    continue;
                }
            };
            for Failure { message, reason } in policy.judge(request, &review, &params)? {
                if actions.iter().any(|action| action == "Warn") {
                    request
                        .write
                        .warnings
                        .push(format!("Validation failed for ValidatingAdmissionPolicy {names}: {message}"));
                } else if actions.iter().any(|action| action == "Deny") {
                    outcome = outcome.and(Err(Failure { message, reason }.denial(&names, request.target)));
                }
            }
        }
    }
    outcome
}

impl Binding {
    fn read(object: Value) -> Self {
        let spec = object["spec"].clone();
        Self {
            name: object["metadata"].text("name").to_owned(),
            matcher: Matcher::of_resources(&spec["matchResources"]),
            spec,
        }
    }
}

impl Policy {
    fn read(object: Value) -> Self {
        let spec = &object["spec"];
        let variable = |each: &Value| (each.text("name").to_owned(), Compiled::of(each.text("expression")));
        let validation = |each: &Value| Validation {
            rule: Compiled::of(each.text("expression")),
            message_rule: each["messageExpression"].as_str().map(Compiled::of),
            message: each["message"].as_str().map(|text| text.trim().to_owned()),
            reason: each["reason"].as_str().unwrap_or("Invalid").to_owned(),
        };
        Self {
            name: object["metadata"].text("name").to_owned(),
            matcher: Matcher::of_resources(&spec["matchConstraints"]),
            conditions: Compiled::conditions(spec),
            variables: spec.items("variables").iter().map(variable).collect(),
            validations: spec.items("validations").iter().map(validation).collect(),
            param_kind: spec["paramKind"].clone(),
            fails_closed: spec["failurePolicy"] != "Ignore",
        }
    }

    fn broken(&self, message: String) -> Option<Failure<'static>> {
        self.fails_closed.then_some(Failure { message, reason: "Invalid" })
    }

    /// One null if the policy takes none.
    async fn params(&self, binding: &Binding, request: &Request<'_>) -> Result<Vec<Value>, String> {
        let (reference, registry) = (&binding.spec["paramRef"], request.registry);
        if self.param_kind.is_null() || reference.is_null() {
            return Ok(vec![Value::Null]);
        }
        let [version, name] = ["apiVersion", "kind"].map(|member| self.param_kind.text(member));
        let kind = registry.kind_named(version, name);
        let kind =
            kind.ok_or_else(|| format!("failed to find resource referenced by paramKind: '{version}, Kind={name}'"))?;
        let namespace = match (kind.namespaced, reference.text("namespace"), request.target.namespace) {
            (false, "", _) => "",
            (false, ..) => {
                return Err("paramRef.namespace must not be provided for a cluster-scoped `paramKind`".to_owned());
            }
            (true, "", "") => {
                return Err(
                    "cannot use namespaced paramRef in policy binding that matches cluster-scoped resources".to_owned()
                );
            }
            (true, "", namespace) | (true, namespace, _) => namespace,
        };
        let entries = match reference["name"].as_str() {
            Some(name) => Vec::from_iter(registry.store.get(&kind.key(namespace, name))),
            None => registry.store.list(&kind.prefix(namespace)),
        };
        let (wanted, mut found) = (selector(&reference["selector"]), Vec::new());
        for entry in registry.show_all(&kind, entries).await.map_err(|cause| cause.to_string())? {
            if Facets::of(&entry, &kind).is_ok_and(|facets| wanted.matches(facets.labels.as_deref())) {
                found.push(stored::json(&entry).map_err(|cause| cause.to_string())?);
            }
        }
        if found.is_empty() && reference["parameterNotFoundAction"] == "Deny" {
            return Err("no params found for policy binding with `Deny` parameterNotFoundAction".to_owned());
        }
        Ok(found)
    }

    fn judge(&self, request: &Request<'_>, review: &Review, params: &[Value]) -> ApiResult<Vec<Failure<'_>>> {
        let registry = request.registry;
        let namespace = registry.store.get(&registry.built_in::<Namespace>().key("", request.target.namespace));
        let namespace = namespace.map(|entry| stored::json(&entry)).transpose()?.unwrap_or_default();
        let mut failures = Vec::new();
        for params in params {
            let mut scope = Scope::of(request, review);
            scope.bind("namespaceObject", cel::from_json(&namespace));
            scope.bind("params", cel::from_json(params));
            let faults = self.bind_variables(&mut scope);
            match scope.all_hold(&self.conditions) {
                Ok(false) => {}
                Err(cause) => failures.extend(self.broken(cause)),
                Ok(true) => failures.extend(self.validations.iter().filter_map(|validation| {
                    validation.check(&mut scope).unwrap_or_else(|cause| self.broken(traced(cause, &faults)))
                })),
            }
        }
        Ok(failures)
    }

    /// A variable that fails is left out, which only matters to whoever reads it. Returns those, with their causes.
    fn bind_variables(&self, scope: &mut Scope<'_>) -> Vec<(&str, String)> {
        let (mut values, mut faults) = (Vec::new(), Vec::new());
        for (name, variable) in &self.variables {
            match scope.run(variable) {
                Ok(value) => values.push((name.as_str(), value)),
                Err(cause) => faults.push((name.as_str(), cause)),
            }
            scope.bind("variables", cel::map_of(values.iter().cloned()));
        }
        faults
    }
}

/// Where an expression missed a variable that failed, adds why that did.
fn traced(cause: String, faults: &[(&str, String)]) -> String {
    match faults.iter().find(|(name, _)| cause.ends_with(&format!("no such key: {name}"))) {
        Some((_, fault)) => format!("{cause}, whose {fault}"),
        None => cause,
    }
}

impl Validation {
    fn check(&self, scope: &mut Scope<'_>) -> Result<Option<Failure<'_>>, String> {
        if scope.holds(&self.rule)? {
            return Ok(None);
        }
        let computed = match self.message_rule.as_ref().map(|rule| scope.run(rule)) {
            Some(Ok(cel::Value::String(text))) => {
                Some(text.trim().to_owned()).filter(|line| !line.is_empty() && !line.contains('\n'))
            }
            _ => None,
        };
        let message = computed
            .or(self.message.clone())
            .unwrap_or_else(|| format!("failed expression: {}", self.rule.source.trim()));
        Ok(Some(Failure { message, reason: &self.reason }))
    }
}

impl Failure<'_> {
    fn denial(self, names: &str, target: Target<'_>) -> ApiError {
        let cause = format!("ValidatingAdmissionPolicy {names} denied request: {}", self.message);
        let code = REASONS.iter().find(|(reason, _)| *reason == self.reason).map(|(_, code)| *code);
        let refusal = ApiError::forbidden(target.kind, target.name, &cause).with_cause(json!({"message": cause}));
        let status = json!({"code": code, "reason": self.reason, "details": refusal.to_status()["details"]});
        ApiError::relayed(&status, refusal.to_string())
    }
}
