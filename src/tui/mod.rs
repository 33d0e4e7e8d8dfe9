//! The dashboard. `state` is what it knows, `update` changes that, `view` draws it, and only `feed` makes requests.

mod feed;
mod keys;
mod kinds;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod update;
mod view;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{Event, EventStream, KeyEventKind};
use feed::Feeds;
use futures_util::StreamExt;
use jiff::Timestamp;
use state::{State, Whereabouts};
use terminal::FullScreen;
use tokio::time::Instant;

use crate::client::Session;
use crate::client::config::kubeconfig::Login;
use crate::error::{Error, Reason, Result, plain};
use crate::output::Console;
use crate::sys::process::stop_requested;

/// Ages count in seconds.
const IDLE_FRAME: Duration = Duration::from_secs(1);
/// A key is drawn at once; data may wait this long for more of its kind.
const BUSY_FRAME: Duration = Duration::from_millis(30);

/// What the dashboard opens on.
#[derive(Default)]
pub(crate) struct Start {
    pub(crate) kind: Option<String>,
    pub(crate) all_namespaces: bool,
}

/// Runs until the user quits or a signal asks. Stdin and stdout must be a terminal.
pub(crate) async fn run(session: Arc<Session>, start: Start) -> Result<()> {
    if let Ok(kube) = session.kube()
        && matches!(kube.config.login, Login::Exec(_))
    {
        // A plugin may prompt, which it cannot later. Its failure comes again on the screen.
        let _ = kube.log_in().await;
    }
    let outcome = show(session, start, stop_requested()?).await;
    outcome.map_err(|cause| Error::new(Reason::Io, format!("cannot use the terminal: {}", plain(&cause))))
}

async fn show(session: Arc<Session>, start: Start, stop: impl Future<Output = ()>) -> io::Result<()> {
    let mut stop = std::pin::pin!(stop);
    let mut notes = Console::divert();
    let whereabouts = whereabouts(&session);
    let now = || session.kube().map_or_else(|_| Timestamp::now(), |kube| kube.now());
    let mut screen = FullScreen::take()?;
    let mut state = State::new(whereabouts, start.all_namespaces, screen.size()?, now());
    update::command(&mut state, start.kind.as_deref().unwrap_or_default());
    let (mut feeds, mut events, mut next_frame) = (Feeds::new(session.clone()), EventStream::new(), Instant::now());
    while !state.quitting {
        if next_frame <= Instant::now() {
            feeds.serve(&mut state);
            (state.now, state.size) = (now(), screen.size()?);
            update::settle(&mut state);
            screen.draw(&state)?;
            next_frame = Instant::now() + IDLE_FRAME;
        }
        tokio::select! {
            biased;
            () = &mut stop => break,
            event = events.next() => {
                let Some(event) = event else { break };
                if let Event::Key(key) = event? && key.kind != KeyEventKind::Release {
                    update::on_key(&mut state, &keys::name(key));
                }
                next_frame = Instant::now();
            }
            Some((id, news)) = feeds.news.recv() => {
                update::on_news(&mut state, id, news);
                next_frame = next_frame.min(Instant::now() + BUSY_FRAME);
            }
            Some(note) = notes.next() => state.notice = Some(note),
            () = tokio::time::sleep_until(next_frame) => {}
        }
    }
    Ok(())
}

fn whereabouts(session: &Session) -> Whereabouts {
    let kube = session.kube().ok();
    let cloud = session.cloud().ok().map(|cloud| {
        let settings = cloud.settings();
        let name = settings.name.clone().unwrap_or_else(|| cloud.auth_url().host_str().unwrap_or_default().to_owned());
        settings.get("username").map_or(name.clone(), |user| format!("{user}@{name}"))
    });
    Whereabouts {
        cluster: kube.as_ref().map(|kube| kube.config.context.name.clone()),
        namespace: kube.map(|kube| kube.namespace.clone()).unwrap_or_default(),
        cloud,
    }
}
