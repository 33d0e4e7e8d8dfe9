//! Tests against the real servers and with the stock clients. Each is `#[ignore]`d, and fails if its lab is missing.

mod glance;
mod api_server;
mod identity_client;
mod keyring;
mod keystone;
mod kube;
mod login;
mod s3;
mod main_job;
