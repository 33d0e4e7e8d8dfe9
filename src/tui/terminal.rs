//! Takes over the terminal, and gives it back however the dashboard ends.

use std::io::{self, BufWriter, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::Show;
use crossterm::execute;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::state::State;
use super::view;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct FullScreen {
    /// Its own drop prints a complaint, and so panics, when the terminal has gone away.
    terminal: std::mem::ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl FullScreen {
    pub(super) fn take() -> io::Result<Self> {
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
        let screen = Self { terminal: std::mem::ManuallyDrop::new(terminal) };
        enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen)?;
        Ok(screen)
    }

    pub(super) fn size(&self) -> io::Result<(u16, u16)> {
        self.terminal.size().map(|size| (size.width, size.height))
    }

    /// Fails once a panic in some task has given the terminal back.
    pub(super) fn draw(&mut self, state: &State) -> io::Result<()> {
        if !TAKEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("a part of the dashboard has crashed"));
        }
        self.terminal.draw(|frame| view::draw(frame, state)).map(drop)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that has been closed needs no restoring.
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}
