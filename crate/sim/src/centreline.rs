//! The line that cars follow along one directed lane.

use std::{cell::Cell, f64::consts::PI, sync::Arc};

use glam::{DVec2, DVec3};
use roadlens_geometry::principal;
use roadlens_network::{DirectedLane, End, Network, Participant, Side};

use crate::limits::{CRUISING_SPEED, HALF_WHEELBASE, SPEEDS, UNLIMITED_SPEED, speed_before, speed_in_bend};

const LONGEST_CHORD: f64 = 2.0;
const TOLERANCE: f64 = 0.003;
const MAX_HALVINGS: u32 = 14;
/// A lane that needs more samples is followed less closely.
const MAX_SAMPLES: usize = 50_000;
/// A chord that is still this long after all halvings is a gap in the lane.
const MIN_JUMP: f64 = 0.01;
/// On a two-way lane of this width or more, cars keep to their own half.
const ROOM_FOR_TWO: f64 = 4.6;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The distance is along the centreline.
    pub distance: f64,
    pub s: f64,
    pub t: f64,
    pub position: DVec3,
    /// This is the direction of travel. It is not wrapped at a half turn.
    pub heading: f64,
    /// The banking is positive where the surface falls to the driver's right.
    pub banking: f64,
    /// This is the highest speed that respects the limits and the bends from here to the centreline's end.
    pub speed: f64,
}

impl Sample {
    /// Returns a car's direction in plan, given the samples under its axles. Unlike a lane's heading it has no steps.
    pub fn direction([rear, front]: [Self; 2]) -> DVec2 {
        (front.position - rear.position).truncate().normalize_or(DVec2::from_angle(front.heading))
    }

    /// Interpolates toward another sample, without going beyond either.
    fn toward(&self, to: &Self, distance: f64) -> Self {
        let fraction = ((distance - self.distance) / (to.distance - self.distance).max(1e-12)).clamp(0.0, 1.0);
        let between = |a: f64, b: f64| a + (b - a) * fraction;
        Self {
            distance: between(self.distance, to.distance),
            s: between(self.s, to.s),
            t: between(self.t, to.t),
            position: self.position.lerp(to.position, fraction),
            heading: between(self.heading, to.heading),
            banking: between(self.banking, to.banking),
            speed: between(self.speed * self.speed, to.speed * to.speed).sqrt(),
        }
    }
}

/// Reads a centreline onward from the last read. With many cars, a new search would mostly wait for memory.
#[derive(Clone, Debug)]
pub struct Cursor {
    samples: Arc<[Sample]>,
    next: Cell<usize>,
}

impl Cursor {
    /// Gives the same result as [`Centreline::at`].
    pub fn at(&self, distance: f64) -> Sample {
        let mut next = self.next.get();
        while next > 1 && self.samples[next - 1].distance > distance {
            next -= 1;
        }
        while next + 1 < self.samples.len() && self.samples[next].distance <= distance {
            next += 1;
        }
        self.next.set(next);
        self.samples[next - 1].toward(&self.samples[next], distance)
    }
}

/// A gap within a lane.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub distance: f64,
    pub size: f64,
}

pub struct Centreline {
    /// There are at least two samples.
    pub samples: Arc<[Sample]>,
    pub jumps: Vec<Jump>,
}

struct Sampler<'a> {
    network: &'a Network,
    directed_lane: DirectedLane,
    across: f64,
    samples: Vec<Sample>,
    jumps: Vec<Jump>,
}

impl Sampler<'_> {
    fn sample(&self, s: f64) -> Sample {
        let (lane, is_forward) = (self.directed_lane.lane, self.directed_lane.entry == End::Start);
        let measure = self.network.measure(lane, s, self.across);
        let limit = self.network[lane].speed_rule(Participant::Car, self.directed_lane.entry, s);
        let speed = limit.map_or(CRUISING_SPEED, |limit| limit.value.speed().unwrap_or(UNLIMITED_SPEED));
        Sample {
            distance: 0.0,
            s: measure.s,
            t: measure.t,
            position: if self.across == 0.5 { measure.centre } else { measure.position },
            heading: measure.centre_heading + if is_forward { 0.0 } else { PI },
            banking: if is_forward { measure.banking } else { -measure.banking },
            speed: speed.clamp(SPEEDS[0], SPEEDS[1]),
        }
    }

    fn last(&self) -> Sample {
        self.samples[self.samples.len() - 1]
    }

    /// Adds samples from the last one, whose station is `from`, up to `end`.
    fn reach(&mut self, [from, to]: [f64; 2], end: Sample, halvings: u32) {
        let (last, half) = (self.last(), from.midpoint(to));
        let chord = last.position.distance(end.position);
        if halvings == MAX_HALVINGS {
            self.jumps.extend((chord > MIN_JUMP).then_some(Jump { distance: last.distance, size: chord }));
        } else if self.samples.len() < MAX_SAMPLES {
            let middle = self.sample(half);
            if chord > LONGEST_CHORD || middle.position.distance(last.position.midpoint(end.position)) > TOLERANCE {
                self.reach([from, half], middle, halvings + 1);
                return self.reach([half, to], end, halvings + 1);
            }
        }
        let heading = last.heading + principal(end.heading - last.heading);
        self.samples.push(Sample { distance: last.distance + chord, heading, ..end });
    }
}

