//! Seeded random clusters, each with one pod to place.

use serde_json::{Value, json};

pub const PRIORITIES: usize = 6;
const ZONE: &str = "topology.kubernetes.io/zone";
const HOST: &str = "kubernetes.io/hostname";
const GPU: &str = "example.com/gpu";
const APPS: [&str; 3] = ["web", "db", "cache"];
const ZONES: [&str; 3] = ["z1", "z2", "z3"];
const IMAGES: [(&str, i64); 3] = [("small:1", 90 << 20), ("big:latest", 1500 << 20), ("huge:2", 4000 << 20)];

/// SplitMix64, so that a seed means the same cluster for ever.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Null, which the API server takes for absent, if the chance fails.
    fn maybe(&mut self, chance: usize, make: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.percent(chance) { make(self) } else { Value::Null }
    }

    /// With this chance, a list of one or two.
    fn some(&mut self, chance: usize, mut make: impl FnMut(&mut Self) -> Value) -> Value {
        self.maybe(chance, |dice| (0..1 + usize::from(dice.percent(25))).map(|_| make(dice)).collect())
    }
}

/// Each object is given with the path of its collection.
#[derive(Default)]
pub struct Case {
    pub storage: Vec<(String, Value)>,
    pub cluster: Vec<(String, Value)>,
    /// It is gated, so that we can judge it before the real scheduler does.
    pub pod: Value,
}

struct Maker<'a> {
    /// The first namespace, and how every cluster-wide name of the run begins.
    run: &'a str,
    /// How the names of this case begin.
    stem: String,
    nodes: Vec<String>,
    case: Case,
}

pub fn other_namespace(run: &str) -> String {
    format!("{run}-other")
}

