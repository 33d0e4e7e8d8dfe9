//! The life of a token, against the plane.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::support::{CAIRN, Sandbox};

/// The requests that a command makes, as `--debug` shows them.
fn requests(sandbox: &Sandbox, line: &str) -> Vec<String> {
    let run = sandbox.cairn(&format!("{line} --debug"));
    let words = run
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("debug: "))
        .map(|line| line.split(' ').collect::<Vec<_>>());
    let requests = words.map(|words| format!("{} {}", words[0], words[2])).collect();
    run.ok();
    requests
}

fn kept_token(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.cairn(&format!("kube-credential {flags}")).json()["status"]["token"].as_str().unwrap().to_owned()
}

fn is_valid(sandbox: &Sandbox, token: &str) -> bool {
    sandbox.cairn(&format!("catalog list --os-auth-type token --os-token {token}")).code == Some(0)
}

fn project_in_use(sandbox: &Sandbox, flags: &str) -> String {
    let id = sandbox.cairn(&format!("token issue -f value -c project_id {flags}")).ok();
    sandbox.cairn(&format!("project show -f value -c name {id}")).ok().trim().to_owned()
}

fn without_password() -> (Sandbox, String) {
    let mut sandbox = Sandbox::with_plane();
    let password = sandbox.env.remove("OS_PASSWORD").unwrap();
    (sandbox, password)
}

#[test]
fn a_token_is_reused_until_the_server_refuses_it() {
    let sandbox = Sandbox::with_plane();
    assert_eq!(requests(&sandbox, "region list"), ["POST 201", "GET 200"]);
    assert_eq!(requests(&sandbox, "region list"), ["GET 200"]);
    let first = kept_token(&sandbox, "");
    sandbox.cairn("local clock advance 2h").ok();
    assert_eq!(requests(&sandbox, "region list"), ["GET 401", "POST 201", "GET 200"]);
    assert_eq!(requests(&sandbox, "region list"), ["GET 200"]);
    sandbox.cairn("local clock advance 2h").ok();
    let served = kept_token(&sandbox, "");
    assert!(served != first && is_valid(&sandbox, &served), "kubectl must never get a dead token");
}