impl Centreline {
    pub fn new(network: &Network, directed_lane: DirectedLane) -> Self {
        let lane = &network[directed_lane.lane];
        let [right, left] = network.edges(directed_lane.lane, lane.middle());
        let has_halves = lane.is_two_way() && right.distance(left) >= ROOM_FOR_TWO;
        let side = directed_lane.side(if lane.rules.keeps_left { Side::Left } else { Side::Right });
        let across = if has_halves { side.across().midpoint(0.5) } else { 0.5 };
        let mut sampler = Sampler { network, directed_lane, across, samples: Vec::new(), jumps: Vec::new() };
        let [from, to] = [directed_lane.entry, directed_lane.entry.opposite()].map(|end| lane.range[end as usize]);
        sampler.samples.push(sampler.sample(from));
        let pieces = (1.2 * (to - from).abs() / LONGEST_CHORD).ceil().clamp(1.0, MAX_SAMPLES as f64 / 2.0) as usize;
        let station = |piece| if piece == pieces { to } else { from + (to - from) * piece as f64 / pieces as f64 };
        for piece in 0..pieces {
            sampler.reach([station(piece), station(piece + 1)], sampler.sample(station(piece + 1)), 0);
        }
        Self { samples: sampler.samples.into(), jumps: sampler.jumps }.with_speeds()
    }

    fn with_speeds(mut self) -> Self {
        let last = self.samples.len() - 1;
        let top = |index: usize| {
            let around = &self.samples[index.saturating_sub(1)..=last.min(index + 1)];
            let bend = speed_in_bend(self.curvature(self.samples[index].distance));
            around.iter().map(|sample| sample.speed).fold(bend, f64::min)
        };
        let mut speeds: Vec<_> = (0..=last).map(top).collect();
        for index in (0..last).rev() {
            let chord = self.samples[index + 1].distance - self.samples[index].distance;
            speeds[index] = speeds[index].min(speed_before(speeds[index + 1], chord));
        }
        Arc::make_mut(&mut self.samples).iter_mut().zip(speeds).for_each(|(sample, speed)| sample.speed = speed);
        self
    }

    pub fn first(&self) -> &Sample {
        &self.samples[0]
    }

    pub fn last(&self) -> &Sample {
        &self.samples[self.samples.len() - 1]
    }

    pub fn length(&self) -> f64 {
        self.last().distance
    }

    /// The distance is clamped to the centreline.
    pub fn at(&self, distance: f64) -> Sample {
        let next = self.samples.partition_point(|sample| sample.distance <= distance).clamp(1, self.samples.len() - 1);
        self.samples[next - 1].toward(&self.samples[next], distance)
    }

    pub fn cursor(&self) -> Cursor {
        Cursor { samples: self.samples.clone(), next: Cell::new(1) }
    }

    /// Returns the sample under each axle of a car.
    fn axles(&self, distance: f64) -> [Sample; 2] {
        [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.at(distance + axle))
    }

    /// Returns the mean curvature over a car's wheelbase, which smooths a polyline's corners.
    fn curvature(&self, distance: f64) -> f64 {
        let [rear, front] = self.axles(distance);
        (front.heading - rear.heading) / (front.distance - rear.distance).max(HALF_WHEELBASE)
    }

    /// See [`Sample::direction`].
    pub fn direction(&self, distance: f64) -> DVec2 {
        Sample::direction(self.axles(distance))
    }

    /// Returns the distance along the centreline of its nearest point.
    pub fn nearest(&self, point: DVec3) -> f64 {
        let foot = |pair: &[Sample]| {
            let foot = roadlens_geometry::polyline::foot([pair[0].position, pair[1].position], point);
            (foot.distance_squared(point), pair[0].distance + foot.distance(pair[0].position))
        };
        self.samples.windows(2).map(foot).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, distance)| distance)
    }

    /// Converts an s into a distance along the centreline.
    pub fn distance_at(&self, s: f64) -> f64 {
        let sense = (self.last().s - self.first().s).signum();
        let next =
            self.samples.partition_point(|sample| sense * sample.s <= sense * s).clamp(1, self.samples.len() - 1);
        let [from, to] = [&self.samples[next - 1], &self.samples[next]];
        let fraction = if from.s == to.s { 1.0 } else { ((s - from.s) / (to.s - from.s)).clamp(0.0, 1.0) };
        from.distance + (to.distance - from.distance) * fraction
    }

    /// Returns the turn from its start to its end.
    pub fn turn(&self) -> f64 {
        self.last().heading - self.first().heading
    }
}
