//! A junction's one surface: the union of its lanes, at their heights, and whatever else its boundary encloses.
//!
//! Lanes of each kind are united, and what earlier kinds cover is cut out of later ones. So pavements keep their
//! colour and their kerbs, and nothing lies on top of anything else.

mod cells;
mod crowding;
mod heights;

use std::borrow::Cow;

use glam::{DVec2, DVec3};
use roadlens_geometry::{
    Grid, HeightField, MultiPolygon, Polygon, SharedSort, Terrain, Tolerance, drape, polyline, sort_by_number,
};
use roadlens_network::{End, Junction, JunctionId, LaneKind, Network, SampledSurface, Section};
use roadlens_scene::Bounds;
use rstar::{AABB, RTree, primitives::GeomWithData};

pub use self::crowding::check_junctions;
use self::{cells::Cell, heights::CellIndex};
use crate::{MeshPatch, Owner, Stripe, materials, seams::MAX_GAP};

/// Lanes that stay within this height, in metres, are on one plane.
const FLAT: f64 = 1e-3;
const MAX_FILL_SPOTS: f64 = 10_000.0;

/// The [`heights::spots`] of some cells, each with its place in their order.
type Spots = RTree<GeomWithData<[f64; 2], usize>>;

pub struct JunctionSurface {
    cells: Vec<Cell>,
    /// This is `None` if every kind of lane is flat, as in most junctions.
    index: Option<CellIndex>,
    /// These are the edges at which lanes go on into other sections.
    pub linked_edges: Vec<[DVec3; 2]>,
}

fn bounds<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Option<Bounds> {
    Bounds::around(cells.into_iter().flat_map(Cell::bounds))
}

fn linked_edges<'a>(section: &'a Section, surface: &'a SampledSurface) -> impl Iterator<Item = [DVec3; 2]> + 'a {
    let ends = End::BOTH.into_iter().filter(|end| !section.abutting[*end as usize].is_empty());
    let rows = ends.map(|end| &surface.rows[if end == End::Start { 0 } else { surface.rows.len() - 1 }]);
    rows.flat_map(|row| row.points.windows(2)).map(|edge| [edge[0], edge[1]])
}

impl JunctionSurface {
    /// Returns `None` if the lanes overlap too much to be united.
    pub fn new(network: &Network, surfaces: &[(&Section, Cow<SampledSurface>)]) -> Option<Self> {
        let mut cells: Vec<_> =
            surfaces.iter().flat_map(|(section, surface)| cells::cells(network, section, surface)).collect();
        if crowding::is_crowded(&cells) {
            return None;
        }
        sort_by_number(&mut cells, |cell| f64::from(cell.kind as u8));
        let rise = |cells: &[Cell]| bounds(cells).map_or(0.0, |bounds| bounds.max.z - bounds.min.z);
        let has_levels = rise(&cells) > heights::SEPARATION;
        let is_flat = !has_levels && cells.chunk_by(|a, b| a.kind == b.kind).all(|kind| rise(kind) <= FLAT);
        let index = (!is_flat).then(|| CellIndex::new(&cells));
        if let Some(index) = index.as_ref().filter(|_| has_levels) {
            index.assign_levels(&mut cells);
        }
        Some(Self {
            cells,
            index,
            linked_edges: surfaces.iter().flat_map(|(section, surface)| linked_edges(section, surface)).collect(),
        })
    }

