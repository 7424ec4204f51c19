//! Draws a route over the map.

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{DirectedLane, End, Network};
use roadlens_scene::{Material, Tile};

use crate::{
    Chunk, Owner,
    line_builder::{CENTRE_TOLERANCE, LineBuilder, length},
    packer::Packer,
};

const ROUTE_WIDTH: f64 = 1.4;
const ARROW_SPACING: f64 = 15.0;

/// Returns a band along a route. Lanes side by side share their length, and the band crosses over between them.
pub fn route_tile(network: &Network, directed_lanes: &[DirectedLane]) -> Tile {
    let mut band = Vec::new();
    let ranges: Vec<_> = directed_lanes.iter().copied().zip(network.driven_ranges(directed_lanes)).collect();
    for abreast in ranges.chunk_by(|a, b| network.transition(a.0, b.0).is_none()) {
        let (directed_lane, [enter, leave]) = abreast[0];
        if abreast.len() == 1 && (leave - enter).abs() == length(network, directed_lane) {
            let first = band.len();
            band.extend(network.centre_line(directed_lane.lane, CENTRE_TOLERANCE));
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
    Packer::with_chunk(network, band.first().copied().unwrap_or_default(), chunk).finish()
}
