//! What only a real container can show of the protocols, of moving to the next pod, of `run` and of the dashboard's shell.

use serde_json::json;

use super::harness::{IMAGE, is_ready};
use super::suite::{fetch, httpd};
use super::{Node, Runtime};
use crate::kube::streams::Forwarding;
use crate::support::terminal::Terminal;

const PAGE: &str = "GET / HTTP/1.0\r\n\r\n";
const SPDY: &str = "KUBECTL_REMOTE_COMMAND_WEBSOCKETS=false KUBECTL_PORT_FORWARD_WEBSOCKETS=false";

fn with_web() -> Node {
    let node = Node::start(Runtime::Oci);
    node.run("web", httpd(&node, 8080));
    node
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn each_client_works_in_each_of_its_protocols() {
    let node = with_web();
    // Refused its WebSocket, cairn turns to SPDY.
    let only_create = "cairn create role spdy --verb=create --resource=pods/exec,pods/portforward
        cairn create rolebinding spdy --role=spdy --user=spdy; cairn create rolebinding view --clusterrole=view --user=spdy
        head -c 3000000 /dev/urandom >big";
    node.bash(only_create).ok();
    for (client, method) in [
        ("kubectl -v6".to_owned(), "GET"),
        (format!("env {SPDY} kubectl -v6"), "POST"),
        ("cairn --debug".to_owned(), "GET"),
        ("cairn --debug --as=spdy".to_owned(), "POST"),
    ] {
        let run = node.bash(&format!("{client} exec -i web -- sh -c 'tee /www/big; echo oops >&2; exit 7' <big >back"));
        let upgrades: Vec<_> = run.stderr.lines().filter(|line| line.contains("101 ")).collect();
        assert!(upgrades.iter().any(|line| line.contains(method) && line.contains("/exec?")), "{run:?}");
        assert!(run.code == Some(7) && run.stderr.contains("oops\n"), "{run:?}");
        node.bash("cmp big back").ok();

        let forwarding = Forwarding::start(&node, &format!("{client} port-forward web :8080"));
        let fetches =
            format!("for n in 1 2 3 4; do curl -sS --noproxy '*' 127.0.0.1:{}/big -o back$n & done", forwarding.port);
        node.bash(&format!("{fetches}; wait; for n in 1 2 3 4; do cmp big back$n; rm back$n; done")).ok();

        let script = format!("{client} exec -it web -- sh 2>/dev/null; echo ended with $?");
        let mut terminal = Terminal::start(&node, &script);
        terminal.shows("~ #").resize(90, 20).press("until stty size | grep '^20 '; do usleep 20000; done\r");
        terminal.shows("20 90").press("exit 4\r").shows("ended with 4");
    }

    node.write("streams.py", include_str!("streams.py"));
    assert_eq!(node.tool("/usr/bin/python3", "streams.py").ok(), "whole\ngot this oops 3\nweb\nTrue\n");
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn a_forward_and_a_followed_log_go_on_with_the_next_pod() {
    let node = Node::start(Runtime::Oci);
    let mut spec = httpd(&node, 8080);
    let script = &mut spec["containers"][0]["command"][2];
    *script = json!(format!("echo hello from $(hostname); {}", script.as_str().unwrap()));
    let (labels, metadata) = (json!({"app": "web"}), json!({"name": "web"}));
    let spec = json!({"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": spec}});
    node.api().ok("POST /apis/apps/v1/namespaces/default/deployments", json!({"metadata": metadata, "spec": spec}));
    node.cairn("rollout status deployment/web").ok();

    let mut log = Terminal::start(&node, "cairn logs -f -l app=web");
    let forwarding = Forwarding::start(&node, "cairn port-forward deployment/web :8080");
    let mut reached = || {
        let pod = forwarding.ask(PAGE).lines().last().unwrap().to_owned();
        log.shows(&format!("[pod/{pod}/main] hello from {pod}"));
        pod
    };
    let first = reached();
    node.bash("cairn rollout restart deployment/web; cairn rollout status deployment/web").ok();
    forwarding.says("from now on");
    assert_ne!(reached(), first);
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn run_joins_the_container_that_it_makes() {
    let node = Node::start(Runtime::Oci);
    let once = format!("run once --image={IMAGE} --restart=Never --rm --wait --quiet");
    let run = node.bash(&format!("echo fed | cairn {once} -i -- sh -c 'cat; exit 5'"));
    assert_eq!((run.code, &*run.stdout), (Some(5), "fed\n"), "{run:?}");
    assert_eq!(node.cairn(&format!("{once} --attach -- echo quick")).ok(), "quick\n");
    let mut terminal = Terminal::start(&node, &format!("cairn {once} -it -- sh; echo ended with $?"));
    terminal.press("echo $((6 * 7))\r").shows("42").press("exit 3\r").shows("ended with 3");
    node.down();
}

#[test]
#[ignore = "needs root and the containerd lab"]
fn the_dashboard_opens_a_shell_attaches_and_forwards() {
    let node = with_web();
    node.run("zsh", node.spec("exec sh", json!({"stdin": true, "tty": true})));
    let script = r#"trap : INT; modes=$(stty -g); sh -c 'echo $$ >pid; exec cairn dashboard pods'
        [ $modes = $(stty -g) ] && echo restored; read"#;
    let mut terminal = Terminal::start(&node, script);
    terminal.shows("zsh").shows("MEMORY").press("s").shows("Container main of pod/web in default").shows("~ #");
    terminal.resize(110, 28).press("until stty size | grep '^28 '; do usleep 20000; done\r").shows("28 110");
    terminal.press("echo $((6 * 7)) >/www/index.html; echo s''leeping; sleep 600\r").shows("sleeping").press("\x03");
    terminal.press("exit 1\r").shows("RESTARTS");

    let screen = terminal.press("F:8080\r").shows("lists the forwards").parser.screen().contents();
    let port = screen.rsplit("localhost:").next().unwrap().split(' ').next().unwrap();
    assert_eq!(fetch(&format!("http://127.0.0.1:{port}/")), "42\n");

    // Either way of leaving lets the container run on.
    terminal.press("a").shows("Ctrl-C goes back").press("\x03").shows("RESTARTS");
    terminal.press("ja").shows("Ctrl-] goes back").press("echo $((7 * 7))$(tty)\r").shows("49/dev/pts/0");
    terminal.press("\x1d").shows("RESTARTS").press("a").loses("RESTARTS").press("echo $((8 * 8))\r").shows("64");
    let pod = node.until("zsh", is_ready);
    assert_eq!(pod["status"]["containerStatuses"][0]["restartCount"], 0);

    node.bash("kill $(<pid)").ok();
    terminal.shows("restored");
    node.down();
}
