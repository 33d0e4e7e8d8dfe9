//! cairn's identity commands beside the openstack client's, against the real Keystone.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;

use crate::support::Sandbox;
use crate::support::lab::unique;

/// Runs the stock client's own `main` once for each line, so that Python starts only once.
const DRIVER: &str = r#"
import contextlib, io, json, sys
from openstackclient import shell
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        code = shell.main(line.split())
    print(json.dumps([code, out.getvalue()]), flush=True)
"#;

/// Both clients. In a command, `@` stands for a prefix that is this test's own.
struct Pair {
    sandbox: Sandbox,
    prefix: String,
    stock: Child,
    answers: BufReader<ChildStdout>,
}

impl Pair {
    fn new(user: &str) -> Self {
        let mut sandbox = Sandbox::new();
        sandbox.use_openstack_lab(user);
        let mut python = sandbox.command("python");
        let mut stock = python.args(["-c", DRIVER]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { sandbox, prefix: unique("pair") + "-", answers: BufReader::new(stock.stdout.take().unwrap()), stock }
    }

    fn ours(&self, line: &str) -> String {
        self.sandbox.cairn(&line.replace('@', &self.prefix)).ok()
    }

    fn id(&self, line: &str) -> String {
        self.ours(&format!("{line} -f value -c id")).trim().to_owned()
    }

    fn theirs(&mut self, line: &str) -> String {
        writeln!(self.stock.stdin.as_ref().unwrap(), "{}", line.replace('@', &self.prefix)).unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        let (code, printed): (i32, String) = serde_json::from_str(&answer).unwrap();
        assert_eq!(code, 0, "openstack {line}");
        printed
    }

    fn same_text(&mut self, line: &str) {
        assert_eq!(self.ours(line), self.theirs(line), "{line}");
    }

    /// Other tests change the lab meanwhile, so of a list only the rows that hold `mark` count.
    fn same_rows(&mut self, line: &str, mark: &str) {
        let (line, mark) = (format!("{line} -f json"), mark.replace('@', &self.prefix));
        let [ours, theirs] = [self.ours(&line), self.theirs(&line)].map(|printed| {
            let (keys, value) = (top_keys(&printed), serde_json::from_str::<Value>(&printed).unwrap());
            let rows = value.as_array().cloned().unwrap_or(vec![value]);
            let mut rows: Vec<_> = rows.iter().map(Value::to_string).filter(|row| row.contains(&mark)).collect();
            rows.sort();
            (keys, rows)
        });
        assert!(!ours.1.is_empty(), "{line} printed nothing to compare");
        assert_eq!(ours, theirs, "{line}");
    }

    fn same(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| self.same_rows(line, "@"));
    }

    /// Each client runs the commands, with `NAME` standing for an object of its own. The last one's JSON must agree.
    fn same_effect(&mut self, lines: &str, differing: &[&str]) {
        let [ours, theirs] = ["@ours", "@theirs"].map(|name| {
            let lines = format!("{lines} -f json").replace("NAME", name);
            let mut printed = String::new();
            for line in lines.split(';').map(str::trim) {
                printed = if name == "@ours" { self.ours(line) } else { self.theirs(line) };
            }
            let mut value: Value = serde_json::from_str(&printed.replace(&name[1..], "")).unwrap();
            differing.iter().for_each(|key| assert!(value[key].take().is_string(), "{key} in {printed}"));
            (top_keys(&printed), value)
        });
        assert_eq!(ours, theirs, "{lines}");
    }
}

impl Drop for Pair {
    fn drop(&mut self) {
        self.stock.wait().unwrap();
    }
}

/// The keys of the object, or of a list's first row, in the order printed.
fn top_keys(json: &str) -> Vec<String> {
    let indent = if json.starts_with('[') { "    \"" } else { "  \"" };
    let first = json.lines().take_while(|line| !json.starts_with('[') || !line.starts_with("  }"));
    first.filter_map(|line| Some(line.strip_prefix(indent)?.split('"').next()?.to_owned())).collect()
}

