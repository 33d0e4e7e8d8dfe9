//! What a structural schema may still have wrong: a rule that does not compile or costs too much, or a bad default.

use crate::model::cel::{Expression, Type};
use crate::plane::apiserver::custom::schema::{List, Rule, Schema};
use crate::plane::apiserver::registry::{Path, Problems};

const MOST_FOR_A_RULE: u64 = 10_000_000;
const MOST_FOR_A_SCHEMA: u64 = 100_000_000;
/// How many of the costliest rules are named when their sum is too much.
const BLAMED: usize = 4;
const REASONS: [&str; 4] = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];

pub(super) fn validate(root: &Schema, at: &str, problems: &mut Problems) {
    let mut walk = Walk { problems, costs: Vec::new() };
    walk.node(root, at, Place { repeats: Some(1), unmatched_list: None });
    let Walk { problems, mut costs } = walk;
    let total = costs.iter().fold(0, |sum: u64, (cost, _)| sum.saturating_add(*cost));
    if total > MOST_FOR_A_SCHEMA {
        costs.sort_by_key(|(cost, _)| std::cmp::Reverse(*cost));
        for (_, at) in costs.iter().take(BLAMED).filter(|(cost, _)| *cost >= MOST_FOR_A_SCHEMA / 100) {
            let detail = "contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema";
            problems.forbidden(Path::Root(at), detail);
        }
        let what = "x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema";
        problems.forbidden(Path::Root(at), &over_budget(what, total, MOST_FOR_A_SCHEMA));
    }
}

fn over_budget(what: &str, cost: u64, budget: u64) -> String {
    let factor = cost as f64 / budget as f64;
    let factor = if factor > 100.0 { "more than 100x".to_owned() } else { format!("{factor:.1}x") };
    format!(
        "{what} exceeds budget by factor of {factor} (simplify the rule, or add maxItems, maxProperties and maxLength)"
    )
}

#[derive(Clone, Copy)]
struct Place<'a> {
    /// How many values of this node one object may have, if the lists and maps above say.
    repeats: Option<u64>,
    /// The list above whose items cannot be matched with their old selves.
    unmatched_list: Option<&'a str>,
}

struct Walk<'a> {
    problems: &'a mut Problems,
    costs: Vec<(u64, String)>,
}

impl Walk<'_> {
    fn node(&mut self, schema: &Schema, at: &str, place: Place<'_>) {
        let own_type = if schema.rules.is_empty() { None } else { schema.cel_type() };
        if own_type.is_none() && !schema.rules.is_empty() {
            let words = ["Internal error", "the rules have no type to be checked against; give the schema one"];
            self.problems.add(Path::Root(at).at("x-kubernetes-validations"), "InternalError", &words);
        }
        for (index, rule) in schema.rules.iter().enumerate() {
            let rule_at = format!("{at}.x-kubernetes-validations[{index}]");
            if validate_fields(schema, rule, Path::Root(&rule_at), self.problems)
                && let Some(own_type) = &own_type
            {
                let repeats = place.repeats.unwrap_or_else(|| schema.most_in_a_request());
                self.rule(rule, own_type, Path::Root(&rule_at), repeats, place.unmatched_list);
            }
        }
        for (name, inner) in &schema.properties {
            self.node(inner, &format!("{at}.properties[{name}]"), place);
        }
        let repeats = place.repeats.zip(schema.most_members()).map(|(outer, inner)| outer.saturating_mul(inner));
        if let Some(inner) = &schema.additional {
            self.node(inner, &format!("{at}.additionalProperties"), Place { repeats, ..place });
        }
        if let Some(inner) = &schema.items {
            let unmatched_list = place.unmatched_list.or((!matches!(schema.list, List::Map(_))).then_some(at));
            self.node(inner, &format!("{at}.items"), Place { repeats, unmatched_list });
        }
        if self.problems.is_empty() {
            validate_default(schema, at, self.problems);
        }
    }

    fn rule(&mut self, rule: &Rule, own_type: &Type, path: Path<'_>, repeats: u64, unmatched_list: Option<&str>) {
        let old_type = if rule.optional_old == Some(true) { own_type.clone().optional() } else { own_type.clone() };
        let variables = [("self", own_type.clone()), ("oldSelf", old_type)];
        let parts = [
            ("rule", &rule.source, "cel expression", Type::Bool, repeats),
            ("messageExpression", &rule.message_source, "messageExpression", Type::String(0), 1),
        ];
        for (field, source, subject, wanted, repeats) in parts.into_iter().filter(|part| !part.1.is_empty()) {
            let path = path.at(field);
            match Expression::parse(source).and_then(|program| program.check(&variables)) {
                Err(fault) => {
                    return self.problems.invalid(path, source.as_str(), &format!("compilation failed: {fault}"));
                }
                Ok((found, _)) if !found.fits(&wanted) => {
                    return self.problems.invalid(
                        path,
                        source.as_str(),
                        &format!("{subject} must evaluate to a {wanted}"),
                    );
                }
                Ok((_, cost)) => {
                    let cost = cost.saturating_mul(repeats);
                    if cost > MOST_FOR_A_RULE {
                        self.problems
                            .forbidden(path, &over_budget(&format!("estimated {field} cost"), cost, MOST_FOR_A_RULE));
                    }
                    self.costs.push((cost, path.to_string()));
                }
            }
        }
        let is_transition = Expression::parse(&rule.source).is_ok_and(|program| program.mentions("oldSelf"));
        if let Some(list) = unmatched_list.filter(|_| is_transition) {
            let detail = format!("oldSelf cannot be used on the uncorrelatable portion of the schema within {list}");
            self.problems.invalid(path.at("rule"), rule.source.as_str(), &detail);
        }
        if let Some(given) = rule.optional_old.filter(|_| !is_transition) {
            self.problems.invalid(path.at("optionalOldSelf"), given, "may not be set if oldSelf is not used in rule");
        }
    }
}

/// Returns whether all is well with what stands around the expressions.
fn validate_fields(schema: &Schema, rule: &Rule, path: Path<'_>, problems: &mut Problems) -> bool {
    let (known, source, message) = (problems.len(), rule.source.trim(), rule.message.trim());
    if source.is_empty() {
        problems.required(path.at("rule"), "rule is not specified");
    } else if message.is_empty() && !rule.message.is_empty() {
        problems.invalid(path.at("message"), rule.message.as_str(), "must be non-empty if specified");
    } else if message.contains(['\n', '\r']) {
        problems.invalid(path.at("message"), rule.message.as_str(), "must not contain line breaks");
    } else if message.is_empty() && source.contains(['\n', '\r']) {
        problems.required(path.at("message"), "message must be specified if rule contains line breaks");
    }
    if rule.message_source.trim().is_empty() && !rule.message_source.is_empty() {
        problems.required(path.at("messageExpression"), "messageExpression must be non-empty if specified");
    }
    problems.one_of(path.at("reason"), rule.reason.as_deref(), &REASONS);
    if schema.descend("", &rule.field_path).is_none() {
        problems.invalid(path.at("fieldPath"), rule.field_path.as_str(), "must be a valid path");
    }
    problems.len() == known
}

fn validate_default(schema: &Schema, at: &str, problems: &mut Problems) {
    let Some(default) = &schema.default else { return };
    let at = format!("{at}.default");
    if !schema.prune(&mut default.clone()).is_empty() {
        problems.invalid(Path::Root(&at), default.clone(), "must not have unknown fields");
    }
    schema.validate(&at, default, None, problems);
}
