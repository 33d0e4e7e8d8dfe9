use serde_json::json;

use super::{WEB, with_web};
use crate::support::Sandbox;
use crate::support::mock::{Answer, Mock};

#[test]
fn a_deployment_is_applied_read_changed_and_deleted() {
    let sandbox = with_web();
    let table = sandbox.cairn("get deploy,svc").ok();
    assert!(
        table.starts_with("NAME                  READY   UP-TO-DATE   AVAILABLE   AGE\ndeployment.apps/web   3/3 "),
        "{table}"
    );
    assert_eq!(sandbox.cairn("get pods --chunk-size=2 -o jsonpath={..phase}").ok(), "Running Running Running");
    assert_eq!(sandbox.cairn("apply -f web.yaml").ok(), "deployment.apps/web unchanged\nservice/web unchanged\n");

    let described = sandbox.cairn("describe deployment web").ok();
    assert!(
        described.contains("3 desired | 3 updated | 3 total | 3 available")
            && described.contains("(3/3 replicas created)")
    );
    assert!(sandbox.cairn("describe nodes").ok().contains("300m"));
    assert_eq!(sandbox.cairn("describe deployment/web -o json").json()["events"][0]["reason"], "ScalingReplicaSet");

    let changed = WEB.replace("replicas: 3", "replicas: 1").replacen("  labels:\n    app: web\n", "", 1);
    let applied = sandbox.cairn_with_stdin("apply -f - -o json", changed).json();
    assert_eq!(
        (&applied["items"][0]["spec"]["replicas"], &applied["items"][0]["metadata"]["labels"]),
        (&json!(1), &json!(null))
    );

    let deleted =
        "deployment.apps \"web\" deleted from default namespace\nservice \"web\" deleted from default namespace\n";
    assert_eq!(sandbox.cairn("delete -f web.yaml").ok(), deleted);
    sandbox.cairn("wait --for=delete pods -l app=web").ok();
    assert_eq!(sandbox.cairn("get pods").stderr, "No resources found in default namespace.\n");
}

#[test]
fn the_pod_noun_is_the_verbs() {
    let sandbox = Sandbox::with_plane();
    assert_eq!(sandbox.cairn("pod create one --image=nginx --env A=b -- x").ok(), "pod/one created\n");
    sandbox.cairn("run one --image=nginx").fails("(AlreadyExists): pods \"one\" already exists");
    assert_eq!(sandbox.cairn("wait --for=condition=Ready pod one").ok(), "pod/one condition met\n");
    assert_eq!(sandbox.cairn("pod list -o json").json(), sandbox.cairn("get pods -o json").json());
    assert_eq!(sandbox.cairn("pod show pod/one -o json").json()["spec"]["containers"][0]["args"], json!(["x"]));
    let log = sandbox.cairn("pod logs one").ok();
    let entry = &sandbox.cairn("logs one -o json").json()[0];
    assert!(
        log.contains("simulated") && log.starts_with(entry["message"].as_str().unwrap()) && entry["time"].is_string()
    );
    assert_eq!(
        sandbox.cairn("pod delete one -o json").json()["metadata"],
        json!({"name": "one", "namespace": "default"})
    );
    let failure = sandbox.cairn("pod show one -o json").fails("NotFound");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&failure).unwrap()["code"], 404);
}

#[test]
fn logs_find_their_pods_and_end_with_them() {
    let sandbox = with_web();
    let run = sandbox.cairn("logs service/web");
    assert!(run.stderr.starts_with("Found 3 pods, using pod/web-") && run.stdout.contains("simulated"), "{run:?}");
    assert_eq!(sandbox.cairn("logs -l app=web --prefix --tail=1").ok().matches("/web] ").count(), 3);
    sandbox.cairn("logs deployment/web --all-pods -f --max-log-requests=2").fails("raise --max-log-requests");
    sandbox.cairn("logs deployment/web -c other").fails("choose one of web");
    let script = "cairn logs -f deploy/web -o json | { read -r line; cairn delete deploy web >&2; echo \"$line\"; cat >/dev/null; }";
    assert_eq!(sandbox.bash(script).json()["container"], "web");
}

#[test]
fn a_misspelt_field_in_the_last_document_stops_the_first() {
    let sandbox = Sandbox::with_plane();
    sandbox.write("web.yaml", WEB.replace("targetPort", "targetPrt"));
    let line =
        "error: web.yaml:37: unknown field \"spec.ports[0].targetPrt\" in service/web; did you mean \"targetPort\"?";
    assert_eq!(sandbox.cairn("apply -f web.yaml").fails("unknown field"), line);
    sandbox.cairn("apply -f web.yaml --dry-run=client").fails(line);
    assert_eq!(sandbox.cairn("get deployments -o name").ok(), "");
    assert!(sandbox.cairn("apply -f web.yaml --validate=warn").stderr.starts_with("Warning: unknown field"));
}

