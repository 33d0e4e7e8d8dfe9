//! Streams the changes of a selection, one JSON event a line.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use futures_util::stream;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::selection::Selection;
use super::view::View;
use super::{Call, read};
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::registry::{Kind, Registry, stored};
use crate::plane::apiserver::{ApiResult, reply};
use crate::plane::store::{Change, Entry, Watch};

const DEFAULT_LIFETIME: Duration = Duration::from_secs(45 * 60);
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(60);
/// Initial events are written this many at a time, so that a long list is never held whole as text.
const INITIAL_BATCH: usize = 256;

struct Watcher {
    registry: Arc<Registry>,
    kind: Arc<Kind>,
    selection: Selection,
    view: View,
    initial: std::vec::IntoIter<Arc<Entry>>,
    /// `sendInitialEvents` clients wait for the bookmark that ends those.
    owes_initial_bookmark: bool,
    wants_bookmarks: bool,
    changes: Watch,
    deadline: Instant,
    ended: bool,
}

pub(super) fn serve(call: &Call<'_>) -> ApiResult<Response> {
    let (query, store, prefix) = (call.query, &call.registry.store, call.kind.prefix(call.namespace));
    let requested = read::requested_revision(call)?;
    let asked = query.get("sendInitialEvents").map(|_| query.flag("sendInitialEvents"));
    let (initial, revision) = match asked.unwrap_or(requested.is_none()) {
        true => store.list_at(&prefix, None)?,
        false => (Vec::new(), requested.unwrap_or_else(|| store.revision())),
    };
    let lifetime = query.parsed::<u32>("timeoutSeconds")?.filter(|seconds| *seconds > 0);
    let watcher = Watcher {
        registry: call.registry.clone(),
        kind: call.kind.clone(),
        selection: Selection::of(call)?,
        view: View::of(call)?,
        initial: initial.into_iter(),
        owes_initial_bookmark: asked == Some(true),
        wants_bookmarks: query.flag("allowWatchBookmarks"),
        changes: store.watch(prefix, revision),
        deadline: Instant::now() + lifetime.map_or(DEFAULT_LIFETIME, |seconds| Duration::from_secs(seconds.into())),
        ended: false,
    };
    let chunks = stream::unfold(watcher, |mut watcher| async {
        let mut out = Vec::new();
        while out.is_empty() && !watcher.ended {
            if let Err(failure) = watcher.advance(&mut out).await {
                out.truncate(out.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1));
                plain_event("ERROR", &failure.to_status(), &mut out);
                watcher.ended = true;
            }
        }
        (!out.is_empty()).then_some((Ok::<_, Infallible>(out), watcher))
    });
    Ok(reply::json_bytes(Body::from_stream(chunks)))
}

impl Watcher {
    async fn advance(&mut self, out: &mut Vec<u8>) -> ApiResult<()> {
        if self.initial.len() > 0 {
            let batch = self.initial.by_ref().take(INITIAL_BATCH).collect();
            for entry in self.registry.show_all(&self.kind, batch).await? {
                if self.selection.matches(&entry)? {
                    self.event("ADDED", &entry, &entry.bytes, entry.revision, out)?;
                }
            }
        } else if std::mem::take(&mut self.owes_initial_bookmark) {
            self.bookmark(json!({"k8s.io/initial-events-end": "true"}), out);
        } else {
            let wake = self.deadline.min(Instant::now() + BOOKMARK_INTERVAL);
            let next = tokio::select! {
                biased;
                next = tokio::time::timeout_at(wake, self.changes.next()) => next,
                // The client comes back, and is then served by the new definition.
                () = self.kind.retired() => {
                    self.ended = true;
                    return Ok(());
                }
            };
            match next {
                Ok(changes) => {
                    for change in changes? {
                        let change = self.shown(change).await?;
                        self.change(&change, out)?;
                    }
                }
                Err(_) if self.wants_bookmarks => self.bookmark(Value::Null, out),
                Err(_) => {}
            }
            self.ended = Instant::now() >= self.deadline;
        }
        Ok(())
    }

    async fn shown(&mut self, mut change: Change) -> ApiResult<Change> {
        // With no selector, all that counts of the earlier side is that there was one.
        let needs_before = change.after.is_none() || !self.selection.is_everything();
        for entry in change.before.iter_mut().filter(|_| needs_before).chain(&mut change.after) {
            *entry = self.registry.show(&self.kind, entry).await?;
        }
        Ok(change)
    }

    /// An object that enters or leaves the selection is added or deleted, as this watcher sees it.
    fn change(&mut self, change: &Change, out: &mut Vec<u8>) -> ApiResult<()> {
        let selected = |side: &Option<Arc<Entry>>| match side {
            Some(entry) => Ok(self.selection.matches(entry)?.then(|| entry.clone())),
            None => ApiResult::Ok(None),
        };
        match (selected(&change.before)?, selected(&change.after)?) {
            (None, None) => Ok(()),
            (None, Some(entry)) => self.event("ADDED", &entry, &entry.bytes, change.revision, out),
            (Some(_), Some(entry)) => self.event("MODIFIED", &entry, &entry.bytes, change.revision, out),
            (Some(entry), None) => {
                let last = stored::at_revision(&entry, &self.kind, change.revision)?;
                self.event("DELETED", &entry, &last, change.revision, out)
            }
        }
    }

    fn event(&mut self, name: &str, entry: &Entry, bytes: &[u8], revision: u64, out: &mut Vec<u8>) -> ApiResult<()> {
        out.extend(format!(r#"{{"type":"{name}","object":"#).bytes());
        self.view.one(entry, bytes, revision, out)?;
        out.extend_from_slice(b"}\n");
        Ok(())
    }

    fn bookmark(&self, annotations: Value, out: &mut Vec<u8>) {
        let mut metadata = json!({"resourceVersion": self.changes.revision().to_string()});
        metadata.set("annotations", annotations);
        plain_event("BOOKMARK", &self.view.bookmark(&metadata), out);
    }
}

fn plain_event(name: &str, object: &Value, out: &mut Vec<u8>) {
    out.extend(format!("{{\"type\":\"{name}\",\"object\":{object}}}\n").bytes());
}
