use super::{Space, assert_no, difference, lines};
use crate::support::Run;

const OBJECTS: &str = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.$NS.example.com, labels: {test: $NS}}
spec:
  group: $NS.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    additionalPrinterColumns:
    - {name: Size, type: number, jsonPath: .spec.size}
    - {name: Note, type: string, jsonPath: .spec.note}
    - {name: Lit, type: boolean, jsonPath: .spec.lit, priority: 1}
---
{apiVersion: $NS.example.com/v1, kind: Widget, metadata: {name: w10}, spec: {size: 0.25, note: "two\nlines", lit: true}}
---
{apiVersion: $NS.example.com/v1, kind: Widget, metadata: {name: w9}, spec: {size: 3, nested: [{z: null, a: []}]}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: texts, labels: {example.com/tier: db, test: $NS}}
data: {html: "<a href='x'>&</a>", word: "yes", octal: "0644", date: "2024-01-01", lines: "é\n\tb\n", blank: "", control: "\x01"}
binaryData: {raw: AAEC}
---
{apiVersion: v1, kind: Secret, metadata: {name: secret}, stringData: {password: hunter2}}
---
apiVersion: v1
kind: Pod
metadata: {name: two, labels: {app: two}}
spec:
  nodeSelector: {nowhere: "true"}
  initContainers: [{name: init, image: busybox, command: [sh, -c, "a\nb"]}]
  containers:
  - name: a
    image: nginx
    ports: [{containerPort: 1, name: one}, {containerPort: 2, protocol: UDP}]
    envFrom: [{configMapRef: {name: texts}}, {secretRef: {name: secret}, prefix: P}]
    env: [{name: A, value: b}, {name: S, valueFrom: {secretKeyRef: {name: secret, key: password}}}]
    resources: {limits: {cpu: 0.5, memory: 1e9}}
    livenessProbe: {exec: {command: [a, b]}}
    readinessProbe: {httpGet: {path: /, port: one}}
  - {name: b, image: redis}
  automountServiceAccountToken: false
"#;

const READS: &str = r#"
    get pods
    get po -o wide
    get pods two --no-headers
    get pod/two configmap/texts
    get deploy,svc,cm
    get deploy,svc web -o wide
    get all
    get Deployment.apps web --show-kind
    get deployments.v1.apps --show-labels
    get cm -L example.com/tier,missing
    get cm -A -l test=$NS
    get cm,ns -A --field-selector metadata.name=kube-system
    get namespace $NS
    get pods -l 'app in (web,other)' --chunk-size=1
    get pods --field-selector status.phase=Running
    get wd
    get widgets.$NS.example.com -o wide --chunk-size=1
    get wd --sort-by=.metadata.name
    get wd --sort-by=metadata.name -o name
    get pods --sort-by='{.spec.containers[0].image}' -o name
    get pods --sort-by=.nothing -o name
    get all -o name
    get cm texts -o json
    get cm texts -o json --show-managed-fields
    get pods -o json --chunk-size=2
    get wd -o json --chunk-size=1
    get deploy,svc -o json
    get jobs -o json
    get jobs -o yaml
    get jobs -o custom-columns=A:.a
    get jobs --ignore-not-found -o json
    get -f web.yaml
    get -f web.yaml -o name
    get cm texts -o yaml | kubectl create --dry-run=client -f - -o json
    get wd,pods,secrets -o yaml | kubectl create --dry-run=client -f - -o json
    get cm texts -o jsonpath='{.data}'
    get cm texts -o jsonpath="{.metadata.labels.example\.com/tier} {['metadata']['name']} {.nothing.here}"
    get pods -o jsonpath='{.items[*].metadata.name}'
    get pods -o jsonpath='{range .items[*]}{.metadata.name}{"\t"}{range .spec.containers[*]}{.image},{end}{"\n"}{end}'
    get pods -o jsonpath='{.items[?(@.metadata.labels.app=="two")].spec.containers[-1:].name}'
    get pod two -o jsonpath='{.spec.containers[0].ports[?(@.containerPort>1)]}'
    get pod two -o jsonpath="{.spec.containers[*]['name','image']}"
    get pod two -o jsonpath='{.spec.containers..containerPort}'
    get pod two -o jsonpath='{.spec.containers[5]}'
    get pod two -o jsonpath='{.spec'
    get wd -o jsonpath='{.items[*].spec.size} {.items[1].spec.nested[0].z} {.kind}'
    get pods -o custom-columns=NAME:.metadata.name,IMAGES:.spec.containers[*].image,NONE:.nothing
    get pod two -o custom-columns='L:metadata.labels,C:{.spec.initContainers[0].command[0]},P:.spec.containers[0].ports' --no-headers
    get wd,svc -o custom-columns=KIND:.kind,SIZE:.spec.size
    get pod nope
    get pod nope two -o name
    get pod nope two -o json
    get pod nope -o json
    get pod nope --ignore-not-found
    get pod two -n nope
    get nonsense
    get --raw /version
    describe pod two | sed 's/ *$//; /^Events/,$d'
    describe cm texts | sed 's/ *$//' | grep -av $'\x01\|\xef\xbf\xbd\|b$'
    describe secret secret | head -10
    describe wd w10 | sed -n '/^Metadata/,/^Spec/p'
    describe deployment we | grep -E '^(Name|Replicas|NewReplicaSet|Selector)' | tr -s ' '
    describe pod nope
    logs two
    logs two -c nope
    logs nope
    wait --for=condition=Progressing deployment/web
    wait --for=condition=available=false deployment web --timeout=0
    wait --for=jsonpath='{.status.phase}'=Pending pod/two
    wait --for=condition=Ready pod/two --timeout=100ms
    wait --for=condition=Ready pod/nope
    wait --for=condition=Ready pods -l app=nope
    wait --for=create cm/texts
    wait --for=delete pod/nope
