//! Every integration test, as one binary. They drive the real `cairn` over real sockets.
//!
//! Tests under `interop` need the labs or stock clients: they are ignored here and run by `tests/interop/run`.

mod cluster;
mod containers;
mod contexts;
mod controls;
mod demo;
mod image;
mod interop;
mod keystone;
mod kit;
mod kube;
mod lifecycle;
mod login;
mod project;
mod scheduling;
mod scripts;
mod store_logs;
mod support;
mod trust;
