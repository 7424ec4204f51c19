//! The line that cars follow along one directed lane.

use std::{cell::Cell, f64::consts::PI, sync::Arc};

use glam::{DVec2, DVec3};
use roadlens_network::{DirectedLane, End, Network, Participant, Side};

use crate::limits::{CRUISING_SPEED, HALF_WHEELBASE, SPEEDS, UNLIMITED_SPEED, least_turn, speed_before, speed_in_bend};

const LONGEST_CHORD: f64 = 2.0;
const TOLERANCE: f64 = 0.003;
const MAX_HALVINGS: u32 = 14;
/// A longer or wilder lane is followed less closely.
const MAX_MARKS: usize = 50_000;
/// A chord that is still so long after all halvings is no road.
const MIN_JUMP: f64 = 0.01;
/// On a two-way lane of this width or more, cars keep to their own half.
const ROOM_FOR_TWO: f64 = 4.6;

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Along the centreline.
    pub distance: f64,
    pub s: f64,
    pub t: f64,
    pub position: DVec3,
    /// Of travel. It runs on past a half turn.
    pub heading: f64,
    /// Positive where the surface falls to the driver's right.
    pub banking: f64,
    /// The highest at which the limit and the bends can be kept from here to the centreline's end.
    pub speed: f64,
}

impl Mark {
    /// In which a car points in plan, given the marks under its axles. Unlike a lane's heading it has no steps.
    pub fn direction([rear, front]: [Self; 2]) -> DVec2 {
        (front.position - rear.position).truncate().normalize_or(DVec2::from_angle(front.heading))
    }

    /// Held between the two.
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

/// Reads a centreline from where it last did. With many cars, searching it anew would mostly be waiting for memory.
#[derive(Clone, Debug)]
pub struct Bookmark {
    marks: Arc<[Mark]>,
    next: Cell<usize>,
}

impl Bookmark {
    /// The same as [`Centreline::at`].
    pub fn at(&self, distance: f64) -> Mark {
        let mut next = self.next.get();
        while next > 1 && self.marks[next - 1].distance > distance {
            next -= 1;
        }
        while next + 1 < self.marks.len() && self.marks[next].distance <= distance {
            next += 1;
        }
        self.next.set(next);
        self.marks[next - 1].toward(&self.marks[next], distance)
    }
}

/// Where the lane itself is torn.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub distance: f64,
    pub size: f64,
}

pub struct Centreline {
    /// At least two.
    pub marks: Arc<[Mark]>,
    pub jumps: Vec<Jump>,
}

struct Sampler<'a> {
    network: &'a Network,
    directed_lane: DirectedLane,
    across: f64,
    marks: Vec<Mark>,
    jumps: Vec<Jump>,
}

impl Sampler<'_> {
    fn mark(&self, s: f64) -> Mark {
        let (lane, is_forward) = (self.directed_lane.lane, self.directed_lane.entry == End::Start);
        let measure = self.network.measure(lane, s, self.across);
        let limit = self.network[lane].speed_rule(Participant::Car, self.directed_lane.entry, s);
        let speed = limit.map_or(CRUISING_SPEED, |limit| limit.value.speed().unwrap_or(UNLIMITED_SPEED));
        Mark {
            distance: 0.0,
            s: measure.s,
            t: measure.t,
            position: if self.across == 0.5 { measure.centre } else { measure.position },
            heading: measure.centre_heading + if is_forward { 0.0 } else { PI },
            banking: if is_forward { measure.banking } else { -measure.banking },
            speed: speed.clamp(SPEEDS[0], SPEEDS[1]),
        }
    }

    fn last(&self) -> Mark {
        self.marks[self.marks.len() - 1]
    }

    /// From the last mark, whose station is `from`.
    fn reach(&mut self, [from, to]: [f64; 2], end: Mark, halvings: u32) {
        let (last, half) = (self.last(), from.midpoint(to));
        let chord = last.position.distance(end.position);
        if halvings == MAX_HALVINGS {
            self.jumps.extend((chord > MIN_JUMP).then_some(Jump { distance: last.distance, size: chord }));
        } else if self.marks.len() < MAX_MARKS {
            let middle = self.mark(half);
            if chord > LONGEST_CHORD || middle.position.distance(last.position.midpoint(end.position)) > TOLERANCE {
                self.reach([from, half], middle, halvings + 1);
                return self.reach([half, to], end, halvings + 1);
            }
        }
        let heading = last.heading + least_turn(end.heading - last.heading);
        self.marks.push(Mark { distance: last.distance + chord, heading, ..end });
    }
}

