//! Lowers the parts of a junction other than its connections: boundary, elevation grid, cross paths and road stretches.

use std::{collections::HashSet, sync::Arc};

use glam::{DVec2, DVec3};
use roadlens_geometry::Station;
use roadlens_network::{Floor, GridTransition, Item, JunctionId, LaneKind, MAX_LINKS, Network, Priority, RuleSource};
use roadlens_source::Findings;

use super::{Roads, ground::Ground};
use crate::{
    model::{CrossPath, Junction, Segment, SegmentKind},
    rules,
};

/// The time to fill a boundary can grow with the square of its points.
const MAX_OUTLINE_POINTS: usize = 20_000;

struct Builder<'a> {
    network: &'a mut Network,
    roads: &'a Roads<'a>,
    findings: &'a Findings,
}

pub fn add<'a>(
    network: &'a mut Network,
    id: JunctionId,
    junction: &Junction,
    roads: &'a Roads<'a>,
    findings: &'a Findings,
) {
    let mut seen = HashSet::new();
    for ([high, low], span) in junction.priorities.iter().filter(|(roads, _)| seen.insert(roads)) {
        let road = |id: &str| roads.require(id, "the <priority>", junction.span);
        if let (Some(high), Some(low)) = (road(high), road(low)) {
            let [first, yielding] = [high, low].map(|road| network[road.id].lanes.clone());
            let source = RuleSource::Record("<priority>", *span);
            network.controls.priorities.push(Priority { first, yielding, source });
        }
    }
    let mut builder = Builder { network, roads, findings };
    if let (Some(grid), Some((line, _))) = (&junction.grid, &junction.reference_line) {
        let transitions =
            junction.boundary.iter().filter_map(|segment| builder.transition(segment)).take(MAX_LINKS).collect();
        let start = line.pose(Station::At(0.0));
        let (origin, turn) = (start.position, DVec2::from_angle(-start.heading));
        let floor = Arc::new(Floor::Grid { grid: grid.clone(), origin, turn, transitions });
        let own = roads.in_junction(&junction.id).iter();
        own.map(|layout| &layout.road.reference_line)
            .chain([line])
            .for_each(|reference_line| _ = reference_line.floor.set(floor.clone()));
        builder.network[id].floor = Some(floor);
    }
    junction.cross_paths.iter().for_each(|path| _ = builder.cross_path(id, path));
    builder.outline(id, junction);
}

impl<'a> Builder<'a> {
    fn points(&self, Segment { stretch, kind }: &Segment) -> Option<Vec<DVec3>> {
        let ground = Ground::of(self.network, self.roads.require(&stretch.road, "this", stretch.span)?);
        let s = stretch.range[0].clamp(0.0, ground.length);
        Some(match kind {
            SegmentKind::Lane(lane) => ground.line(stretch.range, |s| ground.outer_edge(s, *lane)),
            SegmentKind::Joint { lanes, .. } => {
                let ends = lanes.map_or_else(|| ground.full_span(s), |ids| ids.map(|id| ground.outer_edge(s, id)));
                ends.map(|t| ground.point(s, t)).into()
            }
        })
    }

    fn transition(&self, segment: &Segment) -> Option<GridTransition> {
        let SegmentKind::Joint { transition: length @ 1e-3.., .. } = segment.kind else { return None };
        let (ground, ends) =
            (Ground::of(self.network, self.roads.get(segment.stretch.road.as_str())?), self.points(segment)?);
        let s = segment.stretch.range[0].clamp(0.0, ground.length);
        let behind = (s + if s < ground.length / 2.0 { 0.01 } else { -0.01 }).clamp(0.0, ground.length);
        let step = ground.point(s, 0.0) - ground.point(behind, 0.0);
        let is_left_last = step.truncate().perp_dot((ends[1] - ends[0]).truncate()) > 0.0;
        let joint = if is_left_last { [ends[0], ends[1]] } else { [ends[1], ends[0]] };
        Some(GridTransition { joint, slope: step.z / step.truncate().length().max(1e-9), length })
    }