#[test]
fn ten_commands_at_once_share_one_login() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn("login").ok();
    sandbox.cairn("local clock advance 2h").ok();
    let all: Vec<_> = std::thread::scope(|scope| {
        let runs: Vec<_> = (0..10).map(|_| scope.spawn(|| requests(&sandbox, "region list"))).collect();
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    assert_eq!(all.iter().filter(|request| *request == "POST 201").count(), 1, "{all:?}");
}

#[test]
fn identities_that_differ_in_one_field_share_no_token() {
    let sandbox = Sandbox::with_plane();
    sandbox.cairn("login").ok();
    for flag in
        ["password x", "username x", "user-domain-name x", "project-name x", "project-domain-name x", "project-id x"]
    {
        sandbox.cairn(&format!("region list --os-{flag}")).fails("refused the login");
    }
    assert_eq!(requests(&sandbox, "region list"), ["GET 200"]);
}

#[test]
fn the_password_is_neither_stored_nor_shown_and_the_token_file_is_private() {
    let (sandbox, password) = without_password();
    sandbox.cairn_with_stdin("login --password-stdin", "").fails("stdin holds no password");
    let logins = [0, 1].map(|_| sandbox.cairn_with_stdin("login --password-stdin --debug", format!("{password}\r\n")));
    let token = kept_token(&sandbox, "");
    assert_eq!(logins.each_ref().map(|run| run.stderr.contains("there is no system keyring")), [true, false]);
    assert!(logins.iter().all(|run| !format!("{run:?}").contains(&password) && !run.stderr.contains(&token)));
    let stored = sandbox.bash("cat cairn/state/tokens/*/*").ok();
    assert!(stored.contains(&token) && !stored.contains(&password));
    assert_eq!(sandbox.bash("find cairn/state/tokens ! -perm 600 ! -perm 700").ok(), "");

    sandbox.bash("for file in cairn/state/tokens/*/*.token; do echo '{' > $file; done").ok();
    sandbox.cairn("region list").fails("not logged in");
}

#[test]
fn logout_revokes_our_tokens_and_only_forgets_a_given_one() {
    let mut sandbox = Sandbox::with_plane();
    let (ours, system) = (kept_token(&sandbox, ""), kept_token(&sandbox, "--os-system-scope all"));
    let handed_on = sandbox.cairn("token issue -f value -c id").ok().trim().to_owned();
    sandbox.cairn("logout").ok();
    assert!(!is_valid(&sandbox, &ours) && !is_valid(&sandbox, &system) && is_valid(&sandbox, &handed_on));
    assert_eq!(sandbox.cairn("logout").stderr, "Not logged in.\n");

    sandbox.unset("OS_PASSWORD");
    sandbox.set("OS_TOKEN", &handed_on);
    sandbox.cairn("region list").ok();
    assert!(sandbox.cairn("logout").stderr.contains("forgotten, not revoked"));
    sandbox.cairn_with_stdin("token revoke -", &handed_on).ok();
    let line = sandbox.cairn("region list").fails("does not accept the token");
    assert!(!line.contains(&handed_on));
}

#[test]
fn logout_also_revokes_the_tokens_that_later_logins_replaced() {
    let sandbox = Sandbox::with_plane();
    let tokens = [0, 1, 2].map(|_| {
        sandbox.cairn("login").ok();
        kept_token(&sandbox, "")
    });
    assert!(tokens[0] != tokens[1] && tokens.iter().all(|token| is_valid(&sandbox, token)));
    sandbox.cairn("logout").ok();
    assert_eq!(tokens.map(|token| is_valid(&sandbox, &token)), [false; 3]);
}

#[test]
fn logout_says_so_when_the_keyring_withholds_the_token() {
    let sandbox = Sandbox::with_plane();
    let token = kept_token(&sandbox, "");
    let path = sandbox.bash("ls cairn/state/tokens/*/*.token").ok();
    let record = std::fs::read_to_string(sandbox.path(path.trim())).unwrap();
    sandbox.write(path.trim(), record.replace(&format!("{token:?}"), "null"));
    let run = sandbox.cairn("logout");
    assert!(run.code == Some(1) && run.stderr.contains("not revoked: the keyring"), "{run:?}");
}

#[test]
fn a_token_with_access_rules_is_kept_and_never_wrongly_called_revoked() {
    let mut sandbox = Sandbox::with_plane();
    sandbox.write("rules.json", r#"[{"service": "image", "method": "GET", "path": "/v2/images"}]"#);
    let made = sandbox.cairn("application credential create ci --access-rules rules.json -f json").json();
    sandbox.unset("OS_PASSWORD");
    sandbox.set("OS_AUTH_TYPE", "v3applicationcredential");
    sandbox.set("OS_APPLICATION_CREDENTIAL_ID", made["ID"].as_str().unwrap());
    sandbox.cairn_with_stdin("login --password-stdin", made["Secret"].as_str().unwrap()).ok();
    let token = kept_token(&sandbox, "");
    sandbox.cairn("region list").fails("access rules");
    assert_eq!(kept_token(&sandbox, ""), token);
    sandbox.cairn("logout").fails("not revoked: its access rules");
    assert!(is_valid(&sandbox, &token));
}

#[test]
fn the_check_of_a_password_means_nothing_without_its_token() {
    let sandbox = Sandbox::with_plane();
    let checks = [0, 1, 2]
        .map(|_| sandbox.bash(r#"cairn login && grep -ho '"check":"[0-9a-f]*"' cairn/state/tokens/*/*.token"#).ok());
    assert!(checks[0] != checks[1] || checks[1] != checks[2], "{checks:?}");
}

#[test]
fn a_plane_with_new_keys_at_the_same_address_costs_one_login() {
    let mut sandbox = Sandbox::new();
    sandbox.up("");
    let before = kept_token(&sandbox, "");
    sandbox.bash("cairn local down && find cairn/state -name fernet-keys -prune -exec rm -r {} +").ok();
    sandbox.up("");
    // Another test may have taken the port meanwhile, and then no token is tried first.
    assert!(requests(&sandbox, "region list").ends_with(&["POST 201".to_owned(), "GET 200".to_owned()]));
    assert!(!is_valid(&sandbox, &before));
    sandbox.cairn("logout").ok();
}

#[test]
fn a_chosen_project_that_is_gone_names_the_way_back() {
    let sandbox = Sandbox::with_plane();
    sandbox.bash("cairn project create web && cairn role add --user admin --project web admin").ok();
    sandbox.bash("cairn login --project web && cairn project delete web").ok();
    sandbox.cairn("region list").fails("run `cairn login` to leave");
    sandbox.bash("cairn login && cairn region list").ok();
}

#[test]
fn a_token_on_stdin_serves_an_auth_type_that_cairn_lacks() {
    let mut sandbox = Sandbox::with_plane();
    let token = sandbox.cairn("token issue -f value -c id").ok();
    sandbox.cairn_with_stdin("login --token-stdin --os-username other", &token).fails("belongs to \"admin\"");
    sandbox.set("OS_AUTH_TYPE", "v3kerberos");
    sandbox.cairn_with_stdin("login --token-stdin", "nonsense").fails("does not accept the token");
    sandbox.cairn_with_stdin("login --token-stdin", &token).ok();
    assert_eq!(requests(&sandbox, "region list"), ["GET 200"]);
    sandbox.cairn("logout").ok();
    assert!(!is_valid(&sandbox, token.trim()));
}

#[test]
fn login_switches_project_without_the_password() {
    let (mut sandbox, password) = without_password();
    sandbox.cairn_with_stdin("login --password-stdin", &password).ok();
    sandbox.bash("cairn project create web && cairn role add --user admin --project web admin").ok();
    assert_eq!(project_in_use(&sandbox, "--os-project-name web"), "web");
    sandbox.cairn("login --project nowhere").fails("yours are ");
    sandbox.cairn("login --project web").ok();
    assert_eq!([project_in_use(&sandbox, ""), project_in_use(&sandbox, "--os-project-name admin")], ["web", "admin"]);
    assert!(sandbox.cairn("region create r").stderr.contains("login --project"));

    sandbox.cairn("local clock advance 2h").ok();
    sandbox.cairn("region list").fails("not logged in");
    sandbox.set("OS_PASSWORD", password);
    assert_eq!(project_in_use(&sandbox, ""), "web", "a new token must not fall back to the other project");
    sandbox.cairn("login").ok();
    assert_eq!(project_in_use(&sandbox, ""), "admin");
}

#[test]
fn print_env_hands_over_the_token_and_nothing_else() {
    let sandbox = Sandbox::with_plane();
    let printed = sandbox.bash(r#"eval "$(cairn login --print-env --shell bash)"; cairn region list >&2; env"#).ok();
    let mut names: Vec<_> = printed.lines().filter_map(|line| line.strip_prefix("OS_")?.split('=').next()).collect();
    names.sort_unstable();
    assert_eq!(names, ["AUTH_TYPE", "AUTH_URL", "PROJECT_ID", "REGION_NAME", "TOKEN"]);
}

#[test]
fn kube_credential_answers_in_the_version_that_kubectl_asks_for() {
    // Another home's plane, which to this one is a cloud like any other.
    let (cloud, mut sandbox) = (Sandbox::with_plane(), Sandbox::new());
    sandbox.env.extend(cloud.env.clone().into_iter().filter(|(name, _)| name.starts_with("OS_")));
    let credential = sandbox.cairn("kube-credential").json();
    assert_eq!([&credential["kind"], &credential["apiVersion"]], ["ExecCredential", "client.authentication.k8s.io/v1"]);
    let expiry: jiff::Timestamp = credential["status"]["expirationTimestamp"].as_str().unwrap().parse().unwrap();
    assert!(expiry > jiff::Timestamp::now());
    sandbox.set("KUBERNETES_EXEC_INFO", r#"{"apiVersion": "client.authentication.k8s.io/v1beta1"}"#);
    cloud.cairn("local down").ok();
    let offline = sandbox.cairn("kube-credential").json();
    assert_eq!(offline["apiVersion"], "client.authentication.k8s.io/v1beta1");
    assert_eq!(offline["status"]["token"], credential["status"]["token"]);
    sandbox.cairn("logout").fails("forgotten, but not revoked");
    sandbox.cairn("kube-credential").fails("cannot reach");
}

#[test]
fn a_terminal_is_asked_for_the_password_once() {
    let (sandbox, password) = without_password();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::from_argv([CAIRN, "region", "list"].map(Into::into).to_vec());
    command.env_clear();
    sandbox.env.iter().for_each(|(name, value)| command.env(name, value));
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let (mut screen, mut keys) = (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
    let (mut shown, mut piece, mut prompts) = (String::new(), [0; 1], 0);
    while screen.read(&mut piece).is_ok_and(|count| count > 0) {
        shown.push(piece[0].into());
        if shown.ends_with("password for admin") {
            prompts += 1;
            writeln!(keys, "{password}").unwrap();
        }
    }
    assert!(child.wait().unwrap().success() && prompts == 1 && shown.contains("RegionOne"), "{shown}");
    assert_eq!(requests(&sandbox, "region list"), ["GET 200"]);
}

#[test]
fn a_token_near_its_expiry_is_replaced_and_a_long_dead_one_is_swept() {
    let sandbox = Sandbox::with_plane();
    let ends_in = |kind: &str, seconds: i64| {
        let path = sandbox.bash(&format!("ls cairn/state/tokens/*/*.{kind}")).ok();
        let mut record: serde_json::Value =
            serde_json::from_slice(&std::fs::read(sandbox.path(path.trim())).unwrap()).unwrap();
        record["good_until"] = (jiff::Timestamp::now() + jiff::SignedDuration::from_secs(seconds)).to_string().into();
        sandbox.write(path.trim(), record.to_string())
    };
    sandbox.cairn("login").ok();
    ends_in("token", 100);
    assert_eq!(requests(&sandbox, "region list"), ["POST 201", "GET 200"]);
    ends_in("replaced", -1);
    let dead = ends_in("token", -2 * 86_400);
    sandbox.cairn("login --os-user-domain-id default").ok();
    assert!(!dead.parent().unwrap().exists());
}
