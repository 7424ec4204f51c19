//! Matches a recording of any length in bounded memory.

use roadlens_tracks::{Pose, TrackError, TrackReader};

use crate::{Matched, Matcher};

/// So many poses are given out at once.
const STRIDE: usize = 1 << 18;
/// Each is matched with at least so many of the file's poses before and after it.
const MARGIN: usize = 1 << 15;

pub struct MatchWindow {
    pub reader: TrackReader,
    poses: Vec<Pose>,
    /// So many poses at the start have been given out.
    done: usize,
}

impl MatchWindow {
    pub fn new(reader: TrackReader) -> Self {
        Self { reader, poses: Vec::new(), done: 0 }
    }

    /// Gives the next poses in the file's order. It gives none only at the end.
    pub fn next_batch(&mut self, matcher: &Matcher) -> Result<Vec<Matched>, TrackError> {
        let wanted = self.done + STRIDE + MARGIN;
        self.poses.extend(self.reader.read(wanted.saturating_sub(self.poses.len()).max(1))?);
        if self.poses.len() == self.done {
            return Ok(Vec::new());
        }
        let end = self.poses.len() - if self.poses.len() < wanted { 0 } else { MARGIN };
        let mut matched = matcher.match_all(&self.poses, self.reader.tracks());
        matched.truncate(end);
        matched.drain(..self.done);
        self.poses.drain(..end.saturating_sub(MARGIN));
        self.done = end.min(MARGIN);
        Ok(matched)
    }
}
