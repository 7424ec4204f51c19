//! A junction's one surface: the union of its lanes, at their heights.
//!
//! Lanes of each kind are united, and what earlier kinds cover is cut out of later ones. So pavements keep their
//! colour and their kerbs, and nothing lies on top of anything else.

mod cells;
mod crowding;
mod heights;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Grid, Polygon, Region, Terrain, Tolerance, drape};
use roadlens_network::{End, JunctionId, LaneKind, Network, Section, Sheet};
use roadlens_scene::Bounds;

pub use self::crowding::check_junctions;
use self::{cells::Cell, heights::CellIndex};
use crate::{Owner, Patch, Stripe, patch::material, seams::MAX_GAP, walls::open_flanks};

/// Lanes that stay within this height, in metres, are on one plane.
const FLAT: f64 = 1e-3;

pub struct JunctionSurface {
    cells: Vec<Cell>,
    /// Nothing where every kind of lane is flat, as in most junctions.
    index: Option<CellIndex>,
    /// The edges at which lanes go on into other sections.
    mouths: Vec<[DVec3; 2]>,
}

fn bounds<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Option<Bounds> {
    Bounds::around(cells.into_iter().flat_map(Cell::bounds))
}

fn mouths<'a>(section: &'a Section, sheet: &'a Sheet) -> impl Iterator<Item = [DVec3; 2]> + 'a {
    let ends = End::BOTH.into_iter().filter(|end| !section.abutting[*end as usize].is_empty());
    let rows = ends.map(|end| &sheet.rows[if end == End::Start { 0 } else { sheet.rows.len() - 1 }]);
    rows.flat_map(|row| row.points.windows(2)).map(|edge| [edge[0], edge[1]])
}

impl JunctionSurface {
    /// Nothing where the lanes overlap too much to be united.
    pub fn new(network: &Network, sheets: &[(&Section, Sheet)]) -> Option<Self> {
        let mut cells: Vec<_> =
            sheets.iter().flat_map(|(section, sheet)| cells::cells(network, section, sheet)).collect();
        if crowding::is_crowded(&cells) {
            return None;
        }
        cells.sort_by_key(|cell| cell.kind);
        let rise = |cells: &[Cell]| bounds(cells).map_or(0.0, |bounds| bounds.max.z - bounds.min.z);
        let has_levels = rise(&cells) > heights::SEPARATION;
        let is_flat = !has_levels && cells.chunk_by(|a, b| a.kind == b.kind).all(|kind| rise(kind) <= FLAT);
        let index = (!is_flat).then(|| CellIndex::new(&cells));
        if let Some(index) = index.as_ref().filter(|_| has_levels) {
            index.assign_levels(&mut cells);
        }
        Some(Self { cells, index, mouths: sheets.iter().flat_map(|(section, sheet)| mouths(section, sheet)).collect() })
    }

    pub fn patches(&self, id: JunctionId, tolerance: Tolerance, ground: f64) -> Vec<Patch> {
        let Some(bounds) = bounds(&self.cells) else { return Vec::new() };
        let grid = Grid::covering(bounds.min.truncate(), bounds.max.truncate());
        let mut ordered: Vec<_> = self.cells.iter().collect();
        ordered.sort_by_key(|cell| cell.level);
        let (mut patches, mut edges) = (Vec::new(), Vec::new());
        for level in ordered.chunk_by(|a, b| a.level == b.level) {
            let mut covered = Region::default();
            for layer in level.chunk_by(|a, b| a.kind == b.kind) {
                let region = grid.union(&cells::outlines(layer, &grid), tolerance.distance.max(MAX_GAP / 2.0));
                for polygon in grid.polygons(&region.without(&covered)) {
                    let Terrain { points, triangles } = self.drape(&polygon, layer, tolerance);
                    let mut rest = &points[..];
                    let rings = polygon.0.iter().filter_map(|ring| rest.split_off(..ring.len()));
                    edges.extend(
                        rings.flat_map(|ring| {
                            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
                        }),
                    );
                    patches.push(Patch {
                        owner: Owner::Junction(id),
                        material: material(layer[0].kind),
                        points,
                        triangles,
                    });
                }
                covered.include(region);
            }
        }
        patches.push(open_flanks(&edges, &self.mouths, ground));
        patches
    }

    /// `layer` holds cells of one kind and level.
    fn drape(&self, polygon: &Polygon, layer: &[&Cell], tolerance: Tolerance) -> Terrain {
        let (first, plane) = (layer[0], layer[0].corners[0][0].z);
        let Some(index) = &self.index else { return drape(polygon, |_| plane, &[], tolerance.distance) };
        let height = |point: DVec2| {
            index
                .height(&self.cells, point, |cell| (cell.kind, cell.level) == (first.kind, first.level))
                .unwrap_or(plane)
        };
        let outline = &polygon.0[0];
        let (min, max) =
            outline.iter().fold((outline[0], outline[0]), |(min, max), point| (min.min(*point), max.max(*point)));
        let inside = heights::spots(layer).into_iter().filter(|spot| spot.clamp(min, max) == *spot);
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
