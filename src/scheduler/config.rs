//! Profiles, from a KubeSchedulerConfiguration.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Profile;
use super::plugins::{self, ABSENT, Entry};
use super::profile::{Point, Step};
use super::queue::BackOff;
use crate::error::{AtPath, Error, Result};
use crate::model::kube::edit::Edit;
use crate::model::kube::manifest;
use crate::model::kube::pod::DEFAULT_SCHEDULER;
use crate::model::text;

const API_VERSION: &str = "kubescheduler.config.k8s.io/v1";
const KIND: &str = "KubeSchedulerConfiguration";

/// Where a cluster can tell `why` and `plan` its configuration: a ConfigMap's namespace, name and key.
pub(crate) const PUBLISHED: (&str, &str, &str) = ("kube-system", "cairn-scheduler", "config.yaml");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ConfigFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl ConfigFile {
    /// For a flag: the file is read and checked at once, so that nothing starts with a bad one.
    pub(crate) fn of_flag(path: &str) -> Result<Self> {
        let bytes = std::fs::read(path).at("read", path.as_ref())?;
        let text = text::decode(&bytes).map_err(|cause| Error::invalid(format!("cannot read {path}: {cause}")))?;
        let file = Self { name: path.to_owned(), text };
        Config::read(Some(&file)).map(|_| file)
    }
}

