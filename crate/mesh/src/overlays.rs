//! What is drawn over the map on request: highlights, a route, and arrows.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use roadlens_geometry::Tolerance;
use roadlens_network::{Course, End, FixtureId, Item, LaneId, LaneKind, Look, Network, Side};
use roadlens_scene::{FeatureId, Material, Tile};

use crate::{
    FINEST, Patch, fixtures,
    seams::sealed_sheet,
    stripe::{edge_runs, line_knots},
    tiles::{add_patch, add_stripe, empty_tile, lane_feature},
};

const OUTLINE_WIDTH: f64 = 0.1;
const RING_RADIUS: f64 = 1.0;
const ROUTE_WIDTH: f64 = 1.4;
const ROUTE_TOLERANCE: Tolerance = Tolerance { distance: 0.02, heading: 0.05 };
const ARROW_WIDTH: f64 = 0.2;
const ARROW_SPACING: f64 = 15.0;
const MAX_ARROWS_PER_LANE: f64 = 200.0;
/// How far a successor's arrow reaches into each of its lanes.
const LINK_REACH: f64 = 2.5;

struct Sketch<'a> {
    network: &'a Network,
    tile: Tile,
}

impl<'a> Sketch<'a> {
    fn near(network: &'a Network, origin: DVec3) -> Self {
        Self { network, tile: empty_tile(origin) }
    }

    fn line(&mut self, points: &[DVec3], width: f64, feature: FeatureId) {
        add_stripe(&mut self.tile, &line_knots(points, 0.0, width), None, feature);
    }

    /// The head of an arrow, given two points of its shaft.
    fn chevron(&mut self, [behind, tip]: [DVec3; 2], size: f64, material: Material) {
        let back = (behind - tip).normalize_or_zero() * size;
        let aside = back.truncate().perp().extend(0.0) * 0.7;
        self.line(&[tip + back + aside, tip, tip + back - aside], ARROW_WIDTH, FeatureId::plain(material));
    }

    fn arrow(&mut self, shaft: &[DVec3], material: Material) {
        self.line(shaft, ARROW_WIDTH, FeatureId::plain(material));
        self.chevron([shaft[shaft.len() - 2], shaft[shaft.len() - 1]], 0.6, material);
    }

    /// The centre of a lane at a distance from its entrance, held within it.
    fn along(&self, course: Course, distance: f64) -> DVec3 {
        let [start, end] = self.network[course.lane].range;
        let s = if course.entry == End::Start { start + distance } else { end - distance };
        self.network.centre(course.lane, s.max(start).min(end))
    }

    fn length(&self, course: Course) -> f64 {
        let [start, end] = self.network[course.lane].range;
        end - start
    }

    fn directions(&mut self, course: Course, material: Material) {
        let count = (self.length(course) / ARROW_SPACING).round().clamp(1.0, MAX_ARROWS_PER_LANE);
        for arrow in 0..count as usize {
            let distance = self.length(course) * (arrow as f64 + 0.5) / count;
            self.chevron([distance, distance + 1.0].map(|distance| self.along(course, distance)), 0.7, material);
        }
    }

    fn lane(&mut self, id: LaneId, is_filled: bool, feature: FeatureId) {
        for &(section, slot) in &self.network[id].parts {
            let sheet = sealed_sheet(self.network, section, FINEST);
            if is_filled {
                add_patch(&mut self.tile, &Patch::lane(id, self.network[id].kind, &sheet, slot), feature);
            }
            for edge in Side::BOTH {
                for knots in edge_runs(&sheet, slot, edge, [0.0, OUTLINE_WIDTH], 0..sheet.rows.len()) {
                    add_stripe(&mut self.tile, &knots, None, feature);
                }
            }
        }
    }

    /// What stands upright is small from afar, so it gets a ring, and a line to the end of each of `lanes`.
    fn fixture(&mut self, id: FixtureId, lanes: &[LaneId], feature: FeatureId) {
        let fixture = &self.network[id];
        if !matches!(fixture.look, Look::Light(_) | Look::Sign(_) | Look::Post) {
            fixtures::chunk(id, fixture).patches.iter().for_each(|patch| add_patch(&mut self.tile, patch, feature));
            return fixture.lines.iter().for_each(|line| self.line(line, 2.0 * OUTLINE_WIDTH, feature));
        }
        let around = |step| DVec2::from_angle(TAU * f64::from(step) / 24.0).extend(0.0) * RING_RADIUS;
        self.line(&(0..=24).map(|step| fixture.middle() + around(step)).collect::<Vec<_>>(), OUTLINE_WIDTH, feature);
        for lane in lanes {
            let middle = self.network.centre(*lane, self.network[*lane].middle());
            self.line(&[fixture.middle(), middle], OUTLINE_WIDTH / 2.0, feature);
        }
    }
}

