//! A cloud's settings, merged as the openstack client merges them.
//!
//! From weakest to strongest: the profile in `clouds-public.yaml`, `clouds.yaml`, `secure.yaml`, the region's own
//! values, `OS_*` variables, `--os-*` flags.

mod document;
pub(crate) mod keys;
mod search;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub(crate) use search::{expand, folders};
pub(crate) use settings::{CloudSettings, Origin};

use self::document::Entry;
use self::search::Source;
use crate::client::environment::Environment;
use crate::error::{Error, Result};
use crate::model::text::nearest;

/// Which cloud to read. Flags apply to all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CloudChoice {
    /// An entry of the user's `clouds.yaml`, with `OS_*` variables on top.
    Named(String),
    /// The same, named by a context: variables may complete it, but not those of another login.
    OfContext(String),
    FromEnvironment,
    /// An entry of this one file, which no variable changes.
    File {
        path: PathBuf,
        name: String,
    },
}

/// The clouds in the user's `clouds.yaml` and `secure.yaml`, sorted.
pub(crate) fn names(env: &Environment) -> Result<Vec<String>> {
    Ok(names_in(&search::clouds(env)?))
}

pub(crate) fn resolve(
    choice: &CloudChoice,
    env: &Environment,
    flags: &BTreeMap<String, String>,
) -> Result<CloudSettings> {
    let mut settings = CloudSettings::default();
    let (mut entries, mut overrides) = match choice {
        CloudChoice::FromEnvironment => (Vec::new(), variables(env, |_| true)),
        CloudChoice::Named(name) | CloudChoice::OfContext(name) => {
            settings.name = Some(name.clone());
            let mut entries = entries_named(name, search::clouds(env)?, env)?;
            add_profile(&mut entries, env)?;
            (entries, variables(env, keys::has_flag))
        }
        CloudChoice::File { path, name } => {
            settings.name = Some(name.clone());
            (entries_named(name, vec![Source::read(path)?], env)?, CloudSettings::default())
        }
    };
    for (path, entry) in &entries {
        settings.overlay(from_file(path, entry));
    }
    let outranks_variables = settings.name.as_deref() != env.get("OS_CLOUD");
    let variables_are_foreign = match choice {
        CloudChoice::OfContext(_) => overrides.get("auth_url").or(env.get("OS_CLOUD")).is_some(),
        _ => is_elsewhere(&settings, &overrides),
    };
    if outranks_variables && variables_are_foreign {
        overrides = CloudSettings::default();
    }
    for (key, value) in flags {
        overrides.set(key, value, Origin::Flag(keys::flag(key)));
    }
    if let Some((path, entry)) = entries.iter_mut().rfind(|(_, entry)| !entry.regions.is_empty()) {
        let wanted = overrides.get("region_name").or(settings.get("region_name"));
        let region = entry.regions.iter().find(|region| wanted.is_none_or(|wanted| region.name == wanted));
        if let Some(region) = region {
            settings.set("region_name", &region.name, Origin::File(path.clone()));
            settings.overlay(region.values.as_ref().map(|own| from_file(path, own)).unwrap_or_default());
        }
    }
    settings.overlay(overrides);
    silence_rivals(&mut settings, flags);
    settle_region(&mut settings);
    if *choice == CloudChoice::FromEnvironment && settings.get("auth_url").is_none() {
        return Err(nothing_chosen(env));
    }
    Ok(settings)
}

/// Whether the variables are for another server, as after an openrc file or `local env`. Merging them would send a
/// command meant for one cloud to the other.
fn is_elsewhere(cloud: &CloudSettings, variables: &CloudSettings) -> bool {
    let server = |settings: &CloudSettings| settings.url("auth_url").ok().flatten().map(|url| url.origin());
    server(cloud).zip(server(variables)).is_some_and(|(own, other)| own != other)
}

fn names_in(sources: &[Source]) -> Vec<String> {
    let names: BTreeSet<_> = sources.iter().flat_map(|source| source.entries.keys().cloned()).collect();
    names.into_iter().collect()
}

