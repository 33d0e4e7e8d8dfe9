//! OpenStack's own API tests, run against whatever a sandbox's `OS_*` variables name.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Run, Sandbox, lab};

/// Runs the tests that the real services pass, whose ids begin with `suite` and hold none of the `left_out` words.
/// Asserts that there are `count` of them, and that the run's `passed.txt` lists exactly those.
pub fn assert_passes(sandbox: &Sandbox, suite: &str, left_out: &[&str], count: usize) {
    let reference = std::fs::read_to_string(lab::script("tempest-reference.txt")).unwrap();
    let wanted = |id: &&str| id.starts_with(suite) && !left_out.iter().any(|word| id.contains(word));
    let expected: BTreeSet<_> = reference.lines().filter(wanted).collect();
    assert_eq!(expected.len(), count, "tempest-reference.txt lists another number of tests");

    let pattern = format!("^({})$", Vec::from_iter(expected.iter().copied()).join("|"));
    let mut command = sandbox.command(lab::script("tempest"));
    // The labs are installed under the real user's home.
    for name in ["HOME", "XDG_CACHE_HOME", "LAB_HOME"] {
        command.envs(std::env::var_os(name).map(|value| (name, value)));
    }
    let run = Run::of(command.arg(pattern));
    let folder = run.stdout.lines().find_map(|line| line.strip_prefix("results in "));
    let folder = Path::new(folder.unwrap_or_else(|| panic!("tempest did not finish: {}", run.stderr)));

    let passed = std::fs::read_to_string(folder.join("passed.txt")).unwrap();
    let passed: BTreeSet<_> = passed.lines().collect();
    let differing: Vec<_> = expected.symmetric_difference(&passed).collect();
    assert!(differing.is_empty(), "these did not pass: {differing:#?}\nsee failures.txt in {}", folder.display());
    std::fs::remove_dir_all(folder).unwrap();
}
