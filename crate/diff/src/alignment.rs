//! Finds how the old map lies in the frame of the new one, so that a shift of all of it is one change.

use std::collections::HashMap;

use glam::{DAffine3, DQuat, DVec2, DVec3};
use roadlens_geo::Georeference;
use roadlens_geometry::rounded;
use roadlens_network::{LaneId, Network};
use rstar::RTree;

use crate::{Change, Subject, Version, change::Differences};

/// About this many lanes are asked whether an alignment fits.
const LANES_TRIED: usize = 250;
/// Another number format moves a point by less than this many metres.
const UNMOVED: f64 = 1e-5;
const MAX_SEEDS: usize = 32;
/// The map has moved as a whole if under the first fraction of its corners stay, and over the second fit after a shift.
const MAX_STAYING: f64 = 0.1;
const MIN_FITTING: f64 = 0.5;
/// One lane alone tells a turn only roughly, so at first others may miss by this fraction of their distance from it.
const SEED_ERROR: f64 = 0.002;

pub enum Alignment {
    Rigid(DAffine3),
    /// Each point keeps its latitude and longitude.
    OnEarth(Box<[Georeference; 2]>),
}

const IDENTITY: Alignment = Alignment::Rigid(DAffine3::IDENTITY);

impl Alignment {
    pub fn to_new(&self, point: DVec3) -> DVec3 {
        match self {
            Self::Rigid(transform) => transform.transform_point3(point),
            Self::OnEarth(frames) => {
                frames[0].geographic_3d(point).and_then(|it| frames[1].map_point_3d(it)).unwrap_or(point)
            }
        }
    }
}

fn corners(network: &Network, lane: LaneId) -> [DVec3; 4] {
    let [[a, b], [c, d]] = network[lane].range.map(|s| network.edges(lane, s));
    [a, b, c, d]
}

fn some_lanes(network: &Network) -> impl Iterator<Item = LaneId> {
    network.lane_ids().step_by(network.lanes.len() / LANES_TRIED + 1)
}

/// Gives the turn about the vertical and the shift that bring pairs of points closest.
fn fit(pairs: &[[DVec3; 2]]) -> DAffine3 {
    let [from, to] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<DVec3>() / pairs.len() as f64);
    let centred = pairs.iter().map(|[old, new]| [old - from, new - to].map(DVec3::truncate));
    let turn =
        DQuat::from_rotation_z(centred.map(|[a, b]| DVec2::new(a.dot(b), a.perp_dot(b))).sum::<DVec2>().to_angle());
    DAffine3::from_rotation_translation(turn, to - turn * from)
}

/// Pairs the corners of lanes that have the same name, or a size that few others have.
fn likely_pairs([old, new]: [Version; 2]) -> Vec<[[DVec3; 2]; 4]> {
    let size =
        |[a, b, c, d]: [DVec3; 4]| [a.distance(c), b.distance(d), a.distance(d)].map(|it| (it * 20.0).round() as i64);
    let mut by_size = HashMap::<_, Vec<_>>::new();
    new.network.lane_ids().for_each(|lane| by_size.entry(size(corners(new.network, lane))).or_default().push(lane));
    let pairs = some_lanes(old.network).flat_map(|lane| {
        let own = corners(old.network, lane);
        let named = new.network.find_directed_lane(&old.network[lane].name).map(|other| other.lane);
        let alike = by_size.get(&size(own)).into_iter().flatten().copied().take(4);
        let others = roadlens_geometry::distinct(named.into_iter().chain(alike)).into_iter();
        others.map(|other| corners(new.network, other)).map(move |other| [0, 1, 2, 3].map(|at| [own[at], other[at]]))
    });
    pairs.collect()
}

/// Gives the shift that most likely pairs agree on, starting from each of a few.
fn fitted(versions: [Version; 2], tolerance: f64) -> Option<Alignment> {
    let pairs = likely_pairs(versions);
    let agreeing = |transform: DAffine3, allowed: &dyn Fn(DVec3) -> f64| -> Vec<_> {
        let fits = |[old, new]: &[DVec3; 2]| transform.transform_point3(*old).distance(*new) <= allowed(*old);
        pairs.iter().filter(|pair| pair.iter().all(fits)).flatten().copied().collect()
    };
    let grown = pairs.iter().step_by(pairs.len() / MAX_SEEDS + 1).map(|seed| {
        let rough = agreeing(fit(seed), &|point| tolerance + SEED_ERROR * point.distance(seed[0][0]));
        agreeing(fit(&rough), &|_| tolerance)
    });
    grown.max_by_key(Vec::len).filter(|points| !points.is_empty()).map(|points| Alignment::Rigid(fit(&points)))
}

