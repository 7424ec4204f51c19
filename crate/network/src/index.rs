mod pierce;

use glam::{DVec2, DVec3};
use roadlens_geometry::{SharedSort, Tolerance};
use rstar::{
    AABB, RTree, RTreeObject, SelectionFunction,
    primitives::{GeomWithData, Rectangle},
};

use self::pierce::pierce;
use crate::{LaneId, Network, Section};

const COARSE: Tolerance = Tolerance { distance: 0.25, heading: 0.15 };
/// Both limits are far more than any real map has.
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

/// Holds a stretch's section, and its index there. Building a tree moves its leaves many times, so they are kept small.
type Leaf = GeomWithData<Rectangle<[f64; 2]>, [u32; 2]>;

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

impl SelectionFunction<Leaf> for Ray {
    fn should_unpack_parent(&self, bounds: &AABB<[f64; 2]>) -> bool {
        crossing(*self, bounds, self.heights).is_some()
    }

    fn should_unpack_leaf(&self, leaf: &Leaf) -> bool {
        self.should_unpack_parent(&leaf.envelope())
    }
}

impl Ray {
    /// A box around a slanting lane holds its neighbours too, and solving for each of them is what takes time.
    fn may_meet(&self, stretch: &Stretch) -> bool {
        crossing(*self, &stretch.bounds, stretch.heights).is_some_and(|distances| {
            let [a, b] = distances.map(|distance| turned(self.origin + self.direction * distance, stretch.axis));
            a.max(b).cmpge(stretch.turned_bounds[0]).all() && a.min(b).cmple(stretch.turned_bounds[1]).all()
        })
    }
}

/// Finds lanes by position. The index only narrows the search: answers come from the exact model.
pub struct LaneIndex {
    /// The tree is in plan. Maps are so flat that a tree split by height as well has boxes that overlap widely.
    tree: RTree<Leaf>,
    /// Each section has a list of its own, since one long list would not fit into the gaps that reading leaves in memory.
    stretches: Vec<Vec<Stretch>>,
    /// These are the least and the greatest height.
    heights: [f64; 2],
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
        let stretches: Vec<_> = network.sections.iter().map(stretches_of).collect();
        let widen =
            |[low, high]: [f64; 2], stretch: &Stretch| [low.min(stretch.heights[0]), high.max(stretch.heights[1])];
        let mut leaves = Vec::with_capacity(stretches.iter().map(Vec::len).sum());
        for (own, section) in stretches.iter().zip(0..) {
            leaves
                .extend(own.iter().zip(0..).map(|(stretch, index)| Leaf::new(stretch.bounds.into(), [section, index])));
        }
        Self {
            heights: stretches.iter().flatten().fold([f64::MAX, f64::MIN], widen),
            tree: RTree::bulk_load(leaves),
            stretches,
        }
    }

    fn stretch(&self, leaf: &Leaf) -> &Stretch {
        &self.stretches[leaf.data[0] as usize][leaf.data[1] as usize]
    }

    fn ray(&self, origin: DVec3, direction: DVec3) -> Ray {
        Ray { origin, direction, inverse_direction: direction.recip(), heights: self.heights }
    }

    /// Gives every lane that a ray passes through, nearest first. `direction` has length 1.
    ///
    /// A ray that passes beside a lane by less than `margin`, which may be up to 0.25 m, hits its edge.
    pub fn cast(&self, network: &Network, origin: DVec3, direction: DVec3, margin: f64) -> Vec<Hit> {
        let ray = self.ray(origin, direction);
        let around = self.tree.locate_with_selection_function(ray).map(|leaf| self.stretch(leaf));
        nearest_first(around.filter(|near| ray.may_meet(near)).filter_map(|near| pierce(network, near, ray, margin)))
    }

    /// Gives the lanes straight below a point, nearest first. Its time has a bound, so that it can be asked for every
    /// lane of a map whose lanes are all piled up.
    pub fn beneath(&self, network: &Network, origin: DVec3) -> Vec<Hit> {
        let ray = self.ray(origin, DVec3::NEG_Z);
        let around = self.tree.locate_in_envelope_intersecting(AABB::from_point(origin.truncate().into()));
        let around = around.take(MAX_STRETCHES_AROUND_POINT).map(|leaf| self.stretch(leaf));
        let over = around.filter(|near| ray.may_meet(near)).take(MAX_STRETCHES_OVER_POINT);
        nearest_first(over.filter_map(|near| pierce(network, near, ray, 0.0)))
    }
}

fn nearest_first(hits: impl Iterator<Item = Hit>) -> Vec<Hit> {
    let mut hits: Vec<_> = hits.collect();
    hits.order_by(|a, b| a.distance.total_cmp(&b.distance));
    hits
}
