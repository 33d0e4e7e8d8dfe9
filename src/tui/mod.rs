//! The dashboard. `state` is what it knows, `update` changes that, and `view` draws it. Requests are made on another
//! thread: `feed` reads what the screens want, and `work` does what the user asks.

mod config;
mod feed;
mod item;
mod keys;
mod kinds;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod update;
mod view;
mod work;
mod worker;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use config::Config;
use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use feed::Readers;
use futures_util::FutureExt;
use item::Health;
use state::{News, State};
use terminal::FullScreen;
use tokio::time::{Instant, sleep_until, timeout};
use work::{Report, Workers};
use worker::Worker;

use crate::client::Session;
use crate::client::config::kubeconfig::Login;
use crate::error::{Error, Reason, Result, plain};
use crate::output::Console;
use crate::sys::process::termination_requested;

/// Ages count in seconds.
const IDLE_FRAME: Duration = Duration::from_secs(1);
/// A key is drawn at once, and so is the first of a feed; later news waits this long for more of its kind.
const BUSY_FRAME: Duration = Duration::from_millis(100);
/// A Ctrl-C that ended the program which had the terminal may reach us only after that program's end has.
const LATE_INTERRUPT: Duration = Duration::from_secs(2);
/// After the screen has closed, jobs get this long to end, and as long again to clean up once they are cancelled.
const LAST_WAIT: Duration = Duration::from_secs(2);

/// What the dashboard opens on.
#[derive(Default)]
pub(crate) struct Start {
    pub(crate) kind: Option<String>,
    pub(crate) all_namespaces: bool,
    pub(crate) readonly: bool,
}

/// Runs until the user quits or a signal asks. Stdin and stdout must be a terminal.
pub(crate) async fn run(session: Arc<Session>, start: Start) -> Result<()> {
    let mut config = Config::load(&session)?;
    config.readonly |= start.readonly;
    if let Ok(kube) = session.kube()
        && matches!(kube.config.login, Login::Exec(_))
    {
        // A plugin may prompt, which it cannot later. Its failure comes again on the screen.
        let _ = kube.log_in().await;
    }
    let mut state = State::new(config, feed::whereabouts(&session), (0, 0), feed::now(&session));
    state.namespace.take_if(|_| start.all_namespaces);
    update::command(&mut state, start.kind.as_deref().unwrap_or_default());
    let unusable = |cause| Error::new(Reason::Io, format!("cannot use the terminal: {}", plain(&cause)));
    let (worker, readers, workers) = (Worker::start().map_err(unusable)?, Readers::new(), Workers::new());
    let mut dashboard =
        Dashboard { state, session, worker, readers, workers, screen: None, next_frame: Instant::now() };
    let outcome = dashboard.show().await.map_err(unusable);
    dashboard.close().await;
    outcome
}

struct Dashboard {
    state: State,
    session: Arc<Session>,
    worker: Worker,
    readers: Readers,
    workers: Workers,
    /// `None` while another program has the terminal.
    screen: Option<FullScreen>,
    next_frame: Instant,
}

impl Dashboard {
    async fn show(&mut self) -> io::Result<()> {
        let (mut stop, mut interrupt) = (std::pin::pin!(termination_requested()?), tokio::signal::ctrl_c().boxed());
        let (mut notes, mut was_lent) = (Console::divert(), None::<Instant>);
        self.screen = Some(FullScreen::take(self.state.config.mouse)?);
        while !self.state.quitting {
            if self.next_frame <= Instant::now() {
                self.frame()?;
            }
            let (is_lent, next_frame) = (self.screen.is_none(), self.next_frame);
            let event = async { self.screen.as_mut()?.events.recv().await };
            tokio::select! {
                biased;
                _ = &mut interrupt => {
                    if !is_lent && was_lent.is_none_or(|then| then.elapsed() > LATE_INTERRUPT) {
                        break;
                    }
                    interrupt = tokio::signal::ctrl_c().boxed();
                }
                () = &mut stop => break,
                Some(event) = event => self.on_event(event?),
                Some(note) = notes.next() => {
                    self.state.tell(Health::Busy, note);
                    self.draw_within(BUSY_FRAME);
                }
                Some(report) = self.workers.reports.recv() => self.on_report(report).await?,
                Some((serial, news)) = self.readers.news.recv() => self.on_news(serial, news),
                () = sleep_until(next_frame) => {}
            }
            was_lent = is_lent.then(Instant::now).or(was_lent);
        }
        Ok(())
    }

