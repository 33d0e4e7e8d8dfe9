use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::cycle::enough_of;
use super::queue::Queue;
use super::*;

fn pod(name: &str, mut object: Value) -> Arc<PodInfo> {
    json_patch::merge(&mut object, &json!({"metadata": {"name": name, "uid": name, "namespace": "default"}}));
    PodInfo::new(Arc::new(serde_json::from_value(object).unwrap()))
}

fn asking(cpu: u32, priority: i32) -> Value {
    json!({"spec": {"priority": priority, "containers": [{"resources": {"requests": {"cpu": cpu.to_string()}}}]}})
}

/// Of 4 CPUs.
fn node(name: &str) -> Object {
    let node =
        json!({"metadata": {"name": name}, "status": {"allocatable": {"cpu": "4", "memory": "8Gi", "pods": "9"}}});
    Object::Node(serde_json::from_value(node).unwrap())
}

fn cluster(names: impl IntoIterator<Item = impl AsRef<str>>) -> Cache {
    let mut cache = Cache::default();
    names.into_iter().for_each(|name| cache.hear(node(name.as_ref()), false));
    cache
}

fn profile() -> Arc<Profile> {
    Config::read(None).unwrap().nearest("").clone()
}

#[test]
fn a_kept_snapshot_shares_every_node_but_those_that_changed() {
    let mut cache = cluster(["a", "b"]);
    let before = cache.snapshot().clone();
    cache.assume(&pod("new", asking(3, 0)), "b");
    let shared: Vec<_> =
        before.nodes.iter().zip(&cache.snapshot().nodes).map(|(old, new)| Arc::ptr_eq(old, new)).collect();
    let free = |snapshot: &Snapshot| snapshot.node("b").unwrap().free("cpu");
    assert_eq!((shared, free(&before), free(cache.snapshot())), (vec![true, false], 4000, 1000));
    cache.forget_assumed("new");
    assert_eq!(free(cache.snapshot()), 4000);
}

#[test]
fn a_big_cluster_is_sampled_from_where_the_last_search_ended() {
    let sizes = [(99, 0), (150, 0), (1000, 0), (6000, 0), (1000, 70)];
    assert_eq!(sizes.map(|(nodes, percentage)| enough_of(nodes, percentage)), [99, 100, 420, 300, 700]);
    let (cache, mut cursor) = (cluster((0..150).map(|number| format!("n{number:03}"))), 120);
    let mut choose = || match profile().decide(&pod("new", asking(1, 0)), cache.snapshot(), None, Some(&mut cursor)) {
        Outcome::Fits(node) => node,
        _ => panic!("it should fit"),
    };
    assert_eq!([choose(), choose(), choose()], ["n000", "n000", "n020"]);
}

#[test]
fn the_queue_ranks_pods_and_wakes_them_only_for_what_could_help() {
    let (mut queue, profile, start) =
        (Queue::new(Config::read(None).unwrap().back_off), profile(), Timestamp::UNIX_EPOCH);
    let at = |seconds| start + Duration::from_secs(seconds);
    let next = |queue: &mut Queue, now| queue.pop(now).map(|(pod, _)| pod.name().to_owned()).unwrap_or_default();
    [("low", 0), ("later", 0), ("high", 5)]
        .into_iter()
        .for_each(|(name, rank)| queue.put(pod(name, asking(1, rank)), &profile));
    assert_eq!(next(&mut queue, start), "high");
    queue.park("high", vec!["NodeResourcesFit"], start);
    queue.wake(&BTreeSet::from([Change::PodRemoved]));
    // It is still backing off, so it comes after those that are active.
    assert_eq!([(); 3].map(|()| next(&mut queue, start)), ["low", "later", "high"]);

    queue.park("high", vec!["TaintToleration"], start);
    queue.put(pod("high", asking(1, 5)), &profile);
    queue.wake(&BTreeSet::from([Change::PodRemoved, Change::Storage]));
    assert_eq!([next(&mut queue, at(299)), next(&mut queue, at(300))], ["", "high"]);

    let pauses = [(); 5].map(|()| {
        queue.penalise("low", start);
        assert_eq!(next(&mut queue, start), "");
        queue.next_due().unwrap().as_second()
    });
    assert_eq!(pauses, [1, 2, 4, 8, 10]);
}

#[test]
fn preemption_takes_as_many_pods_as_a_budget_allows_and_then_the_youngest() {
    let victims = |allowed: u8| {
        let mut cache = cluster(["a"]);
        for (name, app, started) in
            [("old", "web", "2020"), ("young", "db", "2024"), ("middle", "db", "2022"), ("oldest", "web", "2019")]
        {
            let mut object = asking(1, 0);
            object["metadata"] = json!({"labels": {"app": app}});
            object["status"] = json!({"startTime": format!("{started}-01-01T00:00:00Z")});
            cache.assume(&pod(name, object), "a");
        }
        let budget = json!({"metadata": {"name": "db", "namespace": "default"},
            "spec": {"selector": {"matchLabels": {"app": "db"}}}, "status": {"disruptionsAllowed": allowed}});
        cache.hear(Object::Budget(serde_json::from_value(budget).unwrap()), false);
        match profile().decide(&pod("new", asking(2, 1)), cache.snapshot(), None, None) {
            Outcome::Unfit(cycle::Unfit { rescue: Rescue::Nominate(nomination), .. }) => nomination.victims,
            _ => panic!("it should preempt"),
        }
    };
    assert_eq!([2, 1, 0].map(victims), [["middle", "young"], ["old", "middle"], ["oldest", "old"]]);
}

#[test]
fn amounts_are_never_rounded_up() {
    let amounts =
        [("cpu", 1500), ("cpu", 250), ("cpu", 10_000), ("memory", (2 << 30) - 1), ("memory", 5), ("a/b", 2048)];
    assert_eq!(amounts.map(|(name, amount)| amount_text(name, amount)), ["1.5", "250m", "10", "1.99Gi", "5", "2048"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(6), ..Default::default() })]

    #[test]
    fn the_index_and_the_sums_follow_any_changes(steps in prop::collection::vec((0..4u8, 0..4u8, 0..6u8), 0..60)) {
        let mut cache = Cache::default();
        for (action, on, number) in steps {
            let (on, name) = (on.to_string(), number.to_string());
            match action {
                0 | 1 => cache.hear(node(&on), action == 1),
                2 => cache.assume(&pod(&name, asking(1, 0)), &on),
                _ => cache.remove_pod(&name),
            }
            let snapshot = cache.snapshot();
            for each in snapshot.nodes() {
                let indexed = snapshot.pods.slots_of(|_| true).filter(|slot| *slot == each.slot).count();
                prop_assert_eq!((indexed, each.requested("cpu")), (each.pods.len(), 1000 * each.pods.len() as i64));
                prop_assert_eq!(snapshot.node(each.name()).map(|found| found.slot), Some(each.slot));
            }
        }
    }
}
