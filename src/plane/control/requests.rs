//! Lists and forgets what clients asked, and works out the roles that it took.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Parts, matcher};
use crate::error::{Error, Reason};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::access::{Attributes, User};
pub(crate) use crate::plane::reception::{Answered, Requests};
use crate::plane::reception::{Asked, Matcher};

pub(crate) const PATH: &str = "/cairn/v1/requests";
pub(crate) const ROLES_PATH: &str = "/cairn/v1/requests/roles";

#[derive(Deserialize)]
struct Whose {
    user: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Object<'a> {
    Resource { group: &'a str, resource: String },
    Path(&'a str),
}

type Verbs<'a> = BTreeSet<&'a str>;
type Rights<'a> = BTreeMap<Object<'a>, Verbs<'a>>;

pub(super) fn router(parts: &Arc<Parts>) -> Router {
    Router::new().route(PATH, get(list).delete(clear)).route(ROLES_PATH, get(roles)).with_state(parts.clone())
}

/// The query may name a `service` and a `resource`.
async fn list(State(parts): State<Arc<Parts>>, Query(wanted): Query<Matcher>) -> Answer<Requests> {
    let mut requests = parts.ground.reception.history.requests();
    requests.latest.retain(|request| wanted.matches(&request.asked));
    // A client may well have asked for something that is not there.
    if requests.latest.is_empty() {
        matcher::check(&parts, &wanted)?;
    }
    Ok(Json(requests))
}

async fn clear(State(parts): State<Arc<Parts>>) -> Json<()> {
    parts.ground.reception.history.clear();
    Json(())
}

async fn roles(State(parts): State<Arc<Parts>>, Query(Whose { user }): Query<Whose>) -> Answer<Vec<Value>> {
    let account = user.strip_prefix("serviceaccount:").and_then(|account| account.split_once(['/', ':']));
    let user = account.map_or_else(|| user.clone(), |(namespace, name)| User::account_name(namespace, name));
    let mut needed = parts.ground.reception.history.rights()?;
    needed.retain(|right| right.user == user);
    if needed.is_empty() {
        let refusal = Error::new(Reason::NotFound, format!("{user:?} has made no request to Kubernetes"));
        return Err(refusal.hint("see the users in `cairn local requests`").into());
    }
    let anyone = User::new(String::new(), Vec::new());
    needed.retain(|right| {
        is_grantable(right) && !parts.cluster.registry.authorize(&anyone, &attributes(right)).allowed()
    });

    let name = user.replace(['/', '%'], "-");
    Ok(Json(by_namespace(&needed).iter().map(|(namespace, rights)| role(&name, namespace, rights)).collect()))
}

/// In a rule, a star from a URL would mean everything.
fn is_grantable(Asked { verb, group, resource, subresource, path, .. }: &Asked<String>) -> bool {
    !verb.is_empty() && [verb, group, resource, subresource, path].iter().all(|part| !part.contains('*'))
}

fn attributes(Asked { verb, group, resource, subresource, namespace, path, .. }: &Asked<String>) -> Attributes<'_> {
    let path = resource.is_empty().then_some(path.as_str());
    Attributes { verb, group, resource, subresource, namespace, name: "", path }
}

/// The cluster's scope is under `""`, and what it covers is in no namespace.
fn by_namespace(needed: &[Asked<String>]) -> BTreeMap<&str, Rights<'_>> {
    let (wide, narrow): (Vec<_>, Vec<_>) = needed.iter().partition(|right| right.namespace.is_empty());
    let mut scopes = BTreeMap::<&str, Rights<'_>>::new();
    for right in wide.into_iter().chain(narrow) {
        let object = match (right.resource.as_str(), right.subresource.as_str()) {
            ("", _) => Object::Path(&right.path),
            (resource, "") => Object::Resource { group: &right.group, resource: resource.to_owned() },
            (resource, below) => Object::Resource { group: &right.group, resource: format!("{resource}/{below}") },
        };
        let everywhere = scopes.get("").and_then(|rights| rights.get(&object));
        if !everywhere.is_some_and(|verbs| verbs.contains(right.verb.as_str())) {
            scopes.entry(&right.namespace).or_default().entry(object).or_default().insert(&right.verb);
        }
    }
    scopes
}

/// What has the same group and verbs shares a rule.
fn role(name: &str, namespace: &str, rights: &Rights<'_>) -> Value {
    let mut rules = BTreeMap::<(Option<&str>, &Verbs<'_>), Vec<&str>>::new();
    for (object, verbs) in rights {
        match object {
            Object::Resource { group, resource } => rules.entry((Some(group), verbs)).or_default().push(resource),
            Object::Path(path) => rules.entry((None, verbs)).or_default().push(path),
        }
    }
    let rules = rules.into_iter().map(|((group, verbs), objects)| match group {
        Some(group) => json!({"apiGroups": [group], "resources": objects, "verbs": verbs}),
        None => json!({"nonResourceURLs": objects, "verbs": verbs}),
    });
    let mut role = json!({"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": name},
        "kind": if namespace.is_empty() { "ClusterRole" } else { "Role" }, "rules": rules.collect::<Value>()});
    role["metadata"].set("namespace", Some(namespace).filter(|namespace| !namespace.is_empty()));
    role
}
