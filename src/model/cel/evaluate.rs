//! Runs a program within a budget.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use kube_cel::cel::common::ast::{CallExpr, ComprehensionExpr, Expr, IdedExpr, operators as op};
use kube_cel::cel::objects::Map;
use kube_cel::cel::{ExecutionError, Value};

use super::access::{found_in, key, member, pairs, within_optional};
use super::authorizer::Questions;
use super::functions;
use super::macros::Macro;
use super::{Expression, entries};

/// What one run may cost, in units of about one operation.
const RUN_BUDGET: u64 = 1_000_000;
/// What all the runs for one request may cost.
const REQUEST_BUDGET: u64 = 10_000_000;
/// The parser's name for what a macro has gathered so far.
const GATHERED: &str = "@result";

#[derive(Debug)]
pub(crate) enum Failure {
    /// The run, or the whole request, used up its budget.
    TooCostly,
    NoSuchOverload,
    Other(String),
}

pub(super) type Outcome<T = Value> = Result<T, Failure>;

/// The variables and the budget that the programs of one request share.
#[derive(Default)]
pub(crate) struct Evaluation {
    /// The innermost comes last.
    variables: Vec<(String, Value)>,
    /// The addresses of the lists whose order does not count, and those lists, so that no address is used again.
    unordered: (HashSet<usize>, Vec<Value>),
    pub(super) questions: Questions,
    pub(super) spent: u64,
    limit: u64,
}

impl Evaluation {
    pub(crate) fn bind(&mut self, name: &str, value: Value) {
        self.variables.retain(|(bound, _)| bound != name);
        self.variables.push((name.to_owned(), value));
    }

    /// A list that equals any other with the same items.
    pub(crate) fn unordered_list(&mut self, items: Vec<Value>) -> Value {
        let items = Arc::new(items);
        self.unordered.0.insert(Arc::as_ptr(&items).addr());
        self.unordered.1.push(Value::List(items.clone()));
        Value::List(items)
    }

    pub(crate) fn run(&mut self, program: &Expression) -> Outcome {
        self.limit = REQUEST_BUDGET.min(self.spent.saturating_add(RUN_BUDGET));
        self.value(&program.0)
    }

    pub(super) fn charge(&mut self, cost: u64) -> Outcome<()> {
        self.spent = self.spent.saturating_add(cost);
        if self.spent > self.limit { Err(Failure::TooCostly) } else { Ok(()) }
    }

    /// Pays for going through a whole value, and says how big it is.
    pub(super) fn weigh(&mut self, value: &Value) -> Outcome<u64> {
        let mut all =
            |items: &mut dyn Iterator<Item = &Value>| items.map(|item| self.weigh(item)).sum::<Outcome<u64>>();
        let (weight, cost) = match value {
            Value::String(text) => (text.len() as u64, text.len() / 40),
            Value::Bytes(bytes) => (bytes.len() as u64, bytes.len() / 40),
            Value::List(items) => (all(&mut items.iter())?, items.len().div_ceil(10)),
            Value::Map(members) => (all(&mut members.map.values())?, members.map.len().div_ceil(10)),
            other => (all(&mut within_optional(other).flatten().into_iter())?, 0),
        };
        self.charge(cost as u64).map(|()| weight + 1)
    }

    pub(super) fn with<T>(&mut self, bindings: &[(&str, &Value)], work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        self.variables.extend(bindings.iter().map(|(name, value)| ((*name).to_owned(), (*value).clone())));
        let outcome = work(self);
        self.variables.truncate(outer);
        outcome
    }

    pub(super) fn value(&mut self, node: &IdedExpr) -> Outcome {
        match &node.expr {
            Expr::Literal(literal) => Ok(literal.to_val().as_ref().try_into()?),
            Expr::Ident(name) => self.variable(name),
            Expr::Select(select) => {
                let holder = self.value(&select.operand)?;
                self.charge(1)?;
                match (member(&holder, &select.field.as_str().into())?, select.test) {
                    (found, true) => Ok(Value::Bool(found.is_some())),
                    (found, false) => found_in(&holder, found, &select.field.as_str().into()),
                }
            }
            Expr::Call(call) => self.call(call),
            Expr::Comprehension(fold) => self.fold(fold),
            Expr::List(list) => {
                let mut items = Vec::new();
                for (index, element) in list.elements.iter().enumerate() {
                    items.extend(self.element(element, list.optional_indices.contains(&index))?);
                }
                Ok(Value::List(Arc::new(items)))
            }
            Expr::Map(map) => {
                let mut members = HashMap::new();
                for entry in entries(map) {
                    let key = key(self.value(&entry.key)?)?;
                    members.extend(self.element(&entry.value, entry.optional)?.map(|value| (key, value)));
                }
                Ok(Value::Map(Map { map: Arc::new(members) }))
            }
            Expr::Struct(_) | Expr::Unspecified => Err(Failure::NoSuchOverload),
        }
    }

    fn element(&mut self, node: &IdedExpr, is_optional: bool) -> Outcome<Option<Value>> {
        let value = self.value(node)?;
        self.charge(1)?;
        if is_optional { Ok(within_optional(&value).ok_or(Failure::NoSuchOverload)?.cloned()) } else { Ok(Some(value)) }
    }

    fn variable(&mut self, name: &str) -> Outcome {
        self.charge(1)?;
        match self.variables.iter_mut().rfind(|(bound, _)| bound == name) {
            // A step reads its list once, and with no second owner can add to it in place.
            Some((_, list @ Value::List(_))) if name == GATHERED => Ok(std::mem::replace(list, Value::Null)),
            Some((_, value)) => Ok(value.clone()),
            None => functions::type_named(name).ok_or_else(|| Failure::Other(format!("no such attribute: {name}"))),
        }
    }