    /// Adds a cross path. Its own heights are ignored: it runs from one road's surface to the other's.
    fn cross_path(&mut self, junction: JunctionId, path: &CrossPath) -> Option<()> {
        let crossing = self.roads.require(&path.road, "this", path.span)?;
        let [start, end] = path.ends.each_ref().map(|(road, s, lane)| {
            let (layout, network) = (self.roads.require(road, "this", path.span)?, &*self.network);
            let (ground, s) = (Ground::of(network, layout), s.clamp(0.0, layout.road.length));
            let lanes = layout.valid_lanes(s, &[[*lane; 2]]);
            let [right, left] = ground.span(s, &lanes);
            Some((ground.point(s, right.midpoint(left)), lanes))
        });
        let (start, end) = (start?, end?);
        crossing.road.reference_line.floor.get_or_init(|| Arc::new(Floor::Ramp([start.0, end.0])));
        self.network[junction].members.push(("Cross paths".into(), Item::Road(crossing.id)));
        for lane in self.network[crossing.id].lanes.clone() {
            let lane = &mut self.network[lane];
            if lane.kind == LaneKind::Sidewalk {
                lane.kind = LaneKind::Crosswalk;
            }
            let ends = [("Crosses from", &start.1), ("Crosses to", &end.1)];
            let members = ends
                .into_iter()
                .flat_map(|(label, others)| others.iter().map(move |other| (label.into(), Item::Lane(*other))));
            lane.details.members.extend(members);
            lane.details.members.truncate(MAX_LINKS);
        }
        Some(())
    }

    fn outline(&mut self, id: JunctionId, junction: &Junction) {
        let (mut outlines, mut ring, mut count) = (Vec::new(), Vec::<DVec3>::new(), 0);
        let mut has_room = |points: &[DVec3]| {
            count += points.len();
            count <= MAX_OUTLINE_POINTS
        };
        let pieces = junction
            .boundary
            .iter()
            .filter_map(|segment| Some((self.points(segment)?, matches!(segment.kind, SegmentKind::Joint { .. }))));
        let mut pieces: Vec<_> = pieces.take_while(|(points, _)| has_room(points)).collect();
        // A joint takes its direction from the piece before it.
        let first_along = pieces.iter().position(|(_, is_joint)| !is_joint).unwrap_or(0);
        pieces.rotate_left(first_along);
        for (mut points, is_joint) in pieces {
            if is_joint && ring.last().is_some_and(|last| last.distance(points[1]) < last.distance(points[0])) {
                points.reverse();
            }
            ring.extend(points);
        }
        let is_bounded = ring.len() > 2;
        outlines.extend(is_bounded.then(|| [&ring[..], &ring[..1]].concat()));
        let mut roads = Vec::new();
        for (stretch, layout) in junction
            .stretches
            .iter()
            .filter_map(|stretch| Some((stretch, self.roads.require(&stretch.road, "this", stretch.span)?)))
        {
            let (ground, [from, to]) = (Ground::of(self.network, layout), stretch.range);
            let [right, left] = [(0, [from, to]), (1, [to, from])]
                .map(|(side, range)| ground.line(range, |s| ground.full_span(s)[side]));
            let ring = [&right[..], &left, &right[..1]].concat();
            if !has_room(&ring) {
                break;
            }
            outlines.push(ring);
            roads.push(("Lies on".into(), Item::Road(layout.id)));
        }
        if count > MAX_OUTLINE_POINTS {
            let message = format!(
                "the outline of junction {} has over {MAX_OUTLINE_POINTS} points, and is left out",
                junction.id
            );
            return self.findings.error(junction.span, rules::LIMIT, message);
        }
        self.network[id].members.extend(roads);
        (self.network[id].outlines, self.network[id].is_bounded) = (outlines, is_bounded);
    }
}
