//! The functions and operators that a rule may use: what each gives, and about what it costs.

use std::borrow::Cow;

use kube_cel::cel::common::ast::{CallExpr, Expr, IdedExpr, operators as op};

use super::Type;

const NAMESPACES: [&str; 5] = ["format", "ip", "optional", "sets", "strings"];
/// kube-cel has these, and Kubernetes 1.34 does not let a new expression use them.
const FOREIGN: &str = "distinct flatten isCIDRv4 isCIDRv6 isIPv4 isIPv6 reverse slice sort";

/// The functions whose arguments are checked only when they run, by the type of their result.
const LOOSE: [(Type, &str); 8] = [
    (
        Type::Bool,
        "bool containsCIDR containsIP hasValue ip.isCanonical isCIDR isGlobalUnicast isGreaterThan isIP isInteger \
         isLessThan isLinkLocalMulticast isLinkLocalUnicast isLoopback isQuantity isSemver isSorted isURL \
         isUnspecified sets.contains sets.equivalent sets.intersects",
    ),
    (
        Type::Int,
        "asInteger compareTo family getDate getDayOfMonth getDayOfWeek getDayOfYear getFullYear getHours \
         getMilliseconds getMinutes getMonth getSeconds indexOf int lastIndexOf major minor patch prefixLength sign",
    ),
    (Type::Uint, "uint"),
    (Type::Double, "asApproximateFloat double"),
    (Type::Timestamp, "timestamp"),
    (Type::Duration, "duration"),
    (
        Type::String(0),
        "charAt find format getEscapedPath getHost getHostname getPort getScheme join string strings.quote",
    ),
    (Type::Dyn, "dyn type"),
];

pub(super) enum Mismatch {
    /// It may still be one of the library's, of whose result nothing is known.
    Unlisted,
    NoOverload,
}

pub(super) fn is_foreign(function: &str) -> bool {
    FOREIGN.split(' ').any(|foreign| foreign == function)
}

/// A call's full name and its receiver: `sets.contains(a, b)` has none, though it is written like a method.
pub(super) fn qualify<'a>(call: &'a CallExpr, is_bound: &dyn Fn(&str) -> bool) -> (Cow<'a, str>, Option<&'a IdedExpr>) {
    match call.target.as_deref() {
        Some(IdedExpr { expr: Expr::Ident(prefix), .. }) if NAMESPACES.contains(&&**prefix) && !is_bound(prefix) => {
            (format!("{prefix}.{}", call.func_name).into(), None)
        }
        target => (call.func_name.as_str().into(), target),
    }
}

