//! Gathers what the reader of any kind of file finds.

use std::fmt::Display;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Alignment, MapFrames, Plan, Pose, Track, TrackError, levelx::Meta};

const MAX_TRACKS: usize = 1_000_000;
/// After this many faults, the others are only counted.
const MAX_EXPLAINED: usize = 10;

/// Reads one kind of file.
pub trait PoseSource {
    /// Reads a row or a message, and returns false at the end.
    fn read_on(&mut self, into: &mut Collector) -> Result<bool, TrackError>;
}

pub struct Collector {
    pub frames: MapFrames,
    pub alignment: Alignment,
    pub meta: Meta,
    pub poses: Vec<Pose>,
    pub tracks: Vec<Track>,
    pub plans: Vec<Plan>,
    /// Each is a clause for the user.
    pub warnings: Vec<String>,
    pub first_fault: Option<String>,
    fault_count: usize,
    /// These warnings and topics have been named.
    said: FxHashSet<String>,
    track_of_key: FxHashMap<Vec<u8>, u32>,
}

impl Collector {
    pub fn new(frames: MapFrames, alignment: Alignment, meta: Meta) -> Self {
        let (poses, tracks, plans, warnings, first_fault, fault_count, said, track_of_key) = Default::default();
        Self { frames, alignment, meta, poses, tracks, plans, warnings, first_fault, fault_count, said, track_of_key }
    }

    /// Gives the number of the track with a key, and adds the track if it is new.
    pub fn track(&mut self, key: &[u8], describe: impl FnOnce() -> Track) -> Result<u32, TrackError> {
        if let Some(number) = self.track_of_key.get(key) {
            return Ok(*number);
        }
        if self.tracks.len() == MAX_TRACKS {
            return Err(TrackError::TooManyTracks);
        }
        self.track_of_key.insert(key.into(), self.tracks.len() as u32);
        let track = describe();
        self.tracks.push(Track { kind: self.meta.kinds.get(&track.id).copied().or(track.kind), ..track });
        Ok(self.tracks.len() as u32 - 1)
    }

    pub fn aligned(&self, pose: Pose) -> Option<Pose> {
        self.alignment.apply(self.meta.placed(pose)?, self.frames.georeference.as_ref())
    }

    /// Takes a pose in the recording's frame. `place` says where in the file it is.
    pub fn add(&mut self, pose: Pose, place: impl Display) {
        match self.aligned(pose.cleaned()) {
            Some(pose) if pose.has_usable_position() => self.poses.push(pose),
            Some(_) => self.fault(format_args!("{place}: the position is not a usable number")),
            None => self.fault(format_args!("{place}: the position lies outside the map's projection")),
        }
    }

    /// Reports something that is left out.
    pub fn fault(&mut self, cause: impl Display) {
        self.fault_count += 1;
        self.first_fault.get_or_insert_with(|| cause.to_string());
        if self.fault_count <= MAX_EXPLAINED {
            self.warnings.push(format!("{cause}. It is left out"));
        }
    }

    /// Reports only the first fault of a subject.
    pub fn fault_once(&mut self, subject: &str, cause: impl Display) {
        if self.said.insert(subject.into()) {
            self.fault(cause);
        }
    }

    pub fn warn_once(&mut self, warning: &'static str) {
        if self.said.insert(warning.into()) {
            self.warnings.push(warning.into());
        }
    }

    pub fn count_unexplained(&mut self) {
        if self.fault_count > MAX_EXPLAINED {
            self.warnings.push(format!("{} more are left out", self.fault_count - MAX_EXPLAINED));
        }
    }
}
