//! Tests against the real servers and with the stock clients. Each is `#[ignore]`d, and fails if its lab is missing.

mod access;
mod controllers;
mod controls;
mod csi;
mod custom;
pub mod differential;
mod glance;
mod identity_client;
mod keyring;
mod keystone;
mod kube;
mod login;
mod main_job;
#[cfg(target_os = "linux")]
pub mod node;
mod recipes;
mod s3;
mod scheduler;
mod stock_clients;
