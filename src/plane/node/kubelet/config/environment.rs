//! A container's variables, and `$(VAR)`.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::core::v1::{Container, EnvVarSource, Service};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::objects::Holder;
use crate::plane::apiserver::registry::stored;
use crate::plane::controllers::Typed;
use crate::plane::node::NODE_ADDRESS;
use crate::plane::node::kubelet::turn::Turn;
use crate::plane::store::Reader;

pub(in crate::plane::node::kubelet) type Variables = BTreeMap<String, String>;

/// More than Linux lets a program start with. Without a limit, variables that double each other would fill the memory.
const MOST_BYTES: usize = 4 << 20;

/// Adds to a count of the bytes that a process is to be started with.
fn spend(spent: &mut usize, bytes: usize) -> Result<(), String> {
    *spent += bytes;
    if *spent > MOST_BYTES {
        Err(format!("the variables or arguments exceed {} MiB", MOST_BYTES >> 20))
    } else {
        Ok(())
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Turn<'_> {
    /// `env` wins over `envFrom`, and that over the services' variables.
    pub(in crate::plane::node::kubelet) fn environment(&self, container: &Container) -> Result<Variables, String> {
        let mut variables = if self.is_simulated() { Variables::new() } else { self.service_variables() };
        let mut spent = 0;
        for source in container.env_from.iter().flatten() {
            let map = source.config_map_ref.iter().map(|it| (Holder::ConfigMap, &it.name, it.optional));
            let secret = source.secret_ref.iter().map(|it| (Holder::Secret, &it.name, it.optional));
            let prefix = source.prefix.as_deref().unwrap_or_default();
            for (holder, name, optional) in map.chain(secret) {
                let entries = self.entries(holder, name, optional)?;
                spend(&mut spent, entries.iter().map(|(key, value)| prefix.len() + key.len() + value.len()).sum())?;
                variables.extend(entries.iter().map(|(key, value)| (format!("{prefix}{key}"), text(value))));
            }
        }
        for variable in container.env.iter().flatten() {
            let value = match &variable.value_from {
                Some(source) => self.value_from(source, container)?,
                None => Some(expand(variable.value.as_deref().unwrap_or_default(), &variables)),
            };
            spend(&mut spent, value.as_ref().map_or(0, String::len))?;
            variables.extend(value.map(|value| (variable.name.clone(), value)));
        }
        Ok(variables)
    }

    /// `None` for an optional key that is missing.
    fn value_from(&self, source: &EnvVarSource, container: &Container) -> Result<Option<String>, String> {
        let (holder, name, key, optional) = match source {
            EnvVarSource { config_map_key_ref: Some(it), .. } => (Holder::ConfigMap, &it.name, &it.key, it.optional),
            EnvVarSource { secret_key_ref: Some(it), .. } => (Holder::Secret, &it.name, &it.key, it.optional),
            _ if self.is_simulated() => return Ok(None),
            EnvVarSource { field_ref: Some(field), .. } => return self.field(&field.field_path).map(Some),
            EnvVarSource { resource_field_ref: Some(it), .. } => return self.resource(it, &container.name).map(Some),
            _ => return Err("this node reads no variable from a file".to_owned()),
        };
        match self.entries(holder, name, optional)?.get(key) {
            None if optional != Some(true) => Err(self.missing_key(holder, name, key)),
            value => Ok(value.map(|value| text(value))),
        }
    }

    fn service_variables(&self) -> Variables {
        let registry = &self.kubelet.cluster.registry;
        let (kind, mut variables) = (registry.built_in::<Service>(), Variables::new());
        let links = self.spec.enable_service_links != Some(false);
        let near = if links { registry.store.list(&kind.prefix(self.pod.namespace())) } else { Vec::new() };
        let api = registry.store.get(&kind.key("default", "kubernetes"));
        for service in api.iter().chain(&near).filter_map(|entry| stored::typed::<Service>(entry).ok()) {
            // Nothing routes a service's address, but a pod on the host's network can reach the plane itself.
            let is_api = (service.namespace(), service.name()) == ("default", "kubernetes");
            describe(&service, is_api && self.address() == Some(NODE_ADDRESS), &mut variables);
        }
        variables
    }
}

/// Kubernetes' own variables, and those of Docker's links.
fn describe(service: &Service, on_host: bool, variables: &mut Variables) {
    let Some(spec) = &service.spec else { return };
    let Some(address) = spec.cluster_ip.as_deref().filter(|address| !["", "None"].contains(address)) else { return };
    let (address, shout) =
        (if on_host { NODE_ADDRESS } else { address }, |name: &str| name.to_uppercase().replace('-', "_"));
    let mut set =
        |suffix: &str, value: &str| variables.insert(format!("{}_{suffix}", shout(service.name())), value.to_owned());
    set("SERVICE_HOST", address);
    for (index, port) in spec.ports.iter().flatten().enumerate() {
        let number = match &port.target_port {
            Some(IntOrString::Int(target)) if on_host => target.to_string(),
            _ => port.port.to_string(),
        };
        let protocol = port.protocol.as_deref().unwrap_or("TCP");
        let (url, link) =
            (format!("{}://{address}:{number}", protocol.to_lowercase()), format!("PORT_{number}_{protocol}"));
        if index == 0 {
            set("SERVICE_PORT", &number);
            set("PORT", &url);
        }
        if let Some(name) = port.name.as_deref().filter(|name| !name.is_empty()) {
            set(&format!("SERVICE_PORT_{}", shout(name)), &number);
        }
        set(&link, &url);
        set(&format!("{link}_PROTO"), &protocol.to_lowercase());
        set(&format!("{link}_PORT"), &number);
        set(&format!("{link}_ADDR"), address);
    }
}

pub(super) fn expand_all(words: &Option<Vec<String>>, variables: &Variables) -> Result<Vec<String>, String> {
    let mut spent = 0;
    let words = words.iter().flatten().map(|word| expand(word, variables));
    words.map(|word| spend(&mut spent, word.len()).map(|()| word)).collect()
}

/// A name that is not known stays as it was written.
fn expand(text: &str, variables: &Variables) -> String {
    substitute(text, |name| variables.get(name).cloned().unwrap_or_else(|| format!("$({name})")))
}

/// Each variable needs a value, or the path could name the whole volume, or a part that other pods have too.
pub(super) fn expand_sub_path(text: &str, variables: &Variables) -> Result<String, String> {
    let mut missing = BTreeSet::new();
    let path = substitute(text, |name| {
        let value = variables.get(name).cloned().unwrap_or_default();
        if value.is_empty() {
            missing.insert(name.to_owned());
        }
        value
    });
    let missing: Vec<String> = missing.into_iter().collect();
    if missing.is_empty() { Ok(path) } else { Err(format!("missing value for {}", missing.join(", "))) }
}

/// `$$` is one dollar.
fn substitute(mut text: &str, mut value_of: impl FnMut(&str) -> String) -> String {
    let mut result = String::new();
    while let Some((before, rest)) = text.split_once('$').filter(|_| result.len() <= MOST_BYTES) {
        result.push_str(before);
        text = match rest.strip_prefix('(').and_then(|inner| inner.split_once(')')) {
            Some((name, after)) => {
                result.push_str(&value_of(name));
                after
            }
            None => {
                result.push('$');
                rest.strip_prefix('$').unwrap_or(rest)
            }
        };
    }
    result + text
}
