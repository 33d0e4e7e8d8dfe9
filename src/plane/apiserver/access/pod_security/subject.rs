//! A pod or a pod template under a check, and the wording that the checks share.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::model::kube::edit::Edit;
use crate::model::kube::loose::Loose;

pub(super) const CONTAINER_LISTS: [&str; 3] = ["initContainers", "containers", "ephemeralContainers"];

pub(super) struct Subject<'a> {
    pub(super) annotations: &'a Value,
    pub(super) spec: &'a Value,
    /// The `x` of the release `v1.x` whose standard applies.
    pub(super) minor: u32,
}

pub(super) struct Violation {
    pub(super) reason: &'static str,
    pub(super) detail: String,
}

/// Who set something forbidden, and to what.
#[derive(Default)]
pub(super) struct Offence<'a> {
    pub(super) by_pod: bool,
    pub(super) containers: Vec<&'a str>,
    pub(super) values: BTreeSet<String>,
}

impl<'a> Subject<'a> {
    fn containers(&self) -> impl Iterator<Item = &'a Value> {
        CONTAINER_LISTS.into_iter().flat_map(|list| self.spec.items(list))
    }

    /// `forbidden` is given each container, and returns what is wrong with it.
    pub(super) fn in_containers<I: IntoIterator<Item = &'a Value>>(
        &self,
        forbidden: impl Fn(&'a Value) -> I,
    ) -> Offence<'a> {
        let mut offence = Offence::default();
        for container in self.containers() {
            let found: Vec<_> = forbidden(container).into_iter().map(Loose::shown).collect();
            offence.containers.extend((!found.is_empty()).then(|| Edit::text(container, "name")));
            offence.values.extend(found);
        }
        offence
    }

    /// Looks at one field, by its dotted path, of each container's security context. Where it is not set, it is null.
    pub(super) fn in_container_contexts(&self, field: &str, forbidden: impl Fn(&Value) -> bool) -> Offence<'a> {
        self.in_containers(|container| Some(setting(container, field)).filter(|value| forbidden(value)))
    }

    /// Likewise, and in the pod's own security context too.
    pub(super) fn in_all_contexts(&self, field: &str, forbidden: impl Fn(&Value) -> bool) -> Offence<'a> {
        let (mut offence, own) = (self.in_container_contexts(field, &forbidden), setting(self.spec, field));
        offence.by_pod = forbidden(own);
        offence.values.extend(offence.by_pod.then(|| own.shown()));
        offence
    }

    /// Each annotation that `forbidden` picks by its key and value, as `key="value"`.
    pub(super) fn annotations(&self, forbidden: impl Fn(&str, &str) -> bool) -> Vec<String> {
        let all = self.annotations.entries().map(|(key, value)| (key, Loose::text(value)));
        all.filter(|(key, value)| forbidden(key, value)).map(|(key, value)| format!("{key}={value:?}")).collect()
    }

    pub(super) fn has_container(&self, name: &str) -> bool {
        self.containers().any(|container| container["name"] == name)
    }
}

pub(super) fn setting<'a>(holder: &'a Value, field: &str) -> &'a Value {
    field.split('.').fold(&holder["securityContext"], |value, key| &value[key])
}

/// Whether a value is set, and to none of `allowed`.
pub(super) fn outside(value: &Value, allowed: &[&str]) -> bool {
    !value.is_null() && !allowed.iter().any(|each| value == each)
}

impl Offence<'_> {
    pub(super) fn found(self) -> Option<Self> {
        (self.by_pod || !self.containers.is_empty()).then_some(self)
    }

    /// Such as `pod and containers "a", "b"`.
    pub(super) fn who(&self) -> String {
        let containers = (!self.containers.is_empty()).then(|| named("container", &self.containers));
        self.by_pod.then(|| "pod".to_owned()).into_iter().chain(containers).collect::<Vec<_>>().join(" and ")
    }

    /// The violation, if there is one, as `WHO must RULE`.
    pub(super) fn must(self, reason: &'static str, rule: &str) -> Option<Violation> {
        Some(Violation { reason, detail: format!("{} must {rule}", self.found()?.who()) })
    }
}

pub(super) fn quoted<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!("\"{}\"", item.as_ref())).collect::<Vec<_>>().join(", ")
}

pub(super) fn plural(noun: &str, count: usize) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn uses(count: usize) -> &'static str {
    if count == 1 { "uses" } else { "use" }
}

/// `volume "a"` or `volumes "a", "b"`.
pub(super) fn named<T: AsRef<str>>(
    noun: &str,
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> String {
    let items = items.into_iter();
    format!("{} {}", plural(noun, items.len()), quoted(items))
}
