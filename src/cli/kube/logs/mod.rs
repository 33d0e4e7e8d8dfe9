mod all;

use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt, TryStreamExt};
use serde_json::Value;

use super::report::note_nothing_found;
use super::select::given;
use crate::cli::Invocation;
use crate::client::kube::{Collection, Kube, Resource};
use crate::error::{Error, Reason, Result};
use crate::model::duration;
use crate::model::kube::loose::Loose;
use crate::ops::kube::logs::{self, Log, Options, Role};
use crate::ops::kube::tail::End;
use crate::ops::kube::targets::{self, Scope, Target};
use crate::ops::kube::wait;
use crate::ops::kube::write::Found;
use crate::output::kube::{LogFormat, LogPrinter};

/// With a selector there may be many pods, so only the end of each log is shown.
const TAIL_WITH_SELECTOR: i64 = 10;

/// Print a container's log
///
/// With -f and either -l or --all-pods, it goes on through new pods and restarts, and ends when a Job does.
#[derive(Clone, clap::Args)]
#[command(after_help = "Examples:
  cairn logs deployment/web --tail=20
  cairn logs -l app=web --all-containers --prefix
  cairn logs deployment/web -o json")]
pub(crate) struct Logs {
    /// A pod's name, or TYPE/NAME of a workload or a service
    #[arg(value_name = "POD", required_unless_present = "selector", conflicts_with = "selector")]
    name: Option<String>,

    /// The same as -c
    #[arg(value_name = "CONTAINER", conflicts_with_all = ["container", "all_containers"])]
    container_word: Option<String>,

    /// The container [default: the pod's first]
    #[arg(short, long, value_name = "NAME", conflicts_with = "all_containers")]
    container: Option<String>,

    /// Every container of each pod
    #[arg(long)]
    all_containers: bool,

    /// Every pod of a workload, with --prefix
    #[arg(long)]
    all_pods: bool,

    /// The pods with these labels
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<String>,

    /// Keep printing as the log grows
    #[arg(short, long)]
    follow: bool,

    /// The log of the container's previous run
    #[arg(short, long)]
    previous: bool,

    /// Only the last lines; -1 is all [default: all, or 10 with -l]
    #[arg(long, value_name = "LINES", allow_negative_numbers = true)]
    tail: Option<i64>,

    /// Only what is newer than this: 5m
    #[arg(long, value_name = "DURATION", value_parser = duration::parse, conflicts_with = "since_time")]
    since: Option<Duration>,

    /// Only what is newer than this RFC 3339 time
    #[arg(long, value_name = "TIME")]
    since_time: Option<jiff::Timestamp>,

    /// At most this many bytes of each log
    #[arg(long, value_name = "BYTES")]
    limit_bytes: Option<u64>,

    /// Begin each line with its time
    #[arg(long)]
    timestamps: bool,

    /// Begin each line with its pod and container [default: with --all-pods, or -f and -l]
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    prefix: Option<bool>,

    /// Go on with the other logs when one cannot be read
    #[arg(long)]
    ignore_errors: bool,

    /// The most logs to follow at once
    #[arg(long, value_name = "COUNT", default_value = "50")]
    max_log_requests: std::num::NonZeroUsize,

    /// How long to wait for a workload to have a pod, and with -f for the container to start
    #[arg(long, value_name = "DURATION", value_parser = duration::parse, default_value = "20s")]
    pod_running_timeout: Duration,

    /// Have the API server not verify the kubelet's certificate
    #[arg(long)]
    insecure_skip_tls_verify_backend: bool,

    /// Output format
    #[arg(short, long, value_enum, value_name = "FORMAT", default_value = "text")]
    output: LogFormat,
}

