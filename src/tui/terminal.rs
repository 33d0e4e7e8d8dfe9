//! Takes over the terminal, lends it to other programs, and gives it back however the dashboard ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::thread::JoinHandle;
use std::time::Duration;

use crossterm::cursor::Show;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
};
use crossterm::execute;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use tokio::sync::mpsc;

use super::state::State;
use super::view::{self, Drawn};

/// How long the thread that reads keys may take to notice that it is to stop.
const READ_FOR: Duration = Duration::from_millis(100);

static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct FullScreen {
    /// Its own drop prints a complaint, and so panics, when the terminal has gone away.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    pub(super) events: mpsc::UnboundedReceiver<io::Result<Event>>,
    reading: Arc<AtomicBool>,
    reader: JoinHandle<()>,
}

impl FullScreen {
    pub(super) fn take(mouse: bool) -> io::Result<Self> {
        // The message of a panic must go to the ordinary screen, where it stays readable.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(64 * 1024, io::stdout())))?;
        let (reading, (sender, events)) = (Arc::new(AtomicBool::new(true)), mpsc::unbounded_channel());
        let goes_on = reading.clone();
        // On a terminal that was closed crossterm's read never returns, so it must not run on the dashboard's thread.
        let reader = std::thread::Builder::new().name("keys".to_owned()).spawn(move || {
            while goes_on.load(Ordering::SeqCst) {
                let event = event::poll(READ_FOR).and_then(|has_come| has_come.then(event::read).transpose());
                if event.transpose().is_some_and(|event| event.is_err() | sender.send(event).is_err()) {
                    break;
                }
            }
        })?;
        let screen = Self { terminal: ManuallyDrop::new(terminal), events, reading, reader };
        enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        // An old Windows console cannot tell a paste from typing.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if mouse {
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        Ok(screen)
    }

    /// Gives the terminal back once no key that is meant for the next program can be read by us.
    pub(super) async fn lend(self) {
        self.reading.store(false, Ordering::SeqCst);
        while !self.reader.is_finished() && io::stdin().is_terminal() {
            tokio::time::sleep(READ_FOR / 20).await;
        }
    }

    /// The next frame is drawn whole, since a terminal that shrank and grew again between two frames has lost text.
    pub(super) fn resized(&mut self, width: u16, height: u16) {
        // A terminal that has gone is noticed by the next frame.
        let _ = self.terminal.resize(Rect::new(0, 0, width, height));
        Self::recall_keys();
    }

    /// crossterm forgets that keys are waiting if it hears of them together with a resize. Setting the terminal's
    /// modes, even to what they are, has the system tell it again.
    fn recall_keys() {
        #[cfg(unix)]
        if let Ok(modes) = rustix::termios::tcgetattr(io::stdin()) {
            let _ = rustix::termios::tcsetattr(io::stdin(), rustix::termios::OptionalActions::Now, &modes);
        }
    }

    /// Fails once the terminal is closed, even if no signal has said so.
    pub(super) fn size(&self) -> io::Result<(u16, u16)> {
        if !io::stdin().is_terminal() {
            return Err(io::Error::other("it was closed"));
        }
        self.terminal.size().map(|size| (size.width, size.height))
    }

    /// Fails once a panic in some task has given the terminal back.
    pub(super) fn draw(&mut self, state: &State) -> io::Result<Drawn> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("a part of the dashboard has crashed"));
        }
        let mut drawn = Drawn::default();
        self.terminal.draw(|frame| drawn = view::draw(frame, state))?;
        Ok(drawn)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        self.reading.store(false, Ordering::SeqCst);
        give_back();
    }
}

pub(super) fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that has been closed needs no restoring.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    }
    // A container's shell has it raw too.
    let _ = disable_raw_mode();
}