"#;

/// Blanks the digits of ages such as `2m5s`, and keeps their widths.
fn ageless(run: Run) -> Run {
    let is_age = |word: &str| word.ends_with('s') && word.chars().all(|c| c.is_ascii_digit() || "ms".contains(c));
    let blanked = |word: &str| word.replace(|c: char| c.is_ascii_digit() && is_age(word.trim_end()), "#");
    Run { stdout: run.stdout.split_inclusive([' ', '\n']).map(blanked).collect(), ..run }
}

#[test]
#[ignore = "needs the labs"]
fn reading_prints_what_kubectl_prints() {
    let space = Space::new();
    space.sandbox.write("objects.yaml", OBJECTS.replace("$NS", &space.name));
    space.ok("k apply -f objects.yaml -f web.yaml; k wait --for=jsonpath={.status.replicas}=3 deployment/web");
    space.ok("kubectl api-resources >/dev/null");
    assert_no(lines(READS).map(|line| {
        let script = format!("k {}", line.replace(" wd", " wd.$NS.example.com"));
        let run = |tool| ageless(space.run(tool, &script));
        // A status or an age's width may move on between the two runs, but not every time.
        let mut tries = (0..8).map(|_| difference(line, &run("cairn"), &run("kubectl")));
        tries.try_fold(String::new(), |_, difference| difference)
    }));
}

#[test]
#[ignore = "needs the labs"]
fn a_watch_prints_what_kubectl_prints() {
    let space = Space::new();
    let script = r#"
        kubectl create configmap a -o name; kubectl label configmap a watched=1
        views=("--output-watch-events -L step" "-o name" "-o json" "-o json --output-watch-events" "-o custom-columns=N:.metadata.name")
        trap 'kill $(jobs -p)' EXIT
        seen() { for _ in $(seq 300); do grep -q "$1" "$2" && return; sleep 0.05; done; cat "$2" >&2; return 1; }
        for tool in cairn kubectl; do for i in "${!views[@]}"; do
            $tool get configmaps -l watched -w ${views[i]} >$tool.$i & seen a $tool.$i
        done; done
        kubectl label configmap a step=2; kubectl delete configmap a
        echo '{apiVersion: v1, kind: ConfigMap, metadata: {name: z9, labels: {watched: "1"}}}' | cairn apply -f -
        for i in "${!views[@]}"; do
            seen z9 cairn.$i; seen z9 kubectl.$i
            diff <(sed -E 's/[0-9]+s +/AGE /' cairn.$i) <(sed -E 's/[0-9]+s +/AGE /' kubectl.$i)
        done"#;
    space.ok(script);
}
