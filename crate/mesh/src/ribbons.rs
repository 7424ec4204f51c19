//! Meshes lanes for far tiles. They are thinned out, and merged with adjacent lanes that look the same.

use glam::DVec3;
use roadlens_geometry::{Grid, Polygon, polyline};
use roadlens_network::{LaneId, LaneKind, Network, SampledSurface, Section};
use roadlens_scene::{Bounds, Material};

use crate::{MeshPatch, Owner, lod::LodFilter, materials, rows::is_joined};

/// Both are in tolerances. A narrow band is under a pixel wide, and united ribbons overlap so that no slit is left.
const NARROW: f64 = 2.0;
const UNION_OVERLAP: f64 = 0.2;
/// The work of a union can grow with the square of its rows.
const MAX_ROWS_UNITED: usize = 1000;

/// Lanes side by side that are drawn as one.
#[derive(Clone, Copy)]
struct Band {
    /// These are the first and the last slot.
    slots: [usize; 2],
    /// The band is drawn as this lane.
    lane: LaneId,
    material: Material,
    /// This is the band's greatest width.
    width: f64,
}

struct Ribbon {
    owner: Owner,
    material: Material,
    /// Each row has its s from the lane's start, and its right and left edge.
    rows: Vec<(f64, [DVec3; 2])>,
}

pub(crate) struct Ribbons<'a> {
    network: &'a Network,
    lod: LodFilter,
    /// This says whether lanes need not be told apart.
    is_merging: bool,
    ribbons: Vec<Ribbon>,
    /// These ribbons end where the latest section does.
    open: Vec<usize>,
}

fn edges(surface: &SampledSurface, row: usize, [right, left]: [usize; 2]) -> [DVec3; 2] {
    [surface.edges(row, right)[0], surface.edges(row, left)[1]]
}

impl<'a> Ribbons<'a> {
    pub fn new(network: &'a Network, lod: LodFilter, is_merging: bool) -> Self {
        Self { network, lod, is_merging, ribbons: Vec::new(), open: Vec::new() }
    }

    /// Joins each band to the one before where `is_alike` says so and the two lie in one plane.
    fn merge(&self, surface: &SampledSurface, bands: &mut Vec<Band>, is_alike: impl Fn(&Band, &Band) -> bool) {
        bands.dedup_by(|next, band| {
            let slots = [band.slots[0], next.slots[1]];
            let is_flat = |row: usize| {
                let mut inner = (slots[0]..=slots[1]).flat_map(|slot| surface.edges(row, slot));
                inner.all(|point| (polyline::foot(edges(surface, row, slots), point).z - point.z).abs() <= self.lod.0)
            };
            let is_one = is_alike(band, next) && (0..surface.rows.len()).all(is_flat);
            if is_one {
                *band = Band {
                    slots,
                    width: band.width + next.width,
                    ..if next.width > band.width { *next } else { *band }
                };
            }
            is_one
        });
    }

    fn bands(&self, section: &Section, surface: &SampledSurface) -> Vec<Band> {
        let band = |(slot, &lane): (usize, &LaneId)| {
            let widths =
                (0..surface.rows.len()).map(|row| surface.edges(row, slot)).map(|[a, b]| a.distance_squared(b));
            Band {
                slots: [slot; 2],
                lane,
                material: materials::of_lane(&self.network[lane]),
                width: widths.fold(0.0, f64::max).sqrt(),
            }
        };
        let mut bands: Vec<_> = section.lanes.iter().enumerate().map(band).collect();
        if !self.is_merging {
            return bands;
        }
        self.merge(surface, &mut bands, |a, b| a.material == b.material);
        let narrow = NARROW * self.lod.0;
        // A pavement is nearer in colour to the ground than to the roadway, so a narrow one is left out.
        let is_roadway = |band: &Band| self.network[band.lane].kind < LaneKind::Shoulder;
        if bands.iter().any(is_roadway) || self.network[section.lanes[0]].junction.is_some() {
            for _both_sides in 0..2 {
                let mut room = narrow;
                while let Some(outer) = bands.pop_if(|band| !is_roadway(band) && band.width < room) {
                    room -= outer.width;
                }
                bands.reverse();
            }
        }
        self.merge(surface, &mut bands, |a, b| a.width.min(b.width) < narrow);
        self.merge(surface, &mut bands, |a, b| a.material == b.material);
        bands
    }

