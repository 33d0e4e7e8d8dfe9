//! Writers that race, and watchers that look on.

use serde_json::{Value, json};

use super::{MAPS, revision};
use crate::support::Sandbox;
use crate::support::kube_api::KubeApi;

const WRITERS: usize = 6;
const EACH: usize = 15;

fn count(map: &Value) -> usize {
    map["data"]["count"].as_str().unwrap().parse().unwrap()
}

#[test]
fn racing_writers_lose_no_update_and_each_watcher_sees_each_once_in_order() {
    for flags in ["", "--ephemeral"] {
        let mut sandbox = Sandbox::new();
        sandbox.up(flags);
        let (api, path) = (KubeApi::admin(&sandbox), format!("{MAPS}/counter"));
        let first = api.ok(&format!("POST {MAPS}"), json!({"metadata": {"name": "counter"}, "data": {"count": "0"}}));
        let increment = || {
            let mut map = api.get(&path);
            map["data"]["count"] = (count(&map) + 1).to_string().into();
            let (code, answer) = api.send(&format!("PUT {path}"), &map);
            assert!(code == 200 || code == 409, "{answer}");
            code == 200
        };
        let watch = || {
            let (mut seen, mut version) = (0, revision(&first));
            // A watch may end before the writers do.
            while seen < WRITERS * EACH {
                let query = format!("fieldSelector=metadata.name%3Dcounter&resourceVersion={version}");
                let before = seen;
                for event in api.watch(MAPS, &query).take(WRITERS * EACH - seen) {
                    assert!(count(&event["object"]) == seen + 1 && revision(&event["object"]) > version, "{event}");
                    (seen, version) = (seen + 1, revision(&event["object"]));
                }
                assert!(seen > before, "the changes stopped at {seen}");
            }
        };
        std::thread::scope(|threads| {
            for _ in 0..WRITERS {
                threads.spawn(watch);
                threads.spawn(|| (0..EACH).for_each(|_| while !increment() {}));
            }
        });
        watch();
        assert_eq!(count(&api.get(&path)), WRITERS * EACH);
    }
}
