//! The identity commands against the plane. `interop::identity_client` compares their output with the stock client's.

use serde_json::json;

use crate::support::Sandbox;

/// Runs each line as a cairn command.
fn run_all(sandbox: &Sandbox, lines: &str) {
    for line in lines.split(';') {
        sandbox.cairn(line).ok();
    }
}

fn names(sandbox: &Sandbox, list: &str) -> String {
    sandbox.cairn(&format!("{list} -f value -c Name --sort-column name")).ok().trim().replace('\n', " ")
}

const AS_MEMBER: &str = "--os-username deploy --os-password pw --os-project-name web";

fn with_member() -> Sandbox {
    let sandbox = Sandbox::with_plane();
    run_all(
        &sandbox,
        "project create web; user create deploy --password pw; role add --user deploy --project web member",
    );
    sandbox
}

#[test]
fn a_name_in_two_domains_needs_its_domain_or_its_id() {
    let sandbox = Sandbox::with_plane();
    let create = |flags: &str| sandbox.cairn(&format!("project create -f value -c id {flags}")).ok().trim().to_owned();
    sandbox.cairn("domain create other").ok();
    let ids = [create("web"), create("web --domain other")];
    let line = sandbox.cairn("project delete web").fails("More than one project");
    assert!(ids.iter().all(|id| line.contains(id)));
    assert_eq!([create("web --or-show"), create("web --domain other --or-show")], ids);
    sandbox.cairn("project create web").fails("add --or-show");
    sandbox.cairn("project delete web --domain other").ok();
    assert_eq!(sandbox.cairn("project show web -o json").json()["id"], ids[0]);
    sandbox.cairn("domain delete other").fails("--disable");

    let named_like_a_domain = create("default");
    assert_eq!(sandbox.cairn("project show default -f json").json()["id"], named_like_a_domain);
}

#[test]
fn odd_names_stay_text() {
    let sandbox = Sandbox::with_plane();
    for name in ["a b", "a/b?c#d", "100%", "..", "x&name=admin", "日本語", "=1+1"] {
        sandbox.cairn_args(&["group", "show", name]).fails("No group with a name or ID");
        sandbox.cairn_args(&["group", "create", name]).ok();
        assert_eq!(sandbox.cairn_args(&["group", "show", name, "-f", "json"]).json()["name"], name);
    }
    assert!(sandbox.cairn("group list -f csv -c Name").ok().contains("\n\"'=1+1\"\n"));
    sandbox.cairn_args(&["group", "delete", ""]).fails("No group");
    sandbox.cairn_args(&["group", "set", "..", "--description", "$(false) \"\x1b[2J"]).ok();
    let evaluated = sandbox.bash(r#"eval "$(cairn group show .. -f shell --prefix g_)"; echo "$g_description""#);
    assert_eq!(evaluated.ok(), "$(false) \"\u{fffd}[2J\n");
    assert!(!sandbox.cairn("group list --long").ok().contains('\x1b'));
}

#[test]
fn a_mistake_makes_nothing_and_a_failed_name_stops_no_other() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn("group create g -c nmae").fails("there is no column \"nmae\"");
    sandbox.cairn("group create g --domain nowhere").fails("No domain");
    sandbox.cairn("group create g --enable").misuse("--enable");
    assert_eq!(sandbox.cairn("group list -f json").json(), json!([]));
    run_all(&sandbox, "group create a; group create b");
    let failure = sandbox.cairn("group show x -f json").fails("NotFound");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&failure).unwrap()["code"], 404);
    sandbox.cairn("group delete a x b").fails("1 of 3 failed: x");
    assert_eq!(sandbox.cairn("group list").ok(), "\n");
}

#[test]
fn set_changes_only_what_is_named() {
    let sandbox = Sandbox::with_plane();
    run_all(
        &sandbox,
        "project create p --tag a --tag b --description d --property cost=7; project set p --tag c --remove-tag a --disable",
    );
    let shown = sandbox.cairn("project show p -f json -c tags -c description -c enabled -c cost").json();
    assert_eq!(shown, json!({"tags": ["b", "c"], "description": "d", "enabled": false, "cost": "7"}));
    assert_eq!([names(&sandbox, "project list --tags b,c"), names(&sandbox, "project list --disabled")], ["p", "p"]);
    run_all(&sandbox, "project set p --clear-tags --tag z --name q");
    assert_eq!(sandbox.cairn("project show q -f value -c tags").ok(), "['z']\n");
}

