//! What is drawn over the map on request: highlights and a route.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Tolerance, polyline};
use roadlens_network::{DirectedLane, End, Item, LaneId, Look, Network, ObjectId, Part, Side};
use roadlens_scene::{Detail, FeatureId, Material, Tile};

use crate::{
    Chunk, FINEST, MeshPatch, Owner, Stripe,
    builder::{LineBuilder, centre_line, length},
    feature,
    lod::LodFilter,
    objects,
    packer::Packer,
    seams::sealed_surface,
    stripe::edge_runs,
};

const OUTLINE_WIDTH: f64 = 0.1;
const RING_RADIUS: f64 = 1.0;
const ROUTE_WIDTH: f64 = 1.4;
const ROUTE_TOLERANCE: Tolerance = Tolerance { distance: 0.02, heading: 0.05 };
const ARROW_SPACING: f64 = 15.0;

fn pack(network: &Network, origin: DVec3, chunk: Chunk) -> Packer {
    let mut packer = Packer::new(origin, Detail::FINEST.into());
    packer.add_chunk(network, chunk);
    packer
}

struct Highlight<'a> {
    network: &'a Network,
    chunk: Chunk,
}

impl Highlight<'_> {
    fn line(&mut self, points: &[DVec3], width: f64) {
        LineBuilder { chunk: &mut self.chunk, owner: Owner::Scenery }.line(points, width, Material::Highlight);
    }

    fn lanes(&mut self, lanes: &[LaneId], is_filled: bool) {
        let (network, owner) = (self.network, Owner::Scenery);
        let mut parts: Vec<_> = lanes.iter().flat_map(|lane| &network[*lane].parts).collect();
        parts.sort();
        for of_section in parts.chunk_by(|a, b| a.0 == b.0) {
            let surface = sealed_surface(network, of_section[0].0, FINEST);
            for &&(section, slot) in of_section {
                let id = network[section].lanes[slot];
                self.chunk.patches.extend(
                    is_filled.then(|| MeshPatch { owner, ..MeshPatch::lane(id, &network[id], &surface, slot) }),
                );
                let runs =
                    Side::BOTH.map(|edge| edge_runs(&surface, slot, edge, [0.0, OUTLINE_WIDTH], 0..surface.rows.len()));
                let outline = |knots| Stripe { owner, material: Material::Highlight, dashes: None, knots };
                self.chunk.stripes.extend(runs.into_iter().flatten().map(outline));
            }
        }
    }

    /// A head is small from afar, so it gets a ring, and a line to the nearest point of each of `lanes`.
    fn object(&mut self, id: ObjectId, lanes: &[LaneId]) {
        let (network, object) = (self.network, &self.network[id]);
        let Look::Signal(parts) = &object.look else {
            if matches!(object.look, Look::Surface(_)) {
                let patches = objects::chunk(id, object, LodFilter::NONE).patches.into_iter();
                self.chunk.patches.extend(patches.map(|patch| MeshPatch { owner: Owner::Scenery, ..patch }));
            }
            return object.lines.iter().for_each(|line| self.line(line, 2.0 * OUTLINE_WIDTH));
        };
        let middle = object.middle();
        if matches!(parts.first(), Some(Part::Prop(_))) {
            let around = |step| DVec2::from_angle(TAU * f64::from(step) / 24.0).extend(0.0) * RING_RADIUS;
            self.line(&(0..=24).map(|step| middle + around(step)).collect::<Vec<_>>(), OUTLINE_WIDTH);
        }
        for lane in lanes {
            let centre = centre_line(network, *lane, ROUTE_TOLERANCE);
            let feet = centre.windows(2).map(|segment| polyline::foot([segment[0], segment[1]], middle));
            let nearest = feet.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
            self.line(&[middle, nearest.unwrap_or(middle)], OUTLINE_WIDTH / 2.0);
        }
    }
}

