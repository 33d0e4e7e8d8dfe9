//! What the targets under `fuzz/` call. None of it is a promise.

use std::io::Cursor;

use crate::model::disk::{DISK_FORMATS, Sample};

/// Judges an image built from `input`, and panics if streaming and seeking disagree or a danger is admitted.
///
/// The input is cut in four, and the pieces are put where the formats keep their headers and tables.
pub fn disk_formats(input: &[u8]) {
    const PLACES: [usize; 4] = [0, 32 << 10, 192 << 10, 256 << 10];
    const PIECE: usize = 1024;
    let mut image = Vec::new();
    for (index, piece) in input.chunks(PIECE).enumerate() {
        image.resize(PLACES.get(index).copied().unwrap_or(image.len()), 0);
        image.extend_from_slice(piece);
    }
    let mut streamed = Sample::default();
    image.chunks(input.len() * 8 + 1).for_each(|chunk| streamed.feed(chunk));
    assert!(Sample::of(&mut Cursor::new(&image)).is_ok_and(|sought| sought == streamed));
    let inspection = streamed.inspect();
    let is_admitted = DISK_FORMATS.iter().any(|format| inspection.admit(format, streamed.length()).is_ok());
    assert_eq!(is_admitted, inspection.danger.is_none());
}