pub(crate) struct Config {
    profiles: Vec<Arc<Profile>>,
    pub(super) back_off: BackOff,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct File {
    profiles: Vec<ProfileFile>,
    percentage_of_nodes_to_score: Option<u8>,
    pod_initial_backoff_seconds: Option<u32>,
    pod_max_backoff_seconds: Option<u32>,
    extenders: Vec<IgnoredAny>,
}

/// These are about upstream's process, and have no bearing on where a pod goes.
const ABOUT_THE_PROCESS: [&str; 6] = [
    "clientConnection",
    "delayCacheUntilActive",
    "enableContentionProfiling",
    "enableProfiling",
    "leaderElection",
    "parallelism",
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct ProfileFile {
    scheduler_name: Option<String>,
    percentage_of_nodes_to_score: Option<u8>,
    plugins: BTreeMap<Point, PluginSet>,
    plugin_config: Vec<Arguments>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PluginSet {
    enabled: Vec<Named>,
    disabled: Vec<Named>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
    weight: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    name: String,
    #[serde(default)]
    args: Value,
}

impl Config {
    /// With no file, upstream's defaults.
    pub(crate) fn read(file: Option<&ConfigFile>) -> Result<Self> {
        let Some(ConfigFile { name, text }) = file else { return Self::of(File::default()).map_err(Error::invalid) };
        let manifests = manifest::read(name, text.as_bytes(), &mut drop)?;
        let mut object = match &manifests[..] {
            [one] if one.kind() == KIND && one.api_version() == API_VERSION => one.object.clone(),
            _ => return Err(Error::invalid(format!("{name} must hold one {KIND} of {API_VERSION}"))),
        };
        ABOUT_THE_PROCESS.iter().chain(&["apiVersion", "kind"]).for_each(|field| object.set(field, Value::Null));
        let parsed = File::deserialize(object).map_err(|cause| cause.to_string());
        parsed.and_then(Self::of).map_err(|problem| Error::invalid(problem).context(name))
    }

    pub(crate) fn profile(&self, scheduler_name: &str) -> Option<&Arc<Profile>> {
        self.profiles.iter().find(|profile| profile.name == scheduler_name)
    }

    /// The profile of this name, or else the first.
    pub(crate) fn nearest(&self, scheduler_name: &str) -> &Arc<Profile> {
        self.profile(scheduler_name).unwrap_or(&self.profiles[0])
    }

    fn of(mut file: File) -> Result<Self, String> {
        if !file.extenders.is_empty() {
            return Err("extenders are not supported; write the rule for the Cel plugin".to_owned());
        }
        let seconds = |given: Option<u32>, default| Duration::from_secs(given.unwrap_or(default).into());
        let (first, longest) =
            (seconds(file.pod_initial_backoff_seconds, 1), seconds(file.pod_max_backoff_seconds, 10));
        if first.is_zero() || longest < first {
            return Err("podInitialBackoffSeconds must be from 1 to podMaxBackoffSeconds".to_owned());
        }
        if file.profiles.is_empty() {
            file.profiles.push(ProfileFile::default());
        }
        let mut config = Self { profiles: Vec::new(), back_off: BackOff { first, longest } };
        for mut given in file.profiles {
            let name = given.scheduler_name.take().unwrap_or_else(|| DEFAULT_SCHEDULER.to_owned());
            let in_profile = |problem: &str| format!("profile {name:?}: {problem}");
            let percentage = given.percentage_of_nodes_to_score.or(file.percentage_of_nodes_to_score).unwrap_or(0);
            if percentage > 100 {
                return Err(in_profile("percentageOfNodesToScore must be from 0 to 100"));
            }
            if config.profile(&name).is_some() {
                return Err(in_profile("it is given twice"));
            }
            let steps = given.steps().map_err(|problem| in_profile(&problem))?;
            config.profiles.push(Arc::new(Profile { name, percentage: percentage.into(), steps }));
        }
        Ok(config)
    }
}

/// A plugin with its weight.
type Chosen = (Entry, i64);

impl PluginSet {
    /// What it enables comes first, as in upstream, and then what it leaves of `inherited`.
    fn over(&self, inherited: Vec<Chosen>) -> Result<Vec<Chosen>, String> {
        for Named { name, .. } in self.disabled.iter().filter(|each| each.name != "*") {
            plugins::find(name)
                .map(drop)
                .or_else(|unknown| if ABSENT.contains(&&**name) { Ok(()) } else { Err(unknown) })?;
        }
        let mut chosen: Vec<Chosen> = Vec::new();
        for Named { name, weight } in &self.enabled {
            if chosen.iter().any(|(entry, _)| entry.name == name) {
                return Err(format!("plugin {name:?} is enabled twice"));
            }
            chosen.push((plugins::find(name)?, weight.unwrap_or(1).max(1).into()));
        }
        let named = |list: &[Named], entry: &Entry| list.iter().any(|each| each.name == entry.name || each.name == "*");
        let kept = |(entry, _): &Chosen| !named(&self.disabled, entry) && !named(&self.enabled, entry);
        chosen.extend(inherited.into_iter().filter(kept));
        Ok(chosen)
    }
}

impl ProfileFile {
    fn steps(&self) -> Result<[Vec<Step>; Point::ALL.len()], String> {
        let (none, mut built) = (PluginSet::default(), self.configured()?);
        let set = |point| self.plugins.get(&point).unwrap_or(&none);
        // Giving arguments to a plugin that no list names is taken to enable it.
        let is_listed = |name| self.plugins.values().flat_map(|set| &set.enabled).any(|each| each.name == name);
        let defaults = plugins::defaults();
        let is_default = |name| defaults.iter().any(|(entry, _)| entry.name == name);
        let implied = built.keys().filter(|name| !is_listed(**name) && !is_default(**name));
        let implied: Vec<_> = implied.map(|name| Ok((plugins::find(name)?, 1))).collect::<Result<_, String>>()?;
        let mut everywhere = set(Point::Everywhere).over([defaults.clone(), implied].concat())?;
        if set(Point::Everywhere).disabled.iter().all(|each| each.name != "*") {
            let usual = |entry: &Entry| defaults.iter().position(|(default, _)| default.name == entry.name);
            everywhere.sort_by_key(|(entry, _)| usual(entry).unwrap_or(usize::MAX));
        }

        let mut steps: [Vec<Step>; Point::ALL.len()] = Default::default();
        for point in Point::ALL {
            let extends = |(entry, _): &&Chosen| entry.extends(point);
            for (entry, weight) in set(point).over(everywhere.iter().filter(extends).cloned().collect())? {
                if !entry.extends(point) {
                    return Err(format!("plugin {:?} does not extend {point:?}", entry.name));
                }
                if !built.contains_key(entry.name) {
                    built.insert(entry.name, entry.build(json!({}))?);
                }
                steps[point as usize].push(Step { name: entry.name, plugin: built[entry.name].clone(), weight });
            }
        }
        for (before, main) in [(Point::PreFilter, Point::Filter), (Point::PreScore, Point::Score)] {
            let runs_at = |point: Point, name: &str| steps[point as usize].iter().any(|step| step.name == name);
            let is_disabled =
                |name: &str| set(before).disabled.iter().any(|each| each.name == name || each.name == "*");
            let halved = steps[main as usize].iter().find(|step| is_disabled(step.name) && !runs_at(before, step.name));
            let lone = set(before).enabled.iter().find(|each| !runs_at(main, &each.name));
            if let Some(name) = halved.map(|step| step.name).or(lone.map(|each| &*each.name)) {
                return Err(format!("plugin {name:?} must run at both {before:?} and {main:?}, or at neither"));
            }
        }
        if steps[Point::Bind as usize].is_empty() {
            return Err("at least one bind plugin is needed".to_owned());
        }
        Ok(steps)
    }

    /// The plugins that are given arguments.
    fn configured(&self) -> Result<BTreeMap<&'static str, Arc<dyn super::Plugin>>, String> {
        let mut built = BTreeMap::new();
        for Arguments { name, args } in &self.plugin_config {
            let (entry, mut args) = (plugins::find(name)?, if args.is_null() { json!({}) } else { args.clone() });
            ["apiVersion", "kind"].into_iter().for_each(|marker| args.set(marker, Value::Null));
            if built.insert(entry.name, entry.build(args)?).is_some() {
                return Err(format!("plugin {name:?} is configured twice"));
            }
        }
        Ok(built)
    }
}
