//! `logs -f` of pods that come, restart and go.

use serde_json::{Value, json};

use super::{discovery, pointed_at, with_web};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};
use crate::support::terminal::Terminal;

#[test]
fn a_selector_is_followed_from_before_its_first_pod() {
    let sandbox = Sandbox::with_plane();
    let mut terminal = Terminal::start(&sandbox, "cairn logs -f -l app=late; echo exit $?; read");
    terminal.shows("no such pods yet");
    for name in ["one", "two"] {
        sandbox.cairn(&format!("run {name} --image=nginx -l app=late")).ok();
        terminal.shows(&format!("[pod/{name}/{name}] This container is simulated"));
    }
    // No controller will make another.
    sandbox.cairn("delete pod one two").ok();
    terminal.shows("exit 0");
}

#[test]
fn a_workload_is_followed_through_a_rollout_until_it_is_deleted() {
    let sandbox = with_web();
    let script = "cairn logs -f deploy/web --all-pods -o json | tee out | while read; do echo line $((++n)).; done
        echo exit $PIPESTATUS; read";
    let mut terminal = Terminal::start(&sandbox, script);
    terminal.shows("line 3.");
    sandbox.bash("cairn rollout restart deploy/web; cairn rollout status deploy/web").ok();
    terminal.shows("line 6.");
    sandbox.cairn("delete deploy web").ok();
    terminal.shows("exit 0");
    let printed = sandbox.bash("cat out").ok();
    let pods = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["pod"].to_string());
    assert_eq!(pods.collect::<std::collections::BTreeSet<_>>().len(), 6, "{printed}");
    assert_eq!(printed.lines().collect::<std::collections::BTreeSet<_>>().len(), printed.lines().count());
}

#[test]
fn a_container_that_no_pod_has_is_an_error_and_one_that_never_starts_times_out() {
    let sandbox = with_web();
    sandbox.cairn("logs -f -l app=web -c other").fails("container other is not valid for any of the pods");
    sandbox.cairn("create deployment none --image=nginx --replicas=0").ok();
    let run = sandbox.cairn("logs deploy/none --pod-running-timeout=1ms");
    assert!(run.stderr.starts_with("Waiting for a pod of deployment/none"), "{run:?}");
    run.fails("deployment/none has no pods");
}

/// A cluster with one running pod, whose log requests get these answers in turn.
fn cluster_that_answers(answers: Vec<Answer>) -> (Mock, Sandbox) {
    let status = json!({"phase": "Running", "containerStatuses": [{"name": "c", "state": {"running": {}}}]});
    let metadata = json!({"name": "p", "namespace": "default", "uid": "u", "resourceVersion": "1"});
    let pod = json!({"metadata": metadata, "spec": {"containers": [{"name": "c"}]}, "status": status});
    let mut answers = answers.into_iter();
    let server = Mock::start(move |asked| match discovery(asked) {
        Some(answer) => answer,
        None if asked.path.contains("/log?") => answers.next().unwrap_or(Answer::new(403, "no more")),
        None if asked.path.contains("watch=") => Answer::new(200, ""),
        None => Answer::json(200, json!({"metadata": {"resourceVersion": "1"}, "items": [pod]})),
    });
    let sandbox = pointed_at(json!({"server": server.url}), json!({}));
    (server, sandbox)
}

#[test]
fn a_log_that_breaks_off_goes_on_with_no_line_lost_or_repeated() {
    let log = [(1, "a"), (2, "b"), (2, "b"), (2, "c"), (3, "d"), (2, "late")];
    let first = |count: usize| -> String {
        log[..count].iter().map(|(tenths, text)| format!("2026-01-01T00:00:07.{tenths}Z {text}\n")).collect()
    };
    let (server, sandbox) = cluster_that_answers(vec![Answer::new(200, first(3)), Answer::new(200, first(6))]);
    let run = sandbox.cairn("logs -f -l app=x --prefix=false --insecure-skip-tls-verify-backend");
    assert_eq!(run.stdout, "a\nb\nb\nc\nd\nlate\n");
    run.fails("pod/p/c");
    let asked: Vec<_> = server.take_lines().into_iter().filter(|line| line.contains("/log?")).collect();
    assert!(asked[0].contains("tailLines=10") && asked[0].contains("insecureSkipTLSVerifyBackend=true"), "{asked:?}");
    assert!(asked[1].contains("sinceTime=2026-01-01T00%3A00%3A07Z") && !asked[1].contains("tailLines"), "{asked:?}");
}

/// A pod template whose simulated container logs two lines, and ends a minute later with the next of these codes.
fn scripted(app: &str, restart: &str, codes: &str) -> Value {
    let script = json!({"sim.cairn.local/log": "begin\n+30s end", "sim.cairn.local/exit-after": "1m",
        "sim.cairn.local/exit-code": codes});
    json!({"metadata": {"labels": {"app": app}, "annotations": script},
        "spec": {"restartPolicy": restart, "containers": [{"name": "c", "image": "a"}]}})
}

#[test]
fn a_job_is_followed_through_its_restarts_and_pods_and_ends_the_command() {
    let sandbox = Sandbox::with_plane();
    let spec = json!({"completions": 2, "template": scripted("work", "OnFailure", "1,0")});
    let job = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "work"}, "spec": spec});
    sandbox.cairn_with_stdin("apply -f -", job.to_string()).ok();
    let mut terminal = Terminal::start(&sandbox, "cairn logs -f -l app=work | tee out; echo exit $PIPESTATUS; read");
    terminal.shows("/c] begin");
    for _ in 0..20 {
        sandbox.cairn("local clock advance 20s").ok();
    }
    terminal.shows("exit 0");
    let printed = sandbox.bash("sort -s -k1,1 out").ok();
    let pods = sandbox.cairn("get pods -o name").ok();
    let runs = |pod| format!("[{pod}/c] begin\n[{pod}/c] end\n").repeat(2);
    assert_eq!((pods.lines().count(), printed), (2, pods.lines().map(runs).collect()));
}
