//! Reads the files of one point cloud into the map's frame.

use std::{collections::VecDeque, sync::Arc};

use roadlens_cloud::{CloudPoint, CloudReader, CloudSystem, OctreeBuilder};
use roadlens_ros::FrameChange;
use roadlens_source::StoredFile;

use super::{Site, cloud::Cloud, frame::Frame};
use crate::OverlayError;

/// So many points take 1.2 GB. A larger cloud is thinned evenly.
const MAX_POINTS: u64 = 120_000_000;
const POINTS_AT_ONCE: usize = 1 << 19;
const POINTS_SAMPLED: usize = 50;
const MAX_EXPLAINED: usize = 10;

pub struct CloudLoader {
    files: VecDeque<(String, Arc<dyn StoredFile>)>,
    reader: Option<(String, CloudReader)>,
    /// The tiles of one cloud share the frame that is guessed for the first.
    guessed: Option<Frame>,
    builder: OctreeBuilder,
    batch: Vec<CloudPoint>,
    stated: u64,
    read: u64,
    unusable: u64,
    faults: Vec<(String, OverlayError)>,
    warnings: Vec<String>,
}

impl CloudLoader {
    pub fn new(files: Vec<(String, Arc<dyn StoredFile>)>) -> Self {
        let stated =
            files.iter().filter_map(|(_, file)| Some(CloudReader::open(file).ok()?.count.min(file.size()))).sum();
        let (reader, guessed, builder, batch, read, unusable, faults, warnings) = Default::default();
        Self { files: files.into(), reader, guessed, builder, batch, stated, read, unusable, faults, warnings }
    }

    fn stride(&self) -> u64 {
        self.stated.div_ceil(MAX_POINTS).max(1)
    }

    fn guess(&mut self, is_from_ros: bool, site: &Site) -> Frame {
        let points =
            self.batch.iter().step_by(1 + self.batch.len() / POINTS_SAMPLED).map(|point| point.position.truncate());
        let points: Vec<_> = points.filter(|point| point.is_finite()).collect();
        if self.guessed.is_none() && !points.is_empty() {
            let (frame, warning) = Frame::guessed(&points, is_from_ros, site);
            self.warnings.extend(warning);
            self.guessed = Some(frame);
        }
        self.guessed.clone().unwrap_or_default()
    }

    fn add_batch(&mut self, system: &CloudSystem, site: &Site) -> Result<(), OverlayError> {
        let frame = match system {
            CloudSystem::Stated(system) => Frame::stated(*system.clone(), site)?,
            _ => self.guess(matches!(system, CloudSystem::Ros), site),
        };
        let (change, is_on_earth) =
            (FrameChange::new(frame.system.as_ref(), site.georeference.as_ref()), frame.system.is_some());
        let zero = site.georeference.as_ref().filter(|_| is_on_earth).map_or(0.0, |map| map.height_offset());
        let zero = zero - frame.system.as_ref().map_or(0.0, |own| own.height_offset());
        for CloudPoint { position, intensity } in self.batch.iter().copied().step_by(self.stride() as usize) {
            let placed = match frame.is_in_degrees {
                _ if !is_on_earth => Some(position),
                true => frame.to_map(position.truncate(), site).map(|point| point.extend(position.z)),
                false => change.point(position),
            };
            let point = placed.map(|position| CloudPoint { position: position.with_z(position.z - zero), intensity });
            self.unusable += u64::from(!point.map_or(Ok(false), |point| self.builder.add(point))?);
        }
        self.read += self.batch.len() as u64;
        Ok(())
    }

    /// Reads some points, and gives the fraction that is done, or nothing at the end.
    pub fn read_on(&mut self, site: &Site) -> Result<Option<f64>, OverlayError> {
        if let Some((name, mut reader)) = self.reader.take() {
            let outcome = reader.read(POINTS_AT_ONCE, &mut self.batch).map_err(OverlayError::from);
            match self.add_batch(&reader.system, site).and(outcome) {
                Ok(()) => self.reader = (!self.batch.is_empty()).then_some((name, reader)),
                Err(error) => self.faults.push((name, error)),
            }
        } else {
            let Some((name, file)) = self.files.pop_front() else { return Ok(None) };
            match CloudReader::open(&file) {
                Ok(reader) => self.reader = Some((name, reader)),
                Err(error) => self.faults.push((name, error.into())),
            }
        }
        Ok(Some(self.read as f64 / self.stated.max(1) as f64))
    }

    /// Also gives the warnings.
    pub fn finish(mut self) -> Result<(Cloud, Vec<String>), OverlayError> {
        let (stride, unexplained) = (self.stride(), self.faults.len().saturating_sub(MAX_EXPLAINED));
        let tree = match self.builder.finish() {
            Err(_) if !self.faults.is_empty() => return Err(self.faults.swap_remove(0).1),
            tree => tree?,
        };
        self.warnings.extend(self.faults.iter().take(MAX_EXPLAINED).map(|(name, error)| format!("in {name}: {error}")));
        self.warnings.extend(
            [
                (unexplained > 0).then(|| format!("{unexplained} more files have faults")),
                (self.unusable > 0)
                    .then(|| format!("{} of its points have no usable position, and are left out", self.unusable)),
                (stride > 1).then(|| format!("one point in {stride} is kept, to fit in memory")),
            ]
            .into_iter()
            .flatten(),
        );
        Ok((Cloud::new(tree), self.warnings))
    }
}
