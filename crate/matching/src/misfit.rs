//! Notices that a recording misses the map, and looks for the reason.

use std::fmt;

use glam::DVec2;
use roadlens_geo::Georeference;
use roadlens_source::quantile;
use roadlens_tracks::{Alignment, Axes, Pose};

use crate::{Matched, Matcher, neighbourhood::Neighbourhood};

const SAMPLES: usize = 200;
/// A recording misses the map if half of its poses are over so many metres from any lane.
const MAX_DISTANCE: f64 = 5.0;
/// An alignment fits if it brings nine poses in ten this near to a lane.
const FITTING_DISTANCE: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    /// This is the median distance to the nearest lane.
    pub distance: f64,
    /// This clause says why the recording may be off.
    pub cause: &'static str,
    /// Where no alignment is known to fit, this one only brings the recording to the middle of the map.
    pub remedy: Alignment,
    pub is_fitting: bool,
}

impl fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (size, unit) = if self.distance < 10_000.0 { (self.distance, "m") } else { (self.distance / 1000.0, "km") };
        write!(formatter, "half of the poses lie {size:.0} {unit} or more from any lane; {}", self.cause)
    }
}

fn median_point(points: &[DVec2]) -> DVec2 {
    DVec2::from([0, 1].map(|axis| quantile(points.iter().map(|point| point[axis]), 0.5).unwrap_or(0.0)))
}

impl Matcher {
    fn fits(&self, poses: &[Pose], alignment: Alignment, georeference: Option<&Georeference>) -> bool {
        let (mut around, mut feet) = (Neighbourhood::new(&self.lanes), Vec::new());
        let mut distance = |pose: &Pose| {
            around.feet(alignment.apply(*pose, georeference)?.point, &mut feet);
            Some(feet.first()?.distance)
        };
        quantile(poses.iter().map(|pose| distance(pose).unwrap_or(f64::MAX)), 0.9).unwrap_or(0.0) <= FITTING_DISTANCE
    }

    /// `applied` is the alignment that the poses have had.
    pub fn misfit(
        &self,
        matched: &[Matched],
        applied: Alignment,
        georeference: Option<&Georeference>,
    ) -> Option<Misfit> {
        let sample: Vec<_> = matched.iter().step_by(matched.len().div_ceil(SAMPLES).max(1)).collect();
        let distance = quantile(sample.iter().filter_map(|it| Some(it.on?.distance)), 0.5).unwrap_or(0.0);
        (distance > MAX_DISTANCE).then_some(())?;
        let poses: Vec<_> = sample.iter().map(|it| it.pose).collect();
        let with_axes = |axes| Alignment { axes, ..Alignment::default() };
        let projected = georeference.and_then(Georeference::projection).map(|(_, to_projected)| {
            let to_map = to_projected.inverse();
            Alignment { axes: Axes::Map, turn: to_map.matrix2.x_axis.to_angle(), shift: to_map.translation.into() }
        });
        let guesses = [
            Some(("they fit as longitudes and latitudes", with_axes(Axes::LonLat))),
            Some(("they fit as latitudes and longitudes", with_axes(Axes::LatLon))),
            projected.map(|alignment| ("they fit as coordinates of the map's projection", alignment)),
            Some(("they fit with y mirrored, as CARLA has it", with_axes(Axes::LeftHanded))),
            Some(("they fit with x and y swapped", with_axes(Axes::Swapped))),
        ];
        let mut guesses = guesses.into_iter().flatten().filter(|_| applied == Alignment::default());
        if let Some((cause, remedy)) = guesses.find(|(_, alignment)| self.fits(&poses, *alignment, georeference)) {
            return Some(Misfit { distance, cause, remedy, is_fitting: true });
        }
        let network = self.network();
        let lanes = network.lane_ids().step_by(network.lanes.len().div_ceil(SAMPLES).max(1));
        let middles: Vec<_> = lanes.map(|lane| network.centre(lane, network[lane].middle()).truncate()).collect();
        let points: Vec<_> = poses.iter().map(|pose| pose.point).collect();
        let (middle, is_small) = (median_point(&points), |point: &DVec2| point.abs().max_element() <= 180.0);
        let is_degrees = points.iter().all(|point| is_small(point) && point.distance(middle) < 0.5);
        let cause = match georeference {
            _ if applied.is_geographic() => "the map's georeference may be wrong, or the map may be another",
            None if is_degrees => "they may be degrees, and the map is not georeferenced",
            _ => "they may be in a frame with another origin, or belong to another map",
        };
        let shift = (DVec2::from(applied.shift) + median_point(&middles) - middle).round().into();
        Some(Misfit { distance, cause, remedy: Alignment { shift, ..applied }, is_fitting: false })
    }
}
