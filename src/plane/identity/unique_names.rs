//! Names for a service that knows users and groups by name alone, across domains.

use super::records::{DEFAULT_DOMAIN_ID, Group, Project};
use crate::plane::store::Reader;

/// `name@domain` outside the default domain. Inside it the plain name, unless that reads as one of another domain.
pub(super) fn of(reader: &impl Reader, name: &str, domain_id: &str) -> String {
    let is_domain =
        |suffix: &str| reader.records::<Project>().iter().any(|found| found.is_domain && escaped(found) == suffix);
    if domain_id == DEFAULT_DOMAIN_ID && !name.rsplit_once('@').is_some_and(|(_, suffix)| is_domain(suffix)) {
        return name.to_owned();
    }
    format!("{name}@{}", reader.record::<Project>(domain_id).map_or_else(|| domain_id.to_owned(), |own| escaped(&own)))
}

/// A project's id is a group too, so a group that is named like one is left out.
pub(super) fn of_group(reader: &impl Reader, group: &Group) -> Option<String> {
    let name = of(reader, &group.name, &group.domain_id);
    reader.record::<Project>(&name).is_none_or(|project| project.is_domain).then_some(name)
}

/// With no `@` of its own, so that the last one in a name always begins the domain.
fn escaped(domain: &Project) -> String {
    domain.name.replace('%', "%25").replace('@', "%40")
}
