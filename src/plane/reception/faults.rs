//! The failures that the admin has asked for.

use std::time::Duration;

use aws_lc_rs::digest::{SHA256, digest};
use clap::{ArgGroup, value_parser};
use http::StatusCode;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use super::asked::{Matcher, Packed, Service};
use crate::error::{Error, Reason, Result};
use crate::model::duration;

/// Reading, writing and removing.
const STORE_VERBS: [&str; 3] = ["get", "create", "delete"];

/// What is to fail, how, and how often.
#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
#[command(group(ArgGroup::new("effect").required(true).multiple(true)))]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct FaultRule {
    #[command(flatten)]
    #[serde(flatten)]
    pub(crate) matcher: Matcher,

    /// Fail this image store instead of a request; its verbs are get, create and delete
    #[arg(long, value_name = "NAME", group = "effect", conflicts_with_all = ["service", "resource"])]
    pub(crate) store: Option<String>,

    /// Answer with this status, from 400 to 599, and do not act on the request
    #[arg(long, value_name = "CODE", group = "effect", value_parser = value_parser!(u16).range(400..600))]
    pub(crate) status: Option<u16>,

    /// Send this Retry-After with the status; many clients retry only then
    #[arg(long, value_name = "SECONDS", requires = "status", conflicts_with = "store")]
    pub(crate) retry_after: Option<u32>,

    /// Wait this long first, in real time
    #[arg(long = "delay", value_name = "DURATION", group = "effect", value_parser = millis)]
    pub(crate) delay_millis: Option<u64>,

    /// Hang up, and do not act on the request
    #[arg(long, group = "effect", conflicts_with_all = ["status", "store"])]
    pub(crate) drop: bool,

    /// End open and new watches with 410 Expired, so that their clients list again
    #[arg(long, group = "effect", conflicts_with_all = ["status", "delay_millis", "drop", "store"])]
    pub(crate) expire_watch: bool,

    /// Strike this many times and then no more [default: until cleared]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) times: Option<u64>,

    /// Strike only this share of what matches, such as 0.25
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub(crate) rate: Option<f64>,

    /// With the same seed, --rate picks the same requests [default: 0]
    #[arg(long, value_name = "N", requires = "rate")]
    pub(crate) seed: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub(crate) id: u32,
    #[serde(flatten)]
    pub(crate) rule: FaultRule,
    /// How often it could have struck, and how often it did.
    pub(crate) matched: u64,
    pub(crate) hits: u64,
}

#[derive(Default)]
pub(crate) struct Faults {
    table: Mutex<Table>,
    added: Notify,
}

#[derive(Default)]
struct Table {
    faults: Vec<Fault>,
    last_id: u32,
}

fn millis(text: &str) -> Result<u64, String> {
    duration::parse(text).map(|delay| delay.as_millis() as u64)
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| *share > 0.0 && *share <= 1.0).ok_or("expected a number above 0 and at most 1")
}

impl FaultRule {
    /// Refuses one that could never strike.
    fn check(&self) -> Result<()> {
        let Matcher { service, verbs, .. } = &self.matcher;
        let is_openstack = service.is_some_and(|service| service != Service::Kubernetes);
        let complaint = if self.store.is_some() && verbs.iter().any(|verb| !STORE_VERBS.contains(&verb.as_str())) {
            "an image store's verbs are get, create and delete"
        } else if is_openstack && (self.expire_watch || verbs.iter().any(|verb| verb == "watch")) {
            "only Kubernetes has watches"
        } else if self.expire_watch && verbs.iter().any(|verb| verb != "watch") {
            "only the verb watch can expire"
        } else {
            return Ok(());
        };
        Err(Error::invalid(complaint))
    }
}

impl Fault {
    pub(in crate::plane) async fn delay(&self) {
        if let Some(millis) = self.rule.delay_millis {
            tokio::time::sleep(Duration::from_millis(millis)).await;
        }
    }

    /// A store that is to be neither slow nor anything else is unavailable.
    pub(crate) fn status(&self) -> Option<StatusCode> {
        let is_down = self.rule.store.is_some() && self.rule.delay_millis.is_none();
        let chosen = self.rule.status.and_then(|code| StatusCode::from_u16(code).ok());
        chosen.or(is_down.then_some(StatusCode::SERVICE_UNAVAILABLE))
    }

    pub(in crate::plane) fn message(&self) -> String {
        format!("injected by the local plane's fault {}", self.id)
    }

    fn draw(&mut self) -> bool {
        if self.rule.times.is_some_and(|times| self.hits >= times) {
            return false;
        }
        self.matched += 1;
        let strikes = self.rule.rate.is_none_or(|rate| chance(self.rule.seed.unwrap_or(0), self.matched) < rate);
        self.hits += u64::from(strikes);
        strikes
    }
}

/// From 0 up to 1. A hash, since a library's generator may change between its versions.
fn chance(seed: u64, turn: u64) -> f64 {
    let hash = digest(&SHA256, [seed, turn].map(u64::to_be_bytes).as_flattened());
    hash.as_ref()[..4].iter().rev().fold(0.0, |sum, byte| (sum + f64::from(*byte)) / 256.0)
}

impl Faults {
    pub(crate) fn add(&self, rule: FaultRule) -> Result<Fault> {
        rule.check()?;
        let mut table = self.table.lock();
        table.last_id += 1;
        let fault = Fault { id: table.last_id, rule, matched: 0, hits: 0 };
        table.faults.push(fault.clone());
        self.added.notify_waiters();
        Ok(fault)
    }

    pub(crate) fn list(&self) -> Vec<Fault> {
        self.table.lock().faults.clone()
    }

    /// Without an id, all.
    pub(crate) fn clear(&self, id: Option<u32>) -> Result<Vec<Fault>> {
        let is_meant = |fault: &mut Fault| id.is_none_or(|id| id == fault.id);
        let cleared: Vec<_> = self.table.lock().faults.extract_if(.., is_meant).collect();
        match id.filter(|_| cleared.is_empty()) {
            None => Ok(cleared),
            Some(id) => {
                Err(Error::new(Reason::NotFound, format!("there is no fault {id}"))
                    .hint("see `cairn local fault list`"))
            }
        }
    }

    pub(super) fn strike_request(&self, asked: &Packed) -> Option<Fault> {
        self.strike(|Fault { rule, .. }| {
            rule.store.is_none() && !rule.expire_watch && rule.matcher.matches(&asked.unpack())
        })
    }

    pub(in crate::plane) fn strike_store(&self, store: &str, verb: &str) -> Option<Fault> {
        self.strike(|Fault { rule, .. }| rule.store.as_deref() == Some(store) && rule.matcher.takes_verb(verb))
    }

    /// Waits for a fault that expires this watch. Each gets one try at it.
    pub(super) async fn strike_watch(&self, asked: &Packed) -> Fault {
        let (asked, mut tried) = (asked.unpack(), 0);
        loop {
            let (added, last_id) = (self.added.notified(), self.table.lock().last_id);
            let applies = |fault: &Fault| {
                let is_untried = fault.id > tried && fault.id <= last_id;
                is_untried && fault.rule.expire_watch && asked.verb == "watch" && fault.rule.matcher.matches(&asked)
            };
            if let Some(fault) = self.strike(applies) {
                return fault;
            }
            tried = last_id;
            added.await;
        }
    }

    /// The oldest that applies and whose turn it is.
    fn strike(&self, applies: impl Fn(&Fault) -> bool) -> Option<Fault> {
        self.table.lock().faults.iter_mut().find_map(|fault| (applies(fault) && fault.draw()).then(|| fault.clone()))
    }
}
