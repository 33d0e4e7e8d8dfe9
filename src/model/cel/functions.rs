//! Operators and functions on values that are already worked out.

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use kube_cel::KubeCelExt;
use kube_cel::cel::common::ast::{CallExpr, Expr, IdedExpr, operators as op};
use kube_cel::cel::objects::Opaque;
use kube_cel::cel::{Context, ExecutionError, Value};

use super::access::{found_in, member, optional, within_optional};
use super::authorizer;
use super::evaluate::{Evaluation, Failure, Outcome};
use crate::model::kube::pattern;

static LIBRARY: LazyLock<Context<'static>> = LazyLock::new(|| Context::default().with_all());

const TYPE_NAMES: [&str; 10] = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"];

/// What `type()` gives.
#[derive(Debug, PartialEq, Eq)]
struct TypeName(String);

impl Opaque for TypeName {
    fn runtime_type_name(&self) -> &str {
        "type"
    }
}

pub(super) fn type_named(name: &str) -> Option<Value> {
    TYPE_NAMES.contains(&name).then(|| Value::Opaque(Arc::new(TypeName(name.to_owned()))))
}

fn type_of(value: &Value) -> Value {
    let name = match value {
        Value::Float(_) => "double".to_owned(),
        Value::Null => "null_type".to_owned(),
        Value::Opaque(opaque) => opaque.runtime_type_name().to_owned(),
        other => other.type_of().to_string(),
    };
    Value::Opaque(Arc::new(TypeName(name)))
}

/// Text as a `timestamp` or a `duration`, if it is one.
pub(crate) fn convert(to: &str, text: &str) -> Option<Value> {
    from_library(to, false, vec![text.into()]).ok()
}

impl Evaluation {
    /// With `is_method`, the first of `values` is the receiver.
    pub(super) fn apply(&mut self, name: &str, is_method: bool, values: Vec<Value>) -> Outcome {
        let length = |count: usize| Ok(Value::Int(i64::try_from(count).unwrap_or(i64::MAX)));
        let ordered = |test: fn(Ordering) -> bool| match &values[..] {
            [left, right] => Ok(Value::Bool(test(compare(left, right)?))),
            _ => Err(Failure::NoSuchOverload),
        };
        match (name, &values[..]) {
            (op::EQUALS, [left, right]) => self.equal(left, right).map(Value::Bool),
            (op::NOT_EQUALS, [left, right]) => self.equal(left, right).map(|same| Value::Bool(!same)),
            (op::LESS, _) => ordered(Ordering::is_lt),
            (op::LESS_EQUALS, _) => ordered(Ordering::is_le),
            (op::GREATER, _) => ordered(Ordering::is_gt),
            (op::GREATER_EQUALS, _) => ordered(Ordering::is_ge),
            (op::LOGICAL_NOT, [Value::Bool(truth)]) => Ok(Value::Bool(!truth)),
            (op::NEGATE, [Value::Float(number)]) => Ok(Value::Float(-number)),
            (op::NEGATE, [number @ Value::Int(_)]) => Ok((Value::Int(0) - number.clone())?),
            (op::IN, [item, Value::List(items)]) => self.contains(items, item).map(Value::Bool),
            (op::IN, [key, members @ Value::Map(_)]) => Ok(Value::Bool(member(members, key)?.is_some())),
            (op::INDEX, [holder, index]) => found_in(holder, member(holder, index)?, index),
            (op::OPT_INDEX | op::OPT_SELECT, [holder, index]) => member(holder, index).map(optional),
            (op::ADD | op::SUBSTRACT | op::MULTIPLY | op::DIVIDE | op::MODULO, _) => self.calculate(name, values),
            ("size", [Value::List(items)]) => length(items.len()),
            ("size", [Value::Map(members)]) => length(members.map.len()),
            ("size", [Value::String(text)]) => length(text.chars().count()),
            ("matches", [Value::String(text), Value::String(wanted)]) => {
                self.charge((text.len() / 10 * wanted.len().div_ceil(4)) as u64)?;
                Ok(Value::Bool(pattern::compile(wanted).map_err(Failure::Other)?.is_match(text)))
            }
            ("hasValue", [value]) => Ok(Value::Bool(within_optional(value).ok_or(Failure::NoSuchOverload)?.is_some())),
            ("value", [value]) => {
                let inner = within_optional(value).ok_or(Failure::NoSuchOverload)?;
                inner.cloned().ok_or_else(|| Failure::Other("optional.none() dereference".to_owned()))
            }
            ("optional.of", [value]) => Ok(optional(Some(value.clone()))),
            ("type", [value]) => Ok(type_of(value)),
            ("dyn", [value]) | ("bool", [value @ Value::Bool(_)]) => Ok(value.clone()),
            ("timestamp", [value @ Value::Timestamp(_)]) | ("duration", [value @ Value::Duration(_)]) => {
                Ok(value.clone())
            }
            ("string", [Value::Bool(truth)]) => Ok(truth.to_string().into()),
            ("int", [Value::Timestamp(time)]) => Ok(Value::Int(time.timestamp())),
            ("bool", [Value::String(text)]) => match text.as_str() {
                "1" | "t" | "true" | "TRUE" | "True" => Ok(Value::Bool(true)),
                "0" | "f" | "false" | "FALSE" | "False" => Ok(Value::Bool(false)),
                _ => Err(Failure::Other("type conversion error from 'string' to 'bool'".to_owned())),
            },
            _ if authorizer::has_function(name) => self.authorize(name, &values),
            _ => {
                let weights = values.iter().map(|value| self.weigh(value)).collect::<Outcome<Vec<_>>>()?;
                self.charge(growth(name, &values, &weights) / 10)?;
                from_library(name, is_method, values)
            }
        }
    }

