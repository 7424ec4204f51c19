//! How far the lanes lie above the ground of a point cloud.

use roadlens_cloud::Octree;
use roadlens_geometry::quantile;
use roadlens_network::LaneId;
use roadlens_query::Legend;
use roadlens_scene::LaneColours;

use super::Placing;

const FINEST_STEP: f64 = 1.0;
const MAX_STEPS: f64 = 60_000.0;
const STEPS_FOR_MEDIAN: f64 = 2000.0;
/// The scale ends so many metres above and below the ground.
const REACH: f64 = 0.5;
const NO_GROUND: u32 = 0x55595f;

/// Gives the gap at the middle of each stretch of each lane.
fn gaps(tree: &Octree, placing: &Placing, step: f64) -> Vec<Vec<Option<f64>>> {
    let (network, to_cloud) = (&placing.site.network, placing.affine().inverse());
    let of_lane = |lane: LaneId| {
        let [start, end] = network[lane].range;
        let starts = (0..((end - start) / step).ceil().max(1.0) as usize).map(|index| start + index as f64 * step);
        let middles =
            starts.map(|from| to_cloud.transform_point3(network.centre(lane, from.midpoint(end.min(from + step)))));
        middles.map(|middle| Some(middle.z - tree.ground(middle)?)).collect()
    };
    network.lane_ids().map(of_lane).collect()
}

pub fn median(tree: &Octree, placing: &Placing) -> Option<f64> {
    let step = FINEST_STEP.max(placing.site.lane_length() / STEPS_FOR_MEDIAN);
    quantile(gaps(tree, placing, step).into_iter().flatten().flatten(), 0.5)
}

fn colour(gap: f64) -> u32 {
    let (red, green, blue) = colorous::RED_BLUE.eval_continuous(0.5 - 0.42 * (gap / REACH).clamp(-1.0, 1.0)).as_tuple();
    u32::from_be_bytes([0, red, green, blue])
}

pub fn colouring(tree: &Octree, placing: &Placing) -> (LaneColours, Legend) {
    let step = FINEST_STEP.max(placing.site.lane_length() / MAX_STEPS);
    let of_lane = |gaps: Vec<Option<f64>>| gaps.into_iter().map(|gap| gap.map_or(NO_GROUND, colour)).collect();
    let css = |colour: u32| format!("#{colour:06x}");
    let legend = Legend {
        title: "Lane above the cloud's ground, m".into(),
        gradient: (-4..=4).map(|index| css(colour(REACH * f64::from(index) / 4.0))).collect(),
        ticks: vec![format!("≤ −{REACH}"), "0".into(), format!("≥ {REACH}")],
        range: None,
        swatches: vec![("No ground in the cloud".into(), css(NO_GROUND))],
    };
    (LaneColours { step: step as f32, lanes: gaps(tree, placing, step).into_iter().map(of_lane).collect() }, legend)
}
