//! One car that drives by itself.

use glam::{DVec2, DVec3};
use roadlens_network::DirectedLane;
use roadlens_scene::Placement;

use crate::{
    DeadEnd,
    body::{Body, placement},
    centreline::Mark,
    limits::{HALF_LENGTH, HALF_WHEELBASE, STANDING, STEP, horizon},
    path::{Finish, Path, Planner},
};

/// How much further than its horizon a car plans, so that it knows all of a junction and the room beyond.
const FORESIGHT: f64 = 200.0;
/// The fraction of a lane change after which a car counts as in the new lane, and as out of the old one.
const CROSSED: [f64; 2] = [0.5, 0.75];

/// A lane change, as an offset from the new lane that dies away.
#[derive(Clone, Debug)]
pub struct Shift {
    pub start: f64,
    pub length: f64,
    /// Ahead, to the left and up.
    pub offset: DVec3,
    /// The path that is being left, and how far its distances are ahead of the new one's.
    pub left: Option<(Path, f64)>,
}

impl Shift {
    fn fraction(&self, distance: f64) -> f64 {
        ((distance - self.start) / self.length).clamp(0.0, 1.0)
    }

    /// The quintic that starts and ends with no sideways speed or acceleration.
    fn offset_at(&self, distance: f64) -> DVec3 {
        let fraction = self.fraction(distance);
        self.offset * (1.0 - fraction.powi(3) * (10.0 + fraction * (6.0 * fraction - 15.0)))
    }
}

#[derive(Clone, Debug)]
pub struct Car {
    pub id: u32,
    pub path: Path,
    /// Of its middle, along the path.
    pub distance: f64,
    pub body: Body,
    pub shifts: Vec<Shift>,
    /// Seconds.
    pub standing: f64,
    /// Seconds for which it has stood at a gate that no light has held shut.
    pub waited: f64,
    /// Where it waits to leave a lane that ends, unless it has given up.
    pub last_chance: Option<f64>,
    /// The place beside it at which it then asks to be let in.
    pub merge_request: Option<(DirectedLane, f64)>,
}

impl Car {
    pub fn new(id: u32, path: Path, distance: f64, speed: f64) -> Self {
        let body = Body::new(Placement::at(DVec3::ZERO), speed);
        let (shifts, standing, waited, last_chance, merge_request) = Default::default();
        let mut car = Self { id, path, distance, body, shifts, standing, waited, last_chance, merge_request };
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
        self.path.cover(planner, [self.distance, self.horizon() + FORESIGHT]);
    }

    /// Where its middle stops at the end of its path. Traffic drives off the edge of the map.
    pub fn terminus(&self, is_first: bool) -> f64 {
        let last = self.path.last();
        let middle = last.start.midpoint(last.end);
        match self.path.finish {
            Some(Finish::DeadEnd(DeadEnd::NoSuccessor)) if !is_first => f64::INFINITY,
            Some(Finish::Goal) => (last.end - HALF_LENGTH).max(middle),
            Some(Finish::Change) => (last.end - 0.1).max(middle),
            _ => last.end - HALF_LENGTH,
        }
    }

    /// The path that it is leaving, with its distance on that, until it is so far over.
    fn leaving(&self, fraction: f64) -> impl Iterator<Item = (&Path, f64)> {
        let under_way = self.shifts.iter().filter(move |shift| shift.fraction(self.distance) < fraction);
        under_way.filter_map(|shift| shift.left.as_ref().map(|(path, lead)| (path, self.distance + lead)))
    }

    /// Those in whose way it is, each with its distance on it.
    pub fn paths(&self) -> impl Iterator<Item = (&Path, f64)> {
        [(&self.path, self.distance)].into_iter().chain(self.leaving(CROSSED[1]))
    }

    /// The lane that its middle is on, and the place beside it on that lane's centre.
    pub fn lane(&self) -> (DirectedLane, Mark) {
        // The old path may fork away under it.
        let miss = |(path, distance): (&Path, f64)| path.at(distance).position.distance(self.body.placement.position);
        let new = (&self.path, self.distance);
        let (path, distance) = self.leaving(CROSSED[0]).find(|old| miss(*old) <= miss(new)).unwrap_or(new);
        (path.leg_at(distance).directed_lane, path.at(distance))
    }

    fn shifted(&self, distance: f64, centre: DVec3) -> DVec3 {
        if self.shifts.is_empty() {
            return centre;
        }
        let offset: DVec3 = self.shifts.iter().map(|shift| shift.offset_at(distance)).sum();
        centre + self.path.direction(distance).rotate(offset.truncate()).extend(offset.z)
    }

    pub fn point(&self, distance: f64) -> DVec3 {
        self.shifted(distance, self.path.at(distance).position)
    }

    /// Both axles are on its way, and it leans with the lane.
    fn placement(&self) -> Placement {
        let [rear, front] = [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.point(self.distance + axle));
        let mark = self.path.at(self.distance);
        let forward = (front - rear).try_normalize().unwrap_or_else(|| DVec2::from_angle(mark.heading).extend(0.0));
        placement(self.shifted(self.distance, mark.position), forward, mark.banking)
    }

    pub fn advance(&mut self, speed: f64) {
        let mut ahead = speed * STEP;
        // Going sideways too, it gets less far along the lane.
        for _ in 0..if self.shifts.is_empty() { 0 } else { 3 } {
            let moved = self.point(self.distance + ahead).distance(self.body.placement.position);
            ahead *= (speed * STEP / moved).min(1.0);
        }
        self.distance += ahead;
        self.shifts.retain(|shift| self.distance < shift.start + shift.length + HALF_WHEELBASE);
        self.standing = if speed < STANDING { self.standing + STEP } else { 0.0 };
        let placement = if speed > 0.0 { self.placement() } else { self.body.placement };
        self.body.step(placement, speed);
    }
}
