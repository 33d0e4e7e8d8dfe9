//! Charges new pods to their namespaces' quotas, as a server would.

use std::sync::Arc;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Pod, ResourceQuota};

use crate::informer::Watched;
use crate::model::kube::quantity::Quantity;
use crate::model::kube::quota::{self, Metered, Object, Usage};

#[derive(Clone, Default)]
pub(super) struct Quotas {
    accounts: Vec<Account>,
    now: Timestamp,
}

#[derive(Clone)]
struct Account {
    quota: ResourceQuota,
    limits: Usage,
    used: Usage,
}

fn metered(pod: &Arc<Pod>) -> Metered<'static> {
    Metered { resource: "pods", object: Object::Pod(pod.clone()) }
}

impl Account {
    fn covers(&self, pod: &Pod) -> bool {
        self.quota.metadata.namespace == pod.metadata.namespace
    }
}

impl Quotas {
    /// The server's own count holds where there is one, since the user may not see every pod.
    pub(super) fn new(quotas: Vec<ResourceQuota>, pods: &[Arc<Pod>]) -> Self {
        let now = Timestamp::now();
        let open = |quota: ResourceQuota| {
            let limits = quota::read(quota::hard(&quota));
            let used = limits.keys().map(|name| (name.clone(), Quantity::count(0))).collect();
            let mut account = Account { quota, limits, used };
            for pod in pods {
                if account.covers(pod) {
                    quota::add(&mut account.used, &metered(pod).usage(&account.quota, now));
                }
            }
            account.used.extend(quota::read(account.quota.status.as_ref().and_then(|status| status.used.as_ref())));
            account
        };
        Self { accounts: quotas.into_iter().map(open).collect(), now }
    }

    pub(super) fn give_back(&mut self, pod: &Arc<Pod>) {
        for Account { quota, used, .. } in self.accounts.iter_mut().filter(|account| account.covers(pod)) {
            for (name, less) in metered(pod).usage(quota, self.now) {
                used.entry(name)
                    .and_modify(|sum| *sum = sum.with_nanos(sum.nanos().saturating_sub(less.nanos()).max(0)));
            }
        }
    }

    /// What each quota of its namespace would have used with this pod.
    pub(super) fn with(&self, pod: &Arc<Pod>) -> Result<Vec<Usage>, String> {
        let grant = |Account { quota, limits, used }: &Account| {
            quota::grant(quota, limits, used, &quota::demand(quota, limits, None, &metered(pod), self.now)?)
        };
        self.accounts.iter().filter(|account| account.covers(pod)).map(grant).collect()
    }

    pub(super) fn charge(&mut self, pod: &Arc<Pod>) -> Result<(), String> {
        let granted = self.with(pod)?;
        let accounts = self.accounts.iter_mut().filter(|account| account.covers(pod));
        accounts.zip(granted).for_each(|(account, used)| account.used = used);
        Ok(())
    }

    /// What the quotas of the pod's namespace limit beside pods.
    pub(super) fn gaps_for(&self, pod: &Pod) -> impl Iterator<Item = String> {
        self.accounts.iter().filter(move |account| account.covers(pod)).filter_map(|Account { quota, used, .. }| {
            let others = used.keys().map(String::as_str).filter(|name| quota::resource_behind(name) != "pods");
            let others = others.collect::<Vec<_>>().join(", ");
            (!others.is_empty()).then(|| format!("{others} in the quota {}", quota.key()))
        })
    }
}
