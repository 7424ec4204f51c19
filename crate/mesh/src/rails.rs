//! The track on a lane for trains or trams.

use glam::DVec3;
use roadlens_geometry::{Tolerance, sample};
use roadlens_network::{Barrier, Dashes, Item, LaneId, Network, Node};
use roadlens_scene::{Layer, Material};

use crate::{Chunk, Owner, Stripe, lod::LodFilter, materials, runs, stripe::line_knots};

/// This is the distance between the rails' middles, at standard gauge.
const RAIL_SPACING: f64 = 1.505;
const SLEEPER_WIDTH: f64 = 2.4;
const SLEEPERS: Dashes = Dashes { origin: 0.0, length: 0.25, period: 0.65 };

pub fn add(network: &Network, lane: LaneId, range: [f64; 2], tolerance: Tolerance, lod: LodFilter, chunk: &mut Chunk) {
    let rows = sample(|station| vec![network.centre(lane, station.s())], range, tolerance);
    let centre: Vec<DVec3> = rows.iter().map(|row| row.points[0]).collect();
    let owner = Owner::Extra(Item::Lane(lane), Layer::Earthworks);
    let is_railway = materials::is_railway(&network[lane]);
    let sleepers = Stripe::through(owner, Material::Timber, &centre, SLEEPER_WIDTH).filter(|_| is_railway);
    chunk.stripes.extend(sleepers.map(|stripe| Stripe { dashes: Some(SLEEPERS), ..stripe }));
    for offset in [-0.5, 0.5].map(|side| side * RAIL_SPACING) {
        let line: Vec<_> = line_knots(&centre, offset, 0.0).iter().map(|knot| knot.centre).collect();
        chunk.stripes.extend(Stripe::through(owner, Material::Zinc, &line, Barrier::Rail.usual_size()[0]));
        if is_railway && !lod.is_far() {
            runs::add(owner, Barrier::Rail, &Node::along(&line, Barrier::Rail.usual_size(), 0.0), chunk);
        }
    }
}