impl Centreline {
    pub fn new(network: &Network, directed_lane: DirectedLane) -> Self {
        let lane = &network[directed_lane.lane];
        let [right, left] = network.edges(directed_lane.lane, lane.middle());
        let has_halves = lane.is_two_way() && right.distance(left) >= ROOM_FOR_TWO;
        let side = directed_lane.side(if lane.rules.keeps_left { Side::Left } else { Side::Right });
        let across = if has_halves { side.across().midpoint(0.5) } else { 0.5 };
        let mut sampler = Sampler { network, directed_lane, across, marks: Vec::new(), jumps: Vec::new() };
        let [from, to] = [directed_lane.entry, directed_lane.entry.opposite()].map(|end| lane.range[end as usize]);
        sampler.marks.push(sampler.mark(from));
        let pieces = (1.2 * (to - from).abs() / LONGEST_CHORD).ceil().clamp(1.0, MAX_MARKS as f64 / 2.0) as usize;
        let station = |piece| if piece == pieces { to } else { from + (to - from) * piece as f64 / pieces as f64 };
        for piece in 0..pieces {
            sampler.reach([station(piece), station(piece + 1)], sampler.mark(station(piece + 1)), 0);
        }
        Self { marks: sampler.marks.into(), jumps: sampler.jumps }.with_speeds()
    }

    fn with_speeds(mut self) -> Self {
        let last = self.marks.len() - 1;
        let top = |index: usize| {
            let around = &self.marks[index.saturating_sub(1)..=last.min(index + 1)];
            let bend = speed_in_bend(self.curvature(self.marks[index].distance));
            around.iter().map(|mark| mark.speed).fold(bend, f64::min)
        };
        let mut speeds: Vec<_> = (0..=last).map(top).collect();
        for index in (0..last).rev() {
            let chord = self.marks[index + 1].distance - self.marks[index].distance;
            speeds[index] = speeds[index].min(speed_before(speeds[index + 1], chord));
        }
        Arc::make_mut(&mut self.marks).iter_mut().zip(speeds).for_each(|(mark, speed)| mark.speed = speed);
        self
    }

    pub fn first(&self) -> &Mark {
        &self.marks[0]
    }

    pub fn last(&self) -> &Mark {
        &self.marks[self.marks.len() - 1]
    }

    pub fn length(&self) -> f64 {
        self.last().distance
    }

    /// Held within the centreline.
    pub fn at(&self, distance: f64) -> Mark {
        let next = self.marks.partition_point(|mark| mark.distance <= distance).clamp(1, self.marks.len() - 1);
        self.marks[next - 1].toward(&self.marks[next], distance)
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { marks: self.marks.clone(), next: Cell::new(1) }
    }

    /// Under each axle of a car.
    fn axles(&self, distance: f64) -> [Mark; 2] {
        [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.at(distance + axle))
    }

    /// As a car feels it, which a polyline's corners spread over its wheelbase.
    fn curvature(&self, distance: f64) -> f64 {
        let [rear, front] = self.axles(distance);
        (front.heading - rear.heading) / (front.distance - rear.distance).max(HALF_WHEELBASE)
    }

    /// See [`Mark::direction`].
    pub fn direction(&self, distance: f64) -> DVec2 {
        Mark::direction(self.axles(distance))
    }

    /// The distance along it of its nearest point.
    pub fn nearest(&self, point: DVec3) -> f64 {
        let foot = |pair: &[Mark]| {
            let foot = roadlens_geometry::polyline::foot([pair[0].position, pair[1].position], point);
            (foot.distance_squared(point), pair[0].distance + foot.distance(pair[0].position))
        };
        self.marks.windows(2).map(foot).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, distance)| distance)
    }

    /// The distance along it of an s.
    pub fn distance_at(&self, s: f64) -> f64 {
        let sense = (self.last().s - self.first().s).signum();
        let next = self.marks.partition_point(|mark| sense * mark.s <= sense * s).clamp(1, self.marks.len() - 1);
        let [from, to] = [&self.marks[next - 1], &self.marks[next]];
        let fraction = if from.s == to.s { 1.0 } else { ((s - from.s) / (to.s - from.s)).clamp(0.0, 1.0) };
        from.distance + (to.distance - from.distance) * fraction
    }

    /// The turn from its start to its end.
    pub fn turn(&self) -> f64 {
        self.last().heading - self.first().heading
    }
}