impl Logs {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        let kube = cx.session.kube()?;
        let target = self.target(&kube).await?;
        // A previous run and a count of bytes have an end of their own.
        let follows_all = self.follow && !self.previous && self.options().limit_bytes.is_none();
        if target.name.is_none() && follows_all {
            return self.follow_all(cx, &kube, target.collection, End::WithThePods).await;
        }
        let mut pods = target.objects(&kube).await?;
        if target.name.is_some() {
            let named = Found::new(target.resource().clone(), pods.remove(0));
            if self.all_pods && follows_all && named.object["kind"] != "Pod" {
                return self.follow_all(cx, &kube, logs::pods_selected_by(&named.object)?, End::With(named)).await;
            }
            pods = self.pods_of(cx, &kube, named).await?;
        } else if pods.is_empty() {
            note_nothing_found(cx.console, &[target]);
        }
        let mut logs = Vec::new();
        for pod in &pods {
            let chosen = self.containers(pod, &mut |note| cx.console.note(note))?;
            logs.extend(chosen.into_iter().map(|name| Arc::new(Log::of(pod, name))));
        }
        self.print(cx, &kube, logs).await
    }

    async fn print(&self, cx: &Invocation, kube: &Kube, logs: Vec<Arc<Log>>) -> Result<()> {
        if self.follow {
            self.require_room_for(logs.len())?;
        }
        let options = self.options();
        let each = stream::iter(logs).map(|log| lines(kube, log, &options));
        let mut lines = if self.follow { each.flatten_unordered(None).boxed() } else { each.flatten().boxed() };
        let mut printer = LogPrinter::new(cx.console, self.output, self.prefix.unwrap_or(self.all_pods), self.follow);
        loop {
            // Output waits in the buffer only while more is at hand.
            let next = match lines.next().now_or_never() {
                Some(next) => next,
                None => printer.flush().map(|()| lines.next())?.await,
            };
            match next {
                Some(Ok((log, line))) => printer.line(&log.namespace, &log.pod, &log.container, &line)?,
                Some(Err(error)) if self.ignore_errors => cx.console.fail(&error, false),
                Some(Err(error)) => return Err(error),
                None => return printer.finish(),
            }
        }
    }

    fn require_room_for(&self, logs: usize) -> Result<()> {
        if logs <= self.max_log_requests.get() {
            return Ok(());
        }
        let message = format!("that is {logs} logs to follow, and the limit is {}", self.max_log_requests);
        Err(Error::new(Reason::Failed, message).hint("raise --max-log-requests"))
    }

    fn options(&self) -> Options {
        Options {
            follow: self.follow,
            previous: self.previous,
            timestamps: self.timestamps || self.output == LogFormat::Json,
            tail: self.tail.or(self.selector.as_ref().map(|_| TAIL_WITH_SELECTOR)).filter(|lines| *lines >= 0),
            since_seconds: self.since.map(|since| since.as_secs_f64().ceil() as u64).filter(|seconds| *seconds > 0),
            since_time: self.since_time,
            limit_bytes: self.limit_bytes.filter(|bytes| *bytes > 0),
            insecure_backend: self.insecure_skip_tls_verify_backend,
        }
    }

    async fn target(&self, kube: &Arc<Kube>) -> Result<Target> {
        Ok(match &self.name {
            Some(word) if word.contains('/') => {
                targets::of_words(kube, std::slice::from_ref(word), &Scope::default()).await?.remove(0)
            }
            Some(name) => Target::named(Resource::pods(), &kube.namespace, name),
            None => {
                let labels =
                    given(&self.selector).ok_or_else(|| Error::usage("the selector is empty").hint("name a pod"))?;
                Target {
                    collection: Collection::new(Resource::pods(), Some(&kube.namespace)).with_labels(labels),
                    name: None,
                }
            }
        })
    }

    async fn pods_of(&self, cx: &Invocation, kube: &Arc<Kube>, named: Found) -> Result<Vec<Value>> {
        let is_readable = |pod: &Value| {
            let chosen = self.containers(pod, &mut drop).unwrap_or_default();
            let has_ended = matches!(pod["status"]["phase"].text(), "Succeeded" | "Failed");
            !self.follow || has_ended || chosen.iter().all(|container| logs::has_started(pod, container))
        };
        let mut pods = logs::pods_of(kube, named.object.clone()).await;
        let is_early = match &pods {
            Ok(pods) => !pods.iter().any(is_readable),
            Err(error) => error.reason == Reason::NotFound,
        };
        if is_early {
            let is_pod = named.object["kind"] == "Pod";
            let awaited = match is_pod {
                true => named.collection().only(named.object.name()),
                false => logs::pods_selected_by(&named.object)?,
            };
            cx.console.note(format_args!(
                "Waiting for {}{} to start.",
                if is_pod { "" } else { "a pod of " },
                named.object.label()
            ));
            logs::await_any(kube, &awaited, wait::deadline(self.pod_running_timeout), is_readable).await?;
            pods = logs::pods_of(kube, named.object).await;
        }
        let mut pods = pods?;
        if pods.len() > 1 && !self.all_pods {
            cx.console.note(format_args!("Found {} pods, using pod/{}", pods.len(), pods[0].name()));
            pods.truncate(1);
        }
        Ok(pods)
    }

    fn containers<'a>(&self, pod: &'a Value, note: &mut dyn FnMut(String)) -> Result<Vec<&'a str>> {
        let mut all = logs::containers(pod);
        let labelled = all.iter().map(|(role, name)| match role {
            Role::Main => (*name).to_owned(),
            Role::Init => format!("{name} (init)"),
            Role::Ephemeral => format!("{name} (ephem)"),
        });
        let choices = labelled.collect::<Vec<_>>().join(", ");
        if let Some(wanted) = self.container.as_ref().or(self.container_word.as_ref()) {
            let invalid =
                || Error::new(Reason::NotFound, format!("container {wanted} is not valid for pod {}", pod.name()));
            let found = all.iter().find(|(_, name)| name == wanted).map(|(_, name)| vec![*name]);
            return found.ok_or_else(|| invalid().hint(format!("choose one of {choices}")));
        }
        if self.all_containers {
            all.sort_by_key(|(role, _)| *role);
        } else if let Some(annotated) = logs::annotated_container(pod) {
            return Ok(vec![annotated]);
        } else if all.len() > 1 {
            all.truncate(1);
            note(format!("Defaulted container \"{}\" out of: {choices}", all[0].1));
        }
        Ok(all.into_iter().map(|(_, name)| name).collect())
    }
}

fn lines<'a>(kube: &'a Kube, log: Arc<Log>, options: &'a Options) -> BoxStream<'a, Result<(Arc<Log>, bytes::Bytes)>> {
    let opened = async move {
        let lines = log.open(kube, options).await?;
        Ok::<_, Error>(stream::try_unfold((lines, log), |(mut lines, log)| async move {
            Ok(lines.next().await?.map(|line| ((log.clone(), line), (lines, log))))
        }))
    };
    stream::once(opened).try_flatten().boxed()
}
