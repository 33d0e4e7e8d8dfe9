use std::net::TcpListener;

use super::with_maps;
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};
use crate::support::terminal::Terminal;

/// A loaded machine may miss the time limit, which is then no failure.
#[track_caller]
fn offers(sandbox: &Sandbox, line: &str, expected: &str) {
    let words: Vec<_> = ["__complete"].into_iter().chain(line.split(' ')).collect();
    let ask = |_| sandbox.cairn_args(&words).ok();
    let answer = (0..100).map(ask).find(|answer| !answer.is_empty()).unwrap_or_default();
    let names: Vec<_> = answer.lines().map(|line| line.split('\t').next().unwrap()).collect();
    assert_eq!(names.join(" "), expected, "{line}");
}

#[test]
fn live_names_are_offered_for_the_target_on_the_line() {
    let sandbox = with_maps();
    sandbox.cairn("image create base").ok();
    sandbox.write("own", "{contexts: [{name: x1, context: {}}], users: [{name: x2}], clusters: [{name: x3}]}");
    for (line, expected) in [
        ("local cl", "clock"),
        ("get pods --show-la", "--show-labels"),
        ("get pods,configm", "pods,configmaps"),
        ("get ima", "images.image"),
        ("describe cm a", "a"),
        ("delete configmap/b", "configmap/b"),
        ("get -n kube-system namespaces def", "default"),
        ("get pods -n kube-s", "kube-system"),
        ("get pods --namespace=kube-s", "--namespace=kube-system"),
        ("--context lo", "local"),
        ("context use l", "local"),
        ("--kubeconfig own config use-context ", "x1"),
        ("--kubeconfig own config delete-user x", "x2"),
        ("--kubeconfig own config set-cluster x", "x3"),
        ("image show b", "base"),
        ("get images ", "base"),
        ("role add --project adm", "admin"),
        ("user show adm", "admin"),
    ] {
        offers(&sandbox, line, expected);
    }
    assert_eq!(sandbox.cairn("__complete get configmaps -n kube-system a").ok(), "");
}

#[test]
fn completion_gives_up_silently_and_never_tries_a_password() {
    let (silent, keystone) = (TcpListener::bind("127.0.0.1:0").unwrap(), Mock::start(|_| Answer::new(401, "")));
    let mut sandbox = Sandbox::new();
    for (name, value) in [("OS_AUTH_URL", &*keystone.url), ("OS_USERNAME", "u"), ("OS_PASSWORD", "p")] {
        sandbox.set(name, value);
    }
    let server = format!("get --request-timeout=0 -s http://{} pods a", silent.local_addr().unwrap());
    for line in [&*server, "image show a"] {
        let run = sandbox.cairn(&format!("__complete {line}"));
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(0), "", ""));
    }
    assert_eq!(keystone.take_lines(), [""; 0]);
}

fn completes_in(shell: &str, setup: &str) {
    let mut sandbox = Sandbox::new();
    sandbox.set("TERM", "xterm");
    // The answers are fixed here, so that the time limit plays no part.
    let answers = r#"case "${*: -1}" in --context=k) echo --context=kube:a;; m) printf 'my $(x)\thelp\n';; esac"#;
    let script = sandbox.cairn(&format!("completion {}", shell.split(' ').next().unwrap())).ok();
    sandbox.write("script", script);
    sandbox.write("web.yaml", "");
    sandbox.install("cairn", &format!("if [[ $1 == __complete ]]; then {answers}; else printf '<%s>' \"$@\"; fi"));
    let mut terminal = Terminal::start(&sandbox, shell);
    terminal.press(&format!("{setup} source ./script; echo re''ady\r")).shows("ready");
    terminal.press("cairn --context=k\tm\twe\t\r").shows("<--context=kube:a><my $(x)><web.yaml>");
}

#[test]
fn bash_quotes_names_and_falls_back_to_files() {
    completes_in("bash --norc", "");
}

#[test]
#[ignore = "needs zsh and fish"]
fn so_do_zsh_and_fish() {
    completes_in("zsh -f", "autoload -U compinit; compinit -u;");
    completes_in("fish --no-config", "");
}
