use super::Space;

const FIRST: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: d, labels: {kept: a, dropped: b}, finalizers: []}
spec:
  replicas: 0
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec:
      containers:
      - &base {name: one, image: a, env: [{name: A, value: '1'}, {name: B, value: '2'}], args: ['<&>']}
      - {<<: *base, name: two, ports: [{containerPort: 53}]}
      volumes: [{name: v, emptyDir: {}}]
";

const SECOND: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: d, labels: {kept: c}, annotations: {day: 2024-01-01}}
spec:
  replicas: 0
  strategy: {type: Recreate}
  selector: {matchLabels: {a: b}}
  template:
    metadata: {labels: {a: b}}
    spec:
      hostPID: yes
      containers:
      - {name: three, image: c, resources: {requests: {cpu: 0.5, memory: 1e9}}}
      - {name: one, image: b, env: [{name: C, value: '3'}, {name: A, value: '1'}]}
      volumes: [{name: v, configMap: {name: c, defaultMode: 0644}}]
";

#[test]
#[ignore = "needs the labs"]
fn either_tool_goes_on_from_the_others_apply() {
    let space = Space::new();
    space.sandbox.write("1.yaml", FIRST);
    space.sandbox.write("2.yaml", SECOND);
    let result = |first: &str, second: &str| {
        space.ok(&format!(
            "{first} apply -f 1.yaml; cairn apply -f 1.yaml
            kubectl label deploy d theirs=1; kubectl set env deploy/d -c one THEIRS=1
            {second} apply -f 2.yaml; cairn apply -f 2.yaml
            kubectl get deploy d -o jsonpath='{{.spec}}{{.metadata.labels}}{{.metadata.annotations.day}}'
            kubectl apply view-last-applied deploy d -o json; kubectl delete deploy d"
        ))
    };
    let reference = result("kubectl", "kubectl");
    for phrase in
        ["d unchanged", "d configured", "THEIRS", "\"defaultMode\":420", "\"cpu\":\"500m\"", "\"memory\":\"1G\""]
    {
        assert!(reference.contains(phrase), "{phrase} in {reference}");
    }
    assert_eq!(result("kubectl", "cairn"), reference);
    assert_eq!(result("cairn", "kubectl"), reference);
}

#[test]
#[ignore = "needs the labs"]
fn one_port_can_be_added_again_for_another_protocol() {
    let space = Space::new();
    let apply = |ports: &str| {
        let service = format!("{{apiVersion: v1, kind: Service, metadata: {{name: dns}}, spec: {{ports: [{ports}]}}}}");
        space.ok(&format!("k apply -f - <<<'{service}'; k get svc dns -o jsonpath={{..protocol}}"))
    };
    let (tcp, both) = ("{name: t, port: 53}", "{name: t, port: 53}, {name: u, port: 53, protocol: UDP}");
    assert_eq!(apply(tcp), "service/dns created\nTCP");
    assert_eq!(apply(both), "service/dns configured\nTCP UDP");
    assert_eq!(apply(both), "service/dns unchanged\nTCP UDP");
    assert_eq!(apply(tcp), "service/dns configured\nTCP");
}

const GADGET: &str =
    "apiVersion: $NS.example.com/v1\nkind: Gadget\nmetadata: {name: g, namespace: $NS-new}\nspec:\n  colour: red\n";
const NEEDS: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.$NS.example.com, labels: {test: $NS}}
spec:
  group: $NS.example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {colour: {type: string}}}}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: $NS-new, labels: {test: $NS}}}
";

#[test]
#[ignore = "needs the labs"]
fn objects_may_come_before_their_namespace_and_definition() {
    let space = Space::new();
    let write = |name: &str, text: &str| space.sandbox.write(name, text.replace("$NS", &space.name));
    write("all/b.yaml", NEEDS);
    let misspelt = "all/a.yaml:5: unknown field \"spec.color\" in gadget.NS.example.com/g; did you mean \"colour\"?";
    write("all/a.yaml", &GADGET.replace("colour", "color"));
    space.run("cairn", "k apply -f all").fails(misspelt);
    assert_eq!(space.ok("k get crd,namespace -l test=$NS -o name"), "");

    write("all/a.yaml", GADGET);
    let names = [
        "namespace/NS-new",
        "customresourcedefinition.apiextensions.k8s.io/gadgets.NS.example.com",
        "gadget.NS.example.com/g",
    ];
    for (flag, outcome) in [("--dry-run=server", "created (server dry run)"), ("", "created"), ("", "unchanged")] {
        assert_eq!(
            space.ok(&format!("k apply -f all {flag}")),
            names.map(|name| format!("{name} {outcome}\n")).concat()
        );
    }
    write("all/a.yaml", &GADGET.replace("colour", "color"));
    space.run("cairn", "k apply -f all/a.yaml").fails(misspelt);
    assert_eq!(space.ok("k delete -f all -o name").lines().count(), 3);
}

#[test]
#[ignore = "needs the labs"]
fn a_fault_in_any_document_leaves_all_unwritten() {
    let space = Space::new();
    let namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: $NS-new, labels: {test: $NS}}}";
    space.sandbox.write("new.yaml", namespace.replace("$NS", &space.name));
    for (edit, phrase) in [
        (
            "s/targetPort/targetPrt/",
            "STDIN:37: unknown field \"spec.ports[0].targetPrt\" in service/web; did you mean \"targetPort\"?",
        ),
        (
            "s/- port: 80/- port: 80000/",
            "STDIN:36: Error from server (Invalid): Service \"web\" is invalid: spec.ports[0].port",
        ),
        ("s/- port: 80/- port: http/", "STDIN:36: field \"spec.ports[0].port\" must be a 32-bit integer"),
        ("s/^  ports:/\\tports:/", "STDIN:35: YAML is indented with spaces"),
        (
            "s/kind: Service/kind: Servce/",
            "STDIN:29: no matches for kind \"Servce\" in version \"v1\"; did you mean kind \"Service\"",
        ),
    ] {
        for flags in ["", "-n $NS-new -f new.yaml"] {
            space.run("cairn", &format!("sed '{edit}' web.yaml | k apply -f - {flags}")).fails(phrase);
        }
    }
    space.run("cairn", "k apply -f web.yaml -n $NS-new").fails("namespaces \"NS-new\" not found");
    assert_eq!(space.ok("k get deploy,svc -o name; k get namespace -l test=$NS -o name"), "");
}
