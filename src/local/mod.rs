//! Starts, finds and controls the local plane. Nothing else imports `plane`.

mod access;
mod background;
mod control;
pub(crate) mod exports;
mod run_dir;
mod serve;
mod throwaway;

pub(crate) use crate::plane::RUNTIME;
pub(crate) use background::{Started, down, up};
pub(crate) use control::{ClockReading, Control, Route, ServicePort};
pub(crate) use run_dir::{RunDir, Running};
pub(crate) use serve::{Settings, serve};
pub(crate) use throwaway::Throwaway;
