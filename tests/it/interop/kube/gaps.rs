//! Holds the table of what cairn lacks, in `docs/kubernetes.md`, to the help of both tools.

use std::collections::BTreeSet;

use crate::support::Sandbox;

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/kubernetes.md");

/// The long flags that a help text defines.
fn flags(help: &str) -> BTreeSet<&str> {
    let defining = help.lines().filter(|line| line.starts_with("  ") && !line.starts_with("        ")).map(str::trim);
    let long = defining.filter(|line| line.starts_with('-')).filter_map(|line| Some(&line[line.find("--")?..]));
    long.filter_map(|line| line.split(['=', ' ', '[', ':']).next()).collect()
}

/// The names under each heading of commands.
fn subcommands(help: &str) -> Vec<&str> {
    let sections =
        help.split("\n\n").filter(|it| it.trim().lines().next().is_some_and(|first| first.contains("Commands")));
    let rows = sections.flat_map(str::lines).filter(|line| line.starts_with("  ") && !line.starts_with("   "));
    rows.filter_map(|line| line.split_whitespace().next()).collect()
}

/// Adds each command, or command and flag, that kubectl has at or below `command` and cairn does not.
fn gaps(sandbox: &Sandbox, command: &str, ours: &str, found: &mut BTreeSet<String>) {
    let theirs = sandbox.tool("kubectl", &format!("{command} --help")).ok();
    let own = if command.is_empty() { BTreeSet::new() } else { flags(&theirs) };
    found.extend(own.difference(&flags(ours)).map(|flag| format!("{command} {flag}")));
    for name in subcommands(&theirs) {
        let inner = format!("{command} {name}").trim().to_owned();
        match subcommands(ours).contains(&name) {
            true => gaps(sandbox, &inner, &sandbox.cairn(&format!("{inner} --help")).ok(), found),
            false => drop(found.insert(inner)),
        }
    }
}

/// The words in backticks.
fn quoted(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

#[test]
#[ignore = "needs the stock clients"]
fn the_manual_lists_exactly_what_kubectl_has_and_cairn_lacks() {
    let (mut sandbox, mut found, mut listed) = (Sandbox::new(), BTreeSet::new(), BTreeSet::new());
    sandbox.use_stock_clients();
    gaps(&sandbox, "", &sandbox.cairn("--help").ok(), &mut found);
    let ours = sandbox.cairn("--help").ok() + &sandbox.bash("cairn options | sed 's/^/  /'").ok();
    let theirs = sandbox.tool("kubectl", "options").ok();
    found.extend(flags(&theirs).difference(&flags(&ours)).map(|flag| (*flag).to_owned()));
    let manual = std::fs::read_to_string(MANUAL).unwrap();
    let table = manual.split("\n## ").find(|section| section.starts_with("What cairn lacks")).unwrap();
    for cells in table.lines().filter(|line| line.starts_with('|')).map(|row| row.split('|').collect::<Vec<_>>()) {
        let commands = Some(quoted(cells[1])).filter(|commands| !commands.is_empty()).unwrap_or(vec![""]);
        for command in commands {
            listed.extend(quoted(cells[2]).iter().map(|lacked| format!("{command} {lacked}").trim().to_owned()));
        }
    }
    let (unlisted, stale): (Vec<_>, Vec<_>) =
        (found.difference(&listed).collect(), listed.difference(&found).collect());
    assert!(unlisted.is_empty() && stale.is_empty(), "not in the table: {unlisted:?}\nnot lacking: {stale:?}");
}
