//! Rules that look past the object itself before it is written: first those that may change it, then those that judge.

mod classes;
mod dynamic;
mod limit_range;
mod lookup;
pub(super) mod namespace;
mod pod;
mod priority;
mod runtime_class;

use serde_json::Value;

pub(crate) use dynamic::exempt;
pub(crate) use dynamic::policy::REASONS as POLICY_REASONS;

use super::ApiResult;
use super::registry::{Registry, Target, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Create,
    Update,
    Delete,
    /// exec, attach or port-forward, whose options stand in for the object.
    Connect,
}

/// One write that is waiting to be admitted.
pub(crate) struct Request<'a> {
    pub(crate) registry: &'a Registry,
    /// The name is empty while it is still to be generated.
    pub(crate) target: Target<'a>,
    pub(crate) operation: Operation,
    /// As the URL names it, or `""`.
    pub(crate) subresource: &'static str,
    pub(crate) old: Option<&'a Value>,
    pub(crate) write: &'a mut Write,
}

struct Plugin<F> {
    /// `pods`, `pods/status` or `roles.rbac.authorization.k8s.io`; `*` is every resource and subresource.
    resource: &'static str,
    operations: &'static [Operation],
    run: F,
}

type Mutate = fn(&mut Request<'_>, &mut Value) -> ApiResult<()>;
/// The object is null in a delete.
type Validate = fn(&mut Request<'_>, &Value) -> ApiResult<()>;

const CREATE: &[Operation] = &[Operation::Create];
const WRITE: &[Operation] = &[Operation::Create, Operation::Update];
const DELETE: &[Operation] = &[Operation::Delete];

/// In the order they run.
const MUTATING: &[Plugin<Mutate>] = &[
    Plugin { resource: "*", operations: CREATE, run: namespace::lifecycle },
    Plugin { resource: "pods", operations: CREATE, run: limit_range::fill },
    Plugin { resource: "pods/resize", operations: WRITE, run: limit_range::fill },
    Plugin { resource: "pods", operations: CREATE, run: pod::service_account },
    Plugin { resource: "pods", operations: WRITE, run: priority::resolve },
    Plugin { resource: "pods", operations: WRITE, run: pod::default_tolerations },
    Plugin { resource: "persistentvolumeclaims", operations: CREATE, run: classes::default_storage },
    Plugin { resource: "persistentvolumeclaims", operations: CREATE, run: classes::protect_in_use },
    Plugin { resource: "persistentvolumes", operations: CREATE, run: classes::protect_in_use },
    Plugin { resource: "pods", operations: CREATE, run: runtime_class::apply },
    Plugin { resource: "ingresses.networking.k8s.io", operations: CREATE, run: classes::default_ingress },
];

const VALIDATING: &[Plugin<Validate>] = &[
    Plugin { resource: "*", operations: WRITE, run: super::access::admit },
    Plugin { resource: "*", operations: WRITE, run: super::access::pod_security::admit },
    Plugin { resource: "namespaces", operations: DELETE, run: namespace::spare_immortal },
    Plugin { resource: "pods", operations: CREATE, run: limit_range::enforce },
    Plugin { resource: "pods/resize", operations: WRITE, run: limit_range::enforce },
    Plugin { resource: "persistentvolumeclaims", operations: WRITE, run: limit_range::enforce },
    Plugin { resource: "pods", operations: CREATE, run: runtime_class::check_overhead },
    Plugin { resource: "pods", operations: CREATE, run: pod::limit_secrets },
    Plugin { resource: "pods/ephemeralcontainers", operations: WRITE, run: pod::limit_secrets },
    Plugin { resource: "priorityclasses.scheduling.k8s.io", operations: WRITE, run: priority::one_default },
    Plugin { resource: "priorityclasses.scheduling.k8s.io", operations: DELETE, run: priority::spare_system },
    Plugin { resource: "persistentvolumeclaims", operations: WRITE, run: classes::allow_expansion },
];

impl<F> Plugin<F> {
    fn covers(&self, request: &Request<'_>) -> bool {
        let (resource, subresource) = self.resource.split_once('/').unwrap_or((self.resource, ""));
        let named = || request.target.kind.is(resource) && request.subresource == subresource;
        self.operations.contains(&request.operation) && (resource == "*" || named())
    }
}

pub(super) async fn mutate(request: &mut Request<'_>, object: &mut Value) -> ApiResult<()> {
    mutate_built_in(request, object)?;
    // Boxed, so that the many writes which meet no webhook stay small.
    if dynamic::is_configured(request) { Box::pin(dynamic::webhook::mutate(request, object)).await } else { Ok(()) }
}

fn mutate_built_in(request: &mut Request<'_>, object: &mut Value) -> ApiResult<()> {
    for plugin in MUTATING {
        if plugin.covers(request) {
            (plugin.run)(request, object)?;
        }
    }
    Ok(())
}

pub(super) async fn validate(request: &mut Request<'_>, object: &Value) -> ApiResult<()> {
    for plugin in VALIDATING {
        if plugin.covers(request) {
            (plugin.run)(request, object)?;
        }
    }
    if dynamic::is_configured(request) {
        Box::pin(dynamic::policy::validate(request, object)).await?;
        Box::pin(dynamic::webhook::validate(request, object)).await?;
    }
    Ok(())
}
