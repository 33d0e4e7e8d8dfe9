//! A simulated container's log, whose lines come by the plane's clock.

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, stream};
use jiff::Timestamp;
use tokio::sync::watch;

use super::stage::{Act, Stage};
use super::{NAME, Sim};
use crate::plane::clock::Clock;

pub(in crate::plane::node) struct LogLine {
    pub(in crate::plane::node) at: Timestamp,
    pub(in crate::plane::node) text: String,
}

pub(in crate::plane::node) struct Log {
    pub(in crate::plane::node) so_far: Vec<LogLine>,
    /// Ends when the container does.
    pub(in crate::plane::node) to_come: BoxStream<'static, LogLine>,
}

struct Follower {
    stage: watch::Receiver<Stage>,
    clock: Clock,
    id: String,
    /// How many lines it has had.
    read: usize,
}

impl Sim {
    pub(in crate::plane::node) fn log(&self, uid: &str, id: &str) -> Option<Log> {
        let (stage, now) = (self.stages.lock().get(uid)?.subscribe(), self.clock.now());
        let so_far: Vec<_> = {
            let stage = stage.borrow();
            let act = stage.act(id)?;
            (0..).map_while(|number| line(act, number).filter(|line| line.at <= now)).collect()
        };
        let follower = Follower { stage, clock: self.clock.clone(), id: id.to_owned(), read: so_far.len() };
        Some(Log { so_far, to_come: stream::unfold(follower, Follower::next).boxed() })
    }
}

impl Follower {
    async fn next(mut self) -> Option<(LogLine, Self)> {
        loop {
            let (next, end) = {
                let stage = self.stage.borrow_and_update();
                let act = stage.act(&self.id)?;
                (line(act, self.read), act.run.exit.as_ref().map(|exit| exit.at))
            };
            let due = next.as_ref().map(|line| line.at).or(end).unwrap_or(Timestamp::MAX);
            if due <= self.clock.now() {
                self.read += 1;
                return Some((next?, self));
            }
            tokio::select! {
                // An error means that the sandbox is gone.
                changed = self.stage.changed() => changed.ok()?,
                () = self.clock.sleep_until(due) => {}
            }
        }
    }
}

/// A line that would come after the exit is never written.
fn line(Act { run, script, .. }: &Act, number: usize) -> Option<LogLine> {
    let line = match &script.log {
        Some(lines) => lines.get(number).map(|(age, text)| LogLine { at: run.started + *age, text: text.clone() }),
        None => (number == 0).then(|| LogLine {
            at: run.started,
            text: format!("This container is simulated: cairn's {NAME} runtime did not pull or run {}.", run.image),
        }),
    };
    line.filter(|line| run.exit.as_ref().is_none_or(|exit| line.at <= exit.at))
}