    pub fn add(&mut self, section: &Section, surface: &SampledSurface, owner: impl Fn(LaneId) -> Owner) {
        let mut before = std::mem::take(&mut self.open);
        // Lanes of different sections are thinned out apart, so each is widened until they overlap.
        let overlaps = section.has_neighbour.map(|has_neighbour| if has_neighbour { self.lod.0 / 2.0 } else { 0.0 });
        for Band { slots, lane, material, .. } in self.bands(section, surface) {
            let mut index = 0;
            for row in 0..surface.rows.len() {
                let [right, left] = edges(surface, row, slots);
                let widened = |side: usize, edge: DVec3, other: DVec3| {
                    if overlaps[side] > 0.0 { edge + (edge - other).clamp_length_max(overlaps[side]) } else { edge }
                };
                let points = [widened(0, right, left), widened(1, left, right)];
                if row == 0 || !is_joined(surface, row) {
                    let leads_here = |earlier: &usize| {
                        let Ribbon { material: its, rows, .. } = &self.ribbons[*earlier];
                        let is_near = |(a, b): (&DVec3, &DVec3)| a.distance(*b) <= self.lod.0;
                        *its == material && rows[rows.len() - 1].1.iter().zip(&points).all(is_near)
                    };
                    let continued = before.iter().position(leads_here).filter(|_| row == 0 && self.is_merging);
                    index = continued.map_or(self.ribbons.len(), |place| before.swap_remove(place));
                    if continued.is_none() {
                        self.ribbons.push(Ribbon {
                            owner: owner(lane),
                            material,
                            rows: Vec::with_capacity(surface.rows.len()),
                        });
                    }
                }
                self.ribbons[index].rows.push((surface.rows[row].s - self.network[lane].range[0], points));
            }
            self.open.push(index);
        }
    }

    /// Unites the level ribbons of each material, which takes far fewer triangles.
    pub fn into_united_patches(mut self) -> Vec<MeshPatch> {
        let (mut patches, mut ribbons) = (Vec::new(), std::mem::take(&mut self.ribbons));
        ribbons
            .iter_mut()
            .for_each(|ribbon| LodFilter(self.lod.0 / 2.0).simplify(&mut ribbon.rows, |(_, edges)| *edges));
        while let Some(material) = ribbons.first().map(|ribbon| ribbon.material) {
            let alike: Vec<_> = ribbons.extract_if(.., |ribbon| ribbon.material == material).collect();
            match self.unite(&alike) {
                Some(patch) => patches.push(patch),
                None => self.ribbons.extend(alike),
            }
        }
        patches.into_iter().chain(self.into_patches()).collect()
    }

    fn unite(&self, ribbons: &[Ribbon]) -> Option<MeshPatch> {
        let (rows, lod) = (|| ribbons.iter().flat_map(|ribbon| &ribbon.rows), self.lod.0);
        let is_worthwhile = ribbons.len() > 2 && rows().count() <= MAX_ROWS_UNITED;
        let bounds = Bounds::around(rows().flat_map(|(_, edges)| *edges))?;
        let bounds = Some(bounds).filter(|bounds| is_worthwhile && bounds.max.z - bounds.min.z <= lod)?.grown(lod);
        let outline = |Ribbon { rows, .. }: &Ribbon| {
            let edge = |side: usize| {
                let widened = move |edges: &[DVec3; 2]| {
                    edges[side] + (edges[side] - edges[1 - side]).clamp_length_max(UNION_OVERLAP * lod)
                };
                rows.iter().map(move |(_, edges)| widened(edges).truncate())
            };
            edge(0).chain(edge(1).rev()).collect()
        };
        let grid = Grid::covering(bounds.min.truncate(), bounds.max.truncate());
        let region = grid.union(&ribbons.iter().map(outline).collect::<Vec<_>>(), lod);
        let mut patch = MeshPatch::new(ribbons[0].owner, ribbons[0].material);
        for Polygon(mut rings) in grid.polygons(&region) {
            for ring in &mut rings {
                ring.push(ring[0]);
                LodFilter(lod / 2.0).simplify(ring, |point| [point.extend(0.0)]);
                ring.pop();
            }
            if rings[0].len() > 2 {
                rings.retain(|ring| ring.len() > 2);
                let first = patch.points.len() as u32;
                patch.points.extend(rings.iter().flatten().map(|point| point.extend(bounds.centre().z)));
                patch.triangles.extend(
                    Polygon(rings).triangulate().into_iter().map(|corners| corners.map(|corner| first + corner)),
                );
            }
        }
        Some(patch)
    }

    pub fn into_patches(self) -> impl Iterator<Item = MeshPatch> {
        self.ribbons.into_iter().map(move |Ribbon { owner, material, mut rows }| {
            self.lod.simplify(&mut rows, |(_, edges)| *edges);
            let mut patch = MeshPatch::new(owner, material);
            for (index, (s, edges @ [right, left])) in rows.iter().enumerate() {
                patch.charts.extend([0.0, right.distance(*left)].map(|across| DVec3::new(*s, across, *s)));
                patch.add_row(edges, index > 0);
            }
            patch
        })
    }
}
