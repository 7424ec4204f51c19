//! One road user's matched poses, at any time between them.

use glam::{DQuat, DVec2, DVec3};
use roadlens_matching::{LaneMatch, Matched, Moment};
use roadlens_scene::Placement;
use roadlens_tracks::Track;

/// A road user is not shown in a gap of over so many seconds.
const MAX_GAP: f64 = 10.0;
/// Poses that are further apart in metres are not joined.
const MAX_STEP: f64 = 100.0;
/// Below this many m/s, the motion does not tell which way a road user faces.
const MIN_TELLING_SPEED: f64 = 0.5;
/// The road's surface is carried on no further than this many metres from a lane's centre.
const MAX_BANKED_OFFSET: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct Sample {
    pub moment: Moment,
    /// The point lies on the road, since a file's height may be that of a sensor, or have another datum.
    pub position: DVec3,
    pub heading: f32,
    pub pitch: f32,
    pub offset: f32,
}

pub struct ReplayedTrack {
    pub track: Track,
    /// There is at least one, and they are in order of time.
    pub samples: Vec<Sample>,
}

impl Sample {
    /// A pose without a time gets `count`. One that stands and has no heading keeps that of the sample `before`.
    pub fn new(Matched { pose, velocity, .. }: &Matched, on: LaneMatch, count: usize, before: Option<&Self>) -> Self {
        let (at, rising) = (on.abreast, DVec2::from_angle(on.abreast.heading));
        let moving = velocity.filter(|velocity| velocity.length() >= MIN_TELLING_SPEED).map(DVec2::to_angle);
        let kept = before.filter(|_| pose.time.is_some()).map(|before| f64::from(before.heading));
        let heading = pose.heading.or(moving).or(kept).unwrap_or((rising * on.lane.sign()).to_angle());
        let alignment = DVec2::from_angle(heading).dot(rising);
        let z = at.centre.z + at.offset.clamp(-MAX_BANKED_OFFSET, MAX_BANKED_OFFSET) * at.banking.sin();
        let moment = Moment {
            time: pose.time.unwrap_or(count as f64),
            lane: on.lane,
            s: at.s as f32,
            distance: on.distance as f32,
            speed: pose.speed.or(velocity.map(DVec2::length)).unwrap_or(0.0) as f32,
            alignment: (alignment * on.lane.sign()) as f32,
        };
        let (pitch, offset) = ((at.slope * alignment).atan() as f32, on.offset() as f32);
        Self { moment, position: pose.point.extend(z), heading: heading as f32, pitch, offset }
    }

    fn placement(&self) -> Placement {
        let rotation = DQuat::from_rotation_z(self.heading.into()) * DQuat::from_rotation_y((-self.pitch).into());
        Placement { position: self.position, rotation }
    }
}

pub fn is_joined(from: &Sample, to: &Sample) -> bool {
    from.position.distance(to.position) <= MAX_STEP
}

/// Keeps the first and the last sample.
pub fn thinned(samples: &[Sample], spacing: f64) -> impl Iterator<Item = &Sample> {
    let mut latest = DVec3::INFINITY;
    samples.iter().enumerate().filter_map(move |(index, sample)| {
        let is_kept = sample.position.distance(latest) >= spacing || index + 1 == samples.len();
        latest = if is_kept { sample.position } else { latest };
        is_kept.then_some(sample)
    })
}

impl ReplayedTrack {
    pub fn span(&self) -> [f64; 2] {
        [0, self.samples.len() - 1].map(|index| self.samples[index].moment.time)
    }

    /// Counts the samples up to a time.
    pub fn reached(&self, time: f64) -> usize {
        self.samples.partition_point(|sample| sample.moment.time <= time)
    }

    /// Gives the placement at a time, with the latest sample, unless the road user is not there then.
    pub fn at(&self, time: f64) -> Option<(Placement, &Sample)> {
        let reached = self.reached(time);
        let from = &self.samples[reached.checked_sub(1)?];
        if from.moment.time == time {
            return Some((from.placement(), from));
        }
        let to = self.samples.get(reached).filter(|to| to.moment.time - from.moment.time <= MAX_GAP)?;
        let fraction = (time - from.moment.time) / (to.moment.time - from.moment.time);
        Some((from.placement().between(to.placement(), fraction), from))
    }

    pub fn label(&self) -> &str {
        self.track.name.as_deref().unwrap_or(&self.track.id)
    }
}
