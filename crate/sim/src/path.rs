use std::collections::VecDeque;

use glam::DVec3;
use roadlens_network::{Course, End, Network};

use crate::{DeadEnd, navigator::Navigator};

const SPACING: f64 = 0.5;
/// Bounds the work on a circuit of lanes that have no length.
const MAX_WAYPOINTS: usize = 4000;
const LATERAL_ACCELERATION: f64 = 2.5;
/// Where the map gives no limit; 72 km/h.
const CRUISING_SPEED: f64 = 20.0;
/// The car crawls round any bend, and keeps within what it can see to stop in.
const SPEEDS: [f64; 2] = [1.5, 45.0];

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub course: Course,
    pub s: f64,
    /// Along the path.
    pub distance: f64,
    pub top_speed: f64,
    position: DVec3,
}

/// The lane centres just behind the car and as far ahead as it needs to see.
pub struct Path {
    waypoints: VecDeque<Waypoint>,
    pub dead_end: Option<DeadEnd>,
}

impl Path {
    pub fn new(network: &Network, course: Course) -> Self {
        let mut path = Self { waypoints: VecDeque::new(), dead_end: None };
        path.enter(network, course);
        path
    }

    pub fn last(&self) -> &Waypoint {
        &self.waypoints[self.waypoints.len() - 1]
    }

    fn enter(&mut self, network: &Network, course: Course) {
        self.push(network, course, network[course.lane].range[course.entry as usize]);
    }

    fn push(&mut self, network: &Network, course: Course, s: f64) {
        let measure = network.measure(course.lane, s, 0.5);
        let for_bend = (LATERAL_ACCELERATION / measure.centre_curvature.abs()).sqrt();
        let top_speed =
            network[course.lane].speed_limit(s).unwrap_or(CRUISING_SPEED).min(for_bend).clamp(SPEEDS[0], SPEEDS[1]);
        let distance = self.waypoints.back().map_or(0.0, |last| last.distance + last.position.distance(measure.centre));
        self.waypoints.push_back(Waypoint { course, s, distance, top_speed, position: measure.centre });
    }

    /// Makes the path cover a range of distances, as far as the map lets it.
    pub fn cover(&mut self, network: &Network, navigator: &mut Navigator, [from, to]: [f64; 2]) {
        while self.waypoints.len() > 2 && self.waypoints[1].distance <= from {
            self.waypoints.pop_front();
        }
        while self.dead_end.is_none() && self.last().distance < to && self.waypoints.len() < MAX_WAYPOINTS {
            let Waypoint { course, s, .. } = *self.last();
            let [start, end] = network[course.lane].range;
            let next_s = if course.entry == End::Start { (s + SPACING).min(end) } else { (s - SPACING).max(start) };
            if next_s != s {
                self.push(network, course, next_s);
            } else {
                match navigator.next(network, course) {
                    Ok(next) => self.enter(network, next),
                    Err(dead_end) => self.dead_end = Some(dead_end),
                }
            }
        }
    }

    fn passed(&self, distance: f64) -> usize {
        self.waypoints.partition_point(|waypoint| waypoint.distance <= distance).saturating_sub(1)
    }

    /// From the last waypoint passed.
    pub fn ahead(&self, distance: f64) -> impl Iterator<Item = &Waypoint> {
        self.waypoints.range(self.passed(distance)..)
    }

    /// The lane, s and position at a distance, held within the path.
    pub fn place(&self, network: &Network, distance: f64) -> (Course, f64, DVec3) {
        let passed = self.passed(distance);
        let from = self.waypoints[passed];
        let Some(to) = self.waypoints.get(passed + 1).filter(|_| distance > from.distance) else {
            return (from.course, from.s, from.position);
        };
        let share = (distance - from.distance) / (to.distance - from.distance);
        if to.course != from.course || (to.s - from.s).abs() > 2.0 * SPACING {
            return (from.course, from.s, from.position.lerp(to.position, share));
        }
        // Where the reference line's bend changes, a metre of lane is no longer the same stretch of s.
        let s_at = |share: f64| from.s + (to.s - from.s) * share.clamp(0.0, 1.0);
        let reached = network.centre(from.course.lane, s_at(share)).distance(from.position);
        let s = s_at(2.0 * share - reached / (to.distance - from.distance));
        (from.course, s, network.centre(from.course.lane, s))
    }
}