fn entries_named(name: &str, mut sources: Vec<Source>, env: &Environment) -> Result<Vec<(PathBuf, Entry)>> {
    let entries: Vec<_> = sources.iter_mut().filter_map(|source| source.take(name)).collect();
    if !entries.is_empty() {
        return Ok(entries);
    }
    let Some(source) = sources.first() else {
        let searched: Vec<_> = folders(env).iter().map(|folder| folder.display().to_string()).collect();
        return Err(Error::config(format!("there is no cloud named {name:?}, as no clouds.yaml was found"))
            .hint(format!("put one in {}, or set OS_CLIENT_CONFIG_FILE", searched.join(" or "))));
    };
    let known = names_in(&sources);
    let hint = match nearest(name, known.iter().map(String::as_str)) {
        Some(close) => format!("did you mean {close:?}?"),
        None if known.is_empty() => "add it under `clouds:`".to_owned(),
        None => format!("it has {}", known.join(", ")),
    };
    Err(Error::config(format!("there is no cloud named {name:?} in {}", source.path.display())).hint(hint))
}

fn add_profile(entries: &mut Vec<(PathBuf, Entry)>, env: &Environment) -> Result<()> {
    let Some(profile) = entries.iter().rev().find_map(|(_, entry)| entry.values.get("profile")) else { return Ok(()) };
    match search::profiles(env)?.and_then(|mut source| source.take(profile)) {
        Some(found) => entries.insert(0, found),
        // The address is the one thing of a vendor's profile that cairn cannot do without.
        None if entries.iter().any(|(_, entry)| entry.values.contains_key("auth_url")) => {}
        None => {
            return Err(Error::config(format!("the profile {profile:?} is in no clouds-public.yaml"))
                .hint("cairn ships no vendor profiles: add it there, or give the cloud its auth_url"));
        }
    }
    Ok(())
}

fn from_file(path: &Path, entry: &Entry) -> CloudSettings {
    let mut settings = CloudSettings::default();
    for (key, value) in &entry.values {
        settings.set(key, value, Origin::File(path.to_owned()));
    }
    settings
}

fn variables(env: &Environment, applies: fn(&str) -> bool) -> CloudSettings {
    let mut settings = CloudSettings::default();
    for (variable, value) in env.iter() {
        let Some(key) = variable.strip_prefix("OS_").and_then(keys::recognise) else { continue };
        let yields = key.is_old && settings.get(&key.name).is_some();
        // An openrc file saved on Windows leaves a carriage return on each value.
        let value = value.trim_end_matches('\r');
        if applies(&key.name) && key.name != "profile" && !yields && !value.is_empty() {
            settings.set(&key.name, value, Origin::Variable(variable.to_owned()));
        }
    }
    settings
}

/// `--os-project-name` must not lose to a `project_id` left in a file, nor clash with its `system_scope`.
fn silence_rivals(settings: &mut CloudSettings, flags: &BTreeMap<String, String>) {
    let is_flag = |key: &&str| flags.contains_key(*key);
    let groups = keys::RIVALS.iter().map(|rivals| (*rivals, *rivals)).chain([(keys::SCOPES, keys::SCOPES_BUT_DOMAIN)]);
    for (_, losers) in groups.filter(|(winners, _)| winners.iter().any(is_flag)) {
        losers.iter().filter(|key| !is_flag(key)).for_each(|key| settings.unset(key));
    }
}

/// Takes the first of several regions, and fills it into an address that asks for it.
fn settle_region(settings: &mut CloudSettings) {
    let Some(region) = settings.get("region_name").and_then(|list| list.split(',').next()).map(str::to_owned) else {
        return;
    };
    let auth_url = settings.get("auth_url").unwrap_or_default().replace("{region_name}", &region);
    for (key, value) in [("auth_url", auth_url), ("region_name", region)] {
        if let Some(origin) = settings.origin(key).cloned() {
            settings.set(key, &value, origin);
        }
    }
}

fn nothing_chosen(env: &Environment) -> Error {
    match names(env) {
        Ok(known) if known.is_empty() => Error::config("no cloud is configured")
            .hint("write a clouds.yaml, set OS_AUTH_URL, or start a local one with `cairn local up`"),
        Ok(known) => Error::config("no cloud is chosen")
            .hint(format!("name one with --os-cloud or OS_CLOUD: {}", known.join(", "))),
        Err(error) => error,
    }
}