    fn calculate(&mut self, operator: &str, values: Vec<Value>) -> Outcome {
        let [left, right] = values.try_into().map_err(|_| Failure::NoSuchOverload)?;
        // Adding copies the right side, and the left too unless nothing else holds it.
        self.charge(match (&left, &right) {
            (Value::String(left), Value::String(right)) => (left.len() + right.len()) / 10,
            (Value::Bytes(left), Value::Bytes(right)) => (left.len() + right.len()) / 10,
            (Value::List(left), Value::List(right)) if Arc::strong_count(left) == 1 => right.len() / 10,
            (Value::List(left), Value::List(right)) => (left.len() + right.len()) / 10,
            _ => 0,
        } as u64)?;
        Ok(match (operator, left, right) {
            (op::ADD, Value::Bytes(left), Value::Bytes(right)) => Value::from([&left[..], &right[..]].concat()),
            (op::ADD, left, right) => (left + right)?,
            (op::SUBSTRACT, left, right) => (left - right)?,
            (op::MULTIPLY, left, right) => (left * right)?,
            (op::DIVIDE, left, right) => (left / right)?,
            (_, left, right) => (left % right)?,
        })
    }
}

fn compare(left: &Value, right: &Value) -> Outcome<Ordering> {
    match (left, right) {
        (Value::Bytes(left), Value::Bytes(right)) => Ok(left.cmp(right)),
        _ => left.partial_cmp(right).ok_or(Failure::NoSuchOverload),
    }
}

/// How far a call's work or result can outgrow its arguments.
fn growth(name: &str, values: &[Value], weights: &[u64]) -> u64 {
    let squared = |one: usize, other: usize| (one as u64).saturating_mul(other as u64);
    match (name, values, weights) {
        ("replace", _, [text, old, new, ..]) => (text / (old - 1).max(1)).saturating_mul(new - 1),
        ("join", [Value::List(items), _], [_, separator]) => separator.saturating_mul(items.len() as u64),
        (_, [Value::List(one), Value::List(other)], _) if name.starts_with("sets.") => squared(one.len(), other.len()),
        _ => 0,
    }
}

fn from_library(name: &str, is_method: bool, values: Vec<Value>) -> Outcome {
    let call = || {
        let (mut scope, mut arguments) = (LIBRARY.new_inner_scope(), Vec::new());
        for (index, value) in values.into_iter().enumerate() {
            scope.add_variable_from_value(format!("@{index}"), value);
            arguments.push(IdedExpr { id: 0, expr: Expr::Ident(format!("@{index}")) });
        }
        let target = is_method.then(|| Box::new(arguments.remove(0)));
        let expr = Expr::Call(CallExpr { func_name: name.to_owned(), target, args: arguments });
        scope.resolve(&IdedExpr { id: 0, expr })
    };
    // The libraries index their arguments unchecked.
    Ok(catch_unwind(AssertUnwindSafe(call)).map_err(|_| Failure::NoSuchOverload)??)
}

/// The interpreter shows its functions only by complaining of one that it lacks.
pub(super) fn is_declared(name: &str) -> bool {
    let args = vec![IdedExpr { id: 0, expr: Expr::Ident("@unknown".to_owned()) }; 4];
    let expr = Expr::Call(CallExpr { func_name: name.to_owned(), target: None, args });
    let outcome = LIBRARY.resolve(&IdedExpr { id: 0, expr });
    !matches!(outcome, Err(ExecutionError::UndeclaredReference(lacking)) if *lacking == name)
}
