mod near;
mod pierce;

use std::sync::OnceLock;

use glam::{DVec2, DVec3};
use roadlens_geometry::{SharedSort, Tolerance};
use roadlens_source::parallel;
use rstar::{
    AABB, Envelope, RTree, RTreeObject, SelectionFunction,
    primitives::{GeomWithData, Rectangle},
};
use serde::{Deserialize, Serialize};

use self::pierce::pierce;
use crate::{LaneId, Network, Partition, SampledSurface, Section, SectionId, partition::Corners};

const COARSE: Tolerance = Tolerance { distance: 0.25, heading: 0.15 };
/// A run has this many rows of stretches.
const ROWS_PER_RUN: usize = 4;
/// These limits are far more than any real map has.
const MAX_STRETCHES_IN_RUNS: usize = 10_000;
const MAX_STRETCHES_AROUND_POINT: usize = 1000;
const MAX_STRETCHES_OVER_POINT: usize = 64;

/// A place on a lane.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub lane: LaneId,
    pub s: f64,
    /// The fraction is 0 at the right edge and 1 at the left.
    pub across: f64,
    /// The distance is along the ray.
    pub distance: f64,
}

/// A short stretch of one lane, or of a strip of it that is nearly flat.
struct Stretch {
    lane: LaneId,
    range: [f64; 2],
    across: [f64; 2],
    /// These are the right and left edge at each end, which rule out most stretches without a look at the lane.
    ends: [[DVec3; 2]; 2],
    bounds: AABB<[f64; 2]>,
    heights: [f64; 2],
    /// This is the direction in which it runs, and its least and greatest corner in a plan that is turned that way.
    axis: DVec2,
    turned_bounds: [DVec2; 2],
}

/// Gives a point in a plan whose x runs along an axis.
fn turned(point: DVec3, axis: DVec2) -> DVec2 {
    DVec2::new(axis.dot(point.truncate()), axis.perp_dot(point.truncate()))
}

impl Stretch {
    fn new(lane: LaneId, range: [f64; 2], across: [f64; 2], [behind, ahead]: [&[DVec3]; 2]) -> Self {
        let axis = (ahead[0] - behind[0]).truncate().normalize_or(DVec2::X);
        let points = behind.iter().chain(ahead);
        let min = points.clone().fold(DVec3::MAX, |min, point| min.min(*point)) - COARSE.distance;
        let max = points.clone().fold(DVec3::MIN, |max, point| max.max(*point)) + COARSE.distance;
        let turned = points.map(|point| turned(*point, axis));
        let turned_bounds = [
            turned.clone().fold(DVec2::MAX, DVec2::min) - COARSE.distance,
            turned.fold(DVec2::MIN, DVec2::max) + COARSE.distance,
        ];
        let bounds = AABB::from_corners(min.truncate().into(), max.truncate().into());
        let ends = [behind, ahead].map(|row| [row[0], row[row.len() - 1]]);
        Self { lane, range, across, ends, bounds, heights: [min.z, max.z], axis, turned_bounds }
    }
}

/// A range of s in a section.
type Run = (SectionId, [f64; 2]);
/// Holds a run's index in its part. Building a tree moves its leaves many times, so they are kept small.
type Leaf = GeomWithData<Rectangle<[f64; 2]>, u32>;

#[derive(Clone, Copy)]
struct Ray {
    origin: DVec3,
    direction: DVec3,
    inverse_direction: DVec3,
    /// The ray is followed between these heights.
    heights: [f64; 2],
}

/// Gives the distances at which a ray enters and leaves a box.
fn crossing(ray: Ray, bounds: &AABB<[f64; 2]>, [low, high]: [f64; 2]) -> Option<[f64; 2]> {
    let corners = [DVec2::from(bounds.lower()).extend(low), DVec2::from(bounds.upper()).extend(high)];
    let [near, far] = corners.map(|corner| (corner - ray.origin) * ray.inverse_direction);
    Some([near.min(far).max_element().max(0.0), near.max(far).min_element()])
        .filter(|[enters, leaves]| enters <= leaves)
}

/// What a search of the index looks along, or within.
#[derive(Clone, Copy)]
enum Probe {
    Ray(Ray),
    Disc { centre: DVec2, radius: f64 },
}

impl Probe {
    fn between(self, heights: [f64; 2]) -> Self {
        if let Self::Ray(ray) = self { Self::Ray(Ray { heights, ..ray }) } else { self }
    }

    fn meets(&self, bounds: &AABB<[f64; 2]>) -> bool {
        match *self {
            Self::Ray(ray) => crossing(ray, bounds, ray.heights).is_some(),
            Self::Disc { centre, radius } => {
                centre.max(bounds.lower().into()).min(bounds.upper().into()).distance_squared(centre) <= radius * radius
            }
        }
    }
}

impl SelectionFunction<Leaf> for Probe {
    fn should_unpack_parent(&self, bounds: &AABB<[f64; 2]>) -> bool {
        self.meets(bounds)
    }

    fn should_unpack_leaf(&self, leaf: &Leaf) -> bool {
        self.meets(&leaf.envelope())
    }
}

impl Ray {
    fn new(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction, inverse_direction: direction.recip(), heights: [f64::MIN, f64::MAX] }
    }

    /// A box around a slanting lane holds its neighbours too, and solving for each of them is what takes time.
    fn may_meet(&self, stretch: &Stretch) -> bool {
        crossing(*self, &stretch.bounds, stretch.heights).is_some_and(|distances| {
            let [a, b] = distances.map(|distance| turned(self.origin + self.direction * distance, stretch.axis));
            a.max(b).cmpge(stretch.turned_bounds[0]).all() && a.min(b).cmple(stretch.turned_bounds[1]).all()
        })
    }
}

