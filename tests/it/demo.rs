use crate::lifecycle::files_under;
use crate::support::Sandbox;
use crate::support::terminal::Terminal;

#[test]
fn off_a_terminal_the_demo_prints_its_tables_and_leaves_nothing() {
    let mut sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("tmp")).unwrap();
    for (name, value) in
        [("TMPDIR", sandbox.path("tmp").to_str().unwrap()), ("OS_CLOUD", "prod"), ("KUBECONFIG", "absent")]
    {
        sandbox.set(name, value);
    }
    let shown = sandbox.cairn("demo").ok();
    assert!(shown.contains("| base | active |") && shown.contains("sim://simulated"), "{shown}");
    assert_eq!(shown.lines().filter(|line| line.starts_with("web-") && line.contains("Running")).count(), 3, "{shown}");
    assert!(files_under(&sandbox.path("")).is_empty());
    assert_eq!(std::fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
}

#[test]
fn on_a_terminal_the_demo_opens_the_dashboard_and_cleans_up_after_it() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(&sandbox, r#"mkdir tmp; TMPDIR=tmp cairn demo; echo "exit $?, left: [$(ls tmp)]""#);
    terminal
        .shows("pods 3")
        .shows("images 1")
        .shows("3 healthy")
        .press("\t")
        .shows("Running")
        .press("q")
        .shows("exit 0, left: []");
}
