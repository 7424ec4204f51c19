//! Puts an elevation model under a map.

use glam::{DVec2, DVec3};
use roadlens_earth::{ElevationModel, Georeference};
use roadlens_geometry::{HeightField, Tolerance, polyline};
use roadlens_network::Network;
use roadlens_scene::Bounds;

/// In metres.
const MARGIN: f64 = 120.0;
const FINEST_SPACING: f64 = 4.0;
const ROAD_SMOOTHING: f64 = 12.0;
/// How far the land is kept below the lanes.
const CLEARANCE: f64 = 0.15;
/// A map that lies further from the model has heights from another zero, or none.
const SAME_DATUM: f64 = 5.0;
const MAX_ROAD_NODES: f64 = 400_000.0;
const MAX_LAND_NODES: f64 = 40_000.0;
const COARSE: Tolerance = Tolerance { distance: 0.05, heading: 0.2 };

/// Where a map takes its heights from, when it comes with an elevation model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heights {
    Own,
    /// The model's, plus its own above its low roads.
    Terrain,
}

fn edge_points(network: &Network, spacing: f64) -> Vec<DVec3> {
    let edges = network.lane_ids().flat_map(|lane| {
        let rows = network.outline(lane, COARSE);
        [0, 2].map(|edge| polyline::densified(&rows.iter().map(|row| row[edge]).collect::<Vec<_>>(), spacing))
    });
    edges.flatten().collect()
}

/// Gives a sentence on what was done, or the reason why nothing was.
pub fn add(
    network: &mut Network,
    georeference: Option<&Georeference>,
    bytes: &[u8],
    heights: Heights,
) -> Result<String, String> {
    let model = ElevationModel::read(bytes)?;
    let georeference =
        georeference.ok_or("the map has no place on Earth, so the elevation model cannot be put under it")?;
    let height = |point: DVec2| model.height(georeference.geographic(point)?);
    let middles: Vec<_> = network.lane_ids().map(|lane| network.centre(lane, network[lane].middle())).collect();
    let mut rises: Vec<_> = middles.iter().filter_map(|middle| Some(middle.z - height(middle.truncate())?)).collect();
    let bounds = Bounds::around(edge_points(network, f64::INFINITY))
        .ok_or("the map has no lanes to put the elevation model under")?;
    let area = [bounds.min.truncate() - MARGIN, bounds.max.truncate() + MARGIN];
    let field = |max_nodes| {
        HeightField::sample(area, FINEST_SPACING, max_nodes, height).filter(|_| !rises.is_empty()).ok_or_else(|| {
            let [map, model] = [georeference.geographic(bounds.centre().truncate()), model.middle()]
                .map(|at| at.map_or("nowhere".into(), |at| format!("{:.3}, {:.3}", at.y, at.x)));
            format!("the elevation model misses the map: it has no height under any lane. It lies about {model}, and the map about {map}")
        })
    };
    let mut land = field(MAX_LAND_NODES)?;
    let placement = if heights == Heights::Terrain {
        let mut ground = field(MAX_ROAD_NODES)?;
        ground.smooth(ROAD_SMOOTHING);
        ground.raise(-network.base_height());
        network.drape(ground);
        "The map is laid on it.".into()
    } else {
        rises.sort_by(f64::total_cmp);
        let rise = rises[rises.len() / 2];
        let is_apart = rise.abs() > SAME_DATUM;
        land.raise(if is_apart { rise } else { 0.0 });
        let direction = if rise > 0.0 { "higher" } else { "lower" };
        let moved = if is_apart {
            format!(", and the ground is drawn {:.0} m {direction} to meet it", rise.abs())
        } else {
            String::new()
        };
        format!("The map keeps its own heights{moved}.")
    };
    land.cut_down_to(edge_points(network, land.spacing() / 2.0).into_iter().map(|point| point - DVec3::Z * CLEARANCE));
    network.terrain = Some(land);
    let coverage = 100 * rises.len() / middles.len();
    let gaps = if coverage < 100 { "; the rest is filled from its neighbours" } else { "" };
    Ok(format!("The elevation model covers {coverage} % of the lanes{gaps}. {placement}"))
}
