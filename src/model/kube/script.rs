//! What a simulated container does, as annotations and `local sim add` say it.

use std::ops::Range;
use std::time::Duration;

use serde_json::Value;

use super::quantity::Quantity;
use crate::model::{duration, text};

/// An annotation is `PREFIX` and a setting's name, then perhaps a dot and a container's.
const PREFIX: &str = "sim.cairn.local/";

#[derive(Default, PartialEq)]
pub(crate) struct Script {
    pub(crate) start_delay: Duration,
    pub(crate) stop_delay: Duration,
    exit_after: Option<Duration>,
    /// One for each run; the last repeats.
    endings: Vec<Ending>,
    /// Each line with its time since the start.
    pub(crate) log: Option<Vec<(Duration, String)>>,
    pub(crate) fail_pull: Ages,
    pub(crate) fail_startup: Ages,
    pub(crate) fail_liveness: Ages,
    pub(crate) fail_readiness: Ages,
    pub(crate) fail_post_start: bool,
    pub(crate) fail_pre_stop: bool,
    pub(crate) cpu_millis: Option<i64>,
    pub(crate) memory_bytes: Option<i64>,
}

/// When something fails, if it ever does.
pub(crate) type Ages = Option<Range<Duration>>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Code(u8),
    OutOfMemory,
    Never,
}

type Setter = fn(&mut Script, &str) -> Result<(), String>;

const SETTINGS: [(&str, Setter); 13] = [
    ("start-delay", |script, text| duration::parse(text).map(|it| script.start_delay = it)),
    ("stop-delay", |script, text| duration::parse(text).map(|it| script.stop_delay = it)),
    ("exit-after", |script, text| duration::parse(text).map(|it| script.exit_after = Some(it))),
    ("exit-code", |script, text| text.split(',').map(ending).collect::<Result<_, _>>().map(|it| script.endings = it)),
    ("log", |script, text| log(text).map(|it| script.log = Some(it))),
    ("fail-pull", |script, text| ages(text).map(|it| script.fail_pull = it)),
    ("fail-startup", |script, text| ages(text).map(|it| script.fail_startup = it)),
    ("fail-liveness", |script, text| ages(text).map(|it| script.fail_liveness = it)),
    ("fail-readiness", |script, text| ages(text).map(|it| script.fail_readiness = it)),
    ("fail-post-start", |script, text| switch(text).map(|it| script.fail_post_start = it)),
    ("fail-pre-stop", |script, text| switch(text).map(|it| script.fail_pre_stop = it)),
    ("cpu", |script, text| amount(text).map(|it| script.cpu_millis = Some(it.millis()))),
    ("memory", |script, text| amount(text).map(|it| script.memory_bytes = Some(it.units()))),
];

impl Script {
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let names = SETTINGS.map(|(name, _)| name);
        match (SETTINGS.iter().find(|(known, _)| *known == name), text::nearest(name, names)) {
            (Some((_, set)), _) => set(self, value),
            (None, Some(meant)) => Err(format!("there is no setting {name:?}; did you mean {meant:?}?")),
            (None, None) => Err(format!("there is no setting {name:?}; there are {}", names.join(", "))),
        }
    }

    /// How and at what age a run ends, after `attempt` others. `is_task` is whether it would end unscripted.
    pub(crate) fn ending(&self, attempt: usize, is_task: bool) -> (Ending, Duration) {
        let usual = if is_task || self.exit_after.is_some() { Ending::Code(0) } else { Ending::Never };
        let scripted = self.endings.get(attempt).or(self.endings.last());
        (scripted.copied().unwrap_or(usual), self.exit_after.unwrap_or_default())
    }
}

/// The setting that an annotation's key names, and the container, if it names one.
pub(crate) fn setting_of(key: &str) -> Option<(&str, Option<&str>)> {
    let name = key.strip_prefix(PREFIX)?;
    Some(name.split_once('.').map_or((name, None), |(setting, container)| (setting, Some(container))))
}

/// Those of an object's annotations that belong to a script.
pub(crate) fn annotations(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object["metadata"]["annotations"].as_object().into_iter().flatten().filter(|(key, _)| key.starts_with(PREFIX))
}

/// What is wrong with any annotation of a pod whose containers `is_container` knows.
pub(crate) fn fault(key: &str, value: &str, is_container: impl Fn(&str) -> bool) -> Option<String> {
    match setting_of(key)? {
        (_, Some(container)) if !is_container(container) => Some(format!("the pod has no container {container:?}")),
        (setting, _) => Script::default().set(setting, value).err(),
    }
}

fn ending(text: &str) -> Result<Ending, String> {
    match text.trim() {
        "oom" => Ok(Ending::OutOfMemory),
        "never" => Ok(Ending::Never),
        code => {
            code.parse().map(Ending::Code).map_err(|_| format!("{code:?} is not a code from 0 to 255, oom or never"))
        }
    }
}

/// A line that begins with `+5s ` comes so long after the one before.
fn log(text: &str) -> Result<Vec<(Duration, String)>, String> {
    const LATEST: Duration = Duration::from_hours(100 * 365 * 24);
    let mut age = Duration::ZERO;
    let lines = text.lines().map(|line| {
        let timed = line.strip_prefix('+').and_then(|rest| rest.split_once(' '));
        let timed = timed.and_then(|(pause, rest)| Some((duration::parse(pause).ok()?, rest)));
        let (pause, line) = timed.unwrap_or((Duration::ZERO, line));
        age += pause;
        if age > LATEST {
            Err("the log's pauses add up to over 100 years".to_owned())
        } else {
            Ok((age, line.to_owned()))
        }
    });
    lines.collect()
}

fn switch(text: &str) -> Result<bool, String> {
    text.parse().map_err(|_| format!("{text:?} is not true or false"))
}

fn ages(text: &str) -> Result<Ages, String> {
    let Some((from, until)) = text.split_once("..") else {
        let bad = |_| format!("{text:?} is not true, false or a span such as ..30s, 1m.. or 1m..2m");
        return Ok(switch(text).map_err(bad)?.then_some(Duration::ZERO..Duration::MAX));
    };
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { duration::parse(text) };
    let span = bound(from, Duration::ZERO)?..bound(until, Duration::MAX)?;
    if span.is_empty() { Err(format!("the span {text} does not end after it begins")) } else { Ok(Some(span)) }
}

fn amount(text: &str) -> Result<Quantity, String> {
    let amount = text.parse().ok().filter(|amount: &Quantity| amount.nanos() >= 0);
    amount.ok_or_else(|| format!("{text:?} is not an amount such as 250m or 64Mi"))
}
