//! CEL with Kubernetes' libraries. Whatever its text, an expression compiles and runs in bounded time and stack.
//!
//! The `cel` crate parses and kube-cel supplies the libraries. The walk over the syntax tree is here, because theirs
//! has no cost limit, no type check, no `type()`, no two-variable macros and no `?.` on a missing field.

mod access;
mod authorizer;
mod check;
mod evaluate;
mod functions;
mod macros;
mod signatures;
mod types;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use access::optional;
pub(crate) use authorizer::Question;
pub(crate) use evaluate::{Evaluation, Failure};
pub(crate) use functions::convert;
pub(crate) use kube_cel::cel::Value;
use kube_cel::cel::common::ast::{EntryExpr, Expr, IdedExpr, MapEntryExpr, MapExpr};
use kube_cel::cel::objects::{Key, Map};
use kube_cel::cel::parser::Parser;
pub(crate) use types::Type;

use super::memo::Memo;

const LONGEST_SOURCE: usize = 20_000;
const DEEPEST: usize = 96;
/// The parser recurses once for each operator of a chain. Only what it touches of this is ever mapped.
const PARSER_STACK: usize = 1 << 30;

pub(crate) fn from_json(json: &serde_json::Value) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::Int),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => Value::List(Arc::new(items.iter().map(from_json).collect())),
        Json::Object(members) => {
            members.iter().map(|(name, member)| (name.clone(), from_json(member))).collect::<HashMap<_, _>>().into()
        }
    }
}

pub(crate) struct Expression(Arc<IdedExpr>);

impl Expression {
    /// Finds only mistakes of syntax.
    pub(crate) fn parse(source: &str) -> Result<Self, String> {
        static KNOWN: Memo<IdedExpr> = Memo::new();
        if source.len() > LONGEST_SOURCE {
            return Err(format!("an expression may have at most {LONGEST_SOURCE} bytes"));
        }
        let on_big_stack = |source: &str| {
            std::thread::scope(|threads| {
                let thread =
                    std::thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(threads, || parse(source));
                thread.map_err(|cause| cause.to_string())?.join().unwrap_or_else(|_| Err("Syntax error".to_owned()))
            })
        };
        KNOWN.get(source, on_big_stack).map(Self)
    }

    pub(crate) fn mentions(&self, variable: &str) -> bool {
        self.0.references().has_variable(variable)
    }
}

fn parse(source: &str) -> Result<IdedExpr, String> {
    let tree = Parser::new().enable_optional_syntax(true).parse(source).map_err(|errors| errors.to_string())?;
    if depth(&tree) > DEEPEST { Err(format!("an expression may nest at most {DEEPEST} levels")) } else { Ok(tree) }
}

fn depth(node: &IdedExpr) -> usize {
    let below: Vec<&IdedExpr> = match &node.expr {
        Expr::Call(call) => call.target.as_deref().into_iter().chain(&call.args).collect(),
        Expr::Comprehension(fold) => vec![&fold.iter_range, &fold.loop_step],
        Expr::List(list) => list.elements.iter().collect(),
        Expr::Map(map) => entries(map).flat_map(|entry| [&entry.key, &entry.value]).collect(),
        Expr::Select(select) => vec![&select.operand],
        _ => Vec::new(),
    };
    1 + below.into_iter().map(depth).max().unwrap_or(0)
}

fn entries(map: &MapExpr) -> impl Iterator<Item = &MapEntryExpr> {
    map.entries.iter().filter_map(|entry| match &entry.expr {
        EntryExpr::MapEntry(entry) => Some(entry),
        EntryExpr::StructField(_) => None,
    })
}

/// The property that an identifier stands for: `a__dash__b` is `a-b`, and `__if__` is `if`.
fn unescape(field: &str) -> String {
    let word = field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    let escapes = [("__dot__", "."), ("__dash__", "-"), ("__slash__", "/"), ("__underscores__", "__")];
    match word.filter(|word| word.chars().all(|c| c.is_ascii_lowercase())) {
        Some(word) if escapes.iter().all(|(escape, _)| *escape != field) => word.to_owned(),
        _ => escapes.iter().fold(field.to_owned(), |text, (escape, meaning)| text.replace(escape, meaning)),
    }
}

pub(crate) fn map_of<'a>(members: impl Iterator<Item = (&'a str, Value)>) -> Value {
    Value::Map(Map { map: Arc::new(members.map(|(name, value)| (Key::from(name), value)).collect()) })
}