/// Finds lanes by position. The index only narrows the search: answers come from the exact model.
#[derive(Serialize, Deserialize)]
pub struct LaneIndex {
    runs: Partition<Run>,
    #[serde(skip)]
    cache: OnceLock<Cache>,
}

/// Each entry is made when a query first comes near, so that a large map pays only for the places that are looked at.
struct Cache {
    /// Each part has a tree in plan. Maps are so flat that a tree split by height as well has boxes that overlap widely.
    trees: Vec<OnceLock<RTree<Leaf>>>,
    /// Each section has its stretches, in order of s.
    stretches: Vec<OnceLock<Vec<Stretch>>>,
}

fn in_plan([min, max]: Corners) -> AABB<[f64; 2]> {
    AABB::from_corners(min.truncate().into(), max.truncate().into())
}

fn runs_of(id: SectionId, SampledSurface { rows, .. }: &SampledSurface) -> Vec<(Corners, Run)> {
    let run = |first: usize| {
        let rows = &rows[first..rows.len().min(first + ROWS_PER_RUN + 1)];
        let points = rows.iter().flat_map(|row| &row.points).map(|point| [*point; 2]);
        let [min, max] = points.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        Some(([min - COARSE.distance, max + COARSE.distance], (id, [rows[0].s, rows[rows.len() - 1].s])))
    };
    (0..rows.len().saturating_sub(1)).step_by(ROWS_PER_RUN).filter_map(run).collect()
}

fn stretches_of(section: &Section) -> Vec<Stretch> {
    let surface = section.surface(COARSE);
    let (rows, columns) = (&surface.rows, surface.columns);
    let mut stretches = Vec::with_capacity(rows.len().saturating_sub(1) * section.lanes.len() * columns);
    for row in (1..rows.len()).filter(|row| rows[row - 1].s < rows[*row].s) {
        let range = [row - 1, row].map(|row| rows[row].s);
        for (slot, lane) in section.lanes.iter().enumerate() {
            stretches.extend((0..columns).map(|column| {
                let across = [column, column + 1].map(|edge| edge as f64 / columns as f64);
                Stretch::new(*lane, range, across, [row - 1, row].map(|row| &surface.lane(row, slot)[column..][..2]))
            }));
        }
    }
    stretches
}

impl LaneIndex {
    pub fn new(network: &Network) -> Self {
        let ids: Vec<_> = network.section_ids().collect();
        let runs = parallel::map(&ids, |id| runs_of(*id, &network[*id].surface(COARSE)));
        Self { runs: Partition::new(runs.concat()), cache: OnceLock::new() }
    }

    /// Gives the stretches of the runs that a probe meets.
    fn around<'a>(&'a self, network: &'a Network, probe: Probe) -> impl Iterator<Item = &'a Stretch> {
        let Cache { trees, stretches } = self.cache.get_or_init(|| Cache {
            trees: self.runs.bounds.iter().map(|_| OnceLock::new()).collect(),
            stretches: network.section_ids().map(|_| OnceLock::new()).collect(),
        });
        let runs = self.runs.bounds.iter().enumerate().filter_map(move |(part, corners)| {
            let probe =
                Some(probe.between(corners.map(|corner| corner.z))).filter(|it| it.meets(&in_plan(*corners)))?;
            let runs = &self.runs.parts[part];
            let leaves =
                || runs.iter().zip(0..).map(|((corners, _), index)| Leaf::new(in_plan(*corners).into(), index));
            let tree = trees[part].get_or_init(|| RTree::bulk_load(leaves().collect()));
            Some(tree.locate_with_selection_function(probe).map(|leaf| runs[leaf.data as usize].1))
        });
        runs.flatten().flat_map(move |(section, [from, to])| {
            let all = stretches[section.index()].get_or_init(|| stretches_of(&network[section]));
            let rest = &all[all.partition_point(|stretch| stretch.range[1] <= from)..];
            rest.iter().take_while(move |stretch| stretch.range[0] < to)
        })
    }

    /// Gives every lane that a ray passes through, nearest first. `direction` has length 1.
    ///
    /// A ray that passes beside a lane by less than `margin`, which may be up to 0.25 m, hits its edge.
    pub fn cast(&self, network: &Network, origin: DVec3, direction: DVec3, margin: f64) -> Vec<Hit> {
        let ray = Ray::new(origin, direction);
        let around = self.around(network, Probe::Ray(ray));
        nearest_first(around.filter(|near| ray.may_meet(near)).filter_map(|near| pierce(network, near, ray, margin)))
    }

    /// Gives the lanes straight below a point, nearest first. Its time has a bound, so that it can be asked for every
    /// lane of a map whose lanes are all piled up.
    pub fn beneath(&self, network: &Network, origin: DVec3) -> Vec<Hit> {
        let (ray, point) = (Ray::new(origin, DVec3::NEG_Z), origin.truncate().into());
        let around = self
            .around(network, Probe::Ray(ray))
            .take(MAX_STRETCHES_IN_RUNS)
            .filter(|near| near.bounds.contains_point(&point));
        let around = around.take(MAX_STRETCHES_AROUND_POINT);
        let over = around.filter(|near| ray.may_meet(near)).take(MAX_STRETCHES_OVER_POINT);
        nearest_first(over.filter_map(|near| pierce(network, near, ray, 0.0)))
    }
}

fn nearest_first(hits: impl Iterator<Item = Hit>) -> Vec<Hit> {
    let mut hits: Vec<_> = hits.collect();
    hits.order_by(|a, b| a.distance.total_cmp(&b.distance));
    hits
}
