//! `cairn` with one more scheduler plugin: the pods of a gang are bound together, or not at all.
//!
//! ```sh
//! cargo run --example gang -- local up --scheduler-config examples/gang/scheduler.conf
//! ```

mod plugin;

fn main() -> std::process::ExitCode {
    plugin::register();
    cairn::run(std::env::args_os())
}
