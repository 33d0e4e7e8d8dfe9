//! Every command's help has examples, and they work. `examples.sh` makes what they take for granted.

use std::sync::Mutex;

use crate::support::Sandbox;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/scripts/examples.sh");

/// The lines under a heading of the help.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    help.lines().skip_while(|line| !line.starts_with(heading)).skip(1).take_while(|line| !line.is_empty()).collect()
}

/// The command's own examples, and those of each command below it.
fn gather(sandbox: &Sandbox, path: &str, found: &mut Vec<(String, Vec<String>)>) -> Vec<String> {
    let help = sandbox.cairn(&format!("{path} -h")).ok();
    let names = section(&help, "Commands:").into_iter().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let inner: Vec<_> =
        names.filter(|name| !["", "help"].contains(name)).map(|name| format!("{path} {name}")).collect();
    let mut examples: Vec<String> = Vec::new();
    for line in section(&help, "Example").into_iter().map(str::trim) {
        // The help wraps a long line, so what looks like neither a command nor the start of a pipe is the rest of one.
        let starts = line.starts_with("cairn ")
            || line.contains("| cairn ")
            || line.contains("(cairn ")
            || line.contains("EDITOR=");
        match examples.last_mut() {
            Some(last) if !starts || last.ends_with(['&', '|']) => *last = format!("{last} {line}"),
            _ => examples.push(line.to_owned()),
        }
    }
    let is_group =
        !inner.is_empty() && help.lines().any(|line| line.starts_with("Usage:") && line.ends_with("<COMMAND>"));
    if !is_group && !path.is_empty() {
        found.push((path.trim().to_owned(), examples));
    }
    inner
}

/// What went wrong with the examples of a top command and of those below it, which share a plane.
fn faults(top: String) -> Vec<String> {
    let (mut sandbox, mut commands, mut pending) = (Sandbox::with_plane(), Vec::new(), vec![top]);
    sandbox.set("FIXTURES", FIXTURES);
    while let Some(path) = pending.pop() {
        pending.extend(gather(&sandbox, &path, &mut commands).into_iter().rev());
    }
    let fault = |(path, examples): (String, Vec<String>)| {
        let script = r#"source "$FIXTURES"; prepare "$0" >/dev/null; for line; do example "$line"; done"#;
        let run = crate::support::Run::of(
            sandbox.command("bash").args(["-eo", "pipefail", "-c", script, &path]).args(&examples),
        );
        let last_words: Vec<_> = run.stderr.lines().rev().take(3).collect();
        (examples.is_empty() || run.code != Some(0))
            .then(|| format!("{path}: {} examples; {last_words:?}", examples.len()))
    };
    commands.into_iter().filter_map(fault).collect()
}

#[test]
fn every_command_has_examples_that_work() {
    let mut tops = gather(&Sandbox::new(), "", &mut Vec::new());
    assert!(tops.len() > 30, "{tops:?}");
    // `EXAMPLES='get image'` tries only those commands.
    tops.retain(|top| std::env::var("EXAMPLES").ok().is_none_or(|only| only.split(' ').any(|name| name == top.trim())));
    let tops = Mutex::new(tops);
    let work = || std::iter::from_fn(|| tops.lock().unwrap().pop()).flat_map(faults).collect::<Vec<_>>();
    let found: Vec<_> = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(work)).into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert!(found.is_empty(), "{}", found.join("\n"));
}