#[test]
#[ignore = "needs the labs"]
fn domains_projects_users_groups_and_roles() {
    let mut pair = Pair::new("admin");
    pair.same_effect("domain create NAME", &["id"]);
    pair.same_effect("domain set NAME --disable --description x; domain show NAME", &["id"]);
    pair.ours("domain create @d --description about");
    pair.ours("project create @top --domain @d");
    pair.same_effect("project create NAME --domain @d --parent @top --tag t --property k=v --immutable", &["id"]);
    pair.same_effect(
        "project set NAME --no-immutable; project set NAME --tag u --description x; project show NAME",
        &["id"],
    );
    pair.same_effect(
        "user create NAME --domain @d --project @top --email a@b --password p --enable-lock-password",
        &["id"],
    );
    pair.same_effect(
        "user set NAME --disable --multi-factor-auth-rule password,totp; user show NAME --domain @d",
        &["id"],
    );
    pair.same_effect("group create NAME --domain @d", &["id"]);
    pair.same_effect("group set NAME --description x; group add user NAME NAME; group show NAME", &["id"]);
    pair.same_effect("role create NAME --domain @d --description x", &["id"]);
    pair.same_effect("role create NAME; role set NAME --description y; role show NAME", &["id"]);
    pair.same_effect(
        "role add --user NAME --project @top member; role add --user NAME --system all reader;
         role add --user NAME --domain @d --inherited NAME --role-domain @d;
         role add --user NAME --domain @d NAME; role remove --user NAME --domain @d NAME;
         role assignment list --user NAME --names --sort-column Role",
        &[],
    );
    pair.ours("role add --group @ours --project @top --inherited reader");
    let domain = pair.id("domain show @d");
    pair.same(&[
        "domain list",
        "domain list --name @d --enabled",
        "project list --long --domain @d",
        "project list --parent @top --tags t,u --sort name:desc",
        "project list --user @ours",
        "project show @top --parents --children",
        "user list --long --domain @d --limit 1",
        "user list --group @ours",
        "user list --project @top",
        "group list --long --user @ours",
        "role list",
        "role list --domain @d",
        "role assignment list --project @top --names",
        "role assignment list --user @ours --effective --names",
    ]);
    pair.same_rows("role assignment list --domain @d --inherited", &domain);
    for format in ["table", "value", "csv", "csv --quote minimal", "json"] {
        pair.same_text(&format!("project list --long --domain @d --sort-column Name --sort-descending -f {format}"));
    }
    for format in ["table", "value", "shell", "yaml -c id -c enabled -c tags"] {
        pair.same_text(&format!("project show @ours -f {format}"));
    }
    pair.same_text("group contains user @ours @ours");
    pair.same_text("project list --domain @ours");
    for line in ["role delete @ours @theirs", "domain set @d --disable", "domain delete @d @ours @theirs"] {
        pair.ours(line);
    }
}

#[test]
#[ignore = "needs the labs"]
fn regions_services_endpoints_and_the_catalog() {
    let mut pair = Pair::new("admin");
    pair.ours("region create @top");
    pair.same_effect("region create NAME --parent-region @top", &[]);
    pair.same_effect("region set NAME --description x; region show NAME", &[]);
    pair.same_effect("service create NAME --name first", &["id"]);
    pair.same_effect("service set NAME --name NAME-name --description x --disable; service show NAME-name", &["id"]);
    pair.same_effect("endpoint create NAME internal http://127.0.0.1:1/ --region NAME", &["id", "service_id"]);
    let endpoint = pair.id("endpoint list --service @ours");
    pair.ours(&format!("endpoint set {endpoint} --interface admin --url http://127.0.0.1:2/ --disable"));
    pair.ours("project create @p");
    pair.ours(&format!("endpoint add project {endpoint} @p"));
    pair.same(&[
        "region list --parent-region @top",
        "service list --long",
        &format!("endpoint show {endpoint}"),
        "endpoint list --service @ours --interface admin --region @ours",
        "endpoint list --project @p",
        &format!("endpoint list --endpoint {endpoint}"),
    ]);
    pair.same_rows("catalog list", "glance");
    pair.same_rows("catalog show image", "glance");
    pair.same_text("catalog show image");
    pair.ours(&format!("endpoint remove project {endpoint} @p"));
    pair.ours(&format!("endpoint delete {endpoint}"));
    for line in ["project delete @p", "service delete @ours @theirs", "region delete @top"] {
        pair.ours(line);
    }
}

#[test]
#[ignore = "needs the labs"]
fn a_member_with_tokens_and_application_credentials() {
    let mut pair = Pair::new("demo");
    pair.same_effect("token issue", &["id", "expires"]);
    let rules = r#"[{"service":"image","method":"GET","path":"/v2/images"}]"#;
    let create = "application credential create NAME --role member --expiration 2099-01-01T00:00:00";
    pair.same_effect(&format!("{create} --description x --access-rules {rules}"), &["ID", "Secret"]);
    pair.same(&["application credential list", "application credential show @ours"]);
    pair.same_rows("project list --my-projects --long", "demo");
    pair.same_rows("project list", "demo");
    pair.same_rows(&format!("user show {}", pair.id("user show demo")), "demo");
    pair.ours("application credential delete @ours @theirs");

    let handover = r#"eval "$(cairn login --print-env --shell bash)"; openstack token issue -f value -c project_id"#;
    assert_eq!(pair.sandbox.bash(handover).ok().trim(), pair.id("project show demo"));
    let token = pair.id("token issue");
    pair.ours(&format!("token revoke {token}"));
    pair.sandbox.cairn_with_stdin("login --token-stdin", token).fails("does not accept the token");
}
