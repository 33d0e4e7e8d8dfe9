//! A terminal in raw mode: its keys as bytes, and its changes of size.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

/// Dropping it puts the terminal back as it was.
pub(crate) struct RawMode {
    over: Arc<AtomicBool>,
    reader: Option<JoinHandle<()>>,
}

impl RawMode {
    /// Hands what is typed to `typed`, on a thread of its own, until that returns false.
    pub(crate) fn enter(mut typed: impl FnMut(&[u8]) -> bool + Send + 'static) -> io::Result<Self> {
        enable_raw_mode()?;
        let mut raw = Self { over: Arc::default(), reader: None };
        imp::limit_reads()?;
        let over = raw.over.clone();
        raw.reader = Some(std::thread::spawn(move || {
            let mut keys = [0; 4096];
            while !over.load(Ordering::Relaxed)
                && imp::read(&mut keys).is_ok_and(|count| count == 0 || typed(&keys[..count]))
            {}
        }));
        Ok(raw)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        self.over.store(true, Ordering::Relaxed);
        // Left reading, it would take a key that is meant for whatever comes next.
        if let Some(reader) = self.reader.take().filter(|_| cfg!(unix)) {
            let _ = reader.join();
        }
        let _ = disable_raw_mode();
    }
}

#[cfg(unix)]
mod imp {
    use std::io;

    use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    use tokio::signal::unix::{SignalKind, signal};

    /// Makes a read give up after a tenth of a second.
    pub(super) fn limit_reads() -> io::Result<()> {
        let mut settings = tcgetattr(io::stdin())?;
        settings.special_codes[SpecialCodeIndex::VMIN] = 0;
        settings.special_codes[SpecialCodeIndex::VTIME] = 1;
        Ok(tcsetattr(io::stdin(), OptionalActions::Now, &settings)?)
    }

    pub(super) fn read(keys: &mut [u8]) -> io::Result<usize> {
        match rustix::io::retry_on_intr(|| rustix::io::read(io::stdin(), &mut *keys))? {
            // A terminal that has hung up reads as empty too.
            0 => Ok(tcgetattr(io::stdin()).map(|_| 0)?),
            count => Ok(count),
        }
    }

    pub(crate) fn resizes() -> io::Result<futures_util::stream::BoxStream<'static, ()>> {
        let mut changes = signal(SignalKind::window_change())?;
        Ok(Box::pin(futures_util::stream::poll_fn(move |cx| changes.poll_recv(cx))))
    }
}

#[cfg(windows)]
mod imp {
    use std::io::{self, Read};

    pub(super) fn limit_reads() -> io::Result<()> {
        Ok(())
    }

    pub(super) fn read(keys: &mut [u8]) -> io::Result<usize> {
        io::stdin().read(keys)
    }

    pub(crate) fn resizes() -> io::Result<futures_util::stream::BoxStream<'static, ()>> {
        let mut ticks = tokio::time::interval(std::time::Duration::from_millis(250));
        Ok(Box::pin(futures_util::stream::poll_fn(move |cx| ticks.poll_tick(cx).map(|_| Some(())))))
    }
}

/// Yields whenever the terminal's size may have changed.
pub(crate) use imp::resizes;
