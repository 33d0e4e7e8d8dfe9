//! Service accounts, roles and their bindings.

use serde_json::{Value, json};

use super::sheet::{Sheet, bracketed, words};
use super::{Subject, head, marks};
use crate::model::kube::loose::Loose;

pub(crate) const RULE_HEADINGS: [&str; 4] = ["Resources", "Non-Resource URLs", "Resource Names", "Verbs"];

pub(super) fn service_account(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    head(sheet, object);
    for (label, key) in [("Image pull secrets", "imagePullSecrets"), ("Mountable secrets", "secrets")] {
        sheet.values(label, object[key].list().iter().map(|secret| secret["name"].shown()));
    }
}

pub(super) fn role(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    sheet.field("Name", object.name());
    marks(sheet, object);
    sheet.table("PolicyRule", &RULE_HEADINGS, rule_rows(object["rules"].list()));
}

pub(super) fn binding(sheet: &mut Sheet, Subject { object, .. }: &Subject) {
    sheet.field("Name", object.name());
    marks(sheet, object);
    sheet.section("Role", |sheet| sheet.those_set(&object["roleRef"], &[("Kind", "kind"), ("Name", "name")]));
    let row = |subject: &Value| ["kind", "name", "namespace"].map(|key| subject[key].shown()).to_vec();
    sheet.table("Subjects", &["Kind", "Name", "Namespace"], object["subjects"].list().iter().map(row));
}

/// A row for each resource and name, with every verb that the rules allow on it, and one for each path and verb.
pub(crate) fn rule_rows(rules: &[Value]) -> Vec<Vec<String>> {
    // In each, the verbs, group, resource, name and path: the order that kubectl sorts them by.
    let mut grants: Vec<[Vec<String>; 5]> = Vec::new();
    for rule in rules {
        let mut names: Vec<_> = words(&rule["resourceNames"]).map(|name| vec![name]).collect();
        names.extend(names.is_empty().then(Vec::new));
        for (group, resource) in
            words(&rule["apiGroups"]).flat_map(|group| std::iter::repeat(group).zip(words(&rule["resources"])))
        {
            for name in &names {
                let new = [Vec::new(), vec![group.clone()], vec![resource.clone()], name.clone(), Vec::new()];
                let at = grants.iter().position(|known| known[1..] == new[1..]).unwrap_or(grants.len());
                grants.extend((at == grants.len()).then_some(new));
                let added: Vec<_> = words(&rule["verbs"]).filter(|verb| !grants[at][0].contains(verb)).collect();
                grants[at][0].extend(added);
            }
        }
        for path in words(&rule["nonResourceURLs"]) {
            grants.extend(words(&rule["verbs"]).map(|verb| [vec![verb], vec![], vec![], vec![], vec![path.clone()]]));
        }
    }
    let shown = |list: &Vec<String>| bracketed(&json!(list));
    grants.sort_by_cached_key(|grant| grant.iter().map(shown).collect::<String>());
    let row = |[verbs, group, resource, name, path]: &[Vec<String>; 5]| {
        let (group, mut resource) = (group.concat(), resource.concat());
        if !group.is_empty() {
            resource.insert_str(resource.find('/').unwrap_or(resource.len()), &format!(".{group}"));
        }
        vec![resource, shown(path), shown(name), shown(verbs)]
    };
    grants.iter().map(row).collect()
}