/// The feature to tint, and a tile that marks the item, the lanes that it governs and the lights that govern it.
pub fn highlight_tile(network: &Network, item: Item) -> (FeatureId, Tile) {
    let mut highlight = Highlight { network, chunk: Chunk::default() };
    let mut lanes = network.governed_lanes(item);
    let mut hull = Vec::new();
    match item {
        Item::Lane(lane) => {
            // In a junction it has no triangles of its own to tint.
            highlight.lanes(&[lane], network[lane].junction.is_some());
            lanes.push(lane);
        }
        Item::Road(_) => highlight.lanes(&network.lanes_of(item), true),
        Item::Junction(id) => {
            highlight.lanes(&network.lanes_of(item), false);
            network[id].outlines.iter().for_each(|ring| highlight.line(ring, 2.0 * OUTLINE_WIDTH));
        }
        Item::Marking(id) => {
            hull.extend(network[id].range.map(|s| network.edges(network[id].lane, s)[network[id].edge as usize]))
        }
        Item::Object(id) => {
            hull.extend(network[id].parts().iter().flat_map(Part::hull));
            let named = network[id].details.members.iter();
            lanes
                .extend(named.filter_map(|(_, member)| if let Item::Lane(lane) = member { Some(*lane) } else { None }));
            highlight.lanes(&lanes, true);
        }
        Item::Signal(_) => highlight.lanes(&lanes, true),
    }
    let members = network.signals_of(item).flat_map(|signal| &network[signal].details.members);
    let mut marked: Vec<_> = members.map(|(_, member)| *member).chain([item]).collect();
    marked.sort();
    marked.dedup();
    for member in marked {
        if let Item::Object(object) = member
            && (member == item || !matches!(network[object].look, Look::Unseen))
        {
            highlight.object(object, &lanes);
        }
    }
    let mut packer = pack(network, network.position(item), highlight.chunk);
    packer.take_in(hull);
    (feature(network, item), packer.finish())
}

/// A band along a route. Lanes side by side share their length out between them, and it crosses over in between.
pub fn route_tile(network: &Network, directed_lanes: &[DirectedLane]) -> Tile {
    let mut band = Vec::new();
    let ranges: Vec<_> = directed_lanes.iter().copied().zip(network.driven_ranges(directed_lanes)).collect();
    for abreast in ranges.chunk_by(|a, b| network.transition(a.0, b.0).is_none()) {
        let (directed_lane, [enter, leave]) = abreast[0];
        if abreast.len() == 1 && (leave - enter).abs() == length(network, directed_lane) {
            let first = band.len();
            band.extend(centre_line(network, directed_lane.lane, ROUTE_TOLERANCE));
            if directed_lane.entry == End::End {
                band[first..].reverse();
            }
            continue;
        }
        let steps = (leave - enter).abs().ceil().clamp(8.0, 1000.0);
        band.extend((0..=steps as usize).map(|step| {
            let fraction = step as f64 / steps;
            let lanes_crossed = fraction * fraction * (3.0 - 2.0 * fraction) * (abreast.len() - 1) as f64;
            let from = lanes_crossed as usize;
            let [a, b] =
                [abreast[from], abreast[(from + 1).min(abreast.len() - 1)]].map(|(directed_lane, [enter, leave])| {
                    network.centre(directed_lane.lane, enter + (leave - enter) * fraction)
                });
            a.lerp(b, lanes_crossed - from as f64)
        }));
    }
    let mut chunk = Chunk::default();
    let mut builder = LineBuilder { chunk: &mut chunk, owner: Owner::Scenery };
    builder.line(&band, ROUTE_WIDTH, Material::Route);
    let mut marked = DVec3::INFINITY;
    for segment in polyline::densified(&band, 1.0).windows(2) {
        if segment[1].distance(marked) >= ARROW_SPACING && segment[0] != segment[1] {
            marked = segment[1];
            builder.chevron([segment[0], segment[1]], 0.6, Material::Black);
        }
    }
    pack(network, band.first().copied().unwrap_or_default(), chunk).finish()
}
