//! The CEL in webhooks and policies must compile, and be of the right type.

use std::collections::HashSet;

use crate::model::cel::{Expression, Type};
use crate::model::kube::names;
use crate::plane::apiserver::registry::Field;

const MOST_CONDITIONS: usize = 64;

pub(super) type Variables = Vec<(&'static str, Type)>;

/// What every such expression may use.
pub(super) fn common() -> Variables {
    ["object", "oldObject", "request", "authorizer"].map(|name| (name, Type::Dyn)).into()
}

/// Returns its type. With no `wanted` any will do.
pub(super) fn validate(expression: Field, variables: &Variables, wanted: Option<Type>) -> Type {
    if expression.text().trim().is_empty() {
        expression.required("expression is not specified");
        return Type::Dyn;
    }
    match (Expression::parse(expression.text()).and_then(|program| program.check(variables)), wanted) {
        (Err(fault), _) => expression.invalid(&format!("compilation failed: {fault}")),
        (Ok((found, _)), Some(wanted)) if !found.fits(&wanted) => {
            expression.invalid(&format!("must evaluate to {wanted} but got {found}"));
        }
        (Ok((found, _)), _) => return found,
    }
    Type::Dyn
}

pub(super) fn validate_conditions(owner: Field, variables: &Variables) {
    owner.at("matchConditions").at_most_items(MOST_CONDITIONS);
    let mut seen = HashSet::new();
    for condition in owner.each("matchConditions") {
        validate(condition.at("expression"), variables, Some(Type::Bool));
        condition.at("name").require(names::qualified_name);
        condition.at("name").unique(&mut seen);
    }
}
