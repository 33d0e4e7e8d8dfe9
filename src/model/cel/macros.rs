//! The macros that Kubernetes has and the parser leaves as plain calls.

use std::collections::HashMap;
use std::sync::Arc;

use kube_cel::cel::Value;
use kube_cel::cel::common::ast::{CallExpr, Expr, IdedExpr};
use kube_cel::cel::objects::Map;

use super::access::{key, optional, pairs, within_optional};
use super::evaluate::{Evaluation, Failure, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    All,
    Exists,
    ExistsOne,
    TransformList,
    TransformMap,
    TransformMapEntry,
    OptMap,
    OptFlatMap,
}

pub(super) struct Macro<'a> {
    pub(super) purpose: Purpose,
    pub(super) range: &'a IdedExpr,
    /// The name of each index or key; empty if the macro has one variable.
    pub(super) key: &'a str,
    pub(super) item: &'a str,
    pub(super) filter: Option<&'a IdedExpr>,
    pub(super) body: &'a IdedExpr,
}

impl<'a> Macro<'a> {
    pub(super) fn of(call: &'a CallExpr) -> Option<Self> {
        let (purpose, variables) = match (call.func_name.as_str(), call.args.len()) {
            ("all", 3) => (Purpose::All, 2),
            ("exists", 3) => (Purpose::Exists, 2),
            ("existsOne" | "exists_one", 3) => (Purpose::ExistsOne, 2),
            ("transformList", 3 | 4) => (Purpose::TransformList, 2),
            ("transformMap", 3 | 4) => (Purpose::TransformMap, 2),
            ("transformMapEntry", 3 | 4) => (Purpose::TransformMapEntry, 2),
            ("optMap", 2) => (Purpose::OptMap, 1),
            ("optFlatMap", 2) => (Purpose::OptFlatMap, 1),
            _ => return None,
        };
        let name = |index: usize| match &call.args[index].expr {
            Expr::Ident(name) => Some(name.as_str()),
            _ => None,
        };
        Some(Self {
            purpose,
            range: call.target.as_deref()?,
            key: if variables == 2 { name(0)? } else { "" },
            item: name(variables - 1)?,
            filter: call.args.get(2).filter(|_| call.args.len() == 4),
            body: call.args.last()?,
        })
    }

    pub(super) fn evaluate(&self, run: &mut Evaluation) -> Outcome {
        let range = run.value(self.range)?;
        if matches!(self.purpose, Purpose::OptMap | Purpose::OptFlatMap) {
            let Some(item) = within_optional(&range).ok_or(Failure::NoSuchOverload)? else { return Ok(range) };
            let result = run.with(&[(self.item, item)], |run| run.value(self.body))?;
            return Ok(if self.purpose == Purpose::OptMap { optional(Some(result)) } else { result });
        }
        if matches!(self.purpose, Purpose::All | Purpose::Exists) {
            let ask = |(key, item)| run.with(&[(self.key, &key), (self.item, item)], |run| run.step(self.body));
            return Evaluation::any_is(self.purpose == Purpose::Exists, pairs(&range)?.map(ask));
        }
        let mut rounds = Vec::new();
        for (key, item) in pairs(&range)? {
            let result = run.with(&[(self.key, &key), (self.item, item)], |run| {
                run.charge(2)?;
                let wanted = self.filter.map_or(Ok(true), |filter| run.holds(filter))?;
                wanted.then(|| run.value(self.body)).transpose()
            })?;
            rounds.extend(result.map(|result| Round { key, result }));
        }
        self.gather(rounds)
    }

    fn gather(&self, rounds: Vec<Round>) -> Outcome {
        let mut members = HashMap::new();
        match self.purpose {
            Purpose::ExistsOne => {
                return Ok(Value::Bool(rounds.iter().filter(|round| round.result == Value::Bool(true)).count() == 1));
            }
            Purpose::TransformList => {
                return Ok(Value::List(Arc::new(rounds.into_iter().map(|round| round.result).collect())));
            }
            Purpose::TransformMapEntry => {
                for round in &rounds {
                    for (name, value) in pairs(&round.result)? {
                        if members.insert(key(name)?, value.clone()).is_some() {
                            return Err(Failure::Other("insert failed: the key already exists".to_owned()));
                        }
                    }
                }
            }
            _ => {
                for round in rounds {
                    members.insert(key(round.key)?, round.result);
                }
            }
        }
        Ok(Value::Map(Map { map: Arc::new(members) }))
    }
}

struct Round {
    key: Value,
    result: Value,
}
