//! The layers that show how a map is made. A tile has them only where they are asked for.

use glam::DVec3;
use roadlens_geometry::{CurveKind, Station, Tolerance, distinct, sample};
use roadlens_network::{DirectedLane, End, Item, JunctionId, LaneKind, Network, RoadId, SampledSurface, Section, Side};
use roadlens_scene::{Layer, Layers, Material};

use crate::{
    Chunk, Owner,
    line_builder::{LineBuilder, along, length},
};

const LINE_WIDTH: f64 = 0.06;
const WIRE_WIDTH: f64 = 0.02;
const ARROW_SPACING: f64 = 15.0;
const MAX_ARROWS_PER_LINE: f64 = 200.0;
/// A successor's arrow reaches this far into each of its lanes.
const LINK_REACH: f64 = 2.5;

const CURVES: [(CurveKind, &str, Material); 4] = [
    (CurveKind::Line, "Line", Material::Line),
    (CurveKind::Arc, "Arc", Material::Arc),
    (CurveKind::Spiral, "Spiral", Material::Spiral),
    (CurveKind::Cubic, "Cubic", Material::Cubic),
];

/// Returns what the colours of a layer mean.
pub fn layer_legend(layer: Layer) -> Vec<(&'static str, Material)> {
    match layer {
        Layer::ReferenceLines => CURVES.map(|(_, label, material)| (label, material)).into(),
        Layer::Links => {
            vec![
                ("Direction", Material::Direction),
                ("Successor", Material::Successor),
                ("Lane change", Material::LaneChange),
            ]
        }
        Layer::Wireframe => vec![("Edge", Material::Wire), ("Sample point", Material::Orange)],
        _ => Vec::new(),
    }
}

pub struct Guides<'a> {
    pub network: &'a Network,
    pub layers: Layers,
    pub tolerance: Tolerance,
}

/// Returns where arrows go on a line of a length.
fn arrow_places(length: f64, spacing: f64) -> impl Iterator<Item = f64> {
    let count = (length / spacing).round().clamp(1.0, MAX_ARROWS_PER_LINE);
    (0..count as usize).map(move |arrow| length * (arrow as f64 + 0.5) / count)
}