#[test]
fn a_member_resolves_own_names_without_the_right_to_list() {
    let sandbox = with_member();
    assert_eq!(names(&sandbox, &format!("project list {AS_MEMBER}")), "web");
    for (command, name) in [("project show web --domain Default", "web"), ("user show deploy", "deploy")] {
        assert_eq!(sandbox.cairn(&format!("{command} -f json {AS_MEMBER}")).json()["name"], name);
    }
    sandbox.cairn(&format!("project show admin {AS_MEMBER}")).fails("HTTP 403");
    sandbox.cairn(&format!("user list {AS_MEMBER}")).fails("HTTP 403");
}

#[test]
fn roles_and_groups_are_granted_and_taken_back() {
    let sandbox = with_member();
    run_all(
        &sandbox,
        "group create ops; group add user ops deploy admin; role add --group ops --domain Default --inherited reader",
    );
    let assignments = "role assignment list --names -f value --group ops";
    assert_eq!(sandbox.cairn(assignments).ok(), "reader  ops@Default  Default  True\n");
    assert_eq!(names(&sandbox, "user list --group ops"), "admin deploy");
    run_all(&sandbox, "group remove user ops admin; role remove --group ops --domain Default --inherited reader");
    assert_eq!(
        sandbox.cairn("group contains user ops admin deploy -o json").json(),
        json!({"admin": false, "deploy": true})
    );
    assert_eq!(sandbox.cairn(assignments).ok(), "");
    sandbox.cairn("role add --user deploy member").misuse("--project");
    sandbox.cairn("role remove --user deploy --project web admin").fails("HTTP 404");
}

#[test]
fn a_wrong_present_password_is_sent_once() {
    let sandbox = with_member();
    let change = format!("user password set --debug {AS_MEMBER}");
    let refused = sandbox.cairn_with_stdin(&change, "wrong\nnew\n");
    assert_eq!(refused.stderr.matches("/password ").count(), 1);
    refused.fails("refused the present password");
    sandbox.cairn_with_stdin(&change, "pw\nnew\n").ok();
    sandbox.cairn(&format!("login {}", AS_MEMBER.replace("pw", "new"))).ok();
}

#[test]
fn an_application_credential_logs_in_within_its_rules() {
    let mut sandbox = Sandbox::with_plane();
    sandbox
        .write("rules.json", "\u{feff}[{\"service\": \"image\", \"method\": \"GET\", \"path\": \"/v2/images\"}]\r\n");
    let create = "application credential create ci -f json --role reader";
    sandbox.cairn(&format!("{create} --expiration tomorrow")).fails("is not a time");
    sandbox.cairn(&format!("{create} --access-rules gone.json")).fails("cannot read gone.json");
    let limited =
        sandbox.cairn(&format!("{create} --access-rules rules.json --expiration 2099-01-01T02:00:00+02:00")).json();
    assert_eq!(
        [&limited["Expires At"], &limited["Access Rules"][0]["path"]],
        ["2099-01-01T00:00:00.000000", "/v2/images"]
    );
    sandbox.cairn("application credential create whole --secret=-s").ok();

    sandbox.unset("OS_PASSWORD");
    let login =
        format!("login -o json --password-stdin --os-application-credential-id {}", limited["ID"].as_str().unwrap());
    assert_eq!(
        sandbox.cairn_with_stdin(&login, limited["Secret"].as_str().unwrap()).json()["roles"],
        json!(["reader"])
    );
    sandbox.cairn_with_stdin(&login, "wrong").fails("check the application credential secret");
    sandbox.set("OS_APPLICATION_CREDENTIAL_NAME", "whole");
    sandbox.set("OS_APPLICATION_CREDENTIAL_SECRET", "-s");
    assert_eq!(names(&sandbox, "application credential list"), "ci whole");
    sandbox.cairn("login --project admin").fails("works only in the project it was made in");
}
