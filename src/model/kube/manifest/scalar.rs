//! What an unquoted YAML scalar means to Kubernetes, which reads YAML 1.1.

use serde_json::Value;

/// Above this a float no longer holds every whole number.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

pub(super) fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

pub(crate) fn boolean(text: &str) -> Option<bool> {
    match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Some(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// The value of a plain scalar, or `None` for infinity and not-a-number, which JSON lacks.
pub(crate) fn resolve(text: &str) -> Option<Value> {
    if is_null(text) {
        return Some(Value::Null);
    }
    if matches!(text.trim_start_matches(['+', '-']), ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN") {
        return None;
    }
    Some(boolean(text).map(Value::Bool).or_else(|| number(text)).unwrap_or_else(|| text.into()))
}

fn number(text: &str) -> Option<Value> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | '.')) {
        return None;
    }
    let text = text.replace('_', "");
    integer(&text).or_else(|| {
        let spelled_in_digits = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
        text.parse().ok().filter(|float: &f64| spelled_in_digits && float.is_finite()).map(float)
    })
}

fn integer(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ => (10, unsigned),
    };
    let size = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    if text.starts_with('-') { 0i64.checked_sub_unsigned(size).map(Value::from) } else { Some(size.into()) }
}

/// A whole float becomes an integer, as it does on its way through kubectl.
fn float(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT { (number as i64).into() } else { number.into() }
}

/// Does the same to every number of a JSON document.
pub(super) fn round_off(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => *value = float(number.as_f64().unwrap_or_default()),
        Value::Array(elements) => elements.iter_mut().for_each(round_off),
        Value::Object(fields) => fields.values_mut().for_each(round_off),
        _ => {}
    }
}
