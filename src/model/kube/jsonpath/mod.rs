//! kubectl's JSONPath, which no standard describes. A missing field gives nothing; a wrong index is an error.

pub(crate) mod parse;

use std::cmp::Ordering;

use parse::Step;
use serde_json::Value;

use super::loose::Loose;

pub(crate) fn find<'a>(steps: &'a [Step], start: &'a Value) -> Result<Vec<&'a Value>, String> {
    follow(steps, vec![start])
}

fn follow<'a>(steps: &'a [Step], mut values: Vec<&'a Value>) -> Result<Vec<&'a Value>, String> {
    for step in steps {
        let mut next = Vec::new();
        if let Step::Union(choices) = step {
            for choice in choices {
                next.extend(follow(choice, values.clone())?);
            }
        } else {
            values.into_iter().try_for_each(|value| take(step, value, &mut next))?;
        }
        values = next;
    }
    Ok(values)
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.list().iter().chain(value.entries().map(|(_, child)| child))
}

fn take<'a>(step: &'a Step, value: &'a Value, into: &mut Vec<&'a Value>) -> Result<(), String> {
    let elements = || match value {
        Value::Null | Value::Array(_) => Ok(value.list()),
        _ => Err("an index or a filter needs a list".to_owned()),
    };
    let place = |index: i64, past_end: bool| {
        let length = value.list().len();
        let from_start = if index < 0 { index.saturating_add(length as i64) } else { index };
        let within = usize::try_from(from_start).ok().filter(|at| *at < length + usize::from(past_end));
        within.ok_or_else(|| format!("array index out of bounds: index {from_start}, length {length}"))
    };
    match step {
        Step::Literal(literal) => into.push(literal),
        Step::Field(name) => into.extend(value.get(name)),
        Step::Wildcard => into.extend(children(value)),
        Step::Descend => {
            into.extend(children(value).next().map(|_| value));
            children(value).try_for_each(|child| take(step, child, into))?;
        }
        _ if value.is_null() => {}
        Step::Index(index) => into.push(&elements()?[place(*index, false)?]),
        Step::Slice { start, end, step } => {
            let elements = elements()?;
            let end = end.map_or(Ok(elements.len()), |end| place(end, true))?;
            let chosen = elements.get(place(start.unwrap_or(0), true)?..end).ok_or("a slice ends before it starts")?;
            into.extend(chosen.iter().step_by(*step));
        }
        Step::Filter { left, test } => {
            for element in elements()? {
                if passes(element, left, test.as_ref())? {
                    into.push(element);
                }
            }
        }
        Step::Union(_) => {}
    }
    Ok(())
}

fn passes(element: &Value, left: &[Step], test: Option<&(&str, Vec<Step>)>) -> Result<bool, String> {
    let Some((operator, right)) = test else { return Ok(find(left, element).is_ok_and(|found| !found.is_empty())) };
    let order = match (&find(left, element)?[..], &find(right, element)?[..]) {
        ([], _) | (_, []) => return Ok(false),
        ([Value::String(a)], [Value::String(b)]) => a.cmp(b),
        ([Value::Bool(a)], [Value::Bool(b)]) => a.cmp(b),
        ([Value::Number(a)], [Value::Number(b)]) => a.as_f64().partial_cmp(&b.as_f64()).unwrap_or(Ordering::Equal),
        ([_], [_]) => return Err("incompatible types for comparison".to_owned()),
        _ => return Err("can only compare one element at a time".to_owned()),
    };
    Ok(match *operator {
        "==" => order.is_eq(),
        "!=" => order.is_ne(),
        "<" => order.is_lt(),
        "<=" => order.is_le(),
        ">" => order.is_gt(),
        _ => order.is_ge(),
    })
}
