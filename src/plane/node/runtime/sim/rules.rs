//! Which script a container follows: that of the rules that match it, then that of its pod's annotations.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Pod;
use serde::{Deserialize, Serialize};

use crate::model::kube::script::{self, Script};
use crate::model::kube::selector::Selector;
use crate::model::kube::{names, pattern};
use crate::plane::store::{Reader, Record};

/// What `local sim add` stores.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SimRule {
    /// Given by the plane.
    pub(crate) id: u32,
    pub(crate) namespace: Option<String>,
    pub(crate) selector: Option<String>,
    pub(crate) image: Option<String>,
    pub(crate) container: Option<String>,
    /// By the settings' names.
    pub(crate) script: BTreeMap<String, String>,
}

impl Record for SimRule {
    const PREFIX: &'static str = "/cairn/sim/";

    /// So that the store lists them oldest first.
    fn id(&self) -> String {
        format!("{:010}", self.id)
    }
}

impl SimRule {
    /// The error names the flag.
    pub(crate) fn check(&self) -> Result<(), String> {
        for (flag, name) in [("namespace", &self.namespace), ("container", &self.container)] {
            name.as_deref().map(names::dns_label).transpose().map_err(|cause| format!("--{flag}: {cause}"))?;
        }
        self.selector
            .as_deref()
            .map(str::parse::<Selector>)
            .transpose()
            .map_err(|cause| format!("--selector: {cause}"))?;
        for (name, value) in &self.script {
            Script::default().set(name, value).map_err(|cause| format!("--{name}: {cause}"))?;
        }
        Ok(())
    }

    fn covers(&self, pod: &Pod, member: &Member<'_>) -> bool {
        let selects = |text: &str| text.parse().is_ok_and(|it: Selector| it.matches(pod.metadata.labels.as_ref()));
        (member.is_main || self.image.is_some() || self.container.is_some())
            && self.namespace.as_ref().is_none_or(|namespace| Some(namespace) == pod.metadata.namespace.as_ref())
            && self.container.as_ref().is_none_or(|name| name == member.name)
            && self.selector.as_deref().is_none_or(selects)
            && self.image.as_deref().is_none_or(|glob| matches_glob(glob, member.image))
    }
}

fn matches_glob(glob: &str, text: &str) -> bool {
    let expression = regex::escape(glob).replace(r"\*", ".*").replace(r"\?", ".");
    pattern::compile(&format!("^{expression}$")).is_ok_and(|expression| expression.is_match(text))
}

/// A container of any sort.
struct Member<'a> {
    name: &'a str,
    image: &'a str,
    is_main: bool,
}

fn members(pod: &Pod) -> impl Iterator<Item = Member<'_>> {
    pod.spec.iter().flat_map(|spec| {
        let mains = spec.containers.iter().map(|it| (&it.name, &it.image, true));
        let inits = spec.init_containers.iter().flatten().map(|it| (&it.name, &it.image, false));
        let ephemerals = spec.ephemeral_containers.iter().flatten().map(|it| (&it.name, &it.image, false));
        let all = mains.chain(inits).chain(ephemerals);
        all.map(|(name, image, is_main)| Member { name, image: image.as_deref().unwrap_or_default(), is_main })
    })
}

pub(super) struct Rules(Vec<Arc<SimRule>>);

impl Rules {
    pub(super) fn of(store: &impl Reader) -> Self {
        Self(store.records())
    }

    /// Fails if any of the pod's annotations is wrong, whichever container it is for.
    pub(super) fn script(&self, pod: &Pod, container: &str) -> Result<Script, String> {
        let annotations = || pod.metadata.annotations.iter().flatten();
        for (key, value) in annotations() {
            if let Some(fault) = script::fault(key, value, |name| members(pod).any(|member| member.name == name)) {
                return Err(format!("annotation {key}: {fault}"));
            }
        }
        let mut script = Script::default();
        let Some(member) = members(pod).find(|member| member.name == container) else { return Ok(script) };
        for (name, value) in self.0.iter().filter(|rule| rule.covers(pod, &member)).flat_map(|rule| &rule.script) {
            script.set(name, value)?;
        }
        for scope in member.is_main.then_some(None).into_iter().chain([Some(container)]) {
            for (key, value) in annotations() {
                if let Some((name, _)) = script::setting_of(key).filter(|(_, named)| *named == scope) {
                    script.set(name, value)?;
                }
            }
        }
        Ok(script)
    }
}
