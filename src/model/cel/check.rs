//! Finds the mistakes in a program before it runs, and the most that it can cost.
//!
//! Where a type or a size is not known, both err on the side of the program.

use kube_cel::cel::common::ast::{CallExpr, ComprehensionExpr, Expr, IdedExpr, LiteralValue, operators as op};

use super::macros::{Macro, Purpose};
use super::signatures::{self, Mismatch};
use super::{Expression, Type, entries, functions, unescape};

type Checked<T = Type> = Result<T, String>;

impl Expression {
    /// The type of the result, and the greatest cost.
    pub(crate) fn check(&self, variables: &[(&str, Type)]) -> Checked<(Type, u64)> {
        let mut checker = Checker { variables: variables.to_vec(), cost: 0 };
        let result = checker.of(&self.0).map_err(|fault| format!("ERROR: <input>: {fault}"))?;
        Ok((result, checker.cost))
    }
}

struct Checker<'a> {
    variables: Vec<(&'a str, Type)>,
    cost: u64,
}

impl<'a> Checker<'a> {
    fn charge(&mut self, cost: u64) {
        self.cost = self.cost.saturating_add(cost);
    }

    fn of(&mut self, node: &'a IdedExpr) -> Checked {
        Ok(match &node.expr {
            Expr::Literal(LiteralValue::Boolean(_)) => Type::Bool,
            Expr::Literal(LiteralValue::Int(_)) => Type::Int,
            Expr::Literal(LiteralValue::UInt(_)) => Type::Uint,
            Expr::Literal(LiteralValue::Double(_)) => Type::Double,
            Expr::Literal(LiteralValue::String(text)) => Type::String(text.inner().chars().count() as u64),
            Expr::Literal(LiteralValue::Bytes(_)) => Type::Bytes(0),
            Expr::Literal(LiteralValue::Null) => Type::Dyn,
            Expr::Ident(name) => {
                self.charge(1);
                let bound = self.variables.iter().rfind(|(bound, _)| bound == name).map(|(_, of)| of.clone());
                let is_given = || functions::type_named(name).is_some();
                bound.or_else(|| is_given().then_some(Type::Dyn)).ok_or_else(|| undeclared(name))?
            }
            Expr::Select(select) => {
                let found = field(&self.of(&select.operand)?, &select.field)?;
                self.charge(u64::from(!select.test));
                if select.test { Type::Bool } else { found }
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Comprehension(fold) => self.fold(fold)?,
            Expr::List(list) => {
                let items = list.elements.iter().map(|item| self.of(item)).collect::<Checked<Vec<_>>>()?;
                self.charge(10);
                let alike = |first: &&Type| {
                    list.optional_indices.is_empty()
                        && items.iter().all(|item| item.fits(first) && !matches!(item, Type::Dyn))
                };
                Type::list(items.first().filter(alike).cloned().unwrap_or(Type::Dyn), items.len() as u64)
            }
            Expr::Map(map) => {
                entries(map).try_for_each(|entry| self.of(&entry.key).and(self.of(&entry.value)).map(drop))?;
                self.charge(30);
                Type::Dyn
            }
            Expr::Struct(object) => return Err(undeclared(&object.type_name)),
            Expr::Unspecified => return Err("Syntax error".to_owned()),
        })
    }

    fn call(&mut self, call: &'a CallExpr) -> Checked {
        if let Some(found) = Macro::of(call) {
            return self.expand(&found);
        }
        if let (op::OPT_SELECT, [holder, IdedExpr { expr: Expr::Literal(LiteralValue::String(name)), .. }]) =
            (call.func_name.as_str(), &call.args[..])
        {
            return Ok(match field(&self.of(holder)?, name.inner())? {
                found @ Type::Optional(_) => found,
                found => found.optional(),
            });
        }
        let (name, target) = signatures::qualify(call, &|name| self.variables.iter().any(|(bound, _)| *bound == name));
        if signatures::is_foreign(&name) {
            return Err(undeclared(&name));
        }
        let (mut arguments, mut costs) = (Vec::new(), Vec::new());
        for argument in target.into_iter().chain(&call.args) {
            let (of, cost) = self.apart(&[], |checker| checker.of(argument))?;
            arguments.push(of);
            costs.push(cost);
        }
        // Only one branch runs.
        if let (op::CONDITIONAL, [_, yes, no]) = (&*name, &mut costs[..]) {
            (*yes, *no) = (*yes.max(no), 0);
        }
        costs.into_iter().chain([signatures::cost(&name, &arguments)]).for_each(|cost| self.charge(cost));
        signatures::result(&name, &arguments).or_else(|mismatch| match mismatch {
            Mismatch::Unlisted if functions::is_declared(&name) => Ok(Type::Dyn),
            Mismatch::Unlisted => Err(undeclared(&name)),
            Mismatch::NoOverload => {
                let types = arguments.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
                Err(format!("found no matching overload for '{name}' applied to '({types})'"))
            }
        })
    }

    /// Checks with more variables, and returns the cost in place of charging it.
    fn apart(&mut self, bindings: &[(&'a str, Type)], work: impl FnOnce(&mut Self) -> Checked) -> Checked<(Type, u64)> {
        let (outer, before) = (self.variables.len(), std::mem::take(&mut self.cost));
        self.variables.extend_from_slice(bindings);
        let result = work(self)?;
        self.variables.truncate(outer);
        Ok((result, std::mem::replace(&mut self.cost, before)))
    }

    fn fold(&mut self, fold: &'a ComprehensionExpr) -> Checked {
        let (range, start) = (self.of(&fold.iter_range)?, self.of(&fold.accu_init)?);
        let (key, value) = parts(&range)?;
        let item = if matches!(range, Type::Map(..)) { key } else { value };
        let bindings = [(fold.iter_var.as_str(), item), (fold.accu_var.as_str(), start)];
        let (step, cost) =
            self.apart(&bindings, |checker| checker.of(&fold.loop_cond).and(checker.of(&fold.loop_step)))?;
        self.charge(cost.saturating_mul(range.size()));
        Ok(match step {
            Type::List(item, _) => Type::List(item, range.size()),
            _ => Type::Bool,
        })
    }

    fn expand(&mut self, found: &Macro<'a>) -> Checked {
        let range = self.of(found.range)?;
        let (key, item) = match (found.purpose, &range) {
            (Purpose::OptMap | Purpose::OptFlatMap, Type::Optional(inner)) => (Type::Dyn, (**inner).clone()),
            _ => parts(&range)?,
        };
        let (body, cost) = self.apart(&[(found.key, key), (found.item, item)], |checker| {
            found.filter.map(|filter| checker.of(filter)).transpose()?;
            checker.of(found.body)
        })?;
        self.charge(cost.saturating_add(3).saturating_mul(range.size().max(1)));
        match found.purpose {
            Purpose::All | Purpose::Exists | Purpose::ExistsOne if body.fits(&Type::Bool) => Ok(Type::Bool),
            Purpose::All | Purpose::Exists | Purpose::ExistsOne => {
                Err(format!("expected type 'bool' but found '{body}'"))
            }
            Purpose::TransformList => Ok(Type::list(body, range.size())),
            Purpose::TransformMap | Purpose::TransformMapEntry => Ok(Type::Dyn),
            Purpose::OptMap => Ok(body.optional()),
            Purpose::OptFlatMap => Ok(body),
        }
    }
}

fn undeclared(name: &str) -> String {
    format!("undeclared reference to '{name}'")
}

fn parts(range: &Type) -> Checked<(Type, Type)> {
    range.parts().ok_or_else(|| format!("expression of type '{range}' cannot be range of a comprehension"))
}

fn field(holder: &Type, name: &str) -> Checked {
    match holder {
        Type::Dyn => Ok(Type::Dyn),
        Type::Map(value, _) => Ok((**value).clone()),
        Type::Optional(inner) => Ok(field(inner, name)?.optional()),
        Type::Object(fields) => {
            let found = fields.get(name).or_else(|| fields.get(&unescape(name)));
            found.cloned().ok_or_else(|| format!("undefined field '{name}'"))
        }
        other => Err(format!("type '{other}' does not support field selection")),
    }
}
