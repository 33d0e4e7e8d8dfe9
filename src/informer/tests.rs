//! The informer's promises, against a source that drops, delays and expires its watches.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use proptest::prelude::*;

use super::*;
use crate::error::{Error, Result};

struct Thing {
    name: u8,
    uid: String,
    version: String,
}

impl Watched for Thing {
    fn key(&self) -> String {
        self.name.to_string()
    }

    fn uid(&self) -> &str {
        &self.uid
    }

    fn version(&self) -> &str {
        &self.version
    }
}

#[derive(Clone, Debug)]
enum Action {
    Put(u8),
    Delete(u8),
    /// Forgets the history, so that any watch that lags has expired.
    Compact,
    FailNextCall,
    HangUp,
    /// Another handler comes.
    Join,
    Wait(u64),
}

#[derive(Default)]
struct Server {
    /// Each change, and whether it is a delete. A change's version is its position, from 1.
    history: Vec<(Arc<Thing>, bool)>,
    forgotten: usize,
    failures: u32,
    hang_ups: u32,
}

impl Server {
    fn at(&self, version: usize) -> BTreeMap<u8, Arc<Thing>> {
        let latest: BTreeMap<_, _> = self.history[..version].iter().map(|change| (change.0.name, change)).collect();
        latest
            .into_iter()
            .filter(|(_, (_, deleted))| !deleted)
            .map(|(name, (thing, _))| (name, thing.clone()))
            .collect()
    }

    fn change(&mut self, name: u8, delete: bool) {
        let (old, version) = (self.at(self.history.len()).remove(&name), (self.history.len() + 1).to_string());
        if old.is_some() || !delete {
            let uid = old.map_or_else(|| version.clone(), |old| old.uid.clone());
            self.history.push((Arc::new(Thing { name, uid, version }), delete));
        }
    }

    fn answer(&mut self) -> Result<()> {
        self.failures = match self.failures {
            0 => return Ok(()),
            more => more - 1,
        };
        Err(Error::http(503, "try later"))
    }
}

#[derive(Clone, Default)]
struct Flaky(Arc<Mutex<Server>>);

const LATENCY: Duration = Duration::from_millis(50);

impl Source for Flaky {
    type Object = Thing;

    async fn list(&mut self, cursor: Option<&str>) -> Result<Page<Thing>> {
        tokio::time::sleep(LATENCY).await;
        let mut server = self.0.lock();
        server.answer()?;
        let position = cursor.and_then(|cursor| cursor.split_once(' '));
        let (version, skip) =
            position.map_or((server.history.len(), 0), |(v, n)| (v.parse().unwrap(), n.parse().unwrap()));
        let all = server.at(version);
        let cursor = (skip + 2 < all.len()).then(|| format!("{version} {}", skip + 2));
        Ok(Page { objects: all.into_values().skip(skip).take(2).collect(), version: version.to_string(), cursor })
    }

    async fn watch(&mut self, version: &str) -> Result<Events<Thing>> {
        self.0.lock().answer()?;
        let hang_ups = self.0.lock().hang_ups;
        let next = move |(source, seen): (Self, usize)| async move {
            loop {
                tokio::time::sleep(LATENCY).await;
                let mut server = source.0.lock();
                let version = (seen + 1).to_string();
                let event = match (server.answer(), server.history.get(seen).cloned()) {
                    _ if server.hang_ups != hang_ups => return None,
                    (Err(error), _) => Err(error),
                    _ if seen < server.forgotten => Ok(Event::Expired),
                    (_, Some((object, true))) => Ok(Event::Deleted { object, version }),
                    (_, Some((object, false))) => Ok(Event::Put { object, version }),
                    (_, None) => continue,
                };
                return Some((event, (source.clone(), seen + 1)));
            }
        };
        Ok(stream::unfold((self.clone(), version.parse().unwrap()), next).boxed())
    }
}

/// The version of each object, by uid.
type Told = Arc<Mutex<BTreeMap<String, String>>>;

/// Built from the deltas alone and by uid, so that a missed delete shows even if its name came back.
fn listen(informer: &Informer<Thing>) -> Told {
    let told = Told::default();
    let for_handler = told.clone();
    informer.on_change_and_every(Duration::from_millis(700), move |delta| {
        let (mut told, thing) = (for_handler.lock(), delta.object());
        let known = match delta.is_gone() {
            true => told.remove(&thing.uid),
            false => told.insert(thing.uid.clone(), thing.version.clone()),
        };
        match delta {
            Delta::Added(_) => assert_eq!(known, None),
            Delta::Updated { old, .. } => assert_eq!(known.as_ref(), Some(&old.version)),
            _ => assert!(known.is_some()),
        }
    });
    told
}

async fn converges(actions: Vec<Action>) {
    let source = Flaky::default();
    let informer = Informer::new(vec![Indexer { name: "uid", values: |thing: &Thing| vec![thing.uid.clone()] }]);
    let mut listeners = vec![listen(&informer)];
    let running = tokio::spawn(informer.clone().run(source.clone(), drop, Activity::default().worker(String::new)));

    for action in actions {
        if let Action::Wait(millis) = action {
            tokio::time::sleep(Duration::from_millis(millis)).await;
        }
        let mut server = source.0.lock();
        match action {
            Action::Put(name) => server.change(name, false),
            Action::Delete(name) => server.change(name, true),
            Action::Compact => server.forgotten = server.history.len(),
            Action::FailNextCall => server.failures += 1,
            Action::HangUp => server.hang_ups += 1,
            Action::Join => listeners.push(listen(&informer)),
            Action::Wait(_) => {}
        }
    }
    tokio::time::sleep(Duration::from_secs(90)).await;

    assert!(!running.is_finished());
    let server = source.0.lock();
    let truth = server.at(server.history.len());
    for told in listeners {
        assert_eq!(*told.lock(), truth.values().map(|thing| (thing.uid.clone(), thing.version.clone())).collect());
    }
    for (thing, _) in &server.history {
        let current = truth.get(&thing.name);
        assert_eq!(
            informer.get(&thing.key()).map(|cached| cached.version.clone()),
            current.map(|now| now.version.clone())
        );
        assert_eq!(
            informer.find("uid", &thing.uid).len(),
            usize::from(current.is_some_and(|now| now.uid == thing.uid))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_handler_that_asked_is_told_again() {
    let (source, informer) = (Flaky::default(), Informer::<Thing>::new(Vec::new()));
    source.0.lock().change(1, false);
    let heard = Arc::new(Mutex::new([0, 0]));
    let (once, again) = (heard.clone(), heard.clone());
    informer.on_change(move |_| once.lock()[0] += 1);
    informer.on_change_and_every(Duration::from_secs(10), move |_| again.lock()[1] += 1);
    tokio::spawn(informer.run(source, drop, Activity::default().worker(String::new)));
    tokio::time::sleep(Duration::from_secs(35)).await;
    assert_eq!(*heard.lock(), [1, 4]);
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        6 => (0..6_u8).prop_map(Action::Put),
        3 => (0..6_u8).prop_map(Action::Delete),
        4 => (0..400_u64).prop_map(Action::Wait),
        2 => Just(Action::Compact),
        1 => Just(Action::FailNextCall),
        1 => Just(Action::HangUp),
        1 => Just(Action::Join),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..crate::model::seeded() })]

    #[test]
    fn the_cache_converges_and_no_delete_is_missed(actions in prop::collection::vec(action(), 0..60)) {
        let paused = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        paused.block_on(converges(actions));
    }
}