    /// Returns the patches and their edges. Each edge has its patch on the left.
    pub fn patches(
        &self,
        id: JunctionId,
        junction: &Junction,
        tolerance: Tolerance,
    ) -> (Vec<MeshPatch>, Vec<[DVec3; 2]>) {
        let boundary = junction.outlines.first().filter(|_| junction.is_bounded);
        let (mut patches, mut edges) = (Vec::new(), Vec::new());
        let corners = self.cells.iter().flat_map(Cell::bounds).chain(boundary.into_iter().flatten().copied());
        let Some(bounds) = Bounds::around(corners) else { return (patches, edges) };
        let grid = Grid::covering(bounds.min.truncate(), bounds.max.truncate());
        let sliver = tolerance.distance.max(MAX_GAP / 2.0);
        let mut add = |polygon: &Polygon, Terrain { points, triangles }, kind| {
            let mut rest = &points[..];
            for ring in polygon.0.iter().filter_map(|ring| rest.split_off(..ring.len())) {
                edges.extend(ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]));
            }
            patches.push(MeshPatch {
                points,
                triangles,
                ..MeshPatch::new(Owner::Junction(id), materials::of_kind(kind))
            });
        };
        let mut ordered: Vec<_> = self.cells.iter().collect();
        sort_by_number(&mut ordered, |cell| cell.level as f64);
        let mut all = MultiPolygon::default();
        for level in ordered.chunk_by(|a, b| a.level == b.level) {
            let mut covered = MultiPolygon::default();
            for layer in level.chunk_by(|a, b| a.kind == b.kind) {
                let region = grid.union(&cells::outlines(layer, &grid), sliver);
                let spots = self.index.as_ref().map(|_| heights::spots(layer)).into_iter().flatten().enumerate();
                let spots =
                    Spots::bulk_load(spots.map(|(order, spot)| GeomWithData::new(spot.into(), order)).collect());
                for polygon in grid.polygons(&region.without(&covered)) {
                    add(&polygon, self.drape(&polygon, layer[0], &spots, tolerance), layer[0].kind);
                }
                covered.include(region);
            }
            if boundary.is_some() {
                all.include(covered);
            }
        }
        if let Some(boundary) = boundary {
            let region = grid.union(&[boundary.iter().map(|point| point.truncate()).collect()], sliver);
            for polygon in grid.polygons(&region.without(&all)) {
                add(&polygon, self.fill(&polygon, junction, tolerance), LaneKind::Driving);
            }
        }
        (patches, edges)
    }

    /// Meshes an area that the boundary encloses and no lane covers. It lies on the floor, or else meets the roadway
    /// and the boundary.
    fn fill(&self, polygon: &Polygon, junction: &Junction, tolerance: Tolerance) -> Terrain {
        let height = |point: DVec2| {
            let of_floor = junction.floor.as_ref().map(|floor| floor.height(point));
            let of_lanes = || self.index.as_ref()?.height(&self.cells, point, |cell| cell.kind <= LaneKind::Shoulder);
            let feet =
                junction.outlines[0].windows(2).map(|edge| polyline::foot([edge[0], edge[1]], point.extend(edge[0].z)));
            let distance = |foot: &DVec3| foot.truncate().distance_squared(point);
            of_floor
                .or_else(of_lanes)
                .or_else(|| Some(feet.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.z))
                .unwrap_or(0.0)
        };
        let mut spots = Vec::new();
        if let (Some(floor), Some(bounds)) =
            (&junction.floor, Bounds::around(polygon.0[0].iter().map(|point| point.extend(0.0))))
        {
            let field = HeightField::sample(
                [bounds.min.truncate(), bounds.max.truncate()],
                floor.spacing() / 4.0,
                MAX_FILL_SPOTS,
                |point| Some(height(point)),
            );
            spots.extend(field.iter().flat_map(HeightField::nodes));
        }
        drape(polygon, height, &spots, tolerance.distance / 2.0)
    }

    /// The polygon is part of the cells that have the kind and level of `first`.
    fn drape(&self, polygon: &Polygon, first: &Cell, spots: &Spots, tolerance: Tolerance) -> Terrain {
        let plane = first.corners[0][0].z;
        let Some(index) = &self.index else { return drape(polygon, |_| plane, &[], tolerance.distance) };
        let height = |point: DVec2| {
            index
                .height(&self.cells, point, |cell| (cell.kind, cell.level) == (first.kind, first.level))
                .unwrap_or(plane)
        };
        let outline = &polygon.0[0];
        let (min, max) =
            outline.iter().fold((outline[0], outline[0]), |(min, max), point| (min.min(*point), max.max(*point)));
        let mut inside: Vec<_> = spots.locate_in_envelope(AABB::from_corners(min.into(), max.into())).collect();
        inside.order_by_key(|spot| spot.data);
        let inside = inside.into_iter().map(|spot| DVec2::from(*spot.geom()));
        let spots: Vec<_> = inside.map(|spot| spot.extend(height(spot))).collect();
        drape(polygon, height, &spots, tolerance.distance / 2.0)
    }

    /// Raises paint onto the surface where that lies above the paint's own lane.
    pub fn lay_on_top(&self, stripe: &mut Stripe, kind: LaneKind) {
        let Some(index) = &self.index else { return };
        for knot in &mut stripe.knots {
            let point = knot.centre;
            let is_same_surface = |cell: &Cell| {
                let [min, max] = cell.bounds();
                cell.kind <= kind && (point.z.clamp(min.z, max.z) - point.z).abs() <= heights::SEPARATION
            };
            knot.centre.z =
                index.height(&self.cells, point.truncate(), is_same_surface).map_or(point.z, |z| z.max(point.z));
        }
    }
}
