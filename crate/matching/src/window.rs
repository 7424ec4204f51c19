//! Matches a recording of any length in bounded memory.

use std::ops::Range;

use roadlens_tracks::{Pose, TrackError, TrackReader};

use crate::{Matched, Matcher};

/// So many poses are given out at once.
const STRIDE: usize = 1 << 18;
/// Each is matched with at least so many of the file's poses before and after it.
const MARGIN: usize = 1 << 15;
/// So many poses are taken from the reader at once.
const READ_AT_ONCE: usize = 1 << 12;

pub struct MatchWindow {
    pub reader: TrackReader,
    poses: Vec<Pose>,
    /// So many poses at the start have been given out.
    done: usize,
    /// This is used again for each batch, since fresh memory costs a fifth of the time.
    matched: Vec<Matched>,
    batch: Range<usize>,
}

impl MatchWindow {
    pub fn new(reader: TrackReader) -> Self {
        Self { reader, poses: Vec::new(), done: 0, matched: Vec::new(), batch: 0..0 }
    }

    /// These poses are in the file's order.
    pub fn batch(&self) -> &[Matched] {
        &self.matched[self.batch.clone()]
    }

    /// Moves on to the next batch, which is empty only at the end.
    pub fn advance(&mut self, matcher: &Matcher) -> Result<(), TrackError> {
        // The first batch is longer, so that each is matched in a window of one size.
        let wanted = STRIDE + 2 * MARGIN;
        while self.poses.len() < wanted {
            let poses = self.reader.read(READ_AT_ONCE)?;
            if poses.is_empty() {
                break;
            }
            self.poses.extend(poses);
        }
        if self.poses.len() == self.done {
            (self.matched, self.batch) = (Vec::new(), 0..0);
            return Ok(());
        }
        let end = self.poses.len() - if self.poses.len() < wanted { 0 } else { MARGIN };
        matcher.match_all(&self.poses, self.reader.tracks(), &mut self.matched);
        self.batch = self.done..end;
        self.poses.drain(..end.saturating_sub(MARGIN));
        self.done = end.min(MARGIN);
        Ok(())
    }
}
