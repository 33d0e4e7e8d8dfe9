//! Holds the table of what cairn lacks, in `docs/scripting.md`, to the help of cairn and the stock tools.

use std::collections::BTreeSet;

use crate::support::{Run, Sandbox};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scripting.md");

/// Prints the openstack client's global flags, and then each command for Keystone or Glance with its own.
const OPENSTACK: &str = r#"
from importlib.metadata import entry_points
from openstackclient.shell import OpenStackShell
def flags(parser):
    return [flag for it in parser._actions if it.help != "==SUPPRESS==" for flag in it.option_strings if flag[1] == "-"]
print(*flags(OpenStackShell().parser))
for group in ("identity.v3", "image.v2"):
    for command in entry_points(group="openstack." + group):
        print(command.name.replace("_", " "), *flags(command.load()(None, None).get_parser("")))
"#;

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

/// The same for the openstack client. A command that cairn lacks must come with the stock line.
fn openstack_gaps(sandbox: &Sandbox, found: &mut BTreeSet<String>) {
    let printed = Run::of(sandbox.command("python").args(["-c", OPENSTACK])).ok();
    let (global, commands) = printed.split_once('\n').unwrap();
    // `--os-*` flags are hidden from the help.
    let is_unknown = |flag: &&str| {
        let said = sandbox.cairn(&format!("{flag} --help")).stderr;
        said.contains(&format!("unexpected argument '{flag}'"))
    };
    found.extend(global.split(' ').filter(is_unknown).map(str::to_owned));
    for line in commands.lines() {
        let (command, theirs) = line.split_at(line.find(" --").unwrap());
        let help = sandbox.cairn(&format!("{command} --help"));
        if let Some((_, rest)) = help.stderr.split_once("cairn has no `") {
            assert!(rest.contains(&format!("openstack {command}")), "{rest}");
            found.insert(rest.split('`').next().unwrap().to_owned());
        } else {
            let help = help.ok();
            let words: BTreeSet<_> = help.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
            let lacking = theirs.split_whitespace().filter(|flag| !words.contains(flag));
            found.extend(lacking.map(|flag| format!("{command} {flag}")));
        }
    }
}

/// The words in backticks.
fn quoted(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

#[test]
#[ignore = "needs the stock clients"]
fn the_manual_lists_exactly_what_the_stock_tools_have_and_cairn_lacks() {
    let (mut sandbox, mut found, mut listed) = (Sandbox::new(), BTreeSet::new(), BTreeSet::new());
    sandbox.use_stock_clients();
    gaps(&sandbox, "", &sandbox.cairn("--help").ok(), &mut found);
    let ours = sandbox.cairn("--help").ok() + &sandbox.bash("cairn options | sed 's/^/  /'").ok();
    let theirs = sandbox.tool("kubectl", "options").ok();
    found.extend(flags(&theirs).difference(&flags(&ours)).map(|flag| (*flag).to_owned()));
    sandbox.write("clouds.yaml", "clouds: {only: {}}");
    openstack_gaps(&sandbox, &mut found);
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
