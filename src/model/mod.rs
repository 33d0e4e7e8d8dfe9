//! Wire types and pure functions on them. Nothing here does I/O.

pub(crate) mod cel;
pub(crate) mod cron;
pub(crate) mod disk;
pub(crate) mod duration;
pub(crate) mod fernet;
pub(crate) mod kube;
pub(crate) mod memo;
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only the oci runtime pulls images"))]
pub(crate) mod oci;
pub(crate) mod secret;
pub(crate) mod settings;
pub(crate) mod text;

/// Property tests run the same cases every time, and keep no file of failures.
#[cfg(test)]
pub(crate) fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
