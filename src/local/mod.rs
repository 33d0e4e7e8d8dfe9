//! Starts, finds and controls the local plane. Nothing else imports `plane`.

mod access;
mod actor;
mod background;
mod control;
mod evidence;
pub(crate) mod exports;
mod fixtures;
mod run_dir;
mod serve;
pub(crate) mod tether;
mod throwaway;

pub(crate) use crate::plane::RuntimeKind;
pub(crate) use crate::plane::control::clock::{Advance, ClockReading};
pub(crate) use crate::plane::control::faults::{Fault, FaultRule, Matcher};
pub(crate) use crate::plane::control::nodes::{
    Change as NodeChange, Shape as NodeShape, Summary as NodeSummary, ZONE as ZONE_LABEL, zone as parse_zone,
};
pub(crate) use crate::plane::control::requests::Answered;
pub(crate) use crate::plane::control::routes::{Route, ServicePort};
pub(crate) use crate::plane::control::sim::SimRule;
pub(crate) use crate::plane::control::snapshots::{Place as SnapshotPlace, Summary as SnapshotSummary};
pub(crate) use crate::plane::run_helper;
pub(crate) use actor::ActAs;
pub(crate) use background::{Started, down, up};
pub(crate) use control::Control;
pub(crate) use evidence::Evidence;
pub(crate) use fixtures::{FixtureFlags, Fixtures};
pub(crate) use run_dir::{RunDir, Running};
pub(crate) use serve::{Settings, serve};
pub(crate) use throwaway::Throwaway;