/// `arguments` begin with the receiver, if there is one.
pub(super) fn result(name: &str, arguments: &[Type]) -> Result<Type, Mismatch> {
    use Type::{Bool, Bytes, Duration, Dyn, Int, List, Map, Optional, String, Timestamp};
    let given = |fits: bool, result: Type| if fits { Ok(result) } else { Err(Mismatch::NoOverload) };
    let all = |wanted: Type| arguments.iter().all(|argument| argument.fits(&wanted));
    let of_text = |result: Type| given(arguments.first().is_some_and(|first| first.fits(&String(0))), result);
    let size = arguments.first().map_or(0, Type::size);
    match (name, arguments) {
        (op::LOGICAL_AND | op::LOGICAL_OR | op::LOGICAL_NOT | op::NOT_STRICTLY_FALSE, _) => given(all(Bool), Bool),
        (op::CONDITIONAL, [test, yes, no]) => {
            let wider = if matches!(no, Dyn) || no.size() > yes.size() { no } else { yes };
            given(test.fits(&Bool) && yes.fits(no), if matches!(yes, Dyn) { Dyn } else { wider.clone() })
        }
        (op::EQUALS | op::NOT_EQUALS, [left, right]) => given(left.fits(right), Bool),
        (op::LESS | op::LESS_EQUALS | op::GREATER | op::GREATER_EQUALS, [left, right]) => {
            given(left.fits(right) || (left.is_number() && right.is_number()), Bool)
        }
        (op::NEGATE, [number]) => given(number.is_number() || matches!(number, Dyn), number.clone()),
        (op::ADD | op::SUBSTRACT | op::MULTIPLY | op::DIVIDE | op::MODULO, [left, right]) => {
            match (name, left, right) {
                (_, Dyn, _) | (_, _, Dyn) => Ok(Dyn),
                (op::ADD, String(one), String(other)) => Ok(String(one.saturating_add(*other))),
                (op::ADD, Bytes(one), Bytes(other)) => Ok(Bytes(one.saturating_add(*other))),
                (op::ADD, List(_, one), List(item, other)) => {
                    given(left.fits(right), List(item.clone(), one.saturating_add(*other)))
                }
                (op::ADD | op::SUBSTRACT, Timestamp, Duration) | (op::ADD, Duration, Timestamp) => Ok(Timestamp),
                (op::ADD | op::SUBSTRACT, Duration, Duration) | (op::SUBSTRACT, Timestamp, Timestamp) => Ok(Duration),
                _ => given(left.is_number() && left.fits(right), left.clone()),
            }
        }
        (op::IN, [item, List(of, _)]) => given(item.fits(of), Bool),
        (op::IN, [key, Map(..)]) => given(key.fits(&String(0)), Bool),
        (op::IN, [_, other]) => given(matches!(other, Dyn), Bool),
        (op::INDEX | op::OPT_INDEX, [Optional(inner), index]) => {
            result(op::OPT_INDEX, &[(**inner).clone(), index.clone()])
        }
        (op::INDEX | op::OPT_INDEX, [holder, index]) => {
            let (key, value) = holder.parts().ok_or(Mismatch::NoOverload)?;
            given(key.fits(index), if name == op::INDEX { value } else { value.optional() })
        }
        ("size", _) => given(matches!(arguments, [Dyn | String(_) | Bytes(_) | List(..) | Map(..)]), Int),
        ("contains" | "startsWith" | "endsWith" | "matches", _) => given(all(String(0)) && arguments.len() == 2, Bool),
        ("lowerAscii" | "upperAscii" | "trim" | "substring" | "replace", _) => of_text(String(size)),
        ("split", _) => of_text(Type::list(String(0), 0)),
        ("optional.of", [value]) => Ok(value.clone().optional()),
        ("value", [Optional(inner)]) => Ok((**inner).clone()),
        ("orValue", [Optional(inner), other]) => given(inner.fits(other), (**inner).clone()),
        ("or", [first @ Optional(_), other]) => given(first.fits(other), first.clone()),
        ("value" | "orValue" | "or", _) => given(matches!(arguments.first(), Some(Dyn)), Dyn),
        ("allowed" | "errored", [Dyn]) => Ok(Bool),
        (_, [Dyn, ..]) if super::authorizer::has_function(name) => Ok(Dyn),
        _ => {
            let known = LOOSE.into_iter().find(|(_, names)| names.split(' ').any(|known| known == name));
            known.map(|(result, _)| result).ok_or(Mismatch::Unlisted)
        }
    }
}

/// The most that a call can cost, beside its arguments.
pub(super) fn cost(name: &str, arguments: &[Type]) -> u64 {
    let scan = |of: &Type| of.size().div_ceil(10);
    match (name, arguments) {
        (op::LOGICAL_AND | op::LOGICAL_OR | op::CONDITIONAL, _) => 0,
        (op::EQUALS | op::NOT_EQUALS, [left, right]) => scan(left).min(scan(right)),
        (op::ADD, [left @ (Type::String(_) | Type::Bytes(_)), right]) => {
            left.size().saturating_add(right.size()).div_ceil(10)
        }
        (op::IN, [_, Type::List(_, size)]) => *size,
        ("startsWith" | "endsWith", [_, part]) => scan(part),
        ("contains", [text, part]) => scan(text).saturating_mul(scan(part)),
        ("matches" | "find" | "findAll", [text, pattern, ..]) => scan(text).saturating_mul(pattern.size().div_ceil(4)),
        ("lowerAscii" | "upperAscii" | "trim" | "substring" | "url" | "isIP" | "isCIDR" | "isQuantity", [text, ..]) => {
            scan(text)
        }
        ("split" | "replace", [text, ..]) => scan(text).saturating_mul(2),
        ("isSorted" | "sum" | "max" | "min" | "indexOf" | "lastIndexOf", [Type::List(item, size), ..]) => {
            size.saturating_mul(scan(item).saturating_add(1))
        }
        ("sets.contains" | "sets.intersects" | "sets.equivalent", [one, other]) => {
            one.size().saturating_mul(other.size())
        }
        _ => 1,
    }
}
