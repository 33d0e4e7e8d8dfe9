use std::sync::mpsc::{Receiver, Sender, channel};

use futures_util::FutureExt;

use super::state::HISTORY_CHANGES;
use super::*;

async fn put(store: &Store, key: &str, value: &str) -> Result<u64, StoreError> {
    store.transact(|tx| Ok(tx.put(key, value.into()).revision)).await
}

fn texts(entries: &[Arc<Entry>]) -> Vec<String> {
    entries.iter().map(|entry| format!("{}={}", entry.key, String::from_utf8_lossy(&entry.bytes))).collect()
}

/// A log that reports each batch's size and then waits to be told how it ends.
struct Gate {
    arrived: Sender<usize>,
    verdicts: Receiver<bool>,
}

impl Log for Gate {
    fn load(&mut self) -> Result<(u64, Vec<Arc<Entry>>), StoreError> {
        Ok((0, Vec::new()))
    }

    fn append(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        self.arrived.send(changes.len()).unwrap();
        if self.verdicts.recv().unwrap() { Ok(()) } else { Err(StoreError::new("disk full")) }
    }
}

fn gated() -> (Store, Receiver<usize>, Sender<bool>) {
    let ((arrived, batches), (verdict, verdicts)) = (channel(), channel());
    (Store::open(Gate { arrived, verdicts }).unwrap(), batches, verdict)
}

fn submit(store: &Store, key: &str) -> Synced {
    store.submit(|tx| Ok::<_, StoreError>(tx.put(key, b"v".into()))).unwrap().1.unwrap()
}

#[tokio::test]
async fn a_failed_transaction_changes_nothing() {
    let store = Store::ephemeral();
    let failed = store.transact(|tx| {
        tx.put("/a", b"1".into());
        assert_eq!(texts(&tx.list("/")), ["/a=1"]);
        Err::<(), _>(StoreError::new("no"))
    });
    assert!(failed.await.is_err());
    assert_eq!((store.revision(), store.list("/").len()), (0, 0));
}

#[tokio::test]
async fn unsynced_writes_are_seen_by_writers_only_and_share_a_sync() {
    let (store, batches, verdict) = gated();
    let mut watch = store.watch("/", 0);
    let first = submit(&store, "/a");
    assert_eq!(batches.recv(), Ok(1));
    let later = [submit(&store, "/b"), submit(&store, "/c")];

    assert!(store.get("/a").is_none());
    assert!(watch.next().now_or_never().is_none());
    assert_eq!(store.submit(|tx| Ok::<_, StoreError>(tx.list("/").len())).unwrap().0, 3);

    verdict.send(true).unwrap();
    first.await.unwrap().unwrap();
    assert_eq!(batches.recv(), Ok(2));
    verdict.send(true).unwrap();
    for synced in later {
        synced.await.unwrap().unwrap();
    }
    assert_eq!(watch.next().await.unwrap().iter().map(|change| change.revision).collect::<Vec<_>>(), [1, 2, 3]);
}

#[tokio::test]
async fn a_failed_sync_takes_the_writes_behind_it_and_the_store_goes_on() {
    let (store, batches, verdict) = gated();
    let first = submit(&store, "/a");
    batches.recv().unwrap();
    let second = submit(&store, "/b");
    verdict.send(false).unwrap();
    assert!(first.await.unwrap().is_err() && second.await.unwrap().is_err());

    verdict.send(true).unwrap();
    assert_eq!(put(&store, "/c", "1").await.unwrap(), 3);
    assert_eq!(texts(&store.list("/")), ["/c=1"]);
}

#[tokio::test]
async fn a_list_can_go_back_until_the_history_ends() {
    let store = Store::ephemeral();
    put(&store, "/x/a", "1").await.unwrap();
    let then = put(&store, "/x/b", "1").await.unwrap();
    put(&store, "/x/a", "2").await.unwrap();
    put(&store, "/x/a", "3").await.unwrap();
    put(&store, "/x/c", "1").await.unwrap();
    store.transact(|tx| Ok::<_, StoreError>(tx.delete("/x/b"))).await.unwrap();
    assert_eq!(texts(&store.list_at("/x/", Some(then)).unwrap().0), ["/x/a=1", "/x/b=1"]);
    assert_eq!(texts(&store.list("/x/")), ["/x/a=3", "/x/c=1"]);

    let mut idle = store.watch("/z/", store.revision());
    assert!(futures_util::FutureExt::now_or_never(idle.next()).is_none());
    for _ in 0..HISTORY_CHANGES {
        put(&store, "/y", "").await.unwrap();
    }
    assert_eq!(store.list_at("/x/", Some(then)).err(), Some(Compacted { oldest: 6 }));
    assert_eq!(store.watch("/x/", then).next().await.err(), Some(Compacted { oldest: 6 }));
    // Changes to other keys never put a watcher behind.
    let last = put(&store, "/z/a", "").await.unwrap();
    assert_eq!((idle.next().await.unwrap()[0].revision, idle.revision()), (last, last));
}

#[tokio::test]
async fn every_page_of_a_past_list_is_a_slice_of_it() {
    let store = Store::ephemeral();
    for key in ["/w", "/x/b", "/x/d", "/x/e", "/x/g", "/y"] {
        put(&store, key, "old").await.unwrap();
    }
    let (whole, then) = store.list_at("/x/", None).unwrap();
    for key in ["/x/a", "/x/c", "/x/cc", "/x/e", "/x/h"] {
        put(&store, key, "new").await.unwrap();
    }
    store.transact(|tx| Ok::<_, StoreError>((tx.delete("/x/b"), tx.delete("/x/g")))).await.unwrap();
    for (skipped, after) in ["", "/x/b", "/x/d", "/x/e", "/x/g"].into_iter().enumerate() {
        for most in 1..6 {
            let slice = &whole[skipped..whole.len().min(skipped + most)];
            assert_eq!(texts(&store.page_at("/x/", after, most, then).unwrap()), texts(slice), "{most} after {after}");
        }
    }
}

#[tokio::test]
async fn the_disk_keeps_entries_and_the_revision_of_a_delete() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Store::open(DiskLog::new(&folder.path().join("state.redb"))).unwrap();
    let store = open();
    put(&store, "/a", "1").await.unwrap();
    put(&store, "/b", "2").await.unwrap();
    store.transact(|tx| Ok::<_, StoreError>(tx.delete("/b"))).await.unwrap();
    store.close();
    assert!(put(&store, "/late", "").await.is_err());

    let store = open();
    assert_eq!(texts(&store.list("/")), ["/a=1"]);
    assert_eq!(put(&store, "/c", "3").await.unwrap(), 4);
}
