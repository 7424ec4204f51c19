//! Generates hills that rise to just below the roads.

use std::ops::Range;

use glam::DVec3;
use roadlens_geometry::{HeightField, Station, polyline};
use roadlens_network::{Network, Part, SampledSurface};
use roadlens_scene::{Bounds, Material};
use serde::{Deserialize, Serialize};

use super::{DEEPEST_FOUNDATION, FOOTING, LEVEL, lowest};
use crate::{MeshPatch, Owner, lod::LodFilter, objects};

/// Hills stay this far below the roads, which stand on slopes of their own.
const EMBANKMENT: f64 = 1.5;
/// Under a bridge, hills stay this far below the road.
const VALLEY: f64 = 7.0;
/// The first is the gradient away from a road. The second is the steepest from one road to a lower one.
const GRADIENTS: [f64; 2] = [0.08, 0.3];
const FINEST_SPACING: f64 = 6.0;
const MAX_NODES: f64 = 14_000.0;
const MAX_ROAD_POINTS: f64 = 1e6;
/// Each entry draws every nth node, up to a tolerance.
const STRIDES: [(usize, f64); 3] = [(1, 0.0), (2, 0.5), (4, f64::MAX)];
/// The land is drawn in about this many squares.
const SQUARES: f64 = 9.0;

#[derive(Serialize, Deserialize)]
pub struct Hills {
    /// There is one field for each of the [`STRIDES`].
    fields: [HeightField; 3],
    ground: f64,
}

fn feet(network: &Network) -> impl Iterator<Item = DVec3> {
    network.objects.iter().flat_map(|object| {
        let lines = object.lines.iter().filter(|_| object.parts().is_empty() && object.is_seen());
        lines.flatten().copied().chain(object.parts().iter().flat_map(Part::feet))
    })
}

impl Hills {
    /// `bounds` hold all of the `surfaces`.
    pub fn new(network: &Network, surfaces: &[SampledSurface], bounds: Bounds, ground: f64) -> Option<Self> {
        let top = Some(bounds.max.z - EMBANKMENT).filter(|top| *top > ground + LEVEL)?;
        let (rise, span) = (top - ground, (bounds.max - bounds.min).truncate().length());
        let margin = (rise / GRADIENTS[0]).min(span / 3.0 + 50.0);
        let reach = 1.2 * margin + 4.0 * FINEST_SPACING;
        let area = [bounds.min.truncate() - reach, bounds.max.truncate() + reach];
        let mut land = HeightField::sample(area, FINEST_SPACING, MAX_NODES, |_| Some(ground))?;
        let (spacing, mut roads) =
            ((land.spacing() / 2.0).max(lowest::affordable_spacing(surfaces, MAX_ROAD_POINTS)), Vec::new());
        for quad in surfaces.iter().flat_map(lowest::quads) {
            lowest::cover(&quad, spacing, |point| {
                // Most sections of a large map are far smaller than a cell of the land.
                let is_beside = |last: &DVec3| (point - *last).truncate().length_squared() < spacing * spacing / 4.0;
                let point = point - DVec3::Z * EMBANKMENT;
                match roads.last_mut().filter(|last| is_beside(last)) {
                    Some(last) => last.z = last.z.min(point.z),
                    None => roads.push(point),
                }
            });
        }
        land.raise_to(roads.iter().copied().filter(|point| point.z > ground), rise / margin);
        land.smooth(1.5 * land.spacing());
        let spans = network.roads.iter().flat_map(|road| road.bridges.iter().map(move |range| (road, range)));
        for (road, [from, to]) in spans {
            let stations = polyline::densified(&[*from, *to].map(|s| DVec3::X * s), land.spacing());
            roads.extend(
                stations.into_iter().map(|s| road.reference_line.point(Station::At(s.x), 0.0) - DVec3::Z * VALLEY),
            );
        }
        let is_near =
            |foot: &DVec3| bounds.grown(margin).distance_to(*foot) == 0.0 && foot.z < top + DEEPEST_FOUNDATION;
        let at_ground = |point: DVec3| point.with_z(point.z.max(ground));
        land.lower_below(feet(network).filter(is_near).map(|foot| at_ground(foot - DVec3::Z * FOOTING)));
        land.cap_at(roads.into_iter().map(at_ground), spacing);
        land.limit_gradient(GRADIENTS[1].max(rise / margin));
        Some(Self { fields: [land.clone(), land.coarser(STRIDES[1].0), land.coarser(STRIDES[2].0)], ground })
    }

    pub fn field(&self) -> &HeightField {
        &self.fields[0]
    }

    /// Returns the cells along a side of a square, and the squares in a row and in a column.
    fn layout(&self) -> (usize, [usize; 2]) {
        let cells = [self.field().columns() - 1, self.field().rows() - 1].map(|cells| cells as f64);
        let side = (cells[0] * cells[1] / SQUARES).sqrt().max(cells[0].max(cells[1]) / SQUARES).ceil() as usize;
        let side = side.next_multiple_of(STRIDES[2].0);
        (side, cells.map(|cells| (cells as usize).div_ceil(side)))
    }

    /// Returns a square's columns and rows in one of the fields.
    fn nodes(&self, square: usize, level: usize) -> [Range<usize>; 2] {
        let ((side, [across, _]), field) = (self.layout(), &self.fields[level]);
        let side = side / STRIDES[level].0;
        [(square % across, field.columns()), (square / across, field.rows())]
            .map(|(place, nodes)| place * side..nodes.min((place + 1) * side + 1))
    }

    /// Returns the squares that rise above the ground.
    pub fn squares(&self) -> Vec<(usize, Bounds)> {
        let bounds = |square: usize| {
            let ([columns, rows], field) = (self.nodes(square, 0), self.field());
            let nodes =
                rows.flat_map(|row| columns.clone().map(move |column| field.node(row * field.columns() + column)));
            Some((square, Bounds::around(nodes).filter(|bounds| bounds.max.z > self.ground + FOOTING)?))
        };
        (0..self.layout().1.iter().product()).filter_map(bounds).collect()
    }

    /// Meshes the part of a square that rises above the ground.
    pub fn patch(&self, square: usize, lod: LodFilter) -> MeshPatch {
        let level = STRIDES.iter().take_while(|(_, tolerance)| lod.0 > *tolerance).count();
        let mut patch = objects::land(&self.fields[level], self.nodes(square, level));
        let is_raised = |corner: &u32| patch.points[*corner as usize].z > self.ground + FOOTING.max(lod.0);
        let triangles = patch.triangles.iter().copied().filter(|corners| corners.iter().any(is_raised)).collect();
        patch.points.iter_mut().for_each(|point| point.z = point.z.max(self.ground) - FOOTING);
        MeshPatch { owner: Owner::Scenery, material: Material::Ground, triangles, ..patch }
    }
}
