//! Which of the names that a definition asks for it gets.

use serde_json::{Value, json};

use crate::model::kube::edit::truth;
use crate::plane::apiserver::custom::definition::{APPROVAL, Approval, Names, Summary};

pub(super) fn condition(name: &str, holds: bool, reason: &str, message: &str) -> Value {
    json!({"type": name, "status": truth(holds), "reason": reason, "message": message})
}

/// The accepted names and the conditions, given the names that the group's definitions hold, this one's among them.
pub(super) fn judge(definition: &Summary, held: &[Names]) -> (Names, Vec<Value>) {
    let (asked, own) = (&definition.spec.names, &definition.status.accepted_names);
    let is_resource = |name: &String| {
        held.iter().any(|names| names.plural == *name || names.singular == *name || names.short_names.contains(name))
    };
    let is_kind = |name: &String| held.iter().any(|names| names.kind == *name || names.list_kind == *name);
    let mut conflict = None;
    let mut is_free = |reason: &'static str, asked: &[String], own: &[String], is_held: &dyn Fn(&String) -> bool| {
        let taken = asked.iter().filter(|name| !own.contains(name) && is_held(name));
        let taken: Vec<_> = taken.map(|name| format!("{name:?} is already in use")).collect();
        match &taken[..] {
            [] => {}
            [only] => conflict = Some((reason, only.clone())),
            all => conflict = Some((reason, format!("[{}]", all.join(", ")))),
        }
        taken.is_empty()
    };
    let mut names = Names { categories: asked.categories.clone(), ..own.clone() };
    let one = std::slice::from_ref;
    if is_free("PluralConflict", one(&asked.plural), one(&own.plural), &is_resource) {
        names.plural.clone_from(&asked.plural);
    }
    if is_free("SingularConflict", one(&asked.singular), one(&own.singular), &is_resource) {
        names.singular.clone_from(&asked.singular);
    }
    if is_free("ShortNamesConflict", &asked.short_names, &own.short_names, &is_resource) {
        names.short_names.clone_from(&asked.short_names);
    }
    if is_free("KindConflict", one(&asked.kind), one(&own.kind), &is_kind) {
        names.kind.clone_from(&asked.kind);
    }
    if is_free("ListKindConflict", one(&asked.list_kind), one(&own.list_kind), &is_kind) {
        names.list_kind.clone_from(&asked.list_kind);
    }

    let (reason, message) = conflict.clone().unwrap_or(("NoConflicts", "no conflicts found".to_owned()));
    let established = match conflict.is_none() || definition.is_established() {
        true => condition("Established", true, "InitialNamesAccepted", "the initial names have been accepted"),
        false => condition("Established", false, "NotAccepted", "not all names are accepted"),
    };
    let accepted = condition("NamesAccepted", conflict.is_none(), reason, &message);
    (names, [accepted, established].into_iter().chain(approval(definition)).collect())
}

fn approval(definition: &Summary) -> Option<Value> {
    let note = definition.metadata.annotations.as_ref().and_then(|all| all.get(APPROVAL)).map_or("", String::as_str);
    let name = "KubernetesAPIApprovalPolicyConformant";
    Some(match Approval::of(&definition.spec.group, Some(note))? {
        Approval::Given => condition(name, true, "ApprovedAnnotation", &format!("approved in {note}")),
        _ => condition(name, false, "UnapprovedAnnotation", &format!("not approved: {note:?}")),
    })
}
