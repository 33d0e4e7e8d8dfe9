//! Admission: nobody hands out a right that they lack, unless they may `escalate` the role or `bind` it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::{GROUP, Role, RoleRef, Rule};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::access::{Attributes, User};
use crate::plane::apiserver::admission::Request;
use crate::plane::apiserver::registry::Target;
use crate::plane::apiserver::{ApiError, ApiResult};

/// A rule's lists multiply, so a small body could otherwise keep the server comparing for hours.
const MOST_RIGHTS: usize = 100_000;

pub(crate) fn check_role(request: &mut Request<'_>, role: &Value) -> ApiResult<()> {
    let Target { kind, namespace, name } = request.target;
    // A POST names no object, so a rule for named roles does not reach it.
    let name = if request.old.is_some() { name } else { "" };
    let escalate = Attributes { verb: "escalate", resource: &kind.plural, namespace, name, ..Attributes::default() };
    let Some(user) = limited_writer(request, role, escalate) else { return Ok(()) };
    require_held(request, user, &Role::deserialize(role)?.rules)?;
    if [Some(role), request.old].into_iter().flatten().any(|role| role.get("aggregationRule").is_some()) {
        let cause = "must have cluster-admin privileges to use the aggregationRule";
        require_held(request, user, &Rule::everything()).map_err(|_| forbidden(request, cause))?;
    }
    Ok(())
}

pub(crate) fn check_binding(request: &mut Request<'_>, binding: &Value) -> ApiResult<()> {
    let (Target { kind, namespace, .. }, role) = (request.target, RoleRef::deserialize(&binding["roleRef"])?);
    let bind = Attributes { verb: "bind", resource: role.plural(), namespace, name: &role.name, ..Default::default() };
    let Some(user) = limited_writer(request, binding, bind) else { return Ok(()) };
    // Upstream too gives the binding's kind with the role's name.
    let found = role.find(&request.registry.store, namespace).ok_or_else(|| ApiError::not_found(kind, &role.name))?;
    require_held(request, user, &found.rules)
}

/// The writer, unless they hold `exemption` or change only what the garbage collector would.
fn limited_writer<'a>(request: &'a Request<'_>, new: &Value, exemption: Attributes<'_>) -> Option<&'a User> {
    let user = request.write.user.as_deref()?;
    let essence = |object: &Value| {
        let mut object = object.clone();
        for field in ["ownerReferences", "finalizers", "managedFields"] {
            object["metadata"].set(field, Value::Null);
        }
        object
    };
    let exempt = request.registry.authorize(user, &Attributes { group: GROUP, ..exemption }).allowed();
    (!exempt && request.old.is_none_or(|old| essence(old) != essence(new))).then_some(user)
}

fn require_held(request: &Request<'_>, user: &User, wanted: &[Rule]) -> ApiResult<()> {
    let atoms = || wanted.iter().flat_map(Rule::atoms);
    if atoms().nth(MOST_RIGHTS).is_some() {
        let cause = format!("the rules grant over {MOST_RIGHTS} rights, which needs the right to escalate or bind");
        return Err(forbidden(request, &cause));
    }
    let held = request.registry.rights(user, request.target.namespace);
    let (mut lines, mut verbs_by_object) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
    for atom in atoms().filter(|atom| !atom.is_among(&held.rules)) {
        let Attributes { verb, group, resource, subresource, name, path, .. } = atom.attributes;
        if let Some(path) = path {
            lines.insert(format!("{{NonResourceURLs:[{path:?}], Verbs:[{verb:?}]}}"));
        } else {
            verbs_by_object.entry((group, resource, subresource, atom.named.then_some(name))).or_default().push(verb);
        }
    }
    for ((group, resource, subresource, name), verbs) in verbs_by_object {
        let resource = if subresource.is_empty() { resource.to_owned() } else { format!("{resource}/{subresource}") };
        let names = name.map(|name| format!(" ResourceNames:[{name:?}],")).unwrap_or_default();
        lines.insert(format!("{{APIGroups:[{group:?}], Resources:[{resource:?}],{names} Verbs:{}}}", quoted(&verbs)));
    }
    if lines.is_empty() {
        return Ok(());
    }
    let mut cause = format!(
        "user {:?} (groups={}) is attempting to grant RBAC permissions not currently held:\n{}",
        user.name,
        quoted(&user.groups),
        Vec::from_iter(lines).join("\n")
    );
    if !held.missing.is_empty() {
        cause += &format!("; resolution errors: [{}]", held.missing.join(" "));
    }
    Err(forbidden(request, &cause))
}

/// A list as Go prints it.
fn quoted(items: &[impl AsRef<str>]) -> String {
    format!("[{}]", items.iter().map(|item| format!("{:?}", item.as_ref())).collect::<Vec<_>>().join(" "))
}

fn forbidden(request: &Request<'_>, cause: &str) -> ApiError {
    ApiError::forbidden(request.target.kind, request.target.name, cause)
}
