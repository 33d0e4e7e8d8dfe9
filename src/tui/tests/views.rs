//! A snapshot of each view.

use insta::assert_snapshot;
use jiff::SignedDuration;

use super::{Dashboard, NOW, pods, rows};
use crate::client::guard::Protection;
use crate::error::{Error, Reason};
use crate::output::progress::Reading;
use crate::tui::state::{CloudFacts, ClusterFacts, Line, Load, News, NodeLoad, Source, Topic, Vocabulary};
use crate::tui::{kinds, update};

const EVENT_COLUMNS: &str = "Last Seen,Type,Reason,Object,Message";
const EVENTS: [&str; 2] = [
    "4m|Warning|FailedScheduling|pod/web-2|0/3 nodes are available: 1 had an untolerated taint, 2 Insufficient cpu.",
    "40s|Warning|BackOff|pod/db-0|Back-off restarting failed container db",
];
const IMAGE_COLUMNS: &str = "Name,Status,Format,Size,Stores,Age,Import!";
const IMAGES: [&str; 2] =
    ["debian-13|active|qcow2|412 MiB|main|3d|1/2 stores, next spare", "golden|active|raw|8 GiB|main,spare|40d|"];

fn busy_overview() -> Dashboard {
    let mut dashboard = Dashboard::new();
    for (source, rows) in
        kinds::WORKLOADS.into_iter().chain([kinds::NODES]).map(|kind| (Source::kind(kind), vec![])).chain([
            (Source::kind("deploy"), rows("Deployment", "Name,Ready", &["api|3/3", "db|0/1", "web|1/2"])),
            (Source::kind("pods"), pods(&["db-0|0/1|CrashLoopBackOff", "web-1|1/1|Running", "web-2|0/1|Pending"])),
            (Source::kind("images"), rows("images", IMAGE_COLUMNS, &IMAGES)),
            (Source::Warnings, rows("Event", EVENT_COLUMNS, &EVENTS)),
        ])
    {
        let topic = source.topic(&dashboard.0.namespace);
        dashboard.hear_of(&topic, News::Rows(rows)).hear_of(&topic, News::Loaded);
    }
    let node = |name: &str, ready, used| NodeLoad { name: name.to_owned(), ready, used, allocatable: [4000, 16 << 30] };
    let total = NodeLoad { allocatable: [12_000, 48 << 30], ..node("", true, [5000, 12 << 30]) };
    let nodes = vec![
        node("node-2", false, [0, 0]),
        node("node-9", true, [3800, 8 << 30]),
        node("node-10", true, [1200, 4 << 30]),
    ];
    let history = (0..12).map(|step| [f64::from(step % 6) / 6.0, 0.25]).collect();
    let [server, version, user] = ["https://prod.example.com:6443", "v1.34.3", "ann"].map(str::to_owned);
    dashboard.hear_of(&Topic::Cluster, News::Cluster(ClusterFacts { server, version, user }));
    let [server, user, scope, roles] = ["https://west.example.com", "ann", "project shop", "member"].map(str::to_owned);
    let expires = NOW + SignedDuration::from_mins(42);
    dashboard.hear_of(&Topic::Cloud, News::Cloud(CloudFacts { server, user, scope, roles, expires }));
    dashboard.load(News::Load(Load { measured: false, total, nodes, history }));
    dashboard
}

#[test]
fn overview() {
    assert_snapshot!(busy_overview().sized(80, 24).screen());
}

#[test]
fn wide_overview() {
    assert_snapshot!(busy_overview().sized(140, 40).screen());
}

#[test]
fn overview_without_a_cluster() {
    let mut dashboard = busy_overview();
    dashboard.0.place.cluster = None;
    assert_snapshot!(dashboard.screen());
}

#[test]
fn list() {
    assert_snapshot!(Dashboard::with_pods().screen());
}

#[test]
fn sorted_and_marked_list_of_all_namespaces_a_minute_later() {
    let mut dashboard = Dashboard::with_pods();
    let pods = pods(&["db-0|0/1|Error|3 (40s ago)|3d4h", "web-1|1/1|Running|0|2m5s", "web-2|0/1|Pending|0|9s"]);
    dashboard.press("0").hear(News::Resolved(crate::client::kube::Resource::pods())).load(News::Rows(pods));
    assert_snapshot!(dashboard.press("A space space").wait(60).screen());
}

#[test]
fn narrow_list_being_filtered() {
    assert_snapshot!(Dashboard::with_pods().sized(44, 9).press("/ ! w e b").screen());
}

#[test]
fn images_with_an_upload_under_way() {
    let mut dashboard = Dashboard::new();
    dashboard.press(":").enter("img").load(News::Rows(rows("images", IMAGE_COLUMNS, &IMAGES)));
    dashboard.press("u").enter("next.qcow2").press("enter");
    dashboard.0.jobs[0].reading = Some(Reading { doing: "Uploading".to_owned(), done: 1 << 30, total: Some(4 << 30) });
    assert_snapshot!(dashboard.screen());
}

