//! Who is on each course or bound for it, as cars see one another during a step.

use roadlens_network::Course;

use crate::{
    car::Car,
    limits::SPACING,
    path::{Cause, Hazard, Path},
    streets::Town,
};

#[derive(Clone, Copy, Debug)]
pub struct Presence {
    pub car: u32,
    /// Along the course; negative while it is on its way there.
    pub at: f64,
    pub speed: f64,
    /// How much further it may go without another ticket.
    pub reach: f64,
    pub has_ticket: bool,
}

/// A car that has, or wants, a ticket for a conflict with the course under which this is listed.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub car: u32,
    pub course: Course,
    /// These are along its own course.
    pub at: f64,
    pub span: [f64; 2],
    pub speed: f64,
    /// Seconds for which it has stood.
    pub standing: f64,
    pub ticket: Option<u64>,
    /// It comes from a stop or give-way sign.
    pub is_minor: bool,
    /// Its gate lies in the conflict.
    pub will_wait_inside: bool,
}

/// Lists by course, which are quick to empty.
struct Lists<T> {
    /// By [`Course::index`], one more than the index of its list.
    slots: Vec<u32>,
    lists: Vec<(Course, Vec<T>)>,
    used: usize,
}

impl<T> Lists<T> {
    fn new(courses: usize) -> Self {
        Self { slots: vec![0; courses], lists: Vec::new(), used: 0 }
    }

    fn clear(&mut self) {
        for (course, list) in &mut self.lists[..std::mem::take(&mut self.used)] {
            self.slots[course.index()] = 0;
            list.clear();
        }
    }

    fn get(&self, course: Course) -> &[T] {
        (self.slots[course.index()] as usize).checked_sub(1).map_or(&[], |slot| &self.lists[slot].1)
    }

    fn entry(&mut self, course: Course) -> &mut Vec<T> {
        if self.slots[course.index()] == 0 {
            match self.lists.get_mut(self.used) {
                Some((owner, _)) => *owner = course,
                None => self.lists.push((course, Vec::new())),
            }
            self.used += 1;
            self.slots[course.index()] = self.used as u32;
        }
        &mut self.lists[self.slots[course.index()] as usize - 1].1
    }
}

pub struct Board {
    /// Each in order along its course.
    presences: Lists<Presence>,
    claims: Lists<Claim>,
    /// Places at which a car beside the course waits to be let in.
    pleas: Lists<f64>,
}

impl Board {
    pub fn new(courses: usize) -> Self {
        Self { presences: Lists::new(courses), claims: Lists::new(courses), pleas: Lists::new(courses) }
    }

    pub fn clear(&mut self) {
        self.presences.clear();
        self.claims.clear();
        self.pleas.clear();
    }

    pub fn add(&mut self, course: Course, presence: Presence) {
        let list = self.presences.entry(course);
        list.insert(list.partition_point(|other| other.at < presence.at), presence);
    }

    pub fn add_car(&mut self, car: &Car) {
        let tickets = car.path.hazards.iter().filter(|hazard| hazard.ticket.is_some());
        let ticketed = tickets.map(|hazard| hazard.to + SPACING).reduce(f64::max);
        let ahead = ticketed.unwrap_or(0.0).max(car.horizon()) - car.distance;
        let (reach, has_ticket) = (car.path.gate() - car.distance, ticketed.is_some());
        for (path, distance) in car.paths() {
            for leg in path.legs_over([distance, distance + ahead]) {
                let presence =
                    Presence { car: car.id, at: distance - leg.start, speed: car.speed(), reach, has_ticket };
                self.add(leg.course, presence);
            }
        }
        if let Some((course, at)) = car.plea {
            self.pleas.entry(course).push(at);
        }
    }

    pub fn pleas(&self, course: Course) -> &[f64] {
        self.pleas.get(course)
    }

    pub fn claim(&mut self, town: Town, car: &Car, hazard: &Hazard, gate: f64, is_minor: bool) {
        let Hazard { course, origin, cause: Cause::Conflict(index), ticket, .. } = *hazard else { return };
        let conflict = &town.conflicts(course)[index];
        let (at, span, will_wait_inside) = (car.distance - origin, conflict.overlap.own, gate < hazard.to);
        let (speed, standing) = (car.speed(), car.standing);
        let claim = Claim { car: car.id, course, at, span, speed, standing, ticket, is_minor, will_wait_inside };
        self.add_claim(conflict.other, claim);
    }

    pub fn add_claim(&mut self, against: Course, claim: Claim) {
        self.claims.entry(against).push(claim);
    }

    /// The other cars that have yet to get past a hazard's conflict.
    pub fn rivals<'a>(
        &'a self,
        town: Town<'a>,
        car: u32,
        hazard: &Hazard,
    ) -> impl Iterator<Item = &'a Claim> + use<'a> {
        let conflict = match hazard.cause {
            Cause::Conflict(index) => Some(&town.conflicts(hazard.course)[index]),
            _ => None,
        };
        self.claims.get(hazard.course).iter().filter(move |claim| {
            conflict.is_some_and(|conflict| {
                let [from, to] = conflict.overlap.theirs;
                claim.course == conflict.other
                    && claim.car != car
                    && claim.at.max(claim.span[0]) <= to
                    && from <= claim.span[1]
            })
        })
    }

    /// The other cars on a path between two distances, nearest first, each with its own distance on the path.
    pub fn ahead<'a>(
        &'a self,
        car: u32,
        path: &'a Path,
        [from, to]: [f64; 2],
    ) -> impl Iterator<Item = (f64, &'a Presence)> {
        let on_legs = path.legs_over([from, to]).flat_map(move |leg| {
            let (list, least) = (self.presences.get(leg.course), (from - leg.start).max(0.0));
            list[list.partition_point(|other| other.at < least)..].iter().map(|other| (leg.start + other.at, other))
        });
        on_legs.filter(move |(_, other)| other.car != car).take_while(move |(distance, _)| *distance <= to)
    }

    /// Whether a car that has been let onto another's path from the side must wait there, between two distances.
    pub fn has_merging_gate(&self, car: &Car, [from, to]: [f64; 2]) -> bool {
        let own = car.path.leg_at(car.distance);
        let is_following = |id| self.behind(car.id, own.course, car.distance - own.start).any(|other| other.car == id);
        car.path.legs_over([from, to]).any(|leg| {
            self.presences.get(leg.course).iter().filter(|other| other.car != car.id && other.has_ticket).any(|other| {
                let gate = leg.start + other.at + other.reach;
                (from.max(leg.start)..=to.min(leg.end)).contains(&gate) && !is_following(other.car)
            })
        })
    }

    /// The other cars that are bound for a place on a course, nearest first.
    pub fn behind(&self, car: u32, course: Course, at: f64) -> impl Iterator<Item = &Presence> {
        let list = self.presences.get(course);
        list[..list.partition_point(|other| other.at < at)].iter().rev().filter(move |other| other.car != car)
    }
}
