//! What a user wants to do.

use serde_json::json;

use super::{Decision, User};
use crate::plane::apiserver::ApiError;
use crate::plane::apiserver::status::{Why, details};

/// A verb on a resource or, if `path` is set, on a URL that is none. A part that does not apply is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attributes<'a> {
    pub(crate) verb: &'a str,
    pub(crate) group: &'a str,
    pub(crate) resource: &'a str,
    pub(crate) subresource: &'a str,
    pub(crate) namespace: &'a str,
    pub(crate) name: &'a str,
    pub(crate) path: Option<&'a str>,
}

impl Attributes<'_> {
    pub(crate) fn refusal(&self, user: &User, decision: &Decision) -> ApiError {
        let Self { verb, group, resource, subresource, namespace, name, path } = *self;
        let after = |mark: &str, part: &str| if part.is_empty() { String::new() } else { format!("{mark}{part}") };
        let (cannot, reason) = (format!("User {:?} cannot {verb}", user.name), after(": ", &decision.reason()));
        if let Some(path) = path {
            let message = format_args!("forbidden: {cannot} path {path:?}{reason}");
            return ApiError::new(Why::Forbidden, message).with_details(json!({}));
        }
        let subject = format!("{resource}{}", after(".", group));
        let subject = if name.is_empty() { subject } else { format!("{subject} {name:?}") };
        let scope = match namespace {
            "" => "at the cluster scope".to_owned(),
            _ => format!("in the namespace {namespace:?}"),
        };
        let whole = format!("{resource}{}", after("/", subresource));
        let message = format!("{subject} is forbidden: {cannot} resource {whole:?} in API group {group:?} {scope}");
        ApiError::new(Why::Forbidden, message + &reason).with_details(details(group, resource, name))
    }
}
