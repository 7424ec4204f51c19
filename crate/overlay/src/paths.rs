//! Draws whole tracks as lines, coloured in steps.

use glam::DVec3;
use roadlens_geometry::generalise;
use roadlens_mesh::lines_tile;
use roadlens_scene::{Material, Theme, Tile};
use serde::Deserialize;

use crate::{
    Replay,
    track::{Sample, is_joined, thinned},
};

const STEPS: [Material; 6] = Material::STEPS;
const WIDTH: f64 = 0.25;
const SELECTED_WIDTH: f64 = 0.6;
/// Points lie at least this many metres apart.
const MIN_SPACING: f64 = 0.4;
/// The selected track has so many, and so have all the others together.
const MAX_POINTS: usize = 200_000;
const SPEEDS_SAMPLED: usize = 10_000;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PathColouring {
    Speed,
    Time,
    Offset,
}

pub struct Paths {
    pub tile: Option<Tile>,
    /// Each colour, in CSS's form, stands for the values from its number on. Speeds are in km/h, and times count from
    /// the start.
    pub legend: Vec<(f64, String)>,
}

/// Gives the least of 1, 2, 5, 10 and so on that is no less than a value.
fn round_up(value: f64) -> f64 {
    let decade = 10_f64.powf(value.log10().floor());
    [1.0, 2.0, 5.0, 10.0].map(|step| step * decade).into_iter().find(|round| *round >= value).unwrap_or(1.0)
}

impl Replay {
    /// Gives the range of values that one colour stands for.
    fn step(&self, colouring: PathColouring) -> f64 {
        let range = match colouring {
            PathColouring::Speed => {
                let all = self.tracks.iter().flat_map(|track| &track.samples);
                let mut speeds: Vec<_> =
                    all.step_by(1 + self.pose_count() / SPEEDS_SAMPLED).map(|it| it.moment.speed).collect();
                speeds.sort_by(f32::total_cmp);
                f64::from(speeds[speeds.len() * 98 / 100]).max(0.5) * 3.6
            }
            PathColouring::Time => (self.span()[1] - self.span()[0]).max(0.1),
            PathColouring::Offset => return 0.25,
        };
        round_up(range / STEPS.len() as f64)
    }

    /// The `selected` track is drawn even without `shows_all`.
    pub fn paths(&self, colouring: PathColouring, shows_all: bool, selected: Option<usize>) -> Paths {
        let (step, start) = (self.step(colouring), self.span()[0]);
        let material = |sample: &Sample| {
            let value = match colouring {
                PathColouring::Speed => f64::from(sample.moment.speed) * 3.6,
                PathColouring::Time => sample.moment.time - start,
                PathColouring::Offset => sample.offset.abs().into(),
            };
            STEPS[((value / step) as usize).min(STEPS.len() - 1)]
        };
        let others = (0..self.tracks.len()).filter(|index| shows_all && Some(*index) != selected);
        let others = others.map(|index| &self.tracks[index]).collect();
        let own = Vec::from_iter(selected.and_then(|index| self.tracks.get(index)));
        let mut lines = Vec::new();
        for (tracks, width) in [(others, WIDTH), (own, SELECTED_WIDTH)] {
            let runs = tracks.iter().flat_map(|track| track.samples.chunk_by(is_joined));
            let mut runs: Vec<Vec<_>> = runs.map(|run| thinned(run, MIN_SPACING).collect()).collect();
            generalise(&mut runs, MAX_POINTS, |sample| sample.position);
            for kept in runs {
                let mut done = 0;
                for alike in kept.chunk_by(|a, b| material(a) == material(b)) {
                    let mut points: Vec<_> = kept[done..].iter().take(alike.len() + 1).map(|it| it.position).collect();
                    done += alike.len();
                    // A pose on its own is a short dash.
                    if kept.len() <= 2 && points[0].distance(points[points.len() - 1]) < WIDTH {
                        points = [-width, width].map(|east| points[0] + DVec3::X * east).into();
                    }
                    lines.push((points, width, material(alike[0])));
                }
            }
        }
        let legend =
            (0..).zip(STEPS).map(|(index, it)| (f64::from(index) * step, format!("#{:06x}", it.colour(Theme::Light))));
        Paths { tile: lines_tile(&lines), legend: legend.collect() }
    }
}
