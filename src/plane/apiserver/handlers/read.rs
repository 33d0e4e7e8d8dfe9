//! Get and list.

use axum::response::Response;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Call;
use super::selection::Selection;
use super::view::View;
use crate::model::kube::edit::Edit;
use crate::plane::apiserver::status::Why;
use crate::plane::apiserver::{ApiError, ApiResult, reply};

pub(super) async fn get(call: &Call<'_>) -> ApiResult<Response> {
    requested_revision(call)?;
    let (entry, mut out) = (call.registry.show(call.kind, &call.registry.get(call.target())?).await?, Vec::new());
    View::of(call)?.one(&entry, &entry.bytes, entry.revision, &mut out)?;
    Ok(reply::json_bytes(out))
}

/// Where a paged list goes on: every page is read from the same revision.
#[derive(Serialize, Deserialize)]
struct Cursor {
    revision: u64,
    after: String,
    /// How many entries follow, so that only the first page has to count them.
    unread: usize,
}

pub(super) async fn list(call: &Call<'_>) -> ApiResult<Response> {
    let (selection, mut view, query) = (Selection::of(call)?, View::of(call)?, call.query);
    let cursor = query.get("continue").map(|text| {
        let cursor = URL_SAFE_NO_PAD.decode(text).ok().and_then(|json| serde_json::from_slice::<Cursor>(&json).ok());
        cursor.ok_or_else(|| ApiError::bad_request("invalid continue token: continue key is not valid"))
    });
    let (cursor, requested) = (cursor.transpose()?, requested_revision(call)?);
    let exact = requested.filter(|_| query.get("resourceVersionMatch") == Some("Exact"));
    let limit = query.parsed::<i64>("limit")?.and_then(|limit| usize::try_from(limit).ok()).filter(|limit| *limit > 0);
    let (store, prefix) = (&call.registry.store, call.kind.prefix(call.namespace));
    let most = limit.unwrap_or(usize::MAX);
    let (mut entries, revision) = match &cursor {
        None => store.list_at(&prefix, exact)?,
        Some(Cursor { revision, after, .. }) => (store.page_at(&prefix, after, most, *revision)?, *revision),
    };

    let (mut page, mut unread) = (Vec::new(), entries.len().max(cursor.map_or(0, |cursor| cursor.unread)));
    while let Some(last) = entries.last() {
        // A page at a time, so that little is converted that is not sent.
        for chunk in entries.chunks(most) {
            if page.len() == most {
                break;
            }
            for entry in call.registry.show_all(call.kind, chunk.to_vec()).await? {
                if page.len() < most {
                    unread = unread.saturating_sub(1);
                    page.extend(selection.matches(&entry)?.then_some(entry));
                }
            }
        }
        if page.len() == most || unread == 0 {
            break;
        }
        // The selector has left room on the page.
        entries = store.page_at(&prefix, &last.key, entries.len().saturating_mul(2), revision)?;
    }

    let mut metadata = json!({"resourceVersion": revision.to_string()});
    if let (Some(last), remaining @ 1..) = (page.last(), unread) {
        let cursor = Cursor { revision, after: last.key.to_string(), unread };
        metadata.set("continue", URL_SAFE_NO_PAD.encode(serde_json::to_vec(&cursor)?));
        metadata.set("remainingItemCount", selection.is_everything().then_some(remaining));
    }
    Ok(reply::json_bytes(view.list(&page, &metadata)?))
}

/// The `resourceVersion` parameter, unless it says that any will do. One from the future is refused.
pub(super) fn requested_revision(call: &Call<'_>) -> ApiResult<Option<u64>> {
    let current = call.registry.store.revision();
    match call.query.parsed("resourceVersion")? {
        None | Some(0) => Ok(None),
        Some(wanted) if wanted <= current => Ok(Some(wanted)),
        Some(wanted) => {
            let cause = json!({"reason": "ResourceVersionTooLarge", "message": "Too large resource version"});
            let message = format!("Timeout: Too large resource version: {wanted}, current: {current}");
            Err(ApiError::new(Why::Timeout, message).with_details(json!({"causes": [cause], "retryAfterSeconds": 1})))
        }
    }
}
