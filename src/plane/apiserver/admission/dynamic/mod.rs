//! Admission that the cluster's own objects configure: webhooks and policies.

mod matching;
pub(super) mod policy;
mod review;
mod scope;
pub(super) mod webhook;

use std::sync::Arc;

use serde_json::Value;

use super::Request;
use crate::plane::apiserver::ApiResult;
use crate::plane::apiserver::registry::{KEY_ROOT, stored};
use crate::plane::store::Reader;

const GROUP: &str = "admissionregistration.k8s.io";

tokio::task_local! {
    static EXEMPT: ();
}

/// Runs `work` unseen by webhooks and policies. The tasks that it spawns are seen.
pub(crate) fn exempt<F: Future>(work: F) -> impl Future<Output = F::Output> {
    EXEMPT.scope((), work)
}

/// Whether anything may want to see this write. Nothing sees the rules' own, so that a broken one can be mended.
pub(super) fn is_configured(request: &Request<'_>) -> bool {
    let has_any = |plurals| request.registry.store.has_any(&[KEY_ROOT, plurals].concat());
    // Every resource of the group begins with one of these.
    request.target.kind.group != GROUP
        && (has_any("mutating") || has_any("validating"))
        && EXEMPT.try_with(|_| ()).is_err()
}

/// The objects of one of the group's resources in name order, each as `read` made it once.
fn configured<T: Send + Sync + 'static>(
    request: &Request<'_>,
    plural: &str,
    read: fn(Value) -> T,
) -> ApiResult<Vec<Arc<T>>> {
    let entries = request.registry.store.list(&[KEY_ROOT, plural, ".", GROUP, "/"].concat());
    entries.iter().map(|entry| entry.view(|_| stored::json(entry).map(read))).collect()
}
