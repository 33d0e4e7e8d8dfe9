//! OpenStack kinds in manifests.

use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

/// In the worst order. `X` stands for a name.
const ALL: &str = "
apiVersion: image/v2
kind: Image
metadata: {name: X}
spec: {project: X-child, file: disk.raw, tags: [b, a], minRam: 1, properties: {os_distro: debian}}
---
{apiVersion: identity/v3, kind: RoleAssignment, spec: {role: member, user: X, project: X-child}}
---
apiVersion: identity/v3
kind: User
metadata: {name: X}
spec: {password: {file: password}, email: a@example.com, defaultProject: X}
---
{apiVersion: identity/v3, kind: Project, metadata: {name: X-child}, spec: {parent: X, tags: [t]}}
---
{apiVersion: identity/v3, kind: Project, metadata: {name: X}, spec: {description: first}}
";

/// The whole life of those objects, on the plane or on a real cloud.
pub fn lifecycle(sandbox: &Sandbox, name: &str) {
    let run = |line: &str| sandbox.cairn(&line.replace('X', name));
    let fates =
        |line: &str| run(line).ok().lines().map(|line| line.rsplit(' ').next().unwrap().to_owned()).collect::<Vec<_>>();
    let log_in =
        |password| run(&format!("token issue --os-username X --os-project-name X-child --os-password {password}"));
    sandbox.write("m/all.yaml", ALL.replace('X', name));
    sandbox.write("m/disk.raw", [1; 1024]);
    sandbox.write("m/password", "hush-1\r\n");

    let planned = run("diff -f m");
    assert!(
        planned.code == Some(1)
            && planned.stdout.contains("+  email: a@example.com")
            && !planned.stdout.contains("hush"),
        "{planned:?}"
    );
    let made = "project.identity/X created\nproject.identity/X-child created\nuser.identity/X created\n\
                roleassignment.identity/member:X:X-child created\nimage.image/X created\n";
    assert_eq!(run("apply -f m").ok(), made.replace('X', name));
    log_in("hush-1").ok();
    assert_eq!(fates("apply -f m"), ["unchanged"; 5]);
    assert_eq!(run("diff -f m").ok(), "");
    let printed = run("get -f m -o yaml").ok();
    assert_eq!(sandbox.cairn_with_stdin("diff -f -", printed).ok(), "");

    sandbox.write("m/all.yaml", ALL.replace('X', name).replace("first", "second").replace("debian", "arch"));
    sandbox.write("m/disk.raw", [2; 1024]);
    run("apply -f m").fails("exists with different bytes");
    assert_eq!(run("project show X --jq .description").ok(), "first\n");
    sandbox.write("m/disk.raw", [1; 1024]);
    sandbox.write("m/password", "hush-2");
    let changed = run("diff -f m").stdout;
    let changed: Vec<_> = changed.lines().filter(|line| line.starts_with("+ ")).map(|line| line[1..].trim()).collect();
    assert_eq!(changed, ["description: second", "os_distro: arch"]);
    assert_eq!(fates("apply -f m"), ["configured", "unchanged", "configured", "unchanged", "configured"]);
    log_in("hush-2").ok();

    assert_eq!(fates("delete -f m"), ["deleted"; 5]);
    run("delete -f m").fails("not found");
    assert_eq!(run("delete -f m --ignore-not-found").ok(), "");
}

#[test]
fn a_folder_in_any_order_is_applied_compared_and_deleted() {
    lifecycle(&Sandbox::with_plane(), "shop");
}

#[test]
fn a_fault_in_either_half_stops_both() {
    let mut sandbox = Sandbox::with_plane();
    let team = include_str!("../../../examples/team.yaml");
    sandbox.cairn_with_stdin("apply -f -", team).fails("ALICE_PASSWORD does not hold a password");
    sandbox.set("ALICE_PASSWORD", "hush");
    for (from, to, phrase) in [
        (
            "description",
            "descripton",
            "STDIN:7: unknown field \"spec.descripton\" in project.identity/shop; did you mean",
        ),
        ("password:\n    env: ALICE_PASSWORD", "password: hush", "never the password itself"),
        ("role: member", "role: nobody", "STDIN:21: No role with a name or ID of 'nobody'"),
        ("user: alice", "user: alice\n  group: g", "exactly one user or group"),
        ("description: The web shop", "parent: shop", "in a circle"),
        ("kind: User", "kind: Server", "no matches for kind \"Server\""),
        ("kind: ConfigMap", "kind: ConfigMap\nspce: {}", "unknown field \"spce\""),
    ] {
        let run = sandbox.cairn_with_stdin("apply -f -", team.replace(from, to));
        assert!(!run.stderr.contains("hush"));
        run.fails(phrase);
        sandbox.cairn("project show shop").fails("No project");
    }
    let served = Mock::start(move |_| Answer::new(200, team));
    sandbox
        .cairn(&format!("apply -f {}/team.yaml", served.url))
        .fails("a manifest from a URL may not use spec.password");
    sandbox
        .cairn_with_stdin(&format!("apply -f - -s {}", served.url), team)
        .fails("both the local plane and a real half");
    assert_eq!(sandbox.cairn_with_stdin("apply -f - --dry-run=server", team).ok().matches("created").count(), 4);
    sandbox.cairn("get projects.identity shop").fails("No project");
    assert!(sandbox.cairn_with_stdin("apply -f -", team).ok().ends_with("configmap/shop created\n"));
}

#[test]
fn an_image_is_matched_only_in_its_own_project() {
    let sandbox = Sandbox::with_plane();
    sandbox.write("disk.raw", [1; 512]);
    sandbox.bash("cairn project create other; echo other | cairn image create --public --project other base").ok();
    let image = "{apiVersion: image/v2, kind: Image, metadata: {name: base}, spec: {file: disk.raw, hidden: true}}";
    for fate in ["created", "unchanged"] {
        assert_eq!(sandbox.cairn_with_stdin("apply -f -", image).ok(), format!("image.image/base {fate}\n"));
    }
    sandbox.cairn_with_stdin("delete -f -", image).ok();
    assert_eq!(sandbox.cairn("image list -f value -c Name").ok(), "base\n");
}

#[test]
fn waiting_for_an_image_sees_its_upload_and_its_deletion() {
    let sandbox = Sandbox::with_plane();
    let script = "cairn wait --for=create --for=status=active images.image/base --timeout=5m &
        echo data | cairn image create base >/dev/null; wait $!";
    assert_eq!(sandbox.bash(script).ok(), "image.image/base condition met\n");
    sandbox.cairn("wait --for=status=deactivated image/base --timeout=0").fails(".status.phase is active");
    let script = "exec 3< <(cairn wait --for=status=deactivated image/base --timeout=5m --debug 2>&1); waiter=$!
        grep -qm 1 'GET .*/v2/images' <&3; cairn image delete base; tail -n 1 <&3 >&2; wait $waiter";
    sandbox.bash(script).fails("can no longer meet the condition: it was deleted");
}

#[test]
fn explain_needs_no_server() {
    let sandbox = Sandbox::new();
    assert!(sandbox.cairn("explain images.image.spec").ok().contains("  tags\t<[]string>\n"));
    assert_eq!(sandbox.cairn("explain user.spec.password --jq .fields[].name").ok(), "env\nfile\n");
    sandbox.cairn("explain projects.identity.spec.parnet").fails("did you mean \"parent\"?");
}
