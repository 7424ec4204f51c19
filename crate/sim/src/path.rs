//! The lanes that a car has just behind it and plans to take, with the places where it may have to wait.

use std::{collections::VecDeque, ops::Range};

use glam::DVec2;
use roadlens_geometry::principal;
use roadlens_network::{ControlKind, DirectedLane, Transition};

use crate::{
    DeadEnd,
    centreline::{Cursor, Sample},
    lane_cache::{Conflict, Context},
    lights::Lights,
    limits::{HALF_LENGTH, HALF_WHEELBASE, SPACING, speed_before, speed_in_bend},
    navigator::Navigator,
    walkways::Walkways,
};

/// This bounds the work on a circuit of lanes that have no length.
const MAX_LEGS: usize = 400;
/// A car's nose stops this far before a line.
const SHORT_OF_LINE: f64 = 0.5;
/// A car with a choice takes no branch that is nearer than this.
const NOTICE_OF_BRANCH: f64 = 30.0;
/// Two lights of one controller, or two stop signs, mean one line if they are closer than this along a path.
const SAME_LINE: f64 = 30.0;
/// This distance applies instead if each of the two names its own line.
const SAME_NAMED_LINE: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Leg {
    pub directed_lane: DirectedLane,
    centreline: Cursor,
    /// These are distances along the path. A leg starts or ends partway along its lane where it follows or leads to a
    /// branch.
    pub start: f64,
    pub end: f64,
    /// This is where the directed lane's own start would lie on the path.
    pub origin: f64,
    pub turns_off: bool,
    /// The leg can be entered at up to this speed.
    speed: f64,
    /// This is its index in the route, if there is one.
    pub step: usize,
}

/// The part of a conflict that a car needs in every step, so that it seldom has to look the conflict up.
#[derive(Clone, Copy, Debug)]
pub struct ConflictSummary {
    /// This is an index into the conflicts of the directed lane.
    pub index: usize,
    pub other: DirectedLane,
    pub own: [f64; 2],
    pub theirs: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Conflict(ConflictSummary),
    /// The number is the index of the control.
    StopPoint(ControlKind, usize),
    /// The fields are the crossing's index, and the part of it that the car drives over.
    Crossing(usize, [f64; 2]),
}

/// A stretch that a car's middle enters only with a reservation.
#[derive(Clone, Copy, Debug)]
pub struct Hazard {
    pub from: f64,
    pub to: f64,
    pub directed_lane: DirectedLane,
    /// This is where that directed lane starts on the path.
    pub origin: f64,
    pub cause: Cause,
    /// In a conflict, the lower number goes first.
    pub reservation: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathEnd {
    DeadEnd(DeadEnd),
    /// The route goes on in the lane beside the last leg.
    Change,
    Goal,
}

/// The way in which a car chooses its lanes.
#[derive(Clone, Debug)]
pub enum Plan {
    Route(Vec<DirectedLane>),
    /// The car covers as much of the map as it can without leaving it.
    Tour,
    Roam,
}

/// The inputs from which a path is planned.
pub struct Planner<'a> {
    pub context: Context<'a>,
    pub navigator: &'a mut Navigator,
    pub lights: &'a Lights,
    pub walkways: &'a Walkways,
}

#[derive(Clone, Debug)]
pub struct Path {
    /// There is at least one leg.
    legs: VecDeque<Leg>,
    /// These hazards have not been passed yet. They are in order of their starts.
    pub hazards: Vec<Hazard>,
    /// No hazard that has a reservation ends later.
    reservations_end: f64,
    pub finish: Option<PathEnd>,
    pub plan: Plan,
}

impl Path {
    /// The path's distances count from the start of the directed lane.
    pub fn new(planner: &Planner, directed_lane: DirectedLane, plan: Plan) -> Self {
        let mut path =
            Self { legs: VecDeque::new(), hazards: Vec::new(), reservations_end: f64::MIN, finish: None, plan };
        path.append(planner, directed_lane, 0.0, 0);
        path
    }

