//! `logs -f` of a selector or a whole workload, whose pods come and go.

use std::sync::Arc;

use futures_util::FutureExt;
use serde_json::Value;

use super::Logs;
use crate::cli::Invocation;
use crate::client::kube::{Collection, Kube};
use crate::error::{Error, Reason, Result};
use crate::ops::kube::logs::Log;
use crate::ops::kube::tail::{End, Heard, Tail};
use crate::ops::kube::wait::is_passing;
use crate::output::kube::LogPrinter;

impl Logs {
    pub(super) async fn follow_all(&self, cx: &Invocation, kube: &Arc<Kube>, pods: Collection, end: End) -> Result<()> {
        let (options, flags) = (self.options(), self.clone());
        // A pod that lacks the container of -c is passed over.
        let choice = move |pod: &Value| {
            flags.containers(pod, &mut drop).unwrap_or_default().into_iter().map(str::to_owned).collect()
        };
        let mut tail = Tail::new(kube, pods, options.clone(), self.max_log_requests.get(), end, choice)?;
        let mut printer = LogPrinter::new(cx.console, self.output, self.prefix.unwrap_or(true), true);
        let (mut has_begun, mut is_crowded) = (false, false);
        let named = |log: &Log| format!("pod/{}/{}", log.pod, log.container);
        loop {
            // Output waits in the buffer only while more is at hand.
            let next = match tail.next().now_or_never() {
                Some(next) => next,
                None => printer.flush().map(|()| tail.next())?.await,
            };
            match next {
                Some(Heard::Lines(log, lines)) => lines.iter().try_for_each(|line| {
                    let text = if options.timestamps { &line.stamped } else { line.text() };
                    printer.line(&log.namespace, &log.pod, &log.container, text)
                })?,
                Some(Heard::Delayed(log, why)) => {
                    printer.flush().map(|()| cx.console.note(format_args!("{}: {why}", named(&log))))?
                }
                Some(Heard::Unreadable(log, error)) if self.ignore_errors => {
                    cx.console.fail(&error.context(named(&log)), false)
                }
                Some(Heard::Unreadable(log, error)) => return Err(error.context(named(&log))),
                Some(Heard::Crowded) if has_begun && !is_crowded && tail.running() > self.max_log_requests.get() => {
                    is_crowded = true;
                    cx.session
                        .user
                        .warn("some logs wait until others end; raise --max-log-requests to follow them all");
                }
                Some(Heard::Synced) if !has_begun => {
                    has_begun = true;
                    self.check_start(cx, &tail)?;
                }
                Some(Heard::Lost(error)) if has_begun && is_passing(&error) => kube.warn(error.message),
                Some(Heard::Lost(error)) => return Err(error),
                Some(Heard::Crowded | Heard::Synced | Heard::Changed) => {}
                None => return printer.finish(),
            }
        }
    }

    fn check_start(&self, cx: &Invocation, tail: &Tail) -> Result<()> {
        match self.container.as_ref().or(self.container_word.as_ref()) {
            _ if tail.logs().len() == 0 => cx.console.note("There are no such pods yet. Waiting for one."),
            Some(wanted) if tail.logs().all(|logs| logs.is_empty()) => {
                return Err(Error::new(
                    Reason::NotFound,
                    format!("container {wanted} is not valid for any of the pods"),
                )
                .hint("leave out -c, or add --all-containers in its place"));
            }
            _ => {}
        }
        self.require_room_for(tail.running())
    }
}
