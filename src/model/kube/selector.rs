//! Label and field selectors.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::names;

pub(crate) type Labels = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Equals(String),
    Differs(String),
    In(Vec<String>),
    NotIn(Vec<String>),
    Exists,
    Absent,
    Above(i64),
    Below(i64),
}

/// One condition on one label.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Requirement {
    key: String,
    test: Test,
}

impl Requirement {
    /// From a `matchExpressions` entry, of a label selector or of a node selector.
    pub(crate) fn from_expression(key: &str, operator: &str, values: &[String]) -> Result<Self, String> {
        let number = |value: &str| value.parse().map_err(|_| format!("{operator} needs an integer, not {value:?}"));
        let test = match (operator, values) {
            ("In", [_, ..]) => Test::In(values.to_vec()),
            ("NotIn", [_, ..]) => Test::NotIn(values.to_vec()),
            ("Exists", []) => Test::Exists,
            ("DoesNotExist", []) => Test::Absent,
            ("Gt", [value]) => Test::Above(number(value)?),
            ("Lt", [value]) => Test::Below(number(value)?),
            _ => return Err(format!("{operator:?} with {} values is not a valid selector operator", values.len())),
        };
        Ok(Self { key: key.to_owned(), test })
    }

    pub(crate) fn matches(&self, labels: Option<&Labels>) -> bool {
        self.admits(labels.and_then(|labels| labels.get(&self.key)))
    }

    /// Whether the key may have this value, or none.
    pub(crate) fn admits(&self, value: Option<&String>) -> bool {
        let number = || value.and_then(|value| value.parse::<i64>().ok());
        match &self.test {
            Test::Equals(wanted) => value == Some(wanted),
            Test::Differs(unwanted) => value != Some(unwanted),
            Test::In(wanted) => value.is_some_and(|value| wanted.contains(value)),
            Test::NotIn(unwanted) => !value.is_some_and(|value| unwanted.contains(value)),
            Test::Exists => value.is_some(),
            Test::Absent => value.is_none(),
            Test::Above(bound) => number().is_some_and(|number| number > *bound),
            Test::Below(bound) => number().is_some_and(|number| number < *bound),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (absent, text) = text.strip_prefix('!').map_or((false, text), |rest| (true, rest.trim_start()));
        let (key, rest) =
            text.split_at(text.find(|c: char| c.is_whitespace() || "=!<>(".contains(c)).unwrap_or(text.len()));
        names::qualified_name(key).map_err(|fault| format!("key {key:?}: {fault}"))?;
        let value = |text: &str| {
            let text = text.trim();
            names::label_value(text).map(|()| text.to_owned()).map_err(|fault| format!("value {text:?}: {fault}"))
        };
        let set = |text: &str| {
            let inner = text.trim().strip_prefix('(').and_then(|text| text.strip_suffix(')'));
            inner.ok_or("a set of values needs parentheses")?.split(',').map(value).collect::<Result<Vec<_>, _>>()
        };
        let number = |text: &str| text.trim().parse().map_err(|_| format!("{:?} is not an integer", text.trim()));

        let rest = rest.trim();
        let operator = ["==", "=", "!=", "notin", "in", ">", "<"].into_iter().find(|known| rest.starts_with(known));
        let operand = &rest[operator.map_or(0, str::len)..];
        let test = match operator {
            None if rest.is_empty() && absent => Test::Absent,
            None if rest.is_empty() => Test::Exists,
            _ if absent => return Err(format!("nothing may follow !{key}")),
            Some("==" | "=") => Test::Equals(value(operand)?),
            Some("!=") => Test::Differs(value(operand)?),
            Some("in") => Test::In(set(operand)?),
            Some("notin") => Test::NotIn(set(operand)?),
            Some(">") => Test::Above(number(operand)?),
            Some("<") => Test::Below(number(operand)?),
            _ => return Err(format!("found {rest:?}, expected =, !=, in, notin, > or <")),
        };
        Ok(Self { key: key.to_owned(), test })
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sorted = |values: &[String]| {
            let mut values = values.to_vec();
            values.sort();
            values.join(",")
        };
        let key = &self.key;
        match &self.test {
            Test::Equals(value) => write!(f, "{key}={value}"),
            Test::Differs(value) => write!(f, "{key}!={value}"),
            Test::In(values) => write!(f, "{key} in ({})", sorted(values)),
            Test::NotIn(values) => write!(f, "{key} notin ({})", sorted(values)),
            Test::Exists => write!(f, "{key}"),
            Test::Absent => write!(f, "!{key}"),
            Test::Above(bound) => write!(f, "{key}>{bound}"),
            Test::Below(bound) => write!(f, "{key}<{bound}"),
        }
    }
}

/// Requirements that must all hold; with none it selects everything. It displays as `labelSelector` takes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Selector(Vec<Requirement>);

impl Selector {
    pub(crate) fn from_labels(labels: &Labels) -> Self {
        let equals =
            |(key, value): (&String, &String)| Requirement { key: key.clone(), test: Test::Equals(value.clone()) };
        Self(labels.iter().map(equals).collect())
    }

    pub(crate) fn from_spec(spec: &LabelSelector) -> Result<Self, String> {
        let mut selector = spec.match_labels.as_ref().map(Self::from_labels).unwrap_or_default();
        for expression in spec.match_expressions.iter().flatten() {
            let (operator, values) = (expression.operator.as_str(), expression.values.as_deref().unwrap_or_default());
            if matches!(operator, "Gt" | "Lt") {
                return Err(format!("{operator:?} is not a valid label selector operator"));
            }
            selector.0.push(Requirement::from_expression(&expression.key, operator, values)?);
        }
        selector.0.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(selector)
    }

