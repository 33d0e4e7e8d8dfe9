//! The plane's time: wall time plus a stored offset, which only a restore can lower.

use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::store::{Reader, Record, Store};
use crate::error::{Error, Result};

/// Far enough for any test, and near enough that every date keeps four digits.
const LARGEST_OFFSET: Duration = Duration::from_secs(1000 * 365 * 86_400);

#[derive(Serialize, Deserialize)]
struct Offset {
    ahead: Duration,
}

impl Record for Offset {
    const PREFIX: &'static str = "/plane/clock";

    fn id(&self) -> String {
        String::new()
    }
}

#[derive(Clone)]
pub(crate) struct Clock {
    store: Store,
    offset: Arc<watch::Sender<Duration>>,
}

impl Clock {
    pub(crate) fn new(store: &Store) -> Self {
        Self { store: store.clone(), offset: Arc::new(watch::Sender::new(stored_offset(store))) }
    }

    pub(crate) fn now(&self) -> Timestamp {
        Timestamp::now() + self.offset()
    }

    pub(crate) fn offset(&self) -> Duration {
        *self.offset.borrow()
    }

    pub(crate) async fn advance(&self, by: Duration) -> Result<()> {
        let ahead = self
            .store
            .transact(|tx| {
                let ahead = stored_offset(tx).saturating_add(by);
                if ahead > LARGEST_OFFSET {
                    return Err(Error::invalid("the clock cannot run more than 1,000 years ahead"));
                }
                tx.save(&Offset { ahead });
                Ok(ahead)
            })
            .await?;
        self.offset.send_modify(|offset| *offset = ahead.max(*offset));
        Ok(())
    }

    /// Returns when the plane's time reaches `deadline`, by waiting or by being advanced.
    pub(crate) async fn sleep_until(&self, deadline: Timestamp) {
        let mut advanced = self.offset.subscribe();
        loop {
            let left = deadline.duration_since(self.now());
            if left <= SignedDuration::ZERO {
                return;
            }
            let _ = tokio::time::timeout(left.unsigned_abs(), advanced.changed()).await;
        }
    }
}

fn stored_offset(reader: &impl Reader) -> Duration {
    reader.record::<Offset>("").map_or(Duration::ZERO, |offset| offset.ahead)
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn advancing_wakes_sleepers_and_is_stored() {
        let (store, hour) = (Store::ephemeral(), Duration::from_secs(3600));
        let clock = Clock::new(&store);
        let mut sleeper = Box::pin(clock.sleep_until(clock.now() + 2 * hour));
        clock.advance(hour).await.unwrap();
        assert!((&mut sleeper).now_or_never().is_none());
        clock.advance(hour).await.unwrap();
        assert!(sleeper.now_or_never().is_some());
        assert_eq!(Clock::new(&store).offset(), 2 * hour);
        assert!(clock.advance(LARGEST_OFFSET).await.is_err());
    }
}
