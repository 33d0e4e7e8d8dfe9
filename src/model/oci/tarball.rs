//! Walks a tar stream that nobody vouches for.

use std::cell::Cell;
use std::io::{self, Read};

/// The tar crate holds an entry's long name and attributes in memory, however long they claim to be.
const LARGEST_HEADER: usize = 1 << 20;

pub(crate) type Entry<'a, 'b> = tar::Entry<'a, Guarded<'b>>;

pub(crate) struct Guarded<'a> {
    source: &'a mut dyn Read,
    state: &'a Cell<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Content,
    Header {
        room: usize,
    },
    /// The source's own error is on its way up.
    Failed,
}

impl Read for Guarded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.source.read(buffer).inspect_err(|_| self.state.set(State::Failed))?;
        match self.state.get() {
            State::Header { room } => {
                // Some builders end a layer with its last file's last byte, and runtimes take that.
                if length == 0 {
                    buffer.fill(0);
                    length = buffer.len();
                }
                self.state.set(State::Header { room: room.checked_sub(length).ok_or(io::ErrorKind::InvalidData)? });
            }
            State::Content if length == 0 && !buffer.is_empty() => {
                return Err(io::Error::other("the archive ends in the middle of a file"));
            }
            State::Content | State::Failed => {}
        }
        Ok(length)
    }
}

/// Shows each entry to `visit`, whose failure is told with the entry's name.
pub(crate) fn walk(
    source: &mut dyn Read,
    mut visit: impl FnMut(&mut Entry<'_, '_>) -> io::Result<()>,
) -> io::Result<()> {
    let state = Cell::new(State::Content);
    let mut archive = tar::Archive::new(Guarded { source, state: &state });
    let mut entries = archive.entries()?;
    loop {
        state.set(State::Header { room: LARGEST_HEADER });
        let mut entry = match entries.next() {
            None => return Ok(()),
            Some(Ok(entry)) => entry,
            Some(Err(cause)) if state.get() == State::Failed => return Err(cause),
            Some(Err(_)) => return Err(io::Error::other("it is not a tar archive, or a damaged one")),
        };
        state.set(State::Content);
        if let Err(cause) = visit(&mut entry).and_then(|()| io::copy(&mut entry, &mut io::sink())) {
            let name: String = String::from_utf8_lossy(&entry.path_bytes()).chars().take(200).collect();
            return Err(io::Error::new(cause.kind(), format!("{name:?}: {}", crate::error::plain(&cause))));
        }
    }
}

/// The parts of a path from the archive's root, unless it climbs above that.
pub(crate) fn parts(path: &[u8]) -> Option<Vec<&[u8]>> {
    let mut parts = Vec::new();
    for part in path.split(|byte| *byte == b'/') {
        match part {
            b"" | b"." => {}
            b".." => parts.truncate(parts.len().checked_sub(1)?),
            name => parts.push(name),
        }
    }
    Some(parts)
}
