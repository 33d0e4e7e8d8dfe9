//! Reading from one place after another, each going on where the last failed.

use std::collections::VecDeque;
use std::ops::Range;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::plane::image::chunks::Chunks;
use crate::plane::image::fault::{Fault, Outcome};
use crate::plane::journal;

type Open = Box<dyn FnOnce(Range<u64>) -> BoxFuture<'static, Outcome<Chunks<'static>>> + Send>;

#[derive(Default)]
pub(in crate::plane::image) struct Sources(VecDeque<(String, Open)>);

struct Reading {
    untried: Sources,
    current: Option<(String, Chunks<'static>)>,
    left: Range<u64>,
    failures: Vec<String>,
}

impl Sources {
    pub(in crate::plane::image) fn put_first(&mut self, name: &str, open: Open) {
        self.0.push_front((name.to_owned(), open));
    }

    /// Exactly the bytes of `range`, or a fault that says how each source failed.
    pub(in crate::plane::image) fn read(self, range: Range<u64>) -> Chunks<'static> {
        let reading = Reading { untried: self, current: None, left: range, failures: Vec::new() };
        stream::try_unfold(reading, async |mut reading| Ok(reading.next().await?.map(|chunk| (chunk, reading)))).boxed()
    }
}

impl Reading {
    async fn next(&mut self) -> Outcome<Option<Bytes>> {
        while !self.left.is_empty() {
            let (name, mut chunks) = match self.current.take() {
                Some(current) => current,
                None => {
                    let exhausted =
                        || Fault::unavailable(format!("Cannot read the image {}", self.failures.join("; ")));
                    let (name, open) = self.untried.0.pop_front().ok_or_else(exhausted)?;
                    (name, stream::once(open(self.left.clone())).try_flatten().boxed())
                }
            };
            match chunks.next().await.unwrap_or_else(|| Err(Fault::unavailable("Its data ends early"))) {
                Ok(mut chunk) => {
                    chunk.truncate(usize::try_from(self.left.end - self.left.start).unwrap_or(usize::MAX));
                    self.left.start += chunk.len() as u64;
                    self.current = Some((name, chunks));
                    return Ok(Some(chunk));
                }
                // What was already passed on is wrong, and no other source can mend that.
                Err(fault) if fault.is_altered() => return Err(fault),
                Err(fault) => {
                    journal::error(format_args!("cannot read an image from {name}: {fault}"));
                    self.failures.push(format!("from {name}: {fault}"));
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A source of `0123456789` that breaks off before `end`.
    fn ending_at(end: usize) -> Open {
        Box::new(move |range| {
            let chunk = Bytes::from_static(&b"0123456789"[range.start as usize..end]);
            Box::pin(async { Ok(stream::iter([Ok(chunk), Err(Fault::unavailable("cut"))]).boxed()) })
        })
    }

    #[tokio::test]
    async fn the_next_source_goes_on_where_one_broke_off() {
        let read = |range| {
            let mut sources = Sources::default();
            sources.put_first("second", ending_at(9));
            sources.put_first("first", ending_at(4));
            sources.read(range).try_collect::<Vec<_>>()
        };
        assert_eq!(read(2..8).await.unwrap(), ["23", "4567"]);
        assert_eq!(read(0..10).await.unwrap_err().message, "Cannot read the image from first: cut; from second: cut");
    }
}
