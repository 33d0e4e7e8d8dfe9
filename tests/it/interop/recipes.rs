//! The recipes of `docs/testing.md`, as they stand in `examples/`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Run, Sandbox};

fn examples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")
}

/// Runs a command that the page shows, beside a copy of the examples that it may write to.
fn follow(mut sandbox: Sandbox, command: &str) -> String {
    assert!(include_str!("../../../docs/testing.md").contains(command), "the page does not show `{command}`");
    sandbox.set("SOURCE", examples().display());
    sandbox.bash(&format!(r#"mkdir examples; cp -r "$SOURCE"/{{testing,web.yaml}} examples; {command}"#)).ok()
}

fn with_tools() -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.use_recipe_tools();
    sandbox
}

#[test]
fn the_shell_script_passes() {
    follow(
        Sandbox::new(),
        "cairn local run --nodes 3 --zones a,b,c -f examples/web.yaml -- examples/testing/shell/test.sh",
    );
}

#[test]
#[ignore = "needs pytest and the Python clients"]
fn the_python_tests_pass() {
    let said = follow(with_tools(), "pytest examples/testing/python");
    assert!(said.contains(" 5 passed"), "{said}");
}

#[test]
#[ignore = "needs OpenTofu and its OpenStack provider"]
fn opentofu_applies_and_its_second_plan_is_empty() {
    let said = follow(with_tools(), "cairn local run -- examples/testing/tofu/test.sh");
    assert_eq!(said.matches("No changes.").count(), 2, "{said}");
}

#[test]
#[ignore = "builds the example, which needs crates of its own"]
fn the_rust_tests_pass() {
    // Cargo needs the user's own home, and the tests' planes are private anyway.
    let (sandbox, mut cargo) = (Sandbox::new(), Command::new(env!("CARGO")));
    cargo.envs(sandbox.env.iter().filter(|(name, _)| *name != "HOME")).current_dir(examples().join("operator"));
    let said = Run::of(cargo.args(["test", "--locked", "--target-dir", "target", "--test", "greeting"])).ok();
    assert!(said.contains("2 passed; 0 failed"), "{said}");
}
