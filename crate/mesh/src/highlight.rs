//! Draws the highlight of an item over the map.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use roadlens_geometry::{SharedSort, polyline};
use roadlens_network::{Item, LaneId, Look, Network, ObjectId, Part, Side};
use roadlens_scene::{FeatureId, Material, Tile};

use crate::{
    Chunk, FINEST, MeshPatch, Owner, Stripe, feature,
    line_builder::{CENTRE_TOLERANCE, LineBuilder},
    lod::LodFilter,
    objects,
    packer::Packer,
    seams::sealed_surface,
    stripe::edge_runs,
};

const OUTLINE_WIDTH: f64 = 0.1;
const RING_RADIUS: f64 = 1.0;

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
        parts.order();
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
            let centre = network.centre_line(*lane, CENTRE_TOLERANCE);
            let nearest = polyline::nearest(&centre, middle).map(|(_, foot)| foot);
            self.line(&[middle, nearest.unwrap_or(middle)], OUTLINE_WIDTH / 2.0);
        }
    }
}

/// Returns the feature to tint, and a tile that marks an item and nothing that is related to it.
pub fn lone_highlight_tile(network: &Network, item: Item) -> (FeatureId, Tile) {
    let mut highlight = Highlight { network, chunk: Chunk::default() };
    let mut tinted = feature(network, item);
    match item {
        Item::Lane(_) | Item::Road(_) => {
            // A fill looks the same in junctions as outside them, which a tint does not.
            highlight.lanes(&network.lanes_of(item), true);
            tinted = FeatureId::default();
        }
        Item::Junction(id) if !network[id].outlines.is_empty() => {
            network[id].outlines.iter().for_each(|ring| highlight.line(ring, 2.0 * OUTLINE_WIDTH));
        }
        Item::Object(id) => highlight.object(id, &[]),
        _ => network.item_lines(item, FINEST).iter().for_each(|line| highlight.line(line, 2.0 * OUTLINE_WIDTH)),
    }
    (tinted, Packer::with_chunk(network, network.position(item), highlight.chunk).finish())
}

/// Returns the feature to tint, and a tile that marks the item, the lanes that it governs and the lights that govern
/// it.
pub fn highlight_tile(network: &Network, item: Item) -> (FeatureId, Tile) {
    let mut highlight = Highlight { network, chunk: Chunk::default() };
    let mut lanes = network.governed_lanes(item);
    let mut hull = Vec::new();
    match item {
        Item::Lane(lane) => {
            // In a junction a lane has no triangles of its own to tint.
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
    marked.order();
    marked.dedup();
    for member in marked {
        if let Item::Object(object) = member
            && (member == item || !matches!(network[object].look, Look::Unseen))
        {
            highlight.object(object, &lanes);
        }
    }
    let mut packer = Packer::with_chunk(network, network.position(item), highlight.chunk);
    packer.extend_bounds(hull);
    (feature(network, item), packer.finish())
}
