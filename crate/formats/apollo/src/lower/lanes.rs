//! Makes a lane of each centre line and its two boundaries.

use glam::DVec3;
use roadlens_geometry::{SharedSort, pair_up, polyline};
use roadlens_network::{
    Item, Lane, LaneKind, Participant, Participants, PolylineLane, RuleSource, Ruling, Side, SpeedLimit, SpeedRule,
};

use super::{Lowered, details, has_no_heights};
use crate::{
    model::{self, Boundary, Element, Kind},
    rules,
};

const HALF_WIDTH: f64 = 1.75;
const MAX_HALF_WIDTH: f64 = 50.0;

/// Apollo routes cars over driving lanes alone. The dialect has some more types of those.
fn kind_and_users(type_name: &str) -> (LaneKind, Participants) {
    match type_name.to_ascii_lowercase().as_str() {
        "city_driving" | "driving" => (LaneKind::Driving, Participants::VEHICLES),
        "onramp" | "offramp" | "connectingramp" | "entrance" | "entry" | "exit" => {
            (LaneKind::Driving, Participants::MOTOR_VEHICLES)
        }
        "biking" => (LaneKind::Biking, Participant::Bicycle.into()),
        "sidewalk" => (LaneKind::Sidewalk, Participant::Pedestrian.into()),
        "shared" => (LaneKind::Biking, Participants::of(&[Participant::Pedestrian, Participant::Bicycle])),
        "parking" => (LaneKind::Parking, Participants::NONE),
        "shoulder" => (LaneKind::Shoulder, Participants::NONE),
        _ => (LaneKind::Other, Participants::NONE),
    }
}

/// Gives the line at a distance to the left of one that has two points or more.
fn parallel(line: &[DVec3], distance: f64) -> Vec<DVec3> {
    let aside = |at: usize| (line[(at + 1).min(line.len() - 1)] - line[at.saturating_sub(1)]).truncate().perp();
    (0..line.len()).map(|at| line[at] + (aside(at).normalize_or_zero() * distance).extend(0.0)).collect()
}

impl Lowered<'_> {
    /// Gives the right and left boundary of each lane, as they are after any repair.
    pub(super) fn add_lanes(&mut self) -> Vec<[Boundary; 2]> {
        let mut all = Vec::new();
        for (index, element) in self.elements(|kind| kind == Kind::Lane) {
            let Some(shape) = element.lane.as_deref().filter(|lane| lane.centre.len() > 1) else {
                let message = format!("{} has no centre line of two points, and is left out", element.title());
                self.findings.error(element.span, rules::MISSING, message);
                continue;
            };
            let boundaries = self.boundaries(element, shape);
            let [right, left] = boundaries.each_ref().map(|boundary| &boundary.points[..]);
            self.is_flat &= has_no_heights(right) && has_no_heights(left);
            let (lane, surface) =
                (self.ruled_lane(element, shape), PolylineLane::new([right, left], Some(&shape.centre)));
            let lane = self.network.add_polyline_lane(lane, surface);
            self.items[index] = Some(Item::Lane(lane));
            self.lanes.push((lane, index));
            all.push(boundaries);
        }
        all
    }

    fn ruled_lane(&self, element: &Element, shape: &model::Lane) -> Lane {
        if element.type_name.is_empty() {
            let message = format!("{} has no type, which means NONE: Apollo routes no car over it", element.title());
            self.findings.warning(element.span, rules::ASSUMED, message);
        }
        let type_name = Some(element.type_name.as_str()).filter(|name| !name.is_empty()).unwrap_or("NONE");
        let (kind, users) = kind_and_users(type_name);
        let mut lane = Lane::new(element.id.clone(), kind, type_name.to_owned(), users, details(element));
        lane.rules.two_way = if shape.is_two_way {
            Ruling { value: Participants::ALL, source: RuleSource::Record("direction", element.span) }
        } else {
            Ruling { value: users & Participant::Pedestrian.into(), ..lane.rules.two_way }
        };
        let source = RuleSource::Record("speed_limit", element.span);
        let rule = |limit| SpeedRule::constant(Participants::ALL, SpeedLimit::Max(limit), source);
        lane.rules.speeds.extend(shape.speed_limit.filter(|limit| *limit > 0.0).map(rule));
        lane
    }

    fn boundaries(&self, element: &Element, lane: &model::Lane) -> [Boundary; 2] {
        let mut boundaries = lane.boundaries.clone();
        for (side, name) in [(Side::Right, "right"), (Side::Left, "left")] {
            let boundary = &mut boundaries[side as usize];
            boundary.lines.order_by(|a, b| a.0.total_cmp(&b.0));
            if boundary.points.len() < 2 {
                let sampled = lane.half_widths[side as usize].filter(|width| (0.0..=MAX_HALF_WIDTH).contains(width));
                let width = sampled.unwrap_or(HALF_WIDTH);
                let message =
                    format!("{} has no {name} boundary; it is put {width} m from the centre", element.title());
                self.findings.warning(element.span, rules::NO_WIDTH, message);
                boundary.points = parallel(&lane.centre, side.sign() * width);
            } else if !polyline::run_alike(&boundary.points, &lane.centre) {
                let message =
                    format!("the {name} boundary of {} runs against it, and is turned round", element.title());
                self.findings.warning(boundary.span, rules::BOUNDARY, message);
                boundary.reverse();
            }
            // A lane's surface takes its heights from its edges.
            if has_no_heights(&boundary.points) && !has_no_heights(&lane.centre) {
                let rows = pair_up([&boundary.points, &lane.centre]).into_iter();
                boundary.points = rows.map(|[edge, centre]| edge.point.with_z(centre.point.z)).collect();
            }
        }
        if Boundary::are_swapped(&boundaries) {
            let message = format!("the left boundary of {} lies on its right; the two are swapped", element.title());
            self.findings.warning(element.span, rules::BOUNDARY, message);
            boundaries.reverse();
        }
        boundaries
    }
}
