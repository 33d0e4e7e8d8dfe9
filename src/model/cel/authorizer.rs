//! The `authorizer` of admission. Each call adds a part to a map, and `check` asks the caller about the whole.

use std::collections::BTreeMap;

use kube_cel::cel::Value;

use super::access::member;
use super::evaluate::{Evaluation, Failure, Outcome};
use super::{Expression, map_of};

const PARTS: [&str; 8] =
    ["path", "group", "resource", "subresource", "namespace", "name", "fieldSelector", "labelSelector"];
const ANSWERS: [&str; 4] = ["allowed", "reason", "errored", "error"];
const ACCOUNT: [&str; 2] = ["accountNamespace", "accountName"];
/// As upstream has it, which lets an expression ask twice.
const COST: u64 = 350_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Question(BTreeMap<String, String>);

#[derive(Default)]
pub(super) struct Questions {
    answered: BTreeMap<Question, (bool, String)>,
    open: Option<Question>,
}

impl Question {
    pub(crate) fn part(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The service account that it is about, if it is not about the writer.
    pub(crate) fn account(&self) -> Option<(&str, &str)> {
        self.part(ACCOUNT[0]).zip(self.part(ACCOUNT[1]))
    }
}

pub(super) fn has_function(name: &str) -> bool {
    PARTS.iter().chain(&ANSWERS).chain(&["serviceAccount", "check"]).any(|known| *known == name)
}

impl Evaluation {
    /// A run stops at a question that is new, and starts again once `decide` has said whether it is allowed, and why.
    pub(crate) fn run_asking(&mut self, program: &Expression, decide: impl Fn(&Question) -> (bool, String)) -> Outcome {
        loop {
            let (before, outcome) = (self.spent, self.run(program));
            let Some(question) = self.questions.open.take() else { return outcome };
            self.spent = before;
            let answer = decide(&question);
            self.questions.answered.insert(question, answer);
        }
    }

    pub(super) fn authorize(&mut self, function: &str, values: &[Value]) -> Outcome {
        let [Value::Map(receiver), arguments @ ..] = values else { return Err(Failure::NoSuchOverload) };
        let names = match function {
            _ if ANSWERS.contains(&function) => {
                return member(&values[0], &function.into())?.ok_or(Failure::NoSuchOverload);
            }
            "serviceAccount" => &ACCOUNT[..],
            "check" => &["verb"],
            part => &[part],
        };
        let text = |value: &Value| if let Value::String(text) = value { Some(text.to_string()) } else { None };
        let given = arguments.iter().map(text).collect::<Option<Vec<_>>>().filter(|given| given.len() == names.len());
        let earlier = receiver.map.iter().filter_map(|(name, value)| Some((name.to_string(), text(value)?)));
        let parts: BTreeMap<_, _> =
            earlier.chain(names.iter().map(ToString::to_string).zip(given.ok_or(Failure::NoSuchOverload)?)).collect();
        if function != "check" {
            return Ok(map_of(parts.iter().map(|(name, text)| (name.as_str(), text.as_str().into()))));
        }
        self.charge(COST)?;
        let question = Question(parts);
        let Some((allowed, reason)) = self.questions.answered.get(&question) else {
            self.questions.open = Some(question);
            // Nothing in an expression can outweigh this failure.
            return Err(Failure::TooCostly);
        };
        Ok(map_of(ANSWERS.into_iter().zip([(*allowed).into(), reason.as_str().into(), false.into(), "".into()])))
    }
}
