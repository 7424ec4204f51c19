use glam::{DVec2, DVec3};
use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{IntOverlayOptions, Overlay},
        overlay_rule::OverlayRule,
        solver::Solver,
    },
    i_float::int::point::IntPoint,
};

use crate::polyline;

const FINEST_CELLS_PER_METRE: f64 = 1e5;
/// This is well inside the range in which the overlay's integer products cannot overflow.
const MAX_CELLS: f64 = 2e8;

type Ring = Vec<IntPoint<i32>>;

/// The integer grid on which regions are combined exactly.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    centre: DVec2,
    cells_per_metre: f64,
}

/// An area of the plane, possibly in several pieces and with holes.
#[derive(Clone, Debug, Default)]
pub struct MultiPolygon(Vec<Vec<Ring>>);

/// An anticlockwise outline followed by clockwise holes.
#[derive(Clone, Debug)]
pub struct Polygon(pub Vec<Vec<DVec2>>);

impl Grid {
    pub fn covering(min: DVec2, max: DVec2) -> Self {
        let cells_per_metre = FINEST_CELLS_PER_METRE.min(MAX_CELLS / (max - min).max_element());
        Self { centre: min.midpoint(max), cells_per_metre }
    }

    /// Returns the union of anticlockwise outlines, with holes filled whose mean width is under `sliver`.
    pub fn union(&self, outlines: &[Vec<DVec2>], sliver: f64) -> MultiPolygon {
        let snap = |point: &DVec2| {
            let cell = ((point - self.centre) * self.cells_per_metre).round();
            IntPoint::new(cell.x as i32, cell.y as i32)
        };
        let rings: Vec<Ring> = outlines.iter().map(|outline| outline.iter().map(snap).collect()).collect();
        let mut shapes = Overlay::from_subj_custom(&rings, keep_vertices(), Solver::default())
            .overlay(OverlayRule::Subject, FillRule::NonZero);
        for shape in &mut shapes {
            shape.retain(|ring| !(-sliver..=0.0).contains(&signed_width(&self.points(ring))));
        }
        MultiPolygon(shapes)
    }

    fn points(&self, ring: &Ring) -> Vec<DVec2> {
        ring.iter().map(|cell| self.centre + DVec2::new(cell.x.into(), cell.y.into()) / self.cells_per_metre).collect()
    }

    pub fn polygons(&self, region: &MultiPolygon) -> impl Iterator<Item = Polygon> {
        let shapes = region.0.iter().filter(|shape| !shape.is_empty());
        shapes.map(|shape| Polygon(shape.iter().map(|ring| self.points(ring)).collect()))
    }
}

/// Returns the outlines of what lies inside both of two rings, in plan. The rings may run either way.
pub fn overlap(rings: [&[DVec3]; 2]) -> Vec<Vec<DVec3>> {
    let [min, max] = polyline::bounds(rings.into_iter().flatten());
    let grid = Grid::covering(min, max);
    let [a, b] = rings.map(|ring| grid.union(&[ring.iter().map(|point| point.truncate()).collect()], 0.0));
    let outline = |polygon: Polygon| polygon.0[0].iter().map(|point| point.extend(0.0)).collect();
    grid.polygons(&a.combined(&b, OverlayRule::Intersect)).map(outline).collect()
}

impl MultiPolygon {
    fn combined(&self, other: &Self, rule: OverlayRule) -> Self {
        let mut overlay = Overlay::from_subj_and_clip_custom(&self.0, &other.0, keep_vertices(), Solver::default());
        Self(overlay.overlay(rule, FillRule::NonZero))
    }

    pub fn without(&self, other: &Self) -> Self {
        if other.0.is_empty() { self.clone() } else { self.combined(other, OverlayRule::Difference) }
    }

    /// Adds a region, which may overlap this one as long as the sum is only subtracted from others.
    pub fn include(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

/// Vertices on a straight edge still carry heights, and meet those of neighbouring meshes.
fn keep_vertices() -> IntOverlayOptions<u64> {
    IntOverlayOptions { preserve_input_collinear: true, preserve_output_collinear: true, ..Default::default() }
}

/// Returns twice the area over the perimeter, which is negative for a hole.
fn signed_width(ring: &[DVec2]) -> f64 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let (twice_area, perimeter) = edges.fold((0.0, 0.0), |(twice_area, perimeter), (from, to)| {
        (twice_area + (from - ring[0]).perp_dot(to - ring[0]), perimeter + from.distance(*to))
    });
    twice_area / perimeter
}

impl Polygon {
    /// Returns triangles over the rings' vertices, which are numbered ring after ring.
    pub fn triangulate(&self) -> Vec<[u32; 3]> {
        let origin = self.0[0][0];
        let coordinates: Vec<f64> = self.0.iter().flatten().flat_map(|point| (point - origin).to_array()).collect();
        let hole_starts: Vec<usize> = (self.0[..self.0.len() - 1].iter())
            .scan(0, |start, ring| {
                *start += ring.len();
                Some(*start)
            })
            .collect();
        // The only error is a list of coordinates or holes that does not add up.
        let corners = earcutr::earcut(&coordinates, &hole_starts, 2).unwrap_or_default();
        corners.chunks_exact(3).map(|corners| [0, 1, 2].map(|corner| corners[corner] as u32)).collect()
    }
}
