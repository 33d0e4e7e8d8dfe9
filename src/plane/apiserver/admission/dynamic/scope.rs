//! The CEL of admission: what its expressions can see, and `matchConditions`.

use serde_json::{Value, json};

use super::review::Review;
use crate::model::cel::{self, Evaluation, Expression, Question};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::access::{Attributes, User};
use crate::plane::apiserver::admission::Request;
use crate::plane::apiserver::registry::Registry;

/// An expression from a stored object.
pub(super) struct Compiled {
    pub(super) source: String,
    program: Result<Expression, String>,
}

impl Compiled {
    pub(super) fn of(source: &str) -> Self {
        Self { source: source.to_owned(), program: Expression::parse(source) }
    }

    pub(super) fn conditions(owner: &Value) -> Vec<Self> {
        owner.items("matchConditions").iter().map(|each| Self::of(each.text("expression"))).collect()
    }
}

pub(super) struct Scope<'a> {
    evaluation: Evaluation,
    registry: &'a Registry,
    user: &'a User,
}

impl<'a> Scope<'a> {
    pub(super) fn of(request: &Request<'a>, review: &'a Review) -> Self {
        let target = request.target;
        let authorizer = json!({"requestResource": {"group": target.kind.group, "resource": target.kind.plural,
            "subresource": request.subresource, "namespace": target.namespace, "name": target.name}});
        let mut scope = Self { evaluation: Evaluation::default(), registry: request.registry, user: &review.user };
        for (name, json) in [
            ("object", &review.object),
            ("oldObject", &review.old),
            ("request", &review.request),
            ("authorizer", &authorizer),
        ] {
            scope.bind(name, cel::from_json(json));
        }
        scope
    }

    pub(super) fn bind(&mut self, name: &str, value: cel::Value) {
        self.evaluation.bind(name, value);
    }

    pub(super) fn run(&mut self, compiled: &Compiled) -> Result<cel::Value, String> {
        let decide = |question: &Question| {
            let [verb, group, resource, subresource, namespace, name] =
                ["verb", "group", "resource", "subresource", "namespace", "name"]
                    .map(|part| question.part(part).unwrap_or_default());
            let attributes =
                Attributes { verb, group, resource, subresource, namespace, name, path: question.part("path") };
            let account = question.account().map(|(namespace, name)| User::service_account(namespace, name));
            let decision = self.registry.authorize(account.as_ref().unwrap_or(self.user), &attributes);
            (decision.allowed(), decision.reason())
        };
        let outcome = compiled.program.as_ref().map_err(String::clone);
        let outcome =
            outcome.and_then(|program| self.evaluation.run_asking(program, decide).map_err(|cause| cause.to_string()));
        outcome.map_err(|cause| format!("expression '{}' resulted in error: {cause}", compiled.source))
    }

    pub(super) fn holds(&mut self, compiled: &Compiled) -> Result<bool, String> {
        Ok(self.run(compiled)? == cel::Value::Bool(true))
    }

    /// One that is false outweighs any that fails.
    pub(super) fn all_hold(&mut self, conditions: &[Compiled]) -> Result<bool, String> {
        let mut verdict = Ok(true);
        for condition in conditions {
            match self.holds(condition) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(cause) => verdict = verdict.and(Err(cause)),
            }
        }
        verdict
    }
}
