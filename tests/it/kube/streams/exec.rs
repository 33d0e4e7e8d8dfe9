use super::cluster::{V4, V5, speaking};
use super::with_proxy;
use crate::support::terminal::Terminal;

#[test]
fn a_command_has_its_words_streams_and_exit_code() {
    let sandbox = speaking(V5);
    let script = r#"printf '%s|' "$@"; echo oops >&2; exit 3"#;
    let run = sandbox.cairn_args(&["exec", "web", "--", "sh", "-c", script, "-", "a b&c=d", "", "-o", "é%20"]);
    assert_eq!((run.code, &*run.stdout), (Some(3), "a b&c=d||-o|é%20|"));
    assert_eq!(
        run.stderr,
        "Defaulted container \"app\" out of: app, side\noops\ncommand terminated with exit code 3\n"
    );
    sandbox.bash("head -c 3000000 /dev/urandom >big; cairn exec -qi web -- cat <big | cmp - big").ok();

    let run = sandbox.cairn_with_stdin("exec -it web -c side -- cat", "typed");
    assert_eq!(run.stderr, "Unable to use a TTY - input is not a terminal or the right kind of file\n");
    assert_eq!(run.ok(), "typed");
}

#[test]
fn a_lost_connection_is_no_success() {
    let sandbox = speaking(V5);
    sandbox.cairn("exec web -- hang-up").fails("lost the connection to the container");
    sandbox
        .cairn("exec web -c other -- true")
        .fails("container other is not valid for pod web; choose one of app, side");
    sandbox.cairn("exec web ls").misuse("cairn exec POD -- COMMAND");
}

#[test]
fn a_refused_protocol_gives_way_to_the_next() {
    let run = speaking(V4).cairn("exec web -q --debug -- echo hello");
    let tries = run.stderr.lines().filter(|line| line.contains("/exec?")).map(|line| line.split(' ').collect());
    let tries: Vec<_> = tries.map(|words: Vec<_>| format!("{} {}", words[1], words[3])).collect();
    assert_eq!(tries, ["GET 403", "POST 403", "GET 101"]);
    assert_eq!(run.ok(), "hello\n");
    speaking("none").cairn("exec web -- true").fails("Error from server (Forbidden): no");
}

#[test]
fn a_terminal_is_raw_follows_its_size_and_is_restored_however_the_command_ends() {
    let sandbox = speaking(V5);
    for (command, is_killed) in [("exec -it web -- sh", false), ("attach -it web", false), ("exec -it web -- sh", true)]
    {
        let script = format!(
            r#"modes=$(stty -g); sh -c 'echo $$ >pid; exec cairn {command}'; code=$?
            [[ $(stty -g) == "$modes" ]] && echo "restored after $code"; read -r line; echo "then $line""#
        );
        let mut terminal = Terminal::start(&sandbox, &script);
        terminal.shows(r#"{"Height":30,"Width":120}"#).press("\x03").shows("keys [3]");
        terminal.resize(100, 20).shows(r#"{"Height":20,"Width":100}"#);
        if is_killed {
            sandbox.bash("kill $(<pid)").ok();
            terminal.shows("restored after 130");
        } else {
            terminal.press("\x04").shows("restored after 0");
        }
        terminal.press("more\r").shows("then more");
    }
}

#[test]
fn a_protected_context_is_not_reached_into() {
    let sandbox = with_proxy("");
    sandbox.cairn("context protect local --readonly").ok();
    for command in
        ["exec proxy -- ls", "attach proxy", "cp proxy:a b", "port-forward proxy :80", "debug proxy --image=a"]
    {
        sandbox.cairn(command).fails("is read-only");
    }
}

#[test]
fn run_checks_its_flags_and_removes_its_pod_when_it_gives_up() {
    let sandbox = with_proxy("");
    sandbox.cairn("run a --image=a -t").misuse("-i/--stdin is required");
    sandbox.cairn("run a --image=a --rm").misuse("--rm should only be used for attached containers");
    sandbox.cairn("run a --image=a -i --dry-run").misuse("--dry-run can't be used");
    let pod = sandbox.cairn("run a --image=a -it --attach=false --dry-run -o json").json();
    assert!(["stdin", "stdinOnce", "tty"].iter().all(|field| pod["spec"]["containers"][0][field] == true), "{pod}");

    let nowhere = r#"--overrides={"spec":{"nodeSelector":{"no":"where"}}}"#;
    let run = sandbox.cairn(&format!("run a --image=a -i --rm --pod-running-timeout=0s {nowhere}"));
    assert_eq!(run.stdout, "pod \"a\" deleted from default namespace\n");
    run.fails("timed out waiting");
    sandbox.cairn("get pod a").fails("not found");

    let held = r#"--overrides={"metadata":{"finalizers":["example.com/keep"]},"spec":{"nodeName":"far"}}"#;
    let removal = "--rm --grace-period=70 --cascade=orphan --wait --timeout=1ms";
    let run = sandbox.cairn(&format!("run b --image=a -i --pod-running-timeout=0s {removal} {held}"));
    run.fails("it has the finalizers");
    assert_eq!(sandbox.cairn("get pod b --jq .metadata.deletionGracePeriodSeconds").ok(), "70\n");
}
