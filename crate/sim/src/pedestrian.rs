//! One pedestrian, who wanders the pavements and crosses where no car has been let through.

use fastrand::Rng;
use glam::{DQuat, DVec2, DVec3};
use roadlens_geometry::principal;
use roadlens_scene::Placement;

use crate::{limits::STEP, walkways::Walkways};

/// Walking speeds lie in this range, in m/s.
const PACES: [f64; 2] = [1.2, 1.6];
/// Pedestrians keep this far to the right of the way, so that two can pass.
const ASIDE: f64 = 0.25;
/// Both are in seconds: the longest rest at a dead end, and the wait at a kerb before turning back.
const REST: f64 = 15.0;
const PATIENCE: f64 = 60.0;
const STARTS_TRIED: usize = 50;

#[derive(Clone, Copy, Debug)]
pub struct PedestrianPose {
    pub placement: Placement,
    /// This is the distance walked in metres, from which the legs are animated.
    pub walked: f64,
    pub is_walking: bool,
}

#[derive(Clone, Copy)]
struct Spot {
    way: usize,
    distance: f64,
    /// The sense is 1 or -1.
    sense: f64,
}

#[derive(Clone)]
pub struct Pedestrian {
    pub pose: PedestrianPose,
    spot: Spot,
    pace: f64,
    /// The pedestrian has been let onto this crossing.
    crossing: Option<usize>,
    /// This is in seconds, and is negative during a rest.
    waited: f64,
}

impl Pedestrian {
    /// Returns `None` if there is no place off the road.
    pub fn new(walkways: &Walkways, rng: &mut Rng) -> Option<Self> {
        let spot = (0..STARTS_TRIED).find_map(|_| {
            let way = rng.choice(0..walkways.ways.len())?;
            let distance = walkways.ways[way].length * rng.f64();
            let sense = if rng.bool() { 1.0 } else { -1.0 };
            walkways.ways[way].crossing_at(distance).is_none().then_some(Spot { way, distance, sense })
        })?;
        let (position, ahead) = place(walkways, spot);
        let placement = Placement { position, rotation: DQuat::from_rotation_z(ahead.to_angle()) };
        let (pose, pace) = (
            PedestrianPose { placement, walked: 0.0, is_walking: false },
            PACES[0] + (PACES[1] - PACES[0]) * rng.f64(),
        );
        Some(Self { pose, spot, pace, crossing: None, waited: 0.0 })
    }

    /// Returns the spot after a step, and whether that is a turn at a dead end.
    fn next(&self, walkways: &Walkways, rng: &mut Rng) -> (Spot, bool) {
        let (Spot { distance, sense, .. }, way) = (self.spot, &walkways.ways[self.spot.way]);
        let ahead = distance + sense * self.pace * STEP;
        let is_at_end = !(0.0..=way.length).contains(&ahead);
        let is_met =
            |at: f64| if is_at_end { (at - distance).abs() < 1.0 } else { (at - distance) * (at - ahead) < 0.0 };
        let forks: Vec<_> = way.forks.iter().filter(|(at, ..)| is_met(*at)).collect();
        let is_taken = |other: usize, rng: &mut Rng| is_at_end || (walkways.ways[other].is_crosswalk && rng.bool());
        match rng.choice(forks).filter(|(_, other, _)| is_taken(*other, rng)) {
            Some(&(_, way, distance)) => {
                let left = walkways.ways[way].length - distance;
                let goes_on = if distance.min(left) < 1.0 { distance < left } else { rng.bool() };
                (Spot { way, distance, sense: if goes_on { 1.0 } else { -1.0 } }, false)
            }
            None if is_at_end => (Spot { sense: -sense, ..self.spot }, true),
            None => (Spot { distance: ahead, ..self.spot }, false),
        }
    }

    pub fn step(&mut self, walkways: &mut Walkways, rng: &mut Rng) {
        self.waited += STEP;
        let (next, has_turned) = if self.waited > 0.0 { self.next(walkways, rng) } else { (self.spot, false) };
        let crossing = walkways.ways[next.way].crossing_at(next.distance);
        let is_new = crossing != self.crossing || next.sense != self.spot.sense;
        match crossing.filter(|_| is_new).map(|index| &mut walkways.crossings[index]) {
            Some(entered) if entered.is_barred || (entered.is_wanted && self.crossing.is_none()) => {
                entered.is_awaited = true;
                if self.waited > PATIENCE && self.crossing.is_none() {
                    (self.spot.sense, self.waited) = (-self.spot.sense, 0.0);
                }
            }
            _ => {
                (self.spot, self.crossing) = (next, crossing);
                self.waited = if has_turned && crossing.is_none() { -REST * rng.f64() } else { self.waited.min(0.0) };
            }
        }
        if let Some(crossing) = self.crossing {
            let Spot { distance, sense, .. } = self.spot;
            let ahead = if sense > 0.0 { [distance - ASIDE, f64::MAX] } else { [f64::MIN, distance + ASIDE] };
            walkways.crossings[crossing].pedestrians.push(ahead);
        }
        self.follow(place(walkways, self.spot));
    }

    /// Moves smoothly toward the spot, which jumps a little at forks and turns.
    fn follow(&mut self, (goal, ahead): (DVec3, DVec2)) {
        let PedestrianPose { placement, walked, is_walking } = &mut self.pose;
        let moved = (goal - placement.position).clamp_length_max(1.4 * self.pace * STEP);
        let heading = placement.heading() + 0.25 * principal(ahead.to_angle() - placement.heading());
        *placement = Placement { position: placement.position + moved, rotation: DQuat::from_rotation_z(heading) };
        (*walked, *is_walking) = (*walked + moved.length(), moved.length() > 1e-6);
    }
}

/// Returns a spot's position, and the direction in which a pedestrian faces there.
fn place(walkways: &Walkways, Spot { way, distance, sense }: Spot) -> (DVec3, DVec2) {
    let (point, along) = walkways.ways[way].at(distance);
    (point - (along.perp() * sense * ASIDE).extend(0.0), along * sense)
}
