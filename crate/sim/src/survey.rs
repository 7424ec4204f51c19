//! Takes the car's own track over every drivable lane and every link, and reports where it cannot be driven.

use glam::DVec3;
use roadlens_network::{Course, Network, Side, Transition};
use roadlens_source::{Findings, Rule, Severity, Site};
use rstar::{RTree, primitives::GeomWithData};

use crate::{
    DeadEnd,
    limits::least_turn,
    navigator::{MAX_JUMP, Navigator, gap, is_wide},
    rules,
    track::Track,
};

/// The mesh closes smaller gaps.
const LEAST_JUMP: f64 = 0.05;
/// A turn by more, in radians, within so many metres is one on the spot.
const PIVOT: [f64; 2] = [0.5, 0.5];
/// A lane that starts so near a dead end, and runs the same way, was meant to follow it.
const MISSED_LINK: f64 = 0.5;

struct Surveyor<'a> {
    network: &'a Network,
    findings: &'a Findings,
    navigator: Navigator,
}

impl Surveyor<'_> {
    fn report(&self, course: Course, position: DVec3, (rule, severity): (Rule, Severity), message: String) {
        let (span, item) = (self.network[course.lane].details.span, Some(self.network.course_name(course)));
        self.findings.report(severity, Site { span, position: Some(position.into()), item, s: None }, rule, message);
    }

    fn along(&self, course: Course, track: &Track) {
        let name = self.network.course_name(course);
        for jump in track.jumps.iter().filter(|jump| jump.size > LEAST_JUMP) {
            let mark = track.at(jump.distance);
            let severity = if jump.size > MAX_JUMP { Severity::Error } else { Severity::Warning };
            let message = format!("a car on lane {name} jumps {:.2} m at s={:.2}", jump.size, mark.s);
            self.report(course, mark.position, (rules::JUMP, severity), message);
        }
        let turns =
            track.marks.iter().map(|mark| (mark, (track.at(mark.distance + PIVOT[1]).heading - mark.heading).abs()));
        if let Some((mark, turn)) = turns.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, turn)| *turn > PIVOT[0]) {
            let message =
                format!("a car on lane {name} turns {:.0}° on the spot at s={:.2}", turn.to_degrees(), mark.s);
            self.report(course, mark.position, (rules::PIVOT, Severity::Warning), message);
        }
    }

    fn onward(&self, course: Course, track: &Track, starts: &Starts) {
        let (network, end) = (self.network, track.last());
        let name = |course| network.course_name(course);
        for Transition { to: next, leave, enter } in
            network.transitions(course).filter(|it| network[it.to.lane].is_drivable())
        {
            let end = if leave == network.s_at(course.exit()) { *end } else { track.at(track.distance_at(leave)) };
            let (size, way) =
                (gap(network, course, next), format!("a car from lane {} to {}", name(course), name(next)));
            let turn = least_turn(heading_at(network, next, enter) - end.heading).abs();
            if size > MAX_JUMP {
                let message = format!("{way} is stuck: they are {size:.2} m apart");
                self.report(course, end.position, (rules::STUCK, Severity::Error), message);
            } else if size > LEAST_JUMP {
                self.report(course, end.position, (rules::JUMP, Severity::Warning), format!("{way} jumps {size:.2} m"));
            }
            if size <= MAX_JUMP && turn > PIVOT[0] {
                let message = format!("{way} turns {:.0}° on the spot", turn.to_degrees());
                self.report(course, end.position, (rules::PIVOT, Severity::Warning), message);
            }
        }
        let mut beside = Side::BOTH.into_iter().filter_map(|side| network.change(course, side));
        let why = DeadEnd::after(network, course);
        if !self.navigator.onward(course).is_empty() || matches!(why, DeadEnd::Gap(..)) {
            return;
        }
        let near =
            starts.locate_within_distance(end.position.into(), MISSED_LINK * MISSED_LINK).map(|start| start.data);
        let missed = near.filter(|next| least_turn(entry_heading(network, *next) - end.heading).abs() < PIVOT[0]).min();
        let stuck = format!("a car is stuck where lane {} ends and {}", name(course), why.describe(network));
        let (severity, message) = match missed.filter(|next| *next != course) {
            Some(next) if is_wide(network, course, end.s) => {
                (Severity::Error, format!("{stuck}, although lane {} starts there", name(next)))
            }
            _ if beside.any(|other| !self.navigator.onward(other).is_empty()) => return,
            _ if why != DeadEnd::NoSuccessor || network[course.lane].junction.is_some() => (Severity::Warning, stuck),
            _ => (Severity::Note, stuck),
        };
        self.report(course, end.position, (rules::STUCK, severity), message);
    }
}

type Starts = RTree<GeomWithData<[f64; 3], Course>>;

fn entry_heading(network: &Network, course: Course) -> f64 {
    heading_at(network, course, network.s_at(course.entrance()))
}

fn heading_at(network: &Network, course: Course, s: f64) -> f64 {
    network.measure(course.lane, s, 0.5).centre_heading + course.entry as usize as f64 * std::f64::consts::PI
}

/// Gives the count of courses and the metres that were driven.
pub fn survey(network: &Network, findings: &Findings) -> (usize, f64) {
    let surveyor = Surveyor { network, findings, navigator: Navigator::new(network, 0) };
    let courses: Vec<_> = network.courses().filter(|course| network[course.lane].is_drivable()).collect();
    let start = |course: &Course| GeomWithData::new(network.end_point(course.entrance()).into(), *course);
    let starts = Starts::bulk_load(courses.iter().map(start).collect());
    let drive = |course: &Course| {
        let track = Track::new(network, *course);
        surveyor.along(*course, &track);
        surveyor.onward(*course, &track, &starts);
        track.length()
    };
    (courses.len(), courses.iter().map(drive).sum())
}
