//! Links Linux's release build so that fewer of the program's pages are read, and kept in memory, when it starts.

use std::env;
use std::process::Command;

const START_ORDER: &str = "packaging/generated/start-order.ld";
/// The first glibc that loads packed relocations.
const PACKING_GLIBC: u32 = 36;

fn main() {
    println!("cargo::rerun-if-changed={START_ORDER}");
    if variable("PROFILE") != "release" || !has_stock_linker() {
        return;
    }
    println!("cargo::rustc-link-arg-bins=-T{}/{START_ORDER}", variable("CARGO_MANIFEST_DIR"));
    if glibc_minor().is_some_and(|minor| minor >= PACKING_GLIBC) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// lld and GNU ld read the script. One that the builder has chosen, such as mold, may not.
fn has_stock_linker() -> bool {
    let is_chosen = !variable("RUSTC_LINKER").is_empty() || variable("CARGO_ENCODED_RUSTFLAGS").contains("link");
    variable("TARGET") == variable("HOST") && variable("TARGET").ends_with("-linux-gnu") && !is_chosen
}

fn glibc_minor() -> Option<u32> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    String::from_utf8(answer).ok()?.trim().strip_prefix("glibc 2.")?.split('.').next()?.parse().ok()
}
