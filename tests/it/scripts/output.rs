use serde_json::Value;

use super::with_maps;

#[test]
fn jq_reads_the_json_of_every_sort_of_command() {
    let sandbox = with_maps();
    for (line, printed) in [
        ("get configmaps -l app=x --jq .items[].metadata.name", "a\nb\n"),
        ("--jq {n:.metadata.name} get configmap/a", "{\"n\":\"a\"}\n"),
        ("get configmaps -l app=x -o ndjson --jq .metadata.name", "\"a\"\n\"b\"\n"),
        ("get --raw /api --jq .versions", "[\"v1\"]\n"),
        ("get --raw /api -o ndjson --jq .kind", "\"APIVersions\"\n"),
        ("apply -f maps --jq .items|length", "2\n"),
        ("project show admin --jq .name|ascii_upcase", "ADMIN\n"),
        ("domain list -f json --jq .[0].ID", "default\n"),
        ("whoami --jq .cluster.namespace", "default\n"),
        ("local env --jq .OS_USERNAME", "admin\n"),
        ("context kubeconfig local --jq .kind", "Config\n"),
    ] {
        assert_eq!(sandbox.cairn(line).ok(), printed, "{line}");
    }
    assert_eq!(sandbox.bash("cairn version --jq 'repeat(1)' | head -n 1").ok(), "1\n");
}

#[test]
fn a_bad_expression_is_refused_before_anything_is_written() {
    let sandbox = with_maps();
    sandbox.cairn("delete configmap a --jq .[").misuse("expected closing bracket");
    sandbox.cairn("delete configmap a --jq nosuch").misuse("there is no filter nosuch");
    sandbox.cairn("delete configmap a --jq . -o yaml").misuse("another format");
    sandbox.cairn("project list -f csv --jq .").misuse("another format");
    sandbox.cairn("get --raw /healthz --jq .").misuse("not JSON");
    assert!(sandbox.cairn("get configmap a --jq .kind[]").fails("--jq failed").starts_with(r#"{"reason":"Invalid""#));
}

#[test]
fn ndjson_is_the_items_of_json_one_a_line() {
    let sandbox = with_maps();
    for (line, pointer) in
        [("get configmaps -l app=x", "/items"), ("role list", ""), ("context list", ""), ("image list", "")]
    {
        let lines = sandbox.cairn(&format!("{line} -o ndjson")).ok();
        let items: Value = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
        assert_eq!(Some(&items), sandbox.cairn(&format!("{line} -o json")).json().pointer(pointer), "{line}");
    }
    for line in ["get configmap a -o ndjson", "project show admin -f ndjson", "local env -o ndjson"] {
        assert_eq!(sandbox.cairn(line).ok().lines().count(), 1, "{line}");
    }
    let first_event = "cairn get configmaps -l app=x -w --output-watch-events -o ndjson --jq .type";
    assert_eq!(sandbox.bash(&format!("read -r line < <({first_event} 2>&-); kill $!; echo $line")).ok(), "\"ADDED\"\n");
}

#[test]
fn templates_come_inline_or_from_files() {
    let sandbox = with_maps();
    sandbox.write("go", "{{range .items}}{{.data.k | base64decode}} {{exists . \"data\" \"z\"}};{{end}}");
    sandbox.write("columns", "NAME  K\r\nmetadata.name  {.data.k}\r\n");
    for (flags, printed) in [
        ("-o go-template-file=go", "text false;text false;"),
        ("-o go-template={{.kind}}", "List"),
        ("--template={{.nothing}}", "<no value>"),
        ("-o jsonpath --template={.kind}", "List"),
        ("-o jsonpath-as-json={.kind}", "[\n    \"List\"\n]\n"),
        ("-o custom-columns-file=columns", "NAME   K\na      dGV4dA==\nb      dGV4dA==\n"),
    ] {
        assert_eq!(sandbox.cairn(&format!("get configmaps -l app=x {flags}")).ok(), printed, "{flags}");
    }
    sandbox.cairn("get configmap a -o go-template={{.a").fails("error parsing template");
    for format in ["go-template={{.nothing}}", "jsonpath={.nothing}"] {
        sandbox.cairn(&format!("get configmap a -o {format} --allow-missing-template-keys=false")).fails("nothing");
    }
}

#[test]
fn a_csv_cell_stays_text() {
    let sandbox = with_maps();
    sandbox.cairn("project create =HYPERLINK(1)").ok();
    assert!(sandbox.cairn("project list -f csv -c Name").ok().contains("\"'=HYPERLINK(1)\""));
}

#[test]
fn a_nouns_value_is_printed_whole_and_on_its_keys_line() {
    let (sandbox, long) = (with_maps(), "x".repeat(128));
    let printed = sandbox.cairn(&format!("project create long --description {long} -f yaml -c description")).ok();
    assert_eq!(printed, format!("description: {long}\n"));
    let shell = sandbox.cairn_args(&["project", "create", "lines", "--description", "a\n", "-fshell", "-cdescription"]);
    assert_eq!(shell.ok(), "description=\"a\n\"\n");
}

#[test]
fn older_spellings_of_the_openstack_flags_are_taken() {
    let sandbox = with_maps();
    sandbox.cairn("--os-identity-api-version 3 image list --os-image-api-version=2 --os-tenant-name admin").ok();
    sandbox.cairn("image list --os-tenant-name nobody").fails("nobody");
    sandbox.cairn("image list --os-image-api-version 1").misuse("invalid value");
}
