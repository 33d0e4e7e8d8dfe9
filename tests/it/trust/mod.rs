//! What the plane promises under crashes, full disks, damage, races and rude peers.

mod crash;
mod damage;
mod formats;
mod limits;
mod order;
mod peers;

use std::path::PathBuf;

use serde_json::Value;

use crate::support::Sandbox;

const MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn revision(object: &Value) -> u64 {
    object["metadata"]["resourceVersion"].as_str().unwrap().parse().unwrap()
}

fn status(sandbox: &Sandbox) -> Value {
    sandbox.cairn("local status -o json").json()
}

fn state_file(sandbox: &Sandbox) -> PathBuf {
    sandbox.path("cairn/state/plane/state.redb")
}
