use serde_json::json;

use super::*;

const POD: &str = "apiVersion: v1\nkind: Pod\n";

fn manifests(text: &str) -> Result<Vec<Manifest>> {
    read("a.yaml", text.as_bytes(), &mut |warning| panic!("{warning}"))
}

fn kinds(text: &str) -> Vec<String> {
    manifests(text).unwrap().iter().map(|manifest| manifest.kind().to_owned()).collect()
}

#[test]
fn scalars_mean_what_they_mean_to_kubernetes() {
    for (text, value) in [
        ("0644", json!(420)),
        ("0o17", json!(15)),
        ("-0x1F", json!(-31)),
        ("1_000", json!(1000)),
        ("089", json!(89)),
        ("1e9", json!(1_000_000_000)),
        (".5", json!(0.5)),
        ("yes", json!(true)),
        ("Off", json!(false)),
        ("'yes'", json!("yes")),
        ("!!str 12", json!("12")),
        ("~", json!(null)),
        ("2024-01-01", json!("2024-01-01")),
        ("1:30", json!("1:30")),
        ("1.2.3", json!("1.2.3")),
        ("-inf", json!("-inf")),
        ("500m", json!("500m")),
        ("1e999", json!("1e999")),
    ] {
        assert_eq!(yaml_to_json(&format!("a: {text}")).unwrap()["a"], value, "{text}");
    }
}

#[test]
fn a_local_key_beats_a_merged_one_wherever_it_stands() {
    let text = "a: &a {x: 1, z: 1}\nb: &b {z: 2, w: 2}\nc: {x: 3, <<: [*a, *b]}\nd: {<<: *a, x: 4}";
    let value = yaml_to_json(text).unwrap();
    assert_eq!(value["c"], json!({"x": 3, "z": 1, "w": 2}));
    assert_eq!(value["d"], json!({"x": 4, "z": 1}));
}

#[test]
fn empty_documents_are_skipped_and_lists_flattened() {
    assert_eq!(
        kinds(&format!("---\n# nothing\n---\n{POD}---\n...\n---\napiVersion: v1\nkind: List\nitems: null")),
        ["Pod"]
    );
    let nested = "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: SecretList, items: [{}, {}]}]}";
    assert_eq!(kinds(nested), ["Secret", "Secret"]);
    assert_eq!(kinds("apiVersion: example.com/v1\nkind: AllowList\nspec: {}"), ["AllowList"]);
}

#[test]
fn a_json_stream_keeps_its_lines() {
    let text = "{\"apiVersion\":\"v1\",\"kind\":\"Pod\"}\n{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"Secret\"\n}";
    assert_eq!(kinds(text), ["Pod", "Secret"]);
    assert!(yaml_to_json(r#"{"replicas": [3.0]}"#).unwrap()["replicas"][0].is_i64());
    assert_eq!(manifests(text).unwrap()[1].origin("kind"), "a.yaml:4");
}

#[test]
fn a_field_knows_its_line() {
    let text =
        format!("---\n{POD}metadata:\n  labels:\n    a.b/c: d\nspec:\n  containers:\n  - name: a\n    imag: b\n");
    let pod = &manifests(&text).unwrap()[0];
    for (path, line) in [("", 2), ("metadata.labels.a.b/c", 6), ("spec.containers[0].imag", 10), ("spec.volumes[3]", 7)]
    {
        assert_eq!(pod.origin(path), format!("a.yaml:{line}"), "{path}");
    }
}

#[test]
fn broken_files_name_the_line_and_the_cause() {
    for (text, message) in [
        (format!("{POD}metadata:\n\tname: a"), "a.yaml:4: YAML is indented with spaces"),
        (format!("{POD}{POD}"), "a.yaml:3: \"apiVersion\" is given twice"),
        (format!("{POD}a: {{{{ .Values.a }}}}"), "a.yaml:3: a key must be text"),
        (format!("{POD}a: &a [*a]"), "a.yaml:3: an alias is inside"),
        (format!("{POD}a: .inf"), "a.yaml:3: infinity"),
        (format!("{POD}a: {}{}", "[".repeat(200), "]".repeat(200)), "a.yaml:3: values are nested"),
        ("kind: Pod\napiversion: v1".to_owned(), "a.yaml:2: unknown field \"apiversion\""),
        ("apiVersion: v1".to_owned(), "a.yaml:1: kind not set"),
        (format!("```yaml\n{POD}```"), "a.yaml:1: this is a Markdown code fence"),
        (POD.replacen(' ', "\u{a0}", 1), "a.yaml:1: here is a no-break space"),
        ("// a pod\n{\n  \"kind\": \"Pod\"\n}".to_owned(), "a.yaml:1: a comment begins with #"),
        (format!("{POD}metadata:\n  name: a\n\tlabels: b"), "a.yaml:5: YAML is indented with spaces"),
        ("- a".to_owned(), "a.yaml:1: this is not a Kubernetes object"),
        ("{\"a\": 1,\n\"b\": [}".to_owned(), "a.yaml:2: broken JSON"),
    ] {
        let error = manifests(&text).unwrap_err();
        assert!(error.message.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn a_repeated_key_is_a_warning_and_the_last_wins() {
    let mut warnings = Vec::new();
    let found = read("a.yaml", format!("{POD}a: 1\na: 2").as_bytes(), &mut |warning| warnings.push(warning)).unwrap();
    assert_eq!(found[0].object["a"], 2);
    assert_eq!(warnings, ["a.yaml:4: \"a\" is given twice, and the last one counts"]);
}

#[test]
fn aliases_cannot_fill_the_memory() {
    let mut text = "a0: &a0 [x]\n".to_owned();
    for level in 1..12 {
        text += &format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9));
    }
    assert!(yaml_to_json(&text).unwrap_err().problem.contains("too large"));
}
