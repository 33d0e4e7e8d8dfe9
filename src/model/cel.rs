//! CEL with Kubernetes' libraries. Whatever its text, an expression compiles and runs in bounded time and stack.

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use kube_cel::KubeCelExt;
use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{CallExpr, EntryExpr, Expr};
use kube_cel::cel::parser::Parser;
pub(crate) use kube_cel::cel::{Context, ExecutionError, FunctionContext, Value};

const LONGEST_SOURCE: usize = 20_000;
const DEEPEST: usize = 48;
/// The parser recurses once for each operator of a chain. Only what it touches of this is ever mapped.
const PARSER_STACK: usize = 1 << 30;
/// Turns of all the loops of one evaluation together.
const MOST_TURNS: u32 = 250_000;
const TURN: &str = "@turn";
const TYPES: [&str; 10] = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"];

thread_local! {
    static TURNS: Cell<u32> = const { Cell::new(0) };
}

static LIBRARY: LazyLock<Context<'static>> = LazyLock::new(library);

/// The functions that every expression may call, for a caller that adds more.
pub(crate) fn library() -> Context<'static> {
    let mut context = Context::default().with_all();
    context.add_function(TURN, |goes_on: bool| {
        TURNS.set(TURNS.get().saturating_add(1));
        goes_on && TURNS.get() <= MOST_TURNS
    });
    context.add_function("dyn", |value: Value| Ok::<_, ExecutionError>(value));
    context.add_function("type", |value: Value| match value.type_of().to_string().as_str() {
        "float" => "double".to_owned(),
        "null" => "null_type".to_owned(),
        name => name.to_owned(),
    });
    TYPES.into_iter().for_each(|name| context.add_variable_from_value(name, name));
    context
}

/// An empty scope for variables, over the common functions.
pub(crate) fn scope() -> Context<'static> {
    LIBRARY.new_inner_scope()
}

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

pub(crate) struct Expression(IdedExpr);

impl Expression {
    /// It may use `variables`, and what `scope` holds.
    pub(crate) fn compile(source: &str, variables: &[&str], scope: &Context<'_>) -> Result<Self, String> {
        if source.len() > LONGEST_SOURCE {
            return Err(format!("an expression may have at most {LONGEST_SOURCE} bytes"));
        }
        let work = || {
            let parser = Parser::new().enable_optional_syntax(true);
            let mut tree = parser.parse(source).map_err(|errors| errors.to_string())?;
            Review { scope, variables: variables.iter().map(ToString::to_string).collect() }.visit(&mut tree, 0)?;
            Ok(Self(tree))
        };
        std::thread::scope(|threads| {
            let thread = std::thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(threads, work);
            thread.map_err(|cause| cause.to_string())?.join().unwrap_or_else(|_| Err("Syntax error".to_owned()))
        })
    }

    pub(crate) fn evaluate(&self, scope: &Context<'_>) -> Result<Value, String> {
        TURNS.set(0);
        match catch_unwind(AssertUnwindSafe(|| scope.resolve(&self.0))) {
            _ if TURNS.get() > MOST_TURNS => Err("operation cancelled: actual cost limit exceeded".to_owned()),
            Ok(Err(ExecutionError::NoSuchKey(key))) => Err(format!("no such key: {key}")),
            Ok(outcome) => outcome.map_err(|cause| cause.to_string()),
            Err(_) => Err("the expression cannot be evaluated".to_owned()),
        }
    }

    pub(crate) fn holds(&self, scope: &Context<'_>) -> Result<bool, String> {
        match self.evaluate(scope)? {
            Value::Bool(truth) => Ok(truth),
            other => Err(format!("must evaluate to bool, not {}", other.type_of())),
        }
    }

    /// For a message: its value, if that is one line of text.
    pub(crate) fn line(&self, scope: &Context<'_>) -> Option<String> {
        let Ok(Value::String(text)) = self.evaluate(scope) else { return None };
        Some(text.trim().to_owned()).filter(|text| !text.is_empty() && !text.contains('\n'))
    }
}

/// Refuses names that nothing declares, and makes each loop count its turns.
struct Review<'a> {
    scope: &'a Context<'a>,
    variables: Vec<String>,
}

fn call(name: &str, args: Vec<IdedExpr>) -> IdedExpr {
    IdedExpr { id: 0, expr: Expr::Call(CallExpr { func_name: name.to_owned(), target: None, args }) }
}

impl Review<'_> {
    /// The interpreter shows its functions only by complaining of one that it lacks.
    fn has_function(&self, name: &str) -> bool {
        let unknown = IdedExpr { id: 0, expr: Expr::Ident("@unknown".to_owned()) };
        let outcome = self.scope.resolve(&call(name, vec![unknown; 4]));
        !matches!(outcome, Err(ExecutionError::UndeclaredReference(lacking)) if *lacking == name)
    }

    fn visit(&mut self, node: &mut IdedExpr, depth: usize) -> Result<(), String> {
        if depth > DEEPEST {
            return Err(format!("an expression may nest at most {DEEPEST} levels"));
        }
        let undeclared = |name: &str| Err(format!("undeclared reference to '{name}'"));
        let (mut below, outer): (Vec<&mut IdedExpr>, _) = (Vec::new(), self.variables.len());
        match &mut node.expr {
            Expr::Literal(_) => {}
            Expr::Ident(name) if self.variables.contains(name) || self.scope.get_variable(&*name).is_some() => {}
            Expr::Ident(name) => return undeclared(name),
            Expr::Struct(_) | Expr::Unspecified => return Err("objects cannot be made in an expression".to_owned()),
            Expr::Select(select) => below.push(&mut select.operand),
            Expr::List(list) => below.extend(&mut list.elements),
            Expr::Map(map) => {
                for entry in &mut map.entries {
                    let EntryExpr::MapEntry(entry) = &mut entry.expr else { return Err("a key is missing".to_owned()) };
                    below.extend([&mut entry.key, &mut entry.value]);
                }
            }
            Expr::Call(CallExpr { func_name, target, args }) => {
                let in_module = |target: &IdedExpr| match &target.expr {
                    Expr::Ident(module) => self.has_function(&format!("{module}.{func_name}")),
                    _ => false,
                };
                if !target.as_deref().is_some_and(in_module) {
                    let is_operator = !func_name.starts_with(char::is_alphabetic);
                    if !is_operator && !self.has_function(func_name) {
                        return undeclared(func_name);
                    }
                    below.extend(target.as_deref_mut());
                }
                below.extend(args);
            }
            Expr::Comprehension(each) => {
                self.visit(&mut each.iter_range, depth + 1)?;
                self.variables.extend([each.iter_var.clone(), each.accu_var.clone()]);
                self.visit(&mut each.loop_step, depth + 1)?;
                each.loop_cond = call(TURN, vec![std::mem::take(&mut each.loop_cond)]);
            }
        }
        below.into_iter().try_for_each(|inner| self.visit(inner, depth + 1))?;
        self.variables.truncate(outer);
        Ok(())
    }
}