/// The feature to tint, and a tile that marks the item, the lanes that it governs and the lights that govern it.
pub fn highlight_tile(network: &Network, item: Item) -> (FeatureId, Tile) {
    let mut lanes = network.governed_lanes(item);
    let (feature, origin) = match item {
        Item::Lane(lane) => (lane_feature(lane), network.centre(lane, network[lane].middle())),
        _ => (FeatureId::plain(Material::Highlight), network.position(item)),
    };
    let mut sketch = Sketch::near(network, origin);
    if !matches!(item, Item::Lane(_)) {
        lanes.extend(network.lanes_of(item));
    }
    lanes.iter().for_each(|lane| sketch.lane(*lane, true, feature));
    if let Item::Lane(lane) = item {
        // In a junction it has no triangles of its own to tint.
        sketch.lane(lane, network[lane].junction.is_some(), feature);
        lanes.push(lane);
    }
    let members = network.signals_of(item).flat_map(|signal| &network[signal].details.members);
    let mut marked: Vec<_> = members.map(|(_, member)| *member).chain([item]).collect();
    marked.sort();
    marked.dedup();
    for member in marked {
        if let Item::Fixture(fixture) = member
            && (member == item || !matches!(network[fixture].look, Look::Unseen))
        {
            sketch.fixture(fixture, &lanes, feature);
        }
    }
    (feature, sketch.tile)
}

/// A band along a route. Lanes side by side share their length out between them, and it crosses over in between.
pub fn route_tile(network: &Network, courses: &[Course]) -> Tile {
    let mut sketch =
        Sketch::near(network, courses.first().map_or(DVec3::ZERO, |first| network.end_point(first.entrance())));
    let mut band = Vec::new();
    for abreast in courses.chunk_by(|a, b| !network.successors(*a).any(|next| next == *b)) {
        if let [course] = abreast {
            let first = band.len();
            band.extend(network.outline(course.lane, ROUTE_TOLERANCE).iter().map(|row| row[1]));
            if course.entry == End::End {
                band[first..].reverse();
            }
            continue;
        }
        let steps = sketch.length(abreast[0]).ceil().clamp(8.0, 1000.0);
        band.extend((0..=steps as usize).map(|step| {
            let share = step as f64 / steps;
            let lanes_crossed = share * share * (3.0 - 2.0 * share) * (abreast.len() - 1) as f64;
            let from = (lanes_crossed as usize).min(abreast.len() - 2);
            let [a, b] =
                [abreast[from], abreast[from + 1]].map(|course| sketch.along(course, share * sketch.length(course)));
            a.lerp(b, lanes_crossed - from as f64)
        }));
    }
    sketch.line(&band, ROUTE_WIDTH, FeatureId::plain(Material::Route));
    let mut marked = DVec3::INFINITY;
    for segment in roadlens_geometry::polyline::densified(&band, 1.0).windows(2) {
        if segment[1].distance(marked) >= ARROW_SPACING && segment[0] != segment[1] {
            marked = segment[1];
            sketch.chevron([segment[0], segment[1]], 0.6, Material::Black);
        }
    }
    sketch.tile
}

/// Arrows for the direction, successors and permitted lane changes of every lane that carries wheels.
pub fn arrows_tile(network: &Network) -> Tile {
    let origin = network.lane_ids().next().map_or(DVec3::ZERO, |lane| network.centre(lane, network[lane].middle()));
    let mut sketch = Sketch::near(network, origin);
    for course in network.courses().filter(|course| network[course.lane].kind <= LaneKind::Biking) {
        let length = sketch.length(course);
        if length >= LINK_REACH {
            sketch.directions(course, Material::Direction);
        }
        for next in network.successors(course) {
            let ends = [
                (course, length - LINK_REACH),
                (course, length),
                (next, 0.0),
                (next, LINK_REACH - 0.5),
                (next, LINK_REACH),
            ];
            let mut shaft = ends.map(|(course, distance)| sketch.along(course, distance)).to_vec();
            shaft.dedup_by(|a, b| a.abs_diff_eq(*b, 0.05));
            if shaft.len() > 1 {
                sketch.arrow(&shaft, Material::Successor);
            }
        }
        for beside in
            Side::BOTH.into_iter().filter_map(|side| network.change(course, side)).filter(|_| length >= LINK_REACH)
        {
            let [from, to] = [(course, -1.5), (beside, 1.5)]
                .map(|(course, ahead)| sketch.along(course, 0.4 * sketch.length(course) + ahead));
            sketch.arrow(&[from.lerp(to, 0.15), from.lerp(to, 0.85)], Material::LaneChange);
        }
    }
    sketch.tile
}