#[test]
fn containers() {
    let rows =
        rows("containers", "Name,Ready,Status,Image", &["db|false|CrashLoopBackOff|db:17", "proxy|true|Running|envoy"]);
    assert_snapshot!(Dashboard::with_pods().press("enter").load(News::Rows(rows)).screen());
}

#[test]
fn events() {
    assert_snapshot!(
        Dashboard::with_pods().press("v").load(News::Rows(rows("Event", EVENT_COLUMNS, &EVENTS))).press("j").screen()
    );
}

#[test]
fn tree() {
    let rows =
        rows("Pod", "Name,Ready,Status", &["statefulset/db|1/2|", "├─ pod/db-0|0/1|Error", "└─ pod/db-1|1/1|Running"]);
    assert_snapshot!(Dashboard::with_pods().press("t").load(News::Rows(rows)).screen());
}

#[test]
fn why() {
    let verdicts =
        ["node-9|refused|✗|✓|Insufficient cpu: it asks for 2, and 0.2 is free", "node-2|refused|✓|✗|a taint"];
    let mut dashboard = Dashboard::with_pods();
    dashboard
        .press("j j w")
        .hear(News::Caption("pod/web-2 is Pending.\nSmallest change: ask for less cpu.".to_owned()));
    dashboard.load(News::Rows(rows("verdicts", "Name,Status,ResourcesFit,TaintToleration,Reason?", &verdicts)));
    assert_snapshot!(dashboard.sized(80, 16).screen());
}

#[test]
fn description() {
    let text = format!("Name:    db-0\nStatus:  Running\nNote:    {}\n", "a long remark ".repeat(8));
    assert_snapshot!(Dashboard::with_pods().press("d").load(News::Text(text)).screen());
}

#[test]
fn searched_yaml() {
    let text = (0..30).map(|line| format!("key{line}: value\n")).collect();
    assert_snapshot!(
        Dashboard::with_pods().press("j y").load(News::Text(text)).press("/").enter("KEY1.").press("n").screen()
    );
}

#[test]
fn log_of_two_containers_merged_by_time() {
    let line = |source: &str, second, text: &str| {
        Line::logged(text, Some(source.into()), Some(NOW + SignedDuration::from_secs(second)))
    };
    let first =
        vec![line("[db] ", 1, "\x1b[31mred\x1b[0m\ttabbed \x1b]0;title\x07"), line("[db] ", 3, &"long ".repeat(20))];
    let mut dashboard = Dashboard::with_pods();
    dashboard.press("l").hear(News::Caption("all containers".to_owned())).load(News::Logged(first));
    assert_snapshot!(dashboard.hear(News::Logged(vec![line("[proxy] ", 2, "between")])).press("t").screen());
}

#[test]
fn help() {
    assert_snapshot!(Dashboard::with_pods().sized(80, 32).press("?").screen());
}

#[test]
fn completion() {
    let mut dashboard = Dashboard::with_pods();
    let words = ["default", "kube-public", "kube-system"].map(str::to_owned).into();
    assert_snapshot!(
        dashboard.press(": n s space k").hear_of(&Topic::Words, News::Words(Vocabulary::Namespaces, words)).screen()
    );
}

#[test]
fn deleting_in_a_protected_context() {
    let mut dashboard = Dashboard::with_pods();
    let protection = Some(Protection { context: "prod".to_owned(), readonly: false });
    dashboard.0.place.cluster.as_mut().unwrap().protection = protection;
    assert_snapshot!(dashboard.sized(80, 20).press("space space ctrl-d p r").screen());
}

#[test]
fn failed_job() {
    let mut dashboard = Dashboard::with_pods();
    dashboard.press("ctrl-d y");
    let refusal =
        Error::http(403, "pods \"db-0\" is forbidden: User \"ann\" cannot delete pods").hint("ask the administrator");
    update::on_ended(&mut dashboard.0, 1, Err(refusal));
    assert_snapshot!(dashboard.wait(60).screen());
}

#[test]
fn lost_connection() {
    let mut dashboard = Dashboard::with_pods();
    let lost = || News::Failed { error: Error::new(Reason::Unreachable, "cannot reach the server"), retrying: true };
    assert_snapshot!(dashboard.hear(lost()).wait(40).hear(lost()).screen());
    assert!(!dashboard.hear(News::Loaded).screen().contains("Not updated"));
}

#[test]
fn missing_half() {
    let error = Error::config("no cloud is configured").hint("set OS_CLOUD");
    assert_snapshot!(Dashboard::new().press("shift-tab").hear(News::Failed { error, retrying: false }).screen());
}
