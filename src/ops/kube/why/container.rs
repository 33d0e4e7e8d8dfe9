//! Why a container does not start, stay up or become ready.

use serde_json::Value;

use super::{Inquiry, last_warning};
use crate::model::kube::loose::Loose;
use crate::ops::kube::logs::{Log, Options};
use crate::output::kube::why::Cause;

const LOG_LINES: i64 = 10;
const LOG_BYTES: u64 = 16 << 10;
const IMAGE_FAULTS: [&str; 5] =
    ["ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "ImageInspectError"];

/// What a shell or a signal means by an exit code.
const EXIT_CODES: [(i64, &str); 6] = [
    (126, "the command is not executable"),
    (127, "the command was not found"),
    (134, "SIGABRT"),
    (137, "SIGKILL"),
    (139, "SIGSEGV"),
    (143, "SIGTERM"),
];

struct Container<'a> {
    pod: &'a Value,
    spec: &'a Value,
    status: &'a Value,
    /// The events about it alone.
    events: Vec<Value>,
    /// An init container that must end, and is never Ready before it does.
    runs_once: bool,
}

impl Inquiry<'_> {
    pub(super) async fn containers(&mut self, pod: &Value, events: &[Value]) {
        for (specs, statuses) in [("initContainers", "initContainerStatuses"), ("containers", "containerStatuses")] {
            for status in pod["status"][statuses].list() {
                let name = status["name"].text();
                let spec = pod["spec"][specs].list().iter().find(|spec| spec["name"] == name).unwrap_or(&Value::Null);
                let path = format!("spec.{specs}{{{name}}}");
                let events =
                    events.iter().filter(|event| event["involvedObject"]["fieldPath"] == path).cloned().collect();
                let runs_once = specs == "initContainers" && spec["restartPolicy"] != "Always";
                let container = Container { pod, spec, status, events, runs_once };
                let cause = match (container.blocked(), container.crashed()) {
                    (None, Some((cause, previous))) => {
                        Some(Cause { log: self.last_lines(pod, name, previous).await, ..cause })
                    }
                    (blocked, _) => blocked.or_else(|| container.unready()),
                };
                self.report.causes.extend(cause);
            }
        }
    }

    async fn last_lines(&mut self, pod: &Value, container: &str, previous: bool) -> Vec<String> {
        let options = Options { previous, tail: Some(LOG_LINES), limit_bytes: Some(LOG_BYTES), ..Options::default() };
        let mut lines = Vec::new();
        match Log::of(pod, container).open(self.kube, &options).await {
            Ok(mut log) => {
                while let Ok(Some(line)) = log.next().await {
                    lines.push(String::from_utf8_lossy(&line).trim_end().replace('\t', " "));
                }
            }
            Err(error) => self.report.not_considered.push(format!("the log of {container}: {}", error.message)),
        }
        lines
    }
}

impl Container<'_> {
    fn cause(&self, reason: &str, predicate: impl std::fmt::Display) -> Cause {
        let role = if self.runs_once { "init container" } else { "container" };
        Cause::new(self.pod.label(), reason, format!("{role} {} {predicate}", self.status["name"].text()))
    }

    /// It cannot even be started.
    fn blocked(&self) -> Option<Cause> {
        let waiting = self.status["state"].get("waiting")?;
        let (reason, message) = (waiting["reason"].text(), waiting["message"].text());
        if IMAGE_FAULTS.contains(&reason) {
            // While it backs off, only an event has the registry's answer.
            let mut said = self.events.iter().rev().map(|event| event["message"].text());
            let answer = said.find(|said| said.starts_with("Failed to pull image")).unwrap_or(message);
            let answer = answer.split_once("\": ").map_or(answer, |(_, cause)| cause);
            let cause =
                self.cause(reason, format_args!("cannot get the image {}: {answer}", self.spec["image"].text()));
            return Some(cause.remedy("check the image's name and tag, and the pod's imagePullSecrets"));
        }
        let cause = self.cause(reason, format_args!("cannot start: {message}"));
        match reason {
            "" | "ContainerCreating" | "PodInitializing" | "CrashLoopBackOff" => None,
            "CreateContainerConfigError" if message.contains("not found") || message.contains("couldn't find key") => {
                Some(cause.remedy(format!("add it in {}, or mark the reference optional", self.pod.namespace())))
            }
            _ => Some(cause),
        }
    }

    /// With whether the log to read is that of the run before the present one.
    fn crashed(&self) -> Option<(Cause, bool)> {
        let (state, restarts) = (&self.status["state"], self.status["restartCount"].number());
        let end = state.get("terminated").or(self.status["lastState"].get("terminated"))?;
        let (code, should_stay) =
            (end["exitCode"].number(), !self.runs_once && self.pod["spec"]["restartPolicy"] == "Always");
        if code == 0 && (!should_stay || state.get("running").is_some() || self.pod["status"]["phase"] == "Succeeded") {
            return None;
        }
        let tally = if restarts > 0 { format!(" (restarts: {restarts})") } else { String::new() };
        let mut probes = self.events.iter().rev().filter(|event| event["reason"] == "Unhealthy");
        let probe = probes
            .find(|event| !event["message"].text().starts_with("Readiness"))
            .filter(|_| [0, 137, 143].contains(&code));
        let cause = if end["reason"] == "OOMKilled" {
            match self.spec["resources"]["limits"]["memory"].as_str() {
                Some(limit) => (self
                    .cause("OOMKilled", format_args!("ran out of memory at its limit of {limit}{tally}")))
                .remedy("raise its memory limit"),
                None => (self.cause("OOMKilled", format_args!("was killed when its node ran out of memory{tally}")))
                    .remedy("give it a memory request that covers what it uses"),
            }
        } else if let Some(probe) = probe {
            self.cause("Unhealthy", format_args!("was killed{tally}: {}", probe["message"].text()))
                .remedy("correct the probe, or give the container more time with a startupProbe")
        } else {
            let meaning = EXIT_CODES.iter().find(|(known, _)| *known == code).map(|(_, meaning)| *meaning);
            let meaning = end["message"].as_str().or(meaning).map(|text| format!(": {text}")).unwrap_or_default();
            let reason = state["waiting"]["reason"].as_str().or(end["reason"].as_str()).unwrap_or("Error");
            let cause = self.cause(reason, format_args!("exited with code {code}{tally}{meaning}"));
            if code == 0 { cause.remedy("keep its process in the foreground, or run it as a Job") } else { cause }
        };
        Some((cause, state.get("running").is_some()))
    }

    fn unready(&self) -> Option<Cause> {
        self.status["state"].get("running").filter(|_| self.status["ready"] != true)?;
        if self.runs_once {
            return Some(self.cause("PodInitializing", "has not finished"));
        }
        let probe = ["startupProbe", "readinessProbe"].into_iter().rfind(|probe| {
            self.spec.get(probe).is_some() && (*probe == "startupProbe" || self.status["started"] != false)
        })?;
        Some(match last_warning(&self.events, &["Unhealthy"]) {
            Some(event) => self.cause("Unhealthy", format_args!("is not ready: {}", event["message"].text())),
            None => self.cause("Unhealthy", format_args!("has not passed its {probe} yet")),
        })
    }
}
