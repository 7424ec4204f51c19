use std::io::{ErrorKind, Read};

use crate::{
    Alignment, MapFrames, Plan, Pose, Track, TrackError, TrackOptions,
    collector::{Collector, PoseSource},
    file_kind::{FileKind, sniff},
    levelx::Meta,
    mcap::McapPoses,
    osi::OsiTrace,
    table::{self, TableRows},
};

/// Reads a recording from start to end, and holds only a little of it.
pub struct TrackReader {
    /// There is none after the end.
    source: Option<Box<dyn PoseSource>>,
    collector: Collector,
    has_poses: bool,
}

impl TrackReader {
    pub fn open(input: impl Read + 'static, options: &TrackOptions, frames: MapFrames) -> Result<Self, TrackError> {
        let (kind, input) = sniff(Box::new(input))?;
        let meta = Meta::read(&options.meta_files, frames.georeference.as_ref());
        let mut collector = Collector::new(frames, options.alignment, meta);
        let source: Box<dyn PoseSource> = match kind {
            FileKind::Table => Box::new(TableRows::new(input, options, &mut collector)?),
            FileKind::Osi => Box::new(OsiTrace::new(input)),
            FileKind::Mcap => Box::new(McapPoses::new(input, options.topic.clone())),
        };
        if collector.alignment.is_geographic() && collector.frames.georeference.is_none() {
            return Err(TrackError::NoGeoreference);
        }
        Ok(Self { source: Some(source), collector, has_poses: false })
    }

    /// Gives about `count` more poses in the file's order, in the map's frame. It gives none only at the end.
    pub fn read(&mut self, count: usize) -> Result<Vec<Pose>, TrackError> {
        let collector = &mut self.collector;
        while let Some(source) = self.source.as_mut().filter(|_| collector.poses.len() < count) {
            match source.read_on(collector) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(TrackError::Io(error))
                    if matches!(
                        error.kind(),
                        ErrorKind::UnexpectedEof | ErrorKind::InvalidData | ErrorKind::InvalidInput
                    ) =>
                {
                    collector.fault(format_args!("the rest of the file is cut short or damaged ({error})"));
                }
                Err(error) => return Err(error),
            }
            collector.count_unexplained();
            self.source = None;
        }
        self.has_poses |= !collector.poses.is_empty();
        if !self.has_poses {
            return Err(TrackError::NoPoses(collector.first_fault.take()));
        }
        Ok(std::mem::take(&mut collector.poses))
    }

    /// Gives the alignment of the options, with the axes that the file states.
    pub fn alignment(&self) -> Alignment {
        self.collector.alignment
    }

    /// Lists the tracks of all poses so far.
    pub fn tracks(&self) -> &[Track] {
        &self.collector.tracks
    }

    /// Gives the planned paths so far, in order of time.
    pub fn take_plans(&mut self) -> Vec<Plan> {
        self.collector.plans.sort_by(|a, b| a.time.total_cmp(&b.time));
        std::mem::take(&mut self.collector.plans)
    }

    /// Gives a clause on each thing that has been guessed or left out since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.collector.warnings)
    }
}

/// Tells by its start whether a file is meant as a recording, even one that cannot be read as it is.
pub fn is_recording(input: impl Read + 'static) -> bool {
    match sniff(Box::new(input)) {
        Ok((FileKind::Table, input)) => table::has_poses(input),
        Ok(_) | Err(TrackError::Scenario) => true,
        Err(_) => false,
    }
}
