//! One car that drives by itself.

use glam::{DVec2, DVec3};
use roadlens_network::DirectedLane;
use roadlens_scene::Placement;

use crate::{
    DeadEnd,
    body::{Body, placement},
    centreline::Sample,
    limits::{HALF_LENGTH, HALF_WHEELBASE, STANDING, STEP, horizon},
    path::{Path, PathEnd, Planner},
};

/// A car plans this much further than its horizon, so that it knows all of a junction and the room beyond.
const PLANNING_MARGIN: f64 = 200.0;
/// After these fractions of a lane change, a car counts as in the new lane, and as out of the old one.
const CROSSED: [f64; 2] = [0.5, 0.75];

/// A lane change, as an offset from the new lane that decays to zero.
#[derive(Clone, Debug)]
pub struct LaneChange {
    pub start: f64,
    pub length: f64,
    /// The offset is ahead, to the left and up.
    pub offset: DVec3,
    /// This is the path that is being left, and how far its distances are ahead of the new one's.
    pub left: Option<(Path, f64)>,
}

impl LaneChange {
    fn fraction(&self, distance: f64) -> f64 {
        ((distance - self.start) / self.length).clamp(0.0, 1.0)
    }

    /// The offset follows the quintic that starts and ends with no sideways speed or acceleration.
    fn offset_at(&self, distance: f64) -> DVec3 {
        let fraction = self.fraction(distance);
        self.offset * (1.0 - fraction.powi(3) * (10.0 + fraction * (6.0 * fraction - 15.0)))
    }
}

#[derive(Clone, Debug)]
pub struct Car {
    pub id: u32,
    pub path: Path,
    /// This is the distance of the car's middle along the path.
    pub distance: f64,
    pub body: Body,
    pub lane_changes: Vec<LaneChange>,
    /// The car has stood for this many seconds.
    pub standing: f64,
    /// The car has stood for this many seconds at a hold point, not counting red lights.
    pub waited: f64,
    /// The car waits here to leave a lane that ends, unless it has given up.
    pub merge_deadline: Option<f64>,
    /// This is the place beside the car at which it then asks to be let in.
    pub merge_request: Option<(DirectedLane, f64)>,
}

impl Car {
    pub fn new(id: u32, path: Path, distance: f64, speed: f64) -> Self {
        let body = Body::new(Placement::at(DVec3::ZERO), speed);
        let (lane_changes, standing, waited, merge_deadline, merge_request) = Default::default();
        let mut car = Self { id, path, distance, body, lane_changes, standing, waited, merge_deadline, merge_request };
        car.body.placement = car.placement();
        car
    }

    pub fn speed(&self) -> f64 {
        self.body.speed
    }

    pub fn horizon(&self) -> f64 {
        self.distance + horizon(self.speed())
    }

    pub fn look_ahead(&mut self, planner: &mut Planner) {
        self.path.cover(planner, [self.distance, self.horizon() + PLANNING_MARGIN]);
    }

    /// Returns where the car's middle stops at the end of its path. Traffic drives off the edge of the map.
    pub fn final_distance(&self, is_ego: bool) -> f64 {
        let last = self.path.last();
        let middle = last.start.midpoint(last.end);
        match self.path.finish {
            Some(PathEnd::DeadEnd(DeadEnd::NoSuccessor)) if !is_ego => f64::INFINITY,
            Some(PathEnd::Goal) => (last.end - HALF_LENGTH).max(middle),
            Some(PathEnd::Change) => (last.end - 0.1).max(middle),
            _ => last.end - HALF_LENGTH,
        }
    }

    /// Returns the path that the car is leaving, with its distance on it, until a fraction of the change is done.
    fn leaving(&self, fraction: f64) -> impl Iterator<Item = (&Path, f64)> {
        let under_way =
            self.lane_changes.iter().filter(move |lane_change| lane_change.fraction(self.distance) < fraction);
        under_way.filter_map(|lane_change| lane_change.left.as_ref().map(|(path, lead)| (path, self.distance + lead)))
    }

    /// Returns the paths that the car occupies, each with its distance on it.
    pub fn paths(&self) -> impl Iterator<Item = (&Path, f64)> {
        [(&self.path, self.distance)].into_iter().chain(self.leaving(CROSSED[1]))
    }

    /// Returns the lane that its middle is on, and the place beside it on that lane's centre.
    pub fn lane(&self) -> (DirectedLane, Sample) {
        // The old path may fork away under the car.
        let miss = |(path, distance): (&Path, f64)| path.at(distance).position.distance(self.body.placement.position);
        let new = (&self.path, self.distance);
        let (path, distance) = self.leaving(CROSSED[0]).find(|old| miss(*old) <= miss(new)).unwrap_or(new);
        (path.leg_at(distance).directed_lane, path.at(distance))
    }

    fn shifted(&self, distance: f64, centre: DVec3) -> DVec3 {
        if self.lane_changes.is_empty() {
            return centre;
        }
        let offset: DVec3 = self.lane_changes.iter().map(|lane_change| lane_change.offset_at(distance)).sum();
        centre + self.path.direction(distance).rotate(offset.truncate()).extend(offset.z)
    }

    pub fn point(&self, distance: f64) -> DVec3 {
        self.shifted(distance, self.path.at(distance).position)
    }

    /// Both axles are on the path, and the car banks with the lane.
    fn placement(&self) -> Placement {
        let [rear, front] = [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.point(self.distance + axle));
        let sample = self.path.at(self.distance);
        let forward = (front - rear).try_normalize().unwrap_or_else(|| DVec2::from_angle(sample.heading).extend(0.0));
        placement(self.shifted(self.distance, sample.position), forward, sample.banking)
    }

    pub fn advance(&mut self, speed: f64) {
        let mut ahead = speed * STEP;
        // A car that also moves sideways gets less far along the lane.
        for _ in 0..if self.lane_changes.is_empty() { 0 } else { 3 } {
            let moved = self.point(self.distance + ahead).distance(self.body.placement.position);
            ahead *= (speed * STEP / moved).min(1.0);
        }
        self.distance += ahead;
        self.lane_changes.retain(|lane_change| self.distance < lane_change.start + lane_change.length + HALF_WHEELBASE);
        self.standing = if speed < STANDING { self.standing + STEP } else { 0.0 };
        let placement = if speed > 0.0 { self.placement() } else { self.body.placement };
        self.body.step(placement, speed);
    }
}