    pub fn last(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    /// Ends the last leg where a transition leaves it, and goes on from there.
    fn follow(&mut self, planner: &Planner, Transition { to, leave, enter }: Transition, step: usize) {
        let (context, network, index) = (planner.context, planner.context.network, self.legs.len() - 1);
        let last = &mut self.legs[index];
        if leave != network.s_at(last.directed_lane.exit()) {
            (last.end, last.turns_off) =
                (last.origin + context.centreline(last.directed_lane).distance_at(leave), true);
            let end = last.end;
            self.hazards.retain(|hazard| hazard.from <= end);
            self.hazards.iter_mut().for_each(|hazard| hazard.to = hazard.to.min(end + SPACING));
        }
        let entry = if enter == network.s_at(to.entrance()) { 0.0 } else { context.centreline(to).distance_at(enter) };
        self.append(planner, to, entry, step);
    }

    /// `entry` is how far along its centreline the directed lane is entered.
    fn append(&mut self, planner: &Planner, directed_lane: DirectedLane, entry: f64, step: usize) {
        let (context, centreline) = (planner.context, planner.context.centreline(directed_lane));
        let first = if entry == 0.0 { *centreline.first() } else { centreline.at(entry) };
        let (start, kink) = self.legs.back().map_or((0.0, 0.0), |last| {
            let before = if last.turns_off {
                last.centreline.at(last.end - last.origin)
            } else {
                *context.centreline(last.directed_lane).last()
            };
            (last.end + before.position.distance(first.position), principal(first.heading - before.heading))
        });
        let (speed, origin, known) =
            (first.speed.min(speed_in_bend(kink / HALF_WHEELBASE)), start - entry, self.hazards.len());
        let end = origin + centreline.length();
        self.legs.push_back(Leg {
            directed_lane,
            centreline: centreline.cursor(),
            start,
            end,
            origin,
            turns_off: false,
            speed,
            step,
        });
        let hazard = |[from, to]: [f64; 2], cause| Hazard {
            from: origin + from,
            to: origin + to,
            directed_lane,
            origin,
            cause,
            reservation: None,
        };
        let conflicts = context.conflicts(directed_lane).iter().enumerate();
        self.hazards.extend(conflicts.map(|(index, Conflict { other, overlap, .. })| {
            let summary = ConflictSummary { index, other: *other, own: overlap.own, theirs: overlap.theirs };
            hazard(overlap.own, Cause::Conflict(summary))
        }));
        let zones = planner.walkways.zones(directed_lane).iter();
        self.hazards.extend(zones.map(|zone| hazard(zone.on_centreline, Cause::Crossing(zone.crossing, zone.on_way))));
        for stop_point in context.stop_points(directed_lane) {
            let new = hazard(
                [stop_point.distance - HALF_LENGTH - SHORT_OF_LINE, stop_point.distance],
                Cause::StopPoint(stop_point.control_kind, stop_point.control),
            );
            if !self.hazards.iter().any(|old| is_one_stop_point(planner, old, &new)) {
                self.hazards.push(new);
            }
        }
        if entry > 0.0 {
            let ahead: Vec<_> = self.hazards.drain(known..).filter(|hazard| hazard.to >= start).collect();
            self.hazards
                .extend(ahead.into_iter().map(|hazard| Hazard { from: hazard.from.max(start - SPACING), ..hazard }));
        }
        self.hazards.sort_by(|a, b| a.from.total_cmp(&b.from));
    }

    /// Extends the path from a car's middle to a distance ahead, as far as the map allows.
    pub fn cover(&mut self, planner: &mut Planner, [here, ahead]: [f64; 2]) {
        while self.legs.len() > 1 && self.legs[1].start <= here - SPACING {
            self.legs.pop_front();
        }
        let network = planner.context.network;
        while self.finish.is_none() && self.last().end < ahead && self.legs.len() < MAX_LEGS {
            let Leg { directed_lane, step, start, origin, ref centreline, .. } = *self.last();
            // Only a lane with branches has a way on that can lie behind the car.
            let s_from = |distance: f64| match network.branches(directed_lane.lane) {
                [] => network.s_at(directed_lane.entrance()),
                _ => {
                    let [low, high] = network[directed_lane.lane].range;
                    centreline.at(distance.max(start) - origin).s.clamp(low, high)
                }
            };
            let earliest = s_from(here + NOTICE_OF_BRANCH);
            let next = match &self.plan {
                Plan::Tour => planner.navigator.next(network, directed_lane, earliest).map_err(PathEnd::DeadEnd),
                Plan::Roam => planner.navigator.any_next(network, directed_lane, earliest).map_err(PathEnd::DeadEnd),
                Plan::Route(route) => match route.get(step + 1) {
                    None => Err(PathEnd::Goal),
                    Some(next)
                        if network
                            .transition(directed_lane, *next)
                            .is_some_and(|way| !directed_lane.reaches([s_from(here), way.leave])) =>
                    {
                        Err(PathEnd::DeadEnd(DeadEnd::MissedBranch(*next)))
                    }
                    Some(next) if planner.navigator.onward(directed_lane).contains(next) => Ok(*next),
                    Some(next) if network.transition(directed_lane, *next).is_some() => {
                        Err(PathEnd::DeadEnd(DeadEnd::Gap(*next, crate::navigator::gap(network, directed_lane, *next))))
                    }
                    Some(_) => Err(PathEnd::Change),
                },
            };
            match next.map(|next| network.transition(directed_lane, next).expect("the lanes are linked")) {
                Ok(transition) => self.follow(planner, transition, step + 1),
                Err(finish) => self.finish = Some(finish),
            }
        }
        if self.hazards_before(here).any(|hazard| hazard.to < here) {
            self.hazards.retain(|hazard| hazard.to >= here);
        }
    }

    /// Forgets the legs that start beyond a distance, so that another way can be chosen.
    pub fn cut(&mut self, distance: f64) {
        // A leg that turns off has lost the rest of its directed lane, so the branch is kept.
        let kept = (self.index_at(distance)..self.legs.len()).find(|index| !self.legs[*index].turns_off);
        let dropped = self.legs.split_off(kept.map_or(self.legs.len(), |index| index + 1));
        let is_on =
            |hazard: &Hazard, leg: &Leg| (leg.directed_lane, leg.origin) == (hazard.directed_lane, hazard.origin);
        self.hazards.retain(|hazard| !dropped.iter().any(|leg| is_on(hazard, leg)));
        self.finish = None;
    }

    /// Gives a car that is put down at a distance the first reservation of every hazard that it stands in.
    pub fn take_over(&mut self, distance: f64) {
        self.give_reservation(0..self.hazards_before(distance).count(), 0);
    }

    pub fn give_reservation(&mut self, hazards: Range<usize>, reservation: u64) {
        for hazard in &mut self.hazards[hazards] {
            hazard.reservation = Some(reservation);
            self.reservations_end = self.reservations_end.max(hazard.to);
        }
    }

    /// Returns the hazards that start before a distance.
    pub fn hazards_before(&self, distance: f64) -> impl Iterator<Item = &Hazard> {
        self.hazards.iter().take_while(move |hazard| hazard.from < distance)
    }

    /// Returns the hazards that have a reservation, each with its index.
    pub fn reserved(&self) -> impl Iterator<Item = (usize, &Hazard)> {
        self.hazards_before(self.reservations_end.next_up())
            .enumerate()
            .filter(|(_, hazard)| hazard.reservation.is_some())
    }

    fn index_at(&self, distance: f64) -> usize {
        self.legs.iter().skip(1).take_while(|leg| leg.start <= distance).count()
    }

    pub fn leg_at(&self, distance: f64) -> &Leg {
        &self.legs[self.index_at(distance)]
    }

    /// Returns the legs between two distances.
    pub fn legs_over(&self, [from, to]: [f64; 2]) -> impl Iterator<Item = &Leg> + Clone {
        let first = self.index_at(from);
        self.legs.range(first..).enumerate().take_while(move |(n, leg)| *n == 0 || leg.start <= to).map(|(_, leg)| leg)
    }

    /// The distance is clamped to the path. A gap between two lanes is driven across.
    pub fn at(&self, distance: f64) -> Sample {
        let index = self.index_at(distance);
        let leg = &self.legs[index];
        let mut sample = leg.centreline.at(distance.min(leg.end) - leg.origin);
        if let Some(next) = self.legs.get(index + 1).filter(|_| distance > leg.end) {
            sample.position = sample.position.lerp(
                next.centreline.at(next.start - next.origin).position,
                (distance - leg.end) / (next.start - leg.end),
            );
        }
        sample
    }

    fn axles(&self, distance: f64) -> [Sample; 2] {
        [-HALF_WHEELBASE, HALF_WHEELBASE].map(|axle| self.at(distance + axle))
    }

    /// See [`Sample::direction`].
    pub fn direction(&self, distance: f64) -> DVec2 {
        Sample::direction(self.axles(distance))
    }

    /// Returns the mean curvature under a car.
    pub fn curvature(&self, distance: f64) -> f64 {
        let [rear, front] = self.axles(distance);
        principal(front.heading - rear.heading) / (2.0 * HALF_WHEELBASE)
    }

    /// Returns the highest speed at a distance that respects the limits and bends up to a horizon.
    pub fn top_speed(&self, [distance, horizon]: [f64; 2]) -> f64 {
        let later = self.legs_over([distance, horizon]).skip(1);
        let here = self.at(distance).speed;
        later.map(|leg| speed_before(leg.speed, leg.start - distance)).fold(here, f64::min)
    }

    /// Returns the *hold point*, where a car must stop until it gets a reservation.
    pub fn hold_point(&self) -> f64 {
        self.hazards.iter().find(|hazard| hazard.reservation.is_none()).map_or(f64::INFINITY, |hazard| hazard.from)
    }
}

fn is_one_stop_point(Planner { context, lights, .. }: &Planner, a: &Hazard, b: &Hazard) -> bool {
    let (Cause::StopPoint(control_kind, first), Cause::StopPoint(other_control_kind, second)) = (a.cause, b.cause)
    else {
        return false;
    };
    let names_line = |control: usize| !context.lane_cache.signage.controls[control].lines.is_empty();
    let reach = if first != second && names_line(first) && names_line(second) { SAME_NAMED_LINE } else { SAME_LINE };
    control_kind == other_control_kind
        && lights.controller_of(first) == lights.controller_of(second)
        && (a.to - b.to).abs() < reach
}