    fn frame(&mut self) -> io::Result<()> {
        let size = self.screen.as_ref().map_or(Ok(self.state.size), FullScreen::size)?;
        update::on_tick(&mut self.state, feed::now(&self.session), size);
        if let Some(screen) = &mut self.screen {
            let drawn = screen.draw(&self.state)?;
            (self.state.hits, self.state.hidden_help_rows) = (drawn.hits, drawn.hidden_help_rows);
        }
        self.readers.serve(&self.state.feeds, &self.session, &self.worker);
        self.workers.serve(&self.state.jobs, &self.session, &self.worker);
        self.next_frame = Instant::now() + IDLE_FRAME;
        Ok(())
    }

    fn draw_within(&mut self, delay: Duration) {
        self.next_frame = self.next_frame.min(Instant::now() + delay);
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => update::on_key(&mut self.state, &keys::name(key)),
            Event::Paste(text) => update::on_paste(&mut self.state, &text),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    update::on_click(&mut self.state, (mouse.column, mouse.row).into())
                }
                MouseEventKind::ScrollDown => update::on_wheel(&mut self.state, true),
                MouseEventKind::ScrollUp => update::on_wheel(&mut self.state, false),
                _ => return,
            },
            Event::Resize(width, height) => self.screen.iter_mut().for_each(|screen| screen.resized(width, height)),
            _ => return,
        }
        // A job starts in the place where it was asked for, whatever comes next.
        self.workers.serve(&self.state.jobs, &self.session, &self.worker);
        let more_are_waiting = self.screen.as_ref().is_some_and(|screen| !screen.events.is_empty());
        self.draw_within(if more_are_waiting { BUSY_FRAME / 10 } else { Duration::ZERO });
    }

    fn on_news(&mut self, serial: u64, news: News) {
        let is_awaited = self.state.feed_of(self.state.screen()).is_some_and(|feed| {
            feed.serial == serial && !feed.loaded && (feed.rows.len() == 0 || matches!(news, News::Loaded))
        });
        update::on_news(&mut self.state, serial, news);
        self.draw_within(if is_awaited { Duration::ZERO } else { BUSY_FRAME });
    }

    async fn on_report(&mut self, report: Report) -> io::Result<()> {
        match report {
            Report::Reading(serial, reading) => {
                let job = self.state.jobs.iter_mut().find(|job| job.serial == serial && job.forwarding.is_none());
                job.into_iter().for_each(|job| job.reading = Some(reading.clone()));
            }
            Report::Forwarding(serial, forwarding) => {
                update::on_forwarding(&mut self.state, serial, forwarding);
                self.draw_within(BUSY_FRAME);
                return Ok(());
            }
            Report::Ended(serial, outcome) => update::on_ended(&mut self.state, serial, outcome),
            Report::Switched(session) => {
                update::on_switched(&mut self.state, feed::whereabouts(&session));
                self.session = session;
            }
            Report::Borrow(lent) => {
                if let Some(screen) = self.screen.take() {
                    screen.lend().await;
                    if lent.send(()).is_err() {
                        self.screen = Some(FullScreen::take(self.state.config.mouse)?);
                    }
                }
            }
            Report::Return => self.screen = Some(FullScreen::take(self.state.config.mouse)?),
        }
        self.draw_within(Duration::ZERO);
        Ok(())
    }

    /// A change that was asked for just before is finished, and an upload that is cut short leaves no image behind.
    async fn close(&mut self) {
        let is_lent = self.screen.take().is_none();
        terminal::give_back();
        for cancels_all in [false, true].into_iter().filter(|_| !is_lent) {
            self.state.jobs.iter_mut().for_each(|job| job.cancelled |= cancels_all || job.is_lasting());
            self.workers.serve(&self.state.jobs, &self.session, &self.worker);
            let ending = async {
                while !self.state.jobs.is_empty() {
                    if let Some(Report::Ended(serial, outcome)) = self.workers.reports.recv().await {
                        update::on_ended(&mut self.state, serial, outcome);
                        self.state.notice.take().inspect(|notice| self.session.user.tell(&notice.text));
                    }
                }
            };
            let _ = timeout(LAST_WAIT, ending).await;
        }
    }
}
