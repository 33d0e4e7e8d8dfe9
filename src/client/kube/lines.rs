//! An open-ended body, line by line.

use bytes::{Bytes, BytesMut};

use super::Answer;
use crate::error::Result;

pub(crate) struct Lines {
    answer: Answer,
    pending: BytesMut,
    /// How much of `pending` is known to hold no line end.
    searched: usize,
    longest: usize,
    may_pause: bool,
}

impl Lines {
    /// A line longer than `longest` comes in pieces, which bounds the memory.
    pub(crate) fn new(answer: Answer, longest: usize) -> Self {
        Self { answer, pending: BytesMut::new(), searched: 0, longest, may_pause: true }
    }

    /// For a body that has an end, so that silence is a time-out.
    pub(crate) fn without_pauses(self) -> Self {
        Self { may_pause: false, ..self }
    }

    /// The next line with its end, which the last one may lack. Dropping the wait loses nothing.
    pub(crate) async fn next(&mut self) -> Result<Option<Bytes>> {
        loop {
            let end = self.pending[self.searched..].iter().position(|byte| *byte == b'\n');
            let length = end.map(|end| self.searched + end + 1);
            if let Some(length) = length.or((self.pending.len() >= self.longest).then_some(self.pending.len())) {
                return Ok(Some(self.take(length)));
            }
            self.searched = self.pending.len();
            let chunk = if self.may_pause { self.answer.next_chunk().await } else { self.answer.chunk().await };
            match chunk? {
                Some(chunk) => self.pending.extend_from_slice(&chunk),
                None => return Ok(Some(self.take(self.searched)).filter(|rest| !rest.is_empty())),
            }
        }
    }

    fn take(&mut self, length: usize) -> Bytes {
        self.searched = 0;
        self.pending.split_to(length).freeze()
    }
}
