//! Puts an elevation model under a map. Internal: not a public interface.

use glam::{DVec2, DVec3};
use roadlens_geo::{ElevationModel, Georeference};
use roadlens_geometry::{HeightField, sort_by_number};
use roadlens_network::Network;
use roadlens_scene::Bounds;

/// The land reaches this many metres past the lanes.
const MARGIN: f64 = 120.0;
const FINEST_SPACING: f64 = 4.0;
const ROAD_SMOOTHING: f64 = 12.0;
/// The land is kept this far below the lanes.
const CLEARANCE: f64 = 0.15;
/// A map that lies further from the model has heights from another zero, or none.
const SAME_DATUM: f64 = 5.0;
const MAX_ROAD_NODES: f64 = 400_000.0;
const MAX_LAND_NODES: f64 = 40_000.0;
/// A map is flat if most of its lanes lie this many metres near to one height; the rest are bridges and ramps.
const FLATNESS: f64 = 0.5;
const RELIEF_SPACING: f64 = 20.0;
/// Why an elevation model cannot be put under a map. Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum TerrainError {
    #[error("the map has no lanes to put the elevation model under")]
    NoLanes,
    #[error("the map is not georeferenced, so the elevation model cannot be put under it")]
    NoGeoreference,
    #[error("the elevation model misses the map: it has no height under any lane. It lies about {}, and the map about {}", place(.model), place(.map))]
    Elsewhere { model: Option<DVec2>, map: Option<DVec2> },
}

fn place(geographic: &Option<DVec2>) -> String {
    geographic.map_or("nowhere".into(), |at| format!("{:.3}, {:.3}", at.y, at.x))
}

/// Where a map takes its heights from, when it comes with an elevation model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heights {
    Own,
    /// A flat map gets the model's, plus its own above its low roads. A map with hills of its own keeps them.
    Terrain,
}

fn variance(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count;
    values.map(|value| (value - mean).powi(2)).sum::<f64>() / count
}

/// Tells whether a map's own heights follow the land: it is not flat, or it rises where the ground does.
fn has_relief(network: &Network, ground: impl Fn(DVec2) -> Option<f64>) -> bool {
    let mut points = network.edge_points(RELIEF_SPACING);
    sort_by_number(&mut points, |point| point.z);
    let half = points.len() / 2;
    let is_flat = points.iter().zip(&points[half..]).any(|(low, high)| high.z - low.z <= FLATNESS);
    let pairs: Vec<_> = points.iter().filter_map(|point| Some([point.z, ground(point.truncate())?])).collect();
    !is_flat
        || variance(pairs.iter().map(|[own, ground]| own - ground)) < variance(pairs.iter().map(|[own, _]| *own)) / 2.0
}

/// Gives a sentence on what was done.
pub fn add_terrain(
    network: &mut Network,
    georeference: Option<&Georeference>,
    model: &ElevationModel,
    heights: Heights,
) -> Result<String, TerrainError> {
    let georeference = georeference.ok_or(TerrainError::NoGeoreference)?;
    let height = |point: DVec2| Some(model.height(georeference.geographic(point)?)? - georeference.height_offset());
    let middles: Vec<_> = network.lane_ids().map(|lane| network.centre(lane, network[lane].middle())).collect();
    let mut rises: Vec<_> = middles.iter().filter_map(|middle| Some(middle.z - height(middle.truncate())?)).collect();
    roadlens_geometry::sort_numbers(&mut rises);
    let bounds = Bounds::around(network.edge_points(f64::INFINITY)).ok_or(TerrainError::NoLanes)?;
    let area = [bounds.min.truncate() - MARGIN, bounds.max.truncate() + MARGIN];
    let field = |max_nodes| {
        HeightField::sample(area, FINEST_SPACING, max_nodes, height).filter(|_| !rises.is_empty()).ok_or_else(|| {
            TerrainError::Elsewhere { model: model.middle(), map: georeference.geographic(bounds.centre().truncate()) }
        })
    };
    let mut land = field(MAX_LAND_NODES)?;
    let rise = Some(rises[rises.len() / 2]).filter(|rise| rise.abs() > SAME_DATUM);
    let amount = |rise: f64| format!("{:.0} m {}", rise.abs(), if rise > 0.0 { "higher" } else { "lower" });
    let placement = match (heights, rise) {
        (Heights::Terrain, _) if !has_relief(network, height) => {
            let mut ground = field(MAX_ROAD_NODES)?;
            ground.smooth(ROAD_SMOOTHING);
            ground.raise(-network.base_height());
            network.drape(ground);
            "The map is draped on it.".into()
        }
        (_, None) => "The map keeps its own heights.".into(),
        (Heights::Terrain, Some(rise)) => {
            network
                .drape(HeightField::sample(area, land.spacing(), 1.0, |_| Some(-rise)).ok_or(TerrainError::NoLanes)?);
            format!("The map has hills of its own, so it is put {} as a whole to meet it.", amount(-rise))
        }
        (Heights::Own, Some(rise)) => {
            land.raise(rise);
            format!("The map keeps its own heights, and the ground is drawn {} to meet it.", amount(rise))
        }
    };
    land.lower_below(network.edge_points(land.spacing() / 2.0).into_iter().map(|point| point - DVec3::Z * CLEARANCE));
    network.terrain = Some(land);
    let coverage = 100 * rises.len() / middles.len();
    let gaps = if coverage < 100 { "; the rest is filled from its neighbours" } else { "" };
    Ok(format!("The elevation model covers {coverage} % of the lanes{gaps}. {placement}"))
}
