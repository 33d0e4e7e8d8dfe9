mod binding;
mod expressions;
mod matching;
mod policy;
mod webhook;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    let kinds = [webhook::mutating(), policy::kind(), binding::kind(), webhook::validating()];
    kinds.into_iter().map(|kind| kind.cluster_scoped().category("api-extensions").counting_generations()).collect()
}