#[test]
fn manifests_read_the_same_however_they_are_saved_and_wherever_they_are() {
    let sandbox = with_web();
    let windows = format!("\u{feff}# saved on Windows\n---\n{WEB}---\n").replace('\n', "\r\n");
    sandbox.write("bom.yaml", &windows);
    sandbox.write("deep/er/utf16.YML", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.write("deep/er/._utf16.YML", [0, 5, 22, 7, 255]);
    let home = Mock::start(|_| Answer::new(200, WEB));
    let moved = Mock::start(move |_| Answer::new(302, "").header("Location", &home.url));
    for source in ["bom.yaml", "deep -R", "b?m.*", "deep/*/*.YML", "d*/e*", &moved.url] {
        assert_eq!(
            sandbox.cairn(&format!("apply -f {source}")).ok(),
            "deployment.apps/web unchanged\nservice/web unchanged\n"
        );
    }
    assert_eq!(moved.take()[0].header("authorization"), "");
    sandbox.cairn("apply -f deep").fails("add -R");
    sandbox.cairn("apply -f deep/*.json").fails("cannot read deep/*.json");
    sandbox.cairn("apply -f missing.yaml").fails("cannot read missing.yaml");
}

#[test]
fn a_namespace_is_made_before_the_objects_that_precede_it() {
    let sandbox = Sandbox::with_plane();
    let objects = "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: late}, stringData: {word: hunter2}}\n---\n\
                   {apiVersion: v1, kind: Namespace, metadata: {name: late}}";
    sandbox.cairn_with_stdin("apply -f - -n other", objects).fails("does not match the namespace \"other\"");
    assert_eq!(sandbox.cairn_with_stdin("apply -f -", objects).ok(), "namespace/late created\nsecret/s created\n");
    for flags in ["", "-o json"] {
        let described = sandbox.cairn(&format!("describe secret s -n late {flags}")).ok();
        assert!(described.contains("7 bytes") && !described.contains("hunter2") && !described.contains("aHVudGVyMg"));
    }
}

#[test]
fn a_forgotten_name_or_an_empty_variable_deletes_nothing() {
    let sandbox = with_web();
    sandbox.cairn("delete deployments").misuse("no name was specified");
    sandbox.cairn_args(&["delete", "deployments", "-l", ""]).misuse("no name was specified");
    sandbox.cairn_args(&["delete", "deployment", ""]).fails("may not be empty");
    sandbox.cairn("delete deployment ..").fails("invalid resource name");
    sandbox.cairn("delete deployment web?x=y").fails("\"web?x=y\" not found");
    sandbox.cairn("delete deployment web --all").misuse("--all cannot");
    sandbox.cairn("delete deployment web -o jsno").misuse("did you mean json?");
    sandbox.cairn("delete deployment web --dry-run=server").ok();
    assert_eq!(sandbox.cairn("get deployments -o name").ok(), "deployment.apps/web\n");
}

#[test]
fn a_switch_may_have_a_value_and_the_last_flag_wins() {
    let sandbox = Sandbox::with_plane();
    let run = sandbox.cairn("get ns default --no-headers=true --watch=false -o json -o custom-columns=A:.kind");
    assert_eq!(run.ok(), "Namespace\n");
    sandbox.cairn("get ns --no-headers=maybe").misuse("maybe");
    let pod = sandbox.cairn("run a --image=b --command=true --dry-run=client -o json -- c --command=false").json();
    assert_eq!(pod["spec"]["containers"][0]["command"], json!(["c", "--command=false"]));
}

#[test]
fn ages_follow_the_clusters_clock() {
    let sandbox = with_web();
    sandbox.cairn("local clock advance 20m").ok();
    assert!(sandbox.cairn("describe nodes").ok().contains(" 20m\n"));
}

#[test]
fn mistakes_name_the_next_step() {
    let sandbox = with_web();
    sandbox.cairn("get podz").fails("the server doesn't have a resource type \"podz\"; did you mean");
    sandbox.cairn("describe images").fails("write images.image");
    sandbox.cairn("get pod a -n nowhere").fails("namespaces \"nowhere\" not found");
    sandbox.cairn("apply web.yaml").misuse("put -f before");
    sandbox.cairn("get pods -f json").misuse("did you mean -o json?");
    sandbox.cairn("wait --for=ready pods --all").misuse("condition=NAME");
    sandbox
        .cairn("wait --for=condition=Available=False deploy/web --timeout=0")
        .fails("deployments/web: Available is True");
    sandbox.cairn("local down").ok();
    let mut bare = Sandbox::new();
    bare.cairn("get pods")
        .fails(&format!("looked for a kubeconfig with a context in {}", bare.path(".kube/config").display()));
    bare.set("KUBECONFIG", "a::b");
    bare.cairn("get pods --kubeconfig typo").fails("typo");
}

#[test]
fn waiting_sees_an_object_that_is_made_later() {
    let sandbox = Sandbox::with_plane();
    let script = "cairn wait --for=create --for=condition=Ready pod/late --debug 2>log & \
                  until grep -qs watch=true log; do sleep 0.01; done; cairn run late --image=nginx >&2; wait $!";
    assert_eq!(sandbox.bash(script).ok(), "pod/late condition met\n");
}

#[test]
fn a_short_switch_takes_true_or_false() {
    let sandbox = with_web();
    assert!(sandbox.cairn("get pods -A=true").ok().starts_with("NAMESPACE "));
    assert!(sandbox.cairn("get pods -A=false").ok().starts_with("NAME "));
    sandbox.cairn("get pods -A=perhaps").misuse("unexpected argument");
}

#[test]
fn a_request_timeout_ends_a_watch() {
    let sandbox = with_web();
    assert_eq!(sandbox.cairn("get deploy -w -o name --request-timeout=3s").ok(), "deployment.apps/web\n");
}
