//! Follows a car's centreline over every drivable lane and every link, and reports where it cannot be driven.

use glam::DVec3;
use roadlens_geometry::principal;
use roadlens_network::{DirectedLane, Network, Side, Transition};
use roadlens_source::{FindingSite, Findings, Rule, Severity};
use rstar::{RTree, primitives::GeomWithData};

use crate::{
    DeadEnd,
    centreline::Centreline,
    navigator::{MAX_JUMP, Navigator, gap, is_wide},
    rules,
};

/// The mesh closes smaller gaps.
const MIN_JUMP: f64 = 0.05;
/// A turn by more than the first value in radians, within the second in metres, counts as a turn on the spot.
const PIVOT: [f64; 2] = [0.5, 0.5];
/// A lane that starts this near a dead end, and runs the same way, was meant to follow it.
const MISSED_LINK: f64 = 0.5;

struct LaneDriver<'a> {
    network: &'a Network,
    findings: &'a Findings,
    navigator: Navigator,
}

impl LaneDriver<'_> {
    fn report(
        &self,
        directed_lane: DirectedLane,
        position: DVec3,
        (rule, severity): (Rule, Severity),
        message: String,
    ) {
        let (span, item) =
            (self.network[directed_lane.lane].details.span, Some(self.network.directed_lane_name(directed_lane)));
        self.findings.report(
            severity,
            FindingSite { span, position: Some(position.into()), item, ..FindingSite::default() },
            rule,
            message,
        );
    }

    fn along(&self, directed_lane: DirectedLane, centreline: &Centreline) {
        let name = self.network.directed_lane_name(directed_lane);
        for jump in centreline.jumps.iter().filter(|jump| jump.size > MIN_JUMP) {
            let sample = centreline.at(jump.distance);
            let severity = if jump.size > MAX_JUMP { Severity::Error } else { Severity::Warning };
            let message = format!("a car on lane {name} jumps {:.2} m at s={:.2}", jump.size, sample.s);
            self.report(directed_lane, sample.position, (rules::JUMP, severity), message);
        }
        let turns = centreline
            .samples
            .iter()
            .map(|sample| (sample, (centreline.at(sample.distance + PIVOT[1]).heading - sample.heading).abs()));
        if let Some((sample, turn)) = turns.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, turn)| *turn > PIVOT[0]) {
            let message =
                format!("a car on lane {name} turns {:.0}° on the spot at s={:.2}", turn.to_degrees(), sample.s);
            self.report(directed_lane, sample.position, (rules::PIVOT, Severity::Warning), message);
        }
    }

    fn onward(&self, directed_lane: DirectedLane, centreline: &Centreline, starts: &Starts) {
        let (network, end) = (self.network, centreline.last());
        let name = |directed_lane| network.directed_lane_name(directed_lane);
        for Transition { to: next, leave, enter } in
            network.transitions(directed_lane).filter(|it| network[it.to.lane].is_drivable())
        {
            let end = if leave == network.s_at(directed_lane.exit()) {
                *end
            } else {
                centreline.at(centreline.distance_at(leave))
            };
            let (size, way) = (
                gap(network, directed_lane, next),
                format!("a car from lane {} to {}", name(directed_lane), name(next)),
            );
            let turn = principal(heading_at(network, next, enter) - end.heading).abs();
            if size > MAX_JUMP {
                let message = format!("{way} is stuck: they are {size:.2} m apart");
                self.report(directed_lane, end.position, (rules::STUCK, Severity::Error), message);
            } else if size > MIN_JUMP {
                self.report(
                    directed_lane,
                    end.position,
                    (rules::JUMP, Severity::Warning),
                    format!("{way} jumps {size:.2} m"),
                );
            }
            if size <= MAX_JUMP && turn > PIVOT[0] {
                let message = format!("{way} turns {:.0}° on the spot", turn.to_degrees());
                self.report(directed_lane, end.position, (rules::PIVOT, Severity::Warning), message);
            }
        }
        let mut beside = Side::BOTH.into_iter().filter_map(|side| network.change(directed_lane, side));
        let why = DeadEnd::after(network, directed_lane);
        if !self.navigator.onward(directed_lane).is_empty() || matches!(why, DeadEnd::Gap(..)) {
            return;
        }
        let near =
            starts.locate_within_distance(end.position.into(), MISSED_LINK * MISSED_LINK).map(|start| start.data);
        let missed = near.filter(|next| principal(entry_heading(network, *next) - end.heading).abs() < PIVOT[0]).min();
        let stuck = format!("a car is stuck where lane {} ends and {}", name(directed_lane), why.describe(network));
        let (severity, message) = match missed.filter(|next| *next != directed_lane) {
            Some(next) if is_wide(network, directed_lane, end.s) => {
                (Severity::Error, format!("{stuck}, although lane {} starts there", name(next)))
            }
            _ if beside.any(|other| !self.navigator.onward(other).is_empty()) => return,
            _ if why != DeadEnd::NoSuccessor || network[directed_lane.lane].junction.is_some() => {
                (Severity::Warning, stuck)
            }
            _ => (Severity::Note, stuck),
        };
        self.report(directed_lane, end.position, (rules::STUCK, severity), message);
    }
}

type Starts = RTree<GeomWithData<[f64; 3], DirectedLane>>;

fn entry_heading(network: &Network, directed_lane: DirectedLane) -> f64 {
    heading_at(network, directed_lane, network.s_at(directed_lane.entrance()))
}

fn heading_at(network: &Network, directed_lane: DirectedLane, s: f64) -> f64 {
    network.measure(directed_lane.lane, s, 0.5).centre_heading
        + directed_lane.entry as usize as f64 * std::f64::consts::PI
}

/// Drives every lane. Returns the count of directed lanes and the metres that were driven.
pub fn drive_every_lane(network: &Network, findings: &Findings) -> (usize, f64) {
    let driver = LaneDriver { network, findings, navigator: Navigator::new(network, 0) };
    let directed_lanes: Vec<_> =
        network.directed_lanes().filter(|directed_lane| network[directed_lane.lane].is_drivable()).collect();
    let start = |directed_lane: &DirectedLane| {
        GeomWithData::new(network.end_point(directed_lane.entrance()).into(), *directed_lane)
    };
    let starts = Starts::bulk_load(directed_lanes.iter().map(start).collect());
    let drive = |directed_lane: &DirectedLane| {
        let centreline = Centreline::new(network, *directed_lane);
        driver.along(*directed_lane, &centreline);
        driver.onward(*directed_lane, &centreline, &starts);
        centreline.length()
    };
    (directed_lanes.len(), directed_lanes.iter().map(drive).sum())
}