    pub(super) fn holds(&mut self, node: &IdedExpr) -> Outcome<bool> {
        match self.value(node)? {
            Value::Bool(truth) => Ok(truth),
            _ => Err(Failure::NoSuchOverload),
        }
    }

    /// `&&` and `||`, and `all` and `exists`: one `decisive` answer settles it even if others fail.
    pub(super) fn any_is(decisive: bool, answers: impl Iterator<Item = Outcome<bool>>) -> Outcome {
        let mut outcome = Ok(Value::Bool(!decisive));
        for answer in answers {
            match answer {
                Ok(truth) if truth == decisive => return Ok(Value::Bool(decisive)),
                Ok(_) => {}
                Err(Failure::TooCostly) => return Err(Failure::TooCostly),
                Err(failure) => outcome = outcome.and(Err(failure)),
            }
        }
        outcome
    }

    fn call(&mut self, call: &CallExpr) -> Outcome {
        if let Some(found) = Macro::of(call) {
            return found.evaluate(self);
        }
        match (call.func_name.as_str(), call.target.as_deref(), &call.args[..]) {
            (op::CONDITIONAL, _, [test, yes, no]) => {
                let chosen = if self.holds(test)? { yes } else { no };
                self.value(chosen)
            }
            (name @ (op::LOGICAL_OR | op::LOGICAL_AND), _, sides) => {
                Self::any_is(name == op::LOGICAL_OR, sides.iter().map(|side| self.holds(side)))
            }
            (op::NOT_STRICTLY_FALSE, _, [test]) => self.value(test),
            (name @ ("or" | "orValue"), Some(first), [second]) => {
                let first = self.value(first)?;
                match within_optional(&first).ok_or(Failure::NoSuchOverload)? {
                    Some(inner) => Ok(if name == "or" { first.clone() } else { inner.clone() }),
                    None => self.value(second),
                }
            }
            (_, _, arguments) => {
                let is_bound = |name: &str| self.variables.iter().any(|(bound, _)| bound == name);
                let (name, target) = super::signatures::qualify(call, &is_bound);
                let values = target.into_iter().chain(arguments).map(|node| self.value(node));
                let values = values.collect::<Outcome<Vec<_>>>()?;
                self.charge(1)?;
                self.apply(&name, target.is_some(), values)
            }
        }
    }

    fn fold(&mut self, fold: &ComprehensionExpr) -> Outcome {
        let (range, mut gathered) = (self.value(&fold.iter_range)?, self.value(&fold.accu_init)?);
        let is_list = matches!(range, Value::List(_));
        let mut items = pairs(&range)?.map(|(key, value)| if is_list { value.clone() } else { key });
        if let (Value::Bool(undecided), Expr::Call(step)) = (&gathered, &fold.loop_step.expr)
            && let [_, test] = &step.args[..]
        {
            let answers = items.map(|item| self.with(&[(&fold.iter_var, &item)], |inner| inner.step(test)));
            return Self::any_is(!undecided, answers);
        }
        loop {
            let item = items.next();
            gathered = self.with(&[(&fold.iter_var, item.as_ref().unwrap_or(&Value::Null))], |inner| {
                inner.variables.push((fold.accu_var.clone(), gathered));
                inner.value(if item.is_some() { &fold.loop_step } else { &fold.result })
            })?;
            if item.is_none() {
                return Ok(gathered);
            }
        }
    }

    /// One round of a loop, which is never free.
    pub(super) fn step(&mut self, test: &IdedExpr) -> Outcome<bool> {
        self.charge(2).and_then(|()| self.holds(test))
    }

    pub(super) fn equal(&mut self, left: &Value, right: &Value) -> Outcome<bool> {
        let mut same = true;
        match (left, right) {
            (Value::List(left), Value::List(right)) if left.len() == right.len() => {
                self.charge(left.len().div_ceil(10) as u64)?;
                let unordered = self.unordered.0.contains(&Arc::as_ptr(left).addr());
                for (item, other) in left.iter().zip(right.iter()) {
                    same = same && (self.equal(item, other)? || (unordered && self.contains(right, item)?));
                }
            }
            (Value::Map(left), Value::Map(right)) if left.map.len() == right.map.len() => {
                self.charge(left.map.len().div_ceil(10) as u64)?;
                for (key, member) in left.map.iter() {
                    same = same && right.map.get(key).map_or(Ok(false), |other| self.equal(member, other))?;
                }
            }
            (Value::List(_) | Value::Map(_), _) => same = false,
            _ => same = self.weigh(left).map(|_| left == right)?,
        }
        Ok(same)
    }

    pub(super) fn contains(&mut self, items: &[Value], wanted: &Value) -> Outcome<bool> {
        for item in items {
            self.charge(1)?;
            if self.equal(wanted, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl From<ExecutionError> for Failure {
    fn from(cause: ExecutionError) -> Self {
        match cause {
            ExecutionError::FunctionError { message, .. } => Self::Other(message),
            ExecutionError::DivisionByZero(_) => Self::Other("division by zero".to_owned()),
            ExecutionError::RemainderByZero(_) => Self::Other("modulus by zero".to_owned()),
            ExecutionError::Overflow(..) => Self::Other("integer overflow".to_owned()),
            ExecutionError::UndeclaredReference(name) => Self::Other(format!("undeclared reference to '{name}'")),
            _ => Self::NoSuchOverload,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooCostly => "operation cancelled: actual cost limit exceeded",
            Self::NoSuchOverload => "no such overload",
            Self::Other(cause) => cause,
        })
    }
}