    /// As a manifest writes it. That form has no `<` or `>`.
    pub(crate) fn to_spec(&self) -> Option<serde_json::Value> {
        let (mut labels, mut expressions) = (Labels::new(), Vec::new());
        for Requirement { key, test } in &self.0 {
            let (operator, values) = match test {
                Test::Equals(value) if !labels.contains_key(key) => {
                    labels.insert(key.clone(), value.clone());
                    continue;
                }
                Test::Equals(value) => ("In", std::slice::from_ref(value)),
                Test::Differs(value) => ("NotIn", std::slice::from_ref(value)),
                Test::In(values) => ("In", &values[..]),
                Test::NotIn(values) => ("NotIn", &values[..]),
                Test::Exists => ("Exists", &[][..]),
                Test::Absent => ("DoesNotExist", &[][..]),
                Test::Above(_) | Test::Below(_) => return None,
            };
            expressions.push(serde_json::json!({"key": key, "operator": operator, "values": values}));
        }
        let labels = (!labels.is_empty()).then_some(labels);
        Some(serde_json::json!({"matchLabels": labels, "matchExpressions": expressions}))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn requirements(&self) -> impl Iterator<Item = &Requirement> {
        self.0.iter()
    }

    pub(crate) fn matches(&self, labels: Option<&Labels>) -> bool {
        self.0.iter().all(|requirement| requirement.matches(labels))
    }
}

impl FromStr for Selector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut in_set = false;
        let parts = text.split(move |c| {
            in_set = c == '(' || (in_set && c != ')');
            c == ',' && !in_set
        });
        let parsed: Result<_, _> = parts.map(|part| Requirement::parse(part.trim())).collect();
        parsed.map(Self).map_err(|fault| format!("unable to parse requirement: {fault}"))
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Requirement::to_string).collect::<Vec<_>>().join(","))
    }
}

/// The label selector of the pods that a workload or a service stands for, if it has one.
pub(crate) fn of_pods(object: &serde_json::Value) -> Option<String> {
    use serde::Deserialize;

    let given = &object["spec"]["selector"];
    let selector = match Labels::deserialize(given) {
        Ok(labels) => Selector::from_labels(&labels),
        Err(_) => Selector::from_spec(&LabelSelector::deserialize(given).ok()?).ok()?,
    };
    (!selector.is_empty()).then(|| selector.to_string())
}

/// One term of a field selector.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FieldTerm {
    pub(crate) field: String,
    pub(crate) equal: bool,
    pub(crate) value: String,
}

/// Reads `a=b,c!=d`, where a backslash keeps a comma, an equals sign or itself inside a value.
pub(crate) fn parse_fields(text: &str) -> Result<Vec<FieldTerm>, String> {
    let mut escaped = false;
    let parts = text.split(move |c| {
        let ends = c == ',' && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    });
    let term = |part: &str| {
        let bad = || format!("invalid selector: '{text}'; can't understand '{part}'");
        let (left, right) = part.split_once('=').ok_or_else(bad)?;
        let (field, equal, raw) = match left.strip_suffix('!') {
            Some(field) => (field, false, right),
            None => (left, true, right.strip_prefix('=').unwrap_or(right)),
        };
        let (mut value, mut characters) = (String::new(), raw.chars());
        while let Some(c) = characters.next() {
            value.push(match c {
                '\\' => characters.next().filter(|next| r"\,=".contains(*next)).ok_or_else(bad)?,
                '=' => return Err(bad()),
                c => c,
            });
        }
        Ok(FieldTerm { field: field.to_owned(), equal, value })
    };
    parts.filter(|part| !part.is_empty()).map(term).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;

    #[test]
    fn every_operator_selects_as_it_says() {
        let labels = Labels::from([("app".into(), "web".into()), ("n".into(), "5".into())]);
        for (text, selected) in [
            ("", true),
            ("app=web, n==5", true),
            ("app=", false),
            ("app!=web", false),
            ("other!=web", true),
            ("app in (db, web),n", true),
            ("app notin (db,web)", false),
            ("other notin (a)", true),
            ("!app", false),
            ("n>4,n<6", true),
            ("app>4", false),
        ] {
            assert_eq!(text.parse::<Selector>().unwrap().matches(Some(&labels)), selected, "{text}");
        }
        for text in ["a,", "=a", "a in b", "a in (b", "a b", "!a=b", "a>b", "a=b c"] {
            assert!(text.parse::<Selector>().is_err(), "{text}");
        }
    }

    #[test]
    fn field_terms_unescape() {
        let term = |field: &str, equal, value: &str| FieldTerm { field: field.into(), equal, value: value.into() };
        assert_eq!(parse_fields(r"a==b\,c,d!="), Ok(vec![term("a", true, "b,c"), term("d", false, "")]));
        assert!(parse_fields("a").is_err() && parse_fields(r"a=\x").is_err());
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn what_parses_displays_as_itself(text in "([ab1é!=<>(), ]| in | notin ){0,8}") {
            let _ = parse_fields(&text);
            if let Ok(selector) = text.parse::<Selector>() {
                let shown = selector.to_string();
                prop_assert_eq!(shown.parse::<Selector>().map(|again| again.to_string()), Ok(shown));
            }
        }
    }
}