impl Guides<'_> {
    fn builder<'a>(&self, item: Item, layer: Layer, chunk: &'a mut Chunk) -> Option<LineBuilder<'a>> {
        self.layers.has(layer).then_some(LineBuilder { chunk, owner: Owner::Extra(item, layer) })
    }

    pub fn section(&self, section: &Section, surface: &SampledSurface, chunk: &mut Chunk) {
        let network = self.network;
        for (slot, &id) in section.lanes.iter().enumerate().filter(|(_, lane)| network[**lane].kind <= LaneKind::Biking)
        {
            if let Some(mut builder) = self.builder(Item::Lane(id), Layer::LaneCentres, chunk) {
                let centre: Vec<_> = if section.is_sampled() {
                    (0..surface.rows.len())
                        .map(|row| surface.edges(row, slot))
                        .map(|[right, left]| right.midpoint(left))
                        .collect()
                } else {
                    network.centre_line(id, self.tolerance)
                };
                builder.line(&centre, LINE_WIDTH, Material::Centre);
            }
            // A lane can lie in several sections, of which the first draws its arrows.
            let is_first = std::ptr::eq(&network[network[id].parts[0].0], section);
            if let Some(mut builder) = self.builder(Item::Lane(id), Layer::Links, chunk).filter(|_| is_first) {
                let entries =
                    End::BOTH.into_iter().filter(|entry| network[id].is_two_way() || *entry == network[id].entry);
                entries.for_each(|entry| links(network, DirectedLane { lane: id, entry }, &mut builder));
            }
        }
        let first = &network[section.lanes[0]];
        if let Some(road) = first.road.filter(|_| !first.is_temporary())
            && let Some(mut builder) = self.builder(Item::Road(road), Layer::ReferenceLines, chunk)
        {
            self.reference_line(road, section.range(), &mut builder);
        }
    }

    /// Draws a reference line, with a tick where each geometry starts and arrows along rising s.
    fn reference_line(&self, road: RoadId, range: [f64; 2], builder: &mut LineBuilder) {
        let reference_line = &self.network[road].reference_line;
        let size = (10.0 * self.tolerance.distance).max(0.6);
        for ([from, to], curve, ds) in reference_line.plan.spans_within(range) {
            let material =
                CURVES.iter().find(|(kind, ..)| *kind == curve.kind()).map_or(Material::Line, |(.., own)| *own);
            let point = |s: f64, t: f64| reference_line.point(Station::within(s, [from, to]), t);
            let rows = sample(|station| vec![reference_line.point(station, 0.0)], [from, to], self.tolerance);
            builder.line(&rows.iter().map(|row| row.points[0]).collect::<Vec<_>>(), LINE_WIDTH, material);
            if ds == 0.0 {
                builder.line(&[point(from, -size), point(from, size)], LINE_WIDTH, material);
            }
            for s in arrow_places(to - from, 30.0 * size).filter(|_| to - from > 4.0 * size) {
                builder.chevron([point(from + s - 0.1, 0.0), point(from + s, 0.0)], size, material);
            }
        }
    }

    /// Draws the outline that the file gives, or else the edge of the junction's surface.
    pub fn junction_outline(&self, id: JunctionId, edges: &[[DVec3; 2]], chunk: &mut Chunk) {
        let Some(mut builder) = self.builder(Item::Junction(id), Layer::JunctionOutlines, chunk) else { return };
        let stated = &self.network[id].outlines;
        stated.iter().for_each(|ring| builder.line(ring, LINE_WIDTH, Material::Outline));
        let level: Vec<_> =
            edges.iter().filter(|_| stated.is_empty()).map(|edge| edge.map(|end| end.with_z(0.0))).collect();
        let uses = crate::walls::count_uses(level.iter());
        for (edge, _) in edges.iter().zip(&level).filter(|(_, level)| uses(level) == 1) {
            builder.line(edge, LINE_WIDTH, Material::Outline);
        }
    }

    /// Draws the triangles of a chunk's lanes and junctions.
    pub fn wireframe(&self, chunk: &mut Chunk) {
        let (dot, mut wires) = ((5.0 * self.tolerance.distance).max(0.1), Chunk::default());
        for patch in &chunk.patches {
            let item = match patch.owner {
                Owner::Lane(lane) => Item::Lane(lane),
                Owner::Junction(junction) => Item::Junction(junction),
                _ => continue,
            };
            let Some(mut builder) = self.builder(item, Layer::Wireframe, &mut wires) else { return };
            let edges = patch.triangles.iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
            for ends in distinct(edges.map(|[a, b]| [*a.min(b), *a.max(b)])) {
                builder.line(
                    &ends.map(|end| patch.points[end as usize]),
                    WIRE_WIDTH.max(self.tolerance.distance),
                    Material::Wire,
                );
            }
            for point in distinct(patch.triangles.iter().flatten()) {
                builder.line(
                    &[-dot, dot].map(|reach| patch.points[*point as usize] + DVec3::X * reach / 2.0),
                    dot,
                    Material::Orange,
                );
            }
        }
        chunk.stripes.extend(wires.stripes);
    }
}

/// Draws arrows for a lane's direction, successors and permitted changes.
fn links(network: &Network, directed_lane: DirectedLane, builder: &mut LineBuilder) {
    let (own_length, point) =
        (length(network, directed_lane), |directed_lane, distance| along(network, directed_lane, distance));
    for distance in arrow_places(own_length, ARROW_SPACING).filter(|_| own_length >= LINK_REACH) {
        builder.chevron(
            [distance, distance + 1.0].map(|distance| point(directed_lane, distance)),
            0.7,
            Material::Direction,
        );
    }
    for next in network.successors(directed_lane) {
        let ends = [
            (directed_lane, own_length - LINK_REACH),
            (directed_lane, own_length),
            (next, 0.0),
            (next, LINK_REACH - 0.5),
            (next, LINK_REACH),
        ];
        let mut shaft = ends.map(|(directed_lane, distance)| point(directed_lane, distance)).to_vec();
        shaft.dedup_by(|a, b| a.abs_diff_eq(*b, 0.05));
        if shaft.len() > 1 {
            builder.arrow(&shaft, Material::Successor);
        }
    }
    for beside in Side::BOTH
        .into_iter()
        .filter_map(|side| network.change(directed_lane, side))
        .filter(|_| own_length >= LINK_REACH)
    {
        let [from, to] = [(directed_lane, -1.5), (beside, 1.5)]
            .map(|(directed_lane, ahead)| point(directed_lane, 0.4 * length(network, directed_lane) + ahead));
        builder.arrow(&[from.lerp(to, 0.15), from.lerp(to, 0.85)], Material::LaneChange);
    }
}
