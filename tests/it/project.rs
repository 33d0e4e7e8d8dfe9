//! Rules about the repository itself.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::lifecycle::files_under;
use crate::support::Sandbox;

/// A part may import only those after it.
const PARTS: [&str; 14] = [
    "fuzzing",
    "cli",
    "tui",
    "local",
    "ops",
    "output",
    "client",
    "plane",
    "scheduler",
    "informer",
    "model",
    "home",
    "sys",
    "error",
];

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What is wrong with the imports of a file, given its path from `src`.
fn import_faults(file: &Path, text: &str) -> Vec<String> {
    let own = file.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
    let Some(rank) = PARTS.iter().position(|part| *part == own) else { return vec![format!("{own} is no known part")] };
    let mut faults = Vec::new();
    for after in text.split("crate::").skip(1) {
        let part = after.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
        let reaches_the_plane = part == "plane" && !["local", "plane"].contains(&own);
        if reaches_the_plane || !PARTS[rank..].contains(&part) {
            faults.push(format!("{} imports crate::{part}", file.display()));
        }
    }
    // Enough `super`s would leave the part without naming the crate.
    let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
    let outside_tests = text.split("\nmod tests {").next().unwrap();
    if outside_tests.contains(&"super::".repeat(depth)) {
        faults.push(format!("{} leaves its part through super", file.display()));
    }
    faults
}

#[test]
fn imports_run_down_the_layout_and_never_back() {
    let source = repository("src");
    let files = files_under(&source).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let parts = files.filter(|path| *path != source.join("lib.rs") && *path != source.join("main.rs"));
    let faults = parts
        .flat_map(|path| import_faults(path.strip_prefix(&source).unwrap(), &std::fs::read_to_string(&path).unwrap()));
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_import_check_finds_each_kind_of_fault() {
    for (file, text) in [
        ("model/a.rs", "use crate::client::Session;"),
        ("cli/a.rs", "use crate::plane::Plane;"),
        ("model/a.rs", "use crate::{cli, error};"),
        ("model/mod.rs", "use super::cli;"),
        ("model/a.rs", "use super::super::cli;"),
    ] {
        assert_eq!(import_faults(Path::new(file), text).len(), 1, "{file}: {text}");
    }
}

/// Compares a folder with what the binary generates; with `REGENERATE=1`, rewrites it.
fn check_generated(name: &str, fresh: &Path) {
    let contents = |folder: &Path| -> BTreeMap<_, _> {
        files_under(folder)
            .into_iter()
            .map(|path| (path.file_name().unwrap().to_owned(), std::fs::read(path).unwrap()))
            .collect()
    };
    let (committed, expected) = (repository(name), contents(fresh));
    if std::env::var_os("REGENERATE").is_some() {
        files_under(&committed).iter().for_each(|path| std::fs::remove_file(path).unwrap());
        std::fs::create_dir_all(&committed).unwrap();
        expected.iter().for_each(|(file, bytes)| std::fs::write(committed.join(file), bytes).unwrap());
    }
    assert!(
        !expected.is_empty() && contents(&committed) == expected,
        "{name}/ is stale; run `REGENERATE=1 cargo test --test it project`"
    );
}

#[test]
fn the_completions_are_current() {
    let sandbox = Sandbox::new();
    for (shell, file) in
        [("bash", "cairn.bash"), ("zsh", "_cairn"), ("fish", "cairn.fish"), ("powershell", "_cairn.ps1")]
    {
        sandbox.write(&format!("out/{file}"), sandbox.cairn(&format!("completion {shell}")).ok());
    }
    check_generated("completions", &sandbox.path("out"));
}

#[test]
fn the_manual_pages_are_current() {
    let sandbox = Sandbox::new();
    sandbox.cairn("man out").ok();
    check_generated("man", &sandbox.path("out"));
}