fn choose(versions @ [old, new]: [Version; 2], points: &[DVec3], tolerance: f64) -> Alignment {
    let targets = new.network.lane_ids().flat_map(|lane| corners(new.network, lane)).map(|corner| corner.to_array());
    let targets = RTree::bulk_load(targets.collect());
    let score = |alignment: &Alignment| {
        let placed = points.iter().map(|point| alignment.to_new(*point).to_array());
        let fitting =
            placed.filter(|point| targets.locate_within_distance(*point, tolerance * tolerance).next().is_some());
        fitting.count() as f64 / points.len().max(1) as f64
    };
    let frames = old.georeference.zip(new.georeference).map(|(old, new)| [old.clone(), new.clone()]);
    let (staying, on_earth) = (score(&IDENTITY), frames.map(|frames| Alignment::OnEarth(frames.into())));
    let differs = |it: &Alignment| points.iter().any(|point| it.to_new(*point).distance(*point) > tolerance / 100.0);
    let has_other_frame = old.is_frame_arbitrary || new.is_frame_arbitrary;
    let on_earth = on_earth.filter(differs).map(|alignment| (score(&alignment), alignment));
    let (best, alignment) = on_earth
        .filter(|(own, _)| *own > staying || (*own == staying && (has_other_frame || staying == 0.0)))
        .unwrap_or((staying, IDENTITY));
    let shifted = (best < MAX_STAYING).then(|| fitted(versions, tolerance)).flatten();
    shifted.filter(|shifted| score(shifted) > MIN_FITTING).unwrap_or(alignment)
}

/// Tries the usual case, in which most lanes have kept their lengths and their very places.
fn is_in_place([old, new]: [Version; 2]) -> bool {
    let length = |network: &Network, lane: LaneId| (network[lane].length() / UNMOVED).round() as i64;
    let mut sought = HashMap::<_, Vec<_>>::new();
    for lane in some_lanes(old.network) {
        sought.entry(length(old.network, lane)).or_default().push(corners(old.network, lane));
    }
    for lane in new.network.lane_ids() {
        if let Some(alike) = sought.get_mut(&length(new.network, lane)).filter(|alike| !alike.is_empty()) {
            let own = corners(new.network, lane);
            alike.retain(|other| !other.iter().zip(own).all(|(a, b)| a.abs_diff_eq(b, UNMOVED)));
        }
    }
    2 * sought.values().map(Vec::len).sum::<usize>() < some_lanes(old.network).count()
}

fn on_earth(georeference: Option<&Georeference>, point: DVec3) -> String {
    let place = georeference.and_then(|georeference| georeference.geographic_3d(point));
    place.map(|place| format!("{:.8}, {:.8} at {:.3} m", place.y, place.x, place.z)).unwrap_or_default()
}

/// Gives the alignment, and the change of the map as a whole if there is one.
pub fn align(versions @ [old, new]: [Version; 2], tolerance: f64) -> (Alignment, Option<Change>) {
    let points: Vec<_> = some_lanes(old.network).flat_map(|lane| corners(old.network, lane)).collect();
    if points.is_empty() || new.network.lanes.is_empty() {
        return (IDENTITY, None);
    }
    let alignment = if is_in_place(versions) { IDENTITY } else { choose(versions, &points, tolerance) };
    let largest =
        |distance: &dyn Fn(DVec3) -> Option<f64>| points.iter().filter_map(|it| distance(*it)).fold(0.0, f64::max);
    let in_frame = largest(&|point| Some(alignment.to_new(point).distance(point)));
    let frames = old.georeference.zip(new.georeference);
    let over_earth = largest(&|point| {
        let (old, new) = frames?;
        // A point that the other projection cannot hold is about a quarter of the Earth away.
        Some(new.map_point_3d(old.geographic_3d(point)?).map_or(1e7, |it| it.distance(alignment.to_new(point))))
    });
    let middle = points.iter().sum::<DVec3>() / points.len() as f64;
    let (middles, mut differences) = ([middle, alignment.to_new(middle)], Differences::default());
    let has_one_format = old.format == new.format;
    let has_own_frames = has_one_format && !old.is_frame_arbitrary && !new.is_frame_arbitrary;
    if in_frame > tolerance && (has_own_frames || frames.is_none()) {
        differences.add_move(in_frame, middles[1]);
        differences.add("position", middles.map(|point| format!("{:.3}, {:.3}, {:.3}", point.x, point.y, point.z)));
        let turn = (alignment.to_new(middle + DVec3::X) - middles[1]).truncate().to_angle();
        differences.add("heading", [0.0, turn].map(|angle| format!("{}°", rounded(angle.to_degrees(), 3))));
    }
    if over_earth > tolerance || (has_one_format && old.georeference.is_some() != new.georeference.is_some()) {
        differences.add_move(over_earth, middles[1]);
        differences.add("georeference", [0, 1].map(|side| on_earth(versions[side].georeference, middles[side])));
    }
    let change = (!differences.is_empty()).then(|| Change::new(Subject::Map, [None; 2], [None, None], differences));
    (alignment, change)
}