pub fn generate(run: &str, seed: u64) -> Case {
    let dice = &mut Dice(seed);
    let (size, stem) = (if seed % 25 == 24 { 30 + dice.below(70) } else { 2 + dice.below(8) }, format!("{run}-{seed}"));
    let nodes = (0..size).map(|index| format!("{stem}-n{index}")).collect();
    let mut maker = Maker { run, stem, nodes, case: Case::default() };
    let selector = json!({"app": dice.pick(&APPS)});
    if dice.percent(50) {
        maker.add("/api/v1", "services", run, json!({"selector": selector, "clusterIP": "None"}));
    }
    if dice.percent(40) {
        maker.add(
            "/apis/policy/v1",
            "poddisruptionbudgets",
            run,
            json!({"selector": {"matchLabels": selector}, "maxUnavailable": 0}),
        );
    }
    let crowded = dice.percent(35);
    maker.nodes.clone().iter().for_each(|name| maker.node(dice, name, crowded));
    maker.subject(dice);
    maker.case
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(members) => members
            .into_iter()
            .filter(|(_, member)| !member.is_null())
            .map(|(key, member)| (key, without_nulls(member)))
            .collect(),
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

fn container(dice: &mut Dice, name: &str, most_cpu: usize) -> Value {
    let gpu = dice.maybe(6, |dice| (1 + dice.below(2)).into());
    let requests = json!({"cpu": dice.maybe(85, |dice| format!("{}m", 50 + dice.below(most_cpu)).into()),
        "memory": dice.maybe(80, |dice| format!("{}Mi", 64 + dice.below(most_cpu * 2)).into()),
        "ephemeral-storage": dice.maybe(10, |dice| format!("{}Gi", 1 + dice.below(8)).into()), GPU: gpu});
    let port = |dice: &mut Dice| {
        json!([{"containerPort": 80, "hostPort": 8000 + name.len(), "protocol": dice.pick(&["TCP", "TCP", "UDP"]),
            "hostIP": dice.pick(&["", "", "192.0.2.1", "192.0.2.2"])}])
    };
    json!({"name": name, "image": dice.pick(&["small:1", "big", "huge:2", "absent:1"]), "ports": dice.maybe(20, port),
        "resources": {"requests": requests, "limits": {GPU: gpu}}})
}

fn pod_selector(dice: &mut Dice) -> Value {
    match dice.below(6) {
        0 => json!({"matchExpressions": [{"key": "app", "operator": "NotIn", "values": [dice.pick(&APPS)]}]}),
        1 => json!({"matchExpressions": [{"key": "track", "operator": "Exists"}]}),
        _ => json!({"matchLabels": {"app": dice.pick(&APPS)}}),
    }
}

fn node_term(dice: &mut Dice) -> Value {
    let expression = |dice: &mut Dice| match dice.below(5) {
        0 => json!({"key": ZONE, "operator": "In", "values": [dice.pick(&ZONES), dice.pick(&ZONES)]}),
        1 => json!({"key": ZONE, "operator": "NotIn", "values": [dice.pick(&ZONES)]}),
        2 => json!({"key": "disk", "operator": dice.pick(&["Exists", "DoesNotExist"])}),
        _ => json!({"key": "rank", "operator": dice.pick(&["Gt", "Lt"]), "values": [(2 + dice.below(6)).to_string()]}),
    };
    json!({"matchExpressions": dice.some(100, expression)})
}

impl Maker<'_> {
    fn add(&mut self, root: &str, plural: &str, namespace: &str, spec: Value) {
        let object = json!({"metadata": {"name": self.stem}, "spec": spec});
        self.case.cluster.push((format!("{root}/namespaces/{namespace}/{plural}"), object));
    }

    fn node(&mut self, dice: &mut Dice, name: &str, crowded: bool) {
        let labels = json!({"oracle": self.run, HOST: name, ZONE: dice.maybe(92, |dice| dice.pick(&ZONES).into()),
            "disk": dice.maybe(70, |dice| dice.pick(&["ssd", "hdd"]).into()), "rank": dice.below(10).to_string()});
        let mut taints = Vec::new();
        for (key, effect, chance) in [
            ("gpu", "NoSchedule", 12),
            ("bad", "NoExecute", 4),
            ("old", "PreferNoSchedule", 20),
            ("slow", "PreferNoSchedule", 15),
        ] {
            taints.extend(
                dice.percent(chance).then(|| json!({"key": key, "value": dice.pick(&["a", "b"]), "effect": effect})),
            );
        }
        let cpu = if crowded { 2000 + dice.below(2000) } else { 2000 + dice.below(14_000) };
        let room = json!({"cpu": format!("{cpu}m"), "memory": format!("{}Mi", 2 * cpu + dice.below(3 * cpu)),
            "pods": dice.pick(&[3, 110, 110, 110, 110]), "ephemeral-storage": "12Gi", GPU: dice.maybe(50,
                |_| 3.into())});
        let held = IMAGES.into_iter().filter(|_| dice.percent(40));
        let images: Vec<_> = held.map(|(name, size)| json!({"names": [name], "sizeBytes": size})).collect();
        let node = json!({"metadata": {"name": name, "labels": labels}, "status": {"allocatable": room,
            "images": images},
            "spec": {"taints": taints, "unschedulable": dice.percent(6)}});
        self.case.cluster.push(("/api/v1/nodes".to_owned(), without_nulls(node)));

        // Pods that have not started are told apart only by priority, so each of a node's has its own.
        let mut priorities: Vec<_> = (0..PRIORITIES).collect();
        for index in 0..if crowded { 2 + dice.below(3) } else { dice.below(4) } {
            let priority = priorities.swap_remove(dice.below(priorities.len()));
            let namespace = if dice.percent(80) { self.run.to_owned() } else { other_namespace(self.run) };
            let spec = json!({"nodeName": name, "containers": [container(dice, "app", 2000)],
                "tolerations": [{"operator": "Exists"}], "affinity": self.pod_affinity(dice, 4, 8)});
            let pod = self.pod(dice, format!("{name}-p{index}"), priority, spec);
            self.case.cluster.push((format!("/api/v1/namespaces/{namespace}/pods"), pod));
        }
    }

    fn pod(&self, dice: &mut Dice, name: String, priority: usize, mut spec: Value) -> Value {
        spec["priorityClassName"] = format!("{}-{priority}", self.run).into();
        spec["automountServiceAccountToken"] = false.into();
        let labels =
            json!({"app": dice.pick(&APPS), "track": dice.maybe(60, |dice| dice.pick(&["old", "new"]).into())});
        without_nulls(json!({"metadata": {"name": name, "labels": labels}, "spec": spec}))
    }

    fn pod_affinity(&self, dice: &mut Dice, required: usize, preferred: usize) -> Value {
        let term = |dice: &mut Dice| {
            let selector = pod_selector(dice);
            let keys = dice.maybe(if selector["matchLabels"].is_null() { 0 } else { 20 }, |_| json!(["track"]));
            json!({"topologyKey": dice.pick(&[ZONE, HOST, "disk"]), "labelSelector": selector,
                dice.pick(&["matchLabelKeys", "mismatchLabelKeys"]): keys,
                "namespaces": dice.maybe(15, |_| json!([other_namespace(self.run)])),
                "namespaceSelector": dice.maybe(15, |dice| json!({"matchLabels": {"oracle": dice.pick(&["first",
                    "other"])}}))})
        };
        let mut half = || {
            let weighted = |dice: &mut Dice| json!({"weight": 1 + dice.below(100), "podAffinityTerm": term(dice)});
            json!({"requiredDuringSchedulingIgnoredDuringExecution": dice.some(required, term),
                "preferredDuringSchedulingIgnoredDuringExecution": dice.some(preferred, weighted)})
        };
        json!({"podAffinity": half(), "podAntiAffinity": half()})
    }

    fn subject(&mut self, dice: &mut Dice) {
        let mut affinity = self.pod_affinity(dice, 12, 25);
        let term = |dice: &mut Dice| match dice.percent(20) {
            true => json!({"matchFields": [{"key": "metadata.name", "operator": "In",
                "values": [self.nodes[dice.below(self.nodes.len())]]}]}),
            false => node_term(dice),
        };
        let preferred = |dice: &mut Dice| json!({"weight": 1 + dice.below(100), "preference": node_term(dice)});
        affinity["nodeAffinity"] = json!({
            "requiredDuringSchedulingIgnoredDuringExecution": dice.maybe(20,
                |dice| json!({"nodeSelectorTerms": dice.some(100, term)})),
            "preferredDuringSchedulingIgnoredDuringExecution": dice.some(30, preferred)});
        let toleration = |dice: &mut Dice| match dice.below(4) {
            0 => json!({"key": dice.pick(&["gpu", "old", "slow"]), "value": dice.pick(&["a", "b"])}),
            1 => json!({"operator": "Exists", "effect": dice.pick(&["NoSchedule", "PreferNoSchedule", "NoExecute"])}),
            _ => json!({"operator": "Exists", "key": dice.pick(&["gpu", "old", "node.kubernetes.io/unschedulable"])}),
        };
        let mut init = Vec::new();
        for name in ["first", "second"].into_iter().filter(|_| dice.percent(20)).collect::<Vec<_>>() {
            let mut each = container(dice, name, 2500);
            each["restartPolicy"] = dice.maybe(50, |_| "Always".into());
            init.push(each);
        }
        let mut containers = vec![container(dice, "app", 2500)];
        containers.extend(dice.percent(25).then(|| container(dice, "side", 1000)));
        let spec = json!({"containers": containers, "initContainers": init, "affinity": affinity,
            "tolerations": dice.some(50, toleration), "nodeSelector": dice.maybe(12, |_| json!({"disk": "ssd"})),
            "topologySpreadConstraints": spread(dice), "runtimeClassName": dice.maybe(10, |_| self.run.into()),
            "volumes": dice.maybe(15, |dice| self.volumes(dice)), "schedulingGates": [{"name": "oracle"}],
            "schedulerName": dice.pick(&["default-scheduler", "default-scheduler", "default-scheduler", "most",
                "ratio"])});
        let priority = dice.below(PRIORITIES + 3).min(PRIORITIES);
        self.case.pod = self.pod(dice, self.stem.clone(), priority, spec);
    }

    /// One claim: bound already, waiting for the pod, or stuck.
    fn volumes(&mut self, dice: &mut Dice) -> Value {
        let (stem, kind) = (&self.stem, dice.below(7));
        let (is_bound, class) = (kind < 3, if kind < 6 { self.run } else { "" });
        for index in 0..if is_bound { 1 } else { 1 + dice.below(3) } {
            let size = if is_bound { 9 } else { 3 + dice.below(7) };
            let spec = json!({"capacity": {"storage": format!("{size}Gi")}, "accessModes": ["ReadWriteOnce"],
                "storageClassName": self.run, "local": {"path": "/data"},
                "nodeAffinity": {"required": {"nodeSelectorTerms": [node_term(dice)]}}});
            let metadata = json!({"name": format!("{stem}-v{index}"), "labels": {"oracle": self.run, "case": stem}});
            self.case
                .storage
                .push(("/api/v1/persistentvolumes".to_owned(), json!({"metadata": metadata, "spec": spec})));
        }
        let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "5Gi"}},
            "storageClassName": class, "selector": {"matchLabels": {"case": stem}},
            "volumeName": is_bound.then(|| format!("{stem}-v0"))});
        let claims = format!("/api/v1/namespaces/{}/persistentvolumeclaims", self.run);
        self.case.storage.push((claims, without_nulls(json!({"metadata": {"name": stem}, "spec": spec}))));
        json!([{"name": "data", "persistentVolumeClaim": {"claimName": stem}}])
    }
}

fn spread(dice: &mut Dice) -> Vec<Value> {
    let mut constraints = Vec::new();
    for key in [ZONE, HOST, "disk"].into_iter().filter(|_| dice.percent(22)).collect::<Vec<_>>() {
        let (is_hard, selector) = (dice.percent(50), pod_selector(dice));
        constraints.push(json!({"topologyKey": key, "maxSkew": 1 + dice.below(2),
            "whenUnsatisfiable": if is_hard { "DoNotSchedule" } else { "ScheduleAnyway" },
            "minDomains": dice.maybe(if is_hard { 25 } else { 0 }, |dice| (2 + dice.below(3)).into()),
            "matchLabelKeys": dice.maybe(if selector["matchLabels"].is_null() { 0 } else { 20 }, |_| json!(["track"])),
            "nodeAffinityPolicy": dice.maybe(30, |_| "Ignore".into()), "nodeTaintsPolicy": dice.maybe(30,
                |_| "Honor".into()),
            "labelSelector": selector}));
    }
    constraints
}
