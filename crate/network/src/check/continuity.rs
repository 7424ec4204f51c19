use std::collections::BTreeSet;

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_source::{Findings, Severity};

use crate::{LaneEnd, LaneKind, Network, Shape, rules};

/// An edge that passes the centre of its curve by less is only a sharp corner.
const SLIGHT_FOLD: f64 = 0.1;

impl Network {
    /// A car follows the centres of lanes, and does not cross a wider gap between them, in metres.
    pub const MAX_JUMP: f64 = 0.5;
}

/// Gives the same pair for two ends in either order.
fn pair_of(a: LaneEnd, b: LaneEnd) -> [LaneEnd; 2] {
    [a.min(b), a.max(b)]
}

pub fn check(network: &Network, findings: &Findings) {
    let mut broken = BTreeSet::new();
    for own in network.lane_ends() {
        for other in network.links(own).iter().filter(|other| own < **other) {
            // The finding goes to the lane that traffic leaves.
            let pair = if own.end == network[own.lane].entry { [*other, own] } else { [own, *other] };
            broken.extend(check_link(network, pair, findings).then(|| pair_of(own, *other)));
        }
    }
    check_centres(network, broken, findings);
    check_folds(network, findings);
}

/// Finds the links on which a car sticks although the lanes touch, as at one corner. It leaves out the `reported` pairs.
fn check_centres(network: &Network, mut reported: BTreeSet<[LaneEnd; 2]>, findings: &Findings) {
    for from in network.directed_lanes().filter(|directed_lane| network[directed_lane.lane].is_drivable()) {
        for way in network.transitions(from).filter(|way| network[way.to.lane].is_drivable()) {
            let gap = network.centre(from.lane, way.leave).distance(network.centre(way.to.lane, way.enter));
            if gap > Network::MAX_JUMP && reported.insert(pair_of(from.exit(), way.to.entrance())) {
                let [a, b] = [from, way.to].map(|directed_lane| network.directed_lane_name(directed_lane));
                let message = format!(
                    "the centres of lanes {a} and {b} are {gap:.2} m apart where they are linked; expected at most {} m, \
                     or a car sticks there",
                    Network::MAX_JUMP
                );
                findings.warning(network.site(from.lane, way.leave), rules::POSITION_STEP, message);
            }
        }
    }
}

/// Tells whether the lane at an end is linked to several that lie side by side, which share its width.
fn splits(network: &Network, own: LaneEnd, other: LaneEnd) -> bool {
    network.links(own).iter().any(|third| *third != other && network.section_end(*third) == network.section_end(other))
}

/// Gives true where the lanes are so far apart that an error is reported.
fn check_link(network: &Network, [from, to]: [LaneEnd; 2], findings: &Findings) -> bool {
    let [a, b] = [from, to].map(|end| network.facing_edges(end));
    let flat = |edges: [DVec3; 2]| edges.map(|point| point.with_z(0.0));
    let ([a_right, a_left], [b_left, b_right]) = (flat(a), flat(b));
    let widths = [a, b].map(|[right, left]| right.distance(left));
    let is_split = splits(network, from, to) || splits(network, to, from);
    let (narrow, wide) = if widths[0] < widths[1] { (a, b) } else { (b, a) };
    let middle = narrow[0].midpoint(narrow[1]);
    // Where widths differ, lanes still meet if their centres do, or their edges on one side.
    let gap = if is_split {
        polyline::foot(flat(wide), middle.with_z(0.0)).distance(middle.with_z(0.0))
    } else {
        let centres = a_right.midpoint(a_left).distance(b_right.midpoint(b_left));
        centres.min(a_right.distance(b_right)).min(a_left.distance(b_left))
    };
    let rise = (polyline::foot(wide, middle).z - middle.z).abs();
    let lanes = [from, to].map(|end| &network[end.lane]);
    let is_for_vehicles = lanes.iter().all(|lane| lane.kind <= LaneKind::Biking);
    let report = |rule, size: f64, worst: Severity, describe: &dyn Fn(&str, &str) -> String| {
        if let Some(severity) = Severity::of_mismatch(size) {
            let message = describe(&lanes[0].name, &lanes[1].name) + "; expected at most 0.001 m";
            // Pavements step up and down by design.
            let severity = if is_for_vehicles {
                severity.max(worst)
            } else {
                Severity::Warning.only_if(severity == Severity::Error)
            };
            findings.report(severity, network.end_site(from), rule, message);
        }
    };
    report(rules::POSITION_STEP, gap, Severity::Error, &|a, b| {
        format!("lanes {a} and {b} are linked across a gap of {gap:.4} m")
    });
    // Lanes that are far apart differ in everything.
    if Severity::of_mismatch(gap) != Some(Severity::Error) {
        report(rules::HEIGHT_STEP, rise, Severity::Error, &|a, b| {
            format!("lanes {a} and {b} meet with a step of {rise:.4} m in height")
        });
        let step = if is_split { 0.0 } else { (widths[0] - widths[1]).abs() };
        report(rules::WIDTH_STEP, step, Severity::Warning, &|a, b| {
            format!(
                "lane {a} is {:.3} m wide where it meets {b}, which is {:.3} m wide: a step of {step:.4} m",
                widths[0], widths[1]
            )
        });
    }
    let enters = [from, to].map(|end| network[end.lane].entry == end.end);
    if enters[0] == enters[1] && lanes.iter().all(|lane| lane.is_drivable() && !lane.is_two_way()) {
        let verb = if enters[0] { "start" } else { "end" };
        let message = format!(
            "lanes {} and {} are linked where both {verb}; expected one to lead into the other",
            lanes[0].name, lanes[1].name
        );
        findings.warning(network.end_site(from), rules::OPPOSED, message);
    }
    is_for_vehicles && Severity::of_mismatch(gap.max(rise)) == Some(Severity::Error)
}

fn check_folds(network: &Network, findings: &Findings) {
    for section in network.sections.iter() {
        let Shape::ParametricLanes(parametric) = &section.shape else { continue };
        for (slot, fold) in parametric.folds() {
            let (lane, depth) = (section.lanes[slot], fold.offset - fold.radius);
            let message = format!(
                "lane {} has an edge {:.3} m inside a curve of radius {:.3} m at s={:.3}; expected less than the radius",
                network[lane].name, fold.offset, fold.radius, fold.s
            );
            let severity = Severity::Warning.only_if(depth > SLIGHT_FOLD && network[lane].kind <= LaneKind::Biking);
            findings.report(severity, network.site(lane, fold.s), rules::FOLD, message);
        }
    }
}
