//! Takes the noise out of one track's positions, by a Kalman smoother that expects a steady velocity.
//!
//! Noise along the way would put poses near the end of a lane on the next one. Exact positions stay as they are, since
//! the noise is measured from the track itself.

use glam::{DMat2, DVec2};
use roadlens_tracks::Pose;

/// This is how freely a velocity changes, in m²/s³.
const ACCELERATION_NOISE: f64 = 0.5;
/// Between poses that are further apart in seconds, a bend would be taken for noise.
const MAX_NOISY_STEP: f64 = 1.2;
const NOISE_SAMPLES: usize = 500;
/// Positions that scatter by more metres than the second of these are not those of one road user.
const NOISE: [f64; 2] = [0.001, 3.0];
/// A track is broken off after so many seconds without a pose, and at a jump of so many metres and m/s.
const MAX_GAP: f64 = 5.0;
const JUMP: [f64; 2] = [10.0, 100.0];
/// A distance in the plane has this median, where each axis has a deviation of 1.
const RAYLEIGH_MEDIAN: f64 = 1.1774;

#[derive(Clone, Copy)]
pub struct Motion {
    pub point: DVec2,
    /// There is none for a pose without a time, or without a neighbour.
    pub velocity: Option<DVec2>,
}

fn seconds(from: &Pose, to: &Pose) -> f64 {
    to.time.zip(from.time).map_or(0.0, |(to, from)| to - from)
}

fn is_continuous(from: &Pose, to: &Pose) -> bool {
    let seconds = seconds(from, to);
    seconds > 1e-6 && seconds <= MAX_GAP && from.point.distance(to.point) <= JUMP[0] + JUMP[1] * seconds
}

/// Gives the deviation on each axis, from how far each pose lies off the cubic through its four neighbours.
fn noise(poses: &[Pose]) -> f64 {
    let is_dense = |pair: &[Pose]| is_continuous(&pair[0], &pair[1]) && seconds(&pair[0], &pair[1]) <= MAX_NOISY_STEP;
    let miss = |five: &[Pose]| {
        let others = [0, 1, 3, 4].map(|at| (seconds(&five[2], &five[at]), five[at].point - five[2].point));
        let (mut miss, mut variance) = (DVec2::ZERO, 1.0);
        for (own, way) in others {
            let weight: f64 =
                others.iter().filter(|(time, _)| *time != own).map(|(time, _)| time / (time - own)).product();
            (miss, variance) = (miss + way * weight, variance + weight * weight);
        }
        miss.length() / f64::sqrt(variance)
    };
    let sampled = poses.windows(5).step_by(1 + poses.len() / NOISE_SAMPLES);
    let mut misses: Vec<_> = sampled.filter(|five| five.windows(2).all(is_dense)).map(miss).collect();
    let middle = misses.len() / 2;
    let median = if middle > 1 { *misses.select_nth_unstable_by(middle, f64::total_cmp).1 } else { 0.0 };
    Some(median / RAYLEIGH_MEDIAN).filter(|noise| *noise <= NOISE[1]).unwrap_or(0.0).max(NOISE[0])
}

/// The columns of a state are its x and y, each with a position and a velocity. Both axes share one covariance.
#[derive(Clone, Copy)]
struct Estimate {
    state: DMat2,
    covariance: DMat2,
}

fn stepping(seconds: f64) -> DMat2 {
    DMat2::from_cols(DVec2::X, DVec2::new(seconds, 1.0))
}

impl Estimate {
    fn after(self, seconds: f64) -> Self {
        let (step, cross) = (stepping(seconds), seconds * seconds / 2.0);
        let drift = DMat2::from_cols_array(&[seconds.powi(3) / 3.0, cross, cross, seconds]) * ACCELERATION_NOISE;
        Self { state: step * self.state, covariance: step * self.covariance * step.transpose() + drift }
    }

    fn seeing(self, point: DVec2, variance: f64) -> Self {
        let gain = self.covariance.x_axis / (self.covariance.x_axis.x + variance);
        let times = |row: DVec2| DMat2::from_cols(gain * row.x, gain * row.y);
        Self {
            state: self.state + times(point - self.state.row(0)),
            covariance: self.covariance - times(self.covariance.row(0)),
        }
    }
}

fn smooth_run(poses: &[Pose], variance: f64, motions: &mut Vec<Motion>) {
    let origin = poses[0].point;
    let unknown =
        Estimate { state: DMat2::ZERO, covariance: DMat2::from_diagonal(DVec2::new(variance, JUMP[1].powi(2))) };
    let mut filtered = vec![unknown];
    for pair in poses.windows(2) {
        filtered.push(
            filtered[filtered.len() - 1].after(seconds(&pair[0], &pair[1])).seeing(pair[1].point - origin, variance),
        );
    }
    for index in (1..poses.len()).rev() {
        let (earlier, seconds) = (filtered[index - 1], seconds(&poses[index - 1], &poses[index]));
        let expected = earlier.after(seconds);
        let gain = earlier.covariance * stepping(seconds).transpose() * expected.covariance.inverse();
        let change = gain * (filtered[index].state - expected.state);
        filtered[index - 1].state += change;
    }
    motions.extend(poses.iter().zip(filtered).map(|(pose, Estimate { state, .. })| match state.is_finite() {
        true => Motion { point: origin + state.row(0), velocity: (poses.len() > 1).then(|| state.row(1)) },
        false => Motion { point: pose.point, velocity: None },
    }));
}

/// The poses are in order of time.
pub fn motions(poses: &[Pose]) -> Vec<Motion> {
    let (variance, mut motions) = (noise(poses).powi(2), Vec::with_capacity(poses.len()));
    poses.chunk_by(is_continuous).for_each(|run| smooth_run(run, variance, &mut motions));
    motions
}
