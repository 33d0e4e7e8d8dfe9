//! Anyone may ask for the version and health, any user may read discovery and ask about themselves,
//! and only an admin may touch objects.

use http::request::Parts;
use serde_json::json;

use super::authentication::{Standing, User};
use super::{Address, Resource};
use crate::plane::apiserver::discovery::PUBLIC_PATHS;
use crate::plane::apiserver::status::{Why, details};
use crate::plane::apiserver::{ApiError, ApiResult};

pub(crate) fn authorize(user: &User, address: &Address, head: &Parts) -> ApiResult<()> {
    let forbidden = |message| ApiError::new(Why::Forbidden, message);
    // Ignoring the header would let a test of missing rights pass as the admin.
    if head.headers.contains_key("impersonate-user") {
        return Err(forbidden("forbidden: the local plane does not support impersonation".to_owned()));
    }
    let path = head.uri.path();
    match address {
        Address::Other if !user.may_read(path) => {
            let verb = head.method.as_str().to_lowercase();
            Err(forbidden(format!("forbidden: User {:?} cannot {verb} path {path:?}", user.name))
                .with_details(json!({})))
        }
        Address::Resource(resource) if !user.may_use(&resource.plural) => {
            let details = details(&resource.group, &resource.plural, &resource.name);
            Err(forbidden(refusal(user, resource)).with_details(details))
        }
        _ => Ok(()),
    }
}

impl User {
    pub(crate) fn may_read(&self, path: &str) -> bool {
        self.standing > Standing::Anonymous || PUBLIC_PATHS.contains(&path.trim_end_matches('/'))
    }

    pub(crate) fn may_use(&self, plural: &str) -> bool {
        let about_self = ["selfsubjectreviews", "selfsubjectaccessreviews"].contains(&plural);
        self.standing >= if about_self { Standing::Authenticated } else { Standing::Admin }
    }
}

fn refusal(user: &User, Resource { verb, group, namespace, plural, name, subresource, .. }: &Resource) -> String {
    let optional = |before: &str, part: &str| if part.is_empty() { String::new() } else { format!("{before}{part}") };
    let subject = format!("{plural}{}", optional(".", group));
    let subject = if name.is_empty() { subject } else { format!("{subject} {name:?}") };
    let scope = if namespace.is_empty() {
        "at the cluster scope".to_owned()
    } else {
        format!("in the namespace {namespace:?}")
    };
    let resource = format!("{plural}{}", optional("/", subresource));
    format!(
        "{subject} is forbidden: User {:?} cannot {} resource {resource:?} in API group {group:?} {scope}",
        user.name,
        verb.name()
    )
}
